//! Access and settings when a conversation comes back, and when a lookup on the way fails.

use ApprovalPreset::{AskForApproval, FullAccess};
use PermissionMode::{ReadOnly, WorkspaceWrite};

use super::*;

/// Stores a conversation as another client would, with a sandbox that the server does not keep on record.
fn stored_by_another_client(user: &User, sandbox: &str) -> String {
    let surface = user.open(|options| options);
    let params = json!({"cwd": user.lab.workspace(), "sandbox": sandbox, "approvalPolicy": "never"});
    let id = wait(surface.request("thread/start", params)).unwrap()["thread"]["id"].as_str().unwrap().to_owned();
    let mut events = surface.events();
    wait(surface.request("turn/start", json!({"threadId": id, "input": [{"type": "text", "text": "Hi"}]}))).unwrap();
    while wait(events.next()).unwrap().event_type() != "turn.completed" {}
    id
}

#[test]
fn a_conversation_reopened_by_a_new_surface_does_not_fall_back_on_a_wider_config() {
    for config in [FULL, r#"default_permissions = ":danger-full-access""#] {
        let user = User::with(config);
        let writing = |options: SurfaceOptions| options.permission_mode(WorkspaceWrite);
        let ours = user.open(writing);
        let chat = ours.start(None);
        wait(chat.run("Hi", None)).unwrap();
        drop(ours);
        let theirs = [(); 2].map(|()| stored_by_another_client(&user, "workspace-write"));

        let surface = user.open(writing);
        for id in [chat.id(), theirs[0].as_str()] {
            assert_eq!(user.powers(&surface.load(id)), ["write", "secret"], "{config}");
        }
        drop(surface);
        let surface = user.open(|options| options);
        wait(surface.select_conversation(&theirs[1])).unwrap();
        assert_eq!(user.powers(&surface.conversation(&theirs[1]).unwrap()), ["write", "secret"], "{config}");
    }
}

#[test]
fn a_goal_that_wakes_on_loading_has_the_right_access_from_its_first_turn() {
    let user = User::with(FULL);
    let id = stored_by_another_client(&user, "workspace-write");
    let surface = user.open(|options| options.permission_mode(ReadOnly));
    let objective = format!("scenario:exec:touch made {}/made\n", user.outside.display());
    let goal = json!({"threadId": id, "objective": objective, "status": "active", "tokenBudget": 1});
    wait(surface.request("thread/goal/set", goal)).unwrap();

    let chat = surface.conversation(&id).unwrap();
    let heard = listen(&chat);
    wait(chat.load(None)).unwrap();
    heard.through(is("turn.completed"));
    assert!(json!(user.lab.requests()).to_string().contains("cannot touch"));
    assert!(!user.outside.join("made").exists() && !user.lab.workspace().join("made").exists());
}

#[test]
fn a_stored_conversation_keeps_its_access_up_to_the_surfaces_and_passes_none_on() {
    let user = User::with("");
    let wide = user.open(|options| options.approval_preset(FullAccess));
    let id = wide.start(None).id().clone();
    drop(wide);

    let surface = user.open(|options| options);
    wait(surface.select_conversation(&id)).unwrap();
    assert_eq!(surface.snapshot().approval_preset, Some(FullAccess));
    assert_eq!(user.powers(&surface.start(None)), ["write", "secret"]);
    drop(surface);

    let surface = user.open(|options| options.permission_mode(ReadOnly));
    wait(surface.select_conversation(&id)).unwrap();
    assert_eq!(user.powers(&surface.conversation(&id).unwrap()), ["secret"]);
    assert_eq!(user.powers(&surface.start(None)), ["secret"]);
}

#[test]
fn a_sub_agent_that_takes_no_settings_can_still_be_loaded() {
    let user = User::with("");
    let first = user.open(|options| options);
    let parent = first.start(CreateOptions::new().model("scripted-agents-v2"));
    wait(parent.run("scenario:subagent-v2", None)).unwrap();
    let children = wait(first.request("thread/list", json!({"parentThreadId": parent.id()}))).unwrap();
    drop(first);

    let surface = user.open(|options| options.permission_mode(ReadOnly));
    surface.load(parent.id());
    let child = surface.load(children["data"][0]["id"].as_str().unwrap());
    assert_eq!((child.snapshot().turns.len(), access(&child).permission_mode), (1, ReadOnly));
}

#[test]
fn a_conversation_whose_profile_the_user_has_deleted_opens_read_only() {
    let user = User::with("");
    let plain = user.config();
    user.add(HIDING);
    let first = user.open(|options| options);
    let chat = first.start(None);
    wait(chat.run("Hi", None)).unwrap();
    drop(first);
    fs::write(user.config_path(), plain).unwrap();

    let surface = user.open(|options| options);
    let chat = surface.load(chat.id());
    assert_eq!((user.powers(&chat), chat.snapshot().error), (vec!["secret"], None));
}

