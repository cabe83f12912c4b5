"""What the catalogue says about how courses resemble each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from data.rules import courses_named
from models.grades.history import Array
from models.space import Space


@dataclass(frozen=True)
class Likeness:
    """For each student, a matrix of some courses against others."""

    course: Array
    subject: Array
    text: Array
    prerequisite: Array


class Curriculum:
    """Numbers the courses. Cross-listed codes share the row of their canonical code."""

    def __init__(self, space: Space, known: Sequence[str] = ()) -> None:
        """`known` are the rows of a saved model, after which newer courses are added."""
        catalog = self.catalog = space.catalog
        self.codes = list(dict.fromkeys([*known, *catalog.courses]))
        place = {code: row for row, code in enumerate(self.codes)}
        self.row = {code: place[catalog.canonical(code)] for code in self.codes}
        self.size = max(len(self.codes), 1)  # Padding points at row zero, so there must be one.
        listed = [place[code] for code in catalog.courses]
        courses = catalog.courses.values()

        self.vectors = np.zeros((self.size, space.courses.vectors.shape[1]), np.float32)
        self.vectors[listed] = space.courses.vectors
        self.level = np.zeros(self.size, int)
        self.level[listed] = [(course.level or 0) // 100 for course in courses]
        self.subject = -1 - np.arange(self.size)  # A course with no subject shares none.
        subjects: dict[str, int] = {}
        for row, course in zip(listed, courses, strict=True):
            if course.subject:
                self.subject[row] = subjects.setdefault(course.subject, len(subjects))
        self._links = self._prerequisite_links()

    def _prerequisite_links(self) -> sparse.csr_array:
        """Cosines between the sets {course, its prerequisites}, which make a valid covariance."""
        pairs = {
            (self.row[code], self.row[named])
            for code, course in self.catalog.courses.items()
            for named in courses_named(course.rules.prerequisite)
            if named in self.row
        }
        later, earlier = np.array(
            [pair for pair in pairs if pair[0] != pair[1]] or np.zeros((0, 2), int)
        ).T
        shape = (self.size, self.size)
        counts = np.bincount(later, minlength=self.size)
        needs = sparse.csr_array((counts[later] ** -0.5, (later, earlier)), shape=shape)
        sets = (needs + sparse.eye_array(self.size)) * np.where(counts, 0.5**0.5, 1)[:, None]
        return sparse.csr_array(sets @ sets.T, dtype=np.float32)

    def rows(self, codes: Sequence[str]) -> Array:
        """As the targets of one student."""
        return np.array([[self.row[code] for code in codes]], int)

    def likeness(self, these: Array, those: Array) -> Likeness:
        left, right = these[:, :, None], those[:, None, :]
        rows, row_of = np.unique(those, return_inverse=True)
        links = self._links[rows].toarray()
        return Likeness(
            course=left == right,
            subject=self.subject[left] == self.subject[right],
            text=self.vectors[these] @ self.vectors[those].swapaxes(1, 2),
            prerequisite=links[row_of[:, None, :], left],
        )
