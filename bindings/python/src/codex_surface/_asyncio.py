"""Waiting on the caller's loop, which takes no thread. Each listener is a task.

asyncio is imported where it is used, because a blocking program would pay more for it than for this whole package.
"""

from __future__ import annotations

import inspect
import weakref
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _serving
from ._batch import EventsOf
from ._codec import decode
from ._cursor import Cursor
from ._errors import CodexSurfaceError
from ._host import Handlers, Host
from ._link import END, Delivery, result_of
from ._model import ConversationEvent, Event, RunResult
from ._notices import log
from ._run import OpenTurn, Run
from ._scope import ConversationScope, EventT, Scope, SurfaceScope
from ._subscription import Subscription

if TYPE_CHECKING:
    import asyncio

    from typing_extensions import Self

_Item = TypeVar("_Item", covariant=True)
_Output = TypeVar("_Output")


class _Inbox:
    """Takes deliveries from any thread to the running loop."""

    def __init__(self) -> None:
        import asyncio

        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[Delivery] = asyncio.Queue()
        self.take = self._queue.get

    def put(self, delivery: Delivery) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody waits.
            self._loop.call_soon_threadsafe(self._queue.put_nowait, delivery)


class _Listeners:
    """A surface's listener tasks. One that is added outside a loop keeps its events, and starts at the first await."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._unstarted: list[tuple[Cursor[Any], Callable[[Any], object]]] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._cancelled_on: asyncio.AbstractEventLoop | None = None

    def add(self, cursor: Cursor[Any], listener: Callable[[Any], object]) -> None:
        self._unstarted.append((cursor, listener))
        try:
            self.enter_loop()
        except RuntimeError:
            if (loop := self._host.loop) is not None and loop.is_running():
                loop.call_soon_threadsafe(self.enter_loop)

    def enter_loop(self) -> None:
        import asyncio

        loop = self._host.loop = asyncio.get_running_loop()
        if self._cancelled_on not in (None, loop):
            self._cancelled_on = None
            log.warning("The surface's listeners ended with the event loop that they ran on; add them again")
        while self._unstarted:
            cursor, listener = self._unstarted.pop(0)
            task = loop.create_task(self._listen(cursor, listener), name="codex-surface-listener")
            self._tasks.add(task)
            task.add_done_callback(partial(self._forget, cursor))

    def _forget(self, cursor: Cursor[Any], task: asyncio.Task[None]) -> None:
        cursor.end_listener()
        self._tasks.discard(task)
        if task.cancelled() and not cursor.link.closed:
            self._cancelled_on = task.get_loop()

    async def _listen(self, cursor: Cursor[Any], listener: Callable[[Any], object]) -> None:
        import asyncio

        inbox, still_open, host = _Inbox(), cursor.link.cursors, self._host
        try:
            while (number := cursor.id) in still_open:
                cursor.pull(inbox.put)
                delivery = await inbox.take()
                inside = _serving.enter(host, cursor)
                try:
                    items = cursor.read(delivery)
                except CodexSurfaceError as error:
                    # A view that starts again must not take the end of its old cursor for its own.
                    items, inbox = [], _Inbox()
                    await host.report_on_loop(error)
                for item in items:
                    if number not in still_open:
                        return
                    try:
                        if (result := listener(item)) is not None and inspect.isawaitable(result):
                            await result
                            # A task that the call left behind is not the listener, and may wait for it.
                            inside.clear()
                            inside = _serving.enter(host, cursor)
                    except asyncio.CancelledError as error:
                        # Python 3.10 cannot tell a cancelled listener from one that awaited something cancelled.
                        if getattr(asyncio.current_task(), "cancelling", lambda: True)():
                            raise
                        await host.report_on_loop(error)
                    except Exception as error:
                        await host.report_on_loop(error)
                inside.clear()
        except Exception as error:
            await host.report_on_loop(error)


class AsyncSubscription(Subscription):
    """The `Subscription` of an asyncio client, whose `caught_up` is awaited."""

    def __init__(self, cursor: Cursor[object], listeners: _Listeners) -> None:
        super().__init__(cursor)
        self._listeners = listeners

    async def caught_up(self) -> None:  # type: ignore[override]  # Existing programs annotate both kinds as the base.
        """Waits until the listener has returned from everything that was published before this call.

        It returns at once inside that listener, and when the subscription has ended.
        """
        self._listeners.enter_loop()
        inbox = _Inbox()
        for arguments in self._waits():
            with self._cursor.link.call("caught_up", None, arguments, None, inbox.put):
                await inbox.take()


class AsyncEventStream(Generic[_Item]):
    """Events, for one `async for` loop. Leaving an `async with` block closes it, and so does dropping it."""

    def __init__(self, cursor: Cursor[_Item], owner: _Async[Any]) -> None:
        self._cursor = cursor
        self._owner = owner
        self._inbox: _Inbox | None = None
        self._waiting: Iterator[_Item] = iter(())
        weakref.finalize(self, cursor.close).atexit = False

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> _Item:
        while (item := next(self._waiting, None)) is None:
            if not self._cursor.is_open:
                raise StopAsyncIteration
            if self._inbox is None:
                self._owner._listeners.enter_loop()
                self._inbox = _Inbox()
            try:
                self._cursor.pull(self._inbox.put)
                self._waiting = iter(self._cursor.read(await self._inbox.take()))
            except BaseException:
                if self._cursor.is_turn:
                    self._cursor.close()
                raise
        return item

    async def aclose(self) -> None:
        """Ends the iteration. For `stream`, it interrupts a turn that is still running."""
        self._waiting = iter(())
        self._cursor.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class AsyncTurnStream(AsyncEventStream[ConversationEvent], Generic[_Output]):
    """The events of one turn. `started` and `result` read none of them, and cancelling either interrupts the turn."""

    def __init__(self, turn: OpenTurn, owner: _Async[Any]) -> None:
        super().__init__(turn.cursor, owner)
        self._turn = turn

    async def started(self) -> str:
        """Waits until the server has started the turn, and gives its id. It raises why a turn did not start."""
        turn_id: str = decode(await self._wait(self._turn.started), str)
        return turn_id

    async def result(self) -> RunResult[_Output]:
        """Waits for the turn to end, and gives what `run` would. A stream that was left early raises `cancelled`."""
        await self._wait(self._turn.ended)
        return self._turn.read_result()

    async def _wait(self, call: Future[Delivery]) -> bytes:
        self._owner._listeners.enter_loop()
        inbox = _Inbox()
        call.add_done_callback(lambda done: inbox.put(done.result()))
        try:
            delivery = await inbox.take()
        except BaseException:
            await self.aclose()
            raise
        return result_of(delivery)


class _Async(Scope[EventT, AsyncSubscription]):
    _listeners: _Listeners

    def _start_listener(self, cursor: Cursor[Any], listener: Callable[[Any], object]) -> AsyncSubscription:
        self._listeners.add(cursor, listener)
        return AsyncSubscription(cursor, self._listeners)

    async def _call(self, name: str, arguments: object, handlers: Handlers | None = None) -> bytes:
        self._listeners.enter_loop()
        inbox = _Inbox()
        with self._link.call(name, self._conversation_id, arguments, handlers, inbox.put):
            delivery = await inbox.take()
        return result_of(delivery)

    def events(self) -> AsyncEventStream[EventT]:
        """Every event from this call on, until the surface closes."""
        return AsyncEventStream(self._open("events", EventsOf()), self)


class AsyncSurfaceBase(SurfaceScope[AsyncSubscription], _Async[Event]):
    def __init__(self, options: Mapping[str, object], host: Host) -> None:
        super().__init__(options, host)
        self._listeners = _Listeners(host)

    async def close(self) -> None:
        """Stops the server, then gives listeners up to 5 seconds to finish the events that are left. Repeatable."""
        self._listeners.enter_loop()
        inbox = _Inbox()
        self._link.close(inbox.put)
        if (delivery := await inbox.take()) is not END:
            result_of(delivery)

    async def __aenter__(self) -> Self:
        self._listeners.enter_loop()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncConversationBase(ConversationScope[AsyncSubscription], _Async[ConversationEvent]):
    def __init__(self, surface: AsyncSurfaceBase, conversation_id: str) -> None:
        super().__init__(surface, conversation_id)
        self._surface = surface
        self._listeners = surface._listeners

    def _stream(self, run: Run) -> AsyncTurnStream[Any]:
        with suppress(RuntimeError):  # The turn starts now, and may call a tool before anyone iterates.
            self._listeners.enter_loop()
        return AsyncTurnStream(OpenTurn(self._link, self._id, run), self)
