"""Which grades are held out, and what is known when each is predicted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl

from data.dataset import Dataset, with_outcomes
from data.errors import InvalidInputError
from models.evaluation.splits import first_held_out_term

Split = Literal["terms", "paper"]

_SHARE = 0.2


@dataclass(frozen=True)
class Round:
    """`known` holds nothing from `held_out`, nor from its term or any later one."""

    known: Dataset
    held_out: pl.DataFrame
    """Graded attempts, with `points`."""


def rounds(
    dataset: Dataset, test: pl.DataFrame | None, split: Split, seed: int
) -> tuple[str, list[Round]]:
    """A sentence that describes the split, and its rounds."""
    graded = dataset.outcomes.with_row_index().drop_nulls("points")
    first = first_held_out_term(graded, _SHARE)
    if split == "paper":
        in_order = graded.sort("term", maintain_order=True)
        place, count = pl.int_range(pl.len()).over("student"), pl.len().over("student")
        held_out = in_order.filter(place >= (count * (1 - _SHARE)).ceil())
        what = "each student's last fifth of grades, with everyone's first four fifths known"
        found = [_without(dataset, held_out)]
    elif test is not None:
        what = "the grades in test.csv"
        found = list(_by_term(dataset, with_outcomes(test, dataset.catalog).drop_nulls("points")))
    elif first is not None:
        what = (
            f"each term from {dataset.catalog.calendar.label(first)}, predicted from earlier terms"
        )
        began = pl.col("term").fill_null(-1).min().over("student")
        found = list(
            _by_term(dataset, graded.filter(pl.col("term") >= first, pl.col("term") > began))
        )
    else:
        what = "a random fifth of the grades, since they are not from several terms"
        drawn = np.random.default_rng(seed).random(graded.height) < _SHARE
        found = [_without(dataset, graded.filter(drawn))]
    if not any(each.held_out.height for each in found):
        raise InvalidInputError(
            "There are no grades to hold out. Evaluation needs transcripts.csv with graded "
            "attempts by the same students in several terms, or a test.csv."
        )
    return what, found


def _without(dataset: Dataset, held_out: pl.DataFrame) -> Round:
    rest = dataset.attempts.with_row_index().join(held_out, "index", "anti", maintain_order="left")
    # Published counts would include the held-out grades.
    clean = dataset.catalog.distributions.join(
        held_out, ["course", "term"], "anti", nulls_equal=True, maintain_order="left"
    )
    catalog = replace(dataset.catalog, distributions=clean)
    return Round(replace(dataset, catalog=catalog, attempts=rest.drop("index")), held_out)


def _by_term(dataset: Dataset, held_out: pl.DataFrame) -> Iterator[Round]:
    for term in held_out["term"].unique().sort():
        known = dataset
        if term is not None:
            # An undated attempt is prior credit; undated published counts may be of any time.
            attempts = dataset.attempts.filter(pl.col("term").is_null() | (pl.col("term") < term))
            published = dataset.catalog.distributions.filter(pl.col("term") < term)
            known = replace(
                dataset,
                catalog=replace(dataset.catalog, distributions=published),
                attempts=attempts,
            )
        yield Round(known, held_out.filter(pl.col("term").eq_missing(term)))
