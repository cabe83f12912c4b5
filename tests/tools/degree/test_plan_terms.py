import pytest

from data.errors import InvalidInputError
from tests.tools.degree.conftest import INSTITUTION, courses, students, table

ELECTIVES = [
    f"{subject} 1{number}0" for subject in ("ART", "BOT", "CER", "DYE") for number in (1, 2, 3)
]
CATALOGUE = dict.fromkeys(ELECTIVES, "") | {
    "SEA 100": "",
    "SEA 200": "C or better in SEA 100",
    "SEA 300": "SEA 200",
    "SEA 310": "SEA 100",
    "SEA 320": "SEA 100",
    "SEA 330": "SEA 100",
    "SEA 340": "SEA 100",
    "SEA 390": {"credits": "1 to 4", "description": "Independent study. May be repeated."},
    "OLD 200": "",
    "NAV 100": {"description": "Credit is not given for both NAV 100 and NAV 105."},
    "NAV 105": "",
    "NAV 200": "NAV 100",
    "CRU 110": {"credits": 1, "description": "Crew. May be repeated to a maximum of 4 hours."},
    "CAP 400": "Sophomore standing",
}
SEASONS = {
    "SEA 300": ["Fall"],
    "SEA 200": ["Spring", "Summer", "Fall"],
    "SEA 340": [],
    "OLD 200": [],
}
OFFERED = [["SEA 340", "Fall 2021"], ["OLD 200", "Spring 2020"]] + [
    [code, f"{season} {year}"]
    for code in CATALOGUE
    for season in SEASONS.get(code, ["Spring", "Fall"])
    for year in (2027, 2028)
]
RECORDS = {
    "new": "",
    "weak": "SEA 100 D",
    "done": "SEA 100 A; SEA 200 A; SEA 300 A; SEA 310 A; SEA 320 now",
    "registered": "SEA 100 A; SEA 330 later",
    "antique": "",
    "sailor": "NAV 105 B",
    "rower": "CRU 110 A",
    "capped": "ART 110 A; ART 120 A; ART 130 A; BOT 110 A; BOT 120 A; BOT 130 A; CER 110 A",
    "undeclared": "",
}
PROGRAMS = dict.fromkeys(("new", "weak", "done", "registered"), "SEA") | {
    "antique": "ANT",
    "sailor": "NAV",
    "rower": "CRU",
    "capped": "CAP",
}


def program(code, *requirements):
    return f"code: {code}\nname: {code.title()} studies\nrequirements: [{', '.join(requirements)}]"


FILES = students(RECORDS, PROGRAMS) | {
    "institution.yaml": INSTITUTION + "credits_per_term: {max: 9}\n",
    "courses.csv": courses(CATALOGUE),
    "offerings.csv": table("course term", OFFERED),
    "programs/sea.yaml": program(
        "SEA",
        "{name: Core, all: [SEA 100, SEA 200, SEA 300]}",
        "{name: Electives, credits: 6, from: [SEA 3xx]}",
    ),
    "programs/ant.yaml": program("ANT", "{name: Core, all: [OLD 200, ART 110]}"),
    "programs/nav.yaml": program("NAV", "{name: Core, all: [NAV 200]}"),
    "programs/cru.yaml": program("CRU", "{name: Crew, credits: 3, from: [CRU 110]}"),
    "programs/cap.yaml": program("CAP", "{name: Capstone, all: [CAP 400]}"),
}


def by_term(plan):
    return {term.term: [each.course for each in term.courses] for term in plan.terms}


def everything(plan):
    return [code for codes in by_term(plan).values() for code in codes]


def test_the_plan_waits_for_a_course_that_runs_once_a_year(ask):
    plan = ask("new", "plan_terms")
    assert (plan.graduation, plan.optimal, plan.complete) == ("Fall 2030", True, True)
    assert "SEA 300" in by_term(plan)["Fall 2030"] and plan.credits == 15
    assert {each.offering for term in plan.terms for each in term.courses} == {"projected"}


