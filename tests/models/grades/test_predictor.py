from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import UnavailableError
from data.readers.folder import read_folder
from models.grades.history import Timeline
from models.grades.predictor import GradePredictor
from tests.conftest import settings_for
from tests.models.grades.cohorts import TITLES, cohort_files, record_of, space_of

CODES = [f"{subject} {101 + stage}" for subject in TITLES for stage in range(6)]
PUBLISHED = {
    "courses.csv": cohort_files()["courses.csv"],
    "institution.yaml": "current_term: Fall 2030",
    "grade_distributions.csv": "course,term,A,B,C,D,F,W\n"
    "MAT 101,Fall 2029,10,30,40,10,10,7\nMAT 102,Fall 2029,20,30,30,10,10,0\n"
    "LIT 101,Fall 2029,170,20,10,0,0,0\nLIT 102,Fall 2029,60,30,10,0,0,0",
}


def fit(dataset, settings=None):
    return GradePredictor.fit(dataset, space_of(dataset, settings), 0)


def catalog_of(predictor):
    return predictor.graders.curriculum.catalog


def forecast(predictor, *attempts, courses=None):
    return predictor.forecast(record_of(catalog_of(predictor), *attempts), courses)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    def fit_files(files):
        folder = tmp_path_factory.mktemp("files")
        for name, text in files.items():
            (folder / name).write_text(text)
        return fit(read_folder(folder), settings_for(folder / "home"))

    return fit_files


@pytest.fixture(scope="module")
def with_cohort(fitted):
    return fitted(cohort_files())


@pytest.fixture(scope="module")
def with_published(fitted):
    return fitted(PUBLISHED)


@pytest.fixture(scope="module")
def with_nothing(fitted):
    return fitted({"courses.csv": PUBLISHED["courses.csv"]})


def test_it_learns_that_talent_goes_by_subject(with_cohort):
    attempts = [
        ("MAT 101", 10, "8.5"),
        ("LIT 101", 10, "5"),
        ("MAT 102", 11, "8"),
        ("LIT 102", 11, "5.2"),
    ]
    maths, literature = forecast(with_cohort, *attempts, courses=["MAT 103", "LIT 103"]).predicted
    assert maths > 7.2 and literature < 6


def test_without_dates_a_grade_says_most_about_courses_of_its_own_stage(fitted):
    """Half of the students have reached the late courses, with a form unlike their early one."""
    random, rows = np.random.default_rng(0), ["student,course,grade"]
    for student in range(40):
        for stage in range(1 + student % 2):
            form = random.normal(6, 1)
            rows += [
                f"p{student},C {stage + 1}{n:02},{np.clip(random.normal(form, 1), 0, 10):.1f}"
                for n in range(8)
            ]
    scale = cohort_files()["institution.yaml"]
    predictor = fitted({"institution.yaml": scale, "transcripts.csv": "\n".join(rows)})
    attempts = [(f"C {stage}0{n}", None, x) for stage, x in ((1, "4"), (2, "8")) for n in range(4)]
    early, late = forecast(predictor, *attempts, courses=["C 107", "C 207"]).predicted
    assert early < 5.3 and late > 6.7


def test_a_first_term_student_gets_the_usual_grade_and_a_wider_range(with_cohort):
    new = forecast(with_cohort, courses=["MAT 101"])
    known = forecast(with_cohort, *[(code, 11, "5.8") for code in CODES[:4]], courses=["MAT 105"])
    assert new.predicted[0] == pytest.approx(5.8, abs=0.35)
    assert new.high - new.low > known.high - known.low


