"""CSV for people to open in a spreadsheet, where text must stay text."""

from pathlib import Path
from typing import IO

import polars as pl


def write_csv(frame: pl.DataFrame, target: Path | IO[bytes]) -> None:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    frame.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1")).write_csv(target)
