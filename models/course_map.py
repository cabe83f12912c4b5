"""A flat map of the space of meaning, on which similar courses and opportunities lie together."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from models.embedder import Vectors
from models.space import Space

_LANDMARKS = 1200
_NEIGHBOURS = 3
_BLOCK = 2000


def flatten(vectors: Vectors, seed: int, landmarks: int = _LANDMARKS) -> NDArray[np.float64]:
    """A place in the unit square for each unit vector.

    t-SNE lays out a sample, and every other point goes beside the sampled ones most like it, so
    the time is that of the sample plus one matrix product.
    """
    from sklearn.manifold import TSNE

    if len(vectors) < _NEIGHBOURS + 1:
        return np.linspace((0.2, 0.2), (0.8, 0.8), len(vectors))
    sample = np.sort(np.random.default_rng(seed).permutation(len(vectors))[:landmarks])
    perplexity = min(30.0, (len(sample) - 1) / 3)
    tsne = TSNE(perplexity=perplexity, init="random", max_iter=500, random_state=seed)
    anchors = tsne.fit_transform(vectors[sample])
    places = np.empty((len(vectors), 2))
    for start in range(0, len(vectors), _BLOCK):
        likeness = vectors[start : start + _BLOCK] @ vectors[sample].T
        nearest = np.argpartition(-likeness, _NEIGHBOURS - 1, axis=1)[:, :_NEIGHBOURS]
        # Steep, so that a point with neighbours in two clusters does not land between them.
        weights = np.exp(20.0 * np.take_along_axis(likeness, nearest, axis=1))[..., None]
        places[start : start + _BLOCK] = (anchors[nearest] * weights).sum(1) / weights.sum(1)
    places[sample] = anchors
    scaled: NDArray[np.float64] = (places - places.min(0)) / np.maximum(
        np.ptp(places, axis=0), 1e-9
    )
    return scaled


@dataclass(frozen=True)
class CourseMap:
    courses: dict[str, tuple[float, float]]
    opportunities: dict[str, tuple[float, float]]
    subjects: dict[str, tuple[float, float]]
    """The middle of each subject, the largest subjects first."""


@lru_cache(maxsize=1)
def course_map(space: Space, seed: int) -> CourseMap:
    courses, opportunities = space.courses, space.opportunities
    vectors = [each.vectors for each in (courses, opportunities) if each.ids]
    flat = flatten(np.vstack(vectors), seed).round(4).tolist() if vectors else []
    places = [(x, y) for x, y in flat]
    by_subject: dict[str, list[tuple[float, float]]] = {}
    for code, place in zip(courses.ids, places, strict=False):
        by_subject.setdefault(space.catalog.courses[code].subject, []).append(place)
    largest = sorted(by_subject.items(), key=lambda item: -len(item[1]))
    centres = {name: np.median(spots, axis=0).tolist() for name, spots in largest if name}
    return CourseMap(
        dict(zip(courses.ids, places, strict=False)),
        dict(zip(opportunities.ids, places[len(courses.ids) :], strict=False)),
        {name: (x, y) for name, (x, y) in centres.items()},
    )
