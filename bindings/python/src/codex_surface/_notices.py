"""What the core tells the host without waiting for an answer. One thread passes it on, in order."""

import logging
import threading
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Any

from . import _threads
from ._codec import decode, to_json
from ._model import ServerExit, UnknownNotification
from ._record import Record

log = logging.getLogger("codex_surface")
# A listener's exception is printed even if logging was never set up; the core's own records are not.
_core_log = logging.getLogger("codex_surface.core")
_core_log.addHandler(logging.NullHandler())

_LEVELS = {"debug": logging.DEBUG, "info": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}
_OPTIONS = {"stderr": "on_stderr", "exit": "on_exit", "unknownNotification": "on_unknown_notification"}
_MOST_WAITING_BYTES = 16 << 20


class _Notice(Record, frozen=True):
    name: str
    text: str | None = None
    exit: ServerExit | None = None
    notification: UnknownNotification | None = None
    level: str = "debug"
    message: str = ""


_DROPPED = to_json(_Notice("log", level="warn", message="A callback is stuck, so notices were dropped")).encode()


def log_level() -> str | None:
    return next((name for name, level in _LEVELS.items() if _core_log.isEnabledFor(level)), None)


class Notices:
    """While a callback is stuck, 16 MiB of notices wait. Later ones are dropped, but never an exit."""

    def __init__(
        self,
        listeners: Mapping[str, Callable[[Any], object]],
        finish: Callable[[object], object],
        report: Callable[[BaseException], None],
    ) -> None:
        self.thread: threading.Thread | None = None
        self._listeners = listeners
        self._finish = finish
        self._report = report
        self._waiting: SimpleQueue[bytes | None] = SimpleQueue()
        # Each count has one thread that writes it, so neither needs a lock.
        self._bytes_put = self._bytes_taken = 0
        self._is_dropping = False

    def wanted(self) -> list[str]:
        return [name for name, option in _OPTIONS.items() if option in self._listeners]

    def put(self, name: str, json: bytes) -> None:
        was_dropping = self._is_dropping
        self._is_dropping = self._bytes_put - self._bytes_taken >= _MOST_WAITING_BYTES and name != "exit"
        if self._is_dropping:
            if was_dropping:
                return
            json = _DROPPED
        self._bytes_put += len(json)
        self._waiting.put(json)
        self.thread = self.thread or _threads.spawn("notices", self._pass_on)

    def end(self) -> None:
        self._waiting.put(None)

    def _pass_on(self) -> None:
        while (json := self._waiting.get()) is not None:
            self._bytes_taken += len(json)
            try:
                notice: _Notice = decode(json, _Notice)
                if notice.name == "log":
                    _core_log.log(_LEVELS.get(notice.level, logging.DEBUG), "%s", notice.message)
                else:
                    content = notice.text if notice.name == "stderr" else notice.exit or notice.notification
                    self._finish(self._listeners[_OPTIONS[notice.name]](content))
            except BaseException as error:
                self._report(error)
