//! Changing history: deleting, editing and retrying turns, forking and forgetting.

use codex_surface::*;
use codex_surface_kit::{Listen, validate};

use crate::stored::*;
use crate::support::*;

#[test]
fn deleting_editing_and_retrying_change_the_server_and_the_transcript_alike() {
    let lab = Lab::start();
    let mut opened = Opened::new(options(lab.tap()), &store(&lab, 3));
    let chat = opened.chat.clone();
    let image = TurnOptions::new().attachments([Attachment::image(lab.workspace().join("pixel.png"))]);
    let last = wait(chat.run("scenario:echo 3", image)).unwrap().turn_id;
    opened.through(is("turn.completed"));
    let has_image = || chat.snapshot().messages[6].parts.iter().any(|part| matches!(part, Part::Attachment(_)));

    wait(chat.retry_turn(&last)).unwrap();
    assert_eq!(replacements(&opened.through(is("turn.completed"))), [HistoryReason::Rollback]);
    assert_eq!(prompts(&chat.snapshot().messages), echoes(0..4));
    assert!(has_image() && !chat.snapshot().turn_ids.contains(&last));

    let last = chat.snapshot().turn_ids[3].clone();
    let refused = wait(chat.edit_turn(&last, "scenario:echo 9", SendOptions::new().model("no-such-model")));
    assert_eq!(refused.unwrap_err().code, ErrorCode::InvalidArgument);
    wait(chat.edit_turn(&last, "scenario:echo 9", None)).unwrap();
    opened.through(is("turn.completed"));
    assert_eq!(prompts(&chat.snapshot().messages), echoes([0, 1, 2, 9]));
    assert!(has_image());

    assert_eq!(wait(chat.delete_turn("no-such-turn")).unwrap_err().code, ErrorCode::NotFound);
    wait(chat.delete_turn(&chat.snapshot().turn_ids[1])).unwrap();
    let after = chat.snapshot();
    assert_eq!((prompts(&after.messages), after.context_usage), (echoes(0..1), None));
    assert_eq!(after.conversations[0].turn_count, 1);
    assert_eq!(wait(chat.read_history()).unwrap().messages, after.messages);

    wait(chat.send_message("scenario:hold:busy", None)).unwrap();
    assert_eq!(wait(chat.delete_turn(&after.turn_ids[0])).unwrap_err().code, ErrorCode::Busy);
    assert_eq!(replacements(&opened.finish()), [HistoryReason::Rollback, HistoryReason::Resync]);
    validate::check_client(&lab.tapped()).unwrap();
}

#[test]
fn a_conversation_in_the_older_format_loads_but_keeps_its_turns() {
    let lab = Lab::start();
    let surface = Surface::new(lab_options(&lab)).unwrap();
    let started = wait(surface.request("thread/start", json!({ "historyMode": "legacy" }))).unwrap();
    let id = started["thread"]["id"].as_str().unwrap();
    let events = listen(&surface.conversation(id).unwrap());
    let input = json!([{ "type": "text", "text": "scenario:echo 0" }]);
    wait(surface.request("turn/start", json!({ "threadId": id, "input": input }))).unwrap();
    events.through(is("turn.completed"));
    wait(surface.close()).unwrap();

    let opened = Opened::new(lab_options(&lab), id);
    assert_eq!(prompts(&wait(opened.chat.read_history()).unwrap().messages), echoes(0..1));
    let refused = wait(opened.chat.delete_turn(&opened.chat.snapshot().turn_ids[0])).unwrap_err();
    assert_eq!(refused.code, ErrorCode::InvalidState);
    opened.finish();
}

