"""A plan as the tools return it, whether it was generated or saved."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import BaseModel

from data.catalog import Catalog
from data.errors import InvalidInputError
from data.prose.wording import listed
from data.rules import courses_named
from models.complexity.rater import ComplexityRater
from models.degree.offerings import Basis
from models.degree.review import PlanReview, Problem
from models.degree.wording import count
from tools.context import Context
from tools.results import Card

_MOST_TERMS_AHEAD = 30


class PlanProblem(BaseModel):
    kind: str
    """rule, no_credit, offering, credits, clash or missed."""
    text: str
    term: str
    course: str | None = None
    instead: str | None = None
    """A term in which the course does run."""


class PlannedCourse(BaseModel):
    course: str
    title: str
    credits: float
    counts_for: list[str]
    """The requirements that count it, or the planned courses that need it; empty if neither."""
    offering: Basis | None
    """None where the course is not expected in that term."""
    complexity: str | None = None
    problems: list[str] = []
    checks: list[str] = []
    """What a person still has to confirm."""


class PlannedTerm(BaseModel):
    term: str
    credits: float
    courses: list[PlannedCourse]
    problems: list[str] = []
    """Those of the term as a whole."""

    def card(self) -> Card:
        facts = {
            f"{each.course} {each.title}".strip(): "; ".join(each.counts_for) or "Free elective"
            for each in self.courses
        }
        problems = [*(text for each in self.courses for text in each.problems), *self.problems]
        badges = {
            "problem": bool(problems),
            "to check": any(each.checks for each in self.courses),
            "projected": any(each.offering == "projected" for each in self.courses),
        }
        return Card(
            title=self.term,
            subtitle=count(self.credits, "credit") if self.courses else "No courses",
            text=" ".join(problems),
            facts=facts,
            badges=[name for name, shown in badges.items() if shown],
        )


def shown_problems(catalog: Catalog, problems: Iterable[Problem]) -> list[PlanProblem]:
    label = catalog.calendar.label
    return [
        PlanProblem(
            kind=each.kind,
            text=each.text,
            term=label(each.term),
            course=each.course,
            instead=None if each.instead is None else label(each.instead),
        )
        for each in problems
    ]


def _purposes(catalog: Catalog, review: PlanReview) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for position, program in enumerate(review.audit.programs):
        for requirement in program.requirements:
            name = f"{requirement.name} ({program.program.name})" if position else requirement.name
            for code in dict.fromkeys(each.credit.course for each in requirement.counted):
                found[code].append(name)
    planned = [each.course for term in review.terms for each in term.courses]
    needs = {code: set(courses_named(catalog.courses[code].rules.prerequisite)) for code in planned}
    for position, code in enumerate(planned):
        later = [x for x in planned[position + 1 :] if not needs[x].isdisjoint(catalog.twins(code))]
        if later and not found[code]:
            found[code].append(f"Leads to {listed(later)}")
    return found


def shown_terms(context: Context, review: PlanReview) -> list[PlannedTerm]:
    catalog, rater = context.catalog, context.campus.trained(ComplexityRater)
    purposes = _purposes(catalog, review)
    return [
        PlannedTerm(
            term=catalog.calendar.label(term.term),
            credits=term.credits,
            problems=[problem.text for problem in term.overall],
            courses=[
                PlannedCourse(
                    course=each.course,
                    title=catalog.courses[each.course].title,
                    credits=each.credits,
                    counts_for=purposes[each.course],
                    offering=each.offering,
                    complexity=rater.level(each.course) if rater else None,
                    problems=[problem.text for problem in each.problems],
                    checks=each.checks,
                )
                for each in term.courses
            ],
        )
        for term in review.terms
    ]


def coming_term(catalog: Catalog, text: str | None) -> int:
    """A term that can still be planned."""
    calendar = catalog.calendar
    term = calendar.resolve(text)
    if term <= calendar.current:
        raise InvalidInputError(
            f"{calendar.label(term)} has already begun. "
            f"Choose {calendar.label(calendar.next)} or later."
        )
    furthest = calendar.current
    for _ in range(_MOST_TERMS_AHEAD):
        furthest = calendar.after(furthest)
    if term > furthest:
        raise InvalidInputError(f"Plans reach only as far as {calendar.label(furthest)}.")
    return term
