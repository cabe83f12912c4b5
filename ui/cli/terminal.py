"""Writing to the terminal: results to standard output, progress to standard error."""

import re
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from models.evaluation.report import Cell, Report

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    """Prints text that may come from a file, without the codes that would drive the terminal."""
    print(_CONTROL.sub("", text), flush=True)


class ProgressLine:
    """Names each activity once, and its percentage every few seconds."""

    def __init__(self) -> None:
        self._activity, self._shown = "", 0.0

    def __call__(self, activity: str, fraction: float | None) -> None:
        now = time.monotonic()
        if activity != self._activity or (fraction and now - self._shown > 5):
            print(f"{activity}: {fraction:.0%}" if fraction else activity, file=sys.stderr)
            self._activity, self._shown = activity, now


def _cell(value: Cell) -> str:
    if isinstance(value, float):
        return f"{value:.{1 if abs(value) >= 100 else 4}f}"
    return "" if value is None else str(value)


def print_report(report: Report) -> None:
    """As Markdown tables, which read well in a terminal and paste into a document."""
    say(f"# {report.title}")
    for table in report.tables:
        columns = list(dict.fromkeys(name for row in table.rows for name in row))
        lines = [columns, *([_cell(row.get(name)) for name in columns] for row in table.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        say(f"\n{table.title}\n")
        for line in lines:
            say("| " + " | ".join(map(str.ljust, line, widths, strict=True)) + " |")
    for note in report.notes:
        say(f"\n{note}")
