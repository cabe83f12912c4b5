import pytest

from data.courses import Course
from data.grading import GradeScale
from data.institution import Institution
from data.programs import Program
from data.prose.prerequisites import (
    DEEPEST_NESTING,
    LONGEST_TEXT,
    parse_prerequisites,
    read_sentences,
    sentences_of,
)
from data.prose.vocabulary import Vocabulary
from data.prose.wording import in_words
from data.rules import Check, leaves
from tests.data.prose.sketch import sketch
from tests.data.prose.test_properties import holds


def readings(table):
    rows = [line.split("=>") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("text", "rule"), [[x.strip() for x in row] for row in rows])


def reads(text, rule, *context):
    return sketch(parse_prerequisites(text, *context)) in (rule, f"({rule})")


@readings("""
    ALG 101/ALG 102 and STA 101/STA 102 => (ALG 101 | ALG 102) & (STA 101 | STA 102)
    AB 101, AB 102, CD 103 => AB 101 & AB 102 & CD 103
    AB 101, AB 102, or CD 103 => AB 101 | AB 102 | CD 103
    AB 101 and AB 102, or AB 110 => (AB 101 & AB 102) | AB 110
    AB 101 or AB 102, and CD 101 or CD 102 => (AB 101 | AB 102) & (CD 101 | CD 102)
    AB 101 or AB 102, CD 101 or CD 102 => (AB 101 | AB 102) & (CD 101 | CD 102)
    AB 101, AB 102, and AB 103, or AB 110 => (AB 101 & AB 102 & AB 103) | AB 110
    AB 101; AB 102; or AB 105 => AB 101 | AB 102 | AB 105
    AB 101; CD 102; or graduate standing => (AB 101 & CD 102) | >=graduate
    AB 101 and (AB 102 or [AB 103 and AB 104]) => AB 101 & (AB 102 | (AB 103 & AB 104))
    AB 101 and AB 102 or AB 201 and AB 202 => (AB 101 & AB 102) | (AB 201 & AB 202)
    AB 171 or AB 153 and 253 => AB 171 | (AB 153 & AB 253)
    AB 101 (or AB 111) and CD 101 => (AB 101 | AB 111) & CD 101
    AB 101. Or CD 101. => AB 101 | CD 101
""")
def test_punctuation_and_brackets_group_and_with_or(text, rule):
    assert reads(text, rule)


@readings("""
    CHM 110, 111 and one of BIO 120 or 125 => CHM 110 & CHM 111 & (BIO 120 | BIO 125)
    one of AB 101, 102 and one of CD 101, 102 => (AB 101 | AB 102) & (CD 101 | CD 102)
    AB 100 and one of (CD 110, CD 107) => AB 100 & (CD 110 | CD 107)
    one of AB 101 and AB 102 => AB 101 | AB 102
    Take One: AB-171 or AB-175 => AB 171 | AB 175
    Any two of HIS 113, 114, or 126 => 2 of (HIS 113, HIS 114, HIS 126)
    two courses from HIS 101, HIS 102 and HIS 103 => 2 of (HIS 101, HIS 102, HIS 103)
    6 credits from HIS 201, 202, 203 => 2 of (HIS 201, HIS 202, HIS 203)
    AB 101 or both AB 102 and 103, plus CD 100 => (AB 101 | (AB 102 & AB 103)) & CD 100
    Either AB 101 and 102, or CD 101 and 102 => (AB 101 & AB 102) | (CD 101 & CD 102)
    Either (a) all of AB 11, AB 12 or (b) AB 13; and CD 11 => ((AB 11 & AB 12) | AB 13) & CD 11
    1) AB 101 or 2) AB 102 and CD 101 => AB 101 | (AB 102 & CD 101)
    One of the following: AB 101; AB 102 and 103; or AB 104 => AB 101 | (AB 102 & AB 103) | AB 104
    One of ART 101-103 => ART 101 | ART 102 | ART 103
""")
def test_choices_reach_to_the_end_of_their_list(text, rule):
    assert reads(text, rule)


