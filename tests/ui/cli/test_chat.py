import json

import pytest
from typer.testing import CliRunner

from data.errors import NotFoundError
from ui.cli.main import build_app


def run(*arguments, lines=""):
    return CliRunner().invoke(build_app(), list(arguments), input=lines, catch_exceptions=False)


def test_json_chat_gives_one_object_a_message_and_an_empty_line_forgets(demo):
    lines = f"describe CS 310\n{'x' * 5000}\nis it hard?\n\nis it hard?\n"
    output = run("chat", "--student", "D1", "--json", lines=lines).stdout
    described, refused, rated, fresh = map(json.loads, output.splitlines())
    assert {"text", "tools", "declined", "seconds"} <= described.keys()
    assert described["tools"][0].keys() == {"name", "arguments", "result"}
    assert refused["declined"] and rated["tools"][0]["arguments"] == {"course": "CS 310"}
    assert fresh["tools"] == []


def test_the_terminal_shows_cards_says_what_is_missing_and_resumes(demo):
    first = run("chat", "--student", "D1", lines="describe CS 310\n")
    assert "1. CS 310" in first.stdout and first.stderr.count("CAIRN_LLM") == 1
    resumed = run("chat", "--student", "D1", "--resume", lines="who teaches it?\n").stdout
    assert "> describe CS 310" in resumed and "CS 310 (Algorithms) is taught by" in resumed


def test_an_unknown_student_is_refused_before_any_message(demo):
    with pytest.raises(NotFoundError, match="no student"):
        run("chat", "--student", "nobody", lines="hi\n")


def test_evaluate_chat_scores_cases_and_leaves_the_home_folder_alone(cairn, write_folder):
    turns = [{"say": "describe AB 101", "tools": [tool]} for tool in ("describe_course", "explain")]
    folder = write_folder(
        {"courses.csv": "code,title\nAB 101,One\n", "students.csv": "student\nS1\n"}
    )
    cases = write_folder({"chat-own.jsonl": json.dumps({"id": "a", "turns": turns})})
    assert "0.5000" in run("evaluate", "chat", str(folder), "--cases", str(cases)).stdout
    assert not cairn.has_data
