"""`cairn evaluate KIND`. Each module of this package adds one kind through its `app`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from data.discovery import modules_of
from ui.cli.terminal import print_report

if TYPE_CHECKING:
    from models.evaluation.report import Report

Folder = Annotated[Path, typer.Argument(help="A folder in the import format.")]
Predictions = Annotated[
    Path | None, typer.Option(help="Write the default method's held-out predictions to this CSV.")
]


def finish(report: Report, predictions: Path | None = None) -> None:
    print_report(report)
    if predictions is not None and report.predictions is not None:
        from data.spreadsheet import write_csv

        write_csv(report.predictions, predictions)


app = typer.Typer(
    name="evaluate",
    help="Compare every method on a folder's data, leaving the home folder's data alone.",
    no_args_is_help=True,
)
for module in modules_of(__name__):
    app.add_typer(module.app)
