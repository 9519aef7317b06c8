//! Running the host's tools for the model, and its handlers for the server's other requests.

use crate::host::hooks::HostTool;
use crate::model::*;
use crate::protocol;
use crate::runtime::Actor;

/// The tool is cancelled once nobody waits for its result.
pub(super) async fn call(actor: &Actor, request_id: &Id, call: ToolCall) {
    let unwanted = actor.act(|engine| engine.requests().until_unwanted(request_id));
    let result = match actor.hooks.tools.iter().find(|tool| tool.definition.name == call.name) {
        Some(tool) => tokio::select! {
            biased;
            _ = unwanted => return,
            result = run(tool, call) => Some(result),
        },
        None => None,
    };
    actor.act(|engine| engine.requests().reply_to_tool(request_id, result));
}

async fn run(tool: &HostTool, mut call: ToolCall) -> Result<ToolResult, String> {
    if tool.is_typed {
        // Some models pass nothing at all to a tool that needs no argument.
        if call.arguments.is_null() {
            call.arguments = JsonObject::new().into();
        }
        protocol::drop_absent(&tool.definition.input_schema, &mut call.arguments);
    }
    (tool.run)(call).await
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
