"""Students' LMS warnings, for their own record and their advisor's caseload."""

from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from sqlalchemy import case, func, select
from sqlmodel import Session

from data.catalog import Catalog
from data.grading import Status
from data.records import StudentRecord
from data.storage.cohort import load_events
from data.storage.frames import EVENTS
from models.complexity.warnings import Coverage, Event, LmsWarning, course_warnings

# Each import gives a new catalogue object, so an entry lasts exactly as long as it is true.
_coverages: WeakKeyDictionary[Catalog, dict[str, Coverage]] = WeakKeyDictionary()


def _coverage(session: Session, catalog: Catalog) -> dict[str, Coverage]:
    if catalog not in _coverages:
        row = EVENTS.table.c
        query = (
            select(row.course, func.max(row.date), func.max(case((row.kind == "view", row.date))))
            .where(row.kind.not_in(("due", "expected")))
            .group_by(row.course)
        )
        _coverages[catalog] = {
            catalog.course(course).code: Coverage(*days)
            for course, *days in session.connection().execute(query)
        }
    return _coverages[catalog]


def lms_warnings(
    session: Session, catalog: Catalog, records: Iterable[StudentRecord]
) -> dict[str, list[LmsWarning]]:
    """By student, for records that the caller has already been admitted to."""
    taking = {
        record.id: {
            catalog.canonical(attempt.course)
            for attempt in record.attempts
            if attempt.status is Status.IN_PROGRESS
        }
        for record in records
    }
    rows: dict[tuple[str, str], list[Event]] = defaultdict(list)
    for row in load_events(session, catalog, taking).iter_rows():
        if catalog.canonical(row[1]) in taking[row[0]]:
            rows[row[:2]].append(row[2:])
    found: dict[str, list[LmsWarning]] = {student: [] for student in taking}
    for (student, course), events in sorted(rows.items()):
        if coverage := _coverage(session, catalog).get(course):
            found[student] += course_warnings(course, events, coverage, catalog.calendar)
    return found
