//! History as summaries, and loading the rest of a turn.

use crate::harness::*;

fn in_view(view: HistoryItemsView) -> LoadOptions {
    LoadOptions::new().history_items_view(view)
}

fn open(scene: &Scene, id: &str) -> Conversation {
    let chat = scene.surface.conversation(id).unwrap();
    chat.load(in_view(HistoryItemsView::Summary)).done();
    chat
}

fn reopen(scene: &Scene) -> Conversation {
    scene.surface.forget_conversation(scene.id()).unwrap();
    open(scene, scene.id())
}

fn summaries(chat: &Conversation) -> Vec<bool> {
    chat.snapshot().turns.iter().map(|turn| turn.is_summary()).collect()
}

/// The first turn as each event with the reason `details` shows it.
fn details(scene: &Scene) -> Vec<Json> {
    let payloads = scene.payloads("conversation.historyReplaced").into_iter().filter(|it| it["reason"] == "details");
    payloads.map(|mut payload| payload["state"]["turns"][0].take()).collect()
}

#[test]
fn each_kind_of_turn_fills_into_what_a_full_load_gives() {
    let scene = Scene::real();
    let first = scene.play("scenario:long:3");
    scene.hold("steered");
    scene.chat().steer_message("And this", None).done();
    scene.lab().release("steered");
    scene.next("turn.completed");
    for prompt in ["/review scenario:review", "/compact", "scenario:failed", "scenario:text"] {
        scene.play(prompt);
    }
    scene.surface.forget_conversation(scene.id()).unwrap();
    let whole = scene.chat().read_history().done().messages;

    let chat = reopen(&scene);
    chat.load_older_history().done();
    assert_eq!(summaries(&chat), [true; 6]);
    assert_eq!(scene.outline()[..2], ["user: scenario:long:3", "assistant: Finished 3 steps."]);
    assert_like!(scene.state()["historyState"], {"itemsView": "summary", "fullyLoaded": true});
    let state = chat.snapshot();
    assert!(state.turn_ids.iter().all(|turn| state.messages.iter().any(|it| *it.id == format!("assistant-{turn}"))));

    futures_util::future::try_join(chat.load_turn_history(&first), chat.load_turn_history(&first)).done();
    chat.load_turn_history(&first).done();
    assert_eq!(scene.sent("thread/items/list").len(), 1);
    assert_like!(details(&scene), [
        {"itemsView": "summary", "detailsLoading": true, "detailsError": null},
        {"itemsView": "full", "detailsLoading": false, "detailsError": null},
    ]);
    assert_eq!(chat.snapshot().messages[..2], whole[..2]);

    let fork = chat.fork(None).done();
    assert!(summaries(&fork).iter().all(|is_summary| *is_summary));
    assert!(
        !summaries(&chat.fork(CreateOptions::new().history_items_view(HistoryItemsView::Full)).done()).contains(&true)
    );
    chat.load(in_view(HistoryItemsView::Full)).done();
    assert_eq!((summaries(&chat), &chat.snapshot().messages), (vec![false; 6], &whole));
    assert_eq!(chat.snapshot().history_state.items_view, None);
    assert_eq!(chat.load_turn_history("unknown").refused().code, ErrorCode::NotFound);
    for id in scene.surface.snapshot().conversations.iter().map(|it| &it.id).filter(|id| **id != scene.id()) {
        scene.surface.forget_conversation(id).unwrap();
    }
}

