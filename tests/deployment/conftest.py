"""Real servers on loopback, each started by the test that needs it."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.conftest import free_port, need

PROGRAMS = Path(sys.executable).parent


@contextmanager
def serving(program, health, **environment):
    process = subprocess.Popen(
        list(map(str, program)), env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    try:
        for _ in range(3000):
            assert process.poll() is None, f"{program} ended"
            with suppress(httpx.TransportError):
                httpx.get(health, trust_env=False).raise_for_status()
                break
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def postgres_url():
    pytest.importorskip("psycopg")
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
    )
    need(found, "PostgreSQL's server")
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            program = [found, "--silent", "-D", f"{folder}/data", *arguments]
            subprocess.run(program, user=user, cwd=folder, check=True)

        control("initdb", "-o", "--auth=trust --username=cairn --encoding=UTF8 --no-sync")
        control("start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        yield f"postgresql://cairn@127.0.0.1:{port}/postgres"
        control("stop", "-m", "immediate")


@pytest.fixture
def chroma_url(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    program = [PROGRAMS / "chroma", "run", "--host", "127.0.0.1", "--port", port]
    with serving([*program, "--path", tmp_path / "chroma"], f"{url}/api/v2/heartbeat"):
        yield url
