import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from data.errors import UnavailableError
from data.progress import listening
from data.settings import Settings
from models.llm import server
from models.llm.client import Llm
from models.llm.setup import BackgroundSetup, pull
from tests.conftest import free_port


class Library(BaseHTTPRequestHandler):
    """Stands in for an Ollama server whose library holds one model, `known`."""

    def do_GET(self):
        self.answer({"models": [{"model": name} for name in self.server.models]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/api/show":
            self.answer({"details": {"format": "gguf"}, "model_info": {}})
        elif self.path == "/api/chat":
            first_word = request["messages"][-1]["content"].split()[0].strip(".")
            content = json.dumps({"concepts": [first_word], "difficulty": "advanced"})
            self.answer(
                {"message": {"role": "assistant", "content": content}, "done_reason": "stop"}
            )
        elif request["model"] == "known":
            self.server.models.append("known:latest")
            self.answer({"status": "pulling", "total": 4, "completed": 1}, {"status": "success"})
        else:
            self.answer({"error": "no such host"})

    def answer(self, *lines):
        self.send_response(200)
        self.end_headers()
        self.wfile.write("\n".join(map(json.dumps, lines)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def library():
    with ThreadingHTTPServer(("127.0.0.1", 0), Library) as mock:
        mock.models = []
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


def test_a_missing_model_is_fetched_with_progress(library):
    llm, progress = Llm(Settings(llm="known", ollama_urls=library)), []
    assert "cairn llm" in llm.status().problem
    with listening(lambda *update: progress.append(update)):
        pull(llm)
    assert ("Fetching known", 0.25) in progress
    assert llm.status(max_age=0).ready


def test_where_no_model_can_be_had_the_message_names_the_command(library):
    setup = BackgroundSetup(Settings(llm="other", ollama_urls=library))
    setup.thread.join()
    assert "cairn llm --from" in setup.message


def test_a_cloud_model_is_never_used(library):
    assert "outside" in Llm(Settings(llm="big:cloud", ollama_urls=library)).status().problem


def test_calls_go_only_to_the_hosts_that_answer(library):
    llm = Llm(Settings(llm="known", ollama_urls=f"http://127.0.0.1:{free_port()}, {library}"))
    pull(llm)
    llm.status(max_age=0)
    assert {llm.host() for _ in range(4)} == {library}


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    llm = Llm(Settings(cache=tmp_path, ollama_urls=f"http://127.0.0.1:{free_port()}"))
    with pytest.raises(UnavailableError, match="not installed"):
        server.start(llm, install=False)


def test_cairns_own_ollama_finds_its_models_again_and_stays_off_the_cloud(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    llm = Llm(Settings(cache=tmp_path, ollama_urls=f"http://127.0.0.1:{free_port()}"))
    program = llm.folder / "program" / "bin" / "ollama"
    program.parent.mkdir(parents=True)
    program.write_text('#!/bin/sh\necho "$OLLAMA_MODELS $OLLAMA_NO_CLOUD"')
    program.chmod(0o700)
    with pytest.raises(UnavailableError, match="did not start"):
        server.start(llm, install=False)
    assert (llm.folder / "server.log").read_text() == f"{llm.folder / 'models'} 1\n"


def test_an_imported_model_answers_under_a_schema(real_ollama):
    schema = {
        "type": "object",
        "properties": {"level": {"enum": ["low", "high"]}},
        "required": ["level"],
    }
    reply = Llm(real_ollama).structured("Rate the course.", "Advanced algebra", schema, 40)
    assert json.loads(reply)["level"] in ("low", "high")
