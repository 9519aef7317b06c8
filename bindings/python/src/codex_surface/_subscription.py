"""A listener's registration."""

from __future__ import annotations

from collections.abc import Iterator
from queue import SimpleQueue
from typing import TYPE_CHECKING

from . import _serving, _threads
from ._cursor import Cursor
from ._link import Delivery

if TYPE_CHECKING:
    from typing_extensions import Self


class Subscription:
    """A listener's registration. It lasts until `unsubscribe` or until the surface closes, even if it is discarded.

    Calling it unsubscribes too, and so does leaving it as a `with` block.
    """

    def __init__(self, cursor: Cursor[object]) -> None:
        self._cursor = cursor

    def __repr__(self) -> str:
        return f"<Subscription {'active' if self._cursor.is_open else 'ended'}>"

    def unsubscribe(self) -> None:
        """Stops the listener after the call that it is in, if any. Safe to repeat, from anywhere.

        What the listener has not heard yet is dropped, so call `caught_up` first to have it all.
        """
        self._cursor.close()

    __call__ = unsubscribe

    def caught_up(self) -> None:
        """Waits until the listener has returned from everything that was published before this call.

        It returns at once inside that listener, and when the subscription has ended.
        """
        inbox: SimpleQueue[Delivery] = SimpleQueue()
        for arguments in self._waits():
            with self._cursor.link.call("caught_up", None, arguments, None, inbox.put):
                _threads.take(inbox)

    def _waits(self) -> Iterator[object]:
        """The arguments of each call to wait for. A view that starts again has a new cursor, which needs another."""
        cursor, number = self._cursor, None
        while cursor.is_open and cursor.id not in (number, _serving.caller(cursor.link.host)):
            number = cursor.id
            yield {"cursor": number}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unsubscribe()
