"""A masked message as numbers: its meaning, its words and its spelling."""

import re
import zlib
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from agent.language.lexicon import table

BUCKETS = 2**22
CONCEPTS = Path(__file__).with_name("concepts.yaml")

_WORD = re.compile(r"<\w+>|[^\W_]+")
_SPOKEN = {
    "<course>": "CS 101",
    "<title>": "topology",
    "<subject>": "biology",
    "<instructor>": "professor smith",
    "<person>": "john",
    "<student>": "the student",
}
_MOST_WORDS = 90
_CONCEPT, _PAIRS = 0.6, 2.0


@cache
def english() -> dict[str, list[str]]:
    pairs = table("translations").items()
    return {word: meaning.split() for meaning, words in pairs for word in words.split()}


def _words(masked: str) -> list[str]:
    words = _WORD.findall(masked.replace("'", ""))[-_MOST_WORDS:]
    return [each for word in words for each in english().get(word, [word])]


def spoken(masked: str) -> str:
    """For the embedder, with a plain example in place of each mask."""
    return " ".join(_SPOKEN.get(word, word) for word in _words(masked))


@cache
def _families() -> dict[str, re.Pattern[str]]:
    stated = yaml.load(CONCEPTS.read_text("utf-8"), yaml.BaseLoader)
    return {name: re.compile(rf"(?<![\w<])(?:{each})(?![\w>])") for name, each in stated.items()}


def _concepts(words: list[str]) -> list[str]:
    text = " ".join(words)
    named = words.count("<course>") + words.count("<title>")
    families = [name for name, family in _families().items() if family.search(text)]
    return [*families, *(mask for mask in _SPOKEN if mask in words), f"named{min(named, 3)}"]


def wording(masked: str) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Hashed features with their values: words, runs of letters, concepts, and pairs of each."""
    words = [re.sub(r"\d", "0", word) for word in _words(masked)]
    edged = ["^", *words, "$"]
    grams = {*words, *(f"{first} {second}" for first, second in pairwise(edged))}
    grams |= {f"{first} _ {third}" for first, third in zip(edged, edged[2:], strict=False)}
    padded = [f" {word} " for word in words if word[0] != "<"]
    letters = {f"~{word[at : at + 4]}" for word in padded for at in range(len(word) - 3)}
    concepts = _concepts(words)
    values = dict.fromkeys(sorted(grams), len(grams) ** -0.5)
    values |= {run: 0.8 * len(letters) ** -0.5 for run in sorted(letters)}
    values |= {f"@{name}": _CONCEPT for name in concepts}
    values |= {f"@{x}&{y}": _PAIRS / len(concepts) for x, y in combinations(concepts, 2)}
    keys = [zlib.crc32(feature.encode()) % BUCKETS for feature in values]
    return np.array(keys, np.int64), np.array(list(values.values()), np.float32)
