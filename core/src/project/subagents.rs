//! The items that report on sub-agents.

use super::read::Loose;
use crate::*;

pub(crate) fn subagent_tool_call(item: &Json) -> SubagentToolCall {
    let state = |(id, state): (&String, &Json)| {
        let status = state["status"].typed().unwrap_or(SubagentStatus::Running);
        (id.clone(), SubagentState { status, message: state["message"].typed() })
    };
    SubagentToolCall {
        id: item["id"].text().into(),
        tool: item["tool"].typed().unwrap_or(SubagentTool::Other),
        status: item["status"].typed().unwrap_or(SubagentToolCallStatus::InProgress),
        sender_conversation_id: item["senderThreadId"].text().into(),
        receiver_conversation_ids: item["receiverThreadIds"].list().iter().filter_map(Loose::id).collect(),
        prompt: item["prompt"].typed(),
        model: item["model"].owned(),
        reasoning_effort: item["reasoningEffort"].owned(),
        agent_states: item["agentsStates"].as_object().into_iter().flatten().map(state).collect(),
    }
}

pub(crate) fn subagent_activity(item: &Json) -> SubagentActivity {
    SubagentActivity {
        id: item["id"].text().into(),
        kind: item["kind"].typed().unwrap_or(SubagentActivityKind::Interacted),
        agent_conversation_id: item["agentThreadId"].text().into(),
        agent_path: item["agentPath"].text().to_owned(),
    }
}
