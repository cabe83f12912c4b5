"""How each course grades, term by term, once allowance is made for who took it.

A class is one course in one term. Its effect is a Gaussian process over time: a lasting level, a
drift, a part that returns every other term, and a part of its own.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from models.grades.curriculum import Curriculum
from models.grades.history import Array, Attempts
from models.grades.scale import StandardScale

DEFAULT_DRIFT = np.log([0.12, 0.04, 0.2, 0.03, 0.005])
"""Variances of the level and the drift, the drift's rate, and variances of the other two parts."""

_PERIODS = 32
_NOISE, _ABILITY = 0.3, 0.2
_TUNING_COURSES = 120


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts of grades, from transcripts and from published distributions."""

    course: Array
    time: Array
    points: Array
    count: Array

    def where(self, keep: Array) -> Self:
        return type(self)(self.course[keep], self.time[keep], self.points[keep], self.count[keep])


class Classes:
    """The known grades, laid out on a grid of courses by periods."""

    def __init__(self, attempts: Attempts, published: Tally, size: int) -> None:
        self.attempts = attempts = attempts.shareable()
        times = np.unique(np.concatenate([attempts.time, published.time]))
        self.periods = times[-_PERIODS:] if len(times) else np.zeros(1)
        self.shape = (size, len(self.periods))
        self.own_cells = self._cells(attempts.course, attempts.time)
        listed = self._cells(published.course, published.time)
        # Published counts include the transcripts' students, who must not be counted twice.
        stated, seen = self.total(listed, published.count), self.total(self.own_cells)
        unseen = (np.maximum(stated - seen, 0) / np.maximum(stated, 1)).ravel()[listed]
        self.cells = np.concatenate([self.own_cells, listed])
        self.points = np.concatenate([attempts.points, published.points])
        self.count = np.concatenate([np.ones(len(attempts)), published.count * unseen])

    def _cells(self, course: Array, time: Array) -> Array:
        cells: Array = course * self.shape[1] + np.searchsorted(self.periods, time)
        return cells

    def total(self, cells: Array, values: Array | None = None) -> Array:
        sums = np.bincount(cells, values, self.shape[0] * self.shape[1])
        return sums.reshape(self.shape).astype(float)

    def sum(self, values: Array | float = 1.0) -> Array:
        """For each class, the sum over its grades of `values`, which match `self.points`."""
        return self.total(self.cells, self.count * values)


def _over_time(drift: Array, these: Array, those: Array) -> Array:
    level, wander, rate, own, alternating = np.exp(drift)
    gap = np.abs(these[..., None] - those)
    fading = np.exp(-rate * gap)
    covariance: Array = level + fading * (wander + alternating * (gap % 2 == 0)) + own * (gap == 0)
    return covariance


@dataclass(frozen=True, eq=False)
class ClassEffects:
    """In tempered standard units. A row of zeros is a course that nothing is known about."""

    drift: Array
    periods: Array
    course_prior: Array
    course_weights: Array
    course_certainty: Array
    """How far the data has lowered the variance of the next class's effect."""

    def at(self, course: Array, time: Array) -> Array:
        times, which = np.unique(np.maximum(time, self.periods[0]), return_inverse=True)
        covariance = _over_time(self.drift, times, self.periods)[which]
        effect: Array = self.course_prior[course] + (self.course_weights[course] * covariance).sum(
            -1
        )
        return effect

    def variance(self, course: Array) -> Array:
        unknown = _over_time(self.drift, np.zeros(1), np.zeros(1)).item()
        variance: Array = unknown - self.course_certainty[course]
        return variance


