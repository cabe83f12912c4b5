"""A catalogue and a cohort in memory: what models are trained and evaluated on."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from data import frames
from data.catalog import Catalog
from data.codes import split_list
from data.records import Attempt, Participation, StudentRecord


def make_attempt(
    catalog: Catalog, course: str, term: int | None, grade: str | None, credits: float | None = None
) -> Attempt:
    """An attempt with its credits, points and status under the institution's rules."""
    scale = catalog.institution.grades
    return Attempt(
        course,
        term,
        grade,
        catalog.credits(course) if credits is None else credits,
        scale.points_for(grade) if grade else None,
        scale.status(grade, term, catalog.calendar.current),
    )


def with_outcomes(attempts: pl.DataFrame, catalog: Catalog) -> pl.DataFrame:
    """The attempts with two more columns: `points` (null outside the GPA) and `status`."""
    scale, current = catalog.institution.grades, catalog.calendar.current
    outcomes = pl.DataFrame(
        [
            (grade, term, scale.points_for(grade or ""), scale.status(grade, term, current).value)
            for grade, term in attempts.select("grade", "term").unique().iter_rows()
        ],
        schema={"grade": pl.String, "term": pl.Int64, "points": pl.Float64, "status": pl.String},
        orient="row",
    )
    return attempts.join(
        outcomes, on=["grade", "term"], how="left", nulls_equal=True, maintain_order="left"
    )


@dataclass(frozen=True, eq=False)
class Dataset:
    """The frames' columns are those of `data.frames`."""

    catalog: Catalog
    students: pl.DataFrame = field(default_factory=frames.STUDENTS.to_frame)
    attempts: pl.DataFrame = field(default_factory=frames.ATTEMPTS.to_frame)
    participations: pl.DataFrame = field(default_factory=frames.PARTICIPATIONS.to_frame)
    activity: pl.DataFrame = field(default_factory=frames.ACTIVITY.to_frame)
    events: pl.DataFrame = field(default_factory=frames.EVENTS.to_frame)
    enrichments: dict[str, Any] = field(default_factory=dict)
    """What the language model has written so far, by content key."""

    @cached_property
    def outcomes(self) -> pl.DataFrame:
        """`attempts` with `points` and `status`."""
        return with_outcomes(self.attempts, self.catalog)

    @property
    def simulated(self) -> bool:
        return bool(self.students["simulated"].any())

    def records(self) -> dict[str, StudentRecord]:
        attempts: dict[str, list[Attempt]] = defaultdict(list)
        in_order = self.attempts.select(frames.ATTEMPTS.names()).sort("term", maintain_order=True)
        for student, *row in in_order.iter_rows():
            attempts[student].append(make_attempt(self.catalog, *row))
        joined: dict[str, list[Participation]] = defaultdict(list)
        for each in self.participations.iter_rows(named=True):
            ratings = {name: each[name] for name in frames.OUTCOMES if each[name] is not None}
            joined[each["student"]].append(
                Participation(each["opportunity"], each["term"], each["tasks"] or "", ratings)
            )
        return {
            each["student"]: StudentRecord(
                id=each["student"],
                name=each["name"],
                programs=split_list(each["program"]),
                advisors=split_list(each["advisor"]),
                catalog_year=each["catalog_year"],
                simulated=each["simulated"],
                attempts=tuple(attempts[each["student"]]),
                participations=tuple(joined[each["student"]]),
            )
            for each in self.students.iter_rows(named=True)
        }
