"""A typed snapshot that follows the changes which the core's reducer reports."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ._codec import decode
from ._model import Change, Message, Part, Snapshot, TextPart, ToolPart


@cache
def _snapshot_fields() -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(Snapshot)}


class State:
    """Appended text waits in pieces until someone reads the snapshot, so a delta copies no text and no list."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._fields: dict[str, Any] = asdict(snapshot)
        self._messages: list[Message] = list(snapshot.messages)
        self._pieces: dict[tuple[int, int], list[str]] = {}
        self._built: Snapshot | None = snapshot

    def apply(self, changes: Iterable[Change], seq: int | None, stream_id: str | None = None) -> None:
        self._built = None
        if seq is not None:
            self._fields["seq"] = seq
        if stream_id is not None:
            self._fields["stream_id"] = stream_id
        for change in changes:
            self._apply(change)

    def snapshot(self) -> Snapshot:
        """Earlier snapshots stay as they were, and share every message that has not changed."""
        if self._built is None:
            self._join_pieces()
            self._built = Snapshot(**{**self._fields, "messages": self._messages.copy()})
        return self._built

    def _apply(self, change: Change) -> None:
        fields = self._fields
        if change.type == "textAppended":
            self._pieces.setdefault((change.index, change.part_index), []).append(change.text)
        elif change.type == "fieldSet":
            field = _snapshot_fields()[change.field]
            fields[field.name] = decode(msgspec.json.encode(change.value), field.type)
        elif change.type == "turnsSpliced":
            self._splice("turns", change.index, change.removed, change.turns)
            self._splice("turn_ids", change.index, change.removed, [turn.id for turn in change.turns])
        elif change.type == "conversationsSpliced":
            self._splice("conversations", change.index, change.removed, change.conversations)
        else:
            self._join_pieces()
            if change.type == "partSet":
                self._set_part(change.index, change.part_index, change.part)
            elif change.type == "messageReplaced":
                self._messages[change.index] = change.message
            elif change.type == "messagesInserted":
                self._messages[change.index : change.index] = change.messages
            else:
                del self._messages[change.index : change.index + change.count]

    def _splice(self, name: str, index: int, removed: int, added: list[Any]) -> None:
        old = self._fields[name]
        self._fields[name] = old[:index] + added + old[index + removed :]

    def _set_part(self, index: int, part_index: int, part: Part) -> None:
        parts = self._messages[index].parts.copy()
        parts[part_index : part_index + 1] = [part]
        self._messages[index] = replace(self._messages[index], parts=parts)

    def _join_pieces(self) -> None:
        for (index, part_index), pieces in self._pieces.items():
            part = self._messages[index].parts[part_index]
            if isinstance(part, TextPart):
                part = replace(part, text="".join([part.text, *pieces]))
            elif isinstance(part, ToolPart):
                part = replace(part, body="".join([part.body or "", *pieces]))
            self._set_part(index, part_index, part)
        self._pieces.clear()
