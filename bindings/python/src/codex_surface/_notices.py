"""What the core tells the host without waiting for an answer."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

from ._codec import decode
from ._model import ServerExit, UnknownNotification
from ._record import Record

log = logging.getLogger("codex_surface")
# A listener's exception is printed even if logging was never set up; the core's own records are not.
_core_log = logging.getLogger("codex_surface.core")
_core_log.addHandler(logging.NullHandler())

_LEVELS = {"debug": logging.DEBUG, "info": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}
_OPTIONS = {"stderr": "on_stderr", "exit": "on_exit", "unknownNotification": "on_unknown_notification"}


class _Notice(Record, frozen=True):
    name: str
    text: str | None = None
    exit: ServerExit | None = None
    notification: UnknownNotification | None = None
    level: str = "debug"
    message: str = ""


def log_level() -> str | None:
    return next((name for name, level in _LEVELS.items() if _core_log.isEnabledFor(level)), None)


class Notices:
    """The host's hooks for notices, which wait in the port until they are asked for."""

    id = 0

    def __init__(self, hooks: Mapping[str, Callable[[Any], object]]) -> None:
        self._hooks = hooks

    def wanted(self) -> list[str]:
        return [name for name, option in _OPTIONS.items() if option in self._hooks]

    def pass_on(self, json: str) -> object:
        """Gives a notice to its hook or to the log. The result may be awaitable."""
        notice: _Notice = decode(json, _Notice)
        if notice.name == "log":
            _core_log.log(_LEVELS.get(notice.level, logging.DEBUG), "%s", notice.message)
            return None
        content = notice.text if notice.name == "stderr" else notice.exit or notice.notification
        return self._hooks[_OPTIONS[notice.name]](content)
