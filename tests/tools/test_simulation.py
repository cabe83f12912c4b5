import pytest

from data.errors import InvalidInputError
from data.storage.cohort import load_cohort
from data.storage.records import load_records
from tests.models.complexity.catalogues import STREAM, stream_with
from tools.demo import build_demo, is_demo
from tools.simulation import add_cohort, remove_cohort
from tools.warnings import lms_warnings


def stored(cairn):
    catalog = cairn.campus.catalog
    with cairn.database.read() as session:
        return load_cohort(session, catalog)


def test_a_new_cohort_replaces_the_last_and_removing_it_leaves_the_real_record(make_cairn):
    cairn = make_cairn(stream_with(("PRG 101", "Fall 2024", "A")))
    before = stored(cairn)
    add_cohort(cairn, 30, seed=0)
    made = add_cohort(cairn, 12, seed=1)
    assert (stored(cairn).students.height, stored(cairn).attempts.height) == (13, made.attempts + 1)
    assert (made.real_transcripts, cairn.campus.simulated) == (1, True)
    assert remove_cohort(cairn) == 12
    assert stored(cairn).attempts.equals(before.attempts)
    assert stored(cairn).events.is_empty()
    assert not cairn.campus.simulated


def test_simulated_students_join_a_real_cohort_only_on_request(make_cairn):
    rows = "".join(f"R{number},PRG 101,Fall 2024,B\n" for number in range(10))
    cairn = make_cairn(STREAM | {"transcripts.csv": f"student,course,term,grade\n{rows}"})
    with pytest.raises(InvalidInputError, match="10 real transcripts"):
        add_cohort(cairn, 5, seed=0)
    assert stored(cairn).students.height == 10
    add_cohort(cairn, 5, seed=0, mix=True)
    assert stored(cairn).students.height == 15


def test_a_real_student_is_never_overwritten(make_cairn):
    cairn = make_cairn(STREAM | {"students.csv": "student,name\nSIM00001,Real"})
    with pytest.raises(InvalidInputError, match="belongs to a real student"):
        add_cohort(cairn, 5, seed=0)


def test_the_demo_is_never_built_over_imported_data(make_cairn):
    cairn = make_cairn(STREAM)
    with pytest.raises(InvalidInputError, match="holds imported data"):
        build_demo(cairn)
    assert not is_demo(cairn)


def test_the_demos_struggling_student_has_warnings(shared_demo):
    catalog = shared_demo.campus.catalog
    with shared_demo.database.read() as session:
        records = load_records(session, catalog, ["D2", "D3"]).values()
        found = lms_warnings(session, catalog, records)
    assert {"missing", "falling"} <= {warning.kind for warning in found["D3"]}
    assert not found["D2"]
