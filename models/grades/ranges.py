"""A prediction with its 80% range and chance of passing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import ndtr, ndtri

from models.grades.graders import Assessment, Graders
from models.grades.history import Array
from models.grades.scale import StandardScale

COVERAGE = 0.8
_REHEARSED_COVERAGE = 0.81
"""Past grades also tuned the model, so ranges hold slightly more of them than of new ones."""


@dataclass(frozen=True, eq=False)
class Outlook:
    """In grade points, for each of some courses."""

    predicted: Array
    low: Array
    high: Array
    passing: Array

    @classmethod
    def on(
        cls, scale: StandardScale, predicted: Array, low: Array, high: Array, passing: Array
    ) -> Self:
        """With ends that are grades of the scale, on either side of the prediction."""
        low, high = np.minimum(low, predicted), np.maximum(high, predicted)
        low, high = scale.attainable(low), scale.attainable(high)
        if scale.grades.letters:
            levels = scale.levels
            low = np.minimum(low, levels[np.searchsorted(levels, predicted, side="right") - 1])
            high = np.maximum(high, levels[np.searchsorted(levels, predicted)])
        return cls(predicted, low, high, np.clip(passing, 0.01, 0.99))


def best_stretch(stretched: Callable[[float], Outlook], points: Array, weight: Array) -> float:
    """Conformal calibration: the factor whose ranges come nearest to holding enough of `points`."""

    def miss(factor: float) -> float:
        outlook = stretched(factor)
        held = (outlook.low <= points) & (points <= outlook.high)
        share = float(np.average(held, weights=weight))
        return abs(share - _REHEARSED_COVERAGE) + 1e-3 * abs(factor - 1)

    return float(min(np.geomspace(0.4, 2, 130), key=miss))


def from_distributions(graders: Graders, assessment: Assessment) -> Outlook:
    """For one student where there is no cohort to calibrate on.

    Each course's grades are read as slices of a bell curve, and the student as a narrower bell
    curve moved along it. So the range keeps the course's own skew and never leaves the scale.
    """
    scale, targets = graders.scale, assessment.targets[0]
    shares, levels = graders.profiles.shares(targets, scale), scale.standard(scale.levels)
    mean = shares @ levels
    spread = np.sqrt(np.maximum(shares @ levels**2 - mean**2, 0.1))
    rest = graders.covariance.noise(targets) + graders.effects.variance(targets)
    left = (assessment.variance[0] + rest) / (graders.covariance.signal(targets) + rest)
    cuts = ndtri(np.clip(shares.cumsum(1)[:, :-1], 1e-6, 1 - 1e-6))
    # Moving the curve by one raises the mean by this much, to first order.
    slope = np.maximum(np.exp(-(cuts**2) / 2) @ np.diff(levels) / np.sqrt(2 * np.pi), 0.7 * spread)
    shift = (assessment.linear[0] - mean) / slope
    below = ndtr((cuts - shift[:, None]) / np.sqrt(np.minimum(left, 1))[:, None])
    below = np.pad(below, ((0, 0), (1, 1)), constant_values=(0, 1))
    tail = (1 - COVERAGE) / 2
    low, high = (scale.levels[(below[:, 1:] < share).sum(1)] for share in (tail, 1 - tail))
    passing = 1 - below[:, scale.cell(np.array(scale.grades.pass_points))]
    predicted = np.clip(np.diff(below) @ scale.levels, *scale.grades.bounds)
    return Outlook.on(scale, predicted, low, high, passing)
