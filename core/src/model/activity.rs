//! What a list shows of a conversation that is not idle.

use super::Id;

records! {
    /// Whether a conversation works, has failed or waits for the host.
    pub struct ConversationActivity {
        /// The one thing to show. Waiting outranks working, and working outranks an error.
        status: ActivityStatus,
        /// The conversation's `busy`.
        busy: bool,
        /// Its `activeTurnId`.
        active_turn_id: Option<Id>,
        /// Its `error`.
        error: Option<String>,
        /// What it and its sub-agents have asked the host.
        requests: Vec<PendingRequest>,
    }

    /// An approval or client request, without its content.
    pub struct PendingRequest {
        /// The id to answer with.
        id: Id,
        /// The conversation that asks.
        conversation_id: Id,
        /// What it is.
        kind: PendingRequestKind,
    }
}

choices! {
    /// What a conversation that is not idle is doing.
    pub enum ActivityStatus {
        /// A turn is starting or running.
        Busy = "busy",
        /// It is free, and has an error.
        Failed = "failed",
        /// It or a sub-agent waits for an approval.
        WaitingForApproval = "waitingForApproval",
        /// It or a sub-agent waits for the answer to a client request.
        WaitingForAnswer = "waitingForAnswer",
    }

    /// The kinds of pending request.
    pub enum PendingRequestKind {
        /// An approval.
        Approval = "approval",
        /// A client request that holds up the agent.
        ClientRequest = "clientRequest",
        /// A question in a message, which does not hold it up.
        AsyncQuestion = "asyncQuestion",
    }
}
