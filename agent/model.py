"""The language model as chat uses it: briefly, and only when nobody else is using it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from agent.sentences import sentence
from agent.turn import Turn
from data.errors import UnavailableError
from models.llm.client import Llm, plain_failures

MESSAGE_CHARACTERS = 400
"""Of a longer message the model reads only the end."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 12
    """For all of a turn's calls to the model together."""
    choice_tokens: int = 32
    wording_tokens: int = 64
    """Zero leaves every reply as the tools worded it."""
    crowded_seconds: float = 60
    """How long the model rests once a turn finds it busy: it takes the processor from cards."""


@cache
def prompt(name: str) -> dict[str, Any]:
    path = Path(__file__).parent / "prompts" / f"{name}.yaml"
    loaded: dict[str, Any] = yaml.safe_load(path.read_text("utf-8"))
    return loaded


def dialogue(name: str, **values: str) -> list[AnyMessage]:
    """The fixed instructions and examples, and then this question."""
    stated = prompt(name)
    messages: list[AnyMessage] = [SystemMessage(stated["system"])]
    for each in stated.get("examples", ()):
        messages += [HumanMessage(stated["question"].format(**each)), AIMessage(each["reply"])]
    return [*messages, HumanMessage(stated["question"].format(**values))]


class _Deadline(BaseCallbackHandler):
    """The client's timeout is for each read, so a model that trickles needs this as well."""

    raise_error = True

    def __init__(self, moment: float) -> None:
        self._moment = moment

    def on_llm_new_token(self, token: Any, **_: Any) -> None:
        if time.monotonic() > self._moment:
            raise UnavailableError(sentence("too_slow"))


class SharedModel:
    def __init__(self, llm: Llm, limits: Limits) -> None:
        self.llm, self.limits = llm, limits
        self._free = threading.BoundedSemaphore(len(llm.settings.ollama_hosts))
        self._crowded_until = 0.0

    @contextmanager
    def borrowed(self, turn: Turn, tokens: int) -> Iterator[BaseChatModel | None]:
        """None where the model is missing or busy. If it fails, the turn goes on without it."""
        if turn.notice or not tokens or time.monotonic() < self._crowded_until:
            yield None
            return
        if not self._free.acquire(blocking=False):
            self._crowded_until = time.monotonic() + self.limits.crowded_seconds
            yield None
            return
        started = time.monotonic()
        left = self.limits.seconds - turn.model_seconds
        try:
            model = self._open(turn, tokens, left) if left > 0 else None
            with plain_failures():
                yield model
        except UnavailableError as error:
            slow = time.monotonic() - started >= left
            turn.notice = sentence("too_slow") if slow else str(error)
        finally:
            turn.model_seconds += time.monotonic() - started
            self._free.release()

    def _open(self, turn: Turn, tokens: int, seconds: float) -> BaseChatModel | None:
        try:
            model = self.llm.chat_model(tokens, seconds)
        except UnavailableError as error:
            turn.notice = str(error)
            return None
        self.llm.note_chat()
        model.callbacks = [_Deadline(time.monotonic() + seconds)]
        return model
