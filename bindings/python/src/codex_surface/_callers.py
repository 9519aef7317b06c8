"""Lets tracing see who asks for a turn, while the caller's own context is still the current one."""

from collections.abc import Callable

_STARTING = frozenset({"run", "stream", "send_message", "edit_turn", "retry_turn", "continue_interrupted_turn"})

caller_watchers: list[Callable[[str], None]] = []


def note_caller(name: object, conversation_id: object) -> None:
    if caller_watchers and name in _STARTING and isinstance(conversation_id, str):
        for watcher in tuple(caller_watchers):
            watcher(conversation_id)
