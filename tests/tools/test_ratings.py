import pytest

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from models.evaluation.user_study import SCALES
from tools.access import Caller
from tools.stewardship import ratings_report

ADVISOR, ADMIN = Caller("advisor", "ADV1"), Caller("admin", "root")


def scores(value):
    return dict.fromkeys(SCALES, value)


def test_a_student_rates_only_their_own_lists_and_their_advisor_sees_it(demo):
    shown = demo.call("recommend_opportunities", student="D1")
    demo.call("recommend_opportunities", student="D1", caller=ADVISOR)
    for value in (2, 4):
        demo.call("rate_list", {"list_id": shown.list_id, **scores(value)}, student="D1")
    latest = demo.call("show_lists", student="D1", caller=ADVISOR).items[0]
    assert (latest.id, latest.rating.novelty) == (shown.list_id, 4)
    with pytest.raises(NotFoundError):
        demo.call("rate_list", {"list_id": shown.list_id, **scores(1)}, student="D2")
    with pytest.raises(InvalidInputError):
        demo.call("rate_list", {"list_id": shown.list_id, **scores(6)}, student="D1")


def test_the_comparison_is_blind_until_rated_and_reported_by_method(demo):
    orders = set()
    for student in ("D1", "D2", "D3", "D4", "SIM00002", "SIM00003"):
        stored = demo.call("show_lists", student=student).items
        blind = demo.call("start_comparison", student=student)
        assert [each.method for each in blind.lists] == [None] * 3
        assert len({len(each.courses) for each in blind.lists}) == 1
        assert demo.call("show_lists", student=student).items == stored
        own = [each.course for each in demo.call("recommend_courses", student=student).items]
        ratings = [scores(5 if list(each.courses) == own else 2) for each in blind.lists]
        told = demo.call("rate_comparison", {"ratings": ratings}, student=student)
        orders.add(tuple(each.method for each in told.lists))
    assert len(orders) > 1
    with pytest.raises(InvalidInputError, match="have rated"):
        demo.call("rate_comparison", {"ratings": ratings}, student=student)
    means, tests = ratings_report(demo, ADMIN).tables
    assert means.rows[0] == {"Scale": "novelty", "CF": 2, "Cairn": 5, "Random": 2}
    assert tests.rows[0]["Friedman p"] < 0.01
    assert tests.rows[0]["Nemenyi p: CF, Cairn"] < 0.05 < tests.rows[0]["Nemenyi p: CF, Random"]
    with pytest.raises(AccessDeniedError):
        ratings_report(demo, ADVISOR)


def test_a_student_without_grades_is_told_why_there_is_no_comparison(shared_demo):
    assert shared_demo.call("start_comparison", student="D5").declined


def test_a_note_has_its_author_and_the_student_can_read_it(demo):
    demo.call("add_note", {"text": "Met about the spring."}, student="D1", caller=ADVISOR)
    note = demo.call("show_notes", student="D1").items[0]
    assert (note.author, note.text) == ("ADV1", "Met about the spring.")


def test_the_map_marks_what_is_on_the_record(shared_demo):
    points = shared_demo.call("show_map", student="D1").points
    record = shared_demo.context(Caller("student", "D1")).record
    assert {point.kind for point in points} == {"course", "research", "activity", "internship"}
    marked = {point.id for point in points if point.own and point.kind == "course"}
    assert marked == {attempt.course for attempt in record.attempts}
