//! What the server asks of the host: approvals, questions and confirmations.

use std::collections::BTreeMap;

use super::{ElicitationAction, ElicitationRequest, Id, JsonObject};

records! {
    /// Something that the agent may not do until the host agrees.
    pub struct Approval {
        /// Opaque and never reused.
        id: Id,
        /// What is asked for.
        kind: ApprovalKind,
        /// The conversation that asks.
        conversation_id: Id,
        /// The turn that asks.
        turn_id?: Id,
        /// The tool part that it concerns, if there is one.
        item_id: Id,
        /// One line that names it.
        title: String,
        /// The agent's reason.
        description?: String,
        /// The command as the server would run it, inside its shell wrapper.
        command?: String,
        /// Where it would run.
        cwd?: String,
        /// The access that it would gain.
        requested_permissions?: Vec<RequestedPermission>,
        /// The scopes on offer; any, when absent.
        allowed_scopes?: Vec<ApprovalScope>,
        /// Whether denying is on offer; it is, when absent.
        can_deny?: bool,
        /// The command without that wrapper, as the agent wrote it. It may chain several, so compare it whole.
        bare_command?: String,
        /// The files that a change would write, delete or move, a move's target included.
        paths?: Vec<String>,
        /// That change as a unified diff.
        diff?: String,
        /// True when it is for typing into a command that already runs. `itemId` is that command, and `command` shows
        /// the text.
        types_into_terminal?: bool,
        /// The lasting rules that `saveRule` can add to the user's own, at most one for each decision.
        rules?: Vec<ApprovalRule>,
    }

    /// A rule by which Codex would decide like requests from now on, in every conversation and client.
    pub struct ApprovalRule {
        /// What it decides.
        decision: ApprovalDecision,
        /// It covers every command that begins with these words.
        command_prefix?: Vec<String>,
        /// It covers connections to this host.
        host?: String,
    }

    /// Access to files.
    pub struct FilesystemPermission {
        /// What may be done.
        access: FileAccess,
        /// A path, a glob or the name of a special place.
        path: String,
    }

    /// Access to the network.
    pub struct NetworkPermission {
        /// Whether it would be on.
        enabled: bool,
        /// The host to reach.
        host?: String,
        /// The protocol to use.
        protocol?: String,
    }

    /// Questions for the user.
    pub struct AskUserRequest {
        /// Opaque and never reused.
        id: Id,
        /// The conversation that asks.
        conversation_id: Id,
        /// The turn that asks.
        turn_id: Id,
        /// The server item that asks.
        item_id: Id,
        /// The questions.
        payload: AskUserPayload,
    }

    /// The content of an `ask_user` request.
    pub struct AskUserPayload {
        /// The questions and how they were asked.
        request: AskUser,
    }

    /// Questions and how they were asked.
    pub struct AskUser {
        /// The server item that asks.
        item_id: Id,
        /// How they arrived.
        delivery: QuestionDelivery,
        /// Whether the agent cannot go on without an answer.
        blocking: bool,
        /// The questions, in order.
        questions: Vec<AskUserQuestion>,
        /// How long the server suggests waiting. The surface does not act on it.
        auto_resolution_ms?: u64,
    }

    /// One question.
    #[derive(Default)]
    #[serde(default)]
    pub struct AskUserQuestion {
        /// The key of its answer.
        id: String,
        /// A short label.
        header: String,
        /// The question.
        question: String,
        /// Whether an answer outside the options is welcome.
        is_other: bool,
        /// Whether to hide the answer as it is typed.
        is_secret: bool,
        /// Answers to choose from.
        options: Option<Vec<AskUserOption>>,
    }

    /// An answer on offer.
    pub struct AskUserOption {
        /// The text to show and to answer with.
        label: String,
        /// What choosing it means.
        #[serde(default)]
        description: String,
    }

    /// An MCP tool call that waits for the user's consent.
    pub struct ConfirmToolRequest {
        /// Opaque and never reused.
        id: Id,
        /// The conversation that asks.
        conversation_id: Id,
        /// The turn that asks.
        turn_id: Option<Id>,
        /// The tool part that it concerns.
        item_id: Id,
        /// The call.
        payload: ConfirmToolPayload,
    }

    /// The content of a `confirm_tool` request.
    pub struct ConfirmToolPayload {
        /// The call.
        confirmation: ToolConfirmation,
    }

    /// An MCP tool call as the user should see it.
    pub struct ToolConfirmation {
        /// Its arguments, as text.
        arguments_preview: String,
        /// The MCP server's name.
        integration_id: String,
        /// The name to show for that server.
        integration_name: String,
        /// The question to put.
        summary: String,
        /// The tool.
        tool_name: String,
        /// True when `allow_conversation` is on offer.
        allow_conversation?: bool,
        /// True when `always_allow` is on offer.
        allow_always?: bool,
    }
}

