"""Loads and saves students' records in bulk."""

from collections.abc import Collection

import polars as pl
from sqlalchemy import bindparam, delete, select, update
from sqlmodel import Session

from data.catalog import Catalog
from data.dataset import Dataset
from data.storage.facts import fact, set_fact
from data.storage.frames import (
    ACTIVITY,
    ATTEMPTS,
    EVENTS,
    PARTICIPATIONS,
    STUDENTS,
    Spelling,
    batches,
)


def load_students(session: Session, among: Collection[str] | None = None) -> pl.DataFrame:
    return STUDENTS.fetch(session, STUDENTS.schema.names(), among)


def grades_given(session: Session) -> list[str]:
    grades = session.connection().scalars(select(ATTEMPTS.table.c.grade).distinct())
    return [grade for grade in grades if grade]


def load_cohort(
    session: Session, catalog: Catalog, among: Collection[str] | None = None, lms: bool = True
) -> Dataset:
    """Everyone, or the students in `among`; with their LMS rows unless `lms` is false."""
    spelling = Spelling(catalog.calendar, catalog.by_key)
    tables = (ATTEMPTS, PARTICIPATIONS, *((ACTIVITY, EVENTS) if lms else ()))
    loaded = [table.load(session, spelling, among) for table in tables]
    return Dataset(catalog, load_students(session, among), *loaded)  # type: ignore[arg-type]


def load_events(session: Session, catalog: Catalog, among: Collection[str]) -> pl.DataFrame:
    return EVENTS.load(session, Spelling(catalog.calendar, catalog.by_key), among)


def save_cohort(session: Session, dataset: Dataset, replace_transcripts: bool = False) -> None:
    """Adds the dataset's rows; each replaces what was stored for that student, course and term.

    Every student that the frames name must be stored already or be in `dataset.students`.
    """
    catalog = dataset.catalog
    _save_students(session, dataset.students)
    if dataset.simulated:
        set_fact(session, "simulated", True)
    if replace_transcripts:
        for batch in batches(dataset.attempts["student"].unique().to_list()):
            table = ATTEMPTS.table
            session.connection().execute(delete(table).where(table.c.student.in_(batch)))
    spelling = Spelling(catalog.calendar, catalog.by_key)
    ATTEMPTS.merge(session, spelling, dataset.attempts)
    PARTICIPATIONS.merge(session, spelling, dataset.participations)
    ACTIVITY.merge(session, spelling, dataset.activity)
    EVENTS.merge(session, spelling, dataset.events)
    others = (catalog.offerings, catalog.distributions, dataset.participations, dataset.activity)
    for name, sources in (("attended", (dataset.attempts,)), ("listed", others)):
        terms = {term for frame in sources for term in frame["term"].drop_nulls().unique()}
        labels = {*fact(session, name, []), *map(catalog.calendar.label, terms)}
        set_fact(session, name, sorted(labels))


def _save_students(session: Session, students: pl.DataFrame) -> None:
    held = load_students(session, students["student"].to_list())
    STUDENTS.insert(session, students.join(held, on="student", how="anti", maintain_order="left"))
    changed = students.join(held, on="student", how="semi").join(
        held, on=held.columns, how="anti", nulls_equal=True
    )
    if not changed.is_empty():
        statement = update(STUDENTS.table).where(STUDENTS.table.c.student == bindparam("held"))
        session.connection().execute(statement, changed.rename({"student": "held"}).to_dicts())
