//! The real codex, killed by SIGKILL.

use codex_surface::*;
use codex_surface_kit::LabOptions;

use crate::support::*;
use crate::watch::*;

/// Checks that the next turn works, that the replica is exact, and that a new surface reads the same transcript.
fn assert_recovered(rig: &Rig<Lab>, chat: &Conversation, mut watch: Watch) {
    assert_eq!(wait(chat.run("Next", None)).unwrap().text, "OK.");
    watch.assert_exact(chat);
    let transcript = |chat: &Conversation| {
        let state = chat.snapshot();
        assert_eq!((state.busy, state.error, state.history_state.fully_loaded), (false, None, true));
        let messages = state.messages.iter().map(|message| (message.id.clone(), message.status, message.text()));
        (state.turn_ids, statuses(chat), messages.collect::<Vec<_>>())
    };
    let held = transcript(chat);
    wait(rig.surface.close()).unwrap();
    let fresh = Surface::new(patient(lab_options(&rig.server))).unwrap();
    let stored = fresh.conversation(chat.id()).unwrap();
    wait(stored.read_history()).unwrap();
    assert_eq!(held, transcript(&stored));
    wait(fresh.close()).unwrap();
}

#[test]
fn mid_text() {
    let rig = on_lab(Lab::start());
    let mut watch = Watch::chat(&rig.chat);
    rig.run("First");
    let mut stream = rig.chat.stream("scenario:hold:never", None);
    stream_through(&mut stream, "message.delta");
    wait(rig.chat.send_message("Queued", None)).unwrap();
    rig.server.kill();

    assert_says(&failure(stream), ErrorCode::ConnectionLost, &["SIGKILL", "outcome is unknown"]);
    let ends = [(); 3].map(|()| watch.next("turn.completed")["status"].take());
    assert_eq!(ends, ["completed", "interrupted", "completed"]);
    assert_eq!(texts(&rig.chat), ["First", "OK.", "scenario:hold:never", "Queued", "OK."]);
    assert_eq!(rig.server.requests().len(), 3);
    assert_recovered(&rig, &rig.chat, watch);
}

#[test]
fn a_stop_a_failure_and_a_crash_each_keep_their_reason_over_a_reload() {
    let rig = on_lab(Lab::start());
    let mut watch = Watch::chat(&rig.chat);
    let hold = || {
        let mut stream = rig.chat.stream("scenario:hold:never", None);
        stream_through(&mut stream, "message.delta");
        stream
    };
    let _stopped = hold();
    wait(rig.chat.interrupt()).unwrap();
    assert_eq!(watch.next("turn.completed")["interruption"], "stopped");
    let failed = wait(rig.chat.run("scenario:http:400", None)).unwrap_err().turn_error.unwrap();
    let activity = || json!(rig.surface.snapshot())["conversationActivity"][rig.chat.id().as_str()]["status"].take();
    assert_eq!(activity(), "failed");
    let _cut = hold();
    assert_eq!(activity(), "busy");
    rig.server.kill();
    watch.next("conversation.historyReplaced");

    let turns = rig.chat.snapshot().turns;
    let reasons = turns.iter().map(|turn| (turn.status, turn.interruption, turn.error.as_ref().map(|it| &it.message)));
    let expected = [
        (TurnStatus::Interrupted, Some(Interruption::Stopped), None),
        (TurnStatus::Failed, None, Some(&failed.message)),
        (TurnStatus::Interrupted, Some(Interruption::ConnectionLost), None),
    ];
    assert_eq!(reasons.collect::<Vec<_>>(), expected);
    watch.assert_exact(&rig.chat);
}

#[test]
fn mid_approval_and_mid_question() {
    let rig = on_lab(Lab::start());
    let mut watch = Watch::chat(&rig.chat);
    for (scenario, kind) in [("scenario:approval", "approval"), ("scenario:question", "clientRequest")] {
        let stream = rig.chat.stream(scenario, None);
        watch.next(&format!("{kind}.requested"));
        rig.server.kill();
        assert_eq!(watch.next(&format!("{kind}.resolved"))["reason"], "surface_disconnected");
        assert_eq!(failure(stream).code, ErrorCode::ConnectionLost);
    }
    assert_recovered(&rig, &rig.chat, watch);
    assert!(!rig.server.workspace().join("approved.txt").exists());
}

#[test]
fn mid_page() {
    let rig = on_lab(Lab::start());
    (0..8).for_each(|n| drop(rig.run(&format!("Prompt {n}"))));
    rig.surface.forget_conversation(rig.chat.id()).unwrap();
    let mut watch = Watch::chat(&rig.chat);
    wait(rig.chat.load(None)).unwrap();

    // Stopped first, so that the page cannot come before the kill.
    let pids = rig.server.pids().into_iter().map(|pid| nix::unistd::Pid::from_raw(pid as i32));
    pids.for_each(|pid| _ = nix::sys::signal::kill(pid, nix::sys::signal::SIGSTOP));
    let page = begin(rig.chat.load_older_history());
    watch.until(|event| (json!(event)["payload"]["historyState"]["loadingOlder"] == true).then_some(()));
    rig.server.kill();

    assert_eq!(wait(page).unwrap_err().code, ErrorCode::ConnectionLost);
    assert_eq!(wait(rig.chat.load_older_history()).unwrap().messages.len(), 6);
    assert_recovered(&rig, &rig.chat, watch);
}

/// On resume the server falls back on its configuration, which here allows everything.
#[test]
fn access_does_not_widen() {
    let config = [r#"sandbox_mode = "danger-full-access""#, r#"approval_policy = "never""#].map(String::from).into();
    let rig = on_lab(Lab::with(LabOptions { config, ..LabOptions::default() }));
    let start = |options: CreateOptions| wait(rig.surface.start_conversation(options)).unwrap();
    let read_only = start(CreateOptions::new().permission_mode(PermissionMode::ReadOnly));
    let narrowed = start(CreateOptions::new().approval_preset(ApprovalPreset::FullAccess));
    for chat in [&read_only, &narrowed] {
        wait(chat.run("First", None)).unwrap();
    }
    wait(narrowed.update_settings(ConversationSettings::new().approval_preset(ApprovalPreset::AskForApproval)))
        .unwrap();
    let mut surface = Watch::surface(&rig.surface);
    rig.server.kill();
    surface.status(SurfaceStatus::Ready);

    wait(read_only.run("scenario:write", None)).unwrap();
    let mut watch = Watch::chat(&narrowed);
    wait(narrowed.run("scenario:approval", None)).unwrap();
    assert_eq!(watch.all("approval.requested").len(), 1);
    assert_eq!(narrowed.snapshot().approval_preset, Some(ApprovalPreset::AskForApproval));
    assert!(["made.txt", "approved.txt"].iter().all(|name| !rig.server.workspace().join(name).exists()));
}
