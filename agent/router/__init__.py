"""Scores each intent for a message: softmax regression on its meaning and its wording."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from agent.intents import CRISIS
from agent.language.lexicon import PHRASINGS
from agent.router import features, phrasings
from data.settings import Settings
from models.embedder import Embedder

Weights = dict[str, NDArray[np.float32]]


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
            row += (values * (weights["keys"][places] == keys)) @ weights["wording"][places]
        scores, danger = softmax(logits), weights["danger"]
        scores[:, self.intents.index(CRISIS)] *= np.exp(vectors @ danger[:-1] + danger[-1])
        return scores


def prebuild(embedder: Embedder, settings: Settings) -> Router:
    """The router for these phrasings and this embedder, fitted only if it is not in the cache."""
    sources = sorted([*PHRASINGS.rglob("*.txt"), *Path(__file__).parent.glob("*.py")])
    stamp = hashlib.sha256(json.dumps([embedder.name, settings.seed, features.english()]).encode())
    for source in (*sources, features.CONCEPTS):
        stamp.update(source.read_bytes())
    path = settings.cache_folder / "router" / f"{stamp.hexdigest()[:16]}.safetensors"
    path.parent.mkdir(parents=True, exist_ok=True)
    intents = list(phrasings.templates())
    with FileLock(path.with_name("lock")):
        if not path.exists():
            from agent.router.fitting import fit

            pending = path.with_name("pending")
            save_file(
                fit(phrasings.examples(settings.seed), intents, embedder, settings.seed), pending
            )
            pending.replace(path)
    return Router(intents, load_file(path), embedder)
