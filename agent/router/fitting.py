"""Fits the router by minibatch gradient descent with dropout."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from agent.intents import CRISIS, DISTRESS
from agent.router import Weights, features, phrasings, softmax
from agent.router.phrasings import Example
from data.progress import track
from models.embedder import Embedder, Vectors

_EPOCHS, _BATCH, _RATE = 25, 128, 0.1
_MEANING_SCALE, _MEANING_DROPOUT, _WORDING_DROPOUT = 2.0, 0.6, 0.75
_BALANCE = 0.4


def fit(embedder: Embedder, rounds: int) -> Weights:
    """Each round draws new examples from the templates: a better router, and a longer wait."""
    examples = [each for seed in range(rounds) for each in phrasings.examples(seed)]
    intents = list(phrasings.templates())
    texts = [each.text for each in examples]
    meaning = embedder.embed([features.spoken(each) for each in texts])
    centre = meaning.mean(axis=0)
    danger = _fit_danger(meaning, examples)
    meaning = (meaning - centre) * np.float32(_MEANING_SCALE)
    keys, values = zip(*map(features.wording, texts), strict=True)
    starts = np.cumsum([0, *map(len, keys)])
    wording = csr_matrix((np.concatenate(values), np.concatenate(keys), starts))
    kept = np.flatnonzero(np.bincount(wording.indices) > 1)
    wording = wording[:, kept]
    wanted = np.eye(len(intents), dtype=np.float32)[[intents.index(x.intent) for x in examples]]
    dense = np.zeros((meaning.shape[1], len(intents)), np.float32)
    sparse = np.zeros((len(kept), len(intents)), np.float32)
    random = np.random.default_rng(0)

    # What an example teaches one intent of a tool, it also teaches that tool's other intents.
    tools = np.array([name if name.startswith("say") else name.split()[0] for name in intents])
    shared = (np.eye(len(intents)) + (tools[:, None] == tools)).astype(np.float32)

    # A tool with many phrasings would otherwise win every doubtful message.
    emphasis = (wanted @ (tools[:, None] == tools) @ wanted.sum(axis=0)) ** -_BALANCE
    emphasis = (emphasis / emphasis.mean()).astype(np.float32)[:, None]

    def thinned(array: Vectors, share: float) -> Vectors:
        return array * (random.random(array.shape, np.float32) > share) / np.float32(1 - share)

    for epoch in track(range(_EPOCHS), "Fitting the chat router"):
        for batch in np.array_split(random.permutation(len(texts)), len(texts) // _BATCH):
            rows, vectors = wording[batch], thinned(meaning[batch], _MEANING_DROPOUT)
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows = csr_matrix((thinned(rows.data, _WORDING_DROPOUT), columns, rows.indptr))
            error = (softmax(vectors @ dense + rows @ sparse[used]) - wanted[batch]) @ shared
            error *= emphasis[batch] * _RATE * (1 - epoch / _EPOCHS)
            dense -= vectors.T @ error
            sparse[used] -= rows.T @ error
    # One byte a weight is a quarter of the memory, and compresses well.
    step = np.abs(sparse).max() / 127
    return {
        "centre": centre,
        "meaning": dense * _MEANING_SCALE,
        "keys": kept,
        "wording": np.round(sparse / step).astype(np.int8),
        "step": np.asarray(step),
        **danger,
    }


def save(weights: Weights, path: Path) -> None:
    pending = path.with_name("pending.npz")
    np.savez_compressed(pending, allow_pickle=False, **weights)
    pending.replace(path)


def _fit_danger(meaning: Vectors, examples: Sequence[Example]) -> Weights:
    """Crisis against all else, by meaning alone. Other distress is too near it to count against."""
    from sklearn.linear_model import LogisticRegression

    labels = np.array([each.intent for each in examples])
    clear = labels != DISTRESS
    model = LogisticRegression(alpha=len(examples) / 10_000, class_weight="balanced", max_iter=300)
    model.fit(meaning[clear], labels[clear] == CRISIS)
    return {"danger": np.append(model.coef_, model.intercept_).astype(np.float32)}
