"""Advisors' notes. The student can read them, as they can everything else on their record."""

from datetime import datetime

from pydantic import BaseModel, Field

from data.storage.advising import load_notes, save_note, viewers
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result


class NoteArguments(Arguments):
    text: str = Field(min_length=1)


class ShowNotesArguments(Arguments):
    pass


class Note(BaseModel):
    author: str
    text: str
    created: datetime


class Viewer(BaseModel):
    viewer: str
    views: int
    last: datetime


class Notes(Result):
    items: list[Note]
    viewers: list[Viewer]


@tool(roles=("advisor",))
def add_note(context: Context, arguments: NoteArguments) -> Result:
    """Adds a dated note to the student's record, under the advisor's name."""
    with context.database.write() as session:
        author = context.caller.id or context.caller.role
        save_note(session, context.record.id, author, arguments.text)
    return Result(summary="The note is saved.")


@tool()
def show_notes(context: Context, arguments: ShowNotesArguments) -> Notes:
    """Advisors' notes on the student, latest first, and which staff have opened the record."""
    with context.database.read() as session:
        rows, seen = load_notes(session, context.record.id), viewers(session, context.record.id)
        notes = [Note.model_validate(row, from_attributes=True) for row in rows]
    return Notes(
        summary=f"Notes on the record: {len(notes)}.",
        items=notes,
        viewers=[Viewer(viewer=viewer, views=views, last=last) for viewer, views, last in seen],
    )
