"""Reads a whole import folder into a dataset, on top of whatever is already held."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from data import frames
from data.catalog import Catalog
from data.dataset import Dataset
from data.errors import InvalidInputError
from data.findings import Finding
from data.institution import Institution
from data.progress import report
from data.prose.interpret import interpret
from data.readers import documents, personal, published, sheets
from data.readers.checks import cross_check
from data.readers.moodle import is_moodle_log, read_moodle_log
from data.readers.names import CourseNames, StudentNames
from data.readers.table import Layout, Table, read_table
from data.terms import Calendar

TABLES = (
    "courses", "offerings", "grade_distributions", "students", "transcripts", "opportunities",
    "participations", "lms_activity", "lms_events",
)  # fmt: skip
_KEEPS_OTHER_COLUMNS = ("courses", "students", "opportunities")


@dataclass(frozen=True)
class Held:
    """What earlier imports stored."""

    catalog: Catalog = field(
        default_factory=lambda: Catalog(Institution(), Calendar.build(Institution(), []), {})
    )
    students: pl.DataFrame = field(default_factory=frames.STUDENTS.to_frame)
    attended: Sequence[str] = ()
    listed: Sequence[str] = ()
    grades: Sequence[str] = ()


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    """The whole catalogue, old and new, with only the folder's own rows about students."""
    rows: dict[str, int]
    """By file."""
    findings: list[Finding]
    test: pl.DataFrame | None = None
    """The attempts in `test.csv`, where asked for and present."""


def read_folder(folder: Path) -> Dataset:
    return read_import(folder).dataset


def read_with_test(folder: Path) -> tuple[Dataset, pl.DataFrame | None]:
    """The dataset, and apart from it the held-out attempts of `test.csv` if there is one."""
    reading = read_import(folder, with_test=True)
    return reading.dataset, reading.test


