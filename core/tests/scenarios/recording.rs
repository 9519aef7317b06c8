//! `tests/fixtures/recording.json`, which every language replays. Set `UPDATE_RECORDING` to record it again.

use std::collections::BTreeSet;

use crate::harness::*;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/recording.json");

fn stored() -> Json {
    serde_json::from_slice(&std::fs::read(PATH).unwrap()).unwrap()
}

fn replay(start: &Json, events: &[Json]) -> Json {
    let mut replica = Replica::new(serde_json::from_value(start.clone()).unwrap()).unwrap();
    replica.apply_all(serde_json::from_value::<Vec<Event>>(events.into()).unwrap()).unwrap();
    json!(replica.snapshot())
}

#[test]
fn the_stored_recording_replays_to_its_final_snapshot() {
    let recording = stored();
    assert_eq!(mismatch(&replay(&recording["snapshot"], list(&recording["events"])), &recording["final"], true), None);
}

#[test]
fn a_long_mixed_conversation_still_gives_the_recorded_event_types() {
    let scene = Scene::real();
    let (chat, start) = (scene.chat(), scene.state());
    scene
        .chat()
        .send_message(
            "scenario:reasoning",
            SendOptions::new().attachments([Attachment::image(scene.path("pixel.png"))]),
        )
        .done();
    scene.next("turn.completed");
    for name in ["text", "shell", "patch-many", "update-plan", "web-search", "image", "subagent", "flaky"] {
        scene.play(&format!("scenario:{name}"));
    }
    // The server streams nothing from a command's first moments, so this one prints until it has been heard.
    scene.send("scenario:exec:until [ -e heard ]; do echo again; sleep 0.1; done");
    scene.find("its output", |event| event["payload"]["update"]["bodyDelta"].to_string().contains("again"));
    std::fs::write(scene.path("heard"), "").unwrap();
    scene.next("turn.completed");
    scene.send("scenario:approval");
    let approval = scene.next("approval.requested")["payload"]["approval"].take();
    scene.send("scenario:question");
    chat.resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None).done();
    let question = scene.next("clientRequest.requested")["payload"]["request"].take();
    let answer = ClientRequestAnswer::new().answer("colour", "Red");
    chat.respond_to_client_request(ClientRequestResponse::new(text(&question["id"])).payload(answer)).done();
    (0..2).for_each(|_| _ = scene.next("turn.completed"));
    scene.send("scenario:hold:a");
    scene.find("the held text", |event| event["payload"]["delta"] == "Working");
    chat.steer_message("Be brief", None).done();
    scene.next("turn.completed");
    for prompt in ["/compact", "scenario:http:400", "/plan scenario:proposed-plan", "scenario:async-question"] {
        scene.play(prompt);
    }
    chat.rename("A long conversation").done();
    scene.settle();

    let end = scene.state();
    let log = scene.log();
    let seqs = start["seq"].as_u64().unwrap() as usize..end["seq"].as_u64().unwrap() as usize;
    let events: Vec<Json> = log[seqs].iter().filter(|event| event["conversationId"] == scene.id()).cloned().collect();
    let last = replay(&start, &events);
    assert_eq!(conversation_fields(last.clone()), conversation_fields(end));
    if std::env::var_os("UPDATE_RECORDING").is_some() {
        let lines: Vec<String> = events.iter().map(Json::to_string).collect();
        let file =
            format!("{{\n\"snapshot\": {start},\n\"events\": [\n{}\n],\n\"final\": {last}\n}}\n", lines.join(",\n"));
        std::fs::write(PATH, file.replace(scene.lab().workspace().to_str().unwrap(), "/project")).unwrap();
    }
    let recording = stored();
    let types = |events| BTreeSet::from_iter(column(events, "/type"));
    assert_eq!(types(&events), types(list(&recording["events"])));
}