#[test]
fn a_reconnect_keeps_a_change_made_by_a_raw_request_and_ignores_a_limit_lifted_meanwhile() {
    let user = User::with("");
    let plain = user.config();
    user.add(READ_ONLY);
    let surface = user.open(|options| options);
    let (limited, narrowed) = (surface.start(None), surface.start(preset(FullAccess)));
    let heard = listen(&narrowed);
    let update = json!({"threadId": narrowed.id(), "permissions": ":read-only"});
    wait(surface.request("thread/settings/update", update)).unwrap();
    heard.through(is("conversation.settingsChanged"));
    fs::write(user.config_path(), plain).unwrap();
    user.crash(&surface);
    assert_eq!([&limited, &narrowed].map(|chat| user.powers(chat)), [["secret"]; 2]);
}

#[test]
fn instructions_and_config_outlast_a_reconnect_a_compaction_a_fork_and_forgetting() {
    let user = User::with("");
    let surface = user.open(|options| options);
    let last_request_has = |chat: &Conversation| {
        wait(chat.run("Hi", None)).unwrap();
        let request = user.lab.requests().pop().unwrap();
        (request["tools"].to_string().contains("web_search"), request.to_string().contains("Answer in Welsh."))
    };
    assert_eq!(last_request_has(&surface.start(None)), (true, false));

    let options = CreateOptions::new().developer_instructions("Answer in Welsh.");
    let chat = surface.start(options.config(object(json!({"web_search": "disabled"}))));
    let after_compacting = |chat: &Conversation| {
        wait(chat.run("/compact", None)).unwrap();
        last_request_has(chat)
    };
    assert_eq!(last_request_has(&chat), (false, true));
    user.crash(&surface);
    assert_eq!(after_compacting(&chat), (false, true));
    assert_eq!(after_compacting(&wait(chat.fork(None)).unwrap()), (false, true));
    surface.forget_conversation(chat.id()).unwrap();
    user.crash(&surface);
    assert_eq!(after_compacting(&chat), (false, true));
}

/// Makes the fake refuse the next request for `method`, and gives the error of the call that sent it.
fn refused<T: std::fmt::Debug>(fake: &Fake, method: &str, call: impl Future<Output = Result<T>>) -> Error {
    let earlier = fake.received(method);
    fake.hold(method);
    let call = begin(call);
    let request = std::iter::repeat_with(|| fake.expect(method)).find(|it| earlier.iter().all(|old| old.id != it.id));
    fake.unhold(method);
    fake.error(&request.unwrap(), -32603, "the disk is on fire");
    wait(call).unwrap_err()
}

#[test]
fn a_failed_lookup_fails_the_call_with_its_cause_and_leaves_no_conversation() {
    for method in ["permissionProfile/list", "configRequirements/read", "config/read", "thread/settings/update"] {
        let rig = fake_with(|options| options.permission_mode(PermissionMode::FullAccess));
        wait(rig.surface.update_default_settings(ConversationSettings::new().approval_preset(AskForApproval))).unwrap();
        let elsewhere = || CreateOptions::new().cwd(env!("CARGO_TARGET_TMPDIR"));
        let error = refused(&rig.server, method, rig.surface.start_conversation(elsewhere()));
        assert!(error.message.contains(method) && error.message.contains("on fire"), "{error}");
        assert_eq!(rig.surface.snapshot().conversations.len(), 1, "{method}");

        let chat = wait(rig.surface.start_conversation(elsewhere())).unwrap();
        assert_eq!(chat.snapshot().approval_preset, Some(AskForApproval), "{method}");
    }
}

#[test]
fn a_stored_conversation_that_cannot_be_narrowed_takes_no_prompt_until_it_can() {
    let rig = fake_with(|options| options.permission_mode(ReadOnly));
    let wide = json!({"threadId": "history-1", "sandbox": "danger-full-access", "approvalPolicy": "never"});
    wait(rig.surface.request("thread/resume", wide)).unwrap();
    // Once its summary has been read, no other request about it is under way.
    rig.server.expect("thread/read");
    let chat = rig.surface.conversation("history-1").unwrap();
    for method in ["thread/read", "config/read", "thread/settings/update"] {
        let error = refused(&rig.server, method, chat.send_message("Hi", None));
        assert!(error.message.contains("on fire") && rig.server.received("turn/start").is_empty(), "{error}");
    }
    wait(chat.run("Hi", None)).unwrap();
    assert_eq!(access(&chat).permission_mode, ReadOnly);
}
