import pytest

from data.errors import InvalidInputError, NotFoundError
from tests.tools.degree.conftest import INSTITUTION, courses, students, table

CATALOGUE = {
    "SEA 100": "",
    "SEA 200": "SEA 100",
    "SEA 201": "Concurrent registration in SEA 202",
    "SEA 202": "Concurrent registration in SEA 201",
    "SEA 300": "SEA 200",
    "SEA 310": "Credit or concurrent registration in SEA 300",
    "SEA 320": "B or better in SEA 100",
    "SKY 100": "",
    "SKY 110": {"description": "Credit is not given for both SKY 110 and SKY 100."},
    "SKY 200": "SKY 100",
    "SKY 210": "",
    "ART 110": "",
    "ART 120": "",
    "ART 130": {"credits": 13},
}
MEETINGS = [
    ["SKY 100", "A", "MW", "09:00", "10:15"],
    ["SKY 210", "A", "WF", "10:00", "11:00"],
    ["SEA 100", "A", "MW", "09:30", "10:00"],
    ["SEA 100", "B", "TR", "09:00", "10:00"],
    ["ART 110", "A", "T", "09:00", "11:00"],
    ["ART 120", "A", "MW", "10:15", "11:00"],
]
OFFERED = [[code, "Spring 2029", *rest] for code, *rest in MEETINGS] + [
    [code, term, "", "", "", ""]
    for code in CATALOGUE
    for term in ("Fall 2028", "Spring 2029")
    if term == "Fall 2028" or code not in [row[0] for row in MEETINGS]
]
RECORDS = {
    "new": "",
    "going": "SKY 100 B; ART 110 D; SEA 100 now",
    "older": "SEA 100 A",
    "passed": "SEA 100 P",
    "low": "SEA 100 D; SEA 200 D; SEA 300 D",
    "tracked": "SKY 100 A; SKY 200 A; ART 110 B",
    "busy": "",
}
PROGRAMS = {
    "going": "SEA",
    "low": "SEA",
    "older": "SEA;SKY-MINOR;LOST",
    "tracked": "TRACKS",
    "busy": "BUSY",
}
FILES = students(RECORDS, PROGRAMS) | {
    "institution.yaml": INSTITUTION + "retakes: replace\n",
    "courses.csv": courses(CATALOGUE),
    "offerings.csv": table("course term section days start end", OFFERED),
    "programs/sea.yaml": """
code: SEA
name: Marine Science
min_gpa: 2
requirements: [{name: Core, all: [SEA 100, SEA 200, SEA 300]}]
""",
    "programs/sea-2028.yaml": """
code: SEA
name: Marine Science
catalog_year: 2028
requirements: [{name: New core, all: [SEA 100]}]
""",
    "programs/sky.yaml": """
code: SKY-MINOR
name: Weather
kind: minor
requirements: [{name: Sky and sea, all: [SKY 200, SEA 100]}]
""",
    "programs/tracks.yaml": """
code: TRACKS
name: Tracks
requirements:
- name: One track
  any:
  - {credits: 9, from: [SEA *]}
  - {all: [SKY 100, SKY 200]}
- {name: Two arts, any: [ART 110, ART 120, ART 130], choose: 2}
""",
    "programs/busy.yaml": """
code: BUSY
name: Busy
requirements: [{name: All three, all: [SEA 100, SKY 100, ART 110]}]
""",
}


def test_the_route_gives_each_course_its_term(ask):
    answer = ask("new", "check_eligibility", course="SEA 300")
    assert [(step.term, step.courses) for step in answer.route] == [
        ("Spring 2029", ["SEA 100"]),
        ("Fall 2029", ["SEA 200"]),
        ("Spring 2030", ["SEA 300"]),
    ]


def test_a_corequisite_counts_only_if_it_can_be_taken(ask):
    statuses = [ask("new", "check_eligibility", course=x).status for x in ("SEA 201", "SEA 310")]
    assert statuses == ["conditional", "no"]


def test_a_bare_pass_cannot_show_a_minimum_grade(ask):
    assert ask("passed", "check_eligibility", course="SEA 320").status == "unknown"


