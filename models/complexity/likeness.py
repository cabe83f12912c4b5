"""The ways in which two courses can be alike. None of them reads a grade."""

import re
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from itertools import combinations, product
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer

from data.codes import split_code
from data.courses import Course
from data.dataset import Dataset
from data.rules import courses_named
from models.complexity.levels import Floats, Integers
from models.complexity.outcomes import by_canonical_code
from models.complexity.structure import prerequisite_depths
from models.space import Space

Matrix = NDArray[np.float32]
Facet = Callable[[Integers, Integers], Matrix]
"""The likeness of each of some courses to each of some others, by position: a kernel."""

STAFFING = frozenset({"instructors", "size"})
"""The facets that a course has only once it has run."""

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_COLUMNS = 3
_FAR = 25
"""Beyond this, products of likenesses underflow, which is slow."""


def _overlap(vectors: Any) -> Facet:
    rows = sparse.csr_array(vectors, dtype=np.float32)
    return lambda some, others: np.asarray((rows[some] @ rows[others].T).toarray())


def _shared_words(texts: Sequence[Any], **settings: Any) -> Facet | None:
    try:
        return _overlap(TfidfVectorizer(sublinear_tf=True, **settings).fit_transform(texts))
    except ValueError:  # No word is shared.
        return None


def _same(values: Sequence[str]) -> Facet | None:
    kinds, kind = np.unique(values, return_inverse=True)
    if not 1 < len(kinds) <= len(values) / 2:
        return None
    return lambda some, others: (kind[some, None] == kind[others]).astype(np.float32)


def _nearness(points: NDArray[Any], known: NDArray[np.bool_] | None = None) -> Facet:
    """exp(-distance²). A course that is not `known` is like no other."""
    points = points.astype(np.float32)
    squares = (points**2).sum(1) + (0 if known is None else _FAR * (~known).astype(np.float32))

    def nearness(some: Integers, others: Integers) -> Matrix:
        distances = squares[some, None] + squares[others] - 2 * points[some] @ points[others].T
        return np.asarray(np.exp(-np.minimum(distances, _FAR)))

    return nearness


def _close_numbers(courses: list[Course]) -> Facet:
    steps = np.array([(each.number or 0) / 20 for each in courses], np.float32)

    def nearness(some: Integers, others: Integers) -> Matrix:
        gaps = steps[some, None] - steps[others]
        capped = np.minimum(gaps**2, _FAR)
        return np.asarray(np.exp(-capped))

    return nearness


def _standardised(numbers: Floats) -> Floats:
    spread = numbers.std(0)
    varying = max(int((spread > 1e-9).sum()), 1)
    scaled: Floats = (numbers - numbers.mean(0)) / np.maximum(spread, 1e-9) / (2 * varying) ** 0.5
    return scaled


