"""Signing in and out. These are plain pages, so that Gradio serves nobody who is not signed in."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from data.errors import CairnError
from tools.accounts import sign_in
from ui.api.failures import status_of
from ui.api.guard import COOKIE, address_of
from ui.web.markup import render
from ui.web.pages import pages_for
from ui.web.visit import Site

Field = Annotated[str, Form(max_length=1000)]


def keep(site: Site, request: Request, response: Response, name: str, secret: str) -> Response:
    """Sets a cookie that scripts cannot read, and that goes when the browser closes."""
    secure = site.settings.address("", request.url.scheme).startswith("https")
    response.set_cookie(name, secret, httponly=True, samesite="lax", secure=secure)
    return response


def front_door(site: Site, error: CairnError | None = None, username: str = "") -> Response:
    page = render(
        "sign_in",
        personas=sign_in.personas(site.cairn),
        campus=bool(site.settings.oidc_issuer),
        error=error,
        username=username,
    )
    return HTMLResponse(page, status_of(error) if error else 200)


def enter(
    site: Site, request: Request, prove: Callable[[], str], refuse: Callable[[CairnError], Response]
) -> Response:
    try:
        secret = prove()
    except CairnError as error:
        return refuse(error)
    sign_in.sign_out(site.cairn, request.cookies.get(COOKIE, ""))
    return keep(site, request, RedirectResponse("/", 303), COOKIE, secret)


def entrance_routes(site: Site) -> APIRouter:
    router, cairn = APIRouter(), site.cairn

    @router.get("/")
    def home(request: Request) -> Response:
        if site.opening.running or site.opening.failure:
            return HTMLResponse(render("opening", work=site.opening))
        if account := request.state.account:
            return RedirectResponse(f"/{pages_for(account)[0]}/", 303)
        return front_door(site)

    @router.get("/signed-in")
    def signed_in(request: Request) -> str | None:
        """An open page asks this, and closes when its sign-in has ended."""
        return request.state.account.username if request.state.account else None

    @router.post("/sign-in")
    def password(request: Request, username: Field = "", password: Field = "") -> Response:
        prove = partial(sign_in.with_password, cairn, username, password, address_of(request))
        return enter(site, request, prove, partial(front_door, site, username=username))

    @router.post("/persona")
    def persona(request: Request, persona: Field = "") -> Response:
        prove = partial(sign_in.as_persona, cairn, persona)
        return enter(site, request, prove, partial(front_door, site))

    @router.post("/sign-out")
    def sign_out(request: Request) -> Response:
        sign_in.sign_out(cairn, request.cookies.get(COOKIE, ""))
        response = RedirectResponse("/", 303)
        response.delete_cookie(COOKIE)
        return response

    def welcome_page(secret: str, error: CairnError | None = None, **typed: Any) -> Response:
        try:
            account = sign_in.link_account(cairn, secret)
        except CairnError as dead:
            return front_door(site, dead)
        shortest = sign_in.SHORTEST_PASSWORD
        page = render("welcome", account=account, error=error, shortest=shortest, typed=typed)
        return HTMLResponse(page, status_of(error) if error else 200)

    @router.get("/welcome/{secret}")
    def welcome(secret: str) -> Response:
        """Opening a link does not use it up: mail scanners open links too."""
        return welcome_page(secret)

    @router.post("/welcome/{secret}")
    def accept(
        request: Request,
        secret: str,
        password: Field = "",
        username: Field = "",
        role: Field = "",
        student: Field = "",
    ) -> Response:
        alone = student.strip() or username.strip() if role == "student" else None
        prove = partial(sign_in.with_link, cairn, secret, password, username, alone)
        again = partial(welcome_page, secret, username=username, role=role, student=student)
        return enter(site, request, prove, again)

    return router
