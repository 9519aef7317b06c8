"""Typed values to and from the JSON that every language shares."""

from __future__ import annotations

import base64
import json
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timezone
from functools import cache
from typing import Any, ParamSpec, TypeVar, get_args

import msgspec

from ._errors import error_from_json, invalid, python_names
from ._model import Event, EventNotification, KnownEvent, Notification, Snapshot, SnapshotNotification, UnknownEvent
from ._native import codex_surface_ffi as ffi
from ._record import Binary

_P = ParamSpec("_P")
_T = TypeVar("_T")

_KNOWN_TYPES = frozenset(event.type for event in get_args(KnownEvent))
# msgspec caches what it learns of a Struct on the class, where a second thread could see it half made.
_building = threading.RLock()


def native(function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Calls the native library, raising its failure as a `CodexSurfaceError`."""
    try:
        return function(*args, **kwargs)
    except ffi.NativeFailure.Failed as failure:  # type: ignore[attr-defined]  # UniFFI attaches it at run time.
        raise error_from_json(failure.json) from None


def new_decoder(shape: Any, hook: Callable[[Any, Any], object] | None = None) -> msgspec.json.Decoder[Any]:
    with _building:
        return msgspec.json.Decoder(shape, dec_hook=hook)


decoder = cache(new_decoder)


def decode(text: bytes | memoryview | str, shape: Any) -> Any:
    return decoder(shape).decode(text)


def given(**fields: object) -> dict[str, object]:
    """The fields that are not None."""
    return {key: value for key, value in fields.items() if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, Binary):
        return base64.b64encode(value).decode()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    return _timestamp(value)


def _timestamp(value: object) -> str:
    if not isinstance(value, datetime):
        raise TypeError(f"a value of type {type(value).__name__} is not JSON")
    return value.astimezone(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_timestamp)
_UNWRITABLE = (TypeError, ValueError, RecursionError)


def _encode(value: object) -> str:
    # Left to itself, msgspec writes microseconds for a time, base64 for bytes and null for NaN.
    kept = (datetime, bytes, bytearray, memoryview)
    text = _ENCODER.encode(msgspec.to_builtins(value, builtin_types=kept, enc_hook=_plain))
    text.encode()  # A lone surrogate cannot cross.
    return text


def _path_to_fault(value: object, depth: int = 8) -> Iterator[str]:
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    entries = value.items() if isinstance(value, Mapping) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in entries if depth else ():
        try:
            _encode(inner)
        except _UNWRITABLE:
            yield str(key)
            yield from _path_to_fault(inner, depth - 1)
            return


def to_json(value: object) -> str:
    """An event, a snapshot or any other of this package's types as one line of JSON, the same in every language."""
    try:
        return _encode(value)
    except _UNWRITABLE as cause:
        reason = "the text is not valid Unicode" if isinstance(cause, UnicodeError) else str(cause)
        raise invalid(f"{python_names('.'.join(_path_to_fault(value))) or 'the value'}: {reason}") from None


class _Typed(msgspec.Struct):
    type: str


def _read(text: bytes | str, shape: Any, noun: str) -> Any:
    try:
        return decode(text, shape)
    except (msgspec.DecodeError, *_UNWRITABLE) as cause:
        raise invalid(f"this is not the JSON of {noun}: {cause}") from None


def event_from_json(text: bytes | str) -> Event:
    """Reads an event. One whose `type` this release does not know becomes an `UnknownEvent`."""
    known = _read(text, _Typed, "an event").type in _KNOWN_TYPES
    event: Event = _read(text, KnownEvent if known else UnknownEvent, "an event")
    return event


class _RawNotification(msgspec.Struct, rename="camel"):
    type: str
    conversation_id: str | None = None
    event: msgspec.Raw = msgspec.Raw()


def notification_from_json(text: bytes | str) -> Notification:
    """Reads what `subscribe` delivers."""
    raw: _RawNotification = _read(text, _RawNotification, "a notification")
    if raw.type == "event":
        return EventNotification(conversation_id=raw.conversation_id, event=event_from_json(bytes(raw.event)))
    notification: SnapshotNotification = _read(text, SnapshotNotification, "a notification")
    return notification


def snapshot_from_json(text: bytes | str) -> Snapshot:
    """Reads a snapshot."""
    snapshot: Snapshot = _read(text, Snapshot, "a snapshot")
    return snapshot
