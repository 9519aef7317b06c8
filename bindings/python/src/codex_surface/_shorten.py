"""Gives a whole event its compact form, so that a replica does not encode again what its reducer already has."""

from collections.abc import Iterator
from itertools import compress, count
from operator import is_not

from msgspec.structs import asdict, force_setattr, replace

from ._kept import runs_around, runs_of
from ._model import (
    ConversationHistoryPrependedEvent,
    ConversationHistoryReplacedEvent,
    ConversationQueueChangedEvent,
    ConversationResynchronizedEvent,
    ConversationSummaryRemovedEvent,
    Event,
    MessageUpdatedEvent,
    Part,
    PlanCompletedEvent,
    PlanDeltaEvent,
    QueuedPrompt,
    TurnCompletedEvent,
)
from ._state import State

SHORTENED = (MessageUpdatedEvent, ConversationQueueChangedEvent, PlanDeltaEvent)
"""The events that repeat earlier values."""

_RECENT_PARTS = 64

_ENDS_GROWTH = frozenset(
    {
        ConversationHistoryPrependedEvent,
        ConversationHistoryReplacedEvent,
        ConversationResynchronizedEvent,
        ConversationSummaryRemovedEvent,
        PlanCompletedEvent,
        TurnCompletedEvent,
    }
)


def _unlike(present: list[Part], known: list[Part | None]) -> Iterator[int]:
    """The places at which `present` may no longer hold what `known` does.

    Changes are nearly always among the last parts. Comparing two lists of one length only reads their pointers, which
    is dozens of times faster than iterating, so `known` borrows the other's end for one comparison.
    """
    start = max(0, len(known) - _RECENT_PARTS)
    recent, known[start:] = known[start:], present[start:]
    starts_alike = known == present
    known[start:] = recent
    if starts_alike:
        return compress(count(start), map(is_not, present[start:], recent))
    return compress(count(), map(is_not, present, known))


def _share_text(ours: Part, theirs: Part) -> None:
    """Gives a part the strings of an equal one. Nobody can tell, and a command's output is then in memory once."""
    for name, value in asdict(theirs).items():
        if type(value) is str:
            force_setattr(ours, name, value)


class Shortener:
    """Parts and prompts are compared with the replica's own, so an event from anywhere is shortened correctly.

    Comparing reads all of their text. So it remembers the pairs that were equal, which it then knows by identity.
    """

    def __init__(self) -> None:
        self._their_parts: list[Part | None] = []
        self._our_parts: list[Part | None] = []
        self._equal_prompts: dict[str, tuple[QueuedPrompt, QueuedPrompt]] = {}
        # The turn, the item and the length of the plan that the replica has.
        self._plan: tuple[str, str, int] | None = None

    def shorten(self, event: Event, state: State) -> Event:
        if isinstance(event, MessageUpdatedEvent) and event.payload.kept is None:
            return self._message(event, state.parts_of(event.payload.message.id))
        if isinstance(event, ConversationQueueChangedEvent) and event.payload.kept is None:
            return self._queue(event, state.queued_prompts)
        if isinstance(event, PlanDeltaEvent) and not (plan := event.payload).appended:
            earlier = (event.turn_id, plan.item_id, len(plan.markdown) - len(plan.delta))
            if earlier == self._plan and plan.markdown.endswith(plan.delta):
                return replace(event, payload=replace(plan, markdown="", appended=True))
        return event

    def note(self, event: Event) -> None:
        """Takes each event that the replica has applied, as it was before it was shortened."""
        if isinstance(event, PlanDeltaEvent):
            plan = event.payload
            self._plan = None if plan.appended else (event.turn_id, plan.item_id, len(plan.markdown))
        elif type(event) in _ENDS_GROWTH:
            self._plan, self._their_parts, self._our_parts = None, [], []

    def _message(self, event: MessageUpdatedEvent, ours: list[Part]) -> Event:
        message = event.payload.message
        theirs, shared = message.parts, min(len(message.parts), len(ours))
        unsure = set(range(len(self._their_parts), shared))
        for present, equal in [(theirs, self._their_parts), (ours, self._our_parts)]:
            del equal[shared:]
            unsure.update(_unlike(present, equal))
            equal += [None] * (shared - len(equal))
        changed = []
        for place in sorted(unsure):
            if theirs[place] == ours[place]:
                self._their_parts[place], self._our_parts[place] = theirs[place], ours[place]
                _share_text(ours[place], theirs[place])
            else:
                changed.append(place)
        if not (kept := runs_around(changed, shared)):
            return event
        given = [*(theirs[place] for place in changed), *theirs[shared:]]
        return replace(event, payload=replace(event.payload, message=replace(message, parts=given), kept=kept))

    def _queue(self, event: ConversationQueueChangedEvent, ours: list[QueuedPrompt]) -> Event:
        places = {prompt.id: place for place, prompt in enumerate(ours)}
        given, pairs, equal = [], [], {}
        for index, prompt in enumerate(event.payload.queued_prompts):
            source = places.get(prompt.id)
            # Tuples compare their items by identity first.
            if source is not None and (
                self._equal_prompts.get(prompt.id) == (prompt, ours[source]) or prompt == ours[source]
            ):
                pairs.append((index, source))
                equal[prompt.id] = prompt, ours[source]
            else:
                given.append(prompt)
        self._equal_prompts = equal
        if not pairs:
            return event
        return replace(event, payload=replace(event.payload, queued_prompts=given, kept=runs_of(pairs)))
