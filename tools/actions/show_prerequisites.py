"""The courses before and after one course, with where the student stands in each."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from data.prose.wording import in_words
from data.rules import AllOf, CourseNeeded, Rule, children
from models.degree.eligibility import Eligibility, Verdict
from models.degree.transcript import Transcript
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result

_STEPS_BACK = 3
_MOST_IN_A_STEP = 8

Standing = Literal["done", "in progress", "open", "ask first", "not yet"]


class PrerequisiteArguments(Arguments):
    course: str
    """A course code."""


class GraphNode(BaseModel):
    course: str
    title: str
    step: int
    """0 for the course asked about, below 0 before it, and 1 for what it leads to."""
    standing: Standing


class GraphEdge(BaseModel):
    before: str
    after: str
    required: bool
    """False where another course would do instead."""


class PrerequisiteGraph(Result):
    course: str
    nodes: list[GraphNode]
    edges: list[GraphEdge]


def _named(rule: Rule | None, required: bool = True) -> Iterator[tuple[str, bool]]:
    if isinstance(rule, CourseNeeded):
        yield rule.course, required
    elif rule is not None:
        for child in children(rule):
            yield from _named(child, required and isinstance(rule, AllOf))


def _standing(eligibility: Eligibility, code: str) -> Standing:
    transcript = eligibility.transcript
    if code in transcript.passed or code in transcript.waived:
        return "done"
    if code in transcript.pending:
        return "in progress"
    verdict = eligibility.verdict(code)
    return "ask first" if verdict is Verdict.UNKNOWN else "open" if verdict else "not yet"


@tool()
def show_prerequisites(context: Context, arguments: PrerequisiteArguments) -> PrerequisiteGraph:
    """The prerequisite graph around a course, with what is done, in progress and open."""
    catalog, eligibility = context.catalog, Eligibility(context.derived(Transcript))
    course = catalog.course(arguments.course)

    def needs(code: str) -> dict[str, bool]:
        named = _named(catalog.courses[code].rules.prerequisite)
        return {other: required for other, required in named if other in catalog.courses}

    steps, frontier, complete = {course.code: 0}, [course.code], True
    for step in range(-1, -_STEPS_BACK - 1, -1):
        # What lies behind a course that is passed no longer matters.
        sought = [x for x in frontier if step == -1 or _standing(eligibility, x) != "done"]
        found = list(dict.fromkeys(x for code in sought for x in needs(code) if x != course.code))
        frontier, complete = found[:_MOST_IN_A_STEP], complete and len(found) <= _MOST_IN_A_STEP
        steps |= dict.fromkeys(frontier, step)
    later = [code for code in catalog.unlocks.get(course.code, []) if code not in steps]
    later.sort(key=lambda code: catalog.courses[code].subject != course.subject)
    steps |= dict.fromkeys(later[:_MOST_IN_A_STEP], 1)
    rule = course.rules.prerequisite
    return PrerequisiteGraph(
        summary=f"{course.code} needs {in_words(rule)}."
        if rule
        else f"{course.code} has no prerequisite.",
        notes=[] if complete and not later[_MOST_IN_A_STEP:] else ["Some courses are not drawn."],
        course=course.code,
        nodes=[
            GraphNode(
                course=code,
                title=catalog.courses[code].title,
                step=step,
                standing=_standing(eligibility, code),
            )
            for code, step in steps.items()
        ],
        edges=[
            GraphEdge(before=before, after=after, required=required)
            for after, step in steps.items()
            for before, required in needs(after).items()
            if steps.get(before, step) < step and (step < 1 or before == course.code)
        ],
    )
