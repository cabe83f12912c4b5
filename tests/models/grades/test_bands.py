import pytest

from data.errors import InvalidInputError
from data.institution import Institution
from models.grades.bands import status_band

HIGH, GOOD, LOW, OWN, NO = (
    "High Recommendation", "Recommended", "Low Recommendation", "Student Decision",
    "Not Recommended",
)  # fmt: skip


def bands(points, **institution):
    return [status_band(each, Institution(**institution)) for each in points]


def test_marks_out_of_100_follow_the_published_table():
    marks = [100, 80, 79.9, 68, 67.9, 61, 60.9, 50, 49.9, 0]
    expected = [HIGH, HIGH, GOOD, GOOD, LOW, LOW, OWN, OWN, NO, NO]
    assert bands(marks, grades={"range": [0, 100], "passing": 50}) == expected


def test_another_range_anchors_fifty_at_its_pass_mark():
    grades = {"range": [1, 7], "passing": 2}
    assert bands([5, 4.9, 3.1, 2, 1.9], grades=grades) == [HIGH, GOOD, LOW, OWN, NO]


def test_letters_map_by_letter():
    assert bands([3.6, 2.7, 1.7, 0.7, 0.2]) == [HIGH, GOOD, LOW, OWN, NO]


def test_a_d_for_distinction_is_not_read_as_a_poor_grade():
    grades = {"points": {"HD": 7, "D": 6, "CR": 5, "P": 4, "F": 0}}
    assert bands([6, 4, 0], grades=grades) == [HIGH, OWN, NO]


def test_an_institution_can_set_its_own_bands():
    own = {"Go ahead": "B", "Ask your advisor": "C"}
    assert bands([3.4, 2.4, 1.0], status_bands=own) == ["Go ahead", "Ask your advisor", NO]


def test_a_band_off_the_scale_is_named():
    with pytest.raises(InvalidInputError, match=r'"Z".*status_bands'):
        bands([3], status_bands={"Fine": "Z"})
