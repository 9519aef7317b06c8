# Generated from the Rust model by `cargo xtask generate`. Do not edit.
"""Every event, snapshot, option and result, as frozen msgspec Structs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeAlias, TypeVar

from msgspec import UNSET, UnsetType, field

from ._record import BinaryRecord, Record, SecretRecord, StrPath

_Output = TypeVar("_Output", covariant=True)
_NO_OUTPUT: Any = None

__all__ = [
    "AccessOptions",
    "Account",
    "AccountUsage",
    "AccountUsageSummary",
    "ActiveFlag",
    "ActiveThread",
    "ActivityChanged",
    "ActivityStatus",
    "AmazonBedrockAccount",
    "ApiKeyAccount",
    "Approval",
    "ApprovalDecision",
    "ApprovalKind",
    "ApprovalMode",
    "ApprovalOptions",
    "ApprovalPreset",
    "ApprovalRequested",
    "ApprovalRequestedEvent",
    "ApprovalResolved",
    "ApprovalResolvedEvent",
    "ApprovalRule",
    "ApprovalScope",
    "AskUser",
    "AskUserOption",
    "AskUserPayload",
    "AskUserQuestion",
    "AskUserRequest",
    "Attachment",
    "AttachmentKind",
    "AttachmentPart",
    "AudioInput",
    "Authentication",
    "AuthenticationChanged",
    "AuthenticationChangedEvent",
    "AutoReview",
    "AutoReviewChanged",
    "AutoReviewCompletedEvent",
    "AutoReviewStartedEvent",
    "AutoReviewStatus",
    "BackgroundCommand",
    "BaseBranchReview",
    "CatalogModelsChangedEvent",
    "CatalogPermissionsChangedEvent",
    "CatalogPluginsChangedEvent",
    "CatalogSkillsChangedEvent",
    "CatalogStatus",
    "Change",
    "ChangedFile",
    "ChatgptAccount",
    "ChatgptLogin",
    "CheckpointStoreOptions",
    "ClientInfo",
    "ClientRequest",
    "ClientRequestAnswer",
    "ClientRequestRequested",
    "ClientRequestRequestedEvent",
    "ClientRequestResolved",
    "ClientRequestResolvedEvent",
    "ClientRequestResponse",
    "CommandDetails",
    "CommitReview",
    "CompactionCompleted",
    "CompactionStarted",
    "ConfigOrigin",
    "ConfigWritten",
    "ConfigureContext",
    "ConfigureOperation",
    "ConfirmToolPayload",
    "ConfirmToolRequest",
    "ContentChunk",
    "ContentReference",
    "ContextCompactionCompletedEvent",
    "ContextCompactionStartedEvent",
    "ContextUsage",
    "ContextUsageChanged",
    "ConversationAccess",
    "ConversationActivity",
    "ConversationActivityChangedEvent",
    "ConversationConfig",
    "ConversationContextUsageChangedEvent",
    "ConversationDefaults",
    "ConversationDiagnosticEvent",
    "ConversationDiffUpdatedEvent",
    "ConversationEvent",
    "ConversationExecutionUsageChangedEvent",
    "ConversationGoalChangedEvent",
    "ConversationHistoryPrependedEvent",
    "ConversationHistoryReplacedEvent",
    "ConversationHistoryStateChangedEvent",
    "ConversationPage",
    "ConversationPermissionsChangedEvent",
    "ConversationPromptUnconfirmedEvent",
    "ConversationQueueChangedEvent",
    "ConversationResynchronizedEvent",
    "ConversationSelectedEvent",
    "ConversationSettingsChangedEvent",
    "ConversationSkillsChangedEvent",
    "ConversationSortKey",
    "ConversationSource",
    "ConversationSubagentRequestsChangedEvent",
    "ConversationSummary",
    "ConversationSummaryRemovedEvent",
    "ConversationSummaryUpsertedEvent",
    "ConversationsSpliced",
    "CreateOptions",
    "CredentialSource",
    "Credits",
    "CustomReview",
    "DailyUsage",
    "DeviceCodeLogin",
    "Diagnostic",
    "DiagnosticLevel",
    "DiffUpdated",
    "EffectiveConfig",
    "Elicitation",
    "ElicitationAction",
    "ElicitationMode",
    "ElicitationRequest",
    "ErrorCode",
    "Event",
    "EventNotification",
    "ExecutableDiscovery",
    "ExecutionPlan",
    "ExecutionUsage",
    "ExecutionUsageChanged",
    "FieldSet",
    "FileAccess",
    "FileAction",
    "FileActivity",
    "FileActivityEvent",
    "FileChangeKind",
    "FilesystemPermission",
    "GcpAccount",
    "GenerateTextTools",
    "GeneratedText",
    "GitInfo",
    "Goal",
    "GoalChanged",
    "GoalStatus",
    "History",
    "HistoryItemsView",
    "HistoryPage",
    "HistoryPrepended",
    "HistoryReason",
    "HistoryReplaced",
    "HistoryState",
    "HistoryStateChanged",
    "HookAnswer",
    "HookCompletedEvent",
    "HookEntry",
    "HookPromptFragment",
    "HookPrompted",
    "HookRun",
    "HookRunChanged",
    "HookStartedEvent",
    "HookStatus",
    "HookedPrompt",
    "HookedStop",
    "HookedTool",
    "HookedToolKind",
    "IdleThreadStatus",
    "ImageDetail",
    "ImageInput",
    "IndividualLimit",
    "InputMethod",
    "Interruption",
    "KeptRun",
    "Lifecycle",
    "LoadingStrategy",
    "LoginState",
    "LoginStatus",
    "McpApprovalMode",
    "McpAuth",
    "McpHttp",
    "McpLogin",
    "McpLoginCompleted",
    "McpServer",
    "McpServerInfo",
    "McpServerLoginCompletedEvent",
    "McpServerState",
    "McpServerStateChanged",
    "McpServerStateChangedEvent",
    "McpStdio",
    "McpToolInfo",
    "McpTransport",
    "Media",
    "MediaPart",
    "MentionInput",
    "MentionKind",
    "Message",
    "MessageAppended",
    "MessageAppendedEvent",
    "MessageAttachment",
    "MessageDelta",
    "MessageDeltaEvent",
    "MessageKind",
    "MessageReplaced",
    "MessageStatus",
    "MessageUpdated",
    "MessageUpdatedEvent",
    "MessagesInserted",
    "MessagesRemoved",
    "MisalignmentErrorDetails",
    "MisalignmentSteer",
    "Model",
    "ModelRerouted",
    "ModelsChanged",
    "NetworkPermission",
    "NotLoadedThreadStatus",
    "Notification",
    "Origin",
    "OtherAccount",
    "Part",
    "PartSet",
    "PendingRequest",
    "PendingRequestKind",
    "PermissionMode",
    "PermissionProfile",
    "PermissionsChanged",
    "Phase",
    "PlanCompleted",
    "PlanCompletedEvent",
    "PlanDelta",
    "PlanDeltaEvent",
    "PlanStep",
    "PlanStepStatus",
    "PlanUpdated",
    "PlanUpdatedEvent",
    "Plugin",
    "PluginsChanged",
    "Position",
    "PrependedState",
    "PromptHistory",
    "PromptInput",
    "PromptMention",
    "PromptPart",
    "PromptText",
    "PromptUnconfirmed",
    "QuestionAnswer",
    "QuestionDelivery",
    "QuestionPart",
    "QueueChanged",
    "QueuedPrompt",
    "RateLimitSnapshot",
    "RateLimitWindow",
    "RateLimits",
    "RateLimitsChanged",
    "RateLimitsChangedEvent",
    "RealtimeAudio",
    "RealtimeAudioDelta",
    "RealtimeAudioDeltaEvent",
    "RealtimeAudioInput",
    "RealtimeClosed",
    "RealtimeClosedEvent",
    "RealtimeErrorEvent",
    "RealtimeErrored",
    "RealtimeItemAddedEvent",
    "RealtimeItemChanged",
    "RealtimeItemCompletedEvent",
    "RealtimeItemStartedEvent",
    "RealtimeItemTranscriptDelta",
    "RealtimeItemTranscriptDeltaEvent",
    "RealtimeModality",
    "RealtimeRole",
    "RealtimeSdp",
    "RealtimeSdpEvent",
    "RealtimeSession",
    "RealtimeStarted",
    "RealtimeStartedEvent",
    "RealtimeTranscriptCompleted",
    "RealtimeTranscriptCompletedEvent",
    "RealtimeTranscriptDelta",
    "RealtimeTranscriptDeltaEvent",
    "RealtimeTransport",
    "RealtimeVersion",
    "ReasoningDelta",
    "ReasoningDeltaEvent",
    "ReasoningEffortOption",
    "ReasoningPart",
    "ReasoningSummary",
    "RemoteControlClient",
    "RemoteControlClients",
    "RemoteControlConnection",
    "RemoteControlPairing",
    "RemoteControlPairingStatus",
    "RemoteControlStatus",
    "RemoteControlStatusChanged",
    "RemoteControlStatusChangedEvent",
    "RemovalReason",
    "ReplacedState",
    "RequestPolicy",
    "RequestedPermission",
    "ResetCredit",
    "ResetCreditOutcome",
    "ResetCreditResult",
    "ResetCredits",
    "Resolution",
    "RestoreResult",
    "Resynchronized",
    "RetryCancelled",
    "RetryOptions",
    "RetryScheduled",
    "ReviewTarget",
    "Role",
    "RunResult",
    "Selected",
    "SendOptions",
    "ServerExit",
    "ServerNotification",
    "ServiceTier",
    "SettingsChanged",
    "Skill",
    "SkillRef",
    "SkillsChanged",
    "SleepChanged",
    "Snapshot",
    "SnapshotNotification",
    "SortOrder",
    "StatusChanged",
    "StatusPart",
    "StdioTransport",
    "SubagentActivity",
    "SubagentActivityChanged",
    "SubagentActivityEvent",
    "SubagentActivityKind",
    "SubagentEvent",
    "SubagentRequests",
    "SubagentRequestsChanged",
    "SubagentState",
    "SubagentStatus",
    "SubagentTool",
    "SubagentToolCall",
    "SubagentToolCallChanged",
    "SubagentToolCallChangedEvent",
    "SubagentToolCallStatus",
    "SummaryReason",
    "SummaryRemoved",
    "SummaryStatus",
    "SummaryUpserted",
    "SurfaceDiagnosticEvent",
    "SurfaceResynchronizedEvent",
    "SurfaceSettingsChangedEvent",
    "SurfaceStatus",
    "SurfaceStatusChangedEvent",
    "SystemErrorThreadStatus",
    "TerminalInput",
    "TerminalInputEvent",
    "TextAppended",
    "TextPart",
    "ThreadStatus",
    "TokenUsage",
    "ToolCall",
    "ToolCompleted",
    "ToolCompletedEvent",
    "ToolConfirmation",
    "ToolContent",
    "ToolDecision",
    "ToolImage",
    "ToolOutputReceived",
    "ToolPart",
    "ToolPartUpdate",
    "ToolResult",
    "ToolStarted",
    "ToolStartedEvent",
    "ToolStatus",
    "ToolText",
    "ToolUpdated",
    "ToolUpdatedEvent",
    "TransportOptions",
    "Turn",
    "TurnCompleted",
    "TurnCompletedEvent",
    "TurnDiff",
    "TurnError",
    "TurnErrorEvent",
    "TurnErrorKind",
    "TurnErrored",
    "TurnGitDiff",
    "TurnHookPromptedEvent",
    "TurnModelReroutedEvent",
    "TurnRetryCancelledEvent",
    "TurnRetryScheduledEvent",
    "TurnSleepChangedEvent",
    "TurnStarted",
    "TurnStartedEvent",
    "TurnStatus",
    "TurnToolOutputReceivedEvent",
    "TurnsSpliced",
    "UncommittedChangesReviewTarget",
    "UnixSocketTransport",
    "UnknownEvent",
    "UnknownNotification",
    "WebRtcTransport",
    "WebSocketTransport",
    "WebsocketRealtimeTransport",
    "WindowsSandbox",
    "WindowsSandboxMode",
    "WindowsSandboxStatus",
    "WindowsSandboxStatusChangedEvent",
]

ActiveFlag: TypeAlias = Literal["waitingOnApproval", "waitingOnUserInput"]
"""What an active conversation waits for. A flag not listed here is left out.

Values:
    waitingOnApproval: An approval.
    waitingOnUserInput: An answer.
"""

ActivityStatus: TypeAlias = Literal["busy", "failed", "waitingForApproval", "waitingForAnswer"]
"""What a conversation that is not idle is doing.

Values:
    busy: A turn is starting or running.
    failed: It is free, and has an error.
    waitingForApproval: It or a sub-agent waits for an approval.
    waitingForAnswer: It or a sub-agent waits for the answer to a client request.
"""

ApprovalDecision: TypeAlias = Literal["approve", "deny"]
"""The host's answer to an approval.

Values:
    approve: Let it happen.
    deny: Refuse; the turn goes on without it.
"""

ApprovalKind: TypeAlias = Literal["command", "file-change", "permissions"]
"""What an approval is for.

Values:
    command: Running a command.
    file-change: Changing files.
    permissions: Wider access for the rest of the turn or session.
"""

ApprovalMode: TypeAlias = Literal["ask", "never"]
"""Whether the agent may ask for more access, in place of a preset.

Values:
    ask: It may ask.
    never: It never asks; what the sandbox forbids fails.
"""

ApprovalPreset: TypeAlias = Literal["ask-for-approval", "approve-for-me", "full-access"]
"""How much the agent may do, and who decides on the rest.

Values:
    ask-for-approval: It may write in its directory, and asks the host for more.
    approve-for-me: It may write in its directory, and an automatic reviewer decides on more.
    full-access: It may do anything, unasked.
"""

ApprovalScope: TypeAlias = Literal["once", "session"]
"""How long an approval holds.

Values:
    once: This time only.
    session: For like requests while the conversation stays loaded on the server.
"""

AttachmentKind: TypeAlias = Literal["file", "image"]
"""What an attachment is.

Values:
    file: A file that the agent is pointed to.
    image: An image that the model sees.
"""

AutoReviewStatus: TypeAlias = Literal["inProgress", "approved", "denied", "timedOut", "aborted", "unknown"]
"""The automatic reviewer's verdict. Only `approved` lets the request through.

Values:
    inProgress: There is none yet.
    approved: It may happen.
    denied: It may not.
    timedOut: The reviewer ran out of time.
    aborted: The review was given up.
    unknown: A status from a newer server.
"""

CatalogStatus: TypeAlias = Literal["notLoaded", "loading", "loaded", "error"]
"""Whether something has been read from the server.

Values:
    notLoaded: It has not been asked for.
    loading: It is being read.
    loaded: It has been read.
    error: Reading it failed.
"""

ConfigureOperation: TypeAlias = Literal["start", "resume"]
"""What `configure_conversation` runs before.

Values:
    start: Creating or forking.
    resume: Loading.
"""

ConversationSortKey: TypeAlias = Literal["createdAt", "updatedAt"]
"""The time by which conversations are sorted.

Values:
    createdAt: When each was made.
    updatedAt: When each last changed.
"""

ConversationSource: TypeAlias = Literal["cli", "vscode", "exec", "appServer", "subAgent"]
"""How a conversation was started.

Values:
    cli: In Codex's terminal interface.
    vscode: In an IDE or an app. Codex records this library's conversations so.
    exec: By `codex exec`.
    appServer: Through Codex's MCP server, or an app-server that was told to record this source.
    subAgent: By another agent.
"""

CredentialSource: TypeAlias = Literal["codexManaged", "awsManaged"]
"""Who holds Amazon Bedrock credentials.

Values:
    codexManaged: Codex.
    awsManaged: The AWS tools.
"""

DiagnosticLevel: TypeAlias = Literal["info", "warning", "error"]
"""How much a diagnostic matters.

Values:
    info: Nothing was lost.
    warning: Something was skipped or needs attention.
    error: Something failed with no caller to tell.
"""

ElicitationAction: TypeAlias = Literal["accept", "decline", "cancel"]
"""The user's answer to an MCP server. The turn goes on after each.

Values:
    accept: The form is filled in, or the user will open the link.
    decline: The user said no.
    cancel: The user left without choosing.
"""

ElicitationMode: TypeAlias = Literal["form", "url"]
"""What an MCP server puts to the user.

Values:
    form: Fields to fill in.
    url: A page to visit.
"""

ErrorCode: TypeAlias = Literal[
    "invalid_argument",
    "not_found",
    "busy",
    "invalid_state",
    "queue_full",
    "timeout",
    "cancelled",
    "overloaded",
    "connection_lost",
    "codex_not_found",
    "authentication_required",
    "closed",
    "rejected",
    "protocol_error",
    "too_large",
    "turn_failed",
    "no_turn",
    "invalid_output",
    "sequence_gap",
    "callback_failed",
    "internal",
    "conversation_locked",
    "unsupported_version",
    "interrupted",
    "forbidden",
    "budget_exceeded",
    "checkpoint_failed",
    "file_conflict",
]
"""The kinds of failure, named for what the host does next.

Values:
    invalid_argument: Correct the argument or option that the message names. Nothing changed.
    not_found: The conversation, turn, request or queued prompt is unknown or already settled. Refresh your view.
    busy: A turn is running. Wait for it or interrupt it, then call again.
    invalid_state: The action does not apply now, such as a steer with no turn. Read the snapshot.
    queue_full: The conversation's queue is full. Wait, or delete a queued prompt.
    timeout: Time ran out, and the server may still act. Read the conversation before you try again.
    cancelled: The host cancelled the call.
    overloaded: The server did not take the request. Sending it again later is safe.
    connection_lost: The server is gone or out of reach, and may or may not have acted. Read the conversation before
        you retry.
    codex_not_found: Install Codex, or say where it is.
    authentication_required: Sign in, or give the right bearer token.
    closed: The surface is closed. Create another.
    rejected: The server refused the request. Show the message.
    protocol_error: The server's answer could not be read. Check that its version is supported.
    too_large: The server's answer is past a size limit. Ask for less, or raise the limit.
    turn_failed: The turn failed; the error carries the turn's own. The conversation takes another prompt.
    no_turn: The prompt started no turn: it was a command, or it left the queue by another way.
    invalid_output: The answer is missing, or is not the JSON that was asked for. Ask again.
    sequence_gap: The replica missed an event and is unchanged. Replace it with a fresh snapshot.
    callback_failed: The host's own callback failed. Mend it.
    internal: A fault in this library. Please report it.
    conversation_locked: Another process has the conversation open. Close it there, or only read its history.
    unsupported_version: The codex that was found is too old. Update it.
    interrupted: The turn was interrupted before it gave the answer that was asked for.
    forbidden: The side that serves a remote surface does not allow this. Nothing changed.
    budget_exceeded: The turn used more tokens than `max_tokens`, and was stopped. The conversation takes another
        prompt.
    checkpoint_failed: No checkpoint could be taken, so the turn was not started, or the store or a file could not
        be read or written.
    file_conflict: Restoring files would lose somebody's work. Ask `restore_files` which, and whether to force it.
