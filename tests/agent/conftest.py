import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agent.chat import Chat
from agent.model import Limits
from models.llm.client import Llm, LlmStatus
from tools.access import Caller

D1 = Caller("student", "D1")


class Talk:
    """One conversation: `talk("message")` gives the final reply."""

    def __init__(self, chat, caller=D1, student=None):
        self.chat, self.caller, self.student, self.id = chat, caller, student, None

    def __call__(self, message):
        reply = self.chat.ask(self.caller, self.student, message, self.id)
        self.id = reply.conversation
        return reply


def called(reply):
    return [(call.name, call.arguments) for call in reply.calls]


@pytest.fixture(scope="module")
def chat(shared_demo):
    return Chat(shared_demo)


@pytest.fixture
def talk(chat):
    return Talk(chat)


@pytest.fixture
def scripted(shared_demo):
    """`scripted(write)` is a chat whose Ollama streams the pieces that `write(request)` yields."""
    servers = []

    def make(write, limits=None, cairn=shared_demo):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response(200)
                self.send_header("Transfer-Encoding", "chunked")
                self.end_headers()
                self.close_connection = True
                try:
                    for piece in write(request):
                        self.stream(piece, done=False)
                    self.stream("", done=True, done_reason="stop")
                    self.wfile.write(b"0\r\n\r\n")
                except ConnectionError:
                    return

            def stream(self, piece, **rest):
                line = json.dumps({"message": {"role": "assistant", "content": piece}, **rest})
                self.wfile.write(f"{len(line) + 1:x}\r\n{line}\n\r\n".encode())

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        url = f"http://127.0.0.1:{server.server_port}"
        llm = Llm(cairn.settings.model_copy(update={"llm": "scripted", "ollama_urls": url}))
        llm.status = lambda max_age=0: LlmStatus((url,))
        return Chat(cairn, llm, limits or Limits(seconds=120))

    yield make
    for server in servers:
        server.shutdown()
        server.server_close()
