"""A student alone keeps their own record: paste or upload a transcript, check it, confirm."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from data import limits
from data.catalog import Catalog
from data.errors import AccessDeniedError, InvalidInputError
from data.readers import personal, sheets
from data.readers.names import CourseNames, StudentNames
from data.readers.portal import Line, read_pdf, read_portal_text
from data.readers.published import leave_out_called_off
from data.readers.table import Layout, Table, has_header, read_table
from data.storage.cohort import load_students
from data.storage.records import keeps_own_record
from tools.access import OPERATOR, Caller
from tools.demo import is_demo
from tools.importing import import_folder
from tools.service import Cairn

_MOST_LINES = 1000


@dataclass(frozen=True)
class TranscriptPreview:
    lines: list[Line]


def may_keep_record(cairn: Cairn, caller: Caller, student: str) -> bool:
    """A student edits only a record that no registrar's file has named."""
    if caller not in (OPERATOR, Caller("student", student)) or is_demo(cairn):
        return False
    with cairn.database.read() as session:
        held = load_students(session)["student"].str.to_lowercase()
        return keeps_own_record(session, student) or student.lower() not in held


def _require_own_record(cairn: Cairn, caller: Caller, student: str) -> None:
    if not may_keep_record(cairn, caller, student):
        raise AccessDeniedError("This record is the institution's. Ask the registrar to change it.")


def preview_transcript(
    cairn: Cairn, caller: Caller, student: str, source: Path | str
) -> TranscriptPreview:
    """Reads pasted text, or a PDF, text, CSV or Excel file, and stores nothing."""
    _require_own_record(cairn, caller, student)
    catalog = cairn.campus.catalog
    if isinstance(source, Path):
        sheets.check_size(source, limits.UPLOAD_BYTES)
        lines = _file_lines(source, catalog)
    else:
        lines = read_portal_text(source, catalog)
    if not lines or len(lines) > _MOST_LINES:
        raise InvalidInputError(
            f"A transcript has 1 to {_MOST_LINES} lines with a course code, and this has "
            f"{len(lines)}. Your record is unchanged."
        )
    if not any(line.grade for line in lines):
        raise InvalidInputError(
            "This lists courses and no grades, like a timetable. A transcript has a course, a term "
            "and a grade for each attempt. Your record is unchanged."
        )
    return TranscriptPreview(lines)


def _file_lines(path: Path, catalog: Catalog) -> list[Line]:
    if path.suffix.lower() == ".pdf":
        return read_pdf(path, catalog)
    columns, encoding = Layout.of("transcripts").columns, catalog.institution.encoding
    if has_header(path, Layout(columns, ("student", "course")), encoding):
        students = read_table(path, Layout(columns, ("student",)), encoding).text("student")
        if students.n_unique() > 1:
            raise InvalidInputError(f"{path.name} names several students. Upload only your rows.")
    layout = Layout(columns, ("course", "term", "grade"))
    if path.suffix.lower() != ".txt" and has_header(path, layout, encoding):
        return _table_lines(read_table(path, layout, encoding), catalog)
    # A portal's page saved as a sheet has its terms in headings, as pasted text does.
    return read_portal_text(sheets.as_text(path, encoding), catalog)


def _table_lines(table: Table, catalog: Catalog) -> list[Line]:
    leave_out_called_off(table, [])
    table.cells = table.cells.with_columns(student=pl.lit("me"))
    courses, calendar = CourseNames(catalog.courses.values(), []), catalog.calendar
    attempts = personal.read_attempts(
        table, StudentNames(["me"], []), courses, calendar, catalog.institution.grades
    )
    return [
        Line(
            course,
            "" if term is None else calendar.label(term),
            grade,
            "" if credits is None else f"{credits:g}",
            "" if course in catalog.courses else "It is not in the catalogue.",
        )
        for _, course, term, grade, credits in attempts.iter_rows()
    ]


def confirm_transcript(
    cairn: Cairn, caller: Caller, student: str, preview: TranscriptPreview
) -> None:
    """Adds the lines. Each replaces what the record held for that course and term."""
    rows = [{"student": student} | asdict(line) for line in preview.lines[: _MOST_LINES + 1]]
    if not 0 < len(rows) <= _MOST_LINES:
        raise InvalidInputError(f"A transcript has 1 to {_MOST_LINES} lines.")
    _import_own(cairn, caller, student, "transcripts", pl.DataFrame(rows).drop("doubt"))


def describe_own_record(
    cairn: Cairn, caller: Caller, student: str, name: str = "", programs: Sequence[str] = ()
) -> None:
    """Starts the student's own record if need be, and sets its name and programs."""
    row = {"student": student, "name": name, "program": ";".join(programs)}
    _import_own(cairn, caller, student, "students", pl.DataFrame([row]))


def _import_own(cairn: Cairn, caller: Caller, student: str, kind: str, rows: pl.DataFrame) -> None:
    _require_own_record(cairn, caller, student)
    with TemporaryDirectory(dir=cairn.settings.folder()) as folder:
        rows.write_csv(Path(folder) / f"{kind}.csv")
        import_folder(cairn, Path(folder), official=False)
