"""What a conversation carries from turn to turn. It has a fixed size, however long the talk."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from agent.replies import Call
from data.catalog import Catalog

_RECENT_COURSES = 8
_MOST_SHOWN = 100
_COURSE_ARGUMENTS = ("course", "other", "courses", "self_reported", "grades", "pinned")


class Choice(BaseModel):
    """An option that was offered, and how to read the original message if it is taken."""

    label: str
    message: str
    intent: str


class Asked(BaseModel):
    intent: str
    arguments: dict[str, Any] = {}


class Memory(BaseModel):
    courses: list[str] = []
    """Latest first: the first is "it"."""
    group: list[str] = []
    """What "them" stands for."""
    listed: list[str] = []
    """The latest list, in order."""
    lists_courses: bool = True
    opportunity: str | None = None
    """What "it" stands for, where the latest thing spoken of was not a course."""
    shown: list[str] = []
    """Everything that the latest question and its "show me more" have listed."""
    category: dict[str, str] = {}
    """The attribute or requirement last spoken of."""
    program: str | None = None
    """The major or minor last spoken of."""
    asked: Asked | None = None
    listing: Asked | None = None
    """The question behind the latest list, to which "easier ones" returns."""
    choices: list[Choice] = []

    def keep_known(self, catalog: Catalog) -> None:
        """An import since the last turn may have removed courses."""
        self.courses = [code for code in self.courses if code in catalog.courses]
        self.group = [code for code in self.group if code in catalog.courses]

    def focus_on(self, codes: list[str]) -> None:
        if codes:
            earlier = self.courses[:1] if len(codes) == 1 and self.courses[:1] != codes else []
            self.group = [*earlier, *codes] if earlier or len(codes) > 1 else self.group
            self.courses = list(dict.fromkeys([*codes, *self.courses]))[:_RECENT_COURSES]
            self.opportunity = None

    def note(self, call: Call) -> None:
        arguments = call.arguments
        if call.failed:  # Its arguments may be anything.
            self.focus_on(list(_named_in(arguments))[:_RECENT_COURSES])
            return
        suggested = call.result["items"] if call.name == "recommend_programs" else []
        self.program = (
            suggested[0]["program"] if suggested else arguments.get("program", self.program)
        )
        if category := {x: arguments[x] for x in ("attribute", "requirement") if x in arguments}:
            self.category = {name: value for name, value in category.items() if value}
        courses = [card.course for card in call.cards if card.course]
        opportunities = [card.opportunity for card in call.cards if card.opportunity]
        if "items" not in call.result:
            # A plan has a card for each term, and its courses inside.
            courses, opportunities = list(_courses_in(call.result.get("terms"))), []
        if items := (courses or opportunities)[:_MOST_SHOWN]:
            more = arguments.get("offset") or set(self.listed) <= set(arguments.get("exclude", ()))
            self.shown = [*(self.shown if more else []), *items][-_MOST_SHOWN:]
            self.listing = self.asked
            self.listed, self.lists_courses = items, bool(courses)
            self.focus_on(courses[:1])
            self.group = courses[:_RECENT_COURSES]
            self.opportunity = None if courses else items[0]
        if "opportunity" in arguments:
            self.opportunity = str(arguments["opportunity"])
        else:
            self.focus_on(list(dict.fromkeys(_named_in(arguments))) or _leading_course(call))


def _leading_course(call: Call) -> list[str]:
    """Of an answer about the record, the course that it names first."""
    lead = call.summary.partition(". ")[0]
    named = [code for code in _courses_in(call.result.get("attempts")) if code in lead]
    return sorted(named, key=lead.index)[:1]


def _named_in(arguments: dict[str, Any]) -> Iterator[str]:
    for name in _COURSE_ARGUMENTS:
        value = arguments.get(name, [])
        yield from map(str, value if isinstance(value, list | dict) else [value])


def _courses_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("course"), str):
        yield value["course"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _courses_in(each)
