import pytest

from data.errors import InvalidInputError
from data.storage.cohort import load_cohort
from tools.access import OPERATOR
from tools.importing import import_folder, last_import

FILES = {
    "institution.yaml": "name: Test College\ncurrent_term: Fall 2025\n",
    "courses.csv": "code,title,credits,description\nCS 101,Programming,3,Loops.\nCS 201,Lists,4,\n",
    "students.csv": "student,name,advisor\nS1,One,A1\nS2,Two,A2\n",
    "offerings.csv": "course,term\nCS 101,Fall 2025\nCS 201,Spring 2026\n",
    "grade_distributions.csv": "course,term,A,F\nCS 101,Fall 2024,9,1\nCS 101,Fall 2024,5,0\n",
    "transcripts.csv": "student,course,term,grade\n"
    "S1,CS 101,Fall 2025,\nS1,ma100,Fall 2025,\nS2,CS 101,Fall 2024,B\n",
}


def contents(cairn):
    """All imported data, in a form that can be compared."""
    catalog = cairn.campus.catalog
    with cairn.database.read() as session:
        cohort = load_cohort(session, catalog)
    frames = (
        *(catalog.offerings, catalog.distributions, cohort.students, cohort.attempts),
        *(cohort.participations, cohort.activity, cohort.events),
    )
    return (
        catalog.institution.model_dump(),
        {code: course.model_dump() for code, course in catalog.courses.items()},
        [program.model_dump() for program in catalog.programs],
        {key: each.model_dump() for key, each in catalog.opportunities.items()},
        [sorted(frame.rows(), key=str) for frame in frames],
    )


def grades(cairn, student):
    return {each.course: each.grade for each in cairn.context(OPERATOR, student).record.attempts}


def test_importing_twice_changes_nothing(make_cairn):
    once = contents(make_cairn(FILES))
    assert contents(make_cairn(FILES)) == once


def test_a_new_grade_replaces_only_its_own_row(make_cairn):
    make_cairn(FILES)
    cairn = make_cairn({"transcripts.csv": "student,course,term,grade\ns1,cs101,2025-fa,A\n"})
    assert grades(cairn, "S1") == {"CS 101": "A", "ma100": ""}
    assert grades(cairn, "S2") == {"CS 101": "B"}


def test_replacing_transcripts_drops_a_dropped_course(make_cairn, write_folder):
    cairn = make_cairn(FILES)
    folder = write_folder({"transcripts.csv": "student,course,term,grade\nS1,CS 101,Fall 2025,A\n"})
    import_folder(cairn, folder, replace_transcripts=True)
    assert (grades(cairn, "S1"), grades(cairn, "S2")) == ({"CS 101": "A"}, {"CS 101": "B"})


def test_a_partial_file_keeps_the_columns_that_it_lacks(make_cairn):
    make_cairn(FILES)
    cairn = make_cairn(
        {
            "courses.csv": "code,title\nCS 101,Coding\nMA 100,Algebra\n",
            "students.csv": "student,program\nS1,CS\n",
        }
    )
    course, record = cairn.campus.catalog.course("CS 101"), cairn.context(OPERATOR, "S1").record
    assert (course.title, course.description) == ("Coding", "Loops.")
    assert (record.name, record.programs, record.advisors) == ("One", ("CS",), ("A1",))
    assert "MA 100" in grades(cairn, "S1")


@pytest.mark.parametrize(
    "files",
    [
        {
            "courses.csv": "code,title\nCS 9,New\n",
            "transcripts.csv": "student,course,grade\nS1,A,Z",
        },
        {"institution.yaml": "grades: {range: [0, 10]}"},
        {"institution.yaml": "current_term: 7"},
    ],
)
def test_a_refused_import_changes_nothing(make_cairn, files):
    before = contents(cairn := make_cairn(FILES))
    with pytest.raises(InvalidInputError):
        make_cairn(files)
    assert contents(cairn) == before


def test_a_preview_reports_what_an_import_would_and_stores_nothing(cairn, write_folder):
    folder = write_folder(FILES)
    preview = import_folder(cairn, folder, preview=True)
    assert not cairn.has_data
    assert import_folder(cairn, folder) == preview == last_import(cairn)
