"""`cairn backup`, `restore`, `export`, `erase` and `doctor`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from data.errors import InvalidInputError
from ui.cli.terminal import say

app = typer.Typer()


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save all data, accounts, conversations and models in one file."""
    from tools.backup import back_up
    from tools.service import Cairn

    back_up(Cairn(), file)
    say(f"Saved {file}. It holds students' records, so keep it private.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `cairn backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the data held.")] = False,
) -> None:
    """Bring back a backup."""
    from tools import backup
    from tools.service import Cairn

    backup.restore(Cairn(), file, replace)
    say(f"Restored {file}.")


@app.command()
def export(
    folder: Annotated[Path | None, typer.Argument(help="A new folder.")] = None,
    student: Annotated[
        str | None, typer.Option(help="Instead, print all that is held on this student as JSON.")
    ] = None,
) -> None:
    """Write the data as an import folder."""
    from tools.access import OPERATOR
    from tools.exporting import export_folder
    from tools.personal_data import export_student
    from tools.service import Cairn

    if student and not folder:
        print(json.dumps(export_student(Cairn(), OPERATOR, student), indent=2))
    elif folder and not student:
        export_folder(Cairn(), folder)
        say(f"Exported to {folder}.")
    else:
        raise InvalidInputError("Give either a folder or --student.")


@app.command()
def erase(
    student: Annotated[str, typer.Argument(help="The student's id.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase all that is held on one student, and refit the models without them."""
    from tools.access import OPERATOR
    from tools.personal_data import erase_student
    from tools.service import Cairn

    if yes or typer.confirm(f"Erase {student} for good?", abort=True, err=True):
        erase_student(Cairn(), OPERATOR, student)
        say(f"Erased {student}. Earlier backups and exports still hold their record.")


@app.command()
def doctor() -> None:
    """Check the set-up."""
    from data.settings import Settings
    from tools.doctor import check_setup

    failed = False
    for checked in check_setup(Settings()):
        mark = "ok" if checked.ok else "FAIL" if checked.essential else "note"
        say(f"{mark:4}  {checked.part}: {checked.detail}")
        failed |= mark == "FAIL"
    raise typer.Exit(failed)
