//! The host's hooks, on the real codex.

use std::io::{Read, Write};

use codex_surface::*;

use crate::support::*;

fn hooked(
    adjust: impl FnOnce(SurfaceOptions) -> SurfaceOptions,
    add: impl FnOnce(SurfaceBuilder) -> SurfaceBuilder,
) -> Rig<Lab> {
    let lab = Lab::start();
    let options = adjust(lab_options(&lab).permission_mode(PermissionMode::WorkspaceWrite));
    Rig::new(add(Surface::builder(options)).build(), lab)
}

fn block(reason: &str) -> Result<HookAnswer> {
    Ok(HookAnswer::new().block(reason))
}

fn last_request(rig: &Rig<Lab>) -> String {
    rig.server.requests().last().unwrap().to_string()
}

#[test]
fn hooks_see_and_block_calls_and_results_and_touch_no_file() {
    let ((tell_before, before), (tell_after, after)) = (inbox(), inbox());
    let rig = hooked(std::convert::identity, |builder| {
        builder
            .tool(ToolDefinition::new("lookup", "Looks up", json!({"type": "object"})), |_| Ok::<_, Error>("secret"))
            .before_tool(move |call: HookedTool| {
                let is_refused = call.command.as_ref().is_some_and(|it| it.contains(".txt"));
                tell_before(call);
                async move { if is_refused { block("No files.") } else { Ok(HookAnswer::new().context("Be brief.")) } }
            })
            .after_tool(move |call: HookedTool| {
                let is_secret = call.kind == HookedToolKind::Tool;
                tell_after(call);
                async move { if is_secret { block("Withheld.") } else { Ok(HookAnswer::new()) } }
            })
    });
    let config = || std::fs::read_to_string(rig.server.home().join("config.toml")).unwrap();
    let (untouched, events) = (config(), listen(&rig.chat));

    let result = rig.run("scenario:exec:echo hi");
    let (asked, told) = (before.next(), after.next());
    assert_eq!(
        (asked.kind, asked.command.as_deref(), &asked.output),
        (HookedToolKind::Command, Some("echo hi"), &None)
    );
    assert_eq!((&asked.conversation_id, &asked.turn_id), (rig.chat.id(), &result.turn_id));
    assert_eq!((told.call_id, told.output), (asked.call_id, Some("hi\n".into())));
    assert!(last_request(&rig).contains("Be brief.") && !last_request(&rig).contains("codex_surface_hooks"));

    assert!(rig.run("scenario:exec:touch made.txt").text.contains("No files"));
    rig.run("scenario:patch-many");
    assert_eq!([before.next().kind, before.next().kind], [HookedToolKind::Command, HookedToolKind::Patch]);
    assert!(["made.txt", "z.txt"].iter().all(|file| !rig.server.workspace().join(file).exists()));

    assert_eq!(rig.run("scenario:tool:lookup").text, "Withheld.");
    assert_eq!((before.next().name, after.next().output), ("lookup".into(), Some("secret".into())));

    assert_eq!(config(), untouched);
    assert!(!untouched.contains("hooks") && wait(rig.chat.list_mcp_servers()).unwrap().is_empty());
    wait(rig.surface.close()).unwrap();
    assert!(!events.rest().iter().any(|event| event.event_type().starts_with("mcpServer")));
}

#[test]
fn hooks_add_to_or_refuse_a_prompt_and_send_the_agent_back_to_work() {
    let (tell, stops) = inbox();
    let rig = hooked(std::convert::identity, |builder| {
        builder
            .before_prompt(async |asked: HookedPrompt| match asked.prompt.as_str() {
                "bad" => block("Not that."),
                _ => Ok(HookAnswer::new().context("The user is Ann.")),
            })
            .before_stop(move |stop: HookedStop| {
                let was_sent_back = stop.was_sent_back;
                tell(stop);
                async move { if was_sent_back { Ok(HookAnswer::new()) } else { block("Run the tests.") } }
            })
    });
    rig.run("hi");
    assert_eq!(
        [stops.next(), stops.next()].map(|it| (it.text, it.was_sent_back)),
        [("OK.".into(), false), ("OK.".into(), true)]
    );
    assert!(["The user is Ann.", "Run the tests."].iter().all(|text| last_request(&rig).contains(text)));

    let error = wait(rig.chat.run("bad", None)).unwrap_err();
    assert!(error.code == ErrorCode::TurnFailed && error.message.contains("Not that."), "{error}");
    assert_eq!(rig.server.requests().len(), 2);
}

