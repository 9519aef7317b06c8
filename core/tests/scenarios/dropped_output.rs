//! A reducer that lets go of finished tools' output still tells its host exactly what changed.

use codex_surface::json_replica::JsonReplica;
use fastrand::Rng;

use crate::harness::*;

fn start(drops_output: bool) -> JsonReplica {
    let mut replica = JsonReplica::new(r#"{"activeConversationId": "c"}"#).unwrap();
    if drops_output {
        replica.drop_output();
    }
    replica
}

fn snapshot(replica: &JsonReplica) -> Json {
    serde_json::from_str(&replica.snapshot()).unwrap()
}

fn changes(replica: &mut JsonReplica, (event_type, payload): &(&str, Json)) -> Vec<Json> {
    let events = json!([{
        "seq": snapshot(replica)["seq"].as_u64().unwrap() + 1, "occurredAt": "2026-01-31T09:30:00.000Z",
        "origin": "notification", "type": event_type, "conversationId": "c", "turnId": "t", "payload": payload,
    }]);
    let applied: Json = serde_json::from_str(&replica.apply_all(&events.to_string()).unwrap()).unwrap();
    list(&applied["changes"]).to_vec()
}

fn tool(message: &str, id: &str, status: &str, body: Option<&str>) -> Json {
    json!({"messageId": message, "toolPart": {"type": "tool", "id": id, "title": "ls", "status": status, "body": body}})
}

/// Any event that reads or writes a tool's body, in any order, sensible or not.
fn any_event(random: &mut Rng, state: &Json) -> (&'static str, Json) {
    let (message_id, id) = (["k", "l", "m"][random.usize(..3)], ["a", "b"][random.usize(..2)]);
    let status = ["running", "completed", "failed"][random.usize(..3)];
    let text = ["", "short", &"é".repeat(300), &"x".repeat(300)][random.usize(..4)].to_owned();
    let place = list(&state["messages"]).iter().position(|message| message["id"] == message_id);
    let parts = place.map_or(&[][..], |place| list(&state["messages"][place]["parts"]));
    let own = parts.iter().find(|part| part["id"] == id).and_then(|part| part["body"].as_str());
    let body = [None, own, Some(&*text)][random.usize(..3)];
    let update = |mut fields: Json| {
        fields["itemId"] = id.into();
        ("tool.updated", json!({"messageId": message_id, "update": fields}))
    };
    let mut edited = state.clone();
    if let Some(place) = place.filter(|_| random.bool()) {
        edited["messages"][place]["parts"][0][["title", "body"][random.usize(..2)]] = json!(text);
    }
    match (random.u8(..14), place) {
        (0, _) => ("tool.started", tool(message_id, id, "running", body)),
        (1, _) => update(json!({"bodyDelta": text})),
        (2, _) => update(json!({"bodyDelta": text, "status": status})),
        (3, _) => update(json!({"bodyAppend": text})),
        (4, _) => update(json!({"body": body, "title": text})),
        (5, _) => ("turn.completed", json!({"status": "interrupted", "error": null, "willRetry": false})),
        (6, Some(place)) => ("message.updated", json!({"message": edited["messages"][place]})),
        (7, Some(place)) => {
            let mut message = edited["messages"][place].take();
            message["parts"] = json!([message["parts"][0]]);
            let kept = json!([{"index": 1, "source": 1, "count": parts.len() - 1}]);
            ("message.updated", json!({"message": message, "kept": kept}))
        }
        (8, _) => ("conversation.resynchronized", json!({"missedFrom": 1, "missedTo": 1, "snapshot": edited})),
        (9 | 10, Some(place)) => {
            let all = list(&edited["messages"]);
            let given = Vec::from_iter((0..random.usize(..4)).map(|_| &all[random.usize(..all.len())]));
            let count = random.usize(1..=all.len() - place);
            let kept = json!([{"index": random.usize(..=given.len()), "source": place, "count": count}]);
            ("conversation.historyReplaced", json!({"reason": "details", "messages": given, "kept": kept}))
        }
        _ => ("tool.completed", tool(message_id, id, status, body)),
    }
}

#[test]
fn its_host_ends_up_with_every_body_whatever_follows() {
    let mut with_stand_ins = 0;
    for seed in 0..100 {
        let (mut random, mut keeping, mut dropping) = (Rng::with_seed(seed), start(false), start(true));
        let mut host = snapshot(&dropping);
        for _ in 0..25 {
            let event = any_event(&mut random, &host);
            changes(&mut keeping, &event);
            with_stand_ins += usize::from(snapshot(&dropping)["messages"] != host["messages"]);
            changes(&mut dropping, &event).iter().for_each(|change| apply_change(&mut host, change));
            assert_eq!(host["messages"], snapshot(&keeping)["messages"], "seed {seed}, after {event:?}");
        }
    }
    assert!(with_stand_ins > 500, "{with_stand_ins}");
}

#[test]
fn it_keeps_a_running_tool_s_output_and_not_a_finished_one_s_also_after_it_is_replaced() {
    let (mut replica, output) = (start(true), "line\n".repeat(1000));
    replica.replace(&start(false).snapshot()).unwrap();
    let mut host = snapshot(&replica);
    for (event, is_kept) in [
        (("tool.started", tool("m", "a", "running", Some(&output))), true),
        (("tool.completed", tool("m", "a", "completed", None)), false),
    ] {
        changes(&mut replica, &event).iter().for_each(|change| apply_change(&mut host, change));
        assert_eq!(replica.snapshot().len() > output.len(), is_kept);
    }
    assert_eq!(host["messages"][0]["parts"][0]["body"], output);
    for repeat in [
        ("tool.completed", tool("m", "a", "completed", Some(&output))),
        ("message.updated", json!({"message": host["messages"][0]})),
        ("conversation.resynchronized", json!({"missedFrom": 1, "missedTo": 1, "snapshot": host})),
    ] {
        assert_eq!(changes(&mut replica, &repeat), [] as [Json; 0], "{}", repeat.0);
    }
}

#[test]
fn text_is_appended_only_to_a_part_that_has_one_and_only_as_utf_8() {
    let mut replica = start(false);
    changes(&mut replica, &("tool.started", tool("m", "a", "running", None)));
    let before = snapshot(&replica);
    for (index, part_index, text) in [(1, 0, &b"a"[..]), (0, 1, b"a"), (0, 0, b"\xc3")] {
        assert_eq!(replica.append(index, part_index, text, 9).unwrap_err().code, ErrorCode::InvalidArgument);
        assert_eq!(snapshot(&replica), before);
    }
    replica.append(0, 0, "é".as_bytes(), 9).unwrap();
    assert_like!(snapshot(&replica), {"seq": 9, "messages": [{"parts": [{"body": "é"}]}]});
}
