"""`cairn evaluate ranking`."""

from typing import Annotated

import typer

from data.errors import InvalidInputError
from ui.cli.evaluate import Folder, Predictions, finish

app = typer.Typer()


@app.command()
def ranking(
    folder: Folder,
    predictions: Predictions = None,
    method: Annotated[
        list[str] | None, typer.Option(help="Compare the default with only these.")
    ] = None,
) -> None:
    """Rank each student's held-out courses with every method."""
    from data.readers.folder import read_with_test
    from data.settings import Settings
    from models.embedder import Embedder
    from models.evaluation.ranking import DEFAULT, METHODS, evaluate_ranking
    from models.space import Space

    if unknown := sorted(set(method or ()) - METHODS.keys()):
        raise InvalidInputError(f"There is no method {unknown[0]}. Methods: {', '.join(METHODS)}.")
    chosen = {name: METHODS[name] for name in [*(method or METHODS), DEFAULT]}
    settings = Settings()
    dataset, test = read_with_test(folder)
    space = Space(dataset.catalog, Embedder(settings))
    finish(evaluate_ranking(dataset, test, space, settings.seed, chosen), predictions)