"""

FileAccess: TypeAlias = Literal["read", "write", "deny"]
"""What may be done with files.

Values:
    read: Read them.
    write: Read and change them.
    deny: Nothing.
"""

FileAction: TypeAlias = Literal["read", "edit", "create"]
"""What a tool call does to a file.

Values:
    read: It reads it.
    edit: It changes it.
    create: It makes it.
"""

FileChangeKind: TypeAlias = Literal["add", "update", "delete"]
"""What a patch does to a file. A kind not listed here reads as `update`.

Values:
    add: It writes the whole file.
    update: It edits or moves the file.
    delete: It removes the file.
"""

GenerateTextTools: TypeAlias = Literal["read-only"]
"""The tools that `generate_text` can offer.

Values:
    read-only: Commands that only read.
"""

GoalStatus: TypeAlias = Literal["active", "paused", "usageLimited", "budgetLimited", "complete", "blocked"]
"""Where a goal stands. A status not listed here reads as `blocked`.

Values:
    active: The agent is working on it.
    paused: It was put aside.
    usageLimited: The account's limit stopped it.
    budgetLimited: Its token budget is spent.
    complete: It is achieved.
    blocked: The agent cannot go on.
"""

HistoryItemsView: TypeAlias = Literal["full", "summary"]
"""How much of a stored turn is loaded.

Values:
    full: All of it.
    summary: Its prompt and its last answer. `load_turn_history` loads the rest.
"""

HistoryReason: TypeAlias = Literal["load", "resume", "fork", "rollback", "resync", "details", "released"]
"""Why a transcript was replaced.

Values:
    load: A handle loaded it.
    resume: It was selected, or the surface reconnected.
    fork: It is a new fork.
    rollback: Turns were deleted.
    resync: It was read in full, changed by another client or forgotten.
    details: A turn that was a summary began or ended loading in full.
    released: It was idle for `release_idle_after_ms`, and is empty until its next action.
"""

HookStatus: TypeAlias = Literal["running", "completed", "failed", "blocked", "stopped", "unknown"]
"""Where a hook's run stands.

Values:
    running: It runs.
    completed: It ended with no objection.
    failed: It failed or ran out of time.
    blocked: It objected to what it ran on.
    stopped: It asked Codex not to go on.
    unknown: A status from a newer server.
"""

HookedToolKind: TypeAlias = Literal["command", "patch", "tool"]
"""The kinds of call that a hook sees.

Values:
    command: A shell command.
    patch: A patch to files.
    tool: Any other tool: the host's, an MCP server's or Codex's own.
"""

ImageDetail: TypeAlias = Literal["auto", "low", "high", "original"]
"""How closely the model looks at an image.

Values:
    auto: As the model sees fit.
    low: At low resolution.
    high: At high resolution.
    original: At its own resolution.
"""

InputMethod: TypeAlias = Literal["typed", "dictated"]
"""How a prompt was entered.

Values:
    typed: By keyboard.
    dictated: By voice.
"""

Interruption: TypeAlias = Literal["stopped", "connectionLost", "other"]
"""Why a turn was interrupted. A reason not listed here reads as `other`.

Values:
    stopped: This surface stopped it: by `interrupt`, a time-out or a caller that left.
    connectionLost: The server exited, or the connection dropped, while it ran.
    other: A reason that this release does not know.
"""

Lifecycle: TypeAlias = Literal["started", "completed"]
"""Which end of a server item an event reports.

Values:
    started: Its start.
    completed: Its end.
"""

LoadingStrategy: TypeAlias = Literal["eager", "lazy"]
"""When older history loads.

Values:
    eager: In the background, right after the first page.
    lazy: When the host calls `load_older_history`.
"""

LoginStatus: TypeAlias = Literal["idle", "starting", "pending", "completed", "cancelled", "error"]
"""Where a sign-in stands.

Values:
    idle: None is under way.
    starting: The server is preparing it.
    pending: It waits for the user.
    completed: It succeeded.
    cancelled: It was cancelled.
    error: It failed.
"""

McpApprovalMode: TypeAlias = Literal["auto", "prompt", "writes", "approve"]
"""When an MCP server's tools need the user's consent.

Values:
    auto: As each tool's annotations suggest.
    prompt: Always.
    writes: Unless the tool only reads.
    approve: Never.
"""

McpAuth: TypeAlias = Literal["unsupported", "notLoggedIn", "bearerToken", "oAuth", "unknown"]
"""How the user is signed in to an MCP server.

Values:
    unsupported: It has no sign-in.
    notLoggedIn: It has one, and the user has not used it.
    bearerToken: By a token in its settings.
    oAuth: By OAuth.
    unknown: Codex cannot tell.
"""

McpServerState: TypeAlias = Literal[
    "notStarted",
    "starting",
    "ready",
    "loginRequired",
    "failed",
    "cancelled",
    "disabled",
    "unknown",
]
"""Where an MCP server stands in a conversation.

Values:
    notStarted: Nothing has needed it yet.
    starting: It is starting. A turn may begin without its tools.
    ready: Its tools can be called.
    loginRequired: It waits for `start_mcp_login`.
    failed: It did not start.
    cancelled: Its start was given up.
    disabled: It is turned off.
    unknown: A state from a newer server.
"""

MentionKind: TypeAlias = Literal["skill", "plugin", "file", "custom"]
"""What a mention names.

Values:
    skill: An enabled skill, which the agent is given.
    plugin: An installed plugin.
    file: A file, whose path the model reads.
    custom: Something that only the host knows, such as a person or a ticket.
"""

MessageKind: TypeAlias = Literal["compaction", "steer"]
"""The messages that break a turn's output in two.

Values:
    compaction: Marks where the context was compacted.
    steer: A prompt sent into a running turn.
"""

MessageStatus: TypeAlias = Literal["complete", "streaming", "error"]
"""Whether a message may still grow.

Values:
    complete: It is finished.
    streaming: It is being written.
    error: Its turn failed.
"""

Origin: TypeAlias = Literal["action", "notification", "lifecycle"]
"""What caused an event.

Values:
    action: A call by the host.
    notification: The server.
    lifecycle: The surface's own work: connecting, paging and cleaning up.
"""

PendingRequestKind: TypeAlias = Literal["approval", "clientRequest", "asyncQuestion"]
"""The kinds of pending request.

Values:
    approval: An approval.
    clientRequest: A client request that holds up the agent.
    asyncQuestion: A question in a message, which does not hold it up.
"""

PermissionMode: TypeAlias = Literal["read-only", "workspace-write", "full-access"]
"""The sandbox, in place of a preset.

Values:
    read-only: Reading only.
    workspace-write: Writing in the conversation's directory.
    full-access: No sandbox.
"""

Phase: TypeAlias = Literal["commentary", "partial_answer", "final_answer"]
"""The role of assistant text. A phase not listed here is left out.

Values:
    commentary: A remark made while working.
    partial_answer: A piece of the answer, with more work to come.
    final_answer: The answer.
"""

PlanStepStatus: TypeAlias = Literal["inProgress", "completed", "pending"]
"""How far a step is. A status not listed here reads as `pending`.

Values:
    inProgress: Under way.
    completed: Done.
    pending: Not begun.
"""

QuestionDelivery: TypeAlias = Literal["tool", "async"]
"""How questions arrived.

Values:
    tool: As a tool call, which waits for the reply.
    async: In a message; the answer is sent as a steer or a prompt.
"""

RealtimeModality: TypeAlias = Literal["text", "audio"]
"""How a realtime model answers.

Values:
    text: In text alone.
    audio: In speech, with a transcript.
"""

RealtimeRole: TypeAlias = Literal["user", "developer", "assistant"]
"""Whose words a text in a realtime session is.

Values:
    user: The user's.
    developer: The host's instructions.
    assistant: The model's own.
"""

RealtimeVersion: TypeAlias = Literal["v1", "v2", "v3"]
"""A version of the provider's realtime protocol.

Values:
    v1: The first.
    v2: The second.
    v3: The third, which answers only in speech.
"""

ReasoningSummary: TypeAlias = Literal["auto", "concise", "detailed", "none"]
"""How much of its reasoning a model sums up.

Values:
    auto: As the model sees fit.
    concise: Briefly.
    detailed: At length.
    none: Not at all.
"""

RemoteControlConnection: TypeAlias = Literal["disabled", "connecting", "connected", "errored"]
"""Where the link stands. A status not listed here reads as `errored`.

Values:
    disabled: It is off.
    connecting: It is being made.
    connected: Other devices can reach the server.
    errored: It failed.
"""

RemovalReason: TypeAlias = Literal["archived", "deleted", "unlisted"]
"""Why a conversation left the list.

Values:
    archived: It was archived.
    deleted: It was deleted.
    unlisted: The list is full, was refreshed or belongs to another account now. The server may still have it.
"""

RequestPolicy: TypeAlias = Literal["deny", "host"]
"""Who answers the approvals, tool questions and confirmations of a turn and its sub-agents.

Values:
    deny: Each is denied or cancelled at once.
    host: Each waits for the host.
"""

ResetCreditOutcome: TypeAlias = Literal["reset", "alreadyRedeemed", "nothingToReset", "noCredit"]
"""What came of spending a reset credit.

Values:
    reset: The limits were reset.
    alreadyRedeemed: An earlier attempt with this key had worked.
    nothingToReset: No limit needed it, so nothing was spent.
    noCredit: The account has no credit.
"""

Resolution: TypeAlias = Literal["host", "server", "conversation_closed", "conversation_removed", "surface_disconnected"]
"""Why a request is no longer pending.

Values:
    host: This host answered.
    server: The server withdrew it, or another client answered.
    conversation_closed: Its conversation was closed.
    conversation_removed: Its conversation was archived, deleted or forgotten.
    surface_disconnected: The surface closed or lost the server.
"""

Role: TypeAlias = Literal["user", "assistant", "system"]
"""Who wrote a message.

Values:
    user: The person.
    assistant: The agent.
    system: The host. The surface never makes such a message.
"""

SortOrder: TypeAlias = Literal["asc", "desc"]
"""The order of a list.

Values:
    asc: Oldest first.
    desc: Newest first.
"""

SubagentActivityKind: TypeAlias = Literal["started", "interrupted", "completed", "interacted"]
"""What happened to a sub-agent. A kind not listed here reads as `interacted`.

Values:
    started: It was started.
    interrupted: It was stopped.
    completed: It finished.
    interacted: It was sent something.
"""

SubagentStatus: TypeAlias = Literal[
    "pendingInit",
    "interrupted",
    "completed",
    "errored",
    "shutdown",
    "notFound",
    "running",
]
"""Where a sub-agent stands. A status not listed here reads as `running`.

Values:
    pendingInit: It has not begun.
    interrupted: Its turn was stopped.
    completed: It has answered.
    errored: It failed.
    shutdown: It is closed.
    notFound: There is no such agent.
    running: It is working.
"""

SubagentTool: TypeAlias = Literal[
    "spawnAgent",
    "sendInput",
    "resumeAgent",
    "wait",
    "closeAgent",
    "sendMessage",
    "followupTask",
    "interruptAgent",
    "listAgents",
    "other",
]
"""The operations on sub-agents.

Values:
    spawnAgent: Start one.
    sendInput: Give one a prompt.
    resumeAgent: Reopen a closed one.
    wait: Wait for some to finish.
    closeAgent: Close one.
    sendMessage: Leave one a message.
    followupTask: Give one a further task.
    interruptAgent: Stop one's turn.
    listAgents: List them.
    other: An operation that this release does not know.
"""

SubagentToolCallStatus: TypeAlias = Literal["completed", "failed", "interrupted", "inProgress"]
"""Where an operation stands. A status not listed here reads as `inProgress`.

Values:
    completed: It succeeded.
    failed: It failed.
    interrupted: It was stopped.
    inProgress: It has not finished.
"""

SummaryReason: TypeAlias = Literal["created", "listed", "resumed", "started", "updated"]
"""Why a summary is sent.

Values:
    created: This surface created or forked the conversation.
    listed: The list was read.
    resumed: The conversation was loaded.
    started: Another client or an agent started it.
    updated: It changed.
"""

SummaryStatus: TypeAlias = Literal["idle", "active", "error"]
"""Whether a conversation is working.

Values:
    idle: It is free.
    active: A turn is running.
    error: Its last turn failed.
"""

SurfaceStatus: TypeAlias = Literal["idle", "connecting", "ready", "error"]
"""Whether a surface is connected.

Values:
    idle: It has not connected, or is closed.
    connecting: It is starting or reaching the server.
    ready: It is connected.
    error: It could not connect, or lost the server.
"""

ToolDecision: TypeAlias = Literal["allow", "allow_conversation", "always_allow", "deny"]
"""The user's answer to a confirmation.

Values:
    allow: This call may run.
    allow_conversation: The tool may run for the rest of the conversation.
    always_allow: The tool may always run.
    deny: It may not run.
"""

ToolStatus: TypeAlias = Literal["running", "completed", "failed"]
"""Where a tool call stands.

Values:
    running: It has not finished.
    completed: It succeeded.
    failed: It failed, or was declined or cancelled.
"""

TurnErrorKind: TypeAlias = Literal[
    "usageLimit",
    "rateLimit",
    "overloaded",
    "contextWindow",
    "authentication",
    "connection",
    "badRequest",
    "blocked",
    "other",
]
"""Why a turn failed. A kind not listed here reads as `other`.

Values:
    usageLimit: The account's usage limit or budget is spent. Wait for its reset.
    rateLimit: The provider takes no more requests for now. Try again shortly.
    overloaded: The provider is overloaded or at fault. Try again later.
    contextWindow: The conversation no longer fits the model's context. Compact it, or start another.
    authentication: The provider does not accept the credentials. Sign in.
    connection: The provider could not be reached, or its answer broke off.
    badRequest: The provider refused the request as it stands.
    blocked: A hook, a policy or a safety review stopped it.
    other: Any other failure.
"""

TurnStatus: TypeAlias = Literal["inProgress", "completed", "interrupted", "failed"]
"""Where a turn stands. A turn that ends with a status not listed here reads as `failed`.

Values:
    inProgress: It is running.
    completed: It ran to its end.
    interrupted: It was stopped.
    failed: It ended in an error.
"""

WindowsSandboxMode: TypeAlias = Literal["elevated", "unelevated"]
"""A kind of sandbox on Windows.

Values:
    elevated: The stronger one. Windows asks for an administrator's consent to set it up.
    unelevated: The weaker one, which needs no administrator.
"""

WindowsSandboxStatus: TypeAlias = Literal["ready", "notConfigured", "updateRequired", "notNeeded"]
"""Whether the sandbox on Windows can be used. Until it can, the agent needs approval to write anything.

Values:
    ready: It is set up.
    notConfigured: It was never set up.
    updateRequired: It has to be set up again.
    notNeeded: The server does not run on Windows.
"""


class AccessOptions(Record, frozen=True, kw_only=True):
    """Changes to an agent's access. What is left out stays as it would be without this."""

    approval_mode: ApprovalMode | None = None
    """Whether the agent may ask for more. It then asks the host, not the automatic reviewer."""
    permission_mode: PermissionMode | None = None
    """The sandbox."""
    profile: str | None = None
    """The id of a permission profile. It is the whole sandbox, so only `approval_mode` can go beside it."""
    writable_roots: Sequence[StrPath] | None = None
    """The absolute paths of all the directories where a `workspace-write` agent may write besides its own."""
    network: bool | None = None
    """Whether commands may use the network."""


class ApiKeyAccount(Record, frozen=True, kw_only=True, tag_field="type", tag="apiKey"):
    """An OpenAI API key."""

    type: ClassVar[Literal["apiKey"]] = "apiKey"


class GcpAccount(Record, frozen=True, kw_only=True, tag_field="type", tag="gcp"):
    """Google Cloud."""

    type: ClassVar[Literal["gcp"]] = "gcp"


class OtherAccount(Record, frozen=True, kw_only=True, tag_field="type", tag="other"):
    """A kind that this release does not know."""

    type: ClassVar[Literal["other"]] = "other"


class AccountUsage(Record, frozen=True, kw_only=True):
    """What a ChatGPT account has used. Counts are decimal text, since they may be too large for a host's numbers."""

    summary: AccountUsageSummary
    """Totals and records."""
    daily_usage_buckets: list[DailyUsage] | None
    """The tokens of each day."""


class AccountUsageSummary(Record, frozen=True, kw_only=True):
    """An account's totals and records."""

    lifetime_tokens: str | None
    """All tokens ever used."""
    peak_daily_tokens: str | None
    """The most tokens in one day."""
    longest_running_turn_sec: str | None
    """The longest turn, in seconds."""
    current_streak_days: str | None
    """For how many days in a row it has been used."""
    longest_streak_days: str | None
    """The most days in a row."""


class ActiveThread(Record, frozen=True, kw_only=True, tag_field="type", tag="active"):
    """A conversation in which the server is working or waiting."""

    type: ClassVar[Literal["active"]] = "active"
    active_flags: list[ActiveFlag]
    """What it waits for."""


class ActivityChanged(Record, frozen=True, kw_only=True):
    """The conversation became busy or free. Free does not mean that its turn succeeded."""

    thread_status: ThreadStatus | None
    """The server's view of it."""
    busy: bool
    """Whether a prompt would be queued."""
    error: str | None
    """Its latest failure."""


class AmazonBedrockAccount(Record, frozen=True, kw_only=True, tag_field="type", tag="amazonBedrock"):
    """An Amazon Bedrock account."""

    type: ClassVar[Literal["amazonBedrock"]] = "amazonBedrock"
    credential_source: CredentialSource
    """Who holds its credentials."""


class Approval(Record, frozen=True, kw_only=True):
    """Something that the agent may not do until the host agrees."""

    id: str
    """Opaque and never reused."""
    kind: ApprovalKind
    """What is asked for."""
    conversation_id: str
    """The conversation that asks."""
    turn_id: str | None = None
    """The turn that asks."""
    item_id: str
    """The tool part that it concerns, if there is one."""
    title: str
    """One line that names it."""
    description: str | None = None
    """The agent's reason."""
    command: str | None = None
    """The command as the server would run it, inside its shell wrapper."""
    cwd: str | None = None
    """Where it would run."""
    requested_permissions: list[RequestedPermission] | None = None
    """The access that it would gain."""
    allowed_scopes: list[ApprovalScope] | None = None
    """The scopes on offer; any, when absent."""
    can_deny: bool | None = None
    """Whether denying is on offer; it is, when absent."""
    bare_command: str | None = None
    """The command without that wrapper, as the agent wrote it. It may chain several, so compare it whole."""
    paths: list[str] | None = None
    """The files that a change would write, delete or move, a move's target included."""
    diff: str | None = None
    """That change as a unified diff."""
    types_into_terminal: bool | None = None
    """True when it is for typing into a command that already runs. `item_id` is that command, and `command` shows the
    text.
    """
    rules: list[ApprovalRule] | None = None
    """The lasting rules that `save_rule` can add to the user's own, at most one for each decision."""


