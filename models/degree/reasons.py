"""Why a student may or may not take a course: each clause that stands in the way."""

from dataclasses import dataclass, field

from data import rules
from data.prose.wording import in_words, listed
from data.rules import Rule
from models.degree.blueprint import blueprint
from models.degree.eligibility import (
    CONDITIONAL,
    NO,
    UNKNOWN,
    YES,
    Eligibility,
    Verdict,
    amount_of,
    ways_in,
)
from models.degree.wording import count, provided


@dataclass
class Reasons:
    course: str
    verdict: Verdict
    missing: list[str] = field(default_factory=list)
    """What the student lacks, each a noun phrase."""
    conditions: list[str] = field(default_factory=list)
    """What must still happen, each to follow "if"."""
    checks: list[str] = field(default_factory=list)
    """What only a person can settle, each a noun phrase."""
    ways_in: list[str] = field(default_factory=list)
    """Exceptions that the catalogue allows for what is missing."""
    closed: dict[str, str] = field(default_factory=dict)
    """For those of `missing` that are about the student's program, words to follow the course."""

    @property
    def doubt(self) -> str:
        return f"{self.course} needs {_joined(self.checks)}, which your record can't confirm."

    @property
    def sentence(self) -> str:
        if self.verdict is NO:
            needs = _joined([each for each in self.missing if each not in self.closed])
            clauses = [*self.closed.values(), *[f"needs {needs}"] * bool(needs)]
            text = f"{self.course} {', and '.join(clauses)}."
            if self.ways_in:
                text += f" The catalogue also accepts {listed(self.ways_in, 'or')}."
            return text
        proviso = provided(self.conditions)
        if self.verdict is UNKNOWN:
            return self.doubt + (f" You meet its other rules{proviso}." if proviso else "")
        return f"You meet the rules for {self.course}{proviso}."


def _is_loose_reading(rule: Rule) -> bool:
    doubts = rule.all if isinstance(rule, rules.AllOf) else (rule,)
    return any(isinstance(each, rules.Check) and each.kind == "ambiguous" for each in doubts)


def _joined(phrases: list[str]) -> str:
    if any(" or " in phrase or " and " in phrase for phrase in phrases):
        return "; and ".join(phrases)
    return listed(phrases)


def explain(eligibility: Eligibility, code: str) -> Reasons:
    """By the course's rules alone; `bar` says whether taking it would earn anything."""
    reasons = Reasons(code, eligibility.verdict(code))
    if rule := eligibility.rulebook.rules.get(code):
        _Explainer(eligibility, reasons).walk(rule)
    for phrases in (reasons.missing, reasons.conditions, reasons.checks, reasons.ways_in):
        phrases[:] = dict.fromkeys(phrases)
    return reasons


def bar(eligibility: Eligibility, code: str) -> str | None:
    """Why taking the course would be pointless, if it would."""
    transcript = eligibility.transcript
    if transcript.may_repeat(code) and not transcript.excluded_by(code):
        return None
    credit = transcript.pending.get(code) or transcript.passed.get(code)
    if credit is None:
        other = transcript.excluded_by(code)
        return other and f"{code} earns no credit after {other}, which is on your record."
    if not credit.pending and retake_for(eligibility, code):
        return None
    have = "are already taking" if credit.pending else "already have credit for"
    if credit.course == code:
        return f"You {have} {code}."
    if credit.course in transcript.catalog.twins(code):
        return f"You {have} {credit.course}, which is the same course as {code}."
    return f"You {have} {credit.course}, which an advisor has accepted in place of {code}."


def retake_for(eligibility: Eligibility, code: str) -> tuple[str, str] | None:
    """A minimum grade that the student's pass falls short of, and what asks for it."""
    transcript = eligibility.transcript
    credit = transcript.passed.get(code)
    if credit is None:
        return None
    asked = [
        (slot.min_grade, program.name)
        for program in transcript.programs
        for slot in blueprint(transcript.catalog, program).fitting(code)
        if slot.min_grade
    ]
    asked += eligibility.rulebook.minimum_grades.get(code, [])
    return next((pair for pair in asked if not transcript.reaches(credit, pair[0])), None)


