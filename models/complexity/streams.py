"""Streams: which courses carry on from a course, by prerequisites, subject and text."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property

from data.codes import code_key
from data.courses import Course
from data.rules import courses_named
from models.complexity.levels import LEVELS
from models.degree.offerings import offerings
from models.space import Space

_PART = re.compile(r"[\s,:(-]*(?:part )?\b(i{1,3}|iv|v|[1-5])\)?$")
_PARTS = ("i", "ii", "iii", "iv", "v")
_ALIKE = 0.5


@dataclass(frozen=True)
class Link:
    course: str
    strength: float
    why: str
    """Follows the later course's code: "builds on CS 124"."""


def _series(course: Course) -> tuple[str, int]:
    """`Calculus II` as ("calculus", 2). A title without a number is the first part."""
    title = course.title.lower()
    if not (match := _PART.search(title)):
        return title, 1
    part = int(match[1]) if match[1].isdigit() else _PARTS.index(match[1]) + 1
    return title[: match.start()], part


@dataclass(frozen=True, eq=False)
class Streams:
    space: Space
    _links: dict[str, list[Link]] = field(default_factory=dict)

    @cached_property
    def _open(self) -> dict[str, Course]:
        """The courses worth pointing anyone to: listed, and taught in class."""
        courses = self.space.catalog.courses
        return {
            code: each for code, each in courses.items() if each.listed and not each.rules.shell
        }

    def _runs(self, code: str) -> bool:
        catalog = self.space.catalog
        return offerings(catalog).next_run(code, catalog.calendar.next) is not None

    @cached_property
    def _by_subject(self) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for code, course in self._open.items():
            grouped.setdefault(code_key(course.subject), []).append(code)
        return grouped

    def _likeness(self, code: str, others: list[str]) -> dict[str, float]:
        points = self.space.courses
        return dict(zip(others, (points.of(others) @ points.of([code])[0]).tolist(), strict=True))

    def needs(self, later: str, earlier: str) -> bool:
        return later in self.space.catalog.unlocks.get(earlier, ())

    def following(self, code: str) -> list[Link]:
        """The steps up from a course, the most direct first."""
        if code not in self._links:
            self._links[code] = self._find_following(code)
        return self._links[code]

    def _find_following(self, code: str) -> list[Link]:
        catalog = self.space.catalog
        course = catalog.courses[code]
        unlocked = [later for later in catalog.unlocks.get(code, ()) if later in self._open]
        candidates = list(
            dict.fromkeys(unlocked + self._by_subject.get(code_key(course.subject), []))
        )
        barred = {*catalog.twins(code), *course.rules.excludes}
        barred.update(courses_named(course.rules.prerequisite))
        links = [
            link
            for later, likeness in self._likeness(code, candidates).items()
            if later not in barred and (link := self._link(course, self._open[later], likeness))
        ]
        distinct: dict[str, Link] = {}
        for link in sorted(links, key=lambda link: (-link.strength, link.course)):
            distinct.setdefault(catalog.canonical(link.course), link)
        return [link for link in distinct.values() if self._runs(link.course)]

    def _link(self, course: Course, later: Course, likeness: float) -> Link | None:
        catalog = self.space.catalog
        if course.code in later.rules.excludes:
            return None
        if catalog.is_graduate(later.code) and not catalog.is_graduate(course.code):
            return None
        same_subject = later.subject == course.subject
        title, part = _series(course)
        sequel = same_subject and bool(title) and _series(later) == (title, part + 1)
        climb = ((later.level or 0) - (course.level or 0)) / 100
        if course.complexity and later.complexity and course.level is None:
            climb = LEVELS.index(later.complexity) - LEVELS.index(course.complexity)
        required = self.needs(later.code, course.code)
        if required and climb >= 0:
            why = f"{'continues' if sequel else 'builds on'} {course.code}"
        elif sequel:
            why = f"continues {course.code}"
        elif course.code in later.rules.recommended:
            why = f"recommends {course.code} first"
        elif same_subject and climb == 1 and likeness >= _ALIKE:
            why = f"goes further with the topics of {course.code}"
        else:
            return None
        # A course that many others need is the stream's main channel.
        opens = math.log1p(len(catalog.unlocks.get(later.code, ())))
        strength = required + 1.5 * sequel + 0.6 * same_subject + likeness + 0.2 * opens
        return Link(later.code, strength - 0.25 * max(climb - 1, 0), why)

    def path(self, code: str, length: int = 3) -> list[str]:
        """The main line onwards from a course, which it starts with."""
        path = [code]
        while len(path) <= length:
            onwards = (link.course for link in self.following(path[-1]) if link.course not in path)
            if (later := next(onwards, None)) is None:
                break
            path.append(later)
        return path

    def alongside(self, code: str) -> list[str]:
        """Courses that practise much the same material at no higher level, the closest first."""
        catalog = self.space.catalog
        course = catalog.courses[code]
        easier = set(courses_named(course.rules.prerequisite))
        onwards = self.path(code, 1)
        peers = [
            other
            for other in self._by_subject.get(code_key(course.subject), [])
            if self._open[other].level == course.level
            and (self._open[other].number or 0) > (course.number or 0)
            and other not in easier
            and other not in onwards
        ]
        likeness = self._likeness(code, peers)
        return sorted(
            (each for each in peers if likeness[each] >= 0.6 and self._runs(each)),
            key=lambda each: -likeness[each],
        )
