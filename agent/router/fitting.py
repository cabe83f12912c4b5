"""Fits the router by minibatch gradient descent with dropout, which takes about a second."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from agent.router import Weights, features, softmax
from agent.router.phrasings import Example
from data.progress import track
from models.embedder import Embedder

_EPOCHS, _BATCH, _RATE = 30, 128, 1.0
_MEANING_SCALE, _MEANING_DROPOUT, _WORDING_DROPOUT = 1.5, 0.3, 0.5


def fit(examples: Sequence[Example], intents: list[str], embedder: Embedder, seed: int) -> Weights:
    texts = [each.text for each in examples]
    meaning = features.meanings(embedder, texts)
    centre = meaning.mean(axis=0)
    meaning = (meaning - centre) * np.float32(_MEANING_SCALE)
    keys, values = zip(*map(features.wording, texts), strict=True)
    starts = np.cumsum([0, *map(len, keys)])
    wording = csr_matrix((np.concatenate(values), np.concatenate(keys), starts))
    kept = np.flatnonzero(np.bincount(wording.indices) > 1)
    wording = wording[:, kept]
    wanted = np.eye(len(intents), dtype=np.float32)[[intents.index(x.intent) for x in examples]]
    dense = np.zeros((meaning.shape[1], len(intents)), np.float32)
    sparse = np.zeros((len(kept), len(intents)), np.float32)
    random = np.random.default_rng(seed)

    def thinned(array, share):
        return array * (random.random(array.shape, np.float32) > share) / np.float32(1 - share)

    for epoch in track(range(_EPOCHS), "Fitting the chat router"):
        for batch in np.array_split(random.permutation(len(texts)), len(texts) // _BATCH):
            rows, vectors = wording[batch], thinned(meaning[batch], _MEANING_DROPOUT)
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows = csr_matrix((thinned(rows.data, _WORDING_DROPOUT), columns, rows.indptr))
            error = softmax(vectors @ dense + rows @ sparse[used]) - wanted[batch]
            error *= _RATE * (1 - epoch / _EPOCHS)
            dense -= vectors.T @ error
            sparse[used] -= rows.T @ error
    return {"centre": centre, "meaning": dense * _MEANING_SCALE, "keys": kept, "wording": sparse}
