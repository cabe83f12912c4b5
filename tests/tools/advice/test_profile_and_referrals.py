import pytest

from data.errors import NotFoundError
from data.records import Profile

FILES = {
    "courses.csv": "code,title\nAB 101,One\nAB 102,Two\n",
    "transcripts.csv": "student,course,term,grade\nA,AB 101,Fall 2025,C\n",
}


@pytest.fixture
def update(make_cairn):
    cairn = make_cairn(FILES)
    return lambda **arguments: cairn.call("update_profile", arguments, student="A")


def test_an_entry_is_kept_once_and_moves_when_the_student_changes_their_mind(update):
    update(interests=["Music", "music"], dismissed=["ab102"])
    profile = update(dislikes=["MUSIC"], liked=["AB 102"]).profile
    assert profile == Profile(dislikes=["MUSIC"], liked=["AB 102"])


def test_each_change_can_be_undone_in_turn(update):
    update(interests=["music"])
    update(clear=True)
    assert not update().changed
    assert update(undo=True).profile.interests == ["music"]
    assert update(undo=True).profile == Profile()
    assert "nothing to undo" in update(undo=True).summary


def test_forgetting_finds_the_entry_in_any_list(update):
    update(goals=["teach"], self_reported=["AB 102"])
    assert update(forget=["Teach", "ab102"]).profile == Profile()


def test_a_course_on_the_transcript_is_not_self_reported(update):
    result = update(self_reported=["AB 101"])
    assert "grade C" in result.summary and result.profile == Profile()


def test_an_unknown_course_changes_nothing_at_all(update):
    update(interests=["music"])
    with pytest.raises(NotFoundError):
        update(undo=True, goals=["teach"], self_reported=["ZZ 1"])
    assert update().profile == Profile(interests=["music"])


def test_a_referral_gives_the_office_that_the_institution_lists_or_a_stand_in(make_cairn):
    offices = "offices:\n  health: {name: Clinic, contact: 555-0100}\n  housing: {name: Halls}\n"
    cairn = make_cairn(FILES | {"institution.yaml": offices})

    def refer(topic):
        return cairn.call("refer_to_staff", {"topic": topic})

    assert refer("crisis").urgent and "Clinic (555-0100)" in refer("crisis").summary
    assert "Halls" in refer("Housing").summary
    assert not refer("visa").offices and "no contact on file" in refer("visa").notes[0]