def test_self_reported_courses_are_not_credit(ask):
    ask("new", "update_profile", self_reported=["SEA 100"])
    answer = ask("new", "check_eligibility", course="SEA 200")
    assert answer.status == "no" and "only your transcript counts" in answer.notes[0]
    assert ask("new", "show_record").credits_earned == 0


def test_the_audit_follows_the_catalogue_year_and_programs_share_courses(ask):
    audit = ask("older", "audit_degree")
    assert [(x.name, x.left) for x in audit.requirements] == [
        ("Core", "SEA 200 and SEA 300"),
        ("Sky and sea", "SKY 200"),
    ]
    assert "LOST" in audit.notes[0]
    assert ask("new", "audit_degree", program="marine").requirements[0].name == "New core"


def test_a_low_gpa_keeps_a_degree_incomplete(ask):
    audit = ask("low", "audit_degree")
    assert audit.requirements[0].met and not audit.complete and "too low" in audit.summary


def test_tracks_and_choices_of_several(ask):
    track, arts = ask("tracked", "audit_degree").requirements
    assert (track.met, arts.left) == (True, "ART 120 or ART 130")
    assert ask("tracked", "audit_degree", requirement="track").summary.startswith(
        "You have met One"
    )


def test_an_unknown_program_lists_those_on_file(ask):
    with pytest.raises(NotFoundError, match="Marine Science"):
        ask("new", "audit_degree", program="astrology")


@pytest.mark.parametrize(
    ("schedule", "kinds"),
    [
        (["SKY 100", "SEA 100", "ART 120"], []),
        (["SEA 201", "SEA 202"], []),
        (["SEA 201", "SKY 100"], ["rule"]),
        (["SEA 100", "SEA 200"], ["rule"]),
        (["SKY 100", "SKY 110"], ["no_credit"]),
        (["SKY 100", "SKY 210"], ["clash"]),
        (["SKY 100", "SEA 100", "ART 110"], ["clash"]),
        (["ART 130", "SKY 110", "SEA 100"], ["credits"]),
    ],
)
def test_a_schedule_is_checked_as_a_whole(ask, schedule, kinds):
    answer = ask("busy", "check_schedule", courses=schedule)
    assert [each.kind for each in answer.problems] == kinds
    assert answer.status == ("no" if kinds else "yes")


def test_a_plan_keeps_apart_three_courses_that_clash_only_together(ask):
    assert ask("busy", "plan_terms").graduation == "Fall 2029"


def test_this_terms_schedule_includes_the_courses_in_progress(ask):
    answer = ask("going", "check_schedule", courses=["SEA 200"], term="this term")
    assert (answer.status, answer.credits) == ("no", 6)


def test_failing_delays_graduation_and_blocks_what_follows(ask):
    answer = ask("going", "what_if", course="SEA 100", change="fail")
    assert (answer.before.gpa, answer.gpa, answer.terms_added) == (2.0, 1.33, 1)
    assert answer.blocked == ["SEA 200", "SEA 320"]
    assert ask("going", "show_record").gpa == 2.0


def test_dropping_keeps_the_gpa_and_warns_of_part_time(ask):
    answer = ask("going", "what_if", course="SEA 100", change="drop")
    assert (answer.gpa, answer.terms_added) == (2.0, 1) and "below the full-time" in answer.summary


def test_failing_a_course_still_to_come_delays_it(ask):
    assert ask("going", "what_if", course="SEA 200", change="fail").terms_added == 1
    assert ask("going", "what_if", course="SEA 200", grade="a").terms_added == 0


def test_a_retake_replaces_the_grade_and_adds_no_credit(ask):
    answer = ask("going", "what_if", course="ART 110", change="retake", grade="B")
    assert (answer.gpa, answer.credits_earned) == (3.0, 6)


def test_a_minor_is_added_and_a_major_replaces_unless_kept(ask):
    def programs(**arguments):
        return ask("going", "what_if", **arguments).after.programs

    assert programs(program="weather minor") == ["Marine Science", "Weather"]
    assert programs(program="tracks") == ["Tracks"]
    assert programs(program="tracks", keep_current=True) == ["Marine Science", "Tracks"]


