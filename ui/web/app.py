"""The whole server: the API, the ways in, the downloads, and one Gradio mount for each page."""

from pathlib import Path

import gradio as gr
from fastapi import FastAPI, Request
from fastapi.staticfiles import StaticFiles
from starlette.routing import Mount

from ui.api.app import build_api
from ui.web.blocks import build_blocks, theme
from ui.web.campus_sign_in import campus_routes
from ui.web.downloads import download_routes
from ui.web.entrance import entrance_routes
from ui.web.fence import Fence
from ui.web.pages import PAGES
from ui.web.visit import Site


def _username(request: Request) -> str | None:
    account = request.state.account
    return account.username if account else None


def build_app(site: Site) -> FastAPI:
    app = build_api(site.cairn, site.settings)
    app.include_router(entrance_routes(site))
    app.include_router(download_routes(site))
    if site.settings.oidc_issuer:
        app.include_router(campus_routes(site))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for page in PAGES.values():
        # Each is named, because an environment variable would otherwise turn it on.
        gr.mount_gradio_app(
            app,
            build_blocks(site, page),
            f"/{page.name}",
            auth_dependency=_username,
            theme=theme(),
            footer_links=[],
            run_history=False,
            show_error=False,
            enable_monitoring=False,
            ssr_mode=False,
            mcp_server=False,
            pwa=False,
        )
        mount = app.routes[-1]
        assert isinstance(mount, Mount)
        mount.app = Fence(mount.app, page.name)
    return app
