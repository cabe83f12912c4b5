"""The holistic regressor: for each student, a linear model from a course's text to their grade.

It minimises the mean squared error of the student's z-scores plus `L2` times the squared weights.
The weights are the student's interests.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from models.grades.history import Array

Solver = Literal["ridge", "gradient-descent"]

L2 = 0.1
_EPOCHS, _RATE = 100, 0.01
_CACHED_VALUES, _WORTH_THREADS = 500_000, 16


@dataclass(frozen=True)
class Interests:
    """A row for each student."""

    weights: Array
    intercept: Array

    def predict(self, vectors: Array) -> Array:
        """The z-scores of each student's own row of items."""
        scores: Array = (vectors @ self.weights[:, :, None])[:, :, 0] + self.intercept[:, None]
        return scores


def fit_interests(
    vectors: Array, courses: Array, scores: Array, taken: Array, solver: Solver = "ridge"
) -> Interests:
    """`courses` holds rows of `vectors` for each student, and `taken` marks those that count."""
    solve = _ridge if solver == "ridge" else _gradient_descent
    weights = np.empty((len(courses), vectors.shape[1]), vectors.dtype)
    intercept = np.empty(len(courses), vectors.dtype)
    scores, taken = (scores * taken).astype(vectors.dtype), taken.astype(vectors.dtype)
    # A few students at a time keep their vectors in the processor's cache.
    size = max(1, _CACHED_VALUES // (courses.shape[1] * vectors.shape[1]))
    groups = [slice(start, start + size) for start in range(0, len(courses), size)]

    def fit(some: slice) -> None:
        texts = vectors.take(courses[some], 0)
        weights[some], intercept[some] = solve(texts, scores[some], taken[some])

    if len(groups) > _WORTH_THREADS:
        # The matrices are too small for BLAS's own threads, which would only compete with these.
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(fit, groups))
    else:
        for some in groups:
            fit(some)
    return Interests(weights, intercept)


def _ridge(texts: Array, scores: Array, taken: Array) -> tuple[Array, Array]:
    """In the dual, with one unknown for each course taken. The intercept is not penalised."""
    gram = texts @ texts.swapaxes(1, 2)
    if not taken.all():
        gram *= taken[:, :, None] * taken[:, None, :]
    np.einsum("sii->si", gram)[:] += L2 * np.maximum(taken.sum(1, keepdims=True), 1)
    solved = np.linalg.solve(gram, np.stack([scores, taken], 2))
    totals = solved.sum(1)
    mass = np.maximum(totals[:, 1], 1e-12)
    intercept = totals[:, 0] / mass
    dual = solved[:, :, 0] - intercept[:, None] * solved[:, :, 1]
    return (dual[:, None, :] @ texts)[:, 0], intercept


def _gradient_descent(texts: Array, scores: Array, taken: Array) -> tuple[Array, Array]:
    weights, intercept = np.zeros_like(texts[:, 0]), np.zeros_like(scores[:, 0])
    share = taken / np.maximum(taken.sum(1, keepdims=True), 1)
    for _ in range(_EPOCHS):
        errors = (Interests(weights, intercept).predict(texts) - scores) * share
        weights -= 2 * _RATE * ((errors[:, None, :] @ texts)[:, 0] + L2 * weights)
        intercept -= 2 * _RATE * errors.sum(1)
    return weights, intercept
