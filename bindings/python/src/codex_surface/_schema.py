"""JSON Schemas of the host's own types, and JSON read into those types."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from ._codec import new_decoder
from ._errors import invalid

Schema = dict[str, Any]

# What OpenAI's strict mode accepts. A constraint that it lacks is still checked when the answer is read.
_STRICT_KEYWORDS = {
    *("$defs", "$ref", "type", "title", "description", "enum", "const", "anyOf"),
    *("properties", "required", "additionalProperties", "items", "minItems", "maxItems", "pattern", "format"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
}
_STRICT_FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}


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
    return value if is_json(value) else strict_schema("output_schema", value)


def strict_schema(option: str, shape: Any) -> Schema:
    """The schema of an output type in strict form: every object is closed, and every field is required."""
    name = getattr(shape, "__name__", f"an instance of {type(shape).__name__}")
    try:
        schema = schema_of(shape)
    except (TypeError, NameError) as cause:
        raise invalid(f"{option}: {name} has no JSON Schema: {cause}") from None
    if "properties" not in schema:
        raise invalid(f"{option}: {name} is not a dataclass, msgspec Struct or pydantic model")
    return _strict(option, schema, name)


def _strict(option: str, schema: Schema, path: str) -> Schema:
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    strict = {key: value for key, value in schema.items() if key in _STRICT_KEYWORDS}
    if strict.get("format") not in _STRICT_FORMATS:
        strict.pop("format", None)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        strict["anyOf"] = [_strict(option, choice, path) for choice in choices]
    elif "type" not in strict and (values := schema.get("enum")):
        kinds = list(dict.fromkeys(_JSON_TYPES[type(value)] for value in values))
        strict["type"] = kinds[0] if len(kinds) == 1 else kinds
    for fault in _faults(strict):
        raise invalid(f"{option}: {path} is {fault}, which Codex's strict output cannot express")
    if "items" in strict:
        strict["items"] = _strict(option, strict["items"], path)
    if "properties" in strict:
        fields = {name: _strict(option, field, f"{path}.{name}") for name, field in strict["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if "$defs" in strict:
        strict["$defs"] = {name: _strict(option, definition, name) for name, definition in strict["$defs"].items()}
    return strict


def _faults(schema: Schema) -> Iterator[str]:
    if "type" not in schema and "anyOf" not in schema:
        yield "of any type"
    if schema.get("type") == "object" and "properties" not in schema:
        yield "a dict with open keys"
    if schema.get("type") == "array" and not schema.get("items"):
        yield "a tuple or a list with no item type"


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
