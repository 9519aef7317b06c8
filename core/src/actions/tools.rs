//! Running the host's tools for the model, and its handlers for the server's other requests.

use crate::model::*;
use crate::runtime::Actor;

/// The tool is cancelled once nobody waits for its result.
pub(super) async fn call(actor: &Actor, request_id: &Id, call: ToolCall) {
    let unwanted = actor.act(|engine| engine.requests().until_unwanted(request_id));
    let result = match actor.hooks.tools.iter().find(|tool| tool.definition.name == call.name) {
        Some(tool) => tokio::select! {
            biased;
            _ = unwanted => return,
            result = async { (tool.run)(call).await } => Some(result),
        },
        None => None,
    };
    actor.act(|engine| engine.requests().reply_to_tool(request_id, result));
}

/// The handler is cancelled once nobody waits for its result.
pub(super) async fn call_handler(actor: &Actor, request_id: &Id, method: &str, params: Json) {
    let Some((_, handler)) = actor.hooks.server_requests.iter().find(|(handled, _)| handled == method) else { return };
    let unwanted = actor.act(|engine| engine.requests().until_unwanted(request_id));
    tokio::select! {
        biased;
        _ = unwanted => {}
        result = async { handler(params).await } => actor.act(|engine| engine.requests().reply_raw(request_id, result)),
    }
}
