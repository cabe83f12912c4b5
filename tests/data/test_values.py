from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.codes import code_key
from data.errors import InvalidInputError
from data.grading import GradeScale
from data.readers import values
from data.readers.markup import plain_text


@given(
    st.from_regex(r"[A-Z]{2,5}", fullmatch=True),
    st.integers(1, 9999),
    st.sampled_from(["", " ", "\u00a0", "  ", "-", "\u202f"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_codes_match_whatever_their_case_and_spacing(subject, number, gap, case):
    assert code_key(case(f" {subject}{gap}{number} ")) == code_key(f"{subject} {number}")
    assert code_key(f"{subject}{gap}{number + 1}") != code_key(f"{subject} {number}")


@given(st.integers(0, 10**9), st.sampled_from([",", ".", " ", ""]))
def test_counts_read_with_any_thousands_separator(number, separator):
    assert values.count(f"{number:,}".replace(",", separator)) == number


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)))
def test_a_date_reads_the_same_in_each_unambiguous_form(day):
    forms = {"%Y-%m-%d": None, "%d %b %Y": None, "%B %d, %Y": None}
    for form, order in (forms | {"%d/%m/%Y": "DMY", "%m/%d/%Y": "MDY"}).items():
        assert values.date_reader([], order)(day.strftime(form)) == day


def test_another_row_settles_whether_days_come_first():
    assert values.date_reader(["25/03/2026"], None)("01/02/2026") == date(2026, 2, 1)
    with pytest.raises(InvalidInputError, match="date_order"):
        values.date_reader(["03/04/2026"], None)("01/02/2026")
    with pytest.raises(InvalidInputError, match="not a date"):
        values.date_reader([], None)("March")


def test_times_and_days_read_as_timetables_write_them():
    times = ["2:30 PM", "14.30", "1430", "12 am", "TBA"]
    assert list(map(values.time_of_day, times)) == ["14:30", "14:30", "14:30", "00:00", ""]
    days = ["TuTh", "TTh", "TR", "Mon/Wed", "Sat, Sun"]
    assert list(map(values.weekdays, days)) == ["TR", "TR", "TR", "MW", "SU"]


def test_grades_read_as_typed_and_never_off_the_scale():
    assert [GradeScale().read(text) for text in (" b +", "A\u2212", "w")] == ["B+", "A-", "W"]
    assert GradeScale(range=(0, 10)).read("7,50") == "7.5"
    for scale, text in ((GradeScale(), "Z"), (GradeScale(range=(0, 10)), "11")):
        with pytest.raises(InvalidInputError, match="not a grade"):
            scale.read(text)


def test_markup_becomes_lines_and_plain_comparisons_stay():
    posting = "<p>Build <b>tools</b></p><script>x()</script><ul><li>R&amp;D</li></ul>"
    assert plain_text(posting) == "Build tools\nR&D"
    assert plain_text("for n < 5 and m > 2") == "for n < 5 and m > 2"
