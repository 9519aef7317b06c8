//! Checkpoints around real turns, and restoring files through the public API. What a restore does to each kind of file
//! is tested beside the store.

use std::fs;
use std::path::PathBuf;

use codex_surface::*;
use codex_surface_kit::Listen;

use crate::support::*;

const RESTORE: fn() -> RewindOptions = || RewindOptions::new().restore_files(true);

fn writing(lab: &Lab) -> SurfaceOptions {
    lab_options(lab).approval_preset(ApprovalPreset::FullAccess)
}

fn recording() -> Rig<Lab> {
    let lab = Lab::start();
    Rig::new(Surface::new(writing(&lab).checkpoints(true)), lab)
}

impl Rig<Lab> {
    fn shell(&self, command: &str) -> Id {
        self.run(&format!("scenario:exec:{command}")).turn_id
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.server.workspace().join(name)).ok()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.server.workspace().join(name), text).unwrap();
    }

    /// The conversation on a new surface.
    fn reopened(&self, options: SurfaceOptions) -> (Surface, Conversation) {
        let surface = Surface::new(options).unwrap();
        let chat = surface.conversation(self.chat.id()).unwrap();
        (surface, chat)
    }
}

fn store_of(lab: &Lab) -> PathBuf {
    lab.home().join("codex-surface-checkpoints")
}

