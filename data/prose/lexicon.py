"""The named patterns of `lexicon.yaml`, and the rewritings of `house_styles.yaml`."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import yaml

_INCLUDE = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
_NUMBERS = {
    "a": 1, "an": 1, "another": 1, "any": 1, "either": 1, "one": 1, "two": 2, "three": 3,
    "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11,
    "twelve": 12, "fifteen": 15, "eighteen": 18, "twenty": 20, "thirty": 30, "forty": 40,
    "sixty": 60, "first": 1, "second": 2, "third": 3, "fourth": 4,
    "ninety": 90, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4,
}  # fmt: skip


@cache
def _load(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(files(__package__).joinpath(name).read_text("utf-8")))


def _entry(name: str) -> str:
    written = _load("lexicon.yaml")[name]
    return "|".join(written) if isinstance(written, list) else str(written)


def _expand(expression: str) -> str:
    return _INCLUDE.sub(lambda match: f"(?:{_expand(_entry(match[1]))})", expression)


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """A regular expression that ignores case, in which `<name>` is an entry of the lexicon."""
    return re.compile(_expand(expression), re.IGNORECASE)


def plainly(text: str, stage: Literal["text", "sentence"]) -> str:
    """The text without the shorthand of `house_styles.yaml`."""
    for expression, replacement, *conditions in _load("house_styles.yaml")[stage]:
        if all(pattern(each).search(text) for each in conditions):
            text = pattern(expression).sub(replacement, text)
    return text


def number(word: str) -> float:
    """The value of a `<count>`, an article or "any"."""
    return _NUMBERS.get(word.lower()) or float(word)
