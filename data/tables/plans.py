"""Saved plans."""

import datetime as dt

from sqlmodel import SQLModel

from data.tables import owner


class PlanRow(SQLModel, table=True):
    __tablename__ = "plan"
    student: str = owner(primary_key=True)
    document: str
    """JSON: course codes by term label."""
    version: int
    updated: dt.datetime
    approved_by: str | None = None
    approved_version: int | None = None
    approved_at: dt.datetime | None = None
