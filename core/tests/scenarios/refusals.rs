//! Calls that fail with a code and a cause, and change nothing.

use ErrorCode::{Busy, InvalidArgument, InvalidState, NotFound, QueueFull};

use crate::harness::*;

/// Asserts that `call` fails with `code` and a message that holds `cause`, and leaves the state as it was.
#[track_caller]
fn refuses<T: std::fmt::Debug>(scene: &Scene, code: ErrorCode, cause: &str, call: impl AsyncFnOnce() -> Result<T>) {
    let state = || (conversation_fields(scene.state()), scene.state()["conversations"].take(), scene.replies());
    let before = state();
    let error = call().refused();
    assert_eq!(error.code, code, "{error}");
    assert!(error.message.contains(cause), "{error}");
    assert_eq!(state(), before);
}

#[test]
fn bad_arguments_never_reach_the_server() {
    let scene = Scene::real();
    let chat = scene.chat();
    let counts = || {
        ["turn/start", "thread/name/set", "thread/goal/set", "thread/settings/update"].map(|it| scene.sent(it).len())
    };
    let before = counts();
    let send = |cause, options: SendOptions| {
        refuses(&scene, InvalidArgument, cause, async || chat.send_message("hi", options).await)
    };
    send("unheard-of", SendOptions::new().model("unheard-of"));
    send("unheard-of", SendOptions::new().reasoning_effort("unheard-of"));
    send("unheard-of", SendOptions::new().skills([SkillRef::new("unheard-of", "/SKILL.md")]));
    send("absolute", SendOptions::new().attachments([Attachment::file("notes.txt")]));
    refuses(&scene, InvalidArgument, "prompt", async || chat.send_message(" \r\n\u{a0}", None).await);
    refuses(&scene, InvalidArgument, "pause", async || chat.send_message("/goal pause", None).await);
    refuses(&scene, InvalidArgument, "title", async || chat.rename(" ").await);
    refuses(&scene, InvalidArgument, "objective", async || chat.set_goal("", None).await);
    refuses(&scene, InvalidArgument, "udget", async || chat.set_goal("Win", 0).await);
    refuses(&scene, InvalidArgument, "unheard-of", async || {
        chat.update_settings(ConversationSettings::new().model_id("unheard-of")).await
    });
    refuses(&scene, InvalidArgument, "prompt", async || scene.surface.generate_text("", None).await);

    assert_eq!(counts(), before);
}

#[test]
fn an_unknown_id_is_not_found() {
    let scene = Scene::real();
    scene.play("hello");
    let (surface, chat, id) = (&scene.surface, scene.chat(), "00000000-0000-7000-8000-000000000000");
    refuses(&scene, NotFound, id, async || surface.resolve_approval(id, ApprovalDecision::Approve, None).await);
    refuses(&scene, NotFound, id, async || surface.respond_to_client_request(ClientRequestResponse::new(id)).await);
    refuses(&scene, NotFound, id, async || chat.delete_queued_prompt(id).await);
    refuses(&scene, NotFound, id, async || chat.update_queued_prompt(id, "hi", None).await);
    refuses(&scene, NotFound, id, async || chat.steer_queued_prompt(id, None, None).await);
    refuses(&scene, NotFound, id, async || chat.delete_turn(id).await);
    for (id, cause) in [(id, id), ("not-an-id", "invalid")] {
        refuses(&scene, NotFound, cause, async || surface.select_conversation(id).await);
        refuses(&scene, NotFound, cause, async || surface.read_conversation_summary(id).await);
        refuses(&scene, NotFound, cause, async || surface.archive_conversation(id).await);
        refuses(&scene, NotFound, cause, async || surface.conversation(id)?.send_message("hi", None).await);
    }
    assert_eq!(surface.snapshot().active_conversation_id.as_deref(), Some(scene.id()));
}

#[test]
fn a_second_answer_is_not_found() {
    let scene = Scene::real();
    scene.send("scenario:approval");
    let approval = scene.next("approval.requested")["payload"]["approval"]["id"].take();
    scene.chat().resolve_approval(text(&approval), ApprovalDecision::Deny, None).done();
    scene.next("turn.completed");
    refuses(&scene, NotFound, text(&approval), async || {
        scene.chat().resolve_approval(text(&approval), ApprovalDecision::Approve, None).await
    });

    scene.send("scenario:question");
    let question = scene.next("clientRequest.requested")["payload"]["request"]["id"].take();
    let respond = async || scene.chat().respond_to_client_request(ClientRequestResponse::new(text(&question))).await;
    respond().done();
    scene.next("turn.completed");
    refuses(&scene, NotFound, text(&question), respond);

    assert_eq!(scene.replies(), [json!({"decision": "decline"}), json!({"answers": {}})]);
    assert_eq!(scene.types(&["approval.resolved", "clientRequest.resolved"]).len(), 2);
}

#[test]
fn an_async_question_needs_an_answer() {
    let scene = Scene::real();
    scene.play("scenario:async-question");
    let id = scene.chat().snapshot().client_requests[0].id().clone();
    let blank = ClientRequestResponse::new(id).payload(ClientRequestAnswer::new().answer("no such question", "Red"));
    refuses(&scene, InvalidArgument, "answer", async || scene.chat().respond_to_client_request(blank).await);
}

#[test]
fn a_decision_that_is_not_offered_is_refused() {
    let scene = Scene::fake();
    let id = scene.ask_approval(json!({"availableDecisions": ["decline"]}));
    refuses(&scene, InvalidArgument, "once", async || {
        scene.chat().resolve_approval(&id, ApprovalDecision::Approve, None).await
    });
}

#[test]
fn a_full_queue_takes_no_more() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started()]);
    (0..100).for_each(|n| scene.send(&n.to_string()));
    refuses(&scene, QueueFull, "100", async || scene.chat().send_message("one more", None).await);
}

#[test]
fn an_action_that_does_not_fit_the_moment_is_refused() {
    let scene = Scene::real();
    let chat = scene.chat();
    refuses(&scene, InvalidState, "turn", async || chat.steer_message("hi", None).await);
    refuses(&scene, InvalidState, "interrupted", async || chat.continue_interrupted_turn().await);

    scene.hold("a");
    refuses(&scene, Busy, "", async || chat.compact().await);
    refuses(&scene, Busy, "", async || chat.start_review(None).await);
    scene.lab().release("a");
    scene.next("turn.completed");
}
