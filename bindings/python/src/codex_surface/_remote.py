"""Serving a surface to the JavaScript client. The core runs the protocol; this moves text and calls the hook."""

from __future__ import annotations

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, Protocol, TypeAlias

import msgspec

from ._asyncio import _Inbox
from ._clients import AsyncCodexSurface
from ._codec import decode, given, native, to_json
from ._errors import CodexSurfaceError, invalid
from ._link import Kind, result_of
from ._native import codex_surface_ffi as ffi
from ._record import Record

_SUBPROTOCOL = "codex-surface"
# A page cannot read an HTTP status, so a wrong token is told by a close code.
_WRONG_TOKEN = 4401


class AuthorizeRequest(Record, frozen=True, kw_only=True):
    """Something that a remote client wants to do.

    Attributes:
        operation: The name of the action, such as `send_message` or `run`. `watch` is seeing a conversation.
        conversation_id: The conversation that it concerns. For a sub-agent, the conversation that it works for.
        args: The action's arguments as the client sent them, under their JSON names. Their types are not checked yet.
        restricted: What the default policy refuses of it, such as `options.cwd`. With none, the default allows it.
        created: True on the `watch` of a conversation that this client has just created or forked.
    """

    operation: str
    conversation_id: str | None = None
    args: dict[str, Any]
    restricted: list[str]
    created: bool


_Verdict: TypeAlias = Literal["allow", "deny"] | None
Authorize: TypeAlias = Callable[[AuthorizeRequest], _Verdict | Awaitable[_Verdict]]


class _Channel(Protocol):
    async def send(self, text: str, /) -> object: ...

    async def receive(self) -> str | None: ...


class _WebSocket(Protocol):
    """What is used of Starlette's `WebSocket`, which is FastAPI's too."""

    @property
    def headers(self) -> Mapping[str, str]: ...

    async def accept(self, subprotocol: str | None = ...) -> None: ...

    async def receive(self) -> Mapping[str, Any]: ...

    async def send_text(self, data: str, /) -> None: ...

    async def close(self, code: int = ...) -> None: ...


class _Question(Record, frozen=True):
    id: int
    request: AuthorizeRequest


class _Questions(Record, frozen=True):
    questions: list[_Question]


class _Handshake(Record, frozen=True):
    is_origin_allowed: bool
    has_token: bool


async def serve_codex_surface(
    surface: AsyncCodexSurface,
    channel: _Channel,
    *,
    authorize: Authorize | None = None,
    max_frame_bytes: int | None = None,
    max_calls_per_second: int | None = None,
) -> None:
    """Serves a surface to the one client at the other end of a channel. It does not check who that client is.

    It returns when the client, the channel or the surface has closed. The caller then closes the channel.

    Args:
        surface: The surface, which stays open.
        channel: Has `async send(text)`, and `async receive()`, which gives the next text or None at the end.
        authorize: Returns "allow" to lift every restriction on a request, "deny" to refuse it, or None to leave it to
            the default policy. It runs on the loop, and may be async. An exception denies, and goes to
            `on_listener_error`.
        max_frame_bytes: The largest frame that the client may send. Default 4 MiB.
        max_calls_per_second: How many calls it may make in a second, and twice that at once. Default 100.
    """
    if not isinstance(surface, AsyncCodexSurface):
        raise invalid("`surface` must be an AsyncCodexSurface")
    if authorize is not None and not callable(authorize):
        raise invalid("`authorize` must be a function")
    limits = given(maxFrameBytes=max_frame_bytes, maxCallsPerSecond=max_calls_per_second)
    await _Client(surface, channel, authorize, limits).serve()


