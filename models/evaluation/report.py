"""The outcome of an evaluation, for the terminal, a page or JSON."""

from dataclasses import dataclass, field

import polars as pl

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[dict[str, Cell]]


@dataclass(frozen=True)
class Report:
    title: str
    tables: list[Table]
    notes: list[str] = field(default_factory=list)
    predictions: pl.DataFrame | None = None
    """The default method's held-out predictions, in the columns that `--predictions` writes."""
