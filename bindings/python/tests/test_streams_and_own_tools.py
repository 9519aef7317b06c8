"""What `stream` offers besides its events, and the tools of one conversation."""

import gc
import weakref
from dataclasses import dataclass
from queue import SimpleQueue

import pytest

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError, Tool, cancellation


@dataclass
class Answer:
    answer: int


def test_a_stream_starts_is_answered_and_ends_with_no_event_read(lab, codex):
    conversation = codex.start_conversation()
    with conversation.stream("scenario:approval", on_approval=lambda _: "approve") as stream:
        assert stream.started() == stream.result().turn_id
        assert (lab.workspace / "approved.txt").exists()
        assert [event.type for event in stream][-1] == "turn.completed"
    assert stream.result().text == "Done."
    assert conversation.stream("scenario:json", output_type=Answer).result().output == Answer(42)

    with pytest.raises(CodexSurfaceError, match="invalid_argument"):
        conversation.stream(" ").started()
    with conversation.stream("scenario:hold:never") as left:
        left.started()
    with pytest.raises(CodexSurfaceError, match="cancelled") as cancelled:
        left.result()
    assert (cancelled.value.messages[0].text, cancelled.value.total_usage.total_tokens) == ("scenario:hold:never", 0)


def test_a_result_can_first_be_read_after_the_conversation_is_forgotten_and_the_surface_closed(fake):
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        # The steps are further apart than a stream waits on its own thread, so batches come both ways.
        stream = conversation.stream("long:3:80")
        assert [event.type for event in stream].count("tool.completed") == 3
        messages = conversation.get_snapshot().messages
        codex.forget_conversation(conversation.id)
    assert stream.result().messages == messages


async def test_an_asyncio_stream_has_a_typed_result(lab):
    async with AsyncCodexSurface(**lab.options) as codex:
        conversation = await codex.start_conversation()
        stream = conversation.stream("scenario:json", output_type=Answer)
        turn_id = await stream.started()
        assert [event.turn_id async for event in stream][-1] == turn_id
        assert (await stream.result()).output == Answer(42)


def test_each_conversation_has_its_own_tools_until_it_is_forgotten(codex):
    def who(user):
        return Tool(lambda: user, name="who")

    tool, released = who("Ann"), SimpleQueue()
    weakref.finalize(tool, released.put, True)
    ann, bob = codex.start_conversation(tools=[tool]), codex.start_conversation(tools=[who("Bob")])
    del tool
    assert [chat.run("scenario:tool:who").text for chat in (ann, bob)] == ["Ann", "Bob"]
    codex.forget_conversation(ann.id)
    ann.load(tools=[who("Ann again")])
    assert ann.run("scenario:tool:who").text == "Ann again"
    gc.collect()
    assert released.get(timeout=60)


def test_a_tool_past_its_time_limit_is_cancelled_and_the_model_is_told(codex):
    cancelled = SimpleQueue()
    slow = Tool(lambda: cancelled.put(cancellation().wait(60)), name="slow", timeout_ms=1000)
    assert "within 1000 ms" in codex.start_conversation(tools=[slow]).run("scenario:tool:slow").text
    assert cancelled.get(timeout=60)
