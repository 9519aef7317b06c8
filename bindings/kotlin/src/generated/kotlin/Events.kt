// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import java.time.Instant
import kotlinx.serialization.EncodeDefault
import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable

/** `surface.statusChanged`: Connecting began, succeeded or failed, the link dropped, or the surface closed. */
@Serializable
public data class SurfaceStatusChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: StatusChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "surface.statusChanged"
}

/** `surface.settingsChanged`: A conversation's settings changed or, for the surface, those of the next conversation. */
@Serializable
public data class SurfaceSettingsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: SettingsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "surface.settingsChanged"
}

/**
 * `surface.diagnostic`: The server warned of something, or sent something that was skipped. Rate-limited and free of
 * secrets.
 */
@Serializable
public data class SurfaceDiagnosticEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: Diagnostic,
) : CodexEvent {
    @EncodeDefault override val type: String = "surface.diagnostic"
}

/**
 * `surface.resynchronized`: This subscriber fell too far behind and missed events; the snapshot replaces what it knows.
 */
@Serializable
public data class SurfaceResynchronizedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: Resynchronized,
) : CodexEvent {
    @EncodeDefault override val type: String = "surface.resynchronized"
}

/** `authentication.changed`: The account is being read or was read, or a sign-in moved a step. */
@Serializable
public data class AuthenticationChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: AuthenticationChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "authentication.changed"
}

/** `catalog.modelsChanged`: The model catalog is loading, has loaded or failed to. */
@Serializable
public data class CatalogModelsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: ModelsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "catalog.modelsChanged"
}

/** `catalog.skillsChanged`: The skills of a directory are loading, have loaded or failed to. */
@Serializable
public data class CatalogSkillsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: SkillsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "catalog.skillsChanged"
}

/** `catalog.pluginsChanged`: The plugin catalog is loading, has loaded or failed to. */
@Serializable
public data class CatalogPluginsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: PluginsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "catalog.pluginsChanged"
}

/** `catalog.permissionsChanged`: The access on offer in a directory was read. */
@Serializable
public data class CatalogPermissionsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: PermissionsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "catalog.permissionsChanged"
}

/** `rateLimits.changed`: The usage limits were read, or the server updated them. */
@Serializable
public data class RateLimitsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: RateLimitsChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "rateLimits.changed"
}

/** `remoteControl.statusChanged`: The remote-control link changed. Snapshots do not hold it. */
@Serializable
public data class RemoteControlStatusChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: RemoteControlStatusChanged,
) : CodexEvent {
    @EncodeDefault override val type: String = "remoteControl.statusChanged"
}

/** `conversation.selected`: Another conversation is selected. Handles do not receive this event. */
@Serializable
public data class ConversationSelectedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: Selected,
) : CodexEvent {
    @EncodeDefault override val type: String = "conversation.selected"
}

/** `conversation.summaryUpserted`: A conversation joined the list, or its summary changed. */
@Serializable
public data class ConversationSummaryUpsertedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SummaryUpserted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.summaryUpserted"
}

/** `conversation.summaryRemoved`: A conversation left the list, and its loaded state is gone. */
@Serializable
public data class ConversationSummaryRemovedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SummaryRemoved,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.summaryRemoved"
}

/** `conversation.historyReplaced`: The whole transcript was replaced. */
@Serializable
public data class ConversationHistoryReplacedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HistoryReplaced,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.historyReplaced"
}

/**
 * `conversation.historyPrepended`: Older messages go in front of the transcript. It holds only new ones, never the
 * whole.
 */
@Serializable
public data class ConversationHistoryPrependedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HistoryPrepended,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.historyPrepended"
}

/** `conversation.historyStateChanged`: Loading or paging began, ended or failed, whether or not it found messages. */
@Serializable
public data class ConversationHistoryStateChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HistoryStateChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.historyStateChanged"
}

/** `conversation.activityChanged`: The conversation became busy or free. Free does not mean that its turn succeeded. */
@Serializable
public data class ConversationActivityChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ActivityChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.activityChanged"
}

/**
 * `conversation.settingsChanged`: A conversation's settings changed or, for the surface, those of the next
 * conversation.
 */
@Serializable
public data class ConversationSettingsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SettingsChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.settingsChanged"
}

/** `conversation.goalChanged`: The goal was set, moved on or was cleared. */
@Serializable
public data class ConversationGoalChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: GoalChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.goalChanged"
}

