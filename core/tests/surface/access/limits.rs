//! The user's own limits, and their definition of the sandbox.

use ApprovalPreset::{AskForApproval, FullAccess};
use PermissionMode::{ReadOnly, WorkspaceWrite};

use super::*;

#[test]
fn a_narrower_setting_holds_wherever_it_is_made() {
    let check = |user: &User, surface: Open, options: Option<CreateOptions>, source: &str| {
        let chat = surface.start(options);
        assert_eq!(user.powers(&chat), ["secret"], "{source}");
        assert_eq!((access(&chat).permission_mode, chat.snapshot().approval_preset), (ReadOnly, None), "{source}");
    };
    for config in [READ_ONLY, r#"default_permissions = ":read-only""#] {
        let user = User::with(config);
        check(&user, user.open(|options| options), None, config);
    }
    let (user, setting) = (User::with(FULL), || object(json!({"sandbox_mode": "read-only"})));
    check(&user, user.open(|options| options), Some(CreateOptions::new().config(setting())), "the call");

    let hook = move |_| async move { Ok::<_, Error>(ConversationConfig::new().config(setting())) };
    check(&user, Open(Surface::builder(user.options()).configure(hook).build().unwrap()), None, "a hook");

    let mut options = json!(user.options());
    options["transport"]["env"] = json!(user.lab.env());
    options["transport"]["configOverrides"] = json!([r#"sandbox_mode="read-only""#]);
    check(&user, user.open(|_| serde_json::from_value(options.clone()).unwrap()), None, "an override");

    // With no `cwd`, the conversation works in the server's directory.
    write(&user.lab.workspace().join(".codex/config.toml"), READ_ONLY);
    user.add(TRUSTED);
    options["transport"]["cwd"] = options["cwd"].take();
    options["transport"]["configOverrides"].take();
    check(&user, user.open(|_| serde_json::from_value(options).unwrap()), None, "the project");
}

#[test]
fn the_host_can_name_more_than_the_users_mode_but_not_by_default() {
    let user = User::with(&format!("{READ_ONLY}\napproval_policy = \"never\""));
    let surface = user.open(|options| options);
    assert_eq!(access(&surface.start(None)).approval_mode, ApprovalMode::Never);
    let named = surface.start(preset(AskForApproval));
    assert_eq!((user.powers(&named), access(&named).approval_mode), (vec!["write", "secret"], ApprovalMode::Ask));
}

#[test]
fn what_the_users_profile_denies_is_denied_under_any_access_short_of_full() {
    let everywhere = r#"default_permissions = "mine"
permissions.mine.filesystem = { ":root" = "write", "$WORKSPACE/secret.txt" = "deny" }"#;
    let writes: &[&str] = &["write"];
    for (config, by_default) in [(HIDING, writes), (HIDING_READ_ONLY, &[]), (everywhere, writes)] {
        let user = User::with(config);
        let surface = user.open(|options| options);
        assert_eq!(user.powers(&surface.start(None)), by_default, "{config}");
        let reading = surface.start(CreateOptions::new().permission_mode(ReadOnly));
        assert!(user.powers(&reading).is_empty(), "{config}");
        assert_eq!(user.powers(&wait(reading.fork(preset(AskForApproval))).unwrap()), writes, "{config}");

        let chat = surface.start(preset(FullAccess));
        assert_eq!(user.powers(&chat), ["write", "outside", "secret"], "{config}");
        wait(chat.update_settings(ConversationSettings::new().approval_preset(AskForApproval))).unwrap();
        assert_eq!(user.powers(&chat), writes, "{config}");

        let options: GenerateTextOptions = serde_json::from_value(json!({"tools": "read-only"})).unwrap();
        let text = wait(surface.generate_text("scenario:exec:cat notes.txt secret.txt", options)).unwrap().text;
        assert!(text.contains("two") && !text.contains(SECRET), "{text}");
        drop(surface);
        let surface = user.open(|options| options);
        assert!(user.powers(&surface.load(reading.id())).is_empty(), "{config}");
    }
}

#[test]
fn the_users_definition_of_the_workspace_holds_and_shows_in_the_snapshot() {
    let user = User::with(EXTRA_ROOT);
    let check = |chat: &Conversation| {
        assert_eq!(user.powers(chat), ["write", "outside", "secret"]);
        let ConversationAccess { permission_mode, writable_roots, network, .. } = access(chat);
        assert_eq!((permission_mode, network), (WorkspaceWrite, true));
        assert_eq!(writable_roots, [user.outside.to_str().unwrap()]);
    };
    let surface = user.open(|options| options);
    let (chat, reading) = (surface.start(None), surface.start(CreateOptions::new().permission_mode(ReadOnly)));
    assert_eq!(user.powers(&reading), ["secret"]);
    check(&chat);
    check(&wait(chat.fork(None)).unwrap());
    user.crash(&surface);
    check(&chat);
    drop(surface);

    let surface = user.open(|options| options);
    check(&surface.load(chat.id()));
    assert_eq!(user.powers(&surface.load(reading.id())), ["secret"]);
    assert_eq!(surface.snapshot().conversations.len(), 3);
}

#[test]
fn a_config_of_full_access_counts_only_when_the_host_asks_for_the_configured_access() {
    let user = User::with(&format!("{FULL}\napprovals_reviewer = \"auto_review\""));
    let surface = user.open(|options| options);
    let chat = surface.start(None);
    assert_eq!((user.powers(&chat), chat.snapshot().approval_preset), (vec!["write", "secret"], Some(AskForApproval)));

    let theirs = || CreateOptions::new().use_configured_access(true);
    for chat in [surface.start(theirs()), wait(chat.fork(theirs())).unwrap()] {
        assert_eq!(user.powers(&chat), ["write", "outside", "secret"]);
        assert_eq!(chat.snapshot().approval_preset, Some(FullAccess));
    }
}

#[test]
fn the_configured_access_of_a_user_who_set_none_follows_their_trust() {
    for (config, level) in [("", ReadOnly), (TRUSTED, WorkspaceWrite)] {
        let user = User::with(config);
        let surface = user.open(|options| options.use_configured_access(true));
        assert_eq!(access(&surface.start(None)).permission_mode, level);
        assert_eq!(access(&surface.start(preset(FullAccess))).permission_mode, PermissionMode::FullAccess);
    }
}

#[test]
fn the_configured_access_is_refused_beside_a_preset_or_a_mode() {
    let surface = Surface::new(SurfaceOptions::new().use_configured_access(true).permission_mode(ReadOnly));
    let rig = fake();
    let call = wait(rig.surface.start_conversation(preset(FullAccess).use_configured_access(true)));
    for (error, name) in [(surface.unwrap_err(), "permissionMode"), (call.unwrap_err(), "approvalPreset")] {
        assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(name), "{error}");
    }
}

#[test]
fn moving_to_a_directory_takes_its_limits_and_moving_back_does_not_lift_them() {
    let user = User::with("");
    let strict = user.trusted_project("strict", READ_ONLY);
    let surface = user.open(|options| options);
    let chat = surface.start(None);
    for cwd in [&strict, user.lab.workspace()] {
        wait(chat.load(LoadOptions::new().cwd(cwd))).unwrap();
        assert_eq!(access(&chat).permission_mode, ReadOnly);
        assert!(!user.powers(&chat).contains(&"write"));
    }
}
