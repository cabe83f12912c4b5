"""The shortest way to a course: the fewest terms, and then the fewest courses."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from data import rules
from data.rules import Rule
from models.degree.eligibility import UNKNOWN, Eligibility, amount_of, ways_in
from models.degree.offerings import offerings
from models.degree.transcript import Transcript

_MOST_TRIED_FOR_A_PATTERN = 40
_LONGEST_CHAIN = 40


@dataclass(frozen=True)
class Route:
    ready: int = 0
    """A position among the terms: that of the course, or the first in which a rule is met."""
    steps: dict[str, int] = field(default_factory=dict)
    """Each course to take, with the position of its earliest term."""
    checks: int = 0
    """How many clauses on the way need a person."""


def _together(routes: Collection[Route]) -> Route:
    return Route(
        max((route.ready for route in routes), default=0),
        {code: position for route in routes for code, position in route.steps.items()},
        sum(route.checks for route in routes),
    )


class Routes:
    """Courses in progress count as passed. Credit limits bear only on reaching a standing, so a
    route's term is one that no plan can beat.

    `terms` gives the most credits in each term that may be used, in time order. Among routes of
    one length, `cost` decides. `uncredited` allows a course that would earn no credit because of
    another on the record.
    """

    def __init__(
        self,
        transcript: Transcript,
        terms: Mapping[int, float],
        avoid: Collection[str] = (),
        cost: Callable[[str], float] = lambda code: 1.0,
        uncredited: bool = False,
    ) -> None:
        self.transcript, self.catalog = transcript, transcript.catalog
        self.eligibility = Eligibility(transcript, alongside=(), strict=True)
        self.terms, self.cost, self.uncredited = list(terms), cost, uncredited
        self.avoid = {twin for code in avoid for twin in self.catalog.twins(code)}
        self._offerings = offerings(self.catalog)
        expected = transcript.credits_earned + transcript.credits_pending
        self._most_before = list(accumulate(terms.values(), initial=expected))
        self._found: dict[str, Route | None] = {}
        self._trail: list[str] = []
        self._cut_short: set[str] = set()

    def to(self, code: str) -> Route | None:
        """None where no sequence of courses leads there within the terms."""
        if code in self._trail or len(self._trail) > _LONGEST_CHAIN:
            self._cut_short.update(self._trail[1:])
            return None
        if code in self._found:
            if code in self._cut_short:
                self._cut_short.update(self._trail[1:])
            return self._found[code]
        self._trail.append(code)
        route = self._found[code] = self._search(code)
        self._trail.pop()
        if not self._trail:
            # What was found inside a cycle holds only for the question that led into it.
            for each in self._cut_short:
                self._found.pop(each, None)
            self._cut_short.clear()
        return route

    def _search(self, code: str) -> Route | None:
        course = self.catalog.courses.get(code)
        barred = not self.uncredited and self.transcript.excluded_by(code)
        if course is None or barred or code in self.avoid:
            return None
        runs = [at for at, term in enumerate(self.terms) if self._offerings.runs(code, term)]
        rule = self.eligibility.rulebook.rules.get(code)
        before = (Route() if rule is None else self.meeting(rule)) if runs else None
        if before is None:
            return None
        position = next((at for at in runs if at >= before.ready), None)
        if position is None:
            return None
        if rule is not None and before.steps:
            before = self.meeting(rule, by=position) or before
        return Route(position, before.steps | {code: position}, before.checks)

    def _order(self, route: Route, by: int = 0) -> tuple[int, float]:
        return max(route.ready, by), sum(map(self.cost, route.steps)) + route.checks / 2

    def meeting(self, rule: Rule, by: int = 0) -> Route | None:
        """Among alternatives that are ready `by` that position, being sooner is worth nothing."""
        if rules.children(rule):
            parts = ways_in(rule) if isinstance(rule, rules.AnyOf) else rules.children(rule)
            needed = rule.at_least if isinstance(rule, rules.AtLeast) else len(parts)
            needed = 1 if isinstance(rule, rules.AnyOf) else needed
            if self.eligibility.judge(rule) > UNKNOWN:
                return Route()
            found = [route for part in parts if (route := self.meeting(part, by))]
            found.sort(key=lambda route: self._order(route, by))
            return _together(found[:needed]) if len(found) >= needed else None
        if verdict := self.eligibility.judge(rule):
            return Route(checks=int(verdict is UNKNOWN))
        if isinstance(rule, rules.CourseNeeded):
            return self._course(rule)
        if isinstance(rule, rules.Pattern):
            return self._pattern(rule)
        needed_credits = credits_asked(self.transcript, rule)
        if needed_credits is None:
            return None
        enough = (at for at, most in enumerate(self._most_before) if most >= needed_credits)
        return next(map(Route, enough), None)

    def _then(self, route: Route, concurrent: bool) -> Route:
        return route if concurrent else Route(route.ready + 1, route.steps, route.checks)

    def _course(self, rule: rules.CourseNeeded) -> Route | None:
        twins = self.catalog.twins(rule.course)
        listed = [x for x in twins if (course := self.catalog.find(x)) and course.listed] or twins
        if rule.concurrent and not set(twins).isdisjoint(self._trail):
            self._cut_short.update(self._trail[1:])
            return Route()
        found = min(filter(None, map(self.to, listed)), key=lambda x: x.ready, default=None)
        return found and self._then(found, rule.concurrent)

    def _pattern(self, rule: rules.Pattern) -> Route | None:
        lacking = amount_of(rule) - self.eligibility.progress(rule)[1]
        chosen: list[Route] = []
        for code, route in self.fitting(rule):
            chosen.append(route)
            lacking -= 1 if rule.credits is None else self.catalog.credits(code)
            if lacking <= 0:
                return self._then(_together(chosen), rule.concurrent)
        return None

    def fitting(self, rule: rules.Pattern) -> list[tuple[str, Route]]:
        """Courses that would add to a pattern, the nearest first."""
        courses, first = self.catalog.courses, dict[str, str]()
        matched = self.eligibility.rulebook.matched(rule) - self.transcript.taken
        for code in sorted(matched, key=lambda x: (courses[x].level or 0, self.cost(x), x)):
            barred = courses[code].rules.shell or self.transcript.excluded_by(code)
            if not barred and self._offerings.next_run(code, self.terms[0]):
                first.setdefault(self.catalog.canonical(code), code)
            if len(first) == _MOST_TRIED_FOR_A_PATTERN:
                break
        found = [(code, route) for code in first.values() if (route := self.to(code))]
        return sorted(found, key=lambda pair: self._order(pair[1]))


def credits_asked(transcript: Transcript, rule: Rule) -> float | None:
    """The credits that would meet a rule, where earning credits can."""
    if isinstance(rule, rules.CreditsEarned):
        return rule.credits_earned
    if isinstance(rule, rules.Standing) and not rule.at_most:
        return transcript.catalog.institution.standing.get(rule.standing)
    return None
