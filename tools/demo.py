"""The demo: a fictional university with a simulated cohort, in a home folder of its own."""

from importlib.resources import files
from pathlib import Path

from data.errors import InvalidInputError
from data.settings import Settings
from data.storage.facts import fact, set_fact
from tools.importing import import_folder
from tools.service import Cairn
from tools.simulation import add_cohort
from tools.training import MODELS, train

UNIVERSITY = Path(str(files("data") / "demo" / "university"))
STUDENTS, SEED = 600, 0


def demo_settings(settings: Settings) -> Settings:
    """Apart from the user's own data, with which it shares only downloads and embeddings."""
    apart = {"home": settings.home / "demo", "database_url": None, "chroma_url": None}
    return settings.model_copy(update=apart | {"cache": settings.cache_folder})


def is_demo(cairn: Cairn) -> bool:
    """True only while the home folder holds the demo and nothing else."""
    with cairn.database.read() as session:
        return bool(fact(session, "demo"))


def build_demo(cairn: Cairn) -> None:
    """Does whatever is still to do, so that an interrupted build carries on."""
    if not is_demo(cairn):
        if cairn.has_data:
            raise InvalidInputError(
                f"{cairn.settings.home} holds imported data, and the demo opens without a "
                "sign-in. Move that folder away, or choose another CAIRN_HOME."
            )
        import_folder(cairn, UNIVERSITY)
        with cairn.database.write() as session:
            set_fact(session, "demo", True)
    if not cairn.campus.simulated:
        add_cohort(cairn, STUDENTS, SEED, personas=True)
    if untrained := [name for name in MODELS if cairn.campus.version(name) is None]:
        train(cairn.database, cairn.campus, untrained)