async def serve_codex_websocket(
    surface: AsyncCodexSurface,
    websocket: _WebSocket,
    *,
    token: str,
    origins: Sequence[str] | None = None,
    authorize: Authorize | None = None,
    max_frame_bytes: int | None = None,
    max_calls_per_second: int | None = None,
) -> None:
    """Checks, accepts and serves a FastAPI or Starlette WebSocket, as `serve_codex_surface` does a channel.

    Args:
        token: The secret that a client gives through `webSocketProtocols`, of at least 16 characters.
        origins: The origins of the pages that may connect. By default only the one that the request's `Host` names.
    """
    header = websocket.headers.get
    headers = given(origin=header("origin"), host=header("host"), protocols=header("sec-websocket-protocol"))
    request = to_json({"token": token, "origins": origins, **headers})
    handshake: _Handshake = decode(native(ffi.native_call_static, "check_handshake", request), _Handshake)
    if not handshake.is_origin_allowed:
        # Before it is accepted, this answers 403.
        await websocket.close()
        return
    offered = re.split(r"\s*,\s*", header("sec-websocket-protocol") or "")
    await websocket.accept(_SUBPROTOCOL if _SUBPROTOCOL in offered else None)
    if handshake.has_token:
        await serve_codex_surface(
            surface,
            _SocketChannel(websocket),
            authorize=authorize,
            max_frame_bytes=max_frame_bytes,
            max_calls_per_second=max_calls_per_second,
        )
    with suppress(Exception):  # Each server has an exception of its own for a socket that is closed already.
        await websocket.close(1000 if handshake.has_token else _WRONG_TOKEN)


class _SocketChannel:
    def __init__(self, websocket: _WebSocket) -> None:
        self._websocket = websocket

    async def send(self, text: str) -> None:
        with suppress(Exception):  # The client has gone, which `receive` tells next.
            await self._websocket.send_text(text)

    async def receive(self) -> str | None:
        message = await self._websocket.receive()
        return message.get("text") or "" if message["type"] == "websocket.receive" else None


class _Client:
    """The core's side of one client. Its cursor gives the messages for the client, and the questions for the hook."""

    def __init__(self, surface: AsyncCodexSurface, channel: _Channel, hook: Authorize | None, limits: object) -> None:
        surface._listeners.enter_loop()
        self._link = surface._link
        self._channel = channel
        self._hook = hook
        self._cursor = self._link.open({"kind": "remote", "options": limits, "authorizes": hook is not None})

    async def serve(self) -> None:
        import asyncio

        judges: set[asyncio.Task[None]] = set()

        def ask(question: _Question) -> None:
            judges.add(judge := asyncio.create_task(self._judge(question)))
            judge.add_done_callback(judges.discard)

        loops = [asyncio.create_task(self._read()), asyncio.create_task(self._write(ask))]
        try:
            done, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            self._link.cancel(self._cursor)
            for task in (tasks := [*loops, *judges]):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self) -> None:
        import asyncio

        while (text := await self._channel.receive()) is not None:
            try:
                self._give(text=text)
            except CodexSurfaceError:
                # It was not text. The core closes the connection on an empty frame, and says why.
                self._give(text="")
            # A channel that always has a frame ready would otherwise keep the loop to itself.
            await asyncio.sleep(0)

    async def _write(self, ask: Callable[[_Question], None]) -> None:
        inbox = _Inbox()
        while True:
            self._link.pull(self._cursor, inbox.put)
            if (delivery := await inbox.take()).kind is Kind.END:
                return
            if (json := result_of(delivery)).startswith(b"["):
                await self._channel.send(json.decode())
            else:
                for question in decode(json, _Questions).questions:
                    ask(question)

    async def _judge(self, question: _Question) -> None:
        name = question.request.operation
        operation = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)
        restricted = [operation if item == name else item for item in question.request.restricted]
        request = msgspec.structs.replace(question.request, operation=operation, restricted=restricted)
        try:
            outcome = self._hook(request) if self._hook else None
            verdict = await outcome if inspect.isawaitable(outcome) else outcome
            if verdict not in ("allow", "deny", None):
                raise invalid(f'`authorize` returned {verdict!r}, not "allow", "deny" or None')
        except Exception as error:
            verdict = "deny"
            await self._link.host.report_on_loop(error)
        self._give(question=question.id, verdict=verdict)

    def _give(self, **arguments: object) -> None:
        self._link.call_sync("remote_input", None, {"cursor": self._cursor, **arguments})
