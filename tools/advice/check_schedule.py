"""Whether some courses can be taken together in one term."""

from typing import Literal

from pydantic import BaseModel, Field

from data.errors import InvalidInputError
from data.prose.wording import listed
from models.complexity.rater import ComplexityRater
from models.degree.eligibility import NO, UNKNOWN, YES, StatusName
from models.degree.offerings import Basis
from models.degree.review import TermReview, as_of, review_term
from models.degree.timetable import sections
from models.degree.transcript import Transcript
from models.degree.wording import count, provided
from models.grades.predictor import GradePredictor
from tools.context import Context
from tools.declaration import tool
from tools.degree.plans import PlanProblem, shown_problems
from tools.results import Arguments, Card, Result

Load = Literal["light", "moderate", "heavy"]

_EFFORT = {"low": 0.8, "medium": 1.0, "high": 1.3}
"""Per credit, against an ordinary course."""
_HEAVY_WITH_HARD_COURSES = 3
_AT_RISK = 0.85
"""The chance of passing below which a course is pointed out."""


class ScheduleArguments(Arguments):
    courses: list[str] = Field(min_length=1, max_length=20)
    """Course codes."""
    term: str | None = None
    """Next term if left out. For this term, the courses in progress are counted too."""


class ScheduledCourse(BaseModel):
    course: str
    title: str
    credits: float
    status: StatusName
    reason: str
    offering: Basis | None
    complexity: str | None = None
    grade_range: str | None = None
    """Where 80% of such grades fall."""


class ScheduleResult(Result):
    term: str
    status: StatusName
    """`no` where there is any problem; else the least certain of the courses."""
    credits: float
    load: Load
    items: list[ScheduledCourse]
    problems: list[PlanProblem]
    clashes: list[str]
    times_known: bool
    """Whether every course has meeting times on file for that term."""

    def cards(self) -> list[Card]:
        cards = []
        for each in self.items:
            facts = {"Credits": f"{each.credits:g}", "Complexity": each.complexity}
            facts["Likely grade"] = each.grade_range
            cards.append(
                Card(
                    title=each.course,
                    subtitle=each.title,
                    text=each.reason,
                    facts={name: value for name, value in facts.items() if value},
                    badges=[] if each.status == "yes" else [f"eligible: {each.status}"],
                    course=each.course,
                )
            )
        return cards


@tool()
def check_schedule(context: Context, arguments: ScheduleArguments) -> ScheduleResult:
    """Can I take these courses together? Checks eligibility, credits, load and clashes."""
    catalog, calendar = context.catalog, context.catalog.calendar
    term = calendar.resolve(arguments.term)
    if term < calendar.current:
        raise InvalidInputError(f"{calendar.label(term)} is over. Name this term or a later one.")
    transcript, taking = as_of(context.derived(Transcript), term)
    codes = list(dict.fromkeys([*taking, *(catalog.course(x).code for x in arguments.courses)]))
    review = review_term(transcript, term, codes, enrolled=taking)
    items, cautions = _items(context, review)
    load, about_load = _load(context, items)
    verdict = NO if review.problems else min(each.reasons.verdict for each in review.courses)
    untimed = [code for code in codes if not any(sections(catalog, term, code))]
    notes, least = cautions, catalog.institution.credits_per_term.min
    if len(codes) > 1 and untimed:
        which = "them" if len(untimed) == len(codes) else listed(untimed)
        notes.append(f"No meeting times are on file for {which}, so a clash can't be ruled out.")
    if review.credits < least and calendar.season(term) not in calendar.optional:
        notes.append(f"A full-time term is at least {count(least, 'credit')}.")
    if any(each.offering == "projected" for each in items):
        notes.append(f"Offerings for {calendar.label(term)} are projected from past years.")
    return ScheduleResult(
        summary=f"{_answer(review, calendar.label(term))} {about_load}",
        notes=notes,
        term=calendar.label(term),
        status=verdict.status,
        credits=review.credits,
        load=load,
        items=items,
        problems=shown_problems(catalog, review.problems),
        clashes=[problem.text for problem in review.problems if problem.kind == "clash"],
        times_known=not untimed,
    )


def _answer(review: TermReview, term: str) -> str:
    if review.problems:
        return "No, not as it stands. " + " ".join(problem.text for problem in review.problems)
    reasons = [each.reasons for each in review.courses]
    conditions = list(dict.fromkeys(x for each in reasons for x in each.conditions))
    verdict = min(each.verdict for each in reasons)
    together = " together" if len(reasons) > 1 else ""
    text = f"you can take {listed([each.course for each in reasons])}{together} in {term}"
    text += f"{provided(conditions)}."
    if verdict is UNKNOWN:
        doubts = " ".join(check for each in review.courses for check in each.checks)
        return f"As far as your record shows, {text} But {doubts}"
    return f"Yes, {text}"


def _items(context: Context, review: TermReview) -> tuple[list[ScheduledCourse], list[str]]:
    """The courses, and a caution for each that the student may well fail."""
    catalog, scale = context.catalog, context.catalog.institution.grades
    rater = context.campus.trained(ComplexityRater)
    predictor = context.campus.trained(GradePredictor)
    codes = [each.course for each in review.courses]
    forecast = predictor.forecast(context.record, codes, review.term) if predictor else None
    items, cautions = [], []
    for row, each in enumerate(review.courses):
        barred = any(problem.kind == "no_credit" for problem in each.problems)
        reason = " ".join(problem.text for problem in each.problems)
        item = ScheduledCourse(
            course=each.course,
            title=catalog.courses[each.course].title,
            credits=each.credits,
            status="no" if barred else each.reasons.verdict.status,
            reason=reason or ("" if each.reasons.verdict is YES else each.reasons.sentence),
            offering=each.offering,
            complexity=rater.level(each.course) if rater else None,
        )
        if forecast and forecast.basis(each.course) != "nothing":
            low, high = scale.label(forecast.low[row]), scale.label(forecast.high[row])
            item.grade_range = low if low == high else f"{low} to {high}"
            if forecast.passing[row] < _AT_RISK:
                cautions.append(
                    f"Leave extra time for {each.course}: your record suggests {item.grade_range}."
                )
        items.append(item)
    return items, cautions


def _load(context: Context, items: list[ScheduledCourse]) -> tuple[Load, str]:
    limits = context.catalog.institution.credits_per_term
    effort = sum(each.credits * _EFFORT[each.complexity or "medium"] for each in items)
    hard = [each.course for each in items if each.complexity == "high"]
    heavy = effort >= limits.max or len(hard) >= _HEAVY_WITH_HARD_COURSES
    load: Load = (
        "heavy" if heavy else "light" if effort < limits.min and len(hard) < 2 else "moderate"
    )
    text = f"That is {count(sum(each.credits for each in items), 'credit')}, a {load} load"
    if hard:
        text += f", and {listed(hard)} {'is' if len(hard) == 1 else 'are'} among the harder courses"
    return load, f"{text}."
