"""Courses and opportunities as points of one space of meaning."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from data.catalog import Catalog
from models.embedder import Embedder, Vectors


@dataclass(frozen=True, eq=False)
class Points:
    ids: list[str]
    vectors: Vectors

    @cached_property
    def row(self) -> dict[str, int]:
        return {item: position for position, item in enumerate(self.ids)}

    def of(self, ids: Iterable[str]) -> Vectors:
        return self.vectors[[self.row[item] for item in ids]]


@dataclass(frozen=True, eq=False)
class Space:
    """Always that of the live catalogue: what was imported after training is embedded on use."""

    catalog: Catalog
    embedder: Embedder

    @cached_property
    def courses(self) -> Points:
        """In the order of `catalog.courses`."""
        texts = [
            f"{course.title or code}. {self.catalog.description(code)}".strip()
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
