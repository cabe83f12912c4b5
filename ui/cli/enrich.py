"""`cairn enrich`."""

from typing import Annotated

import typer

from ui.cli.score import Ray
from ui.cli.terminal import say

app = typer.Typer()


@app.command()
def enrich(
    only: Annotated[list[str] | None, typer.Option(help="courses, students or postings.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0, help="Stop after this long.")] = None,
    limit: Annotated[int | None, typer.Option(min=0, help="Stop after this many texts.")] = None,
    ray: Ray = None,
) -> None:
    """Have the language model describe courses, students and postings. Stop and resume at will."""
    from tools import enrichment
    from tools.cluster import mapper_for
    from tools.service import Cairn

    done = enrichment.enrich(
        Cairn(), only or (), minutes=minutes, limit=limit, mapper=mapper_for(ray)
    )
    say(
        f"{done.written:,} written, {done.rejected:,} rejected by their check, "
        f"{done.earlier:,} done earlier, {done.remaining:,} to go."
    )
    if done.written:
        say("Next: cairn train")
