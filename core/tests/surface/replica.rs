//! The replica's own rules, on recorded and hand-made events.

use std::sync::Arc;

use codex_surface::*;

use crate::support::json;

fn start() -> Replica {
    Replica::new(serde_json::from_value(json!({ "activeConversationId": "c" })).unwrap()).unwrap()
}

/// An event of conversation `c` and turn `t`, with no `prevSeq`, as an older recording has it.
fn event(seq: u64, event_type: &str, payload: Json) -> Event {
    let envelope = json!({
        "seq": seq, "occurredAt": "2026-01-31T09:30:00.000Z", "origin": "notification",
        "type": event_type, "conversationId": "c", "turnId": "t", "payload": payload,
    });
    serde_json::from_value(envelope).unwrap()
}

fn delta(seq: u64, message: &str, text: &str) -> Event {
    event(seq, "message.delta", json!({ "messageId": message, "itemId": "i", "delta": text }))
}

fn after(previous: u64, mut event: Event) -> Event {
    event.prev_seq = Some(previous);
    event
}

#[test]
fn a_burst_is_one_change_and_leaves_earlier_snapshots_and_other_messages_alone() {
    let mut replica = start();
    replica.apply_all([delta(1, "old", "done"), delta(2, "new", "a")]).unwrap();
    let before = replica.snapshot().clone();
    let changes = replica.apply_all([delta(3, "new", "b"), delta(4, "new", "c")]).unwrap();
    assert_eq!(json!(changes), json!([{ "type": "textAppended", "index": 1, "partIndex": 0, "text": "bc" }]));
    assert_eq!((before.messages[1].text(), replica.snapshot().messages[1].text()), ("a".into(), "abc".into()));
    assert!(Arc::ptr_eq(&before.messages[0], &replica.snapshot().messages[0]));
}

#[test]
fn a_gap_anywhere_in_a_batch_applies_none_of_it() {
    let mut replica = start();
    let error = replica.apply_all([after(0, delta(1, "m", "a")), after(2, delta(3, "m", "c"))]).unwrap_err();
    assert_eq!(error.code, ErrorCode::SequenceGap);
    assert_eq!(replica.snapshot(), start().snapshot());
}

#[test]
fn an_unknown_type_moves_only_the_position_and_keeps_its_json() {
    let (mut replica, future) = (start(), event(7, "weather.changed", json!({ "rain": true })));
    assert_eq!(replica.apply(&future).unwrap(), []);
    assert_eq!(replica.snapshot().seq, 7);
    assert_eq!((future.event_type(), &json!(future)["payload"]), ("weather.changed", &json!({ "rain": true })));
}

#[test]
fn a_surface_event_cannot_hide_a_gap() {
    let mut replica = start();
    let mut status = event(5, "surface.statusChanged", json!({ "status": "ready", "error": null }));
    status.conversation_id = None;
    assert_eq!(replica.apply(&status).unwrap(), []);
    assert_eq!(replica.apply(&after(4, delta(6, "m", "a"))).unwrap_err().code, ErrorCode::SequenceGap);
}

#[test]
fn it_refuses_what_belongs_to_another_conversation() {
    let (mut replica, mut foreign, mut snapshot) = (start(), delta(1, "m", "a"), Snapshot::default());
    assert_eq!(Replica::new(snapshot.clone()).unwrap_err().code, ErrorCode::InvalidArgument);
    (foreign.conversation_id, snapshot.active_conversation_id) = (Some("d".into()), Some("d".into()));
    assert_eq!(replica.apply(&foreign).unwrap_err().code, ErrorCode::InvalidArgument);
    assert_eq!(replica.replace(snapshot).unwrap_err().code, ErrorCode::InvalidArgument);
}

#[test]
fn replace_takes_the_position_of_another_surface() {
    let mut replica = start();
    replica.apply(&delta(90, "m", "a")).unwrap();
    let fresh = json!({ "activeConversationId": "c", "seq": 2, "streamId": "second" });
    replica.replace(serde_json::from_value(fresh).unwrap()).unwrap();
    replica.apply(&after(2, delta(3, "n", "b"))).unwrap();
    assert_eq!(replica.snapshot().stream_id, Some("second".into()));
    assert_eq!(replica.snapshot().messages.iter().map(|message| message.text()).collect::<Vec<_>>(), ["b"]);
}

