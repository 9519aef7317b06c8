"""The main scenarios, on both ends of the supported range of the real codex."""

import asyncio
import json
import os
import threading
from dataclasses import dataclass
from datetime import timezone

import pytest
from support import HELLO, Heard, async_until, until

from codex_surface import (
    AsyncCodexSurface,
    ClientRequestAnswer,
    CodexSurface,
    CodexSurfaceError,
    ConversationReplica,
    QuestionAnswer,
)


def check_text_turn(events, result):
    assert [event.seq for event in events] == list(range(1, len(events) + 1))
    turn = [event for event in events if event.type.startswith(("message.", "turn."))]
    types = [event.type for event in turn]
    assert (types[0], types[-1]) == ("message.appended", "turn.completed")
    assert types.index("turn.started") < types.index("message.delta")

    prompt = turn[0].payload.message
    assert (prompt.text, prompt.turn_id, turn[0].origin) == ("scenario:text", None, "action")
    accepted = next(event.payload.message for event in turn if event.type == "message.updated")
    assert (accepted.id, accepted.turn_id) == (prompt.id, result.turn_id)

    deltas = [event for event in turn if event.type == "message.delta"]
    assert [(event.payload.delta, event.payload.phase) for event in deltas] == [
        ("Let me ", "commentary"),
        ("look.", "commentary"),
        ("Hello", "final_answer"),
        (", wörld 🌍", "final_answer"),
    ]
    assert {(event.turn_id, event.occurred_at.tzinfo) for event in deltas} == {(result.turn_id, timezone.utc)}
    assert (result.status, result.text, result.output) == ("completed", HELLO, None)


def test_a_blocking_turn_reaches_on_event_in_order(either_lab):
    events = []
    with CodexSurface(**either_lab.options) as codex:
        codex.on_event(events.append)
        result = codex.start_conversation().run("scenario:text")
    check_text_turn(events, result)
    assert (events[-1].type, events[-1].payload.status) == ("surface.statusChanged", "idle")
    assert either_lab.pids() == []


async def test_an_asyncio_turn_reaches_on_event_in_order(either_lab):
    events, threads = [], set()
    async with AsyncCodexSurface(**either_lab.options) as codex:

        @codex.on_event
        async def note(event):
            await asyncio.sleep(0)
            events.append(event)
            threads.add(threading.current_thread())

        result = await (await codex.start_conversation()).run("scenario:text")
    check_text_turn(events, result)
    assert threads == {threading.current_thread()}
    assert either_lab.pids() == []


def test_a_stream_answers_an_approval(either_lab):
    with CodexSurface(**either_lab.options) as codex:
        conversation = codex.start_conversation()
        for event in conversation.stream("scenario:approval"):
            if event.type == "approval.requested":
                approval = event.payload.approval
                conversation.resolve_approval(approval.id, "approve")
        assert (event.type, event.payload.status) == ("turn.completed", "completed")
        assert "touch approved.txt" in approval.command
        assert approval.bare_command in approval.command and approval.bare_command.startswith("touch ")
        assert (either_lab.workspace / "approved.txt").exists()
        with pytest.raises(CodexSurfaceError) as second:
            conversation.resolve_approval(approval.id, "deny")
        assert second.value.code == "not_found"


async def test_an_async_stream_answers_a_question(either_lab):
    prompt = "scenario:question"
    if "codex_cli_bin" in either_lab.env["CODEX_BIN"]:
        # The older codex offers the model this tool outside any namespace.
        options = [{"label": label, "description": label} for label in ["Red", "Blue"]]
        asked = {"id": "colour", "header": "Colour", "question": "Which colour?", "options": options}
        prompt = f"scenario:tool:request_user_input:{json.dumps({'questions': [asked]})}"
    async with AsyncCodexSurface(**either_lab.options) as codex:
        conversation = await codex.start_conversation()
        async with conversation.stream(prompt) as stream:
            request = (await async_until(stream, "clientRequest.requested"))[-1].payload.request
            [question] = request.payload.request.questions
            assert [option.label for option in question.options] == ["Red", "Blue"]
            await conversation.respond_to_client_request(request.id, answers={question.id: QuestionAnswer(["Blue"])})
            resolved = (await async_until(stream, "clientRequest.resolved"))[-1].payload
            assert resolved.response.payload == ClientRequestAnswer(answers={"colour": QuestionAnswer(["Blue"])})
            await async_until(stream, "turn.completed")
    assert "Blue" in json.dumps(either_lab.model_requests()[-1]["input"][-1])


