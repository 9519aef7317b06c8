"""The surface replica, beside the surface that it copies."""

import pytest
from support import Heard, until

from codex_surface import CodexSurface, CodexSurfaceError, SurfaceReplica, event_from_json, to_json


def test_it_keeps_the_list_and_each_conversations_activity(codex):
    replica, heard, states = SurfaceReplica(codex.get_snapshot()), Heard(), Heard()
    codex.on_event(heard)
    codex.on_state_change(states)

    def activity_after(kind):
        replica.apply_all(event_from_json(to_json(event)) for event in until(heard, kind))
        return replica.get_snapshot().conversation_activity

    failing = codex.start_conversation()
    failing.send_message("scenario:http:400")
    failed = activity_after("turn.completed")[failing.id]
    assert failed.status == "failed"

    asking = codex.start_conversation()
    asking.send_message("scenario:approval")
    waiting = activity_after("approval.requested")
    assert waiting[asking.id].status == "waitingForApproval"
    assert next(state for state in states if state.conversation_activity == waiting)

    asking.resolve_approval(waiting[asking.id].requests[0].id, "deny")
    left = activity_after("turn.completed")
    assert list(left) == [failing.id] and left[failing.id] is failed
    assert replica.get_snapshot().messages == []
    assert [row.id for row in replica.get_snapshot().conversations] == [asking.id, failing.id]


def test_a_missed_event_changes_nothing_until_replace(fake):
    with CodexSurface(**fake) as codex:
        replica, heard = SurfaceReplica(codex.get_snapshot()), Heard()
        before = replica.get_snapshot()
        codex.on_event(heard)
        codex.start_conversation().run("Hello")
        with pytest.raises(CodexSurfaceError) as refusal:
            replica.apply_all(event for event in until(heard, "turn.completed") if event.type != "message.delta")
        assert refusal.value.code == "sequence_gap" and replica.get_snapshot() is before
        replica.replace(now := codex.get_snapshot())
        assert replica.get_snapshot().conversations == now.conversations != before.conversations
