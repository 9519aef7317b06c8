//! Faults while connecting, and while conversations are opened or brought back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use codex_surface::*;

use crate::support::*;
use crate::watch::*;

#[test]
fn a_conversation_with_no_message_outlasts_the_server_with_its_options() {
    let lab = Lab::start();
    let tool = ToolDefinition::new("greet", "Greets", json!({"type": "object"}));
    let surface = Surface::builder(patient(lab_options(&lab))).tool(tool, |_| Ok::<_, Error>("Shwmae"));
    let rig = Rig::new(surface.build(), lab);
    let options = CreateOptions::new().model("scripted-agents-v2").reasoning_effort("low");
    let chat = wait(rig.surface.start_conversation(options.developer_instructions("Answer in Welsh."))).unwrap();
    wait(chat.update_settings(ConversationSettings::new().plan_mode(true))).unwrap();
    let (mut surface, mut watch) = (Watch::surface(&rig.surface), Watch::chat(&chat));
    for _ in 0..2 {
        rig.server.kill();
        surface.status(SurfaceStatus::Ready);
    }
    assert!(wait(rig.surface.list_conversations(None)).unwrap().is_empty());

    assert!(wait(chat.run("scenario:tool:greet", None)).unwrap().text.contains("Shwmae"));
    let request = rig.server.requests().remove(0);
    assert_eq!((&request["model"], &request["reasoning"]["effort"]), (&json!("scripted-agents-v2"), &json!("low")));
    assert!(request.to_string().contains("Answer in Welsh.") && chat.snapshot().plan_mode);
    watch.assert_exact(&chat);

    // This one was neither selected nor watched, so it loads only now.
    rig.run("scenario:write");
    assert!(rig.server.workspace().join("made.txt").exists());
    let listed = wait(rig.surface.list_conversations(None)).unwrap();
    assert_eq!((listed.len(), rig.surface.snapshot().conversations.len()), (2, 2));
}

#[test]
fn the_queue_goes_on_after_a_kill_at_any_point_of_the_first_prompt() {
    for moment in ["message.appended", "turn.started", "message.delta"] {
        let rig = on_lab(Lab::start());
        let mut watch = Watch::chat(&rig.chat);
        let first = rig.chat.stream("scenario:hold:never", None);
        let queued = begin(rig.chat.run("Queued", None));
        watch.next("conversation.queueChanged");
        if watch.all(moment).is_empty() {
            watch.next(moment);
        }
        rig.server.kill();

        assert_eq!(failure(first).code, ErrorCode::ConnectionLost, "{moment}");
        assert_eq!(wait(queued).unwrap().text, "OK.", "{moment}");
        assert!(!statuses(&rig.chat).contains(&TurnStatus::InProgress), "{moment}");
        let rows = rig.surface.snapshot().conversations;
        assert_eq!((rows.len(), &rows[0].id, rows[0].status), (1, rig.chat.id(), SummaryStatus::Idle), "{moment}");
        watch.assert_exact(&rig.chat);
    }
}

#[test]
fn a_hook_may_call_actions_while_connecting_and_reconnecting() {
    let (fake, own) = (Fake::start(), Arc::new(OnceLock::<Surface>::new()));
    let first = Rig::new(Surface::new(options(fake.launch())), ());
    first.run("Hi");
    drop(first);

    let (shared, (note, notes)) = (own.clone(), inbox());
    let surface = Surface::builder(patient(options(fake.launch()))).configure(move |_| {
        let (surface, note) = (shared.get().unwrap().clone(), note.clone());
        async move {
            surface.list_skills(None).await?;
            surface.refresh_account().await?;
            surface.connect().await?;
            note(surface.snapshot().status);
            Ok::<_, Error>(ConversationConfig::new())
        }
    });
    let surface = own.get_or_init(|| surface.build().unwrap());
    wait(surface.connect()).unwrap();
    let chat = surface.conversation(surface.snapshot().active_conversation_id.unwrap()).unwrap();
    assert_eq!((notes.next(), surface.snapshot().status), (SurfaceStatus::Connecting, SurfaceStatus::Ready));

    let mut watch = Watch::surface(surface);
    fake.exit(1);
    watch.status(SurfaceStatus::Error);
    let runs = ["A", "B"].map(|prompt| chat.stream(prompt, None));
    assert_eq!((notes.next(), runs.map(|run| drain(run).1)), (SurfaceStatus::Connecting, [None, None]));
    assert_eq!(texts(&chat), ["Hi", "OK.", "A", "OK.", "B", "OK."]);
    wait(surface.close()).unwrap();
}

