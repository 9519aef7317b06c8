//! Builders for the frames that an app-server sends, shaped as codex 0.177 sends them.
//!
//! They return plain JSON, so a test can change any field before it sends one.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

pub(crate) const MODEL: &str = "scripted";

pub(crate) fn unix_time() -> std::time::Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub(crate) fn now_ms() -> u64 {
    unix_time().as_millis() as u64
}

pub fn notification(method: &str, params: Value) -> Value {
    let mut frame = json!({"method": method, "params": null, "emittedAtMs": now_ms()});
    frame["params"] = params;
    frame
}

/// An idle thread with no turns.
pub fn thread(id: &str, cwd: &str) -> Value {
    let now = unix_time().as_secs();
    json!({
        "id": id, "sessionId": id, "forkedFromId": null, "parentThreadId": null, "preview": "", "ephemeral": false,
        "projectId": null, "historyMode": "paginated", "modelProvider": MODEL, "model": MODEL, "reasoningEffort": null,
        "createdAt": now, "updatedAt": now, "recencyAt": now, "status": {"type": "idle"}, "path": null, "cwd": cwd,
        "cliVersion": "0.177.3", "source": "vscode", "canAcceptDirectInput": true, "threadSource": null,
        "agentNickname": null, "agentRole": null, "gitInfo": null, "name": null, "turns": [],
    })
}

/// A turn without its items. `status` is `inProgress`, `completed`, `interrupted` or `failed`.
pub fn turn(id: &str, status: &str) -> Value {
    let (now, ended) = (unix_time().as_secs(), status != "inProgress");
    let error = (status == "failed").then(|| json!({"message": "Scripted failure.", "codexErrorInfo": "other"}));
    json!({
        "id": id, "clientTurnId": null, "rootTurnId": id, "items": [], "itemsView": "notLoaded", "status": status,
        "error": error, "startedAt": now, "completedAt": ended.then_some(now), "durationMs": ended.then_some(0),
    })
}

/// A `userMessage` item. `client_id` is the `clientUserMessageId` that came with the prompt.
pub fn user_message(id: &str, text: &str, client_id: Option<&str>) -> Value {
    json!({
        "type": "userMessage", "id": id, "clientId": client_id,
        "content": [{"type": "text", "text": text, "text_elements": []}],
        "startedAtMs": now_ms(), "completedAtMs": null,
    })
}

/// An `agentMessage` item whose phase is `final_answer`.
pub fn agent_message(id: &str, text: &str) -> Value {
    json!({
        "type": "agentMessage", "moderation": null, "id": id, "text": text, "phase": "final_answer",
        "memoryCitation": null, "delivery": null, "questions": null, "startedAtMs": now_ms(), "completedAtMs": null,
    })
}

pub fn turn_started(thread_id: &str, turn_id: &str) -> Value {
    notification("turn/started", json!({"threadId": thread_id, "turn": turn(turn_id, "inProgress")}))
}

pub fn turn_completed(thread_id: &str, turn_id: &str, status: &str) -> Value {
    notification("turn/completed", json!({"threadId": thread_id, "turn": turn(turn_id, status)}))
}

pub fn item_started(thread_id: &str, turn_id: &str, item: Value) -> Value {
    let params = json!({"item": item, "threadId": thread_id, "turnId": turn_id, "startedAtMs": now_ms()});
    notification("item/started", params)
}

pub fn item_completed(thread_id: &str, turn_id: &str, mut item: Value) -> Value {
    if let Some(time) = item.get_mut("completedAtMs") {
        *time = now_ms().into();
    }
    let params = json!({"item": item, "threadId": thread_id, "turnId": turn_id, "completedAtMs": now_ms()});
    notification("item/completed", params)
}

/// More text for an `agentMessage`.
pub fn delta(thread_id: &str, turn_id: &str, item_id: &str, text: &str) -> Value {
    let params = json!({"threadId": thread_id, "turnId": turn_id, "itemId": item_id, "delta": text});
    notification("item/agentMessage/delta", params)
}

/// `status` is `active`, `idle`, `notLoaded` or `systemError`.
pub fn status(thread_id: &str, status: &str) -> Value {
    notification("thread/status/changed", json!({"threadId": thread_id, "status": thread_status(status)}))
}

pub(crate) fn thread_status(status: &str) -> Value {
    if status == "active" { json!({"type": status, "activeFlags": []}) } else { json!({"type": status}) }
}

pub fn token_usage(thread_id: &str, turn_id: &str) -> Value {
    let tokens = json!({
        "totalTokens": 120, "inputTokens": 100, "cachedInputTokens": 0, "cacheWriteInputTokens": 0,
        "outputTokens": 20, "reasoningOutputTokens": 0,
    });
    let usage = json!({"total": tokens, "last": tokens, "modelContextWindow": 258_400});
    notification("thread/tokenUsage/updated", json!({"threadId": thread_id, "turnId": turn_id, "tokenUsage": usage}))
}