@pytest.mark.parametrize("model", ["with_cohort", "with_published", "with_nothing"])
@given(data=st.data())
def test_any_record_gives_a_sound_forecast_that_its_parts_add_up_to(model, request, data):
    predictor = request.getfixturevalue(model)
    catalog = catalog_of(predictor)
    scale, now = catalog.institution.grades, catalog.calendar.current
    grades = st.sampled_from([*(scale.letters or ["0", "4.9", "7", "10"]), "W", "P", ""])
    terms = st.sampled_from([None, now, catalog.calendar.next])
    attempts = data.draw(st.lists(st.tuples(st.sampled_from(CODES), terms, grades), max_size=8))
    result, code = forecast(predictor, *attempts), data.draw(st.sampled_from(CODES))
    bottom, top = scale.bounds
    assert np.all((bottom <= result.low) & (result.low <= result.predicted))
    assert np.all((result.predicted <= result.high) & (result.high <= top))
    assert np.all((result.passing > 0) & (result.passing < 1))
    for method, values in {
        "default": result.predicted,
        "cf": result.cf,
        "holistic": result.holistic,
    }.items():
        if not np.isnan(values[result.row[code]]):
            parts = result.contributions(code, method)
            assert sum(part.value for part in parts) == pytest.approx(values[result.row[code]])
            assert {part.course for part in parts} <= {None, *(each[0] for each in attempts)}


@pytest.mark.parametrize("method", ["default", "holistic"])
def test_the_students_own_courses_carry_the_explanation(with_cohort, method):
    attempts = [("MAT 101", 10, "8.5"), ("LIT 101", 10, "6.8"), ("MAT 102", 11, "8")]
    _, *moves = forecast(with_cohort, *attempts).contributions("MAT 103", method)
    assert {moves[0].course, moves[1].course} == {"MAT 101", "MAT 102"}
    assert sum(abs(x.value) for x in moves if not x.course) < 0.3 * (
        moves[0].value + moves[1].value
    )


def test_one_course_is_scored_as_it_is_among_all(with_cohort):
    every = forecast(with_cohort, ("MAT 101", 11, "9"))
    one = forecast(with_cohort, ("MAT 101", 11, "9"), courses=["LIT 104"])
    assert one.predicted[0] == pytest.approx(every.predicted[every.row["LIT 104"]], abs=1e-5)
    assert forecast(with_cohort, courses=[]).predicted.size == 0


def test_the_scale_makes_no_difference(fitted, with_cohort):
    tens = forecast(with_cohort, ("MAT 101", 11, "8"))
    thousands = forecast(fitted(cohort_files(top=1000)), ("MAT 101", 11, "800"))
    np.testing.assert_allclose(thousands.predicted / 100, tens.predicted, atol=0.05)


def test_the_same_grade_means_more_in_a_harder_course(with_published):
    hard, easy = (
        forecast(with_published, (code, 202903, "B"), courses=["MAT 102", "LIT 102"])
        for code in ("MAT 101", "LIT 101")
    )
    assert np.all(hard.predicted > easy.predicted)
    assert (
        hard.contributions("MAT 102")[1].evidence
        == "You got B in MAT 101, where the average is C+."
    )


def test_with_no_history_the_published_distribution_is_the_forecast(with_published):
    result = forecast(with_published, courses=["MAT 101", "MAT 106"])
    # Its one known class averaged 2.2; one class can be a fluke, and the others average 3.3.
    assert 2.2 < result.predicted[0] < 2.45
    assert result.passing[0] == pytest.approx(0.9, abs=0.03)
    assert list(result.evidence) == [100, 0] and not result.calibrated
    assert [result.basis(code) for code in result.courses] == ["published", "similar_courses"]


def test_with_nothing_else_the_students_own_grades_decide(with_nothing):
    results = [
        forecast(with_nothing, *[(code, None, grade) for code in CODES[:5]], courses=["LIT 101"])
        for grade in ("A", "C")
    ]
    assert results[0].predicted[0] > 3.55 and results[1].predicted[0] < 2.5
    assert results[0].basis("LIT 101") == "own_grades"


def test_fewer_than_five_classmates_leave_no_trace(fitted):
    def predictions(grade):
        rows = [
            f"p{n},{code},Fall 2029,{grade}" for n in range(4) for code in ("MAT 101", "MAT 106")
        ]
        transcripts = {"transcripts.csv": "\n".join(["student,course,term,grade", *rows])}
        result = forecast(fitted(PUBLISHED | transcripts), ("MAT 101", 202903, "B"))
        return np.stack([result.predicted, result.typical, result.cf, result.holistic])

    np.testing.assert_array_equal(predictions("A"), predictions("F"))