#[test]
fn a_hook_that_fails_or_panics_blocks_and_a_failing_stop_hook_does_so_once() {
    let (tell, reported) = inbox();
    let rig = hooked(std::convert::identity, |builder| {
        builder
            .on_listener_error(tell)
            .before_tool(async |call: HookedTool| match call.command.unwrap().as_str() {
                "touch fails" => Err::<(), _>("no database"),
                _ => panic!("a bug"),
            })
            .before_stop(async |_| Err::<(), _>("broken"))
    });
    for (file, cause) in [("fails", "no database"), ("panics", "a bug")] {
        rig.run(&format!("scenario:exec:touch {file}"));
        assert!(last_request(&rig).contains(cause) && !rig.server.workspace().join(file).exists(), "{file}");
    }
    assert!(reported.next().message.contains("a bug"));
    assert_eq!(last_request(&rig).matches("beforeStop hook failed: broken").count(), 2);
}

/// This surface has no hook that must answer within the short limit.
#[test]
fn a_hook_that_times_out_blocks() {
    let rig = hooked(
        |options| options.hook_timeout_ms(1500_u64),
        |builder| builder.before_tool(|_| std::future::pending::<Result<()>>()),
    );
    rig.run("scenario:exec:touch hangs");
    assert!(last_request(&rig).contains("within 1500 ms") && !rig.server.workspace().join("hangs").exists());
}

#[test]
fn hooks_reach_forks_reloaded_conversations_and_sub_agents() {
    let (tell, prompts) = inbox();
    let rig = hooked(std::convert::identity, |builder| {
        builder.before_prompt(move |asked| {
            tell(asked);
            async { Ok::<_, Error>(()) }
        })
    });
    let seen =
        || Some(prompts.next()).map(|it| (it.conversation_id, it.root_conversation_id, it.extension_context)).unwrap();
    rig.run("first");
    seen();
    let fork = wait(rig.chat.fork(CreateOptions::new().extension_context(json!("Ann")))).unwrap();
    wait(fork.run("scenario:subagent:text", None)).unwrap();
    assert_eq!(seen(), (fork.id().clone(), None, Some(json!("Ann"))));
    let (child, root, context) = seen();
    assert_eq!((child != *fork.id(), root.as_ref(), context), (true, Some(fork.id()), Some(json!("Ann"))));

    let events = listen(&rig.chat);
    rig.server.kill();
    events.through(|event| event.event_type() == "conversation.historyReplaced");
    rig.run("after a restart");
    assert_eq!(seen(), (rig.chat.id().clone(), None, None));
}

#[test]
fn an_interrupt_drops_a_waiting_hook_and_a_stranger_cannot_call_one() {
    let (lab, (tell, asked)) = (Lab::start(), inbox());
    let builder = Surface::builder(options(lab.tap()).cwd(lab.workspace())).before_tool(move |_| {
        let (waiting, dropped) = std::sync::mpsc::channel::<()>();
        tell(dropped);
        async move {
            let _waiting = waiting;
            std::future::pending::<Result<()>>().await
        }
    });
    let rig = Rig::new(builder.build(), lab);
    let stream = rig.chat.stream("scenario:exec:echo hi", None);
    let dropped = asked.next();
    wait(rig.chat.interrupt()).unwrap();
    assert_eq!(wait(stream.result()).unwrap().status, TurnStatus::Interrupted);
    // Sooner than the hook's own time limit, which would drop it too.
    assert_eq!(
        dropped.recv_timeout(std::time::Duration::from_secs(45)),
        Err(std::sync::mpsc::RecvTimeoutError::Disconnected)
    );

    let sent = rig.server.tapped().into_iter().map(|frame| frame.message);
    let mut url = sent
        .filter_map(|it| it["params"]["config"]["mcp_servers.codex_surface_hooks"]["url"].as_str().map(String::from));
    let mut relay =
        std::net::TcpStream::connect(url.next().unwrap().trim_start_matches("http://").trim_end_matches('/')).unwrap();
    relay.write_all(b"POST / HTTP/1.1\r\nhost: relay\r\nconnection: close\r\ncontent-length: 0\r\n\r\n").unwrap();
    let mut response = String::new();
    relay.read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.1 403"), "{response}");
}

