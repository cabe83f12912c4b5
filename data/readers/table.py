"""One table of the import folder, with its header found and its columns under Cairn's names."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn, Self

import polars as pl
import yaml

from data import frames, limits
from data.codes import tidy
from data.errors import InvalidInputError
from data.readers.sheets import WESTERN, Rows, is_workbook, layouts
from data.spreadsheet import unescape

_HEADER_WITHIN = 50
_ROW = "\0row"
_UNSEEN = "[\u200b\ufeff\x00\x1a]|\x1b\\[[0-9;]*m"
_SOURCE_TABLE = re.compile(r"^(?:[A-Z]\.|S(?:PR|FR|HR|[CSG][BR]|OR|TV)[A-Z]{4}_)(?=[A-Z]{2})")
"""The table's name before a column's, as PeopleSoft and Banner queries write it."""
_FOOTER = (
    r"(?i)^((grand |sub)?totals?:?$|\d+ (rows|records)\b|page \d+ of|end of report"
    r"|(report )?(generated|printed|run) (on|at|by|date)\b)"
)
_MOST_QUOTED = 8
_BLANKS = frozenset({"", "na", "n/a", "#n/a", "null", "none", "nan", "-", "--", "\u2014", "\\n"})


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of file, each with the headers that stand for it."""

    columns: Mapping[str, Sequence[str]]
    required: Sequence[str] = ()

    @classmethod
    def of(cls, kind: str, renamed: Mapping[str, str] | None = None) -> Self:
        known = _known_layouts()[kind]
        columns = {name: [name, *others] for name, others in known["columns"].items()}
        for name, header in (renamed or {}).items():
            if name not in columns:
                raise InvalidInputError(
                    f"institution.yaml, columns.{kind}: there is no column {name}. "
                    f"Columns: {', '.join(columns)}."
                )
            columns = {
                other: [each for each in headers if _plain(each) != _plain(header)]
                for other, headers in columns.items()
            }
            columns[name].insert(0, header)
        return cls(columns, known["required"])

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        cells = [_plain(cell) for cell in header]
        found: dict[str, int] = {}
        for name, headers in self.columns.items():
            places = (cells.index(each) for each in map(_plain, headers) if each in cells)
            if (place := next(places, None)) is not None:
                found[name] = place
        return found

    def missing(self, found: Mapping[str, int]) -> list[str]:
        made = ("code", "course") * ("number" in found) + ("term",) * ("term_name" in found)
        return [name for name in self.required if name not in found and name not in made]


@cache
def _known_layouts() -> Any:
    return yaml.safe_load((Path(__file__).parent / "headers.yaml").read_text(encoding="utf-8"))


def _plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", _SOURCE_TABLE.sub("", header.strip().upper()).casefold())


@dataclass
class Table:
    name: str
    cells: pl.DataFrame
    """Trimmed text, under Cairn's names for the known columns."""
    headers: dict[str, str]
    """The file's own header for each known column that it has."""
    others: dict[str, str]
    """The file's own header for each other column of `cells`."""

    def has(self, column: str) -> bool:
        return column in self.headers

    def fail(self, row: int, column: str, cause: str) -> NoReturn:
        """`row` is a position in `cells`; the message gives the row of the file."""
        header = (self.headers | self.others).get(column, column)
        raise InvalidInputError(
            f"{self.name}, row {self.cells[_ROW][row]}, column {header}: {cause}"
        )

    def text(self, column: str) -> pl.Series:
        if column in self.cells.columns:
            return self.cells[column]
        return pl.repeat("", self.cells.height, eager=True).alias(column)

    def words(self, column: str) -> pl.Series:
        """A name or short text, with its spacing tidied."""
        return self.convert(column, tidy, pl.String(), blanks=False).fill_null("")

    def convert(
        self, column: str, read: Callable[[str], Any], to: pl.DataType, blanks: bool = True
    ) -> pl.Series:
        """Reads each distinct cell once. Empty cells, and with `blanks` `N/A` too, become null."""
        cells = self.text(column)
        faults: dict[str, str] = {}

        def read_cell(cell: str) -> Any:
            try:
                return None if not cell or (blanks and cell.lower() in _BLANKS) else read(cell)
            except InvalidInputError as error:
                faults[cell] = str(error)
                return None

        converted = frames.translate(cells.to_frame(), column, read_cell, to)[column]
        if faults:
            first, *others = faults
            quoted = ", ".join(f'"{each[:40]}"' for each in others[:_MOST_QUOTED])
            also = f" Also unread in this column: {quoted}." * bool(others)
            self.fail((cells == first).arg_true()[0], column, faults[first] + also)
        return converted

    def filled(self, values: pl.Series) -> pl.Series:
        if values.has_nulls():
            self.fail(values.is_null().arg_true()[0], values.name, "this cell may not be empty.")
        return values

    def extras(self) -> list[dict[str, str]]:
        """For each row, the other columns that it fills."""
        if not self.others:
            return [{}] * self.cells.height
        rows = self.cells.select(list(self.others)).iter_rows()
        headers = list(self.others.values())
        return [
            {name: cell for name, cell in zip(headers, row, strict=True) if cell} for row in rows
        ]


