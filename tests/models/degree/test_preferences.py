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


@pytest.mark.parametrize("other", CODES[1:4])
def test_hard_courses_go_in_different_terms(planned, other):
    hardness = dict.fromkeys(CODES, 0) | {CODES[0]: 2, other: 2}
    terms = planned(Preferences(dict.fromkeys(CODES[:4], 1.0), hardness))
    assert [sum(hardness[code] for code in courses) for courses in terms] == [2, 2]
