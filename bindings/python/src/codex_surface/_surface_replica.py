"""A surface's own state, kept from events alone."""

from __future__ import annotations

import threading
from collections.abc import Iterable

from ._codec import decode, native, to_json
from ._errors import CodexSurfaceError
from ._model import Change, Event, Snapshot
from ._native import codex_surface_ffi as ffi
from ._replica import Applied
from ._state import State


class SurfaceReplica:
    """Follows a surface's status, account, catalogs, list and `conversation_activity` from a snapshot and all its later
    events, whole or compact. It holds no transcript, and needs no surface or server. Any thread may use it.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._reducer = native(ffi.NativeReplica.of_surface, to_json(snapshot))
        self._needed: frozenset[str] = decode(self._reducer.needed_types(), frozenset[str])
        self._lock = threading.Lock()
        # None while it may differ from the reducer's, so that after any failure it is read again.
        self._state: State | None = None

    def get_snapshot(self) -> Snapshot:
        """The state so far. It shares what has not changed with the one before."""
        with self._lock:
            self._state = self._take_state()
            return self._state.snapshot()

    def apply(self, event: Event) -> list[Change]:
        """Applies an event and says what changed. One that the snapshot already includes is ignored.

        Raises `sequence_gap`, and stays as it was, if an earlier event is missing.
        """
        return self.apply_all([event])

    def apply_all(self, events: Iterable[Event]) -> list[Change]:
        """Applies all of the events or none of them, and says what changed."""
        json = to_json([self._trimmed(event) for event in events])
        with self._lock:
            state = self._take_state()
            try:
                applied: Applied = decode(native(self._reducer.apply_all, json), Applied)
            except CodexSurfaceError:
                self._state = state
                raise
            changes = state.apply(applied.changes, applied.seq, applied.stream_id)
            self._state = state
            return changes

    def replace(self, snapshot: Snapshot) -> None:
        """Starts again from a snapshot of this or another surface."""
        with self._lock:
            self._state = None
            native(self._reducer.replace, to_json(snapshot))

    def _take_state(self) -> State:
        state, self._state = self._state, None
        return state or State(decode(self._reducer.snapshot(), Snapshot))

    def _trimmed(self, event: Event) -> object:
        """Most events only move the position, and their content may be large."""
        if not hasattr(event, "payload") or event.type in self._needed:
            return event
        return {"seq": event.seq, "occurredAt": event.occurred_at, "origin": event.origin, "type": ""}