@readings("""
    MATH-101 and CS101A => MATH 101 & CS 101A
    COMP1511 or DPST1091 => COMP 1511 | DPST 1091
    CSC148H1/ CSC111H1, MAT135H1 => (CSC 148H1 | CSC 111H1) & MAT 135H1
    6.006 and (21-127 or 01:198:111) => 6.006 & (21-127 | 01:198:111)
    I&C SCI 31 or ENGL& 101 or ENGL C1000 => I&C SCI 31 | ENGL& 101 | ENGL C1000
    CS 106B or X => CS 106B | CS 106X
    MATH 20A-C => MATH 20A & MATH 20B & MATH 20C
    GEO/ ENV 379 => GEO 379 | ENV 379
    CHEM 121/121L => CHEM 121 & CHEM 121L
    AB\u00a0101 &amp; AB 102 => AB 101 & AB 102
    AB 101 (3 credits), Calculus II (AB 102), and CD 101 - Physics I => AB 101 & AB 102 & CD 101
    AB 401 (formerly CD 408) => AB 401 | CD 408
    Before taking this module you must pass MT2501 => MT 2501
    AB 101 or a score of 600 on the SAT => AB 101 | fact
""")
def test_codes_are_read_in_any_house_style(text, rule):
    assert reads(text, rule)


@readings("""
    C or better in CHE 110 => CHE 110>C
    A minimum "C-" grade in BIO 115 and 215; and CHM 120 => BIO 115>C- & BIO 215>C- & CHM 120
    AB 101 with minimum grade C, CD 101 with minimum grade B => AB 101>C & CD 101>B
    AB 101; AB 102, all with a minimum grade of C- => AB 101>C- & AB 102>C-
    a B in AB 101 or an A in AB 100 => AB 101>B | AB 100>A
    AB 101 with a grade of A or B => AB 101>B
    AB 101 (2.5 or higher) => AB 101>B-
    AB 101 and AB 102. A grade of C is required in all prerequisites. => AB 101>C & AB 102>C
    Undergraduate level CS 18000 Minimum Grade of D- [may be taken concurrently] => CS 18000>D-*
    AB 101 with at least 65% => AB 101 & fact
""")
def test_minimum_grades_cover_the_courses_they_govern(text, rule):
    assert reads(text, rule)


@readings("""
    Credit or concurrent registration in CAL 120 => CAL 120*
    AB 10, credit or concurrent enrollment in CD 11, 12, or 13 => AB 10 & (CD 11* | CD 12* | CD 13*)
    AB 101 and CD 101 (concurrent enrollment allowed) => AB 101 & CD 101*
    AB 101 and CD 101 (AB 101 may be taken concurrently) => AB 101* & CD 101
    AB 101 or CD 101. CD 101 may be taken concurrently. => AB 101 | CD 101*
    Prerequisites: None Corequisites: AB 101 or 102 => AB 101* | AB 102*
    Concurrent enrollment in AB 313 or credit in one of: CD 300, CD 410 => AB 313* | CD 300 | CD 410
""")
def test_only_the_courses_so_marked_may_be_concurrent(text, rule):
    assert reads(text, rule)


@readings("""
    BIO 200 and junior standing => BIO 200 & >=junior
    Junior, senior, or graduate standing => >=junior
    At least third-year standing => >=junior
    Restricted to sophomores => >=sophomore & <=sophomore
    Open only to first-year students => <=freshman
    Not open to freshmen => >=sophomore
    Graduate standing in music or music education => >=graduate & fact
    45 units, including AB 120 => 45 credits & AB 120
    Sophomore standing or higher and a minimum 2.5 GPA => >=sophomore & gpa 2.5
    a GPA of 3.0 in the major => fact
    any 100-level WRI course => 1 in WRI 1xx
    Three 300- or 400-level PSY courses => 3 in PSY 3xx/PSY 4xx
    Any PSY course at the 200 level or above except PSY 290 => 1 in PSY 200+ -PSY 290
    PSY 101 and one additional PSY course => PSY 101 & 1 in PSY * -PSY 101
""")
def test_standing_credits_and_patterns_become_leaves(text, rule):
    assert reads(text, rule)