class ClassModel:
    """Solves for every class's effect at once, with each student's ability integrated out."""

    def __init__(self, classes: Classes, scale: StandardScale, prior: Array) -> None:
        self.classes, self.prior = classes, prior
        self.active = np.flatnonzero(classes.sum().any(1))
        own, student = len(classes.attempts), classes.attempts.student
        values = scale.tempered(classes.points) - prior[classes.cells // classes.shape[1]]
        self.pooling = 1 / (np.bincount(student) + _NOISE / _ABILITY)
        weight = classes.count[own:] / (_NOISE + _ABILITY)
        self.published = classes.total(classes.cells[own:], weight)[self.active]
        self.evidence = classes.total(classes.cells[own:], weight * values[own:])[self.active]
        self.evidence += self._net_of_ability(values[:own])
        alone = classes.total(classes.own_cells, (1 - self.pooling[student]) / _NOISE)
        self.precision = self.published + alone[self.active]

    def _net_of_ability(self, values: Array) -> Array:
        student = self.classes.attempts.student
        ability = np.bincount(student, values) * self.pooling
        net = self.classes.total(self.classes.own_cells, (values - ability[student]) / _NOISE)
        return net[self.active]

    def _implied_evidence(self, effects: Array) -> Array:
        grid = np.zeros(self.classes.shape)
        grid[self.active] = effects
        implied: Array = self._net_of_ability(grid.ravel()[self.classes.own_cells])
        return implied + self.published * effects  # type: ignore[no-any-return]

    def _solve(self, drift: Array) -> tuple[Array, Array, Array]:
        """The effects, the prior's precision, and each course's rough posterior covariance."""
        from scipy.sparse.linalg import LinearOperator, cg

        periods, shape, size = self.classes.periods, self.evidence.shape, self.evidence.size
        inverse = np.linalg.inv(_over_time(drift, periods, periods))
        posterior = np.linalg.inv(inverse + self.precision[:, :, None] * np.eye(len(periods)))

        def multiply(flat: Array) -> Array:
            effects = flat.reshape(shape)
            return np.ravel(self._implied_evidence(effects) + effects @ inverse)

        def precondition(flat: Array) -> Array:
            return np.ravel(posterior @ flat.reshape(*shape, 1))

        system = LinearOperator((size, size), multiply, dtype=float)
        guide = LinearOperator((size, size), precondition, dtype=float)
        effects, _ = cg(system, self.evidence.ravel(), rtol=1e-4, maxiter=60, M=guide)
        return effects.reshape(shape), inverse, posterior

    def tune(self, random: np.random.Generator) -> Array:
        """The drift under which the classes' adjusted means are most probable."""
        from scipy.optimize import minimize

        if not len(self.active):
            return DEFAULT_DRIFT
        effects, periods = self._solve(DEFAULT_DRIFT)[0], self.classes.periods
        unexplained = self.evidence - self._implied_evidence(effects)
        sample = random.permutation(len(effects))[:_TUNING_COURSES]
        root = np.sqrt(self.precision[sample])
        means = (root * effects[sample] + unexplained[sample] / np.maximum(root, 1e-6))[:, :, None]
        pairs = root[:, :, None] * root[:, None, :]

        def cost(drift: Array) -> float:
            covariance = np.eye(len(periods)) + pairs * _over_time(drift, periods, periods)
            misfit = (means * np.linalg.solve(covariance, means)).sum()
            penalty = ((drift - DEFAULT_DRIFT) ** 2).sum()
            return float(np.linalg.slogdet(covariance)[1].sum() + misfit + penalty)

        bounds = [(value - 5, value + 3) for value in DEFAULT_DRIFT]
        return np.asarray(minimize(cost, DEFAULT_DRIFT, bounds=bounds, tol=1e-4).x)

    def fit(self, drift: Array, step: float) -> ClassEffects:
        periods = self.classes.periods
        weights, certainty = np.zeros(self.classes.shape), np.zeros(self.classes.shape[0])
        if len(self.active):
            effects, inverse, posterior = self._solve(drift)
            weights[self.active] = effects @ inverse
            ahead = _over_time(drift, periods[-1:] + step, periods)[0]
            blend = inverse @ ahead
            certainty[self.active] = ahead @ blend - posterior @ blend @ blend
        return ClassEffects(drift, periods, self.prior, weights, certainty)


def expected_levels(classes: Classes, scale: StandardScale, curriculum: Curriculum) -> Array:
    """What each course's subject, level and text suggest about its mean, its own grades apart."""
    counts, sums = classes.sum().sum(1), classes.sum(scale.tempered(classes.points)).sum(1)
    known = np.flatnonzero(counts)
    means = sums[known] / counts[known]
    if len(known) < 60:
        return np.full(curriculum.size, means.sum() / max(len(known), 1))

    from sklearn.linear_model import Ridge
    from sklearn.model_selection import cross_val_predict

    shared = np.flatnonzero(np.bincount(curriculum.subject[curriculum.subject >= 0]) >= 3)
    subjects = curriculum.subject[:, None] == shared
    levels = curriculum.level[:, None] == np.arange(10)
    features = np.hstack([curriculum.vectors, subjects * 0.7, levels], dtype=np.float32)
    folds = [
        (np.flatnonzero(np.arange(len(known)) % 5 != k), np.arange(k, len(known), 5))
        for k in range(5)
    ]
    trials = {
        alpha: cross_val_predict(Ridge(alpha), features[known], means, cv=folds)
        for alpha in (3.0, 15.0, 1000.0)
    }
    best = min(trials, key=lambda alpha: np.mean((trials[alpha] - means) ** 2))
    expected: Array = Ridge(best).fit(features[known], means).predict(features).astype(float)
    expected[known] = trials[best]
    return expected
