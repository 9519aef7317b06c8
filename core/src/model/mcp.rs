//! MCP servers as Codex sees them, and what they ask of the user.

use super::*;

records! {
    /// An MCP server that Codex knows.
    pub struct McpServerInfo {
        /// Its name.
        name: String,
        /// Where it stands in the conversation. Absent in the surface's list, since each conversation starts its own.
        state?: McpServerState,
        /// How the user is signed in to it.
        auth: McpAuth,
        /// Its tools, by name.
        tools: Vec<McpToolInfo>,
        /// Why its tools could not be listed.
        error?: String,
    }

    /// A tool of an MCP server.
    pub struct McpToolInfo {
        /// Its name.
        name: String,
        /// A name for people.
        title?: String,
        /// What it does.
        description?: String,
        /// A JSON Schema of its arguments.
        input_schema: Json,
        /// MCP's hints about it, such as `readOnlyHint`.
        annotations?: Json,
    }

    /// A sign-in to an MCP server that the user finishes in a browser.
    pub struct McpLogin {
        /// The page to open.
        authorization_url: String,
        /// The id that `mcpServer.loginCompleted` repeats.
        login_id?: String,
    }

    /// One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it.
    pub struct McpServerStateChanged {
        /// The server.
        name: String,
        /// Where it stands.
        state: McpServerState,
        /// Why it did not start.
        error?: String,
    }

    /// A sign-in to an MCP server ended.
    pub struct McpLoginCompleted {
        /// The server.
        name: String,
        /// Whether the user is signed in.
        success: bool,
        /// Why not.
        error?: String,
        /// The id that `startMcpLogin` gave.
        login_id?: String,
    }

    /// An MCP server's form or link for the user. It comes only with `mcpElicitation`.
    pub struct ElicitationRequest {
        /// Opaque and never reused.
        id: Id,
        /// The conversation that asks.
        conversation_id: Id,
        /// The turn that asks.
        turn_id: Option<Id>,
        /// The tool part of that server's running call. With no such call, or several, it is the request's own id.
        item_id: Id,
        /// What is asked.
        payload: Elicitation,
    }

    /// What an MCP server asks. Its words are that server's, so show them as text and name the server.
    pub struct Elicitation {
        /// The MCP server's name.
        server_name: String,
        /// Whether it is a form or a link.
        mode: ElicitationMode,
        /// What to tell the user.
        message: String,
        /// For a form: a JSON Schema of the answer's `content`.
        requested_schema?: Json,
        /// For a link: the http or https page to open, once the user agrees.
        url?: String,
        /// The request's `_meta`.
        meta?: Json,
    }
}

inputs! {
    /// Options of `startMcpLogin`.
    pub struct McpLoginOptions {
        /// The OAuth scopes to ask for. By default the server's.
        scopes: Vec<String>,
        /// How long the user has to finish.
        #[serde(deserialize_with = "super::json::millis")]
        timeout_ms: u64,
    }
}

choices! {
    /// Where an MCP server stands in a conversation.
    pub enum McpServerState {
        /// Nothing has needed it yet.
        NotStarted = "notStarted",
        /// It is starting. A turn may begin without its tools.
        Starting = "starting",
        /// Its tools can be called.
        Ready = "ready",
        /// It waits for `startMcpLogin`.
        LoginRequired = "loginRequired",
        /// It did not start.
        Failed = "failed",
        /// Its start was given up.
        Cancelled = "cancelled",
        /// It is turned off.
        Disabled = "disabled",
        /// A state from a newer server.
        Unknown = "unknown",
    }

    /// How the user is signed in to an MCP server.
    #[derive(Default)]
    pub enum McpAuth {
        /// It has no sign-in.
        Unsupported = "unsupported",
        /// It has one, and the user has not used it.
        NotLoggedIn = "notLoggedIn",
        /// By a token in its settings.
        BearerToken = "bearerToken",
        /// By OAuth.
        Oauth = "oAuth",
        /// Codex cannot tell.
        #[default]
        #[serde(other)]
        Unknown = "unknown",
    }

    /// What an MCP server puts to the user.
    pub enum ElicitationMode {
        /// Fields to fill in.
        Form = "form",
        /// A page to visit.
        Url = "url",
    }

    /// The user's answer to an MCP server. The turn goes on after each.
    pub enum ElicitationAction {
        /// The form is filled in, or the user will open the link.
        Accept = "accept",
        /// The user said no.
        Decline = "decline",
        /// The user left without choosing.
        Cancel = "cancel",
    }
}
