import csv

import numpy as np
import pytest
from typer.testing import CliRunner

from data.errors import InvalidInputError, UnavailableError
from data.settings import Settings
from models.embedder import Embedder
from models.internships.labelled_tasks import read_labelled, written_examples
from models.internships.matcher import InternshipMatcher
from models.internships.quick_classifier import QuickClassifier
from tools import task_training
from ui.cli.evaluate.tasks import app

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
THINGS = ["pumps", "servers", "boats", "reports", "gardens", "robots", "ovens", "maps"]


def labelled(things, labels):
    verbs = ("Repair", "Inspect")
    rows = [
        f"{verb} {thing},{label}"
        for thing in things
        for verb, label in zip(verbs, labels, strict=True)
    ]
    return "\n".join(["task,category", *rows])


def test_it_classifies_unseen_tasks_out_of_the_box():
    embedder, (tasks, labels) = Embedder(Settings()), written_examples()
    classifier = QuickClassifier.fit(tasks, labels, embedder.embed(tasks))
    unseen = {
        "You will tutor pupils in reading": "teaching_advising",
        "Implementing a billing service in Rust": "computing",
        "Collaborates with nurses on the ward": "teamwork",
        "Unload crates from the ferry": "hands_on",
    }
    assert classifier.classify([*unseen], embedder.embed([*unseen])) == [*unseen.values()]


def test_evaluation_learns_any_labels_and_writes_its_predictions(write_folder, tmp_path):
    files = {"train.csv": labelled(THINGS, "ab"), "test.csv": labelled(["lifts", "fans"], "ab")}
    arguments = [
        str(write_folder(files)),
        "--encoder",
        ENCODER,
        "--predictions",
        tmp_path / "p.csv",
    ]
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert "TF-IDF" in result.output
    with (tmp_path / "p.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert rows[0] == {"task": "Repair lifts", "predicted": "a"}
    assert [row["predicted"] for row in rows] == list("abab")


def test_fine_tuning_alone_learns_the_labels_and_survives_saving(tmp_path):
    from models.internships.task_classifier import TaskClassifier

    tasks = [f"{verb} {thing}" for thing in THINGS for verb in ("Repair", "Inspect")]
    classifier = TaskClassifier.fit(tasks, list("ab") * 8, 0, ENCODER, epochs=4)
    unseen = ["Inspect the long bridge", "Repair lifts"]
    scores = classifier.scores(unseen)
    assert classifier.best(scores["fine-tuned encoder"]) == ["b", "a"]
    classifier.save(tmp_path)
    np.testing.assert_allclose(
        TaskClassifier.load(tmp_path).scores(unseen)["ensemble"], scores["ensemble"], atol=1e-3
    )


def test_an_institutions_own_labels_reach_the_matcher(make_cairn, write_folder, monkeypatch):
    monkeypatch.setattr(task_training, "_ENOUGH_ALONE", 0)
    cairn = make_cairn(
        {"opportunities.csv": "id,kind,title,description\n1,co-op,Aide,Repair old lifts."}
    )
    with pytest.raises(UnavailableError, match="cairn tasks train"):
        task_training.label_postings(cairn)
    folder = write_folder({"own.csv": labelled(THINGS, ["Client work", "planning"])})
    task_training.train_task_classifier(cairn, folder / "own.csv", ENCODER, 1)
    assert task_training.label_postings(cairn) == 1
    (task,) = cairn.campus.model(InternshipMatcher).board.postings[0].tasks
    assert task.category == "client_work"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("task,category\nSing,design\nHum,music", "row 3.*music"),
        ("task,category\nSing,design\nHum,", "row 3.*empty"),
        ("task,category\nSing,design", "two categories"),
        ("task\nSing", "category"),
    ],
)
def test_a_bad_labelled_file_is_refused_plainly(write_folder, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_labelled(write_folder({"own.csv": content}) / "own.csv", only_known=True)