#[test]
fn a_hook_that_fails_in_a_reconnect_is_reported_and_tried_again_for_the_queue() {
    let (lab, fails) = (Lab::start(), Arc::new(AtomicBool::new(false)));
    let shared = fails.clone();
    let surface = Surface::builder(patient(lab_options(&lab)).reconnect_attempts(100_u32)).configure(move |_| {
        std::future::ready(if shared.load(Ordering::SeqCst) { Err("no tenant") } else { Ok(ConversationConfig::new()) })
    });
    let rig = Rig::new(surface.build(), lab);
    let (mut watch, mut cut) = (Watch::chat(&rig.chat), rig.chat.stream("scenario:hold:never", None));
    stream_through(&mut cut, "message.delta");
    wait(rig.chat.send_message("Queued", None)).unwrap();
    fails.store(true, Ordering::SeqCst);
    rig.server.kill();

    let told = watch.next("conversation.diagnostic");
    assert!(told["code"] == "load_failed" && told["message"].as_str().unwrap().contains("no tenant"), "{told}");
    assert_eq!(watch.next("turn.completed")["status"], "interrupted");
    assert!(rig.chat.snapshot().error.unwrap().contains("no tenant"));

    fails.store(false, Ordering::SeqCst);
    assert_eq!(watch.next("turn.completed")["status"], "completed");
    assert_eq!(
        (texts(&rig.chat), rig.chat.snapshot().error),
        (["scenario:hold:never", "Queued", "OK."].map(String::from).into(), None)
    );
    watch.assert_exact(&rig.chat);
}

#[test]
fn a_first_connect_that_fails_at_any_step_leaves_the_next_to_select() {
    for (method, crashes) in
        [("account/read", false), ("thread/list", false), ("thread/list", true), ("thread/resume", true)]
    {
        let fake = Fake::start();
        let first = Rig::new(Surface::new(options(fake.launch())), ());
        first.run("Hi");
        let id = first.chat.id().clone();
        drop(first);
        fake.received(method).iter().for_each(|_| drop(fake.expect(method)));

        let surface = Surface::new(patient(options(fake.launch()))).unwrap();
        fake.hold(method);
        let (connecting, request) = (begin(surface.connect()), fake.expect(method));
        fake.unhold(method);
        if crashes {
            fake.exit(1)
        } else {
            fake.error(&request, -32603, "Not now")
        }
        wait(connecting).unwrap_err();
        wait(surface.connect()).unwrap();
        assert_eq!(surface.snapshot().active_conversation_id, Some(id), "{method}");
        wait(surface.close()).unwrap();
    }
}

#[test]
fn a_flood_of_changes_is_read_once_more_and_not_once_each() {
    let floods =
        [("skills/changed", "skills/list"), ("account/updated", "account/read"), ("thread/unarchived", "thread/list")];
    for (notification, method) in floods {
        let fake = Fake::start();
        let surface = Surface::new(patient(options(fake.launch()))).unwrap();
        wait(surface.connect()).unwrap();
        let round_trip = || drop(wait(surface.request("collaborationMode/list", None)).unwrap());
        fake.expect(method);
        fake.hold(method);
        fake.notify(notification, json!({"threadId": "other"}));
        let first = fake.expect(method);
        (0..200).for_each(|_| fake.notify(notification, json!({"threadId": "other"})));
        round_trip();
        fake.unhold(method);
        fake.answer(&first);

        // The first reading may have missed the later changes.
        fake.expect(method);
        (0..20).for_each(|_| round_trip());
        assert_eq!(fake.received(method).len(), 3, "{method}");
        wait(surface.close()).unwrap();
    }
}

