"""Checks a term's schedule, or a whole plan, against the record and the rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from data.grading import Status
from data.programs import Program
from data.rules import courses_named
from models.degree.audit import Audit
from models.degree.eligibility import NO, UNKNOWN, YES, Eligibility
from models.degree.offerings import Basis, offerings
from models.degree.reasons import Reasons, bar, explain
from models.degree.timetable import clashes
from models.degree.transcript import Transcript
from models.degree.wording import count, needed_for

Plan = Mapping[int, Sequence[str]]
"""Course codes by term."""

_TERMS_TRIED_AFTER_THE_PLAN = 4


@dataclass(frozen=True)
class Problem:
    kind: Literal["rule", "no_credit", "offering", "credits", "clash", "missed"]
    text: str
    term: int
    course: str | None = None
    instead: int | None = None
    """A term in which the course does run."""


@dataclass
class CourseReview:
    course: str
    credits: float
    reasons: Reasons
    offering: Basis | None
    problems: list[Problem]
    checks: list[str]
    """What a person still has to confirm."""


@dataclass
class TermReview:
    term: int
    courses: list[CourseReview]
    overall: list[Problem] = field(default_factory=list)
    """Problems of the schedule as a whole."""

    @property
    def credits(self) -> float:
        return sum(each.credits for each in self.courses)

    @property
    def problems(self) -> list[Problem]:
        return [*(problem for each in self.courses for problem in each.problems), *self.overall]


def as_of(transcript: Transcript, term: int) -> tuple[Transcript, list[str]]:
    """The record that counts for a term, and the courses already being taken in it."""
    if term != transcript.catalog.calendar.current:
        return transcript, []
    earlier = (each for each in transcript.attempts if each.status is not Status.IN_PROGRESS)
    return transcript.having(earlier), [x.course for x in transcript.credits if x.pending]


def credit_limit(transcript: Transcript, term: int) -> float:
    catalog = transcript.catalog
    usual = catalog.institution.credits_per_term.max
    return catalog.calendar.optional.get(catalog.calendar.season(term), usual)


def offering_problem(transcript: Transcript, code: str, term: int) -> Problem | None:
    timetable, calendar = offerings(transcript.catalog), transcript.catalog.calendar
    if timetable.runs(code, term):
        return None
    instead = timetable.next_run(code, term)
    text = f"{code} is not expected in {calendar.label(term)}: it {timetable.in_words(code)}."
    if instead is not None:
        text += f" The next chance is {calendar.label(instead)}."
    return Problem("offering", text, term, code, instead)


def review_term(
    transcript: Transcript,
    term: int,
    courses: Sequence[str],
    enrolled: Collection[str] = (),
    needed: Collection[str] = (),
) -> TermReview:
    """`transcript` holds all that comes before the term. Of `courses`, those in which the student
    is `enrolled` already are not questioned, and those `needed` are worth taking without credit."""
    catalog, review = transcript.catalog, TermReview(term, [])
    eligibility = Eligibility(transcript, alongside=courses)
    for position, code in enumerate(courses):
        reasons = Reasons(code, YES) if code in enrolled else explain(eligibility, code)
        problems, checks = [], [reasons.doubt] if reasons.verdict is UNKNOWN else []
        if catalog.courses[code].rules.shell and not checks and code not in enrolled:
            checks.append(f"{code} has no fixed content: arrange it with the department.")
        pointless = bar(eligibility, code) or _doubled(transcript, courses, position)
        if pointless and code in needed and code not in transcript.taken:
            checks.append(f"{pointless} You need it all the same, unless your advisor substitutes.")
        elif pointless:
            problems.append(Problem("no_credit", pointless, term, code))
        if reasons.verdict is NO and not problems:
            problems.append(Problem("rule", reasons.sentence, term, code))
        if absent := offering_problem(transcript, code, term):
            problems.append(absent)
        credits, basis = catalog.credits(code), offerings(catalog).basis(code, term)
        problems = [] if code in enrolled else problems
        review.courses.append(CourseReview(code, credits, reasons, basis, problems, checks))
    if review.credits > (limit := credit_limit(transcript, term)):
        label, load = catalog.calendar.label(term), count(review.credits, "credit")
        text = f"{label} has {load}, over the limit of {limit:g}."
        review.overall.append(Problem("credits", text, term))
    review.overall += (Problem("clash", text, term) for text in clashes(catalog, term, courses))
    return review


def _doubled(transcript: Transcript, courses: Sequence[str], position: int) -> str | None:
    catalog, code = transcript.catalog, courses[position]
    for other in courses[:position]:
        if catalog.canonical(other) == catalog.canonical(code):
            return f"{other} and {code} are the same course."
        for one, another in ((code, other), (other, code)):
            if not set(catalog.twins(one)).isdisjoint(catalog.courses[another].rules.excludes):
                return f"Credit is not given for both {other} and {code}."
    return None


@dataclass
class PlanReview:
    terms: list[TermReview]
    missed: list[Problem]
    """Courses planned for a term that has come, which the record does not show."""
    finished: Transcript
    """The record with every planned course in progress."""
    programs: Sequence[Program] | None

    @property
    def problems(self) -> list[Problem]:
        return [*self.missed, *(problem for term in self.terms for problem in term.problems)]

    @cached_property
    def audit(self) -> Audit:
        return Audit(self.finished, self.programs)

    @property
    def lacking(self) -> list[str]:
        """What would still be left once every planned course is passed."""
        found = []
        for each in self.audit.programs:
            found += [needed_for(x.left, x.name) for x in each.requirements if x.status == "left"]
            expected = self.finished.credits_earned + self.finished.credits_pending
            if (short := round((each.program.credits or 0) - expected, 2)) > 0:
                found.append(
                    f"{count(short, 'credit')} towards the {each.program.credits:g} in all"
                )
        return list(dict.fromkeys(found))


def review_plan(
    transcript: Transcript, plan: Plan, programs: Sequence[Program] | None = None
) -> PlanReview:
    """Each term is judged as the next one would be, with the terms before it taken as passed."""
    calendar, terms, missed, so_far = transcript.catalog.calendar, [], [], transcript
    needed = _needed_without_credit(transcript, [code for codes in plan.values() for code in codes])
    for term, courses in sorted(plan.items()):
        if term > calendar.current:
            terms.append(review_term(so_far, term, courses, needed=needed))
            so_far = so_far.assuming(courses, term)
            continue
        later = {code for other in plan if other > calendar.current for code in plan[other]}
        for code in courses:
            if code not in transcript.taken and code not in later:
                text = f"{code} was planned for {calendar.label(term)}, but you have no pass in it."
                missed.append(Problem("missed", text, term, code))
    return PlanReview(terms, missed, so_far, programs)


def _needed_without_credit(transcript: Transcript, planned: list[str]) -> set[str]:
    """Planned courses that the record excludes, but that a requirement or another course lacks."""
    if not (excluded := set(filter(transcript.excluded_by, planned))):
        return set()
    others = transcript.assuming(set(planned) - excluded, transcript.catalog.calendar.next)
    eligibility = Eligibility(others, (), strict=True)
    stuck = [code for code in planned if not eligibility.verdict(code)]
    asked = {x for code in stuck for x in courses_named(eligibility.rulebook.rules[code])}
    twins = {twin for code in asked for twin in transcript.catalog.twins(code)}
    return excluded & (twins | Audit(transcript).named)


def first_fit(transcript: Transcript, plan: Plan, code: str) -> int:
    """The first term in which the course causes no problem; else the first in which it runs."""
    calendar = transcript.catalog.calendar
    before, term = len(review_plan(transcript, plan).problems), calendar.next
    for _ in range(len(plan) + _TERMS_TRIED_AFTER_THE_PLAN):
        trial = {**plan, term: [*plan.get(term, ()), code]}
        if len(review_plan(transcript, trial).problems) <= before:
            return term
        term = calendar.after(term)
    return offerings(transcript.catalog).next_run(code, calendar.next) or calendar.next