/** `conversation.contextUsageChanged`: A model request ended, and the totals grew. */
@Serializable
public data class ConversationContextUsageChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ContextUsageChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.contextUsageChanged"
}

/** `conversation.executionUsageChanged`: A model request ended, and the turn's usage grew. */
@Serializable
public data class ConversationExecutionUsageChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ExecutionUsageChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.executionUsageChanged"
}

/** `conversation.skillsChanged`: The skills of a directory are loading, have loaded or failed to. */
@Serializable
public data class ConversationSkillsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SkillsChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.skillsChanged"
}

/** `conversation.permissionsChanged`: The access on offer in a directory was read. */
@Serializable
public data class ConversationPermissionsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: PermissionsChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.permissionsChanged"
}

/** `conversation.diffUpdated`: The running turn patched files. */
@Serializable
public data class ConversationDiffUpdatedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: DiffUpdated,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.diffUpdated"
}

/** `conversation.queueChanged`: A prompt joined or left the queue, or was edited. */
@Serializable
public data class ConversationQueueChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: QueueChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.queueChanged"
}

/**
 * `conversation.resynchronized`: This subscriber fell too far behind and missed events; the snapshot replaces what it
 * knows.
 */
@Serializable
public data class ConversationResynchronizedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: Resynchronized,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.resynchronized"
}

/** `turn.started`: A turn began. It opens an empty assistant message with no `message.appended`. */
@Serializable
public data class TurnStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: TurnStarted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.started"
}

/** `turn.completed`: A turn ended. It is sent once, and only when the server confirms the outcome. */
@Serializable
public data class TurnCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: TurnCompleted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.completed"
}

/** `turn.error`: A turn met an error. `turn.completed` still follows. */
@Serializable
public data class TurnErrorEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: TurnErrored,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.error"
}

/** `turn.modelRerouted`: The server gave the turn to another model. */
@Serializable
public data class TurnModelReroutedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ModelRerouted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.modelRerouted"
}

/** `message.appended`: A message joined the transcript. A local prompt appears at once, with no turn yet. */
@Serializable
public data class MessageAppendedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: MessageAppended,
) : ConversationEvent {
    @EncodeDefault override val type: String = "message.appended"
}

/** `message.delta`: Assistant text grew. */
@Serializable
public data class MessageDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: MessageDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "message.delta"
}

/**
 * `message.updated`: A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase
 * arrived.
 */
@Serializable
public data class MessageUpdatedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: MessageUpdated,
) : ConversationEvent {
    @EncodeDefault override val type: String = "message.updated"
}

/** `tool.started`: A tool call began, or waits for an answer or consent. */
@Serializable
public data class ToolStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ToolStarted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "tool.started"
}

/** `tool.updated`: A tool call wrote output or made progress. */
@Serializable
public data class ToolUpdatedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ToolUpdated,
) : ConversationEvent {
    @EncodeDefault override val type: String = "tool.updated"
}

/** `tool.completed`: A tool call ended, well or not. */
@Serializable
public data class ToolCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ToolCompleted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "tool.completed"
}

/**
 * `file.activity`: A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends
 * none.
 */
@Serializable
public data class FileActivityEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: FileActivity,
) : ConversationEvent {
    @EncodeDefault override val type: String = "file.activity"
}

/** `plan.delta`: The plan document grew. */
@Serializable
public data class PlanDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: PlanDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "plan.delta"
}

/** `plan.completed`: The plan document is final. */
@Serializable
public data class PlanCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: PlanCompleted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "plan.completed"
}

/** `plan.updated`: The agent's list of steps changed. */
@Serializable
public data class PlanUpdatedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: PlanUpdated,
) : ConversationEvent {
    @EncodeDefault override val type: String = "plan.updated"
}

/** `context.compactionStarted`: The server began to compact the context. */
@Serializable
public data class ContextCompactionStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: CompactionStarted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "context.compactionStarted"
}

/** `context.compactionCompleted`: The context is compacted. */
@Serializable
public data class ContextCompactionCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: CompactionCompleted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "context.compactionCompleted"
}

/** `subagent.toolCallChanged`: An operation on sub-agents began or ended. */
@Serializable
public data class SubagentToolCallChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SubagentToolCallChanged,
) : SubagentEvent {
    @EncodeDefault override val type: String = "subagent.toolCallChanged"
}

