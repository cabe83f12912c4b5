import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from models.embedder import unit
from models.opportunities.variety import SAME_TEXT, varied


def at_angles(*degrees):
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 1)


def test_a_different_item_overtakes_a_similar_one_that_is_barely_better():
    picks = varied(np.array([3, 2.9, 2.8, 0]), at_angles(0, 25, 90, 180), 3)
    assert [pick.index for pick in picks] == [0, 2, 1]


def test_one_title_merges_texts_that_differ_a_little():
    scores, vectors = np.array([2.0, 1.0]), at_angles(0, 25)
    assert varied(scores, vectors, 2, ["Chess Club", "chess  club"])[0].duplicates == [1]
    assert len(varied(scores, vectors, 2, ["Chess Club", "Go Club"])) == 2


def test_a_thousand_copies_do_not_crowd_out_the_rest():
    picks = varied(np.append(np.ones(1000), 0), at_angles(*[0] * 1000, 90), 2)
    assert [pick.index for pick in picks] == [0, 1000]


@given(st.lists(st.floats(-5, 5) | st.just(-np.inf), max_size=30), st.integers(1, 10))
def test_the_best_comes_first_and_nothing_is_barred_or_said_twice(scores, limit):
    scores = np.array(scores)
    vectors = unit(np.random.default_rng(0).normal(size=(len(scores), 3)))
    chosen = [pick.index for pick in varied(scores, vectors, limit)]
    assert len(chosen) <= limit and np.isfinite(scores[chosen]).all()
    assert scores[chosen[:1]].max(initial=-np.inf) == scores.max(initial=-np.inf)
    assert (np.triu(vectors[chosen] @ vectors[chosen].T, 1) < SAME_TEXT).all()
