"""One test for each kind of degree rule, from the catalogue's prose to the tool's answer."""

import pytest

from data.errors import CairnError
from models.degree.eligibility import Eligibility
from models.degree.transcript import Transcript
from tests.tools.degree.conftest import ADVISOR, INSTITUTION, courses, students, table
from tools.access import OPERATOR
from tools.importing import import_folder, last_import

PLAIN = (
    "LAT 101, LAT 102, GRK 101, GRK 102, PHY 130, PHY 131, AST 140, AST 145, ENL 160, ENL 260, "
    "ZOO 210, TRG 105, COD 120, WEB 110, COD 230, CAL 115, DAT 105, ORG 150, VEC 220, RTR 210, "
    "HER 100, SON 100, TAX 101, MAP 101, INK 101, NUM 205, NUM 215, NUM 225, AUT 310, ETH 108"
)
CATALOGUE = dict.fromkeys(PLAIN.split(", "), "") | {
    "CLA 310": "LAT 101/LAT 102 and GRK 101/GRK 102",
    "AST 300": "PHY 130, 131 and one of AST 140 or 145",
    "DRA 220": "Any 100-level ENL course",
    "ZOO 350": "ZOO 210 and junior standing",
    "ZOO 360": "ZOO 210 and an interview",
    "ZOO 370": "ZOO 210 or consent of instructor",
    "TRG 150": "Two years of high school algebra or TRG 105",
    "GAM 200": "COD 120 or equivalent programming experience",
    "GAM 210": "COD 120 or WEB 110",
    "SIG 340": {"description": "Filters and noise. Same as RAD 340.", "prerequisites": "CAL 115"},
    "RAD 340": {"description": "Same as SIG 340. See SIG 340."},
    "MID 200": {"description": "Care at birth. Restricted to Midwifery majors."},
    "ZOO 540": "",
    "DAT 200": "CAL 115; DAT 105 is recommended",
    "ORG 250": "B or better in ORG 150",
    "MEC 220": "Credit or concurrent registration in VEC 220",
    "RTR 310": "RTR 210",
    "SEM 240": {"description": "Meaning. Same as COG 240."},
    "COG 240": {"description": "Meaning. Same as SEM 240."},
    "COG 340": "COG 240",
    "ETH 208": "ETH 108",
    "ETH 209": "ETH 101",
    "PRB 160": {"description": "Chance. Credit is not given for both PRB 160 and BUS 160."},
    "BUS 160": "",
    "DIF 110": {"credits": 4},
    "DIF 210": "C or better in DIF 110",
    "FLD 380": {"credits": "1 to 6", "description": "Field work. May be repeated."},
    "CIN 115": {"attributes": "Arts;History"},
    "BAL 115": {"attributes": "Arts"},
    "GLA 320": "",
    "AUT 410": "AUT 310",
    "LOO 201": "LOO 202",
    "LOO 202": "LOO 201",
    "LOO 300": "NIL 999",
    "BIG 100": {"credits": 42},
}
RECORDS = {
    "fresh": "",
    "mixed": "LAT 102 B; GRK 101 B",
    "latin": "LAT 101 B; LAT 102 B",
    "physics": "PHY 130 B; PHY 131 B; AST 145 B",
    "half": "PHY 130 B; AST 145 B",
    "lower": "ENL 160 B",
    "upper": "ENL 260 B",
    "zoologist": "ZOO 210 B; BIG 100 B",
    "trig": "TRG 105 B",
    "web": "WEB 110 B",
    "coder": "COD 230 B",
    "gamer": "WEB 110 B",
    "midwife": "",
    "counter": "NUM 205 B; NUM 215 B",
    "calculus": "CAL 115 B",
    "short": "ORG 150 B-",
    "enough": "ORG 150 B",
    "vectors": "VEC 220 C",
    "taking": "RTR 210 now",
    "registered": "RTR 210 later",
    "semantics": "SEM 240 A",
    "old": "ETH 101 B",
    "chance": "PRB 160 B",
    "both": "PRB 160 B; BUS 160 B",
    "retake": "HER 100 F; HER 100 B; SON 100 A",
    "exam": "DIF 110 AP; SON 100 B",
    "passes": "HER 100 A; SON 100 B; TAX 101 P; MAP 101 P",
    "unranked": "TAX 101 P",
    "rough": "TAX 101 W; MAP 101 F; INK 101 B",
    "field": "FLD 380 A 4; FLD 380 A 2",
    "film": "CIN 115 B; BAL 115 B",
    "dance": "BAL 115 B; CIN 115 B",
    "waived": "",
    "planner": "",
}
PROGRAMS = {"midwife": "MID", "counter": "NUM", "film": "ARE", "dance": "ARE", "gamer": "GAM"}
OFFERED = [
    *(["GLA 320", f"Fall {year}"] for year in (2024, 2026, 2028)),
    *(
        [x, f"{y} {z}"]
        for x in CATALOGUE
        if x != "GLA 320"
        for y in ("Spring", "Fall")
        for z in (2027, 2028)
    ),
]
FILES = students(RECORDS, PROGRAMS) | {
    "institution.yaml": INSTITUTION + "renumbered: {ETH 101: ETH 108}\n",
    "courses.csv": courses(CATALOGUE),
    "offerings.csv": table("course term", OFFERED),
    "programs/mid.yaml": "code: MID\nname: Midwifery\nrequirements: [{name: A, all: [MID 200]}]",
    "programs/gam.yaml": """
code: GAM
name: Games
requirements: [{name: Core, all: [GAM 200, TRG 150]}]
""",
    "programs/num.yaml": """
code: NUM
name: Numbers
requirements:
- {name: Two more, courses: 2, from: [NUM *]}
- {name: Core, all: [NUM 205]}
""",
    "programs/are.yaml": """
code: ARE
name: Areas
requirements:
- {name: Arts, courses: 1, from: [{attribute: Arts}]}
- {name: History, courses: 1, from: [{attribute: History}]}
""",
}


