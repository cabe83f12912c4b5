"""Gets a language model into Ollama: from its library, from Hugging Face, or from a folder."""

import atexit
import re
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from data.errors import CairnError, InvalidInputError, UnavailableError
from data.progress import listening, report, track
from data.settings import Settings
from models.llm import server
from models.llm.client import IMPORT_ADVICE, Llm, connect, plain_failures
from models.pretrained import model_folder

_MODEL_FILES = ("*.safetensors", "*.gguf", "*.json", "tokenizer.model")


def _follow(updates: Iterable[Any], activity: str) -> None:
    for update in updates:
        report(activity, (update.completed or 0) / update.total if update.total else None)


def _running(llm: Llm) -> list[Any]:
    return [connect(url, None) for url in llm.settings.ollama_hosts if server.is_running(url)]


def pull(llm: Llm) -> None:
    """Fetches the model from Ollama's library, unless it is here already."""
    if llm.status(max_age=0).ready:
        return
    if llm.refusal:
        raise InvalidInputError(llm.refusal)
    try:
        with plain_failures():
            for client in _running(llm):
                _follow(client.pull(llm.name, stream=True), f"Fetching {llm.name}")
    except UnavailableError as error:
        raise UnavailableError(f"{llm.name} could not be fetched. {IMPORT_ADVICE}") from error


def imported_name(source: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", Path(source).resolve().name.lower()).strip("-.")


def import_model(llm: Llm, source: str) -> None:
    """Converts a Hugging Face model, or a local folder of one, under the name `llm.name`."""
    report(f"Getting {source}")
    folder = model_folder(source)
    paths = [path for pattern in _MODEL_FILES for path in folder.glob(pattern)]
    suffixes = {path.suffix for path in paths}
    if not suffixes & {".safetensors", ".gguf"}:
        raise InvalidInputError(f"{source} holds no .safetensors or .gguf weights.")
    # Eight bits read prompts faster than four on a CPU. A GGUF file is quantised already.
    quantize = "q8_0" if ".safetensors" in suffixes else None
    paths = [path for path in paths if (path.suffix == ".gguf") == (quantize is None)]
    with plain_failures():
        for client in _running(llm):
            files = {path.name: client.create_blob(path) for path in track(paths, "Copying")}
            updates = client.create(llm.name, files=files, quantize=quantize, stream=True)
            _follow(updates, f"Converting {source}")


def start_for_now(llm: Llm, install: bool = False) -> None:
    """Starts Ollama if need be, until this process ends."""
    if not llm.refusal:
        atexit.register(server.stop, server.start(llm, install))


class BackgroundSetup:
    """Installs Ollama, starts it and fetches the model, as far as each is needed."""

    def __init__(self, settings: Settings) -> None:
        self.message = "Looking for the language model"
        """What is happening or what went wrong; empty once the model is ready."""
        self.thread = threading.Thread(target=self._run, args=(Llm(settings),), daemon=True)
        self.thread.start()

    def _note(self, activity: str, fraction: float | None) -> None:
        self.message = f"{activity}: {fraction:.0%}" if fraction else activity

    def _run(self, llm: Llm) -> None:
        try:
            with listening(self._note):
                start_for_now(llm, install=True)
                pull(llm)
            self.message = llm.status(max_age=0).problem
        except CairnError as error:
            self.message = str(error)