#[test]
fn a_codex_that_is_too_old_is_named_with_both_versions() {
    let cases = [
        ("my/1.2.3 app/0.168.9 (Linux; x86_64) (my/1.2.3 app; 1)", Some("0.168.9")),
        ("first_client/0.47.0-alpha.2 (Linux)", Some("0.47.0-alpha.2")),
        ("my/1.2.3 app/0.169.0 (Linux) iTerm/0.1.0", None),
        ("my/1.2.3 app/1.0.0 (Linux)", None),
        ("my/1.2.3 app/0.0.0 (Linux)", None),
        ("a proxy", None),
    ];
    for (agent, too_old) in cases {
        let fake = Fake::start();
        let surface = Surface::new(options(fake.launch()).client_info(ClientInfo::new("my/1.2.3 app", "1"))).unwrap();
        fake.hold("initialize");
        let connecting = begin(surface.connect());
        fake.reply(&fake.expect("initialize"), json!({"userAgent": agent}));
        match too_old {
            Some(found) => {
                assert_says(&wait(connecting).unwrap_err(), ErrorCode::UnsupportedVersion, &[found, "0.169.0"])
            }
            None => wait(connecting).unwrap(),
        }
        wait(surface.close()).unwrap();
    }
}

#[test]
fn a_local_path_that_is_not_there_is_refused_by_name() {
    let rig = on_lab(Lab::start());
    let (surface, chat, turn) = (&rig.surface, &rig.chat, rig.run("Hi").turn_id);
    let (missing, file) = (rig.server.workspace().join("nowhere"), rig.server.workspace().join("notes.txt"));
    for (path, fault) in [(&*missing, "does not exist"), (&file, "is not a directory")] {
        let server = || [McpServer::new("demo", McpStdio::new("demo").cwd(path))];
        let other = |options: SurfaceOptions| Surface::new(options).and_then(|it| wait(it.start_conversation(None)));
        let outcomes = [
            wait(surface.start_conversation(CreateOptions::new().cwd(path))).map(drop),
            wait(surface.start_conversation(CreateOptions::new().mcp_servers(server()))).map(drop),
            wait(chat.fork(CreateOptions::new().cwd(path))).map(drop),
            wait(chat.load(LoadOptions::new().cwd(path))),
            wait(chat.load(LoadOptions::new().mcp_servers(server()))),
            wait(surface.list_skills(ListSkillsOptions::new().cwd(path))).map(drop),
            wait(surface.generate_text("Hi", GenerateTextOptions::new().cwd(path))).map(drop),
            other(lab_options(&rig.server).cwd(path)).map(drop),
            other(lab_options(&rig.server).codex_home(path)).map(drop),
        ];
        for outcome in outcomes {
            assert_says(&outcome.unwrap_err(), ErrorCode::InvalidArgument, &[path.to_str().unwrap(), fault]);
        }
    }

    let mut running = chat.stream("scenario:hold:a", None);
    stream_through(&mut running, "message.delta");
    wait(chat.send_message("Queued", SendOptions::new().attachments([Attachment::file(rig.server.workspace())])))
        .unwrap();
    let queued = chat.snapshot().queued_prompts[0].id.clone();
    let attachments = [
        (Attachment::file(&*missing), "does not exist"),
        (Attachment::image(&*missing), "does not exist"),
        (Attachment::image(rig.server.workspace()), "is a directory"),
    ];
    for (attachment, fault) in attachments {
        let options = || SendOptions::new().attachments([attachment.clone()]);
        let outcomes = [
            wait(chat.send_message("Hi", options())),
            wait(chat.steer_message("Hi", options())),
            wait(chat.update_queued_prompt(&queued, "Hi", options())),
            wait(chat.steer_queued_prompt(&queued, None, options())),
            wait(chat.edit_turn(&turn, "Hi", options())),
        ];
        for outcome in outcomes {
            assert_says(&outcome.unwrap_err(), ErrorCode::InvalidArgument, &[attachment.path.to_str().unwrap(), fault]);
        }
    }
    let image = GenerateTextOptions::new().attachments([Attachment::image(&*missing)]);
    assert_says(&wait(surface.generate_text("Hi", image)).unwrap_err(), ErrorCode::InvalidArgument, &["nowhere"]);
    assert_eq!((rig.server.requests().len(), surface.snapshot().conversations.len()), (2, 1));
}

#[test]
fn the_paths_of_a_command_that_leads_to_another_machine_are_left_to_that_server() {
    let fake = Fake::start();
    let surface = Surface::new(options(fake.launch()).cwd("/in/the/container")).unwrap();
    fake.hold("initialize");
    let starting = begin(surface.start_conversation(None));
    fake.reply(&fake.expect("initialize"), json!({"codexHome": "/in/the/container/.codex"}));
    assert_eq!(wait(wait(starting).unwrap().run("Hi", None)).unwrap().text, "OK.");
    wait(surface.close()).unwrap();
}