@pytest.fixture
def may(ask):
    return lambda student, course, **more: ask(student, "check_eligibility", course=course, **more)


@pytest.fixture
def open_to(campus):
    """The courses from which recommendations are drawn."""
    return lambda student: Eligibility(
        campus.context(OPERATOR, student).derived(Transcript)
    ).screen()


def test_each_group_of_alternatives_needs_one_course(may):
    assert may("mixed", "CLA 310").status == "yes"
    answer = may("latin", "CLA 310")
    assert (answer.status, answer.missing) == ("no", ["GRK 101 or GRK 102"])


def test_bare_numbers_take_the_last_subject_named(may):
    assert may("physics", "AST 300").status == "yes"
    assert may("half", "AST 300").missing == ["PHY 131"]


def test_a_pattern_takes_only_its_level(may):
    assert (may("lower", "DRA 220").status, may("upper", "DRA 220").status) == ("yes", "no")


def test_standing_says_how_many_credits_are_short(may):
    answer = may("zoologist", "ZOO 350")
    assert answer.status == "no" and "15 credits short" in answer.summary


def test_a_clause_for_a_person_is_unknown_and_consent_is_a_way_in(may):
    assert [may("zoologist", code).status for code in ("ZOO 360", "ZOO 370")] == ["unknown", "yes"]
    assert [may("fresh", code).status for code in ("ZOO 360", "ZOO 370")] == ["no", "no"]
    assert "consent" in may("fresh", "ZOO 370").ways_in[0]


def test_a_fact_that_the_record_lacks_is_planned_and_marked(ask, may, open_to):
    assert (may("trig", "TRG 150").status, may("fresh", "TRG 150").status) == ("yes", "unknown")
    assert "TRG 150" in open_to("fresh")
    planned = {x.course: x for term in ask("gamer", "plan_terms").terms for x in term.courses}
    assert "high school algebra" in planned["TRG 150"].checks[0]


def test_an_equivalent_is_never_assumed(ask, may):
    answer = may("fresh", "GAM 200")
    assert (answer.status, answer.ways_in) == ("no", ["an equivalent of COD 120"])
    assert may("web", "GAM 200").status == may("coder", "GAM 200").status == "unknown"
    plan = ask("gamer", "plan_terms")
    assert "COD 120" in [each.course for each in plan.terms[0].courses]
    assert any("your WEB 110 may be one" in note for note in plan.notes)


def test_a_course_that_refers_to_another_has_its_description_and_rules(campus, may):
    assert (may("calculus", "RAD 340").status, may("fresh", "RAD 340").missing) == (
        "yes",
        ["CAL 115"],
    )
    assert campus.campus.catalog.description("RAD 340").startswith("Filters and noise")


def test_restrictions_are_unknown_only_where_the_record_cannot_tell(may):
    statuses = [may(student, "MID 200").status for student in ("midwife", "counter", "fresh")]
    assert statuses == ["yes", "no", "unknown"]
    assert (may("counter", "ZOO 540").status, may("fresh", "ZOO 540").status) == ("no", "unknown")


def test_advice_is_not_a_rule(may):
    answer = may("calculus", "DAT 200")
    assert answer.status == "yes" and any("recommends DAT 105" in note for note in answer.notes)


def test_a_minimum_grade_is_exact_and_a_retake_is_the_way_there(may):
    answer = may("short", "ORG 250")
    assert (answer.status, may("enough", "ORG 250").status) == ("no", "yes")
    assert [step.courses for step in answer.route] == [["ORG 150"], ["ORG 250"]]
    assert (may("short", "ORG 150").status, may("enough", "ORG 150").status) == ("yes", "no")


def test_a_corequisite_comes_earlier_or_alongside_but_not_later(ask, may):
    assert (may("vectors", "MEC 220").status, may("fresh", "MEC 220").status) == (
        "yes",
        "conditional",
    )
    together = ask("planner", "save_plan", terms={"Spring 2029": ["MEC 220", "VEC 220"]})
    later = ask(
        "planner", "save_plan", terms={"Spring 2029": ["MEC 220"], "Fall 2029": ["VEC 220"]}
    )
    assert (together.problems, [each.course for each in later.problems]) == ([], ["MEC 220"])


