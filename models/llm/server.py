"""Finds, installs, starts and stops Ollama."""

import asyncio
import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from data.errors import UnavailableError
from data.progress import report
from models.llm.client import Llm, connect, plain_failures

_PACKAGE = "ollama * cpu*"
_START_SECONDS = 60


def is_running(url: str) -> bool:
    try:
        with plain_failures():
            connect(url, 3).list()
    except UnavailableError:
        return False
    return True


def _own_program(llm: Llm) -> Path:
    return llm.folder / "program" / "bin" / "ollama"


def find_program(llm: Llm) -> str | None:
    return shutil.which("ollama") or shutil.which(str(_own_program(llm)))


def install_program(llm: Llm) -> str:
    """Installs conda-forge's build into Cairn's cache folder."""
    import rattler

    packages = llm.folder / "packages"

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [_PACKAGE],
            gateway=rattler.Gateway(cache_dir=packages),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, llm.folder / "program", cache_dir=packages, show_progress=False
        )

    report("Installing Ollama")
    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class.
        raise UnavailableError(
            f"Ollama could not be installed ({type(error).__name__}). "
            "Install it from ollama.com, then run `cairn llm`."
        ) from error
    return str(_own_program(llm))


def start(llm: Llm, install: bool) -> subprocess.Popen[bytes] | None:
    """Starts a server on loopback unless one is running. Returns the process if it started one."""
    with FileLock(llm.folder / "start.lock"):
        if any(map(is_running, llm.settings.ollama_hosts)):
            return None
        url = llm.settings.ollama_hosts[0]
        if urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
            raise UnavailableError(f"Ollama is not answering at {url}. Start it there.")
        program = find_program(llm) or (install_program(llm) if install else None)
        if program is None:
            raise UnavailableError("Ollama is not installed. `cairn llm` installs it.")
        environment = os.environ | {"OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
        environment.pop("OLLAMA_DEBUG_LOG_REQUESTS", None)
        if program == str(_own_program(llm)):
            environment |= {"HOME": str(llm.folder), "OLLAMA_MODELS": str(llm.folder / "models")}
        report("Starting Ollama")
        log = llm.folder / "server.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [program, "serve"],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + _START_SECONDS
        while not is_running(url):
            if process.poll() is not None or time.monotonic() > deadline:
                stop(process)
                raise UnavailableError(f"Ollama did not start. Its log is {log}.")
            time.sleep(0.1)
        return process


def stop(process: subprocess.Popen[bytes] | None) -> None:
    if process is not None:
        process.terminate()
        process.wait()
