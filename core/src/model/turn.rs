//! Turns and what they report: plans, diffs, usage and goals.

use super::{HistoryItemsView, Id, Json, Timestamp};

records! {
    /// One prompt and all the work that it caused.
    pub struct Turn {
        /// Unique within its conversation; a fork keeps its source's ids.
        id: Id,
        /// Where it stands.
        status: TurnStatus,
        /// Why it failed, or the error that it is retrying after.
        error: Option<TurnError>,
        /// Whether the server is trying again after `error`.
        will_retry: bool,
        /// When it began.
        started_at: Option<Timestamp>,
        /// When it ended.
        completed_at: Option<Timestamp>,
        /// How long it took.
        duration_ms: Option<u64>,
        /// The tokens it used, if it was seen live.
        execution_usage: Option<ExecutionUsage>,
        /// Why it was interrupted, if this surface saw why. The server does not store that.
        interruption?: Interruption,
        /// `summary` while only its prompt and its last answer are loaded. Absent means `full`.
        items_view?: HistoryItemsView,
        /// Whether the rest of a summary is being read.
        details_loading?: bool,
        /// Why the rest of a summary could not be read.
        #[serde(deserialize_with = "super::json::present")]
        details_error?: Option<String>,
    }

    /// A turn's error as the server gave it.
    #[derive(Default)]
    #[serde(default)]
    pub struct TurnError {
        /// What went wrong.
        message: String,
        /// More about it.
        additional_details: Option<String>,
        /// The server's classification: a string or an object with one key.
        codex_error_info: Option<Json>,
        /// The findings, when a safety review stopped the turn.
        misalignment?: MisalignmentErrorDetails,
        /// What kind of failure it is. Always sent; a recording may lack it.
        kind?: TurnErrorKind,
        /// When the limit that was reached ends, if that is known.
        resets_at?: Timestamp,
    }

    /// What a safety review found.
    pub struct MisalignmentErrorDetails {
        /// The kind of finding.
        error_type: Option<String>,
        /// The finding in full.
        detailed_explanation: Option<String>,
        /// The correction that the review proposes.
        steer: Option<MisalignmentSteer>,
        /// What was reviewed.
        review_target: Option<String>,
    }

    /// A correction proposed by a safety review.
    pub struct MisalignmentSteer {
        /// Its text.
        message: String,
    }

    /// The agent's current list of steps.
    pub struct ExecutionPlan {
        /// The turn that wrote it.
        turn_id: Id,
        /// Why these steps.
        explanation: Option<String>,
        /// The steps, in order.
        steps: Vec<PlanStep>,
        /// The same as a Markdown task list.
        markdown: String,
        /// When it last changed.
        updated_at: Timestamp,
    }

    /// One step of a plan.
    pub struct PlanStep {
        /// What is to be done.
        step: String,
        /// How far it is.
        status: PlanStepStatus,
    }

    /// What a turn's patches have changed in files. `readTurnDiff` has the changes of its commands too.
    pub struct TurnGitDiff {
        /// The turn.
        turn_id: Id,
        /// Lines added.
        added_lines: u64,
        /// Lines removed.
        removed_lines: u64,
        /// The unified diff.
        diff?: String,
        /// When it last changed.
        updated_at: Timestamp,
    }

    /// A conversation's token totals and how full its context is.
    pub struct ContextUsage {
        /// All tokens so far.
        total_tokens: i64,
        /// Input tokens, cached ones included.
        input_tokens: i64,
        /// Input tokens read from the cache.
        cached_input_tokens: i64,
        /// Output tokens, reasoning included.
        output_tokens: i64,
        /// Output tokens spent on reasoning.
        reasoning_output_tokens: i64,
        /// Tokens of the latest model request.
        last_total_tokens: i64,
        /// The size of the model's context.
        model_context_window: Option<i64>,
        /// The latest request as a share of the context, from 0 to 100.
        used_percent: Option<f64>,
    }

    /// Token counts.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct TokenUsage {
        /// Input and output together.
        total_tokens: i64,
        /// Input tokens, cached ones included.
        input_tokens: i64,
        /// Input tokens read from the cache.
        cached_input_tokens: i64,
        /// Input tokens written to the cache.
        cache_write_input_tokens: Option<i64>,
        /// Output tokens, reasoning included.
        output_tokens: i64,
        /// Output tokens spent on reasoning.
        reasoning_output_tokens: i64,
    }

    /// The tokens of one turn.
    pub struct ExecutionUsage {
        /// Whether this surface saw the turn begin.
        observed_start: bool,
        /// The latest model request.
        last: TokenUsage,
        /// The whole conversation.
        total: TokenUsage,
        /// This turn alone; null when its starting totals are not known.
        execution: Option<TokenUsage>,
        /// The model that used them; the server does not report it.
        model: Option<String>,
    }

    /// An objective that the agent keeps starting turns for.
    pub struct Goal {
        /// The conversation.
        thread_id: Id,
        /// What to achieve.
        objective: String,
        /// Where it stands.
        status: GoalStatus,
        /// The most tokens to spend on it.
        token_budget: Option<i64>,
        /// Tokens spent.
        tokens_used: i64,
        /// Time spent.
        time_used_seconds: i64,
        /// When it was set, in Unix seconds.
        created_at: i64,
        /// When it last changed, in Unix seconds.
        updated_at: i64,
    }
}

