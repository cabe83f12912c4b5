"""The one way to reach Ollama, so that every call has the same limits and stays local."""

import itertools
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data.errors import UnavailableError
from data.settings import Settings

if TYPE_CHECKING:
    import ollama
    from langchain_ollama import ChatOllama

DEFAULT_MODEL = "llama3.2:3b"
CONTEXT_TOKENS = 4096
KEEP_ALIVE = "30m"
IMPORT_ADVICE = (
    "Where Ollama's library is out of reach, "
    "`cairn llm --from HuggingFaceTB/SmolLM2-1.7B-Instruct` imports a model from Hugging Face."
)

_CHAT_PAUSE_SECONDS = 20
_turn = itertools.count()


def _connection(timeout: float | None) -> dict[str, Any]:
    return {"timeout": timeout, "trust_env": False, "follow_redirects": False}


@cache
def connect(url: str, timeout: float | None) -> ollama.Client:
    import ollama

    return ollama.Client(url, **_connection(timeout))


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turns any failure of Ollama, mid-reply included, into one plain error."""
    import httpx
    import ollama

    try:
        yield
    except ollama.ResponseError as error:
        raise UnavailableError(f"Ollama refused the request ({error.error[:200]}).") from error
    except (ConnectionError, httpx.HTTPError) as error:
        raise UnavailableError("Ollama is not answering. `cairn llm` starts it.") from error


@dataclass(frozen=True)
class LlmStatus:
    hosts: tuple[str, ...] = ()
    """The servers that have the model."""
    problem: str = ""
    """What is missing and the command that fixes it; empty when ready."""
    native_tools: bool = False

    @property
    def ready(self) -> bool:
        return bool(self.hosts)


class Llm:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._checked: tuple[float, LlmStatus] | None = None

    @property
    def folder(self) -> Path:
        folder = self.settings.cache_folder / "ollama"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @property
    def name(self) -> str:
        """`CAIRN_LLM`, or else the model that `cairn llm` last set up, or else the default."""
        chosen = self.folder / "MODEL"
        return self.settings.llm or (chosen.read_text() if chosen.exists() else DEFAULT_MODEL)

    def status(self, max_age: float = 5) -> LlmStatus:
        if self._checked is None or time.monotonic() - self._checked[0] >= max_age:
            status = self._check()
            self._checked = time.monotonic(), status
        return self._checked[1]

    @property
    def refusal(self) -> str:
        """Why the chosen name will never be used, if so."""
        if self.name == "none":
            return "The language model is off. Unset CAIRN_LLM to use one."
        if self.name.endswith((":cloud", "-cloud")):
            return f"{self.name} runs outside this machine. Choose a local model."
        return ""

    def choose(self) -> None:
        """Makes this the model that later runs use."""
        (self.folder / "MODEL").write_text(self.name)

    def _check(self) -> LlmStatus:
        if self.refusal:
            return LlmStatus(problem=self.refusal)
        name, found = self.name, {}
        problem = "Ollama is not running. `cairn llm` starts it and fetches a model."
        for url in self.settings.ollama_hosts:
            try:
                with plain_failures():
                    client = connect(url, 3)
                    if _tagged(name) in {each.model for each in client.list().models}:
                        found[url] = client.show(name)
                problem = f"{name} is not installed. `cairn llm` fetches it. {IMPORT_ADVICE}"
            except UnavailableError:
                continue
        # A model with no weights of its own is a relay to a remote service.
        local = {url: shown for url, shown in found.items() if _holds_weights(shown)}
        if not local:
            return LlmStatus(problem=problem)
        shown = next(iter(local.values()))
        return LlmStatus(tuple(local), native_tools="tools" in (shown.capabilities or []))

    def host(self) -> str:
        """The next server that has the model, in turn."""
        status = self.status()
        if not status.ready:
            raise UnavailableError(status.problem)
        return status.hosts[next(_turn) % len(status.hosts)]

    def options(self, max_tokens: int) -> dict[str, Any]:
        """The same everywhere: a change of context or threads makes Ollama reload the model."""
        return {
            "num_ctx": CONTEXT_TOKENS,
            "num_thread": self.settings.llm_threads,
            "num_predict": max_tokens,
            "temperature": 0,
            "seed": self.settings.seed,
        }

    def chat_model(self, max_tokens: int, timeout: float) -> ChatOllama:
        """Use it inside `plain_failures()`. `timeout` is for each read, not the whole reply."""
        from langchain_ollama import ChatOllama

        return ChatOllama(
            model=self.name,
            base_url=self.host(),
            keep_alive=KEEP_ALIVE,
            reasoning=False,
            client_kwargs=_connection(timeout),
            **self.options(max_tokens),
        )

    def structured(
        self, instructions: str, text: str, schema: dict[str, Any], max_tokens: int
    ) -> str | None:
        """JSON under the schema, still to be validated; None where the reply was cut short."""
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        with plain_failures():
            reply = connect(self.host(), 600).chat(
                self.name,
                messages,
                format=schema,
                think=False,
                keep_alive=KEEP_ALIVE,
                options=self.options(max_tokens),
            )
        return reply.message.content if reply.done_reason == "stop" else None

    def note_chat(self) -> None:
        """Tells background jobs, in any process, that someone is chatting."""
        (self.folder / "CHATTING").touch()

    def chat_is_live(self) -> bool:
        marker = self.folder / "CHATTING"
        return marker.exists() and time.time() - marker.stat().st_mtime < _CHAT_PAUSE_SECONDS


def _tagged(name: str) -> str:
    return name if ":" in name else f"{name}:latest"


def _holds_weights(shown: ollama.ShowResponse) -> bool:
    return bool(shown.details and shown.details.format)
