"""Course-by-course tables in closed form. Entry [a, b] says what having taken a means for b."""

import numpy as np
from scipy.sparse import csr_array

from models.ranking.histories import Array, Examiner, Histories

RECENT = 0.5
_CUTS_AT_ONCE = 50_000


def together(histories: Histories, damping: float = 0.0) -> Array:
    """Students in common, each counted as 1 / (their number of courses) ** damping."""
    weights = histories.first / histories.lengths[histories.row] ** damping
    return np.asarray((histories.matrix().T @ histories.matrix(weights)).toarray())


def ease(common: Array, penalty: float | Array) -> Array:
    """EASE (Steck, 2019): each course regressed on all the others, from `together`."""
    from scipy.linalg import inv

    ridge = common.copy()
    ridge[np.diag_indices_from(ridge)] += penalty
    weights = inv(ridge, overwrite_a=True, assume_a="pos")
    weights /= -weights.diagonal().copy()
    np.fill_diagonal(weights, 0)
    return np.asarray(weights)


def order_tables(examiner: Examiner) -> tuple[Array, Array]:
    """How many students took b after a, and the chance of b soon after a in recent years."""
    width = examiner.histories.width
    after, soon = np.zeros((2, width, width), np.float32)
    for start in range(0, len(examiner.rows), _CUTS_AT_ONCE):
        cuts = np.arange(start, min(start + _CUTS_AT_ONCE, len(examiner.rows)))
        questions = examiner.at(cuts)
        known, answers = questions.known, questions.answers
        now = answers.matrix(answers.step == examiner.steps[cuts][answers.row])
        now.eliminate_zeros()
        after += _product(known.matrix(), now)
        weight = examiner.chance[cuts] * len(examiner.rows)
        soon += _product(known.matrix(RECENT**known.age * weight[known.row] * known.passed), now)
    return after, soon / (soon.sum(axis=1, keepdims=True) + 1)


def _product(left: csr_array, right: csr_array) -> Array:
    return np.asarray((left.T @ right).toarray())


def fit_pairs(examiner: Examiner) -> dict[str, Array]:
    """Half precision is ample here, and each table has millions of entries."""
    histories = examiner.histories
    # A student who enrols in everything says little about any one pair.
    common = together(histories, damping=0.5)
    size = common.diagonal()
    tables = {
        "ease": ease(common, 12 + size / 2).astype(np.float16),
        "affinity": (common / (size[:, None] + 1)).astype(np.float16),
        "students": np.bincount(histories.course[histories.first], minlength=histories.width),
    }
    if examiner.dated:
        peers, soon = order_tables(examiner)
        tables["soon"] = soon.astype(np.float16)
    else:
        peers = together(histories)
    return tables | {"peers": peers.clip(max=np.iinfo(np.uint16).max).astype(np.uint16)}
