"""Whether a student may take a course."""

from collections.abc import Callable, Collection
from enum import IntEnum
from typing import Any, Literal

from data import rules
from data.codes import code_key, split_code
from data.rules import Rule
from models.degree.rulebook import rulebook
from models.degree.transcript import Transcript

StatusName = Literal["no", "unknown", "conditional", "yes"]


class Verdict(IntEnum):
    """Ordered so that "and" is the least of its parts and "or" the greatest."""

    NO = 0
    UNKNOWN = 1
    CONDITIONAL = 2
    YES = 3

    @property
    def status(self) -> StatusName:
        return _NAMES[self]


_NAMES: tuple[StatusName, ...] = ("no", "unknown", "conditional", "yes")
NO, UNKNOWN, CONDITIONAL, YES = Verdict


class Eligibility:
    """Judges rules for the term after the transcript's courses in progress.

    `alongside` is the rest of that term's schedule. Without it, a corequisite that the student
    may take makes a course conditional; with it, the corequisite has to be on the schedule.
    `strict` is for plans, which never rest on a guess: a possible equivalent, the looser of two
    readings or a grade that is missing then counts as not met.
    """

    def __init__(
        self, transcript: Transcript, alongside: Collection[str] | None = None, strict: bool = False
    ) -> None:
        self.transcript, self.catalog = transcript, transcript.catalog
        self.rulebook = rulebook(self.catalog)
        self.schedule = None if alongside is None else tuple(alongside)
        self._alongside = {twin for code in alongside or () for twin in self.catalog.twins(code)}
        self._doubt = NO if strict else UNKNOWN
        self._asking: list[str] = []

    def verdict(self, code: str) -> Verdict:
        """By the course's rules alone, whether or not the student has taken it."""
        rule = self.rulebook.rules.get(code)
        return YES if rule is None else self.judge(rule, code)

    def judge(self, rule: Rule, course: str = "") -> Verdict:
        """One rule, or a part of the rule of `course`."""
        self._asking.append(course)
        verdict = _JUDGES[type(rule)](self, rule)
        self._asking.pop()
        return verdict

    def screen(self) -> dict[str, Verdict]:
        """Every listed course that would be new credit and that no rule forbids."""
        closed = set(self.transcript.taken)
        for credit in self.transcript.credits:
            if not credit.redundant:
                closed.update(self.rulebook.excludes.get(self.catalog.canonical(credit.course), ()))
        return {
            code: verdict
            for code, course in self.catalog.courses.items()
            if course.listed and code not in closed and (verdict := self.verdict(code))
        }

    def equivalent(self, code: str) -> str | None:
        """A course on the record that a person might accept in place of this one."""
        alternatives = self.rulebook.alternatives.get(code, ())
        subject, digits = split_code(code)
        higher = None
        for credit in self.transcript.credits:
            if credit.course in alternatives:
                return credit.course
            if subject and credit.course.startswith(subject):
                other, number = split_code(credit.course)
                if other == subject and int(number) > int(digits):
                    higher = higher or credit.course
        return higher

    def _all(self, rule: rules.AllOf) -> Verdict:
        least = YES
        for part in rule.all:
            verdict = _JUDGES[type(part)](self, part)
            if verdict < least:
                if verdict is NO:
                    return NO
                least = verdict
        return least

    def _any(self, rule: rules.AnyOf) -> Verdict:
        return max((_JUDGES[type(part)](self, part) for part in ways_in(rule)), default=NO)

    def _at_least(self, rule: rules.AtLeast) -> Verdict:
        verdicts = sorted((_JUDGES[type(part)](self, part) for part in rule.of), reverse=True)
        return min(verdicts[: rule.at_least], default=YES) if rule.at_least <= len(verdicts) else NO

    def _course(self, rule: rules.CourseNeeded) -> Verdict:
        transcript, code = self.transcript, rule.course
        credit = transcript.passed.get(code)
        reached = credit is not None and transcript.reaches(credit, rule.min_grade)
        if reached or code in transcript.waived:
            return YES
        if rule.concurrent and code in self._alongside:
            return YES
        if code in transcript.pending:
            return CONDITIONAL
        verdict = self._beside(code) if rule.concurrent and self.schedule is None else NO
        if verdict or not self._doubt:
            return verdict
        if reached is None or code in transcript.ungraded:
            return UNKNOWN
        return UNKNOWN if rule.or_equivalent and credit is None and self.equivalent(code) else NO

    def _beside(self, code: str) -> Verdict:
        """Whether a corequisite could be taken in the same term. A lecture and its laboratory
        may each name the other."""
        course = self.catalog.find(code)
        if course is None or self.transcript.excluded_by(course.code):
            return NO
        if course.code in self._asking or len(self._asking) > _LONGEST_COREQUISITE_CHAIN:
            return CONDITIONAL
        return min(self.verdict(course.code), CONDITIONAL)

    def progress(self, rule: rules.Pattern) -> tuple[float, float]:
        """How much of a pattern is passed, and how much with the courses in progress."""
        transcript, matched = self.transcript, self.rulebook.matched(rule)
        done: dict[object, float] = {}
        expected: dict[object, float] = {}
        for index, credit in enumerate(transcript.credits):
            fits = not matched.isdisjoint(transcript.meets(credit))
            if fits and transcript.reaches(credit, rule.min_grade):
                course = self.catalog.canonical(credit.course)
                key, amount = (course, 1.0) if rule.credits is None else (index, credit.credits)
                expected[key] = amount
                if not credit.pending:
                    done[key] = amount
        if rule.credits is None:
            waived = dict.fromkeys(map(self.catalog.canonical, matched & transcript.waived), 1.0)
            done, expected = done | waived, expected | waived
        return sum(done.values()), sum(expected.values())

    def _pattern(self, rule: rules.Pattern) -> Verdict:
        needed, (done, expected) = amount_of(rule), self.progress(rule)
        if rule.concurrent and expected < needed:
            matched = self.rulebook.matched(rule) - self.transcript.taken
            matched -= set(self.catalog.twins(self._asking[-1]))
            if self.schedule is None:
                return CONDITIONAL if matched else NO
            beside = [x for x in self.schedule if not matched.isdisjoint(self.catalog.twins(x))]
            added = len(beside) if rule.credits is None else sum(map(self.catalog.credits, beside))
            done, expected = done + added, expected + added
        return _reached(needed, done, expected)

    def _credits(self, needed: float) -> Verdict:
        earned = self.transcript.credits_earned
        return _reached(needed, earned, earned + self.transcript.credits_pending)

    def _standing(self, rule: rules.Standing) -> Verdict:
        graduate, bands = self.transcript.graduate, self.catalog.institution.standing
        if rule.standing == "graduate":
            if graduate or rule.at_most:
                return YES
            return self._doubt if graduate is None else NO
        if graduate:
            return NO if rule.at_most else YES
        if rule.standing not in bands and rule.standing != "freshman":
            return UNKNOWN
        if not rule.at_most:
            return self._credits(bands.get(rule.standing, 0))
        ceiling = standing_ceiling(bands, rule.standing)
        return YES if ceiling is None or self._credits(ceiling) is NO else NO

    def _gpa(self, rule: rules.MinimumGpa) -> Verdict:
        gpa, (bottom, top) = self.transcript.gpa, self.catalog.institution.grades.bounds
        if gpa is None or not bottom <= rule.gpa <= top:
            return UNKNOWN
        return NO if self.transcript.below(rule.gpa) else YES

    def _program(self, rule: rules.InProgram) -> Verdict:
        declared, known = self.transcript.record.programs, self.transcript.programs
        mine = {code_key(name) for name in (*declared, *(program.code for program in known))}
        if not mine.isdisjoint(map(code_key, rule.codes)):
            return NO if rule.excluded else YES
        # A program that the catalogue does not describe may be the very one that the words name.
        if not declared or len(known) < len(set(declared)):
            return UNKNOWN
        return YES if rule.excluded else NO

    def _check(self, rule: rules.Check) -> Verdict:
        return self._doubt if rule.kind == "ambiguous" else UNKNOWN


