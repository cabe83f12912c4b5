from contextlib import closing

import pytest

from data.storage.lists import load_lists
from tests.conftest import settings_for
from tools.importing import import_folder
from tools.service import Cairn
from tools.training import train

FILES = {
    "courses.csv": "code,title,description\n"
    "AST 101,Astronomy,Stars and galaxies seen through telescopes.\n"
    "MUS 101,Music,Harmony and singing in a choir.",
    "students.csv": "student\nstar\nsong\nnew\nveteran",
    "transcripts.csv": "student,course,term,grade\n"
    + "\n".join(
        f"{student},AST 101,Fall 2020,{first}\n{student},MUS 101,Fall 2020,{second}"
        for student, first, second in (
            ("star", "A", "C"),
            ("song", "C", "A"),
            ("veteran", "A", "C"),
        )
    ),
    "opportunities.csv": """id,kind,title,description,deadline
R1,research,Galaxy survey,Measure distant galaxies with a telescope.,
R2,research,Galaxy survey,Measure distant galaxies with a telescope!,
R3,research,Choral harmony,Study how singers in a choir tune their chords.,
R4,research,Star catalogue,Classify stars from telescope images.,2001-01-01
R5,research,Soil bacteria,Culture microbes from farm soil.,
A1,activity,Astronomy Graduate Students,Talks on stars and galaxies.,
A2,activity,Football,Play football on Sundays.,
I1,internship,Observatory intern,Run a telescope.,
G1,grant,Travel fund,Money for conferences.,""",
    "participations.csv": "student,opportunity\nveteran,R1",
}


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with closing(Cairn(settings_for(tmp_path_factory.mktemp("home")))) as cairn:
        import_folder(cairn, folder)
        train(cairn.database, cairn.campus, ["grades"])
        yield cairn


def recommend(cairn, student, **arguments):
    return cairn.call("recommend_opportunities", arguments, student=student)


def ids(result):
    return [item.id for item in result.items]


@pytest.mark.parametrize("method", ["default", "holistic"])
def test_the_same_courses_with_other_grades_give_another_list(campus, method):
    star, song = (recommend(campus, x, kind="research", method=method) for x in ("star", "song"))
    assert (star.items[0].title, song.items[0].title) == ("Galaxy survey", "Choral harmony")
    assert "AST 101 (Astronomy), where you got A" in star.items[0].reason


def test_a_course_that_went_badly_is_never_the_reason(campus):
    assert all("MUS 101" not in x.reason for x in recommend(campus, "star", kind="research").items)


def test_duplicates_are_merged_and_the_expired_left_out(campus):
    result = recommend(campus, "star", kind="research")
    assert {result.items[0].id, *result.items[0].duplicates} == {"R1", "R2"}
    assert sorted(ids(result)[1:]) == ["R3", "R5"]


def test_what_is_done_or_excluded_goes_with_its_duplicates(campus):
    assert sorted(ids(recommend(campus, "veteran", kind="research"))) == ["R3", "R5"]
    assert sorted(ids(recommend(campus, "star", kind="research", exclude=["R2"]))) == ["R3", "R5"]


def test_a_graduate_body_is_not_offered_to_an_undergraduate(campus):
    assert ids(recommend(campus, "star", kind="Clubs")) == ["A2"]


def test_without_a_kind_each_but_internships_gets_a_turn(campus):
    kinds = {item.kind for item in recommend(campus, "star", limit=3).items}
    assert kinds == {"research", "activity", "grant"}


def test_a_topic_narrows_the_list_and_another_can_be_avoided(campus):
    assert ids(recommend(campus, "star", topic="microbiology")) == ["R5"]
    assert "R3" not in ids(recommend(campus, "song", avoid=["singing"]))
    assert recommend(campus, "star", topic="medieval tax law", kind="research").declined


def test_an_unknown_kind_names_the_known_ones(campus):
    result = recommend(campus, "star", kind="expedition")
    assert result.declined and "activity, grant, internship, research" in result.summary


def test_a_newcomer_gets_a_sample_until_they_state_an_interest(campus):
    assert "don't know your interests" in recommend(campus, "new").summary
    campus.call("update_profile", {"interests": ["bacteria"]}, student="new")
    first = recommend(campus, "new").items[0]
    assert first.id == "R5" and "bacteria" in first.reason


def test_the_list_is_stored_with_its_parts_and_what_was_left_out(campus):
    result = recommend(campus, "star", kind="research", limit=1)
    with campus.database.read() as session:
        (stored,) = load_lists(session, "star", list_id=result.list_id)
    assert stored.items[0].parts == result.items[0].parts and len(stored.runners_up) == 2
    assert stored.items[0].score == pytest.approx(sum(x.value for x in stored.items[0].parts))
    assert "2001-01-01" in campus.call("explain", {"opportunity": "R4"}, student="star").summary