#[test]
fn a_running_turn_is_loaded_whole_and_a_full_turn_never_goes_back() {
    let scene = Scene::real().without_reloading();
    scene.play("scenario:text");
    scene.send("scenario:async-question:held");
    scene.find("the held text", |event| event["payload"]["delta"] == "Working");
    let chat = reopen(&scene);
    assert_eq!((summaries(&chat), scene.parts("question").len()), (vec![true, false], 1));

    // This adds to the transcript while the turn goes on.
    chat.read_history().done();
    assert_eq!((summaries(&chat), chat.snapshot().busy), (vec![false, false], true));
    scene.lab().release("held");
    scene.next("turn.completed");
    let before = chat.snapshot().messages;
    chat.select().done();
    assert_like!(scene.sent("thread/resume").pop().unwrap(), {"initialTurnsPage": {"itemsView": "summary"}});
    assert_eq!((summaries(&chat), chat.snapshot().messages), (vec![false, false], before));
}

#[test]
fn a_turn_of_a_conversation_in_the_older_format_fills_too() {
    let scene = Setup::real().connect().without_reloading();
    let started = scene.surface.request("thread/start", json!({"historyMode": "legacy"})).done();
    let id = text(&started["thread"]["id"]);
    let input = json!([{"type": "text", "text": "scenario:text", "text_elements": []}]);
    scene.surface.request("turn/start", json!({"threadId": id, "input": input})).done();
    let turn = scene.next("turn.completed")["turnId"].take();
    scene.surface.forget_conversation(id).unwrap();

    let chat = open(&scene, id);
    assert_eq!(chat.snapshot().messages[1].text(), "Hello, wörld 🌍");
    chat.load_turn_history(text(&turn)).done();
    assert_eq!(chat.snapshot().messages[1].text(), "Let me look.\n\nHello, wörld 🌍");
}

#[test]
fn a_fill_that_fails_says_so_and_can_be_asked_for_again() {
    let scene = Setup::fake().connect();
    let chat = open(&scene, "worked-2");
    let fill = || chat.load_turn_history("turn-0").outcome();
    let entry = |turn: &str, id: &str, text: &str| json!({"turnId": turn, "item": frames::agent_message(id, text)});

    let error = scene.refusing("thread/items/list", fill).unwrap_err();
    assert_like!(details(&scene)[1], {"itemsView": "summary", "detailsLoading": false, "detailsError": error.message});
    let foreign = scene.replying("thread/items/list", json!({"data": [entry("turn-1", "a", "x")]}), fill);
    assert!(foreign.unwrap_err().message.contains("another turn"));

    let repeated = [entry("turn-0", "a", "early"), entry("turn-0", "b", "two"), entry("turn-0", "a", "one")];
    scene.replying("thread/items/list", json!({"data": repeated}), fill).unwrap();
    assert_eq!(chat.snapshot().messages[0].text(), "one\n\ntwo");
    assert_like!(details(&scene).pop().unwrap(), {"itemsView": "full", "detailsError": null});

    let forgotten = scene.answering(
        "thread/items/list",
        || chat.load_turn_history("turn-1").refused(),
        |puppet, request| {
            scene.surface.forget_conversation(chat.id()).unwrap();
            puppet.answer(request);
        },
    );
    assert_eq!((forgotten.code, chat.snapshot().messages.len()), (ErrorCode::NotFound, 0));
}

#[test]
fn a_page_of_summaries_that_lands_after_the_switch_to_full_is_fetched_again() {
    let scene = Setup::fake().connect();
    let chat = open(&scene, "history-8");
    std::thread::scope(|scope| {
        scene.answering(
            "thread/turns/list",
            || chat.load_older_history().done(),
            |puppet, request| {
                scope.spawn(|| chat.load(in_view(HistoryItemsView::Full)).done());
                scene.find("the switch", |event| {
                    let state = &event["payload"]["historyState"];
                    state["loadingOlder"] == true && state["itemsView"].is_null()
                });
                puppet.answer(request);
            },
        );
    });
    assert_eq!(column(&scene.sent("thread/turns/list"), "/itemsView"), ["summary", "full"]);
    assert_eq!(column(&scene.sent("thread/items/list"), "/turnId"), ["turn-3", "turn-4", "turn-5", "turn-6", "turn-7"]);
    assert_eq!(summaries(&chat), [false; 8]);
}
