import pytest

from data.errors import InvalidInputError
from tests.tools.degree.conftest import INSTITUTION, courses, students

GENERAL = """
- {name: Composition, all: [WRI 100]}
- {name: Arts, courses: 1, from: [{attribute: Arts}], shares: true}
"""
FILES = {
    "institution.yaml": INSTITUTION,
    "courses.csv": courses(
        dict.fromkeys(["WRI 100", "GEO 100", "GEO 310", "GEO 320", "GEO 330", "SEA 100"], "")
        | {"GEO 390": {"credits": 4}, "GEO 391": "", "ART 100": {"attributes": "Arts"}}
        | {"SEA 200": {"description": "Restricted to Marine Science majors."}}
    ),
    "programs/geo.yaml": """code: GEO
name: Geology
min_gpa: 2.0
gpas: [{min_gpa: 2.5, from: [GEO *]}]
requirements:
- {name: Core, all: [GEO 100]}
- name: Upper electives
  credits: 9
  from: [GEO 3xx]
  limits: [{credits: 3, from: [GEO 390, GEO 391]}]
- {name: Residency, credits: 9, from: [GEO *], resident: true, shares: true}"""
    + GENERAL,
    "programs/sea.yaml": "code: SEA\nname: Marine Science\ncredits: 30\nrequirements:\n"
    "- {name: Core, all: [SEA 100]}" + GENERAL,
    "programs/rocks.yaml": "code: ROCK\nname: Rocks minor\nkind: minor\noverlap: {courses: 1}\n"
    "requirements: [{name: Rocks, all: [GEO 310, GEO 320]}]",
    **students(
        {
            "research": "GEO 390 A; GEO 310 A",
            "moved": "GEO 100 TR; GEO 310 TR; GEO 320 B; GEO 330 P",
            "weak": "GEO 100 C; GEO 310 C; GEO 320 C; GEO 330 C; WRI 100 A; ART 100 A",
            "both": "GEO 310 A; GEO 320 A; GEO 330 A",
            "open": "WRI 100 A",
        },
        dict.fromkeys(["research", "moved", "weak"], "GEO") | {"both": "GEO;ROCK"},
    ),
}


def left(audit):
    return {each.name: each.left for each in audit.requirements}


def test_a_limit_within_a_pool_counts_only_so_much_and_then_closes(ask):
    assert left(ask("research", "audit_degree"))["Upper electives"] == (
        "3 more credits from GEO at the 300 level (no more from GEO 390 or GEO 391)"
    )
    asked = ask("research", "audit_degree", course="GEO 391", requirement="upper level")
    assert asked.summary.startswith("No, GEO 391 does not count towards Upper electives")


def test_transfer_credit_meets_a_requirement_but_not_residency(ask):
    lacking = left(ask("moved", "audit_degree"))
    assert (lacking["Core"], lacking["Upper electives"]) == ("", "")
    assert lacking["Residency"] == "3 more credits from GEO (taken here)"


def test_a_low_gpa_in_the_major_keeps_a_degree_incomplete(ask):
    audit = ask("weak", "audit_degree")
    assert all(each.met for each in audit.requirements) and not audit.complete
    assert "your GPA in the major is too low" in audit.summary
    assert ask("weak", "audit_degree", aspect="gpa").summary == (
        "Geology requires a GPA of at least 2.00 (yours is 2.67) and a GPA in the major of at "
        "least 2.50 (yours is 2.00)."
    )


def test_a_major_gives_up_the_elective_that_a_minor_cannot_do_without(ask):
    audit = ask("both", "audit_degree")
    assert left(audit)["Rocks"] == ""
    assert left(audit)["Upper electives"].startswith("3 more credits")
    assert any("At most 1 course may count for both" in note for note in audit.notes)


def test_an_undeclared_minor_is_audited_beside_the_major(ask):
    audit = ask("weak", "audit_degree", program="rocks")
    assert [each.code for each in audit.programs] == ["ROCK"]
    assert any("you have used 1" in note for note in audit.notes)


@pytest.mark.parametrize(
    ("asked", "opening"),
    [
        (["GEO 320", "ART 100"], "Yes, both count."),
        (["GEO 320", "SEA 100"], "Only GEO 320 counts."),
    ],
)
def test_several_courses_are_answered_together(ask, asked, opening):
    assert ask("research", "audit_degree", courses=asked).summary.startswith(opening)


def test_a_restriction_is_worded_as_one(ask):
    summary = ask("weak", "check_eligibility", course="SEA 200").summary
    assert "SEA 200 is only for Marine Science majors" in summary


def test_credits_that_no_requirement_asks_for_are_called_free_electives(ask):
    assert "About 21 credits can be free" in ask("open", "audit_degree", program="SEA").summary


def test_general_education_is_asked_for_by_that_name(ask):
    assert list(left(ask("weak", "audit_degree", requirement="gen ed"))) == ["Composition", "Arts"]


def test_without_a_major_the_audit_covers_what_the_majors_share(ask):
    audit = ask("open", "audit_degree")
    assert left(audit) == {"Composition": "", "Arts": "1 Arts course"}
    assert not audit.declined and not audit.complete
    assert "would count in Marine Science" in ask("open", "audit_degree", course="SEA 100").summary


@pytest.mark.parametrize(
    "requirement",
    [
        "{name: R, all: [A 1], limits: [{courses: 1, from: [A 1]}]}",
        "{name: R, courses: 2, from: [A *], limits: [{credits: 3, from: [A 1]}]}",
        "{name: R, credits: 6, from: [A *], limits: [{from: [A 1]}]}",
    ],
)
def test_a_limit_that_means_nothing_is_refused(make_dataset, requirement):
    with pytest.raises(InvalidInputError, match="limits"):
        make_dataset({"programs/p.yaml": f"code: P\nname: P\nrequirements: [{requirement}]"})
