"""The way to the core: requests go straight in, and one thread hands each delivery to whoever expects it.

Python only ever calls Rust. A Rust thread that entered the interpreter while it exits would abort the process.
Nothing here takes a lock, because the garbage collector may cancel a cursor or stop a link at any point.
"""

import atexit
import itertools
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from . import _serving, _threads
from ._batch import Batch
from ._callers import note_caller
from ._codec import decoder, native, to_json
from ._errors import CodexSurfaceError, closed, error_from_json
from ._host import Handlers, Host
from ._install import with_package_binary
from ._job import failure
from ._native import codex_surface_ffi as ffi
from ._notices import log
from ._waiting import next_delivery_of

Kind = ffi.NativeDeliveryKind
Delivery: TypeAlias = ffi.NativeDelivery
Receiver: TypeAlias = Callable[[Delivery], object]

END = Delivery(id=0, kind=Kind.END, json=b"")

_started: set["Link"] = set()


def result_of(delivery: Delivery) -> bytes:
    """A call's JSON."""
    if delivery.kind is Kind.ERROR:
        raise error_from_json(delivery.json)
    if delivery.kind is Kind.END:
        raise closed()
    return delivery.json


class Link:
    """It holds no reference to its surface, so a surface that is dropped can stop it."""

    def __init__(self, options: Mapping[str, object], host: Host) -> None:
        self.host = host
        self.cursors: set[int] = set()
        self.closed = False
        self._port = native(ffi.NativePort, to_json(with_package_binary(options)), host.describe())
        self._ids = itertools.count(1)
        self._receivers: dict[int, Receiver] = {}
        self._stopped = False
        self._process = os.getpid()

    def _next_id(self) -> int:
        if os.getpid() != self._process:
            raise CodexSurfaceError("closed", "a surface does not survive fork; make one in this process")
        number = next(self._ids)
        if number == 1:
            _started.add(self)
            _threads.spawn("deliveries", self._pump)
        return number

    def _expect(self, number: int, receiver: Receiver) -> None:
        self._receivers[number] = receiver
        if self._stopped:
            self._deliver(number, END)

    def _deliver(self, number: int, delivery: Delivery) -> None:
        find = self._receivers.get if delivery.kind is Kind.BATCH else self._receivers.pop
        if receiver := find(number, None):
            receiver(delivery)

    def call_sync(self, name: str, conversation: str | None, arguments: object = None) -> str:
        return native(self._port.call_sync, name, conversation, "{}" if arguments is None else to_json(arguments))

    @contextmanager
    def call(
        self, name: str, conversation: str | None, arguments: object, handlers: Handlers | None, receiver: Receiver
    ) -> Iterator[None]:
        """Makes a call that `receiver` gets one delivery for. An exception while waiting cancels it."""
        json, number = to_json(_serving.with_callback(self.host, arguments)), self._next_id()
        try:
            if handlers:
                self.host.begin_run(number, handlers)
            self._expect(number, receiver)
            note_caller(name, conversation)
            self._port.call(number, name, conversation, json)
            yield
        except BaseException:
            self.cancel(number)
            raise
        finally:
            self.host.end_run(number)

    def start(self, name: str, arguments: object, receiver: Receiver) -> None:
        """Makes a call of the surface's that nobody cancels."""
        number = self._next_id()
        self._expect(number, receiver)
        self._port.call(number, name, None, to_json(arguments))

    def open(self, request: object, handlers: Handlers | None = None) -> int:
        """A stream's handlers are kept until `host.end_run` is given the cursor's number."""
        json, number = to_json(_serving.with_callback(self.host, request)), self._next_id()
        if handlers:
            self.host.begin_run(number, handlers)
        try:
            native(self._port.open_cursor, number, json)
        except BaseException:
            self.host.end_run(number)
            raise
        self.cursors.add(number)
        return number

    def pull(self, number: int, receiver: Receiver) -> None:
        self._expect(number, receiver)
        self._port.pull(number)
        if number not in self.cursors:
            self._deliver(number, END)

    def wait(self, number: int) -> Delivery:
        """In place of `pull`, for a thread that serves one cursor and gets no signals. It spares the pump's turn."""
        delivery = next_delivery_of(self._port, number, 0)
        assert delivery, "a limit of 0 is none"
        return delivery

    def wait_for(self, number: int, limit_ms: int) -> Delivery | None:
        """As `wait`, but None once the limit has passed."""
        return next_delivery_of(self._port, number, limit_ms)

    def kept_result(self, number: int) -> Callable[[], bytes]:
        """Gives the JSON of a stream's result, once the call `stream_ended` has succeeded."""
        return partial(native, self._port.kept_result(number).json)

    def cancel(self, number: int) -> None:
        """Gives up a call or a cursor, and wakes whoever waits for it."""
        self.cursors.discard(number)
        self._port.cancel(number)
        self._deliver(number, END)
        self._stop_if_drained()

    def end_listener(self, number: int) -> None:
        """Tells the port that a cursor's listener will not run again, which is what `close` waits for."""
        self._port.call_sync("end_listener", None, to_json({"cursor": number}))

    def close(self, receiver: Receiver) -> None:
        """Stops the server. The port answers once listeners have finished, and the link stops after the last cursor."""
        caller = _serving.caller(self.host)

        def finish(delivery: Delivery) -> None:
            self.closed = True
            self._stop_if_drained()
            if caller is None:
                receiver(delivery)

        if os.getpid() != self._process:
            receiver(END)
            return
        if caller is not None:
            # A listener cannot wait for itself, so it gets an earlier answer than the one that ends the link.
            self.start("close", {"caller": caller}, receiver)
        self.start("close", {}, finish)

    def _stop_if_drained(self) -> None:
        if self.closed and not self.cursors:
            self._port.stop()

    def stop(self) -> None:
        """Ends deliveries at once; the server stops in the background."""
        self.closed = True
        self.cursors.clear()
        self._port.stop()

    def _pump(self) -> None:
        try:
            # Compiling every event type takes a while, which is best spent while the server starts.
            decoder(Batch)
            while deliveries := self._port.next_deliveries():
                for delivery in deliveries:
                    self._route(delivery)
                # A result may be as large as a whole history, and the next wait may be long.
                del deliveries, delivery
        finally:
            self._stopped = True
            self.stop()
            for number in list(self._receivers):
                self._deliver(number, END)
            self.host.end()
            _started.discard(self)

    def _route(self, delivery: Delivery) -> None:
        if delivery.kind is not Kind.CALLBACK:
            self._deliver(delivery.id, delivery)
            return
        try:
            self.host.receive(delivery.id, delivery.json, self._port)
        except Exception as error:
            log.exception("A callback could not be started")
            self._port.answer(delivery.id, failure(error))


@atexit.register
def _stop_all() -> None:
    """A daemon thread that is still printing when the interpreter shuts down aborts it, so they end first."""
    for link in _started.copy():
        link.stop()
    _threads.join(_threads.running(), seconds=1)


if hasattr(os, "register_at_fork"):
    # A forked child has none of the threads, and its exit must leave the parent's surfaces alone.
    os.register_at_fork(after_in_child=_started.clear)
