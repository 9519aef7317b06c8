"""Runs the host's tools, hooks and handlers when the core asks, never on the thread that reads deliveries."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from . import _model as model
from . import _serving, _threads
from ._codec import decode, given, to_json
from ._errors import invalid
from ._hooks import AgentHooks, given_hooks, hook_answer
from ._job import Job, awaited, failure
from ._native.codex_surface_ffi import NativePort
from ._notices import Notices, log, log_level
from ._record import Record
from ._tools import Tool, checked_tools, describe_tools, tool_result

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_Verdict: TypeAlias = (
    model.ApprovalDecision
    | tuple[model.ApprovalDecision, model.ApprovalScope]
    | tuple[model.ApprovalDecision, model.ApprovalScope, model.ApprovalOptions]
)
ApprovalHandler: TypeAlias = Callable[[model.Approval], _Verdict | Awaitable[_Verdict]]
ClientRequestHandler: TypeAlias = Callable[
    [model.ClientRequest], model.ClientRequestAnswer | Awaitable[model.ClientRequestAnswer]
]
Configurer: TypeAlias = Callable[
    [model.ConfigureContext], model.ConversationConfig | Awaitable[model.ConversationConfig | None] | None
]
Handlers: TypeAlias = dict[str, Callable[[Any], object]]


class _Callback(Record, frozen=True):
    """What the core sends. `name` says which of the other fields it has."""

    name: str
    call: model.ToolCall | None = None
    index: int = 0
    context: model.ConfigureContext | None = None
    call_id: int = 0
    approval: model.Approval | None = None
    request: model.ClientRequest | None = None
    callback_id: int = 0
    toolset: int = 0
    hook: str | None = None
    asked: Any = None
    method: str | None = None
    params: Any = None


def check_callable(name: str, value: object) -> None:
    if not callable(value):
        raise invalid(f"{name}: expected a function, not {type(value).__name__}")


def _verdict(value: object) -> object:
    decision, scope, *rest = value if isinstance(value, tuple) and len(value) in (2, 3) else (value, "once")
    options = rest[0] if rest else model.ApprovalOptions()
    is_known = decision in get_args(model.ApprovalDecision) and scope in get_args(model.ApprovalScope)
    if not is_known or not isinstance(options, model.ApprovalOptions):
        raise invalid(f"on_approval returned {value!r}, not 'approve', 'deny' or (decision, scope[, ApprovalOptions])")
    return {"decision": decision, "scope": scope, "options": options}


def _client_answer(value: object) -> object:
    if not isinstance(value, model.ClientRequestAnswer):
        raise invalid(f"on_client_request returned {type(value).__name__}, not a ClientRequestAnswer")
    return value


class Host:
    """The host's functions. `loop` is where their coroutines run, and only an asyncio client has one."""

    def __init__(
        self,
        *,
        tools: Sequence[Tool | Callable[..., object]] | None,
        hooks: AgentHooks | None,
        configure_conversation: Configurer | Sequence[Configurer] | None,
        server_requests: Mapping[str, Callable[[Any], object]] | None,
        **listeners: Callable[[Any], object] | None,
    ) -> None:
        # The surface's tools have the number 0, and those of single conversations the next ones.
        self._toolsets = {0: checked_tools(tools)}
        self._toolset_ids = itertools.count(1)
        configurers = () if configure_conversation is None else configure_conversation
        self._configurers = list(configurers) if isinstance(configurers, Sequence) else [configurers]
        self._listeners = {name: listener for name, listener in listeners.items() if listener is not None}
        for name, function in [*self._listeners.items(), *(("configure_conversation", f) for f in self._configurers)]:
            check_callable(name, function)
        self._hooks = given_hooks(hooks)
        for hook, _ in self._hooks.values():
            check_callable("hooks", hook)
        if not isinstance(server_requests, Mapping | None):
            raise invalid("server_requests: expected a function for each method")
        self._server_requests = dict(server_requests or {})
        for method, function in self._server_requests.items():
            check_callable(f"server_requests[{method!r}]", function)
        self.loop: AbstractEventLoop | None = None
        self._notices = Notices(self._listeners)
        self._context = copy_context()
        # Handlers see the context variables of their `run`, and other callbacks those of the surface's maker.
        self._runs: dict[int, tuple[Handlers, Context]] = {}
        self._jobs: dict[int, Job] = {}

    def describe(self) -> str:
        return to_json(
            given(
                **describe_tools(self._toolsets[0]),
                hooks=list(self._hooks),
                configurers=len(self._configurers),
                serverRequests=list(self._server_requests),
                notices=self._notices.wanted(),
                logLevel=log_level(),
            )
        )

    def add_toolset(self, tools: Sequence[Tool | Callable[..., object]] | None) -> dict[str, object]:
        """Keeps a conversation's own tools until the core releases them, and gives the argument that names them."""
        if tools is None:
            return {}
        number, checked = next(self._toolset_ids), checked_tools(tools)
        self._toolsets[number] = checked
        return {"toolset": {"id": number, **describe_tools(checked)}}

    def begin_run(self, call_id: int, handlers: Handlers) -> None:
        self._runs[call_id] = handlers, copy_context()

    def end_run(self, call_id: int) -> None:
        self._runs.pop(call_id, None)

    def end(self) -> None:
        """Cancels whatever still runs, because a stopped port sends no more word of it."""
        for job in self._jobs.copy().values():
            job.cancel()

    def finish(self, result: object) -> object:
        """What a listener gave, after waiting for it if it is awaitable. It blocks, so never call it on the loop."""
        if not inspect.isawaitable(result):
            return result
        import asyncio

        if self.loop is None:
            return asyncio.run(awaited(result))
        return asyncio.run_coroutine_threadsafe(awaited(result), self.loop).result()

    def _tell(self, error: BaseException) -> object:
        if listener := self._listeners.get("on_listener_error"):
            return listener(error)
        log.error("A listener, tool or handler raised", exc_info=error)
        return None

    def report(self, error: BaseException) -> None:
        """Passes on what the host's code raised, from a thread that may block."""
        try:
            self.finish(self._tell(error))
        except BaseException:
            log.exception("on_listener_error raised")

    async def report_on_loop(self, error: BaseException) -> None:
        try:
            if inspect.isawaitable(result := self._tell(error)):
                await result
        except Exception:
            log.exception("on_listener_error raised")

    def receive(self, number: int, json: bytes, port: NativePort) -> None:
        """Takes a callback, or word of a cancellation or of notices, and returns at once."""
        callback: _Callback = decode(json, _Callback)
        if callback.name == "cancel":
            if job := self._jobs.get(callback.callback_id):
                job.cancel()
        elif callback.name == "release":
            self._toolsets.pop(callback.toolset, None)
        elif callback.name == "notices":
            _threads.spawn("notices", partial(self._hear_notices, port))
        else:
            self._start(number, callback, port.answer)

    def _hear_notices(self, port: NativePort) -> None:
        """Asking for the next notice tells the port that the last is done, so this goes on until there is none."""
        _serving.enter(self, self._notices)
        while (json := port.call_sync("next_notice", None, "{}")) != "null":
            try:
                self.finish(self._notices.pass_on(json))
            except BaseException as error:
                self.report(error)

    def _start(self, number: int, callback: _Callback, answer: Callable[[int, str], None]) -> None:
        def settle(json: str) -> None:
            self._jobs.pop(number, None)
            answer(number, json)

        run = self._runs.get(callback.call_id) if callback.call_id else ({}, self._context)
        if run is None:
            answer(number, failure("nobody waits for the answer"))
            return
        handlers, context = run
        if callback.context is not None:
            context = _serving.configuring(self, number, context)
        function, call, convert = self._prepare(callback, handlers)
        # What a configure hook raises fails the action, whose caller hears of it that way.
        job = self._jobs[number] = Job(call, convert, None if callback.context else self, settle, context)
        job.start(callback.name, self.loop, inspect.iscoroutinefunction(function))

    def _prepare(
        self, callback: _Callback, handlers: Handlers
    ) -> tuple[object, Callable[[], object], Callable[[object], object]]:
        """The host's function, its call with the arguments, and what turns its result into the answer."""
        if (call := callback.call) is not None:
            tool = next(tool for tool in self._toolsets[callback.toolset] if tool.name == call.name)
            return tool._function, partial(tool._call, call), tool_result
        if callback.context is not None:
            configurer = self._configurers[callback.index]
            return configurer, partial(configurer, callback.context), lambda config: config
        if callback.hook is not None:
            hook, asked = self._hooks[callback.hook]
            return hook, partial(hook, decode(to_json(callback.asked), asked)), hook_answer
        if callback.method is not None:
            handler = self._server_requests[callback.method]
            return handler, partial(handler, callback.params), lambda result: result
        handler = handlers[callback.name]
        if callback.approval is not None:
            return handler, partial(handler, callback.approval), _verdict
        return handler, partial(handler, callback.request), _client_answer
