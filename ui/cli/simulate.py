"""`cairn simulate`."""

from typing import Annotated

import typer

from ui.cli.terminal import say

app = typer.Typer()


@app.command()
def simulate(
    students: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many.")] = 600,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same cohort.")] = 0,
    mix: Annotated[
        bool, typer.Option("--mix", help="Go ahead even beside a cohort of real transcripts.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take the simulated students away, and retrain.")
    ] = False,
) -> None:
    """Add a simulated cohort to the imported catalogue, in place of any earlier one."""
    from tools.service import Cairn
    from tools.simulation import add_cohort, remove_cohort

    if remove:
        say(f"Removed {remove_cohort(Cairn()):,} simulated students.")
        return
    made = add_cohort(Cairn(), students, seed, mix=mix)
    say(f"Added {made.students:,} simulated students with {made.attempts:,} attempts.")
    if made.real_transcripts:
        say(
            f"They stand beside {made.real_transcripts:,} imported transcripts, whose advice will "
            "be marked as resting on simulated data. `cairn simulate --remove` undoes this."
        )
    say("Next: cairn train")