class ApprovalOptions(Record, frozen=True, kw_only=True):
    """What an answer to an approval does besides deciding."""

    stop_turn: bool | None = None
    """With `deny`: also stop the turn that asks, as `interrupt` does."""
    save_rule: bool | None = None
    """Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file."""
    permissions: Sequence[RequestedPermission] | None = None
    """With `approve`, for an approval of kind `permissions`: grant only these of its `requested_permissions`."""


class ApprovalRequested(Record, frozen=True, kw_only=True):
    """The agent waits for `resolve_approval`."""

    approval: Approval
    """What it asks."""


class ApprovalResolved(Record, frozen=True, kw_only=True):
    """An approval is no longer pending. It is sent once for each."""

    approval: Approval
    """What was asked."""
    decision: ApprovalDecision | None
    """The answer; None when the server settled it."""
    scope: ApprovalScope | None
    """How long it holds; None when the server settled it."""
    reason: Resolution
    """Who or what settled it."""
    options: ApprovalOptions | None = None
    """What the host's answer did besides."""


class ApprovalRule(Record, frozen=True, kw_only=True):
    """A rule by which Codex would decide like requests from now on, in every conversation and client."""

    decision: ApprovalDecision
    """What it decides."""
    command_prefix: list[str] | None = None
    """It covers every command that begins with these words."""
    host: str | None = None
    """It covers connections to this host."""


class AskUser(Record, frozen=True, kw_only=True):
    """Questions and how they were asked."""

    item_id: str
    """The server item that asks."""
    delivery: QuestionDelivery
    """How they arrived."""
    blocking: bool
    """Whether the agent cannot go on without an answer."""
    questions: list[AskUserQuestion]
    """The questions, in order."""
    auto_resolution_ms: int | None = None
    """How long the server suggests waiting. The surface does not act on it."""


class AskUserOption(Record, frozen=True, kw_only=True):
    """An answer on offer."""

    label: str
    """The text to show and to answer with."""
    description: str = field(default_factory=str)
    """What choosing it means."""


class AskUserPayload(Record, frozen=True, kw_only=True):
    """The content of an `ask_user` request."""

    request: AskUser
    """The questions and how they were asked."""


class AskUserQuestion(Record, frozen=True, kw_only=True):
    """One question."""

    id: str
    """The key of its answer."""
    header: str
    """A short label."""
    question: str
    """The question."""
    is_other: bool
    """Whether an answer outside the options is welcome."""
    is_secret: bool
    """Whether to hide the answer as it is typed."""
    options: list[AskUserOption] | None
    """Answers to choose from."""


class AskUserRequest(Record, frozen=True, kw_only=True, tag_field="kind", tag="ask_user"):
    """Questions for the user."""

    kind: ClassVar[Literal["ask_user"]] = "ask_user"
    id: str
    """Opaque and never reused."""
    conversation_id: str
    """The conversation that asks."""
    turn_id: str
    """The turn that asks."""
    item_id: str
    """The server item that asks."""
    payload: AskUserPayload
    """The questions."""


class Attachment(Record, frozen=True):
    """A file to send with a prompt."""

    kind: AttachmentKind = field(name="type")
    """Whether the model should see it as an image."""
    path: StrPath
    """Its absolute path on the server's machine."""
    name: str | None = None
    """The name to show. By default the file's."""
    mime_type: str | None = None
    """Its media type."""
    detail: ImageDetail | None = None
    """How closely the model looks at an image."""
    preview_url: str | None = None
    """The URL that the transcript shows an image by. By default a file URL."""


class AttachmentPart(Record, frozen=True, kw_only=True, tag_field="type", tag="attachment"):
    """A file that the user attached."""

    type: ClassVar[Literal["attachment"]] = "attachment"
    attachment: MessageAttachment
    """The file."""


class AudioInput(BinaryRecord, frozen=True, kw_only=True, tag_field="type", tag="audio"):
    """Audio, for a model that hears: WAV, MP3, M4A, WebM or Ogg. Give one of `data`, `url`, `path` and `file_id`."""

    type: ClassVar[Literal["audio"]] = "audio"
    data: bytes | None = None
    """The bytes of its file."""
    url: str | None = None
    """A `data:` or `file:` URL."""
    path: StrPath | None = None
    """Its absolute path on the server's machine."""
    file_id: str | None = None
    """The id of a file that was uploaded to the model's provider."""


class Authentication(Record, frozen=True, kw_only=True):
    """Who is signed in. Signed out reads as `loaded`, with no account and `requires_openai_auth` True."""

    status: CatalogStatus
    """Whether the account has been read."""
    account: Account | None
    """The account, if any."""
    requires_openai_auth: bool | None
    """Whether the model provider needs an account."""
    error: str | None
    """Why the account could not be read."""
    login: LoginState
    """The sign-in under way."""


class AuthenticationChanged(Record, frozen=True, kw_only=True):
    """The account is being read or was read, or a sign-in moved a step."""

    authentication: Authentication
    """The new state."""


class AutoReview(Record, frozen=True, kw_only=True):
    """The automatic reviewer's look at one request."""

    id: str
    """The same at its start and its end."""
    item_id: str | None = None
    """The tool part that it concerns, if there is one."""
    status: AutoReviewStatus
    """The verdict."""
    rationale: str | None = None
    """The reviewer's reason."""
    risk_level: str | None = None
    """`low`, `medium`, `high` or `critical`."""
    action: Any
    """What the agent asked for, as the server describes it: a `type` such as `command`, and that type's fields."""


class AutoReviewChanged(Record, frozen=True, kw_only=True):
    """The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it."""

    review: AutoReview
    """The review."""


class BackgroundCommand(Record, frozen=True, kw_only=True):
    """A command that the server still runs for a conversation."""

    item_id: str
    """The id of its tool part."""
    command: str
    """The command as the agent wrote it."""
    cwd: str
    """Where it runs."""


class BaseBranchReview(Record, frozen=True, tag_field="type", tag="baseBranch"):
    """The changes since a branch."""

    type: ClassVar[Literal["baseBranch"]] = "baseBranch"
    branch: str
    """The branch to compare with."""


class ChangedFile(Record, frozen=True, kw_only=True):
    """What a patch does to one file."""

    kind: FileChangeKind
    """Whether the file comes, changes or goes."""
    path: str
    """Its path, which is absolute once the model has finished writing the patch."""
    moved_to: str | None = None
    """Its new path, if it moves."""
    added_lines: int
    """Lines added."""
    removed_lines: int
    """Lines removed."""
    diff: str | None = None
    """A unified diff with its file header. It is left out of a patch of more than 1 MiB."""
    diff_content: ContentReference | None = None
    """With `content_by_reference`, a diff past 64 KiB, in its place."""


class ChatgptAccount(Record, frozen=True, kw_only=True, tag_field="type", tag="chatgpt"):
    """A ChatGPT account."""

    type: ClassVar[Literal["chatgpt"]] = "chatgpt"
    email: str | None
    """Its address."""
    plan_type: str
    """Its plan, such as `plus`."""


class ChatgptLogin(Record, frozen=True, kw_only=True):
    """A sign-in that the user finishes in a browser."""

    login_id: str
    """The id to cancel it with."""
    auth_url: str
    """The page to open."""


class CheckpointStoreOptions(Record, frozen=True, kw_only=True):
    """Where checkpoints are kept, and how much of them."""

    directory: StrPath | None = None
    """The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home."""
    max_bytes: int | None = None
    """The size past which the oldest checkpoints are dropped. Default 2 GiB."""


class ClientInfo(Record, frozen=True):
    """How the host introduces itself."""

    name: str
    """A name for programs."""
    version: str
    """The host's version."""
    title: str | None = None
    """A name for people."""


class ClientRequestAnswer(Record, frozen=True, kw_only=True):
    """The content of a reply."""

    answers: Mapping[str, QuestionAnswer] | None = None
    """For questions: the answer to each, by question id."""
    cancelled: bool | None = None
    """True dismisses the request."""
    decision: ToolDecision | None = None
    """For a confirmation: the user's choice."""
    action: ElicitationAction | None = None
    """For an elicitation: the user's choice."""
    content: Mapping[str, Any] | None = None
    """For a form that is accepted: the value of each field."""


class ClientRequestRequested(Record, frozen=True, kw_only=True):
    """A question or confirmation waits for `respond_to_client_request`."""

    request: ClientRequest
    """What is asked."""


class ClientRequestResolved(Record, frozen=True, kw_only=True):
    """A question or confirmation is no longer pending. It is sent once for each."""

    request: ClientRequest
    """What was asked."""
    response: ClientRequestResponse | None
    """The answer, when this host gave it."""
    reason: Resolution
    """Who or what settled it."""


class ClientRequestResponse(Record, frozen=True):
    """The host's reply to a client request."""

    id: str
    """The request's id."""
    payload: ClientRequestAnswer | None = None
    """The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined."""


class CommandDetails(Record, frozen=True, kw_only=True):
    """The facts of a command. Its output is the part's `body`."""

    command: str
    """The command as the server runs it, inside its shell wrapper."""
    bare_command: str
    """The command without that wrapper, as the agent wrote it."""
    cwd: str | None = None
    """Where it runs."""
    exit_code: int | None = None
    """How it ended; -1 if it was killed."""
    duration_ms: int | None = None
    """How long it ran."""
    terminal_input: list[str] | None = None
    """Each text that the agent typed into it, in order. The server does not store these."""


class CommitReview(Record, frozen=True, tag_field="type", tag="commit"):
    """The changes of one commit."""

    type: ClassVar[Literal["commit"]] = "commit"
    sha: str
    """The commit."""
    title: str | None = None
    """Its subject, for display."""


class CompactionCompleted(Record, frozen=True, kw_only=True):
    """The context is compacted."""

    item_id: str | None
    """The server item."""
    message: Message
    """The marker in the transcript."""


class CompactionStarted(Record, frozen=True, kw_only=True):
    """The server began to compact the context."""

    item_id: str | None
    """The server item."""


class ConfigOrigin(Record, frozen=True, kw_only=True):
    """A source of settings."""

    layer: str
    """Its kind, such as `user`, `project`, `system` or `sessionFlags`."""
    path: str | None = None
    """Its file, or a project's `.codex` folder."""


class ConfigWritten(Record, frozen=True, kw_only=True):
    """A change to the user's config file."""

    path: str
    """The file."""
    overridden_by: ConfigOrigin | None = None
    """A source that outranks the file for this key, so that the change has no effect here."""


class ConfigureContext(Record, frozen=True, kw_only=True):
    """The conversation that `configure_conversation` is asked about."""

    operation: ConfigureOperation
    """What is about to happen."""
    conversation_id: str | None
    """The conversation, when it exists already."""
    cwd: str | None = None
    """Its working directory."""
    create_options: CreateOptions | None = None
    """What it is being created with."""
    extension_context: Any = None
    """What it was created or loaded with."""


class ConfirmToolPayload(Record, frozen=True, kw_only=True):
    """The content of a `confirm_tool` request."""

    confirmation: ToolConfirmation
    """The call."""


class ConfirmToolRequest(Record, frozen=True, kw_only=True, tag_field="kind", tag="confirm_tool"):
    """An MCP tool call that waits for the user's consent."""

    kind: ClassVar[Literal["confirm_tool"]] = "confirm_tool"
    id: str
    """Opaque and never reused."""
    conversation_id: str
    """The conversation that asks."""
    turn_id: str | None
    """The turn that asks."""
    item_id: str
    """The tool part that it concerns."""
    payload: ConfirmToolPayload
    """The call."""


class ContentChunk(Record, frozen=True, kw_only=True):
    """A piece of the UTF-8 of an image's data URL, a diff or a tool's output."""

    data: str
    """Up to 64 KiB, in base64. A chunk may end inside a character."""
    total_bytes: int
    """The length of the whole content."""
    next_offset: int | None
    """Where the next chunk begins; None after the last."""


class ContentReference(Record, frozen=True, kw_only=True):
    """Names a text that `read_content` and `resolve_content` give."""

    content_id: str
    """The SHA-256 of the text's UTF-8, as 64 lower-case hexadecimal digits."""
    byte_length: int
    """The length of that UTF-8."""


class ContextUsage(Record, frozen=True, kw_only=True):
    """A conversation's token totals and how full its context is."""

    total_tokens: int
    """All tokens so far."""
    input_tokens: int
    """Input tokens, cached ones included."""
    cached_input_tokens: int
    """Input tokens read from the cache."""
    output_tokens: int
    """Output tokens, reasoning included."""
    reasoning_output_tokens: int
    """Output tokens spent on reasoning."""
    last_total_tokens: int
    """Tokens of the latest model request."""
    model_context_window: int | None
    """The size of the model's context."""
    used_percent: float | None
    """The latest request as a share of the context, from 0 to 100."""


class ContextUsageChanged(Record, frozen=True, kw_only=True):
    """A model request ended, and the totals grew."""

    context_usage: ContextUsage | None
    """The conversation's totals."""


class ConversationAccess(Record, frozen=True, kw_only=True):
    """The access that is in force, as the server confirmed it."""

    approval_mode: ApprovalMode
    """Whether the agent may ask for more."""
    permission_mode: PermissionMode
    """The sandbox."""
    profile: str | None = None
    """The permission profile that defines the sandbox, if one does."""
    writable_roots: list[str]
    """Where it may write besides its directory."""
    network: bool
    """Whether its commands may use the network."""


class ConversationActivity(Record, frozen=True, kw_only=True):
    """Whether a conversation works, has failed or waits for the host."""

    status: ActivityStatus
    """The one thing to show. Waiting outranks working, and working outranks an error."""
    busy: bool
    """The conversation's `busy`."""
    active_turn_id: str | None
    """Its `active_turn_id`."""
    error: str | None
    """Its `error`."""
    requests: list[PendingRequest]
    """What it and its sub-agents have asked the host."""


class ConversationConfig(Record, frozen=True, kw_only=True):
    """What `configure_conversation` adds to a conversation."""

    base_instructions: str | None = None
    """Replaces the server's system prompt; the last extension wins."""
    developer_instructions: str | None = None
    """Adds to the system prompt; those of several extensions are joined."""
    config: Mapping[str, Any] | None = None
    """Codex settings, by dotted key; those of several extensions are merged."""


class ConversationDefaults(Record, frozen=True, kw_only=True):
    """The model settings of new conversations."""

    model: str | None = None
    """A model's id or name."""
    reasoning_effort: str | None = None
    """One of that model's efforts."""
    service_tier: str | None = None
    """One of that model's tiers."""
    reasoning_summary: ReasoningSummary | None = None
    """How much of its reasoning the model sums up. By default as the user's config says, or else `auto`."""


class ConversationPage(Record, frozen=True, kw_only=True):
    """One page of a list of conversations."""

    conversations: list[ConversationSummary]
    """The page's conversations."""
    next_cursor: str | None = None
    """The `cursor` of the next page; absent after the last."""


class ConversationSummary(Record, frozen=True, kw_only=True):
    """A conversation as a list shows it."""

    id: str
    """Its id."""
    title: str
    """Its name, else the first line of its preview, else `Untitled conversation`; at most 200 characters."""
    preview: str
    """The first 1,000 characters of its first prompt."""
    cwd: str
    """Its working directory."""
    status: SummaryStatus
    """Whether it is working."""
    turn_count: int
    """How many of its turns are loaded."""
    created_at: datetime
    """When it was made."""
    updated_at: datetime
    """When it was last used."""
    session_id: str | None = None
    """The id shared by a tree of agents."""
    parent_conversation_id: str | None = None
    """For a sub-agent, the conversation that started it."""
    agent_nickname: str | None = None
    """A sub-agent's name."""
    agent_role: str | None = None
    """A sub-agent's role."""
    model_provider: str | None = None
    """The provider of the model that it began with."""
    git: GitInfo | None = None
    """Where its directory stood in git when it began. The server knows this once it has stored a turn."""
    ephemeral: bool | None = None
    """True when nothing of it is stored."""


class ConversationsSpliced(Record, frozen=True, kw_only=True, tag_field="type", tag="conversationsSpliced"):
    """Summaries that take the place of others."""

    type: ClassVar[Literal["conversationsSpliced"]] = "conversationsSpliced"
    index: int
    """Where the run begins."""
    removed: int
    """How many go."""
    conversations: list[ConversationSummary]
    """Those that come."""


class CreateOptions(Record, frozen=True, kw_only=True):
    """How to create or fork a conversation. What is unset follows the selected conversation, or a fork's source."""

    model: str | None = None
    """A model's id or name."""
    reasoning_effort: str | None = None
    """One of that model's efforts."""
    service_tier: str | None = None
    """One of that model's tiers, or `default`."""
    approval_preset: ApprovalPreset | None = None
    """Its access."""
    approval_mode: ApprovalMode | None = None
    """In place of a preset."""
    permission_mode: PermissionMode | None = None
    """In place of a preset."""
    cwd: StrPath | None = None
    """Its working directory."""
    base_instructions: str | None = None
    """Replaces the server's system prompt."""
    developer_instructions: str | None = None
    """Adds to the system prompt."""
    config: Mapping[str, Any] | None = None
    """Codex settings for this conversation, by dotted key."""
    thread_source: str | None = None
    """A label that the server stores with it."""
    mcp_servers: Sequence[McpServer] | None = None
    """Replaces the surface's MCP servers."""
    extension_context: Any = None
    """Handed back to the host's tools and `configure_conversation`; never sent to the server."""
    trust_project: bool | None = None
    """Record the directory as trusted in the user's config, so that its own config loads."""
    use_configured_access: bool | None = None
    """Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode."""
    reasoning_summary: ReasoningSummary | None = None
    """How much of its reasoning the model sums up. By default as the user's config says, or else `auto`."""
    extra_params: Mapping[str, Any] | None = None
    """More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option."""
    access: AccessOptions | None = None
    """Changes to the access that it would otherwise get."""
    ephemeral: bool | None = None
    """Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted."""
    history_items_view: HistoryItemsView | None = None
    """How much of each stored turn is loaded. By default as a fork's source or the surface says."""
    checkpoints: bool | None = None
    """Record its directory before and after every turn, for `restore_files`. By default as the surface says."""


class Credits(Record, frozen=True, kw_only=True):
    """A credit balance."""

    has_credits: bool
    """Whether any are left."""
    unlimited: bool
    """Whether they never run out."""
    balance: str | None
    """The amount, as a decimal."""


class CustomReview(Record, frozen=True, tag_field="type", tag="custom"):
    """A review in the host's own words."""

    type: ClassVar[Literal["custom"]] = "custom"
    instructions: str
    """What to look at."""


class DailyUsage(Record, frozen=True, kw_only=True):
    """The tokens of one day."""

    start_date: str
    """The day, such as `2026-01-31`."""
    tokens: str
    """Its tokens."""


class DeviceCodeLogin(Record, frozen=True, kw_only=True):
    """A sign-in that the user finishes on any device."""

    login_id: str
    """The id to cancel it with."""
    verification_url: str
    """The page to open."""
    user_code: str
    """The code to type there."""


class Diagnostic(Record, frozen=True, kw_only=True):
    """The server warned of something, or sent something that was skipped. Rate-limited and free of secrets."""

    level: DiagnosticLevel
    """How much it matters."""
    code: str
    """What kind of thing it is, in snake case."""
    message: str
    """The details, for people."""
    conversation_id: str | None = None
    """The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`."""


