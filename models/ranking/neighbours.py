"""What the students with the most similar course lists took. It sees combinations of courses,
which a table of pairs cannot."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from models.ranking.histories import Array, Histories

MOST_ENROLMENTS = 500_000
LEAST_COSINE = 0.15
POWERS = {"similar students": 2, "most similar students": 6}


def sample_lists(histories: Histories, generator: np.random.Generator) -> dict[str, Array]:
    """Course lists in random order, with no id, term or grade."""
    order = generator.permutation(np.flatnonzero(histories.lengths))
    sample = histories.take(order[np.cumsum(histories.lengths[order]) <= MOST_ENROLMENTS])
    lists = sample.matrix()
    lists.sum_duplicates()
    return {"list_starts": lists.indptr, "list_courses": lists.indices.astype(np.int32)}


class Neighbours:
    def __init__(self, arrays: Mapping[str, Array], width: int) -> None:
        starts, courses = arrays["list_starts"], arrays["list_courses"]
        shape = len(starts) - 1, width
        lists = csr_array((np.ones(len(courses), np.float32), courses, starts), shape)
        self._rarity = np.log((shape[0] + 2) / (1 + lists.sum(axis=0)), dtype=np.float32)
        self._profiles = self._unit(lists).T.tocsr()
        self._votes = csr_array(lists * np.diff(starts).astype(np.float32)[:, None] ** -0.5)

    def _unit(self, lists: csr_array) -> csr_array:
        weighted = csr_array(lists * self._rarity)
        return csr_array(weighted / np.sqrt(weighted.power(2).sum(axis=1) + 1e-9)[:, None])

    def signals(self, known: Histories, courses: Array) -> dict[str, Array]:
        """For the shortlisted `courses`: the neighbours' votes, and each course's share of them."""
        cosines = self._unit(known.matrix()) @ self._profiles
        cosines.data[cosines.data < LEAST_COSINE] = 0
        cosines.eliminate_zeros()
        found = {}
        for name, power in POWERS.items():
            votes = (cosines.power(power) @ self._votes).toarray()
            votes[known.row, known.course] = 0
            votes, floor = np.take_along_axis(votes, courses, axis=1), 0.1**power
            found[name] = np.log(votes + floor)
            found[f"{name}, share"] = np.log(votes / (votes.sum(1, keepdims=True) + floor) + 1e-4)
        return found
