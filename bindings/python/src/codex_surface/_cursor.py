"""A place in the surface's events, which hands over one batch each time it is asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ._batch import Batch, batch_from
from ._callers import note_caller
from ._errors import CodexSurfaceError, closed, error_from_json
from ._host import Handlers
from ._link import Delivery, Kind, Link, Receiver

_Item = TypeVar("_Item", covariant=True)

# Ctrl-C is seen only after this wait.
_BRIEF_MS = 50


class Cursor(Generic[_Item]):
    def __init__(
        self,
        link: Link,
        request: dict[str, object],
        view: Callable[[Batch], Iterable[_Item]],
        handlers: Handlers | None = None,
    ) -> None:
        self.link = link
        note_caller(request["kind"], request.get("conversationId"))
        self.id = link.open({**request, "keepsLastTool": True}, handlers)
        self.is_turn = request["kind"] == "stream"
        self._view = view
        self._pulled = False
        # Changes can start again from a new snapshot. Events that could not be read are gone.
        self._restart = request if request["kind"] == "changes" else None
        self._has_read = False
        self._was_closed = False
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

    def wait_briefly(self) -> Delivery | None:
        """The next delivery if it comes soon, for less CPU than `pull` takes. Ctrl-C meanwhile may lose it."""
        return None if self._pulled else self.link.wait_for(self.id, _BRIEF_MS)

    def read(self, delivery: Delivery) -> Iterable[_Item]:
        """The items of a delivery. After the last one, or a failure that it cannot get past, the cursor is closed."""
        self._pulled = False
        if delivery.kind is Kind.END:
            self.close()
            return []
        if delivery.kind is Kind.ERROR:
            self._recover()
            raise error_from_json(delivery.json)
        try:
            items = self._view(batch_from(delivery.json))
        except Exception as cause:
            self._recover()
            raise CodexSurfaceError("internal", f"a batch of events could not be read: {cause!r}") from cause
        self._has_read = True
        return items

    def _recover(self) -> None:
        # If not even the snapshot could be read, another would fail the same way.
        if self._restart is None or not self._has_read or self.link.closed:
            self.close()
            return
        failed, self.id, self._has_read = self.id, self.link.open(self._restart), False
        self.link.cancel(failed)
        self.link.end_listener(failed)
        if self._was_closed:
            self.close()

    def close(self) -> None:
        self._was_closed = True
        if self.is_open:
            self.link.cancel(self.id)

    def end_listener(self) -> None:
        self.close()
        self.link.end_listener(self.id)
