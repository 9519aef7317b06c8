"""One call of a tool, handler or hook: where it runs, and how it is cancelled."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from contextvars import Context, ContextVar
from typing import TYPE_CHECKING, Protocol

from . import _threads
from ._codec import to_json

if TYPE_CHECKING:
    import asyncio

_cancellation: ContextVar[threading.Event] = ContextVar("codex_surface.cancellation")


def cancellation() -> threading.Event:
    """The event that is set when the calling tool, handler or hook is no longer wanted.

    That is when its turn ends, its request is withdrawn or the surface closes. A plain function checks `is_set()`
    before a side effect, or calls `wait(seconds)` in place of `time.sleep`. An async one is cancelled as a task too.
    Anywhere else, as when a test calls a tool itself, the event is never set.
    """
    return _cancellation.get(None) or threading.Event()


def failure(cause: BaseException | str) -> str:
    """The answer of a callback that gave no value."""
    return to_json({"error": (str(cause) or type(cause).__name__).encode(errors="replace").decode()})


async def awaited(awaitable: Awaitable[object]) -> object:
    return await awaitable


class Reporter(Protocol):
    def report(self, error: BaseException) -> None: ...

    async def report_on_loop(self, error: BaseException) -> None: ...


class Job:
    """A plain function runs on a thread of its own. A coroutine runs on the client's loop, or else on that thread."""

    def __init__(
        self,
        call: Callable[[], object],
        convert: Callable[[object], object],
        reporter: Reporter | None,
        settle: Callable[[str], None],
        context: Context,
    ) -> None:
        self._call = call
        self._convert = convert
        self._reporter = reporter
        self._settle = settle
        self._cancelled = threading.Event()
        self._context = context.copy()
        self._context.run(_cancellation.set, self._cancelled)
        self._task: asyncio.Task[None] | None = None

    def start(self, role: str, loop: asyncio.AbstractEventLoop | None, is_async: bool) -> None:
        if is_async and loop is not None:
            self._move_to(loop, None)
            return
        try:
            _threads.spawn(role, lambda: self._context.copy().run(self._run, loop))
        except RuntimeError as cause:  # The process is out of threads.
            self._settle(failure(cause))

    def cancel(self) -> None:
        """Works from any thread. Whatever starts the work looks at the event first, so no order is missed."""
        if not self._cancelled.is_set():
            self._cancelled.set()
            if (task := self._task) is not None:
                with suppress(RuntimeError):  # The loop has closed, and the task ended with it.
                    task.get_loop().call_soon_threadsafe(task.cancel)

    def _answer(self, result: object) -> str:
        # A function that returns early because it was cancelled need not make up a valid result.
        self._raise_if_cancelled()
        return to_json({"value": self._convert(result)})

    def _raise_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def _is_fault(self, error: BaseException) -> bool:
        return not (isinstance(error, CancelledError) and self._cancelled.is_set())

    def _run(self, loop: asyncio.AbstractEventLoop | None) -> None:
        try:
            self._raise_if_cancelled()
            if inspect.isawaitable(result := self._call()):
                self._move_to(loop, result)
                return
            answer = self._answer(result)
        except BaseException as error:
            if self._reporter and self._is_fault(error):
                self._reporter.report(error)
            answer = failure(error)
        self._settle(answer)

    def _move_to(self, loop: asyncio.AbstractEventLoop | None, begun: Awaitable[object] | None) -> None:
        import asyncio

        if loop is None:
            asyncio.run(self._run_as_task(begun))
            return
        try:
            loop.call_soon_threadsafe(lambda: loop.create_task(self._run_as_task(begun)), context=self._context)
        except RuntimeError as cause:  # The loop has closed.
            _discard(begun)
            self._settle(failure(cause))

    async def _run_as_task(self, begun: Awaitable[object] | None) -> None:
        import asyncio

        self._task, answer = asyncio.current_task(), failure("it was cancelled")
        try:
            self._raise_if_cancelled()
            result = self._call() if begun is None else begun
            answer = self._answer(await result if inspect.isawaitable(result) else result)
        except asyncio.CancelledError:
            pass
        except (Exception, SystemExit) as error:
            answer = failure(error)
            if self._reporter and self._is_fault(error):
                await self._reporter.report_on_loop(error)
        finally:
            _discard(begun)
            self._settle(answer)


def _discard(awaitable: object) -> None:
    """Python warns of a coroutine that was neither awaited nor closed."""
    if inspect.iscoroutine(awaitable):
        awaitable.close()
