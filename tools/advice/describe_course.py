"""What the catalogue, the timetable and the published grades say about one course."""

from itertools import combinations
from math import comb
from typing import Any, Literal

from pydantic import BaseModel

from data.prose.wording import in_words
from data.rules import AllOf, AtLeast, Rule, children
from models.degree.offerings import offerings
from models.search.timetable import Section
from tools.context import Context
from tools.course_answers import Answers
from tools.course_answers.history import meeting
from tools.course_answers.question import NotOnFile
from tools.course_listing import ListedCourse, list_course
from tools.declaration import tool
from tools.results import Arguments, Card, Result

Aspect = Literal[
    "overview", "credits", "level", "prerequisites", "unlocks", "terms", "instructors", "times",
    "size", "history", "grades", "grades_by_instructor", "attributes", "same_as", "repeat", "other",
]  # fmt: skip

_MOST_COMBINATIONS = 500
_ON_A_CARD = 8


class DescribeArguments(Arguments):
    course: str
    """A course code."""
    aspect: Aspect = "overview"
    """What the summary answers. `attributes` is what it counts for, `same_as` what can stand in for
    it, and `other` anything that catalogues lack, such as rooms, exams and textbooks."""
    term: str | None = None
    """Asks about one term."""
    instructor: str | None = None
    """Asks about one instructor."""
    other: str | None = None
    """With `prerequisites`: asks whether either of the two courses needs the other."""


class Prerequisites(BaseModel):
    text: str
    """In the catalogue's words."""
    rule: dict[str, Any] | None
    """`all` and `any` over leaves such as `{"course": "CS 225"}`; null where there is none."""
    restriction: dict[str, Any] | None
    """Who may enrol, in the same form."""
    restriction_text: str
    recommended: list[str]
    notes: list[str]


class CourseDescription(ListedCourse, Result):
    aspect: Aspect
    prerequisites: Prerequisites
    unlocks: list[str]
    excludes: list[str]
    """Courses after which this one earns no credit."""
    repeatable: bool
    requirements: dict[str, list[str]]
    """By program, those that it fits."""
    terms: list[str]
    """Every term in which the timetable lists it."""
    instructors: list[str]
    """The latest first."""
    sections: list[Section]
    size: dict[str, int]
    """Students by term, where that was asked for."""

    def cards(self) -> list[Card]:
        more = {
            "Restriction": self.prerequisites.restriction_text,
            "Leads to": _first(self.unlocks),
            "No credit after": _first(self.excludes),
            "Instructors": _first(self.instructors),
            "Meets": "; ".join(meeting(x) for x in self.sections[:_ON_A_CARD] if x.days),
        }
        return [self.card(**more)]


def _first(names: list[str]) -> str:
    rest = len(names) - _ON_A_CARD
    return ", ".join(names[:_ON_A_CARD]) + (f" and {rest} more" if rest > 0 else "")


def _as_json(rule: Rule) -> dict[str, Any]:
    """ "Two of" is spelt out as its combinations, so that readers need only `all` and `any`."""
    parts = [_as_json(part) for part in children(rule)]
    if not isinstance(rule, AtLeast):
        operator = "all" if isinstance(rule, AllOf) else "any"
        return {operator: parts} if parts else rule.model_dump(mode="json", exclude_defaults=True)
    nested = any(map(children, rule.of))
    if comb(len(parts), max(rule.at_least, 0)) > (10 if nested else _MOST_COMBINATIONS):
        return {"at_least": rule.at_least, "of": parts}
    return {"any": [{"all": list(each)} for each in combinations(parts, max(rule.at_least, 0))]}


@tool(student="optional")
def describe_course(context: Context, arguments: DescribeArguments) -> CourseDescription:
    """What a course covers, its credits and prerequisites, what it unlocks, when it runs, who
    teaches it and how large it is."""
    catalog, calendar = context.catalog, context.catalog.calendar
    course = catalog.course(arguments.course)
    code, rules, aspect = course.code, course.rules, arguments.aspect
    if aspect == "overview" and arguments.instructor:
        aspect = "instructors"
    term = calendar.resolve(arguments.term) if arguments.term else None
    other = catalog.course(arguments.other) if arguments.other else None
    answers = Answers(context, course, term, arguments.instructor, other)
    summary: str = getattr(answers, aspect)()
    entry = list_course(context, code)
    entry.description = catalog.description(code)
    return CourseDescription(
        **dict(entry),
        summary=str(summary),
        declined=isinstance(summary, NotOnFile),
        aspect=aspect,
        prerequisites=Prerequisites(
            text=course.prerequisites or answers.source.prerequisites,
            rule=_as_json(rules.prerequisite) if rules.prerequisite else None,
            restriction=_as_json(rules.restriction) if rules.restriction else None,
            restriction_text=in_words(rules.restriction) if rules.restriction else "",
            recommended=list(rules.recommended),
            notes=list(rules.notes),
        ),
        unlocks=answers.unlocked,
        excludes=list(rules.excludes),
        repeatable=rules.repeatable,
        requirements=answers.requirements,
        terms=[calendar.label(each) for each in offerings(catalog).terms(code)],
        instructors=list(answers.timetable.instructors(code)),
        sections=answers.sections,
        size={calendar.label(each): size for each, size in answers.sizes.items()}
        if aspect == "size"
        else {},
    )
