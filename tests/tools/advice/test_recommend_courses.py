import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import InvalidInputError, NotFoundError
from data.grading import Status
from models.complexity.rater import ComplexityRater
from models.degree.offerings import offerings
from tests.models.ranking.test_screening import FILES
from tools.access import OPERATOR
from tools.training import train

STUDENTS = ["D1", "D2", "D3", "D4", "D5"]
SUBJECTS = ["CS", "MATH", "STAT", "BIO", "PSYC", "ECON", "HIST", "WRIT"]
METHODS = ["default", "ranker", "sorarec", "holistic", "cf", "popular", "random"]

requests = st.fixed_dictionaries(
    {},
    optional={
        "method": st.sampled_from(METHODS),
        "limit": st.integers(1, 12),
        "subjects": st.lists(st.sampled_from(SUBJECTS), min_size=2, max_size=5),
        "exclude_subjects": st.lists(st.sampled_from(SUBJECTS), max_size=2),
        "exclude": st.lists(st.sampled_from(["CS 240", "bio210", "WRIT 101", "PSYC 490"])),
        "max_level": st.sampled_from([100, 200, 300]),
        "complexity": st.sampled_from(["low", "medium", "high"]),
        "term": st.sampled_from(["next", "Fall 2027"]),
    },
)


def recommend(cairn, student, **arguments):
    return cairn.call("recommend_courses", arguments, student=student)


def codes(answer):
    return [item.course for item in answer.items]


@given(student=st.sampled_from(STUDENTS), asked=requests)
def test_no_pick_or_backup_breaks_a_rule_or_a_filter_and_parts_add_up(shared_demo, student, asked):
    answer = recommend(shared_demo, student, **asked)
    catalog, record = shared_demo.campus.catalog, shared_demo.context(OPERATOR, student).record
    had = (x.course for x in record.attempts if x.status not in (Status.FAILED, Status.NO_CREDIT))
    barred = {twin for code in (*had, *asked.get("exclude", ())) for twin in catalog.twins(code)}
    backups = [item.backup.course for item in answer.items if item.backup]
    assert bool(answer.items) != answer.declined
    assert len(set(map(catalog.canonical, codes(answer)))) == len(answer.items)
    assert len(answer.items) <= asked.get("limit", 5)
    assert not set(backups) & set(codes(answer))
    for code in (*codes(answer), *backups):
        course = catalog.courses[code]
        assert code not in barred
        assert not course.rules.shell and not catalog.is_graduate(code)
        assert offerings(catalog).runs(code, catalog.calendar.resolve(asked.get("term")))
        assert course.subject in asked.get("subjects", SUBJECTS)
        assert course.subject not in asked.get("exclude_subjects", ())
        assert course.level <= asked.get("max_level", 900)
        level = shared_demo.campus.model(ComplexityRater).level(code)
        assert level == asked.get("complexity", level)
    for item in answer.items:
        assert item.status != "no"
        assert item.score == pytest.approx(sum(part.value for part in item.parts))
    scores = [item.score for item in answer.items]
    assert scores == pytest.approx(sorted(scores, reverse=True))


@pytest.mark.parametrize("student", STUDENTS)
def test_an_easy_grade_is_never_the_main_reason_nor_counts_against_a_requirement(
    shared_demo, student
):
    for item in recommend(shared_demo, student, limit=50).items:
        parts = {part.name: part.value for part in item.parts}
        grade = parts.pop("Predicted grade")
        assert grade <= max(parts.values()) / 2 + 1e-6
        assert grade >= 0 or not item.required
        assert "probably" not in item.reason


def test_required_courses_lead_with_reasons_from_the_students_own_grades(shared_demo):
    answer = recommend(shared_demo, "D1")
    assert all(item.required for item in answer.items[:3])
    assert all(item.backup for item in answer.items)
    assert sum("your grade" in item.reason for item in answer.items) >= 3
    assert set(answer.items[0].views) >= {"ranker", "sorarec", "holistic", "cf", "complexity"}
    assert [card.course for card in answer.cards()] == codes(answer)


