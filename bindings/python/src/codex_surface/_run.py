"""The arguments and the result of `run` and `stream`."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import msgspec

from ._batch import EventsOf
from ._codec import decode
from ._cursor import Cursor
from ._errors import CodexSurfaceError, invalid
from ._host import Handlers, check_callable
from ._link import Delivery, Link
from ._model import RunResult
from ._schema import answer_schema, read_as


class Run:
    def __init__(
        self,
        prompt: str,
        options: dict[str, object],
        output_type: type[Any] | None,
        on_approval: Callable[[Any], object] | None,
        on_client_request: Callable[[Any], object] | None,
    ) -> None:
        self._output_type = output_type
        self.arguments: dict[str, object] = {"prompt": prompt, "options": options}
        if output_type is not None:
            if "outputSchema" in options:
                raise invalid("give output_type or output_schema, not both")
            self.arguments["outputType"] = answer_schema("output_type", output_type)
        self.handlers: Handlers = {}
        for kind, name, handler in [
            ("approval", "on_approval", on_approval),
            ("clientRequest", "on_client_request", on_client_request),
        ]:
            if handler is not None:
                check_callable(name, handler)
                self.handlers[kind] = handler
        self.arguments["handlers"] = list(self.handlers)

    def result(self, json: bytes) -> RunResult[Any]:
        result: RunResult[Any] = decode(json, RunResult)
        if self._output_type is None:
            return result
        try:
            return msgspec.structs.replace(result, output=read_as(result.output, self._output_type))
        except Exception as cause:  # The type's own checks may raise anything.
            raise CodexSurfaceError(
                "invalid_output",
                f"the answer is not a {self._output_type.__name__}: {cause}",
                turn_id=result.turn_id,
                usage=result.usage,
                total_usage=result.total_usage,
                messages=list(result.messages),
                text=result.text,
            ) from None


class OpenTurn:
    """A stream's cursor, and the two calls that tell how its turn starts and ends."""

    def __init__(self, link: Link, conversation_id: str, run: Run) -> None:
        request = {"kind": "stream", "conversationId": conversation_id, **run.arguments}
        self.cursor: Cursor[Any] = Cursor(link, request, EventsOf(), run.handlers)
        self.started: Future[Delivery] = Future()
        self.ended: Future[Delivery] = Future()
        number = self.cursor.id
        self._run, self._result_json = run, link.kept_result(number)
        self.ended.add_done_callback(lambda _: link.host.end_run(number))
        link.start("stream_started", {"cursor": number}, self.started.set_result)
        link.start("stream_ended", {"cursor": number}, self.ended.set_result)

    def read_result(self) -> RunResult[Any]:
        """For a turn that has ended with no error. The result repeats the whole turn, so it crosses only now."""
        return self._run.result(self._result_json())
