//! The real codex on a small real model. The model's text is poor, so these assert only what holds for any text.

#![cfg(feature = "client")]

mod server;

use std::sync::Arc;
use std::time::Duration;

use codex_surface::*;
use server::LocalModel;

/// It guards against hangs. A model on a busy CPU can take minutes over its first prompt.
const TIME_LIMIT: Duration = Duration::from_secs(900);
const STORY: &str = "Tell me a long story about a dog.";

/// Runs `test` on a surface whose codex uses a fresh llama.cpp.
async fn live(test: impl AsyncFnOnce(&LocalModel, &Surface)) {
    let model = LocalModel::start();
    let surface = model.surface();
    tokio::time::timeout(TIME_LIMIT, test(&model, &surface)).await.expect("the test hung");
    surface.close().await.unwrap();
}

async fn events_of(chat: &Conversation, prompt: &str) -> Vec<Arc<Event>> {
    let (mut stream, mut events) = (chat.stream(prompt, None), Vec::new());
    while let Some(event) = stream.next().await {
        events.push(event.unwrap());
    }
    events
}

fn deltas(events: &[Arc<Event>]) -> Vec<&str> {
    let deltas = events.iter().filter_map(|event| match &event.payload {
        Payload::MessageDelta(delta) => Some(delta.delta.as_str()),
        _ => None,
    });
    deltas.collect()
}

fn transcript(messages: &[Arc<Message>]) -> Vec<(Role, String)> {
    messages.iter().map(|message| (message.role, message.text())).collect()
}

#[tokio::test]
#[ignore = "needs a model: run `cargo xtask test-live`"]
async fn deltas_add_up_and_a_replica_and_a_reload_agree() {
    live(async |model, surface| {
        let chat = surface.start_conversation(None).await.unwrap();
        let mut seen = chat.events();
        let mut replica = Replica::new(chat.snapshot()).unwrap();

        let events = events_of(&chat, STORY).await;
        let deltas = deltas(&events);
        assert!(deltas.len() > 1, "{deltas:?}");
        assert_eq!(deltas.concat(), chat.snapshot().messages[1].text());
        let second = chat.run("Say héllo to the wörld 🌍", None).await.unwrap();

        let snapshot = chat.snapshot();
        assert_eq!(snapshot.messages.len(), 4);
        assert!(!second.text.is_empty());
        assert_eq!(second.text, snapshot.messages[3].text());
        assert!(snapshot.turns.iter().all(|turn| turn.status == TurnStatus::Completed));
        assert!(snapshot.context_usage.as_ref().unwrap().output_tokens > 0);
        while replica.snapshot().turns != snapshot.turns {
            replica.apply(&seen.next().await.unwrap()).unwrap();
        }
        assert_eq!(replica.snapshot().messages, snapshot.messages);

        surface.close().await.unwrap();
        let other = model.surface();
        let stored = other.conversation(chat.id()).unwrap().read_history().await.unwrap();
        assert_eq!(transcript(&stored.messages), transcript(&snapshot.messages));
        other.close().await.unwrap();
    })
    .await;
}

#[tokio::test]
#[ignore = "needs a model: run `cargo xtask test-live`"]
async fn an_interrupt_stops_the_answer_and_the_conversation_goes_on() {
    live(async |_, surface| {
        // Codex's catalog does not list the provider's model, and it can be named all the same.
        let chat = surface.start_conversation(CreateOptions::new().model("local")).await.unwrap();
        let mut stream = chat.stream(STORY, None);
        while !matches!(stream.next().await.unwrap().unwrap().payload, Payload::MessageDelta(_)) {}
        chat.interrupt().await.unwrap();
        while stream.next().await.is_some() {}
        assert_eq!(chat.snapshot().turns[0].status, TurnStatus::Interrupted);
        assert!(!chat.run("Say hello.", None).await.unwrap().text.is_empty());
    })
    .await;
}

#[tokio::test]
#[ignore = "needs a model: run `cargo xtask test-live`"]
async fn the_providers_refusal_of_a_large_prompt_reaches_the_host() {
    live(async |_, surface| {
        let chat = surface.start_conversation(None).await.unwrap();
        let error = chat.run("word ".repeat(10_000), None).await.unwrap_err();
        assert_eq!(error.code, ErrorCode::TurnFailed);
        assert!(error.message.contains("context size"), "{error}");
        let snapshot = chat.snapshot();
        assert_eq!((snapshot.turns[0].status, snapshot.busy), (TurnStatus::Failed, false));
    })
    .await;
}
