//! Loading history a page at a time.

use std::sync::Arc;

use codex_surface::*;
use codex_surface_kit::validate;

use crate::stored::*;
use crate::support::*;

/// The transcript as a host builds it from history events alone.
fn assembled(events: &[Event]) -> Vec<Arc<Message>> {
    let mut messages = Vec::new();
    for event in events {
        match &event.payload {
            Payload::ConversationHistoryReplaced(replaced) => messages.clone_from(&replaced.messages),
            Payload::ConversationHistoryPrepended(batch) => {
                assert!((1..=25).contains(&batch.messages.len()));
                assert_eq!(event.origin, Origin::Lifecycle);
                let turns = &batch.state.as_ref().unwrap().turn_ids;
                assert!(turns.iter().all(|turn| batch.messages.iter().any(|it| it.turn_id.as_ref() == Some(turn))));
                messages.splice(0..0, batch.messages.iter().cloned());
            }
            _ => {}
        }
    }
    messages
}

fn is_fully_loaded(event: &Event) -> bool {
    paging_state(event).is_some_and(|it| it.history_state.fully_loaded && !it.history_state.loading_older)
}

#[test]
fn sixty_turns_page_lazily_and_eagerly_into_what_read_history_gives() {
    let lab = Lab::start();
    let id = store(&lab, 60);

    let whole = Opened::new(options(lab.tap()), &id);
    let history = wait(whole.chat.read_history()).unwrap();
    assert_eq!(prompts(&history.messages), echoes(0..60));
    assert_eq!(history.messages.len(), 120);
    assert_eq!(wait(whole.chat.read_prompt_history()).unwrap().prompts, echoes(0..60));
    let events = whole.finish();
    assert_eq!(replacements(&events), [HistoryReason::Load, HistoryReason::Resync]);
    validate::check_client(&lab.tapped()).unwrap();

    let lazy = Opened::new(lab_options(&lab), &id);
    wait(lazy.chat.load(None)).unwrap();
    assert_eq!(prompts(&lazy.chat.snapshot().messages), echoes(55..60));
    for (numbers, has_older) in [(30..55, true), (5..30, true), (0..5, false), (0..0, false)] {
        let page = wait(lazy.chat.load_older_history()).unwrap();
        assert_eq!((prompts(&page.messages), page.has_older), (echoes(numbers), has_older));
        let state = lazy.chat.snapshot().history_state;
        assert_eq!((state.has_older, state.fully_loaded, state.loading_older), (has_older, !has_older, false));
    }
    assert_eq!(lazy.surface.snapshot().conversations[0].turn_count, 60);
    assert_eq!(assembled(&lazy.finish()), history.messages);

    let mut eager = Opened::new(lab_options(&lab).loading_strategy(LoadingStrategy::Eager), &id);
    wait(eager.chat.load(None)).unwrap();
    let events = eager.through(is_fully_loaded);
    assert_eq!(replacements(&events), [HistoryReason::Load]);
    assert_eq!(assembled(&events), history.messages);
    assert_eq!(eager.chat.snapshot().history_state.loading_strategy, LoadingStrategy::Eager);
    eager.finish();

    // Deleting a turn that is not loaded pages back to it; what is before it can still be paged.
    let cut = Opened::new(lab_options(&lab), &id);
    wait(cut.chat.delete_turn(history.messages[80].turn_id.clone().unwrap())).unwrap();
    assert_eq!(prompts(&cut.chat.snapshot().messages), echoes(30..40));
    while wait(cut.chat.load_older_history()).unwrap().has_older {}
    assert_eq!(cut.chat.snapshot().messages, history.messages[..80]);
    cut.finish();
}

#[test]
fn a_live_turn_keeps_streaming_while_a_page_loads() {
    let lab = Lab::start();
    let mut opened = Opened::new(lab_options(&lab), &store(&lab, 7));
    wait(opened.chat.send_message("scenario:hold:page", None)).unwrap();
    opened.through(is("message.delta"));
    assert_eq!(prompts(&wait(opened.chat.load_older_history()).unwrap().messages), echoes(0..2));
    assert_eq!(wait(opened.chat.read_history()).unwrap().messages.len(), 16, "while busy it returns what is loaded");
    lab.release("page");
    opened.through(is("turn.completed"));

    let texts = |messages: &[Arc<Message>]| messages.iter().map(|it| (it.id.clone(), it.text())).collect::<Vec<_>>();
    let live = opened.chat.snapshot().messages;
    assert_eq!(texts(&live), texts(&wait(opened.chat.read_history()).unwrap().messages));
    opened.finish();
}

