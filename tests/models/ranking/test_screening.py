from dataclasses import replace

import pytest

from data.records import Profile
from models.degree.transcript import Transcript
from models.ranking.need import Needs
from models.ranking.screening import Bar, Screen

FILES = {
    "institution.yaml": "current_term: Fall 2025\ngraduate_level: 500\n",
    "courses.csv": """code,title,credits,prerequisites,same_as,excludes
GEO 090,Maps,3,,,
GEO 110,Rocks,3,,EAR 110,
EAR 110,Rocks,3,,,
GEO 210,Minerals,3,GEO 110 or GEO 090,,
GEO 220,Soils,3,GEO 210,SOIL 220,
SOIL 220,Soils,3,GEO 210,,
GEO 230,Field Methods,3,,,GEO 231
GEO 231,Field Methods for Visitors,3,,,
GEO 240,Glaciers,3,,,
GEO 250,Colloquium,0,,,
GEO 260,Caves,3,,,
GEO 270,Ethics of Mining,3,,,
GEO 271,Ethics of Water,3,,,
GEO 310,Geochemistry,3,GEO 220 and CHEM 100,,
GEO 399,Independent Study,3,,,
GEO 510,Mantle Dynamics,3,,,
CHEM 100,Chemistry,3,,,
""",
    "programs/geology.yaml": """code: GEO
name: Geology
requirements:
  - {name: Core, all: [GEO 110, GEO 220, GEO 230, GEO 310]}
  - {name: Ethics, any: [GEO 270, GEO 271]}
""",
    "students.csv": "student,program\nA,GEO\n",
    "transcripts.csv": """student,course,term,grade
A,GEO 110,Spring 2025,B
A,GEO 210,Fall 2025,
A,GEO 260,Spring 2026,
""",
}


@pytest.fixture
def screen_for(make_dataset):
    codes = [line.split(",")[0] for line in FILES["courses.csv"].splitlines()[1:]]
    timetable = [f"{code},Spring 2026\n" * (code != "GEO 240") for code in codes]
    timetable += [f"{code},Fall 2025\n" for code in codes]
    dataset = make_dataset(FILES | {"offerings.csv": "course,term\n" + "".join(timetable)})

    def make(this_term=False, **profile):
        record = replace(dataset.records()["A"], profile=Profile(**profile))
        calendar = dataset.catalog.calendar
        term = calendar.current if this_term else calendar.next
        return Screen(Transcript(dataset.catalog, record), term, this_term)

    return make


def test_each_rule_closes_its_course_and_says_why(screen_for):
    screen = screen_for()
    closed = {
        "GEO 090": Bar.OUTGROWN,
        "GEO 110": Bar.ON_RECORD,
        "EAR 110": Bar.ON_RECORD,
        "GEO 210": Bar.ON_RECORD,
        "GEO 231": Bar.FORFEITS,
        "GEO 240": Bar.NOT_RUNNING,
        "GEO 250": Bar.NO_CREDIT,
        "GEO 260": Bar.REGISTERED,
        "GEO 310": Bar.PREREQUISITE,
        "GEO 399": Bar.ARRANGED,
        "GEO 510": Bar.GRADUATE,
    }
    assert {code: bar for code in screen.catalog.courses if (bar := screen.bar(code))} == closed
    assert all(code in screen.why_closed(code) for code in closed)


def test_a_cross_listed_course_appears_once_under_the_code_that_the_degree_uses(screen_for):
    assert screen_for().open(["SOIL 220", "GEO 220"]) == ["GEO 220"]


def test_turning_a_course_down_or_reporting_it_covers_its_twins(screen_for):
    assert screen_for(dismissed=["SOIL 220"]).bar("GEO 220") is Bar.DISMISSED
    assert screen_for(self_reported=["SOIL 220"]).bar("GEO 220") is Bar.REPORTED


def test_a_passed_course_is_not_offered_again_under_an_unlinked_code(make_dataset):
    dataset = make_dataset(
        {
            "courses.csv": "code,title,description\n"
            "KIN 247,Sport Psychology,Motivation and anxiety in athletes.\n"
            "HK 242,Sport Psychology,Motivation and anxiety in young athletes.\n"
            "PSY 300,Sport Psychology,Crowds at stadiums.\n",
            "transcripts.csv": "student,course,term,grade\nA,KIN 247,Fall 2020,B\n",
        }
    )
    catalog = dataset.catalog
    screen = Screen(Transcript(catalog, dataset.records()["A"]), catalog.calendar.next)
    assert screen.open(catalog.courses) == ["PSY 300"]
    assert "same course as KIN 247" in screen.why_closed("HK 242")


def test_without_a_major_a_category_that_few_courses_meet_comes_first(make_dataset):
    rows = [f"ART {100 + n},Art {n},,Humanities" for n in range(12)]
    rows += ["WRT 100,Essays,Meets the General Education Criteria for: Composition,"]
    courses = "\n".join(["code,title,description,attributes", *rows])
    dataset = make_dataset({"courses.csv": courses, "students.csv": "student\nA"})
    catalog = dataset.catalog
    screen = Screen(Transcript(catalog, dataset.records()["A"]), catalog.calendar.next)
    needs = Needs(screen, list(catalog.courses)).of
    assert max(needs, key=lambda code: needs[code].value) == "WRT 100"
    assert needs["WRT 100"].evidence == "It counts as Composition."
    assert needs["ART 100"].evidence == "It counts as Humanities."


def test_a_course_under_way_is_no_prerequisite_in_its_own_term(screen_for):
    assert screen_for(this_term=True).bar("GEO 220") is Bar.PREREQUISITE


def test_need_is_greatest_where_later_requirements_wait(screen_for):
    screen = screen_for()
    needs = Needs(screen, screen.open(screen.catalog.courses)).of
    order = sorted(needs, key=lambda code: -needs[code].value)
    assert order == ["GEO 220", "GEO 230", "GEO 270", "GEO 271", "CHEM 100"]
    assert "on the way to GEO 310" in needs["CHEM 100"].evidence
    assert "GEO 271" in needs["GEO 270"].choice
