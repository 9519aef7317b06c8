"""The one exception."""

from __future__ import annotations

import re

import msgspec

from ._model import PYTHON_NAMES, ErrorCode, ExecutionUsage, Message, TokenUsage, TurnError
from ._record import Record


class CodexSurfaceError(Exception):
    """Why a call failed. Branch on `code`; the message is for people.

    Attributes:
        code: What kind of failure it is; stable across releases.
        message: The cause.
        turn_error: The turn's own error, when the code is `turn_failed`.
        rpc_code: The JSON-RPC code, when the server refused the request.
        turn_id: The turn that it concerns, when `run` had started one.
        usage: For a failure of `run` or `stream`, the tokens that its last turn has used.
        total_usage: For such a failure, all tokens so far, with those of sub-agents and of earlier tries.
        messages: For such a failure, its messages so far, its prompt first.
        text: What the model answered, when that is not the answer that was asked for.
    """

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        turn_error: TurnError | None = None,
        rpc_code: int | None = None,
        turn_id: str | None = None,
        *,
        usage: ExecutionUsage | None = None,
        total_usage: TokenUsage | None = None,
        messages: list[Message] | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code: ErrorCode = code
        self.message = message
        self.turn_error = turn_error
        self.rpc_code = rpc_code
        self.turn_id = turn_id
        self.usage = usage
        self.total_usage = total_usage
        self.messages = messages
        self.text = text

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


class _Failure(Record, frozen=True):
    code: ErrorCode
    message: str
    turn_error: TurnError | None = None
    rpc_code: int | None = None
    turn_id: str | None = None
    usage: ExecutionUsage | None = None
    total_usage: TokenUsage | None = None
    messages: list[Message] | None = None
    text: str | None = None


_FAILURE = msgspec.json.Decoder(_Failure)


def invalid(message: str) -> CodexSurfaceError:
    return CodexSurfaceError("invalid_argument", message)


def closed() -> CodexSurfaceError:
    return CodexSurfaceError("closed", "the surface is closed")


def python_names(message: str) -> str:
    """Spells the options in a message as a Python caller wrote them."""
    if (unknown := re.search(r"unknown field `(\w+)`", message)) and f"`{unknown[1]}`" in _renamed(
        message[unknown.end() :]
    ):
        return f"{message}. A dict takes the JSON names; this package's classes take Python's"
    return _renamed(message)


def _renamed(message: str) -> str:
    # What stands in double quotes is the caller's own value.
    return re.sub(r'"[^"]*"|\w+', lambda word: PYTHON_NAMES.get(word[0], word[0]), message)


def error_from_json(json: bytes | str) -> CodexSurfaceError:
    failure = _FAILURE.decode(json)
    message = python_names(failure.message) if failure.code == "invalid_argument" else failure.message
    return CodexSurfaceError(**{**msgspec.structs.asdict(failure), "message": message})