def read_table(path: Path, layout: Layout, encoding: str = WESTERN) -> Table:
    candidates = layouts(path, encoding)
    start, header, rows = _find_header(path, layout, candidates)
    if is_workbook(path) and any(_repeats(sheet, layout, header) for sheet in candidates):
        raise InvalidInputError(
            f"{path.name} has this table on several sheets. Put all its rows on one, or import "
            "one sheet at a time."
        )
    header = pl.select(unescape(pl.lit(pl.Series(header)))).to_series().to_list()
    found = layout.locate(header)
    for name, place in found.items():
        if [_plain(cell) for cell in header].count(_plain(header[place])) > 1:
            raise InvalidInputError(
                f'{path.name}, row {start}: two columns are headed "{header[place]}". '
                f"Keep the one that holds the {name}."
            )
    named = {place: name for name, place in found.items()}
    names = [named.get(place, f"\0{place}") for place in range(len(header))]
    others = {
        name: tidy(cell) for name, cell in zip(names, header, strict=True) if name not in found
    }
    cells = _read_body(path.name, rows, start, names)
    repeats_header = pl.all_horizontal(
        pl.col(name) == header[place].strip() for name, place in found.items()
    )
    says_something = pl.any_horizontal(pl.col(name).str.contains(r"\w") for name in names)
    is_total = pl.col(names[0]).str.contains(_FOOTER)
    table = Table(
        path.name,
        cells.filter(says_something, ~repeats_header, ~is_total),
        {name: tidy(header[place]) for name, place in found.items()},
        {name: text for name, text in others.items() if text},
    )
    _join_split_columns(table, layout)
    return table


def has_header(path: Path, layout: Layout, encoding: str) -> bool:
    try:
        return bool(_find_header(path, layout, layouts(path, encoding)))
    except InvalidInputError:
        return False


def _repeats(sheet: Rows, layout: Layout, header: list[str]) -> bool:
    """Whether a further sheet has rows under the same columns."""
    columns = layout.locate(header).keys()
    headed = any(layout.locate(row).keys() >= columns for row in islice(sheet, _HEADER_WITHIN))
    return headed and any(map(any, sheet))


def _find_header(
    path: Path, layout: Layout, candidates: Iterator[Rows]
) -> tuple[int, list[str], Rows]:
    nearest: tuple[int, list[str]] = (-1, [])
    for rows in candidates:
        try:
            for number, row in enumerate(islice(rows, _HEADER_WITHIN), 1):
                found = layout.locate(row)
                if found and not layout.missing(found):
                    return number, row, rows
                if any(row) and len(found) > nearest[0]:
                    nearest = (len(found), row)
        except csv.Error:
            continue  # Quoting that breaks under this separator shows that it is another.
    missing = " or ".join(f'"{name}"' for name in layout.missing(layout.locate(nearest[1])))
    seen = f"Its headers are: {', '.join(nearest[1])[:200]}." if nearest[1] else "It is empty."
    raise InvalidInputError(
        f"{path.name} has no {missing} column. {seen} Check that it is the right file, "
        "or name its headers under `columns` in institution.yaml."
    )


def _read_body(file: str, rows: Rows, number: int, names: list[str]) -> pl.DataFrame:
    width, schema = len(names), dict.fromkeys(names, pl.String)
    pieces = [pl.DataFrame(schema=schema)]
    first, batch = number + 1, list[list[str]]()

    def flush() -> None:
        pieces.append(pl.DataFrame(list(zip(*batch, strict=True)), schema=schema, orient="col"))
        batch.clear()
        if number > limits.ROWS:
            raise InvalidInputError(f"{file} is over the limit of {limits.ROWS:,} rows. Split it.")

    try:
        for row in rows:
            number += 1
            if len(row) != width:
                if "".join(row[width:]).strip():
                    raise InvalidInputError(
                        f"{file}, row {number}: it has {len(row)} cells under {width} headers. "
                        "Put quotes around a value that contains the separator."
                    )
                row = row[:width] + [""] * (width - len(row))
            batch.append(row)
            if len(batch) == 50_000:
                flush()
    except csv.Error as error:
        raise InvalidInputError(
            f"{file}, row {number + 1}: {error}. A quotation mark may be unpaired."
        ) from error
    if batch:
        flush()
    trimmed = unescape(pl.all().str.replace_all(_UNSEEN, "").str.strip_chars())
    return pl.concat(pieces, rechunk=True).select(trimmed).with_row_index(_ROW, offset=first)


def _join_split_columns(table: Table, layout: Layout) -> None:
    """`Subject` with `Catalog Nbr` makes a code, `Semester` with `Year` a term, and so on."""

    def join(name: str, parts: Sequence[str], between: str) -> None:
        if given := [part for part in parts if table.has(part)]:
            filled = (pl.col(part).replace("", None) for part in given)
            joined = pl.concat_str(filled, separator=between, ignore_nulls=True)
            table.cells = table.cells.with_columns(joined.alias(name))
            table.headers[name] = table.headers[given[-1]]

    code = "code" if "code" in layout.columns else "course"
    if table.has("number") and code in layout.columns:
        # Beside a subject and number, a column of bare digits is the registrar's internal id.
        internal = table.has("subject") and not table.text(code).str.contains(r"\D").any()
        if internal or not table.has(code):
            table.cells = table.cells.with_columns(pl.col("number").str.strip_suffix(".0"))
            join(code, ("subject", "number"), " ")
    if not table.text("term").str.contains(r"\D").any():
        join("term", ("term_name",), "")
    if table.has("term") and not table.text("term").str.contains(r"\d\d").any():
        join("term", ("year", "term"), " ")
    if not table.has("name"):
        join("name", ("first_name", "last_name"), " ")
    join("program", ("program", "second_major", "minor", "second_minor"), ";")
    if not table.has("credits"):
        join("credits", ("least_credits", "most_credits"), " to ")
