"""Advisors' notes, students' ratings, and who has looked at a record."""

import json
from datetime import UTC, datetime

from sqlmodel import Session, col, func, select

from data.tables.advising import ComparisonRow, ListRatingRow, NoteRow
from data.tables.students import RecordViewRow


def save_note(session: Session, student: str, author: str, text: str) -> None:
    session.add(NoteRow(student=student, author=author, text=text, created=datetime.now(UTC)))


def load_notes(session: Session, student: str) -> list[NoteRow]:
    query = select(NoteRow).where(NoteRow.student == student)
    return list(session.exec(query.order_by(col(NoteRow.id).desc())))


def save_rating(
    session: Session, student: str, shown_list: int, tool: str, scores: dict[str, int]
) -> None:
    document = json.dumps(scores)
    session.merge(
        ListRatingRow(student=student, shown_list=shown_list, tool=tool, document=document)
    )


def load_ratings(session: Session, student: str | None = None) -> list[ListRatingRow]:
    query = select(ListRatingRow)
    return list(session.exec(query.where(ListRatingRow.student == student) if student else query))


def load_comparison(session: Session, student: str) -> str | None:
    row = session.get(ComparisonRow, student)
    return row.document if row else None


def save_comparison(session: Session, student: str, document: str) -> None:
    session.merge(ComparisonRow(student=student, document=document))


def all_comparisons(session: Session) -> list[str]:
    return list(session.exec(select(ComparisonRow.document)))


def viewers(session: Session, student: str) -> list[tuple[str, int, datetime]]:
    """Each member of staff who has looked, how often, and when last."""
    last = func.max(RecordViewRow.created)
    query = select(RecordViewRow.viewer, func.count(), last).where(RecordViewRow.student == student)
    return list(session.exec(query.group_by(RecordViewRow.viewer).order_by(last.desc())))
