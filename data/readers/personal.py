"""The tables about students: who they are, their transcripts, placements and LMS rows."""

import json
import re

import polars as pl

from data import frames
from data.catalog import Catalog
from data.codes import split_list, tidy
from data.errors import InvalidInputError
from data.findings import Finding
from data.grading import GradeScale, Status
from data.readers import values
from data.readers.names import CourseNames, StudentNames, identifier, student_id
from data.readers.published import distinct_rows, terms
from data.readers.table import Table
from data.terms import Calendar

_TEXT, _REAL = pl.String(), pl.Float64()
_UNKNOWN_STUDENT = {
    "name": "", "program": "", "advisor": "", "catalog_year": None, "simulated": False,
    "groups": "{}",
}  # fmt: skip
_USUAL_SCALES = ((4.3, 1), (10, 5), (20, 10), (100, 50))
_EVENT_KINDS = ("view", "due", "expected", "submitted", "graded")


def bare_students(ids: list[str]) -> pl.DataFrame:
    return pl.DataFrame([{"student": each} | _UNKNOWN_STUDENT for each in ids], frames.STUDENTS)


def read_students(
    table: Table, held: pl.DataFrame, calendar: Calendar, findings: list[Finding]
) -> pl.DataFrame:
    """A column that the file lacks keeps its stored value."""

    def catalog_year(text: str) -> int:
        return values.year(calendar.decoded(text))

    before = {row["student"].casefold(): row for row in held.iter_rows(named=True)}
    columns = [
        table.filled(table.convert("student", student_id, _TEXT)),
        table.words("name"),
        *(
            table.convert(name, lambda text: "; ".join(split_list(text)), _TEXT).fill_null("")
            for name in ("program", "advisor")
        ),
        table.convert("catalog_year", catalog_year, pl.Int64()),
        table.convert("simulated", values.yes_or_no, pl.Boolean()).fill_null(False),
    ]
    students = []
    for row in distinct_rows(table, columns, str.casefold, findings):
        known = before.get(
            row["student"].casefold(), _UNKNOWN_STUDENT | {"student": row["student"]}
        )
        groups = json.dumps(json.loads(known["groups"]) | row.pop("extra"))
        students.append(known | row | {"student": known["student"], "groups": groups})
    return pl.DataFrame(students, frames.STUDENTS)


def usual_scale(table: Table) -> GradeScale | None:
    """For numeric grades on an unstated scale: the smallest usual one that holds them all."""
    grades = table.text("grade").unique().str.replace(",", ".").cast(pl.Float64, strict=False)
    for top, passing in _USUAL_SCALES:
        if grades.count() and (grades <= top).all():
            return GradeScale(range=(0, top), passing=str(passing))
    return None


def read_attempts(
    table: Table,
    students: StudentNames,
    courses: CourseNames,
    calendar: Calendar,
    scale: GradeScale,
) -> pl.DataFrame:
    if not table.has("grade"):
        _refuse_unknown_grade_column(table, scale)
    grades = table.convert("grade", scale.read, _TEXT)
    credits = table.convert("credits", values.between(0, 400), _REAL)
    # Where the column holds credits earned, a fail would otherwise weigh nothing in the GPA.
    fails = [x for x in grades.unique() if scale.status(x, None, 0) is Status.FAILED]
    unstated = (credits == 0) & grades.fill_null("").is_in(["", *fails])
    return pl.DataFrame(
        [
            students.column(table),
            courses.column(table),
            terms(table, calendar),
            grades.fill_null("") if table.has("grade") else grades,
            credits.set(unstated.fill_null(False), None),
        ]
    )


def _refuse_unknown_grade_column(table: Table, scale: GradeScale) -> None:
    """Without grades every row counts as completed, the fails too."""
    for column, header in table.others.items():
        cells = table.text(column).str.to_uppercase()
        headed = re.search(r"(?i)gra?de?(?!u|.*(level|basis|mode|year))|mark", header)
        lettered = cells.is_in(list(scale.letters)).sum() > (cells != "").sum() / 2
        if headed or (lettered and cells.str.contains(r"^F$|[+-]$").any()):
            raise InvalidInputError(
                f'{table.name} has no "grade" column, but "{header}" looks like one. Rename it, '
                "or name it under `columns` in institution.yaml. If it is not, remove it."
            )


def without_repeats(
    attempts: pl.DataFrame, catalog: Catalog, findings: list[Finding]
) -> pl.DataFrame:
    """Drops rows that repeat a dated one exactly, unless the course can be taken twice at once."""
    repeatable = [code for code, course in catalog.courses.items() if course.rules.repeatable]
    kept = attempts.filter(
        pl.struct(pl.all()).is_first_distinct()
        | pl.col("term").is_null()
        | pl.col("course").is_in(repeatable)
    )
    if dropped := attempts.height - kept.height:
        findings.append(Finding("Repeated row", "transcripts", f"{dropped} counted once"))
    return kept


def read_participations(
    table: Table, students: StudentNames, catalog: Catalog, findings: list[Finding]
) -> pl.DataFrame:
    known = {each.casefold(): each for each in catalog.opportunities}

    def opportunity(text: str) -> str:
        name = identifier(text)
        if name.casefold() not in known:
            findings.append(Finding("Opportunity not listed", name, f"named in {table.name}"))
        return known.get(name.casefold(), name)

    return pl.DataFrame(
        [
            students.column(table),
            table.filled(table.convert("opportunity", opportunity, _TEXT)),
            terms(table, catalog.calendar),
            table.convert("tasks", str, _TEXT),
            *(table.convert(name, values.between(1, 5), _REAL) for name in frames.OUTCOMES),
        ]
    ).unique(maintain_order=True)


def read_activity(
    table: Table, students: StudentNames, courses: CourseNames, calendar: Calendar
) -> pl.DataFrame:
    def measure(name: str) -> pl.Series:
        read = values.number if name == "mean_score" else lambda text: float(values.count(text))
        return table.convert(name, read, _REAL)

    return pl.DataFrame(
        [
            students.column(table),
            courses.column(table),
            terms(table, calendar),
            *map(measure, frames.MEASURES),
            table.convert("result", tidy, _TEXT),
        ]
    )


def _event_kind(text: str) -> str:
    if text.lower() not in _EVENT_KINDS:
        raise InvalidInputError(f'"{text[:40]}" is not one of {", ".join(_EVENT_KINDS)}.')
    return text.lower()


def read_events(
    table: Table, students: StudentNames, courses: CourseNames, date_order: str | None
) -> pl.DataFrame:
    dates = values.date_reader(table.text("date").unique(), date_order)
    return pl.DataFrame(
        [
            students.column(table),
            courses.column(table),
            table.filled(table.convert("date", dates, pl.Date())),
            table.filled(table.convert("kind", _event_kind, _TEXT)),
            table.words("item"),
            table.convert("score", values.between(0, 200), _REAL),
        ]
    )
