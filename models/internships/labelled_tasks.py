"""Tasks with their categories: those that ship with Cairn, and an institution's own file."""

import re
from pathlib import Path

from data.errors import InvalidInputError
from data.readers.table import Layout, read_table
from models.internships.vocabulary import categories, lexicon

_COLUMNS = {"task": ["task", "text", "sentence"], "category": ["category", "label"]}


def written_examples() -> tuple[list[str], list[str]]:
    """The model-written, model-labelled tasks that ship with Cairn, and their categories."""
    pairs = [
        (task, category)
        for category, written in lexicon("task_examples").items()
        for task in (*written["tasks"], *map(str.capitalize, written["verbs"]))
    ]
    return [task for task, _ in pairs], [category for _, category in pairs]


def read_labelled(path: Path, only_known: bool = False) -> tuple[list[str], list[str]]:
    """Tasks to train on. The matcher can use `only_known` categories; an evaluation takes any."""
    table = read_table(path, Layout(_COLUMNS, ["task", "category"]))
    tasks, labels = table.text("task").to_list(), table.text("category").to_list()
    for row, (task, label) in enumerate(zip(tasks, labels, strict=True)):
        if not (task and label):
            table.fail(row, "category" if task else "task", "this cell may not be empty.")
        if only_known:
            labels[row] = re.sub(r"[\W_]+", "_", label.lower())
            if labels[row] not in categories():
                table.fail(
                    row, "category", f'"{label[:40]}" is not one of {", ".join(categories())}.'
                )
    if len(set(labels)) < 2:
        raise InvalidInputError(f"{path.name} needs tasks of at least two categories.")
    return tasks, labels


def read_held_out(path: Path) -> tuple[list[str], list[str] | None]:
    """Tasks to predict, and their categories where the file gives them all."""
    table = read_table(path, Layout(_COLUMNS, ["task"]))
    tasks, labels = table.text("task").to_list(), table.text("category").to_list()
    if not tasks:
        raise InvalidInputError(f"{path.name} has no tasks.")
    return tasks, labels if all(labels) else None
