"""`cairn evaluate chat`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.evaluate import Folder, finish

app = typer.Typer()


@app.command()
def chat(
    folder: Folder,
    cases: Annotated[
        list[Path] | None,
        typer.Option(help="A case file, or a folder of chat-*.jsonl. The demo's if left out."),
    ] = None,
    student: Annotated[str, typer.Option(help="Who asks, where a case does not say.")] = "S1",
    stock: Annotated[
        int, typer.Option(min=0, help="How many conversations of each file the stock agent gets.")
    ] = 10,
    wording: Annotated[
        bool, typer.Option(help="Let the language model word replies. It changes no tool call.")
    ] = True,
) -> None:
    """Score conversations, with and without the language model, beside a stock agent."""
    from contextlib import closing
    from tempfile import TemporaryDirectory

    from agent.evaluation.cases import DEMO_CASES, read_cases
    from agent.evaluation.scoring import evaluate_chat
    from agent.model import Limits
    from data.errors import InvalidInputError
    from data.settings import Settings
    from tools.importing import import_folder
    from tools.service import Cairn
    from tools.training import train

    paths = [
        path
        for given in cases or [DEMO_CASES]
        for path in (sorted(given.glob("chat-*.jsonl")) if given.is_dir() else [given])
    ]
    files = {path.name: read_cases(path) for path in paths}
    if not any(files.values()):
        raise InvalidInputError("There are no cases there. Name a file of them with --cases.")
    settings = Settings()
    with TemporaryDirectory() as home:
        apart = {"home": Path(home), "cache": settings.cache_folder}
        apart_settings = settings.model_copy(
            update=apart | {"database_url": None, "chroma_url": None}
        )
        with closing(Cairn(apart_settings)) as cairn:
            import_folder(cairn, folder)
            train(cairn.database, cairn.campus)
            limits = Limits() if wording else Limits(wording_tokens=0)
            finish(evaluate_chat(cairn, files, student, stock, limits))
