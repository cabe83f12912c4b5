"""Progress of long work, told to whoever is listening: the terminal, a page, or nobody."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]
"""Takes what is being done, and the fraction done where that is known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(activity: str, fraction: float | None = None) -> None:
    if listener := _listener.get():
        listener(activity, fraction)


def track[Item](items: Collection[Item], activity: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(activity, done / len(items))
        yield item
