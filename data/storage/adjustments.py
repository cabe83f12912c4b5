"""Withdraws an advisor's waiver or substitution."""

from sqlmodel import Session

from data.errors import NotFoundError
from data.tables.students import AdjustmentRow


def remove_adjustment(session: Session, student: str, adjustment: int) -> None:
    row = session.get(AdjustmentRow, adjustment)
    if row is None or row.student != student:
        raise NotFoundError("This student has no such waiver or substitution.")
    session.delete(row)
