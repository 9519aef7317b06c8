//! Holds a remote call against the rules, and says what the host's hook has to be asked.

use super::hook::{Request, forbidden};
use super::rules::{self, Rule};
use crate::actions::checked_id;
use crate::model::*;
use crate::port::arguments::key;
use crate::protocol::{self, Command, HookPoint};
use crate::replica::Store;
use crate::runtime::Actor;
use crate::surface::retry::{DEFAULT_RETRIES, DEFAULT_WAIT_MS};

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
    let checks_prompts = actor.hooks.agent.callbacks.iter().any(|(point, _)| *point == HookPoint::BeforePrompt);
    let is_restricted = match name {
        "restore_files" | "undo_restore" => option(args, "/dryRun").is_none_or(|it| *it != true),
        _ => checks_prompts && rules::UNHOOKED.contains(&name),
    };
    restricted.extend(is_restricted.then(|| key(name)));
    restricted.extend(raised_retry_limits(args));
    restricted.sort();
    restricted.dedup();
    let own = Request { operation: key(name), conversation_id, args: args.clone(), restricted, created: false };
    let implied = command_in(name, args).map(|operation| Request {
        operation: operation.into(),
        conversation_id: own.conversation_id.clone(),
        restricted: Vec::from_iter((checks_prompts && operation == "setGoal").then(|| operation.into())),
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

fn option<'a>(args: &'a JsonObject, pointer: &str) -> Option<&'a Json> {
    args.get("options")?.pointer(pointer).filter(|value| !value.is_null())
}

/// A run goes on after its client has gone, so the client may lower the limits on its retries and not raise them.
fn raised_retry_limits(args: &JsonObject) -> impl Iterator<Item = String> {
    let limits = [("maxRetries", f64::from(DEFAULT_RETRIES)), ("maxWaitMs", DEFAULT_WAIT_MS as f64)];
    limits.into_iter().filter_map(|(name, most)| {
        let given = option(args, &format!("/retry/{name}"))?;
        given.as_f64().is_none_or(|given| given > most).then(|| format!("options.retry.{name}"))
    })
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Surface;

    /// What the default policy refuses of a call on the conversation `chat`.
    fn restricted(surface: &Surface, name: &str, args: Json) -> Vec<String> {
        let requests = requests(surface.actor(), name, Some("chat"), &mut json::decode(args).unwrap()).unwrap();
        requests.into_iter().flat_map(|request| request.restricted).collect()
    }

    fn plain() -> Surface {
        Surface::new(SurfaceOptions::new()).unwrap()
    }

    #[test]
    fn words_that_would_pass_a_prompt_hook_unseen_are_restricted() {
        let hook = async |_| Ok::<_, Error>(HookAnswer::new());
        let (plain, hooked) = (plain(), Surface::builder(SurfaceOptions::new()).before_prompt(hook).build().unwrap());
        for (name, args, expected) in [
            ("set_goal", json!({"objective": "Ship"}), "setGoal"),
            ("send_message", json!({"prompt": "/goal Ship"}), "setGoal"),
            ("start_live_chat", json!({}), "startLiveChat"),
            ("append_realtime_text", json!({"text": "Ship"}), "appendRealtimeText"),
            ("generate_text", json!({"prompt": "Ship"}), "generateText"),
        ] {
            assert_eq!(restricted(&plain, name, args.clone()), [""; 0]);
            assert_eq!(restricted(&hooked, name, args), [expected]);
        }
        assert_eq!(restricted(&hooked, "send_message", json!({"prompt": "Ship"})), [""; 0]);
    }

    #[test]
    fn a_restore_is_restricted_unless_it_is_a_dry_run() {
        let surface = plain();
        let of = |name, options: Json| restricted(&surface, name, json!({"options": options}));
        assert_eq!(of("restore_files", Json::Null), ["restoreFiles"]);
        assert_eq!(of("undo_restore", json!({"dryRun": false})), ["undoRestore"]);
        assert_eq!(of("restore_files", json!({"dryRun": true})), [""; 0]);
        for name in ["delete_turn", "edit_turn", "retry_turn"] {
            assert_eq!(of(name, json!({"restoreFiles": true})), ["options.restoreFiles"]);
        }
    }

    #[test]
    fn retry_limits_can_be_lowered_and_not_raised() {
        let surface = plain();
        let of = |retry: Json| restricted(&surface, "run", json!({"prompt": "Ship", "options": {"retry": retry}}));
        assert_eq!(of(json!(true)), [""; 0]);
        assert_eq!(of(json!({"maxRetries": 8, "maxWaitMs": null, "delayMs": 0})), [""; 0]);
        let raised = of(json!({"maxRetries": 9, "maxWaitMs": 600_001}));
        assert_eq!(raised, ["options.retry.maxRetries", "options.retry.maxWaitMs"]);
    }
}