class DiffUpdated(Record, frozen=True, kw_only=True):
    """The running turn patched files."""

    diff: TurnGitDiff | None
    """The changes of all its patches so far."""
    kept: list[KeptRun] | None = None
    """In a compact event, the runs of the earlier diff's lines that stay; `diff.diff` then holds only the others."""


class EffectiveConfig(Record, frozen=True, kw_only=True):
    """The settings that hold in a directory. They may include tokens."""

    config: dict[str, Any]
    """Every layer merged, with the keys of `config.toml`. A setting that no layer gives is None or absent."""
    origins: dict[str, ConfigOrigin]
    """Where each value comes from, by dotted key."""


class Elicitation(Record, frozen=True, kw_only=True):
    """What an MCP server asks. Its words are that server's, so show them as text and name the server."""

    server_name: str
    """The MCP server's name."""
    mode: ElicitationMode
    """Whether it is a form or a link."""
    message: str
    """What to tell the user."""
    requested_schema: Any = None
    """For a form: a JSON Schema of the answer's `content`."""
    url: str | None = None
    """For a link: the http or https page to open, once the user agrees."""
    meta: Any = None
    """The request's `_meta`."""

    @property
    def request(self) -> NoReturn:
        """Always raises. It lets a program without `mcp_elicitation` handle only the other two kinds of request."""
        raise AttributeError("an elicitation has no questions; give the kind 'elicitation' a branch of its own")


class ElicitationRequest(Record, frozen=True, kw_only=True, tag_field="kind", tag="elicitation"):
    """An MCP server's form or link for the user. It comes only with `mcp_elicitation`."""

    kind: ClassVar[Literal["elicitation"]] = "elicitation"
    id: str
    """Opaque and never reused."""
    conversation_id: str
    """The conversation that asks."""
    turn_id: str | None
    """The turn that asks."""
    item_id: str
    """The tool part of that server's running call. With no such call, or several, it is the request's own id."""
    payload: Elicitation
    """What is asked."""


class EventNotification(Record, frozen=True, kw_only=True, tag_field="type", tag="event"):
    """A subscription's next event."""

    type: ClassVar[Literal["event"]] = "event"
    conversation_id: str | None = None
    """The conversation subscribed to; absent for a surface."""
    event: Event
    """The event."""


class ExecutableDiscovery(Record, frozen=True, kw_only=True):
    """The search for `codex`."""

    package_binary: StrPath | None = None
    """The binary of an installed Codex package. The Node and Python packages fill it in."""
    shell_timeout_ms: int | float | None = None
    """How long a login shell has to print its `PATH`. Default 5,000."""


class ExecutionPlan(Record, frozen=True, kw_only=True):
    """The agent's current list of steps."""

    turn_id: str
    """The turn that wrote it."""
    explanation: str | None
    """Why these steps."""
    steps: list[PlanStep]
    """The steps, in order."""
    markdown: str
    """The same as a Markdown task list."""
    updated_at: datetime
    """When it last changed."""


class ExecutionUsage(Record, frozen=True, kw_only=True):
    """The tokens of one turn."""

    observed_start: bool
    """Whether this surface saw the turn begin."""
    last: TokenUsage
    """The latest model request."""
    total: TokenUsage
    """The whole conversation."""
    execution: TokenUsage | None
    """This turn alone; None when its starting totals are not known."""
    model: str | None
    """The model that used them; the server does not report it."""


class ExecutionUsageChanged(Record, frozen=True, kw_only=True):
    """A model request ended, and the turn's usage grew."""

    usage: ExecutionUsage
    """The turn's usage."""


class FieldSet(Record, frozen=True, kw_only=True, tag_field="type", tag="fieldSet"):
    """A new value for a top-level field other than `messages`, `turns`, `turn_ids` and `conversations`."""

    type: ClassVar[Literal["fieldSet"]] = "fieldSet"
    field: str
    """The field's JSON key."""
    value: Any
    """Its value."""
    kept: list[KeptRun] | None = None
    """Only a Rust replica sets this, for a compact event: the runs of the earlier list that `value` leaves out."""
    key: str | None = None
    """For `conversation_activity`, the one entry that has this value. Null removes it, and the field with its last."""


class FileActivity(Record, frozen=True, kw_only=True):
    """A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none."""

    message_id: str
    """The message that holds the call."""
    item_id: str
    """The call."""
    path: str
    """The file's absolute path."""
    action: FileAction
    """What is done to it."""
    status: ToolStatus
    """Where the call stands."""


class FilesystemPermission(Record, frozen=True, kw_only=True, tag_field="kind", tag="filesystem"):
    """Access to files."""

    kind: ClassVar[Literal["filesystem"]] = "filesystem"
    access: FileAccess
    """What may be done."""
    path: str
    """A path, a glob or the name of a special place."""


class GeneratedText(Record, frozen=True, kw_only=True):
    """The answer to a prompt outside any conversation."""

    text: str
    """The model's last message."""


class GitInfo(Record, frozen=True, kw_only=True):
    """A place in a git repository."""

    branch: str | None = None
    """The branch."""
    sha: str | None = None
    """The commit."""
    origin_url: str | None = None
    """The URL of the remote `origin`."""


class Goal(Record, frozen=True, kw_only=True):
    """An objective that the agent keeps starting turns for."""

    thread_id: str
    """The conversation."""
    objective: str
    """What to achieve."""
    status: GoalStatus
    """Where it stands."""
    token_budget: int | None
    """The most tokens to spend on it."""
    tokens_used: int
    """Tokens spent."""
    time_used_seconds: int
    """Time spent."""
    created_at: int
    """When it was set, in Unix seconds."""
    updated_at: int
    """When it last changed, in Unix seconds."""


class GoalChanged(Record, frozen=True, kw_only=True):
    """The goal was set, moved on or was cleared."""

    goal: Goal | None
    """The goal, if any."""


class History(Record, frozen=True, kw_only=True):
    """A conversation's whole transcript."""

    conversation_id: str
    """The conversation."""
    messages: list[Message]
    """Its messages, oldest first."""
    thread_status: ThreadStatus | None
    """The server's view of it."""


class HistoryPage(Record, frozen=True, kw_only=True):
    """One older page."""

    conversation_id: str
    """The conversation."""
    messages: list[Message]
    """The messages that the page added, oldest first."""
    has_older: bool
    """Whether there are more."""


class HistoryPrepended(Record, frozen=True, kw_only=True):
    """Older messages go in front of the transcript. It holds only new ones, never the whole."""

    messages: list[Message]
    """Up to 25 messages, oldest first."""
    state: PrependedState | None = None
    """Their turns, and the paging state. Always sent; a recording may lack it."""


class HistoryReplaced(Record, frozen=True, kw_only=True):
    """The whole transcript was replaced."""

    reason: HistoryReason
    """Why."""
    messages: list[Message]
    """The new transcript."""
    thread_status: ThreadStatus | None
    """The server's view of the conversation."""
    state: ReplacedState | None = None
    """The fields that change with a transcript. Always sent; a recording may lack it."""
    kept: list[KeptRun] | None = None
    """In a compact event, the runs of the earlier messages that stay; `messages` then holds only the others."""


class HistoryState(Record, frozen=True, kw_only=True):
    """How much of a history is loaded."""

    loading_strategy: LoadingStrategy
    """Whether older pages load unasked."""
    has_older: bool
    """Whether the server has older turns."""
    loading_older: bool
    """Whether an older page is being read."""
    fully_loaded: bool
    """Whether every turn is loaded."""
    items_view: HistoryItemsView | None = None
    """`summary` while pages load as summaries. Absent means `full`."""


class HistoryStateChanged(Record, frozen=True, kw_only=True):
    """Loading or paging began, ended or failed, whether or not it found messages."""

    history_loading: bool
    """Whether the first page is being read."""
    history_state: HistoryState
    """How much of the history is loaded."""
    error: str | None
    """The conversation's error; a failed page sets it."""


class HookAnswer(Record, frozen=True, kw_only=True):
    """What a hook decides. With neither field, the agent goes on as it would have."""

    block: str | None = None
    """Why the call, the result, the prompt or the stop is refused."""
    context: str | None = None
    """More for the model to know, as a developer message. Before a stop it is not used."""


class HookEntry(Record, frozen=True, kw_only=True):
    """Something that a hook said."""

    kind: str
    """`warning`, `stop`, `feedback` or `error`."""
    text: str
    """The words."""


class HookPromptFragment(Record, frozen=True, kw_only=True):
    """What one hook said to the model."""

    hook_run_id: str
    """The run of the hook."""
    text: str
    """The text."""


class HookPrompted(Record, frozen=True, kw_only=True):
    """Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message."""

    item_id: str
    """The server item."""
    fragments: list[HookPromptFragment]
    """What each hook said."""


class HookRun(Record, frozen=True, kw_only=True):
    """One run of a Codex hook."""

    id: str
    """The same at its start and its end."""
    event_name: str
    """What it runs on, such as `preToolUse`, `userPromptSubmit` or `stop`."""
    status: HookStatus
    """Where it stands."""
    source_path: str
    """The file that defines it."""
    status_message: str | None = None
    """The label that its definition gives for while it runs."""
    duration_ms: int | None = None
    """How long it took."""
    entries: list[HookEntry]
    """What it told the user. The context that it gave the model is left out."""


class HookRunChanged(Record, frozen=True, kw_only=True):
    """One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it."""

    run: HookRun
    """The run."""


class HookedPrompt(Record, frozen=True, kw_only=True):
    """A prompt that the model has not seen yet."""

    conversation_id: str
    """The conversation that gets it, which may be a sub-agent's."""
    root_conversation_id: str | None = None
    """For a sub-agent, the conversation that the host started."""
    turn_id: str
    """The turn that it starts or steers."""
    prompt: str
    """Its text."""
    extension_context: Any = None
    """What the host's conversation was created or loaded with."""


class HookedStop(Record, frozen=True, kw_only=True):
    """A turn that the agent wants to end."""

    conversation_id: str
    """Its conversation."""
    turn_id: str
    """The turn."""
    text: str
    """The agent's last message, which may be empty."""
    was_sent_back: bool
    """Whether a hook has sent the agent back to work in this turn already."""
    extension_context: Any = None
    """What the conversation was created or loaded with."""


class HookedTool(Record, frozen=True, kw_only=True):
    """A command, patch or tool call, before it runs or with its result."""

    conversation_id: str
    """The conversation that makes the call, which may be a sub-agent's."""
    root_conversation_id: str | None = None
    """For a sub-agent, the conversation that the host started."""
    turn_id: str
    """The turn that makes the call."""
    call_id: str
    """The call's id, which is the same before and after."""
    kind: HookedToolKind
    """What kind of call it is."""
    name: str
    """The tool, as Codex names it to hooks: `Bash`, `apply_patch`, a host tool's name, and so on."""
    command: str | None = None
    """The command line, or the text of the patch."""
    input: Any
    """What the model passed."""
    output: Any = None
    """After the call, what the model is about to be shown."""
    extension_context: Any = None
    """What the host's conversation was created or loaded with."""


class ImageInput(BinaryRecord, frozen=True, kw_only=True, tag_field="type", tag="image"):
    """An image that the model sees: PNG, JPEG, GIF or WebP. Give one of `data`, `url` and `file_id`."""

    type: ClassVar[Literal["image"]] = "image"
    data: bytes | None = None
    """The bytes of its file."""
    url: str | None = None
    """A `data:` or `file:` URL. Codex fetches nothing from the web."""
    file_id: str | None = None
    """The id of a file that was uploaded to the model's provider."""
    detail: ImageDetail | None = None
    """How closely the model looks at it."""


class IndividualLimit(Record, frozen=True, kw_only=True):
    """A user's own spending limit."""

    limit: str
    """The amount allowed, as a decimal."""
    used: str
    """The amount used, as a decimal."""
    remaining_percent: float
    """The share left, from 0 to 100."""
    resets_at: int
    """When it resets, in Unix seconds."""


class KeptRun(Record, frozen=True, kw_only=True):
    """Items that a list takes over from its earlier value. The items given with it fill the other places, in order."""

    index: int
    """The place of the first in the new list."""
    source: int
    """Its place in the earlier list."""
    count: int
    """How many there are."""


class LoginState(Record, frozen=True, kw_only=True):
    """The progress of a sign-in."""

    status: LoginStatus
    """Where it stands."""
    login_id: str | None
    """The id to cancel it with."""
    auth_url: str | None
    """The page that the user must open."""
    error: str | None
    """Why it failed."""


class McpHttp(Record, frozen=True, tag_field="type", tag="http"):
    """An MCP server at an address."""

    type: ClassVar[Literal["http"]] = "http"
    url: str
    """An http or https URL."""


class McpLogin(Record, frozen=True, kw_only=True):
    """A sign-in to an MCP server that the user finishes in a browser."""

    authorization_url: str
    """The page to open."""
    login_id: str | None = None
    """The id that `mcpServer.loginCompleted` repeats."""


class McpLoginCompleted(Record, frozen=True, kw_only=True):
    """A sign-in to an MCP server ended."""

    name: str
    """The server."""
    success: bool
    """Whether the user is signed in."""
    error: str | None = None
    """Why not."""
    login_id: str | None = None
    """The id that `start_mcp_login` gave."""


class McpServer(Record, frozen=True):
    """An MCP server for the agent to use."""

    name: str
    """Unique; letters, digits, `_` and `-`, starting with a letter or digit."""
    transport: McpTransport
    """How to reach it."""
    tool_approval_mode: McpApprovalMode | None = None
    """When its tools need the user's consent."""
    required: bool | None = None
    """Whether the conversation fails to start without it."""
    enabled_tools: Sequence[str] | None = None
    """The only tools to offer."""
    startup_timeout_ms: int | float | None = None
    """How long it has to start."""
    tool_timeout_ms: int | float | None = None
    """How long a call may take."""


class McpServerInfo(Record, frozen=True, kw_only=True):
    """An MCP server that Codex knows."""

    name: str
    """Its name."""
    state: McpServerState | None = None
    """Where it stands in the conversation. Absent in the surface's list, since each conversation starts its own."""
    auth: McpAuth
    """How the user is signed in to it."""
    tools: list[McpToolInfo]
    """Its tools, by name."""
    error: str | None = None
    """Why its tools could not be listed."""


class McpServerStateChanged(Record, frozen=True, kw_only=True):
    """One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it."""

    name: str
    """The server."""
    state: McpServerState
    """Where it stands."""
    error: str | None = None
    """Why it did not start."""


class McpStdio(SecretRecord, frozen=True, tag_field="type", tag="stdio"):
    """An MCP server that Codex starts."""

    type: ClassVar[Literal["stdio"]] = "stdio"
    _secrets: ClassVar[set[str]] = {"env"}
    command: str
    """The program."""
    args: Sequence[str] | None = None
    """Its arguments."""
    cwd: StrPath | None = None
    """Its working directory, an absolute path."""
    env: Mapping[str, str] | None = None
    """Variables to set."""
    env_vars: Sequence[str] | None = None
    """Variables to pass on from the server's environment."""


class McpToolInfo(Record, frozen=True, kw_only=True):
    """A tool of an MCP server."""

    name: str
    """Its name."""
    title: str | None = None
    """A name for people."""
    description: str | None = None
    """What it does."""
    input_schema: Any
    """A JSON Schema of its arguments."""
    annotations: Any = None
    """MCP's hints about it, such as `readOnlyHint`."""


class Media(Record, frozen=True, kw_only=True):
    """An image."""

    url: str
    """A data or file URL or, with `content_by_reference`, a reference for `resolve_content`."""
    alt: str | None = None
    """Text in its place."""
    title: str | None = None
    """A caption."""
    mime_type: str | None = None
    """Its media type."""
    prompt: str | None = None
    """The prompt that generated it."""
    width: int | None = None
    """Its width in pixels."""
    height: int | None = None
    """Its height in pixels."""


class MediaPart(Record, frozen=True, kw_only=True, tag_field="type", tag="media"):
    """An image that the agent made or looked at."""

    type: ClassVar[Literal["media"]] = "media"
    media: Media
    """The image."""
    item_id: str | None = None
    """The server item that it comes from."""
    phase: Phase | None = None
    """`commentary` for an image that is not the answer."""


class MentionInput(Record, frozen=True, tag_field="type", tag="mention"):
    """Points the agent to an app. A plugin, a skill or a file is mentioned in `content`."""

    type: ClassVar[Literal["mention"]] = "mention"
    name: str
    """The name to show."""
    path: str
    """Its address, such as `app://ID`."""


class Message(Record, frozen=True, kw_only=True):
    """One row of a transcript. An assistant message holds all output between two breaks, in arrival order."""

    id: str
    """Unique within its conversation, and the same after a reload."""
    kind: MessageKind | None = None
    """Set for a steer or a compaction marker."""
    role: Role
    """Who wrote it."""
    status: MessageStatus
    """Whether it may still grow."""
    parts: list[Part]
    """Its content."""
    created_at: datetime | None = None
    """When it was made."""
    turn_id: str | None = None
    """Its turn. A prompt has none until the server accepts it."""
    metadata: dict[str, Any] | None = None
    """`conversation_id`, `turn_id` and facts particular to the message."""

    @property
    def text(self) -> str:
        """The message's text parts, joined by blank lines."""
        return "\n\n".join(part.text for part in self.parts if part.type == "text" and part.text)


class MessageAppended(Record, frozen=True, kw_only=True):
    """A message joined the transcript. A local prompt appears at once, with no turn yet."""

    message: Message
    """The message."""


class MessageAttachment(Record, frozen=True, kw_only=True):
    """An attached file as a transcript shows it."""

    kind: AttachmentKind
    """Whether it is an image."""
    name: str
    """The name to show."""
    path: str | None = None
    """Where it is on the server's machine."""
    url: str | None = None
    """Where to load an image from or, with `content_by_reference`, a reference for `resolve_content`."""
    mime_type: str | None = None
    """Its media type."""
    width: int | None = None
    """An image's width in pixels."""
    height: int | None = None
    """An image's height in pixels."""
    detail: ImageDetail | None = None
    """How closely the model was asked to look at an image."""


class MessageDelta(Record, frozen=True, kw_only=True):
    """Assistant text grew."""

    message_id: str
    """The message."""
    item_id: str
    """The item whose text part grew."""
    delta: str
    """The new text."""
    phase: Phase | None = None
    """Whether it is commentary or the answer."""


class MessageReplaced(Record, frozen=True, kw_only=True, tag_field="type", tag="messageReplaced"):
    """A new value for a message; its id is the same."""

    type: ClassVar[Literal["messageReplaced"]] = "messageReplaced"
    index: int
    """Its place."""
    message: Message
    """Its value."""
    kept: list[KeptRun] | None = None
    """Only a Rust replica sets this, for a compact event: the runs of the earlier parts that `message` leaves out."""


class MessageUpdated(Record, frozen=True, kw_only=True):
    """A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived."""

    message: Message
    """The whole message."""
    kept: list[KeptRun] | None = None
    """In a compact event, the runs of the earlier parts that stay; `message.parts` then holds only the others."""


