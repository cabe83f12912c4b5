import pytest

from models.degree.planning.planner import plan
from models.degree.planning.preferences import Preferences
from models.degree.planning.request import Request
from models.degree.transcript import Transcript

CODES = [f"TIN {number}" for number in range(101, 109)]


@pytest.fixture
def planned(make_dataset):
    dataset = make_dataset(
        {
            "institution.yaml": "current_term: Fall 2028\ncredits_per_term: {max: 6}",
            "courses.csv": "code,title\n" + "".join(f"{code},Title\n" for code in CODES),
            "students.csv": "student,program\nS,TIN\n",
            "programs/tin.yaml": "code: TIN\nname: Tin\n"
            "requirements: [{name: Any four, courses: 4, from: [TIN *]}]",
        }
    )
    transcript = Transcript(dataset.catalog, dataset.records()["S"])
    return lambda wishes: list(
        plan(transcript, Request(transcript.programs), wishes).terms.values()
    )


@pytest.mark.parametrize("liked", [CODES[::2], CODES[4:]])
def test_among_equal_plans_the_courses_that_suit_are_chosen(planned, liked):
    first, second = planned(Preferences(suits=dict.fromkeys(liked, 1.0)))
    assert sorted(first + second) == liked


def plan_of(make_dataset, courses, requirements, wishes, taken=""):
    dataset = make_dataset(
        {
            "institution.yaml": "current_term: Fall 2028\ncredits_per_term: {max: 6}",
            "courses.csv": f"code,title,same_as\n{courses}",
            "students.csv": "student,program\nS,TIN\n",
            "transcripts.csv": f"student,course,grade\n{taken}",
            "programs/tin.yaml": f"code: TIN\nname: Tinsmithing\nrequirements: [{requirements}]",
        }
    )
    transcript = Transcript(dataset.catalog, dataset.records()["S"])
    return list(plan(transcript, Request(transcript.programs), wishes).terms.values())


def test_the_most_advanced_courses_are_not_all_left_to_the_end(make_dataset):
    codes = ["ART 101", "MUS 101", "TIN 401", "ORE 401"]
    courses, core = "".join(f"{x},Title,\n" for x in codes), f"{{name: Core, all: {codes}}}"
    terms = plan_of(make_dataset, courses, core, Preferences())
    assert [sum(code.endswith("401") for code in each) for each in terms] == [1, 1]


def test_an_advanced_student_is_not_sent_to_an_introduction_to_their_own_field(make_dataset):
    courses = "TIN 301,Solder,\nTIN 101,Cans,ORE 101\nORE 101,Cans,\n"
    courses += "ART 101,Tinsmithing for Artists,\nMUS 101,Song,\n"
    wishes = Preferences(suits={"ORE 101": 1.0, "ART 101": 1.0})
    elective = "{name: Any, courses: 1, from: ['* 1xx']}"
    assert plan_of(make_dataset, courses, elective, wishes, "S,TIN 301,A") == [["MUS 101"]]


@pytest.mark.parametrize("other", CODES[1:4])
def test_hard_courses_go_in_different_terms(planned, other):
    hardness = dict.fromkeys(CODES, 0) | {CODES[0]: 2, other: 2}
    terms = planned(Preferences(dict.fromkeys(CODES[:4], 1.0), hardness))
    assert [sum(hardness[code] for code in courses) for courses in terms] == [2, 2]
