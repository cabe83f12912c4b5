"""Everything that an institution publishes. It holds nothing about any student."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl
from rapidfuzz import process

from data import frames
from data.codes import code_key, split_code
from data.courses import Course, Opportunity
from data.errors import NotFoundError
from data.institution import Institution
from data.programs import Having, Program, Selector
from data.rules import courses_named
from data.terms import Calendar

_PATTERN = re.compile(r"(\*|\D+?)\s*(\*|\d*[x*]+|\d+\+)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Catalog:
    institution: Institution
    calendar: Calendar
    courses: dict[str, Course]
    """By code, as the catalogue spells it. Frames and records use the same spelling."""
    programs: tuple[Program, ...] = ()
    opportunities: dict[str, Opportunity] = field(default_factory=dict)
    offerings: pl.DataFrame = field(default_factory=frames.OFFERINGS.to_frame)
    distributions: pl.DataFrame = field(default_factory=frames.DISTRIBUTIONS.to_frame)

    @cached_property
    def by_key(self) -> dict[str, Course]:
        return {code_key(code): course for code, course in self.courses.items()}

    def find(self, code: str) -> Course | None:
        """Whatever the code's case and spacing."""
        return self.courses.get(code) or self.by_key.get(code_key(code))

    def course(self, code: str) -> Course:
        if course := self.find(code):
            return course
        near = process.extract(code_key(code), list(self.by_key), limit=3, score_cutoff=78)
        hint = ", ".join(self.by_key[key].code for key, _, _ in near)
        advice = f"Did you mean {hint}?" if hint else "Check the code, or search by topic."
        raise NotFoundError(f"{code[:40]} is not in the catalogue. {advice}")

    def twins(self, code: str) -> tuple[str, ...]:
        """The code and every other code of the same course."""
        course = self.find(code)
        return (course.code, *course.rules.same_as) if course else (code,)

    def canonical(self, code: str) -> str:
        """The one code that stands for a course and all its twins."""
        return self._canonical.get(code, code)

    @cached_property
    def _canonical(self) -> dict[str, str]:
        def rank(code: str) -> tuple[bool, bool, str]:
            course = self.courses[code]
            return not course.listed, course.rules.see is not None, code

        return {
            code: min((twin for twin in self.twins(code) if twin in self.courses), key=rank)
            for code, course in self.courses.items()
            if course.rules.same_as
        }

    def description(self, code: str) -> str:
        """The course's description, or that of the course which it refers to."""
        course = self.courses[code]
        return (self.find(course.rules.see or code) or course).description

    def credits(self, code: str) -> float:
        """What a course counts for unless a transcript says otherwise."""
        if code not in self._credits:
            course = self.find(code)
            usual = course.usual_credits(self.description(course.code)) if course else None
            self._credits[code] = self.institution.default_credits if usual is None else usual
        return self._credits[code]

    @cached_property
    def _credits(self) -> dict[str, float]:
        return {}

    def is_graduate(self, code: str) -> bool:
        level, number = self.institution.graduate_level, self.courses[code].number
        return level is not None and number is not None and number >= level

    @cached_property
    def unlocks(self) -> dict[str, list[str]]:
        """For each code, the courses whose prerequisites name it or one of its twins."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for course in self.courses.values():
            for named in courses_named(course.rules.prerequisite):
                for twin in self.twins(named):
                    found[twin][course.code] = None
        return {code: list(later) for code, later in found.items()}

    @cached_property
    def _selected(self) -> dict[Selector, frozenset[str]]:
        return {}

    def select(self, selector: Selector) -> frozenset[str]:
        """The codes that a selector matches: `CS 225`, `CS 4xx`, `CS 300+`, `CS *`, `* 3xx`."""
        if selector not in self._selected:
            self._selected[selector] = frozenset(self._select(selector))
        return self._selected[selector]

    @cached_property
    def _by_prefix(self) -> dict[str, list[Course]]:
        grouped: dict[str, list[Course]] = defaultdict(list, {"*": list(self.courses.values())})
        for code, course in self.courses.items():
            grouped[code_key(split_code(code)[0] or course.subject)].append(course)
        return dict(grouped)

    def _select(self, selector: Selector) -> list[str]:
        if isinstance(selector, Having):
            wanted = selector.attribute.casefold()
            return [
                code
                for code, course in self.courses.items()
                if any(wanted == attribute.casefold() for attribute in course.attributes)
            ]
        if named := self.find(selector):
            return [named.code]
        match = _PATTERN.fullmatch(selector.strip())
        if not match:
            return []
        courses, digits = self._by_prefix.get(code_key(match[1]), []), match[2].lower()
        if digits.endswith("+"):
            return [course.code for course in courses if (course.number or 0) >= int(digits[:-1])]
        shape = re.compile(digits.replace("x", r"\d").replace("*", r"\d*"))
        return [course.code for course in courses if shape.fullmatch(course.digits)]

    def find_program(self, name: str, catalog_year: int | None = None) -> Program | None:
        """By code or name: the version in force in that catalogue year, or else the latest."""
        key = code_key(name)
        versions = sorted(
            (each for each in self.programs if key in (code_key(each.code), code_key(each.name))),
            key=lambda each: each.catalog_year or 0,
        )
        in_force = [each for each in versions if (each.catalog_year or 0) <= (catalog_year or 9999)]
        return in_force[-1] if in_force else next(iter(versions), None)
