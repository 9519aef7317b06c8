//! Asking the host: how to configure a conversation, and the results of its tools.

use std::time::Duration;

use crate::actor::Actor;
use crate::model::*;
use crate::project;

/// Bounds a callback that waits, say, on an action that is waiting on it.
const CONFIGURE_TIMEOUT: Duration = Duration::from_secs(60);

/// Adds instructions, settings and MCP servers to the parameters of a start, fork or resume.
pub(super) async fn configure(
    actor: &Actor,
    params: &mut Json,
    context: ConfigureContext,
    mcp_servers: Option<&[McpServer]>,
) -> Result<()> {
    let mut layers = Vec::new();
    for configurer in &actor.hooks.configurers {
        let layer = tokio::time::timeout(CONFIGURE_TIMEOUT, configurer(context.clone())).await;
        let layer = layer.unwrap_or_else(|_| Err(format!("it took more than {} s", CONFIGURE_TIMEOUT.as_secs())));
        let failed = |cause| Error::new(ErrorCode::CallbackFailed, format!("configureConversation failed: {cause}"));
        layers.push(layer.map_err(failed)?);
    }
    layers.extend(context.create_options.map(|options| ConversationConfig {
        base_instructions: options.base_instructions,
        developer_instructions: options.developer_instructions,
        config: options.config,
    }));

    if let Some(base) = layers.iter().rev().find_map(|layer| layer.base_instructions.as_deref()) {
        params["baseInstructions"] = base.into();
    }
    let additions = layers.iter().filter_map(|layer| layer.developer_instructions.as_deref()).map(str::trim);
    let additions: Vec<&str> = additions.filter(|text| !text.is_empty()).collect();
    if !additions.is_empty() {
        params["developerInstructions"] = additions.join("\n\n").into();
    }
    let mut config: JsonObject = layers.into_iter().filter_map(|layer| layer.config).flatten().collect();
    project::add_mcp_config(&mut config, mcp_servers.or(actor.options.mcp_servers.as_deref()).unwrap_or_default())?;
    if !config.is_empty() {
        params["config"] = config.into();
    }
    Ok(())
}

pub(super) fn declare_tools(actor: &Actor, params: &mut Json) {
    let tools: Vec<ToolDefinition> = actor.hooks.tools.iter().map(|tool| tool.definition.clone()).collect();
    if !tools.is_empty() {
        params["dynamicTools"] = project::tool_specs(&tools);
    }
}

pub(super) async fn call_tool(actor: &Actor, request_id: &Id, call: ToolCall) {
    let result = match actor.hooks.tools.iter().find(|tool| tool.definition.name == call.name) {
        Some(tool) => Some((tool.run)(call).await),
        None => None,
    };
    actor.act(|engine| engine.reply_to_tool(request_id, result));
}
