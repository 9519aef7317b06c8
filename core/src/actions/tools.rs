//! Running the host's tools for the model, and its handlers for the server's other requests.

use std::sync::Arc;
use std::time::Duration;

use super::checks::check_tools;
use super::open;
use crate::engine::OwnTools;
use crate::host::hooks::HostTool;
use crate::model::*;
use crate::protocol;
use crate::runtime::Actor;

/// Makes tools the own ones of a conversation that is about to start or load.
pub(super) fn own(tools: Vec<HostTool>) -> Result<OwnTools> {
    check_tools(&tools)?;
    Ok(OwnTools(Arc::new(Vec::from_iter(tools.into_iter().map(HostTool::traced)))))
}

/// The surface's tools and then a conversation's own, which replace any of the same name.
pub(super) fn offered<'a>(actor: &'a Actor, own: Option<&'a OwnTools>) -> impl Iterator<Item = &'a HostTool> {
    let own = own.and_then(|own| own.0.downcast_ref::<Vec<HostTool>>()).map_or(&[][..], Vec::as_slice);
    let is_kept = move |tool: &&HostTool| own.iter().all(|it| it.definition.name != tool.definition.name);
    actor.hooks.tools.iter().filter(is_kept).chain(own)
}

/// Loads a conversation with the code of its own tools. The server keeps the definitions that it started with.
pub(crate) async fn load(actor: Arc<Actor>, id: Id, options: Option<LoadOptions>, tools: Vec<HostTool>) -> Result<()> {
    let tools = own(tools)?;
    let give = || actor.act(|engine| engine.conversation(&id).set_tools(tools.clone()));
    // A goal's turn starts with the resume, and a resume that is already under way puts back the tools that it found.
    give();
    open::load(actor.clone(), id.clone(), options).await.inspect(|()| give())
}

/// The tool is cancelled once nobody waits for its result.
pub(super) async fn call(actor: &Actor, request_id: &Id, call: ToolCall) {
    let unwanted = actor.act(|engine| engine.requests().until_unwanted(request_id));
    let own = actor.look(|engine| engine.query(&call.conversation_id).host_options().tools.clone());
    let result = match offered(actor, own.as_ref()).find(|tool| tool.definition.name == call.name) {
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
    let Some(limit) = tool.definition.timeout_ms else { return (tool.run)(call).await };
    let answer = tokio::time::timeout(Duration::from_millis(limit), (tool.run)(call)).await;
    answer.unwrap_or_else(|_| Err(format!("the tool did not answer within {limit} ms, and was cancelled")))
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
