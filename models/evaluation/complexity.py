"""Compares the complexity classifiers, on whole courses held out or on the paper's folds by row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from data.dataset import Dataset
from data.errors import InvalidInputError
from data.progress import track
from models.complexity.blend import confusion
from models.complexity.classifier import Classifier, learner_rows
from models.complexity.committee import Committee, chances_from, fit_member, folds_of
from models.complexity.labels import Labels
from models.complexity.levels import LEVELS, METHODS, NETWORKS, Floats, Integers
from models.complexity.likeness import Likeness
from models.complexity.outcomes import by_canonical_code, real_history
from models.complexity.schedule import Optimiser, Schedule
from models.complexity.structure import level_from_structure, prerequisite_depths
from models.evaluation.report import Cell, Report, Table
from models.space import Space

FOLDS = 5
NEVER_RUN = "fusion, catalogue entry alone"


def _known_levels(dataset: Dataset) -> dict[str, int]:
    """Of the catalogue's own courses, unless only other files name any."""
    levels, courses = Labels.of(dataset).levels(), dataset.catalog.courses
    levels = {code: level for code, level in levels.items() if courses[code].listed} or levels
    if len(levels) < FOLDS or len(set(levels.values())) < 2:
        raise InvalidInputError(
            f"There is nothing to compare: {len(levels)} courses have a known level, in "
            f"{len(set(levels.values()))} of the three classes. This needs {FOLDS} courses in two "
            "classes, from grades or a `complexity` column. Until then Cairn rates from structure."
        )
    return levels


def _figures(truth: Integers, predicted: Integers) -> dict[str, Cell]:
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, predicted, average="macro", zero_division=0
    )
    accuracy = float((truth == predicted).mean())
    return {"accuracy": accuracy, "precision": precision, "recall": recall, "macro F1": f1}


def _tables(truth: Integers, predicted: dict[str, Integers]) -> list[Table]:
    scores = [{"method": name} | _figures(truth, levels) for name, levels in predicted.items()]
    matrices: list[dict[str, Cell]] = [
        {"method": name, "true level": level} | dict(zip(LEVELS, counts, strict=True))
        for name, levels in predicted.items()
        for level, counts in zip(LEVELS, confusion(truth, levels).tolist(), strict=True)
    ]
    return [Table("Scores", scores), Table("Confusion matrices (columns are predicted)", matrices)]


def _calibration(right: Floats, confidence: Floats) -> Table:
    band = np.digitize(confidence, (0.5, 0.65, 0.8))
    rows: list[dict[str, Cell]] = [
        {
            "courses": int((band == each).sum()),
            "mean confidence": float(confidence[band == each].mean()),
            "share right": float(right[band == each].mean()),
        }
        for each in np.unique(band)
    ]
    return Table("Calibration of the fusion", rows)


def _text_baselines(
    likeness: Likeness, training: dict[str, int], held: Sequence[str]
) -> dict[str, list[int]]:
    labels = np.array(list(training.values()), np.int64)
    commonest = [int(np.bincount(labels, minlength=1).argmax())] * len(held)
    known, unseen = ([likeness.position[code] for code in codes] for codes in (training, held))
    rarest = 2 if len(likeness.texts) > 100 else 1
    words = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=rarest)
    texts = [f"course {text}" for text in likeness.texts]  # A catalogue may have no words at all.
    features = {
        "TF-IDF + logistic": words.fit_transform(texts),
        "embedding + logistic": likeness.vectors,
    }
    found = {"commonest level": commonest}
    for name, rows in features.items():
        model = LogisticRegression(alpha=1 / 3, class_weight="balanced", max_iter=300)
        learnable = len(set(training.values())) > 1
        found[name] = (
            list(model.fit(rows[known], labels).predict(rows[unseen])) if learnable else commonest
        )
    return found


