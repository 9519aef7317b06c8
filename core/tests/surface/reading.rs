//! Reading a whole history, whatever state its conversation is in.

use codex_surface::*;

use crate::support::*;

fn texts(history: &History) -> Vec<String> {
    history.messages.iter().map(|message| message.text()).collect()
}

#[test]
fn one_that_another_process_has_open_can_be_read_but_not_written() {
    let rig = real();
    rig.run("First");
    let other = Surface::new(lab_options(&rig.server)).unwrap();
    let chat = other.conversation(rig.chat.id()).unwrap();
    assert_eq!(texts(&wait(chat.read_history()).unwrap()), ["First", "OK."]);
    rig.run("Second");
    assert_eq!(texts(&wait(chat.read_history()).unwrap()), ["First", "OK.", "Second", "OK."]);
    assert_eq!((chat.snapshot().messages.len(), chat.snapshot().error), (4, None));
    assert_eq!(wait(chat.send_message("Mine", None)).unwrap_err().code, ErrorCode::ConversationLocked);

    wait(rig.surface.close()).unwrap();
    assert_eq!(wait(chat.run("Mine", None)).unwrap().text, "OK.");
    wait(other.close()).unwrap();
}

#[test]
fn an_archived_one_can_be_read() {
    let rig = real();
    rig.run("First");
    wait(rig.surface.archive_conversation(rig.chat.id())).unwrap();
    assert_eq!(texts(&wait(rig.chat.read_history()).unwrap()), ["First", "OK."]);
    assert_eq!(rig.surface.snapshot().conversations, []);
}

#[test]
fn during_a_turn_it_gives_every_page_and_the_text_so_far() {
    let rig = fake();
    let chat = rig.surface.conversation("history-60").unwrap();
    let mut stream = chat.stream("quiet", None);
    stream_through(&mut stream, "message.delta");
    let texts = texts(&wait(chat.read_history()).unwrap());
    assert_eq!((texts.len(), &texts[120..]), (122, &["quiet".to_owned(), "Working".to_owned()][..]));
}

#[test]
fn turns_with_no_times_are_dated_by_their_conversation() {
    let rig = fake();
    rig.server.hold("thread/resume");
    let chat = rig.surface.conversation("old").unwrap();
    let loading = begin(chat.load(None));
    let mut thread = frames::thread("old", "/");
    thread["createdAt"] = 1_750_000_000.into();
    let text = |text: &str| json!([{"type": "text", "text": text}]);
    let turn = json!({"id": "t", "status": "completed", "startedAt": null, "items": [
        {"type": "userMessage", "id": "item-1", "content": text("Hello")},
        {"type": "agentMessage", "id": "item-2", "text": "Hi"},
    ]});
    rig.server
        .reply(&rig.server.expect("thread/resume"), json!({"thread": thread, "initialTurnsPage": {"data": [turn]}}));
    wait(loading).unwrap();
    let dates =
        chat.snapshot().messages.iter().map(|message| message.created_at.unwrap().to_string()).collect::<Vec<_>>();
    assert_eq!(dates, ["2025-06-15T15:06:40.000Z"; 2]);
}
