"""Campus single sign-on by OpenID Connect: the authorisation code flow, with PKCE."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from data.errors import AccessDeniedError, InvalidInputError
from tools.accounts import sign_in
from tools.accounts.credentials import digest
from ui.api.failures import explain_failure
from ui.web.entrance import enter, front_door, keep
from ui.web.visit import Site

_COOKIE = "cairn-campus"
_FAILED = "The campus sign-in did not succeed. Try again, or tell Cairn's administrator."


@contextmanager
def _provider_failures() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        explain_failure(error)
        raise AccessDeniedError(_FAILED) from None


def _derived(secret: str) -> tuple[str, str, str]:
    """State, nonce and verifier all follow from one cookie, so any replica can finish the flow."""
    return digest(f"state:{secret}"), digest(f"nonce:{secret}"), digest(f"verifier:{secret}")


def campus_routes(site: Site) -> APIRouter:
    from authlib.integrations.starlette_client import OAuth

    router, settings = APIRouter(prefix="/campus"), site.settings
    if not settings.oidc_client_id:
        raise InvalidInputError("CAIRN_OIDC_ISSUER needs CAIRN_OIDC_CLIENT_ID beside it.")
    provider = OAuth().register(
        "campus",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret,
        server_metadata_url=f"{settings.oidc_issuer}".rstrip("/")
        + "/.well-known/openid-configuration",
        client_kwargs={"scope": "openid profile email", "code_challenge_method": "S256"},
    )

    def return_address(request: Request) -> str:
        return settings.address("/campus/return", str(request.base_url))

    @router.get("/start")
    async def start(request: Request) -> Response:
        secret = secrets.token_hex(32)
        state, nonce, verifier = _derived(secret)
        try:
            with _provider_failures():
                made = await provider.create_authorization_url(
                    return_address(request), state=state, nonce=nonce, code_verifier=verifier
                )
        except AccessDeniedError as error:
            return front_door(site, error)
        return keep(site, request, RedirectResponse(made["url"], 303), _COOKIE, secret)

    async def campus_id(request: Request, code: str, state: str) -> str:
        expected, nonce, verifier = _derived(request.cookies.get(_COOKIE) or secrets.token_hex())
        if not code or not secrets.compare_digest(digest(state), digest(expected)):
            raise AccessDeniedError(_FAILED)
        with _provider_failures():
            token = await provider.fetch_access_token(
                return_address(request), code=code, code_verifier=verifier
            )
            claims = dict(await provider.parse_id_token(token, nonce) or {})
            found = str(claims[settings.oidc_claim] or "")
        if not found or (
            settings.oidc_claim == "email" and claims.get("email_verified") is not True
        ):
            raise AccessDeniedError(_FAILED)
        return found

    @router.get("/return")
    async def finish(request: Request, code: str = "", state: str = "") -> Response:
        try:
            prove = partial(sign_in.with_campus, site.cairn, await campus_id(request, code, state))
        except AccessDeniedError as error:
            return front_door(site, error)
        response = await run_in_threadpool(enter, site, request, prove, partial(front_door, site))
        response.delete_cookie(_COOKIE)
        return response

    return router
