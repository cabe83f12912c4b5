"""Cuts catalogue text into sentences, each under the heading that governs it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from data.codes import tidy
from data.prose.lexicon import pattern, plainly

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
)
_REPAIRS = [
    (re.compile(expression), replacement)
    for expression, replacement in (
        (r"[\ue000-\uf8ff]|</?(?:a|b|i|p|br|em|span|strong)\b[^<>]{0,300}>", " "),
        (r"(?:^|(?<=:))(?: ?(?:</?(?:ul|ol|li)>|[\u2022\u25cf\u25aa]))+", " "),
        (r"(?:[,;]? ?(?:</?(?:ul|ol|li)>|[\u2022\u25cf\u25aa]))+", "; "),
        (r"(?<=\d\d)(and|or)\b", r" \1"),
        (r"\b(one|two|three|four|six|nine|twelve) \(\d+\)", r"\1"),
        (r" +(?=[,;.)\]])|(?<=[(\[]) +", ""),
        (r"([,;])[,;]*(?=[A-Za-z(])", r"\1 "),
        (r"(?<=[a-z\d])\.(?=[A-Z][a-z]{2})", ". "),
        (r"\b([A-Z]{2,5}), (?=\d{3}\b)", r"\1 "),
        (r"(?<= \d\.) (?=\d\d? (?:or|and) (?:above|higher|better))", ""),
        (r"  +", " "),
    )
]
_NUMBERED = re.compile(r"\d\d")
_STOP = re.compile(r"[()]|[.?!]+\"?(?= [A-Z\d(\"]| (?:or|and|plus)\b|$)")


@dataclass(frozen=True)
class Sentence:
    text: str
    heading: str = ""
    """prerequisite, corequisite, advice, exclusion or restriction; empty before any heading."""
    opens: bool = False
    """It directly follows its heading."""


def clean(text: str) -> str:
    text = tidy(html.unescape(text)).translate(_PLAIN)
    for expression, replacement in _REPAIRS:
        text = expression.sub(replacement, text)
    return (plainly(text, "text") if _NUMBERED.search(text) else text).strip()


def split_sentences(text: str) -> list[Sentence]:
    text = text and clean(text)
    found: list[Sentence] = []
    heading, start = "", 0
    for match in pattern("<heading>").finditer(text) if ":" in text or " - " in text else ():
        before = text[start : match.start()]
        mid_sentence = match[0][0].islower() and before[-2:-1].isalpha()
        if mid_sentence or before.count("(") > before.count(")"):
            continue
        found += _under(heading, before)
        heading, start = match.lastgroup or "", match.end()
    return found + _under(heading, text[start:])


def _under(heading: str, passage: str) -> list[Sentence]:
    texts = filter(None, (each.strip(" .,;:") for each in _cut(passage)))
    return [Sentence(text, heading, bool(heading) and not at) for at, text in enumerate(texts)]


def _cut(passage: str) -> Iterator[str]:
    balanced = passage.count("(") == passage.count(")")
    start = depth = 0
    for stop in _STOP.finditer(passage):
        if stop[0] in "()":
            depth += balanced * (1 if stop[0] == "(" else -1)
        elif depth <= 0 and not _is_abbreviation(passage, stop):
            yield passage[start : stop.start()]
            start = stop.end()
    yield passage[start:]


def _is_abbreviation(passage: str, stop: re.Match[str]) -> bool:
    word = passage[max(0, stop.start() - 12) : stop.start()].rpartition(" ")[2].lstrip("(")
    return bool(pattern("<abbreviation>").fullmatch(word))