/** `subagent.activity`: A sub-agent started, was spoken to, was stopped or finished. */
@Serializable
public data class SubagentActivityEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SubagentActivityChanged,
) : SubagentEvent {
    @EncodeDefault override val type: String = "subagent.activity"
}

/** `approval.requested`: The agent waits for `resolveApproval`. */
@Serializable
public data class ApprovalRequestedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ApprovalRequested,
) : ConversationEvent {
    @EncodeDefault override val type: String = "approval.requested"
}

/** `approval.resolved`: An approval is no longer pending. It is sent once for each. */
@Serializable
public data class ApprovalResolvedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ApprovalResolved,
) : ConversationEvent {
    @EncodeDefault override val type: String = "approval.resolved"
}

/** `clientRequest.requested`: A question or confirmation waits for `respondToClientRequest`. */
@Serializable
public data class ClientRequestRequestedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ClientRequestRequested,
) : ConversationEvent {
    @EncodeDefault override val type: String = "clientRequest.requested"
}

/** `clientRequest.resolved`: A question or confirmation is no longer pending. It is sent once for each. */
@Serializable
public data class ClientRequestResolvedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ClientRequestResolved,
) : ConversationEvent {
    @EncodeDefault override val type: String = "clientRequest.resolved"
}

/**
 * `conversation.diagnostic`: The server warned of something, or sent something that was skipped. Rate-limited and free
 * of secrets.
 */
@Serializable
public data class ConversationDiagnosticEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: Diagnostic,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.diagnostic"
}

/**
 * `conversation.promptUnconfirmed`: A prompt may not have reached the server, and is not sent again. Its message gains
 * `metadata.unconfirmed`.
 */
@Serializable
public data class ConversationPromptUnconfirmedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: PromptUnconfirmed,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.promptUnconfirmed"
}

/** `hook.started`: One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it. */
@Serializable
public data class HookStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HookRunChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "hook.started"
}

/** `hook.completed`: One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it. */
@Serializable
public data class HookCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HookRunChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "hook.completed"
}

/**
 * `autoReview.started`: The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do
 * not hold it.
 */
@Serializable
public data class AutoReviewStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: AutoReviewChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "autoReview.started"
}

/**
 * `autoReview.completed`: The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots
 * do not hold it.
 */
@Serializable
public data class AutoReviewCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: AutoReviewChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "autoReview.completed"
}

/**
 * `mcpServer.stateChanged`: One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not
 * hold it.
 */
@Serializable
public data class McpServerStateChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: McpServerStateChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "mcpServer.stateChanged"
}

/** `mcpServer.loginCompleted`: A sign-in to an MCP server ended. */
@Serializable
public data class McpServerLoginCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: McpLoginCompleted,
) : CodexEvent {
    @EncodeDefault override val type: String = "mcpServer.loginCompleted"
}

/**
 * `conversation.subagentRequestsChanged`: A sub-agent under this conversation, at any depth, has a new request or one
 * fewer.
 */
@Serializable
public data class ConversationSubagentRequestsChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SubagentRequestsChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "conversation.subagentRequestsChanged"
}

/**
 * `reasoning.delta`: A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still brings
 * the whole.
 */
@Serializable
public data class ReasoningDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ReasoningDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "reasoning.delta"
}

/** `terminal.input`: The agent typed into a running command. The text joins the part's `command.terminalInput`. */
@Serializable
public data class TerminalInputEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: TerminalInput,
) : ConversationEvent {
    @EncodeDefault override val type: String = "terminal.input"
}

/**
 * `turn.hookPrompted`: Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes
 * no message.
 */
@Serializable
public data class TurnHookPromptedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: HookPrompted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.hookPrompted"
}

/**
 * `turn.toolOutputReceived`: The turn was given a tool's output that answers no call of the model's. It makes no
 * message.
 */
@Serializable
public data class TurnToolOutputReceivedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: ToolOutputReceived,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.toolOutputReceived"
}

/** `turn.sleepChanged`: The agent began or ended a pause. It makes no message. */
@Serializable
public data class TurnSleepChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    override val turnId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: SleepChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.sleepChanged"
}

/** `windowsSandbox.statusChanged`: The state of the sandbox on Windows. Snapshots do not hold it. */
@Serializable
public data class WindowsSandboxStatusChangedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    public val payload: WindowsSandbox,
) : CodexEvent {
    @EncodeDefault override val type: String = "windowsSandbox.statusChanged"
}

