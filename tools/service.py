"""Cairn as a Python object: the one way in for pages, chat, HTTP, the shell and tests."""

import threading
from collections.abc import Mapping
from typing import Any

from data.database import Database
from data.errors import UnavailableError
from data.settings import Settings
from data.storage.catalog import load_catalog
from data.storage.facts import fact, revision
from data.storage.records import load_records, log_views
from models.embedder import Embedder
from tools.access import OPERATOR, Caller, admit, require_role
from tools.campus import Campus
from tools.context import Context
from tools.declaration import find_tool
from tools.results import Arguments, Result


class Cairn:
    """Safe to share between threads. It follows new imports and models without a restart."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.database = Database(self.settings)
        self.embedder = Embedder(self.settings)
        self._loaded: tuple[str, Campus] | None = None
        self._lock = threading.Lock()

    @property
    def has_data(self) -> bool:
        with self.database.read() as session:
            return revision(session) is not None

    @property
    def campus(self) -> Campus:
        with self._lock, self.database.read(snapshot=True) as session:
            latest = revision(session)
            if latest is None:
                raise UnavailableError(
                    "Nothing has been imported yet. Run `cairn import FOLDER`, "
                    "or try `cairn serve --demo`."
                )
            if self._loaded is None or self._loaded[0] != latest:
                catalog, simulated = load_catalog(session), fact(session, "simulated", False)
                self._loaded = latest, Campus(self.settings, catalog, self.embedder, simulated)
            return self._loaded[1]

    def context(self, caller: Caller, student: str | None = None, purpose: str = "") -> Context:
        """Checks access to the student, and logs the view where the caller is staff."""
        campus = self.campus
        if student is None and caller.role == "student":
            student = caller.id
        if student is None:
            return Context(self.database, campus, caller, None)
        with self.database.read() as session:
            found = load_records(session, campus.catalog, [student])
        record = admit(caller, student, found.get(student))
        if caller.role != "student":
            with self.database.write() as session:
                log_views(session, str(caller), [student], purpose)
        return Context(self.database, campus, caller, record)

    def call(
        self,
        name: str,
        arguments: Mapping[str, Any] | Arguments | None = None,
        *,
        student: str | None = None,
        caller: Caller | None = None,
    ) -> Result:
        """Runs one tool. Without `caller`, the student asks, or else the operator does."""
        tool = find_tool(name)
        if caller is None:
            caller = Caller("student", student) if student and "student" in tool.roles else OPERATOR
        require_role(caller, *tool.roles)
        checked = tool.validate({} if arguments is None else arguments)
        context = self.context(caller, None if tool.student == "none" else student, name)
        about = context.record if tool.student == "required" else context.selected
        result = tool.run(context, checked)
        result.student = about.id if about else None
        result.simulated = context.campus.simulated
        return result

    def close(self) -> None:
        self.database.close()
