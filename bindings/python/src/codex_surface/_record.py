"""The bases of the generated types."""

from os import PathLike
from typing import TYPE_CHECKING, ClassVar, TypeAlias

import msgspec

if TYPE_CHECKING:
    StrPath: TypeAlias = str | PathLike[str]
else:
    # Paths come back as text, and msgspec cannot decode a union that holds a custom type.
    StrPath = str


class Record(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, repr_omit_defaults=True, gc=False):
    """Data that crosses as JSON. It forms no cycles, so the garbage collector need not track it."""


class Binary(bytes):
    """Bytes that cross as base64. Any other bytes are refused, since JSON has none."""

    __slots__ = ()


class BinaryRecord(Record, frozen=True):
    """A record with a field of bytes."""

    def __post_init__(self) -> None:
        for name, value in msgspec.structs.asdict(self).items():
            if isinstance(value, bytes | bytearray | memoryview):
                msgspec.structs.force_setattr(self, name, Binary(value))


class SecretRecord(Record, frozen=True):
    """A record whose `repr` hides the fields named in `_secrets`."""

    _secrets: ClassVar[set[str]]

    def __rich_repr__(self) -> list[tuple[str, object]]:
        fields = msgspec.structs.asdict(self).items()
        return [(name, "<secret>" if name in self._secrets else value) for name, value in fields if value is not None]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.__rich_repr__())})"
