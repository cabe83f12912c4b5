import pytest

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from tests.tools.degree.conftest import ADVISOR, INSTITUTION, courses, students
from tools.access import Caller
from tools.importing import import_folder

CATALOGUE = {
    "SEA 100": "",
    "SEA 200": "SEA 100",
    "SEA 300": "SEA 200",
    "LAK 200": "",
    "ART 110": "",
}
NAMES = ("editor", "approved", "regraded", "excepted", "substituted", "other")
RECORDS = dict.fromkeys(NAMES, "SEA 100 now") | {"substituted": "SEA 100 A; LAK 200 B"}
FILES = students(RECORDS, dict.fromkeys(NAMES, "SEA")) | {
    "institution.yaml": INSTITUTION,
    "courses.csv": courses(CATALOGUE),
    "programs/sea.yaml": """
code: SEA
name: Sea studies
requirements:
- {name: Core, all: [SEA 100, SEA 200, SEA 300]}
- {name: Breadth, courses: 1, from: [LAK *, ART *]}
""",
}
WHOLE = {"Spring 2029": ["SEA 200", "ART 110"], "Fall 2029": ["SEA 300"]}


def test_courses_are_added_where_they_fit_then_moved_and_removed(ask):
    assert ask("editor", "show_plan").version == 0
    ask("editor", "add_to_plan", course="sea200")
    plan = ask("editor", "add_to_plan", course="SEA 300")
    assert [term.term for term in plan.terms] == ["Spring 2029", "Fall 2029"]
    assert not plan.problems and plan.lacking == ["1 course from LAK or ART for Breadth"]
    assert ask("editor", "add_to_plan", course="SEA 300").version == plan.version
    moved = ask("editor", "move_in_plan", course="SEA 300", term="spring")
    assert moved.terms[0].courses[1].problems == ["SEA 300 needs SEA 200."]
    assert not ask("editor", "remove_from_plan", course="SEA 300").problems
    with pytest.raises(NotFoundError):
        ask("editor", "remove_from_plan", course="SEA 300")


def test_an_edit_that_fails_leaves_the_plan_as_it_was(ask):
    saved = ask("other", "save_plan", terms=WHOLE)
    with pytest.raises(NotFoundError):
        ask("other", "save_plan", terms={"Spring 2029": ["SEA 200", "SEA 999"]})
    with pytest.raises(InvalidInputError):
        ask("other", "move_in_plan", course="SEA 300", term="Fall 2027")
    assert ask("other", "show_plan").terms == saved.terms


def test_an_approval_lapses_when_the_plan_changes(ask):
    version = ask("approved", "save_plan", terms=WHOLE).version
    approval = ask("approved", "approve_plan", ADVISOR, version=version).approval
    assert (approval.advisor, approval.lapsed) == ("ADV", False)
    assert not ask("approved", "save_plan", terms=WHOLE).approval.lapsed
    assert ask("approved", "remove_from_plan", course="ART 110").approval.lapsed
    with pytest.raises(InvalidInputError, match="changed"):
        ask("approved", "approve_plan", ADVISOR, version=version)


@pytest.mark.parametrize("caller", [Caller("student", "other"), Caller("advisor", "STRANGER")])
@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("approve_plan", {"version": 1}),
        ("waive_course", {"course": "SEA 200", "reason": "Asked"}),
        ("substitute_course", {"course": "SEA 200", "substitute": "LAK 200", "reason": "Asked"}),
        ("withdraw_adjustment", {"id": 1}),
    ],
)
def test_only_the_students_advisor_approves_or_makes_exceptions(ask, caller, tool, arguments):
    with pytest.raises(AccessDeniedError):
        ask("other", tool, caller, **arguments)


def test_a_saved_plan_is_rechecked_when_the_record_changes(ask, campus, write_folder):
    assert ask("regraded", "save_plan", terms=WHOLE).complete
    assert (
        "break your saved plan"
        in ask("regraded", "what_if", course="SEA 100", change="fail").notes[-1]
    )
    grade = "student,course,term,grade\nregraded,SEA 100,Fall 2028,F\n"
    import_folder(campus, write_folder({"transcripts.csv": grade}))
    plan = ask("regraded", "show_plan")
    assert not plan.complete and [each.course for each in plan.problems] == ["SEA 200"]
    assert "saved plan has 1 problem" in ask("regraded", "plan_terms").notes[-1]


def test_a_course_left_behind_in_a_past_term_is_flagged(make_cairn, write_folder):
    cairn = make_cairn(FILES)
    cairn.call("save_plan", {"terms": WHOLE}, student="substituted")
    import_folder(cairn, write_folder({"institution.yaml": "current_term: Spring 2029"}))
    problems = cairn.call("show_plan", student="substituted").problems
    assert [(each.kind, each.course) for each in problems] == [
        ("missed", "ART 110"),
        ("missed", "SEA 200"),
        ("rule", "SEA 300"),
    ]


def test_a_waiver_has_its_author_date_and_reason_and_can_be_withdrawn(ask):
    (waiver,) = ask("excepted", "waive_course", ADVISOR, course="SEA 200", reason="At sea").items
    assert (waiver.author, waiver.reason, waiver.created is None) == ("ADV", "At sea", False)
    assert ask("excepted", "audit_degree").requirements[0].waived == ["SEA 200"]
    assert ask("excepted", "plan_terms").graduation == "Spring 2029"
    with pytest.raises(NotFoundError):
        ask("other", "withdraw_adjustment", ADVISOR, id=waiver.id)
    assert ask("excepted", "withdraw_adjustment", ADVISOR, id=waiver.id).items == []
    assert ask("excepted", "audit_degree").requirements[0].left == "SEA 200 and SEA 300"


def test_a_substitute_counts_in_place_of_the_course_and_only_once(ask):
    exception = {"course": "SEA 200", "substitute": "LAK 200", "reason": "Same ground"}
    ask("substituted", "substitute_course", ADVISOR, **exception)
    assert ask("substituted", "check_eligibility", course="SEA 300").status == "yes"
    core, breadth = ask("substituted", "audit_degree").requirements
    assert (core.counted[1].in_place_of, core.left, breadth.met) == ("SEA 200", "SEA 300", False)
