"""What every answer about one course starts from."""

from dataclasses import dataclass

from data.courses import Course
from data.prose.wording import listed
from models.degree.wording import count
from tools.context import Context
from tools.course_listing import named, whom_to_ask

NAMED = 6


class NotOnFile(str):
    """An answer which says that the data does not have the answer."""


@dataclass(frozen=True)
class Question:
    context: Context
    course: Course
    term: int | None = None
    instructor: str | None = None
    compared: Course | None = None

    @property
    def code(self) -> str:
        return self.course.code

    @property
    def source(self) -> Course:
        """The course whose entry holds the text, where this one says "See ..."."""
        return self.context.catalog.find(self.course.rules.see or self.code) or self.course

    def label(self, term: int) -> str:
        return self.context.catalog.calendar.label(term)

    def missing(self, what: str, ask: str = "") -> NotOnFile:
        whom = ask or whom_to_ask(self.context.catalog)
        return NotOnFile(f"I don't have {what} for {named(self.course)}. Ask {whom}.")


def some(names: list[str]) -> str:
    rest = len(names) - NAMED
    return listed([*names[:NAMED], count(rest, "other")] if rest > 0 else names)
