"""Matching what a person typed against the catalogue's own words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from data.catalog import Catalog
from data.codes import code_key, split_code
from data.courses import Course
from data.prose.vocabulary import abbreviates
from models.search.content import stated_category

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+[+#]*")
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")
_ENDING = re.compile(r"(?<=\w{4})(?:ical|ic|ing|ie|y|e)$|(?<=\w{5})i?al$")
_SHORTEST_ABBREVIATION = 4
_FIELD_WORDS = ("science", "sciences", "studies", "engineering", "arts")


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("stop_words.txt").read_text("utf-8").split())


def words_of(text: str) -> list[str]:
    """In lower case and without accents, leaving out those that say nothing of a topic."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    # "Non-Western" must not be found by "Western".
    return [
        word for word in _WORD.findall(plain.replace("non-", "non")) if word not in _stop_words()
    ]


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return _ENDING.sub("", _PLURAL.sub("", word))


def stems_of(text: str) -> set[str]:
    return set(map(_stem, words_of(text)))


_stems_of_entry = lru_cache(maxsize=4096)(stems_of)


def uses(entry: str, stem: str) -> bool:
    """Most entries lack even the letters, which is far quicker to see."""
    return (stem in entry.lower() or not entry.isascii()) and stem in _stems_of_entry(entry)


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


class Titles:
    """Which items have which words in their title."""

    def __init__(self, titles: Mapping[str, str]) -> None:
        self._items: dict[str, set[str]] = defaultdict(set)
        for item, title in titles.items():
            for stem in stems_of(title):
                self._items[stem].add(item)

    def having(self, stems: Iterable[str], shortened: bool = False) -> set[str]:
        """The items with all of these. With `shortened`, `Biol` will do for "biology"."""
        found = [self._shortened(x) if shortened else self._items.get(x, set()) for x in stems]
        return set.intersection(*found) if found else set()

    def _shortened(self, stem: str) -> set[str]:
        whole = self._items.get(stem, set())
        forms = (self._items.get(stem[:x], set()) for x in range(_SHORTEST_ABBREVIATION, len(stem)))
        # A far commoner beginning is a word of its own: `Data` is not short for "databases".
        return whole.union(*(each for each in forms if len(each) <= 2 * len(whole)))


class Words:
    """Which courses use which words, and what each subject and category is called."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.titles = Titles({code: course.title for code, course in catalog.courses.items()})
        self.subjects: dict[str, set[str]] = defaultdict(set)
        """Codes by their prefix, and by the `subject` column where it says something else."""
        for code, course in catalog.courses.items():
            for subject in filter(None, (split_code(code)[0], course.subject)):
                self.subjects[subject].add(code)

    @cached_property
    def attributes(self) -> dict[str, set[str]]:
        return self._grouped(lambda course: course.attributes)

    @cached_property
    def stated_categories(self) -> dict[str, set[str]]:
        return self._grouped(lambda course: filter(None, [stated_category(course.description)]))

    def _grouped(self, names: Callable[[Course], Iterable[str]]) -> dict[str, set[str]]:
        found = defaultdict(set)
        for code, course in self.catalog.courses.items():
            for name in names(course):
                found[name].add(code)
        return dict(sorted(found.items()))

    def subject(self, name: str) -> str | None:
        """By its code, or by a name that the code shortens: `psychology`, `computer science`."""
        exact = (each for each in self.subjects if code_key(each) == code_key(name))
        words = words_of(name)
        if (found := next(exact, None)) or not words:
            return found
        # Initials alone would take "cognitive science" for CS, so its titles must use the words.
        telling = [words[0], *(word for word in words[1:] if word not in _FIELD_WORDS)]
        titled = [self.titles.having([_stem(word)]) for word in telling]
        fitting = [
            each
            for each, codes in self.subjects.items()
            if (abbreviates(each, " ".join(words)) and not any(map(codes.isdisjoint, titled)))
            or words in ([each.casefold()], [f"{each}s".casefold()])
        ]
        return max(fitting, key=len, default=None)


@lru_cache(maxsize=2)
def catalog_words(catalog: Catalog) -> Words:
    return Words(catalog)