/**
 * `turn.retryScheduled`: A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is
 * the one that failed.
 */
@Serializable
public data class TurnRetryScheduledEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RetryScheduled,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.retryScheduled"
}

/** `turn.retryCancelled`: The retry that was scheduled last will start no turn. */
@Serializable
public data class TurnRetryCancelledEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RetryCancelled,
) : ConversationEvent {
    @EncodeDefault override val type: String = "turn.retryCancelled"
}

/** `realtime.started`: A realtime session has begun. Experimental. */
@Serializable
public data class RealtimeStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeStarted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.started"
}

/** `realtime.itemAdded`: An item of a realtime session. Experimental. */
@Serializable
public data class RealtimeItemAddedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeItemChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.itemAdded"
}

/** `realtime.itemStarted`: An item of a realtime session. Experimental. */
@Serializable
public data class RealtimeItemStartedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeItemChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.itemStarted"
}

/** `realtime.itemCompleted`: An item of a realtime session. Experimental. */
@Serializable
public data class RealtimeItemCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeItemChanged,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.itemCompleted"
}

/**
 * `realtime.itemTranscriptDelta`: More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says.
 * Experimental.
 */
@Serializable
public data class RealtimeItemTranscriptDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeItemTranscriptDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.itemTranscriptDelta"
}

/** `realtime.transcriptDelta`: More of what is being said. Experimental. */
@Serializable
public data class RealtimeTranscriptDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeTranscriptDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.transcriptDelta"
}

/** `realtime.transcriptCompleted`: All that was said in one go. Experimental. */
@Serializable
public data class RealtimeTranscriptCompletedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeTranscriptCompleted,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.transcriptCompleted"
}

/** `realtime.audioDelta`: More of the model's speech. In a replay it has no samples. Experimental. */
@Serializable
public data class RealtimeAudioDeltaEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeAudioDelta,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.audioDelta"
}

/** `realtime.sdp`: The provider's answer to a WebRTC offer. Experimental. */
@Serializable
public data class RealtimeSdpEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeSdp,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.sdp"
}

/** `realtime.error`: A realtime session has met an error, or could not start. Experimental. */
@Serializable
public data class RealtimeErrorEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeErrored,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.error"
}

/** `realtime.closed`: A realtime session has ended. Experimental. */
@Serializable
public data class RealtimeClosedEvent(
    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
    override val conversationId: String,
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,
    public val payload: RealtimeClosed,
) : ConversationEvent {
    @EncodeDefault override val type: String = "realtime.closed"
}

