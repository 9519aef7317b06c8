"""Bytes, a turn's own access, streamed reasoning and typed tool details, across the boundary."""

import base64
from pathlib import Path

import pytest
from support import call

from codex_surface import AccessOptions, CodexSurface, CodexSurfaceError, ConversationReplica, ImageInput


def test_an_image_is_sent_from_bytes(codex, lab):
    chat = codex.start_conversation(ephemeral=True)
    pixel = Path(lab.workspace, "pixel.png").read_bytes()
    for data in [pixel, bytearray(pixel), memoryview(pixel)]:
        result = chat.run("", inputs=[ImageInput(data=data)])
        assert result.messages[0].parts[0].attachment.url == "data:image/png;base64," + base64.b64encode(pixel).decode()
    with pytest.raises(CodexSurfaceError, match="not PNG"):
        chat.run("", inputs=[ImageInput(data=b"text")])


def test_a_turn_has_access_of_its_own(either_lab):
    with CodexSurface(**either_lab.options) as codex:
        chat = codex.start_conversation()
        for access in [AccessOptions(permission_mode="read-only"), None]:
            chat.run("scenario:write", access=access)
            assert Path(either_lab.workspace, "made.txt").exists() == (access is None)


def test_a_replica_follows_streamed_reasoning_and_typed_details(lab):
    with CodexSurface(**lab.options, stream_reasoning=True) as codex:
        chat = codex.start_conversation()
        replica, heard = ConversationReplica(chat.get_snapshot()), []
        with chat.subscribe(heard.append, since=replica.get_snapshot()) as listening:
            result = chat.run("scenario:long:2")
            final = chat.get_snapshot()
            listening.caught_up()
        events = [notification.event for notification in heard if notification.event.seq <= final.seq]
        for event in events:
            replica.apply(event)

        deltas = [event.payload.delta for event in events if event.type == "reasoning.delta"]
        assert "".join(deltas) == "**Taking step 0****Taking step 1**"
        assert replica.get_snapshot().messages == final.messages
        tools = {part.kind: part for part in result.messages[1].parts if part.type == "tool"}
        assert (tools["command"].command.bare_command, tools["command"].command.exit_code) == ("echo step 0", 0)
        assert tools["fileChange"].file_changes[0].diff.endswith("+step 1\n")


def test_a_background_command_is_ended_and_the_list_is_paged(codex):
    first = codex.start_conversation()
    first.run(call("exec_command", cmd="sleep 301", tty=True, yield_time_ms=250))
    (running,) = first.list_background_commands()
    assert running.command == "sleep 301"
    first.end_background_commands([running.item_id])
    assert not first.list_background_commands()

    second = codex.start_conversation()
    second.run("hello")
    options = {"limit": 1, "sort_by": "createdAt", "oldest_first": True}
    page = codex.list_conversation_page(**options)
    following = codex.list_conversation_page(**options, cursor=page.next_cursor)
    assert [summary.id for summary in [*page.conversations, *following.conversations]] == [first.id, second.id]
