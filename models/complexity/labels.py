"""Each course's known level: the institution's word, or else its third by mean grade."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from data.catalog import Catalog
from data.dataset import Dataset
from models.complexity.levels import LEVELS, Floats
from models.complexity.outcomes import Outcome, course_outcomes

HEAVY_WITHDRAWAL = 0.2
_PLENTY, _SOME = 100, 20
_FEWEST_COURSES, _FEWEST_LABELS = 6, 15


def stated_level(catalog: Catalog, code: str) -> int | None:
    """The `complexity` column of the course, or of a code that it is cross-listed with."""
    twins = filter(None, map(catalog.find, catalog.twins(code)))
    return next((LEVELS.index(twin.complexity) for twin in twins if twin.complexity), None)


@dataclass(frozen=True)
class Bands:
    """The mean grades that cut the institution's well-attested courses into thirds."""

    hard_below: float
    easy_above: float
    enough: int
    """The grades that a course needs for its own mean to settle its level."""

    @classmethod
    def of(cls, outcomes: Collection[Outcome]) -> Self | None:
        sizes = np.array([outcome.graded for outcome in outcomes])
        enough = _PLENTY if 2 * (sizes >= _PLENTY).sum() >= (sizes >= _SOME).sum() else _SOME
        means = [outcome.adjusted for outcome in outcomes if outcome.graded >= enough]
        if len(means) < _FEWEST_COURSES:
            return None
        lower, upper = np.quantile(means, [1 / 3, 2 / 3]).tolist()
        return cls(lower, upper, enough) if lower < upper else None

    def level(self, outcome: Outcome) -> int:
        third = (outcome.adjusted <= self.easy_above) + (outcome.adjusted <= self.hard_below)
        return min(third + (outcome.withdrawn_share >= HEAVY_WITHDRAWAL), 2)

    def chances(self, outcome: Outcome, blur: float = 0.0) -> Floats:
        """Of each level, were the course's mean known exactly. `blur` is in middle-band widths."""
        width = self.easy_above - self.hard_below
        mean = NormalDist(outcome.adjusted, max(outcome.error, max(blur, 0.1) * width))
        high, not_low = mean.cdf(self.hard_below), mean.cdf(self.easy_above)
        if outcome.withdrawn_share >= HEAVY_WITHDRAWAL:
            high, not_low = not_low, 1.0
        return np.array([1 - not_low, not_low - high, high])


@dataclass(frozen=True)
class Labels:
    """All by canonical code."""

    stated: dict[str, int]
    outcomes: dict[str, Outcome]
    bands: Bands | None

    @classmethod
    def of(cls, dataset: Dataset, hidden: Collection[str] = ()) -> Self:
        catalog = dataset.catalog
        codes = sorted(set(map(catalog.canonical, catalog.courses)).difference(hidden))
        levels = {code: stated_level(catalog, code) for code in codes}
        outcomes = course_outcomes(dataset, hidden)
        stated = {code: level for code, level in levels.items() if level is not None}
        listed = [each for code, each in outcomes.items() if catalog.courses[code].listed]
        return cls(stated, outcomes, Bands.of(listed) or Bands.of(outcomes.values()))

    def levels(self) -> dict[str, int]:
        """The courses whose level is settled."""
        bands = self.bands
        derived = {
            code: bands.level(outcome)
            for code, outcome in self.outcomes.items()
            if bands and outcome.graded >= bands.enough
        }
        return dict(sorted((derived | self.stated).items()))

    def shortage(self) -> str | None:
        """Why these labels cannot teach a model to rate from the catalogue, if they cannot."""
        levels = list(self.levels().values())
        if len(set(levels)) == 1 and len(levels) > 1:
            return f"all {len(levels)} courses with a known level are {LEVELS[levels[0]]}"
        if len(levels) < _FEWEST_LABELS:
            return f"{len(levels)} courses have a known level, and learning needs {_FEWEST_LABELS}"
        return None

    def targets(self) -> dict[str, tuple[float, float, float]]:
        """For regression: how far a course is above low and above medium, and how noisy that is.

        Soft targets keep how near a course lies to a cut, and let thinly graded courses teach too.
        """
        found = {}
        for code, outcome in self.outcomes.items():
            if self.bands:
                _, medium, high = self.bands.chances(outcome, blur=1.0)
                found[code] = (medium + high, high, 30 / outcome.graded)
        return found | {code: (level > 0, level > 1, 0.0) for code, level in self.stated.items()}
