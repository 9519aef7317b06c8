//! The state of a surface and one conversation at one moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;

records! {
    /// The surface's fields and one conversation's. From a surface, that is the selected conversation.
    #[derive(Default)]
    #[serde(default)]
    pub struct Snapshot {
        /// The last event that it includes.
        #[serde(default)]
        seq: u64,
        /// The surface instance that numbered `seq`.
        stream_id?: Id,

        /// Whether the surface is connected.
        status: SurfaceStatus,
        /// Who is signed in.
        authentication: Authentication,
        /// The known conversations, latest first.
        conversations: Vec<Arc<ConversationSummary>>,
        /// The conversation that the fields below describe.
        active_conversation_id: Option<Id>,
        /// The models on offer.
        models: Vec<Model>,
        /// Whether `models` is loaded.
        model_catalog_status: CatalogStatus,
        /// The installed plugins.
        plugins: Vec<Plugin>,
        /// Whether `plugins` is loaded.
        plugin_catalog_status: CatalogStatus,
        /// The account's usage limits.
        rate_limits: Option<RateLimits>,

        /// The loaded transcript, oldest first.
        messages: Vec<Arc<Message>>,
        /// The loaded turns, oldest first.
        turns: Vec<Arc<Turn>>,
        /// The ids of `turns`, in the same order.
        turn_ids: Vec<Id>,
        /// The turn that is running.
        active_turn_id: Option<Id>,
        /// Prompts that wait for the conversation to be free.
        queued_prompts: Vec<QueuedPrompt>,
        /// Whether the first page of history is being read.
        history_loading: bool,
        /// How much of the history is loaded.
        history_state: HistoryState,

        /// Whether a turn is starting or running, or a request is pending. A prompt sent now is queued.
        busy: bool,
        /// The server's own view of the conversation.
        thread_status: Option<ThreadStatus>,
        /// The latest failure, until the next turn.
        error: Option<String>,
        /// Approvals that wait for the host.
        approvals: Vec<Approval>,
        /// Questions and confirmations that wait for the host.
        client_requests: Vec<ClientRequest>,
        /// The client requests that are settled.
        answered_client_request_ids: Vec<Id>,

        /// The preset whose way of asking the conversation has, if any. Raw modes may give it another sandbox.
        approval_preset: Option<ApprovalPreset>,
        /// Its model.
        selected_model_id: Option<String>,
        /// Its reasoning effort.
        selected_reasoning_effort: Option<String>,
        /// Its service tier.
        selected_service_tier: Option<String>,
        /// Whether it plans instead of acting.
        plan_mode: bool,
        /// The skills of its directory.
        skills: Vec<Skill>,
        /// Whether `skills` is loaded.
        skill_catalog_status: CatalogStatus,
        /// The permission profiles of its directory.
        permission_profiles: Vec<PermissionProfile>,
        /// The presets that it may use.
        approval_presets: Vec<ApprovalPreset>,

        /// The agent's latest list of steps.
        execution_plan: Option<ExecutionPlan>,
        /// Token totals.
        context_usage: Option<ContextUsage>,
        /// The standing objective.
        goal: Option<Goal>,
        /// What the latest turn's patches changed in files.
        turn_git_diff: Option<TurnGitDiff>,
        /// The access that is in force, once the conversation is loaded.
        access?: ConversationAccess,
        /// What its sub-agents wait for, while there is any. Its own handle can answer them.
        subagent_requests?: SubagentRequests,

        /// Each conversation that is not idle, by id, while there is any. Only a surface's snapshot has this field.
        conversation_activity?: BTreeMap<String, ConversationActivity>,
    }

    /// A conversation as a list shows it.
    pub struct ConversationSummary {
        /// Its id.
        id: Id,
        /// Its name, else the first line of its preview, else `Untitled conversation`; at most 200 characters.
        title: String,
        /// The first 1,000 characters of its first prompt.
        preview: String,
        /// Its working directory.
        cwd: String,
        /// Whether it is working.
        status: SummaryStatus,
        /// How many of its turns are loaded.
        turn_count: u64,
        /// When it was made.
        created_at: Timestamp,
        /// When it was last used.
        updated_at: Timestamp,
        /// The id shared by a tree of agents.
        session_id?: Id,
        /// For a sub-agent, the conversation that started it.
        parent_conversation_id?: Id,
        /// A sub-agent's name.
        agent_nickname?: String,
        /// A sub-agent's role.
        agent_role?: String,
        /// The provider of the model that it began with.
        model_provider?: String,
        /// Where its directory stood in git when it began. The server knows this once it has stored a turn.
        git?: GitInfo,
        /// True when nothing of it is stored.
        ephemeral?: bool,
    }

    /// A place in a git repository.
    pub struct GitInfo {
        /// The branch.
        branch?: String,
        /// The commit.
        sha?: String,
        /// The URL of the remote `origin`.
        origin_url?: String,
    }

    /// One page of a list of conversations.
    pub struct ConversationPage {
        /// The page's conversations.
        conversations: Vec<ConversationSummary>,
        /// The `cursor` of the next page; absent after the last.
        next_cursor?: String,
    }

    /// A conversation in which the server is working or waiting.
    pub struct ActiveThread {
        /// What it waits for.
        active_flags: Vec<ActiveFlag>,
    }

    /// How much of a history is loaded.
    #[derive(Copy, Default)]
    pub struct HistoryState {
        /// Whether older pages load unasked.
        loading_strategy: LoadingStrategy,
        /// Whether the server has older turns.
        has_older: bool,
        /// Whether an older page is being read.
        loading_older: bool,
        /// Whether every turn is loaded.
        fully_loaded: bool,
        /// `summary` while pages load as summaries. Absent means `full`.
        items_view?: HistoryItemsView,
    }

    /// A prompt that waits its turn.
    pub struct QueuedPrompt {
        /// Its id in the queue.
        id: Id,
        /// The prompt.
        text: String,
        /// What it will be sent with.
        options?: SendOptions,
    }
}

