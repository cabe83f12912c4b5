"""For an institution: how well its grade model is calibrated, and for whom it errs."""

import json
from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from data.codes import split_list
from data.dataset import Dataset
from models.evaluation.grades import (
    BIAS,
    DEFAULT,
    Backtest,
    Options,
    backtest,
    backtest_notes,
    calibration_table,
    coverage,
    error_table,
    rmse,
)
from models.evaluation.report import Cell, Report, Table
from models.grades.history import FEWEST_PEERS
from models.space import Space

_MOST_STUDENTS, _MOST_GROUPS = 1000, 60
_CHANCES = (0.5, 0.7, 0.8, 0.9, 0.95)
_POOLED = "smaller groups together"


def audit_grades(dataset: Dataset, space: Space, seed: int) -> Report:
    options = Options(seed=seed, alternatives=False, most_students=_MOST_STUDENTS)
    result, institution = backtest(dataset, None, space, options), dataset.catalog.institution
    title, pass_points = (
        f"Grade model report for {institution.name}",
        institution.grades.pass_points,
    )
    if result.rows["student"].n_unique() < FEWEST_PEERS:
        return Report(
            title, [], [f"A report needs held-out grades of {FEWEST_PEERS} or more students."]
        )
    tables = [
        error_table(result),
        calibration_table(result, pass_points),
        _passing(result, pass_points),
    ]
    tables += [_errors_by(name, rows) for name, rows in _groupings(dataset, result.rows)]
    notes = [
        *backtest_notes(result, dataset),
        f"At most {_MOST_STUDENTS:,} students are scored in each term. Groups of fewer than "
        f"{FEWEST_PEERS} students are pooled or left out.",
        "A positive mean error means that the group is predicted too high. Group columns are "
        "never inputs of the model.",
    ]
    return Report(title, [table for table in tables if table.rows], notes)


def _passing(result: Backtest, pass_points: float) -> Table:
    table: list[dict[str, Cell]] = []
    for low, high in zip((0, *_CHANCES), (*_CHANCES, 1), strict=True):
        rows = result.rows.filter(pl.col("passing").is_between(low, high, closed="left"))
        if rows["student"].n_unique() >= FEWEST_PEERS:
            table.append(
                {
                    "chance given": f"{low:.0%} to {high:.0%}",
                    "grades": rows.height,
                    "mean chance": float(rows["passing"].to_numpy().mean()),
                    "passed": float((rows["points"] >= pass_points).to_numpy().mean()),
                }
            )
    return Table("Chance of passing against what happened", table)


def _groupings(dataset: Dataset, rows: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """The rows with a `group` column, for each way of grouping them."""
    members: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for student, program, groups in dataset.students.select("student", "program", "groups").rows():
        members["program"] += [(student, code) for code in split_list(program)]
        for column, value in json.loads(groups or "{}").items():
            members[column].append((student, str(value) or "not stated"))

    calendar = dataset.catalog.calendar
    if rows["term"].null_count() == 0:
        began = dataset.attempts.group_by("student").agg(began=pl.col("term").min())
        now, then = pl.col("term"), pl.col("began").fill_null(pl.col("term"))
        if calendar.style == "numbered":
            yield "term", rows.with_columns(group=now)
        else:  # A term is its year times 100, plus its place in the year.
            yield (
                "year of study",
                rows.join(began, "student").with_columns(group=(now - then) // 100 + 1),
            )
    for name, pairs in members.items():
        frame = pl.DataFrame(pairs, {"student": pl.String, "group": pl.String}, orient="row")
        yield name, rows.join(frame, "student")


def _errors_by(name: str, rows: pl.DataFrame) -> Table:
    sizes = rows.group_by("group").agg(size=pl.col("student").n_unique())
    large = sizes.filter(pl.col("size") >= FEWEST_PEERS).sort("size", "group", descending=True)
    shown = large["group"].head(_MOST_GROUPS).sort().to_list()
    if not shown:
        return Table(f"Error by {name}", [])
    groups = {str(group): rows.filter(pl.col("group") == group) for group in shown}
    rest = rows.filter(~pl.col("group").is_in(shown))
    if rest["student"].n_unique() >= FEWEST_PEERS:
        groups[_POOLED] = rest
    return Table(
        f"Error by {name}",
        [
            {
                "group": group,
                "students": some["student"].n_unique(),
                "grades": some.height,
                "RMSE": rmse(some, DEFAULT),
                "RMSE of the bias model": rmse(some, BIAS),
                "mean error": float((some[DEFAULT] - some["points"]).to_numpy().mean()),
                "inside the 80% range": coverage(some),
            }
            for group, some in groups.items()
        ],
    )
