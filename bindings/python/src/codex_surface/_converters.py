"""The server's threads, turns and items as messages and parts, for a host that has them from a raw request."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ._codec import decode, native, to_json
from ._model import MediaPart, Message, ToolPart
from ._native import codex_surface_ffi as ffi


def codex_thread_to_surface_messages(thread: Mapping[str, Any]) -> list[Message]:
    """The messages of a thread that holds its `turns`, as loading it would show them."""
    messages: list[Message] = _convert("thread_to_messages", list[Message], thread=thread)
    return messages


def codex_turn_to_surface_messages(thread_id: str, turn: Mapping[str, Any]) -> list[Message]:
    """The messages of one turn of a thread."""
    messages: list[Message] = _convert("turn_to_messages", list[Message], threadId=thread_id, turn=turn)
    return messages


def codex_item_to_surface_message(thread_id: str, turn: Mapping[str, Any], item: Mapping[str, Any]) -> Message | None:
    """One item as a message of its own, if it shows anything. Of `turn` it needs `id`, `status` and `startedAt`."""
    message: Message | None = _convert("item_to_message", Message | None, threadId=thread_id, turn=turn, item=item)
    return message


def codex_item_to_tool_part(
    item: Mapping[str, Any], *, cwd: str | None = None, include_command_output: bool = True
) -> ToolPart | None:
    """The tool part of an item, if it is a tool call. `cwd` is noted in the metadata of a patch."""
    part: ToolPart | None = _convert(
        "item_to_tool_part", ToolPart | None, item=item, cwd=cwd, includeCommandOutput=include_command_output
    )
    return part


def codex_item_to_media_part(item: Mapping[str, Any]) -> MediaPart | None:
    """The image of a completed `imageGeneration` item, or None for any other item."""
    part: MediaPart | None = _convert("item_to_media_part", MediaPart | None, item=item)
    return part


def _convert(name: str, shape: object, **arguments: object) -> Any:
    return decode(native(ffi.native_call_static, name, to_json(arguments)), shape)
