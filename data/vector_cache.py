"""Embeddings of catalogue text, kept by model and text so that each is computed once."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from data.errors import UnavailableError

_CREATE = "CREATE TABLE IF NOT EXISTS vector (key BLOB PRIMARY KEY, value BLOB)"


class VectorCache:
    def __init__(self, folder: Path, model: str) -> None:
        self._path, self._model = folder / "embeddings.sqlite", model

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=120)) as connection, connection:
                connection.execute(_CREATE)
                yield connection
        except sqlite3.DatabaseError as error:
            raise UnavailableError(
                f"{self._path} could not be used ({error}). It is only a cache: "
                "make room, or delete it."
            ) from error

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._model}\n{text}".encode()).digest()[:16]

    def get(self, texts: Iterable[str]) -> dict[str, NDArray[np.float32]]:
        query = "SELECT value FROM vector WHERE key = ?"
        with self._open() as connection:
            connection.execute("BEGIN")
            return {
                text: np.frombuffer(row[0], np.float32)
                for text in texts
                if (row := connection.execute(query, (self._key(text),)).fetchone())
            }

    def put(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        rows = [(self._key(text), vector.tobytes()) for text, vector in vectors.items()]
        with self._open() as connection:
            connection.executemany("INSERT OR IGNORE INTO vector VALUES (?, ?)", rows)
