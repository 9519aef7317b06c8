//! What must hold at the end of every scenario, whatever it did.

use std::collections::{BTreeSet, HashMap, HashSet};

use codex_surface_kit::{Frame, validate};

use super::setup::Server;
use super::*;

const SURFACE_FIELDS: [&str; 10] = [
    "seq",
    "streamId",
    "status",
    "authentication",
    "conversations",
    "models",
    "modelCatalogStatus",
    "plugins",
    "pluginCatalogStatus",
    "rateLimits",
];

pub fn conversation_fields(snapshot: Json) -> Json {
    object(snapshot).into_iter().filter(|(key, _)| !SURFACE_FIELDS.contains(&key.as_str())).collect()
}

pub fn close_and_check(scene: &Scene) {
    // Read before closing, which stops what is still running.
    let ids = conversation_ids(&scene.log());
    let live: Vec<Json> = ids.iter().map(|id| scene.state_of(id)).collect();
    let frames = scene.frames();
    scene.surface.close().done();

    let record = scene.record("the last event", |_| true);
    check_numbering(&record.events);
    check_once_each(&record.events);
    check_surface_replica(&record.events, &scene.surface.snapshot());
    for id in conversation_ids(&record.events) {
        let last = scene.surface.conversation(&id).unwrap().snapshot();
        let snapshots =
            record.snapshots.iter().filter(|snapshot| snapshot.active_conversation_id.as_deref() == Some(&id));
        check_replica(&id, &record.events, snapshots.chain([&last]).collect());
        check_compact(&id, &record.events, &record.compact);
    }
    let verdict = match &scene.server {
        _ if !scene.fits_schema => Ok(()),
        Server::Real(_) => validate::check_client(&scene.frames()),
        Server::Fake(_) => validate::check(&scene.frames()),
    };
    verdict.unwrap_or_else(|problems| panic!("frames that do not fit the server's schema:\n{problems}"));
    if let Server::Real(_) = scene.server {
        let unread = record.events.iter().filter(|event| event["type"] == "surface.diagnostic");
        let unread = unread.filter(|event| event["payload"]["code"].as_str() != scene.expected_diagnostic);
        let unread = unread.filter(|event| {
            !["server_warning", "unserved_request", "hook_blocked", "hook_failed", "mcp_server_failed", "review_denied"]
                .contains(&text(&event["payload"]["code"]))
        });
        assert_eq!(unread.collect::<Vec<_>>(), Vec::<&Json>::new(), "the real server sent something that was skipped");
        if scene.checks_reload {
            check_reload(scene, &live, &frames);
        }
    }
}

fn conversation_ids(events: &[Json]) -> BTreeSet<String> {
    events.iter().filter_map(|event| event["conversationId"].as_str()).map(String::from).collect()
}

#[track_caller]
fn assert_same(what: &str, actual: &Json, expected: &Json) {
    if let Some(fault) = mismatch(actual, expected, true) {
        panic!("{what} differs at {fault}");
    }
}

fn check_numbering(events: &[Json]) {
    let mut last = HashMap::new();
    for (event, seq) in events.iter().zip(1_u64..) {
        assert_eq!(event["seq"], seq);
        let Some(id) = event["conversationId"].as_str() else { continue };
        assert_eq!(event["prevSeq"], last.insert(id, seq).unwrap_or(0), "{event}");
    }
}

/// A turn starts and ends at most once; by the close, each request has resolved exactly once.
fn check_once_each(events: &[Json]) {
    let keys = |kind: &str, pointer: &str| {
        let events = events.iter().filter(|event| event["type"] == kind);
        let keys: Vec<String> =
            events.map(|event| format!("{}{}", event["conversationId"], event.pointer(pointer).unwrap())).collect();
        let distinct = BTreeSet::from_iter(keys.clone());
        assert_eq!(keys.len(), distinct.len(), "{kind} repeats: {keys:?}");
        distinct
    };
    assert!(keys("turn.completed", "/turnId").is_subset(&keys("turn.started", "/turnId")));
    assert_eq!(keys("approval.requested", "/payload/approval/id"), keys("approval.resolved", "/payload/approval/id"));
    assert_eq!(
        keys("clientRequest.requested", "/payload/request/id"),
        keys("clientRequest.resolved", "/payload/request/id")
    );
}

fn replica_of(snapshot: &Json) -> Replica {
    Replica::new(serde_json::from_value(snapshot.clone()).unwrap()).unwrap()
}

