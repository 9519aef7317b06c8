//! The runs of hooks and the verdicts of the automatic reviewer, as events.

use crate::harness::*;

#[test]
fn each_run_of_a_hook_has_a_start_and_an_end() {
    let hook = |command| json!([{"hooks": [{"type": "command", "command": command, "statusMessage": "Checking"}]}]);
    let hooks =
        json!({"UserPromptSubmit": hook("echo private context"), "PreToolUse": hook("echo not that >&2; exit 2")});
    let config = object(json!({"bypass_hook_trust": true, "hooks": hooks}));
    let scene = Setup::real().create(CreateOptions::new().config(config)).start();
    let turn = scene.play("scenario:exec:true");

    assert_eq!(scene.types(&["hook."]), ["hook.started", "hook.completed", "hook.started", "hook.completed"]);
    let (started, completed) = (scene.all("hook.started"), scene.all("hook.completed"));
    assert_eq!(column(&started, "/payload/run/id"), column(&completed, "/payload/run/id"));
    assert_like!(started[1], {"turnId": turn, "payload": {"run": {"status": "running", "statusMessage": "Checking"}}});
    assert_like!(scene.payloads("hook.completed"), [
        {"run": {"eventName": "userPromptSubmit", "status": "completed", "entries": []}},
        {"run": {"eventName": "preToolUse", "status": "blocked", "entries": [{"kind": "feedback", "text": "not that"}]}},
    ]);
    assert!(scene.lab().requests()[0].to_string().contains("private context"));
}

#[test]
fn the_reviewers_verdicts_name_their_command() {
    let scene = Setup::real().create(CreateOptions::new().approval_preset(ApprovalPreset::ApproveForMe)).start();
    let scene = scene.without_reloading();
    let turns = ["harmless.txt", "risky.txt"].map(|file| scene.play(&format!("scenario:ask:touch {file}")));

    assert!(scene.exists("harmless.txt") && !scene.exists("risky.txt") && scene.types(&["approval."]).is_empty());
    let (started, completed) = (scene.all("autoReview.started"), scene.all("autoReview.completed"));
    assert_eq!(column(&started, "/payload/review/status"), ["inProgress"; 2]);
    assert_eq!(column(&started, "/payload/review/id"), column(&completed, "/payload/review/id"));
    assert_like!(completed, [
        {"turnId": turns[0], "payload": {"review": {"status": "approved", "itemId": scene.parts("tool")[0]["id"]}}},
        {"turnId": turns[1], "payload": {"review": {
            "status": "denied", "riskLevel": "high", "rationale": "Scripted verdict.", "action": {"type": "command"},
        }}},
    ]);
}
