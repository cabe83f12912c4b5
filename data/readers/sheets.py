"""A CSV, TSV or Excel file as rows of text, in each way that it could be laid out."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path

from data import limits
from data.errors import InvalidInputError

WORKBOOKS = (".xlsx", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)

Rows = Iterator[list[str]]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise InvalidInputError(f"{path.name} is over the limit of {limit // 10**6} MB. Split it.")


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    from charset_normalizer import from_path

    check_size(path, limit)
    best = from_path(
        path, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if best is None:
        raise InvalidInputError(f"{path.name} is not text that Cairn can read. Save it as UTF-8.")
    return str(best)


def layouts(path: Path) -> Iterator[Rows]:
    """The rows of each sheet of a workbook, or of a text file under each usual separator."""
    if path.suffix.lower() in WORKBOOKS:
        yield from _sheets(path)
        return
    text = read_text(path)
    csv.field_size_limit(limits.CELL_CHARACTERS)
    for separator in ",;\t|":
        lines = io.StringIO(text, newline=None)
        yield csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _sheets(path: Path) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    check_size(path, limits.WORKBOOK_BYTES)
    try:
        workbook = CalamineWorkbook.from_path(path)
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield ([_as_text(cell) for cell in row] for row in rows)
    except CalamineError as error:
        raise InvalidInputError(f"{path.name} is not a readable workbook ({error}).") from error


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
