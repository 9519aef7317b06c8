//! The payloads of events within a turn.

use std::sync::Arc;

use super::*;

records! {
    /// A turn began. It opens an empty assistant message with no `message.appended`.
    pub struct TurnStarted {
        /// When.
        started_at: Timestamp,
    }

    /// A turn ended. It is sent once, and only when the server confirms the outcome.
    pub struct TurnCompleted {
        /// How it ended.
        status: TurnStatus,
        /// Why it failed.
        error: Option<TurnError>,
        /// Always false.
        will_retry: bool,
        /// When it began.
        started_at: Option<Timestamp>,
        /// When it ended.
        completed_at: Option<Timestamp>,
        /// How long it took.
        duration_ms: Option<u64>,
        /// The tokens that it used.
        execution_usage: Option<ExecutionUsage>,
        /// The commands that outlive the turn. Their parts stay `running` until their own `tool.completed`.
        running_item_ids?: Vec<Id>,
        /// Why it was interrupted, if this surface saw why.
        interruption?: Interruption,
    }

    /// A turn met an error. `turn.completed` still follows.
    pub struct TurnErrored {
        /// The error.
        error: TurnError,
        /// True when the server is trying again, so the turn may yet succeed.
        will_retry: bool,
    }

    /// The server gave the turn to another model.
    pub struct ModelRerouted {
        /// The model asked for.
        from_model: String,
        /// The model used.
        to_model: String,
        /// Why.
        reason: String,
    }

    /// A message joined the transcript. A local prompt appears at once, with no turn yet.
    pub struct MessageAppended {
        /// The message.
        message: Arc<Message>,
    }

    /// Assistant text grew.
    pub struct MessageDelta {
        /// The message.
        message_id: Id,
        /// The item whose text part grew.
        item_id: Id,
        /// The new text.
        delta: String,
        /// Whether it is commentary or the answer.
        phase?: Phase,
    }

    /// A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still brings the whole.
    pub struct ReasoningDelta {
        /// The message.
        message_id: Id,
        /// The item whose reasoning part grew.
        item_id: Id,
        /// That part's place among the item's summaries.
        summary_index: u32,
        /// The new text.
        delta: String,
    }

    /// A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived.
    pub struct MessageUpdated {
        /// The whole message.
        message: Arc<Message>,
        /// In a compact event, the runs of the earlier parts that stay; `message.parts` then holds only the others.
        kept?: Vec<KeptRun>,
    }

    /// A tool call began, or waits for an answer or consent.
    pub struct ToolStarted {
        /// The message that holds it.
        message_id: Id,
        /// The call.
        #[serde(serialize_with = "super::message::tagged")]
        tool_part: ToolPart,
    }

    /// A tool call wrote output or made progress.
    pub struct ToolUpdated {
        /// The message that holds it.
        message_id: Id,
        /// What changed.
        update: ToolPartUpdate,
    }

    /// A tool call ended, well or not.
    pub struct ToolCompleted {
        /// The message that holds it.
        message_id: Id,
        /// The call.
        #[serde(serialize_with = "super::message::tagged")]
        tool_part: ToolPart,
    }

    /// The agent typed into a running command. The text joins the part's `command.terminalInput`.
    pub struct TerminalInput {
        /// The message that holds the command.
        message_id: Id,
        /// The command.
        item_id: Id,
        /// What was typed, control characters included.
        input: String,
    }

    /// A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none.
    pub struct FileActivity {
        /// The message that holds the call.
        message_id: Id,
        /// The call.
        item_id: Id,
        /// The file's absolute path.
        path: String,
        /// What is done to it.
        action: FileAction,
        /// Where the call stands.
        status: ToolStatus,
    }

    /// The plan document grew.
    pub struct PlanDelta {
        /// The server item that writes it.
        item_id: Id,
        /// The new text.
        delta: String,
        /// All its text so far.
        markdown: String,
        /// True in a compact event whose `markdown` is empty, and stands for the earlier text with `delta` joined to it.
        appended?: bool,
    }

    /// The plan document is final.
    pub struct PlanCompleted {
        /// The server item that wrote it.
        item_id: Id,
        /// Its text.
        markdown: String,
    }

    /// The agent's list of steps changed.
    pub struct PlanUpdated {
        /// Why these steps.
        explanation: Option<String>,
        /// The steps.
        steps: Vec<PlanStep>,
        /// The same as a Markdown task list.
        markdown: String,
        /// The status of the part that shows the list.
        status: ToolStatus,
    }

    /// The server began to compact the context.
    pub struct CompactionStarted {
        /// The server item.
        item_id: Option<Id>,
    }

    /// The context is compacted.
    pub struct CompactionCompleted {
        /// The server item.
        item_id: Option<Id>,
        /// The marker in the transcript.
        message: Arc<Message>,
    }

    /// Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message.
    pub struct HookPrompted {
        /// The server item.
        item_id: Id,
        /// What each hook said.
        fragments: Vec<HookPromptFragment>,
    }

    /// What one hook said to the model.
    pub struct HookPromptFragment {
        /// The run of the hook.
        hook_run_id: String,
        /// The text.
        text: String,
    }

    /// The turn was given a tool's output that answers no call of the model's. It makes no message.
    pub struct ToolOutputReceived {
        /// The server item.
        item_id: Id,
        /// The tool.
        name: String,
        /// The group of tools that it belongs to.
        namespace?: String,
        /// The output's text.
        text: String,
        /// The output's entries as the server gave them, if it is not plain text. They may hold images and audio.
        content?: Vec<Json>,
    }

    /// The agent began or ended a pause. It makes no message.
    pub struct SleepChanged {
        /// Which.
        lifecycle: Lifecycle,
        /// The server item.
        item_id: Id,
        /// How long the agent meant to pause.
        duration_ms: u64,
    }

    /// An operation on sub-agents began or ended.
    pub struct SubagentToolCallChanged {
        /// Which.
        lifecycle: Lifecycle,
        /// The operation.
        tool_call: SubagentToolCall,
    }

    /// A sub-agent started, was spoken to, was stopped or finished.
    pub struct SubagentActivityChanged {
        /// Which end of the server's item this is.
        lifecycle: Lifecycle,
        /// What happened.
        activity: SubagentActivity,
    }

    /// The agent waits for `resolveApproval`.
    pub struct ApprovalRequested {
        /// What it asks.
        approval: Approval,
    }

    /// An approval is no longer pending. It is sent once for each.
    pub struct ApprovalResolved {
        /// What was asked.
        approval: Approval,
        /// The answer; null when the server settled it.
        decision: Option<ApprovalDecision>,
        /// How long it holds; null when the server settled it.
        scope: Option<ApprovalScope>,
        /// Who or what settled it.
        reason: Resolution,
        /// What the host's answer did besides.
        options?: ApprovalOptions,
    }

    /// A question or confirmation waits for `respondToClientRequest`.
    pub struct ClientRequestRequested {
        /// What is asked.
        request: ClientRequest,
    }

    /// A question or confirmation is no longer pending. It is sent once for each.
    pub struct ClientRequestResolved {
        /// What was asked.
        request: ClientRequest,
        /// The answer, when this host gave it.
        response: Option<ClientRequestResponse>,
        /// Who or what settled it.
        reason: Resolution,
    }
}

choices! {
    /// What a tool call does to a file.
    pub enum FileAction {
        /// It reads it.
        Read = "read",
        /// It changes it.
        Edit = "edit",
        /// It makes it.
        Create = "create",
    }
}
