"""Combines the models' views of a shortlist, with weights learned on held-out students.

Signals describe a candidate against the whole history. Links describe it against each past course
alone; a small layer reads every link, and so learns which past courses to heed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from models.ranking.histories import Array, Histories
from models.ranking.network import TAKEN, log_total
from models.ranking.pairs import RECENT

SHORTLIST = 64
HIDDEN, LINK_HIDDEN = 32, 12
STEPS, BATCH, RATE = 700, 192, 0.03


@dataclass(frozen=True, eq=False)
class Candidates:
    """A shortlist of `courses` for each history, and their `signals` along a last axis."""

    known: Histories
    courses: Array
    signals: Array

    @property
    def network(self) -> Array:
        """The network's log probabilities."""
        return self.signals[..., 0]

    @property
    def untaken(self) -> Array:
        """In a small catalogue the shortlist reaches down to courses that are already taken."""
        return self.network > TAKEN / 2

    def take(self, rows: Array) -> "Candidates":
        return Candidates(self.known.take(rows), self.courses[rows], self.signals[rows])


def shortlist(scores: Array, count: int) -> Array:
    """The columns of each row's highest scores, in no order."""
    count = min(count, scores.shape[1])
    return np.argpartition(-scores, count - 1, axis=1)[:, :count]


def nominate(pairs: Mapping[str, Array], known: Histories, network: Array) -> Array:
    """Each history's shortlist. EASE has a say, as it sees rare pairs that the network misses."""
    rows, entries = np.unique(known.course, return_inverse=True)
    taken = replace(known, course=entries, width=len(rows)).matrix()
    regression = taken @ pairs["ease"][rows].astype(np.float32)
    return shortlist(network + np.arcsinh(100 * regression.clip(min=0)), SHORTLIST)


def _lookup(pairs: Mapping[str, Array], known: Histories, courses: Array) -> Callable[..., Array]:
    """Reads a table by name, with a row for each past course and a column for each candidate."""
    history, candidate = known.course[:, None], courses[known.row]
    cells = history * known.width + candidate, candidate * known.width + history
    return lambda name, back=False: pairs[name].take(cells[back]).astype(np.float32)


def _order(table: Callable[..., Array]) -> Array:
    """The log odds that the candidate comes after the past course, not before it."""
    return np.asarray(np.log((table("peers") + 1) / (table("peers", back=True) + 1)))


def _links(pairs: Mapping[str, Array], known: Histories, courses: Array) -> Array:
    """Past courses by candidates by links, each of which has a spread of about one."""
    table = _lookup(pairs, known, courses)
    links = [
        np.log(table("affinity") + 1e-3) / 2 + 2,
        np.log(table("affinity", back=True) + 1e-3) / 2 + 2,
        np.arcsinh(50 * table("ease")),
        np.arcsinh(200 * table("smooth_ease")),
        3 * table("title"),
    ]
    if "soon" in pairs:
        links += [np.log(table("soon") + 1e-3) / 2 + 2, _order(table) / 2]
        links += [2 * RECENT ** known.age[:, None], ~known.passed[:, None]]
    return np.stack(np.broadcast_arrays(*links), axis=-1, dtype=np.float32)


def signals(
    pairs: Mapping[str, Array], known: Histories, courses: Array, network: Array, sorarec: Array
) -> Array:
    """Students by shortlisted `courses` by signals. The network's log probability comes first."""
    table = _lookup(pairs, known, courses)
    total, best = partial(known.reduce, np.add), partial(known.reduce, np.maximum)
    count = np.maximum(known.lengths, 1)[:, None]
    popularity = np.log1p(pairs["students"])

    regression, affinity = total(table("ease")), table("affinity")
    ease = np.arcsinh(50 * regression)
    found = [
        network,
        *(view - view.max(axis=1, keepdims=True) for view in (network, sorarec, ease)),
        ease,
        regression,
        np.arcsinh(200 * total(table("smooth_ease"))),
        np.log(total(affinity) / count + 1e-4),
        total(np.log(affinity + 1e-3)) / count,
        np.log(best(affinity) + 1e-4),
        np.log(best(table("affinity", back=True)) + 1e-4),
        best(table("title")),
        popularity[courses],
        total(popularity[known.course, None]) / count,
        np.log(count),
    ]
    if "soon" in pairs:
        soon, age, order = table("soon") * known.passed[:, None], known.age[:, None], _order(table)
        for weights in (age == 0, RECENT**age):
            weight = total(weights.astype(np.float32)).clip(min=1)
            found += [
                np.log(total(soon * weights) / weight + 1e-4),
                total(order * weights) / weight,
            ]
        found.append(known.reduce(np.minimum, order))
    return np.stack(np.broadcast_arrays(*found), axis=-1, dtype=np.float32)


