"""A conversation's state, kept from events alone."""

from __future__ import annotations

import threading
from collections.abc import Iterable

from ._codec import decode, native, to_json
from ._model import Change, Event, Snapshot
from ._native import codex_surface_ffi as ffi
from ._record import Record
from ._state import State


class _Applied(Record, frozen=True):
    seq: int
    changes: list[Change]
    stream_id: str | None = None


class ConversationReplica:
    """Follows one conversation from a snapshot and its later events, with no surface or server.

    It runs the same reducer as a surface. Any thread may use it.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._reducer = native(ffi.NativeReplica, to_json(snapshot))
        self._state = self._read()
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"ConversationReplica({self.conversation_id!r})"

    def _read(self) -> State:
        return State(decode(self._reducer.snapshot(), Snapshot))

    @property
    def conversation_id(self) -> str:
        """The conversation that it follows."""
        return self._reducer.conversation_id()

    def get_snapshot(self) -> Snapshot:
        """The state so far. It is built when asked for, and shares unchanged messages with the one before."""
        with self._lock:
            return self._state.snapshot()

    def apply(self, event: Event) -> list[Change]:
        """Applies an event and says what changed. One that the snapshot already includes is ignored.

        Raises `sequence_gap`, and stays as it was, if an earlier event is missing.
        """
        return self.apply_all([event])

    def apply_all(self, events: Iterable[Event]) -> list[Change]:
        """Applies all of the events or none of them, and says what changed."""
        json = to_json(list(events))
        with self._lock:
            applied: _Applied = decode(native(self._reducer.apply_all, json), _Applied)
            self._state.apply(applied.changes, applied.seq, applied.stream_id)
        return applied.changes

    def replace(self, snapshot: Snapshot) -> None:
        """Starts again from another snapshot of the same conversation."""
        with self._lock:
            native(self._reducer.replace, to_json(snapshot))
            self._state = self._read()