def evaluate_courses(dataset: Dataset, space: Space, schedule: Schedule, seed: int) -> Report:
    """Five folds of whole courses. No part of a fit sees a held-out course's grades or label."""
    dataset = real_history(dataset)
    catalog, levels = dataset.catalog, _known_levels(dataset)
    likeness, depths = Likeness(dataset, space), prerequisite_depths(catalog)
    folds = folds_of(np.arange(len(levels)), FOLDS, seed)
    order: list[str] = []
    predicted: dict[str, list[int]] = defaultdict(list)
    confidence = []
    for fold in track(range(FOLDS), "Holding out each fifth of the courses"):
        held = [code for code, each in zip(levels, folds, strict=True) if each == fold]
        labels = Labels.of(dataset, hidden=set(held))
        classifier = Classifier(dataset, likeness, labels, schedule, seed)
        structure = [
            LEVELS.index(level_from_structure(catalog.courses[code], depths[code])) for code in held
        ]
        verdicts = {method: classifier.verdicts(method) for method in METHODS}
        if likeness.staffed.any():
            verdicts[NEVER_RUN] = classifier.verdicts("fusion", never_run=True)
        for method, found in verdicts.items():
            predicted[method] += [
                found[code].level if code in found else fallback
                for code, fallback in zip(held, structure, strict=True)
            ]
        fused = verdicts["fusion"]
        confidence += [
            fused[code].chances[fused[code].level] if code in fused else np.nan for code in held
        ]
        baselines = _text_baselines(likeness, labels.levels(), held) | {"structure": structure}
        for method, guesses in baselines.items():
            predicted[method] += guesses
        order += held
    truth, sureness = np.array([levels[code] for code in order]), np.array(confidence)
    arrays = {method: np.array(guesses) for method, guesses in predicted.items()}
    rated = ~np.isnan(sureness)
    tables = _tables(truth, arrays)
    tables.insert(1, _calibration((arrays["fusion"] == truth)[rated] * 1.0, sureness[rated]))
    notes = ["`hybrid` is the three networks; `fusion`, the default, adds `logistic` and `trees`."]
    if NEVER_RUN in arrays:
        notes.append(f"`{NEVER_RUN}` leaves out who teaches a course, its size and its LMS rows.")
    if not rated.all():
        notes.append(f"{(~rated).sum()} courses fell back to structure, for want of labels.")
    if dataset.simulated:
        notes.append("The students are simulated, so these figures say nothing about accuracy.")
    return Report(
        f"Complexity: {len(order):,} courses, each held out whole",
        [table for table in tables if table.rows],
        notes,
        _predictions(dataset, dict(zip(order, predicted["fusion"], strict=True))),
    )


def _predictions(dataset: Dataset, levels: dict[str, int]) -> pl.DataFrame:
    """Under each code of a course that has grades or a label of its own."""
    catalog = dataset.catalog
    frames = (catalog.distributions, dataset.attempts, dataset.activity)
    attested = {code for frame in frames for code in frame["course"].unique()}
    rows = [
        (code, LEVELS[levels[catalog.canonical(code)]])
        for code, course in catalog.courses.items()
        if catalog.canonical(code) in levels and (course.complexity or code in attested)
    ]
    return pl.DataFrame(rows, ["course", "predicted"], orient="row")


def _labelled_rows(dataset: Dataset) -> tuple[Floats, Integers, Integers]:
    """The rows, their courses' levels, and their courses by number."""
    levels = Labels.of(dataset).levels()
    activity = by_canonical_code(dataset.activity, dataset.catalog)
    activity = activity.filter(pl.col("course").is_in(list(levels)))
    labels = np.array([levels[code] for code in activity["course"]], np.int64)
    if len(labels) < 50 or len(set(labels.tolist())) < 2:
        raise InvalidInputError(
            "This needs lms_activity.csv, with at least 50 rows in courses of two known levels."
        )
    return learner_rows(activity), labels, activity["course"].rank("dense").cast(int).to_numpy()


def evaluate_rows(dataset: Dataset, schedule: Schedule, seed: int, by_row: bool) -> Report:
    """Labels each learner's LMS row, in the paper's folds by row or in folds of whole courses."""
    rows, truth, courses = _labelled_rows(dataset)
    groups = np.arange(len(rows)) if by_row else courses
    if len(np.unique(groups)) < FOLDS:
        raise InvalidInputError(f"Folds by course need LMS rows in {FOLDS} courses of known level.")
    folds = folds_of(groups, FOLDS, seed)
    predicted = {method: np.zeros_like(truth) for method in METHODS}
    for fold in track(range(FOLDS), "Holding out each fifth"):
        held = folds == fold
        committee = Committee(rows[~held], truth[~held], groups[~held], schedule, seed)
        opinions = committee.opinions(rows[held])
        for method, members in METHODS.items():
            blend = committee.blend(members)
            predicted[method][held] = blend.decide(blend.chances(opinions))
    caution = (
        "Folds by row put each course on both sides, so they mostly measure recognising the "
        "course. They say nothing about rating a new one."
    )
    return Report(
        f"Complexity: {len(rows):,} LMS rows, in folds by {'row' if by_row else 'course'}",
        _tables(truth, predicted),
        [caution] * by_row,
    )


def compare_optimisers(dataset: Dataset, schedule: Schedule, seed: int) -> Table:
    """Each network under each optimiser, with one fifth of the LMS rows held out."""
    rows, truth, _ = _labelled_rows(dataset)
    held = folds_of(np.arange(len(rows)), FOLDS, seed) == 0
    results = []
    for optimiser in track(get_args(Optimiser), "Comparing optimisers"):
        result: dict[str, Cell] = {"optimiser": optimiser}
        for name in NETWORKS:
            plan = replace(schedule, optimiser=optimiser)
            network = fit_member(name, rows[~held], truth[~held], plan, seed)
            result[name] = float(
                (chances_from(network, rows[held]).argmax(1) == truth[held]).mean()
            )
        results.append(result)
    return Table("Accuracy by optimiser, on a fifth of the rows", results)
