import pytest

from data.errors import InvalidInputError, NotFoundError

COLLEGE = {
    "institution.yaml": """
        current_term: Fall 2030
        seasons: [Spring, Fall]
        offices: {registrar: {name: Records Office, contact: records@example.edu}}
    """,
    "courses.csv": """code,title,credits,description,prerequisites,attributes
GEO 100,Reading Geology,3,Rocks and maps. Same as ENV 100.,,Nat Sci & Tech
ENV 100,Reading Geology,3,Same as GEO 100. See GEO 100.,,Nat Sci & Tech
GEO 200,Minerals,4,Crystals.,C or better in GEO 100,
GEO 210,Fossils,3,Old life. Credit is not given for both GEO 210 and BIO 210.,GEO 100,
GEO 300,Field Camp,1 to 6,Six weeks outdoors. May be repeated.,"Two of GEO 200, 210, BIO 210",
BIO 210,Evolution,3,Descent. Restricted to Biology majors.,,Nat Sci & Tech
SOC 100,Cities,,Urban life.,,Social & Beh Sci
""",
    "offerings.csv": """course,term,instructor,days,start,end,mode
GEO 100,Spring 2030,Ada Flint,,,,
GEO 100,Fall 2030,Bo Shale,MW,09:00,10:15,in person
GEO 100,Spring 2031,Ada Flint,MWF,09:00,09:50,in person
GEO 200,Fall 2029,Ada Flint,,,,
GEO 200,Fall 2030,Ada Flint,TR,14:00,15:15,in person
GEO 210,Spring 2031,Bo Shale,TR,11:00,12:15,in person
BIO 210,Spring 2031,Cy Fern,,,,online
""",
    "grade_distributions.csv": """course,term,instructor,A,B,F,W
GEO 100,Spring 2030,Ada Flint,10,10,0,2
ENV 100,Spring 2030,Ada Flint,5,5,0,0
GEO 200,Fall 2029,Ada Flint,1,1,1,0
""",
    "programs/geo.yaml": """
        code: GEOL
        name: Geology
        requirements:
          - {name: Core, all: [GEO 100, GEO 200]}
          - {name: Technical electives, credits: 3, from: [GEO 210, GEO 3xx]}
    """,
    "students.csv": "student,program\nS1,GEOL\n",
    "transcripts.csv": "student,course,term,grade\nS1,ENV 100,Spring 2030,B\n",
}


@pytest.fixture
def college(make_cairn):
    return make_cairn(COLLEGE)


def codes(result):
    return [item.course for item in result.items]


def test_the_first_sentence_answers_the_aspect_asked(college):
    cases = [
        ({"course": "geo200"}, "is a 200-level course worth 4 credits: Crystals"),
        ({"course": "ENV 100"}, "Rocks and maps"),
        ({"course": "GEO 300", "aspect": "credits"}, "is worth 1 to 6 credits"),
        ({"course": "GEO 200", "aspect": "level"}, "is at the 200 level"),
        ({"course": "GEO 200", "aspect": "prerequisites"}, "needs GEO 100 (C or better)"),
        ({"course": "ENV 100", "aspect": "unlocks"}, "GEO 200 (Minerals) and GEO 210 (Fossils)"),
        ({"course": "GEO 200", "aspect": "terms"}, "usually runs in Fall"),
        ({"course": "GEO 200", "aspect": "terms", "term": "spring"}, "No, GEO 200"),
        ({"course": "GEO 210", "aspect": "terms", "term": "spring"}, "Yes, GEO 210"),
        ({"course": "GEO 100", "aspect": "instructors"}, "taught by Ada Flint in Spring 2031"),
        ({"course": "GEO 100", "instructor": "Professor Shale"}, "Yes, Bo Shale"),
        ({"course": "GEO 200", "instructor": "Shale"}, "No, I have no record"),
        ({"course": "GEO 100", "aspect": "times", "term": "this term"}, "Mon/Wed 09:00-10:15"),
        ({"course": "GEO 100", "aspect": "size"}, "About 32 students"),
        ({"course": "GEO 100", "aspect": "grades"}, "(3.50) over 30 published grades"),
        ({"course": "GEO 210", "aspect": "attributes"}, "Technical electives requirement"),
        ({"course": "GEO 100", "aspect": "same_as"}, "the same course as ENV 100"),
        ({"course": "GEO 300", "aspect": "repeat"}, "may be repeated"),
    ]
    for arguments, expected in cases:
        result = college.call("describe_course", arguments)
        assert expected in result.summary.split(". ")[0], arguments
        assert not result.declined
        assert result.cards()[0].course == result.course