class _Explainer:
    def __init__(self, eligibility: Eligibility, reasons: Reasons) -> None:
        self.eligibility, self.transcript = eligibility, eligibility.transcript
        self.reasons = reasons

    def _judge(self, rule: Rule) -> Verdict:
        return self.eligibility.judge(rule, self.reasons.course)

    def walk(self, rule: Rule) -> None:
        verdict = self._judge(rule)
        if verdict is YES:
            return
        if isinstance(rule, rules.AllOf):
            for part in rule.all:
                self.walk(part)
        elif verdict is NO:
            self.reasons.missing.append(self._lacking(rule))
            if isinstance(rule, rules.InProgram):
                opening = "is not open to" if rule.excluded else "is only for"
                self.reasons.closed[self.reasons.missing[-1]] = f"{opening} {rule.program}"
        elif isinstance(rule, rules.AnyOf):
            self._choice(rule, verdict)
        elif isinstance(rule, rules.AtLeast):
            for part in sorted(rule.of, key=self._judge, reverse=True)[: rule.at_least]:
                self.walk(part)
        elif verdict is CONDITIONAL:
            self.reasons.conditions.append(self._condition(rule))
        else:
            self.reasons.checks.append(self._doubt(rule))

    def _choice(self, rule: rules.AnyOf, verdict: Verdict) -> None:
        best = [part for part in ways_in(rule) if self._judge(part) is verdict]
        courses = [part.course for part in best if isinstance(part, rules.CourseNeeded)]
        under_way = [
            x for x in best if set(rules.courses_named(x)) & self.transcript.pending.keys()
        ]
        if verdict is CONDITIONAL and not under_way and len(courses) > 1:
            self.reasons.conditions.append(f"you take {listed(courses, 'or')} alongside")
        elif verdict is UNKNOWN and not any(map(rules.children, rule.any)):
            words = [self._doubt(x) if x in best else in_words(x) for x in rule.any]
            self.reasons.checks.append(listed(words, "or"))
        else:
            self.walk((under_way or best)[0])

    def _lacking(self, rule: Rule, nested: bool = False) -> str:
        """The part of a rule that is not met, leaving out whatever is."""
        if not rules.children(rule):
            return self._leaf(rule)
        parts = list(ways_in(rule) if isinstance(rule, rules.AnyOf) else rules.children(rule))
        self.reasons.ways_in += (in_words(x) for x in rules.children(rule) if x not in parts)
        unmet = [part for part in parts if self._judge(part) is NO]
        unmet = [part for part in unmet if not _is_loose_reading(part)] or unmet
        if len(unmet) == 1:
            return self._lacking(unmet[0], nested)
        words = [self._lacking(part, nested=True) for part in unmet]
        text = listed(words, "or" if isinstance(rule, rules.AnyOf) else "and")
        if isinstance(rule, rules.AtLeast):
            had = len(parts) - len(unmet)
            text = f"{rule.at_least - had}{' more' if had else ''} of {text}"
        return f"({text})" if nested else text

    def _leaf(self, rule: Rule) -> str:
        transcript = self.transcript
        match rule:
            case rules.CourseNeeded():
                if rule.or_equivalent:
                    self.reasons.ways_in.append(f"an equivalent of {rule.course}")
                if credit := transcript.passed.get(rule.course):
                    had = credit.attempt.grade
                    return f"{rule.min_grade} or better in {rule.course} (you have {had})"
                words = in_words(rule.model_copy(update={"or_equivalent": False}))
                return words.replace("may be taken alongside", "earlier or alongside")
            case rules.Pattern():
                had_so_far = self.eligibility.progress(rule)[1]
                short = count(amount_of(rule) - had_so_far, "credit" if rule.credits else "course")
                return in_words(rule) + (f" ({short} short)" if had_so_far else "")
            case rules.Standing(standing="graduate"):
                return "graduate standing"
            case rules.Standing(at_most=False):
                needed = transcript.catalog.institution.standing[rule.standing]
                return f"{in_words(rule)} ({self._credits_short(needed)})"
            case rules.CreditsEarned():
                return f"{in_words(rule)} ({self._credits_short(rule.credits_earned)})"
            case rules.MinimumGpa():
                return f"{in_words(rule)} (yours is {transcript.gpa:.2f})"
        return in_words(rule)

    def _credits_short(self, needed: float) -> str:
        pending = self.transcript.credits_pending
        short = count(round(needed - self.transcript.credits_earned - pending, 2), "credit")
        return f"you are {short} short" + (", counting those under way" if pending else "")

    def _condition(self, rule: Rule) -> str:
        if isinstance(rule, rules.CourseNeeded):
            credit = self.transcript.pending.get(rule.course)
            if credit is None:
                return f"you take {rule.course} alongside"
            grade = f" with {rule.min_grade} or better" if rule.min_grade else ""
            return f"you pass {credit.course}{grade}"
        if isinstance(rule, rules.Pattern) and self.eligibility.progress(rule)[1] < amount_of(rule):
            return f"you take {in_words(rule.model_copy(update={'concurrent': False}))} alongside"
        return f"your current courses bring you to {in_words(rule)}"

    def _doubt(self, rule: Rule) -> str:
        if not isinstance(rule, rules.CourseNeeded):
            return in_words(rule)
        if credit := self.transcript.passed.get(rule.course):
            return f"{rule.min_grade} or better in {rule.course} (you have {credit.attempt.grade})"
        if rule.course in self.transcript.ungraded:
            return f"a pass in {rule.course} (your attempt has no grade)"
        similar = self.eligibility.equivalent(rule.course)
        return f"{rule.course} or an equivalent (your {similar} may be one)"