fn directories_in_store(lab: &Lab) -> usize {
    fs::read_dir(store_of(lab).join("directories")).unwrap().count()
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(action: impl Future<Output = Result<T>>, code: ErrorCode, cause: &str) {
    let error = wait(action).unwrap_err();
    assert!(error.code == code && error.message.contains(cause), "{error:?}");
}

#[test]
fn commands_patches_and_sub_agents_are_undone_also_after_a_restart() {
    let rig = recording();
    let notes = rig.file("notes.txt");
    let first = rig.shell("echo more >> notes.txt; rm pixel.png");
    let TurnDiff { paths, diff, .. } = wait(rig.chat.read_turn_diff(&first)).unwrap();
    assert_eq!(paths, ["notes.txt", "pixel.png"]);
    assert!(diff.contains("\n+more\n") && rig.chat.snapshot().turn_git_diff.is_none());
    let patched = rig.run("scenario:patch-many").turn_id;
    assert_eq!(wait(rig.chat.read_turn_diff(&patched)).unwrap().paths.len(), 2);
    rig.run("scenario:subagent:write");
    assert_eq!(rig.file("made.txt").as_deref(), Some("x\n"));
    wait(rig.surface.close()).unwrap();

    let (surface, chat) = rig.reopened(writing(&rig.server));
    let planned = wait(chat.restore_files(&first, RestoreOptions::new().dry_run(true))).unwrap();
    assert!(planned.conflicts.is_empty() && rig.file("notes.txt") != notes);
    assert_eq!(wait(chat.restore_files(&first, None)).unwrap(), planned);
    assert_eq!((rig.file("notes.txt"), rig.file("made.txt")), (notes, None));
    assert!(rig.server.workspace().join("pixel.png").exists());
    assert_eq!(chat.snapshot().turn_ids.len(), 3);

    let unrecorded = wait(chat.run("hello", None)).unwrap().turn_id;
    refusal(chat.restore_files(unrecorded, None), ErrorCode::NotFound, "without `checkpoints`");
    wait(chat.load(LoadOptions::new().checkpoints(true))).unwrap();
    let recorded = wait(chat.run("scenario:exec:touch again", None)).unwrap().turn_id;
    assert_eq!(wait(chat.restore_files(recorded, None)).unwrap().restored, ["again"]);
    wait(surface.delete_conversation(chat.id())).unwrap();
    assert_eq!(directories_in_store(&rig.server), 0);
    wait(surface.close()).unwrap();
}

#[test]
fn the_rewinding_actions_restore_first_and_a_conflict_costs_nothing() {
    let rig = recording();
    let (events, last) = (listen(&rig.chat), || rig.chat.snapshot().turn_ids.last().unwrap().clone());
    let ended = || drop(events.through(is("turn.completed")));
    rig.shell("echo try >> log");
    ended();
    wait(rig.chat.retry_turn_with(last(), RESTORE())).unwrap();
    ended();
    assert_eq!(rig.file("log").unwrap(), "try\n");

    let edit = SendOptions::new().restore_files(true);
    refusal(rig.chat.edit_turn(last(), "x", edit.clone().model("no-such-model")), ErrorCode::InvalidArgument, "model");
    refusal(rig.chat.send_message("x", edit.clone()), ErrorCode::InvalidArgument, "editTurn alone");
    assert_eq!(rig.file("log").unwrap(), "try\n");
    wait(rig.chat.edit_turn(last(), "scenario:exec:echo edit >> log", edit)).unwrap();
    ended();
    assert_eq!(rig.file("log").unwrap(), "edit\n");

    // An edit made the moment that the turn is heard to end is not the turn's.
    rig.write("log", "mine");
    let turn = last();
    refusal(rig.chat.delete_turn_with(&turn, RESTORE()), ErrorCode::FileConflict, "conflicts in log");
    assert_eq!((rig.file("log").unwrap(), last()), ("mine".into(), turn.clone()));
    let forced = wait(rig.chat.restore_files(&turn, RestoreOptions::new().force(true))).unwrap();
    assert_eq!((forced.restored, forced.conflicts, rig.file("log")), (vec!["log".into()], vec!["log".into()], None));
    wait(rig.chat.undo_restore(None)).unwrap();
    assert_eq!(rig.file("log").unwrap(), "mine");

    rig.write("log", "edit\n");
    wait(rig.chat.delete_turn(rig.shell("touch kept"))).unwrap();
    assert!(rig.file("kept").is_some());
    wait(rig.chat.delete_turn_with(&turn, RESTORE())).unwrap();
    assert_eq!((rig.file("log"), rig.file("kept"), rig.chat.snapshot().turn_ids.len()), (None, None, 0));
}

#[test]
fn queued_interrupted_and_goal_turns_each_get_their_own_checkpoints() {
    let rig = recording();
    let events = listen(&rig.chat);
    for prompt in ["scenario:exec:touch one", "scenario:exec:touch two; echo made; sleep 60"] {
        wait(rig.chat.send_message(prompt, None)).unwrap();
    }
    let first = events.through(is("turn.completed"));
    let busy = first.iter().filter_map(|event| match &event.payload {
        Payload::ConversationActivityChanged(activity) => Some(activity.busy),
        _ => None,
    });
    assert!(busy.skip_while(|is_busy| !is_busy).all(|is_busy| is_busy), "it is busy until the checkpoint is taken");
    events.through(is("tool.started"));
    while rig.file("two").is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let paths =
        |place: usize| wait(rig.chat.read_turn_diff(&rig.chat.snapshot().turn_ids[place])).map(|diff| diff.paths);
    assert_eq!((paths(0).unwrap(), paths(1).unwrap_err().code), (vec!["one".into()], ErrorCode::Busy));
    wait(rig.chat.interrupt()).unwrap();
    assert_eq!(end_status(events.through(is("turn.completed")).last().unwrap()), TurnStatus::Interrupted);
    assert_eq!(paths(1).unwrap(), ["two"]);

    wait(rig.chat.set_goal("scenario:goal", None)).unwrap();
    events.through(is("turn.completed"));
    assert_eq!(paths(2).unwrap(), [""; 0]);
}

#[test]
fn it_refuses_while_any_turn_runs_in_the_directory() {
    let lab = Lab::start();
    let rig = Rig::new(Surface::new(writing(&lab)), lab);
    rig.run("hello");
    assert!(!store_of(&rig.server).exists(), "nothing is stored unasked");
    let chat = wait(rig.surface.start_conversation(CreateOptions::new().checkpoints(true))).unwrap();
    let turn = wait(chat.run("scenario:exec:touch made", None)).unwrap().turn_id;

    let second_host = Surface::new(writing(&rig.server).checkpoints(true)).unwrap();
    let inside = CreateOptions::new().cwd(rig.server.workspace().join("sub"));
    let theirs = wait(second_host.start_conversation(inside)).unwrap();
    for (key, running) in [("own", &chat), ("unrecorded", &rig.chat), ("theirs", &theirs)] {
        let events = listen(running);
        wait(running.send_message(format!("scenario:hold:{key}"), None)).unwrap();
        refusal(chat.restore_files(&turn, RestoreOptions::new().force(true)), ErrorCode::Busy, "interrupt it");
        rig.server.release(key);
        events.through(is("turn.completed"));
    }
    assert_eq!(wait(chat.restore_files(&turn, None)).unwrap().restored, ["made"]);
    wait(second_host.close()).unwrap();
}

#[test]
fn a_turn_that_is_cut_by_a_crash_or_by_close_can_be_undone() {
    for crashes in [true, false] {
        let rig = recording();
        let events = listen(&rig.chat);
        wait(rig.chat.send_message("scenario:exec:touch made; sleep 60", None)).unwrap();
        let turn = events.through(is("tool.started")).pop().unwrap().turn_id.unwrap();
        while rig.file("made").is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        if crashes {
            rig.server.kill();
            events.through(is("turn.completed"));
        }
        wait(rig.surface.close()).unwrap();
        rig.write("later", "mine");
        let (surface, chat) = rig.reopened(writing(&rig.server));
        let result = wait(chat.restore_files(turn, None)).unwrap();
        assert_eq!((result.restored, result.conflicts), (vec!["made".into()], vec![]));
        wait(surface.close()).unwrap();
    }
}

#[test]
fn without_a_checkpoint_no_turn_starts() {
    let rig = recording();
    let events = listen(&rig.chat);
    wait(rig.chat.send_message("scenario:hold:first", None)).unwrap();
    wait(rig.chat.send_message("scenario:exec:touch made", None)).unwrap();
    events.through(is("message.delta"));
    wait(rig.chat.read_turn_diff("no-such-turn")).unwrap_err();
    let version = store_of(&rig.server).join("version");
    fs::write(&version, "9").unwrap();
    rig.server.release("first");
    let before_end = events.through(is("turn.completed"));
    let is_warning =
        |event: &Event| matches!(&event.payload, Payload::ConversationDiagnostic(it) if it.code == "checkpoint_failed");
    assert!(before_end.iter().any(is_warning));

    // A queued prompt goes back to the queue, and the conversation shows why.
    events.through(|event| matches!(&event.payload, Payload::ConversationActivityChanged(it) if it.error.is_some()));
    let snapshot = rig.chat.snapshot();
    assert!(snapshot.error.unwrap().contains("version 9") && !snapshot.busy);
    wait(rig.chat.delete_queued_prompt(&snapshot.queued_prompts[0].id)).unwrap();
    refusal(rig.chat.run("scenario:exec:touch made", None), ErrorCode::CheckpointFailed, "version 9");
    refusal(rig.chat.set_goal("scenario:exec:touch made", None), ErrorCode::CheckpointFailed, "version 9");
    assert_eq!((rig.server.requests().len(), rig.file("made")), (1, None));

    fs::write(&version, "1").unwrap();
    fs::File::create(rig.server.workspace().join("huge")).unwrap().set_len(100 << 20).unwrap();
    let events = listen(&rig.chat);
    rig.run("hello");
    let warned = |event: &Event| matches!(&event.payload, Payload::ConversationDiagnostic(it) if it.code == "checkpoint_incomplete" && it.message.ends_with("huge"));
    assert!(events.through(is("turn.started")).iter().any(warned));
}

#[test]
fn a_missing_git_is_named_before_the_turn() {
    let fake = Fake::start();
    let (home, mut launch) = (tempfile::tempdir().unwrap(), fake.launch());
    launch.env.extend(["CODEX_HOME", "PATH"].map(|name| (name.to_owned(), home.path().to_str().unwrap().to_owned())));
    let rig = Rig::new(Surface::new(options(launch).checkpoints(true)), fake);
    refusal(rig.chat.run("hello", None), ErrorCode::CheckpointFailed, "checkpoints need git");
    let voice = RealtimeOptions::new(RealtimeModality::Text);
    refusal(rig.chat.start_realtime(voice), ErrorCode::CheckpointFailed, "checkpoints need git");
    assert!(rig.chat.snapshot().turns.is_empty());
}

#[test]
fn a_server_that_may_be_on_another_machine_is_refused() {
    let rig = recording();
    let turn = rig.shell("touch made");
    wait(rig.surface.close()).unwrap();

    let transport = WebSocketTransport::new(rig.server.listen(Listen::Ws).url);
    let (surface, chat) = rig.reopened(SurfaceOptions::new().transport(transport).checkpoints(true));
    refusal(chat.restore_files(&turn, None), ErrorCode::InvalidState, "on this machine");
    refusal(chat.run("hello", None), ErrorCode::CheckpointFailed, "on this machine");
    assert!(rig.file("made").is_some());
    wait(surface.close()).unwrap();
    rig.server.kill();

    // To a server that has our paths and not our files, the store's mark looks as this dangling link does.
    let files = fs::read_dir(store_of(&rig.server)).unwrap().map(|file| file.unwrap().path());
    let mark = files.into_iter().find(|path| path.to_string_lossy().contains("machine-")).unwrap();
    fs::remove_file(&mark).unwrap();
    std::os::unix::fs::symlink("nowhere", &mark).unwrap();
    let (surface, chat) = rig.reopened(writing(&rig.server));
    refusal(chat.restore_files(&turn, None), ErrorCode::InvalidState, "on this machine");
    wait(surface.close()).unwrap();
}

#[test]
fn an_ephemeral_conversations_checkpoints_end_with_it() {
    let rig = recording();
    let chat = wait(rig.surface.start_conversation(CreateOptions::new().ephemeral(true))).unwrap();
    let turn = wait(chat.run("scenario:exec:touch made", None)).unwrap().turn_id;
    assert_eq!(wait(chat.restore_files(turn, None)).unwrap().restored, ["made"]);
    assert_eq!(directories_in_store(&rig.server), 1);
    wait(rig.surface.close()).unwrap();
    assert_eq!(directories_in_store(&rig.server), 0);
}

#[test]
fn a_bad_store_option_is_named() {
    for (store, name) in [
        (CheckpointStoreOptions::new().directory("here"), "directory"),
        (CheckpointStoreOptions::new().max_bytes(0_u64), "maxBytes"),
    ] {
        let error = Surface::new(SurfaceOptions::new().checkpoint_store(store)).err().unwrap();
        assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(name), "{error}");
    }
}

#[test]
fn a_restore_is_refused_while_a_run_waits_to_retry() {
    let rig = recording();
    let (turn, events) = (rig.shell("echo made > made.txt"), listen(&rig.chat));
    let patient = TurnOptions::new().retry(RetryOptions::new().delay_ms(500_000_u64));
    let run = begin(rig.chat.run("scenario:http:503", patient));
    events.through(is("turn.retryScheduled"));
    let refused = wait(rig.chat.restore_files(&turn, None)).unwrap_err();
    assert!(refused.code == ErrorCode::Busy && refused.message.contains("waiting to retry"), "{refused}");
    assert!(rig.file("made.txt").is_some());

    wait(rig.chat.interrupt()).unwrap();
    assert_eq!(wait(run).unwrap_err().code, ErrorCode::Interrupted);
    assert_eq!(wait(rig.chat.restore_files(&turn, None)).unwrap().restored, ["made.txt"]);
}
