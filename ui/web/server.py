"""Starting up: the first page is served while the demo is built and the models are loaded."""

import asyncio
import atexit
import logging
import os
import signal
import socket
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import uvicorn

from data.errors import CairnError
from models.course_map import course_map
from models.llm.setup import BackgroundSetup
from tools.demo import build_demo
from tools.service import Cairn
from tools.training import MODELS, model_class
from ui.web.visit import Site


def open_site(cairn: Cairn, demo: bool) -> Site:
    site = Site(cairn, llm_setup=BackgroundSetup(cairn.settings))
    if demo:
        site.opening.start("Reading the catalogue", lambda: build_demo(cairn))
    return site


def _warm(site: Site) -> None:
    """In the order in which a visitor is likely to need them."""
    site.opening.wait()
    if site.opening.failure:
        logging.getLogger("cairn").error(site.opening.failure)
    # Whatever is missing is told to the first visitor who needs it.
    with suppress(CairnError):
        campus = site.cairn.campus
        for name in MODELS:
            campus.trained(model_class(name))
        site.chat.router.scores(["hello"])
        import_module("models.degree.planning.planner")
        course_map(campus.space, campus.settings.seed)
    if site.llm_setup:
        site.llm_setup.thread.join()
    with suppress(CairnError):
        site.chat.warm_up()


def server_for(site: Site) -> uvicorn.Server:
    from ui.web.app import build_app

    # The access log stays off: addresses hold one-time links, students' ids and session hashes.
    config = uvicorn.Config(
        build_app(site),
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    threading.Thread(target=_warm, args=(site,), daemon=True).start()
    return uvicorn.Server(config)


def run_until_stopped(server: uvicorn.Server, listener: socket.socket) -> NoReturn:
    """Ends the process, and with it an Ollama that Cairn started."""
    # Uvicorn raises the signal again once it has stopped, which would skip what follows.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    # An ordinary exit would wait for the language model's sentence, or for a model that is being
    # loaded or trained. Nothing is lost by not waiting: every write is atomic.
    asyncio.new_event_loop().run_until_complete(server.serve([listener]))
    atexit._run_exitfuncs()
    os._exit(0 if server.started else 1)