#[test]
fn a_prepended_batch_replaces_other_copies_of_its_messages() {
    let mut replica = start();
    replica.apply_all([delta(1, "b", "old"), delta(2, "c", "c")]).unwrap();
    let message = |id: &str| json!({ "id": id, "role": "user", "status": "complete", "parts": [] });
    let batch = json!({ "messages": [message("a"), message("b"), message("a")] });
    replica.apply_all([event(3, "conversation.historyPrepended", batch), delta(4, "b", "new")]).unwrap();
    let messages = replica.snapshot().messages.iter().map(|message| (message.id.to_string(), message.text()));
    let expected = [("a", ""), ("b", "new"), ("c", "c")].map(|(id, text)| (id.to_owned(), text.to_owned()));
    assert_eq!(messages.collect::<Vec<_>>(), expected);
}

#[test]
fn a_new_transcript_edits_the_messages_that_stay_in_place() {
    let message = |id: &str, text: &str| json!({ "id": id, "role": "user", "status": "complete", "parts": [{ "type": "text", "text": text }] });
    let history = |seq, messages: &[Json]| {
        event(seq, "conversation.historyReplaced", json!({ "reason": "resume", "messages": messages }))
    };
    let mut replica = start();
    replica.apply(&history(1, &["a", "b", "c", "d", "e"].map(|id| message(id, "old")))).unwrap();
    let new = [message("a", "new"), message("x", "new"), message("c", "old"), message("d", "new"), message("b", "old")];
    let changes = json!(replica.apply(&history(2, &new)).unwrap());
    let steps =
        changes.as_array().unwrap().iter().map(|it| format!("{} {}", it["type"].as_str().unwrap(), it["index"]));
    let expected = "messageReplaced 0, messagesRemoved 1, messagesInserted 1, messageReplaced 3, messagesRemoved 4, messagesInserted 4";
    assert_eq!(steps.collect::<Vec<_>>().join(", "), expected);
    assert_eq!(json!(replica.snapshot().messages), json!(new));
}

#[test]
fn a_surface_replica_reports_one_entry_at_a_time_and_notices_a_gap() {
    let selected = json!({ "streamId": "s", "activeConversationId": "c", "busy": true });
    let mut replica = SurfaceReplica::new(serde_json::from_value(selected).unwrap());
    let started = event(1, "turn.started", json!({ "startedAt": "2026-01-31T09:30:00.000Z" }));
    assert_eq!(replica.apply_all([&started, &delta(3, "m", "a")]).unwrap_err().code, ErrorCode::SequenceGap);

    let changes = replica.apply_all([&started, &delta(2, "m", "a"), &started]).unwrap();
    let busy = json!({ "status": "busy", "busy": true, "activeTurnId": "t", "error": null, "requests": [] });
    assert_eq!(
        json!(changes),
        json!([{ "type": "fieldSet", "field": "conversationActivity", "key": "c", "value": busy }])
    );
    assert_eq!((replica.snapshot().busy, replica.snapshot().messages.len()), (false, 0));

    let resync =
        json!({ "missedFrom": 3, "missedTo": 9, "snapshot": { "seq": 9, "streamId": "s", "status": "ready" } });
    replica.apply(&event(9, "surface.resynchronized", resync.clone())).unwrap();
    assert_eq!(*replica.snapshot(), serde_json::from_value(resync["snapshot"].clone()).unwrap());
}

#[test]
fn a_tool_update_joins_replaces_merges_and_clears() {
    let mut replica = start();
    let part = json!({ "type": "tool", "id": "x", "title": "Command", "status": "running", "statusText": "{}" });
    let updates = [
        json!({ "itemId": "x", "bodyDelta": "on", "metadata": { "a": 1 }, "fallbackToolPart": part }),
        json!({ "itemId": "x", "bodyDelta": "e" }),
        json!({ "itemId": "x", "bodyAppend": "two", "metadata": { "b": 2 }, "statusText": null, "title": "ls" }),
    ];
    let events =
        (1..).zip(updates).map(|(seq, it)| event(seq, "tool.updated", json!({ "messageId": "m", "update": it })));
    replica.apply_all(events).unwrap();
    let expected = json!([{
        "type": "tool", "id": "x", "title": "ls", "status": "running", "body": "one\ntwo", "metadata": { "a": 1, "b": 2 },
    }]);
    assert_eq!(json!(replica.snapshot().messages[0].parts), expected);
}
