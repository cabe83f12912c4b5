"""Which courses a plan should choose, where the rules leave a choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from data.catalog import Catalog
from data.grading import Status
from data.rules import courses_named
from models.degree.offerings import offerings
from models.degree.transcript import Transcript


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
    year = [calendar.next]
    while len(year) < 2 * len(calendar.regular_seasons):
        year.append(calendar.after(year[-1]))
    for code, course in catalog.courses.items():
        regularity = max(timetable.regularity(code, term) for term in year)
        low, high = course.credit_range or (0, 0)
        found[code] = (
            0.6 * (1 - regularity)
            + 8.0 * (course.rules.shell or not course.listed)
            + 0.5 * course.rules.repeatable
            + 0.5 * (high - low > 1)
            + 0.5 * (course.level == 0 and len(course.digits) > 2)
            + 0.5 * (catalog.credits(code) < catalog.institution.default_credits - 1)
            + 0.01 * (course.rules.see is not None)
        )
    return found


class Costs:
    """A course costs 1 a credit, and more the less an advisor would choose it for this student."""

    def __init__(self, transcript: Transcript, preferences: Preferences) -> None:
        self.catalog, self.preferences = transcript.catalog, preferences
        self._drawbacks = _drawbacks(self.catalog)
        self.registered = {
            each.course: each.term for each in transcript.attempts if each.status is Status.PLANNED
        }
        self._dismissed = set(transcript.record.profile.dismissed)
        self._dismissed.update(transcript.record.profile.self_reported)
        self._behind: set[str] = set()
        """Courses that lead to one that the student already has, or overlap with it."""
        self._reached: dict[str, int] = {}
        for credit in transcript.credits:
            if course := self.catalog.courses.get(credit.course):
                self._behind.update(courses_named(course.rules.prerequisite), course.rules.excludes)
                self.reach(course.code)

    def reach(self, code: str) -> None:
        """Notes that the student has, or will have, come this far in a subject."""
        course = self.catalog.courses[code]
        self._reached[course.subject] = max(self._reached.get(course.subject, 0), course.level or 0)

    def rate(self, code: str) -> float:
        """Per credit."""
        if code in self.registered:
            return 0.05
        course = self.catalog.courses[code]
        level, reached = course.level or 0, self._reached.get(course.subject, 0)
        backwards = code in self._behind or (level <= 100 and reached >= 200)
        return (
            1.0
            + self._drawbacks[code]
            + 0.8 * (1 - self.preferences.suits.get(code, 0.5))
            + 0.9 * backwards
            + 0.15 * max(0, level - max(reached, 100) - 100) / 100
            + 3.0 * (code in self._dismissed)
        )

    def of(self, code: str) -> float:
        return self.rate(code) * self.catalog.credits(code) + 0.6
