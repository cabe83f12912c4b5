import pytest

from data.errors import AccessDeniedError
from tools.access import Caller

ADVISOR = Caller("advisor", "A1")
TERMS = ("Fall 2024", "Spring 2025", "Fall 2025", "Spring 2026")
GRADES = {
    "steady": ("C 101=B E 1=B", "C 102=B E 2=B", "C 103="),
    "falling": ("C 101=A E 1=A", "C 102=C E 2=C+", "C 103="),
    "stuck": ("C 101=F E 1=D", "E 2=C E 3=C", "E 4="),
    "retaking": ("E 1=A E 2=A", "C 101=F E 3=A E 4=A E 5=A E 6=A E 7=A E 8=A E 9=A", "C 101="),
    "recovered": ("C 101=F E 1=A E 3=A", "C 101=A E 2=A", "C 102="),
    "done": ("C 101=A C 102=A C 103=A E 1=A E 2=A E 3=A", "E 4=C E 5=C"),
    "theirs": ("C 101=F E 1=F",),
}


def transcript_rows():
    for student, terms in GRADES.items():
        for term, taken in zip(TERMS, terms, strict=False):
            words = taken.split()
            for subject, rest in zip(words[::2], words[1::2], strict=True):
                number, grade = rest.split("=")
                yield f"{student},{subject} {number},{term},{grade}\n"


@pytest.fixture
def campus(make_cairn):
    students = "".join(f"{x},Name of {x},CORE,{'A10' if x == 'theirs' else 'A1'}\n" for x in GRADES)
    return make_cairn(
        {
            "institution.yaml": "current_term: Fall 2025\ncredits_per_term: {min: 3, max: 9}\n",
            "courses.csv": "code,title,credits,prerequisites\n"
            "C 101,One,3,\nC 102,Two,3,C 101\nC 103,Three,3,C 102\n",
            "programs/core.yaml": "code: CORE\nname: Core\ncredits: 24\nmin_gpa: 2\n"
            "requirements: [{name: Spine, all: [C 101, C 102, C 103]}]\n",
            "students.csv": f"student,name,program,advisor\n{students}",
            "transcripts.csv": "student,course,term,grade\n" + "".join(transcript_rows()),
        }
    )


def test_students_come_in_order_of_need_each_with_their_reasons(campus):
    result = campus.call("review_caseload", caller=ADVISOR)
    kinds = {each.student: [reason.kind for reason in each.reasons] for each in result.items}
    assert list(kinds.items()) == [
        ("stuck", ["low GPA", "gateway course", "off track"]),
        ("retaking", ["falling GPA", "off track", "gateway course"]),
        ("falling", ["falling GPA"]),
        ("done", []),
        ("recovered", []),
        ("steady", []),
    ]
    assert result.summary.startswith(
        "3 of your 6 students could use attention, most of all Name of"
    )
    assert [reason.text for reason in result.items[0].reasons] == [
        "The GPA is 1.25, below the 2 needed.",
        "Failed C 101 (F), which the program requires. Not retaken.",
        "At best 2 terms beyond the usual 4, with C 101, then C 102, then C 103 still to take.",
    ]


def test_only_the_students_shown_are_logged_as_viewed(campus):
    [shown] = campus.call("review_caseload", {"find": "FALL"}, caller=ADVISOR).items
    seen = {x: campus.call("show_notes", student=x).viewers for x in (shown.student, "steady")}
    assert [viewer.viewer for viewer in seen["falling"]] == ["advisor:A1"]
    assert seen["steady"] == []


def test_a_brief_has_the_trend_and_what_is_left(campus):
    brief = campus.call("review_caseload", {"brief": True}, student="stuck", caller=ADVISOR).brief
    assert brief.term_gpas == {"Fall 2024": 0.5, "Spring 2025": 2.0}
    assert (brief.taking, brief.left) == (["E 4"], {"CORE: Spine": "C 101, C 102 and C 103"})
    with pytest.raises(AccessDeniedError):
        campus.call("review_caseload", {"brief": True}, student="theirs", caller=ADVISOR)


def test_an_advisor_without_students_is_told_how_to_get_some(campus):
    result = campus.call("review_caseload", caller=Caller("advisor", "A"))
    assert (result.items, "students.csv" in result.summary) == ([], True)


def test_lms_warnings_are_reasons(shared_demo):
    advisor = Caller("advisor", "ADV1")
    result = shared_demo.call("review_caseload", {"brief": True}, student="D3", caller=advisor)
    assert "LMS warning" in {reason.kind for reason in result.items[0].reasons}


def test_the_prerequisite_graph_says_where_the_student_stands(campus):
    graph = campus.call("show_prerequisites", {"course": "c103"}, student="recovered")
    assert [(node.course, node.step, node.standing) for node in graph.nodes] == [
        ("C 103", 0, "open"),
        ("C 102", -1, "in progress"),
        ("C 101", -2, "done"),
    ]
    assert {(x.before, x.after) for x in graph.edges} == {("C 101", "C 102"), ("C 102", "C 103")}
    blocked = campus.call("show_prerequisites", {"course": "C 101"}, student="stuck")
    assert [(node.step, node.standing) for node in blocked.nodes] == [(0, "open"), (1, "not yet")]
