//! Reasoning as it streams, and the items that are events and make no part.

use crate::harness::*;

#[test]
fn reasoning_streams_for_a_host_that_asks_and_still_arrives_whole() {
    let scene = Setup::real().surface(|options| options.stream_reasoning(true)).start();
    let turn = scene.play("scenario:reasoning");

    let (message, item) = (format!("assistant-{turn}"), scene.parts("reasoning")[0]["itemId"].clone());
    let deltas = scene.payloads("reasoning.delta");
    assert_like!(deltas[0], {"messageId": message, "itemId": item, "summaryIndex": 0});
    let summaries = ["**Reading** the task", "**Choosing** a reply"];
    for (index, summary) in summaries.iter().enumerate() {
        let own: Vec<Json> = deltas.iter().filter(|delta| delta["summaryIndex"] == index).cloned().collect();
        assert_eq!(column(&own, "/delta").concat(), *summary);
    }
    assert_eq!(column(&scene.parts("reasoning"), "/summary"), summaries);

    let last_delta = scene.all("reasoning.delta").pop().unwrap()["seq"].as_u64();
    let whole = scene.all("message.updated").into_iter().find(|event| event["seq"].as_u64() > last_delta).unwrap();
    assert_eq!(column(list(&whole["payload"]["message"]["parts"]), "/summary"), summaries);

    let mut replica =
        Replica::new(serde_json::from_value(json!({"activeConversationId": scene.id()})).unwrap()).unwrap();
    let own = scene.log().into_iter().filter(|event| event["conversationId"] == scene.id());
    for event in own.take_while(|event| event["seq"] != whole["seq"]) {
        replica.apply(&serde_json::from_value(event).unwrap()).unwrap();
    }
    assert_eq!(column(list(&json!(replica.snapshot().messages[1].parts)), "/summary"), summaries);
}

/// The harness compares them. The server runs a reply's tools while it reads the rest of that reply, so it may store
/// the items in another order than it announced them.
#[test]
fn every_kind_of_replica_follows_streamed_reasoning_that_other_parts_come_between() {
    let scene = Setup::real().surface(|options| options.stream_reasoning(true)).start().without_reloading();
    scene.play("scenario:long:4");
    let summaries = Vec::from_iter((0..4).map(|step| format!("**Taking step {step}**")));
    assert_eq!(column(&scene.payloads("reasoning.delta"), "/delta").concat(), summaries.concat());
    assert_eq!(column(&scene.parts("reasoning"), "/summary"), summaries);
}

#[test]
fn reasoning_does_not_stream_by_default() {
    let scene = Scene::real();
    scene.play("scenario:reasoning");
    assert_eq!((scene.all("reasoning.delta").len(), scene.parts("reasoning").len()), (0, 2));
}

#[test]
fn a_hook_that_keeps_a_turn_going_shows_what_it_told_the_model() {
    let command = r#"grep -q '"stop_hook_active":true' || { echo run the tests >&2; exit 2; }"#;
    let config =
        json!({"bypass_hook_trust": true, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}});
    let scene = Setup::real().create(CreateOptions::new().config(object(config))).start();
    let turn = scene.play("hello");
    assert_like!(scene.all("turn.hookPrompted"), [{"turnId": turn, "payload": {"fragments": [{"text": "run the tests"}]}}]);
    assert_eq!(scene.outline(), ["user: hello", "assistant: OK. | OK."]);
}

#[test]
fn a_tools_output_that_starts_a_turn_is_an_event() {
    let scene = Scene::real();
    let entries = json!([{"type": "input_text", "text": "one"}, {"type": "input_text", "text": "two"}]);
    for output in [json!("passed"), entries.clone()] {
        let output = json!({"name": "build", "namespace": "ci", "output": output});
        scene.surface.request("turn/start", json!({"threadId": scene.id(), "input": [], "toolOutput": output})).done();
        scene.next("turn.completed");
    }
    assert_like!(scene.payloads("turn.toolOutputReceived"), [
        {"name": "build", "namespace": "ci", "text": "passed", "content": null},
        {"text": "one\ntwo", "content": entries},
    ]);
}

#[test]
fn a_pause_is_reported_as_it_begins_and_ends() {
    let scene = Scene::real();
    scene.play("scenario:pause");
    assert_like!(scene.payloads("turn.sleepChanged"), [
        {"lifecycle": "started", "durationMs": 20}, {"lifecycle": "completed", "durationMs": 20},
    ]);
}
