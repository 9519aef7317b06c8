"""The arguments and the result of `run`."""

from collections.abc import Callable
from typing import Any

import msgspec

from ._codec import decode
from ._errors import CodexSurfaceError, invalid
from ._host import Handlers, check_callable
from ._model import ErrorCode, RunResult
from ._schema import read_as, strict_schema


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
        if output_type is not None:
            if "outputSchema" in options:
                raise invalid("give output_type or output_schema, not both")
            options["outputSchema"] = strict_schema("output_type", output_type)
        self.handlers: Handlers = {}
        for kind, name, handler in [
            ("approval", "on_approval", on_approval),
            ("clientRequest", "on_client_request", on_client_request),
        ]:
            if handler is not None:
                check_callable(name, handler)
                self.handlers[kind] = handler
        self.arguments = {"prompt": prompt, "options": options, "handlers": list(self.handlers)}

    def result(self, json: bytes) -> RunResult[Any]:
        result: RunResult[Any] = decode(json, RunResult)
        if self._output_type is None:
            return result
        name, turn_id = self._output_type.__name__, result.turn_id
        if result.output is None:
            code: ErrorCode = "interrupted" if result.status == "interrupted" else "invalid_output"
            raise CodexSurfaceError(code, f"the turn was {result.status} and gave no {name}", turn_id=turn_id)
        try:
            return msgspec.structs.replace(result, output=read_as(result.output, self._output_type))
        except Exception as cause:  # The type's own checks may raise anything.
            raise CodexSurfaceError("invalid_output", f"the answer is not a {name}: {cause}", turn_id=turn_id) from None
