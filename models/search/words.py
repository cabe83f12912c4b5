"""Matching what a person typed against the catalogue's own words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from data.catalog import Catalog
from data.codes import code_key, split_code
from data.prose.vocabulary import abbreviates

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+[+#]*")
_ENDING = re.compile(r"(?<=\w{4})(?:ies|ical|ics?|ing|al|es|s|y|e)$|(?<=\w\w[^s])s$")
_FIELD_WORDS = ("science", "sciences", "studies", "engineering", "arts")


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("stop_words.txt").read_text("utf-8").split())


def words_of(text: str) -> list[str]:
    """In lower case and without accents, leaving out those that say nothing of a topic."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [word for word in _WORD.findall(plain) if word not in _stop_words()]


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def stems_of(text: str) -> set[str]:
    return set(map(_stem, words_of(text)))


def closest_names(wanted: str, names: Iterable[str]) -> list[str]:
    """The names that have most of the wanted words, shortened or not: "social science" finds
    `Social & Beh Sci`. More than half of the words must be there."""
    asked = stems_of(wanted)

    def score(name: str) -> tuple[float, bool]:
        stems = stems_of(name)
        found = sum(any(_begins_alike(word, stem) for stem in stems) for word in asked)
        return found / max(len(asked), 1), stems == asked

    scores = {name: score(name) for name in names}
    best = max(scores.values(), default=(0, False))
    return [name for name, each in scores.items() if each == best and best[0] > 0.5]


def _begins_alike(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return short == long or (len(short) > 2 and long.startswith(short))


class Words:
    """Which courses use which words, and what each subject is called."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.in_titles: dict[str, set[str]] = defaultdict(set)
        self.subjects: dict[str, set[str]] = defaultdict(set)
        """Codes by their prefix, and by the `subject` column where it says something else."""
        for code, course in catalog.courses.items():
            for stem in stems_of(course.title):
                self.in_titles[stem].add(code)
            for subject in filter(None, (split_code(code)[0], course.subject)):
                self.subjects[subject].add(code)

    @cached_property
    def attributes(self) -> list[str]:
        return sorted({name for each in self.catalog.courses.values() for name in each.attributes})

    def titled(self, stems: Iterable[str]) -> set[str]:
        """The courses with all of these in their title."""
        having = [self.in_titles.get(stem, set()) for stem in stems]
        return set.intersection(*having) if having else set()

    def subject(self, name: str) -> str | None:
        """By its code, or by a name that the code shortens: `psychology`, `computer science`."""
        exact = (each for each in self.subjects if code_key(each) == code_key(name))
        words = words_of(name)
        if (found := next(exact, None)) or not words:
            return found
        # Initials alone would take "cognitive science" for CS, so its titles must use the words.
        telling = [words[0], *(word for word in words[1:] if word not in _FIELD_WORDS)]
        titled = [self.in_titles.get(_stem(word), set()) for word in telling]
        fitting = [
            each
            for each, codes in self.subjects.items()
            if (abbreviates(each, " ".join(words)) and not any(map(codes.isdisjoint, titled)))
            or words in ([each.casefold()], [f"{each}s".casefold()])
        ]
        return max(fitting, key=len, default=None)
