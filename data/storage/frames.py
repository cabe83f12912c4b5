"""Moves polars frames in and out of their tables."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl
from sqlalchemy import Table, delete, select
from sqlmodel import Session

from data import frames
from data.codes import code_key
from data.courses import Course
from data.tables import catalog, students, table_of
from data.terms import Calendar

_BATCH = 20_000


def batches(items: list[Any]) -> Iterator[list[Any]]:
    """Pieces small enough for one statement's parameters."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


@dataclass(frozen=True)
class Spelling:
    """Tables hold code keys and term labels; frames hold the catalogue's codes and term ints."""

    calendar: Calendar
    courses: dict[str, Course]
    """By code key."""

    def stored(self, frame: pl.DataFrame) -> pl.DataFrame:
        frame = frames.translate(frame, "course", code_key, pl.String())
        return frames.translate(frame, "term", self.calendar.label, pl.String())

    def loaded(self, frame: pl.DataFrame) -> pl.DataFrame:
        frame = frames.translate(frame, "course", lambda key: self.courses[key].code, pl.String())
        return frames.translate(frame, "term", self.calendar.parse, pl.Int64())


@dataclass(frozen=True)
class FrameTable:
    table: Table
    schema: pl.Schema
    key: tuple[str, ...]
    """Newly imported rows replace the stored rows that agree with them in these columns."""

    def fetch(
        self, session: Session, columns: list[str], among: Collection[str] | None = None
    ) -> pl.DataFrame:
        """Columns as stored; with `among`, only the rows whose first key column is among those."""
        types = {**self.schema, "id": pl.Int64(), "term": pl.String()}
        schema = {name: types[name] for name in columns}
        query = select(*(self.table.c[name] for name in columns)).order_by(*self.table.primary_key)
        first = self.table.c[self.key[0]]
        queries = (
            [query]
            if among is None
            else [query.where(first.in_(batch)) for batch in batches(list(among))]
        )
        pieces = [
            pl.DataFrame(list(zip(*rows, strict=True)), schema=schema, orient="col")
            for each in queries
            for rows in session.connection().execute(each).partitions(5 * _BATCH)
        ]
        return pl.concat(pieces, rechunk=True) if pieces else pl.DataFrame(schema=schema)

    def load(
        self, session: Session, spelling: Spelling, among: Collection[str] | None = None
    ) -> pl.DataFrame:
        return spelling.loaded(self.fetch(session, self.schema.names(), among))

    def insert(self, session: Session, stored: pl.DataFrame) -> None:
        for piece in stored.iter_slices(_BATCH):
            session.connection().execute(self.table.insert(), piece.to_dicts())

    def merge(self, session: Session, spelling: Spelling, frame: pl.DataFrame) -> None:
        incoming = spelling.stored(frame.select(self.schema.names()))
        held = self.fetch(session, ["id", *self.key], incoming[self.key[0]].unique().to_list())
        replaced = held.join(incoming, on=self.key, how="semi", nulls_equal=True)
        for batch in batches(replaced["id"].to_list()):
            session.connection().execute(delete(self.table).where(self.table.c.id.in_(batch)))
        self.insert(session, incoming)


_ENROLMENT = ("student", "course", "term")

OFFERINGS = FrameTable(table_of(catalog.OfferingRow), frames.OFFERINGS, ("course", "term"))
DISTRIBUTIONS = FrameTable(
    table_of(catalog.DistributionRow), frames.DISTRIBUTIONS, ("course", "term")
)
STUDENTS = FrameTable(table_of(students.StudentRow), frames.STUDENTS, ("student",))
ATTEMPTS = FrameTable(table_of(students.AttemptRow), frames.ATTEMPTS, _ENROLMENT)
ACTIVITY = FrameTable(table_of(students.ActivityRow), frames.ACTIVITY, _ENROLMENT)
PARTICIPATIONS = FrameTable(
    table_of(students.ParticipationRow), frames.PARTICIPATIONS, ("student", "opportunity", "term")
)
EVENTS = FrameTable(
    table_of(students.EventRow), frames.EVENTS, ("student", "course", "date", "kind", "item")
)
