"""Moodle's log export (Reports > Logs > Download) as dated LMS rows."""

import csv
import json
import re
from collections import defaultdict
from itertools import islice
from pathlib import Path

import polars as pl

from data import frames
from data.catalog import Catalog
from data.codes import tidy
from data.errors import InvalidInputError
from data.findings import Finding
from data.readers import values
from data.readers.sheets import WESTERN, layouts
from data.readers.table import Layout, Table, read_table

_LAYOUT = Layout(
    {
        "time": ["Time"],
        "user": ["User full name"],
        "affected": ["Affected user"],
        "context": ["Event context"],
        "event": ["Event name"],
        "description": ["Description"],
        "course": ["Course"],
    },
    required=("time", "user", "context", "event"),
)
_HANDED_IN = r"(?i)submission has been (submitted|uploaded)|attempt submitted|lesson ended"
_GRADED = r"(?i)submission has been graded"
_CODE = re.compile(r"(?<![A-Za-z])[A-Za-z]{1,10}[ _-]?\d{2,5}[A-Za-z]?")
_FEWEST_CLASSMATES, _MOST_OF_THE_CLASS = 5, 0.75


def is_moodle_log(path: Path) -> bool:
    """By its headers, whatever the file is called."""
    try:
        openings = (row for rows in layouts(path, WESTERN) for row in islice(rows, 10))
        return any(not _LAYOUT.missing(_LAYOUT.locate(row)) for row in openings)
    except InvalidInputError, csv.Error:
        return False


def read_moodle_log(
    path: Path, catalog: Catalog, students: pl.DataFrame, findings: list[Finding]
) -> pl.DataFrame:
    """Rows of `frames.EVENTS`. Staff and others who are not known students are left out."""
    table = read_table(path, _LAYOUT, catalog.institution.encoding)
    if table.cells.is_empty():
        return frames.EVENTS.to_frame()
    event, affected = pl.col("event"), pl.col("affected")
    graded, handed_in = event.str.contains(_GRADED), event.str.contains(_HANDED_IN)
    # A grade, or a quiz that closed by itself, is logged under somebody else's name.
    on_behalf = (graded | handed_in) & ~affected.is_in(["", "-"])
    actor = pl.col("description").str.extract(r"^The user with (?:the )?id '(\d+)'")
    rows = (
        pl.DataFrame(
            [
                *map(table.words, ("user", "affected", "context", "event")),
                table.text("description"),
                _dates(table, catalog),
                _courses(table, catalog),
            ]
        )
        .filter(on_behalf | ~graded)
        .select(
            "course",
            "date",
            name=pl.when(on_behalf).then(affected).otherwise("user"),
            account=pl.when(~on_behalf | (affected == pl.col("user"))).then(actor),
            kind=pl.when(graded)
            .then(pl.lit("graded"))
            .when(handed_in)
            .then(pl.lit("submitted"))
            .otherwise(pl.lit("view")),
            item=pl.when(graded | handed_in)
            .then(pl.col("context").str.replace(r"^[^:]*: ", ""))
            .otherwise(pl.lit("")),
            score=pl.lit(None, pl.Float64),
        )
    )
    people = _people(rows, students, table.name, findings)
    events = rows.join(people, ["name", "account"], nulls_equal=True).select(frames.EVENTS.names())
    return pl.concat([events, _expected(events)]).unique().sort(pl.all())


def _dates(table: Table, catalog: Catalog) -> pl.Series:
    clock = r",? (at )?\d\d?:\d\d.*"
    table.cells = table.cells.with_columns(pl.col("time").str.replace(clock, ""))
    read = values.date_reader(table.text("time").unique(), catalog.institution.date_order)
    return table.filled(table.convert("time", read, pl.Date())).alias("date")


