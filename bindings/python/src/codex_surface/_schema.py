"""JSON Schemas of the host's own types, and JSON read into those types."""

import json
import os
from collections.abc import Mapping
from typing import Any

import msgspec

from ._codec import decode, native, new_decoder, to_json
from ._errors import invalid
from ._native import codex_surface_ffi as ffi

Schema = dict[str, Any]


def schema_of(shape: Any) -> Schema:
    """The schema of anything that msgspec reads, pydantic models included, with the type itself at the root."""
    if not hasattr(shape, "__name__"):
        raise TypeError("give a class, or a JSON Schema as a dict")
    definitions: Schema = {}

    def of_model(model: Any) -> Schema:
        if issubclass(model, os.PathLike):
            return {"type": "string"}
        if not hasattr(model, "model_json_schema"):
            raise NotImplementedError
        schema: Schema = model.model_json_schema()
        definitions.update(schema.pop("$defs", {}))
        return schema

    schema = msgspec.json.schema(shape, schema_hook=of_model)
    definitions.update(schema.pop("$defs", {}))
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        schema = dict(definitions[name])
        if msgspec.json.encode(reference) not in msgspec.json.encode(definitions):
            del definitions[name]
    return {**schema, "$defs": definitions} if definitions else schema


def is_json(value: object) -> bool:
    """Whether what was given as a schema is JSON at all, rather than a class or a validation library's object."""
    return isinstance(value, Mapping | list | str | int | float | None)


def as_output_schema(value: object) -> object:
    """What was given as `output_schema`, which may be a class in place of its JSON Schema."""
    if is_json(value):
        return value
    arguments = to_json({"schema": answer_schema("output_schema", value)})
    return decode(native(ffi.native_call_static, "strict_schema", arguments), Any)


def answer_schema(option: str, shape: Any) -> Schema:
    """The schema of an output type as it was declared. The core gives it the strict form that the model needs."""
    name = getattr(shape, "__name__", f"an instance of {type(shape).__name__}")
    try:
        schema = schema_of(shape)
    except (TypeError, NameError) as cause:
        raise invalid(f"{option}: {name} has no JSON Schema: {cause}") from None
    if "properties" not in schema:
        raise invalid(f"{option}: {name} is not a dataclass, msgspec Struct or pydantic model")
    return schema


def _to_model(model: Any, value: object) -> object:
    return model(value) if issubclass(model, os.PathLike) else model.model_validate_json(msgspec.json.encode(value))


def read_as(value: object, shape: Any) -> Any:
    """Parsed JSON as an instance of `shape`. Raises `msgspec.ValidationError` if it does not fit."""
    return new_decoder(shape, _to_model).decode(msgspec.json.encode(value))


def _from_model(value: Any) -> object:
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)


def as_text(value: object) -> str:
    """Any value as JSON for the model to read."""
    return json.dumps(msgspec.to_builtins(value, enc_hook=_from_model), ensure_ascii=False, separators=(",", ":"))