def test_what_the_data_lacks_is_declined_with_whom_to_ask(college):
    for course, aspect, whom in [
        ("SOC 100", "credits", "records@example.edu"),
        ("SOC 100", "times", "records@example.edu"),
        ("SOC 100", "instructors", "the department"),
        ("SOC 100", "other", "the instructor"),
        ("GEO 200", "grades", "Records Office"),  # Three grades are too few to show.
        ("GEO 200", "size", "Records Office"),
    ]:
        result = college.call("describe_course", {"course": course, "aspect": aspect})
        assert result.declined and whom in result.summary, (course, aspect)


def test_class_sizes_from_transcripts_cover_at_least_five_students(make_cairn):
    rows = [f"S{n},AB 100,{'Fall' if n < 6 else 'Spring'} 2029,A" for n in range(10)]
    cairn = make_cairn({"transcripts.csv": "\n".join(["student,course,term,grade", *rows])})
    result = cairn.call("describe_course", {"course": "AB 100", "aspect": "size"})
    assert result.size == {"Fall 2029": 6}


def test_the_rule_uses_only_all_and_any(college):
    def rule(course):
        return college.call("describe_course", {"course": course}).prerequisites.rule

    first, second, third = ({"course": code} for code in ("GEO 200", "GEO 210", "BIO 210"))
    pairs = [[first, second], [first, third], [second, third]]
    assert rule("GEO 300") == {"any": [{"all": pair} for pair in pairs]}
    assert rule("GEO 200") == {"course": "GEO 100", "min_grade": "C"}
    assert rule("GEO 100") is None


def test_a_student_hears_where_they_stand(college):
    def ask(course, aspect="prerequisites"):
        return college.call("describe_course", {"course": course, "aspect": aspect}, student="S1")

    assert (ask("GEO 100").status, ask("GEO 200").status) == ("passed", "yes")
    assert "You still need" in ask("GEO 300").summary
    assert "would not open any of them by itself" in ask("GEO 200", "unlocks").summary


def test_each_filter_narrows_the_list(college):
    cases = [
        ({"subjects": "geology", "min_level": 200}, ["GEO 200", "GEO 210", "GEO 300"]),
        ({"subjects": ["env"]}, ["ENV 100"]),
        ({"exclude_subjects": ["GEO"]}, ["BIO 210", "SOC 100"]),
        ({"level": 100, "exclude": ["env100"]}, ["SOC 100"]),
        ({"credits": 4}, ["GEO 200", "GEO 300"]),
        ({"max_credits": 2}, ["GEO 300"]),
        ({"attribute": "natural science"}, ["BIO 210", "GEO 100"]),
        ({"attribute": "gen ed", "level": 100}, ["GEO 100", "SOC 100"]),
        ({"requirement": "tech electives"}, ["GEO 210", "GEO 300"]),
        ({"requirement": "my major", "max_level": 100}, ["GEO 100"]),
        ({"requires": "ENV 100"}, ["GEO 200", "GEO 210"]),
        ({"no_prerequisites": True, "level": 200}, ["BIO 210"]),
        ({"term": "spring", "level": 200}, ["BIO 210", "GEO 210"]),
        ({"terms": ["spring", "this term"], "level": 200}, ["BIO 210", "GEO 200", "GEO 210"]),
        ({"terms": ["spring", "this term"], "runs": "all"}, ["GEO 100"]),
        ({"term": "this term", "runs": "only"}, ["GEO 200"]),
        ({"required": True}, ["GEO 200"]),
        ({"requirement": "required courses"}, ["GEO 200"]),
        ({"instructor": "flint"}, ["GEO 100", "GEO 200"]),
        ({"instructor": "Dr. Shalle", "term": "spring"}, ["GEO 210"]),
        ({"days": "Tuesdays and Thursdays"}, ["GEO 200", "GEO 210"]),
        ({"avoid_days": "F", "term": "spring"}, ["GEO 210"]),
        ({"starts_after": "10 am", "ends_before": "1 pm"}, ["GEO 210"]),
        ({"mode": "online"}, ["BIO 210"]),
        ({"eligible": True}, ["GEO 200", "GEO 210", "SOC 100"]),
    ]
    for arguments, expected in cases:
        result = college.call("search_catalog", arguments | {"order": "code"}, student="S1")
        assert codes(result) == expected, arguments
        assert result.summary.startswith(f"I found {len(expected)} ")


def test_pages_count_a_cross_listed_course_once(college):
    first = college.call("search_catalog", {"limit": 4})
    rest = college.call("search_catalog", {"offset": 4})
    assert first.total == len({*codes(first), *codes(rest)}) == 6
    assert "ENV 100" not in codes(first) + codes(rest)


