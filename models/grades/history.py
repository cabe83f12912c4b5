"""Transcripts as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.grading import Status
from data.terms import Calendar

Array = NDArray[Any]

FEWEST_PEERS = 5
"""Nothing is learned about a course, or shown of other people, from fewer students than this."""

FINISHED = (Status.PASSED, Status.FAILED, Status.NO_CREDIT, Status.UNGRADED)
"""The attempts that say something about grades: graded ones, and those left without a grade."""

_BATCH_CELLS = 150_000


@dataclass(frozen=True)
class Timeline:
    """Turns terms into times, of which one unit is one regular term."""

    calendar: Calendar
    terms: list[int]
    """Those seen in training. With none, the data is undated and every time is zero."""

    @property
    def step(self) -> float:
        return 1.0 if self.terms else 0.0

    def time(self, term: int | None) -> float:
        """An undated attempt among dated ones counts as recent."""
        if not self.terms:
            return 0.0
        if term is None:
            term = self.terms[-1]
        calendar = self.calendar
        if calendar.style == "numbered":
            # Numbers such as 20241, 20242, 20251 give the order of terms and not their distance.
            known = np.interp(term, self.terms, np.arange(len(self.terms)))
            return float(known + np.clip(term - self.terms[-1], 0, 1))
        year = term // 100
        regular = [calendar.term(year, season) for season in calendar.regular_seasons]
        within = sum(each < term for each in regular) - (0 if term in regular else 0.5)
        return (year - self.terms[-1] // 100) * len(regular) + within


@dataclass(frozen=True, eq=False)
class Histories:
    """Some students' attempts, a row for each student, oldest first and padded at the end."""

    course: Array
    time: Array
    points: Array
    """Zero wherever `graded` is false."""
    graded: Array
    dropped: Array
    """Withdrawn, or left without a grade."""

    @cached_property
    def latest(self) -> Array:
        """Marks each student's last graded attempt at each course."""
        same = (self.course[:, :, None] == self.course[:, None, :]) & self.graded[:, None, :]
        latest: Array = self.graded & ~np.triu(same, 1).any(2)
        return latest

    @cached_property
    def last_time(self) -> Array:
        """One column: the time of each student's latest attempt."""
        held = np.where(self.graded | self.dropped, self.time, self.time[:, :1])
        last: Array = held.max(1, keepdims=True)
        return last


@dataclass(frozen=True, eq=False)
class Attempts:
    """Sorted by student and then time. `points` is NaN where the attempt ended without a grade."""

    student: Array
    course: Array
    time: Array
    points: Array

    def __len__(self) -> int:
        return len(self.student)

    def where(self, keep: Array) -> Self:
        return type(self)(self.student[keep], self.course[keep], self.time[keep], self.points[keep])

    @cached_property
    def graded(self) -> Array:
        graded: Array = ~np.isnan(self.points)
        return graded

    @cached_property
    def latest(self) -> Self:
        """Each student's last graded attempt at each course."""
        rows = np.flatnonzero(self.graded)[::-1]
        pairs = self.student[rows] * (self.course.max(initial=0) + 1) + self.course[rows]
        return self.where(np.sort(rows[np.unique(pairs, return_index=True)[1]]))

    def shareable(self) -> Self:
        """The graded attempts in courses that enough students took to hide each of them."""
        takers = np.bincount(self.latest.course, minlength=self.course.max(initial=0) + 1)
        return self.where(self.graded & (takers[self.course] >= FEWEST_PEERS))

    def earlier_and_alongside(self) -> Array:
        """For each attempt, how many the student had made by the end of that term."""
        new_term = (np.diff(self.student, prepend=-1) != 0) | (np.diff(self.time, prepend=0) != 0)
        term = np.cumsum(new_term)
        return np.searchsorted(term, term, "right") - np.searchsorted(self.student, self.student)

    def rows(self, students: Array) -> Array:
        """The positions of each student's attempts, padded with -1."""
        first = np.searchsorted(self.student, students)
        count = np.searchsorted(self.student, students, side="right") - first
        offset = np.arange(count.max(initial=1))
        return np.where(offset < count[:, None], first[:, None] + offset, -1)

    def histories(self, students: Array) -> Histories:
        rows = self.rows(students)
        held = rows >= 0
        course, time = np.zeros(rows.shape, int), np.zeros(rows.shape)
        points: Array = np.zeros(rows.shape)
        course[held], time[held] = self.course[rows[held]], self.time[rows[held]]
        points[held] = self.points[rows[held]]
        dropped = np.isnan(points)
        return Histories(course, time, np.nan_to_num(points), held & ~dropped, dropped)

    def batches(self, students: Array) -> Iterator[Array]:
        """Groups the students by the length of their records, so that little is padding."""
        lengths = np.bincount(self.student, minlength=students.max(initial=0) + 1)[students]
        order = np.argsort(-lengths, kind="stable")
        start = 0
        while start < len(order):
            size = max(1, _BATCH_CELLS // max(lengths[order[start]], 20) ** 2)
            yield students[order[start : start + size]]
            start += size
