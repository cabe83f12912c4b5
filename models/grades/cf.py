"""The CF grader: a student's mean, plus how their nearest peers did against their own means."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from models.grades.history import Array, Attempts, Histories

NEIGHBOURS = 10
TOO_FEW_PEERS = 3

_MOST_TAKERS, _MOST_CELLS = 3000, 2_000_000


@dataclass(frozen=True)
class CfGrades:
    predicted: Array
    """NaN where the course is already studied, or there is not enough data."""
    neighbours: Array
    """How many peers each prediction rests on."""
    already_studied: Array


@dataclass(frozen=True, eq=False)
class CfGrader:
    """Holds the peers' latest marks under shuffled numbers, grouped by course, latest first."""

    course_takers: Array
    peer: Array
    mark: Array

    @classmethod
    def fit(cls, attempts: Attempts, size: int, random: np.random.Generator) -> Self:
        latest = attempts.latest
        students, peer = np.unique(latest.student, return_inverse=True)
        peer = random.permutation(len(students))[peer]
        order = np.lexsort((peer, -latest.time, latest.course))
        takers = np.bincount(latest.course, minlength=size)
        return cls(takers, peer[order].astype(np.int32), latest.points[order].astype(np.float32))

    @cached_property
    def _starts(self) -> Array:
        return np.append(0, np.cumsum(self.course_takers))

    @cached_property
    def _unit_marks(self) -> sparse.csr_array:
        """Courses by peers, and a last peer with no marks for padding to point at."""
        lengths = np.sqrt(np.bincount(self.peer, self.mark**2))
        values = (self.mark / np.maximum(lengths, 1e-9)[self.peer]).astype(np.float32)
        shape = (len(self.course_takers), len(lengths) + 1)
        return sparse.csr_array((values, self.peer, self._starts), shape=shape)

    @cached_property
    def _takers(self) -> tuple[Array, Array]:
        """For each course, its latest takers and their marks less their own means."""
        takers = self.course_takers
        taken = max(int(np.count_nonzero(takers)), 1)
        width = min(int(takers.max()), _MOST_TAKERS, _MOST_CELLS // taken)
        offset = np.arange(max(width, NEIGHBOURS + 1))
        rows = np.where(offset < takers[:, None], self._starts[:-1, None] + offset, -1)
        means = np.bincount(self.peer, self.mark) / np.maximum(np.bincount(self.peer), 1)
        excess = np.append(self.mark - means[self.peer], 0).astype(np.float32)
        return np.append(self.peer, [len(means)]).astype(np.int32)[rows], excess[rows]

    def predict(self, histories: Histories, targets: Array) -> CfGrades:
        """`targets` has a row of courses for each student."""
        latest = histories.latest
        studied = ((targets[:, :, None] == histories.course[:, None]) & latest[:, None]).any(2)
        own = sparse.csr_array(
            (histories.points[latest], (np.nonzero(latest)[0], histories.course[latest])),
            shape=(len(targets), len(self.course_takers)),
            dtype=np.float32,
        )
        # The student's own length would scale all of their cosines alike, so it is left out.
        similarity = (own @ self._unit_marks).toarray()
        means = (histories.points * latest).sum(1) / np.maximum(latest.sum(1), 1)
        predicted, neighbours = np.full(targets.shape, np.nan), np.zeros(targets.shape, int)
        peers, excess = self._takers
        wanted = ~studied & (self.course_takers[targets] > TOO_FEW_PEERS)
        for student in np.flatnonzero(wanted.any(1)):
            columns = np.flatnonzero(wanted[student])
            courses = targets[student, columns]
            cosines = similarity[student].take(peers[courses])
            nearest = np.argpartition(cosines, -NEIGHBOURS)[:, -NEIGHBOURS:]
            weights = np.maximum(np.take_along_axis(cosines, nearest, 1), 0)
            total = weights.sum(1)
            shift = (weights * excess[courses[:, None], nearest]).sum(1)
            predicted[student, columns] = means[student] + shift / np.where(total, total, np.nan)
            neighbours[student, columns] = (weights > 0).sum(1)
        return CfGrades(predicted, neighbours, studied)
