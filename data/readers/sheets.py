"""A CSV, TSV or Excel file as rows of text, in each way that it could be laid out."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path

from data import limits
from data.codes import tidy
from data.errors import InvalidInputError

WESTERN = "cp1252"
WORKBOOKS = (".xlsx", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)

Rows = Iterator[list[str]]


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise InvalidInputError(f"{path.name} is over the limit of {limit // 10**6} MB. Split it.")


def read_text(path: Path, limit: int = limits.FILE_BYTES, encoding: str = WESTERN) -> str:
    """Unicode, or else `encoding`."""
    from bs4 import UnicodeDammit

    check_size(path, limit)
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", encoding])
    return decoded.unicode_markup or ""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in WORKBOOKS


def layouts(path: Path, encoding: str) -> Iterator[Rows]:
    """The rows of each sheet of a workbook, or of a text file under each usual separator."""
    if is_workbook(path):
        yield from _sheets(path)
        return
    text = read_text(path, encoding=encoding)
    csv.field_size_limit(limits.CELL_CHARACTERS)
    for separator in ",;\t|":
        lines = io.StringIO(text, newline=None)
        yield csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def as_text(path: Path, encoding: str) -> str:
    """A text file as it is, or every sheet of a workbook with a line for each row."""
    if not is_workbook(path):
        return read_text(path, encoding=encoding)
    return "\n".join("\t".join(map(tidy, row)) for sheet in _sheets(path) for row in sheet)


def _sheets(path: Path) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    check_size(path, limits.WORKBOOK_BYTES)
    try:
        workbook = CalamineWorkbook.from_path(path)
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            yield ([_cell_text(cell) for cell in row] for row in rows)
    except CalamineError as error:
        raise InvalidInputError(
            f"{path.name} is not a readable workbook ({error}). Open it in a spreadsheet and "
            "save it as XLSX or CSV."
        ) from error


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
