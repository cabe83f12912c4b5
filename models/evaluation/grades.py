"""Compares every grade predictor on held-out grades."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.frames import translate
from data.progress import track
from data.records import StudentRecord
from models.embedder import Vectors
from models.evaluation.grades_baselines import Factorisation, simple_baselines
from models.evaluation.grades_split import Round, Split, rounds
from models.evaluation.grades_texts import text_vectors
from models.evaluation.report import Cell, Report, Table
from models.grades.history import Array
from models.grades.holistic import Solver
from models.grades.predictor import GradePredictor
from models.space import Space

DEFAULT, BIAS = "Cairn's default", "Bias model"


@dataclass(frozen=True)
class Options:
    split: Split = "terms"
    solver: Solver = "ridge"
    seed: int = 0
    alternatives: bool = True
    """Whether to try the other text vectors and the outside library too."""
    most_students: int | None = None
    """In each round; a random sample of them stands for the rest."""


@dataclass(frozen=True)
class Backtest:
    held_out: str
    methods: list[str]
    rows: pl.DataFrame
    """student, course, term, points, low, high, passing, and a column for each method."""


def backtest(
    dataset: Dataset, test: pl.DataFrame | None, space: Space, options: Options
) -> Backtest:
    what, found = rounds(dataset, test, options.split, options.seed)
    texts = {"sentence embeddings": space.courses.vectors}
    factorisation, first = None, found[0].known.outcomes.drop_nulls("points")
    if options.alternatives:
        texts |= text_vectors(space)
        if Factorisation.installed() and first.height >= 50:
            factorisation = Factorisation(first, options.seed)
    pieces = [
        _predict_round(each, space, texts, factorisation, options)
        for each in track(found, "Predicting held-out grades")
    ]
    rows = pl.concat(pieces)
    return Backtest(what, rows.columns[rows.columns.index("passing") + 1 :], rows)


def _predict_round(
    this: Round,
    space: Space,
    texts: dict[str, Vectors],
    factorisation: Factorisation | None,
    options: Options,
) -> pl.DataFrame:
    held_out = this.held_out.select("student", "course", "term", "points")
    students = held_out["student"].unique().sort()
    if options.most_students:
        students = students.sample(min(options.most_students, len(students)), seed=options.seed)
    chosen = pl.col("student").is_in(students.implode())
    held_out = held_out.filter(chosen).sort("student", "term", "course")
    predictor = GradePredictor.fit(this.known, space, options.seed)
    graders, scale = predictor.graders, predictor.graders.scale
    records = replace(
        this.known,
        attempts=this.known.attempts.filter(chosen),
        students=this.known.students.filter(chosen),
    ).records()

    columns: dict[str, list[Array]] = defaultdict(list)
    asked = held_out.group_by("student", "term", maintain_order=True).agg("course")
    for student, term, courses in asked.iter_rows():
        record = records.get(student, StudentRecord(student))
        forecast = predictor.forecast(record, courses, term)
        for name in ("predicted", "low", "high", "passing", "cf"):
            columns[name].append(getattr(forecast, name))
        histories, targets = predictor.history(record)[1], graders.curriculum.rows(courses)
        for name, vectors in texts.items():
            standard = graders.holistic(histories, targets, vectors, options.solver)[0]
            columns[f"Holistic regressor, {name}"].append(scale.points(standard))
    served = {name: np.concatenate(arrays) for name, arrays in columns.items()}
    outlook = {name: served.pop(name) for name in ("low", "high", "passing")}
    default, served = served.pop("predicted"), {"CF grader": served.pop("cf")} | served

    known = this.known.outcomes.drop_nulls("points")
    methods = simple_baselines(
        known, held_out, float(known["points"].to_numpy().mean()) if known.height else scale.mean
    )
    for name, values in served.items():
        methods[name] = np.where(np.isnan(values), methods["Course mean"], values)
    if factorisation:
        methods[factorisation.name] = factorisation.predict(known, held_out)
    methods = {name: values.clip(*scale.grades.bounds) for name, values in methods.items()}
    return held_out.hstack(pl.DataFrame(outlook | methods | {DEFAULT: default}))


def rmse(rows: pl.DataFrame, method: str) -> float:
    return float(np.sqrt(np.mean((rows[method] - rows["points"]).to_numpy() ** 2)))


def coverage(rows: pl.DataFrame) -> float:
    return float(rows["points"].is_between(rows["low"], rows["high"]).to_numpy().mean())


def error_table(result: Backtest) -> Table:
    rows, table = result.rows, list[dict[str, Cell]]()
    variance, bias = float(rows["points"].to_numpy().var()), rmse(rows, BIAS)
    for method in result.methods:
        error = rmse(rows, method)
        table.append(
            {
                "method": method,
                "MAE": float((rows[method] - rows["points"]).abs().to_numpy().mean()),
                "RMSE": error,
                "R²": 1 - error**2 / variance if variance else None,
                "RMSE / bias model": error / bias if bias else None,
            }
        )
    return Table("Error, in grade points", table)


def calibration_table(result: Backtest, pass_points: float) -> Table:
    rows = result.rows
    row: dict[str, Cell] = {
        "inside the 80% range": coverage(rows),
        "below it": float((rows["points"] < rows["low"]).to_numpy().mean()),
        "above it": float((rows["points"] > rows["high"]).to_numpy().mean()),
        "mean width": float((rows["high"] - rows["low"]).to_numpy().mean()),
        "mean chance of passing": float(rows["passing"].to_numpy().mean()),
        "passed": float((rows["points"] >= pass_points).to_numpy().mean()),
    }
    return Table("Calibration of the default", [row])


def backtest_notes(result: Backtest, dataset: Dataset) -> list[str]:
    notes = [
        f"Held out: {result.held_out} ({result.rows.height:,} grades).",
        "Where a published grader has no prediction, the course mean stands in.",
    ]
    if dataset.simulated:
        notes.append("These students are simulated, so the figures are no evidence of accuracy.")
    return notes


def evaluate_grades(
    dataset: Dataset, test: pl.DataFrame | None, space: Space, options: Options
) -> Report:
    result, catalog = backtest(dataset, test, space, options), dataset.catalog
    notes = backtest_notes(result, dataset)
    if options.alternatives and not Factorisation.installed():
        notes.append("Install the `baselines` extra to add Surprise's matrix factorisation.")
    predictions = result.rows.select(
        "student", "course", "term", pl.col(DEFAULT).alias("predicted"), "low", "high"
    )
    return Report(
        f"Grade prediction at {catalog.institution.name}",
        [error_table(result), calibration_table(result, catalog.institution.grades.pass_points)],
        notes,
        translate(predictions, "term", catalog.calendar.label, pl.String()),
    )
