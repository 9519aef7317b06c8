"""A cursor's batch, and the items that each kind of subscription makes of it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from ._codec import decode
from ._held import Held, Restoring
from ._last_tool import LastTool, Step
from ._model import (
    Change,
    EventNotification,
    KnownEvent,
    MessageDelta,
    MessageDeltaEvent,
    Notification,
    Phase,
    ServerNotification,
    Snapshot,
    SnapshotNotification,
)
from ._state import State


class _Head(msgspec.Struct, rename="camel", gc=False):
    conversation_id: str
    turn_id: str
    message_id: str
    item_id: str
    phase: Phase | None = None


class Batch(msgspec.Struct, gc=False):
    """Deltas come in columns, which share their ids and times. `rows` has four numbers for each event."""

    snapshot: Snapshot | None = None
    changes: list[Change] = []
    seq: int | None = None
    rows: list[int] = []
    events: list[KnownEvent] = []
    heads: list[_Head] = []
    times: list[datetime] = []
    texts: list[str] = []
    held: list[int] = []
    release: list[str] = []
    tools: list[Step] = []
    notifications: list[ServerNotification] = []
    output: Any = None
    """A `memoryview` of the texts of `tools`."""


def batch_from(delivered: bytes) -> Batch:
    """Tool output follows the JSON, after a line break."""
    view, end = memoryview(delivered), delivered.find(b"\n")
    batch: Batch = decode(delivered if end < 0 else view[:end], Batch)
    batch.output = view[end + 1 :]
    return batch


def _events_of(batch: Batch) -> list[KnownEvent]:
    if not batch.texts:
        return batch.events
    heads, times = batch.heads, batch.times
    others, texts, numbers = iter(batch.events), iter(batch.texts), iter(batch.rows)
    return [
        next(others)
        if index < 0
        else MessageDeltaEvent(
            seq=seq,
            occurred_at=times[time],
            origin="notification",
            conversation_id=(head := heads[index]).conversation_id,
            prev_seq=prev_seq,
            turn_id=head.turn_id,
            payload=MessageDelta(message_id=head.message_id, item_id=head.item_id, delta=next(texts), phase=head.phase),
        )
        for index, time, seq, prev_seq in zip(numbers, numbers, numbers, numbers, strict=True)
    ]


class EventsOf:
    """Gives the events of one cursor's batches. Read each batch to its end before the next."""

    def __init__(self) -> None:
        self._held = Held()
        self._last_tool = LastTool()

    def __call__(self, batch: Batch) -> list[KnownEvent] | Restoring:
        if batch.tools:
            self._last_tool.put_back(batch.events, batch.tools, batch.output)
        events = _events_of(batch)
        if not batch.held and not batch.release:
            return events
        restoring = Restoring(self._held, events, {batch.events[index].seq for index in batch.held}, batch.release)
        # The batch would keep every whole value alive.
        batch.events.clear()
        return restoring


class NotificationsOf:
    def __init__(self, conversation_id: str | None) -> None:
        self._conversation_id = conversation_id
        self._events_of = EventsOf()

    def __call__(self, batch: Batch) -> Iterator[Notification]:
        if batch.snapshot is not None:
            yield SnapshotNotification(conversation_id=self._conversation_id, snapshot=batch.snapshot)
        for event in self._events_of(batch):
            yield EventNotification(conversation_id=self._conversation_id, event=event)


class SnapshotsOf:
    """Gives one snapshot for each batch that changes something, but none for the state it starts from."""

    def __init__(self) -> None:
        self._state: State | None = None

    def __call__(self, batch: Batch) -> list[Snapshot]:
        changed = bool(batch.changes) or (batch.snapshot is not None and self._state is not None)
        if batch.snapshot is not None:
            self._state = State(batch.snapshot)
        assert self._state is not None, "the first batch holds a snapshot"
        self._state.apply(batch.changes, batch.seq)
        return [self._state.snapshot()] if changed else []
