"""Checks a term's schedule, or a whole plan, against the record and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from data.grading import Status
from data.programs import Program
from models.degree.audit import Audit
from models.degree.eligibility import NO, UNKNOWN, YES, Eligibility
from models.degree.offerings import Basis, offerings
from models.degree.reasons import Reasons, bar, explain
from models.degree.timetable import clashes
from models.degree.transcript import Transcript
from models.degree.wording import count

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

    @property
    def check(self) -> str | None:
        """What a person still has to confirm."""
        return self.reasons.sentence if self.reasons.verdict is UNKNOWN else None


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
    transcript: Transcript, term: int, courses: Sequence[str], enrolled: Sequence[str] = ()
) -> TermReview:
    """`transcript` holds all that comes before the term. Of `courses`, those in which the student
    is `enrolled` already are not questioned."""
    catalog, review = transcript.catalog, TermReview(term, [])
    eligibility = Eligibility(transcript, alongside=courses)
    for position, code in enumerate(courses):
        reasons, problems = explain(eligibility, code), []
        if pointless := bar(eligibility, code) or _doubled(transcript, courses, position):
            problems.append(Problem("no_credit", pointless, term, code))
        elif reasons.verdict is NO:
            problems.append(Problem("rule", reasons.sentence, term, code))
        if absent := offering_problem(transcript, code, term):
            problems.append(absent)
        if code in enrolled:
            reasons, problems = Reasons(code, YES), []
        basis = offerings(catalog).basis(code, term)
        review.courses.append(CourseReview(code, catalog.credits(code), reasons, basis, problems))
    if review.credits > (limit := credit_limit(transcript, term)):
        label, credits = catalog.calendar.label(term), count(review.credits, "credit")
        text = f"{label} has {credits}, over the limit of {limit:g}."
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
            found += [f"{x.left} for {x.name}" for x in each.requirements if x.status == "left"]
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
    for term, courses in sorted(plan.items()):
        if term > calendar.current:
            terms.append(review_term(so_far, term, courses))
            so_far = so_far.assuming(courses, term)
            continue
        later = {code for other in plan if other > calendar.current for code in plan[other]}
        for code in courses:
            if code not in transcript.taken and code not in later:
                text = f"{code} was planned for {calendar.label(term)}, but you have no pass in it."
                missed.append(Problem("missed", text, term, code))
    return PlanReview(terms, missed, so_far, programs)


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
