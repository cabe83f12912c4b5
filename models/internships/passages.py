"""A posting's sentences, each with its section, and which of them describe the work."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from models.internships.vocabulary import any_of, cue, folded, lexicon, verb_forms

# Some postings arrive as one line, with their bullets, headings and sentences run together.
_BREAK = re.compile(
    r"\n|[•·▪●■◦]|\s[*o+-]\s(?=[A-Z])"
    r"|(?<=[a-z)][.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?=[A-Z][a-z ])"
    r"|(?<=[.!?])(?<!\.[A-Za-z]\.)\s+(?=[A-Z])"
    r"|(?<=[a-z]{3}:)\s*(?=[A-Z])|(?<=[A-Z]{5})\s(?=[A-Z][a-z])"
    r"|(?P<last_word> [a-z]{3,}+)(?=[A-Z][a-z])"
)
_CONTENT = re.compile(r"(?:\W|_|\d{1,2}[.)]\s|o\s)*+(.*[^\s*_#;,])", re.DOTALL)
_WORD = re.compile(r"[a-z]+")
_LONGEST_TASK = 400
_LONGEST_HEADING_WORDS = 7


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    text: str
    section: str
    """duties, qualifications, general, employer or other."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@cache
def _headings() -> dict[str, re.Pattern[str]]:
    return {section: any_of(cues) for section, cues in lexicon("cues")["headings"].items()}


def _section_opened_by(text: str) -> str | None:
    words = text.split()
    labelled = text.endswith(":") or text.isupper()
    if len(words) > (3 if labelled else 1) * _LONGEST_HEADING_WORDS or text.endswith("."):
        return None
    plain = folded(text).rstrip(":?! ")
    # "Strong analytical skills" and "Gather requirements" are list items, not headings.
    if not labelled and (
        (
            len(words) > 2
            and not text.istitle()
            and not plain.startswith(("wh", "about", "you", "work you"))
        )
        or verb_forms().get(plain.partition(" ")[0]) not in (None, "position", "work")
    ):
        return None
    return next((section for section, cues in _headings().items() if cues.search(plain)), None)


def passages(text: str) -> Iterator[Passage]:
    """Every sentence and list item but the headings."""
    section, start = "general", 0
    for found in _BREAK.finditer(f"{text}\n"):
        end = found.end() if found["last_word"] else found.start()
        if content := _CONTENT.match(text, start, end):
            if opened := _section_opened_by(content[1]):
                section = opened
            else:
                yield Passage(content.start(1), content[1], section)
        start = found.end()


def may_be_task(passage: Passage) -> bool:
    """False for benefits, legal notices, markup and whatever else is surely not work."""
    return (
        " " in passage.text
        and len(passage.text) <= _LONGEST_TASK
        and not passage.text.endswith(("?", ":", "!"))
        and not cue("boilerplate").search(folded(passage.text))
    )


def _from_verb(plain: str, start: int) -> str:
    """The words from the verb on, where a verb opens them past any adverb."""
    for word in _WORD.finditer(plain, start):
        if word[0] in verb_forms():
            return plain[word.start() :]
        if not word[0].endswith("ly") and word[0] != "to":
            break
    return ""


def _promised(plain: str) -> str:
    """What follows "you will" and the like, where that is something to do."""
    starts = [found.end() for found in cue("lead_in").finditer(plain)]
    return next(filter(None, (_from_verb(plain, start) for start in reversed(starts))), "")


def opening_verb(text: str) -> tuple[str, str] | None:
    """The verb that opens a task, past any "you will" and adverb, and the words from it on."""
    plain = folded(text)
    work = _promised(plain) or _from_verb(plain, 0)
    return (verb_forms()[_WORD.findall(work)[0]], work) if work else None


def _names_work(passage: Passage) -> bool:
    """Whether it reads as something to do, wherever it stands."""
    plain = folded(passage.text)
    promised = _promised(plain)
    work = promised or _from_verb(plain, 0)
    if not work or not may_be_task(passage) or cue("qualification").search(work):
        return False
    if passage.text.istitle() or passage.text.isupper() or cue("broken_off").search(plain):
        return False
    return bool(promised) or not cue("statement").match(plain)


def _stands_as_task(passage: Passage, alone: bool) -> bool:
    """`alone` is true where neither of its neighbours names work."""
    plain = folded(passage.text)
    if passage.section == "other":
        return False
    if passage.section == "duties" or _promised(plain):
        return True
    return (
        passage.section != "qualifications"
        and len(plain.split()) >= 3
        and passage.text[0].isupper()
        and not cue("first_person").search(plain)
        # "Building trust matters to our clients" is no item of a list.
        and not (alone and plain.split()[0].endswith("ing"))
    )


def tasks_among(found: Sequence[Passage]) -> list[Passage]:
    """The passages that say what the intern will do, judged without a language model."""
    runs = [list(run) for named, run in groupby(found, _names_work) if named]
    tasks = [passage for run in runs for passage in run if _stands_as_task(passage, len(run) == 1)]
    # A list of things to do under a heading that we misread is still the list of duties.
    return tasks or [passage for run in runs if len(run) >= 3 for passage in run]
