import numpy as np
import pytest

from models.complexity.labels import Labels
from models.complexity.likeness import Likeness
from models.complexity.neighbours import score_courses
from models.complexity.outcomes import course_outcomes
from models.complexity.structure import prerequisite_depths
from tests.models.complexity.catalogues import STREAM, graded_catalogue, space_of


def test_outcomes_count_d_f_and_w_among_all_who_enrolled(make_dataset):
    outcome = course_outcomes(make_dataset(graded_catalogue(1)))["MAT 101"]
    assert (outcome.graded, outcome.poor_share) == (110, pytest.approx(40 / 120))
    assert outcome.mean == pytest.approx((40 + 90 + 80 + 20) / 110)


def test_levels_are_thirds_of_mean_grade_unless_the_institution_says(make_dataset):
    files = graded_catalogue(3)
    files["courses.csv"] = "code,title,complexity\nART 101,Stated,high"
    levels = Labels.of(make_dataset(files)).levels()
    assert [levels[code] for code in ("ART 101", "ART 102", "ECO 101", "MAT 101")] == [2, 0, 1, 2]


def test_heavy_withdrawal_raises_a_course_by_one_level(make_dataset):
    files = graded_catalogue(3)
    files["grade_distributions.csv"] += "\nART 101,Spring 2025,0,0,0,0,0,40"
    assert Labels.of(make_dataset(files)).levels()["ART 101"] == 1


def test_a_course_taken_by_strong_students_is_harder_than_its_mean_suggests(make_dataset):
    rows = ["student,course,grade"]
    for number in range(12):
        rows += [f"strong{number},COM {each},A" for each in (101, 102, 103)]
        rows += [f"weak{number},COM {each},C" for each in (101, 102, 103)]
        rows += [f"strong{number},HON 200,B", f"weak{number},GEN 200,B"]
    outcomes = course_outcomes(make_dataset({"transcripts.csv": "\n".join(rows)}))
    assert outcomes["HON 200"].mean == outcomes["GEN 200"].mean
    assert outcomes["HON 200"].adjusted < outcomes["GEN 200"].adjusted - 1


def test_a_few_peoples_grades_never_become_evidence(make_dataset):
    rows = [f"S{number % 4},BIO 100,{number + 1},F" for number in range(12)]
    dataset = make_dataset({"transcripts.csv": "student,course,term,grade\n" + "\n".join(rows)})
    assert course_outcomes(dataset) == {}


def test_cross_listed_codes_pool_their_grades(make_dataset):
    dataset = make_dataset(
        {
            "courses.csv": "code,title,same_as\nLIN 230,Logic,PHI 230\nPHI 230,Logic,",
            "grade_distributions.csv": "course,term,A,C\nLIN 230,1,6,0\nPHI 230,1,0,6",
        }
    )
    (outcome,) = course_outcomes(dataset).values()
    assert (outcome.graded, outcome.mean) == (12, 3.0)


def test_depth_is_the_shortest_chain_and_a_cycle_ends(make_dataset):
    more = "PRG 310,Either,x,PRG 101 or PRG 301\nCYC 101,A,x,CYC 102\nCYC 102,B,x,CYC 101"
    catalog = make_dataset({"courses.csv": STREAM["courses.csv"] + more}).catalog
    depths = prerequisite_depths(catalog)
    assert [depths[f"PRG {number}"] for number in (101, 102, 201, 301, 310)] == [0, 1, 2, 3, 1]
    assert depths["CYC 101"] == 9


@pytest.mark.parametrize(
    ("header", "read"), [("Gender mix", False), ("pctFemale", False), ("language", True)]
)
def test_a_column_about_a_protected_attribute_is_not_an_input(make_dataset, header, read):
    rows = "".join(f"AAA {number},Same,{'xy'[number % 2]}\n" for number in range(100, 110))
    dataset = make_dataset({"courses.csv": f"code,title,{header}\n{rows}"})
    assert ("column 0" in Likeness(dataset, space_of(dataset)).facets) is read


def test_a_courses_own_target_does_not_raise_its_score(make_dataset):
    rows = "".join(f"AAA {number},Title {number}\n" for number in range(100, 300))
    dataset = make_dataset({"courses.csv": f"code,title\n{rows}"})
    likeness = Likeness(dataset, space_of(dataset))
    noise = np.random.default_rng(0).random(200)
    targets = {code: (each, each, 0.0) for code, each in zip(likeness.codes, noise, strict=True)}
    assert np.corrcoef(score_courses(likeness, targets, 0).staffed[:, 0], noise)[0, 1] < 0.2
