"""Loads and saves the catalogue."""

from collections.abc import Iterable

from pydantic import BaseModel
from sqlalchemy import delete, select
from sqlmodel import Session, SQLModel

from data.catalog import Catalog
from data.codes import code_key
from data.courses import Course, Opportunity
from data.institution import Institution
from data.programs import Program
from data.storage.facts import fact, set_fact
from data.storage.frames import DISTRIBUTIONS, OFFERINGS, Spelling
from data.tables import table_of
from data.tables.catalog import CourseRow, OpportunityRow, ProgramRow
from data.terms import Calendar


def _documents(session: Session, row: type[SQLModel]) -> Iterable[str]:
    table = table_of(row)
    return session.connection().scalars(select(table.c.document).order_by(table.c.id)).all()


def load_catalog(session: Session) -> Catalog:
    institution = Institution.model_validate(fact(session, "institution", {}))
    calendar = Calendar.build(
        institution, fact(session, "attended", []), fact(session, "listed", [])
    )
    courses = list(map(Course.model_validate_json, _documents(session, CourseRow)))
    opportunities = map(Opportunity.model_validate_json, _documents(session, OpportunityRow))
    spelling = Spelling(calendar, {code_key(course.code): course for course in courses})
    return Catalog(
        institution,
        calendar,
        {course.code: course for course in courses},
        tuple(map(Program.model_validate_json, _documents(session, ProgramRow))),
        {opportunity.id: opportunity for opportunity in opportunities},
        OFFERINGS.load(session, spelling),
        DISTRIBUTIONS.load(session, spelling),
    )


def _replace(session: Session, row: type[SQLModel], items: Iterable[tuple[str, BaseModel]]) -> None:
    table = table_of(row)
    session.connection().execute(delete(table))
    rows = [
        {"id": position, "code": code, "document": item.model_dump_json(exclude_defaults=True)}
        for position, (code, item) in enumerate(items, 1)
    ]
    if rows:
        session.connection().execute(table.insert(), rows)


def save_catalog(session: Session, catalog: Catalog) -> None:
    set_fact(
        session, "institution", catalog.institution.model_dump(mode="json", exclude_unset=True)
    )
    _replace(session, CourseRow, catalog.courses.items())
    _replace(session, ProgramRow, ((program.code, program) for program in catalog.programs))
    _replace(session, OpportunityRow, catalog.opportunities.items())
    spelling = Spelling(catalog.calendar, catalog.by_key)
    for stored, frame in ((OFFERINGS, catalog.offerings), (DISTRIBUTIONS, catalog.distributions)):
        session.connection().execute(delete(stored.table))
        stored.insert(session, spelling.stored(frame))
