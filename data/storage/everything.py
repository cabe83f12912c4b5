"""Queries over every table at once: one student's rows, or a copy of the whole database."""

from typing import Any

from sqlalchemy import delete, func, select
from sqlmodel import Session

from data.tables import metadata

_BATCH = 20_000
_SECRET = ("hash", "secret", "digest", "token")


def rows_about(session: Session, student: str) -> dict[str, list[dict[str, Any]]]:
    """By table, without the columns that hold credentials."""
    found = {}
    for table in metadata().sorted_tables:
        if "student" in table.c:
            shown = [each for each in table.c if not any(word in each.name for word in _SECRET)]
            query = select(*shown).where(table.c.student == student).order_by(*table.primary_key)
            found[table.name] = [
                dict(row) for row in session.connection().execute(query).mappings()
            ]
    return found


def delete_rows_about(session: Session, student: str) -> bool:
    """Whether there were any."""
    deleted = 0
    for table in reversed(metadata().sorted_tables):
        if "student" in table.c:
            statement = delete(table).where(table.c.student == student)
            deleted += session.connection().execute(statement).rowcount
    return deleted > 0


def copy_database(source: Session, target: Session) -> None:
    """Replaces every row of the target. The two may be of different kinds of database."""
    reading, writing, tables = source.connection(), target.connection(), metadata().sorted_tables
    for table in reversed(tables):
        writing.execute(delete(table))
    for table in tables:
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        for rows in reading.execute(query).mappings().partitions(_BATCH):
            writing.execute(table.insert(), [dict(row) for row in rows])
        counter = table.autoincrement_column
        if counter is not None and writing.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            writing.execute(select(func.setval(sequence, func.max(counter))))
