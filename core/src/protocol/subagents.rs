//! The items that report on sub-agents.

use super::read::Members;
use super::values::filled;
use crate::model::*;

incoming! {
    struct AgentToolCall {
        tool: Option<SubagentTool>,
        status: Option<SubagentToolCallStatus>,
        sender_thread_id: Id,
        receiver_thread_ids: Vec<Option<Id>>,
        prompt: Option<String>,
        model: String,
        reasoning_effort: String,
        agents_states: Members<AgentState>,
    }

    struct AgentState {
        status: Option<SubagentStatus>,
        message: Option<String>,
    }

    struct AgentActivity {
        kind: Option<SubagentActivityKind>,
        agent_thread_id: Id,
        agent_path: String,
    }
}

read_as_in_model!(SubagentTool, SubagentToolCallStatus, SubagentStatus, SubagentActivityKind);

impl AgentToolCall {
    pub fn into_model(self, id: Id) -> SubagentToolCall {
        let state = |(id, AgentState { status, message })| {
            (id, SubagentState { status: status.unwrap_or(SubagentStatus::Running), message })
        };
        SubagentToolCall {
            id,
            tool: self.tool.unwrap_or(SubagentTool::Other),
            status: self.status.unwrap_or(SubagentToolCallStatus::InProgress),
            sender_conversation_id: self.sender_thread_id,
            receiver_conversation_ids: self.receiver_thread_ids.into_iter().flatten().collect(),
            prompt: self.prompt,
            model: filled(self.model),
            reasoning_effort: filled(self.reasoning_effort),
            agent_states: self.agents_states.0.into_iter().map(state).collect(),
        }
    }
}

impl AgentActivity {
    pub fn into_model(self, id: Id) -> SubagentActivity {
        SubagentActivity {
            id,
            kind: self.kind.unwrap_or(SubagentActivityKind::Interacted),
            agent_conversation_id: self.agent_thread_id,
            agent_path: self.agent_path,
        }
    }
}
