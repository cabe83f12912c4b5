"""`cairn evaluate complexity`."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from data.errors import InvalidInputError
from models.complexity.schedule import BY_ROW, Optimiser, Schedule
from ui.cli.evaluate import Folder, Predictions, finish

app = typer.Typer()


@app.command()
def complexity(
    folder: Folder,
    predictions: Predictions = None,
    folds: Annotated[
        Literal["course", "row"], typer.Option(help="Folds by row are the paper's protocol.")
    ] = "course",
    optimiser: Annotated[Optimiser, typer.Option(help="For the three networks.")] = "adam",
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Exactly this many, however long they take.")
    ] = None,
) -> None:
    """The three networks, their fusion and simpler baselines, on unseen courses."""
    from data.readers.folder import read_folder
    from data.settings import Settings
    from models.embedder import Embedder
    from models.evaluation.complexity import evaluate_courses, evaluate_rows
    from models.space import Space

    if folds == "row" and predictions:
        raise InvalidInputError("--predictions is for whole courses. Leave out --folds row.")
    settings, dataset = Settings(), read_folder(folder)
    schedule = replace(BY_ROW if folds == "row" else Schedule(), optimiser=optimiser)
    if epochs:
        schedule = replace(schedule, epochs=epochs, most_rows=10**12)
    if folds == "row":
        finish(evaluate_rows(dataset, schedule, settings.seed, by_row=True))
    else:
        space = Space(dataset.catalog, Embedder(settings))
        finish(evaluate_courses(dataset, space, schedule, settings.seed), predictions)
