"""Loads whole records, and saves the parts that people edit."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, select

from data.catalog import Catalog
from data.codes import code_key
from data.records import Adjustment, Profile, StudentRecord
from data.storage.cohort import load_cohort
from data.storage.frames import batches
from data.tables.students import AdjustmentRow, OwnRecordRow, ProfileRow, RecordViewRow


def load_records(
    session: Session, catalog: Catalog, students: Collection[str]
) -> dict[str, StudentRecord]:
    """The records of those students who exist."""
    profiles: dict[str, Profile] = defaultdict(Profile)
    adjustments: dict[str, list[Adjustment]] = defaultdict(list)
    for batch in batches(list(students)):
        for stored in session.exec(select(ProfileRow).where(col(ProfileRow.student).in_(batch))):
            profiles[stored.student] = Profile.model_validate_json(stored.document)
        query = select(AdjustmentRow).where(col(AdjustmentRow.student).in_(batch))
        for row in session.exec(query.order_by(col(AdjustmentRow.id))):
            fields = row.model_dump(exclude={"student"})
            fields["course"] = catalog.course(row.course).code
            fields["substitute"] = row.substitute and catalog.course(row.substitute).code
            adjustments[row.student].append(Adjustment(**fields))
    records = load_cohort(session, catalog, students, lms=False).records()
    return {
        student: replace(record, profile=profiles[student], adjustments=tuple(adjustments[student]))
        for student, record in records.items()
    }


def save_profile(session: Session, student: str, profile: Profile) -> None:
    session.merge(ProfileRow(student=student, document=profile.model_dump_json()))


def add_adjustment(session: Session, student: str, adjustment: Adjustment) -> None:
    session.add(
        AdjustmentRow(
            student=student,
            kind=adjustment.kind,
            course=code_key(adjustment.course),
            substitute=adjustment.substitute and code_key(adjustment.substitute),
            author=adjustment.author,
            reason=adjustment.reason,
            created=datetime.now(UTC),
        )
    )


def log_views(session: Session, viewer: str, students: Collection[str], purpose: str) -> None:
    now = datetime.now(UTC)
    session.add_all(
        RecordViewRow(student=student, viewer=viewer, purpose=purpose, created=now)
        for student in students
    )


def keeps_own_record(session: Session, student: str) -> bool:
    return session.get(OwnRecordRow, student) is not None


def set_own_records(session: Session, students: Collection[str], own: bool) -> None:
    for batch in batches(list(students)):
        session.exec(delete(OwnRecordRow).where(col(OwnRecordRow.student).in_(batch)))
    if own:
        session.add_all(OwnRecordRow(student=student) for student in students)