def _other_columns(courses: list[Course]) -> list[list[str]]:
    """The catalogue's further columns of short values, such as school or weekly hours."""
    protected = set(files(__package__).joinpath("protected_words.txt").read_text().split())
    columns = [
        [course.extra.get(name, "") for course in courses]
        for name in sorted({name for course in courses for name in course.extra})
        if protected.isdisjoint(
            re.findall(r"[a-z]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).lower())
        )
    ]
    usable = [column for column in columns if 1 < len(set(column)) <= len(courses) / 2]
    return sorted(usable, key=lambda column: column.count(""))[:_MOST_COLUMNS]


def _amounts(column: list[str]) -> Floats | None:
    """`2-4 hours` as 3, on a log scale; None for a column of words."""
    found = [[float(number) for number in _NUMBER.findall(cell[:80])] for cell in column]
    if 2 * sum(map(bool, found)) < len(column):
        return None
    amounts = np.log1p([sum(each) / len(each) if each else np.nan for each in found])
    return np.where(np.isnan(amounts), np.nanmean(amounts), amounts)


def _format(course: Course) -> tuple[float, ...]:
    """The marks that tell a seminar, a practicum or a topics course from a lecture."""
    rules = course.rules
    return (
        rules.repeatable,
        rules.shell,
        bool(rules.same_as),
        bool(rules.excludes),
        rules.restriction is not None,
        len(set(course.credit_range or ())) > 1,
        len(course.description) ** 0.5,
        (course.number or 0) % 100,
    )


class Likeness:
    """Over the catalogue's canonical codes, in order."""

    def __init__(self, dataset: Dataset, space: Space) -> None:
        catalog = dataset.catalog
        self.codes = sorted(set(map(catalog.canonical, catalog.courses)))
        self.position = {code: position for position, code in enumerate(self.codes)}
        courses = [catalog.courses[code] for code in self.codes]
        columns = _other_columns(courses)
        amounts = [each for each in map(_amounts, columns) if each is not None]
        self.numbers = np.column_stack([self._structure(dataset, courses), *amounts])
        self.texts = [f"{each.title}. {catalog.description(each.code)}" for each in courses]
        self.vectors = space.courses.of(self.codes)
        related = [
            [*catalog.twins(each.code), *courses_named(each.rules.prerequisite)] for each in courses
        ]
        groups = {
            "subject": _same([each.subject for each in courses]),
            "level": _same([str(each.level) for each in courses]),
        } | {f"column {number}": _same(column) for number, column in enumerate(columns)}
        facets = {
            "words": _shared_words(self.texts, ngram_range=(1, 2), min_df=2, max_df=0.5),
            "title": _shared_words([each.title for each in courses]),
            "meaning": _nearness(self.vectors * 1.5**0.5),
            "numbers": _nearness(_standardised(self.numbers)),
            "numbering": _close_numbers(courses),
            "prerequisites": _shared_words(related, analyzer=list),
            "fields": _shared_words(
                related, analyzer=lambda codes: [split_code(code)[0] for code in codes]
            ),
            "attributes": _shared_words([each.attributes for each in courses], analyzer=list),
            "format": _nearness(_standardised(np.array(list(map(_format, courses)), float))),
            **groups,
            **self._staffing(dataset, courses),
        }
        self.facets = {name: facet for name, facet in facets.items() if facet}
        terms = [
            *((name,) for name in facets if name != "numbering"),
            *combinations(groups, 2),
            *product([name for name in groups if name != "level"], ("words", "meaning", "numbers")),
            ("numbers", "meaning"),
            ("subject", "numbering"),
            ("subject", "format"),
            ("subject", "size"),
            ("meaning", "size"),
            ("level", "instructors"),
        ]
        self.terms = [term for term in terms if self.facets.keys() >= set(term)]
        """Each is one facet, or the product of two: alike in both ways at once."""

    def _structure(self, dataset: Dataset, courses: list[Course]) -> Floats:
        catalog = dataset.catalog
        depths = prerequisite_depths(catalog)
        offerings = by_canonical_code(catalog.offerings, catalog)
        terms = dict(offerings.group_by("course").agg(pl.col("term").n_unique()).iter_rows())
        return np.array(
            [
                (
                    (each.level or 0) / 100,
                    min(catalog.credits(each.code), 30) ** 0.5,
                    depths[each.code],
                    np.log1p(len(courses_named(each.rules.prerequisite))),
                    np.log1p(len(catalog.unlocks.get(each.code, ()))),
                    terms.get(each.code, 0),
                )
                for each in courses
            ]
        )

    def _staffing(self, dataset: Dataset, courses: list[Course]) -> dict[str, Facet]:
        """Who teaches each course, by share of its students, and how large its classes are."""
        catalog = dataset.catalog
        classes = (
            by_canonical_code(catalog.distributions, catalog)
            .group_by("course", "term", "instructor")
            .agg(pl.col("count").sum())
        )
        listed = by_canonical_code(catalog.offerings, catalog).join(classes, "course", how="anti")
        taught = pl.concat(
            [classes, listed.select(*classes.columns[:3], count=pl.lit(1, pl.Int64))]
        )
        shares: list[dict[str, float]] = [{} for _ in courses]
        for course, instructor, share in (
            taught.filter(pl.col("instructor") != "", pl.col("count") > 0)
            .group_by("course", "instructor")
            .agg(pl.col("count").sum())
            .with_columns(pl.col("count") / pl.col("count").sum().over("course"))
            .iter_rows()
        ):
            shares[self.position[course]][instructor] = share
        sizes = np.zeros((len(courses), 2))
        for course, *size in (
            classes.group_by("course").agg(all=pl.sum("count"), each=pl.mean("count")).iter_rows()
        ):
            sizes[self.position[course]] = np.log1p(size)
        ran = sizes[:, 0] > 0
        self.staffed = ran | np.array(list(map(bool, shares)))
        facets = {}
        if any(shares):
            facets["instructors"] = _overlap(DictVectorizer().fit_transform(shares))
        if ran.any():
            points = np.zeros((len(courses), 3))
            points[ran] = _standardised(np.column_stack([sizes, self.numbers[:, 0]])[ran])
            facets["size"] = _nearness(points, ran)
        return facets

    def between(self, some: Integers, others: Integers) -> Iterator[Matrix]:
        """One matrix for each of `terms`."""
        matrices = {name: facet(some, others) for name, facet in self.facets.items()}
        for first, *rest in self.terms:
            yield matrices[first] * matrices[rest[0]] if rest else matrices[first]
