"""The grade and credits among the words that follow a course's code on a printed transcript."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from data.catalog import Catalog
from data.errors import InvalidInputError
from data.readers import values

_NUMBER = re.compile(r"\d{1,3}([.,]\d+)?%?")
_LIKE_A_GRADE = re.compile(r"[A-Z]{1,3}[+-]?|\*")
_SPLIT_SIGN = re.compile(r"(?<=\b[A-D]) (?=\+( |$)|[\u2212-]$)")
_UNIT = re.compile(r"(?<=\d) ?([Cc]r|[Cc]redits?|[Hh]rs|[Hh]ours|[Uu]nits?)\b\.?( [Hh]ours)?")
_REPEAT_FLAGS = ("I", "E", "R", "X", "*")
_MOST_CREDITS = 30


def _as_grade(word: str, catalog: Catalog) -> str | None:
    try:
        return catalog.institution.grades.read(word.strip("*#.")) or None
    except InvalidInputError:
        return None


def is_mark(word: str, catalog: Catalog) -> bool:
    return bool(_NUMBER.fullmatch(word) or word in _REPEAT_FLAGS or _as_grade(word, catalog))


@dataclass(frozen=True)
class Marks:
    grades: list[str]
    """Several where the line does not show which is meant."""
    numbers: list[float]
    credits: float | None
    unknown: str
    """What stands where a grade would, and is not on the scale."""

    @classmethod
    def read(cls, code: str, words: list[str], catalog: Catalog, under_way: bool = False) -> Self:
        course, scale = catalog.find(code), catalog.institution.grades
        cells = _cells(words, course.title if course else "", catalog)
        numbers = [values.number(word) for word in cells if _NUMBER.fullmatch(word)]
        letters = [word for word in cells if not _NUMBER.fullmatch(word)]
        grades = list(filter(None, (_as_grade(word, catalog) for word in letters)))
        if len(grades) > 1 or (under_way and cells[:1] == ["I"]):
            grades = [grade for grade in grades if grade not in _REPEAT_FLAGS]
        points = scale.points_for(grades[0]) if grades else None
        # Some portals print the grade's points, the credits and their product.
        weighed = len(numbers) == 3 and numbers[0] == points
        weighed = weighed and abs(numbers[0] * numbers[1] - numbers[2]) < 0.1
        low, high = (course and course.credit_range) or (0, _MOST_CREDITS)
        amounts = [number for number in numbers[weighed:] if number]
        credits = next((number for number in amounts if low <= number <= high), None)
        if scale.range:
            credits = credits if len(numbers) > 1 or grades or under_way else None
            # Credits attempted and earned stand beside the mark, and a fail earns none.
            figures = [number for number in amounts if number != credits]
            figures = figures or ([] if grades or under_way else numbers[-1:])
            grades += filter(None, (_as_grade(f"{x:g}", catalog) for x in figures))
        elif credits is None:
            credits = next((number for number in amounts[:1] if number <= 2 * high), None)
        unknown = next((x for x in letters if x not in (*_REPEAT_FLAGS, "IP", "CIP")), "")
        return cls(list(dict.fromkeys(grades)), numbers, credits, unknown)


def _cells(words: list[str], title: str, catalog: Catalog) -> list[str]:
    """The run of grades and numbers after the title."""
    words = _SPLIT_SIGN.sub("", _UNIT.sub("", " ".join(words))).split()
    kinds: list[bool] = []
    for at, word in enumerate(words):
        after_number = at > 0 and kinds[-1] and _NUMBER.fullmatch(words[at - 1])
        odd = _LIKE_A_GRADE.fullmatch(word) and after_number
        kinds.append(is_mark(word, catalog) or bool(odd))
    # The "I" of "Calculus I" and the "C" of "Programming in C" belong to the title.
    ending = title.upper().split()[-2:]
    for at in range(1, len(words)) if len(ending) == 2 else ():
        ends_title = (words[at - 1][0].upper(), words[at].upper()) == (ending[0][0], ending[1])
        if ends_title and not kinds[at - 1]:
            kinds[at] = False
            break
    runs = [
        [word for word, _ in run]
        for marked, run in groupby(zip(words, kinds, strict=True), key=lambda pair: pair[1])
        if marked
    ]
    if numbered := [run for run in runs if any(map(_NUMBER.fullmatch, run))]:
        return max(reversed(numbered), key=len)
    return runs[-1] if kinds[-1:] == [True] else []
