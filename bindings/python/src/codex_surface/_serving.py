"""Which listener or hook the running code is inside, so that it never waits for itself."""

from contextvars import ContextVar
from typing import Protocol


class Served(Protocol):
    """A listener's cursor, or the notices, whose id is 0."""

    id: int


_mark: ContextVar[list[tuple[object, Served]]] = ContextVar("codex_surface.serving")


def enter(host: object, served: Served) -> list[tuple[object, Served]]:
    """Marks this context, and the tasks that it starts, until the result is cleared."""
    mark = [(host, served)]
    _mark.set(mark)
    return mark


def caller(host: object) -> int | None:
    """The id of what the running code serves for this host, if anything."""
    return next((served.id for owner, served in _mark.get([]) if owner is host), None)
