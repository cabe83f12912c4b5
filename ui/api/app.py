"""The FastAPI application with the API and its guard. The pages are mounted on it."""

from fastapi import FastAPI
from starlette.exceptions import HTTPException

from tools.service import Cairn
from ui.api.guard import Guard, refusal
from ui.api.mcp_server import McpEndpoint
from ui.api.routes import api_routes
from ui.api.settings import ServerSettings


def build_api(cairn: Cairn, settings: ServerSettings) -> FastAPI:
    mcp = McpEndpoint(cairn)
    # FastAPI's own documentation pages load their code from a CDN.
    app = FastAPI(openapi_url=None, lifespan=lambda _: mcp.sessions.run())
    app.include_router(api_routes(cairn))
    app.router.add_route("/api/mcp", mcp)  # type: ignore[arg-type]
    app.add_exception_handler(HTTPException, refusal)
    app.add_middleware(Guard, cairn=cairn, settings=settings)
    return app