def test_lists_can_be_ordered_and_asked_about(college):
    largest = college.call("search_catalog", {"order": "largest"})
    assert largest.figures == {"GEO 100": "about 32 students a term"}
    assert codes(largest)[0] == "GEO 100"
    assert codes(college.call("search_catalog", {"order": "most_credits"}))[0] == "GEO 200"
    answer = college.call("search_catalog", {"subjects": ["BIO"], "aspect": "instructors"})
    assert "Cy Fern for BIO 210" in answer.summary


def test_a_filter_that_the_data_cannot_support_is_not_passed_off_as_applied(make_cairn):
    cairn = make_cairn({"courses.csv": COLLEGE["courses.csv"]})
    assert cairn.call("search_catalog", {"days": "MW"}).declined
    result = cairn.call("search_catalog", {"days": "MW", "subjects": ["SOC"]})
    assert codes(result) == ["SOC 100"]
    assert "MW" not in result.summary and result.summary.startswith("I have no meeting days")


def test_unknown_names_get_a_plain_error(college):
    with pytest.raises(NotFoundError, match="Try one of: Nat Sci & Tech"):
        college.call("search_catalog", {"attribute": "juggling"})
    with pytest.raises(NotFoundError, match="No instructor"):
        college.call("search_catalog", {"instructor": "Nobody"})
    with pytest.raises(NotFoundError, match="Did you mean"):
        college.call("describe_course", {"course": "GEO 201"})
    with pytest.raises(InvalidInputError, match="two different courses"):
        college.call("compare_courses", {"courses": ["GEO 100", "geo100"]})


def test_topics_are_found_by_meaning_and_can_be_avoided(shared_demo):
    def search(**arguments):
        return shared_demo.call("search_catalog", arguments).items

    assert "Database" in search(topic="storing data in SQL tables")[0].title
    assert search(topic="xqzzv blorp") == []
    alike = [item.course for item in search(like="CS 440")]
    assert alike and "CS 440" not in alike
    left = search(avoid=["heavy math"], limit=200)
    assert left and not any("MATH" in item.course + item.needs for item in left)


def test_complexity_comes_from_the_model(shared_demo):
    found = shared_demo.call("search_catalog", {"complexity": "high", "limit": 3})
    assert {shared_demo.call("rate_complexity", {"course": x}).level for x in codes(found)} == {
        "high"
    }
    easy = codes(shared_demo.call("search_catalog", {"order": "easiest"}))[0]
    arguments = {"courses": [easy, found.items[0].course], "aspect": "complexity"}
    comparison = shared_demo.call("compare_courses", arguments, student="D5")
    assert comparison.summary.startswith(f"{found.items[0].course} is harder")
    assert comparison.items[1].grade_range


def test_rules_and_timetable_come_before_degree_need(college):
    def better(term):
        arguments = {"courses": ["GEO 200", "GEO 210", "GEO 300"], "term": term}
        return college.call("compare_courses", arguments, student="S1")

    assert better("Fall 2031").better_fit == "GEO 200"
    assert better("Spring 2031").better_fit == "GEO 210"
    assert "GEO 200 is not expected in Spring 2031" in better("Spring 2031").summary


def test_a_comparison_says_how_the_courses_are_related(college):
    def first_sentence(*courses, **more):
        result = college.call("compare_courses", {"courses": list(courses), **more})
        return result.summary.split(". ")[0]

    assert "same course" in first_sentence("GEO 100", "ENV 100")
    assert "only one of them earns credit" in first_sentence("GEO 210", "BIO 210")
    assert "ENV 100 comes before GEO 300" in first_sentence("GEO 300", "ENV 100", aspect="order")
    assert "one of several ways" in first_sentence("GEO 300", "GEO 200", aspect="order")


def test_a_course_behind_only_one_alternative_does_not_have_to_come_first(make_cairn):
    rules = ["A 1,,", "A 2,,A 1", "A 3,,", "A 4,,A 2 or A 3", "A 5,,A 2 or consent of instructor"]
    rows = "\n".join(rules).replace("A ", "ART 10")
    cairn = make_cairn({"courses.csv": f"code,title,prerequisites\n{rows}\n"})

    def answer(course, other):
        arguments = {"course": course, "other": other, "aspect": "prerequisites"}
        return cairn.call("describe_course", arguments).summary

    assert answer("ART 104", "ART 101").startswith("The catalogue does not ask for ART 101 before")
    assert answer("ART 105", "ART 101").startswith("ART 101 comes before ART 105: it is among")
    assert answer("ART 101", "ART 102").startswith("ART 101 comes before ART 102: it is a pre")


def test_grades_by_instructor_leave_out_classes_too_small_to_hide_anyone(college):
    def ask(course):
        return college.call("describe_course", {"course": course, "aspect": "grades_by_instructor"})

    assert "Ada Flint (3.50)" in ask("GEO 100").summary
    assert ask("GEO 200").declined
