"""The tables that describe the institution: courses, offerings, grade counts, opportunities."""

import html
import re
from collections.abc import Callable
from typing import Any

import polars as pl

from data import frames
from data.codes import code_key, split_code, split_list, tidy
from data.courses import Course, Opportunity
from data.errors import InvalidInputError
from data.findings import Finding
from data.grading import GradeScale
from data.readers import values
from data.readers.markup import plain_text
from data.readers.names import CourseNames, code_and_title, identifier
from data.readers.table import Table
from data.terms import Calendar

_TEXT = pl.String()
_UNIT = re.compile(r"(?<=\d) ?(credit )?(hours?|hrs?|credits?|units?)\.?$")
_CONTACT_HOURS = re.compile(r"(?<=\d) ?\([\d.]+([-,+:] ?[\d.]+)+\)")
_NOT_CREDITS = re.compile(r"\d+([-/:])\d+\1\d|\d-[a-z]{3}\b|\b[a-z]{3}-\d|\d{4}")
_ITEM_BREAK = re.compile(r"(?:(?<=[\d)])|(?<=\d[A-Z])) *[\r\n]+ *(?=[A-Z])(?!(?i:and|or)\b)")
_LISTS = ("program", "advisor", "attributes", "same_as", "excludes")
_CALLED_OFF = r"(?i)^(drop|cancel|wait ?list|deleted|unregistered|rescinded)"
_CALLED_OFF_CODES = {
    "stdnt enrl status": ["D", "W"], "class stat": ["X"], "rsts code": ["DD", "DW", "DC", "WL"],
}  # fmt: skip


def _complexity(text: str) -> str:
    if text.lower() not in ("low", "medium", "high"):
        raise InvalidInputError(f'"{text[:40]}" is not low, medium or high.')
    return text.lower()


def _one_line(text: str) -> str:
    """In a cell that has an item to a line, the break separates as a semicolon does."""
    return tidy(_ITEM_BREAK.sub("; ", text))


def _credits(text: str) -> str:
    """`3`, `1 to 4` or `3 or 4`, without the unit."""
    amount = _UNIT.sub("", _CONTACT_HOURS.sub("", tidy(text).lower()))
    amount = re.sub(r"^([\d.]+) to \1$", r"\1", amount)
    if _NOT_CREDITS.search(amount):
        raise InvalidInputError(
            f'"{text[:40]}" is not a number of credits such as 3 or 1 to 4. A spreadsheet may '
            "have turned a range into a date."
        )
    return f"{values.number(amount):g}" if re.fullmatch(r"-?[\d.,]+(e[+-]\d+)?", amount) else amount


def leave_out_called_off(table: Table, findings: list[Finding]) -> None:
    """Cancelled sections, and registrations that were dropped or wait-listed without a grade."""
    header = table.headers.get("status", "").lower().replace("_", " ")
    codes = next((x for name, x in _CALLED_OFF_CODES.items() if header.endswith(name)), [])
    status = table.text("status")
    off = (status.str.contains(_CALLED_OFF) | status.is_in(codes)) & (table.text("grade") == "")
    if off.any():
        findings.append(Finding("Dropped or cancelled", table.name, f"{off.sum()} rows left out"))
        table.cells = table.cells.filter(~off)


def distinct_rows(
    table: Table,
    columns: list[pl.Series],
    key: Callable[[str], str],
    findings: list[Finding],
) -> list[dict[str, Any]]:
    """One row for each value of the first column, with its `extra` columns.

    Rows that repeat an id fill each other's gaps and add to each other's lists. Where they
    disagree otherwise, nobody can tell which holds.
    """
    name = columns[0].name
    merged: dict[str, dict[str, Any]] = {}
    rows = pl.DataFrame([each for each in columns if table.has(each.name)]).iter_rows(named=True)
    for place, (row, extra) in enumerate(zip(rows, table.extras(), strict=True)):
        first = merged.setdefault(key(row[name]), row)
        if first is not row:
            findings.append(Finding("Repeated row", row[name], f"in {table.name}"))
            for column, value in row.items():
                if column in _LISTS:
                    first[column] = "; ".join(dict.fromkeys(split_list(f"{first[column]};{value}")))
                elif value and first[column] and value != first[column] and column != name:
                    table.fail(place, column, f"an earlier row gives {row[name]} another value.")
                first[column] = first[column] or value
        first["extra"] = extra | first.get("extra", {})
    return list(merged.values())


