"""OpenID Connect, against a mock provider on this machine."""

import hashlib
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import closing
from typing import Annotated

import httpx
import pytest
from fastapi import FastAPI, Form, Header, Request
from fastapi.responses import JSONResponse, RedirectResponse
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

from tests.conftest import settings_for
from tests.ui.web.conftest import Visitor, serving
from tools.importing import import_folder
from tools.service import Cairn
from ui.api.app import build_api
from ui.api.settings import ServerSettings
from ui.web.campus_sign_in import campus_routes
from ui.web.entrance import entrance_routes
from ui.web.visit import Site


class Provider:
    """Signs anyone in as S1, with whatever `changes` to the token a test asks for."""

    def __init__(self):
        self.key = self.signing_key = RSAKey.generate_key(2048, {"kid": "one"})
        self.changes, self.asked = {}, {}

    def app(self, url):
        app = FastAPI()

        @app.get("/.well-known/openid-configuration")
        def metadata():
            places = {
                "authorization_endpoint": "ask",
                "token_endpoint": "token",
                "jwks_uri": "keys",
            }
            return {"issuer": url} | {name: f"{url}/{path}" for name, path in places.items()}

        @app.get("/keys")
        def keys():
            return KeySet([self.key]).as_dict(private=False)

        @app.get("/ask")
        def ask(request: Request):
            asked = self.asked = dict(request.query_params)
            return RedirectResponse(f"{asked['redirect_uri']}?code=yes&state={asked['state']}")

        @app.post("/token")
        def token(code_verifier: Annotated[str, Form()], authorization: Annotated[str, Header()]):
            challenge = urlsafe_b64encode(hashlib.sha256(code_verifier.encode()).digest())
            if (challenge.decode().rstrip("="), authorization) != (
                self.asked["code_challenge"],
                f"Basic {b64encode(b'cairn:shared').decode()}",
            ):
                return JSONResponse({"error": "invalid_grant"}, 400)
            now = int(time.time())
            claims = {"iss": url, "aud": "cairn", "sub": "x", "iat": now, "exp": now + 60}
            claims |= {"nonce": self.asked["nonce"], "campus_id": "S1"} | self.changes
            signed = jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.signing_key)
            return {"access_token": "unused", "token_type": "Bearer", "id_token": signed}

        return app


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    provider, folder = Provider(), tmp_path_factory.mktemp("folder")
    (folder / "students.csv").write_text("student\nS1\n")
    with (
        closing(Cairn(settings_for(tmp_path_factory.mktemp("home")))) as cairn,
        serving(provider.app) as issuer,
    ):
        import_folder(cairn, folder)
        settings = ServerSettings(
            oidc_issuer=issuer,
            oidc_client_id="cairn",
            oidc_client_secret="shared",
            oidc_claim="campus_id",
        )
        app, site = build_api(cairn, settings), Site(cairn, settings)
        app.include_router(entrance_routes(site))
        app.include_router(campus_routes(site))
        with serving(lambda url: app) as url:
            yield provider, url


@pytest.fixture
def visitor(servers):
    provider, url = servers
    provider.changes, provider.signing_key = {}, provider.key
    with Visitor(url) as opened:
        yield opened


def return_address(visitor):
    return visitor.get(visitor.get("/campus/start").headers["location"]).headers["location"]


def test_the_campus_signs_a_student_in(visitor):
    assert "campus account" in visitor.get("/").text
    assert visitor.get(return_address(visitor)).status_code == 303
    assert visitor.get("/").headers["location"] == "/student/"


@pytest.mark.parametrize(
    "changes",
    [{"iss": "other"}, {"aud": "other"}, {"exp": 1}, {"nonce": "other"}, {"campus_id": "S9"}, None],
    ids=str,
)
def test_a_token_that_is_wrong_in_any_way_signs_nobody_in(servers, visitor, changes):
    provider, _ = servers
    provider.changes = changes or {}
    if changes is None:
        provider.signing_key = RSAKey.generate_key(2048, {"kid": "one"})
    assert visitor.get(return_address(visitor)).status_code == 403
    assert visitor.get("/signed-in").json() is None


def test_a_sign_in_begun_in_one_browser_cannot_end_in_another(visitor):
    assert httpx.get(return_address(visitor), trust_env=False).status_code == 403
