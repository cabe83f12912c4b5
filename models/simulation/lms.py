"""Simulated LMS rows: totals for finished courses, and dated rows for those in progress."""

from datetime import date, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from data import frames
from data.dataset import Dataset
from data.terms import Calendar
from models.complexity.warnings import term_window_opens

Floats = NDArray[np.float64]

_WEEKS, _PIECES = 9, 6
"""The dated rows stop in the ninth week, by when six pieces of work have fallen due."""


def activity_rows(
    attempts: pl.DataFrame, performance: Floats, hardness: Floats, random: np.random.Generator
) -> pl.DataFrame:
    """`attempts` has `previous_attempts` and `result`; the arrays have a z-score for each row."""
    due = np.clip(np.round(8 + 1.5 * hardness), 3, 14).astype(int)
    stayed = np.where(attempts["result"] == "Withdrawn", 0.35, 1.0)
    submitted = random.binomial(due, stayed * expit(3 + performance - 0.4 * hardness))
    clicks = stayed * random.lognormal(6.3 + 0.25 * hardness + 0.25 * performance, 0.5)
    score = np.clip(78 + 9 * performance - 4 * hardness + random.normal(0, 4, len(due)), 0, 100)
    measures = {
        "course_days": np.full(len(due), 105),
        "clicks": clicks,
        "quiz_clicks": clicks * random.beta(4, 10, len(due)),
        "forum_clicks": clicks * random.beta(2, 12, len(due)),
        "activities_viewed": 2 * np.sqrt(clicks),
        "assessments_due": due,
        "assessments_submitted": submitted,
        "assessments_late": random.binomial(submitted, expit(-2.6 - performance + 0.3 * hardness)),
        "mean_score": np.where(submitted > 0, score, np.nan),
    }
    columns = (pl.Series(name, np.round(each), nan_to_null=True) for name, each in measures.items())
    return attempts.with_columns(columns).select(frames.ACTIVITY.names()).cast(frames.ACTIVITY)


def event_rows(
    enrolments: pl.DataFrame, standing: Floats, calendar: Calendar, random: np.random.Generator
) -> pl.DataFrame:
    """`standing` is a z-score for each student and course. The weakest slip as the weeks pass."""
    start = (term_window_opens(calendar) or date(2025, 6, 10)) + timedelta(weeks=10)
    shape, strength = (enrolments.height, _PIECES), standing[:, None]
    slipping = np.maximum(-strength - 0.9, 0) * np.linspace(0, 1, _PIECES) ** 2
    due = np.broadcast_to(np.arange(_PIECES) * 9 + 11, shape)
    handed_in = random.random(shape) > expit(-6.5 - 0.5 * strength + 4 * slipping)
    late = random.random(shape) < expit(-5.5 - 0.7 * strength + 4 * slipping)
    day = due + np.where(late, random.integers(1, 4, shape), -random.integers(0, 3, shape))
    score = np.clip(80 + 7 * strength - 25 * slipping + random.normal(0, 5, shape), 5, 100).round()
    visits = np.arange(_WEEKS) * 7 + random.integers(0, 7, (enrolments.height, _WEEKS))
    last_week = np.where(random.random((len(standing), 1)) < expit(-7 - 2.5 * strength), 5, _WEEKS)

    def rows(kind: str, days: NDArray[np.int64], kept: NDArray[np.bool_]) -> pl.DataFrame:
        row, column = np.nonzero(kept)
        item = pl.format("Assignment {}", pl.Series(column + 1)) if kind != "view" else pl.lit("")
        return enrolments.select("student", "course")[row].with_columns(
            date=pl.Series(np.datetime64(start) + days[kept].astype("timedelta64[D]")),
            kind=pl.lit(kind),
            item=item,
            score=pl.Series(score[kept]) if kind == "graded" else pl.lit(None, pl.Float64),
        )

    kinds = [
        rows("view", visits, np.arange(_WEEKS) < last_week),
        rows("due", due, np.ones(shape, bool)),
        rows("submitted", day, handed_in),
        rows("graded", due + 4, handed_in),
    ]
    return pl.concat([each for each in kinds if each.height] or [frames.EVENTS.to_frame()])


def persona_events(dataset: Dataset, seed: int) -> pl.DataFrame:
    """Dated rows for a fictional dataset's own students, in keeping with their past grades."""
    scale = dataset.catalog.institution.grades
    height = (pl.col("points").mean() - scale.pass_points) / (scale.bounds[1] - scale.pass_points)
    current = dataset.outcomes.with_columns(
        standing=((height.over("student") - 0.68) / 0.2).fill_null(0)
    ).filter(status="in_progress")
    standing = current["standing"].to_numpy()
    return event_rows(current, standing, dataset.catalog.calendar, np.random.default_rng(seed))
