import json
import shutil
import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from tests.conftest import need
from ui.web.app import build_app
from ui.web.visit import Site

PATIENCE = 120_000
REPORT_WARNINGS = """
const told = new WeakSet();
const warning = ".toast-body:is(.warning, .error) .toast-message-text";
new MutationObserver(() => {
  for (const toast of document.querySelectorAll(warning)) {
    if (!told.has(toast)) warned(toast.textContent);
    told.add(toast);
  }
}).observe(document, { childList: true, subtree: true });
"""


@contextmanager
def serving(make_app):
    """Serves `make_app(url)` on a free port of this machine, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(make_app(url), log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.02)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def demo_url(shared_demo):
    with serving(lambda url: build_app(Site(shared_demo))) as url:
        yield url


class Visitor(httpx.Client):
    """Speaks to the pages as a browser does, without one."""

    def __init__(self, url, persona=None):
        super().__init__(base_url=url, trust_env=False, timeout=300)
        self.numbers = {}
        if persona:
            assert self.post("/persona", data={"persona": persona}).status_code == 303

    def handlers(self, page, student=None):
        if page not in self.numbers:
            config = self.get(f"/{page}/config", params={"student": student}).json()
            found = [each for each in config["dependencies"] if each["backend_fn"]]
            self.numbers[page] = {each["api_name"]: each["id"] for each in found}
        return self.numbers[page]

    def join(self, page, number, event, student=None, session_hash="hash", data=()):
        body = {"fn_index": number, "session_hash": session_hash, "event_data": event, "data": data}
        return self.post(f"/{page}/gradio_api/queue/join", params={"student": student}, json=body)

    def answers(self, page, student=None, session_hash="hash"):
        query = {"session_hash": session_hash, "student": student}
        with self.stream("GET", f"/{page}/gradio_api/queue/data", params=query) as response:
            events = [line[5:] for line in response.iter_lines() if line.startswith("data:")]
        return "\n".join(json.dumps(json.loads(event), ensure_ascii=False) for event in events)

    def act(self, page, panel, action="show", fields=None, files=(), student=None):
        """All that the server sends back for one event."""
        event = {"action": action, "fields": fields or {}, "files": files}
        self.join(page, self.handlers(page, student)[panel], event, student).raise_for_status()
        return self.answers(page, student)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def warnings():
    """Every warning that the pages have shown."""
    return []


@pytest.fixture
def open_page(browser, warnings):
    """Opens an address. Afterwards, checks that the browser asked nothing of any other server,
    and met no error, not even a request that the content policy stopped."""
    contexts, strays, errors = [], [], []

    def open_(url, **options):
        origin = "/".join(url.split("/")[:3]) + "/"
        context = browser.new_context(**{"viewport": {"width": 1400, "height": 900}, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda x: x.url.startswith(origin) or strays.append(x.url))
        context.on("weberror", lambda x: errors.append(str(x.error)))
        context.on("console", lambda x: "Security Policy" in x.text and errors.append(x.text))
        context.expose_function("warned", lambda text: warnings.append(text))
        context.add_init_script(REPORT_WARNINGS)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert (strays, errors) == ([], [])
