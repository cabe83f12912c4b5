import pytest

from data.storage.records import load_records
from tools.warnings import lms_warnings

TRANSCRIPTS = """student,course,term,grade
S,BIO 100,Spring 2025,F
S,BIO 100,Fall 2025,
S,ART 100,Spring 2025,B
T,BIO 100,Fall 2025,
"""


@pytest.fixture
def warnings_for(make_cairn):
    """The class's rows reach 20 October."""

    def find(*rows, course="BIO 100", classmate="submitted"):
        events = "".join(f"S,{course},2025-{row}\n" for row in rows)
        cairn = make_cairn(
            {
                "transcripts.csv": TRANSCRIPTS,
                "lms_events.csv": "student,course,date,kind,item,score\n"
                f"T,{course},2025-10-20,{classmate},Other,\n{events}",
            }
        )
        catalog = cairn.campus.catalog
        with cairn.database.read() as session:
            found = lms_warnings(session, catalog, load_records(session, catalog, ["S"]).values())
        assert list(found) == ["S"]
        return {warning.kind: warning.text for warning in found["S"]}

    return find


def test_work_on_time_and_work_not_yet_due_raise_nothing(warnings_for):
    rows = ("10-10,due,Essay,", "10-10,submitted,Essay,", "10-20,due,Quiz,", "11-01,due,Exam,")
    assert warnings_for(*rows) == {}


def test_missing_work_is_named_as_of_the_export(warnings_for):
    assert warnings_for("10-10,due,Essay,") == {
        "missing": "BIO 100: Essay not handed in as of 20 October, past due."
    }


def test_a_mark_shows_that_work_was_handed_in_unless_it_is_zero(warnings_for):
    rows = ("10-01,due,Lab,", "10-05,graded,Lab,70", "10-10,due,Essay,", "10-15,graded,Essay,0")
    assert warnings_for(*rows)["missing"].startswith("BIO 100: Essay not")


def test_late_work_is_named_unless_the_deadline_was_extended(warnings_for):
    rows = ("10-10,due,Essay,", "10-12,submitted,Essay,")
    assert warnings_for(*rows) == {"late": "BIO 100: Essay handed in late."}
    assert warnings_for(*rows, "10-13,due,Essay,") == {}


def test_falling_scores_are_noticed(warnings_for):
    rows = (f"10-0{day},graded,Quiz {day},{score}" for day, score in enumerate((90, 80, 60, 50), 1))
    assert warnings_for(*rows) == {
        "falling": "BIO 100: the last two scores average 55, down from 85."
    }


def test_silence_is_noticed_while_the_class_goes_on(warnings_for):
    assert "since 1 October" in warnings_for("10-01,view,,", classmate="view")["inactive"]


def test_an_earlier_attempt_and_a_finished_course_raise_nothing(warnings_for):
    assert warnings_for("03-10,due,Essay,") == {}
    assert warnings_for("10-10,due,Essay,", course="ART 100") == {}


def test_without_a_deadline_work_is_missing_three_days_after_most_handed_it_in(warnings_for):
    assert "though most of the class has" in warnings_for("10-16,expected,Essay,")["missing"]
    assert warnings_for("10-17,expected,Essay,") == {}
