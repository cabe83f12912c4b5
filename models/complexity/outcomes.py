"""How students have done in each course: from published counts, transcripts or LMS results."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl

from data.catalog import Catalog
from data.dataset import Dataset
from data.frames import translate
from data.grading import GradeScale
from models.complexity.levels import Floats

FEWEST_STUDENTS = 10
"""A share among fewer people than this is noise, and comes close to telling their grades."""

_RESULTS = {"distinction": 1.0, "merit": 0.8, "pass": 0.6, "fail": 0.0}


@dataclass(frozen=True)
class Outcome:
    graded: int
    mean: float
    adjusted: float
    """The mean that students of average ability would have earned, where transcripts tell."""
    error: float
    """The standard error of the mean, from sampling or from variation between terms."""
    poor_share: float
    """Of those graded or withdrawn: D, F or W on a letter scale, else failed or withdrew."""
    withdrawn_share: float
    source: str
    """`published`, `transcripts` or `lms`."""
    simulated: bool = False


def is_withdrawal(grade: str, scale: GradeScale) -> bool:
    return grade.startswith("W") and grade in scale.no_credit


def has_d_grades(scale: GradeScale) -> bool:
    return "D" in scale.letters and "F" in scale.letters


def by_canonical_code(frame: pl.DataFrame, catalog: Catalog) -> pl.DataFrame:
    return translate(frame, "course", catalog.canonical, pl.String())


def real_history(dataset: Dataset) -> Dataset:
    """Simulated students stand in for history only where there is none that is real."""
    if not dataset.simulated:
        return dataset
    real = dataset.students.filter(~pl.col("simulated"))
    attempts, activity = (
        frame.join(real, "student", how="semi") for frame in (dataset.attempts, dataset.activity)
    )
    if (
        dataset.catalog.distributions.is_empty()
        and attempts["student"].n_unique() < FEWEST_STUDENTS
    ):
        return dataset
    return Dataset(dataset.catalog, real, attempts, activity=activity)


def course_outcomes(dataset: Dataset, hidden: Collection[str] = ()) -> dict[str, Outcome]:
    """By canonical code, from the fuller source. Nothing of the `hidden` courses is read."""
    catalog = dataset.catalog

    def visible(frame: pl.DataFrame) -> pl.DataFrame:
        return by_canonical_code(frame, catalog).filter(~pl.col("course").is_in(list(hidden)))

    def of_enough_people(frame: pl.DataFrame) -> pl.DataFrame:
        enough = pl.col("student").n_unique().over("course") >= FEWEST_STUDENTS
        return frame.filter(enough).with_columns(count=pl.lit(1))

    attempts = of_enough_people(_with_points(visible(dataset.attempts), catalog))
    sources = {
        "transcripts": attempts,
        "published": _with_points(visible(catalog.distributions), catalog),
    }
    if all(frame.is_empty() for frame in sources.values()):
        sources = {"lms": of_enough_people(_results(visible(dataset.activity), catalog))}
    abilities = _mean_abilities(attempts.drop_nulls("points"))
    found: dict[str, Outcome] = {}
    for source, frame in sources.items():
        simulated = dataset.simulated and source != "published"
        for row in _summarise(frame).iter_rows(named=True):
            course = row.pop("course")
            if course not in found or row["graded"] >= found[course].graded:
                adjusted = row["mean"] - abilities.get(course, 0.0)
                found[course] = Outcome(
                    **row, adjusted=adjusted, source=source, simulated=simulated
                )
    return dict(sorted(found.items()))


def _with_points(frame: pl.DataFrame, catalog: Catalog) -> pl.DataFrame:
    """The graded and withdrawn rows, with `points` (null where withdrawn) and `poor`."""
    scale = catalog.institution.grades
    grades = frame["grade"].drop_nulls().unique()
    withdrawn = pl.col("grade").is_in([grade for grade in grades if is_withdrawal(grade, scale)])
    poor = withdrawn | (pl.col("points") < scale.pass_points)
    if has_d_grades(scale):
        poor |= pl.col("grade").str.starts_with("D")
    frame = translate(frame.with_columns(points="grade"), "points", scale.points_for, pl.Float64())
    return frame.filter(pl.col("points").is_not_null() | withdrawn).with_columns(poor=poor)


def _results(activity: pl.DataFrame, catalog: Catalog) -> pl.DataFrame:
    bottom, top = catalog.institution.grades.bounds
    result = pl.col("result").str.to_lowercase()
    height = result.replace_strict(_RESULTS, default=None, return_dtype=pl.Float64)
    return activity.filter(height.is_not_null() | result.str.starts_with("withdr")).with_columns(
        points=bottom + (top - bottom) * height, poor=height.fill_null(0) == 0
    )


def _summarise(frame: pl.DataFrame) -> pl.DataFrame:
    count, points, graded, mean = map(pl.col, ("count", "points", "graded", "mean"))
    terms = frame.group_by("course", "term").agg(
        everyone=count.sum(),
        graded=count.filter(points.is_not_null()).sum(),
        total=(count * points).sum(),
        squares=(count * points**2).sum(),
        poor=count.filter("poor").sum(),
    )
    term_means = (pl.col("total") / graded).filter(graded > 0)
    courses = (
        terms.group_by("course")
        .agg(pl.exclude("term").sum(), between=term_means.var() / term_means.len())
        .filter(graded >= FEWEST_STUDENTS)
        .with_columns(mean=(pl.col("total") / graded).round(9))
    )
    sampling = (pl.col("squares") / graded - mean**2).clip(0) / graded
    return courses.select(
        "course",
        "graded",
        "mean",
        error=pl.max_horizontal(sampling, "between").sqrt().round(9),
        poor_share=pl.col("poor") / pl.col("everyone"),
        withdrawn_share=1 - graded / pl.col("everyone"),
    )


def _mean_abilities(graded: pl.DataFrame) -> dict[str, float]:
    """How far above average each course's students are, under grade = course + student."""
    if graded.is_empty():
        return {}
    courses, students = (
        graded[name].rank("dense").to_numpy() - 1 for name in ("course", "student")
    )
    points = graded["points"].to_numpy()
    sizes, loads = np.bincount(courses), np.bincount(students)
    ability: Floats = np.zeros(len(loads))
    for _ in range(12):
        ease = np.bincount(courses, points - ability[students]) / sizes
        # Two imagined average grades keep a short record from counting as a true ability.
        ability = np.bincount(students, points - ease[courses]) / (loads + 2)
    means = np.bincount(courses, ability[students] - ability[students].mean()) / sizes
    return dict(zip(graded["course"].unique().sort(), means.round(9).tolist(), strict=True))