/// A replica fed the events as JSON agrees with every snapshot that the surface gave. At each step, a new replica of
/// the state before agrees too, and so does a host that knows only the reported changes.
fn check_replica(id: &str, events: &[Json], snapshots: Vec<&Snapshot>) {
    let mut replica = replica_of(&json!({"activeConversationId": id}));
    let mut state = json!(replica.snapshot());
    let mut events = events.iter().filter(|event| event["conversationId"] == id).peekable();
    for snapshot in snapshots {
        while let Some(event) = events.next_if(|event| event["seq"].as_u64() <= Some(snapshot.seq)) {
            let event: Event = serde_json::from_str(&event.to_string()).unwrap();
            let what = format!("after {} {}", event.seq, event.event_type());
            let mut newcomer = replica_of(&state);
            newcomer.apply(&event).unwrap();
            for change in replica.apply(&event).unwrap().iter().map(|change| json!(change)) {
                assert!(change.get("kept").or(change.get("keepsBody")).is_none(), "a whole event gave {change}");
                apply_change(&mut state, &change);
            }
            state["seq"] = event.seq.into();
            assert_same(&format!("{what}, the view made from changes"), &state, &json!(replica.snapshot()));
            assert_same(&format!("{what}, a new replica"), &json!(newcomer.snapshot()), &state);
        }
        let (what, expected) = (format!("at {}, the replica", snapshot.seq), json!(snapshot));
        let summary = |state: &Json| json!(list(&state["conversations"]).iter().find(|summary| summary["id"] == id));
        assert_same(&format!("{what}'s summary"), &summary(&state), &summary(&expected));
        assert_same(&what, &conversation_fields(state.clone()), &conversation_fields(expected));
    }
}

/// A surface replica of the events has the surface's own fields.
fn check_surface_replica(events: &[Json], end: &Snapshot) {
    let mut replica = SurfaceReplica::new(Snapshot::default());
    replica.apply_all(events.iter().map(|event| serde_json::from_value::<Event>(event.clone()).unwrap())).unwrap();
    let (copy, end) = (json!(replica.snapshot()), json!(end));
    let keys = SURFACE_FIELDS.into_iter().chain(["activeConversationId", "conversationActivity"]);
    for key in keys.filter(|key| *key != "streamId") {
        assert_same(&format!("the surface replica's {key}"), &copy[key], &end[key]);
    }
}

/// After each event, a replica of the compact events equals one of the whole events, and so does a host that knows only
/// the changes that it reported.
fn check_compact(id: &str, whole: &[Json], compact: &[Json]) {
    let mut replicas = [(); 2].map(|()| replica_of(&json!({"activeConversationId": id})));
    let mut state = json!(replicas[0].snapshot());
    for (whole, compact) in whole.iter().zip(compact).filter(|(whole, _)| whole["conversationId"] == id) {
        assert_eq!(["seq", "type"].map(|key| &compact[key]), ["seq", "type"].map(|key| &whole[key]));
        assert!(["kept", "appended"].iter().all(|key| whole["payload"].get(key).is_none()), "{whole}");
        replicas[0].apply(&serde_json::from_value(whole.clone()).unwrap()).unwrap();
        for change in replicas[1].apply(&serde_json::from_value(compact.clone()).unwrap()).unwrap() {
            apply_change(&mut state, &json!(change));
        }
        state["seq"] = whole["seq"].clone();
        assert_eq!(replicas[1].snapshot(), replicas[0].snapshot(), "after {compact}");
        assert_same(&format!("after {compact}, the view made from changes"), &state, &json!(replicas[0].snapshot()));
    }
}

/// The list that `given` stands for, if it comes with runs kept of an earlier one.
fn restored(given: &Json, kept: &Json, earlier: &Json) -> Json {
    let Some(runs) = kept.as_array() else { return given.clone() };
    let mut items = list(given).to_vec();
    for run in runs {
        let [index, source, count] = ["index", "source", "count"].map(|key| run[key].as_u64().unwrap() as usize);
        items.splice(index..index, list(earlier)[source..source + count].iter().cloned());
    }
    items.into()
}

