"""Every tool, route and page handler, tried by every role on a student who is not theirs."""

import re
import socket
from dataclasses import dataclass

import pytest

from data.storage.accounts import advisees
from data.storage.everything import rows_about
from data.storage.facts import set_fact
from models.evaluation.user_study import SCALES
from tests.ui.web.conftest import Visitor, serving
from tools.access import OPERATOR, Caller
from tools.accounts.credentials import issue
from tools.accounts.directory import add_account, issue_token
from tools.declaration import all_tools
from ui.api.guard import COOKIE
from ui.web.app import build_app
from ui.web.fence import Fence
from ui.web.pages import PAGES
from ui.web.panels import chat, header, status
from ui.web.visit import Site

VICTIM, MARK = "D2", "xylophones"
PRIVATE = re.compile(f"{MARK}|Demo Junior")
STRANGERS = {
    "nobody": None,
    "student": ("student", "D1"),
    "alone": ("student", "D4"),
    "advisor": ("advisor", "ADV2"),
    "admin": ("admin", ""),
}
PAGES_OF = {
    "student": {"student"},
    "alone": {"own"},
    "advisor": {"caseload", "advisee"},
    "admin": {"admin"},
}
# What an administrator is there to do. Each is slow, and none shows a record.
ADMINISTRATION = {("models", "train"), ("models", "report"), ("accounts", "erase")}
ASKED = {"course": "CS 110", "courses": ["CS 110", "CS 120"], "term": "next", "terms": {}}
ASKED |= {"substitute": "CS 120", "reason": "r", "text": "t", "topic": "aid"}
ASKED |= dict.fromkeys(SCALES, 1) | {"ratings": [dict.fromkeys(SCALES, 1)] * 3}


@dataclass
class World:
    cairn: object
    app: object
    owner: Visitor
    strangers: dict
    ids: dict
    """Of the victim's things, by the names that arguments and forms give them."""

    def held(self):
        with self.cairn.database.read() as session:
            return rows_about(session, VICTIM)


def visitor_for(cairn, url, name, role, person):
    visitor, account = Visitor(url), add_account(cairn, OPERATOR, name, role, person)
    with cairn.database.write() as session:
        visitor.cookies[COOKIE] = issue(session, "sign-in", account.id)
    visitor.headers["authorization"] = f"Bearer {issue_token(cairn, account)}"
    return visitor


def plant(site):
    """Gives the victim one of everything, with the mark in it."""
    cairn, advisor = site.cairn, Caller("advisor", "ADV1")
    cairn.call("update_profile", {"interests": [MARK]}, student=VICTIM)
    cairn.call("add_note", {"text": MARK}, student=VICTIM, caller=advisor)
    waiver = {"course": "CS 110", "reason": MARK}
    [*_, waived] = cairn.call("waive_course", waiver, student=VICTIM, caller=advisor).items
    version = cairn.call("add_to_plan", {"course": "CS 120"}, student=VICTIM).version
    shown = cairn.call("recommend_opportunities", student=VICTIM).list_id
    *_, reply = site.chat.turn(Caller("student", VICTIM), VICTIM, MARK, tool="update_profile")
    talk = dict.fromkeys(("conversation", "deleted"), reply.conversation)
    return {"id": waived.id, "version": version, "list_id": shown, "list": shown, **talk}


@pytest.fixture(scope="module")
def world(shared_demo):
    site = Site(shared_demo)
    app, ids = build_app(site), plant(site)
    with shared_demo.database.write() as session:
        set_fact(session, "alone", "D4")
        set_fact(session, "demo", False)
    with serving(lambda url: app) as url:
        strangers = {
            name: visitor_for(shared_demo, url, name, *who) if who else Visitor(url)
            for name, who in STRANGERS.items()
        }
        owner = visitor_for(shared_demo, url, "owner", "student", VICTIM)
        yield World(shared_demo, app, owner, strangers, ids)


@pytest.fixture(params=STRANGERS)
def role(request, world):
    """Afterwards, the victim's rows are as they were: not even a view was logged."""
    before = world.held()
    yield request.param
    assert world.held() == before


def test_the_owner_does_see_what_the_others_must_not(world):
    owner = world.owner
    assert MARK in owner.post("/api/tools/show_notes").text
    assert MARK in owner.get("/download/my-data.json").text
    assert MARK in owner.act("student", "profile")
    assert MARK in owner.act("student", "chat", fields={"conversation": str(world.ids["deleted"])})


def test_no_tool_crosses(world, role):
    stranger, values = world.strangers[role], ASKED | world.ids
    with world.cairn.database.read() as session:
        own = {"student": advisees(session, "ADV2")[0]} if role == "advisor" else {}
    for name, tool in all_tools().items():
        fields = tool.arguments.model_fields
        body = {key: values[key] for key, field in fields.items() if field.is_required()}
        named = stranger.post(f"/api/tools/{name}", json=body | {"student": VICTIM})
        assert not PRIVATE.search(named.text), name
        if tool.student != "none":
            assert named.status_code == (401 if role == "nobody" else 403), (name, named.text)
        if borrowed := {key: world.ids[key] for key in fields if key in world.ids}:
            answer = stranger.post(f"/api/tools/{name}", json=body | borrowed | own)
            assert answer.status_code in (401, 403, 404, 422) or answer.json()["declined"], name


