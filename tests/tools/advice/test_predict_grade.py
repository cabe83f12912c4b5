import pytest

from data.errors import NotFoundError
from tools.importing import import_folder
from tools.training import train

HEADER = "student,course,term,grade\n"
FILES = {
    "institution.yaml": "current_term: Fall 2030",
    "courses.csv": "code,title,prerequisites\nMAT 101,Algebra,\nMAT 102,Calculus,\n"
    "MAT 201,Topology,MAT 101 and MAT 102\nMAT 301,Knots,MAT 201\nLIT 101,Poetry,",
    "grade_distributions.csv": "course,term,A,B,C,F\n"
    + "\n".join(
        f"{code},Fall 2029,30,40,25,5" for code in ("MAT 101", "MAT 102", "MAT 201", "LIT 101")
    ),
    "transcripts.csv": HEADER
    + "ada,MAT 101,Spring 2030,D\nada,LIT 101,Spring 2030,A\nada,MAT 102,Fall 2030,",
}


@pytest.fixture
def alone(make_cairn):
    cairn = make_cairn(FILES)
    train(cairn.database, cairn.campus, ["grades"])
    return cairn


def predict(cairn, course, student="ada", **arguments):
    return cairn.call("predict_grade", {"course": course, **arguments}, student=student)


def test_a_student_alone_is_told_why_and_what_to_prepare(alone):
    result = predict(alone, "mat201")
    assert result.low < result.predicted < result.high and result.predicted < 2.9
    assert (result.course, result.basis, result.evidence_count) == ("MAT 201", "published", 100)
    assert sum(part.value for part in result.contributions) == pytest.approx(result.predicted)
    assert "you got D in MAT 101, where the average is B" in result.summary
    assert result.prepare[0].startswith("Review MAT 101")
    assert result.prepare[1].startswith("Finish MAT 102")
    assert result.cards()[0].facts["CF grader"] == "Not enough data"


def test_a_new_grade_counts_at_once(alone, write_folder):
    before, version = predict(alone, "MAT 201"), alone.campus.version("grades")
    graded = FILES["transcripts.csv"] + "A"
    import_folder(alone, write_folder({"transcripts.csv": graded}))
    after = predict(alone, "MAT 201")
    assert after.predicted > before.predicted + 0.1 and after.own_grades == 3
    assert alone.campus.version("grades") == version


def test_it_says_where_the_student_stands_with_the_course(alone):
    assert predict(alone, "MAT 102").term == "Fall 2030"
    assert predict(alone, "LIT 101").summary.startswith("You already have LIT 101 (A)")
    blocked = predict(alone, "MAT 301")
    assert "MAT 301 needs MAT 201" in blocked.summary and blocked.basis == "similar_courses"


def test_the_cf_grader_declines_without_peers_or_for_a_course_already_studied(alone):
    for course, status in {"MAT 201": "Not enough data", "LIT 101": "Already studied"}.items():
        result = predict(alone, course, method="cf")
        assert (result.declined, result.status, result.predicted) == (True, status, None)


def test_the_cf_grader_gives_a_student_with_no_grades_its_two_lists(shared_demo):
    result = predict(shared_demo, "STAT 120", "D5", method="cf")
    assert len(result.popular) == len(result.highest_average) == 20
    assert [card.title for card in result.cards()] == ["Most taken", "Highest average"]


def test_an_unknown_course_is_a_plain_error(alone):
    with pytest.raises(NotFoundError, match="not in the catalogue"):
        predict(alone, "ZZZ 999")


def test_with_a_cohort_each_grader_can_be_asked_alone(shared_demo):
    default = predict(shared_demo, "STAT 120", "D1")
    assert default.basis == "cohort" and default.simulated
    for method in ("cf", "holistic"):
        result = predict(shared_demo, "STAT 120", "D1", method=method)
        assert result.predicted == default.views[method].predicted
        assert result.low <= result.predicted <= result.high
        assert sum(part.value for part in result.contributions) == pytest.approx(result.predicted)
        assert "SIM" not in result.model_dump_json()
