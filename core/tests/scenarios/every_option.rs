//! One conversation with every opt-in on. The harness then checks its replicas after each event.

use crate::harness::*;

#[test]
fn a_replica_stays_exact_with_every_option_on() {
    let hook = json!([{"hooks": [{"type": "command", "command": "true"}]}]);
    let config = object(json!({"bypass_hook_trust": true, "hooks": {"PreToolUse": hook, "Stop": hook}}));
    let create = CreateOptions::new().config(config).extra_params(object(json!({"experimentalRawEvents": true})));
    let setup = Setup::with_mcp().surface(|options| options.stream_reasoning(true).mcp_elicitation(true));
    let scene = setup.create(create).start().without_reloading();
    scene.surface.on_notification(drop, None);
    let image = std::fs::read(scene.path("pixel.png")).unwrap();
    let mut options: SendOptions = serde_json::from_value(json!({
        "access": {"permissionMode": "read-only", "approvalMode": "ask"}, "extraParams": {"turnTrigger": "test"},
    }))
    .unwrap();
    options = options.inputs([ImageInput::new().data(image)]);

    scene.send("scenario:mcp:ask");
    let form = scene.next("clientRequest.requested")["payload"]["request"].take();
    for prompt in ["scenario:reasoning", "scenario:patch"] {
        scene.chat().send_message(prompt, options.clone()).done();
    }
    let filled = ClientRequestAnswer::new().action(ElicitationAction::Accept).content(object(json!({"text": "x"})));
    scene.chat().respond_to_client_request(ClientRequestResponse::new(text(&form["id"])).payload(filled)).done();
    let approval = scene.next("approval.requested")["payload"]["approval"].take();
    let stop = ApprovalOptions::new().stop_turn(true);
    scene.chat().resolve_approval_with(text(&approval["id"]), ApprovalDecision::Deny, None, stop).done();
    scene.chat().run("scenario:stdin", None).done();

    let statuses = ["completed", "completed", "interrupted", "completed"];
    assert_eq!(column(&scene.payloads("turn.completed"), "/status"), statuses);
    for kind in ["reasoning.delta", "terminal.input", "hook.completed"] {
        assert!(!scene.all(kind).is_empty(), "no {kind}");
    }
}