def test_cross_listed_courses_share_their_grades(fitted):
    courses = "code,title,same_as\nMAT 101,Algebra,PHI 101\nPHI 101,Algebra,\nLIT 101,Poetry,"
    result = forecast(fitted(PUBLISHED | {"courses.csv": courses}), courses=["MAT 101", "PHI 101"])
    assert result.predicted[0] == result.predicted[1] and result.evidence[1] == 100


def test_a_course_that_has_grown_harder_is_predicted_as_it_is_now(fitted):
    rows = [
        f"MAT 101,Fall {year},{'80,20' if year < 2027 else '20,80'}" for year in range(2020, 2030)
    ]
    counts = {"grade_distributions.csv": "\n".join(["course,term,A,C", *rows])}
    overall_mean = 0.7 * 3.6 + 0.3 * 2.4
    assert forecast(fitted(PUBLISHED | counts)).typical[0] < overall_mean - 0.4


def test_the_starter_lists_hold_the_most_taken_and_the_best_graded(with_published):
    popular, highest = with_published.starter_lists()
    assert popular[0] == "LIT 101" and len(popular) == 4
    assert highest == ["LIT 101", "LIT 102", "MAT 102", "MAT 101"]


def test_a_saved_model_names_nobody_and_serves_a_catalogue_that_has_grown(
    with_cohort, make_dataset, tmp_path
):
    with_cohort.save(tmp_path)
    assert not any(b"person" in file.read_bytes() for file in tmp_path.glob("*.*"))
    files = cohort_files()
    files["courses.csv"] = files["courses.csv"].replace("title\n", "title\nMAT 100,Arithmetic\n")
    loaded = GradePredictor.load(tmp_path, space_of(make_dataset(files)))
    before, after = (
        forecast(each, ("MAT 101", 11, "9"), courses=CODES) for each in (with_cohort, loaded)
    )
    np.testing.assert_allclose(after.predicted, before.predicted, atol=1e-6)
    strong, weak = (forecast(loaded, ("MAT 101", 11, x), courses=["MAT 100"]) for x in ("9", "3"))
    assert strong.predicted > weak.predicted and strong.basis("MAT 100") == "similar_courses"


def test_a_model_for_another_scale_is_refused(with_cohort, make_dataset, tmp_path):
    with_cohort.save(tmp_path)
    with pytest.raises(UnavailableError, match="cairn train"):
        GradePredictor.load(tmp_path, space_of(make_dataset(cohort_files(3, top=20))))


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows.with_columns(grade=rows["grade"].str.replace(".+", "10")),
        lambda rows: rows.with_columns(term=rows["term"] * 0 + 4),
        lambda rows: rows.with_columns(term=rows["term"].scatter(range(0, rows.height, 3), None)),
        lambda rows: rows.filter(rows["course"] == "MAT 101"),
        lambda rows: rows.with_columns(grade=rows["grade"].str.replace(".+", "W")),
        lambda rows: rows.clear(),
    ],
    ids=["one grade", "one term", "partly dated", "one course", "no grades", "nobody"],
)
def test_it_fits_odd_cohorts(make_dataset, change):
    dataset = make_dataset(cohort_files(30))
    result = forecast(fit(replace(dataset, attempts=change(dataset.attempts))), ("MAT 101", 4, "7"))
    assert np.all((result.low <= result.predicted) & (result.predicted <= result.high))
    assert np.all((result.predicted > 4) & np.isfinite(result.passing))


def test_it_fits_saves_and_loads_with_no_course(make_dataset, tmp_path):
    dataset = make_dataset({"institution.yaml": "name: Empty"})
    fit(dataset).save(tmp_path)
    assert forecast(GradePredictor.load(tmp_path, space_of(dataset))).courses == []


def test_time_counts_regular_terms(with_published, with_cohort):
    calendar = catalog_of(with_published).calendar
    terms = [calendar.parse(x) for x in ("Fall 2029", "Spring 2030", "Summer 2030", "Fall 2030")]
    assert list(np.diff([Timeline(calendar, terms).time(x) for x in terms])) == [1, 0.5, 0.5]
    numbered = Timeline(catalog_of(with_cohort).calendar, [20241, 20242, 20251])
    assert [numbered.time(x) for x in (20241, 20242, 20251, 20252)] == [0, 1, 2, 3]