@readings("""
    BIO 200 and an audition => BIO 200 & fact
    BIO 200 or consent of instructor => BIO 200 | consent
    AB 101 and CD 101 or instructor's permission => (AB 101 & CD 101) | consent
    AB 101, or AB 100 with department approval => AB 101 | (AB 100 & consent)
    AB 101. Students without it may enroll with permission. => AB 101 | consent
    Three years of high school mathematics or MAT 112 => fact | MAT 112
    PRG 101 or equivalent programming experience => PRG 101~
    AB 101 and 102 or their equivalents => AB 101~ & AB 102~
    AB 101 or an equivalent placement score => AB 101 | fact
    A statistics course, such as STA 100 or 101 => STA 100 | STA 101 | fact
    AB 101 or AB 102 within the last three years => (AB 101 | AB 102) & fact
    Six hours of psychology, such as PSY 224 or PSY 248 => fact
    Two years of voice lessons (MUS 181) => fact & MUS 181
    Not open to graduate students or students with freshman standing => fact
    For undergraduates, consent of instructor => fact
    AB 101 and experience with C programming => AB 101 & fact
    AB 101 and a laptop => AB 101 & unread
    AB 101. Students may not be enrolled in AB 102 or AB 103. => AB 101 & unread
    AB 101 (and => unread
""")
def test_clauses_for_a_person_stay_in_the_rule(text, rule):
    assert reads(text, rule)


@readings("""
    MAT 110; STA 100 is recommended => MAT 110
    MAT 110, STA 100 recommended => MAT 110
    MAT 110 (STA 100 recommended) => MAT 110
    MAT 110 with STA 100 strongly recommended => MAT 110
    STA 100 is recommended, and MAT 110 is required => MAT 110
    MAT 110 and some knowledge of Python is helpful => MAT 110
    MAT 110. Recommended: STA 100; STA 101. => MAT 110
    STA 100, STA 101, or STA 102 are recommended => nothing
    Recommended: STA 100; junior standing is required => >=junior
    Recommended: STA 100. Junior standing. => >=junior
    MAT 110 and a useful project => MAT 110 & unread
    MAT 110. Not recommended for those who have passed STA 100, STA 101. => MAT 110
    MAT 110. STA 100 is helpful for STA 101, STA 102. => MAT 110
    None or assignment by placement exam => nothing
    None; however, MAT 110 is helpful. => nothing
    MAT 110; credit is not given for both MAT 120 and MAT 121 => MAT 110
""")
def test_advice_is_not_a_rule(text, rule):
    assert reads(text, rule)


@readings("""
    AB 101 and CD 102 or EF 103 => AB 101 & (CD 102 | EF 103)
    One of AB 11, 12 and 13 => ((AB 11 | AB 12) & AB 13) | ((AB 11 | AB 12 | AB 13) & ambiguous)
    AB 11, AB 12, or consent => (AB 11 & AB 12) | ((AB 11 | AB 12) & ambiguous) | consent
""")
def test_the_looser_of_two_readings_is_never_enough(text, rule):
    assert reads(text, rule)


