"""When a course runs: as the timetable says where it is out, and else as it has in the past."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from data.catalog import Catalog
from data.prose.wording import listed

Basis = Literal["confirmed", "projected", "unknown"]

_YEARS_OF_HISTORY = 6
_YEARS_AHEAD = 4
_PARTIAL_TIMETABLE = 0.5
"""A coming term that lists less than this share of the year before is not fully published."""


@dataclass(frozen=True, slots=True)
class Rhythm:
    """How a course runs in one season."""

    parity: int | None
    """0 or 1 where it runs only in even or odd years."""
    regularity: float
    """The share of its recent turns in which it ran."""


class Offerings:
    """Twins share their offerings. With no timetable at all, every course may run in any term."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.calendar = catalog, catalog.calendar
        self._terms: dict[str, set[int]] = defaultdict(set)
        pairs = catalog.offerings.select("course", "term").drop_nulls().unique()
        for code, term in pairs.iter_rows():
            self._terms[catalog.canonical(code)].add(term)
        self._published: set[int] = set()
        self._years: dict[str, list[int]] = defaultdict(list)
        sizes, previous = Counter(pairs["term"]), Counter[str]()
        for term in sorted(sizes):
            season = self.calendar.season(term)
            partial = sizes[term] < _PARTIAL_TIMETABLE * previous[season]
            if term <= self.calendar.current or not partial:
                self._published.add(term)
                self._years[season].append(self._year(term))
                previous[season] = sizes[term]
        self._latest = max(map(self._year, self._published), default=0)
        self._rhythms: dict[tuple[int, ...], dict[str, Rhythm]] = {}
        """By the terms in which a course ran, which many courses have in common."""

    def _year(self, term: int) -> int:
        return self.calendar.year(term) or term

    def terms(self, code: str) -> list[int]:
        """The terms in which the timetable lists the course."""
        return sorted(self._terms.get(self.catalog.canonical(code), ()))

    def basis(self, code: str, term: int) -> Basis | None:
        """Why the course can be expected in that term; None where it cannot."""
        if term in self._terms.get(self.catalog.canonical(code), ()):
            return "confirmed"
        if term in self._published:
            return None
        season = self.calendar.season(term)
        if season not in self._years:
            return "unknown"
        rhythm = self.rhythms(code).get(season)
        return "projected" if rhythm and rhythm.parity in (None, self._year(term) % 2) else None

    def runs(self, code: str, term: int) -> bool:
        return self.basis(code, term) is not None

    def regularity(self, code: str, term: int) -> float:
        """From 0 to 1: how far a plan can count on the course in that term."""
        basis = self.basis(code, term)
        if basis == "projected":
            return self.rhythms(code)[self.calendar.season(term)].regularity
        return float(basis is not None)

    def next_run(self, code: str, start: int) -> int | None:
        """The first term from `start` in which it runs; an optional season only failing others."""
        for also in ((), self.calendar.optional):
            term = start
            for _ in range(_YEARS_AHEAD * len(self.calendar.seasons)):
                if self.runs(code, term):
                    return term
                term = self.calendar.after(term, also)
        return None

    def rhythms(self, code: str) -> dict[str, Rhythm]:
        """By season, for the seasons in which the course is expected to go on running."""
        ran = self.terms(code)
        if (key := tuple(ran)) not in self._rhythms:
            found = {season: self._rhythm(ran, season) for season in self._years}
            self._rhythms[key] = {name: each for name, each in found.items() if each}
        return self._rhythms[key]

    def _rhythm(self, ran: list[int], season: str) -> Rhythm | None:
        calendar, since = self.calendar, self._latest - _YEARS_OF_HISTORY
        own = [x for x in ran if calendar.season(x) == season and self._year(x) > since]
        years = [self._year(term) for term in own]
        known = [year for year in self._years[season] if year > since]
        if not years or years[-1] < self._latest - 2:
            return None
        missed = [year for year in known if year > years[-1]]
        if len(years) > 1 and len({year % 2 for year in years}) == 1:
            return Rhythm(years[-1] % 2, 1.0) if len(missed) < 2 else None
        moved = any(x > own[-1] and calendar.season(x) in calendar.regular_seasons for x in ran)
        if len(missed) > 1 or (missed and moved):
            return None
        recent = known[-4:]
        return Rhythm(None, sum(year in years for year in recent) / len(recent) / (1 + len(missed)))

    def in_words(self, code: str) -> str:
        """Follows the course's code: "usually runs in Fall and Spring". Empty with no timetable."""
        if not self._published:
            return ""
        rhythms, terms = self.rhythms(code), self.terms(code)
        if not rhythms:
            if not terms:
                return "is in no timetable on file"
            verb = "is listed for" if terms[-1] >= self.calendar.current else "last ran in"
            return f"{verb} {self.calendar.label(terms[-1])}"
        if self.calendar.style == "numbered":
            return f"usually runs every {'' if rhythms[''].parity is None else 'other '}term"
        years = {None: "", 0: " of even years", 1: " of odd years"}
        prefix = "term " if self.calendar.style == "dotted" else ""
        seasons = [x for x in self.calendar.seasons if x in rhythms]
        return "usually runs in " + listed([prefix + x + years[rhythms[x].parity] for x in seasons])


@lru_cache(maxsize=2)
def offerings(catalog: Catalog) -> Offerings:
    return Offerings(catalog)
