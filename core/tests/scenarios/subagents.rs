//! Sub-agents of both versions.

use crate::harness::*;

fn with_version_two() -> Scene {
    Setup::real().create(CreateOptions::new().model("scripted-agents-v2")).start()
}

/// The server announces no child, so its summary is read after its first event.
fn summary_of_child(scene: &Scene) -> Json {
    let is_child = |event: &Json| event["payload"]["summary"]["parentConversationId"] == scene.id();
    scene.find("a child's summary", is_child)["payload"]["summary"].take()
}

#[test]
fn version_one_reports_each_operation_as_a_tool_call() {
    let scene = Scene::real();
    scene.play("scenario:subagent");
    let summary = summary_of_child(&scene);
    let child = text(&summary["id"]);

    assert_like!(scene.payloads("subagent.toolCallChanged"), [
        {"lifecycle": "started", "toolCall": {"tool": "spawnAgent", "status": "inProgress", "prompt": "scenario:text"}},
        {"lifecycle": "completed", "toolCall": {"senderConversationId": scene.id(), "receiverConversationIds": [child]}},
        {"lifecycle": "started", "toolCall": {"tool": "wait"}},
        {"toolCall": {"status": "completed", "agentStates": {child: {"status": "completed", "message": "Hello, wörld 🌍"}}}},
        {"lifecycle": "started", "toolCall": {"tool": "closeAgent"}},
        {"lifecycle": "completed", "toolCall": {"tool": "closeAgent"}},
    ]);
    assert!(summary["agentNickname"].is_string() && summary["sessionId"].is_string(), "{summary}");
    assert_eq!(scene.types(&["turn.", "tool."]), ["turn.started", "turn.completed"]);
    assert_eq!(scene.outline(), ["user: scenario:subagent", "assistant: Done."]);
    assert_eq!(scene.outline_of(child), ["user: scenario:text", "assistant: Let me look. | Hello, wörld 🌍"]);
}

#[test]
fn version_two_reports_activity_and_its_childs_approval_reaches_the_host() {
    let scene = with_version_two();
    scene.send("scenario:subagent-v2:approval");
    let approval =
        scene.find("an approval", |event| event["type"] == "approval.requested")["payload"]["approval"].take();
    let summary = summary_of_child(&scene);
    let child = text(&summary["id"]);

    assert_like!(approval, {"conversationId": child});
    assert_like!(summary, {"agentRole": "explorer", "sessionId": scene.id()});
    assert_like!(scene.state(), {"approvals": [], "subagentRequests": {"approvals": [approval]}});
    let waiting =
        json!({"status": "waitingForApproval", "requests": [{"id": approval["id"], "conversationId": child}]});
    assert_like!(json!(scene.surface.snapshot())["conversationActivity"], {scene.id(): waiting, child: waiting});
    let stranger = scene.surface.start_conversation(None).done();
    let by_stranger = stranger.resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None);
    assert_eq!(by_stranger.refused().code, ErrorCode::NotFound);
    scene.chat().resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None).done();
    assert_like!(scene.state(), {"subagentRequests": null});
    scene.next("turn.completed");

    let activity = scene.payloads("subagent.activity");
    let started = json!({"kind": "started", "agentConversationId": child, "agentPath": "/root/worker"});
    assert_like!(activity[..2], [{"lifecycle": "started", "activity": started}, {"lifecycle": "completed", "activity": started}]);
    let kinds = column(&activity, "/activity/kind");
    assert!(["completed", "interacted", "interrupted"].iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
    assert_eq!(column(&scene.payloads("subagent.toolCallChanged"), "/toolCall/tool"), ["wait", "wait"]);
    assert!(scene.exists("approved.txt"));
    assert_eq!(scene.outline()[1..], ["assistant: Done."]);
    assert_eq!(scene.outline_of(child), ["assistant: <command completed> | Done."]);
}

#[test]
fn a_child_that_outlives_its_parents_turn_leaves_the_parent_free() {
    let scene = with_version_two();
    let turn = scene.play("scenario:subagent-detached:a");
    let child = text(&summary_of_child(&scene)["id"]).to_owned();
    scene.find("the child's text", |event| event["type"] == "message.delta" && event["conversationId"] == child);

    assert_like!(scene.state(), {"busy": false});
    assert_like!(scene.state_of(&child), {"busy": true});
    scene.lab().release("a");
    let late = scene.find("the child's end", |event| event["payload"]["activity"]["kind"] == "completed");
    scene.find("the child's turn", |event| event["type"] == "turn.completed" && event["conversationId"] == child);

    assert_like!(late, {"conversationId": scene.id(), "turnId": turn});
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "completed"}]});
    assert_eq!(scene.outline_of(&child), ["assistant: Working finished."]);
    assert_eq!(
        scene.surface.conversation(&child).unwrap().send_message("hello", None).refused().code,
        ErrorCode::Rejected
    );
}
