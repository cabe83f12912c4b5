"""The columns of each polars frame. A `term` is a calendar's int, or null where undated."""

from collections.abc import Callable
from typing import Any

import polars as pl

OUTCOMES = ("technical", "professional", "confidence", "leadership", "identity", "commitment")
MEASURES = (
    "course_days", "previous_attempts", "clicks", "quiz_clicks", "forum_clicks",
    "activities_viewed", "assessments_due", "assessments_submitted", "assessments_late",
    "mean_score",
)  # fmt: skip

_TEXT, _WHOLE, _REAL = pl.String(), pl.Int64(), pl.Float64()

OFFERINGS = pl.Schema(
    {"course": _TEXT, "term": _WHOLE}
    | dict.fromkeys(("instructor", "section", "days", "start", "end", "mode"), _TEXT)
)
"""Unknown text is empty. `days` is made of MTWRFSU; times are HH:MM."""

DISTRIBUTIONS = pl.Schema(
    {"course": _TEXT, "term": _WHOLE, "instructor": _TEXT, "grade": _TEXT, "count": _WHOLE}
)
"""One row for each grade that anyone received."""

STUDENTS = pl.Schema(
    dict.fromkeys(("student", "name", "program", "advisor"), _TEXT)
    | {"catalog_year": _WHOLE, "simulated": pl.Boolean(), "groups": _TEXT}
)
"""`program` and `advisor` are `;` lists. `groups` is a JSON object of the file's other columns,
which serve only to report error by group."""

ATTEMPTS = pl.Schema(
    {"student": _TEXT, "course": _TEXT, "term": _WHOLE, "grade": _TEXT, "credits": _REAL}
)
"""`credits` is null where the transcript does not state them."""

PARTICIPATIONS = pl.Schema(
    {"student": _TEXT, "opportunity": _TEXT, "term": _WHOLE, "tasks": _TEXT}
    | dict.fromkeys(OUTCOMES, _REAL)
)

ACTIVITY = pl.Schema(
    {"student": _TEXT, "course": _TEXT, "term": _WHOLE}
    | dict.fromkeys(MEASURES, _REAL)
    | {"result": _TEXT}
)
"""One learner's LMS totals in one course."""

EVENTS = pl.Schema(
    {"student": _TEXT, "course": _TEXT, "date": pl.Date(), "kind": _TEXT, "item": _TEXT}
    | {"score": _REAL}
)
"""Dated LMS rows. `kind` is view, due, expected (most of the class had handed it in), submitted
or graded; `item` names the piece of work; `score` is out of 100."""


def translate(
    frame: pl.DataFrame, column: str, convert: Callable[[Any], Any], to: pl.DataType
) -> pl.DataFrame:
    """Converts each distinct value of a column once, where the frame has it. Nulls stay."""
    if column not in frame.columns:
        return frame
    old = frame[column].unique(maintain_order=True).drop_nulls()
    new = pl.Series([convert(value) for value in old], dtype=to)
    if old.is_empty():
        return frame.with_columns(pl.lit(None, dtype=to).alias(column))
    return frame.with_columns(pl.col(column).replace_strict(old, new, default=None))
