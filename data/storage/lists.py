"""The lists that were shown for a student."""

from sqlmodel import Session, col, select

from data.recommendations import ShownList
from data.tables.students import ShownListRow


def save_list(session: Session, student: str, viewer: str, shown: ShownList) -> int:
    row = ShownListRow(
        student=student, viewer=viewer, tool=shown.tool, document=shown.model_dump_json()
    )
    session.add(row)
    session.flush()
    assert row.id is not None
    return row.id


def load_lists(
    session: Session,
    student: str,
    *,
    list_id: int | None = None,
    viewer: str | None = None,
    limit: int | None = None,
) -> list[ShownList]:
    """The student's lists, latest first."""
    query = select(ShownListRow).where(ShownListRow.student == student)
    if list_id is not None:
        query = query.where(ShownListRow.id == list_id)
    if viewer is not None:
        query = query.where(ShownListRow.viewer == viewer)
    rows = session.exec(query.order_by(col(ShownListRow.id).desc()).limit(limit))
    return [
        ShownList.model_validate_json(row.document).model_copy(update={"id": row.id})
        for row in rows
    ]
