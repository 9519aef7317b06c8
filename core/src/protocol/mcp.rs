//! The state, tools and sign-in of MCP servers, and their forms and links.

use super::failures::{Failure, NO_REASON};
use super::questions::{ElicitationParams, ElicitationReply};
use super::read::Members;
use super::redact::redact;
use super::rpc::Reply;
use super::server_requests::{Ask, ServerRequest};
use super::values::{filled, is_web_address};
use crate::model::*;

outgoing! {
    struct ListMcpServers {
        thread_id?: Id,
        detail: &'static str,
        cursor?: String,
    }

    struct StartMcpLogin {
        name: String,
        thread_id?: Id,
        scopes?: Vec<String>,
        timeout_secs?: u64,
    }
}

incoming! {
    struct WireMcpServer {
        name: String,
        runtime_status: Option<String>,
        auth_status: McpAuth,
        tools: Members<WireMcpTool>,
        tools_error: String,
    }

    struct WireMcpTool {
        name: String,
        title: Option<String>,
        description: Option<String>,
        input_schema: Json,
        annotations: Option<Json>,
    }

    struct McpLoginStarted {
        authorization_url: String,
        login_id: Option<String>,
    }

    struct McpStartup {
        name: String,
        status: String,
        error: String,
        failure_reason: String,
    }

    struct McpLoginEnded {
        name: String,
        success: Option<bool>,
        error: String,
        login_id: Option<String>,
    }
}

read_as_in_model!(McpAuth);

impl ListMcpServers {
    /// Asks for no resources, which would cost a round trip to each server.
    pub fn of(thread_id: Option<Id>) -> Self {
        Self { thread_id, detail: "toolsAndAuthOnly", cursor: None }
    }
}

impl WireMcpServer {
    pub fn into_model(self) -> McpServerInfo {
        let tool = |(_, WireMcpTool { name, title, description, input_schema, annotations })| McpToolInfo {
            name,
            title,
            description,
            input_schema,
            annotations,
        };
        let mut tools: Vec<McpToolInfo> = self.tools.0.into_iter().map(tool).collect();
        tools.sort_by(|one, other| one.name.cmp(&other.name));
        let (state, error) = (self.runtime_status.as_deref().map(state_of), shown(&self.tools_error));
        McpServerInfo { name: self.name, state, auth: self.auth_status, tools, error }
    }
}

impl McpLoginStarted {
    /// `None` unless the page is one that a host can safely hand to a browser.
    pub fn into_model(self) -> Option<McpLogin> {
        let Self { authorization_url, login_id } = self;
        is_web_address(&authorization_url).then_some(McpLogin { authorization_url, login_id })
    }
}

impl McpStartup {
    pub fn change(&self) -> McpServerStateChanged {
        let needs_login = self.failure_reason == "reauthenticationRequired";
        let state = if needs_login { McpServerState::LoginRequired } else { state_of(&self.status) };
        McpServerStateChanged { name: self.name.clone(), state, error: shown(&self.error) }
    }

    pub fn failure(self) -> Option<Failure> {
        let reason = filled(self.error).unwrap_or_else(|| format!("the MCP server `{}` did not start", self.name));
        (self.status == "failed").then_some(("mcp_server_failed", reason))
    }
}

impl McpLoginEnded {
    pub fn outcome(&self) -> McpLoginCompleted {
        let (name, login_id) = (self.name.clone(), self.login_id.clone());
        McpLoginCompleted { name, success: self.success == Some(true), error: shown(&self.error), login_id }
    }

    pub fn failure(self) -> Option<Failure> {
        let cause = filled(&*self.error).unwrap_or(NO_REASON);
        let reason = format!("signing in to the MCP server `{}` failed: {cause}", self.name);
        (self.success == Some(false)).then_some(("mcp_server_failed", reason))
    }
}

/// A list and a notification have different words for the same states.
fn state_of(status: &str) -> McpServerState {
    match status {
        "notStarted" => McpServerState::NotStarted,
        "starting" => McpServerState::Starting,
        "ready" | "connected" => McpServerState::Ready,
        "authenticationRequired" => McpServerState::LoginRequired,
        "failed" => McpServerState::Failed,
        "cancelled" => McpServerState::Cancelled,
        "disabled" => McpServerState::Disabled,
        _ => McpServerState::Unknown,
    }
}

fn shown(error: &str) -> Option<String> {
    filled(error).map(|error| redact(error, &[]))
}

impl ServerRequest {
    /// The form or link in the request, if it holds one that a host can show.
    pub fn elicitation(&self, id: Id, running_mcp_parts: &[&ToolPart]) -> Option<ClientRequest> {
        let Some(Ask::Elicitation(params)) = &self.ask else { return None };
        let payload = params.elicitation()?;
        let is_its_call =
            |part: &&&ToolPart| part.title.strip_prefix(&payload.server_name).is_some_and(|tool| tool.starts_with('.'));
        let item_id = match running_mcp_parts.iter().filter(is_its_call).collect::<Vec<_>>()[..] {
            [call] => call.id.clone(),
            _ => id.clone(),
        };
        let (conversation_id, turn_id) = (self.conversation.clone()?, self.turn.clone());
        Some(ClientRequest::Elicitation(ElicitationRequest { id, conversation_id, turn_id, item_id, payload }))
    }
}

impl ElicitationParams {
    fn elicitation(&self) -> Option<Elicitation> {
        let (mode, requested_schema, url) = match &*self.mode {
            "form" | "openai/form" | "openaiForm" => (ElicitationMode::Form, self.requested_schema.clone(), None),
            // A host opens the link, so it must not be a script or a file.
            "url" if is_web_address(&self.url) => (ElicitationMode::Url, None, Some(self.url.clone())),
            _ => return None,
        };
        let (server_name, message) = (self.server_name.clone(), self.message.clone());
        Some(Elicitation { server_name, mode, message, requested_schema, url, meta: self.meta.clone() })
    }
}

pub(super) fn elicitation_reply(asked: &Elicitation, answer: &ClientRequestAnswer) -> Reply {
    let action = match answer.cancelled {
        Some(true) => ElicitationAction::Cancel,
        _ => answer.action.unwrap_or(ElicitationAction::Decline),
    };
    let has_content = action == ElicitationAction::Accept && asked.mode == ElicitationMode::Form;
    let content = has_content.then(|| answer.content.clone().unwrap_or_default());
    Reply::new(ElicitationReply { action: action.as_str(), content: content.into(), meta: None })
}
