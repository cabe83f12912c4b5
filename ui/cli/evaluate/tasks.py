"""`cairn evaluate tasks`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.evaluate import Predictions, finish
from ui.cli.tasks import Encoder, Epochs

app = typer.Typer()


@app.command()
def tasks(
    folder: Annotated[Path, typer.Argument(help="Holds train.csv and test.csv.")],
    predictions: Predictions = None,
    encoder: Encoder = None,
    epochs: Epochs = None,
) -> None:
    """The task classifier, its members and baselines, trained on train.csv and run on test.csv."""
    from data.settings import Settings
    from models.embedder import Embedder
    from models.evaluation.tasks import evaluate_tasks

    settings = Settings()
    finish(evaluate_tasks(folder, Embedder(settings), settings.seed, encoder, epochs), predictions)
