"""`cairn score`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.terminal import say

app = typer.Typer()

Ray = Annotated[
    str | None, typer.Option("--ray", help="Run on the Ray cluster at this address, or `auto`.")
]


@app.command()
def score(
    file: Annotated[Path, typer.Argument(help="The CSV file to write.")],
    limit: Annotated[int, typer.Option(min=1, max=50, help="Courses for each student.")] = 5,
    ray: Ray = None,
) -> None:
    """Write next term's recommendations for every student."""
    from data.spreadsheet import write_csv
    from tools.cluster import mapper_for
    from tools.cohort_scoring import score_cohort
    from tools.service import Cairn

    table = score_cohort(Cairn(), limit, mapper_for(ray))
    file.touch(mode=0o600)
    write_csv(table, file)
    say(f"Wrote {table.height:,} rows to {file}.")
