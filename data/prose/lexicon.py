"""The named patterns of `lexicon.yaml`."""

import re
from functools import cache
from importlib.resources import files

import yaml

_INCLUDE = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
_NUMBERS = {
    "a": 1, "an": 1, "another": 1, "any": 1, "either": 1, "one": 1, "two": 2, "three": 3,
    "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11,
    "twelve": 12, "fifteen": 15, "eighteen": 18, "twenty": 20, "thirty": 30, "forty": 40,
    "sixty": 60, "first": 1, "second": 2, "third": 3, "fourth": 4,
    "ninety": 90,
}  # fmt: skip


@cache
def _entries() -> dict[str, str]:
    written = yaml.safe_load(files(__package__).joinpath("lexicon.yaml").read_text("utf-8"))
    return {name: "|".join(x) if isinstance(x, list) else x for name, x in written.items()}


def _expand(expression: str) -> str:
    return _INCLUDE.sub(lambda match: f"(?:{_expand(_entries()[match[1]])})", expression)


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """A regular expression that ignores case, in which `<name>` is an entry of the lexicon."""
    return re.compile(_expand(expression), re.IGNORECASE)


def number(word: str) -> float:
    """The value of a `<count>`, an article or "any"."""
    return _NUMBERS.get(word.lower()) or float(word)
