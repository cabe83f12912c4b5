"""Backups: one zip file with the trained models and the database, as SQLite whatever its kind."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from data.database import FILE_NAME, Database
from data.errors import InvalidInputError
from data.progress import report
from data.settings import Settings
from data.storage.everything import copy_database
from data.storage.facts import new_revision
from data.versions import current_version, discard, new_version
from tools.service import Cairn


@contextmanager
def _scratch(settings: Settings) -> Iterator[Settings]:
    """A home folder inside the real one, so that its records are no more exposed than those."""
    with TemporaryDirectory(prefix="scratch-", dir=settings.folder()) as folder:
        yield settings.model_copy(update={"home": Path(folder), "database_url": None})


def back_up(cairn: Cairn, target: Path) -> None:
    if target.exists():
        raise InvalidInputError(f"{target} exists already. Name a new file.")
    with _scratch(cairn.settings) as scratch, TemporaryDirectory(dir=target.parent) as beside:
        report("Copying the database")
        with (
            closing(Database(scratch)) as copy,
            cairn.database.read(snapshot=True) as source,
            copy.write() as destination,
        ):
            copy_database(source, destination)
        pending = Path(beside) / target.name
        pending.touch(mode=0o600)
        with zipfile.ZipFile(pending, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(scratch.home / FILE_NAME, FILE_NAME)
            for root in cairn.settings.folder("models").iterdir():
                if version := current_version(root):
                    for path in (root / version).rglob("*"):
                        inside = path.relative_to(root / version)
                        archive.write(path, f"models/{root.name}/{inside}")
        pending.rename(target)


def restore(cairn: Cairn, source: Path, replace: bool = False) -> None:
    """A backup from an earlier release is migrated on the way in."""
    if cairn.has_data and not replace:
        raise InvalidInputError(
            "This home folder holds data. Restore into an empty one, or pass --replace."
        )
    with _scratch(cairn.settings) as scratch, FileLock(cairn.settings.folder() / "import.lock"):
        try:
            with zipfile.ZipFile(source) as archive:
                archive.getinfo(FILE_NAME)
                archive.extractall(scratch.home)
        except (zipfile.BadZipFile, KeyError) as error:
            raise InvalidInputError(f"{source.name} is not a whole Cairn backup.") from error
        report("Restoring the database")
        with (
            closing(Database(scratch)) as copy,
            copy.read() as saved,
            cairn.database.write() as destination,
        ):
            copy_database(saved, destination)
            new_revision(destination)
        held, restored = cairn.settings.folder("models"), scratch.folder("models")
        for name in {path.name for path in (*held.iterdir(), *restored.iterdir()) if path.is_dir()}:
            root, saved_model = held / name, restored / name
            if saved_model.exists():
                with new_version(root) as folder:
                    shutil.copytree(saved_model, folder, dirs_exist_ok=True)
            discard(root, keep_current=saved_model.exists())
