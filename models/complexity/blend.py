"""Reliability-weighted fusion of several models' probabilities, and its calibration."""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from models.complexity.levels import LEVELS, Floats, Integers


def confusion(truth: Integers, predicted: Integers) -> Integers:
    """Rows are the true levels."""
    size = len(LEVELS)
    return np.bincount(truth * size + predicted, minlength=size**2).reshape(size, size)


def macro_f1(truth: Integers, predicted: Integers) -> float:
    counts = confusion(truth, predicted)
    sizes = counts.sum(0) + counts.sum(1)
    return float((2 * counts.diagonal()[sizes > 0] / sizes[sizes > 0]).mean())


def _tempered(chances: Floats, power: float) -> Floats:
    tempered: Floats = softmax(power * np.log(chances + 1e-6), axis=-1)
    return tempered


def _best_power(chances: Floats, labels: Integers) -> float:
    def loss(power: float) -> float:
        return float(-np.log(_tempered(chances, power)[np.arange(len(labels)), labels]).mean())

    return float(minimize_scalar(loss, bounds=(0.05, 3), options={"xatol": 0.02}).x)


@dataclass(frozen=True)
class Blend:
    """Fitted on predictions for rows that the models had not seen."""

    weights: dict[str, float]
    powers: dict[str, float]
    """Each model's inverse temperature."""
    power: float
    doubt: float
    """The share of belief that is spread evenly: few courses cannot prove a model sure."""
    leaning: Floats
    """Multiplies the chances before the largest is taken, so that no level goes unused."""

    @classmethod
    def fit(cls, unseen: dict[str, Floats], labels: Integers, courses: int) -> Self:
        powers = {name: _best_power(chances, labels) for name, chances in unseen.items()}
        tempered = np.stack([_tempered(unseen[name], powers[name]) for name in unseen])
        right = tempered[:, np.arange(len(labels)), labels]
        weights = np.full(len(unseen), 1 / len(unseen))
        for _ in range(50):
            # A model's reliability is its share of the credit for the right answers.
            credit = weights[:, None] * right
            weights = (credit / credit.sum(0)).sum(1) + 1
            weights /= weights.sum()
        mixed = np.tensordot(weights, tempered, 1)
        power = _best_power(mixed, labels)
        calibrated = _tempered(mixed, power)
        sizes = np.bincount(labels, minlength=len(LEVELS)) + 1.0
        leanings = [
            sizes**-rarity * [1, middle, 1] for rarity, middle in product((0, 0.5), (1, 1.15, 1.3))
        ]
        leaning = max(leanings, key=lambda each: macro_f1(labels, (calibrated * each).argmax(1)))
        named = dict(zip(unseen, weights.tolist(), strict=True))
        return cls(named, powers, power, len(LEVELS) / (courses + len(LEVELS)), leaning)

    def chances(self, opinions: dict[str, Floats]) -> Floats:
        mixed = np.sum(
            [
                weight * _tempered(opinions[name], self.powers[name])
                for name, weight in self.weights.items()
            ],
            axis=0,
        )
        return (1 - self.doubt) * _tempered(mixed, self.power) + self.doubt / len(LEVELS)

    def decide(self, chances: Floats) -> Integers:
        levels: Integers = (chances * self.leaning).argmax(-1)
        return levels
