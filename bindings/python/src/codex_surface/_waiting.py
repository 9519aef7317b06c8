"""`NativePort.next_delivery_of`, as only the three native calls that it makes.

A listener calls it at every step of a turn, where the Python that UniFFI generates around them costs a tenth of the CPU
of the listener's thread.
"""

from ctypes import byref
from struct import Struct

from ._native import codex_surface_ffi as ffi

_clone = ffi._UniffiLib.uniffi_codex_surface_ffi_fn_clone_nativeport
_wait = ffi._UniffiLib.uniffi_codex_surface_ffi_fn_method_nativeport_next_delivery_of
_free = ffi._UniffiLib.ffi_codex_surface_ffi_rustbuffer_free

# How UniFFI writes an optional delivery: a byte for its presence, the id, the kind counted from 1, and the length of
# the JSON that follows.
_HEAD = Struct(">9xi4x")
_KINDS = dict(enumerate(ffi.NativeDeliveryKind, start=1))


def next_delivery_of(port: ffi.NativePort, number: int, limit_ms: int) -> ffi.NativeDelivery | None:
    status = ffi._UniffiRustCallStatus()
    written = byref(status)
    buffer = _wait(_clone(port._handle, written), number, limit_ms, written)
    ffi._uniffi_check_call_status(None, status)  # type: ignore[no-untyped-call]
    try:
        data, length = buffer.data, buffer.len
        if length < _HEAD.size:
            return None
        (kind,) = _HEAD.unpack(data[: _HEAD.size])
        return ffi.NativeDelivery(id=number, kind=_KINDS[kind], json=data[_HEAD.size : length])
    finally:
        _free(buffer, written)
