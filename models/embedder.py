"""Sentence embeddings: unit vectors for texts of any length."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.progress import track
from data.settings import Settings
from data.vector_cache import VectorCache
from models.pretrained import model_folder

Vectors = NDArray[np.float32]

_SAVE_EVERY = 512
_LOCK = threading.RLock()


def unit(vectors: NDArray[Any]) -> Vectors:
    """Rows scaled to length one; a zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


@cache
def _load(name: str, remote_code: bool) -> Any:
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = SentenceTransformer(
        str(model_folder(name)), local_files_only=True, trust_remote_code=remote_code
    )
    # Where the processor has it, bfloat16 is over twice as fast and moves cosines by under 0.005.
    return model.to(torch.bfloat16) if torch.cpu.get_capabilities().get("avx512_bf16") else model


class Embedder:
    """Loads its model only when a text is not in the cache."""

    def __init__(self, settings: Settings, name: str | None = None) -> None:
        self.name = name or settings.embedder
        self._remote_code = settings.embedder_remote_code
        self._cache = VectorCache(settings.cache_folder, self.name)
        self.embed_query = lru_cache(maxsize=2048)(self._embed_query)

    @property
    def model(self) -> Any:
        with _LOCK:
            return _load(self.name, self._remote_code)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """For public text only: these vectors are cached on disk."""
        if not texts:
            return self.embed([""])[:0]
        known = self._cache.get(set(texts))
        missing = sorted(set(texts) - known.keys(), key=lambda text: (len(text), text))
        for start in track(range(0, len(missing), _SAVE_EVERY), "Embedding text"):
            batch = missing[start : start + _SAVE_EVERY]
            fresh = dict(zip(batch, self.encode(batch), strict=True))
            self._cache.put(fresh)
            known |= fresh
        return np.stack([known[text] for text in texts])

    def _embed_query(self, text: str) -> Vectors:
        """One vector for something that a person typed, which is never written to disk."""
        vector: Vectors = self.encode([text])[0]
        vector.flags.writeable = False
        return vector

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Uncached. A long text is the length-weighted mean of its pieces, so none of it is cut."""
        with _LOCK:  # The tokenizer is not safe to share between threads.
            pieces = [self._pieces(text) for text in texts]
            flat = [piece for each in pieces for piece in each]
            vectors = self.model.encode(flat, batch_size=32, convert_to_tensor=True)
        weighted = unit(vectors.float().cpu().numpy()) * [[max(len(piece), 1)] for piece in flat]
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        return unit(np.add.reduceat(weighted, starts))

    def _pieces(self, text: str) -> list[str]:
        room = self.model.max_seq_length - 8
        if len(text) <= room // 2:
            return [text]
        tokens = self.model.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        count = -(-len(tokens) // room)
        cuts = [tokens[len(tokens) * piece // count][0] for piece in range(1, count)]
        return [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
