"""What eligibility needs to know about a catalogue, worked out once for all students."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from data.catalog import Catalog
from data.rules import AllOf, AnyOf, CourseNeeded, Pattern, Rule, Standing, children, leaves


class Rulebook:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.rules: dict[str, Rule] = {}
        """Prerequisite, restriction and graduate level as one rule, for courses that have any."""
        self.excludes: dict[str, list[str]] = defaultdict(list)
        """For a canonical code, the courses that earn no credit after it."""
        self._matched: dict[tuple[tuple[str, ...], tuple[str, ...]], frozenset[str]] = {}
        graduate = Standing(standing="graduate")
        for code, course in catalog.courses.items():
            level = graduate if catalog.is_graduate(code) else None
            parts = [x for x in (level, course.rules.restriction, course.rules.prerequisite) if x]
            if parts:
                self.rules[code] = (
                    parts[0] if len(parts) == 1 else AllOf.model_construct(all=tuple(parts))
                )
            for other in course.rules.excludes:
                self.excludes[catalog.canonical(other)].append(code)

    @cached_property
    def alternatives(self) -> dict[str, set[str]]:
        """For a code, the courses that some rule accepts in its place."""
        found: dict[str, set[str]] = defaultdict(set)
        for rule in self.rules.values():
            for choice in _choices(rule):
                codes = {each.course for each in choice.any if isinstance(each, CourseNeeded)}
                for code in codes:
                    found[code] |= codes - {code}
        return dict(found)

    @cached_property
    def minimum_grades(self) -> dict[str, list[tuple[str, str]]]:
        """For a code, each grade that a later course asks for in it, with that course."""
        found: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for code, rule in self.rules.items():
            for leaf in leaves(rule):
                if isinstance(leaf, CourseNeeded) and leaf.min_grade:
                    for twin in self.catalog.twins(leaf.course):
                        found[twin].append((leaf.min_grade, code))
        return dict(found)

    def matched(self, pattern: Pattern) -> frozenset[str]:
        key = pattern.pattern, pattern.excluding
        if key not in self._matched:
            barred = {twin for code in pattern.excluding for twin in self.catalog.twins(code)}
            selected = frozenset[str]().union(*map(self.catalog.select, pattern.pattern))
            self._matched[key] = selected - barred
        return self._matched[key]


def _choices(rule: Rule) -> Iterator[AnyOf]:
    if isinstance(rule, AnyOf):
        yield rule
    for child in children(rule):
        yield from _choices(child)


@lru_cache(maxsize=2)
def rulebook(catalog: Catalog) -> Rulebook:
    return Rulebook(catalog)