def test_the_grade_named_for_a_target_gpa_reaches_it(ask):
    target = ask("going", "what_if", target_gpa=2.4).target
    assert (target.needed_average, target.needed_grade) == (3.2, "B+")
    assert ask("going", "what_if", grades={"SEA 100": "B+"}).gpa >= 2.4
    assert ask("going", "what_if", grades={"SEA 100": "B"}).gpa < 2.4
    far = ask("going", "what_if", target_gpa=3.5).target
    assert (far.reachable, far.credits_at_top_grade) == (False, 18)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"course": "SEA 100"},
        {"course": "SEA 100", "grade": "Z"},
        {"course": "SKY 200", "change": "drop"},
        {"change": "fail"},
        {"target_gpa": 5},
    ],
)
def test_a_supposition_that_makes_no_sense_is_refused(ask, arguments):
    with pytest.raises(InvalidInputError):
        ask("going", "what_if", **arguments)


def test_programs_are_recommended_with_their_cost_in_terms(ask):
    (minor,) = ask("going", "recommend_programs", kind="minor").items
    assert (minor.program, minor.terms_added) == ("SKY-MINOR", 0)
    assert minor.score == pytest.approx(sum(part.value for part in minor.parts))
    assert ask("older", "recommend_programs", kind="minors").declined


def test_a_topic_steers_the_programs(shared_demo):
    arguments = {"kind": "major", "topic": "cells, genes and ecosystems", "limit": 1}
    assert shared_demo.call("recommend_programs", arguments, student="D5").items[0].program == "BIO"


def test_the_record_carries_warnings_from_the_learning_platform(shared_demo):
    record = shared_demo.call("show_record", student="D3")
    assert record.warnings and record.warnings[0].text in record.notes


def test_a_schedules_load_uses_the_trained_models(shared_demo):
    answer = shared_demo.call("check_schedule", {"courses": ["CS 320", "STAT 200"]}, student="D1")
    assert all(each.complexity and each.grade_range for each in answer.items)


@pytest.mark.parametrize(
    ("arguments", "opening"),
    [
        ({"aspect": "gpa"}, "Your GPA is 2.00"),
        ({"aspect": "credits"}, "You have earned 6 credits."),
        ({"aspect": "current"}, "You are taking SEA 100."),
        ({"aspect": "strengths"}, "You are strongest in SKY (3.00)"),
        ({"aspect": "weaknesses"}, "Your lowest grades are D in ART"),
        ({"aspect": "standing"}, "You have freshman standing"),
        ({"subjects": ["sky"]}, "Your record shows 1 course in SKY: SKY 100 (B)."),
        ({"term": "last semester", "aspect": "gpa"}, "Your grades in Spring 2027 average 1.00."),
        ({"term": "fall"}, "Your record shows 1 course in Fall 2028: SEA 100 (in progress)."),
        ({"term": "first", "aspect": "gpa"}, "Your grades in Fall 2026 average 3.00."),
        ({"grade_below": "b"}, "Your record shows 1 course with a grade below B: ART 110 (D)."),
        ({"grade_below": "pass"}, "Your record has no courses with a failing grade."),
        ({"min_level": 200}, "Your record has no courses at the 200 level or above."),
        ({"aspect": "load", "term": "first"}, "You are taking 3 credits, which is part-time."),
        ({"aspect": "good_standing"}, "I don't have the rules for probation"),
        ({"course": "ART 110"}, "Your record for ART 110 shows D in Spring 2027."),
    ],
)
def test_the_record_leads_with_what_was_asked(ask, arguments, opening):
    assert ask("going", "show_record", **arguments).summary.startswith(opening)


@pytest.mark.parametrize(
    ("course", "opening"),
    [
        ("SEA 100", "Yes, SEA 100 will count"),
        ("SEA 300", "Yes, SEA 300 is required"),
        ("SKY 110", "No, SKY 110 earns no credit"),
        ("SKY 200", "No, SKY 200 does not count"),
    ],
)
def test_the_audit_says_whether_one_course_counts(ask, course, opening):
    assert ask("going", "audit_degree", course=course).summary.startswith(opening)