#[test]
fn where_hooks_would_be_skipped_nothing_opens() {
    let allow = |builder: SurfaceBuilder| builder.before_tool(async |_| Ok::<_, Error>(()));
    let rig = hooked(std::convert::identity, allow);
    for (key, code) in [("features.hooks", ErrorCode::InvalidState), ("hooks.state", ErrorCode::InvalidArgument)] {
        let options = CreateOptions::new().config(JsonObject::from_iter([(key.into(), false.into())]));
        let error = wait(rig.surface.start_conversation(options)).unwrap_err();
        assert!(error.code == code && error.message.contains(key), "{error}");
    }
    assert_eq!(rig.surface.snapshot().conversations.len(), 1);
    let shared = SurfaceOptions::new().transport(WebSocketTransport::new("ws://127.0.0.1:1"));
    assert!(allow(Surface::builder(shared)).build().unwrap_err().message.contains("socket transport"));
}

#[cfg(unix)]
#[test]
fn the_users_own_hooks_keep_running_and_ours_outlast_changes_of_access_and_config() {
    let rig = hooked(std::convert::identity, |builder| builder.before_tool(async |_| block("Refused")));
    let own = json!([{"hooks": [{"type": "command", "command": "touch own-hook-ran"}]}]);
    wait(rig.surface.write_config("hooks.PreToolUse", own, None)).unwrap();
    let listed = wait(rig.surface.request("hooks/list", json!({"cwds": [rig.server.workspace()]}))).unwrap();
    let hook = &listed["data"][0]["hooks"][0];
    let trust = json!({hook["key"].as_str().unwrap(): {"trusted_hash": hook["currentHash"]}});
    wait(rig.surface.write_config("hooks.state", trust, None)).unwrap();

    let chat = wait(rig.surface.start_conversation(None)).unwrap();
    let is_blocked = || wait(chat.run("scenario:exec:echo hi", None)).unwrap().text.contains("Refused");
    assert!(is_blocked() && rig.server.workspace().join("own-hook-ran").exists());

    wait(chat.update_settings(ConversationSettings::new().approval_preset(ApprovalPreset::FullAccess))).unwrap();
    let reload = json!({"edits": [], "reloadUserConfig": true});
    wait(rig.surface.request("config/batchWrite", reload)).unwrap();
    wait(rig.surface.request("config/mcpServer/reload", None)).unwrap();
    assert!(is_blocked());
}

#[test]
fn a_reviews_instructions_pass_the_prompt_hook_as_a_sub_agents_prompt() {
    let (tell, prompts) = inbox();
    let rig = hooked(std::convert::identity, |builder| {
        builder.before_prompt(move |asked: HookedPrompt| {
            let is_refused = asked.prompt.contains("secret");
            tell(asked);
            async move { if is_refused { block("Not that.") } else { Ok(HookAnswer::new()) } }
        })
    });
    let blocked = rig.run("/review Find the secret");
    let asked = prompts.next();
    assert_eq!((asked.prompt.as_str(), asked.root_conversation_id.as_ref()), ("Find the secret", Some(rig.chat.id())));
    assert_eq!((blocked.status, rig.server.requests().len()), (TurnStatus::Completed, 0));
    assert!(blocked.text.contains("Review was interrupted"), "{}", blocked.text);
    rig.run("Hi");
    assert!(!last_request(&rig).contains("Find the secret"));
}
