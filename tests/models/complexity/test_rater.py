from dataclasses import replace

import pytest

from data.errors import NotFoundError
from models.complexity.levels import METHODS
from models.complexity.rater import ComplexityRater
from models.simulation.cohort import simulate
from tests.models.complexity.catalogues import STREAM, activity_files, graded_catalogue, space_of


def fitted(dataset):
    return ComplexityRater.fit(dataset, space_of(dataset), seed=0)


def test_history_settles_a_level_and_a_new_course_is_estimated_from_its_like(
    make_dataset, tmp_path
):
    files = graded_catalogue()
    files["courses.csv"] += "\nMAT 150,Course 150,proofs theorems algebra"
    files["grade_distributions.csv"] += "\nMAT 150,Fall 2024,1,2,4,3,2,0"
    dataset = make_dataset(files)
    rater = fitted(dataset)
    known, new = rater.rating("MAT 101"), rater.rating("mat113")
    assert (known.level, known.estimate) == ("high", False)
    assert "33% earn D, F or W" in known.evidence
    assert (new.level, new.estimate, new.basis) == ("high", True, "model")
    assert new.opinions.keys() == METHODS.keys()
    assert rater.level("ART 113") == "low"
    assert rater.rating("MAT 150").basis == "few_outcomes"

    rater.save(tmp_path)
    grown = make_dataset(files | {"courses.csv": files["courses.csv"] + "\nNEW 400,Later,x"})
    loaded = ComplexityRater.load(tmp_path, space_of(grown))
    assert loaded.rating("MAT 113") == new
    assert loaded.rating("NEW 400").basis == "structure"


def test_lms_rows_rate_a_course_that_has_no_label(make_dataset, tmp_path):
    files = activity_files()
    files["courses.csv"] = files["courses.csv"].replace("MI,Module,high", "MI,Module,")
    rater = fitted(make_dataset(files))
    assert (rater.level("MI"), rater.rating("MI").estimate) == ("high", True)
    rater.save(tmp_path)
    assert "S1" not in (tmp_path / "ratings.json").read_text()


def test_too_few_labels_give_a_plain_message_and_ratings_from_structure(make_dataset):
    rater = fitted(make_dataset(STREAM))
    assert "0 courses have a known level" in rater.describe()
    assert [rater.level(f"PRG {number}") for number in (101, 201, 301)] == ["low", "medium", "high"]
    assert rater.rating("PRG 301").confidence is None
    assert "three prerequisites deep" in rater.rating("PRG 301").evidence
    with pytest.raises(NotFoundError):
        rater.level("XYZ 1")


def test_one_class_only_gives_a_plain_message_and_keeps_the_stated_levels(make_dataset):
    rows = "".join(f"AAA {number},Title,high\n" for number in range(100, 130))
    rater = fitted(make_dataset({"courses.csv": f"code,title,complexity\n{rows}AAA 199,New,"}))
    assert "all 30 courses with a known level are high" in rater.describe()
    assert (rater.level("AAA 100"), rater.level("AAA 199")) == ("high", "low")


def test_a_folder_with_no_courses_still_trains(make_dataset):
    assert fitted(make_dataset({"institution.yaml": "name: Empty"})).ratings == {}


def test_simulated_students_never_outvote_published_grades(make_dataset):
    dataset = make_dataset(graded_catalogue(2))
    cohort = simulate(dataset.catalog, 200, seed=0)
    assert fitted(cohort).rating("MAT 101") == fitted(dataset).rating("MAT 101")
    bare = replace(dataset.catalog, distributions=dataset.catalog.distributions.clear())
    rating = fitted(replace(cohort, catalog=bare, activity=dataset.activity)).rating("MAT 101")
    assert "simulated grades" in rating.evidence[1]
