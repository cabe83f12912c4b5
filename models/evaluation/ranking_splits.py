"""Which enrolments a ranking evaluation holds out, and how a list is scored against them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.errors import InvalidInputError
from models.evaluation.splits import first_held_out_term
from models.ranking.histories import Array

CUTOFFS = 5, 10
COLD_START = 5, 15, 20


@dataclass(frozen=True)
class Round:
    """What is known, and the `student`, `course` and `term` of what is to be predicted."""

    known: Dataset
    held_out: pl.DataFrame


def split(dataset: Dataset, test: pl.DataFrame | None, seed: int) -> tuple[str, Iterator[Round]]:
    """A description of the split, and its rounds."""
    attempts = dataset.attempts
    if test is not None:
        return "test.csv", iter([Round(dataset, test)])
    graded = dataset.outcomes.drop_nulls("points")
    counted = graded if graded.height else attempts
    if (first := first_held_out_term(counted)) is not None:
        label = dataset.catalog.calendar.label(first)
        return f"each term from {label}, from earlier terms only", _by_term(dataset, first)
    # SORARec's own protocol: a tenth for testing, among the better attested students and courses.
    distinct = attempts.unique(["student", "course"], keep="last", maintain_order=True)
    attested = distinct.filter(pl.len().over("student") >= 5, pl.len().over("course") >= 10)
    held_out = attested.sample(fraction=0.1, seed=seed)
    if held_out.is_empty():
        raise InvalidInputError(
            "There are too few enrolments to hold any out. Give a folder with a cohort's "
            "transcripts.csv."
        )
    known = attempts.join(held_out, on=["student", "course"], how="anti", maintain_order="left")
    return "a random tenth of enrolments", iter([Round(replace(dataset, attempts=known), held_out)])


def _by_term(dataset: Dataset, first: int) -> Iterator[Round]:
    attempts = dataset.attempts
    for term in attempts.filter(pl.col("term") >= first)["term"].unique().sort():
        known = attempts.filter((pl.col("term") < term).fill_null(True))
        held_out = attempts.filter(pl.col("term") == term).join(known, on="student", how="semi")
        if held_out.height:
            yield Round(replace(dataset, attempts=known), held_out)


def measures(hits: Array, relevant: Array) -> dict[str, Array]:
    """For each list, from whether each place holds a hit and how many hits there could be."""
    found: dict[str, Array] = {}
    for cutoff in CUTOFFS:
        top = hits[:, :cutoff]
        discounts = 1 / np.log2(np.arange(cutoff) + 2)
        best = np.cumsum(discounts)[np.minimum(relevant, cutoff) - 1]
        found |= {
            f"Precision@{cutoff}": top.sum(axis=1) / cutoff,
            f"Recall@{cutoff}": top.sum(axis=1) / relevant,
            f"Hit Ratio@{cutoff}": top.any(axis=1).astype(float),
            f"NDCG@{cutoff}": top @ discounts / best,
        }
    return found


def diversity(lists: Array, vectors: Array) -> Array:
    """One less the mean cosine between two courses of a list. -1 marks an empty place."""
    filled = lists >= 0
    total = sum(vectors[lists[:, at]] * filled[:, at, None] for at in range(lists.shape[1]))
    count = filled.sum(axis=1)
    pairs = np.maximum(count * (count - 1), 1)
    return np.asarray(1 - (np.square(total).sum(axis=1) - count) / pairs)
