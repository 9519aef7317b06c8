//! The server's requests to us.

use super::approvals::ApprovalParams;
use super::host_tools::ToolCallParams;
use super::questions::{ElicitationParams, QuestionParams};
use super::read::fill;
use crate::model::*;

alternatives! {
    /// What the server asks of us.
    enum Ask {
        "item/tool/call" => ToolCall(ToolCallParams),
        "item/commandExecution/requestApproval" => CommandApproval(ApprovalParams),
        "item/fileChange/requestApproval" => FileChangeApproval(ApprovalParams),
        "item/permissions/requestApproval" => PermissionsApproval(ApprovalParams),
        "execCommandApproval" => LegacyCommandApproval(ApprovalParams),
        "applyPatchApproval" => LegacyFileChangeApproval(ApprovalParams),
        "item/tool/requestUserInput" => Question(QuestionParams),
        "mcpServer/elicitation/request" => Elicitation(ElicitationParams),
    }
}

incoming! {
    struct RequestParams {
        thread_id: Option<Id>,
        /// The name that the legacy approvals have for the thread.
        conversation_id: Option<Id>,
        turn_id: Option<Id>,
        ..ask: Option<Ask>,
    }
}

pub(crate) struct ServerRequest {
    /// The server's id, which it may use again on another link.
    pub id: Json,
    pub method: String,
    pub conversation: Option<Id>,
    pub turn: Option<Id>,
    /// `None` for a method that we do not serve.
    pub ask: Option<Ask>,
    /// For a handler of the host's, and to recognize the request when it comes again.
    pub params: Json,
}

impl ServerRequest {
    pub(super) fn new(id: Json, method: String, params: Json) -> serde_json::Result<Self> {
        let mut read = RequestParams { ask: Ask::named(&method), ..RequestParams::default() };
        fill(&mut read, &params)?;
        let conversation = read.thread_id.or(read.conversation_id);
        Ok(Self { id, method, conversation, turn: read.turn_id, ask: read.ask, params })
    }

    /// A resume makes the server send its pending requests again.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self.id == earlier.id && self.params == earlier.params
    }

    pub fn is_tool_call(&self) -> bool {
        matches!(self.ask, Some(Ask::ToolCall(_)))
    }
}
