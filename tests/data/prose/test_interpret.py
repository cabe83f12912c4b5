import pytest

from data.courses import Course
from data.institution import Institution
from data.programs import Program
from data.prose.interpret import interpret
from tests.data.prose.sketch import sketch


def read(*courses, **institution):
    programs = [Program(code="NUR", name="Nursing")]
    done, findings = interpret(courses, Institution(**institution), programs)
    return {x.code: x.rules for x in done}, [(x.kind, x.subject, x.detail) for x in findings]


def described(description, **columns):
    others = [Course(code="STA 150"), Course(code="ECO 150")]
    rules, _ = read(Course(code="AB 200", description=description, **columns), *others)
    return rules["AB 200"]


@pytest.mark.parametrize(
    ("description", "rule"),
    [
        ("Prereq. STA 150 or ECO 150.", "(STA 150 | ECO 150)"),
        ("Students must pass STA 150 before taking this course.", "STA 150"),
        ("Must be taken concurrently with STA 150.", "STA 150*"),
    ],
)
def test_a_prerequisite_may_stand_in_the_description_without_a_heading(description, rule):
    assert sketch(described(f"On things. {description}").prerequisite) == rule


@pytest.mark.parametrize(
    "description",
    [
        "Restriction: STA 150",
        "Precludes additional credit for STA 150.",
        "Students who have passed STA 150 may not enroll in this course.",
        "Students with credit for STA 150 cannot take this course for further credit.",
        "You are not able to enrol in this course if you have completed STA 150.",
    ],
)
def test_other_countries_exclusions_are_not_taken_for_prerequisites(description):
    rules = described(description)
    assert (rules.excludes, rules.prerequisite, rules.restriction) == (("STA 150",), None, None)


@pytest.mark.parametrize("words", ["Offered jointly with", "Cross-listing:", "Equivalent to"])
def test_cross_listings_have_other_names(words):
    assert described(f"{words} STA 150.").same_as == ("STA 150",)


def test_a_retake_for_a_better_grade_is_not_repeating_for_credit():
    assert not described("May be repeated if the grade is below C.").repeatable
    assert described("May be taken four times.", credits="1").repeat_limit == 4


def test_a_course_that_says_see_inherits_the_rules():
    rules, _ = read(
        Course(code="ELE 374", description="Same as COM 374. See COM 374."),
        Course(code="COM 374", description="May be repeated.", prerequisites="COM 225"),
    )
    assert sketch(rules["ELE 374"].prerequisite) == "COM 225"
    assert (rules["ELE 374"].see, rules["ELE 374"].repeatable) == ("COM 374", True)


def test_a_reference_to_a_missing_course_is_not_a_free_pass():
    rules, findings = read(Course(code="ELE 374", description="See COM 374."))
    assert sketch(rules["ELE 374"].prerequisite) == "fact"
    assert findings == [("Unknown course in a rule", "ELE 374", "COM 374")]


def test_courses_that_refer_to_each_other_do_not_hang():
    rules, _ = read(
        Course(code="AB 101", description="See AB 102."),
        Course(code="AB 102", description="See AB 101.", prerequisites="AB 100"),
    )
    assert sketch(rules["AB 101"].prerequisite) == "AB 100"


def test_cross_listing_is_symmetric_and_transitive():
    rules, _ = read(
        Course(code="LIN 230", description="Meaning. Same as PHI 230."),
        Course(code="PHI 230"),
        Course(code="PSY 230", same_as=("phi230",)),
    )
    assert rules["PHI 230"].same_as == ("LIN 230", "PSY 230")
    assert rules["LIN 230"].same_as == ("PHI 230", "PSY 230")


def test_a_silent_cross_listing_has_the_prerequisites_of_its_twin():
    rules, _ = read(
        Course(code="LIN 230", same_as=("PHI 230", "PHI 530"), prerequisites="LIN 100"),
        Course(code="PHI 230"),
        Course(code="PHI 530"),
    )
    assert [sketch(x.prerequisite) for x in rules.values()] == ["LIN 100", "LIN 100", "nothing"]


def test_a_renumbered_course_is_one_course():
    rules, _ = read(
        Course(code="LOG 105"),
        Course(code="LOG 205", description="Proofs. (Formerly LOG 200)"),
        renumbered={"LOG 100": "log 105"},
    )
    assert (rules["LOG 105"].same_as, rules["LOG 205"].same_as) == (("LOG 100",), ("LOG 200",))


def test_a_former_number_that_is_in_use_again_is_another_course():
    rules, _ = read(
        Course(code="LOG 205", description="Formerly LOG 200."), Course(code="LOG 200", title="New")
    )
    assert rules["LOG 205"].same_as == ()


