//! Taking back a turn's access, when requests overlap or fail.

use super::rig::*;
use crate::engine::{Choice, Prompt, Setup};

const UPDATE: &str = "thread/settings/update";

fn mode(mode: PermissionMode) -> AccessOptions {
    AccessOptions::new().permission_mode(mode)
}

/// The server's word that a profile is in force.
fn in_force(profile: &str, sandbox: &str) -> Json {
    let settings = json!({
        "approvalPolicy": "on-request", "approvalsReviewer": "user",
        "activePermissionProfile": {"id": profile}, "sandboxPolicy": {"type": sandbox},
    });
    note("thread/settings/updated", json!({"threadSettings": settings}))
}

/// A conversation with the workspace profile, whose turn with full access has been asked for.
fn starting_with_full_access() -> Rig {
    let mut rig = Rig::new();
    rig.feed([in_force(":workspace", "workspaceWrite")]);
    let setup = Setup { choice: Some(Choice::preset(ApprovalPreset::AskForApproval)), ..Setup::default() };
    outcome(rig.host(|it| it.enforce_setup(setup))).unwrap();
    let options = SendOptions::new().access(mode(PermissionMode::FullAccess));
    rig.host(|it| it.send(Prompt::new("wide".into(), options, None))).unwrap();
    rig.feed([in_force(":danger-full-access", "dangerFullAccess")]);
    assert_like!(rig.sent(UPDATE), []);
    assert_eq!(rig.state()["access"]["profile"], ":workspace");
    rig
}

#[test]
fn a_turn_that_starts_before_the_access_is_back_names_the_conversations_own() {
    let mut rig = starting_with_full_access();
    rig.accept_start(TURN);
    rig.send("next");
    rig.feed([turn_completed("completed")]);
    assert_like!(rig.sent("turn/start"), [{"permissions": ":danger-full-access"}, {"permissions": ":workspace"}]);
}

#[test]
fn a_change_of_the_conversations_access_during_the_start_is_not_undone() {
    let mut rig = starting_with_full_access();
    let change = ConversationSettings::new().access(mode(PermissionMode::ReadOnly));
    let changed = rig.host(|it| it.update_settings(change)).unwrap();
    rig.accept_start(TURN);
    rig.feed([in_force(":read-only", "readOnly")]);
    rig.reply(UPDATE, json!({}));
    outcome(changed).unwrap();
    assert_like!(rig.sent(UPDATE), [{"permissions": ":read-only"}, {"permissions": ":read-only"}]);
    assert_eq!(rig.state()["access"]["profile"], ":read-only");
}

#[test]
fn the_access_is_taken_back_after_a_failed_start_and_from_a_forgotten_conversation() {
    let mut rig = starting_with_full_access();
    rig.refuse("turn/start", -32600, "no");
    assert_like!(rig.sent(UPDATE), [{"permissions": ":workspace"}]);

    let mut rig = starting_with_full_access();
    rig.host(|it| it.forget());
    rig.accept_start(TURN);
    assert_like!(rig.sent(UPDATE), [{"permissions": ":workspace"}]);
}

#[test]
fn a_conversation_whose_access_cannot_be_taken_back_is_stopped_and_unloaded() {
    let mut rig = starting_with_full_access();
    rig.accept_start(TURN);
    rig.send("next");
    rig.refuse(UPDATE, -32600, "no");
    assert_like!(rig.sent("turn/interrupt"), [{"turnId": TURN}]);
    rig.feed([turn_completed("interrupted")]);
    assert!(!rig.engine.query(THREAD).is_loaded());
    assert_eq!(rig.sent("turn/start").len(), 1);
}

#[test]
fn a_queued_prompt_whose_access_no_longer_fits_stays_in_the_queue() {
    let mut rig = starting_with_full_access();
    let options = SendOptions::new().access(AccessOptions::new().writable_roots(["/cache"]));
    rig.host(|it| it.send(Prompt::new("next".into(), options, None))).unwrap();
    rig.host(|it| it.update_settings(ConversationSettings::new().access(mode(PermissionMode::ReadOnly)))).unwrap();
    rig.reply(UPDATE, json!({}));
    rig.accept_start(TURN);
    rig.feed([turn_completed("completed")]);
    assert_eq!(rig.sent("turn/start").len(), 1);
    assert_like!(rig.state()["queuedPrompts"], [{"text": "next"}]);
    assert!(rig.state()["error"].as_str().unwrap().contains("writableRoots"));
}
