import asyncio
import logging

import httpx2
import pytest
from fastapi.openapi.models import OpenAPI
from fastapi.testclient import TestClient
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from typer.testing import CliRunner

from data import limits
from tools.access import OPERATOR
from tools.accounts.directory import add_account, issue_token
from tools.declaration import all_tools
from ui.api import guard
from ui.api.app import build_api
from ui.api.settings import ServerSettings
from ui.cli.main import build_app

FILES = {
    "courses.csv": "code,title,credits\nART 101,Drawing,3\n",
    "students.csv": "student,advisor\nS1,A1\nS2,A2\n",
    "transcripts.csv": "student,course,term,grade\nS1,ART 101,Fall 2025,B\n",
}


@pytest.fixture
def campus(make_cairn):
    return make_cairn(FILES)


def bearer(cairn, role, person=""):
    account = add_account(cairn, OPERATOR, f"{role}{person}", role, person)
    return {"authorization": f"Bearer {issue_token(cairn, account)}"}


@pytest.fixture
def client(campus):
    app = build_api(campus, ServerSettings())
    with TestClient(app, headers=bearer(campus, "student", "S1")) as opened:
        yield opened


def test_a_token_calls_a_tool_as_its_holder(client, campus):
    assert client.post("/api/tools/show_record").json()["gpa"] == 3.0
    advised = client.post(
        "/api/tools/show_record", json={"student": "S1"}, headers=bearer(campus, "advisor", "A1")
    )
    assert (advised.json()["student"], advised.headers["cache-control"]) == ("S1", "no-store")


@pytest.mark.parametrize(
    ("tool", "body", "status", "told"),
    [
        ("no_such_tool", "{}", 404, "There is no tool"),
        ("describe_course", '{"course": "ZOO 999"}', 404, "not in the catalogue"),
        ("describe_course", '{"curse": "ART 101"}', 422, "takes course"),
        ("describe_course", "[1]", 422, "JSON object"),
        ("describe_course", "{", 422, "not JSON"),
        ("describe_course", '{"course": "\\ud800"}', 422, "not JSON"),
        ("describe_course", "[" * 100_000, 422, "not JSON"),
        ("describe_course", " " * (guard.BODY_BYTES + 1), 413, "limit"),
        ("show_record", '{"student": "S2"}', 403, "open only to"),
        ("predict_grade", '{"course": "ART 101"}', 503, "cairn train"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_call_gets_one_plain_message(client, tool, body, status, told):
    response = client.post(f"/api/tools/{tool}", content=body)
    assert response.status_code == status
    assert told in response.json()["error"]


def test_a_body_of_unstated_length_is_limited_too(client):
    pieces = iter([b" " * guard.BODY_BYTES, b"{}"])
    assert client.post("/api/tools/show_record", content=pieces).status_code == 413


def test_only_the_health_check_and_the_document_need_no_token(client):
    client.headers["authorization"] = "Bearer wrong"
    assert client.get("/api/health").json() == {"status": "ok", "data": True}
    assert client.get("/api/openapi.json").status_code == 200
    for path in ("/api/tools/describe_course", "/api/mcp"):
        assert client.post(path, json={}).status_code == 401
    assert {client.get(path).status_code for path in ("/docs", "/redoc")} == {404}


def test_the_openapi_document_describes_every_tool(client):
    document = client.get("/api/openapi.json").json()
    OpenAPI.model_validate(document)
    assert {f"/api/tools/{name}" for name in all_tools()} <= document["paths"].keys()
    request = document["components"]["schemas"]["predict_grade_request"]
    assert request["required"] == ["course"]
    assert "student" in request["properties"]


def test_one_caller_over_the_rate_limit_does_not_stop_another(client, campus, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_MINUTE", 3)
    monkeypatch.setattr(guard, "time", lambda: 45.0)
    responses = [client.get("/api/health") for _ in range(4)]
    assert [each.status_code for each in responses] == [200, 200, 200, 429]
    assert responses[-1].headers["retry-after"] == "15"
    assert client.get("/api/health", headers=bearer(campus, "student", "S2")).status_code == 200
    monkeypatch.setattr(guard, "time", lambda: 60.0)
    assert client.get("/api/health").status_code == 200


def test_a_fault_is_neither_told_nor_logged_in_its_own_words(client, campus, monkeypatch, caplog):
    private = "S1 got a B"

    def fail(*arguments, **options):
        raise ValueError(private)

    monkeypatch.setattr(campus, "call", fail)
    with caplog.at_level(logging.DEBUG):
        response = client.post("/api/tools/show_record")
    assert response.status_code == 500
    assert "Unexpected ValueError" in caplog.text
    assert private not in response.text + caplog.text


def test_an_mcp_client_gets_the_tools_of_its_token(campus):
    app, headers = build_api(campus, ServerSettings()), bearer(campus, "student", "S1")

    async def converse():
        http = httpx2.AsyncClient(transport=httpx2.ASGITransport(app), headers=headers)
        transport = streamable_http_client("http://testserver/api/mcp", http_client=http)
        async with app.router.lifespan_context(app), http, Client(transport) as client:
            return (
                {tool.name for tool in (await client.list_tools()).tools},
                await client.call_tool("show_record", {}),
                await client.call_tool("show_record", {"student": "S2"}),
            )

    names, own, other = asyncio.run(converse())
    assert names == {name for name, tool in all_tools().items() if "student" in tool.roles}
    assert own.structured_content["gpa"] == 3.0
    assert other.is_error
    assert "open only to" in other.content[0].text


def test_the_shell_makes_accounts_links_and_tokens(client):
    def run(*words):
        result = CliRunner().invoke(build_app(), ["accounts", *words], catch_exceptions=False)
        return result.stdout.strip()

    assert run("add", "bo", "--role", "student", "--id", "S2").startswith("http://127.0.0.1:7860/w")
    run("add", "portal", "--role", "operator")
    client.headers["authorization"] = f"Bearer {run('token', 'portal')}"
    assert client.post("/api/tools/show_record", json={"student": "S1"}).status_code == 200
    run("token", "portal", "--revoke")
    assert client.post("/api/tools/show_record", json={"student": "S1"}).status_code == 401
    run("remove", "portal")
    assert [line.split()[0] for line in run("list").splitlines()] == ["bo", "students1"]
