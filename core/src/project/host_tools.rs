//! The host's own tools and MCP servers, as the server takes them.

use std::collections::HashSet;

use serde_json::json;

use super::read::without_nulls;
use crate::*;

/// The `dynamicTools` of `thread/start`.
pub(crate) fn tool_specs(tools: &[ToolDefinition]) -> Json {
    let spec = |tool: &ToolDefinition| {
        without_nulls(json!({
            "type": "function",
            "name": tool.name,
            "description": tool.description,
            "inputSchema": tool.input_schema,
            "deferLoading": tool.defer_loading,
        }))
    };
    tools.iter().map(spec).collect()
}

/// The result of `item/tool/call`. A failure reaches the model as text.
pub(crate) fn tool_reply(result: Result<ToolResult, String>) -> Json {
    let result = result.unwrap_or_else(|message| ToolResult::from(message).success(false));
    let item = |content: &ToolContent| match content {
        ToolContent::Text(text) => json!({ "type": "inputText", "text": text.text }),
        ToolContent::Image(image) => json!({ "type": "inputImage", "imageUrl": image.image_url }),
    };
    json!({ "contentItems": result.content.iter().map(item).collect::<Json>(), "success": result.success != Some(false) })
}

pub(crate) fn check_mcp_servers(servers: &[McpServer]) -> Result<()> {
    let mut names = HashSet::new();
    for server in servers {
        let fault = if names.insert(&server.name) { fault(server) } else { Some("the name is used twice") };
        if let Some(fault) = fault {
            return Err(Error::invalid(format!("MCP server {:?}: {fault}", server.name)));
        }
    }
    Ok(())
}

fn fault(server: &McpServer) -> Option<&'static str> {
    let name = &server.name;
    let is_web = |url: &str| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    Some(match &server.transport {
        _ if !name.starts_with(|first: char| first.is_ascii_alphanumeric())
            || !name.chars().all(|one| one.is_ascii_alphanumeric() || matches!(one, '_' | '-')) =>
        {
            "the name must start with a letter or digit, and hold only letters, digits, `_` and `-`"
        }
        _ if server.startup_timeout_ms == Some(0) => "`startupTimeoutMs` must be positive",
        _ if server.tool_timeout_ms == Some(0) => "`toolTimeoutMs` must be positive",
        McpTransport::Stdio(stdio) if stdio.command.trim().is_empty() => "`command` is blank",
        McpTransport::Stdio(stdio) if stdio.cwd.as_ref().is_some_and(|cwd| !cwd.has_root()) => "`cwd` must be absolute",
        McpTransport::Http(http) if !is_web(&http.url) => "`url` must be an http or https URL",
        _ => return None,
    })
}

/// Adds the servers to a thread's `config`, unless that configures them already.
pub(crate) fn add_mcp_config(config: &mut JsonObject, servers: &[McpServer]) -> Result<()> {
    for server in servers {
        let key = format!("mcp_servers.{}", server.name);
        let below = format!("{key}.");
        if let Some(clash) = config.keys().find(|raw| *raw == "mcp_servers" || **raw == key || raw.starts_with(&below))
        {
            let name = &server.name;
            return Err(Error::invalid(format!(
                "`config` sets `{clash}`, and `mcpServers` has {name:?}; use one of them"
            )));
        }
        let mut entry = without_nulls(match &server.transport {
            McpTransport::Stdio(stdio) => json!({
                "command": stdio.command.trim(),
                "args": stdio.args,
                "cwd": stdio.cwd.as_ref().map(|cwd| cwd.to_string_lossy()),
                "env": stdio.env,
                "env_vars": stdio.env_vars,
            }),
            McpTransport::Http(http) => json!({ "url": http.url.trim() }),
        });
        let seconds = |millis: Option<u64>| millis.map(|millis| millis as f64 / 1000.0);
        entry.extend(without_nulls(json!({
            "default_tools_approval_mode": server.tool_approval_mode,
            "required": server.required,
            "enabled_tools": server.enabled_tools,
            "startup_timeout_sec": seconds(server.startup_timeout_ms),
            "tool_timeout_sec": seconds(server.tool_timeout_ms),
        })));
        config.insert(key, entry.into());
    }
    Ok(())
}
