"""What the blocking and the asyncio classes share: everything that does not wait."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ._batch import Batch, EventsOf, NotificationsOf, SnapshotsOf
from ._codec import decode, given, to_json
from ._cursor import Cursor
from ._errors import invalid
from ._host import Host, check_callable
from ._link import Link
from ._model import ConversationEvent, Event, Notification, Position, ServerNotification, Snapshot
from ._subscription import Subscription

EventT = TypeVar("EventT", Event, ConversationEvent)
SubscriptionT = TypeVar("SubscriptionT", bound=Subscription)


class Scope(Generic[EventT, SubscriptionT]):
    """The whole surface, or one conversation."""

    _link: Link
    _conversation_id: str | None = None

    def _start_listener(self, cursor: Cursor[Any], listener: Callable[[Any], object]) -> SubscriptionT:
        raise NotImplementedError

    def _open(self, kind: str, view: Callable[[Batch], Iterable[Any]], **request: object) -> Cursor[Any]:
        return Cursor(self._link, {**given(kind=kind, conversationId=self._conversation_id), **request}, view)

    def _listen(
        self, listener: Callable[[Any], object], kind: str, view: Callable[[Batch], Iterable[Any]], **request: object
    ) -> SubscriptionT:
        check_callable("listener", listener)
        if isinstance(listener, Subscription):
            raise invalid("listener: a decorated function is a Subscription; pass the function itself to each method")
        return self._start_listener(self._open(kind, view, listener=True, **request), listener)

    def get_snapshot(self) -> Snapshot:
        """The state now. A surface's holds the selected conversation. It makes no request."""
        snapshot: Snapshot = decode(self._link.call_sync("snapshot", self._conversation_id), Snapshot)
        return snapshot

    def on_event(self, listener: Callable[[EventT], object]) -> SubscriptionT:
        """Calls `listener`, plain or async, with every later event, in order. It also works as a decorator.

        A listener may call actions, unsubscribe or raise; what it raises goes to `on_listener_error`.
        """
        return self._listen(listener, "events", EventsOf())

    def on_state_change(self, listener: Callable[[Snapshot], object]) -> SubscriptionT:
        """Calls `listener` with a new snapshot after each change. Changes that came together give one.

        A surface follows its own fields and leaves the conversation fields empty; a handle follows those.
        """
        return self._listen(listener, "changes", SnapshotsOf())

    def on_notification(
        self, listener: Callable[[ServerNotification], object], *, methods: Sequence[str] | None = None
    ) -> SubscriptionT:
        """Calls `listener` with each later notification of the server, untouched and in wire order.

        Args:
            listener: Runs as that of `on_event` does. A handle's gets only those that name its conversation.
            methods: The only methods to hear. By default all, deltas included.
        """
        return self._listen(
            listener, "notifications", lambda batch: batch.notifications, options=given(methods=methods)
        )

    def subscribe(
        self,
        listener: Callable[[Notification], object],
        *,
        since: Position | Snapshot | None = None,
        compact: bool | None = None,
    ) -> SubscriptionT:
        """Calls `listener` with one snapshot and then every later event, with no gap or overlap.

        Args:
            listener: Gets a `SnapshotNotification`, then `EventNotification`s.
            since: Replay from here and send no snapshot, if those events are still kept.
            compact: Let events refer to what came before, so that a log holds each piece once. A replica applies them.
        """
        if isinstance(since, Snapshot):
            since = Position(since.stream_id, since.seq) if since.stream_id else None
        view = NotificationsOf(self._conversation_id)
        return self._listen(listener, "subscribe", view, options=given(since=since, compact=compact))


class SurfaceScope(Scope[Event, SubscriptionT]):
    def __init__(self, options: Mapping[str, object], host: Host) -> None:
        self._link = Link(options, host)
        # Handles and iterators hold the surface, so this runs only when nothing can use it any more.
        weakref.finalize(self, self._link.stop).atexit = False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'closed' if self._link.closed else 'open'}>"

    def _check_id(self, conversation_id: object) -> str:
        if not isinstance(conversation_id, str):
            raise invalid(f"conversation_id: expected a string, not {type(conversation_id).__name__}")
        to_json({"conversation_id": conversation_id})
        checked: str = decode(self._link.call_sync("check_id", conversation_id), str)
        return checked

    def forget_conversation(self, conversation_id: str) -> None:
        """Frees a conversation's loaded state. It stays on the server and in the list, and can be loaded again."""
        self._link.call_sync("forget_conversation", self._check_id(conversation_id))


class ConversationScope(Scope[ConversationEvent, SubscriptionT]):
    def __init__(self, surface: SurfaceScope[SubscriptionT], conversation_id: str) -> None:
        self._link = surface._link
        self._conversation_id = self._id = conversation_id

    @property
    def id(self) -> str:
        """The conversation's id, by which `surface.conversation` finds it again, even in another process."""
        return self._id

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._id!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConversationScope) and (other._link, other._id) == (self._link, self._id)

    def __hash__(self) -> int:
        return hash(self._id)
