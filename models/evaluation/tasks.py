"""The task classifier beside its members and the usual baselines."""

import time
from pathlib import Path

import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

from models.embedder import Embedder
from models.evaluation.report import Cell, Report, Table
from models.internships.labelled_tasks import read_held_out, read_labelled, written_examples
from models.internships.quick_classifier import QuickClassifier
from models.internships.task_classifier import TaskClassifier


def evaluate_tasks(
    folder: Path,
    embedder: Embedder,
    seed: int,
    encoder: str | None = None,
    epochs: int | None = None,
) -> Report:
    tasks, labels = read_labelled(folder / "train.csv")
    held_out, truth = read_held_out(folder / "test.csv")
    started = time.process_time()
    classifier = TaskClassifier.fit(tasks, labels, seed, encoder, epochs)
    trained = time.process_time()
    scores = classifier.scores(held_out)
    notes = [
        f"Training took {trained - started:,.0f} CPU seconds, "
        f"and classifying {time.process_time() - trained:,.0f}."
    ]
    default = classifier.best(scores.pop("ensemble"))
    title = f"Task categories: {len(tasks):,} to train on, {len(held_out):,} held out"
    predictions = pl.DataFrame({"task": held_out, "predicted": default})
    if truth is None:
        return Report(
            title, [], [*notes, "test.csv lacks categories to score against."], predictions
        )

    predicted = _baselines(tasks, labels, held_out, embedder)
    predicted |= {f"Member: {name}": classifier.best(each) for name, each in scores.items()}
    predicted["Default (the ensemble)"] = default
    rows: list[dict[str, Cell]] = [
        {
            "Method": method,
            "Accuracy": float(accuracy_score(truth, guesses)),
            "Macro F1": float(f1_score(truth, guesses, average="macro")),
        }
        for method, guesses in predicted.items()
    ]
    notes.append("Out of the box is trained only on Cairn's own model-labelled sentences.")
    return Report(title, [Table("Methods", rows), _by_category(truth, default)], notes, predictions)


def _baselines(
    tasks: list[str], labels: list[str], held_out: list[str], embedder: Embedder
) -> dict[str, list[str]]:
    words = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        LogisticRegression(alpha=0.1, max_iter=200),
    )
    meaning = LogisticRegression(alpha=0.1, max_iter=300).fit(embedder.embed(tasks), labels)
    written, written_labels = written_examples()
    quick = QuickClassifier.fit(written, written_labels, embedder.embed(written))
    vectors = embedder.embed(held_out)
    return {
        "Out of the box": quick.classify(held_out, vectors),
        "Embedding + logistic": meaning.predict(vectors).tolist(),
        "TF-IDF + logistic": words.fit(tasks, labels).predict(held_out).tolist(),
    }


def _by_category(truth: list[str], predicted: list[str]) -> Table:
    names = sorted(set(truth))
    columns = precision_recall_fscore_support(
        truth, predicted, labels=names, average=None, zero_division=0
    )
    return Table(
        "The default, by category",
        [
            {
                "Category": name,
                "Precision": precision,
                "Recall": recall,
                "F1": f1,
                "Tasks": int(count),
            }
            for name, precision, recall, f1, count in zip(names, *columns, strict=True)
        ],
    )
