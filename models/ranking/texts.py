"""Turns catalogue text, course attributes and student profiles into the models' vectors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from models.embedder import unit
from models.enrichment.courses import course_attributes
from models.enrichment.schemas import StudentProfile
from models.ranking.histories import Array
from models.ranking.sorarec import SIZE
from models.space import Space

SPELLING_SIZE = 128
LEVEL_WEIGHT = 0.25
_FEW_PHRASES = 50
LEVELS = ("introductory", "intermediate", "advanced")


def principal_axes(vectors: Array, size: int) -> Array:
    """A projection onto `size` dimensions, padded with zeros where the data has fewer."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :size]
    return np.pad(axes, ((0, 0), (0, size - axes.shape[1]))).astype(np.float32)


def spelling(space: Space, codes: Sequence[str], seed: int) -> tuple[Array, Array]:
    """A vector for each course, and the likeness of each two titles.

    Character n-grams join the embedding, because they work in any language and tell a course's
    second part from a course that is merely on the same topic.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.utils.extmath import randomized_svd

    def grams(texts: list[str], shortest: int) -> Any:
        options = {"analyzer": "char_wb", "sublinear_tf": True, "dtype": np.float32}
        return TfidfVectorizer(ngram_range=(shortest, 3), **options).fit_transform(texts)

    courses = [space.catalog.courses[code] for code in codes]
    titles = grams([course.title or course.code for course in courses], 1)
    texts = grams(
        [f"{each.subject} {each.title or each.code} {each.description}" for each in courses], 2
    )
    left, sizes, _ = randomized_svd(
        hstack([titles, texts]), SPELLING_SIZE, n_iter=3, random_state=seed
    )
    meaning = space.courses.of(codes)
    meaning = (meaning - meaning.mean(axis=0)) @ principal_axes(meaning, SIZE)
    return np.hstack([unit(left * sizes), unit(meaning) / 2]), (titles @ titles.T).toarray()


@dataclass(frozen=True, eq=False)
class Projector:
    """Embeds attributes and profiles, and projects them into SORARec's space."""

    space: Space
    codes: Sequence[str]
    weights: dict[str, Array]

    @classmethod
    def fit(cls, space: Space, codes: Sequence[str], replies: Mapping[str, Any]) -> Self:
        catalog = space.catalog
        texts = [
            f"{catalog.courses[code].title}: {', '.join(each.concepts)} ({each.difficulty})"
            for code, each in zip(codes, course_attributes(catalog, codes, replies), strict=True)
        ]
        vectors = space.embedder.embed(texts)
        axes, centre = principal_axes(vectors, SIZE), vectors.mean(axis=0)
        levels = space.embedder.embed([f"{level} level" for level in LEVELS])
        weights = {
            "axes": axes,
            "centre": centre,
            "attributes": unit((vectors - centre) @ axes),
            "levels": LEVEL_WEIGHT * unit((levels - levels.mean(axis=0)) @ axes),
        }
        return cls(space, codes, weights)

    @cached_property
    def _familiar(self) -> dict[str, Array]:
        """Titles and subjects stand for their courses, so most profiles need no embedder."""
        members: dict[str, list[int]] = defaultdict(list)
        for column, code in enumerate(self.codes):
            if course := self.space.catalog.find(code):
                members[course.title or code].append(column)
                members[course.subject].append(column)
        attributes = self.weights["attributes"]
        vectors = {name: attributes[columns].mean(axis=0) for name, columns in members.items()}
        return vectors | dict(zip(LEVELS, self.weights["levels"], strict=True))

    def _vectors(self, phrases: Sequence[str]) -> Array:
        """A profile's phrases are personal, so they stay out of the embedder's cache on disk."""
        embedder, found = self.space.embedder, dict[str, Array]()
        if new := [phrase for phrase in phrases if phrase not in self._familiar]:
            many = len(new) > _FEW_PHRASES
            embedded = embedder.encode(new) if many else np.stack([*map(embedder.embed_query, new)])
            projected = unit((embedded - self.weights["centre"]) @ self.weights["axes"])
            found = dict(zip(new, projected, strict=True))
        return np.stack([found[x] if x in found else self._familiar[x] for x in phrases])

    def profiles(self, profiles: Sequence[StudentProfile]) -> Array:
        """The normalised sum of each profile's phrases."""
        phrases: dict[str, int] = {}
        columns = [
            [
                phrases.setdefault(phrase, len(phrases))
                for phrase in (
                    *each.learning_goals,
                    *each.fields_of_interest,
                    each.background_level,
                    each.difficulty_preference,
                )
            ]
            for each in profiles
        ]
        flat, starts = np.concatenate(columns), np.cumsum([0, *map(len, columns)])
        counts = csr_array((np.ones(len(flat)), flat, starts))
        return unit(counts @ self._vectors(list(phrases)))
