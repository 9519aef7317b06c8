//! Asking the host: how to configure a conversation, and the results of its tools.

use std::time::Duration;

use crate::model::*;
use crate::project;
use crate::runtime::Actor;

/// Bounds a callback that waits, say, for an action on the very conversation that it is to configure.
const CONFIGURE_TIMEOUT: Duration = Duration::from_secs(60);

/// Adds instructions, settings and MCP servers to the parameters of a start, fork or resume.
pub(super) async fn configure(
    actor: &Actor,
    params: &mut Json,
    context: ConfigureContext,
    own: ConversationConfig,
    mcp_servers: Option<&[McpServer]>,
) -> Result<()> {
    let mut layers = Vec::new();
    for configurer in &actor.hooks.configurers {
        let _running = actor.shared_calls.begin_hook();
        let layer = tokio::time::timeout(CONFIGURE_TIMEOUT, configurer(context.clone())).await;
        let layer = layer.unwrap_or_else(|_| Err(format!("it took more than {} s", CONFIGURE_TIMEOUT.as_secs())));
        let failed = |cause| Error::new(ErrorCode::CallbackFailed, format!("configureConversation failed: {cause}"));
        layers.push(layer.map_err(failed)?);
    }
    layers.push(own);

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
