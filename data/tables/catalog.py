"""What the institution publishes. `course` columns hold code keys, and `term` columns labels."""

from sqlmodel import Field, SQLModel


class FactRow(SQLModel, table=True):
    """Single JSON values: the institution, its terms, the import report, the data's revision."""

    __tablename__ = "fact"
    name: str = Field(primary_key=True)
    value: str


class CourseRow(SQLModel, table=True):
    __tablename__ = "course"
    id: int | None = Field(default=None, primary_key=True)
    code: str = Field(unique=True)
    document: str


class ProgramRow(SQLModel, table=True):
    __tablename__ = "program"
    id: int | None = Field(default=None, primary_key=True)
    code: str
    document: str


class OpportunityRow(SQLModel, table=True):
    __tablename__ = "opportunity"
    id: int | None = Field(default=None, primary_key=True)
    code: str = Field(unique=True)
    document: str


class OfferingRow(SQLModel, table=True):
    __tablename__ = "offering"
    id: int | None = Field(default=None, primary_key=True)
    course: str
    term: str
    instructor: str
    section: str
    days: str
    start: str
    end: str
    mode: str


class DistributionRow(SQLModel, table=True):
    __tablename__ = "distribution"
    id: int | None = Field(default=None, primary_key=True)
    course: str
    term: str | None
    instructor: str
    grade: str
    count: int