def _course_named(text: str, catalog: Catalog) -> str | None:
    spellings = (text, *(code.replace("_", " ") for code in _CODE.findall(text)))
    if course := next(filter(None, map(catalog.find, spellings)), None):
        return course.code
    titled = [code for code, each in catalog.courses.items() if each.title.lower() == text.lower()]
    return titled[0] if len(titled) == 1 else None


def _courses(table: Table, catalog: Catalog) -> pl.Series:
    def known(text: str) -> str:
        if code := _course_named(text, catalog):
            return code
        raise InvalidInputError(f'"{text[:40]}" is not a course in the catalogue.')

    if table.has("course"):
        return table.filled(table.convert("course", known, pl.String()))
    names = table.words("context").str.extract(r"^Course: (.*)").drop_nulls().unique().to_list()
    found = {_course_named(name, catalog) for name in names}
    if len(found) > 1 or (len(names) > 1 and None in found):
        raise InvalidInputError(
            f"{table.name} covers several courses, and Moodle does not say which course an "
            "activity belongs to. Download each course's own log."
        )
    in_file_name = re.sub(r"(?i)^(moodle|logs?|[\W_])+|_\d{8}-\d{4}$", "", Path(table.name).stem)
    code = next(iter(found), None) or _course_named(in_file_name or "?", catalog)
    if code is None:
        raise InvalidInputError(
            f"{table.name} names no course of the catalogue. Put the course's code in the file's "
            "name, as in logs_CS225.csv."
        )
    return pl.repeat(code, table.cells.height, eager=True).alias("course")


def _people(
    rows: pl.DataFrame, students: pl.DataFrame, file: str, findings: list[Finding]
) -> pl.DataFrame:
    """The student behind each name and account. In doubt nobody, lest one see another's work."""
    by_account: dict[str, set[str]] = defaultdict(set)
    by_name: dict[str, set[str]] = defaultdict(set)
    for student, name, columns in students.select("student", "name", "groups").iter_rows():
        others = {
            re.sub(r"[\W_]", "", key).lower(): cell for key, cell in json.loads(columns).items()
        }
        if account := others.get("moodleid"):
            by_account[account].add(student)
            continue
        family, _, given = name.partition(",")
        for spelling in (student, tidy(f"{given} {family}")):
            by_name[spelling.casefold()].add(student)
    matched, strangers = [], 0
    for name, logged in rows.group_by("name").agg(pl.col("account").unique()).sort("name").rows():
        accounts = list(filter(None, logged))
        for account in logged:
            meant = account or (accounts[0] if len(accounts) == 1 else "")
            candidates = by_account.get(meant) or by_name.get(name.casefold() or "-", set())
            if len(candidates) == 1 and (meant in by_account or len(accounts) < 2):
                matched.append((name, account, *candidates))
            elif candidates and account == logged[0]:
                advice = f"in {file}: add a moodle_id column to students.csv"
                findings.append(Finding("Name shared by several people", name, advice))
        strangers += not matched or matched[-1][0] != name
    if strangers:
        detail = f"{strangers} left out: staff, or not in students.csv by name or moodle_id"
        findings.append(Finding("Moodle user not matched", file, detail))
    return pl.DataFrame(
        matched, dict.fromkeys(("name", "account", "student"), pl.String), orient="row"
    )


def _expected(events: pl.DataFrame) -> pl.DataFrame:
    """The log has no deadlines. Instead: the day by which most of the class had handed in."""
    members = events.select("student", "course").unique()
    sizes = members.group_by("course").agg(
        most=(pl.len() * _MOST_OF_THE_CLASS).ceil().clip(_FEWEST_CLASSMATES)
    )
    return (
        events.filter(kind="submitted")
        .group_by("course", "item", "student")
        .agg(pl.min("date"))
        .join(sizes, "course")
        .filter(pl.col("date").rank("ordinal").over("course", "item") == pl.col("most"))
        .drop("student")
        .join(members, "course")
        .with_columns(kind=pl.lit("expected"), score=pl.lit(None, pl.Float64))
        .select(frames.EVENTS.names())
    )
