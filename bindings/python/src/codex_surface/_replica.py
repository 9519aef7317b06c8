"""A conversation's state, kept from events alone."""

from __future__ import annotations

import threading
from collections.abc import Iterable

from msgspec.structs import replace

from ._codec import decode, native, to_json
from ._errors import CodexSurfaceError
from ._model import Change, Event, MessageDeltaEvent, Snapshot, TextAppended
from ._native import codex_surface_ffi as ffi
from ._record import Record
from ._shorten import SHORTENED, Shortener
from ._state import State

_LARGEST_SEQ = 2**53


class _Place(Record, frozen=True):
    index: int
    part_index: int


class Applied(Record, frozen=True):
    """The reducer's report on some events."""

    seq: int
    changes: list[Change]
    stream_id: str | None = None
    appends: _Place | None = None


class _Growth:
    """Deltas that, as the reducer said of the first, only append to one part. They reach it later, as one."""

    __slots__ = ("_first", "_index", "_key", "_part_index", "_seq", "_texts")

    def __init__(self, first: MessageDeltaEvent, place: _Place) -> None:
        delta = first.payload
        self._first = first
        self._key = (first.conversation_id, first.turn_id, delta.message_id, delta.item_id, delta.phase)
        self._index, self._part_index = place.index, place.part_index
        self._seq = first.seq
        self._texts: list[str] = []

    def take(self, event: MessageDeltaEvent) -> list[Change] | None:
        """What the event changes, if it is the next such delta. Anything unusual is left for the reducer to judge."""
        delta, seq = event.payload, event.seq
        text = delta.delta
        if (
            event.prev_seq != self._seq
            or (event.conversation_id, event.turn_id, delta.message_id, delta.item_id, delta.phase) != self._key
            or not (type(seq) is int and self._seq < seq < _LARGEST_SEQ)
            or not (type(text) is str and (text.isascii() or _is_unicode(text)))
        ):
            return None
        # With no call between them, Ctrl-C cannot part these two.
        self._seq = seq
        self._texts += (text,)
        return [TextAppended(index=self._index, part_index=self._part_index, text=text)]

    def merged(self) -> MessageDeltaEvent | None:
        if not self._texts:
            return None
        delta = replace(self._first.payload, delta="".join(self._texts))
        return replace(self._first, seq=self._seq, prev_seq=self._first.seq, payload=delta)


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


class ConversationReplica:
    """Follows one conversation from a snapshot and its later events, whole or compact, with no surface or server.

    It runs the same reducer as a surface. Any thread may use it.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._reducer = native(ffi.NativeReplica, to_json(snapshot))
        self._lock = threading.Lock()
        self._growth: _Growth | None = None
        self._shortener = Shortener()
        # None while it may differ from the reducer's, so that after any failure it is read again.
        self._state: State | None = None
        self._current()

    def __repr__(self) -> str:
        return f"ConversationReplica({self.conversation_id!r})"

    @property
    def conversation_id(self) -> str:
        """The conversation that it follows."""
        return self._reducer.conversation_id()

    def get_snapshot(self) -> Snapshot:
        """The state so far. It is built when asked for, and shares unchanged messages and parts with the one before."""
        with self._lock:
            state, self._state = self._current(), None
            snapshot = state.snapshot()
            self._state = state
            return snapshot

    def apply(self, event: Event) -> list[Change]:
        """Applies an event and says what changed. One that the snapshot already includes is ignored.

        Raises `sequence_gap`, and stays as it was, if an earlier event is missing.
        """
        with self._lock:
            growth = self._state and self._growth
            if growth and type(event) is MessageDeltaEvent and (changes := growth.take(event)):
                return changes
            return self._reduce(self._current(), [event])

    def apply_all(self, events: Iterable[Event]) -> list[Change]:
        """Applies all of the events or none of them, and says what changed."""
        # An event is shortened against the state just before it, so each such event begins a step.
        steps: list[list[Event]] = [[]]
        for event in events:
            if steps[-1] and isinstance(event, SHORTENED):
                steps.append([])
            steps[-1].append(event)
        with self._lock:
            if len(steps) == 1:
                return self._reduce(self._current(), steps[0])
            before = self._current().snapshot()
            try:
                return [change for step in steps for change in self._reduce(self._current(), step)]
            except BaseException:
                self._replace(before)
                self._state = State(before)
                raise

    def replace(self, snapshot: Snapshot) -> None:
        """Starts again from another snapshot of the same conversation."""
        with self._lock:
            self._current()
            self._replace(snapshot)

    def _replace(self, snapshot: Snapshot) -> None:
        self._state, self._growth, self._shortener = None, None, Shortener()
        native(self._reducer.replace, to_json(snapshot))

    def _current(self) -> State:
        """The state, with every delta that has waited."""
        if self._state is None:
            self._shortener = Shortener()
            if self._growth and not self._growth.merged():
                self._growth = None
            self._state = State(decode(self._reducer.snapshot(), Snapshot))
        state = self._state
        if self._growth and (merged := self._growth.merged()):
            self._reduce(state, [merged])
        return state

    def _reduce(self, state: State, events: list[Event]) -> list[Change]:
        json = to_json([*(self._shortener.shorten(event, state) for event in events[:1]), *events[1:]])
        position, self._state = state.seq, None
        try:
            applied: Applied = decode(native(self._reducer.apply_all, json), Applied)
        except CodexSurfaceError:
            self._state = state
            raise
        changes = state.apply(applied.changes, applied.seq, applied.stream_id)
        self._growth = None
        for event in events:
            # The reducer ignores the surface's own events, and repeats.
            if getattr(event, "conversation_id", None) and event.seq > position:
                self._shortener.note(event)
                position = event.seq
                if position == applied.seq and applied.appends and isinstance(event, MessageDeltaEvent):
                    self._growth = _Growth(event, applied.appends)
        self._state = state
        return changes
