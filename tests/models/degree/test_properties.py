import random
from dataclasses import replace

import pytest

from models.degree.audit import Audit
from models.degree.eligibility import Eligibility
from models.degree.planning.planner import plan
from models.degree.planning.request import Request
from models.degree.review import review_plan
from models.degree.transcript import Transcript
from tests.models.degree import checker
from tests.models.degree.colleges import college, strict_college


@pytest.fixture
def student(make_dataset):
    def load(world):
        dataset = make_dataset(world.files())
        return Transcript(dataset.catalog, dataset.records()["S"])

    return load


def labelled(transcript, terms):
    return [(transcript.catalog.calendar.label(term), codes) for term, codes in terms.items()]


def finishes(transcript, outcome):
    """With a plan that rests on no exception and takes no course without credit."""
    if outcome.terms is None or outcome.reasons:
        return False
    return not any(transcript.excluded_by(x) for codes in outcome.terms.values() for x in codes)


def test_every_plan_passes_the_checker_and_completes_the_audit(student):
    checked = 0
    for seed in range(40):
        world = college(seed)
        transcript = student(world)
        outcome = plan(transcript, Request(transcript.programs))
        if not finishes(transcript, outcome):
            assert outcome.terms is not None or outcome.conflicts, seed
            continue
        assert checker.plan_faults(world, labelled(transcript, outcome.terms)) == [], seed
        review = review_plan(transcript, outcome.terms)
        assert (review.problems, review.lacking) == ([], []), seed
        checked += 1
    assert checked >= 20


def test_no_schedule_graduates_sooner_than_the_plan(student):
    lengths = []
    for seed in range(100, 130):
        world = college(seed, size=7, taken=2)
        transcript = student(world)
        outcome = plan(transcript, Request(transcript.programs))
        lengths.append(len(outcome.terms) if finishes(transcript, outcome) else None)
        assert lengths[-1] == checker.fewest_terms(world), seed
    assert {None, 1, 2, 3} <= set(lengths)


def test_plans_keep_to_limits_residency_and_overlap_and_are_still_the_shortest(student):
    lengths = []
    for seed in range(600, 615):
        world = strict_college(seed, size=8, taken=4, requirements=2)
        transcript = student(world)
        outcome = plan(transcript, Request(transcript.programs))
        lengths.append(len(outcome.terms) if finishes(transcript, outcome) else None)
        assert lengths[-1] == checker.fewest_terms(world), seed
        if lengths[-1] is not None:
            assert checker.plan_faults(world, labelled(transcript, outcome.terms)) == [], seed
            assert review_plan(transcript, outcome.terms).lacking == [], seed
    assert {None, 2, 3} <= set(lengths)


def test_the_audit_finds_a_way_within_every_limit_whenever_there_is_one(student):
    verdicts = []
    for seed in range(700, 740):
        world = replace(strict_college(seed, size=8, requirements=2), exclusions=[])
        rng = random.Random(seed)
        grades = ("A", "A", "C", "D", "TR")
        attempts = [
            (x, "Fall 2029", rng.choice(grades)) for x in rng.sample(list(world.credits), 7)
        ]
        world = replace(world, attempts=attempts)
        verdicts.append(Audit(student(world)).complete)
        assert verdicts[-1] == checker.graduates(world, checker.held(world)), seed
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def test_plans_keep_to_what_was_asked(student):
    checked = 0
    for seed in range(200, 225):
        world, rng = college(seed), random.Random(seed)
        transcript = student(world)
        calendar = transcript.catalog.calendar
        wanted, unwanted = rng.sample(sorted(set(world.credits) - transcript.taken), 2)
        off = calendar.after(calendar.next)
        request = Request(
            transcript.programs,
            max_credits=6,
            terms_off=frozenset({off}),
            pinned={wanted: None},
            excluded=frozenset({unwanted}),
        )
        outcome = plan(transcript, request)
        if finishes(transcript, outcome):
            terms = labelled(transcript, outcome.terms)
            assert checker.plan_faults(replace(world, limit=6), terms) == [], seed
            courses = {checker.first_code(world, code) for _, codes in terms for code in codes}
            assert wanted in courses and unwanted not in courses and not outcome.terms.get(off)
            checked += 1
    assert checked >= 8


def test_the_checker_catches_a_plan_that_is_run_backwards_or_cut_short(student):
    caught = set()
    for seed in range(8):
        world = college(seed)
        transcript = student(world)
        outcome = plan(transcript, Request(transcript.programs))
        if finishes(transcript, outcome) and outcome.terms:
            terms = labelled(transcript, outcome.terms)
            assert "does not graduate" in checker.plan_faults(world, terms[:-1])
            caught.update(fault[8:] for fault in checker.plan_faults(world, terms[::-1]))
    assert "lacks a prerequisite" in caught


def test_the_audit_meets_as_many_requirements_as_any_assignment(student):
    compared = 0
    for seed in range(300, 360):
        world = replace(college(seed, size=10, taken=9, requirements=5), exclusions=[])
        requirements = Audit(student(world)).programs[0].requirements
        covered = sum(each.status != "left" for each in requirements)
        best = checker.most_met(world, checker.held(world))
        # The audit gives up a requirement rather than make another one impossible.
        assert covered <= best, seed
        compared += covered == best
    assert compared >= 57


def test_input_order_never_changes_an_audit(student):
    def shown(transcript):
        requirements = Audit(transcript).programs[0].requirements
        return (
            transcript.gpa,
            transcript.credits_earned,
            [
                (x.name, x.status, x.left, [each.credit.course for each in x.counted])
                for x in requirements
            ],
        )

    for seed in range(400, 420):
        world, rng = college(seed, size=10, taken=9, requirements=5), random.Random(seed)
        shuffled = replace(
            world,
            attempts=rng.sample(world.attempts, len(world.attempts)),
            credits=dict(rng.sample(list(world.credits.items()), len(world.credits))),
        )
        assert shown(student(shuffled)) == shown(student(world)), seed


def test_screening_lets_through_only_what_the_checker_allows(student):
    for seed in range(500, 520):
        world = college(seed)
        before = checker.held(world)
        screened = Eligibility(student(world), alongside=(), strict=True).screen()
        allowed = {
            code
            for code in world.credits.keys() - before.keys()
            if not checker.term_faults(world, world.seasons[code][0], [code], before)
        }
        assert {checker.first_code(world, code) for code in screened} == allowed, seed


@pytest.mark.parametrize("student_id", ["D1", "D2", "D3", "D4", "D5", "SIM00007", "SIM00123"])
def test_no_recommendation_has_status_no(shared_demo, student_id):
    items = shared_demo.call("recommend_courses", {"limit": 15}, student=student_id).items
    assert items
    for item in items:
        answer = shared_demo.call("check_eligibility", {"course": item.course}, student=student_id)
        assert answer.status != "no", item.course
