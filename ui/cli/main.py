"""The entry point. Each module of this package adds its commands through its `app`."""

import gc
import os
import sys

import typer

from data.discovery import modules_of
from data.errors import CairnError
from data.progress import listening
from ui.cli.terminal import ProgressLine


def build_app() -> typer.Typer:
    root = typer.Typer(
        help="Cairn, an academic advisor that runs offline. Its data lives in CAIRN_HOME.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in modules_of("ui.cli"):
        if hasattr(module, "app"):
            root.add_typer(module.app)
    return root


def main() -> None:
    # A catalogue is a million long-lived objects, which the default would rescan again and again.
    gc.set_threshold(100_000, 20, 100)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with listening(ProgressLine()):
            build_app()(prog_name="cairn")
    except CairnError as error:
        sys.exit(str(error))
    except OSError as error:
        place = f": {os.fsdecode(error.filename)}" if error.filename else ""
        sys.exit(f"{error.strerror or error}{place}")
