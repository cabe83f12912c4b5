"""Combines the models' views of a shortlist, with weights learned on held-out students."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from models.ranking.histories import Array, Histories
from models.ranking.network import TAKEN, log_total
from models.ranking.pairs import RECENT

SHORTLIST = 100
HIDDEN = 16
STEPS = 300
DECAY = 0.1


def shortlist(scores: Array, count: int = SHORTLIST) -> Array:
    """The columns of each row's highest scores, in no order."""
    count = min(count, scores.shape[1])
    return np.argpartition(-scores, count - 1, axis=1)[:, :count]


def signals(
    pairs: Mapping[str, Array], known: Histories, courses: Array, network: Array, sorarec: Array
) -> dict[str, Array]:
    """By name, students by shortlisted `courses`. The network's log probability comes first."""
    history, candidate = known.course[:, None], courses[known.row]
    count = np.maximum(known.lengths, 1).astype(np.float32)[:, None]

    def table(name: str) -> Array:
        return np.asarray(pairs[name][history, candidate], np.float32)

    regression, affinity = known.reduce(np.add, table("ease")), table("affinity")
    found = {
        "network": network,
        "SORARec": sorarec - sorarec.max(axis=1, keepdims=True),
        "EASE": np.arcsinh(50 * regression),
        "EASE, linear": regression,
        "taken together": np.log(known.reduce(np.add, affinity) / count + 1e-4),
        "closest companion": np.log(known.reduce(np.maximum, affinity) + 1e-4),
        "similar title": known.reduce(np.maximum, table("title")),
        "popularity": np.log1p(pairs["students"][courses]),
        "history length": np.log(count).repeat(courses.shape[1], axis=1),
    }
    if "soon" in pairs:
        soon, age = table("soon") * known.passed[:, None], known.age[:, None]
        after, before = table("peers"), pairs["peers"][candidate, history]
        order = np.log((after + 1) / (before + 1.0))
        for name, weights in (("last term", age == 0), ("recent terms", RECENT**age)):
            total = known.reduce(np.add, weights.astype(np.float32)).clip(min=1)
            found[f"follows {name}"] = np.log(known.reduce(np.add, soon * weights) / total + 1e-4)
            found[f"order against {name}"] = known.reduce(np.add, order * weights) / total
        found["passed over"] = known.reduce(np.minimum, order)
    return found


def _forward(weights: Mapping[str, Any], features: Any) -> Any:
    hidden = (features @ weights["up"] + weights["up_bias"]).clip(min=0)
    return features @ weights["linear"] + (hidden @ weights["down"])[..., 0]


def _stacked(found: Mapping[str, Array]) -> Array:
    return np.stack(list(found.values()), axis=-1, dtype=np.float32).clip(min=-20)


def _untaken(found: Mapping[str, Array]) -> Array:
    """In a small catalogue the shortlist reaches down to courses that are already taken."""
    return found["network"] > TAKEN / 2


def combine(weights: Mapping[str, Array], found: Mapping[str, Array]) -> Array:
    """The shortlist's new log probabilities. It keeps the total that the network gave it."""
    features = (_stacked(found) - weights["mean"]) / weights["scale"]
    logits = np.where(_untaken(found), _forward(weights, features), TAKEN)
    return np.asarray(logits - log_total(logits) + log_total(found["network"]))


def fit_blend(
    found: Mapping[str, Array], answers: Array, generator: np.random.Generator
) -> dict[str, Array]:
    """Softmax regression with one small hidden layer, starting from the network's own order."""
    import torch

    from models.ranking.descent import arrays, descend, parameters, tensor

    raw, untaken = _stacked(found), _untaken(found)
    mean, scale = raw[untaken].mean(axis=0), raw[untaken].std(axis=0) + 1e-3
    features, closed, wanted = tensor((raw - mean) / scale), tensor(~untaken), tensor(answers)
    weights = parameters(
        {
            "linear": np.eye(len(found))[0] * scale[0],
            "up": generator.normal(0, 0.3, (len(found), HIDDEN)),
            "up_bias": np.zeros(HIDDEN),
            "down": np.zeros((HIDDEN, 1)),
        }
    )

    def loss() -> torch.Tensor:
        rows = tensor(generator.integers(len(raw), size=256))
        logits = _forward(weights, features[rows]).masked_fill(closed[rows], -1e4)
        return torch.sum(-(logits.log_softmax(dim=1) * wanted[rows])) / len(rows)

    # With few questions it takes few steps, and so stays near the network.
    descend(weights, loss, min(STEPS, 5 + len(raw) // 16), 0.03, DECAY)
    return arrays(weights) | {"mean": mean, "scale": scale}
