"""Makes whole again the events that crossed with only what changed.

Ctrl-C may land at any call, after which the same event is restored again. So each value remembers the last event
that changed it, and no call comes between a change and that note.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from sys import getrefcount
from typing import Any, TypeVar

from msgspec.structs import replace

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
        self._event: object = None

    def restore(self, event: object, given: Sequence[_T], kept: Sequence[KeptRun] | None) -> list[_T]:
        if event is not self._event:
            start, tail = tail_of(self._items, given, kept or ())
            # Comparing reads only the two lists, while a new copy would touch every item twice.
            is_unused = getrefcount(self._given) == getrefcount(self._unshared) and self._given == self._items
            self._items[start:] = tail
            self._event = event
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
        self._event: object = None

    def restore(self, event: object, plan: PlanDelta) -> str:
        if event is not self._event:
            if plan.appended:
                text, self._older = self._older, self._newer
                text += self._difference + plan.delta
                self._newer, self._difference = text, plan.delta
            else:
                self._older = self._newer = plan.markdown
                self._difference = ""
            self._event = event
        return self._newer


class Held:
    """The last parts, queue and plan that one cursor delivered, for each conversation."""

    def __init__(self) -> None:
        self._parts: defaultdict[str, _HeldList] = defaultdict(_HeldList)
        self._queues: defaultdict[str, _HeldList] = defaultdict(_HeldList)
        self._plans: defaultdict[str, _HeldText] = defaultdict(_HeldText)

    def restore(self, event: KnownEvent) -> KnownEvent:
        if event.type == "message.updated":
            message = event.payload.message
            parts = self._parts[event.conversation_id].restore(event, message.parts, event.payload.kept)
            return replace(event, payload=replace(event.payload, message=replace(message, parts=parts), kept=None))
        if event.type == "conversation.queueChanged":
            queue = event.payload
            prompts = self._queues[event.conversation_id].restore(event, queue.queued_prompts, queue.kept)
            if not prompts:
                del self._queues[event.conversation_id]
            return replace(event, payload=replace(queue, queued_prompts=prompts, kept=None))
        if event.type == "plan.delta":
            markdown = self._plans[event.conversation_id].restore(event, event.payload)
            return replace(event, payload=replace(event.payload, markdown=markdown, appended=None))
        return event

    def release(self, conversation_ids: Sequence[str]) -> None:
        for conversation_id in conversation_ids:
            self._parts.pop(conversation_id, None)
            self._plans.pop(conversation_id, None)


class Restoring:
    """A batch's events, each made whole only when it is reached, so that one whole value is alive at a time.

    It is no generator, because Ctrl-C would end one and lose the rest.
    """

    def __init__(self, held: Held, events: list[KnownEvent], partial: Sequence[KnownEvent], release: list[str]) -> None:
        self._held = held
        self._events = events
        self._partial = set(map(id, partial))
        self._release = release
        self._place = 0

    def __iter__(self) -> Iterator[KnownEvent]:
        return self

    def __next__(self) -> KnownEvent:
        place = self._place
        try:
            event = self._events[place]
        except IndexError:
            self._held.release(self._release)
            raise StopIteration from None
        if id(event) in self._partial:
            event = self._held.restore(event)
        self._place = place + 1
        return event

    def clear(self) -> None:
        self._events.clear()