@pytest.mark.parametrize(
    ("description", "excludes"),
    [
        ("Credit is not given for both AB 200 and ECO 150.", ("ECO 150",)),
        (
            "Students will receive credit for only one of AB 200, STA 150, or ECO 150.",
            ("ECO 150", "STA 150"),
        ),
        ("Antirequisite: STA 150.", ("STA 150",)),
        ("Not open to students who have passed STA 150.", ("STA 150",)),
        ("Credit is not given for STA 150 if credit for AB 200 has been earned.", ()),
        ("Credit is not given for AB 200 and ECO 150, Section B.", ()),
        ("Credit is not given for more than 9 hours of AB 200 and ECO 150.", ()),
    ],
)
def test_exclusions_are_read_with_their_direction(description, excludes):
    rules = described(description)
    assert (rules.excludes, rules.restriction) == (excludes, None)


@pytest.mark.parametrize(
    ("description", "restriction"),
    [
        ("Clinical care. Restricted to Nursing majors.", "program NUR"),
        ("Clinical care; open only to seniors.", ">=senior"),
        ("Clinical care. No undergraduate credit.", ">=graduate"),
        ("Clinical care. Instructor approval required.", "consent"),
        ("Open to all who pass an audition with the director.", "fact"),
        ("For students who like puzzles. Studies restricted boltzmann machines.", "nothing"),
    ],
)
def test_restrictions_come_from_the_description(description, restriction):
    assert sketch(described(description).restriction) == restriction


def test_the_description_completes_the_prerequisite_column():
    rules = described(
        "Surveys. Prerequisite: STA 150. Concurrent registration in ECO 150 is required.",
        prerequisites="Prerequisite: STA 150.",
        corequisites="AB 201",
    )
    assert sketch(rules.prerequisite) == "(STA 150 & ECO 150* & AB 201*)"


def test_a_course_is_not_its_own_prerequisite_for_being_mentioned():
    rules = described("", prerequisites="STA 150 is required to enroll in AB 200.")
    assert sketch(rules.prerequisite) == "STA 150"


@pytest.mark.parametrize(
    ("description", "repeatable", "limit"),
    [
        ("May be repeated.", True, None),
        ("May be repeated up to 6 hours in a term, to a maximum of 12 hours.", True, 12),
        ("May be repeated once.", True, 6),
        ("May not be repeated.", False, None),
    ],
)
def test_repeat_limits_are_in_credits(description, repeatable, limit):
    rules = described(description, credits="3")
    assert (rules.repeatable, rules.repeat_limit) == (repeatable, limit)


@pytest.mark.parametrize(
    ("title", "shell"),
    [
        ("Independent Study", True),
        ("Senior Thesis", True),
        ("Special Topics", True),
        ("UG Research Project", True),
        ("Honors Project", True),
        ("Research Methods", False),
        ("Organic Synthesis", False),
    ],
)
def test_arranged_courses_are_shells(title, shell):
    assert described("", title=title).shell is shell


def test_an_override_replaces_what_was_read():
    rules, findings = read(
        *(Course(code=f"AB {n}", prerequisites="a laptop") for n in (101, 102, 103)),
        overrides={"ab101": None, "AB 102": "AB 101", "AB 103": {"course": "ab 102"}, "ZZ 1": None},
    )
    assert [sketch(x.prerequisite) for x in rules.values()] == ["nothing", "AB 101", "AB 102"]
    assert findings == [("Override of an unknown course", "ZZ 1", "")]


def test_faults_in_the_catalogue_are_reported():
    _, findings = read(
        Course(code="AB 101", prerequisites="AB 102"),
        Course(code="AB 102", prerequisites="AB 101 and a laptop"),
        Course(code="AB 103", prerequisites="AB 101 and AB 102 or ZZ 999"),
        Course(code="AB 104", prerequisites="AB 101, AB 102, or consent"),
        Course(code="AB 105", corequisites="AB 106"),
        Course(code="AB 106", corequisites="AB 105"),
    )
    assert sorted(findings) == [
        ("Clause not understood", "AB 102", "a laptop"),
        ("Grouping guessed", "AB 103", "AB 101 and AB 102 or ZZ 999"),
        ("Prerequisite cycle", "AB 101", "AB 101 needs AB 102 needs AB 101"),
        ("Unknown course in a rule", "AB 103", "ZZ 999"),
        ("Wording with two readings", "AB 104", "AB 101, AB 102, or consent"),
    ]