_LONGEST_COREQUISITE_CHAIN = 3
_JUDGES: dict[type, Callable[[Eligibility, Any], Verdict]] = {
    rules.AllOf: Eligibility._all,
    rules.AnyOf: Eligibility._any,
    rules.AtLeast: Eligibility._at_least,
    rules.CourseNeeded: Eligibility._course,
    rules.Pattern: Eligibility._pattern,
    rules.Standing: Eligibility._standing,
    rules.CreditsEarned: lambda self, rule: self._credits(rule.credits_earned),
    rules.MinimumGpa: Eligibility._gpa,
    rules.InProgram: Eligibility._program,
    rules.Consent: lambda self, rule: UNKNOWN,
    rules.Check: Eligibility._check,
}


def _reached(needed: float, done: float, expected: float) -> Verdict:
    return YES if done >= needed else CONDITIONAL if expected >= needed else NO


def ways_in(rule: rules.AnyOf) -> Collection[Rule]:
    """The alternatives that count. "Or consent" is an exception to ask for, not one of them."""
    return [part for part in rule.any if type(part) is not rules.Consent] or rule.any


def amount_of(rule: rules.Pattern) -> float:
    return (rule.courses or 1) if rule.credits is None else rule.credits


def standing_ceiling(bands: dict[str, float], standing: str) -> float | None:
    """The credits at which a student leaves this standing behind."""
    floor = bands.get(standing, 0)
    return min((credits for credits in bands.values() if credits > floor), default=None)
