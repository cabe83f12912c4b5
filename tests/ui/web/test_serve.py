"""`cairn serve` as a process of its own."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from data.errors import UnavailableError
from tests.conftest import copy_home
from tests.models.test_llm import Library
from tests.ui.web.conftest import Visitor
from ui.cli.main import build_app
from ui.web.pages import PAGES

MESSAGE = "Hmm, my quixotic self wonders how I would do in CS 320"


@contextmanager
def ollama():
    with ThreadingHTTPServer(("127.0.0.1", 0), Library) as mock:
        mock.models = ["known:latest"]
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock.server_port
        mock.shutdown()


@contextmanager
def served(log, port, *options, **environment):
    command = [sys.executable, "-m", "tests.ui.web.watched_server", str(port), "serve", *options]
    environment |= {"CAIRN_LLM": "known", "CAIRN_OLLAMA_URLS": f"http://127.0.0.1:{port}"}
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*command, "--port", "0"],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()
            process.wait(120)


def test_the_app_turns_only_to_its_own_ollama_and_logs_no_message(demo_home, tmp_path):
    copy_home(demo_home, tmp_path / "home" / "demo")
    switches = "GRADIO_ANALYTICS_ENABLED GRADIO_SSR_MODE GRADIO_MCP_SERVER LANGCHAIN_TRACING_V2"
    inherited = dict.fromkeys(switches.split(), "true")
    with ollama() as port, served(tmp_path / "log", port, "--demo", **inherited) as process:
        url = process.stdout.readline().split()[3]
        student = Visitor(url, "student:D1")
        assert "predict_grade" in student.act("student", "chat", "say", {"message": MESSAGE})
        topical = student.act("student", "chat", "say", {"message": "Find courses about databases"})
        assert "Database Systems" in topical
        for page, visitor in (
            ("student", student),
            ("caseload", Visitor(url, "advisor:ADV1")),
            ("admin", Visitor(url, "admin:demo-admin")),
        ):
            assert visitor.get(f"/{page}/").status_code == 200
            for panel in PAGES[page].panels:
                assert "Try again" not in visitor.act(page, panel.name), panel.name
        process.terminate()
        printed = process.stdout.read() + (tmp_path / "log").read_text()
    assert set(printed.splitlines()) == {"ALLOWED"}
    assert process.returncode == 0


def test_an_empty_home_gets_a_one_time_link_and_nothing_opens_without_it(tmp_path):
    with ollama() as port, served(tmp_path / "log", port) as process:
        url, _, link = (process.stdout.readline().strip() for _ in range(3))
        visitor = Visitor(url.split()[3])
        assert "Who are you?" in visitor.get(link).text
        assert visitor.get("/welcome/guessed").status_code == 403
        assert visitor.post("/persona", data={"persona": "admin:demo-admin"}).status_code == 403
        assert visitor.get("/admin/config").status_code == 401


def test_a_port_in_use_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UnavailableError) as error:
        port = str(taken.getsockname()[1])
        CliRunner().invoke(build_app(), ["serve", "--port", port], catch_exceptions=False)
    assert "another --port" in str(error.value)
