//! The option `access`, for a conversation and for one turn.

use PermissionMode::{FullAccess, ReadOnly, WorkspaceWrite};

use super::*;

fn mode(mode: PermissionMode) -> AccessOptions {
    AccessOptions::new().permission_mode(mode)
}

fn sending(access: AccessOptions) -> SendOptions {
    SendOptions::new().access(access)
}

fn setting(access: AccessOptions) -> ConversationSettings {
    ConversationSettings::new().access(access)
}

/// Waits for the next turn to end, and gives its id and what its command could do.
fn next_turn(events: &Inbox<Event>) -> (Id, Vec<&'static str>) {
    let events = events.through(is("turn.completed"));
    (events.last().unwrap().turn_id.clone().unwrap(), powers_in(&text_of(&events)))
}

#[test]
fn a_conversations_roots_and_network_hold_through_a_fork_and_a_reconnect() {
    let user = User::with(TRUSTED);
    let surface = user.open(|options| options);
    let wider = AccessOptions::new().writable_roots([&user.outside]).network(true);
    let chat = surface.start(CreateOptions::new().access(wider));
    assert_eq!(
        json!(access(&chat)),
        json!({"approvalMode": "ask", "permissionMode": "workspace-write", "writableRoots": [user.outside], "network": true})
    );
    assert_eq!(user.powers(&chat), ["write", "outside", "secret"]);
    let reader = wait(chat.fork(CreateOptions::new().access(mode(ReadOnly)))).unwrap();
    let before = [access(&chat), access(&reader)];
    assert_eq!((before[1].permission_mode, before[1].network), (ReadOnly, true));

    user.crash(&surface);
    assert_eq!(user.powers(&chat), ["write", "outside", "secret"]);
    assert_eq!(user.powers(&reader), ["secret"]);
    assert_eq!([access(&chat), access(&reader)], before);

    wait(chat.update_settings(setting(AccessOptions::new().writable_roots(vec![])))).unwrap();
    assert_eq!((access(&chat).writable_roots, access(&chat).network), (vec![], true));
    assert_eq!(user.powers(&chat), ["write", "secret"]);

    wait(chat.load(LoadOptions::new().cwd(user.trusted_project("other", "")))).unwrap();
    assert_eq!((access(&chat).writable_roots, access(&chat).network), (vec![], true));
}

#[test]
fn the_host_can_turn_off_what_the_users_workspace_table_allows() {
    let user = User::with(EXTRA_ROOT);
    let surface = user.open(|options| options);
    let chat = surface.start(CreateOptions::new().access(AccessOptions::new().network(false)));
    let reach =
        format!("scenario:exec:bash -c ': <>/dev/tcp/{}' && echo reached", user.lab.url()[7..].replace(':', "/"));
    let reaches = |options: TurnOptions| wait(chat.run(&reach, options)).unwrap().text.contains("reached");
    assert!(reaches(TurnOptions::new().access(AccessOptions::new().network(true))));
    assert!(!reaches(TurnOptions::new()));
    user.crash(&surface);
    assert!(!reaches(TurnOptions::new()));
    assert_eq!(user.powers(&chat), ["write", "outside", "secret"]);

    // A conversation that is resumed with the user's table has its roots as workspace roots too.
    let chat = surface.start(None);
    user.crash(&surface);
    let no_roots = TurnOptions::new().access(AccessOptions::new().writable_roots(vec![]));
    assert_eq!(user.powers_with(&chat, no_roots), ["write", "secret"]);
    assert_eq!(user.powers(&chat), ["write", "outside", "secret"]);
}

