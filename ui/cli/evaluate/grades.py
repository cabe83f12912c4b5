"""`cairn evaluate grades`."""

from typing import Annotated, Literal

import typer

from ui.cli.evaluate import Folder, Predictions, finish

app = typer.Typer()


@app.command()
def grades(
    folder: Folder,
    predictions: Predictions = None,
    split: Annotated[
        Literal["terms", "paper"],
        typer.Option(help="`paper` holds out each student's last fifth of grades instead."),
    ] = "terms",
    solver: Annotated[
        Literal["ridge", "gradient-descent"],
        typer.Option(help="How the holistic regressor's rows are fitted."),
    ] = "ridge",
    quick: Annotated[
        bool, typer.Option(help="Leave out the other text vectors and the outside library.")
    ] = False,
) -> None:
    """Predict held-out grades with every method."""
    from data.readers.folder import read_with_test
    from data.settings import Settings
    from models.embedder import Embedder
    from models.evaluation.grades import Options, evaluate_grades
    from models.space import Space

    settings = Settings()
    dataset, test = read_with_test(folder)
    space = Space(dataset.catalog, Embedder(settings))
    options = Options(split, solver, settings.seed, alternatives=not quick)
    finish(evaluate_grades(dataset, test, space, options), predictions)
