from dataclasses import replace

import pytest

from data.records import Profile
from models.enrichment import courses, students
from models.enrichment.request import by_priority
from models.enrichment.schemas import CourseAttributes, occurs_in

FILES = {
    "courses.csv": """code,title,description
GEO 110,Rocks,Igneous and sedimentary rocks.
GEO 410,Volcanoes,Magma chambers and eruptions.
""",
    "transcripts.csv": "student,course,term,grade\nA,GEO 410,1,A\nB,GEO 410,1,F\nB,GEO 110,2,C\n",
}


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("Sorting algorithm", "Algorithms for sorting and search", True),
        ("quantum sorting", "Algorithms for sorting and search", False),
        ("art", "A department of earth science", False),
        ("数据结构", "本课程介绍数据结构与算法", True),
        ("(+)", "Anything (+)", False),
    ],
)
def test_a_concept_must_occur_in_the_text(phrase, text, found):
    assert occurs_in(phrase, text) is found


def test_invented_concepts_are_dropped_and_a_wholly_invented_reply_is_refused():
    reply = CourseAttributes(concepts=["magma", "astrology", "magma"], difficulty="advanced")
    assert reply.checked("Magma chambers").concepts == ["magma"]
    assert reply.checked("Igneous rocks") is None


def test_what_the_model_has_not_read_is_filled_from_the_data(make_dataset):
    catalog = make_dataset(FILES).catalog
    written = {"concepts": ["magma"], "difficulty": "intermediate"}
    replies = {courses.course_request(catalog, "GEO 410").key: written}
    filled, read = courses.course_attributes(catalog, ["GEO 110", "GEO 410"], replies)
    assert read.model_dump() == written
    assert CourseAttributes.model_validate(filled.model_dump()).difficulty == "introductory"
    assert set(filled.concepts) == {"rocks", "igneous", "sedimentary"}


def test_the_most_used_come_first_and_kinds_take_turns(make_dataset):
    dataset = make_dataset(FILES)
    order = by_priority([*courses.requests(dataset), *students.requests(dataset)])
    assert [each.subject for each in order] == ["B", "GEO 410", "A", "GEO 110"]


def test_a_profile_records_its_sources_and_the_students_word_wins(make_dataset):
    dataset = make_dataset(FILES)
    record = dataset.records()["B"]
    [request] = [each for each in students.requests(dataset) if each.subject == "B"]
    assert request.text == "Volcanoes; Rocks"
    assert set(students.student_profile(dataset.catalog, record, {}).sources.values()) == {"data"}

    written = {
        "learning_goals": ["Field geology"],
        "fields_of_interest": ["Geology"],
        "background_level": "advanced",
        "difficulty_preference": "advanced",
    }
    corrected = replace(record, profile=Profile(interests=["poetry"], difficulty_preference="low"))
    found = students.student_profile(dataset.catalog, corrected, {request.key: written})
    changes = {"fields_of_interest": ["poetry"], "difficulty_preference": "introductory"}
    assert found.profile.model_dump() == written | changes
    assert found.sources == dict.fromkeys(written, "language model") | dict.fromkeys(
        changes, "student"
    )
