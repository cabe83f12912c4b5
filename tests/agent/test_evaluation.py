import pytest

from agent.evaluation.cases import Case, Expected, fault, read_cases
from agent.replies import Call, Reply
from data.errors import InvalidInputError

HARD = Call(name="rate_complexity", arguments={"course": "CS 310"}, result={"summary": ""})


@pytest.mark.parametrize(
    ("expected", "declined", "wrong"),
    [
        ({"tools": ["rate_complexity"], "courses": ["cs310"], "ref": 2}, False, None),
        ({"tools": ["predict_grade"]}, False, "tool"),
        ({"tools": ["rate_complexity"], "also": ["explain"]}, False, "tool"),
        ({"tools": ["rate_complexity"], "ref": 1}, False, "course"),
        ({"tools": ["rate_complexity"], "ref": 3}, False, "course"),
        ({"tools": ["rate_complexity"], "arguments": {"course": None}}, False, "arguments"),
        ({"tools": ["rate_complexity"], "answers": "Second"}, False, "answer"),
        ({"tools": ["none"]}, False, "tool"),
        ({"tools": ["none"]}, True, None),
    ],
)
def test_a_turn_is_right_only_if_everything_expected_holds(expected, declined, wrong):
    reply = Reply(message="", text="First. Second.", calls=[HARD], declined=declined)
    assert fault(Expected(say="", **expected), reply, ["CS 110", "CS 310"]) == wrong


def test_rewordings_of_one_question_fall_in_one_part():
    parts = [{Case(id=f"q-{x}-{y}", turns=[]).part(0) for y in range(4)} for x in range(20)]
    assert all(len(each) == 1 for each in parts) and len(set.union(*parts)) == 2


def test_a_bad_case_is_reported_with_its_line(tmp_path):
    (tmp_path / "chat-x.jsonl").write_text('{"id": "a", "turns": []}\n{"id": "b"}\n')
    with pytest.raises(InvalidInputError, match="line 2: turns"):
        read_cases(tmp_path / "chat-x.jsonl")
