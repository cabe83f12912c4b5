"""Derived files kept in versions, so that a reader sees the old set or the new, never a part."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock


def current_version(root: Path) -> str | None:
    pointer = root / "CURRENT"
    return pointer.read_text() if pointer.exists() else None


@contextmanager
def new_version(root: Path) -> Iterator[Path]:
    """An empty folder that becomes the current version if the block ends well."""
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / "lock"):
        folder = root / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}"
        folder.mkdir()
        # The previous version stays, since another process may be loading it right now.
        previous = current_version(root)
        try:
            yield folder
            pending = root / "PENDING"
            pending.write_text(folder.name)
            for path in (*filter(Path.is_file, folder.rglob("*")), pending):
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
            pending.replace(root / "CURRENT")
        finally:
            _drop_versions(root, keep={previous, current_version(root)})


def discard(root: Path, keep_current: bool) -> None:
    with FileLock(root / "lock"):
        if not keep_current:
            (root / "CURRENT").unlink(missing_ok=True)
        _drop_versions(root, keep={current_version(root)})


def _drop_versions(root: Path, keep: set[str | None]) -> None:
    for folder in root.iterdir():
        if folder.is_dir() and folder.name not in keep:
            shutil.rmtree(folder)
