"""Many students' enrolments as flat arrays, and the questions that are cut from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from data.grading import Status

Array = NDArray[Any]

_UNFINISHED = [Status.FAILED.value, Status.NO_CREDIT.value]


@dataclass(frozen=True, eq=False)
class Histories:
    """Row r owns the entries `starts[r]:starts[r + 1]`, one for each attempt, in time order."""

    starts: Array
    course: Array
    step: Array
    """0 in the student's own first term, 1 in their second; always 0 where nothing is dated."""
    term: Array
    passed: Array
    """False where failed or withdrawn."""
    first: Array
    """False for a retake."""
    width: int
    """The number of courses."""

    @classmethod
    def of(cls, outcomes: pl.DataFrame, columns: Mapping[str, int], rows: int) -> Self:
        """From a frame with `row`, `course`, `term` and `status`; unknown courses are left out."""
        term = pl.col("term")
        frame = (
            outcomes.lazy()
            .select(
                "row",
                pl.col("course").replace_strict(columns, default=None, return_dtype=pl.Int64),
                term=term.fill_null(term.min().over("row")).fill_null(0),
                passed=~pl.col("status").is_in(_UNFINISHED),
            )
            .drop_nulls("course")
            .sort("row", "term", "course")
            .with_columns(
                step=term.rank("dense").over("row").cast(pl.Int64) - 1,
                first=pl.struct("row", "course").is_first_distinct(),
            )
            .collect()
        )
        starts = np.searchsorted(frame["row"].to_numpy(), np.arange(rows + 1))
        fields = {name: frame[name].to_numpy() for name in frame.columns if name != "row"}
        return cls(starts, **fields, width=max(columns.values(), default=-1) + 1)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def row(self) -> Array:
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def terms(self) -> Array:
        """How many terms each student has attended."""
        return self.reduce(np.maximum, self.step + 1)

    @cached_property
    def age(self) -> Array:
        """0 for the entries of a student's latest term."""
        return np.asarray(self.terms[self.row] - 1 - self.step)

    def reduce(self, how: np.ufunc, values: Array) -> Array:
        """One value (or row of values) for each student, from one for each entry; 0 for none."""
        reduced = np.zeros((len(self), *values.shape[1:]), values.dtype)
        if len(values):
            reduced[self.lengths > 0] = how.reduceat(values, self.starts[:-1][self.lengths > 0])
        return reduced

    def _entries(self, lengths: Array, which: Array) -> Self:
        return replace(
            self,
            starts=np.concatenate([[0], np.cumsum(lengths)]),
            course=self.course[which],
            step=self.step[which],
            term=self.term[which],
            passed=self.passed[which],
            first=self.first[which],
        )

    def take(self, rows: Array) -> Self:
        lengths = self.lengths[rows]
        shifts = np.repeat(self.starts[rows] - np.cumsum(lengths) + lengths, lengths)
        return self._entries(lengths, shifts + np.arange(len(shifts)))

    def keep(self, entries: Array) -> Self:
        return self._entries(np.bincount(self.row[entries], minlength=len(self)), entries)

    def batches(self, size: int = 512) -> Iterator[tuple[int, Self]]:
        """Each with the number of its first row."""
        for start in range(0, len(self), size):
            yield start, self.take(np.arange(start, min(start + size, len(self))))

    def matrix(self, weights: Array | None = None) -> csr_array:
        """Students by courses: the entries' weights, or else 1 for each course taken."""
        values = np.asarray(self.first if weights is None else weights, np.float32)
        return csr_array((values, self.course, self.starts), (len(self), self.width), copy=True)


@dataclass(frozen=True, eq=False)
class Questions:
    """Partial histories, each with the courses that the student went on to take."""

    known: Histories
    answers: Histories
    weights: Array
    """One for each entry of `answers`; a question's weights sum to 1."""


class Examiner:
    """Draws questions like those that will be asked: next term where the order is known, and
    otherwise enrolments hidden at random."""

    LATER_TERM = 0.2
    """How much a course counts as an answer for each term that it lies further ahead."""
    RECENCY = 3.0
    """The latest enrolments are asked about e^RECENCY times as often as the earliest."""

    def __init__(self, histories: Histories, dated: bool, evenly: bool = False) -> None:
        """Without terms, a long history has more to teach and is drawn more, unless `evenly`."""
        self.histories, self.dated = histories, dated
        new = histories.keep(histories.first)
        if dated:
            order = new.row * (new.step.max() + 1) + new.step
            _, cuts = np.unique(order, return_index=True)
            self.rows, self.steps = new.row[cuts], new.step[cuts]
            terms, counts = np.unique(new.term, return_counts=True)
            lateness = (np.cumsum(counts) - counts / 2) / counts.sum()
            chance = np.exp(self.RECENCY * lateness[np.searchsorted(terms, new.term[cuts])])
            chance /= np.sqrt(np.maximum(histories.terms[self.rows], 8))
        else:
            self.rows = np.flatnonzero(new.lengths)
            chance = np.minimum(new.lengths[self.rows], 30) ** (0.0 if evenly else 0.5)
        self.chance = chance / chance.sum()
        self._cumulative = np.cumsum(self.chance)

    def draw(self, count: int, generator: np.random.Generator, hidden: float = 0) -> Questions:
        """Without terms, one course is hidden, and a share of the rest that averages `hidden`."""
        picked = np.searchsorted(self._cumulative[:-1], generator.random(count))
        if self.dated:
            return self.at(picked)
        whole = self.histories.take(self.rows[picked])
        whole = whole.keep(whole.first)
        shares = hidden * generator.uniform(0.4, 1.6, count)
        hide = generator.random(len(whole.row)) < shares[whole.row]
        hide[whole.starts[:-1] + generator.integers(whole.lengths)] = True
        answers = whole.keep(hide)
        return Questions(whole.keep(~hide), answers, 1 / answers.lengths[answers.row])

    def at(self, cuts: Array) -> Questions:
        """The question at the start of each of these student-terms."""
        whole = self.histories.take(self.rows[cuts])
        ahead = whole.step - self.steps[cuts][whole.row]
        wanted = whole.first & (ahead >= 0) & (ahead < 3)
        answers, weights = whole.keep(wanted), self.LATER_TERM ** ahead[wanted]
        totals = answers.reduce(np.add, weights)
        return Questions(whole.keep(ahead < 0), answers, weights / totals[answers.row])
