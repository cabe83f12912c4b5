"""Whether a term's courses have sections that fit together."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import polars as pl

from data.catalog import Catalog
from data.prose.wording import listed


class Meeting(NamedTuple):
    days: str
    start: str
    end: str

    def overlaps(self, other: Meeting) -> bool:
        same_day = not set(self.days).isdisjoint(other.days)
        return same_day and self.start < other.end and other.start < self.end

    def __str__(self) -> str:
        return f"{self.days} {self.start}-{self.end}"


Section = frozenset[Meeting]
"""Empty where the section has no set time."""

_MOST_STEPS = 50_000


@lru_cache(maxsize=2)
def _sections(catalog: Catalog) -> dict[tuple[str, int], set[Section]]:
    rows = catalog.offerings.filter((pl.col("start") != "").any().over("term"))
    meetings: dict[tuple[str, int, str | int], set[Meeting]] = defaultdict(set)
    columns = rows.select("course", "term", "section", "days", "start", "end")
    for position, (code, term, section, *when) in enumerate(columns.iter_rows()):
        # Rows that share a section's name are its meetings; unnamed rows are sections of their own.
        meetings[code, term, section or position].update([Meeting(*when)] if all(when) else [])
    found: dict[tuple[str, int], set[Section]] = defaultdict(set)
    for (code, term, _), times in meetings.items():
        found[catalog.canonical(code), term].add(frozenset(times))
    return dict(found)


def sections(catalog: Catalog, term: int, code: str) -> set[Section]:
    return _sections(catalog).get((catalog.canonical(code), term), set())


def fit_together(catalog: Catalog, term: int, courses: Sequence[str]) -> bool:
    choices = sorted(filter(None, (sections(catalog, term, code) for code in courses)), key=len)
    stack: list[tuple[int, Section]] = [(0, frozenset())]
    for _ in range(_MOST_STEPS):
        if not stack:
            return False
        position, busy = stack.pop()
        if position == len(choices):
            break
        stack += (
            (position + 1, busy | section)
            for section in choices[position]
            if not any(meeting.overlaps(other) for meeting in section for other in busy)
        )
    return True


def clashing(catalog: Catalog, term: int, courses: Sequence[str]) -> list[tuple[str, ...]]:
    """The pairs that cannot both be attended; failing any, a smallest larger set that cannot."""
    timed = {catalog.canonical(x): x for x in courses if sections(catalog, term, x)}
    group = list(timed.values())
    if fit_together(catalog, term, group):
        return []
    if pairs := [x for x in combinations(group, 2) if not fit_together(catalog, term, x)]:
        return [*pairs]
    for code in list(group):
        if not fit_together(catalog, term, rest := [other for other in group if other != code]):
            group = rest
    return [tuple(group)]


def clashes(catalog: Catalog, term: int, courses: Sequence[str]) -> list[str]:
    def with_times(code: str) -> str:
        times = sorted(", ".join(map(str, sorted(x))) for x in sections(catalog, term, code))
        return f"{code} ({listed(times, 'or')})" if len(times) < 3 else code

    return [
        f"{listed([with_times(code) for code in group])} clash, whichever sections you choose."
        for group in clashing(catalog, term, courses)
    ]
