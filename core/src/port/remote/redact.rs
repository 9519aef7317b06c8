//! What a remote client is not shown: hidden conversations, the address of a sign-in, and answers to secret questions.

use std::sync::Arc;

use super::hook::Hook;
use super::rules::{self, Rule};
use crate::engine::Published;
use crate::model::*;

const HIDDEN_ANSWER: &str = "[hidden]";

/// The conversation that an event tells of.
pub(super) fn subject(event: &Event) -> Option<&Id> {
    match &event.payload {
        Payload::ConversationSelected(selected) => selected.conversation_id.as_ref(),
        Payload::SurfaceDiagnostic(diagnostic) => diagnostic.conversation_id.as_ref(),
        _ => event.conversation_id.as_ref(),
    }
}

/// The conversations that a surface's own fields tell of.
pub(super) fn subjects(surface: &Snapshot) -> Vec<Id> {
    let listed = surface.conversations.iter().map(|summary| summary.id.clone());
    let active = surface.conversation_activity.iter().flatten().map(|(id, _)| id.as_str().into());
    listed.chain(active).chain(surface.active_conversation_id.clone()).collect()
}

/// An event as the client may hear it, if at all.
pub(super) fn event(event: &Published, hook: &Hook) -> Option<Published> {
    let is_hidden = subject(event).is_some_and(|id| !hook.is_visible(id));
    let payload = match &event.payload {
        Payload::ConversationSelected(_) if is_hidden => {
            Payload::ConversationSelected(Selected { conversation_id: None }.into())
        }
        Payload::AuthenticationChanged(changed) => {
            let authentication = without_login(changed.authentication.clone());
            Payload::AuthenticationChanged(AuthenticationChanged { authentication }.into())
        }
        _ => {
            let is_open = || matches!(rules::find(rules::SURFACE_EVENTS, event.event_type()), Some(Rule::Open));
            return (!is_hidden && (event.conversation_id.is_some() || is_open())).then(|| event.clone());
        }
    };
    Some(Published { compact: Arc::new(event.with_payload(payload)), whole: None, bytes: event.bytes })
}

/// A surface's own fields as the client may see them.
pub(super) fn surface(mut surface: Snapshot, hook: &Hook) -> Snapshot {
    surface.conversations.retain(|summary| hook.is_visible(&summary.id));
    surface.conversation_activity.iter_mut().for_each(|all| all.retain(|id, _| hook.is_visible(id)));
    surface.conversation_activity.take_if(|all| all.is_empty());
    surface.active_conversation_id.take_if(|id| !hook.is_visible(id));
    Snapshot { authentication: without_login(surface.authentication), ..surface }
}

/// Whoever has the address can finish the sign-in with an account of their own.
fn without_login(mut authentication: Authentication) -> Authentication {
    (authentication.login.auth_url, authentication.login.login_id) = (None, None);
    authentication
}

/// A stream's batch, in which each resynchronization shows the surface's fields as the client may see them.
pub(super) fn batch(json: String, surface: &Snapshot, shared: &[&str]) -> String {
    rewritten(json, "\"conversation.resynchronized\"", |batch| {
        let surface = serde_json::json!(surface);
        let events = batch.get_mut("events").and_then(Json::as_array_mut).into_iter().flatten();
        for snapshot in events.filter_map(|event| event.pointer_mut("/payload/snapshot")) {
            shared.iter().for_each(|key| snapshot[key] = surface[key].clone());
        }
    })
}

/// Any JSON, without the answers to secret questions that its tool parts and resolved requests hold.
pub(super) fn secret_answers(json: String) -> String {
    rewritten(json, "\"isSecret\":true", hide_answers)
}

fn hide_answers(value: &mut Json) {
    let places = [("/input", "/output/answers"), ("/request/payload/request/questions", "/response/payload/answers")];
    for (questions, answers) in places {
        let questions = value.pointer(questions).and_then(Json::as_array).into_iter().flatten();
        let secret = questions.filter(|question| question["isSecret"] == true);
        for id in Vec::from_iter(secret.filter_map(|question| question["id"].as_str().map(String::from))) {
            if let Some(answer) = value.pointer_mut(answers).and_then(|answers| answers.get_mut(id)) {
                *answer = serde_json::json!({"answers": [HIDDEN_ANSWER]});
            }
        }
    }
    match value {
        Json::Array(items) => items.iter_mut().for_each(hide_answers),
        Json::Object(fields) => fields.values_mut().for_each(hide_answers),
        _ => {}
    }
}

/// Parses only the rare JSON that holds `mark`. Inside a string its quotes would be escaped.
fn rewritten(json: String, mark: &str, rewrite: impl FnOnce(&mut Json)) -> String {
    if !json.contains(mark) {
        return json;
    }
    let mut value = serde_json::from_str(&json).unwrap_or_else(|_| Json::Object(JsonObject::new()));
    rewrite(&mut value);
    value.to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_answers_to_secret_questions_are_hidden() {
        let question = |id: &str, is_secret| AskUserQuestion { id: id.into(), is_secret, ..AskUserQuestion::default() };
        let questions = [question("key", true), question("colour", false)];
        let answer = ClientRequestAnswer::new().answer("key", "hunter2").answer("colour", "mauve");
        let part = json!({"input": questions, "output": answer});
        let resolved =
            json!({"request": {"payload": {"request": {"questions": questions}}}, "response": {"payload": answer}});
        let sent = secret_answers(json!([{"parts": [part]}, {"payload": resolved}]).to_string());
        assert_eq!(["hunter2", HIDDEN_ANSWER, "mauve"].map(|text| sent.matches(text).count()), [0, 2, 2]);
    }
}
