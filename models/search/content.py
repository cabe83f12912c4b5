"""What a course description says of the course's content, apart from the registrar's notices."""

import re
from functools import cache
from importlib.resources import files

_SENTENCE_END = re.compile(r"(?<=[.?!])(?=\s+[A-Z\d])")
_CODE_IN_BRACKETS = re.compile(r"^\[[^\]]{1,40}\]\s*")
_RULES = re.compile(r"\b(?:Pre-?|Co-?)requisite(?:s|\(s\))?\s?:")
_ORIENTATION = re.compile(
    r"\b(?:orientation\b|freshm[ae]n\b|first.year (?:experience|seminar))", re.I
)
_CATEGORY = re.compile(r"general education (?:criteria|requirements?)(?: for| in)?:\s*(.+)", re.I)


@cache
def _notice() -> re.Pattern[str]:
    lines = files(__package__).joinpath("notices.txt").read_text("utf-8").splitlines()
    return re.compile("|".join(line for line in lines if not line.startswith("#")), re.I)


def content_of(description: str) -> str:
    """Thousands of courses share the notices, which would make them look alike."""
    opening = _RULES.split(_CODE_IN_BRACKETS.sub("", description), maxsplit=1)[0]
    sentences = _SENTENCE_END.split(opening or description)
    kept = [each for each in sentences if not _notice().match(each.lstrip())]
    return "".join(kept).strip()


def is_orientation(title: str) -> bool:
    """Such a course is for newcomers, and says nothing of what a student can do or enjoys."""
    return bool(_ORIENTATION.search(title)) and "sexual" not in title.casefold()


def stated_category(description: str) -> str:
    """The general education that a description claims, which can be finer than its attributes."""
    found = _CATEGORY.search(description)
    return found[1].strip(" .") if found else ""
