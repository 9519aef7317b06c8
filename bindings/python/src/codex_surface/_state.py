"""A typed snapshot that follows the changes which the core's reducer reports."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ._codec import decode, to_json
from ._kept import restored
from ._model import (
    Change,
    FieldSet,
    Message,
    MessageReplaced,
    Part,
    PartSet,
    QueuedPrompt,
    Snapshot,
    TextPart,
    ToolPart,
)


@cache
def _snapshot_fields() -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(Snapshot)}


class State:
    """A change costs what it holds. Lists are copied, and appended text is joined, only when someone reads them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._fields: dict[str, Any] = asdict(snapshot)
        # The lists that were changed since the last snapshot. No snapshot has them yet, so they change in place.
        self._lists: dict[str, list[Any]] = {}
        self._parts: dict[int, list[Part]] = {}
        self._pieces: dict[tuple[int, int], list[str]] = {}
        # The JSON of list fields, which is the form that a `FieldSet` holds.
        self._plain: dict[str, list[Any]] = {}
        self._built: Snapshot | None = snapshot

    @property
    def seq(self) -> int:
        seq: int = self._fields["seq"]
        return seq

    @property
    def queued_prompts(self) -> list[QueuedPrompt]:
        prompts: list[QueuedPrompt] = self._fields["queued_prompts"]
        return prompts

    def parts_of(self, message_id: str) -> list[Part]:
        """The present parts of a message, not to be kept or changed. It looks from the end, where a turn is."""
        self._join_pieces()
        messages: list[Message] = self._fields["messages"]
        for index in range(len(messages) - 1, -1, -1):
            if messages[index].id == message_id:
                return self._parts_at(index)
        return []

    def apply(self, changes: Iterable[Change], seq: int | None, stream_id: str | None = None) -> list[Change]:
        """Applies changes, and gives them back with whole values where they referred to this state."""
        self._built = None
        if seq is not None:
            self._fields["seq"] = seq
        if stream_id is not None:
            self._fields["stream_id"] = stream_id
        return [self._apply(change) for change in changes]

    def snapshot(self) -> Snapshot:
        """Earlier snapshots stay as they were, and share every list, message and part that has not changed."""
        if self._built is None:
            self._close_messages()
            self._lists.clear()
            self._built = Snapshot(**self._fields)
        return self._built

    def _apply(self, change: Change) -> Change:
        if change.type == "textAppended":
            self._pieces.setdefault((change.index, change.part_index), []).append(change.text)
        elif change.type == "partSet":
            return self._set_part(change)
        elif change.type == "messageReplaced":
            return self._replace_message(change)
        elif change.type == "fieldSet":
            return self._set_field(change)
        elif change.type == "turnsSpliced":
            run = slice(change.index, change.index + change.removed)
            self._list("turns")[run] = change.turns
            if (ids := [turn.id for turn in change.turns]) != self._fields["turn_ids"][run]:
                self._list("turn_ids")[run] = ids
        elif change.type == "conversationsSpliced":
            self._list("conversations")[change.index : change.index + change.removed] = change.conversations
        else:
            self._close_messages()
            if change.type == "messagesInserted":
                self._list("messages")[change.index : change.index] = change.messages
            else:
                del self._list("messages")[change.index : change.index + change.count]
        return change

    def _set_field(self, change: FieldSet) -> FieldSet:
        field = _snapshot_fields()[change.field]
        if change.key is not None:
            self._set_entry(field, change.key, change.value)
            return change
        value = decode(msgspec.json.encode(change.value), field.type)
        plain = self._plain.pop(field.name, None)
        if change.kept is not None:
            earlier = self._fields[field.name]
            value = restored(earlier, value, change.kept)
            plain = restored(plain or msgspec.json.decode(to_json(earlier)), change.value, change.kept)
            self._plain[field.name] = plain
            change = replace(change, value=plain.copy(), kept=None)
        self._fields[field.name] = value
        return change

    def _set_entry(self, field: msgspec.structs.FieldInfo, key: str, value: Any) -> None:
        entries = dict(self._fields[field.name] or {})
        if value is None:
            entries.pop(key, None)
        else:
            entries.update(decode(msgspec.json.encode({key: value}), field.type))
        self._fields[field.name] = entries or None

    def _replace_message(self, change: MessageReplaced) -> MessageReplaced:
        self._join_pieces()
        if change.kept is not None:
            parts = restored(self._parts_at(change.index), change.message.parts, change.kept)
            change = replace(change, message=replace(change.message, parts=parts), kept=None)
        self._parts.pop(change.index, None)
        self._list("messages")[change.index] = change.message
        return change

    def _set_part(self, change: PartSet) -> PartSet:
        if change.keeps_body:
            self._join_pieces()
            earlier = self._parts_at(change.index)[change.part_index]
            assert isinstance(earlier, ToolPart), "only a tool part has a body"
            change = replace(change, part=replace(change.part, body=earlier.body), keeps_body=None)
        self._pieces.pop((change.index, change.part_index), None)
        self._open_parts(change.index)[change.part_index : change.part_index + 1] = [change.part]
        return change

    def _list(self, name: str) -> list[Any]:
        if name not in self._lists:
            self._lists[name] = self._fields[name] = list(self._fields[name])
        return self._lists[name]

    def _parts_at(self, index: int) -> list[Part]:
        return self._parts[index] if index in self._parts else self._fields["messages"][index].parts

    def _open_parts(self, index: int) -> list[Part]:
        if index not in self._parts:
            self._parts[index] = list(self._fields["messages"][index].parts)
        return self._parts[index]

    def _join_pieces(self) -> None:
        for (index, part_index), pieces in self._pieces.items():
            parts = self._open_parts(index)
            part = parts[part_index]
            if isinstance(part, TextPart):
                parts[part_index] = replace(part, text="".join([part.text, *pieces]))
            elif isinstance(part, ToolPart):
                parts[part_index] = replace(part, body="".join([part.body or "", *pieces]))
        self._pieces.clear()

    def _close_messages(self) -> None:
        self._join_pieces()
        for index, parts in self._parts.items():
            messages = self._list("messages")
            messages[index] = replace(messages[index], parts=parts)
        self._parts.clear()
