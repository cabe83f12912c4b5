import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.chat import Chat
from agent.language.names import Names
from agent.language.reading import Reading
from tests.agent.conftest import D1, Talk, called
from tools.access import Caller


@pytest.fixture(scope="module")
def read(shared_demo):
    context = shared_demo.context(D1)
    names = Names(context.catalog)
    return lambda text: Reading.of(text, names, names.familiar(context.record, []))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("cs210, CS-220 and Cs\u00a0310", ["CS 210", "CS 220", "CS 310"]),
        ("stat 310 vs 320", ["STAT 310", "STAT 320"]),
        ("how hard is 310", ["CS 310"]),
        ("biology 210 or pysc 220", ["BIO 210", "PSYC 220"]),
        ("calc 3 then data strucutres", ["MATH 221", "CS 210"]),
        ("Learning How to Learn", ["PSYC 150"]),
        ("CS 300-level, 500 words, Fall 2027, 120 credits", []),
        ("machine learning courses", []),
    ],
)
def test_courses_are_found_however_they_are_typed(read, text, codes):
    assert [each.values[0] for each in read(text).mentions("course", "title")] == codes


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("no term over 13 hours", {"max_credits": "13"}),
        ("a class with a lab", {}),
        ("if I get an A minus", {"grade": "a minus"}),
        ("spring, no wait, fall", {"term": "fall"}),
        ("I work 20 hours a week", {"quantity": "true"}),
        ("don't let me fall behind", {}),
    ],
)
def test_details_are_read_only_where_they_are_meant(read, text, details):
    assert read(text).details == details


def test_the_router_sees_none_of_the_catalogues_names(read):
    masked = read("Did Prof. Okoro teach CS 310 or Genetics to Lee Varga?").masked
    assert masked == "did <instructor> teach <course> or <title> to <person>?"


@given(st.text(max_size=60))
def test_mentions_lie_inside_any_text_and_never_overlap(read, text):
    reading = read(f"cs 310 {text} calc 2")
    edges = [edge for each in reading.mentions() for edge in (each.start, each.end)]
    assert edges == sorted(edges) and edges[-1] <= len(reading.message)
    assert reading.masked and reading.clauses()


def test_chat_works_with_codes_of_any_shape(make_cairn):
    cairn = make_cairn(
        {
            "courses.csv": "code,title,credits\n1411168,Cálculo Numérico,4\nCOMP1511,Coding,6\n"
            "6.006,Algorithms,12\nPOL SCI 12A,Voting,3\n",
            "students.csv": "student\nA\n",
        }
    )
    talk = Talk(Chat(cairn), Caller("student", "A"))
    for said, code in [
        ("1411168", "1411168"),
        ("calculo numerico", "1411168"),
        ("comp 1511", "COMP1511"),
        ("6.006", "6.006"),
        ("pol sci 12a", "POL SCI 12A"),
    ]:
        reply = talk(f"how many credits is {said}?")
        assert called(reply) == [("describe_course", {"course": code, "aspect": "credits"})]
