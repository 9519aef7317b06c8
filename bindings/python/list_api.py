"""Prints the public API, one line for each name, field and parameter, so that a change to it shows in a diff."""

import builtins
import inspect
import re
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

import codex_surface
from codex_surface import opentelemetry, testing

PROTOCOLS = {"__init__", "__call__", "__enter__", "__aenter__", "__iter__", "__aiter__"}


def spell(annotation: object) -> str:
    """An annotation as its source wrote it; a module that postpones none would print differently on each Python."""
    if not isinstance(annotation, str):
        raise TypeError(f"{annotation!r} is public, so its module needs `from __future__ import annotations`")
    return re.sub(r"\b_model\.", "", annotation)


def function(name: str, value: Any) -> Iterator[str]:
    signature = inspect.signature(value)
    yield f"{'async ' * inspect.iscoroutinefunction(value)}def {name} -> {spell(signature.return_annotation)}"
    for parameter in signature.parameters.values():
        if parameter.name != "self":
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            kind = "keyword " if parameter.kind is parameter.KEYWORD_ONLY else ""
            yield f"    {kind}{parameter.name}: {spell(parameter.annotation)}{default}"


def struct(name: str, value: Any) -> Iterator[str]:
    config = value.__struct_config__
    yield f"struct {name}" + (f" [{config.tag_field}={config.tag}]" if config.tag else "")
    hints = {key: hint for base in value.__mro__[::-1] for key, hint in inspect.get_annotations(base).items()}
    for field in msgspec.structs.fields(value):
        kind = "" if field.name in value.__match_args__ else "keyword "
        yield f"    {kind}{field.name}: {spell(hints[field.name])}{'' if field.required else ' = ...'}"


def heading(name: str, value: type) -> str:
    """Names the ancestors that a program can name."""
    known = {*map(id, vars(codex_surface).values()), *map(id, vars(builtins).values())}
    ancestors = [base.__name__ for base in getattr(value, "__mro__", ())[1:-1] if id(base) in known]
    return f"class {name}" + (f": {', '.join(ancestors)}" if ancestors else "")


def members(name: str, value: type) -> Iterator[str]:
    for key, member in inspect.getmembers(value):
        if key.startswith("_") and key not in PROTOCOLS:
            continue
        if isinstance(member, property):
            yield f"property {name}.{key}: {spell(inspect.get_annotations(member.fget or value)['return'])}"
        elif inspect.isfunction(member) and member.__module__ != "typing":
            subscription = "AsyncSubscription" if name.startswith("Async") else "Subscription"
            yield from (line.replace("SubscriptionT", subscription) for line in function(f"{name}.{key}", member))


def listing() -> Iterator[str]:
    yield "# Generated from the package by `cargo xtask generate`. A line that changes or goes is a break."
    modules = {"testing": testing, "opentelemetry": opentelemetry}
    inner = [(f"{key}.{name}", getattr(module, name)) for key, module in modules.items() for name in module.__all__]
    for name, value in sorted(vars(codex_surface).items()) + inner:
        if name.startswith("_") or name in modules:
            continue
        if options := get_args(value):
            yield f"type {name}"
            yield from (f"    | {getattr(option, '__name__', repr(option))}" for option in options)
        elif inspect.isfunction(value):
            yield from function(name, value)
        else:
            yield from struct(name, value) if issubclass(value, msgspec.Struct) else [heading(name, value)]
            yield from members(name, value)


print(*listing(), sep="\n")
