from dataclasses import replace

import numpy as np
import pytest

from models.embedder import unit
from models.evaluation.internships import predict_held_out
from models.internships.outcomes import TOPICS, Ratings


@pytest.fixture(scope="module")
def split():
    """Technical learning follows one feature, confidence the student, and leadership is blank."""
    random = np.random.default_rng(0)
    students = unit(random.normal(size=(60, TOPICS + 2)))
    placements = unit(random.normal(size=(40, TOPICS + 2)))
    student, placement = np.arange(240) % 60, random.integers(40, size=240)
    values = random.normal(3, 0.2, (240, 6)).astype(np.float32)
    values[:, 0] += 2 * placements[placement, -1]
    values[:, 2] += random.normal(0, 0.6, 60)[student]
    values[:, 3] = np.nan
    ratings = Ratings(student, placement, students[student], placements[placement], values)
    return ratings[np.arange(180)], ratings[np.arange(180, 240)]


@pytest.fixture(scope="module")
def predicted(split):
    return predict_held_out(*split, seed=0)


def test_the_hybrid_finds_what_is_there_and_invents_nothing(split, predicted):
    errors = {
        name: ((each - split[1].values) ** 2).mean(axis=0) for name, each in predicted.items()
    }
    ratio = errors["Hybrid, N = 4 (default)"] / errors["Mean"]
    assert ratio[0] < 0.4
    assert ratio[2] < 0.4
    assert 0.8 < ratio[1] < 1.2


def test_an_outcome_that_nobody_rated_is_not_predicted(predicted):
    assert np.isnan(predicted["Hybrid, N = 1"][:, 3]).all()


def test_held_out_ratings_change_no_prediction(split, predicted):
    known, held_out = split
    again = predict_held_out(known, replace(held_out, values=held_out.values * 0), seed=0)
    for method, values in predicted.items():
        np.testing.assert_array_equal(values, again[method])
