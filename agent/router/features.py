"""A masked message as numbers: its meaning, its words and its spelling."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from models.embedder import Embedder, Vectors

BUCKETS = 2**20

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
_COUNTED = ("<course>", "<title>", "<instructor>", "<person>")


def _words(masked: str) -> list[str]:
    return _WORD.findall(masked.replace("'", ""))[-_MOST_WORDS:]


def meanings(embedder: Embedder, messages: Sequence[str]) -> Vectors:
    return embedder.encode([" ".join(_SPOKEN.get(x, x) for x in _words(y)) for y in messages])


def wording(masked: str) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Hashed features and their values: words and pairs of them, letter runs, and names counted."""
    words = [re.sub(r"\d", "0", word) for word in _words(masked)]
    edged = ["^", *words, "$"]
    grams = {*words, *(f"{a} {b}" for a, b in zip(edged, edged[1:], strict=False))}
    grams |= {f"{a} _ {b}" for a, b in zip(edged, edged[2:], strict=False)}
    padded = [f" {word} " for word in words if word[0] != "<"]
    letters = {f"~{word[at : at + 4]}" for word in padded for at in range(len(word) - 3)}
    counts = {f"#{name}{min(words.count(name), 3)}" for name in _COUNTED}
    counts.add(f"#named{min(words.count('<course>') + words.count('<title>'), 3)}")
    weighted = ((sorted(grams), 1.0), (sorted(letters), 0.8), (sorted(counts), 0.5))
    keys = [zlib.crc32(gram.encode()) % BUCKETS for group, _ in weighted for gram in group]
    values = [weight / len(group) ** 0.5 for group, weight in weighted for _ in group]
    return np.array(keys, np.int64), np.array(values, np.float32)
