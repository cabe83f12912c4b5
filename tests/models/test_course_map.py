import numpy as np
import pytest

from models.course_map import flatten


def clusters(size):
    group = np.arange(size) % 3
    vectors = np.eye(16)[group] + np.random.default_rng(0).normal(0, 0.08, (size, 16))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32), group


def test_similar_points_lie_together_whether_or_not_they_were_in_the_sample():
    vectors, group = clusters(300)
    places = flatten(vectors, seed=0, landmarks=90)
    centres = np.array([places[group == each].mean(0) for each in range(3)])
    assert (np.linalg.norm(places[:, None] - centres, axis=2).argmin(1) == group).all()
    assert np.array_equal(places, flatten(vectors, seed=0, landmarks=90))


@pytest.mark.parametrize("size", [0, 1, 3, 4])
def test_a_tiny_catalogue_still_has_a_map(size):
    places = flatten(clusters(size)[0], seed=0)
    assert places.shape == (size, 2)
    assert ((places >= 0) & (places <= 1)).all()
