"""The courses that a simulated student sets out to take: the program's, then those they like."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from data.programs import Group, Program, Requirement
from data.rules import AllOf, AnyOf, AtLeast, CourseNeeded, Pattern, Rule, children
from models.simulation.terrain import Terrain

_ROUTES = (CourseNeeded, AllOf, AnyOf, AtLeast, Pattern)
_LONGEST_DETOUR = 2
_SPARE_COURSES, _SHORTLIST = 14, 150


class Wishes:
    """One student's list. `required` is what their program needs, with its prerequisites."""

    def __init__(self, terrain: Terrain, appeal: NDArray[np.float32]) -> None:
        self._terrain, self._catalog, self._appeal = terrain, terrain.catalog, appeal
        self.chosen: dict[str, None] = {}
        self.required: set[str] = set()
        self._barred: set[str] = set()

    def _route(self, code: str, route: dict[str, None], depth: int = 0) -> bool:
        """Adds the course to `route` after the courses that lead to it; False if it is closed."""
        if code in self.chosen or code in route:
            return True
        if code not in self._terrain.running or code in self._barred or depth > 8:
            return False
        rule = self._catalog.courses[code].rules.prerequisite
        if rule and not self._lead_up(rule, route, depth + 1):
            return False
        route[code] = None
        return True

    def _lead_up(self, rule: Rule, route: dict[str, None], depth: int) -> bool:
        if isinstance(rule, CourseNeeded):
            twins = sorted(
                self._catalog.twins(rule.course), key=lambda twin: twin not in self.chosen
            )
            return any(self._route(twin, route, depth) for twin in twins)
        if isinstance(rule, AllOf):
            return all(self._lead_up(part, route, depth) for part in rule.all)
        if not isinstance(rule, AnyOf | AtLeast):
            # Standing and patterns come with time. Enrolment checks the whole rule in any case.
            return True
        ways = [part for part in children(rule) if isinstance(part, _ROUTES)]
        ways.sort(
            key=lambda part: not (isinstance(part, CourseNeeded) and part.course in self.chosen)
        )
        wanted = rule.at_least if isinstance(rule, AtLeast) else 1
        for way in ways:
            trial = dict(route)
            if self._lead_up(way, trial, depth):
                route |= trial
                if not (wanted := wanted - 1):
                    return True
        return len(ways) < len(children(rule))

    def _add(self, code: str, detour: int = 99) -> bool:
        route: dict[str, None] = {}
        if not self._route(code, route) or len(route) > detour + 1:
            return False
        self.chosen |= route
        for each in route:
            rules = self._catalog.courses[each].rules
            self._barred.update(rules.same_as, rules.excludes)
        return True

    def _by_appeal(self, positions: NDArray[np.intp]) -> Iterator[str]:
        if len(positions) > _SHORTLIST:
            positions = positions[
                np.argpartition(-self._appeal[positions], _SHORTLIST)[:_SHORTLIST]
            ]
        best = positions[np.argsort(-self._appeal[positions])]
        return (self._terrain.codes[position] for position in best.tolist())

    def _add_named(self, part: str | Group) -> list[str]:
        if isinstance(part, str):
            course = self._catalog.find(part)
            twins = self._catalog.twins(course.code) if course else ()
            return next(([twin] for twin in twins if self._add(twin)), [])
        added = [code for each in part.all for code in self._add_named(each)]

        def preference(option: str | Group) -> tuple[bool, float]:
            position = self._terrain.position.get(option) if isinstance(option, str) else None
            return option not in self.chosen, 0 if position is None else -self._appeal[position]

        options = filter(None, map(self._add_named, sorted(part.any, key=preference)))
        added += chain.from_iterable(islice(options, part.choose))
        if part.pool and not isinstance(part, Requirement):
            added += self._add_from_pool(part, set(added))
        return added

    def _add_from_pool(self, requirement: Group, used: set[str]) -> list[str]:
        pool, positions = self._terrain.pool(requirement)
        held = [code for code in self.chosen if code in pool]
        counted: list[str] = []
        credits = 0.0
        for code in chain(held, self._by_appeal(positions)):
            if credits >= (requirement.credits or 0) and len(counted) >= (requirement.courses or 0):
                break
            free = code not in counted and code not in used
            if free and self._add(code, _LONGEST_DETOUR):
                counted.append(code)
                credits += self._terrain.credits[code]
        return counted

    def follow(self, program: Program) -> None:
        used: set[str] = set()
        for requirement in program.requirements:
            used.update(self._add_named(requirement))
        for requirement in sorted(program.requirements, key=lambda each: each.shares):
            if requirement.pool:
                used.update(self._add_from_pool(requirement, set() if requirement.shares else used))
        self.required = set(self.chosen)

    def in_order(self, credits: float) -> list[str]:
        """Tops the list up with electives, and sorts it: needs first, and earlier years first."""
        terrain = self._terrain
        held = sum(terrain.credits[code] for code in self.chosen)
        wanted = len(self.chosen) + max(credits - held, 0) / 3 + _SPARE_COURSES
        courses = self._catalog.courses
        advanced_in = {courses[code].subject for code in self.required if terrain.year[code] >= 1}
        for code in self._by_appeal(terrain.electives):
            if len(self.chosen) >= wanted:
                break
            if terrain.year[code] >= 1 or courses[code].subject not in advanced_in:
                self._add(code, _LONGEST_DETOUR - 1)
        return sorted(self.chosen, key=lambda code: (code not in self.required, terrain.year[code]))
