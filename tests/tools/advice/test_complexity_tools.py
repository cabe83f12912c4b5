import pytest

from data.errors import InvalidInputError, NotFoundError
from tests.models.complexity.catalogues import WordEmbedder, stream_with
from tools.training import train

STRUGGLING = (
    ("PRG 101", "Fall 2024", "B"),
    ("PRG 102", "Spring 2025", "D"),
    ("PRG 110", "Spring 2025", "F"),
    ("PRG 110", "Fall 2025", ""),
)
USUAL = "course,term,A,B,C\nPRG 101,Fall 2024,10,20,10"


@pytest.fixture
def ask(make_cairn, cairn):
    def prepare(*attempts):
        cairn.embedder = WordEmbedder()
        make_cairn(stream_with(*attempts) | {"grade_distributions.csv": USUAL})
        train(cairn.database, cairn.campus, ["complexity"])
        return lambda tool, student="S", **arguments: cairn.call(tool, arguments, student=student)

    return prepare


def test_a_struggling_student_is_told_what_to_mend_whichever_course_they_ask_about(ask):
    call = ask(*STRUGGLING)
    for course in (None, "PRG 101", "PRG 102", "PRG 110", "PRG 201"):
        result = call("suggest_next_level", course=course)
        assert "Finish your retake of PRG 110 before PRG 201" in result.summary
        assert "Consolidate PRG 102 (a D) before PRG 201" in result.summary
        assert "PRG 201" not in [item.course for item in result.items]
    assert call("rate_complexity", course="PRG 201").preparation.readiness == "weak"


def test_a_stream_is_shown_without_a_student_and_from_a_students_own_place(ask):
    call = ask(("PRG 101", "Fall 2024", "A"))
    assert call("suggest_next_level", None, course="prg101").summary == (
        "PRG 101 leads to PRG 102 and on to PRG 201."
    )
    result = call("suggest_next_level", course="PRG 101", exclude=["PRG 102"], limit=1)
    assert [(item.kind, item.status) for item in result.items] == [("advance", "yes")]
    assert result.cards()[0].course in ("PRG 110", "PRG 150")
    with pytest.raises(InvalidInputError):
        call("suggest_next_level", None)


def test_preparation_is_compared_with_the_usual_grade(ask):
    call = ask(("PRG 101", "Fall 2024", "A"))
    result = call("rate_complexity", course="PRG 102", method="cnn")
    assert "stronger than usual: A in PRG 101 (usual: B)" in result.summary
    assert "The cnn model has no view" in result.notes[0]
    assert result.cards()[0].badges == ["Estimate"]
    assert call("rate_complexity", course="PRG 301").preparation.readiness == "incomplete"
    with pytest.raises(NotFoundError):
        call("rate_complexity", course="PRG 999")


def test_on_the_demo_each_method_can_be_asked_alone_and_simulation_is_declared(shared_demo):
    default = shared_demo.call("rate_complexity", {"course": "BIO 110"}, student="D3")
    assert (default.basis, default.simulated) == ("outcomes", True)
    alone = shared_demo.call("rate_complexity", {"course": "BIO 110", "method": "resnet"})
    assert (alone.level, alone.confidence) == tuple(vars(default.methods["resnet"]).values())
    assert alone.estimate
