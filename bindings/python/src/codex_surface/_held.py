"""Makes whole again the events that crossed with only what changed.

Ctrl-C may land at any call, after which the same event is restored again. So each value remembers the last `seq`
that changed it, and no call comes between a change and that note.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from sys import getrefcount
from typing import Any, TypeVar

from msgspec.structs import force_setattr

from ._kept import tail_of
from ._model import KeptRun, KnownEvent, PlanDelta

_T = TypeVar("_T")


class _HeldList:
    """A list whose reader gets a copy, which it may keep or change. One that it did neither to is given again."""

    def __init__(self) -> None:
        self._items: list[Any] = []
        self._given: list[Any] = []
        # It shows the count of a list that only this object refers to. `_items` cannot, since a traceback may hold it.
        self._unshared: list[Any] = []
        self._seq = -1

    def restore(self, seq: int, given: Sequence[_T], kept: Sequence[KeptRun] | None) -> list[_T]:
        if seq != self._seq:
            start, tail = tail_of(self._items, given, kept or ())
            # Comparing reads only the two lists, while a new copy would touch every item twice.
            is_unused = getrefcount(self._given) == getrefcount(self._unshared) and self._given == self._items
            self._items[start:] = tail
            self._seq = seq
            if is_unused:
                self._given[start:] = tail
                return self._given
        self._given = self._items.copy()
        return self._given


class _HeldText:
    """A text that grows without being copied.

    CPython appends in place to a string that nothing else refers to. The reader of events usually still has the last
    one, as the variable of its loop, so two strings take turns: the older catches up and becomes the newer.
    """

    def __init__(self) -> None:
        self._older = self._newer = self._difference = ""
        self._seq = -1

    def restore(self, seq: int, plan: PlanDelta) -> str:
        if seq != self._seq:
            if plan.appended:
                text, self._older = self._older, self._newer
                text += self._difference + plan.delta
                self._newer, self._difference = text, plan.delta
            else:
                self._older = self._newer = plan.markdown
                self._difference = ""
            self._seq = seq
        return self._newer


class Held:
    """The last parts, queue and plan that one cursor delivered, for each conversation."""

    def __init__(self) -> None:
        self._parts: defaultdict[str, _HeldList] = defaultdict(_HeldList)
        self._queues: defaultdict[str, _HeldList] = defaultdict(_HeldList)
        self._plans: defaultdict[str, _HeldText] = defaultdict(_HeldText)

    def restore(self, event: KnownEvent) -> None:
        """Changes the event in place. Nobody else has seen it yet."""
        if event.type == "message.updated":
            message, held = event.payload.message, self._parts[event.conversation_id]
            force_setattr(message, "parts", held.restore(event.seq, message.parts, event.payload.kept))
            force_setattr(event.payload, "kept", None)
        elif event.type == "conversation.queueChanged":
            queue, held = event.payload, self._queues[event.conversation_id]
            force_setattr(queue, "queued_prompts", held.restore(event.seq, queue.queued_prompts, queue.kept))
            force_setattr(queue, "kept", None)
            if not queue.queued_prompts:
                del self._queues[event.conversation_id]
        elif event.type == "plan.delta":
            plan = event.payload
            force_setattr(plan, "markdown", self._plans[event.conversation_id].restore(event.seq, plan))
            force_setattr(plan, "appended", None)

    def release(self, conversation_ids: Sequence[str]) -> None:
        for conversation_id in conversation_ids:
            self._parts.pop(conversation_id, None)
            self._plans.pop(conversation_id, None)


class Restoring:
    """A batch's events, each made whole only when it is reached and then let go, so one whole value is alive at a time.

    It is no generator, because Ctrl-C would end one and lose the rest.
    """

    def __init__(self, held: Held, events: list[KnownEvent], partial: set[int], release: list[str]) -> None:
        """`partial` has the `seq` of each event to restore."""
        self._held = held
        # The next is the last.
        self._events = events[::-1]
        self._partial = partial
        self._release = release

    def __iter__(self) -> Iterator[KnownEvent]:
        return self

    def __next__(self) -> KnownEvent:
        try:
            event = self._events[-1]
        except IndexError:
            self._held.release(self._release)
            raise StopIteration from None
        if event.seq in self._partial:
            self._held.restore(event)
        # Another thread may have cleared the list.
        del self._events[-1:]
        return event

    def clear(self) -> None:
        self._events.clear()
