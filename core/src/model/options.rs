//! The options of a surface and of its conversations.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer};

use super::*;

inputs! {
    /// How a surface runs. Every option has a default.
    pub struct SurfaceOptions {
        /// The directory of new conversations and of the skill and permission catalogs.
        cwd: PathBuf,
        /// The server's `CODEX_HOME`, an absolute path. By default it is inherited.
        codex_home: PathBuf,
        /// How the host introduces itself to the server.
        client_info: ClientInfo,
        /// The access of new conversations, and the most that a stored one gets. By default at most `ask-for-approval`.
        approval_preset: ApprovalPreset,
        /// In place of a preset. Default `never` once `permissionMode` is given.
        approval_mode: ApprovalMode,
        /// In place of a preset. Default `read-only` once `approvalMode` is given.
        permission_mode: PermissionMode,
        /// The model settings of new conversations.
        conversation_defaults: ConversationDefaults,
        /// The most conversations in a snapshot's list. Default 1,000.
        conversation_limit: usize,
        /// Whether a call of `connect` selects and loads the latest conversation, which resumes its goal. Default true.
        auto_select_first_conversation: bool,
        /// When older history loads. Default `lazy`.
        loading_strategy: LoadingStrategy,
        /// Load and fork with the provider now configured, not the one that the conversation began with.
        use_configured_model_provider: bool,
        /// MCP servers for every conversation.
        mcp_servers: Vec<McpServer>,
        /// The way to the server. By default a child process.
        transport: TransportOptions,
        /// How long the server has to answer a request. Default 15,000, and 120,000 to delete turns.
        #[serde(deserialize_with = "super::json::millis")]
        request_timeout_ms: u64,
        /// Whether to reconnect unasked after losing the server. Default true.
        reconnect: bool,
        /// The wait before the first attempt, doubled for each next one up to 10 s. Default 250.
        #[serde(deserialize_with = "super::json::millis")]
        reconnect_delay_ms: u64,
        /// How many attempts may fail, or end within 30 s, before the surface gives up. Default 8.
        reconnect_attempts: u32,
        /// How many bytes of recent events are kept for `since`. Default 8 MiB.
        replay_bytes: usize,
        /// How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB.
        max_lag_bytes: usize,
        /// Record each directory that the host names as trusted in the user's config, so that its own config loads.
        trust_project: bool,
        /// Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode.
        use_configured_access: bool,
        /// Publish `reasoning.delta` as the model sums up its reasoning. By default a summary comes only when it is whole.
        stream_reasoning: bool,
        /// Put the forms and links of MCP servers to the host, as client requests. By default they are refused.
        mcp_elicitation: bool,
        /// Laid over the capabilities that `initialize` declares, in the server's own words.
        capabilities: JsonObject,
        /// How much of each stored turn is loaded. Default `full`.
        history_items_view: HistoryItemsView,
        /// Keep only references to the images, large diffs and large tool outputs of stored turns.
        content_by_reference: bool,
        /// Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed.
        #[serde(deserialize_with = "super::json::millis")]
        release_idle_after_ms: u64,
        /// Read the icon files of skills and plugins, and give them as data URLs.
        catalog_icons: bool,
        /// Turn each Markdown image that the agent takes from the conversation's directory into a data URL.
        markdown_images: bool,
        /// Record each conversation's directory before and after every turn, for `restoreFiles`. It needs git.
        checkpoints: bool,
        /// Where checkpoints are kept, and how much of them.
        checkpoint_store: CheckpointStoreOptions,
        /// How long one of the host's hooks may take before it counts as having blocked. Default 60,000.
        #[serde(deserialize_with = "super::json::millis")]
        hook_timeout_ms: u64,
    }

    /// How the host introduces itself.
    pub struct ClientInfo(
        /// A name for programs.
        name: String,
        /// The host's version.
        version: String,
    ) {
        /// A name for people.
        title: String,
    }

    /// The model settings of new conversations.
    pub struct ConversationDefaults {
        /// A model's id or name.
        model: String,
        /// One of that model's efforts.
        reasoning_effort: String,
        /// One of that model's tiers.
        service_tier: String,
        /// How much of its reasoning the model sums up. By default as the user's config says, or else `auto`.
        reasoning_summary: ReasoningSummary,
    }

    /// How to create or fork a conversation. What is unset follows the selected conversation, or a fork's source.
    pub struct CreateOptions {
        /// A model's id or name.
        model: String,
        /// One of that model's efforts.
        reasoning_effort: String,
        /// One of that model's tiers, or `default`.
        #[serde(deserialize_with = "super::json::present")]
        service_tier: Option<String>,
        /// Its access.
        approval_preset: ApprovalPreset,
        /// In place of a preset.
        approval_mode: ApprovalMode,
        /// In place of a preset.
        permission_mode: PermissionMode,
        /// Its working directory.
        cwd: PathBuf,
        /// Replaces the server's system prompt.
        base_instructions: String,
        /// Adds to the system prompt.
        developer_instructions: String,
        /// Codex settings for this conversation, by dotted key.
        config: JsonObject,
        /// A label that the server stores with it.
        thread_source: String,
        /// Replaces the surface's MCP servers.
        mcp_servers: Vec<McpServer>,
        /// Handed back to the host's tools and `configureConversation`; never sent to the server.
        extension_context: Json,
        /// Record the directory as trusted in the user's config, so that its own config loads.
        trust_project: bool,
        /// Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode.
        use_configured_access: bool,
        /// How much of its reasoning the model sums up. By default as the user's config says, or else `auto`.
        reasoning_summary: ReasoningSummary,
        /// More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option.
        extra_params: JsonObject,
        /// Changes to the access that it would otherwise get.
        access: AccessOptions,
        /// Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted.
        ephemeral: bool,
        /// How much of each stored turn is loaded. By default as a fork's source or the surface says.
        history_items_view: HistoryItemsView,
        /// Record its directory before and after every turn, for `restoreFiles`. By default as the surface says.
        checkpoints: bool,
    }

    /// How to load a conversation.
    pub struct LoadOptions {
        /// A new working directory.
        cwd: PathBuf,
        /// When older history loads. By default as the surface says.
        loading_strategy: LoadingStrategy,
        /// Replaces the surface's MCP servers. A server that already runs the conversation keeps those that it has.
        mcp_servers: Vec<McpServer>,
        /// Handed back to the host's tools and `configureConversation`; never sent to the server.
        extension_context: Json,
        /// Record the directory as trusted in the user's config, so that its own config loads.
        trust_project: bool,
        /// More parameters for this call's `thread/resume`, untouched. None may bear on access or have an option.
        extra_params: JsonObject,
        /// How much of each stored turn is loaded. By default as the surface says. `full` also fills the turns held.
        history_items_view: HistoryItemsView,
        /// Keep only references to the large content of the turns that load from now on. By default as the surface says.
        content_by_reference: bool,
        /// Record its directory before and after every turn, for `restoreFiles`. By default as the surface says.
        checkpoints: bool,
    }

    /// Settings to change; the rest stay.
    pub struct ConversationSettings {
        /// A model's id. An effort or tier that it lacks goes back to its default.
        model_id: String,
        /// One of the model's efforts.
        reasoning_effort: String,
        /// One of the model's tiers, or `default`.
        #[serde(deserialize_with = "super::json::present")]
        service_tier: Option<String>,
        /// The access.
        approval_preset: ApprovalPreset,
        /// Whether to plan instead of acting.
        plan_mode: bool,
        /// Changes to a conversation's access, made after those of `approvalPreset`.
        access: AccessOptions,
    }

    /// Changes to an agent's access. What is left out stays as it would be without this.
    pub struct AccessOptions {
        /// Whether the agent may ask for more. It then asks the host, not the automatic reviewer.
        approval_mode: ApprovalMode,
        /// The sandbox.
        permission_mode: PermissionMode,
        /// The id of a permission profile. It is the whole sandbox, so only `approvalMode` can go beside it.
        profile: String,
        /// The absolute paths of all the directories where a `workspace-write` agent may write besides its own.
        writable_roots: Vec<PathBuf>,
        /// Whether commands may use the network.
        network: bool,
    }

    /// Which conversations to list.
    pub struct ListConversationsOptions {
        /// List the archived ones instead.
        archived: bool,
        /// Only those in one of these directories.
        #[serde(deserialize_with = "one_or_many")]
        cwd: Vec<PathBuf>,
        /// The most to return. By default all, or for one page 25; a page holds at most 100.
        limit: usize,
        /// Only those whose title holds this text.
        search_term: String,
        /// Only those that began with one of these model providers. By default all.
        model_providers: Vec<String>,
        /// Only those that were started in one of these ways. By default those that a person works in.
        sources: Vec<ConversationSource>,
        /// Only the sub-agents that this conversation started.
        parent_conversation_id: Id,
        /// The time to sort by. Default `updatedAt`.
        sort_by: ConversationSortKey,
        /// Put the oldest first.
        oldest_first: bool,
        /// Go on from a page's `nextCursor`. Give the other options as for that page.
        cursor: String,
    }

    /// Where a subscription starts, and the form of its events.
    pub struct SubscribeOptions {
        /// Replay from here instead of sending a snapshot, if those events are still kept.
        since: Position,
        /// Let events refer to what the receiver already has, so that each piece is sent once. A replica applies them.
        compact: bool,
    }

    /// A place in a surface's events. Every snapshot carries one.
    pub struct Position(
        /// The surface instance.
        stream_id: Id,
        /// The last event seen.
        seq: u64,
    ) {}
}

choices! {
    /// How a conversation was started.
    pub enum ConversationSource {
        /// In Codex's terminal interface.
        Cli = "cli",
        /// In an IDE or an app. Codex records this library's conversations so.
        Vscode = "vscode",
        /// By `codex exec`.
        Exec = "exec",
        /// Through Codex's MCP server, or an app-server that was told to record this source.
        AppServer = "appServer",
        /// By another agent.
        SubAgent = "subAgent",
    }

    /// The time by which conversations are sorted.
    pub enum ConversationSortKey {
        /// When each was made.
        CreatedAt = "createdAt",
        /// When each last changed.
        UpdatedAt = "updatedAt",
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<PathBuf>>, D::Error> {
    let paths = match Json::deserialize(deserializer)? {
        one @ Json::String(_) => Json::Array(vec![one]),
        many => many,
    };
    json::decode(paths).map_err(serde::de::Error::custom)
}
