"""Stored conversations. What a memory or an exchange holds is the agent's business."""

from datetime import UTC, datetime

from sqlmodel import Session, col, select

from data.tables.conversations import ConversationRow, ExchangeRow


def load_conversations(
    session: Session, caller: str, student: str | None, conversation: int | None = None
) -> list[ConversationRow]:
    """That caller's conversations about that student, latest first."""
    query = select(ConversationRow).where(
        ConversationRow.caller == caller, ConversationRow.student == student
    )
    if conversation is not None:
        query = query.where(ConversationRow.id == conversation)
    return list(session.exec(query.order_by(col(ConversationRow.updated).desc())))


def load_exchanges(session: Session, conversation: int) -> list[str]:
    query = select(ExchangeRow.document).where(ExchangeRow.conversation == conversation)
    return list(session.exec(query.order_by(col(ExchangeRow.id))))


def new_conversation(caller: str, student: str | None, title: str) -> ConversationRow:
    return ConversationRow(
        student=student, caller=caller, title=title, memory="{}", updated=datetime.now(UTC)
    )


def save_exchange(
    session: Session, row: ConversationRow, exchange: int | None, document: str, memory: str
) -> tuple[int, int]:
    """Adds an exchange, or rewrites the one given. Returns the conversation's id and its own."""
    row.memory, row.updated = memory, datetime.now(UTC)
    session.add(row)
    session.flush()
    assert row.id is not None
    saved = session.merge(
        ExchangeRow(id=exchange, student=row.student, conversation=row.id, document=document)
    )
    session.flush()
    assert saved.id is not None
    return row.id, saved.id
