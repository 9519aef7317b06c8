//! Releasing idle conversations.

use std::sync::{Arc, Mutex};

use crate::harness::*;

/// The server unloads a conversation as soon as nobody follows it, and not a minute later.
fn releasing() -> Setup {
    let lab = LabOptions { config: vec!["thread_unload_delay_secs = 0".into()], ..LabOptions::default() };
    Setup::lab(lab).surface(|options| options.release_idle_after_ms(1_u64).conversation_limit(1_usize))
}

fn is_release(event: &Json) -> bool {
    event["type"] == "conversation.historyReplaced" && event["payload"]["reason"] == "released"
}

fn await_release(scene: &Scene, id: &str) {
    let after = scene
        .log()
        .iter()
        .rfind(|it| it["conversationId"] == id && it["type"] == "turn.completed")
        .map(|it| it["seq"].as_u64());
    scene.find("the release", |it| is_release(it) && it["conversationId"] == id && Some(it["seq"].as_u64()) > after);
}

/// Starts a conversation, which takes the selection from the one before it.
fn start(scene: &Scene, options: CreateOptions) -> Conversation {
    scene.surface.start_conversation(options).done()
}

#[test]
fn a_released_conversation_leaves_the_server_and_the_list_and_comes_back_as_it_was() {
    let contexts = Arc::<Mutex<Vec<Option<Json>>>>::default();
    let seen = contexts.clone();
    let setup = releasing().host(|host| {
        host.tool(ToolDefinition::new("lookup", "Looks up a key", json!({"type": "object"})), move |call| {
            seen.lock().unwrap().push(call.extension_context);
            Ok::<_, String>("42")
        })
    });
    let scene = setup.connect().without_reloading();
    let (closed, closings) = std::sync::mpsc::channel();
    let only_closings = NotificationOptions::new().methods(["thread/closed"]);
    scene.surface.on_notification(move |note| drop(closed.send(note.params["threadId"].clone())), only_closings);
    let options = CreateOptions::new().extension_context(json!("mine")).developer_instructions("Say marmalade.");
    let chat = start(&scene, options.permission_mode(PermissionMode::FullAccess));
    chat.run("scenario:text", None).done();
    chat.update_settings(ConversationSettings::new().reasoning_effort("low")).done();
    let before = chat.snapshot();
    let blank = start(&scene, CreateOptions::new().model("scripted-code-mode"));
    start(&scene, CreateOptions::new());

    for released in [&chat, &blank] {
        await_release(&scene, released.id());
        scene
            .find("its removal", |it| it["conversationId"] == **released.id() && it["payload"]["reason"] == "unlisted");
    }
    let mut unloaded = std::iter::repeat_with(|| closings.recv_timeout(DEADLINE).unwrap());
    unloaded.by_ref().filter(|id| *id == **chat.id() || *id == **blank.id()).take(2).for_each(drop);
    assert!(chat.snapshot().messages.is_empty());

    let _watching = [&chat, &blank].map(|handle| handle.on_event(|_| {}));
    assert_eq!(chat.run("scenario:dynamic-tool", None).done().status, TurnStatus::Completed);
    assert_eq!(*contexts.lock().unwrap(), [Some(json!("mine"))]);
    assert_like!(scene.sent("thread/resume").pop().unwrap(), {"developerInstructions": "Say marmalade."});
    let after = chat.snapshot();
    assert_eq!((&after.access, &after.selected_reasoning_effort), (&before.access, &before.selected_reasoning_effort));
    assert_eq!(
        Vec::from_iter(after.messages[..2].iter().map(|it| it.text())),
        ["scenario:text", &before.messages[1].text()]
    );
    assert_eq!(blank.run("hello", None).done().text, "OK.");
    assert_eq!(blank.snapshot().selected_model_id.as_deref(), Some("scripted-code-mode"));
}