internal fun eventSerializer(type: String): KSerializer<out CodexEvent>? =
    when (type) {
        "surface.statusChanged" -> SurfaceStatusChangedEvent.serializer()
        "surface.settingsChanged" -> SurfaceSettingsChangedEvent.serializer()
        "surface.diagnostic" -> SurfaceDiagnosticEvent.serializer()
        "surface.resynchronized" -> SurfaceResynchronizedEvent.serializer()
        "authentication.changed" -> AuthenticationChangedEvent.serializer()
        "catalog.modelsChanged" -> CatalogModelsChangedEvent.serializer()
        "catalog.skillsChanged" -> CatalogSkillsChangedEvent.serializer()
        "catalog.pluginsChanged" -> CatalogPluginsChangedEvent.serializer()
        "catalog.permissionsChanged" -> CatalogPermissionsChangedEvent.serializer()
        "rateLimits.changed" -> RateLimitsChangedEvent.serializer()
        "remoteControl.statusChanged" -> RemoteControlStatusChangedEvent.serializer()
        "conversation.selected" -> ConversationSelectedEvent.serializer()
        "conversation.summaryUpserted" -> ConversationSummaryUpsertedEvent.serializer()
        "conversation.summaryRemoved" -> ConversationSummaryRemovedEvent.serializer()
        "conversation.historyReplaced" -> ConversationHistoryReplacedEvent.serializer()
        "conversation.historyPrepended" -> ConversationHistoryPrependedEvent.serializer()
        "conversation.historyStateChanged" -> ConversationHistoryStateChangedEvent.serializer()
        "conversation.activityChanged" -> ConversationActivityChangedEvent.serializer()
        "conversation.settingsChanged" -> ConversationSettingsChangedEvent.serializer()
        "conversation.goalChanged" -> ConversationGoalChangedEvent.serializer()
        "conversation.contextUsageChanged" -> ConversationContextUsageChangedEvent.serializer()
        "conversation.executionUsageChanged" -> ConversationExecutionUsageChangedEvent.serializer()
        "conversation.skillsChanged" -> ConversationSkillsChangedEvent.serializer()
        "conversation.permissionsChanged" -> ConversationPermissionsChangedEvent.serializer()
        "conversation.diffUpdated" -> ConversationDiffUpdatedEvent.serializer()
        "conversation.queueChanged" -> ConversationQueueChangedEvent.serializer()
        "conversation.resynchronized" -> ConversationResynchronizedEvent.serializer()
        "turn.started" -> TurnStartedEvent.serializer()
        "turn.completed" -> TurnCompletedEvent.serializer()
        "turn.error" -> TurnErrorEvent.serializer()
        "turn.modelRerouted" -> TurnModelReroutedEvent.serializer()
        "message.appended" -> MessageAppendedEvent.serializer()
        "message.delta" -> MessageDeltaEvent.serializer()
        "message.updated" -> MessageUpdatedEvent.serializer()
        "tool.started" -> ToolStartedEvent.serializer()
        "tool.updated" -> ToolUpdatedEvent.serializer()
        "tool.completed" -> ToolCompletedEvent.serializer()
        "file.activity" -> FileActivityEvent.serializer()
        "plan.delta" -> PlanDeltaEvent.serializer()
        "plan.completed" -> PlanCompletedEvent.serializer()
        "plan.updated" -> PlanUpdatedEvent.serializer()
        "context.compactionStarted" -> ContextCompactionStartedEvent.serializer()
        "context.compactionCompleted" -> ContextCompactionCompletedEvent.serializer()
        "subagent.toolCallChanged" -> SubagentToolCallChangedEvent.serializer()
        "subagent.activity" -> SubagentActivityEvent.serializer()
        "approval.requested" -> ApprovalRequestedEvent.serializer()
        "approval.resolved" -> ApprovalResolvedEvent.serializer()
        "clientRequest.requested" -> ClientRequestRequestedEvent.serializer()
        "clientRequest.resolved" -> ClientRequestResolvedEvent.serializer()
        "conversation.diagnostic" -> ConversationDiagnosticEvent.serializer()
        "conversation.promptUnconfirmed" -> ConversationPromptUnconfirmedEvent.serializer()
        "hook.started" -> HookStartedEvent.serializer()
        "hook.completed" -> HookCompletedEvent.serializer()
        "autoReview.started" -> AutoReviewStartedEvent.serializer()
        "autoReview.completed" -> AutoReviewCompletedEvent.serializer()
        "mcpServer.stateChanged" -> McpServerStateChangedEvent.serializer()
        "mcpServer.loginCompleted" -> McpServerLoginCompletedEvent.serializer()
        "conversation.subagentRequestsChanged" -> ConversationSubagentRequestsChangedEvent.serializer()
        "reasoning.delta" -> ReasoningDeltaEvent.serializer()
        "terminal.input" -> TerminalInputEvent.serializer()
        "turn.hookPrompted" -> TurnHookPromptedEvent.serializer()
        "turn.toolOutputReceived" -> TurnToolOutputReceivedEvent.serializer()
        "turn.sleepChanged" -> TurnSleepChangedEvent.serializer()
        "windowsSandbox.statusChanged" -> WindowsSandboxStatusChangedEvent.serializer()
        "turn.retryScheduled" -> TurnRetryScheduledEvent.serializer()
        "turn.retryCancelled" -> TurnRetryCancelledEvent.serializer()
        "realtime.started" -> RealtimeStartedEvent.serializer()
        "realtime.itemAdded" -> RealtimeItemAddedEvent.serializer()
        "realtime.itemStarted" -> RealtimeItemStartedEvent.serializer()
        "realtime.itemCompleted" -> RealtimeItemCompletedEvent.serializer()
        "realtime.itemTranscriptDelta" -> RealtimeItemTranscriptDeltaEvent.serializer()
        "realtime.transcriptDelta" -> RealtimeTranscriptDeltaEvent.serializer()
        "realtime.transcriptCompleted" -> RealtimeTranscriptCompletedEvent.serializer()
        "realtime.audioDelta" -> RealtimeAudioDeltaEvent.serializer()
        "realtime.sdp" -> RealtimeSdpEvent.serializer()
        "realtime.error" -> RealtimeErrorEvent.serializer()
        "realtime.closed" -> RealtimeClosedEvent.serializer()
        else -> null
    }

