//! What a conversation does with its sub-agents.

use std::collections::BTreeMap;

use super::{Approval, ClientRequest, Id};

records! {
    /// An operation on sub-agents.
    pub struct SubagentToolCall {
        /// The server item's id.
        id: Id,
        /// The operation.
        tool: SubagentTool,
        /// Where it stands.
        status: SubagentToolCallStatus,
        /// The conversation that calls.
        sender_conversation_id: Id,
        /// The sub-agents that it concerns.
        receiver_conversation_ids: Vec<Id>,
        /// The text sent to them.
        prompt: Option<String>,
        /// The model of a new sub-agent.
        model: Option<String>,
        /// The reasoning effort of a new sub-agent.
        reasoning_effort: Option<String>,
        /// The last known state of each, by conversation id.
        agent_states: BTreeMap<String, SubagentState>,
    }

    /// The last known state of a sub-agent.
    pub struct SubagentState {
        /// Where it stands.
        status: SubagentStatus,
        /// Its answer or error.
        message: Option<String>,
    }

    /// The pending requests of all the sub-agents under a conversation, oldest first. Each names the one that asks.
    #[derive(Default)]
    pub struct SubagentRequests {
        /// Their approvals.
        approvals: Vec<Approval>,
        /// Their questions and confirmations.
        client_requests: Vec<ClientRequest>,
    }

    /// Something that happened to a sub-agent.
    pub struct SubagentActivity {
        /// The server item's id.
        id: Id,
        /// What happened.
        kind: SubagentActivityKind,
        /// The sub-agent's conversation.
        agent_conversation_id: Id,
        /// Its place in the tree of agents, such as `/root/helper`.
        agent_path: String,
    }
}

choices! {
    /// Which end of a server item an event reports.
    pub enum Lifecycle {
        /// Its start.
        Started = "started",
        /// Its end.
        Completed = "completed",
    }

    /// The operations on sub-agents.
    pub enum SubagentTool {
        /// Start one.
        SpawnAgent = "spawnAgent",
        /// Give one a prompt.
        SendInput = "sendInput",
        /// Reopen a closed one.
        ResumeAgent = "resumeAgent",
        /// Wait for some to finish.
        Wait = "wait",
        /// Close one.
        CloseAgent = "closeAgent",
        /// Leave one a message.
        SendMessage = "sendMessage",
        /// Give one a further task.
        FollowupTask = "followupTask",
        /// Stop one's turn.
        InterruptAgent = "interruptAgent",
        /// List them.
        ListAgents = "listAgents",
        /// An operation that this release does not know.
        #[serde(other)]
        Other = "other",
    }

    /// Where an operation stands. A status not listed here reads as `inProgress`.
    pub enum SubagentToolCallStatus {
        /// It succeeded.
        Completed = "completed",
        /// It failed.
        Failed = "failed",
        /// It was stopped.
        Interrupted = "interrupted",
        /// It has not finished.
        #[serde(other)]
        InProgress = "inProgress",
    }

    /// Where a sub-agent stands. A status not listed here reads as `running`.
    pub enum SubagentStatus {
        /// It has not begun.
        PendingInit = "pendingInit",
        /// Its turn was stopped.
        Interrupted = "interrupted",
        /// It has answered.
        Completed = "completed",
        /// It failed.
        Errored = "errored",
        /// It is closed.
        Shutdown = "shutdown",
        /// There is no such agent.
        NotFound = "notFound",
        /// It is working.
        #[serde(other)]
        Running = "running",
    }

    /// What happened to a sub-agent. A kind not listed here reads as `interacted`.
    pub enum SubagentActivityKind {
        /// It was started.
        Started = "started",
        /// It was stopped.
        Interrupted = "interrupted",
        /// It finished.
        Completed = "completed",
        /// It was sent something.
        #[serde(other)]
        Interacted = "interacted",
    }
}
