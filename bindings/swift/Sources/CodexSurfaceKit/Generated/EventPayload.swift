// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import Foundation

/// An event's type and content.
public enum EventPayload: Hashable, Sendable {
    /// `surface.statusChanged`. Connecting began, succeeded or failed, the link dropped, or the surface closed.
    indirect case surfaceStatusChanged(StatusChanged)
    /// `surface.settingsChanged`. A conversation's settings changed or, for the surface, those of the next
    /// conversation.
    indirect case surfaceSettingsChanged(SettingsChanged)
    /// `surface.diagnostic`. The server warned of something, or sent something that was skipped. Rate-limited and free
    /// of secrets.
    indirect case surfaceDiagnostic(Diagnostic)
    /// `surface.resynchronized`. This subscriber fell too far behind and missed events; the snapshot replaces what it
    /// knows.
    indirect case surfaceResynchronized(Resynchronized)
    /// `authentication.changed`. The account is being read or was read, or a sign-in moved a step.
    indirect case authenticationChanged(AuthenticationChanged)
    /// `catalog.modelsChanged`. The model catalog is loading, has loaded or failed to.
    indirect case catalogModelsChanged(ModelsChanged)
    /// `catalog.skillsChanged`. The skills of a directory are loading, have loaded or failed to.
    indirect case catalogSkillsChanged(SkillsChanged)
    /// `catalog.pluginsChanged`. The plugin catalog is loading, has loaded or failed to.
    indirect case catalogPluginsChanged(PluginsChanged)
    /// `catalog.permissionsChanged`. The access on offer in a directory was read.
    indirect case catalogPermissionsChanged(PermissionsChanged)
    /// `rateLimits.changed`. The usage limits were read, or the server updated them.
    indirect case rateLimitsChanged(RateLimitsChanged)
    /// `remoteControl.statusChanged`. The remote-control link changed. Snapshots do not hold it.
    indirect case remoteControlStatusChanged(RemoteControlStatusChanged)
    /// `conversation.selected`. Another conversation is selected. Handles do not receive this event.
    indirect case conversationSelected(Selected)
    /// `conversation.summaryUpserted`. A conversation joined the list, or its summary changed.
    indirect case conversationSummaryUpserted(SummaryUpserted)
    /// `conversation.summaryRemoved`. A conversation left the list, and its loaded state is gone.
    indirect case conversationSummaryRemoved(SummaryRemoved)
    /// `conversation.historyReplaced`. The whole transcript was replaced.
    indirect case conversationHistoryReplaced(HistoryReplaced)
    /// `conversation.historyPrepended`. Older messages go in front of the transcript. It holds only new ones, never the
    /// whole.
    indirect case conversationHistoryPrepended(HistoryPrepended)
    /// `conversation.historyStateChanged`. Loading or paging began, ended or failed, whether or not it found messages.
    indirect case conversationHistoryStateChanged(HistoryStateChanged)
    /// `conversation.activityChanged`. The conversation became busy or free. Free does not mean that its turn
    /// succeeded.
    indirect case conversationActivityChanged(ActivityChanged)
    /// `conversation.settingsChanged`. A conversation's settings changed or, for the surface, those of the next
    /// conversation.
    indirect case conversationSettingsChanged(SettingsChanged)
    /// `conversation.goalChanged`. The goal was set, moved on or was cleared.
    indirect case conversationGoalChanged(GoalChanged)
    /// `conversation.contextUsageChanged`. A model request ended, and the totals grew.
    indirect case conversationContextUsageChanged(ContextUsageChanged)
    /// `conversation.executionUsageChanged`. A model request ended, and the turn's usage grew.
    indirect case conversationExecutionUsageChanged(ExecutionUsageChanged)
    /// `conversation.skillsChanged`. The skills of a directory are loading, have loaded or failed to.
    indirect case conversationSkillsChanged(SkillsChanged)
    /// `conversation.permissionsChanged`. The access on offer in a directory was read.
    indirect case conversationPermissionsChanged(PermissionsChanged)
    /// `conversation.diffUpdated`. The running turn patched files.
    indirect case conversationDiffUpdated(DiffUpdated)
    /// `conversation.queueChanged`. A prompt joined or left the queue, or was edited.
    indirect case conversationQueueChanged(QueueChanged)
    /// `conversation.resynchronized`. This subscriber fell too far behind and missed events; the snapshot replaces what
    /// it knows.
    indirect case conversationResynchronized(Resynchronized)
    /// `turn.started`. A turn began. It opens an empty assistant message with no `message.appended`.
    indirect case turnStarted(TurnStarted)
    /// `turn.completed`. A turn ended. It is sent once, and only when the server confirms the outcome.
    indirect case turnCompleted(TurnCompleted)
    /// `turn.error`. A turn met an error. `turn.completed` still follows.
    indirect case turnError(TurnErrored)
    /// `turn.modelRerouted`. The server gave the turn to another model.
    indirect case turnModelRerouted(ModelRerouted)
    /// `message.appended`. A message joined the transcript. A local prompt appears at once, with no turn yet.
    indirect case messageAppended(MessageAppended)
    /// `message.delta`. Assistant text grew.
    case messageDelta(MessageDelta)
    /// `message.updated`. A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a
    /// phase arrived.
    indirect case messageUpdated(MessageUpdated)
    /// `tool.started`. A tool call began, or waits for an answer or consent.
    indirect case toolStarted(ToolStarted)
    /// `tool.updated`. A tool call wrote output or made progress.
    indirect case toolUpdated(ToolUpdated)
    /// `tool.completed`. A tool call ended, well or not.
    indirect case toolCompleted(ToolCompleted)
    /// `file.activity`. A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends
    /// none.
    indirect case fileActivity(FileActivity)
    /// `plan.delta`. The plan document grew.
    indirect case planDelta(PlanDelta)
    /// `plan.completed`. The plan document is final.
    indirect case planCompleted(PlanCompleted)
    /// `plan.updated`. The agent's list of steps changed.
    indirect case planUpdated(PlanUpdated)
    /// `context.compactionStarted`. The server began to compact the context.
    indirect case contextCompactionStarted(CompactionStarted)
    /// `context.compactionCompleted`. The context is compacted.
    indirect case contextCompactionCompleted(CompactionCompleted)
    /// `subagent.toolCallChanged`. An operation on sub-agents began or ended.
    indirect case subagentToolCallChanged(SubagentToolCallChanged)
    /// `subagent.activity`. A sub-agent started, was spoken to, was stopped or finished.
    indirect case subagentActivity(SubagentActivityChanged)
    /// `approval.requested`. The agent waits for `resolveApproval`.
    indirect case approvalRequested(ApprovalRequested)
    /// `approval.resolved`. An approval is no longer pending. It is sent once for each.
    indirect case approvalResolved(ApprovalResolved)
    /// `clientRequest.requested`. A question or confirmation waits for `respondToClientRequest`.
    indirect case clientRequestRequested(ClientRequestRequested)
    /// `clientRequest.resolved`. A question or confirmation is no longer pending. It is sent once for each.
    indirect case clientRequestResolved(ClientRequestResolved)
    /// `conversation.diagnostic`. The server warned of something, or sent something that was skipped. Rate-limited and
    /// free of secrets.
    indirect case conversationDiagnostic(Diagnostic)
    /// `conversation.promptUnconfirmed`. A prompt may not have reached the server, and is not sent again. Its message
    /// gains `metadata.unconfirmed`.
    indirect case conversationPromptUnconfirmed(PromptUnconfirmed)
    /// `hook.started`. One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it.
    indirect case hookStarted(HookRunChanged)
    /// `hook.completed`. One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it.
    indirect case hookCompleted(HookRunChanged)
    /// `autoReview.started`. The automatic reviewer took up a request in the host's place, or gave its verdict.
    /// Snapshots do not hold it.
    indirect case autoReviewStarted(AutoReviewChanged)
    /// `autoReview.completed`. The automatic reviewer took up a request in the host's place, or gave its verdict.
    /// Snapshots do not hold it.
    indirect case autoReviewCompleted(AutoReviewChanged)
    /// `mcpServer.stateChanged`. One of the conversation's MCP servers is starting, is ready or failed. Snapshots do
    /// not hold it.
    indirect case mcpServerStateChanged(McpServerStateChanged)
    /// `mcpServer.loginCompleted`. A sign-in to an MCP server ended.
    indirect case mcpServerLoginCompleted(McpLoginCompleted)
    /// `conversation.subagentRequestsChanged`. A sub-agent under this conversation, at any depth, has a new request or
    /// one fewer.
    indirect case conversationSubagentRequestsChanged(SubagentRequestsChanged)
    /// `reasoning.delta`. A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still
    /// brings the whole.
    indirect case reasoningDelta(ReasoningDelta)
    /// `terminal.input`. The agent typed into a running command. The text joins the part's `command.terminalInput`.
    indirect case terminalInput(TerminalInput)
    /// `turn.hookPrompted`. Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It
    /// makes no message.
    indirect case turnHookPrompted(HookPrompted)
    /// `turn.toolOutputReceived`. The turn was given a tool's output that answers no call of the model's. It makes no
    /// message.
    indirect case turnToolOutputReceived(ToolOutputReceived)
    /// `turn.sleepChanged`. The agent began or ended a pause. It makes no message.
    indirect case turnSleepChanged(SleepChanged)
    /// `windowsSandbox.statusChanged`. The state of the sandbox on Windows. Snapshots do not hold it.
    indirect case windowsSandboxStatusChanged(WindowsSandbox)
    /// `turn.retryScheduled`. A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn
    /// is the one that failed.
    indirect case turnRetryScheduled(RetryScheduled)
    /// `turn.retryCancelled`. The retry that was scheduled last will start no turn.
    indirect case turnRetryCancelled(RetryCancelled)
    /// `realtime.started`. A realtime session has begun. Experimental.
    indirect case realtimeStarted(RealtimeStarted)
    /// `realtime.itemAdded`. An item of a realtime session. Experimental.
    indirect case realtimeItemAdded(RealtimeItemChanged)
    /// `realtime.itemStarted`. An item of a realtime session. Experimental.
    indirect case realtimeItemStarted(RealtimeItemChanged)
    /// `realtime.itemCompleted`. An item of a realtime session. Experimental.
    indirect case realtimeItemCompleted(RealtimeItemChanged)
    /// `realtime.itemTranscriptDelta`. More of the text of a realtime item. It repeats what `realtime.transcriptDelta`
    /// says. Experimental.
    indirect case realtimeItemTranscriptDelta(RealtimeItemTranscriptDelta)
    /// `realtime.transcriptDelta`. More of what is being said. Experimental.
    indirect case realtimeTranscriptDelta(RealtimeTranscriptDelta)
    /// `realtime.transcriptCompleted`. All that was said in one go. Experimental.
    indirect case realtimeTranscriptCompleted(RealtimeTranscriptCompleted)
    /// `realtime.audioDelta`. More of the model's speech. In a replay it has no samples. Experimental.
    indirect case realtimeAudioDelta(RealtimeAudioDelta)
    /// `realtime.sdp`. The provider's answer to a WebRTC offer. Experimental.
    indirect case realtimeSdp(RealtimeSdp)
    /// `realtime.error`. A realtime session has met an error, or could not start. Experimental.
    indirect case realtimeError(RealtimeErrored)
    /// `realtime.closed`. A realtime session has ended. Experimental.
    indirect case realtimeClosed(RealtimeClosed)
    /// A type from a later release, read from a recording or a relay.
    indirect case unknown(type: String, payload: JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension EventPayload {
    init(type: String, in fields: FieldReader) throws {
        switch type {
        case "surface.statusChanged": self = .surfaceStatusChanged(try fields.required("payload"))
        case "surface.settingsChanged": self = .surfaceSettingsChanged(try fields.required("payload"))
        case "surface.diagnostic": self = .surfaceDiagnostic(try fields.required("payload"))
        case "surface.resynchronized": self = .surfaceResynchronized(try fields.required("payload"))
        case "authentication.changed": self = .authenticationChanged(try fields.required("payload"))
        case "catalog.modelsChanged": self = .catalogModelsChanged(try fields.required("payload"))
        case "catalog.skillsChanged": self = .catalogSkillsChanged(try fields.required("payload"))
        case "catalog.pluginsChanged": self = .catalogPluginsChanged(try fields.required("payload"))
        case "catalog.permissionsChanged": self = .catalogPermissionsChanged(try fields.required("payload"))
        case "rateLimits.changed": self = .rateLimitsChanged(try fields.required("payload"))
        case "remoteControl.statusChanged": self = .remoteControlStatusChanged(try fields.required("payload"))
        case "conversation.selected": self = .conversationSelected(try fields.required("payload"))
        case "conversation.summaryUpserted": self = .conversationSummaryUpserted(try fields.required("payload"))
        case "conversation.summaryRemoved": self = .conversationSummaryRemoved(try fields.required("payload"))
        case "conversation.historyReplaced": self = .conversationHistoryReplaced(try fields.required("payload"))
        case "conversation.historyPrepended": self = .conversationHistoryPrepended(try fields.required("payload"))
        case "conversation.historyStateChanged": self = .conversationHistoryStateChanged(try fields.required("payload"))
        case "conversation.activityChanged": self = .conversationActivityChanged(try fields.required("payload"))
        case "conversation.settingsChanged": self = .conversationSettingsChanged(try fields.required("payload"))
        case "conversation.goalChanged": self = .conversationGoalChanged(try fields.required("payload"))
        case "conversation.contextUsageChanged": self = .conversationContextUsageChanged(try fields.required("payload"))
        case "conversation.executionUsageChanged": self = .conversationExecutionUsageChanged(try fields.required("payload"))
        case "conversation.skillsChanged": self = .conversationSkillsChanged(try fields.required("payload"))
        case "conversation.permissionsChanged": self = .conversationPermissionsChanged(try fields.required("payload"))
        case "conversation.diffUpdated": self = .conversationDiffUpdated(try fields.required("payload"))
        case "conversation.queueChanged": self = .conversationQueueChanged(try fields.required("payload"))
        case "conversation.resynchronized": self = .conversationResynchronized(try fields.required("payload"))
        case "turn.started": self = .turnStarted(try fields.required("payload"))
        case "turn.completed": self = .turnCompleted(try fields.required("payload"))
        case "turn.error": self = .turnError(try fields.required("payload"))
        case "turn.modelRerouted": self = .turnModelRerouted(try fields.required("payload"))
        case "message.appended": self = .messageAppended(try fields.required("payload"))
        case "message.delta": self = .messageDelta(try fields.required("payload"))
        case "message.updated": self = .messageUpdated(try fields.required("payload"))
        case "tool.started": self = .toolStarted(try fields.required("payload"))
        case "tool.updated": self = .toolUpdated(try fields.required("payload"))
        case "tool.completed": self = .toolCompleted(try fields.required("payload"))
        case "file.activity": self = .fileActivity(try fields.required("payload"))
        case "plan.delta": self = .planDelta(try fields.required("payload"))
        case "plan.completed": self = .planCompleted(try fields.required("payload"))
        case "plan.updated": self = .planUpdated(try fields.required("payload"))
        case "context.compactionStarted": self = .contextCompactionStarted(try fields.required("payload"))
        case "context.compactionCompleted": self = .contextCompactionCompleted(try fields.required("payload"))
        case "subagent.toolCallChanged": self = .subagentToolCallChanged(try fields.required("payload"))
        case "subagent.activity": self = .subagentActivity(try fields.required("payload"))
        case "approval.requested": self = .approvalRequested(try fields.required("payload"))
        case "approval.resolved": self = .approvalResolved(try fields.required("payload"))
        case "clientRequest.requested": self = .clientRequestRequested(try fields.required("payload"))
        case "clientRequest.resolved": self = .clientRequestResolved(try fields.required("payload"))
        case "conversation.diagnostic": self = .conversationDiagnostic(try fields.required("payload"))
        case "conversation.promptUnconfirmed": self = .conversationPromptUnconfirmed(try fields.required("payload"))
        case "hook.started": self = .hookStarted(try fields.required("payload"))
        case "hook.completed": self = .hookCompleted(try fields.required("payload"))
        case "autoReview.started": self = .autoReviewStarted(try fields.required("payload"))
        case "autoReview.completed": self = .autoReviewCompleted(try fields.required("payload"))
        case "mcpServer.stateChanged": self = .mcpServerStateChanged(try fields.required("payload"))
        case "mcpServer.loginCompleted": self = .mcpServerLoginCompleted(try fields.required("payload"))
        case "conversation.subagentRequestsChanged": self = .conversationSubagentRequestsChanged(try fields.required("payload"))
        case "reasoning.delta": self = .reasoningDelta(try fields.required("payload"))
        case "terminal.input": self = .terminalInput(try fields.required("payload"))
        case "turn.hookPrompted": self = .turnHookPrompted(try fields.required("payload"))
        case "turn.toolOutputReceived": self = .turnToolOutputReceived(try fields.required("payload"))
        case "turn.sleepChanged": self = .turnSleepChanged(try fields.required("payload"))
        case "windowsSandbox.statusChanged": self = .windowsSandboxStatusChanged(try fields.required("payload"))
        case "turn.retryScheduled": self = .turnRetryScheduled(try fields.required("payload"))
        case "turn.retryCancelled": self = .turnRetryCancelled(try fields.required("payload"))
        case "realtime.started": self = .realtimeStarted(try fields.required("payload"))
        case "realtime.itemAdded": self = .realtimeItemAdded(try fields.required("payload"))
        case "realtime.itemStarted": self = .realtimeItemStarted(try fields.required("payload"))
        case "realtime.itemCompleted": self = .realtimeItemCompleted(try fields.required("payload"))
        case "realtime.itemTranscriptDelta": self = .realtimeItemTranscriptDelta(try fields.required("payload"))
        case "realtime.transcriptDelta": self = .realtimeTranscriptDelta(try fields.required("payload"))
        case "realtime.transcriptCompleted": self = .realtimeTranscriptCompleted(try fields.required("payload"))
        case "realtime.audioDelta": self = .realtimeAudioDelta(try fields.required("payload"))
        case "realtime.sdp": self = .realtimeSdp(try fields.required("payload"))
        case "realtime.error": self = .realtimeError(try fields.required("payload"))
        case "realtime.closed": self = .realtimeClosed(try fields.required("payload"))
        default: self = .unknown(type: type, payload: try fields.optional("payload") ?? .null)
        }
    }

    var type: String {
        switch self {
        case .surfaceStatusChanged: "surface.statusChanged"
        case .surfaceSettingsChanged: "surface.settingsChanged"
        case .surfaceDiagnostic: "surface.diagnostic"
        case .surfaceResynchronized: "surface.resynchronized"
        case .authenticationChanged: "authentication.changed"
        case .catalogModelsChanged: "catalog.modelsChanged"
        case .catalogSkillsChanged: "catalog.skillsChanged"
        case .catalogPluginsChanged: "catalog.pluginsChanged"
        case .catalogPermissionsChanged: "catalog.permissionsChanged"
        case .rateLimitsChanged: "rateLimits.changed"
        case .remoteControlStatusChanged: "remoteControl.statusChanged"
        case .conversationSelected: "conversation.selected"
        case .conversationSummaryUpserted: "conversation.summaryUpserted"
        case .conversationSummaryRemoved: "conversation.summaryRemoved"
        case .conversationHistoryReplaced: "conversation.historyReplaced"
        case .conversationHistoryPrepended: "conversation.historyPrepended"
        case .conversationHistoryStateChanged: "conversation.historyStateChanged"
        case .conversationActivityChanged: "conversation.activityChanged"
        case .conversationSettingsChanged: "conversation.settingsChanged"
        case .conversationGoalChanged: "conversation.goalChanged"
        case .conversationContextUsageChanged: "conversation.contextUsageChanged"
        case .conversationExecutionUsageChanged: "conversation.executionUsageChanged"
        case .conversationSkillsChanged: "conversation.skillsChanged"
        case .conversationPermissionsChanged: "conversation.permissionsChanged"
        case .conversationDiffUpdated: "conversation.diffUpdated"
        case .conversationQueueChanged: "conversation.queueChanged"
        case .conversationResynchronized: "conversation.resynchronized"
        case .turnStarted: "turn.started"
        case .turnCompleted: "turn.completed"
        case .turnError: "turn.error"
        case .turnModelRerouted: "turn.modelRerouted"
        case .messageAppended: "message.appended"
        case .messageDelta: "message.delta"
        case .messageUpdated: "message.updated"
        case .toolStarted: "tool.started"
        case .toolUpdated: "tool.updated"
        case .toolCompleted: "tool.completed"
        case .fileActivity: "file.activity"
        case .planDelta: "plan.delta"
        case .planCompleted: "plan.completed"
        case .planUpdated: "plan.updated"
        case .contextCompactionStarted: "context.compactionStarted"
        case .contextCompactionCompleted: "context.compactionCompleted"
        case .subagentToolCallChanged: "subagent.toolCallChanged"
        case .subagentActivity: "subagent.activity"
        case .approvalRequested: "approval.requested"
        case .approvalResolved: "approval.resolved"
        case .clientRequestRequested: "clientRequest.requested"
        case .clientRequestResolved: "clientRequest.resolved"
        case .conversationDiagnostic: "conversation.diagnostic"
        case .conversationPromptUnconfirmed: "conversation.promptUnconfirmed"
        case .hookStarted: "hook.started"
        case .hookCompleted: "hook.completed"
        case .autoReviewStarted: "autoReview.started"
        case .autoReviewCompleted: "autoReview.completed"
        case .mcpServerStateChanged: "mcpServer.stateChanged"
        case .mcpServerLoginCompleted: "mcpServer.loginCompleted"
        case .conversationSubagentRequestsChanged: "conversation.subagentRequestsChanged"
        case .reasoningDelta: "reasoning.delta"
        case .terminalInput: "terminal.input"
        case .turnHookPrompted: "turn.hookPrompted"
        case .turnToolOutputReceived: "turn.toolOutputReceived"
        case .turnSleepChanged: "turn.sleepChanged"
        case .windowsSandboxStatusChanged: "windowsSandbox.statusChanged"
        case .turnRetryScheduled: "turn.retryScheduled"
        case .turnRetryCancelled: "turn.retryCancelled"
        case .realtimeStarted: "realtime.started"
        case .realtimeItemAdded: "realtime.itemAdded"
        case .realtimeItemStarted: "realtime.itemStarted"
        case .realtimeItemCompleted: "realtime.itemCompleted"
        case .realtimeItemTranscriptDelta: "realtime.itemTranscriptDelta"
        case .realtimeTranscriptDelta: "realtime.transcriptDelta"
        case .realtimeTranscriptCompleted: "realtime.transcriptCompleted"
        case .realtimeAudioDelta: "realtime.audioDelta"
        case .realtimeSdp: "realtime.sdp"
        case .realtimeError: "realtime.error"
        case .realtimeClosed: "realtime.closed"
        case .unknown(let type, _): type
        case .reserved: ""
        }
    }

    var content: any Encodable {
        switch self {
        case .surfaceStatusChanged(let content): content
        case .surfaceSettingsChanged(let content): content
        case .surfaceDiagnostic(let content): content
        case .surfaceResynchronized(let content): content
        case .authenticationChanged(let content): content
        case .catalogModelsChanged(let content): content
        case .catalogSkillsChanged(let content): content
        case .catalogPluginsChanged(let content): content
        case .catalogPermissionsChanged(let content): content
        case .rateLimitsChanged(let content): content
        case .remoteControlStatusChanged(let content): content
        case .conversationSelected(let content): content
        case .conversationSummaryUpserted(let content): content
        case .conversationSummaryRemoved(let content): content
        case .conversationHistoryReplaced(let content): content
        case .conversationHistoryPrepended(let content): content
        case .conversationHistoryStateChanged(let content): content
        case .conversationActivityChanged(let content): content
        case .conversationSettingsChanged(let content): content
        case .conversationGoalChanged(let content): content
        case .conversationContextUsageChanged(let content): content
        case .conversationExecutionUsageChanged(let content): content
        case .conversationSkillsChanged(let content): content
        case .conversationPermissionsChanged(let content): content
        case .conversationDiffUpdated(let content): content
        case .conversationQueueChanged(let content): content
        case .conversationResynchronized(let content): content
        case .turnStarted(let content): content
        case .turnCompleted(let content): content
        case .turnError(let content): content
        case .turnModelRerouted(let content): content
        case .messageAppended(let content): content
        case .messageDelta(let content): content
        case .messageUpdated(let content): content
        case .toolStarted(let content): content
        case .toolUpdated(let content): content
        case .toolCompleted(let content): content
        case .fileActivity(let content): content
        case .planDelta(let content): content
        case .planCompleted(let content): content
        case .planUpdated(let content): content
        case .contextCompactionStarted(let content): content
        case .contextCompactionCompleted(let content): content
        case .subagentToolCallChanged(let content): content
        case .subagentActivity(let content): content
        case .approvalRequested(let content): content
        case .approvalResolved(let content): content
        case .clientRequestRequested(let content): content
        case .clientRequestResolved(let content): content
        case .conversationDiagnostic(let content): content
        case .conversationPromptUnconfirmed(let content): content
        case .hookStarted(let content): content
        case .hookCompleted(let content): content
        case .autoReviewStarted(let content): content
        case .autoReviewCompleted(let content): content
        case .mcpServerStateChanged(let content): content
        case .mcpServerLoginCompleted(let content): content
        case .conversationSubagentRequestsChanged(let content): content
        case .reasoningDelta(let content): content
        case .terminalInput(let content): content
        case .turnHookPrompted(let content): content
        case .turnToolOutputReceived(let content): content
        case .turnSleepChanged(let content): content
        case .windowsSandboxStatusChanged(let content): content
        case .turnRetryScheduled(let content): content
        case .turnRetryCancelled(let content): content
        case .realtimeStarted(let content): content
        case .realtimeItemAdded(let content): content
        case .realtimeItemStarted(let content): content
        case .realtimeItemCompleted(let content): content
        case .realtimeItemTranscriptDelta(let content): content
        case .realtimeTranscriptDelta(let content): content
        case .realtimeTranscriptCompleted(let content): content
        case .realtimeAudioDelta(let content): content
        case .realtimeSdp(let content): content
        case .realtimeError(let content): content
        case .realtimeClosed(let content): content
        case .unknown(_, let content): content
        case .reserved: JSONValue.null
        }
    }
}