#[test]
fn what_is_in_use_is_not_released() {
    let scene = releasing().connect().without_reloading();
    let playing = |prompt: &str, awaited: &str, options| {
        let chat = start(&scene, options);
        chat.send_message(prompt, None).done();
        scene.find(awaited, |event| event["type"] == awaited && event["conversationId"] == **chat.id());
        chat
    };
    let running = playing("scenario:hold:one", "message.delta", CreateOptions::new());
    playing("scenario:approval", "approval.requested", CreateOptions::new());
    playing("scenario:async-question", "turn.completed", CreateOptions::new());
    playing("hello", "turn.completed", CreateOptions::new().ephemeral(true));
    let watched = playing("hello", "turn.completed", CreateOptions::new());
    let listener = watched.on_event(|_| {});
    let idle = playing("hello", "turn.completed", CreateOptions::new());
    playing("hello", "turn.completed", CreateOptions::new());

    await_release(&scene, idle.id());
    let released =
        || Vec::from_iter(scene.log().into_iter().filter(is_release).map(|mut it| it["conversationId"].take()));
    assert_eq!(released(), [idle.id().as_str()]);
    listener.unsubscribe();
    await_release(&scene, watched.id());
    scene.lab().release("one");
    await_release(&scene, running.id());
    assert_eq!(released().len(), 3);
}

#[test]
fn a_sub_agent_keeps_its_parent_and_then_goes_after_it() {
    let scene = releasing().connect().without_reloading();
    let parent = start(&scene, CreateOptions::new().model("scripted-agents-v2"));
    parent.run("scenario:subagent-detached:child", None).done();
    let child = scene.find("the sub-agent", |it| it["payload"]["delta"] == "Working")["conversationId"].take();
    scene.find("its summary", |it| it["payload"]["summary"]["parentConversationId"] == **parent.id());
    let idle = start(&scene, CreateOptions::new());
    start(&scene, CreateOptions::new());
    await_release(&scene, idle.id());
    assert!(!parent.snapshot().messages.is_empty());

    scene.lab().release("child");
    await_release(&scene, text(&child));
    let requests = scene.sent("thread/unsubscribe");
    let left = column(&requests, "/threadId");
    assert_eq!(left[left.len() - 2..], [parent.id().as_str(), text(&child)]);
}

#[test]
fn a_released_sub_agent_that_is_given_work_is_followed_again() {
    let scene = Setup::fake().surface(|options| options.release_idle_after_ms(1_u64)).connect();
    let thread = merged(&frames::thread("history-0", "/"), json!({"parentThreadId": "parent"}));
    let started = frames::notification("thread/started", json!({"thread": thread}));
    scene.feed([
        started,
        frames::turn_started("history-0", "t"),
        frames::turn_completed("history-0", "t", "completed"),
    ]);
    await_release(&scene, "history-0");
    scene.feed([frames::status("history-0", "active")]);
    assert_eq!(scene.puppet().expect("thread/resume").params["threadId"], "history-0");
}

#[test]
fn a_slow_action_keeps_its_conversation_and_a_resume_waits_for_the_server_to_finish_unloading() {
    let scene = Setup::fake().surface(|options| options.release_idle_after_ms(1_u64)).connect();
    let [slow, idle] = ["history-1", "history-2"].map(|id| scene.surface.conversation(id).unwrap());
    scene.answering(
        "thread/name/set",
        || slow.rename("Slow").done(),
        |puppet, request| {
            idle.load(None).done();
            await_release(&scene, idle.id());
            assert_eq!(slow.snapshot().messages.len(), 2);
            puppet.answer(request);
        },
    );
    await_release(&scene, slow.id());

    let closing = "thread history-1 is closing; retry thread/resume after the thread is closed";
    let history = scene.answering(
        "thread/resume",
        || slow.read_history().done(),
        |puppet, request| puppet.error(request, -32600, closing),
    );
    assert_eq!(history.messages.len(), 2);
    assert!(Surface::new(SurfaceOptions::new().release_idle_after_ms(0_u64)).is_err());
}
