"""The threads on which the host's code runs."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

_T = TypeVar("_T")

# A wait misses a Ctrl-C that comes just as it begins, and on Windows any, so the main thread wakes to look for one.
_WAKE_SECONDS = 0.25

_PREFIX = "codex-surface-"


def spawn(role: str, work: Callable[[], object]) -> threading.Thread:
    """Starts a daemon thread, so that a surface left open never keeps the process alive."""
    thread = threading.Thread(target=work, name=_PREFIX + role, daemon=True)
    thread.start()
    return thread


def running() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name.startswith(_PREFIX) and thread.is_alive()]


def join(threads: Iterable[threading.Thread], seconds: float) -> None:
    """Waits for `threads`, but for the caller's own, for this long in all."""
    deadline = time.monotonic() + seconds
    for thread in threads:
        if thread is not threading.current_thread():
            thread.join(max(0, deadline - time.monotonic()))


def take(queue: "SimpleQueue[_T]") -> _T:
    """Waits for the next item, or for Ctrl-C."""
    timeout = _WAKE_SECONDS if threading.current_thread() is threading.main_thread() else None
    while True:
        with suppress(Empty):
            return queue.get(timeout=timeout)
