"""What all callers share: one revision of the catalogue, its index and the trained models."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Literal

from safetensors import SafetensorError

from data.catalog import Catalog
from data.errors import UnavailableError
from data.index import SearchIndex
from data.settings import Settings
from data.versions import current_version
from models.embedder import Embedder
from models.space import Space
from models.trained import Trained


class Campus:
    def __init__(
        self, settings: Settings, catalog: Catalog, embedder: Embedder, simulated: bool = False
    ) -> None:
        self.settings, self.catalog, self.simulated = settings, catalog, simulated
        self.space = Space(catalog, embedder)
        self._held: dict[Hashable, tuple[Hashable, Any]] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def _once[Value](self, key: Hashable, version: Hashable, build: Callable[[], Value]) -> Value:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._held or self._held[key][0] != version:
                self._held[key] = (version, build())
            value: Value = self._held[key][1]
            return value

    def derived[Value](self, build: Callable[[Catalog], Value]) -> Value:
        """`build(catalog)`, computed once for this revision. Pass a module's function or class."""
        return self._once(build, None, lambda: build(self.catalog))

    def index(self, kind: Literal["courses", "opportunities"]) -> SearchIndex:
        def open_index() -> SearchIndex:
            points = self.space.courses if kind == "courses" else self.space.opportunities
            return SearchIndex(self.settings, kind, points.ids, points.vectors)

        return self._once(kind, None, open_index)

    def version(self, name: str) -> str | None:
        return current_version(self.settings.home.expanduser() / "models" / name)

    def trained[Model: Trained](self, kind: type[Model]) -> Model | None:
        """The latest trained model of that kind, if there is one."""
        version = self.version(kind.name)
        if version is None:
            return None

        def load() -> Model:
            folder = self.settings.folder("models", kind.name) / version
            try:
                if (folder / "EMBEDDER").read_text() != self.space.embedder.name:
                    raise UnavailableError("The embedder has changed. Run `cairn train`.")
                return kind.load(folder, self.space)
            except (KeyError, TypeError, ValueError, OSError, SafetensorError) as error:
                raise UnavailableError(
                    f"The {kind.name} model is damaged or out of date. Run `cairn train`."
                ) from error

        return self._once(kind, version, load)

    def model[Model: Trained](self, kind: type[Model]) -> Model:
        model = self.trained(kind)
        if model is None:
            raise UnavailableError("The models have not been trained yet. Run `cairn train`.")
        return model
