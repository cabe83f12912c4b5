"""The language model's replies, by content key."""

import json
from typing import Any

from sqlmodel import Session, col, delete, select

from data.tables.enrichments import EnrichmentRow
from data.tables.students import StudentRow


def load_enrichments(session: Session, only: str | None = None) -> dict[str, Any]:
    """Every reply, or the one with that key."""
    query = select(EnrichmentRow.key, EnrichmentRow.document)
    if only is not None:
        query = query.where(EnrichmentRow.key == only)
    return {key: json.loads(document) for key, document in session.exec(query)}


def save_enrichment(
    session: Session, key: str, reply: dict[str, Any] | None, model: str, student: str | None = None
) -> None:
    """A student keeps only their latest reply, and one erased meanwhile gets none."""
    if student is not None:
        if session.get(StudentRow, student) is None:
            return
        session.exec(delete(EnrichmentRow).where(col(EnrichmentRow.student) == student))
    session.merge(EnrichmentRow(key=key, student=student, model=model, document=json.dumps(reply)))
