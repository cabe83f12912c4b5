from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

from data.errors import InvalidInputError
from models.evaluation.grades import BIAS, DEFAULT, Options, backtest, coverage, rmse
from models.evaluation.grades_split import rounds
from tests.models.grades.cohorts import cohort_files, space_of
from tools.training import train
from ui.cli.main import build_app

QUICK = Options(alternatives=False)


def run(dataset, test=None):
    return backtest(dataset, test, space_of(dataset), QUICK).rows


def test_changing_held_out_or_later_grades_changes_no_prediction(make_dataset):
    files = cohort_files(36)
    files["grade_distributions.csv"] = (
        "course,term,4,9\nMAT 106,8,30,5\nMAT 106,9,30,5\nMAT 106,10,9,9"
    )
    dataset = make_dataset(files)
    term = 9

    def flipped(frame):
        other = (10 - pl.col("grade").cast(float)).round(2).cast(str)
        return frame.with_columns(
            grade=pl.when(pl.col("term") >= term).then(other).otherwise("grade")
        )

    catalog = replace(dataset.catalog, distributions=flipped(dataset.catalog.distributions))
    before = run(dataset).drop("points")
    after = run(replace(dataset, catalog=catalog, attempts=flipped(dataset.attempts))).drop(
        "points"
    )
    so_far = pl.col("term") <= term
    assert term in before["term"]
    assert_frame_equal(before.filter(so_far), after.filter(so_far), check_exact=True)
    assert (before.filter(~so_far)[DEFAULT] != after.filter(~so_far)[DEFAULT]).all()


def test_on_undated_grades_it_beats_the_bias_model_blind_to_the_test_file(make_dataset):
    dataset = make_dataset(cohort_files(150, dated=False))
    held_out = pl.int_range(pl.len()) % 5 == 0
    test, known = (
        dataset.attempts.filter(held_out),
        replace(dataset, attempts=dataset.attempts.filter(~held_out)),
    )
    rows = run(known, test)
    assert rows.height == test.height
    assert rmse(rows, DEFAULT) < 0.8 * rmse(rows, BIAS)
    assert coverage(rows) == pytest.approx(0.8, abs=0.06)
    changed = run(known, test.with_columns(grade=pl.lit("1")))
    assert_frame_equal(rows.drop("points"), changed.drop("points"), check_exact=True)


def test_only_students_with_an_earlier_grade_are_held_out(make_dataset):
    files = cohort_files(12)
    files["transcripts.csv"] += "\nlate,MAT 101,10,7\nlate,MAT 102,11,7"
    found = rounds(make_dataset(files), None, "terms", 0)[1]
    assert [each.held_out["term"][0] for each in found] == [8, 9, 10, 11]
    assert ["late" in each.held_out["student"] for each in found] == [False, False, False, True]


def test_the_papers_split_holds_out_each_students_last_fifth(make_dataset):
    (only,) = rounds(make_dataset(cohort_files(12)), None, "paper", 0)[1]
    assert set(only.held_out["course"]) == {"MAT 106", "LIT 106"}
    assert (only.held_out.height, only.known.attempts.height) == (24, 120)


def test_a_folder_without_grades_is_refused_plainly(make_dataset):
    with pytest.raises(InvalidInputError, match="no grades to hold out"):
        run(make_dataset({"transcripts.csv": "student,course\np,MAT 101"}))


def test_the_command_writes_what_the_tool_would_have_served(write_folder, make_cairn, tmp_path):
    files = cohort_files(30)
    header, *rows = files["transcripts.csv"].splitlines()
    last = [row for row in rows if row.split(",")[2] == "11"]
    files["transcripts.csv"] = "\n".join([header, *(row for row in rows if row not in last)])
    folder, written = (
        write_folder(files | {"test.csv": "\n".join([header, *last])}),
        tmp_path / "out.csv",
    )
    command = ["evaluate", "grades", str(folder), "--predictions", str(written)]
    printed = (
        CliRunner()
        .invoke(build_app(), [*command, "--solver", "gradient-descent"], catch_exceptions=False)
        .stdout
    )
    for method in (
        "Course mean",
        "Student mean",
        BIAS,
        "CF grader",
        "TF-IDF",
        "static",
        "Surprise",
    ):
        assert method in printed

    predictions = pl.read_csv(written)
    assert predictions.columns == ["student", "course", "term", "predicted", "low", "high"]
    assert predictions.height == len(last)
    cairn = make_cairn(files)
    train(cairn.database, cairn.campus, ["grades"])
    for student, course, _, *numbers in predictions.rows():
        served = cairn.call("predict_grade", {"course": course}, student=student)
        assert [served.predicted, served.low, served.high] == pytest.approx(numbers, abs=1e-3)
