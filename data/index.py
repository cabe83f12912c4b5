"""The Chroma index over catalogue text. It is handed its vectors, and never student data."""

import hashlib
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from data.errors import UnavailableError
from data.settings import Settings


@contextmanager
def _plain_errors() -> Iterator[None]:
    from chromadb.errors import ChromaError
    from httpx import TransportError

    try:
        yield
    except (ChromaError, TransportError, ValueError) as error:  # ValueError: no server answers.
        raise UnavailableError(
            f"The search index could not be used ({str(error)[:200]}). "
            "`cairn doctor` checks the set-up."
        ) from error


class SearchIndex:
    """Named after its content and never changed, so any number of processes may read it."""

    def __init__(
        self, settings: Settings, kind: str, ids: Sequence[str], vectors: NDArray[np.float32]
    ) -> None:
        """Opens the index of exactly these vectors, building it first if there is none."""
        import chromadb

        self._ids = list(ids)
        digest = hashlib.sha256("\n".join(ids).encode() + vectors.tobytes()).hexdigest()
        name, root = f"{kind}-{digest[:16]}", settings.folder("index")
        options = chromadb.config.Settings(anonymized_telemetry=False, _env_file=None)  # type: ignore[call-arg]
        with _plain_errors(), FileLock(root / f"{kind}.lock"):
            if settings.chroma_url:
                client: Any = chromadb.HttpClient(settings.chroma_url, settings=options)
                held = [each.name for each in client.list_collections()]
                if name not in held:
                    if f"pending-{kind}" in held:
                        client.delete_collection(f"pending-{kind}")
                    self._fill(client, f"pending-{kind}", vectors).modify(name=name)
            else:
                if not (root / name).exists():
                    pending = root / f"pending-{kind}"
                    shutil.rmtree(pending, ignore_errors=True)
                    client = chromadb.PersistentClient(pending, settings=options)
                    try:
                        self._fill(client, name, vectors)
                    finally:
                        client.close()
                    _drop_all_but_latest(list(root.glob(f"{kind}-*")))
                    pending.rename(root / name)
                client = chromadb.PersistentClient(root / name, settings=options)
            self._collection = client.get_collection(name, embedding_function=None)

    def _fill(self, client: Any, name: str, vectors: NDArray[np.float32]) -> Any:
        collection = client.create_collection(
            name,
            embedding_function=None,
            configuration={"hnsw": {"space": "cosine", "ef_search": 200}},
        )
        size = client.get_max_batch_size()
        for start in range(0, len(self._ids), size):
            piece = slice(start, start + size)
            collection.add(ids=self._ids[piece], embeddings=vectors[piece])
        return collection

    def nearest(
        self, vector: NDArray[np.float32], limit: int, among: Collection[str] | None = None
    ) -> list[tuple[str, float]]:
        """The closest ids with their cosine similarity, best first."""
        if not (self._ids if among is None else among):
            return []
        with _plain_errors():
            found = self._collection.query(
                query_embeddings=vector[None],
                ids=None if among is None else list(among),
                n_results=limit,
                include=["distances"],
            )
        pairs = zip(found["ids"][0], found["distances"][0], strict=True)
        return [(item, 1 - distance) for item, distance in pairs]


def _drop_all_but_latest(folders: list[Path]) -> None:
    # A running server may still be reading the latest until it notices the new catalogue.
    for folder in sorted(folders, key=lambda each: each.stat().st_mtime)[:-1]:
        shutil.rmtree(folder)
