"""All that one tool call may touch."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from data.catalog import Catalog
from data.database import Database
from data.errors import InvalidInputError
from data.recommendations import ShownList
from data.records import StudentRecord
from data.storage.lists import save_list
from models.trained import Trained
from tools.access import Caller
from tools.campus import Campus
from tools.training import MODELS


@dataclass(frozen=True, eq=False)
class Context:
    database: Database
    campus: Campus
    caller: Caller
    selected: StudentRecord | None
    """The student in question, whom the caller has been allowed to reach."""
    _derived: dict[Any, Any] = field(default_factory=dict)

    @property
    def catalog(self) -> Catalog:
        return self.campus.catalog

    @property
    def record(self) -> StudentRecord:
        if self.selected is None:
            raise InvalidInputError("This is about one student. Choose the student first.")
        return self.selected

    def model[Model: Trained](self, kind: type[Model]) -> Model:
        return self.campus.model(kind)

    def derived[Value](self, build: Callable[[Catalog, StudentRecord], Value]) -> Value:
        """`build(catalog, record)`, computed once in this call."""
        if build not in self._derived:
            self._derived[build] = build(self.catalog, self.record)
        value: Value = self._derived[build]
        return value

    def remember(self, shown: ShownList) -> int:
        """Stores a list as shown, with the models' versions, and returns its id."""
        versions = {name: version for name in MODELS if (version := self.campus.version(name))}
        with self.database.write() as session:
            stamped = shown.model_copy(update={"versions": versions})
            return save_list(session, self.record.id, str(self.caller), stamped)
