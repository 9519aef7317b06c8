"""`run(output_type=...)`, and the strict schema that the model is sent."""

import enum
import json
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
import pydantic
import pytest

from codex_surface import CodexSurface, CodexSurfaceError


class Size(enum.Enum):
    SMALL = "small"
    LARGE = "large"


@dataclass
class DataTree:
    name: str
    size: Size
    children: "list[DataTree]" = field(default_factory=list)
    note: str | None = None


class StructTree(msgspec.Struct):
    name: str
    size: Size
    children: "list[StructTree]" = []
    note: str | None = None


class ModelTree(pydantic.BaseModel, strict=True):
    name: Path | str
    size: Size = pydantic.Field(description="A description beside a reference")
    children: "list[ModelTree]" = []
    note: str | None = None


@dataclass
class Mixed:
    default: Literal["a", "b"]
    properties: set[int]
    tree: ModelTree | None


def sent_format(lab):
    return lab.model_requests()[-1]["text"]["format"]


def check_strict(node, root):
    """The rules of OpenAI's strict mode, which the scripted model does not enforce."""
    assert not {"default", "oneOf", "allOf", "uniqueItems", "prefixItems"} & set(node)
    assert node.get("format") != "path"
    if "$ref" in node:
        assert list(node) == ["$ref"] and node["$ref"].removeprefix("#/$defs/") in root["$defs"]
        return
    assert "type" in node or "anyOf" in node
    if node.get("type") == "object":
        assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
    inner = [*node.get("properties", {}).values(), *node.get("$defs", {}).values(), *node.get("anyOf", [])]
    for child in [*inner, *filter(None, [node.get("items")])]:
        check_strict(child, root)


def test_each_kind_of_type_gives_an_instance_and_a_strict_schema(lab, codex):
    leaf = {"name": "leaf", "size": "small", "children": [], "note": None}
    prompt = "scenario:json:" + json.dumps({"name": "root", "size": "large", "children": [leaf], "note": "n"})
    conversation = codex.start_conversation()
    for kind in [DataTree, StructTree, ModelTree]:
        tree = conversation.run(prompt, output_type=kind).output
        assert (type(tree), tree.size, tree.note) == (kind, Size.LARGE, "n")
        assert [(type(child), child.size) for child in tree.children] == [(kind, Size.SMALL)]
        sent = sent_format(lab)
        assert sent["strict"] and sent["schema"]["required"] == ["name", "size", "children", "note"]
        check_strict(sent["schema"], sent["schema"])

    prompt = "scenario:json:" + json.dumps({"default": "a", "properties": [1], "tree": leaf})
    mixed = conversation.run(prompt, output_type=Mixed).output
    assert (mixed.default, mixed.properties, mixed.tree.size) == ("a", {1}, Size.SMALL)
    schema = sent_format(lab)["schema"]
    assert schema["required"] == ["default", "properties", "tree"]
    check_strict(schema, schema)


def test_an_answer_that_does_not_fit_is_invalid_output(codex):
    conversation = codex.start_conversation()
    for prompt, kind in [("scenario:json", DataTree), ("scenario:json", ModelTree), ("scenario:text", DataTree)]:
        with pytest.raises(CodexSurfaceError) as unfit:
            conversation.run(prompt, output_type=kind)
        assert unfit.value.code == "invalid_output"
        assert unfit.value.text == ('{"answer":42}' if prompt == "scenario:json" else "Hello, wörld 🌍")
    schema = {"type": "object", "properties": {"answer": {"type": "integer"}}}
    assert conversation.run("scenario:json", output_schema=schema).output == {"answer": 42}


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (make_dataclass("Bad", [("counts", dict[str, int])]), "Bad.counts is a dict"),
        (make_dataclass("Bad", [("pair", tuple[int, str])]), "Bad.pair is a tuple"),
        (make_dataclass("Bad", [("things", list[Any])]), r"Bad.things\[\] is"),
        (pydantic.create_model("Bad", thing=(Any, ...)), "Bad.thing is of any type"),
        (make_dataclass("Bad", [("number", complex)]), "Bad has no JSON Schema"),
        (list[int], "is not a dataclass"),
        ("Report", "output_type"),
    ],
)
def test_a_type_with_no_strict_schema_is_refused_before_connecting(fake, kind, message):
    with CodexSurface(**fake) as codex:
        with pytest.raises(CodexSurfaceError, match=message) as refused:
            codex.conversation("any").run("hi", output_type=kind)
        assert (refused.value.code, codex.get_snapshot().status) == ("invalid_argument", "idle")


@pytest.mark.parametrize("kind", [DataTree, StructTree, ModelTree])
def test_a_class_as_output_schema_is_sent_as_its_strict_schema(lab, codex, kind):
    answer = {"name": "root", "size": "large", "children": [], "note": None}
    assert codex.start_conversation().run(f"scenario:json:{json.dumps(answer)}", output_schema=kind).output == answer
    schema = sent_format(lab)["schema"]
    assert schema["required"] == list(answer)
    check_strict(schema, schema)


@pytest.mark.parametrize(
    "schema",
    [
        DataTree("a", Size.SMALL),
        StructTree("a", Size.SMALL),
        pydantic.TypeAdapter(DataTree),
        {"properties": {"tree": ModelTree}},
    ],
    ids=type,
)
def test_any_other_object_as_output_schema_is_refused_before_connecting(fake, schema):
    with CodexSurface(**fake) as codex:
        conversation = codex.conversation("any")
        for send in [conversation.run, conversation.stream, conversation.send_message]:
            with pytest.raises(CodexSurfaceError, match="output_schema") as refused:
                send("hi", output_schema=schema)
            assert (refused.value.code, codex.get_snapshot().status) == ("invalid_argument", "idle")


def test_a_typed_run_that_was_interrupted_says_so(codex):
    conversation = codex.start_conversation()
    conversation.on_event(lambda event: event.type == "message.delta" and conversation.interrupt())
    with pytest.raises(CodexSurfaceError) as stopped:
        conversation.run("scenario:hold:never", output_type=DataTree)
    assert (stopped.value.code, stopped.value.turn_id) == ("interrupted", conversation.get_snapshot().turns[-1].id)


def test_a_types_own_check_gives_invalid_output(codex):
    @dataclass
    class Odd:
        answer: int

        def __post_init__(self):
            assert self.answer % 2

    with pytest.raises(CodexSurfaceError, match="invalid_output"):
        codex.start_conversation().run("scenario:json", output_type=Odd)


@pytest.mark.parametrize("kind", [DataTree, StructTree, ModelTree])
def test_a_null_for_a_field_with_a_default_is_read_as_absent(lab, codex, kind):
    answer = {"name": "root", "size": "large", "children": None, "note": None}
    assert codex.start_conversation().run(f"scenario:json:{json.dumps(answer)}", output_type=kind).output.children == []
    assert sent_format(lab)["schema"]["properties"]["children"]["anyOf"][-1] == {"type": "null"}


def test_a_null_for_a_tools_parameter_with_a_default_is_read_as_absent(lab):
    def search(limit: int = 5, owner: str | None = "me") -> str:
        return f"{limit} {owner}"

    with CodexSurface(**lab.options, tools=[search]) as codex:
        assert codex.start_conversation().run('scenario:tool:search:{"limit":null,"owner":null}').text == "5 None"
