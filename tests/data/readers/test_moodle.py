from datetime import date

import pytest

from data.errors import InvalidInputError
from data.readers.folder import read_import

HEADER = (
    'Time,"User full name","Affected user","Event context",Component,"Event name",'
    'Description,Origin,"IP address"\n'
)
NAMES = ("Ada Ash", "Bo Birch", "Cy Cedar", "Di Dogwood", "Ed Elm", "Flo Fir")
FOLDER = {
    "courses.csv": "code,title\nBIO 100,Living Things\nART 100,Drawing",
    "students.csv": "student,name\n" + "".join(f"S{n},{name}\n" for n, name in enumerate(NAMES)),
}


def line(day, name, account, event="Course viewed", context="Course: BIO100 Fall", affected="-"):
    return (
        f'"{day}/10/25, 09:15:02",{name},{affected},{context},System,{event},'
        f"\"The user with id '{account}' did something.\",web,192.0.2.1\n"
    )


def handed_in(day, name, account):
    return line(day, name, account, "A submission has been submitted.", "Assignment: Essay 1")


@pytest.fixture
def read(write_folder):
    def run(*lines, file="logs_x_20251020-0900.csv", **others):
        files = FOLDER | {f"{name}.csv": text for name, text in others.items()}
        return read_import(write_folder(files | {file: HEADER + "".join(lines)}))

    return run


def test_views_submissions_and_grades_go_to_the_student_and_staff_are_left_out(read):
    reading = read(
        line(13, "Ada Ash", 7),
        line(13, "Ada Ash", 7),
        handed_in(14, "Ada Ash", 7),
        line(15, "Tess Teacher", 2),
        line(
            15,
            "Tess Teacher",
            2,
            "The submission has been graded.",
            "Assignment: Essay 1",
            "Ada Ash",
        ),
    )
    assert reading.dataset.events.rows() == [
        ("S0", "BIO 100", date(2025, 10, 13), "view", "", None),
        ("S0", "BIO 100", date(2025, 10, 14), "submitted", "Essay 1", None),
        ("S0", "BIO 100", date(2025, 10, 15), "graded", "Essay 1", None),
    ]
    assert "Moodle user not matched" in {finding.kind for finding in reading.findings}


def test_work_is_expected_once_most_of_a_class_of_five_or_more_has_handed_it_in(read):
    lines = [handed_in(13 + n, name, n) for n, name in enumerate(NAMES[:5])]
    expected = read(*lines, line(20, "Flo Fir", 5)).dataset.events.filter(kind="expected")
    assert expected.filter(student="S5")["date"].to_list() == [date(2025, 10, 17)]
    assert (
        read(*lines[:4], line(20, "Ada Ash", 0)).dataset.events.filter(kind="expected").is_empty()
    )


def test_two_people_of_one_name_are_told_apart_only_by_moodle_id(read):
    lines = (line(13, "Ada Ash", 7), line(14, "Ada Ash", 8))
    reading = read(*lines)
    assert reading.dataset.events.is_empty()
    assert "Name shared by several people" in {finding.kind for finding in reading.findings}
    students = "student,name,Moodle ID\nS0,Ada Ash,8\nS9,Ada Ash,7"
    events = read(*lines, students=students).dataset.events
    assert {(row[0], row[2].day) for row in events.rows()} == {("S9", 13), ("S0", 14)}


def test_the_course_comes_from_the_file_name_where_the_log_does_not_name_it(read):
    events = read(handed_in(14, "Ada Ash", 7), file="logs_ART100_20251020-0900.csv").dataset.events
    assert events["course"].to_list() == ["ART 100"]
    with pytest.raises(InvalidInputError, match="names no course"):
        read(handed_in(14, "Ada Ash", 7))


def test_a_log_of_several_courses_is_refused_rather_than_guessed_at(read):
    with pytest.raises(InvalidInputError, match="several courses"):
        read(line(13, "Ada Ash", 7), line(13, "Ada Ash", 7, context="Course: Drawing"))


def test_a_bad_time_is_reported_with_its_row(read):
    with pytest.raises(InvalidInputError, match="row 3, column Time"):
        read(line(13, "Ada Ash", 7), line("xx", "Ada Ash", 7))


def test_an_empty_log_adds_nothing(read):
    assert read().dataset.events.is_empty()


def test_a_log_is_known_by_its_headers_and_not_by_its_name(read):
    reading = read(line(13, "Ada Ash", 7), file="week 9.csv", logs="kind,length\noak,3")
    assert reading.dataset.events.height == 1
    assert ("File not used", "logs.csv") in {(each.kind, each.subject) for each in reading.findings}