def test_a_course_in_progress_counts_conditionally_and_a_planned_one_not_at_all(ask, may):
    assert may("taking", "RTR 310").status == "conditional"
    assert may("taking", "RTR 310", term="this term").status == "no"
    ask("planner", "save_plan", terms={"Spring 2029": ["RTR 210"]})
    for student in ("registered", "planner"):
        assert may(student, "RTR 310", term="Fall 2029").status == "no"


def test_cross_listed_courses_are_one_course(ask, may, open_to):
    assert "COG 240" not in open_to("semantics") and may("semantics", "COG 240").status == "no"
    assert may("semantics", "COG 340").status == "yes"
    assert ask("semantics", "show_record").credits_earned == 3


def test_a_renumbered_course_meets_rules_that_name_either_code(may):
    assert may("old", "ETH 208").status == may("old", "ETH 209").status == "yes"


def test_of_two_courses_that_exclude_each_other_only_one_earns_credit(ask, open_to):
    assert "BUS 160" in open_to("fresh") and "BUS 160" not in open_to("chance")
    record = ask("both", "show_record")
    assert record.credits_earned == 3 and "not given for both" in record.notes[0]


@pytest.mark.parametrize(("policy", "gpa"), [("replace", 3.5), ("average", 2.33)])
def test_a_retake_follows_the_policy_and_earns_credit_once(make_cairn, policy, gpa):
    files = students({"retake": RECORDS["retake"]})
    cairn = make_cairn(files | {"institution.yaml": f"{INSTITUTION}retakes: {policy}"})
    record = cairn.call("show_record", student="retake")
    assert (record.gpa, record.credits_earned) == (gpa, 6)


def test_exam_credit_counts_everywhere_but_in_the_gpa(ask, may):
    record = ask("exam", "show_record")
    assert (record.gpa, record.credits_earned, may("exam", "DIF 210").status) == (3.0, 7, "yes")


def test_pass_grades_stay_out_of_the_gpa(ask):
    assert (ask("passes", "show_record").gpa, ask("unranked", "show_record").gpa) == (3.5, None)


def test_withdrawn_and_failed_courses_are_not_complete(ask, open_to):
    record = ask("rough", "show_record")
    assert (record.gpa, record.credits_earned) == (1.5, 3)
    assert [each.course for each in record.attempts if each.credits_earned] == ["INK 101"]
    assert {"TAX 101", "MAP 101"} <= open_to("rough").keys()


def test_a_repeatable_course_earns_each_time(ask, may):
    assert ask("field", "show_record").credits_earned == 6
    assert may("field", "FLD 380").status == "yes"


def test_one_course_does_not_count_twice(ask):
    more, core = ask("counter", "audit_degree").requirements
    assert (core.met, more.met, more.left) == (True, False, "1 more course from NUM")


@pytest.mark.parametrize("student", ["film", "dance"])
def test_courses_go_where_they_meet_the_most(ask, student):
    audit = ask(student, "audit_degree")
    assert audit.complete and [x.counted[0].course for x in audit.requirements] == [
        "BAL 115",
        "CIN 115",
    ]


def test_a_course_of_alternate_years_is_flagged_with_the_next_one(ask):
    (problem,) = ask("planner", "save_plan", terms={"Fall 2031": ["GLA 320"]}).problems
    assert (problem.kind, problem.instead) == ("offering", "Fall 2032")
    assert not ask("planner", "move_in_plan", course="GLA 320", term="Fall 2032").problems


def test_a_far_term_is_checked_as_the_next_one_is(ask):
    near, far = (
        ask("planner", "save_plan", terms={term: ["RTR 310"]}).problems[0].text
        for term in ("Spring 2029", "Spring 2032")
    )
    assert near == far == "RTR 310 needs RTR 210."


def test_a_waiver_opens_a_course_to_one_student_and_earns_nothing(ask, may):
    ask("waived", "waive_course", ADVISOR, course="AUT 310", reason="Two years in industry")
    assert (may("waived", "AUT 410").status, may("fresh", "AUT 410").status) == ("yes", "no")
    assert ask("waived", "show_record").credits_earned == 0


def test_a_faulty_catalogue_is_reported_and_nothing_hangs(ask, campus, may):
    findings = last_import(campus).by_kind()
    assert "LOO 201" in findings["Prerequisite cycle"][0].detail
    assert [each.detail for each in findings["Unknown course in a rule"]] == ["NIL 999"]
    assert "circle" in may("fresh", "LOO 201").summary
    assert "NIL 999 is not in the catalogue" in may("fresh", "LOO 300").summary
    assert not ask("gamer", "plan_terms", courses=["LOO 202"]).feasible


def test_a_timetable_given_as_a_transcript_changes_nothing(ask, campus, write_folder):
    before = ask("rough", "show_record")
    timetable = "course,days,start,end,room\nINK 101,MW,09:00,10:15,B2\n"
    with pytest.raises(CairnError, match="student"):
        import_folder(campus, write_folder({"transcripts.csv": timetable}))
    assert ask("rough", "show_record") == before
