"""A conversation belongs to its caller and is about one student, or about none."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from data.errors import NotFoundError
from data.storage.conversations import (
    load_conversations,
    load_exchanges,
    new_conversation,
    save_exchange,
)
from data.tables.conversations import ConversationRow
from tools.access import Caller, require_role
from tools.service import Cairn

_TITLE_CHARACTERS = 60
_LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class ConversationHeading:
    id: int
    title: str
    updated: datetime


class Conversations:
    """Opening it checks access, so an advisor who loses a student loses these too."""

    def __init__(self, cairn: Cairn, caller: Caller, student: str | None) -> None:
        require_role(caller, "student", "advisor")
        self.context = cairn.context(caller, student, "chat")
        self.student = self.context.selected.id if self.context.selected else None
        self._database, self._caller = cairn.database, str(caller)

    def _row(self, session: Session, conversation: int) -> ConversationRow:
        if 0 < conversation <= _LARGEST_ID:
            for row in load_conversations(session, self._caller, self.student, conversation):
                return row
        raise NotFoundError("There is no such conversation. Start a new one.")

    def headings(self) -> list[ConversationHeading]:
        with self._database.read() as session:
            rows = load_conversations(session, self._caller, self.student)
            return [ConversationHeading(row.id, row.title, row.updated) for row in rows if row.id]

    def memory(self, conversation: int) -> str:
        with self._database.read() as session:
            return self._row(session, conversation).memory

    def exchanges(self, conversation: int) -> list[str]:
        with self._database.read() as session:
            self._row(session, conversation)
            return load_exchanges(session, conversation)

    def save(
        self, conversation: int | None, exchange: int | None, title: str, document: str, memory: str
    ) -> tuple[int, int]:
        """Starts the conversation or the exchange where its id is None, and returns both ids."""
        with self._database.write() as session:
            if conversation is None:
                row = new_conversation(self._caller, self.student, title[:_TITLE_CHARACTERS])
            else:
                row = self._row(session, conversation)
            return save_exchange(session, row, exchange, document, memory)

    def delete(self, conversation: int) -> None:
        with self._database.write() as session:
            session.delete(self._row(session, conversation))
