"""Students' records. `course` columns hold code keys, and `term` columns labels."""

import datetime as dt

from sqlmodel import Field, SQLModel

from data.tables import NEVER_REUSE_IDS, owner


class StudentRow(SQLModel, table=True):
    __tablename__ = "student"
    student: str = Field(primary_key=True)
    name: str
    program: str
    advisor: str
    catalog_year: int | None
    simulated: bool
    groups: str


class OwnRecordRow(SQLModel, table=True):
    """Marks a record that its student keeps, because no registrar's file has named them."""

    __tablename__ = "own_record"
    student: str = owner(primary_key=True)


class AttemptRow(SQLModel, table=True):
    __tablename__ = "attempt"
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    course: str
    term: str | None
    grade: str | None
    credits: float | None


class ParticipationRow(SQLModel, table=True):
    __tablename__ = "participation"
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    opportunity: str
    term: str | None
    tasks: str | None
    technical: float | None
    professional: float | None
    confidence: float | None
    leadership: float | None
    identity: float | None
    commitment: float | None


class ActivityRow(SQLModel, table=True):
    __tablename__ = "activity"
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    course: str
    term: str | None
    course_days: float | None
    previous_attempts: float | None
    clicks: float | None
    quiz_clicks: float | None
    forum_clicks: float | None
    activities_viewed: float | None
    assessments_due: float | None
    assessments_submitted: float | None
    assessments_late: float | None
    mean_score: float | None
    result: str | None


class EventRow(SQLModel, table=True):
    __tablename__ = "event"
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    course: str
    date: dt.date
    kind: str
    item: str | None
    score: float | None


class ProfileRow(SQLModel, table=True):
    __tablename__ = "profile"
    student: str = owner(primary_key=True)
    document: str


class AdjustmentRow(SQLModel, table=True):
    __tablename__ = "adjustment"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    kind: str
    course: str
    substitute: str | None
    author: str
    reason: str
    created: dt.datetime


class ShownListRow(SQLModel, table=True):
    __tablename__ = "shown_list"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    viewer: str
    tool: str
    document: str


class RecordViewRow(SQLModel, table=True):
    """A member of staff looked at a student's record."""

    __tablename__ = "record_view"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    viewer: str
    purpose: str
    created: dt.datetime
