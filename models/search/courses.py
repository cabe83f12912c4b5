"""The courses that are about a topic, like another course, or to be avoided."""

from functools import lru_cache

import numpy as np

from data.index import SearchIndex
from models.search.topics import PLAINLY, Mask, Match, Shelf, readings
from models.search.words import catalog_words
from models.space import Space

_ALIKE, _AVOIDED = 0.45, 0.42
_SUBJECT_LEAST, _SUBJECT_SHARE = 10, 0.25
"""A subject with this many avoided courses, and this share of them, is avoided whole."""


class CourseShelf(Shelf):
    def __init__(self, space: Space) -> None:
        self.catalog, self.words = space.catalog, catalog_words(space.catalog)
        super().__init__(space.courses, space.embedder, self.words.titles, space.content)

    def filed_under(self, text: str) -> set[str]:
        subject = self.words.subject(text)
        return self.words.subjects[subject] if subject else set()

    def resembling(self, code: str, among: Mask, index: SearchIndex | None) -> Match:
        vector = self.points.of([code])[0]
        cosines, near = self.points.vectors @ vector, self.nearest(vector, among, index)
        floor = np.clip(cosines.max(where=near, initial=0) - self.near_best, self.close, _ALIKE)
        alike = near & (cosines >= floor)
        return Match(cosines, alike, cosines >= PLAINLY, np.full(len(alike), code))

    def touching(self, topic: str) -> set[str]:
        """The courses that someone who wants to avoid the topic would rather not see."""
        found = set[str]()
        for name in readings(topic):
            close = np.flatnonzero(self.closeness(name) >= _AVOIDED)
            found.update(self.titled(name), self.filed_under(name))
            found.update(self.points.ids[row] for row in close)
        for codes in self.words.subjects.values():
            if len(found & codes) >= max(_SUBJECT_LEAST, _SUBJECT_SHARE * len(codes)):
                found |= codes
        return {twin for code in found for twin in self.catalog.twins(code)}


@lru_cache(maxsize=2)
def course_shelf(space: Space) -> CourseShelf:
    return CourseShelf(space)
