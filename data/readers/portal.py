"""A transcript as a student has it: text copied from a portal, or a PDF of the same."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from data.catalog import Catalog
from data.codes import tidy
from data.errors import InvalidInputError
from data.readers import values

_MOST_PAGES = 50
_CODE = re.compile(r"[A-Z][A-Z&]{1,7} ?-?\d{3,4}[A-Z]?")
_TOTALS = re.compile(
    r"(term|semester|cum|overall|total|current|attempt|earned|passed|gpa|subject|course\b|page|end)",
    re.IGNORECASE,
)
_UNDATED = re.compile(r"(transfer|test|exam|advanced placement) credit", re.IGNORECASE)
_UNDER_WAY = re.compile(r"\b(IP|(?i:in progress|enrolled|registered))\b")
_REPEAT_FLAGS = frozenset({"R", "E", "*", "X"})


@dataclass(frozen=True)
class Line:
    """One attempt as text, for the student to check."""

    course: str
    term: str
    grade: str
    credits: str
    doubt: str = ""


def pdf_text(path: Path) -> str:
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    try:
        pages = PdfReader(path).pages
        if len(pages) > _MOST_PAGES:
            raise InvalidInputError(f"{path.name} is over the limit of {_MOST_PAGES} pages.")
        text = "\n".join(page.extract_text() for page in pages)
    except PyPdfError as error:
        raise InvalidInputError(f"{path.name} is not a readable PDF ({error}).") from error
    if not text.strip():
        raise InvalidInputError(f"{path.name} is a scan with no text. Paste the text instead.")
    return text


def _spans(words: list[str], longest: int, within: int) -> Iterator[tuple[int, int]]:
    for start in range(min(within, len(words))):
        for end in range(min(start + longest, len(words)), start, -1):
            yield start, end


def _take_term(words: list[str], catalog: Catalog) -> tuple[str | None, list[str]]:
    calendar = catalog.calendar
    for start, end in _spans(words, 3, len(words)):
        text = " ".join(words[start:end]).strip(":(),")
        labelled = start > 0 and words[start - 1].lower().rstrip(":") in ("term", "semester")
        dated = re.search(r"(19|20)\d\d", text) and not text.isdigit()
        if labelled if calendar.style == "numbered" else dated:
            try:
                return calendar.label(calendar.parse(text)), words[:start] + words[end:]
            except InvalidInputError:
                continue
    return None, words


def _take_course(words: list[str], catalog: Catalog) -> tuple[str | None, list[str]]:
    for start, end in _spans(words, 2, 2):
        text = " ".join(words[start:end]).rstrip(":")
        if course := catalog.find(text):
            return course.code, words[end:]
        if start == 0 and _CODE.fullmatch(text):
            return text, words[end:]
    return None, words


def _attempts(text: str, catalog: Catalog) -> Iterator[tuple[str, str, list[str]]]:
    """Each course with its term and its words, which a portal may have put on separate lines."""
    heading, code, term, cells = "", None, "", list[str]()
    for line in (*map(tidy, text.splitlines()), "end"):
        named, words = _take_term(re.sub(r"[|;]|,(?!\d)|(?<!\d),", " ", line).split(), catalog)
        course, rest = _take_course(words, catalog)
        if course or named or _TOTALS.match(line) or _UNDATED.search(line):
            if code:
                yield code, term, cells
            code, term, cells = course, named or heading, rest
            if not course:
                heading = named or ("" if _UNDATED.search(line) else heading)
        elif not (len(words) > 1 and cells and _is_number(cells[-1])):
            cells += words


def _is_number(word: str) -> bool:
    return re.fullmatch(r"\d+([.,]\d+)?", word) is not None


def _as_grade(word: str, catalog: Catalog) -> str | None:
    try:
        return catalog.institution.grades.read(word.rstrip("*")) or None
    except InvalidInputError:
        return None


def _read_line(code: str, term: str, words: list[str], catalog: Catalog) -> Line:
    course = catalog.find(code)
    title = course.title.upper().split() if course else []
    plain = _UNDER_WAY.sub("", " ".join(words)).split()
    start = len(plain)
    while start and (
        _is_number(word := plain[start - 1]) or _as_grade(word, catalog) or word in _REPEAT_FLAGS
    ):
        start -= 1
    # The "I" of "Calculus I" and the "C" of "Programming in C" belong to the title.
    if 0 < start < len(plain) and title and plain[start].upper() == title[-1]:
        start += 1
    marks = [_as_grade(word, catalog) for word in plain[start:] if not _is_number(word)]
    grades = [mark for mark in marks if mark]
    if len(grades) > 1:  # Beside a grade, some portals flag an included repeat with "I".
        grades = [mark for mark in grades if mark != "I"] or grades
    numbers = [values.number(word) for word in plain[start:] if _is_number(word)]
    low, high = (course and course.credit_range) or (0, 30)
    credits = next((number for number in numbers if low <= number <= high and number), None)
    if catalog.institution.grades.range and not grades:
        if credits is not None and (len(numbers) > 1 or term == _current(catalog)):
            numbers.remove(credits)
        else:
            credits = None
        grades = [mark for number in numbers if (mark := _as_grade(f"{number:g}", catalog))]
    doubt = ""
    if len(set(grades)) > 1:
        doubt = f"The grade could be {' or '.join(grades)}."
    elif not grades and term != _current(catalog):
        doubt = "No grade was found, so it earns no credit."
    elif course is None:
        doubt = "It is not in the catalogue."
    grade = grades[0] if len(set(grades)) == 1 else ""
    return Line(code, term, grade, "" if credits is None else f"{credits:g}", doubt)


def _current(catalog: Catalog) -> str:
    return catalog.calendar.label(catalog.calendar.current)


def read_portal_text(text: str, catalog: Catalog) -> list[Line]:
    return [_read_line(*attempt, catalog) for attempt in _attempts(text, catalog)]
