"""How many students took a course, from the transcripts."""

from collections.abc import Iterable

from sqlalchemy import func, select
from sqlmodel import Session

from data.codes import code_key
from data.storage.frames import ATTEMPTS


def class_sizes(session: Session, codes: Iterable[str], fewest: int) -> dict[str, int]:
    """By term label, for the terms in which at least `fewest` took one of the codes."""
    attempt = ATTEMPTS.table.c
    size = func.count(attempt.student.distinct())
    query = (
        select(attempt.term, size)
        .where(attempt.course.in_([code_key(code) for code in codes]), attempt.term.is_not(None))
        .group_by(attempt.term)
        .having(size >= fewest)
    )
    return dict(session.connection().execute(query).all())
