//! Listing MCP servers and signing in to them. Only a conversation knows the servers that the host gave it.

use std::sync::Arc;

use super::checks::checked_text;
use super::connection::ready;
use super::open::loaded;
use crate::model::*;
use crate::protocol::{ListMcpServers, RELAY, StartMcpLogin, WireMcpServer, unreadable};
use crate::runtime::Actor;

pub(crate) async fn list_configured(actor: Arc<Actor>) -> Result<Vec<McpServerInfo>> {
    list_in(&actor, None).await
}

pub(crate) async fn list(actor: Arc<Actor>, id: Id) -> Result<Vec<McpServerInfo>> {
    list_in(&actor, Some(id)).await
}

pub(crate) async fn log_in_to_configured(
    actor: Arc<Actor>,
    name: String,
    options: Option<McpLoginOptions>,
) -> Result<McpLogin> {
    log_in_from(&actor, None, &name, options.unwrap_or_default()).await
}

pub(crate) async fn log_in(
    actor: Arc<Actor>,
    id: Id,
    name: String,
    options: Option<McpLoginOptions>,
) -> Result<McpLogin> {
    log_in_from(&actor, Some(id), &name, options.unwrap_or_default()).await
}

async fn list_in(actor: &Arc<Actor>, id: Option<Id>) -> Result<Vec<McpServerInfo>> {
    reach(actor, id.as_ref()).await?;
    let servers = actor.call_pages(ListMcpServers::of(id), usize::MAX).await?;
    Ok(servers.into_iter().map(WireMcpServer::into_model).filter(|server| server.name != RELAY).collect())
}

async fn log_in_from(actor: &Arc<Actor>, id: Option<Id>, name: &str, options: McpLoginOptions) -> Result<McpLogin> {
    let name = checked_text("name", name)?;
    if options.timeout_ms == Some(0) {
        return Err(Error::invalid("`timeoutMs` must be above 0"));
    }
    reach(actor, id.as_ref()).await?;
    let timeout_secs = options.timeout_ms.map(|millis| millis.div_ceil(1000));
    let started = actor.call(StartMcpLogin { name, thread_id: id, scopes: options.scopes, timeout_secs }).await?;
    started.into_model().ok_or_else(|| unreadable(StartMcpLogin::METHOD, "it names no http or https page"))
}

async fn reach(actor: &Arc<Actor>, id: Option<&Id>) -> Result<()> {
    match id {
        Some(id) => loaded(actor, id).await,
        None => ready(actor).await,
    }
}
