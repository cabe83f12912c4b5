"""Complexity ratings, the next-level path and the simulator.

python -m benchmarks.complexity DATA [oulad] [edx] [illinois] [training] [simulator]

DATA holds the import folders `oulad`, `edx` and `illinois`.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.readers.folder import read_folder
from data.settings import Settings
from models.complexity.next_level import next_steps
from models.complexity.outcomes import course_outcomes
from models.complexity.rater import ComplexityRater
from models.complexity.schedule import BY_ROW, Schedule
from models.embedder import Embedder
from models.evaluation.complexity import compare_optimisers, evaluate_courses, evaluate_rows
from models.evaluation.report import Report
from models.simulation.cohort import simulate
from models.space import Space
from ui.cli.terminal import print_report, say

SEED = 0


def _space(dataset: Dataset) -> Space:
    return Space(dataset.catalog, Embedder(Settings()))


def _unseen_courses(folder: Path) -> None:
    dataset = read_folder(folder)
    print_report(evaluate_courses(dataset, _space(dataset), Schedule(), SEED))


def oulad(data: Path) -> None:
    dataset = read_folder(data / "oulad")
    print_report(evaluate_rows(dataset, BY_ROW, SEED, by_row=True))
    print_report(evaluate_rows(dataset, Schedule(), SEED, by_row=False))
    _unseen_courses(data / "oulad")
    briefly = replace(BY_ROW, most_rows=75_000)
    print_report(Report("Optimisers", [compare_optimisers(dataset, briefly, SEED)]))


def training(data: Path) -> None:
    dataset = read_folder(data / "illinois")
    space = _space(dataset)
    say(f"{len(space.courses.ids):,} courses are embedded, as they are for every model.")
    started = time.perf_counter()
    rater = ComplexityRater.fit(dataset, space, SEED)
    say(f"Training took {time.perf_counter() - started:.1f} s. {rater.describe()}")
    say(" > ".join(rater.streams.path("CS 124", 2)))
    for step in next_steps(dataset.catalog, dataset.records()["S3"], rater.streams):
        say(f"S3: {step.reason}")


def simulator(data: Path) -> None:
    catalog = read_folder(data / "illinois").catalog
    for students in (5_400, 54_000):
        started = time.process_time()
        cohort = simulate(catalog, students, SEED)
        seconds = time.process_time() - started
        say(f"{students:,} students, {cohort.attempts.height:,} attempts: {seconds:.1f} CPU s")
    published = course_outcomes(Dataset(catalog))
    unpublished = replace(catalog, distributions=catalog.distributions.filter(pl.lit(False)))
    pairs = [
        (each.mean, published[code].mean)
        for code, each in course_outcomes(replace(cohort, catalog=unpublished)).items()
        if each.graded >= 100 and code in published
    ]
    gap = np.abs(np.diff(pairs)).mean()
    say(f"Over {len(pairs):,} courses, simulated and published means differ by {gap:.3f}.")


PARTS: dict[str, Callable[[Path], None]] = {
    "oulad": oulad,
    "edx": lambda data: _unseen_courses(data / "edx"),
    "illinois": lambda data: _unseen_courses(data / "illinois"),
    "training": training,
    "simulator": simulator,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    for part in options.parts or PARTS:
        PARTS[part](options.data)