pub fn apply_change(state: &mut Json, change: &Json) {
    let number = |key: &str| change[key].as_u64().unwrap_or(0) as usize;
    let (index, part_index) = (number("index"), number("partIndex"));
    let splice = |list: &mut Json, at: usize, removed: usize, added: &[Json]| {
        list.as_array_mut().unwrap().splice(at..at + removed, added.iter().cloned());
    };
    match text(&change["type"]) {
        "fieldSet" => {
            let field = &mut state[text(&change["field"])];
            *field = restored(&change["value"], &change["kept"], field);
        }
        "messagesInserted" => splice(&mut state["messages"], index, 0, list(&change["messages"])),
        "messagesRemoved" => splice(&mut state["messages"], index, number("count"), &[]),
        "messageReplaced" => {
            let message = &mut state["messages"][index];
            let parts = restored(&change["message"]["parts"], &change["kept"], &message["parts"]);
            *message = change["message"].clone();
            message["parts"] = parts;
        }
        "partSet" => {
            let parts = &mut state["messages"][index]["parts"];
            let mut part = change["part"].clone();
            if change["keepsBody"] == true {
                part["body"] = parts[part_index]["body"].clone();
            }
            splice(parts, part_index, usize::from(part_index < list(parts).len()), &[part]);
        }
        "textAppended" => {
            let part = &mut state["messages"][index]["parts"][part_index];
            let key = if part["type"] == "tool" { "body" } else { "text" };
            part[key] = [text(&part[key]), text(&change["text"])].concat().into();
        }
        "turnsSpliced" => {
            splice(&mut state["turns"], index, number("removed"), list(&change["turns"]));
            state["turnIds"] = column(list(&state["turns"]), "/id").into();
        }
        "conversationsSpliced" => {
            splice(&mut state["conversations"], index, number("removed"), list(&change["conversations"]))
        }
        other => panic!("unknown change {other}"),
    }
}

/// A new server process gives the turns and messages that were seen live.
fn check_reload(scene: &Scene, live: &[Json], frames: &[Frame]) {
    let fresh = Surface::new(scene.server.options().auto_select_first_conversation(false)).unwrap();
    let unfinished = unfinished_items(frames);
    for live in live.iter().filter(|live| !list(&live["turns"]).is_empty()) {
        let chat = fresh.conversation(text(&live["activeConversationId"])).unwrap();
        chat.read_history().done();
        let loaded = json!(chat.snapshot());
        let outcomes =
            |state: &Json| list(&state["turns"]).iter().map(|turn| json!([turn["id"], turn["status"]])).collect();
        assert_same("the reloaded turns", &outcomes(&loaded), &outcomes(live));
        match scene.reloaded_outline {
            Some(expected) => assert_eq!(outline(&loaded["messages"]), expected),
            None => {
                assert_same("the reloaded transcript", &stored(&loaded, &HashSet::new()), &stored(live, &unfinished))
            }
        }
    }
    fresh.close().done();
}

/// The items that the server started and did not complete.
fn unfinished_items(frames: &[Frame]) -> HashSet<&str> {
    let ids = |method| {
        let frames = frames.iter().filter(move |frame| frame.method() == Some(method));
        frames.map(|frame| text(&frame.message["params"]["item"]["id"])).collect::<HashSet<_>>()
    };
    &ids("item/started") - &ids("item/completed")
}

/// A transcript less what the server does not store. docs/events.md lists these differences for users.
fn stored(snapshot: &Json, unfinished: &HashSet<&str>) -> Json {
    let remove = |object: &mut Json, keys: &[&str]| {
        object.as_object_mut().into_iter().for_each(|object| object.retain(|key, _| !keys.contains(&key.as_str())));
    };
    let is_stored = |part: &Json| {
        let is_unfinished =
            ["id", "itemId"].iter().any(|key| part[key].as_str().is_some_and(|id| unfinished.contains(id)));
        !is_unfinished && part["metadata"]["planProgress"] != true && part["title"] != "ask_user_question"
    };
    let mut messages = Vec::new();
    let mut lost_a_segment = HashSet::new();
    for mut message in list(&snapshot["messages"]).iter().filter(|message| !message["turnId"].is_null()).cloned() {
        remove(&mut message, &["createdAt"]);
        remove(&mut message["metadata"], &["itemId", "attachments"]);
        let parts = message["parts"].as_array_mut().unwrap();
        parts.retain(is_stored);
        for part in parts.iter_mut() {
            remove(part, &["historical"]);
            if let Some(command) = part.get_mut("command") {
                remove(command, &["terminalInput"]);
            }
            if part["kind"] == "mcp" {
                remove(part, &["statusText"]);
            }
            if part["output"].get("decision").is_some() {
                remove(part, &["output"]);
            }
            if let Some(metadata) = part.get_mut("metadata") {
                remove(metadata, &["cwd", "requestId", "confirmationRequestId"]);
            }
        }
        let (is_empty, turn) = (parts.is_empty(), message["turnId"].to_string());
        if message["role"] == "assistant" && message["kind"].is_null() {
            if is_empty {
                lost_a_segment.insert(turn);
                continue;
            }
            if lost_a_segment.contains(&turn) {
                let same_turn =
                    |earlier: &&Json| earlier["turnId"] == message["turnId"] && earlier["role"] == "assistant";
                let base = format!("assistant-{}", text(&message["turnId"]));
                message["id"] = match messages.iter().filter(same_turn).count() {
                    0 => base.into(),
                    earlier => format!("{base}-segment-{earlier}").into(),
                };
            }
        }
        messages.push(message);
    }
    messages.into()
}
