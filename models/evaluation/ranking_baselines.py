"""What the ranker is compared with. Each is fitted to a cohort and scores that cohort's rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from models.ranking.ensemble import Evidence
from models.ranking.histories import Array
from models.ranking.pairs import ease, together
from models.ranking.sorarec import EPOCHS, Texts, fit_sorarec

Scorer = Callable[[Array], Array]
"""From students' rows to their score for each course."""
Fitter = Callable[[Evidence, int], Scorer]


def factored(students: Any, courses: Array) -> Scorer:
    return lambda rows: np.asarray(students[rows] @ courses.T)


def popularity(evidence: Evidence, seed: int) -> Scorer:
    counts = evidence.histories.matrix().sum(axis=0)
    return lambda rows: np.tile(counts, (len(rows), 1))


def _enrolments(evidence: Evidence) -> csr_matrix:
    matrix = csr_matrix(evidence.histories.matrix())
    matrix.sum_duplicates()
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def item_cf(evidence: Evidence, seed: int) -> Scorer:
    from implicit.nearest_neighbours import ItemItemRecommender
    from sklearn.preprocessing import normalize

    enrolments, model = _enrolments(evidence), ItemItemRecommender(K=200)
    model.fit(normalize(enrolments.astype(float), axis=0).tocsr(), show_progress=False)
    return factored(enrolments, model.similarity.T.toarray())


def matrix_factorisation(evidence: Evidence, seed: int) -> Scorer:
    from implicit.cpu.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    factors = min(128, max(evidence.histories.width // 8, 2))
    penalty = max(len(evidence.histories) / 300, 5)
    # The library runs its own threads, and BLAS's would fight them.
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(factors, penalty, alpha=10, random_state=seed)
        model.fit(_enrolments(evidence), show_progress=False)
    return factored(model.user_factors, model.item_factors)


def plain_ease(evidence: Evidence, seed: int) -> Scorer:
    histories = evidence.histories
    weights = ease(together(histories), max(len(histories) / 300, 50))
    return factored(histories.matrix(), weights.T)


def sorarec(*, profiles: bool = True, attributes: bool = True, epochs: float = EPOCHS) -> Fitter:
    """As published: each student has a trained embedding. False ablates that side's text."""

    def fit(evidence: Evidence, seed: int) -> Scorer:
        texts = Texts(evidence.texts.profiles * profiles, evidence.texts.attributes * attributes)
        generator = np.random.default_rng(seed)
        students, weights = fit_sorarec(evidence.histories, texts, generator, epochs)
        return factored(students, weights["course"])

    return fit
