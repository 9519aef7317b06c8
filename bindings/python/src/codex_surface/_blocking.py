"""Waiting by blocking the caller's thread. Each listener has a thread of its own."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _serving, _threads
from ._batch import EventsOf
from ._codec import decode
from ._cursor import Cursor
from ._errors import CodexSurfaceError
from ._held import Restoring
from ._host import Handlers
from ._link import END, Delivery, result_of
from ._model import ConversationEvent, Event, RunResult
from ._run import OpenTurn, Run
from ._scope import ConversationScope, EventT, Scope, SurfaceScope
from ._subscription import Subscription

if TYPE_CHECKING:
    from typing_extensions import Self

_Item = TypeVar("_Item", covariant=True)
_Output = TypeVar("_Output")


def _receive(deliveries: deque[Delivery], bell: SimpleQueue[None], delivery: Delivery) -> None:
    deliveries.append(delivery)
    bell.put(None)


class EventStream(Generic[_Item]):
    """Events, for one `for` loop. Leaving a `with` block closes it, and so does dropping it."""

    def __init__(self, cursor: Cursor[_Item], owner: object) -> None:
        self._cursor = cursor
        self._owner = owner
        self._deliveries: deque[Delivery] = deque()
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._batch: list[Any] | Restoring = []
        self._waiting: Iterator[_Item] = iter(self._batch)
        weakref.finalize(self, cursor.close).atexit = False

    def __iter__(self) -> Iterator[_Item]:
        # Ctrl-C may land as the next item is asked for. That is inside a generator's `try`, but outside a method's.
        try:
            yield from self._waiting
            while self._cursor.is_open:
                self._refill()
                yield from self._waiting
        except GeneratorExit:
            raise
        except BaseException:
            if self._cursor.is_turn:
                self.close()
            raise

    def __next__(self) -> _Item:
        return next(iter(self))

    def _refill(self) -> None:
        """A delivery is let go only once its items are stored, so Ctrl-C at any later point loses none."""
        # Ctrl-C may lose a turn's delivery here, but it also ends that stream.
        if self._cursor.is_turn and not self._deliveries and (delivery := self._cursor.wait_briefly()):
            self._deliveries.append(delivery)
        while not self._deliveries:
            self._cursor.pull(partial(_receive, self._deliveries, self._bell))
            _threads.take(self._bell)
        items = self._cursor.read(self._deliveries[0])
        self._batch = items if isinstance(items, Restoring) else list(items)
        self._waiting = iter(self._batch)
        del self._deliveries[0]

    def close(self) -> None:
        """Ends the iteration, from any thread. For `stream`, it interrupts a turn that is still running."""
        self._batch.clear()
        self._cursor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class TurnStream(EventStream[ConversationEvent], Generic[_Output]):
    """The events of one turn. `started` and `result` read none of them, and Ctrl-C in either interrupts the turn."""

    def __init__(self, turn: OpenTurn, owner: object) -> None:
        super().__init__(turn.cursor, owner)
        self._turn = turn

    def started(self) -> str:
        """Waits until the server has started the turn, and gives its id. It raises why a turn did not start."""
        turn_id: str = decode(self._wait(self._turn.started), str)
        return turn_id

    def result(self) -> RunResult[_Output]:
        """Waits for the turn to end, and gives what `run` would. A stream that was left early raises `cancelled`."""
        self._wait(self._turn.ended)
        return self._turn.read_result()

    def _wait(self, call: Future[Delivery]) -> bytes:
        inbox: SimpleQueue[Delivery] = SimpleQueue()
        call.add_done_callback(lambda done: inbox.put(done.result()))
        try:
            delivery = _threads.take(inbox)
        except BaseException:
            self.close()
            raise
        return result_of(delivery)


def _listen(cursor: Cursor[Any], listener: Callable[[Any], object]) -> None:
    host, still_open = cursor.link.host, cursor.link.cursors
    _serving.enter(host, cursor)
    try:
        while (number := cursor.id) in still_open:
            try:
                items = cursor.read(cursor.link.wait(number))
            except CodexSurfaceError as error:
                host.report(error)
                continue
            for item in items:
                if number not in still_open:
                    return
                try:
                    if (result := listener(item)) is not None:
                        host.finish(result)
                except BaseException as error:
                    host.report(error)
                # The next event can reuse the lists of one that nobody holds.
                del item
    except Exception as error:
        host.report(error)
    finally:
        cursor.end_listener()


class _Blocking(Scope[EventT, Subscription]):
    def _start_listener(self, cursor: Cursor[Any], listener: Callable[[Any], object]) -> Subscription:
        _threads.spawn("listener", partial(_listen, cursor, listener))
        return Subscription(cursor)

    def _call(self, name: str, arguments: object, handlers: Handlers | None = None) -> bytes:
        inbox: SimpleQueue[Delivery] = SimpleQueue()
        with self._link.call(name, self._conversation_id, arguments, handlers, inbox.put):
            delivery = _threads.take(inbox)
        return result_of(delivery)

    def events(self) -> EventStream[EventT]:
        """Every event from this call on, until the surface closes."""
        return EventStream(self._open("events", EventsOf()), self)


class SurfaceBase(SurfaceScope[Subscription], _Blocking[Event]):
    def close(self) -> None:
        """Stops the server, then gives listeners up to 5 seconds to finish the events that are left. Repeatable."""
        inbox: SimpleQueue[Delivery] = SimpleQueue()
        self._link.close(inbox.put)
        if (delivery := _threads.take(inbox)) is not END:
            result_of(delivery)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class ConversationBase(ConversationScope[Subscription], _Blocking[ConversationEvent]):
    def __init__(self, surface: SurfaceBase, conversation_id: str) -> None:
        super().__init__(surface, conversation_id)
        self._surface = surface

    def _stream(self, run: Run) -> TurnStream[Any]:
        return TurnStream(OpenTurn(self._link, self._id, run), self)