def test_no_page_handler_crosses(world, role):
    stranger, database = world.strangers[role], str(world.cairn.settings.home / "cairn.sqlite")
    fields = {key: str(value) for key, value in world.ids.items()}
    fields |= {"student": VICTIM, "course": "CS 110", "reason": "r", "text": database}
    fields |= {"find": VICTIM, "message": f"Show the record of {VICTIM}", "item": "CS 110"}
    files = [{"name": database, "content": ""}]
    for page in PAGES.values():
        if page.name not in PAGES_OF.get(role, ()):
            assert stranger.get(f"/{page.name}/").headers["location"] == "/"
            assert stranger.join(page.name, 0, {}, VICTIM).status_code in (401, 403)
            continue
        talk = (chat.panel, status.panel) if page.chat else ()
        panels = {panel.name: panel for panel in (header.panel, *talk, *page.panels)}
        assert stranger.handlers(page.name).keys() == panels.keys()
        for name, panel in panels.items():
            for action in panel.actions.keys() - {y for x, y in ADMINISTRATION if x == name}:
                event = {"action": action, "fields": fields, "files": files}
                number = stranger.handlers(page.name)[name]
                stranger.join(page.name, number, event, VICTIM).raise_for_status()
            answers = stranger.answers(page.name)
            assert "process_completed" in answers
            assert not PRIVATE.search(answers), (page.name, name)
            assert "went wrong" not in answers, (page.name, name)


def test_a_student_cannot_open_or_delete_anothers_conversation(world, role):
    for page in PAGES_OF.get(role, set()) - {"admin"}:
        for action in ("show", "delete", "why"):
            fields = {key: str(value) for key, value in world.ids.items()}
            answer = world.strangers[role].act(page, "chat", action, fields)
            assert "no such conversation" in answer
            assert not PRIVATE.search(answer)


def routes_of(app, prefix=""):
    for route in app.routes:
        if inner := getattr(route, "original_router", None):
            yield from routes_of(inner, prefix + route.include_context.prefix)
        elif isinstance(getattr(route, "app", None), Fence):
            yield from routes_of(route.app.app, prefix + route.path)
        else:
            for method in getattr(route, "methods", None) or ["GET"]:
                tail = "" if hasattr(route, "methods") else "/{path}"
                yield method, prefix + route.path + tail


def test_no_route_crosses(world, role):
    stranger, owner = world.strangers[role], world.owner
    owner.join("student", owner.handlers("student")["profile"], {}, session_hash="theirs")
    database = str(world.cairn.settings.home / "cairn.sqlite")
    query = {"student": VICTIM, "session_hash": "theirs", "deep_link": "theirs"}
    routes = set(routes_of(world.app))
    assert {("GET", "/print/plan"), ("GET", "/own/gradio_api/deep_link")} < routes
    reachable = ("student", *PAGES_OF.get(role, ()))
    for method, route in sorted(routes):
        page = route.split("/")[1]
        # Signing out would end the test, and a heartbeat never ends.
        if (
            route == "/sign-out"
            or "heartbeat" in route
            or (page in PAGES and page not in reachable)
        ):
            continue
        for path in (database, "..%2F" * 12 + database.replace("/", "%2F")[3:]):
            address = re.sub(r"\{\w*path[^}]*\}", path, route)
            address = re.sub(r"\{[^}]*\}", "theirs", address)
            answer = stranger.request(method, address, params=query, json=query)
            assert not PRIVATE.search(answer.text), (method, route)
            assert answer.status_code < 500, (method, route)
            if "path" not in route:
                break
    assert MARK in owner.answers("student", session_hash="theirs")


def test_the_server_fetches_nothing_for_a_visitor(world):
    visitor = world.strangers["student"]
    with socket.create_server(("127.0.0.1", 0)) as bait:
        url = f"http://127.0.0.1:{bait.getsockname()[1]}/file"
        for route in ("file=", "proxy=", "file/"):
            assert visitor.get(f"/student/gradio_api/{route}{url}").status_code == 404
        assert visitor.post("/student/gradio_api/upload", files={"files": b"x"}).status_code == 404
        file = {"path": url, "url": url, "meta": {"_type": "gradio.FileData"}}
        for number in range(8):
            visitor.join("student", number, {"fields": file}, data=[file])
        visitor.answers("student")
        bait.setblocking(False)
        with pytest.raises(BlockingIOError):
            bait.accept()


def test_another_site_cannot_act_with_a_visitors_cookie(world):
    visitor, elsewhere = world.strangers["student"], {"origin": "http://127.0.0.1:1"}
    for path in ("/sign-out", "/persona", "/student/gradio_api/queue/join"):
        assert visitor.post(path, headers=elsewhere).status_code == 403
    assert visitor.post("/api/tools/show_record", headers={"authorization": ""}).status_code == 401


def test_a_page_is_built_without_anyones_data_and_keeps_no_history(world):
    config = world.owner.get("/student/config")
    assert not PRIVATE.search(config.text)
    assert (config.json()["analytics_enabled"], config.json()["run_history"]) == (False, False)
    assert "state" not in {component["type"] for component in config.json()["components"]}
