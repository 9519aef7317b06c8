"""A bus for the host's own events."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

_E = TypeVar("_E")


@dataclass(eq=False)
class _Entry:
    listener: Callable[[Any], object]
    once: bool
    spent: bool = False


class TypedEventBus:
    """Carries the host's own events, from any thread. An event's exact class is its name and types its listeners."""

    def __init__(self) -> None:
        self._entries: dict[type[Any], list[_Entry]] = {}
        self._lock = threading.RLock()

    def on(self, kind: type[_E], listener: Callable[[_E], object]) -> Callable[[], None]:
        """Calls `listener` with each event of this class. Returns a function that removes it."""
        return self._add(kind, _Entry(listener, once=False))

    def once(self, kind: type[_E], listener: Callable[[_E], object]) -> Callable[[], None]:
        """As `on`, but the listener is removed before its first call."""
        return self._add(kind, _Entry(listener, once=True))

    def off(self, kind: type[_E], listener: Callable[[_E], object]) -> None:
        """Removes a listener that `on` or `once` added."""
        for entry in self._entries.get(kind, []):
            if entry.listener == listener:
                self._remove(kind, entry)

    def emit(self, event: object) -> None:
        """Calls the listeners that are there now, in order. If some raise, all still run and the first is raised."""
        kind, errors = type(event), []
        for entry in self._entries.get(kind, []):
            try:
                if not entry.once or self._claim(kind, entry):
                    entry.listener(event)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def clear(self, kind: type[Any] | None = None) -> None:
        """Removes the listeners of one class, or of all."""
        with self._lock:
            self._entries = {} if kind is None else {**self._entries, kind: []}

    def listener_count(self, kind: type[Any]) -> int:
        """How many listeners a class has."""
        return len(self._entries.get(kind, []))

    # A list is replaced and never changed, so an emit under way keeps the one that it began with.
    def _add(self, kind: type[Any], entry: _Entry) -> Callable[[], None]:
        with self._lock:
            self._entries[kind] = [*self._entries.get(kind, []), entry]
        return lambda: self._remove(kind, entry)

    def _remove(self, kind: type[Any], entry: _Entry) -> None:
        with self._lock:
            self._entries[kind] = [other for other in self._entries.get(kind, []) if other is not entry]

    def _claim(self, kind: type[Any], entry: _Entry) -> bool:
        """Whether this emit is the first to reach a `once` listener."""
        with self._lock:
            first, entry.spent = not entry.spent, True
            self._remove(kind, entry)
        return first
