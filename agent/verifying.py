"""What the language model may say, and whether what it said is the same as the tool's sentence.

The grammar binds only a server that honours it, so every sentence is checked as well. Finding each
word somewhere in the facts is not enough: "you got an A in CS 411" can be made from the words of a
prediction. So the two sentences must have the same words in the same order, apart from the closed
list of asides and equivalents in `prompts/equivalents.yaml`.
"""

import re
from functools import cache

from agent.model import prompt

_LONGEST_LEAD = 30
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])|(?:(?<=credits)|(?<=\))): |; ")
_TOKEN = re.compile(r"\b[A-F][+-]|\d+(?:\.\d+)?|[^\W\d_]+|[^\w\s,.:;!\-\"]")
_TITLE = re.compile(r"(?<=\d) \([A-Z][a-z][^()\d]*\)")
_TERM = re.compile(r"\b(?:in|for|during) ((?:spring|summer|fall|winter|autumn) \d{4})\b")
_SPOKEN_TERM = re.compile(r"\b(?:the )?(spring|summer|fall|winter)(?: semester)?(?: of)? (\d{4})")
_GRADE = re.compile(r"\b[A-F]\b")
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "'d": " would",
    "'ll": " will", "'re": " are", "'ve": " have", "'m": " am", "it's": "it is",
}  # fmt: skip


def lead_of(summary: str) -> str:
    """The clause that answers the question, if it is short enough to be worth rewording."""
    lead = _SENTENCE_END.split(summary, maxsplit=1)[0].removesuffix(".")
    whole = lead.count("(") == lead.count(")") and not lead.endswith(("?", "!"))
    return f"{lead}." if whole and 3 < len(lead.split()) <= _LONGEST_LEAD else ""


def permitted_wordings(lead: str) -> str | None:
    """A regular expression for the ways in which the model may say it; None if there is but one."""
    alternatives: dict[str, list[str]] = prompt("wording")["alternatives"]
    phrases = "|".join(rf"\b{re.escape(each)}\b" for each in alternatives)
    pieces = re.split(rf"(\([^()]*\)|\"[^\"]*\"|{phrases})", lead)
    choices = [[each, *alternatives.get(each, ())] for each in pieces if each]
    if not lead.isascii() or "\\" in lead or all(len(each) == 1 for each in choices):
        return None
    literal = [[re.sub(r"([.()\[\]{}|*+?^$])", r"\\\1", x) for x in each] for each in choices]
    return "^" + "".join(f"({'|'.join(each)})" for each in literal) + "$"


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    stated = prompt("equivalents")
    pairs = [*stated["same"].items(), ("", stated["asides"].replace(" |", "|"))]
    # "Counts for" must be read before "for" is.
    pairs.sort(key=lambda pair: pair[0] in ("in", ""))
    return [(re.compile(rf"\b(?:{others})\b"), word) for word, others in pairs]


def _claims(sentence: str) -> list[str]:
    # A grade keeps its capital, so that an A is never dropped as an article.
    text = "".join(
        piece if _GRADE.fullmatch(piece) else piece.lower()
        for piece in re.split(r"(\W)", sentence.replace("\u2019", "'"))
    )
    text = _SPOKEN_TERM.sub(r"\1 \2", " ".join(text.split()))
    for short, full in _CONTRACTIONS.items():
        text = text.replace(short, full)
    terms = _TERM.findall(text)
    if len(terms) == 1 and not re.search(r"\b(?:if|but|and|though|unless|then|until)\b", text):
        text = f"{terms[0]} {_TERM.sub('', text)}"  # In one clause, its place changes nothing.
    for rewrite, word in _rewrites():
        text = rewrite.sub(word, text)
    return _TOKEN.findall(text)


def says_the_same(proposed: str, source: str) -> bool:
    whole = proposed.endswith((".", "!")) and len(proposed) < 2 * len(source) + 40
    return whole and _claims(proposed) in (_claims(source), _claims(_TITLE.sub("", source)))
