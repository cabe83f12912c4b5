"""Stands before every route: says who is asking, applies the limits, and sets the headers."""

import re
from asyncio import CancelledError
from collections import Counter
from time import time
from typing import NoReturn
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from data import limits
from data.errors import CairnError
from tools.accounts.credentials import Account, holder
from tools.service import Cairn
from ui.api.failures import explain_failure, status_of
from ui.api.settings import ServerSettings

COOKIE = "cairn"
BODY_BYTES = 200_000
# An upload travels as base 64 inside a page's event.
EVENT_BYTES = limits.UPLOAD_BYTES * 4 // 3 + BODY_BYTES

_ASSET = re.compile(r"/static/.*|/(?!api/|welcome/)\w+/((assets|static)/.*|theme\.css)")
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "x-frame-options": "DENY",
    "cross-origin-resource-policy": "same-origin",
}


def content_policy(scripts: str = "'self'") -> str:
    """Whatever gets into a page can load nothing from, and send nothing to, another host."""
    return (
        f"default-src 'self'; script-src {scripts}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'none'"
    )


def is_asset(request: Request) -> bool:
    """Code, styles and fonts, which are the same for everyone."""
    return request.method == "GET" and bool(_ASSET.fullmatch(request.scope["path"]))


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Guard:
    def __init__(self, app: ASGIApp, cairn: Cairn, settings: ServerSettings) -> None:
        self.app, self.cairn, self.settings = app, cairn, settings
        self._minute, self._requests = 0, Counter[int | str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request, started = Request(scope), False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("content-security-policy", content_policy())
                if not is_asset(request):
                    headers["cache-control"] = "no-store"
            await send(message)

        try:
            request.state.account = None
            if not is_asset(request):
                request.state.account = await self._admit(request)
            await self.app(scope, _limited(request, receive), send_guarded)
        except ClientDisconnect:
            pass
        except CancelledError:
            # The server is stopping. Ending an open stream here keeps a traceback off the terminal.
            if not started:
                raise
            await send({"type": "http.response.body"})
        except Exception as error:
            response = refusal(request, error)
            if started:
                await send({"type": "http.response.body"})
            else:
                await response(scope, receive, send_guarded)
        return None

    async def _admit(self, request: Request) -> Account | None:
        """The API takes only tokens, and the pages only cookies."""
        account = None
        if request.scope["path"].startswith("/api/"):
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer":
                account = await run_in_threadpool(holder, self.cairn, "token", token.strip())
        elif request.method not in ("GET", "HEAD") and self._is_cross_site(request):
            raise HTTPException(403, "This request came from another site.")
        elif secret := request.cookies.get(COOKIE):
            account = await run_in_threadpool(holder, self.cairn, "sign-in", secret)
        self._count(account.id if account else address_of(request))
        return account

    def _is_cross_site(self, request: Request) -> bool:
        ours = (request.headers.get("host"), urlsplit(self.settings.public_url or "//-").netloc)
        origin = request.headers.get("origin")
        return origin is not None and origin.partition("://")[2] not in ours

    def _count(self, asker: int | str) -> None:
        minute, second = divmod(int(time()), 60)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[asker] += 1
        if self._requests[asker] > limits.REQUESTS_PER_MINUTE:
            message = f"The limit is {limits.REQUESTS_PER_MINUTE:,} requests a minute."
            raise HTTPException(429, message, {"retry-after": str(60 - second)})


def _limited(request: Request, receive: Receive) -> Receive:
    """Refuses a body as soon as its stated or its received length passes the limit."""
    is_event = request.state.account and request.scope["path"].endswith("/queue/join")
    limit, received = EVENT_BYTES if is_event else BODY_BYTES, 0

    def refuse() -> NoReturn:
        raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")

    async def receive_limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        return message if received <= limit else refuse()

    stated = request.headers.get("content-length", "")
    return refuse() if stated.isdecimal() and int(stated) > limit else receive_limited


def refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    status = status_of(error) if isinstance(error, CairnError) else 500
    return JSONResponse({"error": explain_failure(error)}, status)
