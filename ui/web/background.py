"""Long work that outlives a request, and whose progress the pages show."""

import threading
from collections.abc import Callable

from data.errors import UnavailableError
from data.progress import listening
from ui.api.failures import explain_failure


class BackgroundWork:
    """One piece of work at a time."""

    def __init__(self) -> None:
        self.activity, self.failure = "", ""
        self.fraction: float | None = None
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self._lock.locked()

    def start(self, activity: str, work: Callable[[], object]) -> None:
        if not self._lock.acquire(blocking=False):
            raise UnavailableError(f"Cairn is busy ({self.activity}). Try again when it is done.")
        self.activity, self.fraction, self.failure = activity, None, ""
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _note(self, activity: str, fraction: float | None) -> None:
        self.activity, self.fraction = activity, fraction

    def _run(self, work: Callable[[], object]) -> None:
        try:
            with listening(self._note):
                work()
        except Exception as error:
            self.failure = explain_failure(error)
        finally:
            self._lock.release()
