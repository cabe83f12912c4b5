"""Grade prediction against its baselines.

python -m benchmarks.grades FOLDER accuracy   every method on the held-out grades
python -m benchmarks.grades FOLDER small      the same on samples of its students
python -m benchmarks.grades FOLDER alone      its cohort reduced to published distributions
python -m benchmarks.grades FOLDER speed      the holistic regressor, and scoring every course
python -m benchmarks.grades FOLDER training   the time and memory of one fit
"""

import argparse
import resource
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.readers.folder import read_with_test
from data.settings import Settings
from models.embedder import Embedder
from models.evaluation.grades import (
    BIAS,
    DEFAULT,
    Options,
    backtest,
    coverage,
    evaluate_grades,
    rmse,
)
from models.evaluation.grades_baselines import simple_baselines
from models.evaluation.grades_split import rounds
from models.evaluation.report import Cell, Report, Table
from models.grades.holistic import L2, fit_interests
from models.grades.predictor import GradePredictor
from models.space import Space
from ui.cli.terminal import print_report

SEED = 0


def accuracy(dataset: Dataset, test: pl.DataFrame | None, space: Space) -> Report:
    return evaluate_grades(dataset, test, space, Options(seed=SEED))


def small(dataset: Dataset, test: pl.DataFrame | None, space: Space) -> Report:
    table: list[dict[str, Cell]] = []
    for size in (50, 150):
        samples = []
        for seed in range(3):
            students = dataset.attempts["student"].unique().sort().sample(size, seed=seed)
            chosen = pl.col("student").is_in(students.implode())
            sample = replace(dataset, attempts=dataset.attempts.filter(chosen))
            held_out = None if test is None else test.filter(chosen)
            samples.append(backtest(sample, held_out, space, Options(alternatives=False)).rows)
        rows = pl.concat(samples)
        table.append({"students": size} | _against(rows, BIAS))
    return Report("Small institutions", [Table("Three random samples of each size", table)])


def alone(dataset: Dataset, test: pl.DataFrame | None, space: Space) -> Report:
    pieces = []
    for each in rounds(dataset, test, "terms", SEED)[1]:
        known = each.known.outcomes.drop_nulls("points")
        counts = known.group_by("course", "term", "grade", maintain_order=True).len("count")
        public = Dataset(replace(dataset.catalog, distributions=counts))
        predictor, records = GradePredictor.fit(public, space, SEED), each.known.records()
        forecasts = [
            predictor.forecast(records[student], [course], term)
            for student, course, term in each.held_out.select("student", "course", "term").rows()
        ]
        columns = {
            name: np.concatenate([getattr(forecast, field) for forecast in forecasts])
            for name, field in {DEFAULT: "predicted", "low": "low", "high": "high"}.items()
        }
        baselines = simple_baselines(known, each.held_out, float(known["points"].to_numpy().mean()))
        pieces.append(each.held_out.hstack(pl.DataFrame(columns | baselines)))
    row = _against(pl.concat(pieces), "Course mean")
    return Report("A student alone", [Table("Own transcript and published counts only", [row])])


def _against(rows: pl.DataFrame, baseline: str) -> dict[str, Cell]:
    return {
        "grades": rows.height,
        baseline: rmse(rows, baseline),
        DEFAULT: rmse(rows, DEFAULT),
        "ratio": rmse(rows, DEFAULT) / rmse(rows, baseline),
        "inside the 80% range": coverage(rows),
    }


def _seconds(run: Callable[[], object], repeats: int) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def speed(dataset: Dataset, test: pl.DataFrame | None, space: Space) -> Report:
    from sklearn.linear_model import Ridge

    random, vectors = np.random.default_rng(SEED), space.courses.vectors
    fits: list[dict[str, Cell]] = []
    for length in (20, 40):
        courses = random.integers(len(vectors), size=(10_000, length))
        scores = random.normal(size=courses.shape).astype(np.float32)
        arguments = vectors, courses, scores, np.ones(courses.shape, bool)
        start = time.perf_counter()
        models = [
            Ridge(L2 * length).fit(vectors[x], y) for x, y in zip(courses, scores, strict=True)
        ]
        loop, ours = time.perf_counter() - start, _seconds(partial(fit_interests, *arguments), 5)
        apart = np.abs(fit_interests(*arguments).weights - [model.coef_ for model in models]).max()
        fits.append(
            {
                "grades each": length,
                "Ridge loop, s": loop,
                "Cairn, s": ours,
                "times faster": loop / ours,
                "largest difference in a weight": f"{apart:.0e}",
            }
        )
    predictor = GradePredictor.fit(dataset, space, SEED)
    record = max(dataset.records().values(), key=lambda each: len(each.attempts))
    scoring: dict[str, Cell] = {
        "courses": len(dataset.catalog.courses),
        "attempts": len(record.attempts),
        "median, ms": 1000 * _seconds(lambda: predictor.forecast(record), 21),
    }
    tables = [Table("Holistic regressor, 10,000 students", fits), Table("Every course", [scoring])]
    return Report("Speed", tables)


def training(dataset: Dataset, test: pl.DataFrame | None, space: Space) -> Report:
    started = time.process_time()
    predictor = GradePredictor.fit(dataset, space, SEED)
    row: dict[str, Cell] = {
        "CPU seconds": time.process_time() - started,
        "peak GB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6,
    }
    first = pl.col("student") == dataset.attempts["student"][0]
    one = Dataset(dataset.catalog, dataset.students.filter(first), dataset.attempts.filter(first))
    (record,) = one.records().values()
    started = time.process_time()
    for _ in range(20):
        predictor.forecast(record)
    row["CPU ms to score every course"] = (time.process_time() - started) * 50
    return Report("Training", [Table(predictor.describe(), [row])])


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, small, alone, speed, training)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=parts, nargs="?", default="accuracy")
    arguments = parser.parse_args()
    dataset, test = read_with_test(arguments.folder)
    print_report(parts[arguments.part](dataset, test, Space(dataset.catalog, Embedder(Settings()))))


if __name__ == "__main__":
    main()
