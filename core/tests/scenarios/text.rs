//! Assistant text, reasoning and usage.

use crate::harness::*;

#[test]
fn a_prompt_shows_at_once_and_gains_its_turn() {
    let scene = Scene::real();
    let turn = scene.play("  scenario:text\r\n");

    let order = scene.types(&["message.appended", "turn.", "conversation.activity"]);
    assert_eq!(order[..3], ["message.appended", "conversation.activityChanged", "turn.started"]);
    assert_eq!(scene.types(&["message.", "turn."])[..3], ["message.appended", "message.updated", "turn.started"]);
    let appended = scene.all("message.appended");
    assert_like!(appended, [{"origin": "action", "turnId": null, "payload": {"message": {"turnId": null}}}]);
    let id = &appended[0]["payload"]["message"]["id"];
    assert_like!(scene.payloads("message.updated")[0], {"message": {"id": id, "turnId": turn}});
    assert_eq!(&scene.sent("turn/start")[0]["clientUserMessageId"], id);
    assert_like!(scene.all("turn.completed"), [{"origin": "notification", "payload": {"status": "completed"}}]);

    assert_eq!(scene.outline(), ["user: scenario:text", "assistant: Let me look. | Hello, wörld 🌍"]);
    assert_like!(scene.state(), {
        "busy": false, "activeTurnId": null, "error": null, "threadStatus": {"type": "idle"}, "turnIds": [turn],
        "conversations": [{"status": "idle", "turnCount": 1}],
        "messages": [{"id": id}, {"id": format!("assistant-{turn}"), "metadata": {"turnId": turn}}],
    });
}

#[test]
fn deltas_carry_the_phase_that_their_item_started_with() {
    let scene = Scene::real();
    scene.play("scenario:text");
    scene.play("scenario:no-phase");

    assert_like!(scene.payloads("message.delta"), [
        {"delta": "Let me ", "phase": "commentary"}, {"delta": "look.", "phase": "commentary"},
        {"delta": "Hello", "phase": "final_answer"}, {"delta": ", wörld 🌍", "phase": "final_answer"},
        {"delta": "No ", "phase": null}, {"delta": "phase.", "phase": null},
    ]);
    assert_like!(scene.parts("text"), [{"phase": "commentary"}, {"phase": "final_answer"}, {"phase": null}]);
}

#[test]
fn a_stream_arrives_whole_and_in_order() {
    let scene = Scene::real();
    scene.play("scenario:stream:50");

    let words: Vec<String> = (0..50).map(|n| format!("{n} ")).collect();
    assert_eq!(column(&scene.payloads("message.delta"), "/delta"), words);
    assert_like!(scene.parts("text"), [{"text": words.concat()}]);
}

#[test]
fn reasoning_comes_in_whole_messages_and_never_as_deltas() {
    let scene = Scene::real();
    scene.play("scenario:reasoning");

    assert_eq!(column(&scene.payloads("message.delta"), "/delta"), ["Chosen."]);
    let updates = scene.payloads("message.updated");
    assert_like!(updates[1]["message"]["parts"], [{"type": "reasoning", "summary": ""}]);
    assert_like!(updates[2]["message"]["parts"], [{"summaryIndex": 0}, {"summaryIndex": 1}]);
    assert_eq!(scene.outline()[1], "assistant: (**Reading** the task) | (**Choosing** a reply) | Chosen.");
}

#[test]
fn usage_is_counted_for_the_conversation_and_for_each_turn() {
    let scene = Scene::real();
    scene.play("hello");
    scene.play("scenario:update-plan");

    let pair = ["conversation.contextUsageChanged", "conversation.executionUsageChanged"];
    assert_eq!(scene.types(&pair), pair.repeat(3));
    let usage = |turn: u64, total: u64| json!({"executionUsage": {"observedStart": true, "execution": {"totalTokens": turn}, "total": {"totalTokens": total}}});
    assert_like!(scene.payloads("turn.completed"), [usage(120, 120), usage(240, 360)]);
    let state = scene.state();
    assert_like!(state, {"turns": [usage(120, 120), usage(240, 360)], "contextUsage": {"totalTokens": 360, "lastTotalTokens": 120}});
    let number = |key: &str| state["contextUsage"][key].as_f64().unwrap();
    assert!((number("usedPercent") - 12_000.0 / number("modelContextWindow")).abs() < 1e-9);
}

#[test]
fn compaction_is_a_turn_that_leaves_a_marker() {
    let scene = Scene::real();
    scene.play("hello");
    scene.play("/compact");

    assert_eq!(scene.types(&["context."]), ["context.compactionStarted", "context.compactionCompleted"]);
    assert_like!(scene.payloads("context.compactionCompleted"), [{"message": {"kind": "compaction", "status": "complete"}}]);
    assert_eq!(scene.outline(), ["user: hello", "assistant: OK.", "assistant compaction: "]);
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "completed"}, {"status": "completed"}]});
}

#[test]
fn a_review_is_one_turn_although_the_server_starts_it_under_another_id() {
    let scene = Scene::real();
    let turn = scene.play("/review scenario:review");

    assert_like!(scene.all("turn.started"), [{"turnId": turn}]);
    assert_eq!(scene.outline(), ["user: scenario:review", "assistant: Fine."]);
    assert_like!(scene.state(), {"busy": false, "turnIds": [turn], "messages": [{"metadata": {"reviewPrompt": true}}, {}]});
}

#[test]
fn a_review_of_uncommitted_changes_shows_one_worded_prompt() {
    let scene = Setup::lab(LabOptions { default_scenario: "review".into(), ..LabOptions::default() }).start();
    scene.chat().start_review(None).done();
    scene.next("turn.completed");

    assert_like!(scene.sent("review/start"), [{"target": {"type": "uncommittedChanges"}, "delivery": "inline"}]);
    let prompt = "user: Review the uncommitted changes: staged, unstaged and untracked files.";
    assert_eq!(scene.outline(), [prompt, "assistant: Fine."]);
}

#[test]
fn a_reviewers_commands_belong_to_the_review() {
    let scene = Scene::real();
    let turn = scene.play(r#"/review scenario:tool:exec_command:{"cmd":"cat notes.txt"}"#);

    assert_like!(scene.all("tool.completed"), [{"turnId": turn, "payload": {"toolPart": {"body": "one\ntwo\n"}}}]);
    assert_like!(scene.state(), {"turnIds": [turn], "messages": [{}, {"parts": [{"type": "tool"}, {"type": "text"}]}]});
}

#[test]
fn a_review_can_be_interrupted() {
    let scene = Scene::real();
    scene.send("/review scenario:sleep");
    let turn = scene.next("tool.started")["turnId"].take();
    scene.chat().interrupt().done();

    assert_like!(scene.next("turn.completed"), {"turnId": turn, "payload": {"status": "interrupted"}});
    scene.play("hello");
    assert_like!(scene.state(), {"busy": false, "turns": [{"id": turn}, {"status": "completed"}]});
}
