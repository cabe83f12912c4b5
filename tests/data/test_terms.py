import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import InvalidInputError
from data.institution import Institution
from data.terms import Calendar

SEASONS = Calendar.build(Institution(current_term="Fall 2025"), [])
DOTTED = Calendar.build(Institution(), ["2010", "2013.2", "2012.1"])
NUMBERED = Calendar.build(Institution(), ["9", "10"])


@pytest.mark.parametrize(
    "text",
    [
        "Fall 2025", "2025-fa", "FA25", "fall '25", "2025 Fall Semester", "Autumn\u00a02025",
        "F2025", "Fall 2025 Semester", "2025-2026 Fall", "Fall 2025 (08/25/2025-12/12/2025)",
    ],
)  # fmt: skip
def test_spellings_of_one_term_agree(text):
    assert SEASONS.label(SEASONS.parse(text)) == "Fall 2025"


@pytest.mark.parametrize("text", ["S 2025", "Fall", "Summer 2025-26", "2025.1", "7", ""])
def test_an_ambiguous_or_foreign_term_is_refused(text):
    with pytest.raises(InvalidInputError):
        SEASONS.parse(text)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("202510", "Fall 2024"),
        ("2252", "Spring 2025"),
        ("2024-25 Spring", "Spring 2025"),
        ("2024-25 Summer", "Summer 2025"),
        ("Summer Session II 2024", "Summer 2024"),
    ],
)
def test_codes_academic_years_and_sessions_give_the_term_that_ran(text, term):
    codes = {"YYYY10": "Fall -1", "2YY2": "Spring", "YYYY-?? Summer": "Summer +1"}
    calendar = Calendar.build(Institution(term_codes=codes), [text])
    assert calendar.label(calendar.current) == term


def test_numbered_semesters_of_a_year_are_dotted_terms():
    calendar = Calendar.build(Institution(), ["Semester 1, 2024", "2024 S2"])
    assert [calendar.label(x) for x in (calendar.current, calendar.next)] == ["2024.2", "2025.1"]


def test_next_term_passes_over_optional_seasons():
    assert SEASONS.label(SEASONS.next) == "Spring 2026"
    assert SEASONS.label(SEASONS.after(SEASONS.next)) == "Fall 2026"
    assert SEASONS.label(SEASONS.after(SEASONS.next, also=["Summer"])) == "Summer 2026"


def test_the_latest_term_attended_is_current_unless_stated():
    assert [each.label(each.next) for each in (DOTTED, NUMBERED)] == ["2014.1", "11"]


def test_a_bare_year_among_dotted_terms_comes_before_that_years_first():
    assert DOTTED.parse("2009.2") < DOTTED.parse("2010") < DOTTED.parse("2010.1")


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        (None, "Spring 2026"),
        ("this semester", "Fall 2025"),
        ("next fall", "Fall 2026"),
        ("this fall", "Fall 2025"),
        ("last spring", "Spring 2025"),
        ("summer", "Summer 2026"),
        ("Fall 2031", "Fall 2031"),
    ],
)
def test_terms_resolve_as_people_ask_for_them(asked, meant):
    assert SEASONS.label(SEASONS.resolve(asked)) == meant


@given(st.sampled_from([SEASONS, DOTTED, NUMBERED]), st.integers(0, 40))
def test_later_terms_sort_later_and_their_labels_read_back(calendar, steps):
    term = calendar.current
    for _ in range(steps):
        term, before = calendar.after(term), term
        assert term > before
    assert calendar.parse(calendar.label(term)) == term


@given(st.sampled_from([SEASONS, DOTTED, NUMBERED]), st.text(max_size=30))
def test_any_text_is_a_term_or_a_plain_error(calendar, text):
    try:
        assert calendar.label(calendar.resolve(text))
    except InvalidInputError as error:
        assert "term" in str(error)
