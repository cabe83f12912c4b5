"""`cairn import` and `cairn train`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.terminal import say

app = typer.Typer()

_EXAMPLES = 3


@app.command("import")
def import_(
    folder: Annotated[Path, typer.Argument(help="A folder in the import format.")],
    preview: Annotated[bool, typer.Option("--preview", help="Check it and store nothing.")] = False,
    replace_transcripts: Annotated[
        bool,
        typer.Option(
            "--replace-transcripts", help="Drop the stored attempts of each student in the file."
        ),
    ] = False,
    full: Annotated[bool, typer.Option("--full", help="List every finding.")] = False,
) -> None:
    """Load or update the data, all or nothing."""
    from tools.importing import import_folder
    from tools.service import Cairn

    report = import_folder(
        Cairn(), folder, preview=preview, replace_transcripts=replace_transcripts
    )
    for file, rows in report.rows.items():
        say(f"{file}: {rows:,} rows")
    for kind, findings in report.by_kind().items():
        say(f"\n{kind} ({len(findings):,})")
        for finding in findings if full else findings[:_EXAMPLES]:
            say(
                f"  {finding.subject}: {finding.detail}"
                if finding.detail
                else f"  {finding.subject}"
            )
        if not full and len(findings) > _EXAMPLES:
            say("  ... (--full lists them all)")
    say("\nNothing was stored." if preview else "\nImported. Next: cairn train")


@app.command()
def train(
    only: Annotated[
        list[str] | None, typer.Option(help="grades, ranking, complexity or internships.")
    ] = None,
) -> None:
    """Build the index and fit every model that the data supports."""
    from agent import router
    from data.progress import report
    from tools import training
    from tools.service import Cairn

    cairn = Cairn()
    for name, description in training.train(cairn.database, cairn.campus, only or ()).items():
        say(f"{name}: {description}")
    if not only:
        report("Preparing the chat")
        router.prebuild(cairn.embedder, cairn.settings)
