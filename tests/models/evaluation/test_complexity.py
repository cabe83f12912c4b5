from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from data.errors import InvalidInputError
from models.complexity.classifier import Classifier, learner_rows
from models.complexity.labels import Labels
from models.complexity.levels import METHODS
from models.complexity.likeness import Likeness
from models.complexity.schedule import Schedule
from models.evaluation.complexity import evaluate_courses, evaluate_rows
from tests.models.complexity.catalogues import STREAM, activity_files, graded_catalogue, space_of

BRIEF = Schedule(epochs=1)


def scores(report):
    return {row["method"]: row for row in report.tables[0].rows}


def test_every_method_is_scored_and_twins_are_held_out_as_one_course(make_dataset):
    files = graded_catalogue()
    header, *rows = files["courses.csv"].splitlines()
    stated = {"ART": "low", "ECO": "medium", "MAT": "high"}
    rows = [f"{row},{stated[row[:3]]}" for row in rows] + ["PHI 101,Twin,Same as MAT 101.,high"]
    files["courses.csv"] = "\n".join([f"{header},complexity", *rows])
    dataset = make_dataset(files)
    report = evaluate_courses(dataset, space_of(dataset), BRIEF, seed=0)
    assert scores(report).keys() >= {*METHODS, "TF-IDF + logistic", "structure"}
    assert scores(report)["fusion"]["macro F1"] > 0.9
    assert "39 courses" in report.title
    predicted = dict(report.predictions.rows())
    assert (len(predicted), predicted["PHI 101"]) == (40, predicted["MAT 101"])


def test_a_held_out_courses_grades_cannot_move_its_prediction(make_dataset):
    def chances(counts):
        files = graded_catalogue()
        table = files["grade_distributions.csv"]
        row = "MAT 101,Fall 2024,"
        files["grade_distributions.csv"] = table.replace(f"{row}10,30,40,20,10,10", row + counts)
        dataset = make_dataset(files)
        likeness, labels = Likeness(dataset, space_of(dataset)), Labels.of(dataset, {"MAT 101"})
        return Classifier(dataset, likeness, labels, BRIEF, 0).verdicts("fusion")["MAT 101"].chances

    assert np.array_equal(chances("120,0,0,0,0,0"), chances("0,0,0,0,60,60"))


def test_folds_by_row_carry_their_caution_and_never_read_the_final_result(make_dataset):
    dataset = make_dataset(activity_files())
    report = evaluate_rows(dataset, BRIEF, seed=0, by_row=True)
    assert scores(report)["fusion"]["accuracy"] > 0.9
    assert "recognising the course" in report.notes[0]
    failed = replace(dataset, activity=dataset.activity.with_columns(result=pl.lit("Fail")))
    assert np.array_equal(learner_rows(dataset.activity), learner_rows(failed.activity))


def test_data_without_labels_gets_a_plain_message(make_dataset):
    dataset = make_dataset(STREAM)
    with pytest.raises(InvalidInputError, match="nothing to compare"):
        evaluate_courses(dataset, space_of(dataset), BRIEF, seed=0)
    with pytest.raises(InvalidInputError, match="lms_activity"):
        evaluate_rows(dataset, BRIEF, seed=0, by_row=True)
