"""Scores each intent for a message: softmax regression on its meaning and its wording."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from agent.intents import CRISIS
from agent.language.lexicon import PHRASINGS
from agent.router import features, phrasings
from data.settings import Settings
from models.embedder import Embedder

Weights = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).with_name("shipped")
"""Holds the router for the default embedder, because fitting it takes minutes."""


def softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True), np.float32)


@dataclass(frozen=True, eq=False)
class Router:
    intents: list[str]
    weights: Weights
    embedder: Embedder

    def scores(self, masked: Sequence[str]) -> NDArray[np.float32]:
        """A row of probabilities for each message.

        That of a crisis is multiplied by the odds from a second model, and so may pass 1.
        """
        weights = self.weights
        vectors = self.embedder.encode([features.spoken(each) for each in masked])
        logits = (vectors - weights["centre"]) @ weights["meaning"]
        for row, message in zip(logits, masked, strict=True):
            keys, values = features.wording(message)
            places = np.searchsorted(weights["keys"], keys) % len(weights["keys"])
            known = values * (weights["keys"][places] == keys)
            row += known @ weights["wording"][places] * weights["step"]
        scores, danger = softmax(logits), weights["danger"]
        scores[:, self.intents.index(CRISIS)] *= np.exp(vectors @ danger[:-1] + danger[-1])
        return scores


def file_name(embedder: Embedder) -> str:
    """Changes with anything that the weights depend on."""
    folder = Path(__file__).parent
    code = [folder / name for name in ("features.py", "fitting.py", "phrasings.py")]
    stamp = hashlib.sha256(json.dumps([embedder.name, features.english()]).encode())
    for source in (*sorted(PHRASINGS.rglob("*.txt")), *code, features.CONCEPTS):
        stamp.update(source.read_text("utf-8").encode())
    return f"{stamp.hexdigest()[:16]}.npz"


def prebuild(embedder: Embedder, settings: Settings) -> Router:
    """The router for these phrasings and this embedder: shipped, cached, or else fitted now."""
    path = SHIPPED / file_name(embedder)
    if not path.exists():
        path = settings.cache_folder / "router" / path.name
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name("lock")):
            if not path.exists():
                from agent.router.fitting import fit, save

                save(fit(embedder, rounds=1), path)
    with np.load(path) as stored:
        return Router(list(phrasings.templates()), dict(stored), embedder)
