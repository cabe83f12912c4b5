"""The courses that the solver may choose from: thousands are cut to about a hundred."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from data import rules
from data.rules import Rule
from models.degree.assignment import placings
from models.degree.audit import Audit, ProgramAudit
from models.degree.blueprint import Slot
from models.degree.eligibility import amount_of, ways_in
from models.degree.planning.preferences import Costs
from models.degree.routes import Route, Routes, credits_asked

_CHECK_COST = 0.7
"""Per credit, of a course whose rules a person has to confirm."""
_WAIT_COST, _UNCREDITED_COST = 0.3, 5.0
_MOST_OF_ONE_SUBJECT = 2
_LOOKED_AT_FOR_EACH_KEPT = 4


def slots_in_play(audit: ProgramAudit, competing: bool) -> list[Slot]:
    """The slots of unmet requirements, and of any that could pass a course on to them. Between
    `competing` programs, any could."""
    assignment, blueprint = audit.assignment, audit.assignment.blueprint
    if competing:
        return blueprint.slots
    unmet = zip(audit.requirements, blueprint.slots_by_requirement, strict=True)
    waiting = [slot for each, slots in unmet if each.status == "left" for slot in slots]
    found = dict.fromkeys(waiting)
    held = [
        (
            placing.slot,
            {each.slot for each in placings(audit.transcript, blueprint, placing.holding)},
        )
        for placed in assignment.placed
        for placing in placed
    ]
    while waiting:
        slot = waiting.pop()
        for holder, fits in held:
            if slot in fits and blueprint.rivalry(holder) == blueprint.rivalry(slot):
                others = [
                    x for x in blueprint.slots_by_requirement[holder.requirement] if x not in found
                ]
                found |= dict.fromkeys(others)
                waiting += others
    return list(found)


class Candidates:
    """Ranks courses once for a student, for any number of shortlists."""

    def __init__(self, audit: Audit, costs: Costs) -> None:
        self.audit, self.costs, self.catalog = audit, costs, audit.transcript.catalog
        self.slots = [
            (x, slot) for x in audit.programs for slot in slots_in_play(x, audit.competing)
        ]
        self._ranked: dict[Slot, list[str]] = {}

    def worth(self, code: str) -> float:
        """Less is better. A course that fills two requirements at once saves taking another."""
        return self.costs.rate(code) - 0.3 * len(self.audit.advances(code))

    def for_slot(self, program: ProgramAudit, slot: Slot) -> list[str]:
        if slot not in self._ranked:
            codes = [code for code in slot.codes if program.assignment.may_take(slot, code)]
            if slot.course and not codes:
                codes = list(
                    filter(program.transcript.excluded_by, slot.codes - program.transcript.taken)
                )
            # Of a course's twins, the code that the requirement itself lists is the one to plan.
            listed = {slot.course}.union(*map(self.catalog.select, slot.selectors))
            codes.sort(key=lambda code: (code not in listed, self.costs.rate(code), code))
            self._ranked[slot] = codes
        return self._ranked[slot]

    @cached_property
    def electives(self) -> list[str]:
        taken, credits = self.audit.transcript.taken, self.catalog.credits
        codes = [
            code
            for code, course in self.catalog.courses.items()
            if code not in taken and not course.rules.shell and credits(code)
            if not self.audit.transcript.excluded_by(code)
        ]
        return sorted(codes, key=lambda code: (self.costs.rate(code), code))


class Shortlist:
    """`breadth` multiplies how many alternatives are kept. `horizon` counts the usable terms."""

    def __init__(self, candidates: Candidates, routes: Routes, horizon: int, breadth: int) -> None:
        self._candidates, self._costs = candidates, candidates.costs
        self._routes, self._horizon, self.breadth = routes, horizon, breadth
        self._catalog = routes.catalog
        self.routes: dict[str, Route] = {}
        self.rounds: Counter[str] = Counter()
        """How often a course may be taken, where that is more than once."""
        self.exhaustive = True
        """Whether every course that could help is listed."""
        self._as_named = {slot.course for _, slot in candidates.slots}
        self._for_standing = 0.0
        """The most further credits that a listed course asks for."""

    def fill(self, wished: Iterable[str], free_credits: float) -> Shortlist:
        for code in (*wished, *self._costs.registered):
            self._add(code, exactly=True)
        for program, slot in sorted(self._candidates.slots, key=lambda pair: len(pair[1].codes)):
            codes = self._candidates.for_slot(program, slot)
            # The best courses may all fall under one limit, so each part of a pool has its own.
            for limit in (None, *range(len(slot.limits))):
                self._add_for(program, slot, (x for x in codes if slot.limited.get(x) == limit))
        if (credits := max(free_credits, self._for_standing)) > 0:
            self._add_electives(credits)
            if self.breadth > 1:
                self._add_small_electives()
        return self

    def _reachable(self, codes: Iterable[str]) -> Iterator[tuple[str, Route]]:
        seen = set()
        for code in codes:
            canonical = self._catalog.canonical(code)
            if canonical not in seen and (route := self._routes.to(code)) and self._in_time(route):
                seen.add(canonical)
                yield self._preferred(code, route), route

    def _preferred(self, code: str, route: Route) -> str:
        """Of a course's codes, one that is listed already or that a program names, if as soon."""
        for twin in self._catalog.twins(code):
            known = twin in self.routes or twin in self._as_named
            if known and (other := self._routes.to(twin)) and other.ready <= route.ready:
                return twin
        return code

    def _in_time(self, route: Route) -> bool:
        return route.ready < self._horizon

    def _add_for(self, program: ProgramAudit, slot: Slot, codes: Iterable[str]) -> None:
        fill, credits = program.assignment.fills[slot.index], self._catalog.credits
        size = self._catalog.institution.default_credits
        needed = max(1, fill.courses_expected, math.ceil(fill.credits_expected / size))
        kept = self.breadth * (needed + 5)
        looked_at = list(islice(self._reachable(codes), _LOOKED_AT_FOR_EACH_KEPT * kept))

        def cost(pair: tuple[str, Route]) -> float:
            code, route = pair
            detour = sum(x not in slot.codes and x not in self.routes for x in route.steps)
            return self._candidates.worth(code) + detour + _CHECK_COST * bool(route.checks)

        looked_at.sort(key=cost)
        self.exhaustive &= len(looked_at) <= kept
        for code, _ in looked_at[:kept]:
            self._add(code)
            course = self._catalog.courses[code]
            if course.rules.repeatable and len(looked_at) <= kept:
                by_credits = math.ceil(fill.credits_expected / (credits(code) or math.inf))
                self.rounds[code] += max(fill.courses_expected, by_credits)

    def _add_electives(self, credits: float) -> None:
        wanted = self.breadth * (credits + 4 * self._catalog.institution.default_credits)
        subjects, spare = Counter[str](), []
        for code, route in self._reachable(self._candidates.electives):
            if wanted <= 0:
                self.exhaustive = False
                return
            subject = self._catalog.courses[code].subject
            plain = not route.checks and all(x == code or x in self.routes for x in route.steps)
            if code in self.routes:
                continue
            if plain and subjects[subject] < _MOST_OF_ONE_SUBJECT * self.breadth:
                subjects[subject] += 1
                wanted -= self._catalog.credits(code)
                self._add(code)
            else:
                spare.append(code)
        for code in spare:
            if wanted <= 0:
                self.exhaustive = False
                return
            wanted -= self._catalog.credits(code)
            self._add(code)

    def _add_small_electives(self) -> None:
        """They can fill the gaps that save a term."""
        credits, usual = self._catalog.credits, self._catalog.institution.default_credits
        small = (code for code in self._candidates.electives if credits(code) < usual)
        alone = (x for x, route in self._reachable(small) if len(route.steps) + route.checks == 1)
        for code in list(islice(alone, 3 * self.breadth)):
            self._add(code)

    def _add(self, code: str, exactly: bool = False) -> None:
        route = self._routes.to(code)
        code = self._preferred(code, route) if route and not exactly else code
        if code not in self.routes and (route := self._routes.to(code)) and self._in_time(route):
            self.routes[code] = route
            if rule := self._routes.eligibility.rulebook.rules.get(code):
                self._add_prerequisites(rule)

    def _add_prerequisites(self, rule: Rule) -> None:
        routes = self._routes
        if routes.eligibility.judge(rule):
            return
        if isinstance(rule, rules.CourseNeeded):
            for code in (routes.meeting(rule) or Route()).steps:
                self._add(code)
        elif isinstance(rule, rules.Pattern):
            each = 1 if rule.credits is None else self._catalog.institution.default_credits
            kept = self.breadth * (math.ceil(amount_of(rule) / each) + 1)
            self.exhaustive &= len(fitting := routes.fitting(rule)) <= kept
            for code in (
                *(code for code, _ in fitting[:kept]),
                *(routes.meeting(rule) or Route()).steps,
            ):
                self._add(code)
        elif isinstance(rule, rules.AllOf):
            for part in rule.all:
                self._add_prerequisites(part)
        elif isinstance(rule, rules.AnyOf | rules.AtLeast):
            self._add_alternatives(rule)
        elif asked := credits_asked(routes.transcript, rule):
            had = routes.transcript.credits_earned + routes.transcript.credits_pending
            self._for_standing = max(self._for_standing, asked - had)

    def _add_alternatives(self, rule: rules.AnyOf | rules.AtLeast) -> None:
        parts = ways_in(rule) if isinstance(rule, rules.AnyOf) else rule.of
        found = [(part, route) for part in parts if (route := self._routes.meeting(part))]
        kept = self.breadth * (1 if isinstance(rule, rules.AnyOf) else rule.at_least)
        self.exhaustive &= len(found) <= kept

        def added(route: Route) -> float:
            listed = self.routes.keys() | self._candidates.audit.named
            return sum(self._costs.of(code) for code in route.steps if code not in listed)

        soonest = sorted(found, key=lambda pair: (pair[1].ready, added(pair[1])))
        cheapest = sorted(found, key=lambda pair: (added(pair[1]), pair[1].ready))
        for part, _ in (*cheapest[:kept], *soonest[:kept]):
            self._add_prerequisites(part)

    def cost(self, code: str) -> float:
        """Of a program's named alternatives, one that can be taken sooner leaves more room."""
        route, named = self.routes[code], code in self._candidates.audit.named
        drawbacks = _CHECK_COST * bool(route.checks) + _WAIT_COST * named * route.ready
        drawbacks += _UNCREDITED_COST * bool(self._routes.transcript.excluded_by(code))
        return self._costs.of(code) + drawbacks * self._catalog.credits(code)