def read_import(folder: Path, held: Held | None = None, with_test: bool = False) -> Reading:
    held, findings = held or Held(), list[Finding]()
    files = _files(folder, (*TABLES, "test") if with_test else TABLES, findings)
    institution = held.catalog.institution
    if "institution" in files:
        institution = documents.read_institution(files["institution"][0], institution, findings)
    tables = {}
    for kind in (*TABLES, "test"):
        if kind in files:
            report(f"Reading {files[kind][0].name}")
            like = "transcripts" if kind == "test" else kind
            layout = Layout.of(like, institution.columns.get(like))
            tables[kind] = read_table(files[kind][0], layout, institution.encoding)
            published.leave_out_called_off(tables[kind], findings)
    institution = _with_scale(institution, tables, held, findings)
    calendar = _calendar(institution, tables, held)
    scale, order = institution.grades, institution.date_order

    def read(kind: str, schema: pl.Schema, reader: Callable[[Table], pl.DataFrame]) -> pl.DataFrame:
        return reader(tables[kind]) if kind in tables else schema.to_frame()

    def published_rows(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
        before = held.catalog
        old = frames.translate(old, "course", lambda code: courses.code(code, ""), pl.String())
        old = frames.translate(
            old, "term", lambda term: calendar.parse(before.calendar.label(term)), pl.Int64()
        )
        kept = old.join(new, ["course", "term"], "anti", nulls_equal=True, maintain_order="left")
        return pl.concat([kept, new])

    courses = CourseNames(held.catalog.courses.values(), findings)
    if "courses" in tables:
        published.read_courses(tables["courses"], courses, findings)
    opportunities = held.catalog.opportunities
    if "opportunities" in tables:
        table = tables["opportunities"]
        opportunities = published.read_opportunities(table, opportunities, order, findings)
    listed = read(
        "students",
        frames.STUDENTS,
        lambda t: personal.read_students(t, held.students, calendar, findings),
    )
    students = StudentNames([*held.students["student"], *listed["student"]], findings)

    def read_attempts(table: Table) -> pl.DataFrame:
        return personal.read_attempts(table, students, courses, calendar, scale)

    attempts = read("transcripts", frames.ATTEMPTS, read_attempts)
    test = read_attempts(tables["test"]) if "test" in tables else None
    offerings = read(
        "offerings", frames.OFFERINGS, lambda t: published.read_offerings(t, courses, calendar)
    )
    distributions = read(
        "grade_distributions",
        frames.DISTRIBUTIONS,
        lambda t: published.read_distributions(t, courses, calendar, scale),
    )
    activity = read(
        "lms_activity",
        frames.ACTIVITY,
        lambda t: personal.read_activity(t, students, courses, calendar),
    )
    events = read(
        "lms_events", frames.EVENTS, lambda t: personal.read_events(t, students, courses, order)
    )

    report("Reading prerequisites")
    programs = documents.read_programs(files.get("programs", []), held.catalog.programs)
    interpreted, unclear = interpret(list(courses.courses.values()), institution, programs)
    catalog = Catalog(
        institution,
        calendar,
        {course.code: course for course in interpreted},
        programs,
        opportunities,
        published_rows(held.catalog.offerings, offerings),
        published_rows(held.catalog.distributions, distributions),
    )
    participations = read(
        "participations",
        frames.PARTICIPATIONS,
        lambda t: personal.read_participations(t, students, catalog, findings),
    )
    named = pl.concat([listed, personal.bare_students(students.created)])
    for path in files.get("moodle", []):
        everyone = pl.concat([held.students, named]).unique("student", keep="last")
        events = pl.concat([events, read_moodle_log(path, catalog, everyone, findings)])
    dataset = Dataset(
        catalog,
        named,
        personal.without_repeats(attempts, catalog, findings),
        participations,
        activity,
        events,
    )
    for kind, table in tables.items():
        if kind not in _KEEPS_OTHER_COLUMNS:
            findings += [Finding("Column not used", table.name, x) for x in table.others.values()]
    rows = {table.name: table.cells.height for table in tables.values()}
    return Reading(dataset, rows, [*findings, *cross_check(dataset), *unclear], test)


def _files(folder: Path, tables: Sequence[str], findings: list[Finding]) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise InvalidInputError(f"{folder} is not a folder. Name the folder that holds the files.")
    files: dict[str, list[Path]] = {}
    for path in _visible(folder):
        kind, suffix = re.sub(r"[\s-]+", "_", path.stem.strip().lower()), path.suffix.lower()
        if kind == "programs" and path.is_dir():
            files[kind] = [x for x in _visible(path) if x.suffix.lower() in documents.SUFFIXES]
        elif (kind in tables and suffix in sheets.SUFFIXES) or (
            kind == "institution" and suffix in documents.SUFFIXES
        ):
            if kind in files:
                raise InvalidInputError(
                    f"{files[kind][0].name} and {path.name} are the same table. Keep one."
                )
            files[kind] = [path]
        elif suffix in sheets.SUFFIXES and is_moodle_log(path):
            files.setdefault("moodle", []).append(path)
        elif suffix != ".md":
            findings.append(Finding("File not used", path.name))
    if not files:
        raise InvalidInputError(
            f"{folder.name} has nothing to import. Cairn looks for institution.yaml, programs/ "
            f"and tables named {', '.join(TABLES)}."
        )
    return files


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))


def _with_scale(
    institution: Institution, tables: dict[str, Table], held: Held, findings: list[Finding]
) -> Institution:
    unstated = "grades" not in institution.model_fields_set and not held.grades
    if (
        unstated
        and "transcripts" in tables
        and (scale := personal.usual_scale(tables["transcripts"]))
    ):
        detail = "{:g} to {:g}, passing at {:g}".format(*scale.bounds, scale.pass_points)
        findings.append(Finding("Grade scale assumed", "institution.yaml", detail))
        institution = institution.model_copy(update={"grades": scale})
    _still_fits("grades", institution.grades.read, held.grades)
    return institution


def _calendar(institution: Institution, tables: dict[str, Table], held: Held) -> Calendar:
    def labels(kinds: Sequence[str]) -> list[str]:
        columns = (tables[kind].words("term") for kind in kinds if kind in tables)
        return [
            x
            for column in columns
            for x in column.unique(maintain_order=True)
            if re.search(r"\d", x)
        ]

    attended = [*held.attended, *labels(["transcripts"])]
    listed = [*held.listed, *labels([kind for kind in tables if kind != "transcripts"])]
    try:
        calendar = Calendar.build(institution, attended, listed)
    except InvalidInputError as error:
        raise InvalidInputError(f"institution.yaml, current_term: {error}") from None
    _still_fits("terms", calendar.parse, [*held.attended, *held.listed])
    return calendar


def _still_fits(what: str, read: Callable[[str], object], stored: Sequence[str]) -> None:
    try:
        for value in stored:
            read(value)
    except InvalidInputError as error:
        raise InvalidInputError(
            f"institution.yaml does not fit the {what} stored: {error}"
        ) from None
