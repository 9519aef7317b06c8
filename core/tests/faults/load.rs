//! The real codex under more work than its own queues hold.

use codex_surface::*;
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;

use crate::support::*;
use crate::watch::*;

#[test]
fn a_hundred_conversations_stream_at_once() {
    let rig = on_lab(Lab::start());
    // In tens, so that the deadline against hangs is not one on the machine's speed.
    let ten = |_| wait(join_all((0..10).map(|_| rig.surface.start_conversation(None))));
    let chats: Vec<Conversation> = (0..10).flat_map(ten).map(Result::unwrap).collect();
    let mut watches: Vec<_> = chats.iter().map(Watch::chat).collect();
    let streams: Vec<_> = chats.iter().map(|chat| chat.stream("scenario:hold:all", None)).collect();
    watches.iter_mut().for_each(|watch| drop(watch.next("message.delta")));
    assert!(chats.iter().all(|chat| chat.snapshot().busy));
    rig.server.release("all");

    for ((chat, stream), mut watch) in chats.iter().zip(streams).zip(watches) {
        let (events, error) = drain(stream);
        assert_eq!((text_of(&events).as_str(), error), ("Working finished.", None));
        assert!(events.iter().all(|event| event.conversation_id.as_ref() == Some(chat.id())));
        watch.assert_exact(chat);
    }
}

#[test]
fn five_thousand_calls_at_once_all_get_their_answers() {
    let rig = on_lab(Lab::start());
    let mut calls: FuturesUnordered<_> = (0..5000).map(|_| rig.surface.request("thread/loaded/list", None)).collect();
    for _ in 0..5000 {
        assert_eq!(wait(calls.next()).unwrap().unwrap()["data"], json!([rig.chat.id()]));
    }
    assert_eq!(rig.run("Hi").text, "OK.");
}