class MessagesInserted(Record, frozen=True, kw_only=True, tag_field="type", tag="messagesInserted"):
    """New messages."""

    type: ClassVar[Literal["messagesInserted"]] = "messagesInserted"
    index: int
    """Where the first one goes."""
    messages: list[Message]
    """The messages."""


class MessagesRemoved(Record, frozen=True, kw_only=True, tag_field="type", tag="messagesRemoved"):
    """Messages that are gone."""

    type: ClassVar[Literal["messagesRemoved"]] = "messagesRemoved"
    index: int
    """The place of the first."""
    count: int
    """How many."""


class MisalignmentErrorDetails(Record, frozen=True, kw_only=True):
    """What a safety review found."""

    error_type: str | None
    """The kind of finding."""
    detailed_explanation: str | None
    """The finding in full."""
    steer: MisalignmentSteer | None
    """The correction that the review proposes."""
    review_target: str | None
    """What was reviewed."""


class MisalignmentSteer(Record, frozen=True, kw_only=True):
    """A correction proposed by a safety review."""

    message: str
    """Its text."""


class Model(Record, frozen=True, kw_only=True):
    """A model that conversations can use."""

    id: str
    """Its id in the catalog."""
    model: str
    """Its name at the provider."""
    display_name: str
    """The name to show."""
    description: str | None = None
    """What it is good for."""
    hidden: bool | None = None
    """Whether pickers should leave it out."""
    is_default: bool | None = None
    """Whether it is the server's default."""
    supported_reasoning_efforts: list[ReasoningEffortOption] | None = None
    """The efforts that it takes."""
    default_reasoning_effort: str | None = None
    """The effort used when none is given."""
    service_tiers: list[ServiceTier] | None = None
    """The service tiers that it takes."""
    default_service_tier: str | None = None
    """The tier used when none is given."""
    provider_metadata: dict[str, Any] | None = None
    """The server's `inputModalities`, `service_tiers`, `supportsPersonality`, `upgrade` and `upgradeInfo`."""


class ModelRerouted(Record, frozen=True, kw_only=True):
    """The server gave the turn to another model."""

    from_model: str
    """The model asked for."""
    to_model: str
    """The model used."""
    reason: str
    """Why."""


class ModelsChanged(Record, frozen=True, kw_only=True):
    """The model catalog is loading, has loaded or failed to."""

    models: list[Model]
    """The models that are not hidden."""
    status: CatalogStatus
    """Whether they are loaded."""


class NetworkPermission(Record, frozen=True, kw_only=True, tag_field="kind", tag="network"):
    """Access to the network."""

    kind: ClassVar[Literal["network"]] = "network"
    enabled: bool
    """Whether it would be on."""
    host: str | None = None
    """The host to reach."""
    protocol: str | None = None
    """The protocol to use."""


class PartSet(Record, frozen=True, kw_only=True, tag_field="type", tag="partSet"):
    """A new or changed part."""

    type: ClassVar[Literal["partSet"]] = "partSet"
    index: int
    """Its message's place."""
    part_index: int
    """Its place in that message; one past the end adds it."""
    part: Part
    """Its value."""
    keeps_body: bool | None = None
    """Only a Rust replica sets this, for a compact event: True when `part` leaves out the body, which stays."""


class PendingRequest(Record, frozen=True, kw_only=True):
    """An approval or client request, without its content."""

    id: str
    """The id to answer with."""
    conversation_id: str
    """The conversation that asks."""
    kind: PendingRequestKind
    """What it is."""


class PermissionProfile(Record, frozen=True, kw_only=True):
    """A named level of access."""

    id: str
    """Its id, such as `:workspace`."""
    description: str | None
    """What it allows."""
    allowed: bool
    """Whether this installation may use it."""


class PermissionsChanged(Record, frozen=True, kw_only=True):
    """The access on offer in a directory was read."""

    cwd: str | None
    """The directory."""
    permission_profiles: list[PermissionProfile]
    """Its permission profiles."""
    approval_presets: list[ApprovalPreset]
    """The presets that those allow."""


class PlanCompleted(Record, frozen=True, kw_only=True):
    """The plan document is final."""

    item_id: str
    """The server item that wrote it."""
    markdown: str
    """Its text."""


class PlanDelta(Record, frozen=True, kw_only=True):
    """The plan document grew."""

    item_id: str
    """The server item that writes it."""
    delta: str
    """The new text."""
    markdown: str
    """All its text so far."""
    appended: bool | None = None
    """True in a compact event whose `markdown` is empty, and stands for the earlier text with `delta` joined to it."""


class PlanStep(Record, frozen=True, kw_only=True):
    """One step of a plan."""

    step: str
    """What is to be done."""
    status: PlanStepStatus
    """How far it is."""


class PlanUpdated(Record, frozen=True, kw_only=True):
    """The agent's list of steps changed."""

    explanation: str | None
    """Why these steps."""
    steps: list[PlanStep]
    """The steps."""
    markdown: str
    """The same as a Markdown task list."""
    status: ToolStatus
    """The status of the part that shows the list."""


class Plugin(Record, frozen=True, kw_only=True):
    """An installed plugin."""

    id: str
    """Its id."""
    name: str
    """Its name."""
    display_name: str
    """The name to show."""
    enabled: bool
    """Whether it is on."""
    short_description: str | None = None
    """What it does, in a line."""
    long_description: str | None = None
    """What it does."""
    brand_color: str | None = None
    """Its colour."""
    icon_url: str | None = None
    """An https or data URL of its icon."""
    icon_url_dark: str | None = None
    """The same for dark backgrounds."""


class PluginsChanged(Record, frozen=True, kw_only=True):
    """The plugin catalog is loading, has loaded or failed to."""

    plugins: list[Plugin]
    """The installed plugins."""
    status: CatalogStatus
    """Whether they are loaded."""


class Position(Record, frozen=True):
    """A place in a surface's events. Every snapshot carries one."""

    stream_id: str
    """The surface instance."""
    seq: int
    """The last event seen."""


class PrependedState(Record, frozen=True, kw_only=True):
    """The snapshot fields that older messages change."""

    history_loading: bool
    """Whether the first page is being read."""
    history_state: HistoryState
    """How much of the history is loaded."""
    turn_ids: list[str]
    """The ids of `turns`."""
    turns: list[Turn]
    """The turns of this batch alone, oldest first."""


class PromptHistory(Record, frozen=True, kw_only=True):
    """What the user typed in a conversation's last 100 turns."""

    conversation_id: str
    """The conversation."""
    prompts: list[str]
    """The prompts, oldest first."""


class PromptMention(Record, frozen=True, tag_field="type", tag="mention"):
    """Something that the user picked while typing."""

    type: ClassVar[Literal["mention"]] = "mention"
    kind: MentionKind
    """What it names."""
    id: str
    """The path of a skill or a file, the id of a plugin, or an id of the host's own."""
    label: str
    """What the user sees, exactly as it is to be shown."""
    value: str
    """The name that the model reads. For a skill it is the skill's name."""
    group_id: str | None = None
    """The host's group for it. It is not sent to the server."""


class PromptText(Record, frozen=True, tag_field="type", tag="text"):
    """Plain text between mentions."""

    type: ClassVar[Literal["text"]] = "text"
    text: str
    """The text."""


class PromptUnconfirmed(Record, frozen=True, kw_only=True):
    """A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`."""

    message_id: str
    """Its message."""
    text: str
    """The prompt."""
    options: SendOptions | None = None
    """Its attachments and skills, with which to send it again."""
    reason: str
    """Why it is in doubt."""


class QuestionAnswer(Record, frozen=True):
    """The answer to one question."""

    answers: Sequence[str]
    """The chosen labels, or free text."""


class QuestionPart(Record, frozen=True, kw_only=True, tag_field="type", tag="question"):
    """A question that the agent asked without waiting for the answer."""

    type: ClassVar[Literal["question"]] = "question"
    request: ClientRequest
    """The request, always of kind `ask_user`."""
    historical: bool | None = None
    """True when it was read from history and can no longer be answered."""


class QueueChanged(Record, frozen=True, kw_only=True):
    """A prompt joined or left the queue, or was edited."""

    queued_prompts: list[QueuedPrompt]
    """The whole queue, next first."""
    kept: list[KeptRun] | None = None
    """In a compact event, the runs of the earlier prompts that stay; `queued_prompts` then holds only the others."""


class QueuedPrompt(Record, frozen=True, kw_only=True):
    """A prompt that waits its turn."""

    id: str
    """Its id in the queue."""
    text: str
    """The prompt."""
    options: SendOptions | None = None
    """What it will be sent with."""


class RateLimitSnapshot(Record, frozen=True, kw_only=True):
    """One limit."""

    limit_id: str | None
    """Its id."""
    limit_name: str | None
    """Its name."""
    plan_type: str | None
    """The account's plan."""
    rate_limit_reached_type: str | None
    """Which limit was reached, if one was."""
    primary: RateLimitWindow | None
    """The shorter window."""
    secondary: RateLimitWindow | None
    """The longer window."""
    credits: Credits | None
    """The credit balance."""
    individual_limit: IndividualLimit | None
    """The user's own spending limit."""


class RateLimitWindow(Record, frozen=True, kw_only=True):
    """Usage over a period."""

    used_percent: float
    """The share used, from 0 to 100."""
    window_duration_mins: int | None
    """The period's length."""
    resets_at: int | None
    """When it ends, in Unix seconds."""


class RateLimits(Record, frozen=True, kw_only=True):
    """The account's usage limits."""

    rate_limits: RateLimitSnapshot
    """The main limit."""
    rate_limits_by_limit_id: dict[str, RateLimitSnapshot] | None
    """Every limit, by id."""
    rate_limit_reset_credits: ResetCredits | None
    """Credits that reset a limit."""


class RateLimitsChanged(Record, frozen=True, kw_only=True):
    """The usage limits were read, or the server updated them."""

    rate_limits: RateLimits | None
    """The limits; None when they cannot be read."""


class RealtimeAudio(BinaryRecord, frozen=True, kw_only=True):
    """A piece of the model's speech."""

    data: bytes
    """The samples, as 16-bit little-endian PCM. At most 256 KiB."""
    sample_rate: int
    """Samples in a second."""
    num_channels: int
    """How many channels are interleaved."""
    samples_per_channel: int | None
    """How many samples each channel has."""
    item_id: str | None
    """The provider's item that it belongs to."""


class RealtimeAudioDelta(Record, frozen=True, kw_only=True):
    """More of the model's speech. In a replay it has no samples. Experimental."""

    audio: RealtimeAudio
    """The audio."""


class RealtimeAudioInput(BinaryRecord, frozen=True):
    """A piece of the user's speech. The provider expects one channel at 24,000 Hz, and nothing is resampled."""

    data: bytes
    """The samples, as 16-bit little-endian PCM. At most 1 MiB."""
    sample_rate: int
    """Samples in a second."""
    num_channels: int
    """How many channels are interleaved."""
    samples_per_channel: int | None = None
    """How many samples each channel has. By default as many as the data holds."""
    item_id: str | None = None
    """The provider's item that it belongs to."""


class RealtimeClosed(Record, frozen=True, kw_only=True):
    """A realtime session has ended. Experimental."""

    reason: str | None
    """Why: the server's word, such as `requested`, or `disconnected` if this surface no longer follows it."""


class RealtimeErrored(Record, frozen=True, kw_only=True):
    """A realtime session has met an error, or could not start. Experimental."""

    message: str
    """What went wrong."""


class RealtimeItemChanged(Record, frozen=True, kw_only=True):
    """An item of a realtime session. Experimental."""

    item: Any
    """The item as the server gave it."""


class RealtimeItemTranscriptDelta(Record, frozen=True, kw_only=True):
    """More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental."""

    item_id: str
    """The item."""
    delta: str
    """The new text."""


class RealtimeSdp(Record, frozen=True, kw_only=True):
    """The provider's answer to a WebRTC offer. Experimental."""

    sdp: str
    """The answer, for the connection's remote description."""


class RealtimeSession(Record, frozen=True, kw_only=True):
    """A realtime session that the server has agreed to start."""

    conversation_id: str
    """Its conversation."""
    remote_sdp: str | None
    """The provider's answer to a WebRTC offer."""


class RealtimeStarted(Record, frozen=True, kw_only=True):
    """A realtime session has begun. Experimental."""

    realtime_session_id: str | None
    """The session's id."""
    version: str
    """The version of the provider's protocol, such as `v2`."""


class RealtimeTranscriptCompleted(Record, frozen=True, kw_only=True):
    """All that was said in one go. Experimental."""

    role: str
    """Who spoke: `user` or `assistant`."""
    text: str
    """The whole text."""


class RealtimeTranscriptDelta(Record, frozen=True, kw_only=True):
    """More of what is being said. Experimental."""

    role: str
    """Who speaks: `user` or `assistant`."""
    delta: str
    """The new text."""


class WebsocketRealtimeTransport(Record, frozen=True, kw_only=True, tag_field="type", tag="websocket"):
    """Through this surface, and the server's WebSocket to the provider. It needs an API key."""

    type: ClassVar[Literal["websocket"]] = "websocket"


class ReasoningDelta(Record, frozen=True, kw_only=True):
    """A reasoning summary grew. It is sent only with `stream_reasoning`; `message.updated` still brings the whole."""

    message_id: str
    """The message."""
    item_id: str
    """The item whose reasoning part grew."""
    summary_index: int
    """That part's place among the item's summaries."""
    delta: str
    """The new text."""


class ReasoningEffortOption(Record, frozen=True, kw_only=True):
    """A reasoning effort on offer."""

    reasoning_effort: str
    """The value to pass, such as `medium`."""
    description: str = field(default_factory=str)
    """What it means."""


class ReasoningPart(Record, frozen=True, kw_only=True, tag_field="type", tag="reasoning"):
    """A summary of the model's reasoning."""

    type: ClassVar[Literal["reasoning"]] = "reasoning"
    summary: str
    """The summary; empty while the model is still thinking."""
    item_id: str
    """The server item that it comes from."""
    summary_index: int
    """Its place among that item's summaries."""


class RemoteControlClient(Record, frozen=True, kw_only=True):
    """A paired device."""

    client_id: str
    """Its id."""
    display_name: str | None
    """Its name."""
    device_type: str | None
    """Its kind."""
    platform: str | None
    """Its operating system."""
    os_version: str | None
    """That system's version."""
    device_model: str | None
    """Its model."""
    app_version: str | None
    """Its app's version."""
    last_seen_at: int | None
    """When it was last seen, in Unix seconds."""


class RemoteControlClients(Record, frozen=True, kw_only=True):
    """One page of paired devices."""

    data: list[RemoteControlClient]
    """The devices."""
    next_cursor: str | None
    """The cursor of the next page."""


class RemoteControlPairing(SecretRecord, frozen=True, kw_only=True):
    """An invitation for another device."""

    _secrets: ClassVar[set[str]] = {"pairing_code", "manual_pairing_code"}
    pairing_code: str
    """The code to show as a QR code."""
    manual_pairing_code: str | None
    """The code to type, if one was asked for."""
    environment_id: str
    """The id that the device pairs with."""
    expires_at: int
    """When it lapses, in Unix seconds."""


class RemoteControlPairingStatus(Record, frozen=True, kw_only=True):
    """Whether an invitation was taken."""

    claimed: bool
    """True once a device has used it."""


class RemoteControlStatus(Record, frozen=True, kw_only=True):
    """The server's link to the remote-control service."""

    status: RemoteControlConnection
    """Where it stands."""
    server_name: str
    """The name that other devices see."""
    installation_id: str
    """This installation's id."""
    environment_id: str | None
    """The id that clients pair with, once there is one."""


class RemoteControlStatusChanged(Record, frozen=True, kw_only=True):
    """The remote-control link changed. Snapshots do not hold it."""

    status: RemoteControlStatus
    """The new status."""


class ReplacedState(Record, frozen=True, kw_only=True):
    """The snapshot fields that a new transcript sets."""

    active_turn_id: str | None
    """The turn that is running."""
    answered_client_request_ids: list[str]
    """The client requests that are settled."""
    busy: bool
    """Whether a prompt would be queued."""
    context_usage: ContextUsage | None
    """Token totals."""
    error: str | None
    """The latest failure."""
    execution_plan: ExecutionPlan | None
    """The latest list of steps."""
    history_loading: bool
    """Whether the first page is being read."""
    history_state: HistoryState
    """How much of the history is loaded."""
    turn_git_diff: TurnGitDiff | None
    """What the latest turn's patches changed in files."""
    turn_ids: list[str]
    """The ids of `turns`."""
    turns: list[Turn]
    """The loaded turns, oldest first."""


class ResetCredit(Record, frozen=True, kw_only=True):
    """A credit that resets a limit."""

    id: str
    """Its id."""
    reset_type: str
    """What it resets."""
    status: str
    """Whether it can be used."""
    granted_at: int
    """When it was given, in Unix seconds."""
    expires_at: int | None
    """When it lapses, in Unix seconds."""
    title: str | None
    """Its name."""
    description: str | None
    """More about it."""


class ResetCreditResult(Record, frozen=True, kw_only=True):
    """What came of spending a reset credit."""

    outcome: ResetCreditOutcome
    """Whether the limits were reset."""


class ResetCredits(Record, frozen=True, kw_only=True):
    """The credits that reset a limit."""

    available_count: str
    """How many can be used, as a decimal."""
    credits: list[ResetCredit] | None
    """Each one, unless details were excluded."""


class RestoreResult(Record, frozen=True, kw_only=True):
    """What a restore did. Paths are sorted, start from the conversation's directory and have `/` between their parts.
    """

    restored: list[str]
    """What was put back or removed. It is empty if there are conflicts and no `force`."""
    conflicts: list[str]
    """What somebody else may have changed, and what cannot be put back."""


class Resynchronized(Record, frozen=True, kw_only=True):
    """This subscriber fell too far behind and missed events; the snapshot replaces what it knows."""

    missed_from: int
    """The `seq` of the first event missed."""
    missed_to: int
    """The `seq` of the last event missed."""
    snapshot: Snapshot
    """The state after them."""


class RetryCancelled(Record, frozen=True, kw_only=True):
    """The retry that was scheduled last will start no turn."""

    reason: str
    """Why not, for people."""


class RetryOptions(Record, frozen=True, kw_only=True):
    """When to go on after a usage limit, an overload or a lost server. Every option has a default."""

    max_retries: int | None = None
    """How many times to go on. Default 8."""
    max_wait_ms: int | float | None = None
    """The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000."""
    delay_ms: int | float | None = None
    """The first wait, doubled for each next one up to a minute. Default 2,000."""


class RetryScheduled(Record, frozen=True, kw_only=True):
    """A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed.
    """

    retry: int
    """Which retry this is, from 1."""
    kind: TurnErrorKind
    """The kind of failure. A lost server is `connection`."""
    message: str
    """The failure, for people."""
    delay_ms: int
    """How long the wait is."""
    retry_at: datetime
    """When the wait ends."""


class UncommittedChangesReviewTarget(Record, frozen=True, kw_only=True, tag_field="type", tag="uncommittedChanges"):
    """Staged, unstaged and untracked files."""

    type: ClassVar[Literal["uncommittedChanges"]] = "uncommittedChanges"


