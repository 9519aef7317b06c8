//! The host's own tools and MCP servers, as the server takes them.

use std::collections::{BTreeMap, HashSet};

use super::rpc::Reply;
use super::server_requests::{Ask, ServerRequest};
use super::values::{is_web_address, to_json};
use crate::model::*;

incoming! {
    struct ToolCallParams {
        call_id: Id,
        namespace: Option<Json>,
        tool: String,
        arguments: Json,
    }
}

outgoing! {
    struct ToolSpec {
        kind as "type": &'static str,
        name: String,
        description: String,
        input_schema?: Json,
        defer_loading?: bool,
    }

    struct ToolReply {
        content_items: Vec<ToolReplyItem>,
        success: bool,
    }

    struct ToolReplyItem {
        kind as "type": &'static str,
        text?: String,
        image_url?: String,
    }

    /// One table under `mcp_servers` in the server's config.
    #[derive(Default)]
    struct McpServerTable {
        command?: String,
        args?: Vec<String>,
        cwd?: String,
        env?: BTreeMap<String, Secret>,
        env_vars as "env_vars"?: Vec<String>,
        url?: String,
        default_tools_approval_mode as "default_tools_approval_mode"?: McpApprovalMode,
        required?: bool,
        enabled_tools as "enabled_tools"?: Vec<String>,
        startup_timeout_sec as "startup_timeout_sec"?: f64,
        tool_timeout_sec as "tool_timeout_sec"?: f64,
    }
}

describe_model!(McpApprovalMode);

impl From<ToolDefinition> for ToolSpec {
    fn from(ToolDefinition { name, description, input_schema, defer_loading, .. }: ToolDefinition) -> Self {
        let input_schema = Some(input_schema).filter(|schema| !schema.is_null());
        Self { kind: "function", name, description, input_schema, defer_loading }
    }
}

impl ServerRequest {
    /// The call that the request makes of a host's tool. A tool with a namespace is never one of those.
    pub fn tool_call(&self, extension_context: &Option<Json>) -> Option<ToolCall> {
        let Some(Ask::ToolCall(params @ ToolCallParams { namespace: None, .. })) = &self.ask else { return None };
        Some(ToolCall {
            call_id: params.call_id.clone(),
            conversation_id: self.conversation.clone()?,
            turn_id: self.turn.clone().unwrap_or_default(),
            name: params.tool.clone(),
            arguments: params.arguments.clone(),
            extension_context: extension_context.clone(),
        })
    }
}

/// The result of `item/tool/call`. A failure reaches the model as text.
pub(crate) fn tool_reply(result: Result<ToolResult, String>) -> Reply {
    let result = result.unwrap_or_else(|message| ToolResult::from(message).success(false));
    let item = |content| match content {
        ToolContent::Text(text) => ToolReplyItem { kind: "inputText", text: Some(text.text), image_url: None },
        ToolContent::Image(image) => ToolReplyItem { kind: "inputImage", text: None, image_url: Some(image.image_url) },
    };
    let success = result.success != Some(false);
    Reply::new(ToolReply { content_items: result.content.into_iter().map(item).collect(), success })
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
        McpTransport::Http(http) if !is_web_address(&http.url) => "`url` must be an http or https URL",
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
        config.insert(key, to_json(McpServerTable::from(server)));
    }
    Ok(())
}

impl From<&McpServer> for McpServerTable {
    fn from(server: &McpServer) -> Self {
        let seconds = |millis: Option<u64>| millis.map(|millis| millis as f64 / 1000.0);
        let common = Self {
            default_tools_approval_mode: server.tool_approval_mode,
            required: server.required,
            enabled_tools: server.enabled_tools.clone(),
            startup_timeout_sec: seconds(server.startup_timeout_ms),
            tool_timeout_sec: seconds(server.tool_timeout_ms),
            ..Self::default()
        };
        match &server.transport {
            McpTransport::Stdio(stdio) => Self {
                command: Some(stdio.command.trim().into()),
                args: stdio.args.clone(),
                cwd: stdio.cwd.as_ref().map(|cwd| cwd.to_string_lossy().into()),
                env: stdio.env.clone(),
                env_vars: stdio.env_vars.clone(),
                ..common
            },
            McpTransport::Http(http) => Self { url: Some(http.url.trim().into()), ..common },
        }
    }
}
