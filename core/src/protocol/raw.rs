//! What passes between the host and the server untouched, and the limits on that.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::frame::Frame;
use super::repair::{is_too_deep, without_lone_surrogates};
use super::server_requests::Ask;
use super::values::object;
use crate::model::*;

/// Parameters that decide where and with what access the agent works. Passing one raw would go round the user's
/// settings and the guard against trusting a folder, and would not outlast a reconnect.
const ACCESS_PARAMS: &[&str] = &[
    "approvalPolicy",
    "approvalsReviewer",
    "config",
    "cwd",
    "environments",
    "permissions",
    "runtimeWorkspaceRoots",
    "sandbox",
    "sandboxPolicy",
];

/// Parameters that the surface writes itself, or that would name another thread than the one that it follows.
const OWN_PARAMS: &[&str] = &[
    "baseInstructions",
    "clientUserMessageId",
    "collaborationMode",
    "deferGoalContinuation",
    "developerInstructions",
    "dynamicTools",
    "effort",
    "ephemeral",
    "excludeTurns",
    "expectedTurnId",
    "history",
    "initialTurnsPage",
    "input",
    "lastTurnId",
    "model",
    "outputSchema",
    "path",
    "serviceTier",
    "summary",
    "threadId",
    "threadSource",
];

/// The notifications without which a call, a turn or a request would never be seen to end.
pub(super) const NEEDED_NOTIFICATIONS: &[&str] = &[
    "account/login/completed",
    "hook/completed",
    "item/completed",
    "item/started",
    "serverRequest/resolved",
    "thread/closed",
    "thread/reverted",
    "thread/settings/updated",
    "thread/status/changed",
    "turn/completed",
    "turn/started",
];

pub(crate) fn check_extra_params(extra: Option<&JsonObject>) -> Result<()> {
    for key in extra.into_iter().flat_map(JsonObject::keys) {
        let reason = match key.as_str() {
            key if ACCESS_PARAMS.contains(&key) => "it bears on access and trust; use `access`, `cwd` or `config`",
            key if OWN_PARAMS.contains(&key) => "the surface sets it; use the typed option, or `request`",
            _ => continue,
        };
        return Err(Error::invalid(format!("extraParams cannot hold `{key}`, as {reason}")));
    }
    Ok(())
}

pub(crate) fn check_capabilities(given: Option<&JsonObject>) -> Result<()> {
    let Some(given) = given else { return Ok(()) };
    if given.get("experimentalApi").is_some_and(|value| *value != true) {
        return Err(Error::invalid("capabilities.experimentalApi must stay true, since the surface needs that API"));
    }
    let unwanted = given.get("optOutNotificationMethods").and_then(Json::as_array).into_iter().flatten();
    match unwanted.filter_map(Json::as_str).find(|method| NEEDED_NOTIFICATIONS.contains(method)) {
        Some(method) => Err(Error::invalid(format!("capabilities: the surface cannot do without `{method}`"))),
        None => Ok(()),
    }
}

/// Our `initialize` capabilities, with the host's laid over them.
pub(crate) fn capabilities(given: Option<&JsonObject>) -> JsonObject {
    let mut all = object([("experimentalApi", true.into()), ("requestAttestation", false.into())]);
    all.extend(given.cloned().unwrap_or_default());
    all
}

/// Refuses a handler that would never be called. A tool call or an elicitation can be one that we do not serve.
pub(crate) fn check_handled_method(method: &str) -> Result<()> {
    match Ask::named(method) {
        None | Some(Ask::ToolCall(_) | Ask::Elicitation(_)) => Ok(()),
        Some(_) => Err(Error::invalid(format!("serverRequests: `{method}` comes as an approval or a client request"))),
    }
}

#[derive(Deserialize)]
struct Envelope<'a> {
    id: Option<IgnoredAny>,
    method: Option<Cow<'a, str>>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

impl Frame<'_> {
    /// The notification in this frame, if `wants` takes its method. What the engine skips as unreadable gives none.
    pub fn notification(&self, wants: impl Fn(&str) -> bool) -> Option<ServerNotification> {
        let Frame::Whole(bytes) = self else { return None };
        let read = |text: &str| -> serde_json::Result<Option<ServerNotification>> {
            let Envelope { id, method, params } = serde_json::from_str(text)?;
            let Some(method) = method.filter(|method| id.is_none() && wants(method) && !is_too_deep(text)) else {
                return Ok(None);
            };
            let params = Json::deserialize(params.unwrap_or(RawValue::NULL))?;
            Ok(Some(ServerNotification { method: method.into_owned(), params }))
        };
        let text = String::from_utf8_lossy(bytes);
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        read(text).ok().or_else(|| read(&without_lone_surrogates(text)?).ok()).flatten()
    }
}

/// The thread that a notification is about.
pub(crate) fn thread_of(ServerNotification { params, .. }: &ServerNotification) -> Option<&str> {
    params["threadId"].as_str().or_else(|| params["thread"]["id"].as_str())
}
