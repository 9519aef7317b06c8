"""Checked by strict mypy and never run. An ignore that is not needed is an error, so each marks a real refusal."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from typing_extensions import assert_type

import codex_surface as cs


@dataclass
class Answer:
    value: int


def narrowing(event: cs.Event, part: cs.Part, request: cs.ClientRequest) -> None:
    assert_type(event.occurred_at, datetime)
    assert_type(event.conversation_id, str | None)
    if event.type == "message.delta":
        assert_type(event, cs.MessageDeltaEvent)
        assert_type(event.turn_id, str)
        print(event.payload.tool_part)  # type: ignore[attr-defined]
    if event.type == "message.detla":  # type: ignore[comparison-overlap]
        pass
    match event:
        case cs.FileActivityEvent(payload=payload):
            assert_type(payload.action, cs.FileAction)
        case cs.ToolCompletedEvent():
            assert_type(event.payload.tool_part, cs.ToolPart)
    if part.type == "text":
        assert_type(part, cs.TextPart)
    if request.kind == "ask_user":
        assert_type(request, cs.AskUserRequest)
    if request.kind == "elicitation":
        assert_type(request.payload, cs.Elicitation)
    if request.kind != "confirm_tool":
        assert_type(request.payload.request, cs.AskUser)


def blocking(codex: cs.CodexSurface) -> None:
    conversation = codex.start_conversation(cwd=Path())
    assert_type(conversation.run("hi", output_type=Answer).output, Answer)
    assert_type(conversation.run("hi", on_approval=lambda approval: "approve").output, Any)
    conversation.run("hi", on_approval=lambda approval: ("approve", "session"))
    conversation.on_event(lambda event: assert_type(event.conversation_id, str))
    assert_type(conversation.subscribe(print, compact=True), cs.Subscription)
    conversation.run("hi", timeout_ms=1500.5)
    assert_type(next(codex.events()), cs.Event)
    assert_type(next(conversation.stream("hi")), cs.ConversationEvent)
    codex.start_conversation(approval_preset="ask")  # type: ignore[arg-type]
    conversation.send_message("hi", modle="x")  # type: ignore[call-arg]


async def with_asyncio(codex: cs.AsyncCodexSurface) -> None:
    async with codex as entered:
        conversation = await entered.start_conversation()
    assert_type((await conversation.run("hi", output_type=Answer)).output, Answer)
    await conversation.on_state_change(print).caught_up()
    subscription: cs.Subscription = codex.on_event(print)
    subscription.unsubscribe()
    async for event in conversation.stream("hi"):
        if event.type == "turn.completed":
            assert_type(event.payload.status, cs.TurnStatus)


def bus(bus: cs.TypedEventBus) -> None:
    bus.on(Answer, lambda answer: assert_type(answer.value, int))
    bus.on(Answer, len)  # type: ignore[arg-type]
