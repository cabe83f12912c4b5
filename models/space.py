"""Courses and opportunities as points of one space of meaning."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.catalog import Catalog
from models.embedder import Embedder, Vectors
from models.search.content import content_of


@dataclass(frozen=True, eq=False)
class Points:
    ids: list[str]
    vectors: Vectors

    @cached_property
    def row(self) -> dict[str, int]:
        return {item: position for position, item in enumerate(self.ids)}

    @cached_property
    def common(self) -> Vectors:
        """What all the texts share, which says nothing about one of them."""
        return np.asarray(self.vectors.mean(axis=0) / 2)

    def of(self, ids: Iterable[str]) -> Vectors:
        return self.vectors[[self.row[item] for item in ids]]


@dataclass(frozen=True, eq=False)
class Space:
    """Always that of the live catalogue: what was imported after training is embedded on use."""

    catalog: Catalog
    embedder: Embedder

    def content(self, code: str) -> str:
        return content_of(self.catalog.description(code))

    @cached_property
    def courses(self) -> Points:
        """In the order of `catalog.courses`."""
        texts = [
            f"{course.title or code}. {self.content(code)}".strip()
            for code, course in self.catalog.courses.items()
        ]
        return Points(list(self.catalog.courses), self.embedder.embed(texts))

    @cached_property
    def opportunities(self) -> Points:
        """In the order of `catalog.opportunities`."""
        texts = [f"{each.title}. {each.text}" for each in self.catalog.opportunities.values()]
        return Points(list(self.catalog.opportunities), self.embedder.embed(texts))

    @cached_property
    def programs(self) -> Points:
        """By name."""
        names = sorted({program.name for program in self.catalog.programs})
        return Points(names, self.embedder.embed(names))
