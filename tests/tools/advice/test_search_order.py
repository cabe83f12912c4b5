from contextlib import closing

import pytest

from tests.conftest import settings_for
from tools.importing import import_folder
from tools.service import Cairn
from tools.training import train

# Each course's title, and its counts of A and of D.
COURSES = {
    "AB 100": ("Independent Study", 900, 0),
    "AB 101": ("Horses", 4, 26),
    "AB 102": ("Calculus", 600, 1400),
    "AB 103": ("Film", 1900, 100),
    **{f"AB {110 + n}": (f"Survey {n}", 150 + 20 * n, 150 - 10 * n) for n in range(8)},
}
FILES = {
    "courses.csv": "code,title\n" + "".join(f"{x},{each[0]}\n" for x, each in COURSES.items()),
    "grade_distributions.csv": "course,term,A,D\n"
    + "".join(f"{code},Fall 2020,{a},{d}\n" for code, (_, a, d) in COURSES.items()),
}


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with closing(Cairn(settings_for(tmp_path_factory.mktemp("home")))) as cairn:
        import_folder(cairn, folder)
        train(cairn.database, cairn.campus, ["complexity"])
        yield lambda **arguments: cairn.call("search_catalog", arguments | {"limit": 20})


def titles(result):
    return [item.title for item in result.items]


@pytest.mark.parametrize("order", ["hardest", "lowest_grades"])
def test_one_small_class_with_low_grades_does_not_lead(search, order):
    result = search(order=order)
    assert titles(result)[0] == "Calculus"
    assert "AB 102 has 2,000 grades averaging 1.90" in result.summary


@pytest.mark.parametrize("order", ["relevance", "easiest", "highest_grades"])
def test_an_arranged_course_comes_last_however_easy(search, order):
    found = titles(search(order=order))
    assert "Film" in found[:2] and found[-1] == "Independent Study"