@readings("""
    Course or Test: AB 101 Minimum Grade of C May not be taken concurrently. => AB 101>C
    (AB 101 Minimum Grade of C May be taken concurrently.) or (AB 102) => AB 101>C* | AB 102
    AB 101 UG C OR AB 102 FOR LEVEL UG WITH MIN. GRADE OF B => AB 101>C | AB 102>B
    AB 101^C and CD 101 (B-) and EF 101 w/ C or better => AB 101>C & CD 101>B- & EF 101>C
    AB 101* and CD 101. * May be taken concurrently. => AB 101* & CD 101
    PR: AB 101 and CR: AB 102 => AB 101 & AB 102*
    Take One Set: Set 1: AB-121 Set 2: AB-171 and AB-172 => AB 121 | (AB 171 & AB 172)
    Take 1 course; From courses AB-150, CD-210; Minimum grade C; => AB 150>C | CD 210>C
    1 course with a minimum grade of C- from (AB240, AB341) => AB 240>C- | AB 341>C-
    Must have passed 1 unit in {AB102, AB105} and AB111 => (AB 102 | AB 105) & AB 111
    130cp including (AB2010 or AB225) => 130 credits & (AB 2010 | AB 225)
    Pre-requisite modules: AB118. Co-requisite modules: AB260. => AB 118 & AB 260*
    Must have passed or be currently enrolled in AB 110 => AB 110*
    AB 121/3.0 and CD 120.3 and EF 2030 3.00 => AB 121 & CD 120 & EF 2030
    One of AB 1A03, 1X03 => AB 1A03 | AB 1X03
    \u2022 AB 100 \u2022 CD 100 or CD 101 => AB 100 & (CD 100 | CD 101)
    1. AB 100 2. CD 100 or CD 101 3. Junior standing => AB 100 & (CD 100 | CD 101) & >=junior
    AB100 CD100 or CD101 => AB 100 & (CD 100 | CD 101)
    Complete 1 of the following: AB255 - Data (1.5) AB260 - Chance (1.5) => AB 255 | AB 260
""")
def test_the_shorthand_of_student_systems_is_read(text, rule):
    assert reads(text, rule)


@readings("""
    Any one of AB 210, AB 220, plus CD 200 => (AB 210 | AB 220) & CD 200
    One of the following pairs: AB 101/102 or AB 201/202 => (AB 101 & AB 102) | (AB 201 & AB 202)
    The AB 101/102 sequence and CD 101/L => AB 101 & AB 102 & CD 101 & CD 101L
    AB 101 (Within Last Two Years) => AB 101 & fact
    AB 101 with a 2.0 GPA => AB 101 & ((AB 101>C & gpa 2) | fact)
    GPA of 2.0 or lower => fact
    AB 101 and CD 101 (recommended) => AB 101
    AB 101 or AB 102 (preferred) => AB 101 | AB 102
    AB 101 with a grade of B or better recommended => AB 101
    Concurrent enrollment in AB 101 and CD 110 with a C or better => AB 101* & CD 110>C
    Corequisite: AB 101. CD 110 must be completed first. => AB 101* & CD 110
    Each of AB 11, AB 12, and AB 13 or CD 13 => AB 11 & AB 12 & (AB 13 | CD 13)
    Two of AB 11, 12, 13 but not both AB 11 and 12 => 2 of (AB 11, AB 12, AB 13) & unread
    AB 101. Note: AB 102 is a corequisite. Credits: 3. => AB 101 & AB 102*
    See advisor. => fact
""")
def test_no_condition_is_lost_beside_a_course(text, rule):
    assert reads(text, rule)


@readings("""
    AB 101, 102, or 103 (may be taken concurrently) => AB 101* | AB 102* | AB 103*
    A "C" grade in AB 125, or AB 101 with a minimum "B" grade => AB 125>C | AB 101>B
    One of AB 11 or AB 12, or a combination of AB 13 and AB 14 => AB 11 | AB 12 | (AB 13 & AB 14)
    One of: C in AB 100, AB 108 => AB 100>C | AB 108>C
    Two of the following: AB 11, 12, 13; or 30 credits => 2 of (AB 11, AB 12, AB 13) | 30 credits
    Two of AB 11, AB 12, AB 13, or 45 credits => 2 of (AB 11, AB 12, AB 13) | 45 credits
    AB 101; or Spanish 11 completed within the last two years => AB 101 | fact
    Eligible for AB 101 and CD 110 => fact
""")
def test_no_condition_reaches_further_than_its_words(text, rule):
    assert reads(text, rule)


