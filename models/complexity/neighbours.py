"""Scores every course from the known courses that it is like: a Gaussian process regression."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from models.complexity.levels import Floats, Integers
from models.complexity.likeness import STAFFING, Likeness, Matrix

_MOST_KNOWN, _MOST_FOR_WEIGHTS, _BLOCK = 4000, 1500, 500


@dataclass(frozen=True)
class Scores:
    """Two for each course: above low, and above medium. No course's own target shapes its score."""

    staffed: Floats
    unstaffed: Floats
    """Without instructors and class size, as for a course that has never run."""


def _inverse(covariance: Matrix) -> Matrix:
    inverse: Matrix = linalg.inv(covariance, assume_a="pos", check_finite=False)
    return inverse


def _weights(likeness: Likeness, known: Integers, targets: Matrix, noise: Matrix) -> Matrix:
    """Of each term, then of two kinds of noise: fixed-point steps up the marginal likelihood."""
    terms = np.empty((len(likeness.terms) + 2, len(known), len(known)), np.float32)
    for number, matrix in enumerate(likeness.between(known, known)):
        terms[number] = matrix
    terms[-2], terms[-1] = np.diag(noise), np.eye(len(known))
    flat = terms.reshape(len(terms), -1)
    weights = np.full(len(terms), 1 / len(terms), np.float32)
    for _ in range(10):
        inverse = _inverse(np.tensordot(weights, terms, 1))
        dual = inverse @ targets
        explained, expected = flat @ (dual @ dual.T).ravel(), flat @ inverse.ravel()
        weights *= np.maximum(explained, 0) / np.maximum(targets.shape[1] * expected, 1e-6)
        weights[-1] = np.maximum(weights[-1], 0.02)
    return weights


def score_courses(
    likeness: Likeness, known_targets: dict[str, tuple[float, float, float]], seed: int
) -> Scores:
    random = np.random.default_rng(seed)
    shuffled = random.permutation(sorted(known_targets)).tolist()
    codes = sorted(shuffled, key=lambda code: known_targets[code][2])[:_MOST_KNOWN]
    known = np.array([likeness.position[code] for code in codes])
    values = np.array([known_targets[code] for code in codes], np.float32)
    targets, noise = values[:, :2], values[:, 2]
    targets = (targets - targets.mean(0)) / np.maximum(targets.std(0), 1e-3)
    sample = random.permutation(len(known))[:_MOST_FOR_WEIGHTS]
    weights = _weights(likeness, known[sample], targets[sample], noise[sample])

    everything = np.arange(len(likeness.codes))
    plain, staffing = np.zeros((2, len(everything), len(known)), np.float32)
    for start in range(0, len(everything), _BLOCK):
        block = slice(start, start + _BLOCK)
        matrices = likeness.between(everything[block], known)
        for term, weight, matrix in zip(likeness.terms, weights[:-2], matrices, strict=True):
            (plain if STAFFING.isdisjoint(term) else staffing)[block] += weight * matrix
    inverse = _inverse(plain[known] + staffing[known] + np.diag(weights[-2] * noise + weights[-1]))
    dual = inverse @ targets

    def predict(covariance: Matrix) -> Floats:
        scores: Floats = (covariance @ dual).astype(np.float64)
        # Leave-one-out in closed form: a known course is scored as if it were not known.
        own = (covariance[known] * inverse).sum(1) / np.diag(inverse)
        scores[known] -= own[:, None] * dual
        return scores

    unstaffed = predict(plain)
    return Scores(unstaffed + predict(staffing), unstaffed)