def test_discontinued_courses_and_independent_study_are_not_chosen(ask):
    assert not {"SEA 340", "SEA 390"} & set(everything(ask("new", "plan_terms")))


def test_independent_study_is_a_last_resort_and_marked(ask):
    plan = ask("new", "plan_terms", exclude=["SEA 310", "SEA 320"])
    assert everything(plan).count("SEA 390") == 3 and "arrange" in plan.notes[0]


def test_summers_are_used_only_on_request(ask):
    plan = ask("new", "plan_terms", summer=True)
    assert plan.graduation == "Fall 2029" and by_term(plan)["Summer 2029"] == ["SEA 200"]
    first = plan.bottlenecks[0]
    assert first.course == "SEA 100" and "would delay" in first.text


def test_a_grade_that_is_too_low_is_planned_again(ask):
    assert by_term(ask("weak", "plan_terms"))["Spring 2029"][0] == "SEA 100"


def test_pins_exclusions_terms_off_and_a_lighter_load_are_kept(ask):
    plan = ask(
        "new",
        "plan_terms",
        pinned={"art110": "Spring 2030"},
        exclude=["SEA 310"],
        terms_off=["Fall 2029"],
        max_credits=6,
    )
    assert by_term(plan)["Fall 2029"] == [] and "ART 110" in by_term(plan)["Spring 2030"]
    assert "SEA 310" not in everything(plan) and max(x.credits for x in plan.terms) <= 6


def test_next_term_alone_is_the_start_of_the_whole_plan(ask):
    whole, first = ask("new", "plan_terms"), ask("new", "plan_terms", terms=1)
    assert first.terms == whole.terms[:1] and first.summary.startswith(
        "In Spring 2029, take SEA 100"
    )


def test_one_named_term_is_shown_out_of_the_whole_plan(ask):
    assert ask("new", "plan_terms", term="fall").terms == ask("new", "plan_terms").terms[1:2]
    assert ask("new", "plan_terms", term="summer").summary.startswith(
        "In Summer 2029, take SEA 200"
    )


def test_a_registration_for_a_later_term_is_kept(ask):
    assert "SEA 330" in by_term(ask("registered", "plan_terms"))["Spring 2029"]


def test_a_date_that_is_too_soon_gets_the_conflict_and_the_earliest_one(ask):
    plan = ask("new", "plan_terms", graduate_by="Spring 2030")
    assert (plan.feasible, plan.terms, plan.earliest_graduation) == (False, [], "Fall 2030")
    assert [each.split()[0] for each in plan.conflicts] == ["graduating", "Core"]


@pytest.mark.parametrize(
    ("wishes", "conflicts"),
    [
        (
            {"exclude": ["SEA 310", "SEA 320", "SEA 390", "ART 110"]},
            ["SEA 310", "SEA 320", "SEA 390", "Core", "Electives"],
        ),
        ({"courses": ["ART 110"], "exclude": ["ART 110"]}, ["taking ART 110", "leaving out"]),
        ({"pinned": {"ART 110": "Fall 2029"}, "terms_off": ["Fall 2029"]}, ["ART 110", "off"]),
        ({"max_credits": 2}, ["at most 2 credits", "Core"]),
        ({"pinned": {"SEA 200": "Spring 2029"}}, ["taking SEA 200 in Spring 2029"]),
        ({"courses": ["NAV 100", "NAV 105"]}, ["NAV 100", "NAV 105"]),
    ],
)
def test_an_impossible_request_names_only_what_conflicts(ask, wishes, conflicts):
    plan = ask("new", "plan_terms", **wishes)
    assert not plan.feasible and len(plan.conflicts) == len(conflicts), plan.conflicts
    assert all(part in found for part, found in zip(conflicts, plan.conflicts, strict=True))