@pytest.mark.parametrize(
    "text",
    [
        "CD 101 and AB 101, AB 102, or AB 103",
        "AB 101, AB 102, or AB 103 and CD 101",
        "Junior standing and AB 101, AB 102, or AB 103",
        "Junior standing, AB 101, or AB 102",
        "Admission to the program and AB 101, or AB 102",
        "One of AB 101, AB 102, and CD 101",
    ],
)
def test_one_course_of_a_list_does_not_meet_what_stands_beside_the_list(text):
    rule = parse_prerequisites(text)
    assert not holds(rule, {"AB 102"})
    assert "ambiguous" in sketch(rule)


def test_advice_is_kept_beside_the_rule():
    reading = read_sentences(sentences_of("MAT 110; STA 100 is recommended"), Vocabulary(), "")
    assert (reading.recommended, reading.notes) == (["STA 100"], ["STA 100 is recommended"])


def test_a_check_quotes_the_catalogue():
    rule = parse_prerequisites("AB 101. Students who took AB 100 before 2020 must petition.")
    assert [x.check for x in leaves(rule) if isinstance(x, Check)] == [
        "Students who took AB 100 before 2020 must petition"
    ]


CATALOGUE = Vocabulary(
    [
        Course(code="MATH-101", title="Sets and Logic", credits="4"),
        Course(code="MATH-102", credits="2"),
        Course(code="MATH-103", title="Logic Laboratory"),
        Course(code="PHYS-P 221"),
        Course(code="PSYC-100"),
        Course(code="POL SCI 210"),
        Course(code="18.06"),
    ],
    Institution(grades=GradeScale(range=(0, 100))),
    [
        Program(code="NUR", name="Nursing, BS"),
        Program(code="NUR-MINOR", name="Nursing minor", kind="minor"),
    ],
)


@readings("""
    math 101 or Mathematics 102 => MATH-101 | MATH-102
    MATH101 Sets and Logic and 18.06 => MATH-101 & 18.06
    MATH 101/103 => MATH-101 & MATH-103
    SC/MATH 101 and PHYS-P 221 => MATH-101 & PHYS-P 221
    MATH 102 (3.0) and MATH 101 (4.0) => MATH-102>3.0 & MATH-101
    Pol Sci 210 => POL SCI 210
    100 or consent of instructor => PSYC-100 | consent
    Six hours of psychology => 6cr in PSYC *
    4 credits from MATH 101, 102 => 4cr in MATH-101/MATH-102
    65% or higher in MATH 101 => MATH-101>65
    MATH 101 or LEAP 8 => MATH-101 | fact
    MATH 12 => MATH 12 | fact
    Restricted to Nursing majors => program NUR
    For Nursing majors and minors only => program NUR/NUR-MINOR
    Not open to Nursing majors => not program NUR
    Restricted to Dance majors => program dance
    Restricted to Pediatric Nursing majors => fact
    Restricted to students in the College of Nursing => fact
""")
def test_the_catalogue_s_own_names_are_recognised(text, rule):
    assert reads(text, rule, CATALOGUE, "PSYC")


@pytest.mark.parametrize(
    "text",
    [
        "AB 101 or " * (LONGEST_TEXT // 10) + "AB 102",
        "(" * (DEEPEST_NESTING + 1) + "AB 101" + ")" * (DEEPEST_NESTING + 1),
        "one of " * 100 + "AB 101",
        " ".join(f"AB {100 + n}. Or CD {100 + n}." for n in range(60)),
    ],
    ids=["long", "brackets", "choices", "alternating"],
)
def test_oversized_text_is_left_for_a_person(text):
    assert sketch(parse_prerequisites(text)) == "unread"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "C in AB 101 and one of CD 11, 12",
            "AB 101 (C or better) and (CD 11 (C or better) or CD 12 (C or better))",
        ),
        ("6 credits of 200-level HIS", "6 credits from HIS at the 200 level"),
        (
            "AB 11, AB 12, or consent",
            "(AB 11 and AB 12) (the wording may also allow fewer of these) or consent",
        ),
    ],
)
def test_rules_are_worded_plainly(text, words):
    assert in_words(parse_prerequisites(text)) == words