def _inputs(
    standard: Mapping[str, Array], pairs: Mapping[str, Array], candidates: Candidates
) -> tuple[Array, Array, Array]:
    """The standardised signals, the links, and the length of each history."""
    known = candidates.known
    features = (candidates.signals.clip(min=-20) - standard["mean"]) / standard["scale"]
    count = np.maximum(known.lengths, 1).astype(np.float32)[:, None, None]
    return features, _links(pairs, known, candidates.courses), count


def _forward(
    weights: Mapping[str, Any], total: Callable[[Any], Any], features: Any, links: Any, count: Any
) -> Any:
    """For numpy arrays and torch tensors alike. `total` sums over each history's courses."""
    heeded = total((links @ weights["link"] + weights["link_bias"]).clip(min=0))
    hidden = features @ weights["up"] + weights["up_bias"]
    hidden = hidden + (heeded / count) @ weights["link_mean"]
    hidden = hidden + ((1 + heeded) ** 0.5 - 1) @ weights["link_total"]
    return features @ weights["linear"] + (hidden.clip(min=0) @ weights["down"])[..., 0]


def combine(
    weights: Mapping[str, Array], pairs: Mapping[str, Array], candidates: Candidates
) -> Array:
    """The shortlist's new log probabilities. It keeps the total that the network gave it."""
    total = partial(candidates.known.reduce, np.add)
    logits = _forward(weights, total, *_inputs(weights, pairs, candidates))
    logits = np.where(candidates.untaken, logits, TAKEN)
    return np.asarray(logits - log_total(logits) + log_total(candidates.network))


def fit_blend(
    pairs: Mapping[str, Array],
    candidates: Candidates,
    answers: Array,
    generator: np.random.Generator,
) -> dict[str, Array]:
    """Softmax regression with one small hidden layer, starting from the network's own order."""
    import torch

    from models.ranking.descent import arrays, descend, parameters, tensor

    raw, normal = candidates.signals[candidates.untaken].clip(min=-20), generator.normal
    standard = {"mean": raw.mean(axis=0), "scale": raw.std(axis=0) + 1e-3}
    links = _inputs(standard, pairs, candidates.take(np.arange(1)))[1]
    weights = parameters(
        {
            "linear": np.eye(raw.shape[1])[0] * standard["scale"][0],
            "up": normal(0, 0.3, (raw.shape[1], HIDDEN)),
            "up_bias": np.zeros(HIDDEN),
            "link": normal(0, 0.4, (links.shape[2], LINK_HIDDEN)),
            "link_bias": np.zeros(LINK_HIDDEN),
            "link_mean": normal(0, 0.3, (LINK_HIDDEN, HIDDEN)),
            "link_total": normal(0, 0.1, (LINK_HIDDEN, HIDDEN)),
            "down": np.zeros((HIDDEN, 1)),
        }
    )

    def loss() -> torch.Tensor:
        rows = generator.integers(len(answers), size=BATCH)
        batch = candidates.take(rows)

        def total(values: torch.Tensor) -> torch.Tensor:
            zeros = values.new_zeros(BATCH, *values.shape[1:])
            return zeros.index_add(0, tensor(batch.known.row), values)

        logits = _forward(weights, total, *map(tensor, _inputs(standard, pairs, batch)))
        logits = logits.masked_fill(tensor(~batch.untaken), -1e4)
        return torch.sum(-(logits.log_softmax(dim=1) * tensor(answers[rows]))) / BATCH

    # With few questions it takes few steps and decays more, and so stays near the network.
    descend(weights, loss, min(STEPS, 5 + len(answers) // 24), RATE, min(1, 2000 / len(answers)))
    return arrays(weights) | standard