def test_courses_that_exclude_each_other_are_given_as_the_reason(ask):
    assert "not given for both" in ask("new", "plan_terms", courses=["NAV 100", "NAV 105"]).summary


def test_out_of_time_the_best_plan_so_far_is_returned_and_called_that(ask):
    plan = ask("new", "plan_terms", seconds=0)
    assert plan.complete and not plan.optimal and "ran out of time" in plan.notes[0]


def test_what_can_never_be_taken_is_named_and_the_rest_is_planned(ask):
    plan = ask("antique", "plan_terms")
    assert (everything(plan), plan.complete, plan.graduation) == (["ART 110"], False, None)
    assert "OLD 200 last ran in Spring 2020" in plan.notes[0]


def test_a_course_is_taken_without_credit_where_nothing_else_will_do(ask):
    plan = ask("sailor", "plan_terms")
    assert everything(plan) == ["NAV 100", "NAV 200"] and plan.complete
    assert "earns no credit after NAV 105" in plan.notes[0]


def test_a_repeatable_course_is_planned_as_often_as_needed(ask):
    assert everything(ask("rower", "plan_terms")) == ["CRU 110", "CRU 110"]


def test_electives_are_added_to_reach_a_standing(ask):
    plan = ask("capped", "plan_terms")
    assert [term.credits for term in plan.terms] == [9, 3]
    assert by_term(plan)["Fall 2029"] == ["CAP 400"]


def test_nothing_is_planned_for_a_student_who_is_finishing(ask):
    plan = ask("done", "plan_terms")
    assert plan.complete and plan.terms == [] and "once you pass" in plan.summary


def test_a_student_without_a_program_is_asked_for_one(ask):
    assert ask("undeclared", "plan_terms").declined
    assert ask("undeclared", "plan_terms", program="sea studies").graduation == "Fall 2030"


@pytest.mark.parametrize(
    "wishes",
    [{"terms_off": ["Fall 2028"]}, {"pinned": {"ART 110": "Fall 2099"}}, {"seasons": ["monsoon"]}],
)
def test_terms_that_cannot_be_planned_are_refused(ask, wishes):
    with pytest.raises(InvalidInputError):
        ask("new", "plan_terms", **wishes)


def test_full_time_terms_are_filled_unless_the_student_is_part_time(make_cairn):
    limits = INSTITUTION + "credits_per_term: {min: 6, max: 9}\n"
    cairn = make_cairn(FILES | {"institution.yaml": limits})
    full = cairn.call("plan_terms", student="new")
    part = cairn.call("plan_terms", {"part_time": True}, student="new")
    assert min(term.credits for term in full.terms[:-1]) == 6 and part.credits == 15
    assert any("full-time" in note for note in full.notes)


@pytest.mark.parametrize("student", ["D1", "D2", "D3", "D4"])
def test_demo_plans_are_even_and_pass_the_recheck(demo, student):
    plan = demo.call("plan_terms", student=student)
    loads = [term.credits for term in plan.terms]
    assert max(loads) - min(loads) <= 4
    saved = demo.call("save_plan", {"terms": by_term(plan)}, student=student)
    assert saved.complete and not saved.problems


def test_the_plan_says_first_what_was_asked_and_what_a_wish_costs(ask):
    soonest = ask("new", "plan_terms", aspect="graduation").summary
    assert soonest.startswith("You can finish Sea studies in Fall 2030 at the earliest")
    assert "4 regular terms in all. With Summer terms too, you could finish in Fall 2029" in soonest
    assert ask("new", "plan_terms", graduate_by="Fall 2031").summary.startswith("Yes, you can")
    away = ask("new", "plan_terms", terms_off=["Fall 2030"]).summary
    assert "That is 2 terms later than Fall 2030, when you would otherwise finish." in away
    pinned = ask("new", "plan_terms", pinned={"SEA 310": "Spring 2030"}).summary
    assert pinned.startswith("This draft has SEA 310 in Spring 2030;") and "anyway" in pinned