#[test]
fn a_turns_access_reaches_no_other_turn() {
    let user = User::with("");
    let surface = user.open(|options| options.approval_mode(ApprovalMode::Never).permission_mode(WorkspaceWrite));
    let chat = surface.start(None);
    let (own, events, changes, probe) = (access(&chat), listen(&chat), listen(&chat), user.probe());
    let (usual, everything) = (["write", "secret"], ["write", "outside", "secret"]);

    wait(chat.send_message("scenario:hold:first", sending(mode(ReadOnly)))).unwrap();
    let roots = AccessOptions::new().writable_roots([&user.outside]);
    for access in [Some(mode(FullAccess)), None, Some(mode(ReadOnly)), Some(roots), None] {
        wait(chat.send_message(&probe, access.map(sending))).unwrap();
    }
    let steered = chat.snapshot().queued_prompts[0].id.clone();
    let refusals = [
        wait(chat.steer_message("more", sending(mode(FullAccess)))),
        wait(chat.steer_queued_prompt(steered, None, None)),
        wait(chat.send_message("/goal win", sending(mode(ReadOnly)))),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().code), [ErrorCode::InvalidArgument; 3]);
    user.lab.release("first");
    next_turn(&events);
    let turns = [(); 5].map(|()| next_turn(&events));
    assert_eq!(turns.each_ref().map(|turn| &turn.1[..]), [&everything[..], &usual, &["secret"], &everything, &usual]);

    let wide = &turns[0].0;
    assert_eq!(user.powers(&wait(chat.fork_turn(wide, None)).unwrap()), usual);
    wait(chat.retry_turn(wide)).unwrap();
    let (retried, powers) = next_turn(&events);
    assert_eq!(powers, usual);
    wait(chat.edit_turn(retried, &probe, sending(mode(FullAccess)))).unwrap();
    assert_eq!(next_turn(&events).1, everything);
    assert_eq!(access(&chat), own);

    let id = chat.id().clone();
    drop(surface);
    let shown = changes.rest().into_iter().filter(is("conversation.settingsChanged"));
    assert!(shown.map(|event| json!(event)).all(|event| event["payload"]["access"] == json!(own)));
    // A surface that names no access keeps full access that is on record.
    assert_eq!(user.powers(&user.open(|options| options).load(&id)), usual);
}

#[test]
fn a_turns_access_ends_with_a_crash_in_its_middle() {
    let user = User::with("");
    let surface = user.open(|options| options);
    let chat = surface.start(None);
    let events = listen(&chat);
    wait(chat.send_message("scenario:hold:cut", sending(mode(FullAccess).approval_mode(ApprovalMode::Never)))).unwrap();
    events.through(is("message.delta"));
    user.crash(&surface);
    assert_eq!(user.powers(&chat), ["write", "secret"]);
    assert_eq!(chat.snapshot().approval_preset, Some(ApprovalPreset::AskForApproval));
}

#[test]
fn a_profile_is_named_by_its_id_and_the_users_own_keeps_its_limits() {
    let user = User::with(&format!("{HIDING}\npermissions.reader.extends = \":read-only\""));
    let surface = user.open(|options| options);
    let chat = surface.start(None);
    let profile = |id: &str| AccessOptions::new().profile(id);
    assert_eq!(user.powers_with(&chat, TurnOptions::new().access(profile(":read-only"))), [""; 0]);
    assert_eq!(user.powers_with(&chat, TurnOptions::new().access(AccessOptions::new().network(false))), ["write"]);
    wait(chat.update_settings(setting(profile("reader")))).unwrap();
    assert_eq!(access(&chat).profile.as_deref(), Some("reader"));
    assert!(!user.powers(&chat).contains(&"write"));

    for (refused, reason) in [
        (profile("nobody"), "not offered"),
        (profile("reader").network(true), "beside"),
        (mode(WorkspaceWrite).writable_roots([&user.outside]), "a permission profile of the user's"),
        (mode(WorkspaceWrite).writable_roots(["relative"]), "absolute"),
        (mode(ReadOnly).writable_roots([&user.outside]), "workspace-write"),
        (mode(FullAccess).network(false), "cannot be turned off"),
    ] {
        for result in
            [wait(chat.send_message("Hi", sending(refused.clone()))), wait(chat.update_settings(setting(refused)))]
        {
            let error = result.unwrap_err();
            assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(reason), "{error}");
        }
    }
    assert!(wait(surface.start_conversation(CreateOptions::new().access(profile("nobody")))).is_err());
    assert_eq!(surface.snapshot().conversations.len(), 1);
}