def read_courses(table: Table, names: CourseNames, findings: list[Finding]) -> None:
    """Adds or updates courses. A column that the file lacks keeps its stored value."""
    prose = ("prerequisites", "corequisites", "same_as", "excludes", "attributes")
    columns = [
        table.filled(table.convert("code", lambda text: code_and_title(text)[0], _TEXT)),
        table.words("subject"),
        table.convert("title", lambda text: tidy(html.unescape(text)), _TEXT).fill_null(""),
        table.convert("description", lambda text: tidy(plain_text(text)), _TEXT).fill_null(""),
        *(table.convert(name, _one_line, _TEXT).fill_null("") for name in prose),
        table.convert("credits", _credits, _TEXT).fill_null(""),
        table.convert("complexity", _complexity, _TEXT),
    ]
    titles = dict(map(code_and_title, table.text("code")))
    for row in distinct_rows(table, columns, code_key, findings):
        if not row.get("title") and titles[row["code"]]:
            row["title"] = titles[row["code"]]
        for name in {"same_as", "excludes", "attributes"} & row.keys():
            row[name] = split_list(row[name])
        key = code_key(row["code"])
        held = names.courses.get(key) or Course(code=row["code"])
        row["subject"] = row.get("subject") or held.subject or split_code(row["code"])[0]
        row["extra"] = held.extra | row["extra"]
        names.courses[key] = held.model_copy(update=row | {"listed": True})
    for name in ("credits", "prerequisites") if table.others else ():
        if not table.has(name) and not any(getattr(x, name) for x in names.courses.values()):
            others = ", ".join(table.others.values())[:200]
            advice = f"no {name}; if one of {others} holds them, name it under `columns`"
            findings.append(Finding("Column not found", table.name, advice))


def read_opportunities(
    table: Table, held: dict[str, Opportunity], date_order: str | None, findings: list[Finding]
) -> dict[str, Opportunity]:
    dates = values.date_reader(table.text("deadline").unique(), date_order)
    columns = [
        table.filled(table.convert("id", identifier, _TEXT)),
        table.filled(table.convert("kind", lambda text: tidy(text).lower(), _TEXT)),
        table.words("title"),
        *(table.convert(name, tidy, _TEXT).fill_null("") for name in ("organization", "location")),
        table.text("description"),
        table.convert("url", str, _TEXT).fill_null(""),
        table.convert("deadline", dates, pl.Date()),
    ]
    opportunities = dict(held)
    for row in distinct_rows(table, columns, str, findings):
        before = held[row["id"]].model_dump() if row["id"] in held else {"extra": {}}
        fields = before | row | {"extra": before["extra"] | row["extra"]}
        fields["text"] = plain_text(fields.get("description", ""))
        opportunities[row["id"]] = Opportunity(**fields)
    return opportunities


def terms(table: Table, calendar: Calendar) -> pl.Series:
    return table.convert("term", calendar.parse, pl.Int64())


def read_offerings(table: Table, names: CourseNames, calendar: Calendar) -> pl.DataFrame:
    readers = {"days": values.weekdays, "start": values.time_of_day, "end": values.time_of_day}
    if table.has("time") and not table.has("start"):
        spans = table.convert("time", values.time_span, _TEXT).fill_null("")
        table.cells = table.cells.with_columns(start=spans.str.head(5), end=spans.str.slice(6))
    columns = [
        names.column(table),
        table.filled(terms(table, calendar)),
        *map(table.words, ("instructor", "section", "mode")),
        *(table.convert(name, read, _TEXT).fill_null("") for name, read in readers.items()),
    ]
    frame = pl.DataFrame(columns).select(frames.OFFERINGS.names())
    backwards = ((frame["end"] != "") & (frame["end"] < frame["start"])).arg_true()
    if len(backwards):
        table.fail(backwards[0], "end", "the class ends before it starts. Use 24-hour times.")
    return frame.unique(maintain_order=True)


def read_distributions(
    table: Table, names: CourseNames, calendar: Calendar, scale: GradeScale
) -> pl.DataFrame:
    """The columns headed by a grade become rows, and leave `table.others`."""
    classes = pl.DataFrame([names.column(table), terms(table, calendar), table.words("instructor")])
    pieces: dict[str, pl.DataFrame] = {}
    for column, header in list(table.others.items()):
        try:
            grade = scale.read(header)
        except InvalidInputError:
            continue
        if grade in pieces:
            raise InvalidInputError(f"{table.name} has two columns for the grade {grade}.")
        counts = table.convert(column, values.count, pl.Int64())
        pieces[grade] = classes.with_columns(grade=pl.lit(grade), count=counts)
        del table.others[column]
    if not pieces:
        raise InvalidInputError(
            f"{table.name} has no column headed by a grade on this institution's scale."
        )
    return pl.concat(pieces.values()).filter(pl.col("count") > 0)
