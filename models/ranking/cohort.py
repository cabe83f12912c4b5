"""Reads a dataset into the arrays that the ranking models learn from.

The students in `including` get a row even if they have no history.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from data.catalog import Catalog
from data.dataset import Dataset
from data.grading import Status
from models.enrichment.schemas import StudentProfile
from models.enrichment.students import courses_in_order, profile_from_data, profile_request
from models.ranking.ensemble import Evidence
from models.ranking.histories import Array, Histories
from models.ranking.sorarec import Texts
from models.ranking.texts import Projector, spelling
from models.space import Space

FEWEST_STUDENTS = 30
MOST_STUDENTS = 60_000
MOST_COURSES = 4500
"""The tables grow with the square of this. Rarer courses are ranked from their text."""


def column_numbers(catalog: Catalog, codes: Sequence[str]) -> dict[str, int]:
    """Cross-listed codes share a column."""
    twins = {twin: column for column, code in enumerate(codes) for twin in catalog.twins(code)}
    return twins | {code: column for column, code in enumerate(codes)}


def histories_of(
    outcomes: pl.DataFrame, students: Sequence[str], columns: dict[str, int]
) -> Histories:
    rows = pl.DataFrame({"student": students}, {"student": pl.String}).with_row_index("row")
    return Histories.of(outcomes.join(rows, on="student"), columns, len(students))


def profile_vectors(dataset: Dataset, students: Sequence[str], projector: Projector) -> Array:
    catalog, taken = dataset.catalog, courses_in_order(dataset.attempts)

    def profile(student: str) -> StudentProfile:
        courses = taken.get(student, [])
        written = profile_request(catalog, student, courses).reply_in(dataset.enrichments)
        return written or profile_from_data(catalog, courses)

    return projector.profiles([profile(student) for student in students])


@dataclass(frozen=True)
class Cohort:
    students: list[str]
    codes: list[str]
    projector: Projector
    evidence: Evidence

    @classmethod
    def read(
        cls, dataset: Dataset, space: Space, seed: int, including: Sequence[str] = ()
    ) -> Self | None:
        """None where too few students have taken enough to learn from.

        The students in `including` get a row even if they have no history.
        """
        catalog = dataset.catalog
        outcomes = dataset.outcomes.filter(pl.col("status") != Status.PLANNED.value)
        enrolments: dict[str, int] = {}
        for code, count in outcomes.group_by("course").len().sort("course").iter_rows():
            canonical = catalog.canonical(code)
            enrolments[canonical] = enrolments.get(canonical, 0) + count
        codes = sorted(sorted(enrolments, key=lambda code: -enrolments[code])[:MOST_COURSES])
        columns = column_numbers(catalog, codes)
        counts = (
            outcomes.filter(pl.col("course").is_in(list(columns)))
            .group_by("student")
            .agg(pl.col("course").n_unique(), pl.col("term").drop_nulls().n_unique())
            .sort("student")
        )
        if (counts["course"] > 1).sum() < FEWEST_STUDENTS or len(codes) < 3:
            return None
        if counts.height > MOST_STUDENTS:
            counts = counts.sample(MOST_STUDENTS, seed=seed)
        students = sorted({*counts["student"], *including})
        projector = Projector.fit(space, codes, dataset.enrichments)
        texts = Texts(
            profile_vectors(dataset, students, projector), projector.weights["attributes"]
        )
        dated = bool(np.mean(counts["term"].to_numpy() > 1) > 0.3)
        if not dated:
            outcomes = outcomes.with_columns(term=pl.lit(None, pl.Int64))
        histories = histories_of(outcomes, students, columns)
        evidence = Evidence(histories, dated, texts, *spelling(space, codes, seed))
        return cls(students, codes, projector, evidence)
