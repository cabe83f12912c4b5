"""What follows each course on a record: a step up, a repeat, or consolidation first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from data.catalog import Catalog
from data.grading import GradeScale, Status
from data.records import Attempt, StudentRecord
from models.complexity.outcomes import is_withdrawal
from models.complexity.streams import Link, Streams
from models.degree.eligibility import CONDITIONAL, UNKNOWN, Eligibility, StatusName
from models.degree.transcript import Transcript

Kind = Literal["finish", "repeat", "consolidate", "advance"]
_URGENCY: tuple[Kind, ...] = ("finish", "repeat", "consolidate", "advance")
_CANDIDATES = 12


@dataclass(frozen=True)
class Step:
    course: str
    """For `finish`, `repeat` and mostly `consolidate`, a course that is on the record already."""
    after: str
    """The course on the record that this follows from."""
    kind: Kind
    reason: str
    leads_to: str | None = None
    """The next level, which waits for this step."""
    status: StatusName | None = None
    """Eligibility next term, for a course that would be enrolled in."""


def is_weak(attempt: Attempt, scale: GradeScale) -> bool:
    """A pass in the bottom quarter of the passing range, or below C where there are letters."""
    if attempt.status is not Status.PASSED or attempt.points is None:
        return False
    quarter = scale.pass_points + (scale.bounds[1] - scale.pass_points) / 4
    return attempt.points < (scale.letters.get("C") or quarter)


def _graded(attempt: Attempt) -> str:
    grade = attempt.grade or ""
    return f"{'an' if grade.startswith(('A', 'E', 'F', '8', '18')) else 'a'} {grade}"


class Progression:
    """One student's place in each stream."""

    def __init__(self, catalog: Catalog, record: StudentRecord, streams: Streams) -> None:
        self.catalog, self.streams = catalog, streams
        self.transcript = Transcript(catalog, record)
        self.eligibility = Eligibility(self.transcript)
        self.dismissed = set(record.profile.dismissed) | set(record.profile.self_reported)
        scale = catalog.institution.grades
        self.setbacks = {
            twin: attempt
            for attempt in self.transcript.attempts
            if attempt.status is Status.FAILED or is_withdrawal(attempt.grade or "", scale)
            for twin in catalog.twins(attempt.course)
            if twin not in self.transcript.passed and twin not in self.transcript.waived
        }
        """The latest failure or withdrawal in each course that is still not passed."""
        passes = {code: credit.attempt for code, credit in self.transcript.passed.items()}
        sound = [code for code, attempt in passes.items() if not is_weak(attempt, scale)]
        self.weak = {
            code: attempt
            for code, attempt in passes.items()
            if is_weak(attempt, scale) and not any(streams.needs(later, code) for later in sound)
        }
        """The weak passes that no sound pass in a later course has made good."""

    def shaky_ground(self, code: str) -> list[str]:
        """The prerequisites of a course that the student passed weakly, or has yet to make good."""
        shaky = (each.course for each in (self.weak | self.setbacks).values())
        return [each for each in dict.fromkeys(shaky) if self.streams.needs(code, each)]

    def _new(self, code: str) -> bool:
        transcript = self.transcript
        return not (
            code in transcript.taken
            or code in self.setbacks
            or code in self.dismissed
            or transcript.excluded_by(code)
            or any(self.streams.needs(later, code) for later in transcript.taken)
        )

    def _next_level(self, code: str) -> str | None:
        """The course on the main line that this one is the way to, unless that is under way."""
        later = self.streams.path(code, 1)[-1]
        return later if later != code and self._new(later) else None

    def _recovery(self, code: str) -> Iterator[Step]:
        attempt, later = self.setbacks[code], self._next_level(code)
        before = f" before {later}" if later else ""
        happened = (
            f"you got {_graded(attempt)}" if attempt.status is Status.FAILED else "you withdrew"
        )
        if code in self.transcript.pending:
            reason = f"Finish your retake of {code}{before}: {happened} last time."
            yield Step(code, code, "finish", reason, later)
        elif not self.transcript.excluded_by(code) and (verdict := self.eligibility.verdict(code)):
            reason = f"Repeat {code}{before}: {happened}."
            yield Step(code, code, "repeat", reason, later, verdict.status)

    def _consolidation(self, code: str) -> Iterator[Step]:
        later, grade = self._next_level(code), _graded(self.weak[code])
        if code in self.transcript.pending:
            reason = f"Finish your retake of {code}, to improve on {grade}."
            yield Step(code, code, "finish", reason, later)
        elif later:
            reason = f"Consolidate {code} ({grade}) before {later}: retake it, or review it with a tutor."
            yield Step(code, code, "consolidate", reason, later)
            for other in self.streams.alongside(code):
                if self._new(other) and (verdict := self.eligibility.verdict(other)) >= CONDITIONAL:
                    reason = f"{other} practises material close to {code}'s, at the same level."
                    yield Step(other, code, "consolidate", reason, later, verdict.status)
                    break
        elif beside := [each for each in self.transcript.pending if self.streams.needs(each, code)]:
            reason = f"Review {code} ({grade}) now, since {beside[0]} builds on it."
            yield Step(code, code, "consolidate", reason)

    def open_links(self, code: str) -> list[Link]:
        """The steps up that would be new to the student, whether or not they may take them yet."""
        return [
            each for each in self.streams.following(code)[:_CANDIDATES] if self._new(each.course)
        ]

    def _advances(self, code: str) -> Iterator[Step]:
        allowed = [
            (link, verdict)
            for link in self.open_links(code)
            if (verdict := self.eligibility.verdict(link.course))
            and not self.shaky_ground(link.course)
        ]
        for link, verdict in sorted(allowed, key=lambda each: each[1] is UNKNOWN):
            credit = self.transcript.passed.get(code)
            if credit is None:
                since = (
                    "which you are taking now"
                    if code in self.transcript.pending
                    else "which was waived"
                )
            elif credit.attempt.points is None:
                since = "for which you have credit"
            else:
                since = f"where you got {_graded(credit.attempt)}"
            reason = f"{link.course} {link.why}, {since}."
            yield Step(link.course, code, "advance", reason, None, verdict.status)

    def after(self, code: str) -> list[Step]:
        """Every step that follows from one course, the best first. Empty if it is not taken."""
        if code in self.setbacks:
            return list(self._recovery(code))
        if code in self.weak:
            return list(self._consolidation(code))
        return list(self._advances(code)) if code in self.transcript.taken else []

    def overall(self) -> list[Step]:
        """What needs mending, and then the best step up from each course, the most direct first."""
        steps = []
        for code in dict.fromkeys(each.course for each in reversed(self.transcript.attempts)):
            if code in self.catalog.courses:
                found = self.after(code)
                steps += found[:1] if found and found[0].kind == "advance" else found

        def order(step: Step) -> tuple[int, bool, float]:
            links = self.streams.following(step.after)
            target = step.leads_to or step.course
            strength = next((link.strength for link in links if link.course == target), 0)
            return _URGENCY.index(step.kind), step.status == "unknown", -strength

        distinct: dict[str, Step] = {}
        for step in sorted(steps, key=order):
            distinct.setdefault(self.catalog.canonical(step.course), step)
        return list(distinct.values())


def next_steps(catalog: Catalog, record: StudentRecord, streams: Streams) -> list[Step]:
    return Progression(catalog, record, streams).overall()
