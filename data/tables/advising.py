"""What people write about advice: advisors' notes, and students' ratings of lists."""

import datetime as dt

from sqlmodel import Field, SQLModel

from data.tables import NEVER_REUSE_IDS, owner


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    author: str
    text: str
    created: dt.datetime


class ListRatingRow(SQLModel, table=True):
    __tablename__ = "list_rating"
    student: str = owner()
    shown_list: int = Field(primary_key=True, foreign_key="shown_list.id", ondelete="CASCADE")
    tool: str
    document: str


class ComparisonRow(SQLModel, table=True):
    """A student's three unlabelled lists, and in time their ratings of them."""

    __tablename__ = "comparison"
    student: str = owner(primary_key=True)
    document: str
