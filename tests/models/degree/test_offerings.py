import pytest

from models.degree.offerings import Offerings

YEARS = range(2025, 2029)
RAN = {
    "EVE 100": [f"{season} {year}" for year in YEARS for season in ("Spring", "Fall")],
    "EVE 101": [f"{season} {year}" for year in YEARS for season in ("Spring", "Fall")],
    "EVE 102": ["Spring 2028", "Spring 2029"],
    "AUT 100": [f"Fall {year}" for year in YEARS],
    "ODD 100": ["Fall 2025", "Fall 2027"],
    "MOV 100": ["Fall 2025", "Fall 2026", "Fall 2027", "Spring 2028"],
    "END 100": ["Fall 2025", "Fall 2026"],
    "NEW 100": ["Fall 2028"],
}


@pytest.fixture
def timetable(make_dataset):
    def make(ran):
        rows = "".join(f"{code},{term}\n" for code, terms in ran.items() for term in terms)
        files = {
            "institution.yaml": "current_term: Fall 2028",
            "courses.csv": "code,title\n" + "".join(f"{code},Title\n" for code in RAN),
        }
        offered = {"offerings.csv": f"course,term\n{rows}"} if rows else {}
        found = Offerings(make_dataset(files | offered).catalog)
        return lambda code, term: found.basis(code, found.calendar.parse(term))

    return make


def test_the_future_is_projected_from_each_courses_rhythm(timetable):
    basis = timetable(RAN)
    terms = ("Fall 2029", "Spring 2030", "Fall 2030")
    assert {code: [bool(basis(code, term)) for term in terms] for code in list(RAN)[3:]} == {
        "AUT 100": [True, False, True],
        "ODD 100": [True, False, False],
        "MOV 100": [False, True, False],
        "END 100": [False, False, False],
        "NEW 100": [True, False, True],
    }


def test_a_timetable_that_is_barely_begun_rules_nothing_out(timetable):
    basis = timetable(RAN)
    assert basis("EVE 102", "Spring 2029") == "confirmed"
    assert basis("EVE 100", "Spring 2029") == "projected"


def test_a_published_timetable_overrules_the_past(timetable):
    basis = timetable(RAN | {code: [*RAN[code], "Spring 2029"] for code in ("EVE 101", "MOV 100")})
    assert basis("EVE 100", "Spring 2029") is None


def test_a_season_with_no_timetable_on_file_is_open(timetable):
    assert timetable({})("END 100", "Fall 2029") == "unknown"
    assert timetable({"AUT 100": RAN["AUT 100"]})("NEW 100", "Spring 2029") == "unknown"