def test_a_tool_and_a_typed_answer(either_lab):
    def lookup(key: str) -> str:
        return f"the {key} is 42"

    @dataclass
    class Answer:
        answer: int

    with CodexSurface(**either_lab.options, tools=[lookup]) as codex:
        conversation = codex.start_conversation()
        assert "the answer is 42" in conversation.run('scenario:tool:lookup:{"key":"answer"}').text
        assert conversation.run("scenario:json", output_type=Answer).output == Answer(42)


def test_an_interrupt_and_a_failure_leave_the_conversation_usable(either_lab):
    with CodexSurface(**either_lab.options) as codex:
        conversation = codex.start_conversation()
        stream = conversation.stream("scenario:hold:never")
        until(stream, "message.delta")
        conversation.interrupt()
        assert list(stream)[-1].payload.status == "interrupted"
        with pytest.raises(CodexSurfaceError) as failed:
            conversation.run("scenario:http:400")
        assert failed.value.code == "turn_failed"
        assert "Scripted failure" in failed.value.turn_error.message
        assert failed.value.turn_id == conversation.get_snapshot().turns[-1].id
        with pytest.raises(CodexSurfaceError) as limited:
            conversation.run("scenario:usage-limit")
        assert limited.value.turn_error.kind == "usageLimit"
        assert conversation.run("scenario:text").text == HELLO


def test_a_new_surface_resumes_the_conversation(either_lab):
    with CodexSurface(**either_lab.options) as codex:
        conversation = codex.start_conversation()
        for prompt in ["one", "two"]:
            conversation.run(prompt)
    with CodexSurface(**either_lab.options, auto_select_first_conversation=False) as codex:
        assert [summary.id for summary in codex.list_conversations()] == [conversation.id]
        conversation = codex.conversation(conversation.id)
        conversation.run("three")
        texts = [message.text for message in conversation.read_history().messages]
    assert texts == ["one", "OK.", "two", "OK.", "three", "OK."]


def test_older_history_pages_in(fake):
    with CodexSurface(**fake) as codex:
        conversation = codex.conversation("history-120")
        conversation.load()
        messages = conversation.get_snapshot().messages
        assert len(messages) < 240
        while conversation.get_snapshot().history_state.has_older:
            messages = conversation.load_older_history().messages + messages
        assert (len(messages), messages) == (240, conversation.read_history().messages)


def test_the_next_turn_works_after_the_server_is_killed(either_lab):
    exits, heard = Heard(), Heard()
    with CodexSurface(**either_lab.options, on_exit=exits, reconnect_delay_ms=1) as codex:
        conversation = codex.start_conversation()
        conversation.subscribe(heard)
        conversation.run("scenario:text")
        stream = conversation.stream("scenario:hold:never")
        until(stream, "message.delta")
        either_lab.ask("POST", "/kill")
        with pytest.raises(CodexSurfaceError) as lost:
            list(stream)
        assert lost.value.code == "connection_lost"
        assert next(exits).signal == (None if os.name == "nt" else "SIGKILL")

        assert conversation.run("scenario:text").text == HELLO
    final = conversation.get_snapshot()
    replica = ConversationReplica(next(heard).snapshot)
    replica.apply_all(next(heard).event for _ in range(heard.items.qsize()))
    assert (replica.get_snapshot().messages, replica.get_snapshot().turns) == (final.messages, final.turns)
    assert final.messages[-1].text.endswith(HELLO)