choices! {
    /// Where a turn stands. A turn that ends with a status not listed here reads as `failed`.
    pub enum TurnStatus {
        /// It is running.
        InProgress = "inProgress",
        /// It ran to its end.
        Completed = "completed",
        /// It was stopped.
        Interrupted = "interrupted",
        /// It ended in an error.
        #[serde(other)]
        Failed = "failed",
    }

    /// Why a turn was interrupted. A reason not listed here reads as `other`.
    pub enum Interruption {
        /// This surface stopped it: by `interrupt`, a time-out or a caller that left.
        Stopped = "stopped",
        /// The server exited, or the connection dropped, while it ran.
        ConnectionLost = "connectionLost",
        /// A reason that this release does not know.
        #[serde(other)]
        Other = "other",
    }

    /// Why a turn failed. A kind not listed here reads as `other`.
    pub enum TurnErrorKind {
        /// The account's usage limit or budget is spent. Wait for its reset.
        UsageLimit = "usageLimit",
        /// The provider takes no more requests for now. Try again shortly.
        RateLimit = "rateLimit",
        /// The provider is overloaded or at fault. Try again later.
        Overloaded = "overloaded",
        /// The conversation no longer fits the model's context. Compact it, or start another.
        ContextWindow = "contextWindow",
        /// The provider does not accept the credentials. Sign in.
        Authentication = "authentication",
        /// The provider could not be reached, or its answer broke off.
        Connection = "connection",
        /// The provider refused the request as it stands.
        BadRequest = "badRequest",
        /// A hook, a policy or a safety review stopped it.
        Blocked = "blocked",
        /// Any other failure.
        #[serde(other)]
        Other = "other",
    }

    /// How far a step is. A status not listed here reads as `pending`.
    pub enum PlanStepStatus {
        /// Under way.
        InProgress = "inProgress",
        /// Done.
        Completed = "completed",
        /// Not begun.
        #[serde(other)]
        Pending = "pending",
    }

    /// Where a goal stands. A status not listed here reads as `blocked`.
    pub enum GoalStatus {
        /// The agent is working on it.
        Active = "active",
        /// It was put aside.
        Paused = "paused",
        /// The account's limit stopped it.
        UsageLimited = "usageLimited",
        /// Its token budget is spent.
        BudgetLimited = "budgetLimited",
        /// It is achieved.
        Complete = "complete",
        /// The agent cannot go on.
        #[serde(other)]
        Blocked = "blocked",
    }
}

impl Turn {
    /// Whether only its prompt and its last answer are loaded.
    pub fn is_summary(&self) -> bool {
        self.items_view == Some(HistoryItemsView::Summary)
    }
}
