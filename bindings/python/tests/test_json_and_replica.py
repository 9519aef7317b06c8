"""The JSON that every language shares, and the replica, with no server."""

import json
import tracemalloc
from typing import get_args

import pytest
from msgspec.structs import replace
from support import fixture

import codex_surface as cs
from codex_surface import CodexSurfaceError, ConversationReplica, event_from_json, snapshot_from_json, to_json


@pytest.fixture
def recording():
    stored = fixture("recording.json")
    events = [event_from_json(json.dumps(event)) for event in stored["events"]]
    return snapshot_from_json(json.dumps(stored["snapshot"])), events, stored["final"]


def test_every_event_decodes_to_its_class_and_encodes_to_equal_json():
    classes = set()
    for stored in fixture("events.json"):
        event = event_from_json(json.dumps(stored))
        assert (event.type, event.conversation_id) == (stored["type"], stored.get("conversationId"))
        assert json.loads(to_json(event)) == stored
        classes.add(type(event))
    assert classes == set(get_args(cs.Event)) - {cs.UnknownEvent}


def test_a_snapshot_encodes_to_equal_json():
    stored = fixture("snapshot.json")
    assert json.loads(to_json(snapshot_from_json(json.dumps(stored).encode()))) == stored


def test_an_event_of_a_later_release_is_kept_and_advances_a_replica(recording):
    snapshot, _, _ = recording
    stored = {"seq": snapshot.seq + 1, "occurredAt": "2030-01-01T00:00:00.000Z", "origin": "notification"}
    stored |= {"type": "turn.teleported", "conversationId": snapshot.active_conversation_id, "payload": {"to": [None]}}
    event = event_from_json(json.dumps(stored))
    assert (event.type, event.event_type, json.loads(to_json(event))) == ("unknown", "turn.teleported", stored)
    replica = ConversationReplica(snapshot)
    assert replica.apply(event) == []
    assert replica.get_snapshot() == replace(snapshot, seq=event.seq)


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "{}", '{"type":"turn.started"}', b"\xff", "\udcff", None, '{"a":' + "[" * 100_000], ids=type
)
def test_bad_json_is_a_coded_error(text):
    for read in [event_from_json, snapshot_from_json]:
        with pytest.raises(CodexSurfaceError) as bad:
            read(text)
        assert bad.value.code == "invalid_argument"


def test_the_shared_recording_replays_to_its_final_snapshot(recording):
    snapshot, events, final = recording
    at_once, stepwise, history = ConversationReplica(snapshot), ConversationReplica(snapshot), []
    at_once.apply_all(events)
    for event in events:
        stepwise.apply(event)
        history.append((stepwise.get_snapshot(), to_json(stepwise.get_snapshot())))
    assert json.loads(to_json(at_once.get_snapshot())) == json.loads(to_json(stepwise.get_snapshot())) == final
    assert all(to_json(earlier) == as_it_was for earlier, as_it_was in history)


def test_a_gap_changes_nothing_and_a_repeat_is_ignored(recording):
    snapshot, events, _ = recording
    replica = ConversationReplica(snapshot)
    with pytest.raises(CodexSurfaceError) as gap:
        replica.apply_all([events[0], events[2]])
    assert (gap.value.code, replica.get_snapshot()) == ("sequence_gap", snapshot)
    replica.apply_all(events[:3])
    assert replica.apply(events[1]) == []
    replica.replace(snapshot)
    assert (replica.conversation_id, replica.get_snapshot()) == (snapshot.active_conversation_id, snapshot)
    with pytest.raises(CodexSurfaceError, match="conversation"):
        replica.replace(replace(snapshot, active_conversation_id="another"))


def test_a_delta_copies_neither_the_text_nor_the_messages(recording):
    snapshot, events, _ = recording
    delta = next(event for event in events if event.type == "message.delta")
    payload = replace(delta.payload, delta="y")
    part = cs.TextPart(text="x" * 1_000_000, item_id=payload.item_id, phase=payload.phase)
    older = [cs.Message(id=str(number), role="user", status="complete", parts=[]) for number in range(10_000)]
    growing = cs.Message(id=payload.message_id, role="assistant", status="streaming", parts=[part])
    replica = ConversationReplica(replace(snapshot, messages=[*older, growing]))
    before = replica.get_snapshot()

    def grow(step):
        return replica.apply(replace(delta, seq=snapshot.seq + step, prev_seq=None, payload=payload))

    assert grow(1) == [cs.TextAppended(index=10_000, part_index=0, text="y")]
    tracemalloc.start()
    for step in range(2, 11):
        grow(step)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40_000, "a copy of the list is 80 kB, and of the text 1 MB"
    after = replica.get_snapshot()
    assert (after.messages[-1].text, before.messages[-1].text) == (part.text + "y" * 10, part.text)
    assert after.messages[0] is before.messages[0]


def test_a_notification_reads_back_even_with_an_event_of_a_later_release():
    known = fixture("events.json")[0]
    for content in [
        {"snapshot": fixture("snapshot.json")},
        {"event": known},
        {"event": {**known, "type": "later.added"}},
    ]:
        sent = {"type": next(iter(content)), "conversationId": "c", **content}
        assert json.loads(to_json(cs.notification_from_json(json.dumps(sent)))) == sent
