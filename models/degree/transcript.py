"""What a student's attempts amount to under the institution's rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from data.catalog import Catalog
from data.grading import Status
from data.programs import Program
from data.records import Attempt, StudentRecord

_EARNS = (Status.PASSED, Status.CREDIT)
_SETTLED = (*_EARNS, Status.FAILED)


@dataclass(frozen=True, slots=True)
class Credit:
    """An attempt that is passed or in progress, and the credits that it adds."""

    attempt: Attempt
    credits: float
    """Nothing for a second pass, or after a course that excludes this one."""
    redundant: bool = False

    @property
    def course(self) -> str:
        return self.attempt.course

    @property
    def pending(self) -> bool:
        return self.attempt.status is Status.IN_PROGRESS


def _in_order(attempt: Attempt) -> tuple[int, bool, str, float, str, float]:
    """Time order, with ties broken so that the order of the file never matters."""
    return (
        attempt.term or 0,
        attempt.status is Status.IN_PROGRESS,
        attempt.course,
        -1.0 if attempt.points is None else attempt.points,
        attempt.grade or "",
        attempt.credits,
    )


class Transcript:
    """Only the official record counts: what the profile reports does not."""

    def __init__(self, catalog: Catalog, record: StudentRecord) -> None:
        self.catalog, self.record = catalog, record
        self.attempts = sorted(record.attempts, key=_in_order)
        self.replaced = self._replaced()
        """Attempts that a later one has taken the place of."""
        self.credits: list[Credit] = []
        self.passed: dict[str, Credit] = {}
        """The best pass under each code that it meets: its own, its twins', and substitutions."""
        self.pending: dict[str, Credit] = {}
        """Likewise for the courses in progress."""
        self.warnings: list[str] = []
        self._gained: dict[str, float] = {}
        for attempt in self.attempts:
            counts = attempt.status in _EARNS or attempt.status is Status.IN_PROGRESS
            if counts and not (self.replaced and attempt in self.replaced):
                self._add(attempt)
        self.waived: set[str] = set()
        self.substitutes: dict[str, set[str]] = defaultdict(set)
        """For a course's canonical code, the codes in whose place it may be counted."""
        self._adjust()
        self.credits_earned = sum(each.credits for each in self.credits if not each.pending)
        self.credits_pending = sum(each.credits for each in self.credits if each.pending)

    def _repeatable(self, code: str) -> bool:
        course = self.catalog.courses.get(code)
        return course is not None and course.rules.repeatable

    def _replaced(self) -> set[Attempt]:
        if self.catalog.institution.retakes != "replace":
            return set()
        tries: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts:
            if attempt.status in _SETTLED and not self._repeatable(attempt.course):
                tries[self.catalog.canonical(attempt.course)].append(attempt)
        return {old for *earlier, last in tries.values() for old in earlier if old != last}

    def _add(self, attempt: Attempt) -> None:
        code, canonical = attempt.course, self.catalog.canonical(attempt.course)
        gained, credits, redundant = self._gained.get(canonical), attempt.credits, False
        if gained is not None and not self._repeatable(code):
            credits, redundant = 0.0, True
        elif other := self.excluded_by(code):
            credits, redundant = 0.0, True
            self.warnings.append(
                f"Credit is not given for both {other} and {code}, so {code} adds no credits."
            )
        elif gained is not None and (limit := self.catalog.courses[code].rules.repeat_limit):
            credits = max(0.0, min(credits, limit - gained))
            redundant = not credits
            if credits < attempt.credits:
                self.warnings.append(f"{code} earns at most {limit:g} credits in all.")
        credit = Credit(attempt, credits, redundant)
        self.credits.append(credit)
        if not redundant:
            self._gained[canonical] = (gained or 0.0) + credits
        self._hold(self.catalog.twins(code), credit)

    def _hold(self, codes: Iterable[str], credit: Credit) -> None:
        held = self.pending if credit.pending else self.passed
        for code in codes:
            if code not in held or self._worth(credit) > self._worth(held[code]):
                held[code] = credit

    def _worth(self, credit: Credit) -> float:
        if credit.attempt.points is not None:
            return credit.attempt.points
        return -1.0 if self._is_bare_pass(credit) else float("inf")

    def _is_bare_pass(self, credit: Credit) -> bool:
        """It says only that the course was passed. Exam and transfer credit meet any minimum."""
        return bool(credit.attempt.grade) and not self.is_transferred(credit)

    def is_transferred(self, credit: Credit) -> bool:
        attempt, scale = credit.attempt, self.catalog.institution.grades
        return attempt.points is None and attempt.grade in scale.transfer

    def _adjust(self) -> None:
        for adjustment in self.record.adjustments:
            codes = self.catalog.twins(adjustment.course)
            if adjustment.substitute is None:
                self.waived.update(codes)
                continue
            substitute = self.catalog.canonical(adjustment.substitute)
            self.substitutes[substitute].update(codes)
            for credit in self.credits:
                if self.catalog.canonical(credit.course) == substitute:
                    self._hold(codes, credit)

    def excluded_by(self, code: str) -> str | None:
        """The course, passed or in progress, after which this one earns no credit."""
        course = self.catalog.courses.get(code)
        for other in course.rules.excludes if course else ():
            if self.catalog.canonical(other) in self._gained:
                return other
        return None

    def may_repeat(self, code: str) -> bool:
        """Whether taking a course once more would earn credit."""
        if not self._repeatable(code):
            return False
        limit = self.catalog.courses[code].rules.repeat_limit
        return limit is None or self.gained(code) < limit

    def gained(self, code: str) -> float:
        """The credits from a course and its twins, those in progress included."""
        return self._gained.get(self.catalog.canonical(code), 0.0)

    def meets(self, credit: Credit) -> set[str]:
        """Every code that a credit can be counted as."""
        canonical = self.catalog.canonical(credit.course)
        return {*self.catalog.twins(credit.course), *self.substitutes.get(canonical, ())}

    def reaches(self, credit: Credit, min_grade: str | None) -> bool | None:
        """None where the grades cannot be compared. A course in progress may reach any grade."""
        if min_grade is None or credit.pending:
            return True
        scale = self.catalog.institution.grades
        needed, points = scale.points_for(min_grade), credit.attempt.points
        if needed is not None and needed <= scale.pass_points:
            return True
        if points is None:
            return None if self._is_bare_pass(credit) else True
        return None if needed is None else points >= needed

    @cached_property
    def taken(self) -> frozenset[str]:
        """Every code that is passed, in progress or waived."""
        return frozenset((*self.passed, *self.pending, *self.waived))

    @cached_property
    def ungraded(self) -> frozenset[str]:
        """Codes attempted in the past whose result the record lacks."""
        blank = (each.course for each in self.attempts if each.status is Status.UNGRADED)
        return frozenset(twin for code in blank for twin in self.catalog.twins(code))

    @cached_property
    def graded(self) -> list[Attempt]:
        """The attempts that count in the GPA."""
        return [x for x in self.attempts if x.points is not None and x not in self.replaced]

    @cached_property
    def gpa(self) -> float | None:
        return average(self.graded)

    def below(self, min_gpa: float | None) -> bool:
        """By the GPA as it is shown, to two places. Without a GPA, nobody is below."""
        return min_gpa is not None and self.gpa is not None and round(self.gpa, 2) < min_gpa

    @property
    def standing(self) -> str:
        if self.graduate:
            return "graduate"
        bands = self.catalog.institution.standing
        reached = [name for name, credits in bands.items() if self.credits_earned >= credits]
        return max(reached, key=bands.__getitem__, default="freshman")

    @cached_property
    def programs(self) -> tuple[Program, ...]:
        """The declared programs that the catalogue knows, as of the student's catalogue year."""
        found = (self.catalog.find_program(x, self.catalog_year) for x in self.record.programs)
        return tuple({program.code: program for program in found if program}.values())

    @cached_property
    def catalog_year(self) -> int | None:
        """As recorded, or else the year of the first graded term."""
        started = (each.term for each in self.attempts if each.status is not Status.CREDIT)
        first = next(filter(None, started), None)
        return self.record.catalog_year or (first and self.catalog.calendar.year(first))

    @cached_property
    def graduate(self) -> bool | None:
        """Whether this is a graduate student; None where the record cannot tell."""
        if self.programs:
            return any(program.graduate for program in self.programs)
        known = [each.course for each in self.attempts if each.course in self.catalog.courses]
        if self.catalog.institution.graduate_level is None or not known:
            return None
        return None if any(map(self.catalog.is_graduate, known)) else False

    def having(self, attempts: Iterable[Attempt]) -> Transcript:
        """The same student with these attempts in place of the record's."""
        return Transcript(self.catalog, replace(self.record, attempts=tuple(attempts)))

    def declaring(self, programs: Iterable[str]) -> Transcript:
        """The same student in these programs."""
        return Transcript(self.catalog, replace(self.record, programs=tuple(programs)))

    def assuming(self, courses: Iterable[str], term: int) -> Transcript:
        """The same student with these courses in progress as well."""
        added = (
            Attempt(code, term, "", self.catalog.credits(code), None, Status.IN_PROGRESS)
            for code in courses
        )
        return self.having((*self.record.attempts, *added))


def average(attempts: Iterable[Attempt]) -> float | None:
    """The mean of the grade points, weighted by credits; None where nothing is graded."""
    weighed = [(each.points, each.credits) for each in attempts if each.points is not None]
    credits = sum(weight for _, weight in weighed)
    return sum(points * weight for points, weight in weighed) / credits if credits else None