def test_a_newcomer_gets_first_courses_from_several_subjects(shared_demo):
    picked = [shared_demo.campus.catalog.courses[x] for x in codes(recommend(shared_demo, "D5"))]
    assert {course.level for course in picked} == {100}
    assert len({course.subject for course in picked}) >= 4


def test_a_struggling_student_is_told_what_to_mend(shared_demo):
    answer = recommend(shared_demo, "D3")
    assert "STAT 120" in codes(answer)
    assert any("retake of BIO 130" in note for note in answer.notes)


def test_more_like_this_and_not_this_change_the_next_list(demo):
    before = recommend(demo, "D5")
    demo.call(
        "update_profile", {"dismissed": codes(before)[:1], "liked": ["HIST 112"]}, student="D5"
    )
    after = codes(recommend(demo, "D5"))
    assert codes(before)[0] not in after
    assert "HIST 112" in after
    similar = recommend(demo, "D5", like="HIST 112")
    assert similar.items[0].course.startswith("HIST") and "HIST 112" not in codes(similar)


def test_a_dislike_removes_electives_but_never_hides_a_required_course(demo):
    def writing(answer):
        return [code for code in codes(answer) if code.startswith("WRIT")]

    assert writing(recommend(demo, "D1", limit=50))
    required = {item.course for item in recommend(demo, "D1").items if item.required}
    demo.call("update_profile", {"dislikes": ["computer science", "WRIT"]}, student="D1")
    after = recommend(demo, "D1", limit=50)
    assert required <= set(codes(after)[:8])
    assert not writing(after)


def test_a_topic_that_is_out_of_reach_says_what_stands_in_the_way(shared_demo):
    answer = recommend(shared_demo, "D5", topic="machine learning", min_level=300)
    assert answer.declined and answer.list_id is None
    assert " needs " in answer.summary


def test_a_filter_that_cannot_be_applied_is_the_first_thing_said(make_cairn):
    cairn = make_cairn(FILES)
    train(cairn.database, cairn.campus, ["grades", "ranking", "complexity"])
    summary = recommend(cairn, "A", ends_before="12:30").summary
    assert summary.startswith("I have no meeting times") and "among" not in summary


def test_a_required_course_that_a_wish_leaves_out_is_named(shared_demo):
    easy = recommend(shared_demo, "D1", complexity="low", limit=50)
    hidden = {x.course for x in recommend(shared_demo, "D1").items if x.required} - {*codes(easy)}
    [note] = [each for each in easy.notes if "still requires" in each]
    assert hidden and all(code in note for code in hidden)


def test_several_terms_give_a_list_for_the_first(shared_demo):
    assert recommend(shared_demo, "D1", terms=["Spring 2028", "Fall 2027"]).term == "Fall 2027"


def test_bad_requests_get_plain_errors(shared_demo):
    with pytest.raises(InvalidInputError, match="is over"):
        recommend(shared_demo, "D1", term="Fall 2019")
    with pytest.raises(NotFoundError, match="not in the catalogue"):
        recommend(shared_demo, "D1", like="ZZ 999")


def test_a_student_alone_gets_a_list_and_is_told_which_models_have_no_view(make_cairn):
    cairn = make_cairn(FILES)
    train(cairn.database, cairn.campus, ["grades", "ranking", "complexity"])
    answer = recommend(cairn, "A")
    assert codes(answer)[0] == "GEO 220"
    [ethics] = [item for item in answer.items if item.course in ("GEO 270", "GEO 271")]
    assert {ethics.course, ethics.backup.course} == {"GEO 270", "GEO 271"}
    assert answer.items[0].views["sorarec"].startswith("No view")
    alone = recommend(cairn, "A", method="sorarec")
    assert alone.declined and "too few students" in alone.summary
