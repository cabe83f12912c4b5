"""Compares lists that the same people have rated: Friedman's test, then Nemenyi's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from models.evaluation.report import Cell, Report, Table

SCALES = ("novelty", "diversity", "personalization", "accuracy", "satisfaction")
FEWEST_RATERS = 5
"""Below this, an average would come close to telling what one person said."""

Scores = Mapping[str, int]
"""From 1 to 5, by scale."""


@dataclass(frozen=True)
class RankTest:
    mean_ranks: list[float]
    """1 is best."""
    statistic: float
    p: float
    pairs: dict[tuple[int, int], float]
    """Nemenyi's p for each pair of columns."""


def rank_test(ratings: ArrayLike) -> RankTest:
    """For a row for each rater and a column for each of three or more methods."""
    from scipy import stats

    table = np.asarray(ratings, dtype=float)
    raters, methods = table.shape
    ranks = stats.rankdata(-table, axis=1).mean(axis=0)
    # Where every rater ties every method, the correction for ties would divide by zero.
    statistic, p = stats.friedmanchisquare(*table.T) if np.ptp(table, axis=1).any() else (0, 1)
    error = np.sqrt(methods * (methods + 1) / (12 * raters))
    pairs = {
        (a, b): float(stats.studentized_range.sf(abs(ranks[a] - ranks[b]) / error, methods, np.inf))
        for a, b in combinations(range(methods), 2)
    }
    return RankTest(ranks.tolist(), float(statistic), float(p), pairs)


def _comparison_tables(comparisons: Sequence[Mapping[str, Scores]]) -> list[Table]:
    methods = sorted(comparisons[0])
    means: list[dict[str, Cell]] = []
    tests: list[dict[str, Cell]] = []
    for scale in SCALES:
        table = np.array([[each[method][scale] for method in methods] for each in comparisons])
        test = rank_test(table)
        means.append({"Scale": scale, **dict(zip(methods, table.mean(0).tolist(), strict=True))})
        pairs = {f"Nemenyi p: {methods[a]}, {methods[b]}": p for (a, b), p in test.pairs.items()}
        tests.append(
            {"Scale": scale, "Friedman chi-square": test.statistic, "Friedman p": test.p, **pairs}
        )
    title = f"Blind comparison: mean ratings by {len(comparisons)} students"
    return [Table(title, means), Table("Blind comparison: tests", tests)]


def study_report(
    ratings: Mapping[str, Mapping[str, Sequence[Scores]]],
    comparisons: Sequence[Mapping[str, Scores]],
) -> Report:
    """`ratings` is by kind of list, then by rater; each comparison is one rater's, by method."""
    rows: list[dict[str, Cell]] = []
    for kind, raters in sorted(ratings.items()):
        if len(raters) >= FEWEST_RATERS:
            # Each student counts once, however many lists they rate.
            own = [np.mean([[x[s] for s in SCALES] for x in given], 0) for given in raters.values()]
            means: dict[str, Cell] = dict(zip(SCALES, np.mean(own, axis=0).tolist(), strict=True))
            rows.append({"List": kind.replace("_", " "), "Students": len(raters), **means})
    tables = [Table("Ratings of lists, from 1 to 5", rows)] if rows else []
    notes = (
        [] if rows else [f"Ratings show once {FEWEST_RATERS} students have rated a kind of list."]
    )
    if len(comparisons) >= FEWEST_RATERS:
        tables += _comparison_tables(comparisons)
        notes.append(
            "Read a scale's Nemenyi tests only where its Friedman p is below 0.05. "
            "The students chose to take part, so they may not be typical."
        )
    else:
        notes.append(
            f"The blind comparison shows once {FEWEST_RATERS} students have finished it; "
            f"so far: {len(comparisons)}."
        )
    return Report("What students think of the lists", tables, notes)