class RunResult(Record, Generic[_Output], frozen=True, kw_only=True):
    """A finished turn."""

    turn_id: str
    """The turn."""
    status: TurnStatus
    """`completed` or `interrupted`; a failed turn is an error."""
    text: str
    """The final answer."""
    output: _Output = _NO_OUTPUT
    """An instance of `output_type`, or the parsed JSON if `output_schema` was given."""
    messages: list[Message]
    """The turn's messages, its prompt first."""
    usage: ExecutionUsage | None
    """The tokens that it used."""
    total_usage: TokenUsage | None = None
    """All tokens, with those of sub-agents and of earlier tries. Always sent; a recording may lack it."""


class Selected(Record, frozen=True, kw_only=True):
    """Another conversation is selected. Handles do not receive this event."""

    conversation_id: str | None
    """The conversation; None when the selected one is gone."""


class SendOptions(Record, frozen=True, kw_only=True):
    """What to send with a prompt. Model settings given here hold for later turns too."""

    attachments: Sequence[Attachment] | None = None
    """Files and images."""
    skills: Sequence[SkillRef] | None = None
    """Skills to use."""
    model: str | None = None
    """A model's id or name."""
    reasoning_effort: str | None = None
    """One of that model's efforts."""
    service_tier: str | None = None
    """One of that model's tiers, or `default`."""
    plan_mode: bool | None = None
    """Whether to plan instead of acting."""
    output_schema: Any = None
    """A JSON Schema that the answer must fit."""
    input_method: InputMethod | None = None
    """How the user entered the prompt; not sent to the server."""
    literal: bool | None = None
    """Send the prompt as it is, even if it reads as a slash command."""
    reasoning_summary: ReasoningSummary | None = None
    """How much of its reasoning the model is asked to sum up."""
    extra_params: Mapping[str, Any] | None = None
    """More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option."""
    access: AccessOptions | None = None
    """Changes to the conversation's access, for this turn alone. A steer cannot have any."""
    inputs: Sequence[PromptInput] | None = None
    """Images and audio that are not attached files, and mentions of apps."""
    content: Sequence[PromptPart] | None = None
    """The prompt as text and mentions. The prompt itself is then their visible text."""
    restore_files: bool | None = None
    """For `edit_turn` alone: first undo what the deleted turns did to files, as the other rewinding actions can."""


class ServerExit(Record, frozen=True, kw_only=True):
    """How the child process ended."""

    code: int | None
    """Its exit code, unless a signal ended it."""
    signal: str | None
    """The name of that signal, such as `SIGKILL`."""
    stderr: str
    """The end of what it wrote to stderr."""


class ServerNotification(Record, frozen=True, kw_only=True):
    """A notification of the server's, untouched."""

    method: str
    """Its method. `surface/notificationsMissed`, with a `count`, stands in for those that a slow listener missed."""
    params: Any
    """Its parameters."""


class ServiceTier(Record, frozen=True, kw_only=True):
    """A service tier on offer."""

    id: str
    """The value to pass."""
    name: str = field(default_factory=str)
    """The name to show."""
    description: str = field(default_factory=str)
    """What it means."""


class SettingsChanged(Record, frozen=True, kw_only=True):
    """A conversation's settings changed or, for the surface, those of the next conversation."""

    approval_preset: ApprovalPreset | None
    """The preset whose way of asking it has, if any. Raw modes may give it another sandbox."""
    selected_model_id: str | None
    """The model."""
    selected_reasoning_effort: str | None
    """The reasoning effort."""
    selected_service_tier: str | None
    """The service tier."""
    plan_mode: bool
    """Whether it plans instead of acting."""
    access: ConversationAccess | None = None
    """The access that is in force, once the conversation is loaded."""


class Skill(Record, frozen=True, kw_only=True):
    """An enabled skill."""

    name: str
    """Its name."""
    path: str
    """Its file."""
    enabled: bool
    """Always True: disabled skills are not listed."""
    description: str | None = None
    """What it does."""
    short_description: str | None = None
    """The same in a line."""
    display_name: str | None = None
    """The name to show."""
    brand_color: str | None = None
    """Its colour."""
    default_prompt: str | None = None
    """A prompt to suggest with it."""
    scope: str | None = None
    """Where it is installed, such as `user` or `repo`."""
    icon_small: str | None = None
    """A data URL of its small icon, with `catalog_icons`."""
    icon_large: str | None = None
    """A data URL of its large icon, with `catalog_icons`."""


class SkillRef(Record, frozen=True):
    """Names an enabled skill."""

    name: str
    """Its name."""
    path: str
    """Its file."""


class SkillsChanged(Record, frozen=True, kw_only=True):
    """The skills of a directory are loading, have loaded or failed to."""

    cwd: str | None
    """The directory."""
    skills: list[Skill]
    """Its enabled skills."""
    status: CatalogStatus
    """Whether they are loaded."""


class SleepChanged(Record, frozen=True, kw_only=True):
    """The agent began or ended a pause. It makes no message."""

    lifecycle: Lifecycle
    """Which."""
    item_id: str
    """The server item."""
    duration_ms: int
    """How long the agent meant to pause."""


class Snapshot(Record, frozen=True, kw_only=True):
    """The surface's fields and one conversation's. From a surface, that is the selected conversation."""

    seq: int = field(default_factory=int)
    """The last event that it includes."""
    stream_id: str | None = None
    """The surface instance that numbered `seq`."""
    status: SurfaceStatus
    """Whether the surface is connected."""
    authentication: Authentication
    """Who is signed in."""
    conversations: list[ConversationSummary]
    """The known conversations, latest first."""
    active_conversation_id: str | None
    """The conversation that the fields below describe."""
    models: list[Model]
    """The models on offer."""
    model_catalog_status: CatalogStatus
    """Whether `models` is loaded."""
    plugins: list[Plugin]
    """The installed plugins."""
    plugin_catalog_status: CatalogStatus
    """Whether `plugins` is loaded."""
    rate_limits: RateLimits | None
    """The account's usage limits."""
    messages: list[Message]
    """The loaded transcript, oldest first."""
    turns: list[Turn]
    """The loaded turns, oldest first."""
    turn_ids: list[str]
    """The ids of `turns`, in the same order."""
    active_turn_id: str | None
    """The turn that is running."""
    queued_prompts: list[QueuedPrompt]
    """Prompts that wait for the conversation to be free."""
    history_loading: bool
    """Whether the first page of history is being read."""
    history_state: HistoryState
    """How much of the history is loaded."""
    busy: bool
    """Whether a turn is starting or running, or a request is pending. A prompt sent now is queued."""
    thread_status: ThreadStatus | None
    """The server's own view of the conversation."""
    error: str | None
    """The latest failure, until the next turn."""
    approvals: list[Approval]
    """Approvals that wait for the host."""
    client_requests: list[ClientRequest]
    """Questions and confirmations that wait for the host."""
    answered_client_request_ids: list[str]
    """The client requests that are settled."""
    approval_preset: ApprovalPreset | None
    """The preset whose way of asking the conversation has, if any. Raw modes may give it another sandbox."""
    selected_model_id: str | None
    """Its model."""
    selected_reasoning_effort: str | None
    """Its reasoning effort."""
    selected_service_tier: str | None
    """Its service tier."""
    plan_mode: bool
    """Whether it plans instead of acting."""
    skills: list[Skill]
    """The skills of its directory."""
    skill_catalog_status: CatalogStatus
    """Whether `skills` is loaded."""
    permission_profiles: list[PermissionProfile]
    """The permission profiles of its directory."""
    approval_presets: list[ApprovalPreset]
    """The presets that it may use."""
    execution_plan: ExecutionPlan | None
    """The agent's latest list of steps."""
    context_usage: ContextUsage | None
    """Token totals."""
    goal: Goal | None
    """The standing objective."""
    turn_git_diff: TurnGitDiff | None
    """What the latest turn's patches changed in files."""
    access: ConversationAccess | None = None
    """The access that is in force, once the conversation is loaded."""
    subagent_requests: SubagentRequests | None = None
    """What its sub-agents wait for, while there is any. Its own handle can answer them."""
    conversation_activity: dict[str, ConversationActivity] | None = None
    """Each conversation that is not idle, by id, while there is any. Only a surface's snapshot has this field."""


class SnapshotNotification(Record, frozen=True, kw_only=True, tag_field="type", tag="snapshot"):
    """The state that a subscription starts from."""

    type: ClassVar[Literal["snapshot"]] = "snapshot"
    conversation_id: str | None = None
    """The conversation subscribed to; absent for a surface."""
    snapshot: Snapshot
    """The state."""


class StatusChanged(Record, frozen=True, kw_only=True):
    """Connecting began, succeeded or failed, the link dropped, or the surface closed."""

    status: SurfaceStatus
    """The new status."""
    error: str | None
    """The cause, when the status is `error`."""


class StatusPart(Record, frozen=True, kw_only=True, tag_field="type", tag="status"):
    """A note of the host's own. The surface never makes one."""

    type: ClassVar[Literal["status"]] = "status"
    text: str
    """The note."""


class StdioTransport(SecretRecord, frozen=True, kw_only=True, tag_field="type", tag="stdio"):
    """A server that the surface starts and stops."""

    type: ClassVar[Literal["stdio"]] = "stdio"
    _secrets: ClassVar[set[str]] = {"env"}
    command: StrPath | None = None
    """The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found."""
    config_overrides: Sequence[str] | None = None
    """Settings in the form `key=value`, each passed with `-c`."""
    codex_home: StrPath | None = None
    """The child's `CODEX_HOME`, an absolute path."""
    cwd: StrPath | None = None
    """The child's working directory."""
    env: Mapping[str, str] | None = None
    """Variables laid over the host's environment."""
    executable_discovery: ExecutableDiscovery | None = None
    """Where to look for `codex`."""
    shutdown_timeout_ms: int | float | None = None
    """How long the child has to exit by itself on close. Default 12,000."""
    max_diagnostic_buffer_chars: int | None = None
    """How much of the end of stderr is kept for errors. Default 64 KiB."""
    max_output_line_chars: int | None = None
    """The longest line read from the server; a longer one is skipped. Default 256 MiB."""


class SubagentActivity(Record, frozen=True, kw_only=True):
    """Something that happened to a sub-agent."""

    id: str
    """The server item's id."""
    kind: SubagentActivityKind
    """What happened."""
    agent_conversation_id: str
    """The sub-agent's conversation."""
    agent_path: str
    """Its place in the tree of agents, such as `/root/helper`."""


class SubagentActivityChanged(Record, frozen=True, kw_only=True):
    """A sub-agent started, was spoken to, was stopped or finished."""

    lifecycle: Lifecycle
    """Which end of the server's item this is."""
    activity: SubagentActivity
    """What happened."""


class SubagentRequests(Record, frozen=True, kw_only=True):
    """The pending requests of all the sub-agents under a conversation, oldest first. Each names the one that asks."""

    approvals: list[Approval]
    """Their approvals."""
    client_requests: list[ClientRequest]
    """Their questions and confirmations."""


class SubagentRequestsChanged(Record, frozen=True, kw_only=True):
    """A sub-agent under this conversation, at any depth, has a new request or one fewer."""

    approvals: list[Approval]
    """The approvals that its sub-agents now wait for, oldest first."""
    client_requests: list[ClientRequest]
    """Their questions and confirmations."""


class SubagentState(Record, frozen=True, kw_only=True):
    """The last known state of a sub-agent."""

    status: SubagentStatus
    """Where it stands."""
    message: str | None
    """Its answer or error."""


class SubagentToolCall(Record, frozen=True, kw_only=True):
    """An operation on sub-agents."""

    id: str
    """The server item's id."""
    tool: SubagentTool
    """The operation."""
    status: SubagentToolCallStatus
    """Where it stands."""
    sender_conversation_id: str
    """The conversation that calls."""
    receiver_conversation_ids: list[str]
    """The sub-agents that it concerns."""
    prompt: str | None
    """The text sent to them."""
    model: str | None
    """The model of a new sub-agent."""
    reasoning_effort: str | None
    """The reasoning effort of a new sub-agent."""
    agent_states: dict[str, SubagentState]
    """The last known state of each, by conversation id."""


class SubagentToolCallChanged(Record, frozen=True, kw_only=True):
    """An operation on sub-agents began or ended."""

    lifecycle: Lifecycle
    """Which."""
    tool_call: SubagentToolCall
    """The operation."""


class SummaryRemoved(Record, frozen=True, kw_only=True):
    """A conversation left the list, and its loaded state is gone."""

    reason: RemovalReason
    """Why."""


class SummaryUpserted(Record, frozen=True, kw_only=True):
    """A conversation joined the list, or its summary changed."""

    summary: ConversationSummary
    """The new summary."""
    reason: SummaryReason
    """Why it is sent."""


class TerminalInput(Record, frozen=True, kw_only=True):
    """The agent typed into a running command. The text joins the part's `command.terminalInput`."""

    message_id: str
    """The message that holds the command."""
    item_id: str
    """The command."""
    input: str
    """What was typed, control characters included."""


class TextAppended(Record, frozen=True, kw_only=True, tag_field="type", tag="textAppended"):
    """Text to join to a text part's `text` or a tool part's `body`."""

    type: ClassVar[Literal["textAppended"]] = "textAppended"
    index: int
    """Its message's place."""
    part_index: int
    """The part's place in that message."""
    text: str
    """The new text."""


class TextPart(Record, frozen=True, kw_only=True, tag_field="type", tag="text"):
    """Text, in Markdown."""

    type: ClassVar[Literal["text"]] = "text"
    text: str
    """The text so far."""
    item_id: str | None = None
    """The server item that it comes from."""
    phase: Phase | None = None
    """Whether it is commentary or the answer."""


class NotLoadedThreadStatus(Record, frozen=True, kw_only=True, tag_field="type", tag="notLoaded"):
    """It is on disk only."""

    type: ClassVar[Literal["notLoaded"]] = "notLoaded"


class IdleThreadStatus(Record, frozen=True, kw_only=True, tag_field="type", tag="idle"):
    """It is loaded and free."""

    type: ClassVar[Literal["idle"]] = "idle"


class SystemErrorThreadStatus(Record, frozen=True, kw_only=True, tag_field="type", tag="systemError"):
    """Its last turn failed. It takes another prompt."""

    type: ClassVar[Literal["systemError"]] = "systemError"


class TokenUsage(Record, frozen=True, kw_only=True):
    """Token counts."""

    total_tokens: int
    """Input and output together."""
    input_tokens: int
    """Input tokens, cached ones included."""
    cached_input_tokens: int
    """Input tokens read from the cache."""
    cache_write_input_tokens: int | None
    """Input tokens written to the cache."""
    output_tokens: int
    """Output tokens, reasoning included."""
    reasoning_output_tokens: int
    """Output tokens spent on reasoning."""


class ToolCall(Record, frozen=True, kw_only=True):
    """The model's call of a host tool."""

    call_id: str
    """The id of its tool part."""
    conversation_id: str
    """The conversation that calls."""
    turn_id: str
    """The turn that calls."""
    name: str
    """The tool."""
    arguments: Any
    """What the model passed. It may not fit the schema."""
    extension_context: Any = None
    """What the conversation was created or loaded with."""


class ToolCompleted(Record, frozen=True, kw_only=True):
    """A tool call ended, well or not."""

    message_id: str
    """The message that holds it."""
    tool_part: ToolPart
    """The call."""


class ToolConfirmation(Record, frozen=True, kw_only=True):
    """An MCP tool call as the user should see it."""

    arguments_preview: str
    """Its arguments, as text."""
    integration_id: str
    """The MCP server's name."""
    integration_name: str
    """The name to show for that server."""
    summary: str
    """The question to put."""
    tool_name: str
    """The tool."""
    allow_conversation: bool | None = None
    """True when `allow_conversation` is on offer."""
    allow_always: bool | None = None
    """True when `always_allow` is on offer."""


class ToolImage(Record, frozen=True, tag_field="type", tag="image"):
    """An image in a tool's result."""

    type: ClassVar[Literal["image"]] = "image"
    image_url: str
    """A data URL."""


class ToolOutputReceived(Record, frozen=True, kw_only=True):
    """The turn was given a tool's output that answers no call of the model's. It makes no message."""

    item_id: str
    """The server item."""
    name: str
    """The tool."""
    namespace: str | None = None
    """The group of tools that it belongs to."""
    text: str
    """The output's text."""
    content: list[Any] | None = None
    """The output's entries as the server gave them, if it is not plain text. They may hold images and audio."""


class ToolPart(Record, frozen=True, kw_only=True, tag_field="type", tag="tool"):
    """A command, patch, tool call, search or plan."""

    type: ClassVar[Literal["tool"]] = "tool"
    id: str
    """The server item's id."""
    title: str
    """One line that names it."""
    kind: str | None = None
    """`command`, `fileChange`, `mcp`, `dynamic`, `webSearch` or `generic`."""
    status: ToolStatus
    """Where it stands."""
    status_text: str | None = None
    """JSON text with `source`, `action`, `phase` and `params`, from which to word a label."""
    body: str | None = None
    """Its output as text. Past 1 MiB the middle is cut and `metadata.truncated` is True."""
    input: Any = None
    """Its arguments."""
    output: Any = None
    """Its result."""
    metadata: dict[str, Any] | None = None
    """Facts particular to the kind."""
    command: CommandDetails | None = None
    """For the kind `command`: what runs, where, and how it ended."""
    file_changes: list[ChangedFile] | None = None
    """For the kind `fileChange`: each file, with its diff."""
    body_content: ContentReference | None = None
    """With `content_by_reference`, the whole of a body past 64 KiB. `body` then holds its first 4 KiB."""
    input_content: ContentReference | None = None
    """With `content_by_reference`, the JSON text of an `input` past 64 KiB, in its place."""
    output_content: ContentReference | None = None
    """With `content_by_reference`, the JSON text of an `output` past 64 KiB, in its place."""


class ToolPartUpdate(Record, frozen=True, kw_only=True):
    """A change to a tool part. Fields that are given replace the part's."""

    item_id: str
    """The part's id."""
    title: str | None = None
    """A new title."""
    status: ToolStatus | None = None
    """A new status."""
    status_text: str | UnsetType | None = UNSET
    """A new status text; None clears it. `msgspec.UNSET` when it is not given."""
    body: str | None = None
    """A new body."""
    body_delta: str | None = None
    """Text to join to the body."""
    body_append: str | None = None
    """A line to add to the body."""
    input: Any = None
    """New arguments."""
    output: Any = None
    """A new result."""
    metadata: dict[str, Any] | None = None
    """Keys to merge into the metadata."""
    fallback_tool_part: ToolPart | None = None
    """The part to start from when the message lacks it."""
    file_changes: list[ChangedFile] | None = None
    """The files of a patch, as far as the model has written it."""


class ToolResult(Record, frozen=True):
    """What a host tool returns."""

    content: Sequence[ToolContent]
    """What the model is shown."""
    success: bool | None = None
    """False tells the model that the call failed. Default True."""