internal fun payloadSerializer(type: String): KSerializer<out Any> =
    when (type) {
        "surface.statusChanged" -> StatusChanged.serializer()
        "surface.settingsChanged" -> SettingsChanged.serializer()
        "surface.diagnostic" -> Diagnostic.serializer()
        "surface.resynchronized" -> Resynchronized.serializer()
        "authentication.changed" -> AuthenticationChanged.serializer()
        "catalog.modelsChanged" -> ModelsChanged.serializer()
        "catalog.skillsChanged" -> SkillsChanged.serializer()
        "catalog.pluginsChanged" -> PluginsChanged.serializer()
        "catalog.permissionsChanged" -> PermissionsChanged.serializer()
        "rateLimits.changed" -> RateLimitsChanged.serializer()
        "remoteControl.statusChanged" -> RemoteControlStatusChanged.serializer()
        "conversation.selected" -> Selected.serializer()
        "conversation.summaryUpserted" -> SummaryUpserted.serializer()
        "conversation.summaryRemoved" -> SummaryRemoved.serializer()
        "conversation.historyReplaced" -> HistoryReplaced.serializer()
        "conversation.historyPrepended" -> HistoryPrepended.serializer()
        "conversation.historyStateChanged" -> HistoryStateChanged.serializer()
        "conversation.activityChanged" -> ActivityChanged.serializer()
        "conversation.settingsChanged" -> SettingsChanged.serializer()
        "conversation.goalChanged" -> GoalChanged.serializer()
        "conversation.contextUsageChanged" -> ContextUsageChanged.serializer()
        "conversation.executionUsageChanged" -> ExecutionUsageChanged.serializer()
        "conversation.skillsChanged" -> SkillsChanged.serializer()
        "conversation.permissionsChanged" -> PermissionsChanged.serializer()
        "conversation.diffUpdated" -> DiffUpdated.serializer()
        "conversation.queueChanged" -> QueueChanged.serializer()
        "conversation.resynchronized" -> Resynchronized.serializer()
        "turn.started" -> TurnStarted.serializer()
        "turn.completed" -> TurnCompleted.serializer()
        "turn.error" -> TurnErrored.serializer()
        "turn.modelRerouted" -> ModelRerouted.serializer()
        "message.appended" -> MessageAppended.serializer()
        "message.delta" -> MessageDelta.serializer()
        "message.updated" -> MessageUpdated.serializer()
        "tool.started" -> ToolStarted.serializer()
        "tool.updated" -> ToolUpdated.serializer()
        "tool.completed" -> ToolCompleted.serializer()
        "file.activity" -> FileActivity.serializer()
        "plan.delta" -> PlanDelta.serializer()
        "plan.completed" -> PlanCompleted.serializer()
        "plan.updated" -> PlanUpdated.serializer()
        "context.compactionStarted" -> CompactionStarted.serializer()
        "context.compactionCompleted" -> CompactionCompleted.serializer()
        "subagent.toolCallChanged" -> SubagentToolCallChanged.serializer()
        "subagent.activity" -> SubagentActivityChanged.serializer()
        "approval.requested" -> ApprovalRequested.serializer()
        "approval.resolved" -> ApprovalResolved.serializer()
        "clientRequest.requested" -> ClientRequestRequested.serializer()
        "clientRequest.resolved" -> ClientRequestResolved.serializer()
        "conversation.diagnostic" -> Diagnostic.serializer()
        "conversation.promptUnconfirmed" -> PromptUnconfirmed.serializer()
        "hook.started" -> HookRunChanged.serializer()
        "hook.completed" -> HookRunChanged.serializer()
        "autoReview.started" -> AutoReviewChanged.serializer()
        "autoReview.completed" -> AutoReviewChanged.serializer()
        "mcpServer.stateChanged" -> McpServerStateChanged.serializer()
        "mcpServer.loginCompleted" -> McpLoginCompleted.serializer()
        "conversation.subagentRequestsChanged" -> SubagentRequestsChanged.serializer()
        "reasoning.delta" -> ReasoningDelta.serializer()
        "terminal.input" -> TerminalInput.serializer()
        "turn.hookPrompted" -> HookPrompted.serializer()
        "turn.toolOutputReceived" -> ToolOutputReceived.serializer()
        "turn.sleepChanged" -> SleepChanged.serializer()
        "windowsSandbox.statusChanged" -> WindowsSandbox.serializer()
        "turn.retryScheduled" -> RetryScheduled.serializer()
        "turn.retryCancelled" -> RetryCancelled.serializer()
        "realtime.started" -> RealtimeStarted.serializer()
        "realtime.itemAdded" -> RealtimeItemChanged.serializer()
        "realtime.itemStarted" -> RealtimeItemChanged.serializer()
        "realtime.itemCompleted" -> RealtimeItemChanged.serializer()
        "realtime.itemTranscriptDelta" -> RealtimeItemTranscriptDelta.serializer()
        "realtime.transcriptDelta" -> RealtimeTranscriptDelta.serializer()
        "realtime.transcriptCompleted" -> RealtimeTranscriptCompleted.serializer()
        "realtime.audioDelta" -> RealtimeAudioDelta.serializer()
        "realtime.sdp" -> RealtimeSdp.serializer()
        "realtime.error" -> RealtimeErrored.serializer()
        "realtime.closed" -> RealtimeClosed.serializer()
        else -> error("the port gave a $type event")
    }

