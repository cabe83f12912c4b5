"""Changes to a profile, kept so that they can be undone."""

from sqlmodel import Session, col, select

from data.records import Profile
from data.storage.records import save_profile
from data.tables.conversations import EarlierProfileRow
from data.tables.students import ProfileRow

_UNDO_DEPTH = 10


def load_profile(session: Session, student: str) -> Profile:
    row = session.get(ProfileRow, student)
    return Profile.model_validate_json(row.document) if row else Profile()


def _earlier(session: Session, student: str) -> list[EarlierProfileRow]:
    query = select(EarlierProfileRow).where(EarlierProfileRow.student == student)
    return list(session.exec(query.order_by(col(EarlierProfileRow.id).desc())))


def replace_profile(session: Session, student: str, before: Profile, after: Profile) -> None:
    for row in _earlier(session, student)[_UNDO_DEPTH - 1 :]:
        session.delete(row)
    session.add(EarlierProfileRow(student=student, document=before.model_dump_json()))
    save_profile(session, student, after)


def restore_profile(session: Session, student: str) -> Profile | None:
    """Undoes the latest change; None where there is none to undo."""
    rows = _earlier(session, student)
    if not rows:
        return None
    profile = Profile.model_validate_json(rows[0].document)
    session.delete(rows[0])
    save_profile(session, student, profile)
    return profile
