"""The filters that course lists share, and the running result of applying them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.prose.wording import listed
from models.complexity.levels import Level
from tools.results import Arguments

Names = Annotated[
    list[str],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(max_length=200),
]

LevelNumber = Annotated[int | None, Field(ge=0, le=99999)]

Credits = Annotated[float | None, Field(ge=0)]


class CourseFilters(Arguments):
    topic: str | None = None
    """What the courses should be about, in any words."""
    like: str | None = None
    """A course code: courses that resemble it."""
    subjects: Names = []
    """Subject codes or names."""
    exclude_subjects: Names = []
    exclude: Names = []
    """Course codes to leave out."""
    avoid: Annotated[Names, Field(max_length=10)] = []
    """Topics to stay away from."""
    level: LevelNumber = None
    """100, 200 and so on."""
    min_level: LevelNumber = None
    max_level: LevelNumber = None
    credits: Credits = None
    min_credits: Credits = None
    max_credits: Credits = None
    attribute: str | None = None
    """A general education category, or `gen ed` for any."""
    requirement: str | None = None
    """The name of a degree requirement, or of a program, that the courses count towards."""
    required: bool = False
    """Only the courses that the student's degree names and still needs."""
    term: str | None = None
    """A term or season in which they run."""
    terms: Annotated[Names, Field(max_length=8)] = []
    """Terms or seasons, in which they run."""
    runs: Literal["any", "all", "only"] = "any"
    """In any one of the terms, in all of them, or in those seasons and no other."""
    complexity: Level | None = None
    instructor: str | None = None
    mode: str | None = None
    """Such as `online` or `in person`."""
    days: str | None = None
    """The days on which the student can attend, such as `TR` or `Mon, Wed, Fri`."""
    avoid_days: str | None = None
    """Days to keep free."""
    starts_after: str | None = None
    """The earliest start, such as `10:00`."""
    ends_before: str | None = None
    no_prerequisites: bool = False
    requires: str | None = None
    """A course code: courses that have it among their prerequisites."""


@dataclass
class Selection:
    """The listed courses that pass the filters, in catalogue order."""

    codes: list[str]
    topic: str = ""
    """The topic asked for, with any subject that the catalogue lacks. `relevance` applies it."""
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    """Words for the filters, to stand before and after "courses"."""
    notes: list[str] = field(default_factory=list)
    unapplied: list[str] = field(default_factory=list)
    """What was asked for and is not in the data, such as "meeting times"."""

    def keep(self, test: Callable[[str], object], before: str = "", after: str = "") -> None:
        self.codes = [code for code in self.codes if test(code)]
        self.before += filter(None, [before])
        self.after += filter(None, [after])

    def lacks(self, what: str) -> None:
        self.unapplied += [what] * (what not in self.unapplied)

    @property
    def narrowed(self) -> bool:
        return bool(self.before or self.after or self.topic)

    @property
    def caveat(self) -> str:
        """Opens a summary, lest the list be taken to meet what was asked."""
        lacking = listed(self.unapplied, "or")
        return lacking and f"I have no {lacking} on file, so this list can't go by that. "

    def in_words(self, count: int = 2) -> str:
        """Such as "300-level CS courses about databases that run in Fall 2026"."""
        topic = [f"about {self.topic}"] if self.topic else []
        noun = "course" if count == 1 else "courses"
        return " ".join(filter(None, [*self.before, noun, ", ".join([*topic, *self.after])]))
