"""`cairn evaluate internships`."""

from typing import Annotated

import typer

from ui.cli.evaluate import Folder, Predictions, finish

app = typer.Typer()


@app.command()
def internships(
    folder: Folder,
    predictions: Predictions = None,
    simulate: Annotated[
        int | None, typer.Option(min=1, help="Use this many simulated students' ratings.")
    ] = None,
) -> None:
    """The six predicted outcomes against held-out ratings, for 1 to 5 neighbours."""
    from data.readers.folder import read_folder
    from data.settings import Settings
    from models.embedder import Embedder
    from models.evaluation.internships import evaluate_outcomes
    from models.simulation import cohort
    from models.space import Space

    settings, dataset = Settings(), read_folder(folder)
    space = Space(dataset.catalog, Embedder(settings))
    if simulate:
        dataset = cohort.simulate(dataset.catalog, simulate, settings.seed)
    finish(evaluate_outcomes(dataset, space, settings.seed), predictions)