inputs! {
    /// What an answer to an approval does besides deciding.
    pub struct ApprovalOptions {
        /// With `deny`: also stop the turn that asks, as `interrupt` does.
        stop_turn: bool,
        /// Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file.
        save_rule: bool,
        /// With `approve`, for an approval of kind `permissions`: grant only these of its `requestedPermissions`.
        permissions: Vec<RequestedPermission>,
    }

    /// The host's reply to a client request.
    pub struct ClientRequestResponse(
        /// The request's id.
        id: Id,
    ) {
        /// The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined.
        payload: ClientRequestAnswer,
    }

    /// The content of a reply.
    pub struct ClientRequestAnswer {
        /// For questions: the answer to each, by question id.
        answers: BTreeMap<String, QuestionAnswer>,
        /// True dismisses the request.
        cancelled: bool,
        /// For a confirmation: the user's choice.
        decision: ToolDecision,
        /// For an elicitation: the user's choice.
        action: ElicitationAction,
        /// For a form that is accepted: the value of each field.
        content: JsonObject,
    }

    /// The answer to one question.
    pub struct QuestionAnswer(
        /// The chosen labels, or free text.
        answers: Vec<String>,
    ) {}
}

unions! {
    /// Access that an approval would grant.
    pub enum RequestedPermission by "kind" {
        /// To files.
        Filesystem(FilesystemPermission) = "filesystem",
        /// To the network.
        Network(NetworkPermission) = "network",
    }

    /// A request that `respondToClientRequest` answers.
    pub enum ClientRequest by "kind" {
        /// Questions for the user.
        AskUser(AskUserRequest) = "ask_user",
        /// Consent to an MCP tool call.
        ConfirmTool(ConfirmToolRequest) = "confirm_tool",
        /// An MCP server's form or link.
        Elicitation(ElicitationRequest) = "elicitation",
    }
}

choices! {
    /// What an approval is for.
    pub enum ApprovalKind {
        /// Running a command.
        Command = "command",
        /// Changing files.
        FileChange = "file-change",
        /// Wider access for the rest of the turn or session.
        Permissions = "permissions",
    }

    /// The host's answer to an approval.
    pub enum ApprovalDecision {
        /// Let it happen.
        Approve = "approve",
        /// Refuse; the turn goes on without it.
        Deny = "deny",
    }

    /// How long an approval holds.
    pub enum ApprovalScope {
        /// This time only.
        Once = "once",
        /// For like requests while the conversation stays loaded on the server.
        Session = "session",
    }

    /// What may be done with files.
    pub enum FileAccess {
        /// Read them.
        Read = "read",
        /// Read and change them.
        Write = "write",
        /// Nothing.
        Deny = "deny",
    }

    /// How questions arrived.
    pub enum QuestionDelivery {
        /// As a tool call, which waits for the reply.
        Tool = "tool",
        /// In a message; the answer is sent as a steer or a prompt.
        Async = "async",
    }

    /// The user's answer to a confirmation.
    pub enum ToolDecision {
        /// This call may run.
        Allow = "allow",
        /// The tool may run for the rest of the conversation.
        AllowConversation = "allow_conversation",
        /// The tool may always run.
        AlwaysAllow = "always_allow",
        /// It may not run.
        Deny = "deny",
    }

    /// Why a request is no longer pending.
    pub enum Resolution {
        /// This host answered.
        Host = "host",
        /// The server withdrew it, or another client answered.
        Server = "server",
        /// Its conversation was closed.
        ConversationClosed = "conversation_closed",
        /// Its conversation was archived, deleted or forgotten.
        ConversationRemoved = "conversation_removed",
        /// The surface closed or lost the server.
        SurfaceDisconnected = "surface_disconnected",
    }
}

impl ClientRequest {
    /// The id to answer with.
    pub fn id(&self) -> &Id {
        match self {
            Self::AskUser(request) => &request.id,
            Self::ConfirmTool(request) => &request.id,
            Self::Elicitation(request) => &request.id,
        }
    }

    /// The conversation that asks.
    pub fn conversation_id(&self) -> &Id {
        match self {
            Self::AskUser(request) => &request.conversation_id,
            Self::ConfirmTool(request) => &request.conversation_id,
            Self::Elicitation(request) => &request.conversation_id,
        }
    }

    /// The turn that asks.
    pub fn turn_id(&self) -> Option<&Id> {
        match self {
            Self::AskUser(request) => Some(&request.turn_id),
            Self::ConfirmTool(request) => request.turn_id.as_ref(),
            Self::Elicitation(request) => request.turn_id.as_ref(),
        }
    }

    /// The part that it concerns.
    pub fn item_id(&self) -> &Id {
        match self {
            Self::AskUser(request) => &request.item_id,
            Self::ConfirmTool(request) => &request.item_id,
            Self::Elicitation(request) => &request.item_id,
        }
    }

    /// Whether this is a question in a message, which the server does not wait on.
    pub fn is_async(&self) -> bool {
        matches!(self, Self::AskUser(ask) if ask.payload.request.delivery == QuestionDelivery::Async)
    }
}

impl ClientRequestAnswer {
    /// Adds an answer to the question with this id.
    #[must_use]
    pub fn answer(mut self, question_id: impl Into<String>, answer: impl Into<String>) -> Self {
        let question = self.answers.get_or_insert_default().entry(question_id.into());
        question.or_insert(QuestionAnswer { answers: Vec::new() }).answers.push(answer.into());
        self
    }
}
