"""Which listener or hook the running code is inside, so that it never waits for itself."""

from contextvars import Context, ContextVar
from typing import Protocol


class Served(Protocol):
    """A listener's cursor, or the notices, whose id is 0."""

    id: int


_mark: ContextVar[list[tuple[object, Served]]] = ContextVar("codex_surface.serving")
_configuring: ContextVar[tuple[int, int] | None] = ContextVar("codex_surface.configuring", default=None)


def enter(host: object, served: Served) -> list[tuple[object, Served]]:
    """Marks this context, and the tasks that it starts, until the result is cleared."""
    mark = [(host, served)]
    _mark.set(mark)
    return mark


def caller(host: object) -> int | None:
    """The id of what the running code serves for this host, if anything."""
    return next((served.id for owner, served in _mark.get([]) if owner is host), None)


def configuring(host: object, callback_id: int, context: Context) -> Context:
    """A copy of the context, for that call of a configure hook to run in."""
    marked = context.copy()
    marked.run(_configuring.set, (id(host), callback_id))
    return marked


def with_callback(host: object, arguments: object) -> object:
    """A call's arguments, which name the configure hook that makes it, if one does."""
    mark = _configuring.get()
    if mark is None or mark[0] != id(host) or not isinstance(arguments, dict):
        return arguments
    return {**arguments, "fromCallback": mark[1]}
