"""What the language model's attributes and profiles add to SORARec, against the data's own fill.

python -m benchmarks.ranking_enrichment FOLDER REPLIES [--minutes 30]

The model reads for that long, and its replies accumulate in the JSON Lines file REPLIES.
With `--minutes 0`, only the replies already there are measured.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.readers.folder import read_with_test
from data.settings import Settings
from models.embedder import Embedder
from models.enrichment import courses, students
from models.enrichment.job import answer, paced
from models.enrichment.request import Request, by_priority
from models.evaluation.ranking import Trial
from models.evaluation.ranking_baselines import sorarec
from models.evaluation.ranking_splits import Round, split
from models.evaluation.report import Cell, Report, Table
from models.space import Space
from ui.cli.terminal import print_report

SEEDS = 0, 1, 2


def _replies(requests: list[Request[Any]], file: Path, minutes: float) -> dict[str, Any]:
    file.touch()
    replies = dict(map(json.loads, file.read_text().splitlines()))
    settings = Settings()
    for request in paced(settings, (x for x in requests if x.key not in replies), minutes):
        replies[request.key] = answer(settings, request)
        with file.open("a") as lines:
            print(json.dumps([request.key, replies[request.key]]), file=lines)
    return replies


def _measure(known: Dataset, held_out: pl.DataFrame, touched: list[str]) -> dict[str, Cell]:
    trial = Trial.of(Round(known, held_out), Space(known.catalog, Embedder(Settings())), 0)
    marks = [trial.marks(trial.lists(sorarec()(trial.cohort.evidence, seed))) for seed in SEEDS]
    row: dict[str, Cell] = {}
    for name, keep in (("all", pl.lit(True)), ("touched", pl.col("student").is_in(touched))):
        means = [each.filter(keep)["NDCG@10"].to_numpy().mean() for each in marks]
        row |= {f"NDCG@10, {name}": float(np.mean(means)), f"range, {name}": float(np.ptp(means))}
    return row


def main(folder: Path, file: Path, minutes: float) -> None:
    held = next(split(*read_with_test(folder), seed=0)[1])
    requests = by_priority([*courses.requests(held.known), *students.requests(held.known)])
    replies = _replies(requests, file, minutes)
    used = [each for each in requests if replies.get(each.key)]
    profiled = [each.subject for each in used if each.personal]
    described = [each.subject for each in used if not each.personal]
    touched = held.held_out.filter(
        pl.col("student").is_in(profiled) | pl.col("course").is_in(described)
    )["student"].to_list()
    rows = [
        {"text": name} | _measure(replace(held.known, enrichments=each), held.held_out, touched)
        for name, each in (("filled from the data", {}), ("with the model's replies", replies))
    ]
    note = (
        f"Of {len(replies)} replies, {len(described)} courses and {len(profiled)} profiles passed "
        f"their checks. Touched: the {len(set(touched)):,} students whose own profile or held-out "
        f"course was enriched. Means and ranges are over {len(SEEDS)} seeds."
    )
    print_report(Report("Enrichment", [Table("SORARec", rows)], [note]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("replies", type=Path)
    parser.add_argument("--minutes", type=float, default=30)
    arguments = parser.parse_args()
    main(arguments.folder, arguments.replies, arguments.minutes)
