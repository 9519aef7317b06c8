//! Approvals and presets.

use ApprovalDecision::{Approve, Deny};

use crate::harness::*;

/// Waits for the next approval, answers it and returns it.
fn answer(scene: &Scene, decision: ApprovalDecision, scope: ApprovalScope) -> Json {
    let approval = scene.next("approval.requested")["payload"]["approval"].take();
    scene.chat().resolve_approval(text(&approval["id"]), decision, scope).done();
    approval
}

fn read_only() -> Scene {
    let access = CreateOptions::new().permission_mode(PermissionMode::ReadOnly).approval_mode(ApprovalMode::Ask);
    Setup::real().create(access).start()
}

#[test]
fn a_command_waits_for_each_approval() {
    let scene = Scene::real();
    scene.send("scenario:approval:2");
    let first = scene.next("approval.requested")["payload"]["approval"].take();

    assert_like!(first, {
        "kind": "command", "title": "Run command", "description": "Write a file?", "conversationId": scene.id(),
        "itemId": scene.parts("tool")[0]["id"], "allowedScopes": ["once", "session"], "canDeny": true,
    });
    assert!(text(&first["command"]).contains("touch approved.txt") && !scene.exists("approved.txt"));
    assert_like!(scene.state(), {"busy": true, "approvals": [first]});

    scene.surface.resolve_approval(text(&first["id"]), Approve, None).done();
    let second = answer(&scene, Approve, ApprovalScope::Once);
    scene.next("turn.completed");

    let resolved = |approval: &Json| json!({"origin": "action", "payload": {"approval": approval, "decision": "approve", "scope": "once", "reason": "host"}});
    assert_like!(scene.all("approval.resolved"), [resolved(&first), resolved(&second)]);
    assert!(scene.exists("approved.txt"));
    assert_eq!(scene.outline()[1], "assistant: <command completed> | <command completed> | Done.");
    assert_like!(scene.state(), {"busy": false, "approvals": []});
}

#[test]
fn an_approval_for_the_session_covers_the_same_command_again() {
    let scene = Scene::real();
    scene.send("scenario:approval:2");
    answer(&scene, Approve, ApprovalScope::Session);
    scene.next("turn.completed");

    assert_eq!(scene.types(&["approval."]), ["approval.requested", "approval.resolved"]);
    assert_eq!(scene.outline()[1], "assistant: <command completed> | <command completed> | Done.");
}

#[test]
fn the_turn_goes_on_after_a_denial() {
    let scene = Scene::real();
    scene.send("scenario:approval");
    answer(&scene, Deny, ApprovalScope::Once);

    assert_like!(scene.next("turn.completed"), {"payload": {"status": "completed"}});
    assert!(!scene.exists("approved.txt"));
    assert_eq!(scene.outline()[1], "assistant: <command failed> | Done.");
}

#[test]
fn other_work_goes_on_while_an_approval_waits_and_an_interrupt_withdraws_it() {
    let scene = Scene::real();
    scene.send("scenario:approval");
    scene.next("approval.requested");
    let other = scene.surface.start_conversation(None).done();
    assert_eq!(other.run("hello", None).done().text, "OK.");
    scene.send("next");
    scene.chat().interrupt().done();

    assert_like!(scene.next("turn.completed"), {"payload": {"status": "interrupted"}});
    assert_like!(scene.next("turn.completed"), {"payload": {"status": "completed"}});
    assert_like!(scene.payloads("approval.resolved"), [{"reason": "server", "decision": null, "scope": null}]);
    assert!(!scene.exists("approved.txt"));
    assert_eq!(scene.outline()[1..], ["assistant: <command failed>", "user: next", "assistant: OK."]);
    assert_like!(scene.state(), {"busy": false, "approvals": []});
}

#[test]
fn a_patch_approval_names_the_part_that_holds_its_changes() {
    let scene = read_only();
    scene.send("scenario:patch-many");
    let approval = answer(&scene, Approve, ApprovalScope::Once);
    scene.next("turn.completed");

    assert_like!(approval, {"kind": "file-change", "title": "Apply file changes", "allowedScopes": null});
    assert_like!(scene.parts("tool"), [{"id": approval["itemId"], "status": "completed", "input": {"changes": [{}, {}]}}]);
    assert!(scene.exists("z.txt"));
}

#[test]
fn a_denied_patch_fails_its_file_activity() {
    let scene = read_only();
    scene.send("scenario:patch-many");
    answer(&scene, Deny, ApprovalScope::Once);
    scene.next("turn.completed");

    assert_eq!(column(&scene.payloads("file.activity"), "/status"), ["running", "running", "failed", "failed"]);
    assert_eq!(scene.outline()[1], "assistant: <fileChange failed> | Done.");
    assert!(!scene.exists("z.txt"));
}

#[test]
fn permissions_are_granted_as_asked_or_not_at_all() {
    let scene = read_only();
    let sub = scene.path("sub");
    for (decision, scope) in
        [(Deny, ApprovalScope::Once), (Approve, ApprovalScope::Once), (Approve, ApprovalScope::Session)]
    {
        scene.send("scenario:permissions");
        assert_like!(answer(&scene, decision, scope), {
            "kind": "permissions", "description": "Write",
            "requestedPermissions": [{"kind": "filesystem", "access": "write", "path": sub}],
        });
        scene.next("turn.completed");
    }

    assert_like!(scene.replies(), [
        {"scope": "turn", "permissions": {"fileSystem": null, "network": null}},
        {"scope": "turn", "permissions": {"fileSystem": {"write": [sub]}}},
        {"scope": "session", "permissions": {"fileSystem": {"write": [sub]}}},
    ]);
    assert!(scene.parts("tool").is_empty());
}

