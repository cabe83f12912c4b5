"""A transcript as a student has it: text copied from a portal, or a PDF of the same."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

from data import limits
from data.catalog import Catalog
from data.codes import tidy
from data.errors import InvalidInputError
from data.readers.marks import Marks, is_mark
from data.readers.names import without_section
from data.terms import Calendar

_MOST_PAGES = 50
_MOST_WORDS = 40
_YEARS_BACK, _YEARS_AHEAD = 45, 2
_CODE = re.compile(r"(?!BOX|ROOM|PAGE)[A-Z][A-Z&]{1,7} ?-?\d[\dX]{2,4}(?:[A-Z]{1,2}\d?)?")
_BETWEEN_WORDS = re.compile(r"[\x00|;=\"()\[\]]|[,:](?!\d)|(?<!\d)[,:]|\b\d+([-/])\d+\1\d+\b")
_TOTALS = re.compile(r"(?i)\b(totals?|c?gpa)\b|^(term|semester|cum|overall|current|attempt|earned)")
_NOT_A_HEADING = re.compile(
    r"(?i)admi[ts]|matric|graduat(ion|ed)|expected|catalog|conferred|awarded|printed|effective"
)
_UNDATED = re.compile(r"(?i)(transfer|test|exam|advanced placement) credit")
_UNDER_WAY = re.compile(r"(?i)\b(?:in progress|enrolled|registered)\b")
_UNREAD_TERM = re.compile(
    r"(?i)(?=.*(session|term|mester|quarter|spring|summer|fall|autumn|winter))"
    r".{0,30}\b20\d\d\b.{0,30}"
)


@dataclass(frozen=True)
class Line:
    """One attempt as text, for the student to check."""

    course: str
    term: str
    grade: str
    credits: str
    doubt: str = ""


@dataclass
class _Entry:
    """A course with its words, which a portal may have put on separate lines; or a heading."""

    code: str
    terms: list[int]
    words: list[str] = field(default_factory=list)
    totals: bool = False


def read_pdf(path: Path, catalog: Catalog) -> list[Line]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, PyPdfError

    try:
        pages = PdfReader(path).pages
        if len(pages) > _MOST_PAGES:
            raise InvalidInputError(f"{path.name} is over the limit of {_MOST_PAGES} pages.")
        # The order of drawing suits a page in two columns, and position a table drawn by column.
        modes: tuple[Literal["plain", "layout"], ...] = ("plain", "layout")
        texts = ["\n".join(page.extract_text(extraction_mode=x) for page in pages) for x in modes]
    except (PyPdfError, DependencyError) as error:
        raise InvalidInputError(
            f"{path.name} is not a readable PDF ({error}). Paste the text instead."
        ) from error
    if not texts[0].strip():
        raise InvalidInputError(f"{path.name} is a scan with no text. Paste the text instead.")
    readings = (read_portal_text(text, catalog) for text in texts)
    return max(readings, key=lambda lines: sum(not line.doubt for line in lines))


def read_portal_text(text: str, catalog: Catalog) -> list[Line]:
    text = re.sub("  +", " ", text)
    if len(text) > limits.CELL_CHARACTERS:
        raise InvalidInputError(f"That is over {limits.CELL_CHARACTERS:,} characters of text.")
    return [_line(entry, catalog) for entry in _dated(_entries(text, catalog))]


def _entries(text: str, catalog: Catalog) -> list[_Entry]:
    entries: list[_Entry] = []
    unfinished: _Entry | None = None
    for line in filter(None, map(tidy, text.splitlines())):
        words = _BETWEEN_WORDS.sub(" ", line).split()
        terms, words = _take_terms(words, catalog)
        if courses := list(_courses(words, terms, catalog)):
            entries += courses
            unfinished = courses[-1]
        elif _NOT_A_HEADING.search(line):
            unfinished = None
        elif terms:
            entries.append(_Entry("", terms, totals="total" in line.lower()))
            unfinished = None if words else unfinished
        elif _UNDATED.search(line) or _UNREAD_TERM.fullmatch(line):
            entries.append(_Entry("", []))
            unfinished = None
        elif len(words) > 1 and _UNDER_WAY.search(line) and re.search("(?i)course|work", line):
            entries.append(_Entry("", [catalog.calendar.current]))
            unfinished = None
        elif unfinished and not _TOTALS.search(line) and _continues(unfinished, words, catalog):
            unfinished.words += words
        else:
            unfinished = None
    return entries


def _continues(entry: _Entry, words: list[str], catalog: Catalog) -> bool:
    """A further cell, or the rest of a title."""
    if len(entry.words) > _MOST_WORDS:
        return False
    marks = Marks.read(entry.code, entry.words, catalog)
    cell = all(is_mark(word, catalog) for word in words) or _UNDER_WAY.match(" ".join(words))
    return bool(cell) or not (marks.numbers or marks.grades)


def _dated(entries: list[_Entry]) -> Iterator[_Entry]:
    """The courses, each with its own term or that of its heading."""
    loose = [each for each in entries if not (each.code and each.terms)]
    if [bool(each.code) for each in loose] == [True, False] * (len(loose) // 2):
        # A table copied a cell to a line gives each term after its course.
        for course, after in zip(loose[::2], loose[1::2], strict=True):
            course.terms = after.terms
    heading, waiting = list[int](), list[_Entry]()
    for entry in loose:
        if entry.code:
            entry.terms = entry.terms or heading
            waiting.append(entry)
            continue
        for course in waiting if entry.totals else ():
            course.terms = course.terms or entry.terms
        heading, waiting = [] if entry.totals else entry.terms, []
    return (each for each in entries if each.code)


def _take_terms(words: list[str], catalog: Catalog) -> tuple[list[int], list[str]]:
    """Of readings that share a word, as in "Europe Since 2001 Fall 2023", the later year wins."""
    found = [
        (len(re.findall(r"\d{4}", text)), term, end - start, range(start, end))
        for start in range(len(words))
        for end in range(start + 1, min(start + 4, len(words)) + 1)
        if re.search(r"\d", text := " ".join(words[start:end])) and not catalog.find(text)
        if (term := _as_term(text, words[start - 1] if start else "", catalog.calendar))
    ]
    terms, used = list[int](), set[int]()
    for _, term, _, span in sorted(found, key=lambda each: each[:3], reverse=True):
        if used.isdisjoint(span):
            terms.append(term)
            used.update(span)
    return sorted({*terms}), [word for at, word in enumerate(words) if at not in used]


def _as_term(text: str, before: str, calendar: Calendar) -> int | None:
    coded = calendar.decoded(text) != text
    if text.isdigit() and not coded and before.lower() not in ("term", "semester"):
        return None
    # A lone letter beside a number is a grade, and not the F of Fall.
    if re.fullmatch(r"[A-Za-z] \d+|\d+ [A-Za-z]|\d{4} \d", text):
        return None
    with suppress(InvalidInputError):
        term = calendar.parse(text)
        year, now = calendar.year(term), calendar.year(calendar.current)
        if not year or not now or -_YEARS_BACK <= year - now <= _YEARS_AHEAD:
            return term
    return None


def _courses(words: list[str], terms: list[int], catalog: Catalog) -> Iterator[_Entry]:
    """A line may hold several: a typed list, or a page in two columns."""
    starts: list[tuple[int, int, str]] = []
    for start in range(len(words)):
        after_marks = start and is_mark(words[start - 1], catalog)
        if starts and (start < starts[-1][1] or not (after_marks or start == starts[-1][1])):
            continue
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            code = without_section(text := " ".join(words[start:end]))
            course = catalog.find(text) or catalog.find(code)
            if course or ((not start or after_marks) and _CODE.fullmatch(code)):
                starts.append((start, end, course.code if course else code))
                break
    for (_, end, code), (following, _, _) in pairwise([*starts, (len(words), 0, "")]):
        yield _Entry(code, terms, words[end:following])


def _line(entry: _Entry, catalog: Catalog) -> Line:
    calendar, plain = catalog.calendar, " ".join(entry.words)
    terms = entry.terms or [calendar.current] * bool(_UNDER_WAY.search(plain))
    under_way = bool(terms) and terms[0] >= calendar.current
    marks = Marks.read(entry.code, _UNDER_WAY.sub("", plain).split(), catalog, under_way)
    grades, labels = marks.grades, [calendar.label(term) for term in terms]
    doubts = {
        f"The grade could be {' or '.join(grades)}.": len(grades) > 1,
        f'"{marks.unknown}" is not a grade on this scale.': not grades and marks.unknown,
        "No grade was found, so it earns no credit.": not (grades or under_way),
        f"The term could be {' or '.join(labels)}.": len(terms) > 1,
        "No term was found.": not terms and {*grades} - {*catalog.institution.grades.credit_only},
        "It is not in the catalogue.": not catalog.find(entry.code),
    }
    return Line(
        entry.code,
        labels[0] if len(labels) == 1 else "",
        grades[0] if len(grades) == 1 else "",
        "" if marks.credits is None else f"{marks.credits:g}",
        " ".join(doubt for doubt, applies in doubts.items() if applies),
    )
