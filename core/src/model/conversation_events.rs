//! The payloads of events about a conversation as a whole.

use std::sync::Arc;

use super::*;

records! {
    /// A conversation joined the list, or its summary changed.
    pub struct SummaryUpserted {
        /// The new summary.
        summary: Arc<ConversationSummary>,
        /// Why it is sent.
        reason: SummaryReason,
    }

    /// A conversation left the list, and its loaded state is gone.
    pub struct SummaryRemoved {
        /// Why.
        reason: RemovalReason,
    }

    /// The whole transcript was replaced.
    pub struct HistoryReplaced {
        /// Why.
        reason: HistoryReason,
        /// The new transcript.
        messages: Vec<Arc<Message>>,
        /// The server's view of the conversation.
        thread_status: Option<ThreadStatus>,
        /// The fields that change with a transcript. Always sent; a recording may lack it.
        state?: ReplacedState,
        /// In a compact event, the runs of the earlier messages that stay; `messages` then holds only the others.
        kept?: Vec<KeptRun>,
    }

    /// The snapshot fields that a new transcript sets.
    #[derive(Default)]
    #[serde(default)]
    pub struct ReplacedState {
        /// The turn that is running.
        active_turn_id: Option<Id>,
        /// The client requests that are settled.
        answered_client_request_ids: Vec<Id>,
        /// Whether a prompt would be queued.
        busy: bool,
        /// Token totals.
        context_usage: Option<ContextUsage>,
        /// The latest failure.
        error: Option<String>,
        /// The latest list of steps.
        execution_plan: Option<ExecutionPlan>,
        /// Whether the first page is being read.
        history_loading: bool,
        /// How much of the history is loaded.
        history_state: HistoryState,
        /// What the latest turn's patches changed in files.
        turn_git_diff: Option<TurnGitDiff>,
        /// The ids of `turns`.
        turn_ids: Vec<Id>,
        /// The loaded turns, oldest first.
        turns: Vec<Arc<Turn>>,
    }

    /// Older messages go in front of the transcript. It holds only new ones, never the whole.
    pub struct HistoryPrepended {
        /// Up to 25 messages, oldest first.
        messages: Vec<Arc<Message>>,
        /// Their turns, and the paging state. Always sent; a recording may lack it.
        state?: PrependedState,
    }

    /// The snapshot fields that older messages change.
    #[derive(Default)]
    #[serde(default)]
    pub struct PrependedState {
        /// Whether the first page is being read.
        history_loading: bool,
        /// How much of the history is loaded.
        history_state: HistoryState,
        /// The ids of `turns`.
        turn_ids: Vec<Id>,
        /// The turns of this batch alone, oldest first.
        turns: Vec<Arc<Turn>>,
    }

    /// Loading or paging began, ended or failed, whether or not it found messages.
    pub struct HistoryStateChanged {
        /// Whether the first page is being read.
        history_loading: bool,
        /// How much of the history is loaded.
        history_state: HistoryState,
        /// The conversation's error; a failed page sets it.
        error: Option<String>,
    }

    /// The conversation became busy or free. Free does not mean that its turn succeeded.
    pub struct ActivityChanged {
        /// The server's view of it.
        thread_status: Option<ThreadStatus>,
        /// Whether a prompt would be queued.
        busy: bool,
        /// Its latest failure.
        error: Option<String>,
    }

    /// A conversation's settings changed or, for the surface, those of the next conversation.
    #[derive(Default)]
    pub struct SettingsChanged {
        /// The preset whose way of asking it has, if any. Raw modes may give it another sandbox.
        approval_preset: Option<ApprovalPreset>,
        /// The model.
        selected_model_id: Option<String>,
        /// The reasoning effort.
        selected_reasoning_effort: Option<String>,
        /// The service tier.
        selected_service_tier: Option<String>,
        /// Whether it plans instead of acting.
        plan_mode: bool,
        /// The access that is in force, once the conversation is loaded.
        access?: ConversationAccess,
    }

    /// The goal was set, moved on or was cleared.
    pub struct GoalChanged {
        /// The goal, if any.
        goal: Option<Goal>,
    }

    /// A model request ended, and the totals grew.
    pub struct ContextUsageChanged {
        /// The conversation's totals.
        context_usage: Option<ContextUsage>,
    }

    /// A model request ended, and the turn's usage grew.
    pub struct ExecutionUsageChanged {
        /// The turn's usage.
        usage: ExecutionUsage,
    }

    /// The running turn patched files.
    pub struct DiffUpdated {
        /// The changes of all its patches so far.
        diff: Option<TurnGitDiff>,
        /// In a compact event, the runs of the earlier diff's lines that stay; `diff.diff` then holds only the others.
        kept?: Vec<KeptRun>,
    }

    /// A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`.
    pub struct PromptUnconfirmed {
        /// Its message.
        message_id: Id,
        /// The prompt.
        text: String,
        /// Its attachments and skills, with which to send it again.
        options?: SendOptions,
        /// Why it is in doubt.
        reason: String,
    }

    /// A sub-agent under this conversation, at any depth, has a new request or one fewer.
    pub struct SubagentRequestsChanged {
        /// The approvals that its sub-agents now wait for, oldest first.
        approvals: Vec<Approval>,
        /// Their questions and confirmations.
        client_requests: Vec<ClientRequest>,
    }

    /// A prompt joined or left the queue, or was edited.
    pub struct QueueChanged {
        /// The whole queue, next first.
        queued_prompts: Vec<QueuedPrompt>,
        /// In a compact event, the runs of the earlier prompts that stay; `queuedPrompts` then holds only the others.
        kept?: Vec<KeptRun>,
    }
}

choices! {
    /// Why a summary is sent.
    pub enum SummaryReason {
        /// This surface created or forked the conversation.
        Created = "created",
        /// The list was read.
        Listed = "listed",
        /// The conversation was loaded.
        Resumed = "resumed",
        /// Another client or an agent started it.
        Started = "started",
        /// It changed.
        Updated = "updated",
    }

    /// Why a conversation left the list.
    pub enum RemovalReason {
        /// It was archived.
        Archived = "archived",
        /// It was deleted.
        Deleted = "deleted",
        /// The list is full, was refreshed or belongs to another account now. The server may still have it.
        Unlisted = "unlisted",
    }

    /// Why a transcript was replaced.
    pub enum HistoryReason {
        /// A handle loaded it.
        Load = "load",
        /// It was selected, or the surface reconnected.
        Resume = "resume",
        /// It is a new fork.
        Fork = "fork",
        /// Turns were deleted.
        Rollback = "rollback",
        /// It was read in full, changed by another client or forgotten.
        Resync = "resync",
        /// A turn that was a summary began or ended loading in full.
        Details = "details",
        /// It was idle for `releaseIdleAfterMs`, and is empty until its next action.
        Released = "released",
    }
}
