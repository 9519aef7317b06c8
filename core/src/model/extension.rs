//! What a host adds to the agent: its own tools, instructions and MCP servers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::*;

inputs! {
    /// A host tool as the model sees it.
    pub struct ToolDefinition(
        /// Unique among the surface's tools.
        name: String,
        /// When and how to use it.
        description: String,
        /// A JSON Schema of its arguments.
        input_schema: Json,
    ) {
        /// Keep it out of the prompt until the model searches for it.
        defer_loading: bool,
        /// How long a call may take. After that it is cancelled, and the model is told so. By default no limit.
        #[serde(deserialize_with = "super::json::millis")]
        timeout_ms: u64,
    }

    /// What a host tool returns.
    pub struct ToolResult(
        /// What the model is shown.
        content: Vec<ToolContent>,
    ) {
        /// False tells the model that the call failed. Default true.
        success: bool,
    }

    /// Text in a tool's result.
    pub struct ToolText(
        /// The text.
        text: String,
    ) {}

    /// An image in a tool's result.
    pub struct ToolImage(
        /// A data URL.
        image_url: String,
    ) {}

    /// What `configureConversation` adds to a conversation.
    pub struct ConversationConfig {
        /// Replaces the server's system prompt; the last extension wins.
        base_instructions: String,
        /// Adds to the system prompt; those of several extensions are joined.
        developer_instructions: String,
        /// Codex settings, by dotted key; those of several extensions are merged.
        config: JsonObject,
    }

    /// An MCP server for the agent to use.
    pub struct McpServer(
        /// Unique; letters, digits, `_` and `-`, starting with a letter or digit.
        name: String,
        /// How to reach it.
        transport: McpTransport,
    ) {
        /// When its tools need the user's consent.
        tool_approval_mode: McpApprovalMode,
        /// Whether the conversation fails to start without it.
        required: bool,
        /// The only tools to offer.
        enabled_tools: Vec<String>,
        /// How long it has to start.
        #[serde(deserialize_with = "super::json::millis")]
        startup_timeout_ms: u64,
        /// How long a call may take.
        #[serde(deserialize_with = "super::json::millis")]
        tool_timeout_ms: u64,
    }

    /// An MCP server that Codex starts.
    pub struct McpStdio(
        /// The program.
        command: String,
    ) {
        /// Its arguments.
        args: Vec<String>,
        /// Its working directory, an absolute path.
        cwd: PathBuf,
        /// Variables to set.
        env: BTreeMap<String, Secret>,
        /// Variables to pass on from the server's environment.
        env_vars: Vec<String>,
    }

    /// An MCP server at an address.
    pub struct McpHttp(
        /// An http or https URL.
        url: String,
    ) {}
}

records! {
    /// The model's call of a host tool.
    pub struct ToolCall {
        /// The id of its tool part.
        call_id: Id,
        /// The conversation that calls.
        conversation_id: Id,
        /// The turn that calls.
        turn_id: Id,
        /// The tool.
        name: String,
        /// What the model passed. It may not fit the schema.
        arguments: Json,
        /// What the conversation was created or loaded with.
        extension_context?: Json,
    }

    /// The conversation that `configureConversation` is asked about.
    pub struct ConfigureContext {
        /// What is about to happen.
        operation: ConfigureOperation,
        /// The conversation, when it exists already.
        conversation_id: Option<Id>,
        /// Its working directory.
        cwd?: String,
        /// What it is being created with.
        create_options?: CreateOptions,
        /// What it was created or loaded with.
        extension_context?: Json,
    }

    /// A notification that this release does not know.
    pub struct UnknownNotification {
        /// Its method.
        method: String,
        /// Its parameters.
        params?: Json,
    }
}

unions! {
    /// A piece of a tool's result.
    pub enum ToolContent by "type" {
        /// Text.
        Text(ToolText) = "text",
        /// An image.
        Image(ToolImage) = "image",
    }

    /// How Codex reaches an MCP server.
    pub enum McpTransport by "type" {
        /// By starting it.
        Stdio(McpStdio) = "stdio",
        /// Over HTTP.
        Http(McpHttp) = "http",
    }
}

choices! {
    /// What `configureConversation` runs before.
    pub enum ConfigureOperation {
        /// Creating or forking.
        Start = "start",
        /// Loading.
        Resume = "resume",
    }

    /// When an MCP server's tools need the user's consent.
    pub enum McpApprovalMode {
        /// As each tool's annotations suggest.
        Auto = "auto",
        /// Always.
        Prompt = "prompt",
        /// Unless the tool only reads.
        Writes = "writes",
        /// Never.
        Approve = "approve",
    }
}

impl From<String> for ToolResult {
    fn from(text: String) -> Self {
        Self::new([ToolText::new(text)])
    }
}

impl From<&str> for ToolResult {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
