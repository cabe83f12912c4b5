"""Chat as a Python object, for the page, the terminal and tests."""

import gc
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from agent.graph import build_agent, chat_tools
from agent.language.names import Names
from agent.memory import Memory
from agent.model import Limits, SharedModel, dialogue
from agent.replies import Reply
from agent.router import Router, prebuild
from agent.sentences import sentence
from agent.turn import Turn
from data.codes import tidy
from data.errors import InvalidInputError, NotFoundError, UnavailableError
from data.limits import MESSAGE_CHARACTERS
from models.llm.client import Llm, LlmStatus, plain_failures
from tools.access import Caller
from tools.conversations import ConversationHeading, Conversations
from tools.service import Cairn
from tools.training import MODELS, model_class

_LOADING_SECONDS = 120


class Chat:
    """Safe to share between threads. It holds nothing about any conversation between turns."""

    def __init__(self, cairn: Cairn, llm: Llm | None = None, limits: Limits | None = None) -> None:
        self.cairn, self.llm = cairn, llm or Llm(cairn.settings)
        self._model = SharedModel(self.llm, limits or Limits())
        self._agent = build_agent(self._model)
        self._router: Router | None = None
        self._lock = threading.Lock()

    @property
    def router(self) -> Router:
        with self._lock:
            if self._router is None:
                self._router = prebuild(self.cairn.embedder, self.cairn.settings)
            return self._router

    def llm_status(self) -> LlmStatus:
        return self.llm.status()

    def warm_up(self) -> None:
        """Loads the router, the trained models and the language model with its fixed prompt."""
        self.router.scores(["hello"])
        with suppress(UnavailableError):
            campus = self.cairn.campus
            campus.derived(Names)
            if [name for name in MODELS if campus.trained(model_class(name))]:
                campus.index("courses")
        with suppress(UnavailableError), plain_failures():
            model = self.llm.chat_model(1, _LOADING_SECONDS)
            model.invoke(dialogue("wording", message="", fact=""))
        # Loading makes a full collection due, which would otherwise stall someone's turn.
        gc.collect()

    def turn(
        self,
        caller: Caller,
        student: str | None,
        message: str,
        conversation: int | None = None,
        *,
        tool: str | None = None,
        arguments: Mapping[str, Any] | None = None,
    ) -> Iterator[Reply]:
        """A reply after each tool call and a final one, each stored before it is yielded.

        With `tool`, that is called and the message is only its label.
        """
        started = time.monotonic()
        message = _checked(message)
        if tool is not None and tool not in (each.name for each in chat_tools()):
            raise NotFoundError(f"Chat has no tool {tool[:40]}.")
        store = Conversations(self.cairn, caller, student)
        memory = Memory.model_validate_json(
            "{}" if conversation is None else store.memory(conversation)
        )
        memory.keep_known(store.context.catalog)
        turn = Turn(self.cairn, store.context, message, memory)
        if tool is None:
            turn.understand(self.router)
        else:
            turn.prescribe(tool, dict(arguments or {}))
        exchange, stored = None, None
        for reply in self._run(turn):
            if stored != (stored := (_document(reply), memory.model_dump_json())):
                conversation, exchange = store.save(conversation, exchange, message, *stored)
            reply.conversation, reply.seconds = conversation, time.monotonic() - started
            yield reply

    def _run(self, turn: Turn) -> Iterator[Reply]:
        state = {"messages": [{"role": "user", "content": turn.message}]}
        for update in self._agent.stream(state, context=turn, stream_mode="updates"):
            if "tools" in update:
                yield turn.reply(final=False)
        yield turn.reply(final=True)

    def ask(
        self, caller: Caller, student: str | None, message: str, conversation: int | None = None
    ) -> Reply:
        *_, reply = self.turn(caller, student, message, conversation)
        return reply

    def conversations(self, caller: Caller, student: str | None) -> list[ConversationHeading]:
        return Conversations(self.cairn, caller, student).headings()

    def history(self, caller: Caller, student: str | None, conversation: int) -> list[Reply]:
        documents = Conversations(self.cairn, caller, student).exchanges(conversation)
        known = {"conversation": conversation, "final": True}
        return [Reply.model_validate_json(each).model_copy(update=known) for each in documents]

    def delete(self, caller: Caller, student: str | None, conversation: int) -> None:
        Conversations(self.cairn, caller, student).delete(conversation)


def _checked(message: str) -> str:
    if len(message) > MESSAGE_CHARACTERS:
        raise InvalidInputError(
            f"That is over {MESSAGE_CHARACTERS:,} characters. Please shorten it."
        )
    # Neither database can store a lone surrogate, and PostgreSQL cannot store a NUL.
    message = tidy(message.encode(errors="replace").decode().replace("\0", " "))
    if not message:
        raise InvalidInputError("The message is empty. Ask about a course or your degree.")
    return message


def _document(reply: Reply) -> str:
    # A caseload names other students, whose erasure or change of advisor could not reach it here.
    if any(call.name == "review_caseload" and call.result.get("items") for call in reply.calls):
        reply = Reply(message=reply.message, text=sentence("not_kept"))
    return reply.model_dump_json(include={"message", "text", "calls", "choices", "declined"})
