"""Runs the host's tools, hooks and handlers when the core asks, never on the thread that reads deliveries."""

from __future__ import annotations

import inspect
import logging
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from contextvars import Context, copy_context
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from . import _model as model
from . import _threads
from ._codec import decode, given, to_json
from ._errors import invalid
from ._record import Record
from ._tools import Tool, tool_result

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_Verdict: TypeAlias = model.ApprovalDecision | tuple[model.ApprovalDecision, model.ApprovalScope]
ApprovalHandler: TypeAlias = Callable[[model.Approval], _Verdict | Awaitable[_Verdict]]
ClientRequestHandler: TypeAlias = Callable[
    [model.ClientRequest], model.ClientRequestAnswer | Awaitable[model.ClientRequestAnswer]
]
Configurer: TypeAlias = Callable[
    [model.ConfigureContext], model.ConversationConfig | Awaitable[model.ConversationConfig | None] | None
]
Handlers: TypeAlias = dict[str, Callable[[Any], object]]

log = logging.getLogger("codex_surface")
# A listener's exception is printed even if logging was never set up; the core's own records are not.
core_log = logging.getLogger("codex_surface.core")
core_log.addHandler(logging.NullHandler())

_LEVELS = {"debug": logging.DEBUG, "info": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}
_MOST_WAITING_NOTICES = 10_000


class _Callback(Record, frozen=True):
    """What the core sends. `name` says which of the other fields it has."""

    name: str
    call: model.ToolCall | None = None
    index: int = 0
    context: model.ConfigureContext | None = None
    call_id: int = 0
    approval: model.Approval | None = None
    request: model.ClientRequest | None = None
    text: str | None = None
    exit: model.ServerExit | None = None
    notification: model.UnknownNotification | None = None
    level: str = "debug"
    message: str = ""


def check_callable(name: str, value: object) -> None:
    if not callable(value):
        raise invalid(f"{name}: expected a function, not {type(value).__name__}")


def _verdict(value: object) -> object:
    decision, scope = value if isinstance(value, tuple) else (value, "once")
    if decision not in get_args(model.ApprovalDecision) or scope not in get_args(model.ApprovalScope):
        raise invalid(f"on_approval returned {value!r}, not 'approve', 'deny' or a (decision, scope) pair")
    return {"decision": decision, "scope": scope}


def _client_answer(value: object) -> object:
    if not isinstance(value, model.ClientRequestAnswer):
        raise invalid(f"on_client_request returned {type(value).__name__}, not a ClientRequestAnswer")
    return value


async def _awaited(awaitable: Awaitable[object]) -> object:
    return await awaitable


