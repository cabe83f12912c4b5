import json
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError, UnavailableError
from data.storage.everything import rows_about
from models.embedder import Embedder
from tests.tools.test_importing import FILES
from tools.access import Caller
from tools.declaration import all_tools
from tools.importing import import_folder
from tools.service import Cairn
from tools.training import train


def command(*arguments, stdin=""):
    program = [sys.executable, "-c", "from ui.cli.main import main; main()", *map(str, arguments)]
    return subprocess.run(program, input=stdin, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "caller", [Caller("student", "S1"), Caller("advisor", "A1"), Caller("admin", "S2")]
)
def test_a_refusal_does_not_tell_whether_the_student_exists(make_cairn, caller):
    cairn, messages = make_cairn(FILES), set()
    for student in ("S2", "nobody"):
        with pytest.raises(AccessDeniedError) as refusal:
            cairn.call("show_record", student=student, caller=caller)
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_only_staff_views_are_logged(make_cairn):
    cairn = make_cairn(FILES)
    cairn.call("show_record", student="S2")
    assert cairn.call("show_record", student="S2", caller=Caller("advisor", "A2")).student == "S2"
    with cairn.database.read() as session:
        views = rows_about(session, "S2")["record_view"]
    assert [(view["viewer"], view["purpose"]) for view in views] == [("advisor:A2", "show_record")]


def test_a_students_own_words_never_reach_the_embedding_cache(demo, monkeypatch):
    cached, embed = [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, x: cached.extend(x) or embed(self, x))
    words = {"interests": ["zq falconry"], "goals": ["zq piloting"], "dislikes": ["zq opera"]}
    demo.call("update_profile", words, student="D1")
    for tool in all_tools().values():
        fields = tool.arguments.model_fields
        if tool.chat and "student" in tool.roles and tool.name != "refer_to_staff":
            arguments = {"topic": "zq robots", "course": "CS 310", "courses": ["CS 310", "CS 320"]}
            wanted = [
                x for x in arguments if x in fields and (x == "topic" or fields[x].is_required())
            ]
            with suppress(InvalidInputError):
                demo.call(tool.name, {name: arguments[name] for name in wanted}, student="D1")
    assert cached
    assert [text for text in cached if "zq " in text] == []


def test_each_mistake_says_what_to_do(cairn, make_cairn):
    with pytest.raises(UnavailableError, match="cairn import"):
        cairn.call("show_record", student="S1")
    make_cairn(FILES)
    with pytest.raises(UnavailableError, match="cairn train"):
        cairn.call("recommend_courses", student="S1")
    with pytest.raises(NotFoundError, match="Did you mean CS 101"):
        cairn.call("describe_course", {"course": "CS 1011"})
    with pytest.raises(InvalidInputError, match="takes course"):
        cairn.call("check_eligibility", {"course": "CS 101", "student": "S2"}, student="S1")
    with pytest.raises(InvalidInputError, match="Choose the student"):
        cairn.call("show_record")


def test_a_running_cairn_follows_a_new_import_and_new_models(make_cairn, write_folder):
    serving = make_cairn(FILES)
    train(serving.database, serving.campus, ["grades"])
    before = serving.call("predict_grade", {"course": "CS 201"}, student="S2").predicted
    files = {
        "courses.csv": "code,title\nGE 100,Volcanoes\n",
        "grade_distributions.csv": "course,term,A,F\nCS 201,Fall 2024,10,90\n",
    }
    with closing(Cairn()) as other:
        import_folder(other, write_folder(files))
        assert serving.call("search_catalog", {"topic": "lava"}).items[0].course == "GE 100"
        train(other.database, other.campus, ["grades"])
    assert serving.call("predict_grade", {"course": "CS 201"}, student="S2").predicted < before - 1


def test_a_batch_answers_every_line_and_a_failure_is_one_plain_message(write_folder):
    assert command("import", write_folder(FILES)).returncode == 0
    lines = ['{"tool": "show_record", "student": "S2"}', "not json", '{"tool": "nothing"}']
    answers = command("tool", "--batch", stdin="\n".join(lines)).stdout.splitlines()
    first, *others = map(json.loads, answers)
    assert (first["gpa"], [list(each) for each in others]) == (3.0, [["error"], ["error"]])
    failed = command("tool", "show_record", "--student", "S9")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr == "There is no student S9. Check the id, or import them.\n"


def test_output_is_utf8_in_any_locale(write_folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    folder = write_folder(FILES | {"transcripts.csv": "student,course,grade\nS2,Noë 1,A\n"})
    imported = command("import", folder)
    assert imported.returncode == 0 and "noë" in imported.stdout.lower()


def test_help_and_rule_tools_load_no_heavy_library(make_cairn):
    make_cairn(FILES)
    script = """
import sys
from ui.cli.main import build_app
build_app()
assert not {"pydantic", "polars", "numpy"} & sys.modules.keys()
from tools.service import Cairn
Cairn().call("check_eligibility", {"course": "CS 201"}, student="S2")
heavy = {"torch", "sklearn", "chromadb", "gradio", "langchain", "ortools"} & sys.modules.keys()
assert not heavy, heavy
"""
    subprocess.run([sys.executable, "-c", script], check=True)
