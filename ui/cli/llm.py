"""`cairn llm`."""

from typing import Annotated

import typer

from ui.cli.terminal import say

app = typer.Typer()


@app.command()
def llm(
    model: Annotated[str | None, typer.Argument(help="An Ollama model name.")] = None,
    source: Annotated[
        str | None, typer.Option("--from", help="Import this Hugging Face model or local folder.")
    ] = None,
) -> None:
    """Set up Ollama if need be, and fetch or import a language model."""
    from data.errors import UnavailableError
    from data.settings import Settings
    from models.llm import server, setup
    from models.llm.client import Llm

    settings = Settings()
    name = model or (setup.imported_name(source) if source else settings.llm)
    chosen = Llm(settings.model_copy(update={"llm": name}))
    process = server.start(chosen, install=True)
    try:
        setup.import_model(chosen, source) if source else setup.pull(chosen)
        if problem := chosen.status(max_age=0).problem:
            raise UnavailableError(problem)
    except BaseException:
        server.stop(process)
        raise
    chosen.choose()
    say(f"{chosen.name} is ready.")
    if process:
        say(f"Ollama keeps running as process {process.pid}.")
    if settings.llm not in (None, chosen.name):
        say(f"CAIRN_LLM names {settings.llm}. Unset it to use {chosen.name}.")