class Host:
    """A plain function runs on a thread of its own. A coroutine runs on `loop`, or without one on that thread."""

    def __init__(
        self,
        *,
        tools: Sequence[Tool | Callable[..., object]] | None,
        configure_conversation: Configurer | Sequence[Configurer] | None,
        **listeners: Callable[[Any], object] | None,
    ) -> None:
        if not isinstance(tools, Sequence | None):
            raise invalid("tools: expected a list of functions")
        self._tools = [tool if isinstance(tool, Tool) else Tool(tool) for tool in tools or ()]
        configurers = () if configure_conversation is None else configure_conversation
        self._configurers = list(configurers) if isinstance(configurers, Sequence) else [configurers]
        self._listeners = {name: listener for name, listener in listeners.items() if listener is not None}
        for name, function in [*self._listeners.items(), *(("configure_conversation", f) for f in self._configurers)]:
            check_callable(name, function)
        self.loop: AbstractEventLoop | None = None
        self.notifier: threading.Thread | None = None
        self._notices: SimpleQueue[_Callback | None] = SimpleQueue()
        self._handlers: dict[int, Handlers] = {}
        # Handlers see the context variables of their `run`, and other callbacks those of the surface's maker.
        self._contexts: dict[int, Context] = {0: copy_context()}
        # Coroutines under way, each with the `run` that it serves or 0.
        self._coroutines: dict[Future[object], int] = {}
        self._has_ended = False

    def describe(self) -> str:
        notices = {"stderr": "on_stderr", "exit": "on_exit", "unknownNotification": "on_unknown_notification"}
        return to_json(
            given(
                tools=[tool._definition for tool in self._tools],
                configurers=len(self._configurers),
                notices=[notice for notice, option in notices.items() if option in self._listeners],
                logLevel=next((name for name, level in _LEVELS.items() if core_log.isEnabledFor(level)), None),
            )
        )

    @contextmanager
    def handling(self, call_id: int, handlers: Handlers) -> Iterator[None]:
        """Serves a `run` with its handlers, and cancels the coroutines that outlive it."""
        self._handlers[call_id], self._contexts[call_id] = handlers, copy_context()
        try:
            yield
        finally:
            del self._handlers[call_id], self._contexts[call_id]
            self._cancel(lambda served: served == call_id)

    def end(self) -> None:
        self._has_ended = True
        self._notices.put(None)
        self._cancel(lambda _: True)

    def _cancel(self, chosen: Callable[[int], bool]) -> None:
        for future, call_id in self._coroutines.copy().items():
            if chosen(call_id) and self.loop is not None and not self.loop.is_closed():
                future.cancel()

    def finish(self, result: object, call_id: int | None = None) -> object:
        """What a callback gave, after waiting for it if it is awaitable. It blocks, so never call it on the loop."""
        if not inspect.isawaitable(result):
            return result
        import asyncio

        if self.loop is None:
            return asyncio.run(_awaited(result))
        future = asyncio.run_coroutine_threadsafe(_awaited(result), self.loop)
        self._coroutines[future] = call_id or 0
        # What it serves may have ended before it was listed. A notice, such as the exit, is still worth hearing.
        if call_id is not None and (self._has_ended or call_id not in self._contexts):
            future.cancel()
        try:
            return future.result()
        finally:
            del self._coroutines[future]

    def tell(self, error: BaseException) -> object:
        """Passes on what the host's code raised. The result may be awaitable."""
        if listener := self._listeners.get("on_listener_error"):
            return listener(error)
        log.error("A listener or handler raised", exc_info=error)
        return None

    def report(self, error: BaseException) -> None:
        try:
            self.finish(self.tell(error))
        except BaseException:
            log.exception("on_listener_error raised")

    def receive(self, json: bytes, answer: Callable[[str], None] | None) -> None:
        """Takes a callback, or with no `answer` a notice, and returns at once."""
        callback: _Callback = decode(json, _Callback)
        if answer is not None:
            try:
                context = self._contexts.get(callback.call_id, self._contexts[0]).copy()
                _threads.spawn(callback.name, lambda: answer(context.run(self._answer, callback)))
            except RuntimeError as cause:  # The process is out of threads.
                answer(to_json({"error": str(cause)}))
        elif (waiting := self._notices.qsize()) < _MOST_WAITING_NOTICES or callback.name == "exit":
            self._notices.put(callback)
            self.notifier = self.notifier or _threads.spawn("notices", self._notify)
        elif waiting == _MOST_WAITING_NOTICES:
            self._notices.put(_Callback("log", level="warn", message="A callback is stuck, so notices were dropped"))

    def _answer(self, callback: _Callback) -> str:
        try:
            function, convert = self._prepare(callback)
            return to_json({"value": convert(self.finish(function(), callback.call_id))})
        except BaseException as error:
            if callback.call is not None:
                log.info("The tool %s raised", callback.call.name, exc_info=error)
            elif callback.context is None and not isinstance(error, CancelledError):
                self.report(error)
            return to_json({"error": (str(error) or type(error).__name__).encode(errors="replace").decode()})

    def _prepare(self, callback: _Callback) -> tuple[Callable[[], object], Callable[[object], object]]:
        """The host's function with its arguments, and what turns its result into the answer."""
        if (call := callback.call) is not None:
            return next(tool for tool in self._tools if tool.name == call.name)._bind(call), tool_result
        if callback.context is not None:
            return partial(self._configurers[callback.index], callback.context), lambda config: config
        if (handlers := self._handlers.get(callback.call_id)) is None:
            raise CancelledError
        if callback.approval is not None:
            return partial(handlers[callback.name], callback.approval), _verdict
        return partial(handlers[callback.name], callback.request), _client_answer

    def _notify(self) -> None:
        while (notice := self._notices.get()) is not None:
            try:
                if notice.name == "log":
                    core_log.log(_LEVELS.get(notice.level, logging.DEBUG), "%s", notice.message)
                elif notice.text is not None:
                    self.finish(self._listeners["on_stderr"](notice.text))
                elif notice.exit is not None:
                    self.finish(self._listeners["on_exit"](notice.exit))
                elif notice.notification is not None:
                    self.finish(self._listeners["on_unknown_notification"](notice.notification))
            except BaseException as error:
                self.report(error)
