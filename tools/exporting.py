"""Exports all imported data, with every later correction, as an import folder."""

from pathlib import Path
from tempfile import TemporaryDirectory

from data.errors import InvalidInputError
from data.storage.cohort import load_cohort
from data.writer import write_folder
from tools.service import Cairn


def export_folder(cairn: Cairn, target: Path) -> None:
    if target.exists() and any(target.iterdir()):
        raise InvalidInputError(f"{target} is not empty. Name a new folder.")
    catalog = cairn.campus.catalog
    with cairn.database.read(snapshot=True) as session:
        dataset = load_cohort(session, catalog)
    with TemporaryDirectory(dir=target.parent) as beside:
        pending = Path(beside) / "export"
        pending.mkdir(mode=0o700)
        write_folder(dataset, pending)
        pending.replace(target)
