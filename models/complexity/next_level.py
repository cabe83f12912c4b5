"""What follows each course on a record: a step up, a repeat, or consolidation first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from data.catalog import Catalog
from data.grading import GradeScale, Status
from data.records import Attempt, StudentRecord
from models.complexity.outcomes import is_withdrawal
from models.complexity.streams import Link, Streams
from models.degree.audit import Audit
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

    @cached_property
    def _audit(self) -> Audit:
        return Audit(self.transcript)

    @cached_property
    def _subjects(self) -> Counter[str]:
        courses = filter(None, map(self.catalog.find, self.transcript.taken))
        return Counter(course.subject for course in courses)

    def _own_code(self, code: str) -> str:
        """Of a cross-listed course's codes, that of the subject which the student takes most."""
        twins = (
            twin
            for twin in map(self.catalog.find, self.catalog.twins(code))
            if twin and twin.listed
        )
        return max(twins, key=lambda twin: self._subjects[twin.subject]).code

    def _worth(self, link: Link) -> float:
        """A link's strength, raised where it leads to something that the degree still needs."""
        advances = self._audit.advances(link.course)
        return link.strength + max(
            (0.3 + each.named + each.required for each in advances), default=0
        )

    def _open_links(self, code: str) -> list[Link]:
        """The steps up that would be new to the student, whether or not they may take them yet."""
        courses = self.catalog.courses
        links = [
            link
            for link in self.streams.following(code)[:_CANDIDATES]
            if self._new(link.course)
            and (courses[link.course].subject == courses[code].subject or self._in_program(link))
        ]
        return sorted(links, key=lambda link: -self._worth(link))

    def _in_program(self, link: Link) -> bool:
        """With no program declared, any field may be the student's."""
        return not self._audit.programs or any(x.named for x in self._audit.advances(link.course))

    def _next_level(self, code: str) -> str | None:
        """The course that this one is the way to, unless the main line is already under way."""
        main = self.streams.path(code, 1)[-1]
        if main in self.transcript.taken:
            return None
        return next(
            (link.course for link in self._open_links(code) if self._in_program(link)), None
        )

    def _recovery(self, code: str, later: str | None) -> Iterator[Step]:
        attempt = self.setbacks[code]
        later = later if later and self.streams.needs(later, code) else None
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

    def _consolidation(self, code: str, later: str | None) -> Iterator[Step]:
        grade = _graded(self.weak[code])
        if code in self.transcript.pending:
            reason = f"Finish your retake of {code}, to improve on {grade}."
            yield Step(code, code, "finish", reason, later)
        elif not later and (beside := self._built_on(code)):
            reason = f"Review {code} ({grade}) now, since {beside} builds on it."
            yield Step(code, code, "consolidate", reason)
        elif later or self._open_links(code):
            aim, how = later or "going further", "retake it, or review it with a tutor"
            reason = f"Consolidate {code} ({grade}) before {aim}: {how}."
            yield Step(code, code, "consolidate", reason, later)
            for other in self.streams.alongside(code):
                if self._new(other) and (verdict := self.eligibility.verdict(other)) >= CONDITIONAL:
                    reason = f"{other} practises material close to {code}'s, at the same level."
                    yield Step(other, code, "consolidate", reason, later, verdict.status)
                    break

    def _built_on(self, code: str) -> str | None:
        """A course in progress that needs this one, the most direct first."""
        following = (link.course for link in self.streams.following(code))
        return next(
            (
                later
                for later in following
                if later in self.transcript.pending and self.streams.needs(later, code)
            ),
            None,
        )

    def _advances(self, code: str) -> Iterator[Step]:
        allowed = [
            (link, verdict)
            for link in self._open_links(code)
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
            later = self._own_code(link.course)
            reason = f"{later} {link.why}, {since}."
            yield Step(later, code, "advance", reason, None, verdict.status)

    def after(self, code: str, aim: str | None = None) -> list[Step]:
        """Every step that follows from one course, the best first. Empty if it is not taken."""
        if code in self.setbacks:
            return list(self._recovery(code, aim or self._next_level(code)))
        if code in self.weak:
            return list(self._consolidation(code, aim or self._next_level(code)))
        return list(self._advances(code)) if code in self.transcript.taken else []

    def mending(self, code: str) -> list[Step]:
        """What to do before taking a course whose prerequisites went badly."""
        steps = [step for each in self.shaky_ground(code) for step in self.after(each, code)]
        return sorted(steps, key=lambda step: _URGENCY.index(step.kind))

    def overall(self) -> list[Step]:
        """What needs mending, and then the best step up from each course, the most direct first."""
        courses, subjects, steps = self.catalog.courses, self._subjects, []
        for code in dict.fromkeys(each.course for each in reversed(self.transcript.attempts)):
            if code in courses:
                found = self.after(code)
                steps += found[:1] if found and found[0].kind == "advance" else found

        def order(step: Step) -> tuple[int, bool, float]:
            links = self.streams.following(step.after)
            targets = self.catalog.twins(step.leads_to or step.course)
            strength = next((self._worth(link) for link in links if link.course in targets), 0)
            # A student's own field is the one that most of their record is in.
            strength += 3 * subjects[courses[step.course].subject] / max(subjects.total(), 1)
            return _URGENCY.index(step.kind), step.status == "unknown", -strength

        distinct: dict[str, Step] = {}
        waiting = {step.leads_to for step in steps}
        for step in sorted(steps, key=order):
            if step.kind != "advance" or step.course not in waiting:
                distinct.setdefault(self.catalog.canonical(step.course), step)
        return list(distinct.values())


def next_steps(catalog: Catalog, record: StudentRecord, streams: Streams) -> list[Step]:
    return Progression(catalog, record, streams).overall()
