"""Each student's one saved plan, and an advisor's approval of it."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from data.catalog import Catalog
from data.errors import InvalidInputError
from data.plans import Approval, SavedPlan
from data.storage.frames import batches
from data.tables.plans import PlanRow


def _plan(row: PlanRow, catalog: Catalog) -> SavedPlan:
    terms = {
        catalog.calendar.parse(label): tuple(catalog.course(code).code for code in codes)
        for label, codes in json.loads(row.document).items()
    }
    approval = None
    if row.approved_version and row.approved_at:
        approval = Approval(row.approved_by or "", row.approved_version, row.approved_at)
    return SavedPlan(terms, row.version, row.updated, approval)


def load_plans(
    session: Session, catalog: Catalog, students: Collection[str]
) -> dict[str, SavedPlan]:
    """The plans of those students who have one."""
    return {
        row.student: _plan(row, catalog)
        for batch in batches(list(students))
        for row in session.exec(select(PlanRow).where(col(PlanRow.student).in_(batch)))
    }


def load_plan(session: Session, catalog: Catalog, student: str) -> SavedPlan:
    return load_plans(session, catalog, [student]).get(student) or SavedPlan({})


def store_plan(
    session: Session, catalog: Catalog, student: str, terms: Mapping[int, Sequence[str]]
) -> SavedPlan:
    """A plan that differs from the saved one is a new version, which no approval covers."""
    label = catalog.calendar.label
    document = json.dumps(
        {label(term): sorted(terms[term]) for term in sorted(terms) if terms[term]}
    )
    now = datetime.now(UTC)
    row = session.get(PlanRow, student)
    row = row or PlanRow(student=student, document="", version=0, updated=now)
    if row.document != document:
        row.document, row.version, row.updated = document, row.version + 1, now
        session.add(row)
    return _plan(row, catalog)


def store_approval(session: Session, student: str, advisor: str, version: int) -> None:
    row = session.get(PlanRow, student)
    if row is None:
        raise InvalidInputError("There is no saved plan to approve.")
    if row.version != version:
        raise InvalidInputError("The plan has changed since you opened it. Read it again first.")
    row.approved_by, row.approved_version, row.approved_at = advisor, version, datetime.now(UTC)
    session.add(row)
