from dataclasses import replace

import polars as pl
import pytest

from data import frames
from data.errors import InvalidInputError
from data.readers.folder import read_folder
from models.degree.audit import Audit
from models.degree.eligibility import Eligibility
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from models.simulation.cohort import simulate
from tests.models.complexity.catalogues import graded_catalogue
from tools.demo import UNIVERSITY

FRAMES = ("students", "attempts", "participations", "activity", "events")


@pytest.fixture(scope="module")
def cohort():
    return simulate(read_folder(UNIVERSITY).catalog, 150, seed=1)


def test_the_seed_alone_decides_the_cohort(cohort):
    again = simulate(cohort.catalog, 150, seed=1)
    assert all(getattr(again, name).equals(getattr(cohort, name)) for name in FRAMES)
    assert not simulate(cohort.catalog, 150, seed=2).attempts.equals(cohort.attempts)


def test_every_frame_is_filled_and_every_student_marked_simulated(cohort):
    for name in FRAMES:
        assert getattr(cohort, name).height
        assert getattr(cohort, name).schema == getattr(frames, name.upper())
    assert cohort.students["simulated"].all()


def test_every_enrolment_obeys_the_rules_the_timetable_and_the_credit_limit(cohort):
    catalog = cohort.catalog
    for record in cohort.records().values():
        for term in {attempt.term for attempt in record.attempts}:
            earlier = tuple(attempt for attempt in record.attempts if attempt.term < term)
            transcript = Transcript(catalog, replace(record, attempts=earlier))
            courses = [attempt.course for attempt in record.attempts if attempt.term == term]
            assert sum(map(catalog.credits, courses)) <= catalog.institution.credits_per_term.max
            for course in courses:
                assert Eligibility(transcript, courses).verdict(course)
                assert offerings(catalog).runs(course, term)


def test_most_students_of_the_first_intakes_complete_their_programs(cohort):
    first_terms = sorted(set(cohort.attempts["term"]))[:3]
    left = [
        each
        for each in cohort.records().values()
        if each.attempts and each.attempts[0].term in first_terms
    ]
    complete = [Audit(Transcript(cohort.catalog, record)).complete for record in left]
    assert sum(complete) > 0.7 * len(left) > 10


def test_students_fail_withdraw_retake_and_differ_in_ability(cohort):
    assert set(cohort.outcomes["status"]) == {"passed", "failed", "no_credit", "in_progress"}
    assert cohort.attempts.select("student", "course").is_duplicated().any()
    halves = (
        cohort.outcomes.drop_nulls("points")
        .group_by("student")
        .agg(
            odd=pl.col("points").gather_every(2).mean(),
            even=pl.col("points").gather_every(2, 1).mean(),
        )
    )
    assert halves.drop_nulls().select(pl.corr("odd", "even")).item() > 0.6


def test_grades_match_the_published_distributions(make_dataset):
    attempts = simulate(make_dataset(graded_catalogue(2)).catalog, 1500, seed=0).attempts
    grades = attempts.filter(pl.col("grade") != "", course="MAT 101")["grade"]
    for grade, count in zip("ABCDFW", (10, 30, 40, 20, 10, 10), strict=True):
        assert (grades == grade).mean() == pytest.approx(count / 120, abs=0.04)


@pytest.mark.parametrize(
    "files",
    [
        {"courses.csv": "code,title\nX,Only"},
        {"transcripts.csv": "student,course,term,grade\nS,11,2013.2,7.5\nS,12,2013.2,4"},
        {"transcripts.csv": "student,course,term,grade\nS,11,3,71"},
        {"courses.csv": "code,prerequisites\nAA 101,AA 102\nAA 102,AA 101\nAA 103,"},
    ],
)
def test_any_catalogue_gets_a_cohort_with_grades_on_its_scale(make_dataset, files):
    catalog = make_dataset(files).catalog
    grades = set(simulate(catalog, 30, seed=0).attempts["grade"])
    assert len(grades) > 2
    assert all(catalog.institution.grades.read(grade) == grade for grade in grades)


def test_an_empty_catalogue_is_refused(make_dataset):
    with pytest.raises(InvalidInputError, match="needs a catalogue"):
        simulate(make_dataset({"institution.yaml": "name: Empty"}).catalog, 5, seed=0)
