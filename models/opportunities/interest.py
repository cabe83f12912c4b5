"""Scores opportunities for one student as a sum of named parts."""

from datetime import date
from functools import lru_cache

import numpy as np

from data.grading import Status
from data.recommendations import Scored
from data.records import Attempt, StudentRecord
from models.embedder import unit
from models.grades.history import Array
from models.grades.predictor import GradePredictor
from models.opportunities.signals import COURSES, PROGRAM, Signal, Signals, weighed
from models.search.content import is_orientation
from models.search.topics import Match, Shelf
from models.search.words import Titles
from models.space import Space

GRADES = "Interest shown by grades"
_RELATED = 0.29
"""The cosine below which a listing is not said to relate to a course."""
_POOR = -1.0
"""The z-score from which a course is no reason to do more of the same."""
_FEW_GRADES = 4
_RELATES = "It relates to "


class ListingShelf(Shelf):
    close, near_best = 0.35, 0.08

    def __init__(self, space: Space) -> None:
        listings = space.catalog.opportunities
        titles = Titles({each.id: each.title for each in listings.values()})
        super().__init__(space.opportunities, space.embedder, titles, lambda x: listings[x].text)


@lru_cache(maxsize=2)
def listing_shelf(space: Space) -> Shelf:
    return ListingShelf(space)


def _joined(sentences: list[str]) -> str:
    if len(sentences) == 2 and all(each.startswith(_RELATES) for each in sentences):
        return f"{sentences[0][:-1]}, and to {sentences[1].removeprefix(_RELATES)}"
    return " ".join(sentences)


class InterestScores(Signals):
    def __init__(
        self,
        space: Space,
        predictor: GradePredictor,
        record: StudentRecord,
        today: date,
        topic: Match | None = None,
        grades_only: bool = False,
    ) -> None:
        super().__init__(space, listing_shelf(space), record)
        self.topic, self._vectors = topic, space.opportunities.vectors
        self._standings = predictor.standings(record)
        studied = (Status.PASSED, Status.CREDIT, Status.IN_PROGRESS, Status.PLANNED)
        self._courses = {
            each.course: each
            for each in record.attempts
            if each.status in studied and each.course in space.courses.row
            if not is_orientation(space.catalog.courses[each.course].title)
        }
        self._interests = predictor.interests(record)
        self.add([self._grades(), self._topic(topic, 4.0)])
        if not grades_only:
            self.add([self._coursework(), self._program(0.6), self._stated(2.0), self._liked()])
        self.personal = bool(self.signals)
        """False where nothing is known of what the student wants."""
        if not grades_only:
            self.add([self._dislikes(), self._timing(today)])

    def _coursework(self) -> Signal | None:
        """What a student chose to study, the courses in which they did well counting most."""
        if not self._courses:
            return None
        catalog, codes = self.space.catalog, list(self._courses)
        # A course that went badly counts a little against its topic.
        merit = np.clip(self._merits(codes) - _POOR, -0.3, None)
        weights = merit * np.clip([catalog.credits(code) for code in codes], 0.5, 3)
        if weights.sum() <= 0:
            return None
        centre = unit(weights @ (self.space.courses.of(codes) - self.space.courses.common))
        values = weighed(self._vectors @ centre, 1.0)
        return Signal(COURSES, values, lambda item: self._course_sentence(item, codes))

    def _grades(self) -> Signal | None:
        """The holistic regressor's predicted grade for the opportunity, read as interest."""
        if self._interests is None:
            return None
        count, usual = len(self._standings), np.mean(list(self._standings.values()))
        strong = [code for code in self._courses if self._standings.get(code, -np.inf) > usual]
        values = weighed(self._vectors @ self._interests, count / (count + _FEW_GRADES))
        return Signal(GRADES, values, lambda item: self._course_sentence(item, strong))

    def _closest(self, item: int, codes: list[str]) -> list[Attempt]:
        cosines = self.space.courses.of(codes) @ self._vectors[item]
        merits = self._merits(codes)
        order = np.argsort(-(cosines + 0.05 * merits))
        supports = (cosines >= _RELATED) & (merits > _POOR)
        return [self._courses[codes[place]] for place in order[supports[order]][:2]]

    def _merits(self, codes: list[str]) -> Array:
        """The z-scores, where a course with no grade counts as a little below average."""
        return np.clip([self._standings.get(code, -0.3) for code in codes], -2.5, 1.5)

    def _course_sentence(self, item: int, codes: list[str]) -> str:
        closest = self._closest(item, codes)
        return f"{_RELATES}{self.course_in_words(closest[0])}." if closest else ""

    def scored(self, item: int) -> Scored:
        opportunity = self.space.catalog.opportunities[self.space.opportunities.ids[item]]
        parts = self.parts(item)
        support = sorted((part for part in parts if part.value > 0), key=lambda part: -part.value)
        # The student's own grades make the better reason, so the program is named last.
        support.sort(key=lambda part: part.name == PROGRAM)
        reasons = list(dict.fromkeys(part.evidence for part in support if part.evidence))
        views = {}
        if by_grades := next((part for part in parts if part.name == GRADES), None):
            side = "Above" if by_grades.value > 0 else "Below"
            views["holistic"] = f"{side} average interest, going by your grades"
        fallback = (
            "It is a loose match to your record as a whole." if support else "It adds variety."
        )
        return Scored(
            id=opportunity.id,
            title=opportunity.title,
            score=sum(part.value for part in parts),
            parts=parts,
            reason=_joined(reasons[:2]) or fallback,
            examples=[each.course for each in self._closest(item, list(self._courses))],
            views=views,
        )
