"""Trains the task classifier, and has it categorise the tasks of every posting."""

from pathlib import Path

from data.errors import UnavailableError
from data.storage.enrichments import load_enrichments, save_enrichment
from data.versions import current_version, new_version
from models.internships.labelled_tasks import read_labelled, written_examples
from models.internships.postings import categories_key, internships, read_posting
from tools.service import Cairn
from tools.training import train

_NAME = "tasks"
# A few hundred tasks alone do worse than the examples that ship with Cairn, so they join them.
_ENOUGH_ALONE = 3000


def train_task_classifier(
    cairn: Cairn, labelled: Path | None, encoder: str | None = None, epochs: int | None = None
) -> int:
    """On a labelled file, Cairn's own examples, or both. Returns how many tasks it learned from."""
    tasks, labels = read_labelled(labelled, only_known=True) if labelled else ([], [])
    if len(tasks) < _ENOUGH_ALONE:
        written, written_labels = written_examples()
        tasks, labels = tasks + written, labels + written_labels
    from models.internships.task_classifier import TaskClassifier

    classifier = TaskClassifier.fit(tasks, labels, cairn.settings.seed, encoder, epochs)
    with new_version(cairn.settings.folder("models", _NAME)) as folder:
        classifier.save(folder)
    return len(tasks)


def _latest(cairn: Cairn) -> tuple[str, Path]:
    root = cairn.settings.folder("models", _NAME)
    version = current_version(root)
    if version is None:
        raise UnavailableError("No task classifier has been trained. Run `cairn tasks train`.")
    return version, root / version


def label_postings(cairn: Cairn, afresh: bool = False) -> int:
    """Stores a category for each task that has none and retrains the matcher. Returns how many."""
    version, folder = _latest(cairn)
    from models.internships.task_classifier import TaskClassifier

    campus = cairn.campus
    with cairn.database.read() as session:
        stored = load_enrichments(session)
    tasks = {
        categories_key(each): [task.text for task in read_posting(each, stored).tasks]
        for each in internships(campus.catalog)
    }
    known = (
        {}
        if afresh
        else {text: label for key in tasks for text, label in stored.get(key, {}).items()}
    )
    waiting = sorted({text for texts in tasks.values() for text in texts} - known.keys())
    known |= zip(waiting, TaskClassifier.load(folder).classify(waiting), strict=True)
    with cairn.database.write() as session:
        for key, texts in tasks.items():
            save_enrichment(session, key, {text: known[text] for text in texts}, version)
    train(cairn.database, campus, ["internships"])
    return len(waiting)
