//! What watches over the agent besides the host: the user's hooks and Codex's automatic reviewer.

use super::*;

records! {
    /// One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it.
    pub struct HookRunChanged {
        /// The run.
        run: HookRun,
    }

    /// One run of a Codex hook.
    pub struct HookRun {
        /// The same at its start and its end.
        id: String,
        /// What it runs on, such as `preToolUse`, `userPromptSubmit` or `stop`.
        event_name: String,
        /// Where it stands.
        status: HookStatus,
        /// The file that defines it.
        source_path: String,
        /// The label that its definition gives for while it runs.
        status_message?: String,
        /// How long it took.
        duration_ms?: u64,
        /// What it told the user. The context that it gave the model is left out.
        entries: Vec<HookEntry>,
    }

    /// Something that a hook said.
    pub struct HookEntry {
        /// `warning`, `stop`, `feedback` or `error`.
        kind: String,
        /// The words.
        text: String,
    }

    /// The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it.
    pub struct AutoReviewChanged {
        /// The review.
        review: AutoReview,
    }

    /// The automatic reviewer's look at one request.
    pub struct AutoReview {
        /// The same at its start and its end.
        id: String,
        /// The tool part that it concerns, if there is one.
        item_id?: Id,
        /// The verdict.
        status: AutoReviewStatus,
        /// The reviewer's reason.
        rationale?: String,
        /// `low`, `medium`, `high` or `critical`.
        risk_level?: String,
        /// What the agent asked for, as the server describes it: a `type` such as `command`, and that type's fields.
        action: Json,
    }
}

choices! {
    /// Where a hook's run stands.
    #[derive(Default)]
    pub enum HookStatus {
        /// It runs.
        Running = "running",
        /// It ended with no objection.
        Completed = "completed",
        /// It failed or ran out of time.
        Failed = "failed",
        /// It objected to what it ran on.
        Blocked = "blocked",
        /// It asked Codex not to go on.
        Stopped = "stopped",
        /// A status from a newer server.
        #[default]
        #[serde(other)]
        Unknown = "unknown",
    }

    /// The automatic reviewer's verdict. Only `approved` lets the request through.
    #[derive(Default)]
    pub enum AutoReviewStatus {
        /// There is none yet.
        InProgress = "inProgress",
        /// It may happen.
        Approved = "approved",
        /// It may not.
        Denied = "denied",
        /// The reviewer ran out of time.
        TimedOut = "timedOut",
        /// The review was given up.
        Aborted = "aborted",
        /// A status from a newer server.
        #[default]
        #[serde(other)]
        Unknown = "unknown",
    }
}
