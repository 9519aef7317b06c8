//! Holds a remote call against the rules, and says what the host's hook has to be asked.

use super::hook::{Request, forbidden};
use super::rules::{self, Rule};
use crate::actions::checked_id;
use crate::model::*;
use crate::port::arguments::key;
use crate::protocol::{self, Command};
use crate::replica::Store;
use crate::runtime::Actor;

const MAX_ID_BYTES: usize = 256;

/// Every request that a call amounts to, its own first. It takes restricted fields that are null out of `args`.
pub(super) fn requests(actor: &Actor, name: &str, handle: Option<&str>, args: &mut JsonObject) -> Result<Vec<Request>> {
    let mut restricted = Vec::new();
    match rules::find(rules::ACTIONS, name) {
        Some(Rule::Fields(table)) => check_fields("", table, args, &mut restricted)?,
        Some(_) => restricted.push(key(name)),
        None => return Err(Error::invalid(format!("a remote surface has no call named `{name:.100}`"))),
    }
    if name == "respond_to_client_request" && gives_lasting_consent(args) {
        restricted.push("response.payload.answers".into());
    }
    let named = handle.or(args.get("conversationId").and_then(Json::as_str));
    let conversation_id = match named {
        Some(id) => Some(conversation_id(id)?),
        None => actor.read(|engine, _| asker(engine.store(), name, args))?,
    };
    if let Some(id) = conversation_id.as_ref().filter(|_| rewrites_queued_prompt(name, args)) {
        restricted.extend(actor.read(|engine, _| inherited_options(engine.store(), id, args)));
    }
    restricted.sort();
    restricted.dedup();
    let own = Request { operation: key(name), conversation_id, args: args.clone(), restricted, created: false };
    let implied = command_in(name, args).map(|operation| Request {
        operation: operation.into(),
        conversation_id: own.conversation_id.clone(),
        ..Request::default()
    });
    Ok(std::iter::once(own).chain(implied).collect())
}

/// The server reads several spellings of a UUID as one conversation. A hook compares text, so only one may pass.
pub(super) fn conversation_id(given: &str) -> Result<Id> {
    let id = checked_id("conversationId", given)?;
    if id.len() > MAX_ID_BYTES || uuid::Uuid::try_parse(&id).is_ok_and(|uuid| uuid.to_string() != *id) {
        return Err(Error::invalid("`conversationId` must be spelt as the surface gave it"));
    }
    Ok(id)
}

/// The conversation whose request the surface is told to answer.
fn asker(store: &Store, name: &str, args: &JsonObject) -> Result<Option<Id>> {
    let id = match name {
        "resolve_approval" => args.get("approvalId"),
        "respond_to_client_request" => args.get("response").and_then(|response| response.get("id")),
        _ => return Ok(None),
    };
    let id = checked_id("the request's id", id.and_then(Json::as_str).unwrap_or_default())?;
    let asks = |conversation: &&Id| {
        let state = &store.state(conversation).snapshot;
        state.approvals.iter().any(|it| it.id == id) || state.client_requests.iter().any(|it| *it.id() == id)
    };
    let unknown = || Error::new(ErrorCode::NotFound, format!("request {:.100} is not pending", id.as_str()));
    store.conversation_ids().find(asks).cloned().map(Some).ok_or_else(unknown)
}

fn rewrites_queued_prompt(name: &str, args: &JsonObject) -> bool {
    matches!(name, "update_queued_prompt" | "steer_queued_prompt")
        && ["prompt", "options"].iter().any(|key| args.get(*key).is_some_and(|value| !value.is_null()))
}

/// A rewritten prompt keeps its options, so the client's words would run with what the host gave to its own.
fn inherited_options(store: &Store, conversation: &Id, args: &JsonObject) -> Vec<String> {
    let id = args.get("queuedId").and_then(Json::as_str).and_then(|id| checked_id("queuedId", id).ok());
    let queued = store.state(conversation).snapshot.queued_prompts.iter().find(|it| Some(&it.id) == id.as_ref());
    let Some(options) = queued.and_then(|queued| queued.options.as_ref()) else { return Vec::new() };
    let kept = [("options.access", options.access.is_some()), ("options.extraParams", options.extra_params.is_some())];
    kept.into_iter().filter(|(_, is_kept)| *is_kept).map(|(path, _)| path.into()).collect()
}

fn gives_lasting_consent(args: &JsonObject) -> bool {
    let answers = args.get("response").and_then(|response| response.pointer("/payload/answers")?.as_object());
    answers.into_iter().flatten().any(|(question, given)| {
        let mut chosen = given["answers"].as_array().into_iter().flatten().filter_map(Json::as_str);
        chosen.any(|answer| protocol::may_be_lasting_consent(question, answer))
    })
}

/// The operation that a prompt performs as a slash command.
fn command_in(name: &str, args: &JsonObject) -> Option<&'static str> {
    let is_literal = args.get("options").and_then(|options| options.get("literal")).is_some_and(|it| *it == true);
    if is_literal || !matches!(name, "send_message" | "run" | "stream") {
        return None;
    }
    match protocol::command(&checked_id("prompt", args.get("prompt")?.as_str()?).ok()?).ok()?? {
        Command::Plan(_) => Some("updateSettings"),
        Command::Compact => Some("compact"),
        Command::Review(_) => Some("startReview"),
        Command::SetGoal(_) => Some("setGoal"),
        Command::ClearGoal => Some("clearGoal"),
        Command::Nothing => None,
    }
}

fn check_fields(path: &str, table: rules::Table, fields: &mut JsonObject, restricted: &mut Vec<String>) -> Result<()> {
    // Null is how a host leaves an option out, but some options give it a meaning.
    fields.retain(|key, value| !value.is_null() || matches!(rules::find(table, key), None | Some(Rule::Open)));
    fields.iter_mut().try_for_each(|(key, value)| {
        let path = format!("{path}{}{key:.100}", if path.is_empty() { "" } else { "." });
        let rule = rules::find(table, key).ok_or_else(|| Error::invalid(format!("unknown field `{path}`")))?;
        check(&path, rule, value, restricted)
    })
}

/// Only the plain JSON form passes. Serde would also read a struct from a list, and a choice from an object.
fn check(path: &str, rule: &Rule, value: &mut Json, restricted: &mut Vec<String>) -> Result<()> {
    let expected = |what: &str| Err(Error::invalid(format!("`{path}`: expected {what}")));
    match (rule, value) {
        (Rule::Open, _) => Ok(()),
        (Rule::Restricted, _) => {
            restricted.push(path.into());
            Ok(())
        }
        (Rule::HostOnly, _) => Err(forbidden(format!("a remote client may not use `{path}`"))),
        (Rule::Fields(table), Json::Object(fields)) => check_fields(path, table, fields, restricted),
        // A flag such as `retry: true` names no field. Where it has no meaning, the action refuses it.
        (Rule::Fields(_), Json::Bool(_)) => Ok(()),
        (Rule::Fields(_), _) => expected("an object"),
        (Rule::Each(rule), Json::Array(items)) => items.iter_mut().try_for_each(|it| check(path, rule, it, restricted)),
        (Rule::Each(rule), Json::Object(map)) => map.values_mut().try_for_each(|it| check(path, rule, it, restricted)),
        (Rule::Each(_), _) => expected("a list or an object"),
        (Rule::Values(table), value) => match value.as_str().and_then(|text| rules::find(table, text)) {
            Some(rule) => check(path, rule, value, restricted),
            None => expected(&format!("one of: {}", Vec::from_iter(table.iter().map(|(names, _)| *names)).join(" "))),
        },
    }
}
