//! Asking the host: how to configure a conversation, and the results of its tools.

use std::time::Duration;

use super::tools;
use crate::engine::OwnTools;
use crate::model::*;
use crate::protocol::{self, ThreadOptions, ToolSpec};
use crate::runtime::Actor;

/// Bounds a callback that never answers, since every action on its conversation waits for it.
const CONFIGURE_TIMEOUT: Duration = Duration::from_secs(60);

/// Adds instructions, settings and MCP servers to the parameters of a start, fork or resume.
pub(super) async fn configure(
    actor: &Actor,
    params: &mut ThreadOptions,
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

    params.base_instructions = layers.iter().rev().find_map(|layer| layer.base_instructions.clone());
    let additions = layers.iter().filter_map(|layer| layer.developer_instructions.as_deref()).map(str::trim);
    let additions: Vec<&str> = additions.filter(|text| !text.is_empty()).collect();
    params.developer_instructions = (!additions.is_empty()).then(|| additions.join("\n\n"));
    params.config = layers.into_iter().filter_map(|layer| layer.config).flatten().collect();
    protocol::add_mcp_config(
        &mut params.config,
        mcp_servers.or(actor.options.mcp_servers.as_deref()).unwrap_or_default(),
    )
}

/// `None` if the host has no tools.
pub(super) fn tool_specs(actor: &Actor, own: Option<&OwnTools>) -> Option<Vec<ToolSpec>> {
    let specs: Vec<ToolSpec> = tools::offered(actor, own).map(|tool| tool.definition.clone().into()).collect();
    (!specs.is_empty()).then_some(specs)
}
