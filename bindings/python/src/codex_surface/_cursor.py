"""A place in the surface's events, which hands over one batch each time it is asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ._batch import Batch
from ._codec import decode
from ._errors import closed, error_from_json
from ._link import Delivery, Kind, Link, Receiver

_Item = TypeVar("_Item", covariant=True)


class Cursor(Generic[_Item]):
    def __init__(self, link: Link, request: dict[str, object], view: Callable[[Batch], Sequence[_Item]]) -> None:
        self.link = link
        self.id = link.open(request)
        self.is_turn = request["kind"] == "stream"
        self._view = view
        self._pulled = False
        if self.is_turn and link.closed:
            # A stopped link would end the stream with no error, as if the turn had run.
            self.close()
            raise closed()

    @property
    def is_open(self) -> bool:
        return self.id in self.link.cursors

    def pull(self, receiver: Receiver) -> None:
        """Asks for the next delivery, unless a wait that was given up has asked already."""
        if not self._pulled:
            # In this order, Ctrl-C in between asks twice, which is harmless, rather than never.
            self.link.pull(self.id, receiver)
            self._pulled = True

    def read(self, delivery: Delivery) -> Sequence[_Item]:
        """The items of a delivery. After the last one the cursor is closed."""
        self._pulled = False
        if delivery.kind is Kind.BATCH:
            return self._view(decode(delivery.json, Batch))
        self.close()
        if delivery.kind is Kind.ERROR:
            raise error_from_json(delivery.json)
        return ()

    def close(self) -> None:
        if self.is_open:
            self.link.cancel(self.id)


class Subscription:
    """A listener's registration. It lasts until `unsubscribe` or until the surface closes, even if it is discarded.

    Calling it unsubscribes too, and so does leaving it as a `with` block.
    """

    def __init__(self, cursor: Cursor[object]) -> None:
        self._cursor = cursor

    def __repr__(self) -> str:
        return f"<Subscription {'active' if self._cursor.is_open else 'ended'}>"

    def unsubscribe(self) -> None:
        """Stops the listener after the call that it is in, if any. Safe to repeat, from anywhere."""
        self._cursor.close()

    __call__ = unsubscribe

    def __enter__(self) -> Subscription:
        return self

    def __exit__(self, *_: object) -> None:
        self.unsubscribe()
