"""What a panel is given, and what it is made of."""

import threading
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, Field
from starlette.requests import Request

from data import limits
from data.catalog import Catalog
from data.errors import InvalidInputError
from data.records import StudentRecord
from models.llm.client import Llm
from models.llm.setup import BackgroundSetup
from tools.access import Caller
from tools.accounts.credentials import Account
from tools.conversations import Conversations
from tools.service import Cairn
from ui.api.settings import ServerSettings
from ui.web.background import BackgroundWork
from ui.web.markup import render

if TYPE_CHECKING:
    from agent.chat import Chat


class Site:
    """What all visitors of one server share."""

    def __init__(
        self,
        cairn: Cairn,
        settings: ServerSettings | None = None,
        llm_setup: BackgroundSetup | None = None,
    ) -> None:
        self.cairn, self.settings = cairn, settings or ServerSettings()
        self.llm_setup, self.llm = llm_setup, Llm(cairn.settings)
        self.opening, self.training = BackgroundWork(), BackgroundWork()
        self._chat: Chat | None = None
        self._lock = threading.Lock()

    @property
    def chat(self) -> Chat:
        """Built on first use: its imports would delay the first page."""
        with self._lock:
            if self._chat is None:
                from agent.chat import Chat

                self._chat = Chat(self.cairn)
            return self._chat


@dataclass(frozen=True)
class Visit:
    site: Site
    account: Account
    student: str | None
    """Whom the page asks about. Whether the account may see them is for the tools to say."""
    origin: str
    messages: list[str] = field(default_factory=list)
    """To be shown briefly, beside the panel."""

    @classmethod
    def of(cls, site: Site, request: Request) -> Self:
        account = request.state.account
        own = account.caller.id if account.caller.role == "student" else None
        origin = site.settings.address("", f"{request.url.scheme}://{request.url.netloc}")
        return cls(site, account, request.query_params.get("student") or own, origin)

    @property
    def cairn(self) -> Cairn:
        return self.site.cairn

    @property
    def caller(self) -> Caller:
        return self.account.caller

    @property
    def catalog(self) -> Catalog:
        return self.cairn.campus.catalog

    @cached_property
    def record(self) -> StudentRecord:
        return self.cairn.context(self.caller, self.student, "page").record

    @cached_property
    def conversations(self) -> Conversations:
        return Conversations(self.cairn, self.caller, self.student)

    @property
    def advising(self) -> bool:
        return self.caller.role == "advisor"

    def call(self, tool: str, /, **arguments: Any) -> Any:
        return self.cairn.call(tool, arguments, student=self.student, caller=self.caller)

    def do(self, tool: str, /, **arguments: Any) -> None:
        """Calls a tool that changes something, and tells what it says."""
        self.messages.append(self.call(tool, **arguments).summary)

    def render(self, template: str, /, **values: Any) -> str:
        return render(template, visit=self, **values)


class Upload(BaseModel):
    name: Annotated[str, Field(max_length=200)]
    content: str
    """In base 64."""

    def save(self, folder: Path) -> Path:
        """Only the last part of the name is used, so that it cannot lead out of the folder."""
        name = Path(self.name.replace("\\", "/")).name
        if name.startswith(".") or not name.isprintable() or not name:
            raise InvalidInputError("That file's name cannot be used. Rename it.")
        try:
            content = b64decode(self.content, validate=True)
        except ValueError:
            raise InvalidInputError(f"{name} did not arrive whole. Choose it again.") from None
        if len(content) > limits.UPLOAD_BYTES:
            raise InvalidInputError(f"{name} is over the limit of {limits.UPLOAD_BYTES:,} bytes.")
        folder.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        return folder / name


class Form(BaseModel):
    """What the browser sent with an action. None of it is trusted."""

    action: str = "show"
    fields: dict[str, str] = {}
    files: list[Upload] = Field(default=[], max_length=200)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def number(self, name: str) -> int | None:
        text = self[name]
        if text and not (text.isdecimal() and len(text) < 10):
            raise InvalidInputError(f"The {name} should be a whole number.")
        return int(text) if text else None

    def given(self, *names: str) -> dict[str, str]:
        return {name: self[name] for name in names if self[name]}


Action = Callable[[Visit, Form], str | Iterator[str]]
"""Gives the panel's new HTML, or each state of it in turn."""


class Panel:
    """A part of a page. Its action `show` draws it; its buttons and forms name the others."""

    def __init__(self, name: str, title: str) -> None:
        self.name, self.title = name, title
        self.actions: dict[str, Action] = {}

    def action[Declared: Action](self, run: Declared) -> Declared:
        self.actions[run.__name__] = run
        return run