unions! {
    /// The server's own view of a conversation.
    pub enum ThreadStatus by "type" {
        /// It is on disk only.
        NotLoaded = "notLoaded",
        /// It is loaded and free.
        Idle = "idle",
        /// Its last turn failed. It takes another prompt.
        SystemError = "systemError",
        /// A turn is running.
        Active(ActiveThread) = "active",
    }
}

choices! {
    /// Whether a surface is connected.
    #[derive(Default)]
    pub enum SurfaceStatus {
        /// It has not connected, or is closed.
        #[default]
        Idle = "idle",
        /// It is starting or reaching the server.
        Connecting = "connecting",
        /// It is connected.
        Ready = "ready",
        /// It could not connect, or lost the server.
        Error = "error",
    }

    /// Whether a conversation is working.
    pub enum SummaryStatus {
        /// It is free.
        Idle = "idle",
        /// A turn is running.
        Active = "active",
        /// Its last turn failed.
        Error = "error",
    }

    /// What an active conversation waits for. A flag not listed here is left out.
    pub enum ActiveFlag {
        /// An approval.
        WaitingOnApproval = "waitingOnApproval",
        /// An answer.
        WaitingOnUserInput = "waitingOnUserInput",
    }

    /// How much of a stored turn is loaded.
    #[derive(Default)]
    pub enum HistoryItemsView {
        /// All of it.
        #[default]
        Full = "full",
        /// Its prompt and its last answer. `loadTurnHistory` loads the rest.
        Summary = "summary",
    }

    /// When older history loads.
    #[derive(Default)]
    pub enum LoadingStrategy {
        /// In the background, right after the first page.
        Eager = "eager",
        /// When the host calls `loadOlderHistory`.
        #[default]
        Lazy = "lazy",
    }
}
