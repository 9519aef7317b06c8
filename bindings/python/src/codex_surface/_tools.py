"""Functions that the model may call."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec

from ._codec import given
from ._errors import invalid
from ._model import ToolCall, ToolImage, ToolResult, ToolText
from ._schema import Schema, as_text, is_json, read_as, schema_of


class Tool:
    """A function, plain or async, that the model may call. `tools` also takes the function alone.

    Its annotations give the schema of its arguments, which are checked and converted before it runs. A parameter
    annotated `ToolCall` gets the call instead. It returns text, a `ToolResult`, or any value to be sent as JSON.
    If it raises, the model is told the message, `on_listener_error` gets the exception, and the turn goes on.

    Args:
        function: What to run.
        name: By default the function's.
        description: When and how to use it. By default the function's docstring.
        input_schema: Shown to the model in place of the derived schema. A JSON Schema, or a class that has one.
        defer_loading: Keep it out of the prompt until the model searches for it.
        timeout_ms: How long a call may take. After that it is cancelled, and the model is told so.
    """

    def __init__(
        self,
        function: Callable[..., object],
        *,
        name: str | None = None,
        description: str | None = None,
        input_schema: Mapping[str, Any] | type[Any] | None = None,
        defer_loading: bool | None = None,
        timeout_ms: float | None = None,
    ) -> None:
        declared = function.func if isinstance(function, partial) else function
        name = name or getattr(declared, "__name__", "<unnamed>")
        if not callable(function) or name.startswith("<"):
            raise invalid(f"tools: {function!r} is not a named function; use Tool(function, name=...)")
        self._function = function
        self._call_parameters: list[str] = []
        self._takes_more = False
        # What the host bound in a partial is not the model's to change.
        self._bound = function.keywords if isinstance(function, partial) else {}
        try:
            self._arguments = msgspec.defstruct(name, self._fields(declared), kw_only=True)
            if self._takes_more and input_schema is None:
                raise TypeError("`**` takes any name, so give input_schema")
            schema = (
                (input_schema or schema_of(self._arguments)) if is_json(input_schema) else _object_schema(input_schema)
            )
        except (TypeError, NameError, ValueError) as cause:
            raise invalid(f"tools: the parameters of {name} have no JSON Schema: {cause}") from None
        description = description or inspect.getdoc(declared) or name
        self._definition = given(
            name=name, description=description, inputSchema=schema, deferLoading=defer_loading, timeoutMs=timeout_ms
        )
        self._is_typed = input_schema is None
        self.name = name

    def __repr__(self) -> str:
        return f"Tool({self.name!r})"

    def _fields(self, declared: Any) -> list[Any]:
        hints = get_type_hints(declared if inspect.isroutine(declared) else declared.__call__, include_extras=True)
        fields: list[Any] = []
        for name, parameter in inspect.signature(self._function).parameters.items():
            hint = hints.get(name, Any)
            if parameter.kind is parameter.VAR_KEYWORD:
                self._takes_more = True
            elif parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise TypeError(f"`{parameter}` cannot be given by name")
            elif _is_call(hint):
                self._call_parameters.append(name)
            elif name in self._bound:
                continue
            elif isinstance(parameter.default, list | dict | set):
                fields.append((name, hint, msgspec.field(default_factory=parameter.default.copy)))
            else:
                fields.append((name, hint) if parameter.default is parameter.empty else (name, hint, parameter.default))
        return fields

    def _call(self, call: ToolCall) -> object:
        arguments = msgspec.structs.asdict(read_as(call.arguments or {}, self._arguments))
        more = (call.arguments or {}) if self._takes_more else {}
        return self._function(**{**more, **arguments, **self._bound, **dict.fromkeys(self._call_parameters, call)})


def checked_tools(tools: Sequence[Tool | Callable[..., object]] | None) -> list[Tool]:
    if not isinstance(tools, Sequence | None):
        raise invalid("tools: expected a list of functions")
    return [tool if isinstance(tool, Tool) else Tool(tool) for tool in tools or ()]


def describe_tools(tools: Sequence[Tool]) -> dict[str, object]:
    typed = [tool.name for tool in tools if tool._is_typed]
    return {"tools": [tool._definition for tool in tools], "typedTools": typed}


def _object_schema(shape: object) -> Schema:
    if (schema := schema_of(shape)).get("type") != "object":
        raise TypeError("input_schema does not describe an object")
    return schema


def _is_call(hint: object) -> bool:
    return hint is ToolCall or (
        get_origin(hint) in (Annotated, Union, UnionType) and any(map(_is_call, get_args(hint)))
    )


def tool_result(value: object) -> str | ToolResult:
    if isinstance(value, ToolText | ToolImage):
        return ToolResult([value])
    if isinstance(value, ToolResult):
        return value
    # A file's name may hold a lone surrogate, which cannot cross.
    return (value if isinstance(value, str) else as_text(value)).encode(errors="replace").decode()