#[test]
fn a_page_that_ends_inside_a_review_adds_no_stray_turn() {
    let lab = Lab::start();
    let mut first = Opened::new(lab_options(&lab), &store(&lab, 1));
    wait(first.chat.run("/review scenario:review", None)).unwrap();
    (1..5).for_each(|number| drop(wait(first.chat.run(format!("scenario:echo {number}"), None)).unwrap()));
    first.through(is("turn.completed"));
    let (id, live) = (first.chat.id().clone(), first.chat.snapshot());
    first.finish();

    let second = Opened::new(lab_options(&lab), &id);
    while wait(second.chat.load_older_history()).unwrap().has_older {}
    assert_eq!(second.chat.snapshot().turn_ids, live.turn_ids);
    assert_eq!(prompts(&second.chat.snapshot().messages), prompts(&live.messages));
    second.finish();
}

fn with_pages_held(id: &str) -> (Fake, Opened) {
    let fake = Fake::start();
    let opened = Opened::new(options(fake.launch()), id);
    wait(opened.chat.load(None)).unwrap();
    fake.hold("thread/turns/list");
    (fake, opened)
}

#[test]
fn a_failed_page_says_so_and_can_be_asked_for_again() {
    let (fake, mut opened) = with_pages_held("history-40");
    let chat = opened.chat.clone();
    let failing = begin(chat.load_older_history());
    let first = fake.expect("thread/turns/list");
    fake.error(&first, -32603, "the disk is full");
    assert_eq!(wait(failing).unwrap_err().code, ErrorCode::Rejected);
    let events = opened.through(|event| paging_state(event).is_some_and(|it| it.error.is_some()));
    let failed = paging_state(events.last().unwrap()).unwrap();
    assert!(failed.error.as_ref().unwrap().contains("the disk is full"));
    assert!(failed.history_state.has_older && !failed.history_state.loading_older);

    let retry = begin(chat.load_older_history());
    let second = fake.expect("thread/turns/list");
    assert_eq!(second.params["cursor"], first.params["cursor"]);
    fake.answer(&second);
    assert_eq!(wait(retry).unwrap().messages.len(), 50);
    assert_eq!(chat.snapshot().error, None);
    opened.finish();
}

#[test]
fn concurrent_calls_share_a_page_and_an_empty_last_page_still_ends_the_loading() {
    let (fake, mut opened) = with_pages_held("history-40");
    let chat = opened.chat.clone();
    let (one, other) = (begin(chat.load_older_history()), begin(chat.load_older_history()));
    // Calls start in order, so both are under way once a later one has been answered.
    wait(opened.surface.list_models(None)).unwrap();
    fake.reply(&fake.expect("thread/turns/list"), json!({ "data": [], "nextCursor": "further" }));
    fake.reply(&fake.expect("thread/turns/list"), json!({ "data": [], "nextCursor": null }));
    let page = wait(one).unwrap();
    assert_eq!((page.messages.len(), page.has_older), (0, false));
    assert_eq!(wait(other).unwrap(), page);
    assert_eq!(fake.received("thread/turns/list").len(), 2);
    let events = opened.through(is_fully_loaded);
    assert!(!events.iter().any(is("conversation.historyPrepended")));
    opened.finish();
}

#[test]
fn a_cursor_that_leads_back_fails_instead_of_looping() {
    let (fake, opened) = with_pages_held("history-40");
    let page = begin(opened.chat.load_older_history());
    let request = fake.expect("thread/turns/list");
    fake.reply(&request, json!({ "data": [], "nextCursor": request.params["cursor"] }));
    assert_eq!(wait(page).unwrap_err().code, ErrorCode::ProtocolError);
    opened.finish();
}

#[test]
fn a_page_that_arrives_after_forgetting_is_dropped() {
    let (fake, opened) = with_pages_held("history-40");
    let page = begin(opened.chat.load_older_history());
    let request = fake.expect("thread/turns/list");
    opened.surface.forget_conversation("history-40").unwrap();
    assert_eq!(wait(page).unwrap_err().code, ErrorCode::NotFound);
    fake.answer(&request);
    wait(opened.surface.list_models(None)).unwrap();
    assert_eq!(opened.chat.snapshot().messages, []);
    opened.finish();
}

#[test]
fn a_late_item_of_a_turn_on_an_older_page_starts_nothing() {
    let rig = fake();
    let turn = |number: u8| format!("01900000-000{number}-7000-8000-000000000000");
    rig.server.hold("thread/resume");
    let chat = rig.surface.conversation("stored").unwrap();
    let (events, load) = (listen(&chat), begin(chat.load(None)));
    let page = json!({"data": [frames::turn(&turn(2), "completed")], "nextCursor": "older"});
    rig.server
        .reply(&rig.server.expect("thread/resume"), json!({"thread": {"id": "stored"}, "initialTurnsPage": page}));
    wait(load).unwrap();

    for number in [1, 3] {
        rig.server.send(frames::item_completed("stored", &turn(number), frames::agent_message("m", "Late")));
    }
    assert_eq!(events.through(is("turn.started")).last().unwrap().turn_id, Some(turn(3).into()));
    assert_eq!(chat.snapshot().turn_ids, [turn(2).into(), Id::from(turn(3))]);
}
