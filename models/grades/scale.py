"""An institution's grades in standard units, so that one set of defaults fits every scale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from data.grading import GradeScale
from models.grades.history import Array

_TAIL_START, _TAIL_SLOPE = -1.0, 0.6
_BINS = 20


@dataclass(frozen=True)
class StandardScale:
    grades: GradeScale
    mean: float
    spread: float

    @classmethod
    def fit(cls, grades: GradeScale, points: Array, counts: Array) -> Self:
        """With no grades to go by, assumes a mean somewhat over halfway from pass to top."""
        bottom, top = grades.bounds
        above = (top - grades.pass_points) or (top - bottom) or 1.0
        guess = top - (0.3 if grades.letters else 0.5) * above
        total = counts.sum() + 1
        mean = (points @ counts + guess) / total
        variance = ((points - mean) ** 2 @ counts + (0.3 * above) ** 2) / total
        return cls(grades, float(mean), float(np.sqrt(variance)))

    def standard(self, points: Array) -> Array:
        return np.asarray((points - self.mean) / self.spread)

    def points(self, standard: Array) -> Array:
        points: Array = np.clip(self.mean + self.spread * standard, *self.grades.bounds)
        return points

    def tempered(self, points: Array) -> Array:
        """Standard units with the low tail drawn in. A zero usually means that the student stopped
        attending, and says less about their next grade than its distance suggests."""
        standard = self.standard(points)
        drawn_in: Array = np.maximum(standard, _TAIL_START + (standard - _TAIL_START) * _TAIL_SLOPE)
        return drawn_in

    @cached_property
    def edges(self) -> Array:
        """The boundaries between the cells of a histogram of grades. One is the pass mark."""
        if self.grades.letters:
            halfway: Array = (self.levels[1:] + self.levels[:-1]) / 2
            return halfway
        inner = np.linspace(*self.grades.bounds, _BINS + 1)[1:-1].round(9)
        return np.union1d(inner, [self.grades.pass_points])

    @cached_property
    def levels(self) -> Array:
        """The grade that stands for each cell."""
        if self.grades.letters:
            return np.unique(list(self.grades.letters.values()))
        bottom, top = self.grades.bounds
        middles: Array = (np.append(bottom, self.edges) + np.append(self.edges, top)) / 2
        return middles

    def cell(self, points: Array) -> Array:
        return np.searchsorted(self.edges, points, side="right")

    def attainable(self, points: Array) -> Array:
        """The nearest grade that can be given."""
        return self.levels[self.cell(points)] if self.grades.letters else points
