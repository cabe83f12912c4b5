"""The word lists and patterns of `words.yaml` and `patterns.yaml`, and the text they fit."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

PHRASINGS = Path(__file__).parents[1] / "phrasings"
TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+(?:st|nd|rd|th)?")
_PUNCTUATION = {"\u2019": "'", "\u2018": "'", "\u2013": "-", "\u2014": "-", "\u2212": "-"}


@cache
def _file(name: str) -> Any:
    # BaseLoader keeps "no" and "on" as words.
    return yaml.load(Path(__file__).with_name(name).read_text("utf-8"), yaml.BaseLoader)


@cache
def _plain_character(character: str) -> str:
    plain = _PUNCTUATION.get(character) or unicodedata.normalize("NFKD", character)[0]
    return plain if plain.isascii() else character


def unaccented(text: str) -> str:
    """Character for character, so that a position means the same in both."""
    return text if text.isascii() else "".join(map(_plain_character, text))


def folded(text: str) -> str:
    """Unaccented and in lower case, character for character."""
    plain = unaccented(text)
    return plain.lower() if plain.isascii() else "".join(each.lower()[0] for each in plain)


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(_file("words.yaml")[name].split())


def table(name: str) -> dict[str, str]:
    entries: dict[str, str] = _file("words.yaml")[name]
    return entries


def _compile(source: str) -> re.Pattern[str]:
    parts = _file("patterns.yaml")["parts"]
    for _ in range(2):
        source = re.sub(r"\{([a-z]+)\}", lambda match: parts[match[1]], source)
    return re.compile(source)


@cache
def pattern(name: str) -> re.Pattern[str]:
    source = _file("patterns.yaml")["patterns"][name]
    return _compile(source if isinstance(source, str) else "|".join(source))


@cache
def detail_rules() -> list[tuple[str, re.Pattern[str], str]]:
    rules = _file("patterns.yaml")["details"]
    return [(name, _compile(source), value) for name, source, value in rules]


def singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


def is_ordinary(word: str) -> bool:
    """Whether a folded word is one of asking and advising, and so names nothing."""
    known = words("ordinary")
    word = word.removesuffix("'s")
    return word in known or singular(word) in known or word.removesuffix("es") in known


@cache
def _phrasing_words(files: str = "*.txt") -> frozenset[str]:
    texts = [path.read_text("utf-8") for path in PHRASINGS.glob(files) if path.name != "slots.txt"]
    found = TOKEN.findall(folded(re.sub(r"\{\w+\}|<\w+>|(?m:^(?:==|#).*)", " ", "\n".join(texts))))
    return frozenset(map(singular, found)) - set(map(singular, words("topical")))


def is_everyday(word: str) -> bool:
    """Whether people say it in passing. It may still be a topic, but names no course alone."""
    return singular(word) in _phrasing_words("voices/*.txt")


def is_chatter(word: str) -> bool:
    """Whether people use the word in asking, so that it is no topic even if a title has it."""
    stems = {
        singular(word),
        word.removesuffix("ing"),
        word.removesuffix("ed"),
        word.removesuffix("ly"),
    }
    chatter = stems & _phrasing_words() and word not in words("topical")
    return bool(chatter) or is_ordinary(word) or word in table("text_speak")


@lru_cache(maxsize=50_000)
def title_words(word: str) -> tuple[str, ...]:
    """What a folded word counts as when titles are compared: `calc` is `calculus`."""
    word = word.removesuffix("'s")
    if word in words("minor"):
        return ()
    return tuple(table("short_forms").get(word, singular(word)).split())


def title_key(text: str) -> tuple[str, ...]:
    return tuple(each for word in TOKEN.findall(folded(text)) for each in title_words(word))
