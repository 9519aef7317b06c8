//! Running the host's tools for the model.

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
