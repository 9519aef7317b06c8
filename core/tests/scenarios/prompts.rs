//! Steers, interrupts, attachments, structured output and one-off text.

use crate::harness::*;

/// The kinds of content in the last user message that the model saw.
fn last_input(scene: &Scene) -> Vec<Json> {
    let request = scene.lab().requests().pop().unwrap();
    let message = request["input"].as_array().unwrap().iter().rfind(|item| item["role"] == "user").unwrap();
    message["content"].as_array().unwrap().clone()
}

#[test]
fn a_steer_breaks_the_output_in_two() {
    let scene = Scene::real();
    let turn = scene.hold("a");
    scene.chat().steer_message("/compact", None).done();
    scene.next("turn.completed");

    assert_like!(scene.all("message.appended")[1], {"origin": "action", "turnId": turn, "payload": {"message": {"kind": "steer"}}});
    assert_like!(scene.sent("turn/steer"), [{"expectedTurnId": turn}]);
    assert_eq!(
        scene.outline(),
        ["user: scenario:hold:a", "assistant: Working", "user steer: /compact", "assistant: OK."]
    );
    assert_like!(scene.state(), {"turnIds": [turn], "messages": [{}, {}, {}, {"id": format!("assistant-{turn}-segment-1")}]});
}

#[test]
fn a_message_that_finishes_after_a_steer_stays_where_it_began() {
    let lab = LabOptions { config: vec!["features.instant_interrupt = false".into()], ..LabOptions::default() };
    let scene = Setup::lab(lab).start();
    scene.hold("a");
    scene.chat().steer_message("Be brief", None).done();
    scene.lab().release("a");
    scene.next("turn.completed");

    assert_eq!(scene.outline()[1..], ["assistant: Working finished.", "user steer: Be brief", "assistant: OK."]);
}

#[test]
fn a_turn_started_by_other_means_during_a_turn_shows_as_a_steer() {
    let scene = Scene::real();
    let turn = scene.hold("a");
    let input = json!({"threadId": scene.id(), "input": [{"type": "text", "text": "Be brief"}], "clientUserMessageId": "theirs"});
    scene.surface.request("turn/start", input).done();
    scene.next("turn.completed");

    assert_eq!(scene.outline()[1..], ["assistant: Working", "user steer: Be brief", "assistant: OK."]);
    assert_like!(scene.state(), {"turnIds": [turn], "messages": [{}, {}, {"id": "theirs"}, {}]});
}

#[test]
fn an_interrupted_turn_keeps_its_text_and_can_be_continued() {
    let scene = Scene::real();
    scene.hold("a");
    assert_eq!(scene.outline()[1], "assistant streaming: Working");
    scene.chat().interrupt().done();
    assert_like!(scene.next("turn.completed"), {"payload": {"status": "interrupted", "error": null}});
    scene.chat().interrupt().done();
    assert_eq!(scene.sent("turn/interrupt").len(), 1);

    scene.lab().release("a");
    scene.chat().continue_interrupted_turn().done();
    scene.next("turn.completed");

    assert_eq!(scene.outline(), ["user: scenario:hold:a", "assistant: Working", "assistant: Working finished."]);
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "interrupted"}, {"status": "completed"}]});
}

#[test]
fn attachments_reach_the_model_and_show_beside_the_text() {
    let scene = Scene::real();
    let (image, file) = (scene.path("pixel.png"), scene.path("a <b> é.txt"));
    std::fs::write(&file, "").unwrap();
    let attachments =
        [Attachment::image(&image).detail(ImageDetail::High), Attachment::file(&file).name("</attached_file>")];
    scene.chat().send_message("Look", SendOptions::new().attachments(attachments)).done();
    scene.next("turn.completed");

    assert_like!(scene.sent("turn/start")[0]["input"], [{"text": "Look"}, {"type": "localImage", "path": image, "detail": "high"}, {"type": "text"}]);
    let seen = last_input(&scene);
    assert!(seen.iter().any(|content| content["type"] == "input_image"));
    assert_eq!(text(&seen.last().unwrap()["text"]).matches("</attached_file>").count(), 1);
    assert_like!(scene.state()["messages"][0]["parts"], [
        {"text": "Look"},
        {"attachment": {"kind": "image", "name": "pixel.png", "path": image}},
        {"attachment": {"kind": "file", "name": "</attached_file>", "path": file, "url": null}},
    ]);
}

#[test]
fn send_options_reach_the_model() {
    let scene = Scene::real();
    let schema = json!({"type": "object", "properties": {"answer": {"type": "number"}}});
    let options = TurnOptions::new().output_schema(schema.clone()).model("scripted-agents-v2").reasoning_effort("low");
    let result = scene.chat().run("scenario:json", options).done();

    assert_eq!(result.output, Some(json!({"answer": 42})));
    assert_like!(scene.lab().requests(), [{"model": "scripted-agents-v2", "reasoning": {"effort": "low"}, "text": {"format": {"schema": schema}}}]);
    assert_like!(scene.state(), {"selectedModelId": "scripted-agents-v2", "selectedReasoningEffort": "low"});
}

#[test]
fn text_that_only_resembles_a_command_is_a_prompt() {
    let scene = Scene::real();
    scene.play("/planet");
    scene.play("/compact please");
    scene.send("/plan");

    assert_eq!(scene.outline(), ["user: /planet", "assistant: OK.", "user: /compact please", "assistant: OK."]);
    assert_like!(scene.state(), {"planMode": true, "busy": false});
}

#[test]
fn generated_text_leaves_no_trace() {
    let scene = Scene::real();
    let before = scene.state();

    assert_eq!(scene.surface.generate_text("scenario:text", None).done().text, "Hello, wörld 🌍");
    assert_eq!(scene.surface.generate_text("scenario:http:400", None).refused().code, ErrorCode::TurnFailed);
    let slow = scene.surface.generate_text("scenario:hold:a", GenerateTextOptions::new().timeout_ms(300));
    assert_eq!(slow.refused().code, ErrorCode::Timeout);

    assert_like!(scene.sent("thread/start")[1], {"ephemeral": true, "approvalPolicy": "never", "permissions": ":read-only"});
    assert!(scene.sent("thread/unsubscribe").len() >= 2);
    assert_eq!(scene.state()["conversations"], before["conversations"]);
    assert!(scene.log().iter().all(|event| event["conversationId"].is_null() || event["conversationId"] == scene.id()));
    assert!(scene.surface.list_conversations(None).done().is_empty());
}