class ToolStarted(Record, frozen=True, kw_only=True):
    """A tool call began, or waits for an answer or consent."""

    message_id: str
    """The message that holds it."""
    tool_part: ToolPart
    """The call."""


class ToolText(Record, frozen=True, tag_field="type", tag="text"):
    """Text in a tool's result."""

    type: ClassVar[Literal["text"]] = "text"
    text: str
    """The text."""


class ToolUpdated(Record, frozen=True, kw_only=True):
    """A tool call wrote output or made progress."""

    message_id: str
    """The message that holds it."""
    update: ToolPartUpdate
    """What changed."""


class Turn(Record, frozen=True, kw_only=True):
    """One prompt and all the work that it caused."""

    id: str
    """Unique within its conversation; a fork keeps its source's ids."""
    status: TurnStatus
    """Where it stands."""
    error: TurnError | None
    """Why it failed, or the error that it is retrying after."""
    will_retry: bool
    """Whether the server is trying again after `error`."""
    started_at: datetime | None
    """When it began."""
    completed_at: datetime | None
    """When it ended."""
    duration_ms: int | None
    """How long it took."""
    execution_usage: ExecutionUsage | None
    """The tokens it used, if it was seen live."""
    interruption: Interruption | None = None
    """Why it was interrupted, if this surface saw why. The server does not store that."""
    items_view: HistoryItemsView | None = None
    """`summary` while only its prompt and its last answer are loaded. Absent means `full`."""
    details_loading: bool | None = None
    """Whether the rest of a summary is being read."""
    details_error: str | UnsetType | None = UNSET
    """Why the rest of a summary could not be read. `msgspec.UNSET` when it is not given."""


class TurnCompleted(Record, frozen=True, kw_only=True):
    """A turn ended. It is sent once, and only when the server confirms the outcome."""

    status: TurnStatus
    """How it ended."""
    error: TurnError | None
    """Why it failed."""
    will_retry: bool
    """Always False."""
    started_at: datetime | None
    """When it began."""
    completed_at: datetime | None
    """When it ended."""
    duration_ms: int | None
    """How long it took."""
    execution_usage: ExecutionUsage | None
    """The tokens that it used."""
    running_item_ids: list[str] | None = None
    """The commands that outlive the turn. Their parts stay `running` until their own `tool.completed`."""
    interruption: Interruption | None = None
    """Why it was interrupted, if this surface saw why."""


class TurnDiff(Record, frozen=True, kw_only=True):
    """Everything that changed in the conversation's directory during one turn, by patches and by commands."""

    paths: list[str]
    """What was made, changed or removed, as in a restore's result."""
    diff: str
    """A unified diff in git's format. It names a binary file without showing it."""


class TurnError(Record, frozen=True, kw_only=True):
    """A turn's error as the server gave it."""

    message: str
    """What went wrong."""
    additional_details: str | None
    """More about it."""
    codex_error_info: Any
    """The server's classification: a string or an object with one key."""
    misalignment: MisalignmentErrorDetails | None = None
    """The findings, when a safety review stopped the turn."""
    kind: TurnErrorKind | None = None
    """What kind of failure it is. Always sent; a recording may lack it."""
    resets_at: datetime | None = None
    """When the limit that was reached ends, if that is known."""


class TurnErrored(Record, frozen=True, kw_only=True):
    """A turn met an error. `turn.completed` still follows."""

    error: TurnError
    """The error."""
    will_retry: bool
    """True when the server is trying again, so the turn may yet succeed."""


class TurnGitDiff(Record, frozen=True, kw_only=True):
    """What a turn's patches have changed in files. `read_turn_diff` has the changes of its commands too."""

    turn_id: str
    """The turn."""
    added_lines: int
    """Lines added."""
    removed_lines: int
    """Lines removed."""
    diff: str | None = None
    """The unified diff."""
    updated_at: datetime
    """When it last changed."""


class TurnStarted(Record, frozen=True, kw_only=True):
    """A turn began. It opens an empty assistant message with no `message.appended`."""

    started_at: datetime
    """When."""


class TurnsSpliced(Record, frozen=True, kw_only=True, tag_field="type", tag="turnsSpliced"):
    """Turns that take the place of others."""

    type: ClassVar[Literal["turnsSpliced"]] = "turnsSpliced"
    index: int
    """Where the run begins."""
    removed: int
    """How many go."""
    turns: list[Turn]
    """Those that come."""


class UnixSocketTransport(Record, frozen=True, kw_only=True, tag_field="type", tag="unixSocket"):
    """A running server's unix socket. The surface never starts or stops that server."""

    type: ClassVar[Literal["unixSocket"]] = "unixSocket"
    socket_path: StrPath | None = None
    """The socket. By default `app-server-control/app-server-control.sock` in the Codex home."""
    codex_home: StrPath | None = None
    """The Codex home that holds the default socket."""
    max_frame_bytes: int | None = None
    """The largest message read from the server. Default 64 MiB."""


class UnknownNotification(Record, frozen=True, kw_only=True):
    """A notification that this release does not know."""

    method: str
    """Its method."""
    params: Any = None
    """Its parameters."""


class WebRtcTransport(Record, frozen=True, tag_field="type", tag="webrtc"):
    """Audio that travels between the host's own WebRTC connection and the provider."""

    type: ClassVar[Literal["webrtc"]] = "webrtc"
    sdp: str
    """The offer. It needs an audio track and a data channel named `oai-events`."""


class WebSocketTransport(SecretRecord, frozen=True, tag_field="type", tag="webSocket"):
    """A running server's address. The surface never starts or stops that server."""

    type: ClassVar[Literal["webSocket"]] = "webSocket"
    _secrets: ClassVar[set[str]] = {"bearer_token"}
    url: str
    """A `ws://` or `wss://` URL."""
    bearer_token: str | None = None
    """Sent in the `Authorization` header."""
    allow_insecure_token: bool | None = None
    """Allows the token to travel unencrypted beyond loopback."""
    ca_certificate: StrPath | None = None
    """A PEM file with a certificate authority to trust besides the system's."""
    max_frame_bytes: int | None = None
    """The largest message read from the server. Default 64 MiB."""


class WindowsSandbox(Record, frozen=True, kw_only=True):
    """The state of the sandbox on Windows. Snapshots do not hold it."""

    status: WindowsSandboxStatus
    """Whether it can be used."""


class _Envelope(Record, frozen=True, kw_only=True):
    seq: int
    """Counts a surface's events from 1, across reconnects. One conversation's events skip numbers."""
    occurred_at: datetime
    """When it was emitted."""
    origin: Origin
    """What caused it."""


class _SurfaceEnvelope(_Envelope, frozen=True, kw_only=True):
    conversation_id: ClassVar[None] = None
    turn_id: ClassVar[None] = None
    prev_seq: ClassVar[None] = None


class _ChainedEnvelope(_Envelope, frozen=True, kw_only=True):
    conversation_id: str
    """The conversation that it belongs to."""
    prev_seq: int | None = None
    """The `seq` of that conversation's previous event, or 0. Only a recording may lack it."""


class _ConversationEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: ClassVar[None] = None


class _MaybeTurnEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: str | None = None
    """The turn that it belongs to, when that is known."""


class _TurnEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: str
    """The turn that it belongs to."""


class UnknownEvent(_Envelope, frozen=True, kw_only=True):
    """An event of a later release, read from a recording. It encodes to the JSON that it came from."""

    type: ClassVar[Literal["unknown"]] = "unknown"
    event_type: str = field(name="type")
    """The `type` in its JSON."""
    conversation_id: str | None = None
    turn_id: str | None = None
    prev_seq: int | None = None
    payload: Any = None


class SurfaceStatusChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="surface.statusChanged",
):
    """Connecting began, succeeded or failed, the link dropped, or the surface closed."""

    type: ClassVar[Literal["surface.statusChanged"]] = "surface.statusChanged"
    payload: StatusChanged


class SurfaceSettingsChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="surface.settingsChanged",
):
    """A conversation's settings changed or, for the surface, those of the next conversation."""

    type: ClassVar[Literal["surface.settingsChanged"]] = "surface.settingsChanged"
    payload: SettingsChanged


class SurfaceDiagnosticEvent(_SurfaceEnvelope, frozen=True, kw_only=True, tag_field="type", tag="surface.diagnostic"):
    """The server warned of something, or sent something that was skipped. Rate-limited and free of secrets."""

    type: ClassVar[Literal["surface.diagnostic"]] = "surface.diagnostic"
    payload: Diagnostic


class SurfaceResynchronizedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="surface.resynchronized",
):
    """This subscriber fell too far behind and missed events; the snapshot replaces what it knows."""

    type: ClassVar[Literal["surface.resynchronized"]] = "surface.resynchronized"
    payload: Resynchronized


class AuthenticationChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="authentication.changed",
):
    """The account is being read or was read, or a sign-in moved a step."""

    type: ClassVar[Literal["authentication.changed"]] = "authentication.changed"
    payload: AuthenticationChanged


class CatalogModelsChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="catalog.modelsChanged",
):
    """The model catalog is loading, has loaded or failed to."""

    type: ClassVar[Literal["catalog.modelsChanged"]] = "catalog.modelsChanged"
    payload: ModelsChanged


class CatalogSkillsChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="catalog.skillsChanged",
):
    """The skills of a directory are loading, have loaded or failed to."""

    type: ClassVar[Literal["catalog.skillsChanged"]] = "catalog.skillsChanged"
    payload: SkillsChanged


class CatalogPluginsChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="catalog.pluginsChanged",
):
    """The plugin catalog is loading, has loaded or failed to."""

    type: ClassVar[Literal["catalog.pluginsChanged"]] = "catalog.pluginsChanged"
    payload: PluginsChanged


class CatalogPermissionsChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="catalog.permissionsChanged",
):
    """The access on offer in a directory was read."""

    type: ClassVar[Literal["catalog.permissionsChanged"]] = "catalog.permissionsChanged"
    payload: PermissionsChanged


class RateLimitsChangedEvent(_SurfaceEnvelope, frozen=True, kw_only=True, tag_field="type", tag="rateLimits.changed"):
    """The usage limits were read, or the server updated them."""

    type: ClassVar[Literal["rateLimits.changed"]] = "rateLimits.changed"
    payload: RateLimitsChanged


class RemoteControlStatusChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="remoteControl.statusChanged",
):
    """The remote-control link changed. Snapshots do not hold it."""

    type: ClassVar[Literal["remoteControl.statusChanged"]] = "remoteControl.statusChanged"
    payload: RemoteControlStatusChanged


class ConversationSelectedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.selected",
):
    """Another conversation is selected. Handles do not receive this event."""

    type: ClassVar[Literal["conversation.selected"]] = "conversation.selected"
    payload: Selected


class ConversationSummaryUpsertedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.summaryUpserted",
):
    """A conversation joined the list, or its summary changed."""

    type: ClassVar[Literal["conversation.summaryUpserted"]] = "conversation.summaryUpserted"
    payload: SummaryUpserted


class ConversationSummaryRemovedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.summaryRemoved",
):
    """A conversation left the list, and its loaded state is gone."""

    type: ClassVar[Literal["conversation.summaryRemoved"]] = "conversation.summaryRemoved"
    payload: SummaryRemoved


class ConversationHistoryReplacedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.historyReplaced",
):
    """The whole transcript was replaced."""

    type: ClassVar[Literal["conversation.historyReplaced"]] = "conversation.historyReplaced"
    payload: HistoryReplaced


class ConversationHistoryPrependedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.historyPrepended",
):
    """Older messages go in front of the transcript. It holds only new ones, never the whole."""

    type: ClassVar[Literal["conversation.historyPrepended"]] = "conversation.historyPrepended"
    payload: HistoryPrepended


class ConversationHistoryStateChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.historyStateChanged",
):
    """Loading or paging began, ended or failed, whether or not it found messages."""

    type: ClassVar[Literal["conversation.historyStateChanged"]] = "conversation.historyStateChanged"
    payload: HistoryStateChanged


class ConversationActivityChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.activityChanged",
):
    """The conversation became busy or free. Free does not mean that its turn succeeded."""

    type: ClassVar[Literal["conversation.activityChanged"]] = "conversation.activityChanged"
    payload: ActivityChanged


class ConversationSettingsChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.settingsChanged",
):
    """A conversation's settings changed or, for the surface, those of the next conversation."""

    type: ClassVar[Literal["conversation.settingsChanged"]] = "conversation.settingsChanged"
    payload: SettingsChanged


class ConversationGoalChangedEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.goalChanged",
):
    """The goal was set, moved on or was cleared."""

    type: ClassVar[Literal["conversation.goalChanged"]] = "conversation.goalChanged"
    payload: GoalChanged


class ConversationContextUsageChangedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.contextUsageChanged",
):
    """A model request ended, and the totals grew."""

    type: ClassVar[Literal["conversation.contextUsageChanged"]] = "conversation.contextUsageChanged"
    payload: ContextUsageChanged


class ConversationExecutionUsageChangedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.executionUsageChanged",
):
    """A model request ended, and the turn's usage grew."""

    type: ClassVar[Literal["conversation.executionUsageChanged"]] = "conversation.executionUsageChanged"
    payload: ExecutionUsageChanged


class ConversationSkillsChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.skillsChanged",
):
    """The skills of a directory are loading, have loaded or failed to."""

    type: ClassVar[Literal["conversation.skillsChanged"]] = "conversation.skillsChanged"
    payload: SkillsChanged


class ConversationPermissionsChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.permissionsChanged",
):
    """The access on offer in a directory was read."""

    type: ClassVar[Literal["conversation.permissionsChanged"]] = "conversation.permissionsChanged"
    payload: PermissionsChanged


class ConversationDiffUpdatedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.diffUpdated",
):
    """The running turn patched files."""

    type: ClassVar[Literal["conversation.diffUpdated"]] = "conversation.diffUpdated"
    payload: DiffUpdated


class ConversationQueueChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.queueChanged",
):
    """A prompt joined or left the queue, or was edited."""

    type: ClassVar[Literal["conversation.queueChanged"]] = "conversation.queueChanged"
    payload: QueueChanged


class ConversationResynchronizedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.resynchronized",
):
    """This subscriber fell too far behind and missed events; the snapshot replaces what it knows."""

    type: ClassVar[Literal["conversation.resynchronized"]] = "conversation.resynchronized"
    payload: Resynchronized


class TurnStartedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.started"):
    """A turn began. It opens an empty assistant message with no `message.appended`."""

    type: ClassVar[Literal["turn.started"]] = "turn.started"
    payload: TurnStarted


class TurnCompletedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.completed"):
    """A turn ended. It is sent once, and only when the server confirms the outcome."""

    type: ClassVar[Literal["turn.completed"]] = "turn.completed"
    payload: TurnCompleted


class TurnErrorEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.error"):
    """A turn met an error. `turn.completed` still follows."""

    type: ClassVar[Literal["turn.error"]] = "turn.error"
    payload: TurnErrored


class TurnModelReroutedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.modelRerouted"):
    """The server gave the turn to another model."""

    type: ClassVar[Literal["turn.modelRerouted"]] = "turn.modelRerouted"
    payload: ModelRerouted


class MessageAppendedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="message.appended"):
    """A message joined the transcript. A local prompt appears at once, with no turn yet."""

    type: ClassVar[Literal["message.appended"]] = "message.appended"
    payload: MessageAppended


class MessageDeltaEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="message.delta"):
    """Assistant text grew."""

    type: ClassVar[Literal["message.delta"]] = "message.delta"
    payload: MessageDelta


class MessageUpdatedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="message.updated"):
    """A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived."""

    type: ClassVar[Literal["message.updated"]] = "message.updated"
    payload: MessageUpdated


class ToolStartedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="tool.started"):
    """A tool call began, or waits for an answer or consent."""

    type: ClassVar[Literal["tool.started"]] = "tool.started"
    payload: ToolStarted


class ToolUpdatedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="tool.updated"):
    """A tool call wrote output or made progress."""

    type: ClassVar[Literal["tool.updated"]] = "tool.updated"
    payload: ToolUpdated


class ToolCompletedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="tool.completed"):
    """A tool call ended, well or not."""

    type: ClassVar[Literal["tool.completed"]] = "tool.completed"
    payload: ToolCompleted


class FileActivityEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="file.activity"):
    """A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none."""

    type: ClassVar[Literal["file.activity"]] = "file.activity"
    payload: FileActivity


class PlanDeltaEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="plan.delta"):
    """The plan document grew."""

    type: ClassVar[Literal["plan.delta"]] = "plan.delta"
    payload: PlanDelta


class PlanCompletedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="plan.completed"):
    """The plan document is final."""

    type: ClassVar[Literal["plan.completed"]] = "plan.completed"
    payload: PlanCompleted


class PlanUpdatedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="plan.updated"):
    """The agent's list of steps changed."""

    type: ClassVar[Literal["plan.updated"]] = "plan.updated"
    payload: PlanUpdated


class ContextCompactionStartedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="context.compactionStarted",
):
    """The server began to compact the context."""

    type: ClassVar[Literal["context.compactionStarted"]] = "context.compactionStarted"
    payload: CompactionStarted


class ContextCompactionCompletedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="context.compactionCompleted",
):
    """The context is compacted."""

    type: ClassVar[Literal["context.compactionCompleted"]] = "context.compactionCompleted"
    payload: CompactionCompleted


class SubagentToolCallChangedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="subagent.toolCallChanged",
):
    """An operation on sub-agents began or ended."""

    type: ClassVar[Literal["subagent.toolCallChanged"]] = "subagent.toolCallChanged"
    payload: SubagentToolCallChanged


class SubagentActivityEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="subagent.activity"):
    """A sub-agent started, was spoken to, was stopped or finished."""

    type: ClassVar[Literal["subagent.activity"]] = "subagent.activity"
    payload: SubagentActivityChanged


class ApprovalRequestedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="approval.requested"):
    """The agent waits for `resolve_approval`."""

    type: ClassVar[Literal["approval.requested"]] = "approval.requested"
    payload: ApprovalRequested


class ApprovalResolvedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="approval.resolved"):
    """An approval is no longer pending. It is sent once for each."""

    type: ClassVar[Literal["approval.resolved"]] = "approval.resolved"
    payload: ApprovalResolved


class ClientRequestRequestedEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="clientRequest.requested",
):
    """A question or confirmation waits for `respond_to_client_request`."""

    type: ClassVar[Literal["clientRequest.requested"]] = "clientRequest.requested"
    payload: ClientRequestRequested


class ClientRequestResolvedEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="clientRequest.resolved",
):
    """A question or confirmation is no longer pending. It is sent once for each."""

    type: ClassVar[Literal["clientRequest.resolved"]] = "clientRequest.resolved"
    payload: ClientRequestResolved


class ConversationDiagnosticEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.diagnostic",
):
    """The server warned of something, or sent something that was skipped. Rate-limited and free of secrets."""

    type: ClassVar[Literal["conversation.diagnostic"]] = "conversation.diagnostic"
    payload: Diagnostic


class ConversationPromptUnconfirmedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.promptUnconfirmed",
):
    """A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`."""

    type: ClassVar[Literal["conversation.promptUnconfirmed"]] = "conversation.promptUnconfirmed"
    payload: PromptUnconfirmed


class HookStartedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="hook.started"):
    """One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it."""

    type: ClassVar[Literal["hook.started"]] = "hook.started"
    payload: HookRunChanged


class HookCompletedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="hook.completed"):
    """One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it."""

    type: ClassVar[Literal["hook.completed"]] = "hook.completed"
    payload: HookRunChanged


class AutoReviewStartedEvent(_MaybeTurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="autoReview.started"):
    """The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it."""

    type: ClassVar[Literal["autoReview.started"]] = "autoReview.started"
    payload: AutoReviewChanged


class AutoReviewCompletedEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="autoReview.completed",
):
    """The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it."""

    type: ClassVar[Literal["autoReview.completed"]] = "autoReview.completed"
    payload: AutoReviewChanged


class McpServerStateChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="mcpServer.stateChanged",
):
    """One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it."""

    type: ClassVar[Literal["mcpServer.stateChanged"]] = "mcpServer.stateChanged"
    payload: McpServerStateChanged


class McpServerLoginCompletedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="mcpServer.loginCompleted",
):
    """A sign-in to an MCP server ended."""

    type: ClassVar[Literal["mcpServer.loginCompleted"]] = "mcpServer.loginCompleted"
    payload: McpLoginCompleted


class ConversationSubagentRequestsChangedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="conversation.subagentRequestsChanged",
):
    """A sub-agent under this conversation, at any depth, has a new request or one fewer."""

    type: ClassVar[Literal["conversation.subagentRequestsChanged"]] = "conversation.subagentRequestsChanged"
    payload: SubagentRequestsChanged


class ReasoningDeltaEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="reasoning.delta"):
    """A reasoning summary grew. It is sent only with `stream_reasoning`; `message.updated` still brings the whole."""

    type: ClassVar[Literal["reasoning.delta"]] = "reasoning.delta"
    payload: ReasoningDelta


class TerminalInputEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="terminal.input"):
    """The agent typed into a running command. The text joins the part's `command.terminalInput`."""

    type: ClassVar[Literal["terminal.input"]] = "terminal.input"
    payload: TerminalInput


class TurnHookPromptedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.hookPrompted"):
    """Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message."""

    type: ClassVar[Literal["turn.hookPrompted"]] = "turn.hookPrompted"
    payload: HookPrompted


class TurnToolOutputReceivedEvent(
    _TurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="turn.toolOutputReceived",
):
    """The turn was given a tool's output that answers no call of the model's. It makes no message."""

    type: ClassVar[Literal["turn.toolOutputReceived"]] = "turn.toolOutputReceived"
    payload: ToolOutputReceived


class TurnSleepChangedEvent(_TurnEnvelope, frozen=True, kw_only=True, tag_field="type", tag="turn.sleepChanged"):
    """The agent began or ended a pause. It makes no message."""

    type: ClassVar[Literal["turn.sleepChanged"]] = "turn.sleepChanged"
    payload: SleepChanged


class WindowsSandboxStatusChangedEvent(
    _SurfaceEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="windowsSandbox.statusChanged",
):
    """The state of the sandbox on Windows. Snapshots do not hold it."""

    type: ClassVar[Literal["windowsSandbox.statusChanged"]] = "windowsSandbox.statusChanged"
    payload: WindowsSandbox


class TurnRetryScheduledEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="turn.retryScheduled",
):
    """A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed.
    """

    type: ClassVar[Literal["turn.retryScheduled"]] = "turn.retryScheduled"
    payload: RetryScheduled


class TurnRetryCancelledEvent(
    _MaybeTurnEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="turn.retryCancelled",
):
    """The retry that was scheduled last will start no turn."""

    type: ClassVar[Literal["turn.retryCancelled"]] = "turn.retryCancelled"
    payload: RetryCancelled


class RealtimeStartedEvent(_ConversationEnvelope, frozen=True, kw_only=True, tag_field="type", tag="realtime.started"):
    """A realtime session has begun. Experimental."""

    type: ClassVar[Literal["realtime.started"]] = "realtime.started"
    payload: RealtimeStarted


class RealtimeItemAddedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.itemAdded",
):
    """An item of a realtime session. Experimental."""

    type: ClassVar[Literal["realtime.itemAdded"]] = "realtime.itemAdded"
    payload: RealtimeItemChanged


class RealtimeItemStartedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.itemStarted",
):
    """An item of a realtime session. Experimental."""

    type: ClassVar[Literal["realtime.itemStarted"]] = "realtime.itemStarted"
    payload: RealtimeItemChanged


class RealtimeItemCompletedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.itemCompleted",
):
    """An item of a realtime session. Experimental."""

    type: ClassVar[Literal["realtime.itemCompleted"]] = "realtime.itemCompleted"
    payload: RealtimeItemChanged


class RealtimeItemTranscriptDeltaEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.itemTranscriptDelta",
):
    """More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental."""

    type: ClassVar[Literal["realtime.itemTranscriptDelta"]] = "realtime.itemTranscriptDelta"
    payload: RealtimeItemTranscriptDelta


class RealtimeTranscriptDeltaEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.transcriptDelta",
):
    """More of what is being said. Experimental."""

    type: ClassVar[Literal["realtime.transcriptDelta"]] = "realtime.transcriptDelta"
    payload: RealtimeTranscriptDelta


class RealtimeTranscriptCompletedEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.transcriptCompleted",
):
    """All that was said in one go. Experimental."""

    type: ClassVar[Literal["realtime.transcriptCompleted"]] = "realtime.transcriptCompleted"
    payload: RealtimeTranscriptCompleted


class RealtimeAudioDeltaEvent(
    _ConversationEnvelope,
    frozen=True, kw_only=True,
    tag_field="type", tag="realtime.audioDelta",
):
    """More of the model's speech. In a replay it has no samples. Experimental."""

    type: ClassVar[Literal["realtime.audioDelta"]] = "realtime.audioDelta"
    payload: RealtimeAudioDelta


class RealtimeSdpEvent(_ConversationEnvelope, frozen=True, kw_only=True, tag_field="type", tag="realtime.sdp"):
    """The provider's answer to a WebRTC offer. Experimental."""

    type: ClassVar[Literal["realtime.sdp"]] = "realtime.sdp"
    payload: RealtimeSdp


class RealtimeErrorEvent(_ConversationEnvelope, frozen=True, kw_only=True, tag_field="type", tag="realtime.error"):
    """A realtime session has met an error, or could not start. Experimental."""

    type: ClassVar[Literal["realtime.error"]] = "realtime.error"
    payload: RealtimeErrored


class RealtimeClosedEvent(_ConversationEnvelope, frozen=True, kw_only=True, tag_field="type", tag="realtime.closed"):
    """A realtime session has ended. Experimental."""

    type: ClassVar[Literal["realtime.closed"]] = "realtime.closed"
    payload: RealtimeClosed


Account: TypeAlias = ApiKeyAccount | ChatgptAccount | AmazonBedrockAccount | GcpAccount | OtherAccount
"""The kinds of account."""

Change: TypeAlias = (
    FieldSet
    | MessagesInserted
    | MessageReplaced
    | MessagesRemoved
    | PartSet
    | TextAppended
    | TurnsSpliced
    | ConversationsSpliced
)
"""One step from a snapshot to the next. Apply them in order; `seq` and `stream_id` travel beside them."""

ClientRequest: TypeAlias = AskUserRequest | ConfirmToolRequest | ElicitationRequest
"""A request that `respond_to_client_request` answers."""

McpTransport: TypeAlias = McpStdio | McpHttp
"""How Codex reaches an MCP server."""

Notification: TypeAlias = SnapshotNotification | EventNotification
"""What `subscribe` delivers: at most one snapshot, first, and then events."""

Part: TypeAlias = TextPart | ReasoningPart | StatusPart | QuestionPart | AttachmentPart | MediaPart | ToolPart
"""A piece of a message."""

PromptInput: TypeAlias = ImageInput | AudioInput | MentionInput
"""One more piece of a prompt."""

PromptPart: TypeAlias = PromptText | PromptMention
"""One piece of a prompt's `content`."""

RealtimeTransport: TypeAlias = WebsocketRealtimeTransport | WebRtcTransport
"""How a realtime session's audio travels."""

RequestedPermission: TypeAlias = FilesystemPermission | NetworkPermission
"""Access that an approval would grant."""

ReviewTarget: TypeAlias = UncommittedChangesReviewTarget | BaseBranchReview | CommitReview | CustomReview
"""What a review looks at."""

ThreadStatus: TypeAlias = NotLoadedThreadStatus | IdleThreadStatus | SystemErrorThreadStatus | ActiveThread
"""The server's own view of a conversation."""

ToolContent: TypeAlias = ToolText | ToolImage
"""A piece of a tool's result."""

TransportOptions: TypeAlias = StdioTransport | UnixSocketTransport | WebSocketTransport
"""The way to the server."""

KnownEvent: TypeAlias = (
    SurfaceStatusChangedEvent
    | SurfaceSettingsChangedEvent
    | SurfaceDiagnosticEvent
    | SurfaceResynchronizedEvent
    | AuthenticationChangedEvent
    | CatalogModelsChangedEvent
    | CatalogSkillsChangedEvent
    | CatalogPluginsChangedEvent
    | CatalogPermissionsChangedEvent
    | RateLimitsChangedEvent
    | RemoteControlStatusChangedEvent
    | ConversationSelectedEvent
    | ConversationSummaryUpsertedEvent
    | ConversationSummaryRemovedEvent
    | ConversationHistoryReplacedEvent
    | ConversationHistoryPrependedEvent
    | ConversationHistoryStateChangedEvent
    | ConversationActivityChangedEvent
    | ConversationSettingsChangedEvent
    | ConversationGoalChangedEvent
    | ConversationContextUsageChangedEvent
    | ConversationExecutionUsageChangedEvent
    | ConversationSkillsChangedEvent
    | ConversationPermissionsChangedEvent
    | ConversationDiffUpdatedEvent
    | ConversationQueueChangedEvent
    | ConversationResynchronizedEvent
    | TurnStartedEvent
    | TurnCompletedEvent
    | TurnErrorEvent
    | TurnModelReroutedEvent
    | MessageAppendedEvent
    | MessageDeltaEvent
    | MessageUpdatedEvent
    | ToolStartedEvent
    | ToolUpdatedEvent
    | ToolCompletedEvent
    | FileActivityEvent
    | PlanDeltaEvent
    | PlanCompletedEvent
    | PlanUpdatedEvent
    | ContextCompactionStartedEvent
    | ContextCompactionCompletedEvent
    | SubagentToolCallChangedEvent
    | SubagentActivityEvent
    | ApprovalRequestedEvent
    | ApprovalResolvedEvent
    | ClientRequestRequestedEvent
    | ClientRequestResolvedEvent
    | ConversationDiagnosticEvent
    | ConversationPromptUnconfirmedEvent
    | HookStartedEvent
    | HookCompletedEvent
    | AutoReviewStartedEvent
    | AutoReviewCompletedEvent
    | McpServerStateChangedEvent
    | McpServerLoginCompletedEvent
    | ConversationSubagentRequestsChangedEvent
    | ReasoningDeltaEvent
    | TerminalInputEvent
    | TurnHookPromptedEvent
    | TurnToolOutputReceivedEvent
    | TurnSleepChangedEvent
    | WindowsSandboxStatusChangedEvent
    | TurnRetryScheduledEvent
    | TurnRetryCancelledEvent
    | RealtimeStartedEvent
    | RealtimeItemAddedEvent
    | RealtimeItemStartedEvent
    | RealtimeItemCompletedEvent
    | RealtimeItemTranscriptDeltaEvent
    | RealtimeTranscriptDeltaEvent
    | RealtimeTranscriptCompletedEvent
    | RealtimeAudioDeltaEvent
    | RealtimeSdpEvent
    | RealtimeErrorEvent
    | RealtimeClosedEvent
)
"""The events of this release."""

ConversationEvent: TypeAlias = (
    ConversationSummaryUpsertedEvent
    | ConversationSummaryRemovedEvent
    | ConversationHistoryReplacedEvent
    | ConversationHistoryPrependedEvent
    | ConversationHistoryStateChangedEvent
    | ConversationActivityChangedEvent
    | ConversationSettingsChangedEvent
    | ConversationGoalChangedEvent
    | ConversationContextUsageChangedEvent
    | ConversationExecutionUsageChangedEvent
    | ConversationSkillsChangedEvent
    | ConversationPermissionsChangedEvent
    | ConversationDiffUpdatedEvent
    | ConversationQueueChangedEvent
    | ConversationResynchronizedEvent
    | TurnStartedEvent
    | TurnCompletedEvent
    | TurnErrorEvent
    | TurnModelReroutedEvent
    | MessageAppendedEvent
    | MessageDeltaEvent
    | MessageUpdatedEvent
    | ToolStartedEvent
    | ToolUpdatedEvent
    | ToolCompletedEvent
    | FileActivityEvent
    | PlanDeltaEvent
    | PlanCompletedEvent
    | PlanUpdatedEvent
    | ContextCompactionStartedEvent
    | ContextCompactionCompletedEvent
    | SubagentToolCallChangedEvent
    | SubagentActivityEvent
    | ApprovalRequestedEvent
    | ApprovalResolvedEvent
    | ClientRequestRequestedEvent
    | ClientRequestResolvedEvent
    | ConversationDiagnosticEvent
    | ConversationPromptUnconfirmedEvent
    | HookStartedEvent
    | HookCompletedEvent
    | AutoReviewStartedEvent
    | AutoReviewCompletedEvent
    | McpServerStateChangedEvent
    | ConversationSubagentRequestsChangedEvent
    | ReasoningDeltaEvent
    | TerminalInputEvent
    | TurnHookPromptedEvent
    | TurnToolOutputReceivedEvent
    | TurnSleepChangedEvent
    | TurnRetryScheduledEvent
    | TurnRetryCancelledEvent
    | RealtimeStartedEvent
    | RealtimeItemAddedEvent
    | RealtimeItemStartedEvent
    | RealtimeItemCompletedEvent
    | RealtimeItemTranscriptDeltaEvent
    | RealtimeTranscriptDeltaEvent
    | RealtimeTranscriptCompletedEvent
    | RealtimeAudioDeltaEvent
    | RealtimeSdpEvent
    | RealtimeErrorEvent
    | RealtimeClosedEvent
)
"""The events that belong to a conversation."""

SubagentEvent: TypeAlias = SubagentToolCallChangedEvent | SubagentActivityEvent
"""What a conversation does with its sub-agents."""

Event: TypeAlias = KnownEvent | UnknownEvent
"""Something that happened. Later releases add types."""

PYTHON_NAMES = {
    "allowInsecureToken": "allow_insecure_token",
    "apiKey": "api_key",
    "approvalId": "approval_id",
    "approvalMode": "approval_mode",
    "approvalPreset": "approval_preset",
    "autoSelectFirstConversation": "auto_select_first_conversation",
    "baseInstructions": "base_instructions",
    "bearerToken": "bearer_token",
    "caCertificate": "ca_certificate",
    "catalogIcons": "catalog_icons",
    "checkpointStore": "checkpoint_store",
    "clientId": "client_id",
    "clientInfo": "client_info",
    "codexHome": "codex_home",
    "configOverrides": "config_overrides",
    "contentByReference": "content_by_reference",
    "contentId": "content_id",
    "conversationDefaults": "conversation_defaults",
    "conversationId": "conversation_id",
    "conversationLimit": "conversation_limit",
    "creditId": "credit_id",
    "deferLoading": "defer_loading",
    "delayMs": "delay_ms",
    "developerInstructions": "developer_instructions",
    "dryRun": "dry_run",
    "enabledTools": "enabled_tools",
    "envVars": "env_vars",
    "environmentId": "environment_id",
    "excludeResetCreditDetails": "exclude_reset_credit_details",
    "executableDiscovery": "executable_discovery",
    "extensionContext": "extension_context",
    "extraParams": "extra_params",
    "fileId": "file_id",
    "flushTranscriptTailOnSessionEnd": "flush_transcript_tail_on_session_end",
    "forceReload": "force_reload",
    "groupId": "group_id",
    "historyItemsView": "history_items_view",
    "hookTimeoutMs": "hook_timeout_ms",
    "idempotencyKey": "idempotency_key",
    "imageUrl": "image_url",
    "includeHidden": "include_hidden",
    "includeStartupContext": "include_startup_context",
    "inputMethod": "input_method",
    "inputSchema": "input_schema",
    "itemId": "item_id",
    "itemIds": "item_ids",
    "keepCommands": "keep_commands",
    "loadingStrategy": "loading_strategy",
    "loginId": "login_id",
    "manualCode": "manual_code",
    "manualPairingCode": "manual_pairing_code",
    "markdownImages": "markdown_images",
    "maxBytes": "max_bytes",
    "maxDiagnosticBufferChars": "max_diagnostic_buffer_chars",
    "maxFrameBytes": "max_frame_bytes",
    "maxLagBytes": "max_lag_bytes",
    "maxOutputLineChars": "max_output_line_chars",
    "maxRetries": "max_retries",
    "maxTokens": "max_tokens",
    "maxWaitMs": "max_wait_ms",
    "mcpElicitation": "mcp_elicitation",
    "mcpServers": "mcp_servers",
    "mimeType": "mime_type",
    "modelId": "model_id",
    "modelProviders": "model_providers",
    "numChannels": "num_channels",
    "oldestFirst": "oldest_first",
    "outputModality": "output_modality",
    "outputSchema": "output_schema",
    "packageBinary": "package_binary",
    "pairingCode": "pairing_code",
    "parentConversationId": "parent_conversation_id",
    "permissionMode": "permission_mode",
    "planMode": "plan_mode",
    "previewUrl": "preview_url",
    "queuedId": "queued_id",
    "reasoningEffort": "reasoning_effort",
    "reasoningSummary": "reasoning_summary",
    "reconnectAttempts": "reconnect_attempts",
    "reconnectDelayMs": "reconnect_delay_ms",
    "releaseIdleAfterMs": "release_idle_after_ms",
    "replayBytes": "replay_bytes",
    "requestTimeoutMs": "request_timeout_ms",
    "restoreFiles": "restore_files",
    "sampleRate": "sample_rate",
    "samplesPerChannel": "samples_per_channel",
    "saveRule": "save_rule",
    "searchTerm": "search_term",
    "serviceTier": "service_tier",
    "shellTimeoutMs": "shell_timeout_ms",
    "shutdownTimeoutMs": "shutdown_timeout_ms",
    "socketPath": "socket_path",
    "sortBy": "sort_by",
    "startupTimeoutMs": "startup_timeout_ms",
    "stopTurn": "stop_turn",
    "streamId": "stream_id",
    "streamReasoning": "stream_reasoning",
    "threadSource": "thread_source",
    "timeoutMs": "timeout_ms",
    "tokenBudget": "token_budget",
    "toolApprovalMode": "tool_approval_mode",
    "toolTimeoutMs": "tool_timeout_ms",
    "trustProject": "trust_project",
    "turnId": "turn_id",
    "useConfiguredAccess": "use_configured_access",
    "useConfiguredModelProvider": "use_configured_model_provider",
    "writableRoots": "writable_roots",
}
