"""Settles which course or student each spelling in a file stands for."""

import re
from collections.abc import Iterable

import polars as pl

from data.codes import code_key, split_code, tidy
from data.courses import Course
from data.errors import InvalidInputError
from data.findings import Finding
from data.readers.table import Table

_LONGEST_ID = 200
_TITLED = re.compile(r"([A-Za-z][A-Za-z&_ ]{0,11}[ -]?\d{2,5}[\w-]{0,8})(?: [-\u2013] |: )(.+)")
_SECTION = re.compile(r"(?<=\d{3})([A-Z]?)[-* ][A-Z]?\d{1,3}[A-Z]?$")
_WRAPPED_ID = re.compile(r"(\d+)\.0|\D+ \(([A-Z]*\d+)\)")


def identifier(text: str) -> str:
    """An id or code, without the wrapping that keeps a spreadsheet from dropping leading zeros."""
    plain = tidy(text)
    plain = plain[2:-1] if plain.startswith('="') and plain.endswith('"') else plain.lstrip("'")
    if not plain or len(plain) > _LONGEST_ID:
        raise InvalidInputError(f"an id has 1 to {_LONGEST_ID} characters.")
    if "E+" in plain.upper() and plain[0].isdigit() and plain[1] in ".,":
        raise InvalidInputError(
            f'a spreadsheet has rounded this id to "{plain}". Export the column again as text.'
        )
    return plain


def code_and_title(text: str) -> tuple[str, str]:
    """Some systems write `CS 101 - Programming` in one cell."""
    titled = _TITLED.fullmatch(tidy(text))
    return (titled[1], titled[2]) if titled else (identifier(text), "")


def without_section(code: str) -> str:
    """`CS 101` for `CS 101-02` or `CS*101*02`."""
    return _SECTION.sub(r"\1", code).replace("*", " ")


def student_id(text: str) -> str:
    """Also from `Pat Lee (1234)`, and from the `1234.0` of a column that was read as numbers."""
    wrapped = _WRAPPED_ID.fullmatch(plain := identifier(text))
    return wrapped[1] or wrapped[2] if wrapped else plain


class CourseNames:
    """The courses so far. One that only another file names is created and reported."""

    def __init__(self, courses: Iterable[Course], findings: list[Finding]) -> None:
        self.courses = {code_key(course.code): course for course in courses}
        self._findings = findings

    def code(self, text: str, file: str) -> str:
        code, title = code_and_title(text)
        for spelling in (text, code, without_section(code)):
            if (key := code_key(spelling)) in self.courses:
                break
        else:
            key = code_key(code)
            self.courses[key] = Course(
                code=code, title=title, subject=split_code(code)[0], listed=False
            )
            self._findings.append(Finding("Course not in the catalogue", code, f"named in {file}"))
        return self.courses[key].code

    def column(self, table: Table) -> pl.Series:
        return table.filled(
            table.convert("course", lambda text: self.code(text, table.name), pl.String())
        )


class StudentNames:
    """The students so far. One that only another file names is created and reported."""

    def __init__(self, students: Iterable[str], findings: list[Finding]) -> None:
        self._exact = set(students)
        self._folded = {student.casefold(): student for student in sorted(self._exact)}
        self._unpadded = {key.lstrip("0"): student for key, student in self._folded.items()}
        self._findings = findings
        self.created: list[str] = []

    def id(self, text: str, file: str) -> str:
        student = text if text in self._exact else student_id(text)
        if student in self._exact:
            return student
        if student.casefold() not in self._folded:
            if padded := self._unpadded.get(student.casefold().lstrip("0")):
                raise InvalidInputError(
                    f'"{student}" differs from the student {padded} only in leading zeros, which '
                    "spreadsheets drop. Correct it or, if they are two people, list both in "
                    "students.csv."
                )
            self._folded[student.casefold()] = student
            self.created.append(student)
            self._findings.append(
                Finding("Student not in students.csv", student, f"named in {file}")
            )
        return self._folded[student.casefold()]

    def column(self, table: Table) -> pl.Series:
        return table.filled(
            table.convert("student", lambda text: self.id(text, table.name), pl.String())
        )
