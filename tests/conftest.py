import os
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from data.errors import UnavailableError
from data.readers.folder import read_folder
from data.settings import Settings
from models.llm import server
from models.llm.client import Llm
from models.llm.setup import import_model
from tools.demo import build_demo
from tools.importing import import_folder
from tools.service import Cairn

hypothesis_settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None
)
hypothesis_settings.load_profile("seeded")

CACHE = Path(os.environ.get("CAIRN_CACHE") or Path(__file__).parents[1] / ".pytest_cache" / "cairn")
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PREBUILT_DEMO = os.environ.get("CAIRN_TEST_DEMO")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reaches the user's home folder, database or Ollama."""
    for name in [name for name in os.environ if name.startswith("CAIRN_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CAIRN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CAIRN_CACHE", str(CACHE))
    monkeypatch.setenv("CAIRN_LLM", "none")


def settings_for(home):
    """Settings with no language model, for fixtures that outlive one test."""
    return Settings(home=home, cache=CACHE, llm="none", database_url=None, chroma_url=None)


@pytest.fixture
def write_folder(tmp_path_factory):
    """`write_folder({"courses.csv": "code,title\\n..."})` gives an import folder."""

    def write(files):
        folder = tmp_path_factory.mktemp("folder")
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture
def make_dataset(write_folder):
    return lambda files: read_folder(write_folder(files))


@pytest.fixture
def cairn():
    """An empty Cairn in this test's `CAIRN_HOME`."""
    with closing(Cairn()) as opened:
        yield opened


@pytest.fixture
def make_cairn(cairn, write_folder):
    """Imports the files, untrained, and gives the Cairn that holds them."""

    def make(files):
        import_folder(cairn, write_folder(files))
        return cairn

    return make


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """The trained demo. Tests work on copies of it."""
    if PREBUILT_DEMO:
        return Path(PREBUILT_DEMO)
    home = tmp_path_factory.mktemp("demo")
    with closing(Cairn(settings_for(home))) as built:
        build_demo(built)
    return home


def copy_home(source, target):
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("cairn.sqlite*", "*lock"))
    with (
        closing(sqlite3.connect(source / "cairn.sqlite")) as original,
        closing(sqlite3.connect(target / "cairn.sqlite")) as copy,
    ):
        original.backup(copy)


@pytest.fixture
def demo(demo_home, tmp_path):
    """The trained demo, copied into this test's `CAIRN_HOME`."""
    copy_home(demo_home, tmp_path / "home")
    with closing(Cairn()) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_demo(demo_home, tmp_path_factory):
    """One copy for a whole module, whose tests leave records and profiles as they are."""
    home = tmp_path_factory.mktemp("shared") / "home"
    copy_home(demo_home, home)
    with closing(Cairn(settings_for(home))) as opened:
        yield opened


def need(present, what):
    """Skips a test whose program is missing; in CI, which installs them all, fails it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="session")
def real_ollama(tmp_path_factory):
    """Settings for an Ollama server of the tests' own, holding a small real model."""
    chosen = {"ollama_urls": f"http://127.0.0.1:{free_port()}", "llm": "small", "llm_threads": 1}
    llm = Llm(settings_for(tmp_path_factory.mktemp("llm")).model_copy(update=chosen))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLLAMA_MODELS", str(CACHE / "test-models"))
        need(os.environ.get("CI") or server.find_program(llm), "Ollama on PATH")
        process = server.start(llm, install=True)
    try:
        if not llm.status().ready:
            try:
                import_model(llm, SMALL_MODEL)
            except UnavailableError as error:
                need(False, f"{SMALL_MODEL}: {error}")
        yield llm.settings
    finally:
        server.stop(process)