#[test]
fn a_fork_copies_turns_settings_and_access_and_then_goes_its_own_way() {
    let lab = Lab::start();
    let surface = Surface::new(options(lab.tap()).cwd(lab.workspace())).unwrap();
    let raw = CreateOptions::new().permission_mode(PermissionMode::WorkspaceWrite).reasoning_effort("low");
    let chat = wait(surface.start_conversation(raw)).unwrap();
    let turns =
        echoes(0..3).into_iter().map(|prompt| wait(chat.run(prompt, None)).unwrap().turn_id).collect::<Vec<_>>();

    let whole = wait(chat.fork(None)).unwrap();
    let part = wait(surface.fork_conversation_at_turn(chat.id(), &turns[1], None)).unwrap();
    assert_eq!(whole.snapshot().turn_ids, turns);
    assert_eq!(prompts(&part.snapshot().messages), echoes(0..2));
    assert_eq!(part.snapshot().selected_reasoning_effort.as_deref(), Some("low"));
    assert_eq!(surface.snapshot().active_conversation_id.as_ref(), Some(chat.id()));
    assert_eq!(surface.snapshot().conversations.len(), 3);

    // The server would have dropped the sandbox, and refused this patch.
    let patched = wait(part.run("scenario:patch", None)).unwrap();
    let mut parts = patched.messages.iter().flat_map(|message| &message.parts);
    assert!(parts.any(|part| matches!(part, Part::Tool(tool) if tool.status == ToolStatus::Completed)));
    assert_eq!(chat.snapshot().turn_ids, turns);

    assert_eq!(wait(chat.fork_turn("no-such-turn", None)).unwrap_err().code, ErrorCode::NotFound);
    wait(chat.send_message("scenario:hold:fork", None)).unwrap();
    assert_eq!(wait(chat.fork(None)).unwrap_err().code, ErrorCode::Busy);
    assert_eq!(wait(chat.fork_turn(&chat.snapshot().turn_ids[3], None)).unwrap_err().code, ErrorCode::Busy);
    assert_eq!(wait(chat.fork_turn(&turns[0], None)).unwrap().snapshot().turn_ids, turns[..1]);
    wait(surface.close()).unwrap();
    validate::check_client(&lab.tapped()).unwrap();
}

#[test]
fn a_forgotten_conversation_keeps_its_summary_and_its_chain_of_events() {
    let lab = Lab::start();
    let opened = Opened::new(lab_options(&lab), &store(&lab, 2));
    wait(opened.chat.select()).unwrap();
    opened.surface.forget_conversation(opened.chat.id()).unwrap();
    let surface = opened.surface.snapshot();
    assert_eq!((surface.active_conversation_id, surface.conversations.len()), (None, 1));
    assert_eq!((opened.chat.snapshot().messages, opened.chat.snapshot().turns), (vec![], vec![]));

    wait(opened.chat.run("scenario:echo 2", None)).unwrap();
    assert_eq!(prompts(&opened.chat.snapshot().messages), echoes(0..3));
    assert_eq!(replacements(&opened.finish()), [HistoryReason::Resume, HistoryReason::Resync, HistoryReason::Load]);
}

#[test]
fn the_list_keeps_to_its_limit_by_dropping_the_oldest_that_are_not_loaded() {
    let rig = fake_with(|options| options.conversation_limit(2));
    let others = [(); 3].map(|()| wait(rig.surface.start_conversation(None)).unwrap().id().clone());
    assert_eq!(rig.surface.snapshot().conversations.len(), 4);
    others.iter().for_each(|id| rig.surface.forget_conversation(id).unwrap());
    let listed: Vec<Id> = rig.surface.snapshot().conversations.iter().map(|summary| summary.id.clone()).collect();
    assert_eq!(listed, [others[2].clone(), rig.chat.id().clone()]);
}

#[test]
fn a_revert_by_another_client_reloads_the_transcript() {
    let lab = Lab::start();
    let id = store(&lab, 3);
    let listener = lab.listen(Listen::Ws);
    let join = || Opened::new(SurfaceOptions::new().transport(WebSocketTransport::new(&listener.url)), &id);
    let (mut watcher, editor) = (join(), join());
    wait(watcher.chat.load(None)).unwrap();
    wait(editor.chat.delete_turn(&watcher.chat.snapshot().turn_ids[1])).unwrap();
    watcher.through(|event| replacements(std::slice::from_ref(event)) == [HistoryReason::Resync]);
    assert_eq!(prompts(&watcher.chat.snapshot().messages), echoes(0..1));
    watcher.finish();
    assert_eq!(replacements(&editor.finish()), [HistoryReason::Load, HistoryReason::Rollback]);
}
