"""Which courses a plan should choose, where the rules leave a choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from data.catalog import Catalog
from data.courses import Course
from data.grading import Status
from data.prose.vocabulary import plain_name
from data.rules import courses_named
from models.degree.audit import Audit
from models.degree.offerings import offerings
from models.degree.rulebook import rulebook
from models.degree.transcript import Transcript

_STEM = 6


@dataclass(frozen=True)
class Preferences:
    """What the trained models think of each course. A plan needs none of it."""

    suits: Mapping[str, float] = field(default_factory=dict)
    """From 0 to 1."""
    hardness: Mapping[str, int] = field(default_factory=dict)
    """0, 1 or 2."""


@lru_cache(maxsize=2)
def _drawbacks(catalog: Catalog) -> dict[str, float]:
    """What makes a course a poor choice for anyone, per credit."""
    timetable, calendar, found = offerings(catalog), catalog.calendar, {}
    regular = calendar.regular_seasons
    for code, course in catalog.courses.items():
        usual = [x.regularity for season, x in timetable.rhythms(code).items() if season in regular]
        regularity = max(usual, default=0.0)
        low, high = course.credit_range or (0, 0)
        found[code] = (
            0.6 * (1 - regularity)
            + 8.0 * (course.rules.shell or not course.listed)
            + 0.5 * course.rules.repeatable
            + 0.5 * (high - low > 1)
            + 0.5 * (course.level == 0 and len(course.digits) > 2)
            + 1.0 * (catalog.credits(code) < catalog.institution.default_credits)
            + 0.01 * (course.rules.see is not None)
        )
    return found


class Costs:
    """A course costs 1 a credit, and more the less an advisor would choose it for this student."""

    def __init__(self, audit: Audit, preferences: Preferences) -> None:
        transcript = audit.transcript
        self.catalog, self.preferences, self._named = transcript.catalog, preferences, audit.named
        self._drawbacks = _drawbacks(self.catalog)
        self.registered = {
            each.course: each.term for each in transcript.attempts if each.status is Status.PLANNED
        }
        profile = transcript.record.profile
        self._dismissed = {*profile.dismissed, *profile.self_reported}
        coming = [code for code in audit.required if code in self.catalog.courses]
        had = [each.course for each in transcript.credits if each.course in self.catalog.courses]
        self._reached: dict[str, int] = {}
        """The level that the student has, or will have, come to in each subject."""
        for course in (self.catalog.courses[code] for code in (*had, *coming)):
            level = max(self._reached.get(course.subject, 0), course.level or 0)
            self._reached[course.subject] = level
        for course in filter(None, map(self.catalog.find, audit.named)):
            # Whichever of the alternatives is chosen, an introduction beside it adds little.
            level = min(course.level or 0, 200)
            self._reached[course.subject] = max(self._reached.get(course.subject, 0), level)
        self._covered = _covered(audit, had, coming) - audit.named
        advanced = max(self._reached.values(), default=0) >= 300
        names = (plain_name(each.program.name) for each in audit.programs if advanced)
        self._fields = [name.split()[0][:_STEM] for name in names if name]
        self._for_hardness = [0, 0.1 * struggle(transcript), 0.1 + 0.5 * struggle(transcript)]

    def rate(self, code: str) -> float:
        """Per credit."""
        if code in self.registered:
            return 0.05
        course = self.catalog.courses[code]
        level, reached = course.level or 0, self._reached.get(course.subject, 0)
        cost = 1 + 0.8 * (1 - self.preferences.suits.get(code, 0.5))
        cost += self._for_hardness[self.preferences.hardness.get(code, 1)]
        cost += 3.0 * (code in self._dismissed)
        if code in self._named:
            return cost
        backwards = code in self._covered or (level <= 100 and self._is_past(course))
        leap = max(0, level - max(reached, 100) - 100) / 100
        return cost + self._drawbacks[code] + 0.9 * backwards + 0.15 * leap

    def _is_past(self, introduction: Course) -> bool:
        """Whether the student is beyond its subject, under any of its codes, or studies the field
        that its title names: other departments have their own introductions to computing."""
        twins = filter(None, map(self.catalog.find, introduction.rules.same_as))
        if any(self._reached.get(each.subject, 0) >= 200 for each in (introduction, *twins)):
            return True
        return any(field in introduction.title.casefold() for field in self._fields)

    def of(self, code: str) -> float:
        return self.rate(code) * self.catalog.credits(code) + 0.6


def _covered(audit: Audit, had: list[str], coming: list[str]) -> set[str]:
    """Courses whose ground the student's own cover: those that lead to them, overlap with them, or
    are accepted in their place at the same level."""
    catalog, found = audit.transcript.catalog, set[str]()
    alternatives = rulebook(catalog).alternatives
    for code in (*had, *coming):
        course = catalog.courses[code]
        found.update(course.rules.excludes)
        found.update(courses_named(course.rules.prerequisite) if code in had else ())
        for other in filter(None, map(catalog.find, alternatives.get(code, ()))):
            if other.subject == course.subject and (other.level or 0) <= min(
                course.level or 0, 300
            ):
                found.add(other.code)
    for each in audit.programs:
        named = (catalog.find(slot.course or "") for slot in each.assignment.blueprint.slots)
        found.update(course.code for course in named if course and (course.level or 0) <= 200)
    return found


def struggle(transcript: Transcript) -> float:
    """From 0 in the top fifth of the scale to 1 at its middle."""
    bottom, top = transcript.catalog.institution.grades.bounds
    share = 1.0 if transcript.gpa is None else (transcript.gpa - bottom) / (top - bottom)
    return min(1.0, max(0.0, (0.8 - share) / 0.3))
