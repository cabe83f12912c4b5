import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.dataset import make_attempt
from data.readers.folder import read_folder
from data.records import StudentRecord
from models.complexity.next_level import next_steps
from models.complexity.streams import Streams
from models.degree.eligibility import Eligibility
from models.degree.transcript import Transcript
from tests.models.complexity.catalogues import STREAM, space_of


@pytest.fixture(scope="module")
def streams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stream")
    for name, text in STREAM.items():
        (folder / name).write_text(text)
    return Streams(space_of(read_folder(folder)))


def record_of(streams, attempts):
    """An empty grade is in progress, and the others are a term apart, in order."""
    catalog = streams.space.catalog
    now = catalog.calendar.current
    made = (
        make_attempt(catalog, code, now - 100 * (len(attempts) - place) * bool(grade), grade)
        for place, (code, grade) in enumerate(attempts)
    )
    return StudentRecord("S", attempts=tuple(made))


def advice(streams, *attempts):
    steps = next_steps(streams.space.catalog, record_of(streams, attempts), streams)
    return [(step.kind, step.course, step.leads_to) for step in steps]


def test_a_stream_follows_prerequisites_and_stops_before_shells_and_graduate_courses(streams):
    assert streams.path("PRG 101", 9) == ["PRG 101", "PRG 102", "PRG 201", "PRG 301"]


def test_without_prerequisites_a_stream_follows_subject_and_text(streams):
    assert [link.course for link in streams.following("HIS 100")] == ["HIS 200"]


def test_a_pass_leads_to_the_next_step_that_is_open(streams):
    assert advice(streams, ("PRG 101", "A")) == [("advance", "PRG 102", None)]
    steps = advice(streams, ("PRG 101", "A"), ("PRG 102", "B"), ("PRG 110", "A"))
    assert steps[0] == ("advance", "PRG 201", None)
    assert ("advance", "PRG 201", None) not in advice(streams, ("PRG 101", "A"), ("PRG 102", "B"))


@pytest.mark.parametrize("grade", ["F", "W"])
def test_failing_or_withdrawing_leads_to_a_repeat(streams, grade):
    assert advice(streams, ("PRG 101", grade)) == [("repeat", "PRG 101", "PRG 102")]


def test_a_failure_since_passed_is_forgotten(streams):
    assert advice(streams, ("PRG 101", "F"), ("PRG 101", "B")) == [("advance", "PRG 102", None)]


def test_a_retake_is_finished_and_a_weak_pass_consolidated_before_the_next_level(streams):
    steps = advice(streams, ("PRG 101", "B"), ("PRG 102", "D"), ("PRG 110", "F"), ("PRG 110", ""))
    assert steps == [
        ("finish", "PRG 110", "PRG 201"),
        ("consolidate", "PRG 102", "PRG 201"),
        ("consolidate", "PRG 150", "PRG 201"),
    ]


def test_a_sound_pass_further_on_makes_a_weak_one_good(streams):
    steps = advice(streams, ("PRG 101", "D"), ("PRG 102", "A"))
    assert {kind for kind, _, _ in steps} == {"advance"}


CODES = st.sampled_from([line.split(",")[0] for line in STREAM["courses.csv"].splitlines()[1:]])


@given(st.lists(st.tuples(CODES, st.sampled_from(["A", "C", "D", "F", "W", "P", "I", ""]))))
def test_no_step_up_is_taken_already_or_forbidden(streams, attempts):
    catalog, record = streams.space.catalog, record_of(streams, attempts)
    transcript = Transcript(catalog, record)
    for step in next_steps(catalog, record, streams):
        if step.status:
            assert step.course not in transcript.taken
            assert Eligibility(transcript).verdict(step.course)
