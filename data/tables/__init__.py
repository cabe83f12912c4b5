"""SQLModel tables. Whatever concerns a student has an `owner()` column, and goes when they do."""

from typing import Any

from sqlalchemy import MetaData, Table
from sqlmodel import Field, SQLModel

from data.discovery import modules_of

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


def owner(**options: Any) -> Any:
    """The student column, by which a student's data is found, exported and erased."""
    index = not options.get("primary_key")
    return Field(foreign_key="student.student", ondelete="CASCADE", index=index, **options)


def table_of(row: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(row.__tablename__)]


def metadata() -> MetaData:
    modules_of(__name__)
    return SQLModel.metadata
