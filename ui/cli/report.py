"""`cairn report`."""

import typer

from ui.cli.terminal import print_report

app = typer.Typer()


@app.command()
def report() -> None:
    """Check the grade model on the imported data: error, calibration, and error by group."""
    from tools.access import OPERATOR
    from tools.model_report import model_report
    from tools.service import Cairn

    print_report(model_report(Cairn(), OPERATOR))
