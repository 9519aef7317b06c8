//! Conversations of which nothing is stored.

use std::fs;
use std::path::Path;

use crate::harness::*;

fn ephemeral() -> Scene {
    Setup::real().create(CreateOptions::new().ephemeral(true)).start().without_reloading()
}

/// Whether a file below the directory holds the word.
fn holds(directory: &Path, word: &str) -> bool {
    fs::read_dir(directory).unwrap().flatten().any(|entry| match entry.file_type().unwrap() {
        kind if kind.is_dir() => holds(&entry.path(), word),
        kind if kind.is_file() => String::from_utf8_lossy(&fs::read(entry.path()).unwrap_or_default()).contains(word),
        _ => false,
    })
}

#[test]
fn an_ephemeral_conversation_works_like_any_other_and_is_not_stored() {
    let scene = ephemeral();
    let turn = scene.hold("marmalade");
    scene.send("scenario:write");
    scene.lab().release("marmalade");
    scene.next("turn.completed");
    scene.next("turn.completed");
    assert!(scene.exists("made.txt"));

    scene.chat().rename("Scratch").done();
    scene.surface.refresh_conversations().done();
    scene.chat().select().done();
    assert_like!(scene.state()["conversations"], [{"title": "Scratch", "ephemeral": true, "turnCount": 2}]);
    assert_eq!(scene.chat().read_history().done().messages.len(), 4);
    assert_eq!(scene.chat().read_prompt_history().done().prompts, ["scenario:hold:marmalade", "scenario:write"]);
    assert_like!(scene.surface.list_conversations(None).done(), []);

    let refusals = [
        scene.chat().fork(None).refused(),
        scene.chat().retry_turn(turn).refused(),
        scene.surface.archive_conversation(scene.id()).refused(),
    ];
    assert!(refusals.iter().all(|it| it.code == ErrorCode::InvalidState && it.message.contains("is ephemeral")));

    scene.surface.start_conversation(None).done().run("porridge", None).done();
    let sessions = scene.lab().home().join("sessions");
    assert!(holds(&sessions, "porridge") && !holds(&sessions, "marmalade"));
}

#[test]
fn an_ephemeral_conversation_ends_with_the_server_and_its_transcript_stays() {
    let scene = ephemeral().diagnosing("load_failed");
    let turn = scene.hold("cut");
    scene.send("queued");
    scene.lab().kill();
    assert_like!(scene.next("turn.completed"), {"turnId": turn, "payload": {"status": "interrupted"}});
    scene.surface.connect().done();

    let error = scene.chat().send_message("hello", None).refused();
    assert_eq!(error.code, ErrorCode::InvalidState);
    assert!(error.message.contains("is ephemeral"), "{error}");
    assert_like!(scene.payloads("conversation.diagnostic"), [{"code": "load_failed"}]);
    assert_eq!(
        outline(&json!(scene.chat().read_history().done().messages)),
        ["user: scenario:hold:cut", "assistant: Working"]
    );
    assert_like!(scene.state(), {"busy": false, "queuedPrompts": [{"text": "queued"}]});

    scene.surface.delete_conversation(scene.id()).done();
    assert_like!(scene.payloads("conversation.summaryRemoved"), [{"reason": "deleted"}]);
}

#[test]
fn forgetting_an_ephemeral_conversation_ends_its_work() {
    let scene = ephemeral();
    scene.send("scenario:sleep");
    scene.next("tool.updated");
    scene.surface.forget_conversation(scene.id()).unwrap();

    assert_like!(scene.payloads("conversation.summaryRemoved"), [{"reason": "deleted"}]);
    for method in ["turn/interrupt", "thread/backgroundTerminals/clean", "thread/unsubscribe"] {
        assert_like!(scene.sent(method), [{"threadId": scene.id()}]);
    }
    assert_like!(scene.surface.snapshot().conversations, []);
}

#[test]
fn an_ephemeral_fork_knows_its_sources_turns_and_leaves_them_alone() {
    let scene = Scene::real().without_reloading();
    scene.play("remember marmalade");
    let aside = scene.chat().fork(CreateOptions::new().ephemeral(true)).done();
    aside.run("aside", None).done();

    assert!(scene.lab().requests().pop().unwrap().to_string().contains("remember marmalade"));
    assert_eq!(scene.outline_of(aside.id()), ["user: aside", "assistant: OK."]);
    assert_like!(scene.surface.list_conversations(None).done(), [{"id": scene.id()}]);
}

#[test]
fn the_sub_agent_of_an_ephemeral_conversation_can_be_answered() {
    let scene = ephemeral();
    scene.send("scenario:subagent:approval");
    let asked = scene.find("an approval", |event| event["type"] == "approval.requested");
    let summary = scene.find("its summary", |event| event["payload"]["summary"]["id"] == asked["conversationId"]);
    assert_like!(summary["payload"]["summary"], {"parentConversationId": scene.id(), "ephemeral": true});

    scene.surface.resolve_approval(text(&asked["payload"]["approval"]["id"]), ApprovalDecision::Approve, None).done();
    scene.next("turn.completed");
    assert!(scene.exists("approved.txt"));
}
