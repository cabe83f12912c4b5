"""Turns scores into a list that does not say the same thing twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.embedder import Vectors
from models.search.words import words_of

SAME_TEXT, SAME_UNDER_ONE_TITLE = 0.95, 0.8
"""The cosines from which two items are one."""

_SIMILAR = 0.5
_POOL = 300


@dataclass(frozen=True)
class Pick:
    index: int
    duplicates: list[int]
    """Near-duplicates that this one stands for."""


def varied(
    scores: NDArray[Any],
    vectors: Vectors,
    limit: int,
    titles: Sequence[str] | None = None,
    variety: float = 2.0,
) -> list[Pick]:
    """Maximal marginal relevance. An item scored minus infinity is never picked.

    An item loses up to `variety` standard deviations of score for resembling an earlier pick.
    """
    allowed = np.flatnonzero(np.isfinite(scores))
    if not len(allowed):
        return []
    weight = variety * float(scores[allowed].std())
    ranked = allowed[np.argsort(-scores[allowed], kind="stable")]
    size = _POOL + limit
    while True:
        picks = _pick(ranked[:size], scores, vectors, limit, titles, weight)
        if len(picks) == limit or size >= len(ranked):
            return picks
        size *= 4  # The best of them were mostly copies of each other.


def _pick(
    pool: NDArray[Any],
    scores: NDArray[Any],
    vectors: Vectors,
    limit: int,
    titles: Sequence[str] | None,
    weight: float,
) -> list[Pick]:
    points, left = vectors[pool], np.ones(len(pool), bool)
    names = np.array([" ".join(sorted(words_of(titles[i]))) if titles else str(i) for i in pool])
    resemblance, picks = np.zeros(len(pool)), list[Pick]()
    while len(picks) < limit and left.any():
        best = int(np.argmax(np.where(left, scores[pool] - weight * resemblance, -np.inf)))
        cosines = points @ points[best]
        left[best] = False
        same = left & (cosines >= np.where(names == names[best], SAME_UNDER_ONE_TITLE, SAME_TEXT))
        picks.append(Pick(int(pool[best]), pool[same].tolist()))
        left &= ~same
        resemblance = np.maximum(resemblance, (cosines - _SIMILAR) / (1 - _SIMILAR))
    return picks