#[test]
fn presets_reach_the_server_and_full_access_asks_nothing() {
    let scene = Scene::real();
    let presets = ["ask-for-approval", "approve-for-me", "full-access"];
    assert_like!(scene.state(), {"approvalPreset": presets[0], "approvalPresets": presets});
    assert_like!(scene.sent("thread/start"), [{"approvalPolicy": "on-request", "approvalsReviewer": "user", "permissions": ":read-only"}]);

    for preset in [ApprovalPreset::ApproveForMe, ApprovalPreset::FullAccess] {
        scene.chat().update_settings(ConversationSettings::new().approval_preset(preset)).done();
    }
    scene.play("scenario:write");

    assert_like!(scene.sent("thread/settings/update"), [
        {"approvalPolicy": "on-request", "approvalsReviewer": "user", "permissions": ":workspace"},
        {"approvalPolicy": "on-request", "approvalsReviewer": "auto_review", "permissions": ":workspace"},
        {"approvalPolicy": "never", "approvalsReviewer": "user", "permissions": ":danger-full-access"},
    ]);
    assert_eq!(column(&scene.payloads("conversation.settingsChanged"), "/approvalPreset"), presets[1..]);
    assert!(scene.exists("made.txt") && scene.types(&["approval."]).is_empty());
}

#[test]
fn archiving_resolves_a_pending_approval() {
    let scene = Scene::real();
    scene.send("scenario:approval");
    scene.next("approval.requested");
    scene.surface.archive_conversation(scene.id()).done();

    assert_eq!(
        scene.types(&["approval.resolved", "conversation.summaryRemoved"]),
        ["approval.resolved", "conversation.summaryRemoved"]
    );
    assert!(!scene.exists("approved.txt"));
}

#[test]
fn older_approval_methods_get_older_replies() {
    let scene = Scene::fake();
    let ids = json!({"conversationId": scene.id(), "callId": "call"});
    let command = json!({"command": ["touch", "a"], "cwd": "/", "parsedCmd": []});
    scene.puppet().request("execCommandApproval", merged(&ids, command));
    scene.puppet().request("applyPatchApproval", merged(&ids, json!({"fileChanges": {}, "grantRoot": "/out"})));
    scene.settle();

    assert_like!(answer(&scene, Approve, ApprovalScope::Session), {"command": "touch a", "itemId": "call", "turnId": null});
    assert_like!(scene.state(), {"busy": true});
    assert_like!(answer(&scene, Deny, ApprovalScope::Once), {"kind": "file-change", "description": "Allow writing under /out"});
    assert_like!(scene.replies(), [{"decision": "approved_for_session"}, {"decision": {"denied": {}}}]);
    assert_like!(scene.state(), {"busy": false, "turns": []});
}

#[test]
fn a_closed_thread_resolves_its_approval_and_keeps_its_messages() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started(), scene.delta("m", "Hi")]);
    scene.ask_approval(json!({}));
    scene.feed([frames::notification("thread/closed", json!({"threadId": scene.id()}))]);

    assert_like!(scene.payloads("approval.resolved"), [{"reason": "conversation_closed", "decision": "deny", "scope": "once"}]);
    assert_like!(scene.state(), {"busy": false, "approvals": [], "messages": [{"parts": [{"text": "Hi"}]}]});
}

#[test]
fn a_handler_that_compares_the_bare_command_approves_that_command_alone() {
    let scene = Scene::real();
    for (command, runs) in
        [("touch made; touch more", false), ("touch made && echo \"it's\" $HOME", false), ("touch made", true)]
    {
        let handlers =
            RunHandlers::new().on_approval(async |approval: Approval| match approval.bare_command.as_deref() {
                Some("touch made") => ApprovalDecision::Approve,
                _ => ApprovalDecision::Deny,
            });
        scene.chat().run_with(format!("scenario:ask:{command}"), None, handlers).done();
        assert_like!(scene.next("approval.requested")["payload"]["approval"], {"bareCommand": command});
        assert_eq!(scene.exists("made"), runs, "{command}");
    }
}

#[test]
fn typing_into_a_terminal_does_not_pass_for_its_command() {
    let scene = Scene::fake().beyond_the_schema();
    scene.feed([scene.turn_started()]);
    scene.ask_approval(json!({"kind": "writeStdin", "command": "/bin/bash -c 'npm test'"}));
    assert_like!(scene.state()["approvals"], [{"bareCommand": null}]);
}

#[test]
fn a_file_change_shows_its_paths_and_its_diff() {
    let options = CreateOptions::new().approval_mode(ApprovalMode::Ask).permission_mode(PermissionMode::ReadOnly);
    let scene = Setup::real().create(options).start();
    let handlers = RunHandlers::new().on_approval(async |_| ApprovalDecision::Approve);
    scene.chat().run_with("scenario:patch", None, handlers).done();

    let (new, moved) = (scene.path("new.txt"), scene.path("moved.txt"));
    assert_like!(scene.payloads("approval.requested"), [
        {"approval": {"paths": [new], "diff": format!("--- /dev/null\n+++ {new}\n@@ -0,0 +1,1 @@\n+alpha\n")}},
        {"approval": {"paths": [new], "diff": format!("--- {new}\n+++ {new}\n@@ -1 +1 @@\n-alpha\n+beta\n")}},
        {"approval": {"paths": [new, moved], "diff": format!("--- {new}\n+++ {moved}\n@@ -1 +1 @@\n-beta\n+pi\n")}},
        {"approval": {"paths": [moved], "diff": format!("--- {moved}\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-pi\n")}},
    ]);
}
