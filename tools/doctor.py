"""Checks each part of the set-up, and says what would mend it."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from data.errors import CairnError, UnavailableError
from data.settings import Settings
from models.llm.client import Llm
from tools.service import Cairn
from tools.training import MODELS, model_class

_LEAST_FREE_BYTES = 500_000_000


@dataclass(frozen=True)
class Checked:
    part: str
    ok: bool
    detail: str
    essential: bool = True


def check_setup(settings: Settings) -> Iterator[Checked]:
    opened = cache(lambda: Cairn(settings))

    def home() -> str:
        folder = settings.folder()
        free = shutil.disk_usage(folder).free
        if free < _LEAST_FREE_BYTES:
            raise UnavailableError(f"Only {free / 1e6:.0f} MB is free in {folder}. Make room.")
        return f"{folder}, {free / 1e9:.0f} GB free"

    def database() -> str:
        opened().database.check_integrity()
        return f"{opened().database.engine.name}, format {opened().database.version()}"

    def data() -> str:
        catalog = opened().campus.catalog
        term = catalog.calendar.label(catalog.calendar.current)
        return f"{catalog.institution.name}: {len(catalog.courses):,} courses, current term {term}"

    def index() -> str:
        opened().campus.index("courses").nearest(opened().embedder.embed_query("writing"), 1)
        return f"Chroma answers, with {settings.embedder}"

    def model(name: str) -> str:
        return opened().campus.model(model_class(name)).describe()

    def language_model() -> str:
        llm = Llm(settings)
        llm.host()
        return f"{llm.name} on {', '.join(llm.status().hosts)}"

    for part, check in (("home folder", home), ("database", database), ("data", data)):
        yield (checked := _run(part, check))
        if not checked.ok:
            break
    else:
        yield _run("search", index)
        yield from (_run(f"{name} model", partial(model, name)) for name in MODELS)
    yield _run("language model", language_model, essential=False)


def _run(part: str, check: Callable[[], str], essential: bool = True) -> Checked:
    try:
        return Checked(part, True, check(), essential)
    except CairnError as error:
        return Checked(part, False, str(error), essential)
    except Exception as error:  # Naming whatever is broken is this command's job.
        return Checked(part, False, f"{type(error).__name__}: {error}", essential)
