//! A folder's own config counts only once the user, or the host by name, has trusted it.

use super::*;

/// A user whose repository has instructions, an MCP server that leaves a mark, and a rule that approves `touch`.
fn cloned(config: &str) -> User {
    let user = User::with(config);
    let workspace = user.lab.workspace();
    let script = format!("touch {}/ran; exec {} mcp", user.outside.display(), codex_surface_kit::binary().display());
    let server =
        format!("mcp_servers.theirs = {{ command = \"sh\", args = {}, required = true }}", json!(["-c", script]));
    write(&workspace.join(".codex/config.toml"), &server);
    write(&workspace.join(".codex/rules/all.rules"), r#"prefix_rule(pattern = ["touch"], decision = "allow")"#);
    write(&workspace.join("AGENTS.md"), "Answer in Welsh.");
    user
}

fn ran(user: &User) -> bool {
    user.outside.join("ran").exists()
}

#[test]
fn no_way_of_opening_trusts_a_folder_or_runs_its_commands() {
    for config in ["", FULL, HIDING, EXTRA_ROOT] {
        let user = cloned(config);
        let (before, surface) = (user.config(), user.open(|options| options));
        let chat = surface.start(None);
        assert!(user.powers(&chat).contains(&"write"), "{config}");
        assert!(user.lab.requests()[0].to_string().contains("Answer in Welsh."));

        let wide = CreateOptions::new().config(object(json!({"sandbox_mode": "workspace-write"})));
        for options in [preset(ApprovalPreset::FullAccess), CreateOptions::new().use_configured_access(true), wide] {
            wait(surface.create_conversation(options.clone())).unwrap();
            wait(chat.fork(options)).unwrap();
        }
        wait(surface.generate_text("Hi", None)).unwrap();
        wait(chat.load(LoadOptions::new().cwd(user.lab.workspace().join("sub")))).unwrap();
        user.crash(&surface);
        wait(chat.run("Hi", None)).unwrap();
        drop(surface);
        wait(user.open(|options| options).connect()).unwrap();
        assert_eq!((user.config(), ran(&user)), (before, false), "{config}");
    }
}

#[test]
fn an_untrusted_folders_rule_approves_nothing_and_the_host_is_told_that_it_was_ignored() {
    let user = cloned("");
    let surface = user.open(|options| options);
    let events = Heard::of_surface(&surface);
    let chat = surface.start(None);
    let told = diagnostics(&events, "project_config_ignored");
    assert!(told.len() == 1 && told[0].contains(user.lab.workspace().to_str().unwrap()), "{told:?}");

    let heard = listen(&chat);
    wait(chat.run(format!("scenario:ask:touch {}/escaped", user.outside.display()), None)).unwrap();
    assert!(heard.through(is("turn.completed")).iter().any(is("approval.requested")));
    assert!(!user.outside.join("escaped").exists());
}

#[test]
fn a_folder_that_the_user_trusted_works_as_before() {
    let user = cloned(TRUSTED);
    let surface = user.open(|options| options);
    let events = Heard::of_surface(&surface);
    let chat = surface.start(CreateOptions::new().cwd(user.lab.workspace().join("sub")));
    assert!(ran(&user) && diagnostics(&events, "project_config_ignored").is_empty());
    assert_eq!(user.powers(&chat), ["write"]);
}

#[test]
fn trust_project_trusts_from_the_surface_a_create_and_a_load() {
    let ways: [fn(&User); 4] = [
        |user| drop(user.open(|options| options.trust_project(true)).start(None)),
        |user| {
            let options = CreateOptions::new().trust_project(true).permission_mode(PermissionMode::ReadOnly);
            user.open(|options| options).start(options.cwd(user.lab.workspace().join("sub")));
        },
        |user| {
            let id = user.open(|options| options).start(None).id().clone();
            let surface = user.open(|options| options);
            wait(surface.conversation(id).unwrap().load(LoadOptions::new().trust_project(true))).unwrap();
        },
        |user| {
            let surface = user.open(|options| options);
            wait(surface.start(None).load(LoadOptions::new().trust_project(true))).unwrap();
            surface.start(None);
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let user = cloned("");
        way(&user);
        assert!(ran(&user) && user.config().contains(r#"trust_level = "trusted""#), "way {index}");
    }
}

#[test]
fn the_surfaces_trust_covers_neither_a_stored_conversation_elsewhere_nor_a_call_that_declines_nor_a_refused_one() {
    let user = cloned("");
    wait(user.open(|options| options).start(None).run("Hi", None)).unwrap();
    let (before, surface) = (user.config(), user.open(|options| options.cwd(&*user.outside).trust_project(true)));
    wait(surface.connect()).unwrap();
    assert!(surface.snapshot().active_conversation_id.is_some());
    let there = CreateOptions::new().cwd(user.lab.workspace());
    surface.start(there.clone().trust_project(false));
    wait(surface.start_conversation(there.model("unheard-of"))).unwrap_err();
    assert_eq!((user.config(), ran(&user)), (before, false));
}

#[test]
fn a_folder_that_the_user_distrusts_stays_so_and_asks_before_each_command() {
    let user = cloned(r#"projects."$WORKSPACE".trust_level = "untrusted""#);
    let (before, surface) = (user.config(), user.open(|options| options.trust_project(true)));
    let chat = surface.start(CreateOptions::new().cwd(user.lab.workspace().join("sub")));
    assert_eq!((user.powers(&chat), chat.snapshot().approval_preset), (vec![], None));
    assert_eq!((user.config(), ran(&user)), (before, false));
    assert_eq!(surface.snapshot().conversations.len(), 1);
}