internal fun ListedEvent.toEvent(): CodexEvent =
    when (type) {
        "surface.statusChanged" -> SurfaceStatusChangedEvent(seq, occurredAt, origin, payload as StatusChanged)
        "surface.settingsChanged" -> SurfaceSettingsChangedEvent(seq, occurredAt, origin, payload as SettingsChanged)
        "surface.diagnostic" -> SurfaceDiagnosticEvent(seq, occurredAt, origin, payload as Diagnostic)
        "surface.resynchronized" -> SurfaceResynchronizedEvent(seq, occurredAt, origin, payload as Resynchronized)
        "authentication.changed" -> AuthenticationChangedEvent(seq, occurredAt, origin, payload as AuthenticationChanged)
        "catalog.modelsChanged" -> CatalogModelsChangedEvent(seq, occurredAt, origin, payload as ModelsChanged)
        "catalog.skillsChanged" -> CatalogSkillsChangedEvent(seq, occurredAt, origin, payload as SkillsChanged)
        "catalog.pluginsChanged" -> CatalogPluginsChangedEvent(seq, occurredAt, origin, payload as PluginsChanged)
        "catalog.permissionsChanged" -> CatalogPermissionsChangedEvent(seq, occurredAt, origin, payload as PermissionsChanged)
        "rateLimits.changed" -> RateLimitsChangedEvent(seq, occurredAt, origin, payload as RateLimitsChanged)
        "remoteControl.statusChanged" -> RemoteControlStatusChangedEvent(seq, occurredAt, origin, payload as RemoteControlStatusChanged)
        "conversation.selected" -> ConversationSelectedEvent(seq, occurredAt, origin, payload as Selected)
        "conversation.summaryUpserted" -> ConversationSummaryUpsertedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as SummaryUpserted)
        "conversation.summaryRemoved" -> ConversationSummaryRemovedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as SummaryRemoved)
        "conversation.historyReplaced" -> ConversationHistoryReplacedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as HistoryReplaced)
        "conversation.historyPrepended" -> ConversationHistoryPrependedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as HistoryPrepended)
        "conversation.historyStateChanged" -> ConversationHistoryStateChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as HistoryStateChanged)
        "conversation.activityChanged" -> ConversationActivityChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as ActivityChanged)
        "conversation.settingsChanged" -> ConversationSettingsChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as SettingsChanged)
        "conversation.goalChanged" -> ConversationGoalChangedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as GoalChanged)
        "conversation.contextUsageChanged" -> ConversationContextUsageChangedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ContextUsageChanged)
        "conversation.executionUsageChanged" -> ConversationExecutionUsageChangedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ExecutionUsageChanged)
        "conversation.skillsChanged" -> ConversationSkillsChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as SkillsChanged)
        "conversation.permissionsChanged" -> ConversationPermissionsChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as PermissionsChanged)
        "conversation.diffUpdated" -> ConversationDiffUpdatedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as DiffUpdated)
        "conversation.queueChanged" -> ConversationQueueChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as QueueChanged)
        "conversation.resynchronized" -> ConversationResynchronizedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as Resynchronized)
        "turn.started" -> TurnStartedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as TurnStarted)
        "turn.completed" -> TurnCompletedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as TurnCompleted)
        "turn.error" -> TurnErrorEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as TurnErrored)
        "turn.modelRerouted" -> TurnModelReroutedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ModelRerouted)
        "message.appended" -> MessageAppendedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as MessageAppended)
        "message.delta" -> MessageDeltaEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as MessageDelta)
        "message.updated" -> MessageUpdatedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as MessageUpdated)
        "tool.started" -> ToolStartedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ToolStarted)
        "tool.updated" -> ToolUpdatedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ToolUpdated)
        "tool.completed" -> ToolCompletedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ToolCompleted)
        "file.activity" -> FileActivityEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as FileActivity)
        "plan.delta" -> PlanDeltaEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as PlanDelta)
        "plan.completed" -> PlanCompletedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as PlanCompleted)
        "plan.updated" -> PlanUpdatedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as PlanUpdated)
        "context.compactionStarted" -> ContextCompactionStartedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as CompactionStarted)
        "context.compactionCompleted" -> ContextCompactionCompletedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as CompactionCompleted)
        "subagent.toolCallChanged" -> SubagentToolCallChangedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as SubagentToolCallChanged)
        "subagent.activity" -> SubagentActivityEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as SubagentActivityChanged)
        "approval.requested" -> ApprovalRequestedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as ApprovalRequested)
        "approval.resolved" -> ApprovalResolvedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as ApprovalResolved)
        "clientRequest.requested" -> ClientRequestRequestedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as ClientRequestRequested)
        "clientRequest.resolved" -> ClientRequestResolvedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as ClientRequestResolved)
        "conversation.diagnostic" -> ConversationDiagnosticEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as Diagnostic)
        "conversation.promptUnconfirmed" -> ConversationPromptUnconfirmedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as PromptUnconfirmed)
        "hook.started" -> HookStartedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as HookRunChanged)
        "hook.completed" -> HookCompletedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as HookRunChanged)
        "autoReview.started" -> AutoReviewStartedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as AutoReviewChanged)
        "autoReview.completed" -> AutoReviewCompletedEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as AutoReviewChanged)
        "mcpServer.stateChanged" -> McpServerStateChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as McpServerStateChanged)
        "mcpServer.loginCompleted" -> McpServerLoginCompletedEvent(seq, occurredAt, origin, payload as McpLoginCompleted)
        "conversation.subagentRequestsChanged" -> ConversationSubagentRequestsChangedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as SubagentRequestsChanged)
        "reasoning.delta" -> ReasoningDeltaEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ReasoningDelta)
        "terminal.input" -> TerminalInputEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as TerminalInput)
        "turn.hookPrompted" -> TurnHookPromptedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as HookPrompted)
        "turn.toolOutputReceived" -> TurnToolOutputReceivedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as ToolOutputReceived)
        "turn.sleepChanged" -> TurnSleepChangedEvent(seq, occurredAt, origin, conversationId, checkNotNull(turnId), prevSeq, payload as SleepChanged)
        "windowsSandbox.statusChanged" -> WindowsSandboxStatusChangedEvent(seq, occurredAt, origin, payload as WindowsSandbox)
        "turn.retryScheduled" -> TurnRetryScheduledEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as RetryScheduled)
        "turn.retryCancelled" -> TurnRetryCancelledEvent(seq, occurredAt, origin, conversationId, turnId, prevSeq, payload as RetryCancelled)
        "realtime.started" -> RealtimeStartedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeStarted)
        "realtime.itemAdded" -> RealtimeItemAddedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeItemChanged)
        "realtime.itemStarted" -> RealtimeItemStartedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeItemChanged)
        "realtime.itemCompleted" -> RealtimeItemCompletedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeItemChanged)
        "realtime.itemTranscriptDelta" -> RealtimeItemTranscriptDeltaEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeItemTranscriptDelta)
        "realtime.transcriptDelta" -> RealtimeTranscriptDeltaEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeTranscriptDelta)
        "realtime.transcriptCompleted" -> RealtimeTranscriptCompletedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeTranscriptCompleted)
        "realtime.audioDelta" -> RealtimeAudioDeltaEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeAudioDelta)
        "realtime.sdp" -> RealtimeSdpEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeSdp)
        "realtime.error" -> RealtimeErrorEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeErrored)
        "realtime.closed" -> RealtimeClosedEvent(seq, occurredAt, origin, conversationId, prevSeq, payload as RealtimeClosed)
        else -> error("the port gave a $type event")
    }
