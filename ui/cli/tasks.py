"""`cairn tasks`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.terminal import say

Encoder = Annotated[
    str | None, typer.Option(help="The BERT-family model to fine-tune: a name or a folder.")
]
Epochs = Annotated[int | None, typer.Option(min=1, help="Passes over the examples.")]

app = typer.Typer(
    name="tasks",
    help="The classifier that puts postings' tasks in categories.",
    no_args_is_help=True,
)


@app.command()
def train(
    file: Annotated[
        Path | None, typer.Argument(help="Columns task and category. Default: Cairn's examples.")
    ] = None,
    encoder: Encoder = None,
    epochs: Epochs = None,
) -> None:
    """Fine-tune the classifier, then categorise every posting's tasks with it."""
    from tools.service import Cairn
    from tools.task_training import label_postings, train_task_classifier

    cairn = Cairn()
    say(f"Trained on {train_task_classifier(cairn, file, encoder, epochs):,} tasks.")
    if cairn.has_data:
        say(f"Categorised {label_postings(cairn, afresh=True):,} tasks of the postings.")
    else:
        say("Next: cairn import FOLDER, then cairn tasks label")


@app.command()
def label() -> None:
    """Categorise the tasks of postings imported since, with the fine-tuned classifier."""
    from tools.service import Cairn
    from tools.task_training import label_postings

    say(f"Categorised {label_postings(Cairn()):,} new tasks.")
