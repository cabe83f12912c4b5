"""CSV for people to open in a spreadsheet, where text must stay text."""

from pathlib import Path
from typing import IO

import polars as pl

_FORMULA = r"('*[=+\-@\t\r])"


def _escape(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^{_FORMULA}", "'$1")


def unescape(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^'{_FORMULA}", "$1")


def write_csv(frame: pl.DataFrame, target: Path | IO[bytes]) -> None:
    """A cell or header that a spreadsheet would run as a formula gets a leading apostrophe."""
    headers = pl.select(_escape(pl.lit(pl.Series(frame.columns)))).to_series()
    safe = frame.with_columns(_escape(pl.col(pl.String)))
    safe.rename(dict(zip(frame.columns, headers, strict=True))).write_csv(target)
