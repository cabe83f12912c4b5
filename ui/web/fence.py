"""Stands before each Gradio mount, and lets through only the few requests that a page makes.

Gradio's other routes share files, state and deep links between users, or fetch URLs for them.
"""

import json
import re
import secrets
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tools.accounts.credentials import digest
from ui.api.guard import COOKIE, content_policy, is_asset
from ui.web.pages import pages_for

_JOIN, _DATA, _HEARTBEAT = "gradio_api/queue/join", "gradio_api/queue/data", "gradio_api/heartbeat/"
_PLAIN = ("config", "gradio_api/info", "gradio_api/app_id")
_UNWANTED = re.compile(rb'<link rel="manifest"[^>]*>|<meta\s+(property="og:|name="twitter:)[^>]*>')
_HEAD = (
    b'<link rel="stylesheet" href="/static/cairn.css"><link rel="icon" href="/static/cairn.svg">'
    b'<link rel="modulepreload" href="/static/cairn.js"></head>'
)


class Fence:
    def __init__(self, app: ASGIApp, page: str) -> None:
        self.app, self.page = app, page

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if is_asset(request):
            return await self.app(scope, receive, send)
        route, account = scope["path"].removeprefix(f"/{self.page}/"), request.state.account
        student = request.query_params.get("student")
        if account is None or self.page not in pages_for(account):
            if route:
                raise HTTPException(403 if account else 401, "Sign in to use this page.")
            return await RedirectResponse("/", 303)(scope, receive, send)

        # Gradio keys its state and its streams by a hash that the browser chooses. Mixing in the
        # sign-in's secret makes another user's hash lead nowhere.
        def bound(session_hash: object) -> str:
            return digest(f"{request.cookies[COOKIE]}:{session_hash!r}")

        query = {"student": student} if student else {}
        match request.method, route:
            case "GET", "":
                send = _with_page_policy(send)
            case "GET", _ if route in _PLAIN:
                pass
            case "GET", _ if route == _DATA:
                query = {"session_hash": bound(request.query_params.get("session_hash"))}
            case "GET", _ if route.startswith(_HEARTBEAT):
                heartbeat = f"/{self.page}/{_HEARTBEAT}{bound(route.removeprefix(_HEARTBEAT))}"
                scope = {**scope, "path": heartbeat}
            case "POST", _ if route == _JOIN:
                event = await _event(request)
                event["session_hash"] = bound(event["session_hash"])
                receive = _replay(json.dumps(event).encode(), receive)
            case _:
                raise HTTPException(404, "Not Found")
        # Gradio would build the page's addresses from these, whoever sent them.
        headers = [
            h for h in scope["headers"] if h[0] not in (b"x-gradio-server", b"accept-encoding")
        ]
        scope = {**scope, "query_string": urlencode(query).encode(), "headers": headers}
        return await self.app(scope, receive, send)


async def _event(request: Request) -> dict[str, object]:
    """Without component values: Gradio would take one that looks like a file, and fetch it."""
    try:
        sent = await request.json()
        return {name: sent[name] for name in ("fn_index", "session_hash")} | {
            "data": [],
            "event_data": sent.get("event_data"),
        }
    except ValueError, KeyError, TypeError, RecursionError:
        raise HTTPException(422, "That is not an event of this page.") from None


def _replay(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _with_page_policy(send: Send) -> Send:
    """Marks the page's own scripts, so that the browser runs no others, and adds Cairn's styles."""
    nonce = secrets.token_hex(16)

    async def send_page(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            del headers["content-length"]
            # Gradio evaluates each HTML component's template.
            policy = content_policy(f"'self' 'nonce-{nonce}' 'unsafe-eval'")
            headers["content-security-policy"] = policy
        elif message["type"] == "http.response.body":
            body = _UNWANTED.sub(b"", message.get("body", b"")).replace(b"</head>", _HEAD)
            message["body"] = body.replace(b"<script", f'<script nonce="{nonce}"'.encode())
        await send(message)

    return send_page
