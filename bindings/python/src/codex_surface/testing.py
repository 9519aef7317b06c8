"""The test kit: the real `codex` on a model that is scripted, recorded or replayed.

Under pytest, the fixture `codex_lab` starts labs and closes them. `start_lab` works with any test runner.
"""

from __future__ import annotations

import asyncio
import inspect
import json
import os
import subprocess
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import msgspec

from ._codec import to_json
from ._errors import CodexSurfaceError
from ._model import StdioTransport
from ._record import Record, StrPath

__all__ = ["Lab", "LabError", "ModelRequest", "StartLab", "Step", "start_lab"]

Step: TypeAlias = Mapping[str, object] | Sequence[Mapping[str, object]]
"""What the model does in answer to one request: a dict such as `{"say": "Hi"}`, or a list of them for one response."""

_EXECUTABLE = Path(__file__).parent / "_native" / ("codex-surface-lab.exe" if os.name == "nt" else "codex-surface-lab")


class LabError(AssertionError):
    """Why a lab did not start, or what went wrong while it ran."""


class ModelRequest(Record, frozen=True, kw_only=True):
    """One request to the model, as a script that is a function gets it."""

    prompt: str
    """The text of the last prompt."""
    tool_results: list[str]
    """What each command, patch and tool has given back since that prompt, oldest first."""
    body: dict[str, Any]
    """The whole request, as the Responses API takes it."""


_Function: TypeAlias = Callable[[ModelRequest], Step | Awaitable[Step]]


class Lab:
    """A running model, and the directories of a codex that uses it. `start_lab` makes one.

    Attributes:
        options: The keyword arguments of a surface that uses this lab.
        workspace: The working directory of conversations, which is empty at first.
    """

    options: dict[str, Any]
    workspace: Path

    def _start(self, start: str, function: _Function | None) -> None:
        self._function, self._writing = function, threading.Lock()
        self._failure: str | None = "the lab ended unexpectedly"
        self._thrown: BaseException | None = None
        self._log_at_close: bytes | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()
        try:
            # Some installers and caches drop a file's mode.
            if not os.access(_EXECUTABLE, os.X_OK):
                _EXECUTABLE.chmod(0o755)
            self._process = subprocess.Popen(_EXECUTABLE, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as cause:
            raise LabError(f"the lab could not start: {cause}") from cause
        assert self._process.stdin and self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        self._send(start)
        first = json.loads(self._stdout.readline() or "{}")
        if "log" not in first:
            self._release()
            raise LabError(first.get("error") or self._failure)
        options, transport = first["options"], first["options"]["transport"]
        self.options = {
            "cwd": options["cwd"],
            "codex_home": options["codexHome"],
            "transport": StdioTransport(cwd=transport["cwd"], env=transport["env"]),
        }
        self.workspace, self._log = Path(first["workspace"]), Path(first["log"])
        self._reader = threading.Thread(target=self._read, name="codex-lab", daemon=True)
        self._reader.start()

    def requests(self) -> list[dict[str, Any]]:
        """The bodies that the model has been sent, oldest first. It also works after `close`."""
        log = self._log.read_bytes() if self._log_at_close is None else self._log_at_close
        # What follows the last line break is still being written.
        return [json.loads(line) for line in log.split(b"\n")[:-1]]

    def close(self) -> None:
        """Writes the recording and removes the directories. Close the surface first. Calling it again does nothing.

        Raises:
            LabError: The script ran out or raised, or the app departed from the recording.
        """
        self._close(is_abandoned=False)

    def _close(self, is_abandoned: bool) -> None:
        if self._log_at_close is not None:
            return
        self._log_at_close = b""
        with suppress(OSError):
            self._log_at_close = self._log.read_bytes()
        self._send(to_json({"close": True, "abandon": is_abandoned}))
        self._reader.join()
        self._release()
        if self._failure is not None:
            raise LabError(self._failure) from self._thrown

    def __enter__(self) -> Lab:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # A block that raised has most likely not made all of its requests, and its own error says why.
        self._close(is_abandoned=kind is not None)

    def _release(self) -> None:
        with self._writing, suppress(OSError):
            self._stdin.close()
        self._process.wait()
        self._stdout.close()

    def _send(self, line: str) -> None:
        # A lab that has died says so by the end of its output.
        with self._writing, suppress(OSError, ValueError):
            self._stdin.write(f"{line}\n".encode())
            self._stdin.flush()

    def _read(self) -> None:
        for message in map(json.loads, self._stdout):
            if "ended" in message:
                self._failure = message["error"]
            else:
                threading.Thread(target=self._answer, args=[message["id"], message["request"]], daemon=True).start()

    def _answer(self, number: int, request: dict[str, Any]) -> None:
        assert self._function
        try:
            step = self._function(msgspec.convert(request, ModelRequest))
            self._send(to_json({"id": number, "step": self._wait(step) if inspect.isawaitable(step) else step}))
        except BaseException as error:  # What `pytest.fail` raises is no `Exception`.
            self._thrown = self._thrown or error
            self._send(to_json({"id": number, "error": repr(error).encode(errors="replace").decode()}))

    def _wait(self, step: Awaitable[Step]) -> Step:
        async def awaited() -> Step:
            return await step

        return (
            asyncio.run_coroutine_threadsafe(awaited(), self._loop).result() if self._loop else asyncio.run(awaited())
        )


def start_lab(
    model: Sequence[Step] | _Function | None = None,
    *,
    record: StrPath | None = None,
    recording: StrPath | None = None,
) -> Lab:
    """Starts a lab. With no argument, its model answers `OK.` to every request.

    Args:
        model: A step for each request, or a function that gives it. A plain function runs on a thread of its own and
            may block. An async one runs on the event loop that started the lab, if there is one.
        record: Writes the run to this file when the lab closes. With no script, the model is the one your Codex uses.
        recording: Replays this file.

    Raises:
        LabError: An argument is wrong, or the lab could not start.
    """
    function = model if callable(model) else None
    try:
        start = to_json({"model": True if function else model, "record": record, "recording": recording})
    except CodexSurfaceError as cause:
        raise LabError(cause.message) from None
    lab = Lab()
    lab._start(start, function)
    return lab


class StartLab(Protocol):
    """The type of the fixture `codex_lab`, which is called as `start_lab` is."""

    def __call__(
        self,
        model: Sequence[Step] | _Function | None = None,
        *,
        record: StrPath | None = None,
        recording: StrPath | None = None,
    ) -> Lab: ...
