"""A plan as a CP-SAT model: one Boolean for each course in each term where it could be taken.

Rules are stated in one direction only (taking a course implies its rule), so every literal that
this module returns may be true only if what it stands for holds.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from data import rules
from data.rules import Rule
from models.degree.eligibility import Eligibility, amount_of, standing_ceiling, ways_in
from models.degree.offerings import offerings
from models.degree.routes import credits_asked
from models.degree.timetable import fit_together, sections
from models.degree.transcript import Transcript

Term = Any
"""A literal or a linear expression; `True` and `False` are literals too."""


def whole(credits: float) -> int:
    """The solver works in integers: hundredths of a credit."""
    return round(100 * credits)


def total(terms: Iterable[Term]) -> Term:
    return cp_model.LinearExpr.sum(list(terms))


class Schedule:
    """Courses in terms, under prerequisites, offerings, exclusions and clashes.

    `earliest` gives each course that may be chosen its first possible term.
    """

    def __init__(
        self,
        transcript: Transcript,
        terms: Sequence[int],
        earliest: Mapping[str, int],
        rounds: Mapping[str, int],
    ) -> None:
        self.transcript, self.catalog, self.terms = transcript, transcript.catalog, terms
        self.model: Any = cp_model.CpModel()
        self._eligibility = Eligibility(transcript, alongside=(), strict=True)
        runs = offerings(self.catalog).runs
        self.taken: dict[str, dict[int, Term]] = {
            code: {x: self.flag() for x in terms if x >= first and runs(code, x)}
            for code, first in earliest.items()
        }
        self.by_course: dict[str, list[str]] = defaultdict(list)
        """The codes in the model under each canonical code."""
        for code in self.taken:
            self.by_course[self.catalog.canonical(code)].append(code)
        self.times = {code: total(terms.values()) for code, terms in self.taken.items()}
        self.rounds = {course: self._rounds(course, rounds) for course in self.by_course}
        self.load = {term: self.weighed(term, self._loads()) for term in terms}
        self._earnings = {code: whole(self.earns(code)) for code in self.taken}
        self._literals: dict[tuple[Rule, int, str], Term] = {}
        for code in self.taken:
            self._constrain(code)
        for course, codes in self.by_course.items():
            self.model.add(total(self.times[code] for code in codes) <= self.rounds[course])
            for term in terms if self.rounds[course] > 1 and len(codes) > 1 else ():
                self.model.add_at_most_one(self.taken[x].get(term, False) for x in codes)
        self._keep_clashes_apart()

    def flag(self) -> Term:
        return self.model.new_bool_var("")

    def _loads(self) -> dict[str, int]:
        return {code: whole(self.catalog.credits(code)) for code in self.taken}

    def weighed(self, term: int, weights: Mapping[str, int]) -> Term:
        return total(
            weight * self.taken[code][term]
            for code, weight in weights.items()
            if weight and term in self.taken[code]
        )

    def within(self, term: int, credits: float) -> list[Term]:
        """A credit limit, and what follows from courses being indivisible. Without the latter the
        solver cannot see that a 4-credit course wastes the rest of a 6-credit term."""
        limit, loads = whole(credits), self._loads()
        found = [self.load[term] <= limit]
        for size in sorted({load for load in loads.values() if 100 < load <= limit}):
            if limit % size:
                multiples = {code: load // size for code, load in loads.items()}
                found.append(self.weighed(term, multiples) <= limit // size)
            if 2 * size <= limit < size + max(loads.values()):
                rounded = {
                    code: limit if load > limit - size else load * (load >= size)
                    for code, load in loads.items()
                }
                found.append(self.weighed(term, rounded) <= limit)
        return found

    def is_retake(self, code: str) -> bool:
        held = code in self.transcript.passed or code in self.transcript.pending
        return held and not self._room_to_repeat(code)

    def earns(self, code: str) -> float:
        nothing = self.is_retake(code) or self.transcript.excluded_by(code)
        return 0 if nothing else self.catalog.credits(code)

    def _room_to_repeat(self, code: str) -> int:
        stated, credits = self.catalog.courses[code].rules, self.catalog.credits(code)
        if not stated.repeatable:
            return 0
        if stated.repeat_limit is None or not credits:
            return len(self.terms)
        return int((stated.repeat_limit - self.transcript.gained(code)) // credits)

    def _rounds(self, course: str, wanted: Mapping[str, int]) -> int:
        codes = self.by_course[course]
        return max(1, *(min(wanted.get(x, 1), self._room_to_repeat(x)) for x in codes))

    def until(self, code: str, term: int, inclusive: bool) -> list[Term]:
        """The ways of having taken a course, under any of its codes, by then."""
        codes = self.by_course.get(self.catalog.canonical(code), ())
        return [x for each in codes for at, x in self.taken[each].items() if at < term + inclusive]

    def credits_before(self, term: int) -> Term:
        expected = whole(self.transcript.credits_earned + self.transcript.credits_pending)
        return expected + total(self.weighed(x, self._earnings) for x in self.terms if x < term)

    def at_least(self, needed: int, literals: Sequence[Term]) -> Term:
        needed -= sum(each is True for each in literals)
        open_ones = [each for each in literals if not isinstance(each, bool)]
        if needed <= 0 or needed > len(open_ones):
            return needed <= 0
        if len(open_ones) == 1:
            return open_ones[0]
        holds = self.flag()
        if needed == len(open_ones):
            self.model.add_bool_and(open_ones).only_enforce_if(holds)
        elif needed == 1:
            self.model.add_bool_or(open_ones).only_enforce_if(holds)
        else:
            self.model.add(total(open_ones) >= needed).only_enforce_if(holds)
        return holds

    def provided(self, *inequalities: Term) -> Term:
        holds = self.flag()
        for inequality in inequalities:
            self.model.add(inequality).only_enforce_if(holds)
        return holds

    def _constrain(self, code: str) -> None:
        rule = self._eligibility.rulebook.rules.get(code)
        for term, chosen in self.taken[code].items():
            if rule is not None and (met := self._met(rule, term, code)) is not True:
                self.model.add_implication(chosen, met)
            for other in self.catalog.courses[code].rules.excludes:
                if earlier := self.until(other, term, inclusive=True):
                    self.model.add_bool_and([~x for x in earlier]).only_enforce_if(chosen)

    def _met(self, rule: Rule, term: int, course: str) -> Term:
        if rules.children(rule):
            parts = ways_in(rule) if isinstance(rule, rules.AnyOf) else rules.children(rule)
            needed = rule.at_least if isinstance(rule, rules.AtLeast) else len(parts)
            literals = [self._met(part, term, course) for part in parts]
            return self.at_least(1 if isinstance(rule, rules.AnyOf) else needed, literals)
        key = rule, term, course if isinstance(rule, rules.Pattern) else ""
        if key not in self._literals:
            self._literals[key] = self._leaf(rule, term, course)
        return self._literals[key]

    def _leaf(self, rule: Rule, term: int, course: str) -> Term:
        if self._eligibility.judge(rule):
            if isinstance(rule, rules.Standing) and rule.at_most and rule.standing != "graduate":
                ceiling = standing_ceiling(self.catalog.institution.standing, rule.standing)
                return not ceiling or self.provided(self.credits_before(term) < whole(ceiling))
            return True
        if isinstance(rule, rules.CourseNeeded):
            return self.at_least(1, self.until(rule.course, term, rule.concurrent))
        if isinstance(rule, rules.Pattern):
            return self._pattern(rule, term, course)
        asked = credits_asked(self.transcript, rule)
        return asked is not None and self.provided(self.credits_before(term) >= whole(asked))

    def _pattern(self, rule: rules.Pattern, term: int, course: str) -> Term:
        matched, gains = self._eligibility.rulebook.matched(rule), []
        for canonical, codes in self.by_course.items():
            fits = not matched.isdisjoint(self.catalog.twins(canonical))
            if fits and course not in codes and canonical not in self.transcript.taken:
                size = 1 if rule.credits is None else min(map(self.earns, codes))
                ways = self.until(canonical, term, rule.concurrent)
                once = ways if self.rounds[canonical] == 1 else [self.at_least(1, ways)]
                gains += [whole(size) * way for way in once]
        lacking = amount_of(rule) - self._eligibility.progress(rule)[1]
        return self.provided(total(gains) >= whole(lacking))

    def _keep_clashes_apart(self) -> None:
        for term in self.terms:
            timed = [
                code
                for code, terms in self.taken.items()
                if term in terms and sections(self.catalog, term, code)
            ]
            for pair in combinations(timed, 2):
                if not fit_together(self.catalog, term, pair):
                    self.keep_apart(term, pair)

    def keep_apart(self, term: int, courses: Collection[str]) -> None:
        if all(term in self.taken.get(code, ()) for code in courses):
            self.model.add_bool_or([~self.taken[code][term] for code in courses])
