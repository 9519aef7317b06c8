"""Prompt content, summaries, content by reference, the release of idle conversations, and the converters."""

import base64
import threading

import pytest

from codex_surface import (
    CodexSurface,
    CodexSurfaceError,
    ConversationReplica,
    PromptMention,
    PromptText,
    codex_item_to_media_part,
    codex_item_to_surface_message,
    codex_item_to_tool_part,
    codex_thread_to_surface_messages,
    codex_turn_to_surface_messages,
)


def test_mentions_are_spelt_out_and_a_summary_fills_in(either_lab):
    with CodexSurface(**either_lab.options, history_items_view="summary") as codex:
        chat = codex.start_conversation()
        content = [PromptText(text="scenario:echo "), PromptMention(kind="custom", id="7", label="Ada", value="ada")]
        assert chat.run("scenario:echo Ada", content=content).text == "scenario:echo @ada"
        turn = chat.run("scenario:text").turn_id
        codex.forget_conversation(chat.id)
        chat.load()
        assert len(chat.get_snapshot().messages[3].parts) == 1
        chat.load_turn_history(turn)
        assert [turn.items_view for turn in chat.get_snapshot().turns] == ["summary", "full"]
        assert len(chat.get_snapshot().messages[3].parts) == 2


def test_an_output_is_read_by_its_reference(fake):
    with CodexSurface(**fake, history_items_view="summary", content_by_reference=True) as codex:
        chat = codex.conversation("printed-2")
        chat.load()
        replica = ConversationReplica(chat.get_snapshot())
        with chat.on_event(replica.apply) as listening:
            chat.load_turn_history("turn-1")
            listening.caught_up()
        assert replica.get_snapshot().messages == chat.get_snapshot().messages

        reference = chat.get_snapshot().messages[3].parts[1].body_content
        assert chat.resolve_content(reference.content_id) == "00000001" * 125_000
        last = chat.read_content(reference.content_id, reference.byte_length - 2)
        assert (base64.b64decode(last.data), last.next_offset) == (b"01", None)


def test_a_handle_works_after_its_conversation_was_released(fake):
    released = threading.Event()
    with CodexSurface(**fake, release_idle_after_ms=1) as codex:
        codex.on_event(lambda event: getattr(event.payload, "reason", None) == "released" and released.set())
        chat = codex.conversation("history-2")
        chat.load()
        assert released.wait(60)
        assert chat.get_snapshot().messages == []
        assert len(chat.read_history().messages) == 4


def test_raw_turns_convert_to_what_loading_shows(fake):
    with CodexSurface(**fake) as codex:
        loaded = codex.conversation("worked-1").read_history().messages
        thread = codex.request("thread/read", {"threadId": "worked-1", "includeTurns": True})["thread"]
    turn = thread["turns"][0]
    command = turn["items"][2]
    assert codex_thread_to_surface_messages(thread) == codex_turn_to_surface_messages("worked-1", turn) == loaded
    assert codex_item_to_surface_message("worked-1", turn, command).parts == [codex_item_to_tool_part(command)]
    assert codex_item_to_tool_part(command, include_command_output=False).body is None
    image = {"type": "imageGeneration", "id": "a", "status": "completed", "result": "iVBORw0KGgo="}
    assert (codex_item_to_media_part(image).media.mime_type, codex_item_to_media_part(command)) == ("image/png", None)
    with pytest.raises(CodexSurfaceError, match="no `id`"):
        codex_item_to_tool_part({})
