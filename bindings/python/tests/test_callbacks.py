"""Handlers, tools and the configure hook, on the real codex."""

import json
import threading
import traceback
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import pydantic
import pytest
from support import call

from codex_surface import (
    AsyncCodexSurface,
    ClientRequestAnswer,
    CodexSurface,
    CodexSurfaceError,
    ConversationConfig,
    QuestionAnswer,
    Tool,
    ToolCall,
    ToolResult,
    ToolText,
)


def tool_part(result):
    return next(part for message in result.messages for part in message.parts if part.type == "tool")


def test_run_approves_only_what_a_handler_approves(lab):
    errors, made = [], lab.workspace / "approved.txt"
    with CodexSurface(**lab.options, on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()
        for handler in [None, lambda approval: "deny", lambda approval: True, lambda approval: 1 / 0]:
            assert conversation.run("scenario:approval", on_approval=handler).status == "completed"
            assert not made.exists()
        conversation.run("scenario:approval", on_approval=lambda approval: ("approve", "once"))
        assert made.exists()
    assert "on_approval returned True" in str(errors[0])
    assert [type(error) for error in errors] == [CodexSurfaceError, ZeroDivisionError]


async def test_async_callbacks_run_on_the_loop_and_plain_ones_off_it(lab):
    threads = {}

    async def on_loop() -> str:
        threads["async tool"] = threading.current_thread()
        return (await codex.list_models())[0].id

    def off_loop() -> str:
        threads["plain tool"] = threading.current_thread()
        return "done"

    async def answer(request):
        threads["handler"] = threading.current_thread()
        return ClientRequestAnswer(answers={"colour": QuestionAnswer(["Mauve"])})

    async with AsyncCodexSurface(**lab.options, tools=[on_loop, off_loop]) as codex:
        conversation = await codex.start_conversation()
        assert "scripted" in (await conversation.run(call("on_loop"))).text
        await conversation.run(call("off_loop"))
        await conversation.run("scenario:question", on_client_request=answer)
    assert threads["async tool"] is threads["handler"] is threading.current_thread() is not threads["plain tool"]
    assert "Mauve" in json.dumps(lab.model_requests()[-1]["input"][-1])


@dataclass
class Guest:
    name: str


class Room(pydantic.BaseModel):
    number: int


def test_a_tool_gets_typed_arguments_and_the_call(lab):
    seen = []

    def book(
        day: Annotated[date, msgspec.Meta(description="When")],
        guests: list[Guest],
        room: Room,
        call: ToolCall,
        nights: int = 1,
    ):
        """Books a room."""
        seen.extend([day, guests, room, nights, call.conversation_id, call.extension_context])
        return {"room": room, "day": day}

    with CodexSurface(**lab.options, tools=[book]) as codex:
        conversation = codex.start_conversation(extension_context={"user": 7})
        result = conversation.run(call("book", day="2030-03-01", guests=[{"name": "Zoë"}], room={"number": 4}))
    assert seen == [date(2030, 3, 1), [Guest("Zoë")], Room(number=4), 1, conversation.id, {"user": 7}]
    assert '{"room":{"number":4},"day":"2030-03-01"}' in result.text.replace("\\", "")
    [declared] = [tool for tool in lab.model_requests()[0]["tools"] if tool.get("name") == "book"]
    assert declared["description"] == "Books a room."
    assert declared["parameters"]["required"] == ["day", "guests", "room"]
    assert declared["parameters"]["properties"]["day"]["description"] == "When"


def test_a_failing_tool_tells_the_model_and_the_turn_goes_on(lab):
    def divide(top: int, bottom: int) -> float:
        return top / bottom

    refuse = Tool(lambda: ToolResult([ToolText("not today")], success=False), name="refuse")
    errors = []
    with CodexSurface(**lab.options, tools=[partial(divide, top=1), refuse], on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()
        for prompt, status, text in [
            (call("divide", bottom=4, top=100), "completed", "0.25"),
            (call("divide", bottom=0), "failed", "division by zero"),
            (call("divide", bottom="four"), "failed", "$.bottom"),
            (call("refuse"), "failed", "not today"),
        ]:
            result = conversation.run(prompt)
            assert (result.status, tool_part(result).status) == ("completed", status)
            assert text in result.text
    assert [type(error) for error in errors] == [ZeroDivisionError, msgspec.ValidationError]
    assert traceback.extract_tb(errors[0].__traceback__)[-1].line == "return top / bottom"


async def test_an_async_tools_error_is_logged_with_its_traceback(lab, caplog):
    async def lookup(key: str) -> str:
        raise LookupError(f"no {key}")

    async with AsyncCodexSurface(**lab.options, tools=[lookup]) as codex:
        assert "no room" in (await (await codex.start_conversation()).run(call("lookup", key="room"))).text
    assert [record.levelname for record in caplog.records if record.name == "codex_surface"] == ["ERROR"]
    assert 'raise LookupError(f"no {key}")' in caplog.text


@pytest.mark.parametrize("kind", [Guest, Room])
def test_a_class_as_input_schema_is_sent_as_its_json_schema(lab, kind):
    with CodexSurface(
        **lab.options, tools=[Tool(lambda **arguments: arguments, name="echo", input_schema=kind)]
    ) as codex:
        codex.start_conversation().run("hi")
    [schema] = [tool["parameters"] for tool in lab.model_requests()[0]["tools"] if tool.get("name") == "echo"]
    assert (schema["type"], list(schema["properties"])) == ("object", list(kind.__annotations__))


@pytest.mark.parametrize(
    "schema",
    [Guest("Zoë"), Room(number=4), pydantic.TypeAdapter(Guest), int, {"properties": {"guest": Guest}}],
    ids=type,
)
def test_any_other_object_as_input_schema_is_refused(schema):
    with pytest.raises(CodexSurfaceError, match="tools") as refused:
        CodexSurface(tools=[Tool(lambda **arguments: arguments, name="echo", input_schema=schema)])
    assert refused.value.code == "invalid_argument"


def test_configure_hooks_add_instructions_in_order(lab):
    contexts = []

    def first(context):
        contexts.append(context)
        if context.extension_context == "break":
            raise ValueError("no such tenant")
        return ConversationConfig(developer_instructions="Be brief.")

    async def second(context):
        return ConversationConfig(developer_instructions="Be kind.")

    with CodexSurface(**lab.options, configure_conversation=[first, lambda context: None, second]) as codex:
        codex.start_conversation(cwd=lab.workspace / "sub").run("hi")
        with pytest.raises(CodexSurfaceError, match="no such tenant") as failed:
            codex.start_conversation(extension_context="break")
    assert failed.value.code == "callback_failed"
    assert (contexts[0].operation, contexts[0].create_options.cwd) == ("start", str(lab.workspace / "sub"))
    assert r"Be brief.\n\nBe kind." in json.dumps(lab.model_requests()[0]["input"])


@pytest.mark.parametrize("is_async", [False, True])
def test_a_configure_hook_that_waits_for_its_own_conversation_is_refused(fake, is_async):
    def configure(context):
        own = codex.conversation(context.conversation_id)
        stream = own.stream("never")
        for wait in (own.read_history, stream.result):
            with pytest.raises(CodexSurfaceError, match="invalid_state"):
                wait()
            refused.append(wait)

    async def configure_later(context):
        configure(context)

    refused = []
    with CodexSurface(**fake, configure_conversation=configure_later if is_async else configure) as codex:
        assert codex.conversation("history-1").run("hello").text == "OK."
    assert len(refused) == 2


def test_the_model_cannot_supply_the_call_or_what_the_host_bound(lab):
    seen = []

    def optional(where: Path, tags: list[str] = ["none"], call: ToolCall | None = None):  # noqa: B006
        seen.append((where, tags, call.extension_context))
        return ["caf\udce9"]

    def dynamic(call: ToolCall, *, user: str, **arguments):
        seen.append((user, arguments, call.extension_context))
        return ToolText("plain text")

    tools = [optional, Tool(partial(dynamic, user="guest"), input_schema={"type": "object"})]
    with CodexSurface(**lab.options, tools=tools) as codex:
        conversation = codex.start_conversation(extension_context="ours")
        assert tool_part(conversation.run(call("optional", where="a b", call={}))).body == '["caf?"]'
        assert tool_part(conversation.run(call("dynamic", user="other", call={}, size=3))).body == "plain text"
    assert seen == [(Path("a b"), ["none"], "ours"), ("guest", {"size": 3}, "ours")]


async def test_a_handler_sees_the_context_variables_of_its_run(lab):
    user, seen = ContextVar("user"), []

    async def deny(approval):
        seen.append(user.get())
        return "deny"

    async with AsyncCodexSurface(**lab.options) as codex:
        conversation = await codex.start_conversation()
        user.set("guest")
        await conversation.run("scenario:approval", on_approval=deny)
    assert seen == ["guest"]
