"""Who teaches each course, when it meets and how many take it, as far as the files say."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

import polars as pl
from rapidfuzz import fuzz

from data.catalog import Catalog
from data.frames import translate
from models.search.words import words_of

_FEWEST_PEOPLE = 5


@dataclass(frozen=True, slots=True)
class Section:
    term: int
    instructor: str
    section: str
    days: str
    start: str
    end: str
    mode: str


@lru_cache(maxsize=2)
def class_sizes(catalog: Catalog) -> dict[str, float]:
    """The mean number of published grades a term, under each of a course's codes."""
    canonical = translate(catalog.distributions, "course", catalog.canonical, pl.String())
    per_term = pl.col("count").sum() / pl.col("term").n_unique()
    sizes = canonical.group_by("course").agg(per_term).filter(pl.col("count") >= _FEWEST_PEOPLE)
    return {twin: size for code, size in sizes.iter_rows() for twin in catalog.twins(code)}


class Timetable:
    """Twins share their sections, instructors and grades."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._sections: dict[str, list[Section]] = defaultdict(list)
        details = ("instructor", "section", "days", "start", "end", "mode")
        detailed = catalog.offerings.filter(
            pl.any_horizontal(pl.col(details) != ""), pl.col("term").is_not_null()
        ).sort("term", "section", "start")
        for code, *section in detailed.select("course", "term", *details).iter_rows():
            self._sections[catalog.canonical(code)].append(Section(*section))
        self.states = {name for name in details if (detailed[name] != "").any()}
        """The columns that the timetable fills for any course."""

    def sections(self, code: str, term: int | None = None) -> list[Section]:
        every = self._sections.get(self.catalog.canonical(code), [])
        return [each for each in every if term in (None, each.term)]

    def latest_sections(self, code: str) -> list[Section]:
        """Those of the coming term, or else of the latest term before it, or else the first."""
        terms = {each.term for each in self.sections(code)}
        known = [term for term in terms if term <= self.catalog.calendar.next]
        return self.sections(code, max(known, default=min(terms, default=0)))

    @cached_property
    def _taught(self) -> dict[str, dict[str, set[int | None]]]:
        taught: dict[str, dict[str, set[int | None]]] = defaultdict(lambda: defaultdict(set))
        for frame in (self.catalog.offerings, self.catalog.distributions):
            named = frame.filter(pl.col("instructor") != "").select("course", "term", "instructor")
            for code, term, names in named.unique().iter_rows():
                for name in names.split(";"):
                    taught[self.catalog.canonical(code)][name.strip()].add(term)
        return dict(taught)

    def instructors(self, code: str) -> dict[str, list[int]]:
        """Each with their terms in time order; whoever taught it last comes first."""
        taught = self._taught.get(self.catalog.canonical(code), {})
        dated = {name: sorted(x for x in terms if x is not None) for name, terms in taught.items()}
        return dict(sorted(dated.items(), key=lambda x: (-max(x[1], default=0), -len(x[1]), x[0])))

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        return {name: set(words_of(name)) for each in self._taught.values() for name in each}

    @property
    def names_instructors(self) -> bool:
        return bool(self._taught)

    def is_staffed(self, term: int) -> bool:
        """Whether any course's instructor is known for that term."""
        return any(term in terms for each in self._taught.values() for terms in each.values())

    def find_instructors(self, name: str) -> set[str]:
        """Everyone whose name has all these words; failing that, allowing for a slip."""
        asked = set(words_of(name))
        exact = {each for each, words in self._names.items() if asked and asked <= words}
        if exact or not asked or not all(map(str.isalpha, asked)):
            return exact
        return {
            each
            for each, words in self._names.items()
            if all(any(fuzz.ratio(x, word) >= 83 for word in words) for x in asked)
        }

    def taught_by(self, names: set[str], term: int | None = None) -> set[str]:
        """Canonical codes."""
        return {
            code
            for code, taught in self._taught.items()
            if any(term is None or term in taught[name] for name in names & taught.keys())
        }

    def grades(self, code: str, instructors: set[str] | None = None) -> dict[int, Counter[str]]:
        """The published count of each grade, by term; 0 stands for no term."""
        rows = self.catalog.distributions.filter(pl.col("course").is_in(self.catalog.twins(code)))
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for _, term, instructor, grade, count in rows.iter_rows():
            if instructors is None or instructor in instructors:
                counts[term or 0][grade] += count
        return dict(sorted(counts.items()))
