import numpy as np
import pytest
import torch

from models.complexity.blend import Blend
from models.complexity.committee import folds_of
from models.complexity.networks import ARCHITECTURES, Network
from models.complexity.schedule import Schedule


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("length", [1, 2, 9, 33])
def test_a_row_of_any_length_survives_each_network(architecture, length):
    assert ARCHITECTURES[architecture](length)(torch.rand(4, 1, length)).shape == (4, 3)


@pytest.mark.parametrize(
    ("architecture", "optimiser"), [("cnn", "adam"), ("resnet", "rmsprop"), ("lstm", "sgd")]
)
def test_each_network_and_optimiser_learns_a_plain_rule(architecture, optimiser):
    random = np.random.default_rng(0)
    labels = random.integers(3, size=340)
    rows = random.normal(size=(340, 4)) + 6 * labels[:, None] * [0, 1, 0, 1]
    network = Network(architecture, Schedule(optimiser), 0).fit(rows[:240], labels[:240])
    assert (network.predict_proba(rows[240:]).argmax(1) == labels[240:]).mean() > 0.9


def test_a_groups_rows_share_one_fold():
    groups = np.repeat(np.arange(20), 3)
    folds = folds_of(groups, 5, seed=1).reshape(20, 3)
    assert (folds == folds[:, :1]).all()
    assert np.bincount(folds[:, 0]).tolist() == [4] * 5


def test_the_reliable_model_gets_the_weight_and_overconfidence_is_tempered():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=2000)
    guesses = np.where(random.random(2000) < 0.55, labels, random.integers(3, size=2000))
    opinions = {
        "overconfident": np.eye(3)[guesses] * 0.997 + 0.001,
        "noise": random.dirichlet([1, 1, 1], 2000),
    }
    blend = Blend.fit(opinions, labels, courses=2000)
    assert blend.weights["overconfident"] > 0.7
    assert blend.chances(opinions).max(1).mean() == pytest.approx(0.7, abs=0.04)
