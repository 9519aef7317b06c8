// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import type {
  CodexConversationHistoryState,
  CodexConversationSummary,
  CodexSurfaceApproval,
  CodexSurfaceApprovalDecision,
  CodexSurfaceApprovalOptions,
  CodexSurfaceApprovalPreset,
  CodexSurfaceApprovalScope,
  CodexSurfaceAuthentication,
  CodexSurfaceAutoReview,
  CodexSurfaceCatalogStatus,
  CodexSurfaceClientRequest,
  CodexSurfaceClientRequestResponse,
  CodexSurfaceContextUsage,
  CodexSurfaceConversationAccess,
  CodexSurfaceDiagnosticLevel,
  CodexSurfaceEventOrigin,
  CodexSurfaceExecutionUsage,
  CodexSurfaceFileAction,
  CodexSurfaceGoal,
  CodexSurfaceHistoryReason,
  CodexSurfaceHookPromptFragment,
  CodexSurfaceHookRun,
  CodexSurfaceInterruption,
  CodexSurfaceKeptRun,
  CodexSurfaceLifecycle,
  CodexSurfaceMcpServerState,
  CodexSurfaceModel,
  CodexSurfacePermissionProfile,
  CodexSurfacePhase,
  CodexSurfacePlanStep,
  CodexSurfacePlugin,
  CodexSurfacePrependedState,
  CodexSurfaceQueuedPrompt,
  CodexSurfaceRateLimits,
  CodexSurfaceRealtimeAudio,
  CodexSurfaceRemoteControlStatus,
  CodexSurfaceRemovalReason,
  CodexSurfaceReplacedState,
  CodexSurfaceResolution,
  CodexSurfaceSkill,
  CodexSurfaceSnapshot,
  CodexSurfaceStatus,
  CodexSurfaceSubagentActivity,
  CodexSurfaceSubagentToolCall,
  CodexSurfaceSummaryReason,
  CodexSurfaceThreadStatus,
  CodexSurfaceToolStatus,
  CodexSurfaceTurnError,
  CodexSurfaceTurnErrorKind,
  CodexSurfaceTurnGitDiff,
  CodexSurfaceTurnStatus,
  CodexSurfaceWindowsSandboxStatus,
  SendCodexMessageOptions,
  SurfaceMessage,
  SurfaceMessageToolPart,
  SurfaceMessageToolPartUpdate,
} from './types.js';

/** What every event carries. */
export interface CodexSurfaceEventEnvelope {
  /** Counts a surface's events from 1, across reconnects. One conversation's events skip numbers. */
  seq: number;
  /** When it was emitted, as ISO 8601 in UTC. */
  occurredAt: string;
  /** What caused it. */
  origin: CodexSurfaceEventOrigin;
}

/** What every event of a conversation carries. */
export interface CodexConversationEventEnvelope extends CodexSurfaceEventEnvelope {
  /** The conversation that it belongs to. */
  conversationId: string;
  /** The `seq` of that conversation's previous event, or 0. A recording may lack it. */
  prevSeq?: number;
}

/** Connecting began, succeeded or failed, the link dropped, or the surface closed. */
export interface CodexSurfaceStatusChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'surface.statusChanged';
  payload: {
    /** The new status. */
    status: CodexSurfaceStatus;
    /** The cause, when the status is `error`. */
    error: string | null;
  };
}

/** A conversation's settings changed or, for the surface, those of the next conversation. */
export interface CodexSurfaceSettingsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'surface.settingsChanged';
  payload: {
    /** The preset whose way of asking it has, if any. Raw modes may give it another sandbox. */
    approvalPreset: CodexSurfaceApprovalPreset | null;
    /** The model. */
    selectedModelId: string | null;
    /** The reasoning effort. */
    selectedReasoningEffort: string | null;
    /** The service tier. */
    selectedServiceTier: string | null;
    /** Whether it plans instead of acting. */
    planMode: boolean;
    /** The access that is in force, once the conversation is loaded. */
    access?: CodexSurfaceConversationAccess;
  };
}

/** The server warned of something, or sent something that was skipped. Rate-limited and free of secrets. */
export interface CodexSurfaceDiagnosticEvent extends CodexSurfaceEventEnvelope {
  type: 'surface.diagnostic';
  payload: {
    /** How much it matters. */
    level: CodexSurfaceDiagnosticLevel;
    /** What kind of thing it is, in snake case. */
    code: string;
    /** The details, for people. */
    message: string;
    /** The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`. */
    conversationId?: string;
  };
}

/** This subscriber fell too far behind and missed events; the snapshot replaces what it knows. */
export interface CodexSurfaceResynchronizedEvent extends CodexSurfaceEventEnvelope {
  type: 'surface.resynchronized';
  payload: {
    /** The `seq` of the first event missed. */
    missedFrom: number;
    /** The `seq` of the last event missed. */
    missedTo: number;
    /** The state after them. */
    snapshot: CodexSurfaceSnapshot;
  };
}

/** The account is being read or was read, or a sign-in moved a step. */
export interface CodexAuthenticationChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'authentication.changed';
  payload: {
    /** The new state. */
    authentication: CodexSurfaceAuthentication;
  };
}

/** The model catalog is loading, has loaded or failed to. */
export interface CodexCatalogModelsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'catalog.modelsChanged';
  payload: {
    /** The models that are not hidden. */
    models: CodexSurfaceModel[];
    /** Whether they are loaded. */
    status: CodexSurfaceCatalogStatus;
  };
}

/** The skills of a directory are loading, have loaded or failed to. */
export interface CodexCatalogSkillsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'catalog.skillsChanged';
  payload: {
    /** The directory. */
    cwd: string | null;
    /** Its enabled skills. */
    skills: CodexSurfaceSkill[];
    /** Whether they are loaded. */
    status: CodexSurfaceCatalogStatus;
  };
}

/** The plugin catalog is loading, has loaded or failed to. */
export interface CodexCatalogPluginsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'catalog.pluginsChanged';
  payload: {
    /** The installed plugins. */
    plugins: CodexSurfacePlugin[];
    /** Whether they are loaded. */
    status: CodexSurfaceCatalogStatus;
  };
}

/** The access on offer in a directory was read. */
export interface CodexCatalogPermissionsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'catalog.permissionsChanged';
  payload: {
    /** The directory. */
    cwd: string | null;
    /** Its permission profiles. */
    permissionProfiles: CodexSurfacePermissionProfile[];
    /** The presets that those allow. */
    approvalPresets: CodexSurfaceApprovalPreset[];
  };
}

/** The usage limits were read, or the server updated them. */
export interface CodexRateLimitsChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'rateLimits.changed';
  payload: {
    /** The limits; null when they cannot be read. */
    rateLimits: CodexSurfaceRateLimits | null;
  };
}

/** The remote-control link changed. Snapshots do not hold it. */
export interface CodexRemoteControlStatusChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'remoteControl.statusChanged';
  payload: {
    /** The new status. */
    status: CodexSurfaceRemoteControlStatus;
  };
}

/** Another conversation is selected. Handles do not receive this event. */
export interface CodexConversationSelectedEvent extends CodexSurfaceEventEnvelope {
  type: 'conversation.selected';
  payload: {
    /** The conversation; null when the selected one is gone. */
    conversationId: string | null;
  };
}

/** A conversation joined the list, or its summary changed. */
export interface CodexConversationSummaryUpsertedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.summaryUpserted';
  payload: {
    /** The new summary. */
    summary: CodexConversationSummary;
    /** Why it is sent. */
    reason: CodexSurfaceSummaryReason;
  };
}

/** A conversation left the list, and its loaded state is gone. */
export interface CodexConversationSummaryRemovedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.summaryRemoved';
  payload: {
    /** Why. */
    reason: CodexSurfaceRemovalReason;
  };
}

/** The whole transcript was replaced. */
export interface CodexConversationHistoryReplacedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.historyReplaced';
  payload: {
    /** Why. */
    reason: CodexSurfaceHistoryReason;
    /** The new transcript. */
    messages: SurfaceMessage[];
    /** The server's view of the conversation. */
    threadStatus: CodexSurfaceThreadStatus | null;
    /** The fields that change with a transcript. Always sent; a recording may lack it. */
    state?: CodexSurfaceReplacedState;
    /** In a compact event, the runs of the earlier messages that stay; `messages` then holds only the others. */
    kept?: CodexSurfaceKeptRun[];
  };
}

/** Older messages go in front of the transcript. It holds only new ones, never the whole. */
export interface CodexConversationHistoryPrependedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.historyPrepended';
  payload: {
    /** Up to 25 messages, oldest first. */
    messages: SurfaceMessage[];
    /** Their turns, and the paging state. Always sent; a recording may lack it. */
    state?: CodexSurfacePrependedState;
  };
}

/** Loading or paging began, ended or failed, whether or not it found messages. */
export interface CodexConversationHistoryStateChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.historyStateChanged';
  payload: {
    /** Whether the first page is being read. */
    historyLoading: boolean;
    /** How much of the history is loaded. */
    historyState: CodexConversationHistoryState;
    /** The conversation's error; a failed page sets it. */
    error: string | null;
  };
}

/** The conversation became busy or free. Free does not mean that its turn succeeded. */
export interface CodexConversationActivityChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.activityChanged';
  payload: {
    /** The server's view of it. */
    threadStatus: CodexSurfaceThreadStatus | null;
    /** Whether a prompt would be queued. */
    busy: boolean;
    /** Its latest failure. */
    error: string | null;
  };
}

/** A conversation's settings changed or, for the surface, those of the next conversation. */
export interface CodexConversationSettingsChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.settingsChanged';
  payload: {
    /** The preset whose way of asking it has, if any. Raw modes may give it another sandbox. */
    approvalPreset: CodexSurfaceApprovalPreset | null;
    /** The model. */
    selectedModelId: string | null;
    /** The reasoning effort. */
    selectedReasoningEffort: string | null;
    /** The service tier. */
    selectedServiceTier: string | null;
    /** Whether it plans instead of acting. */
    planMode: boolean;
    /** The access that is in force, once the conversation is loaded. */
    access?: CodexSurfaceConversationAccess;
  };
}

/** The goal was set, moved on or was cleared. */
export interface CodexConversationGoalChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.goalChanged';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The goal, if any. */
    goal: CodexSurfaceGoal | null;
  };
}

/** A model request ended, and the totals grew. */
export interface CodexConversationContextUsageChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.contextUsageChanged';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The conversation's totals. */
    contextUsage: CodexSurfaceContextUsage | null;
  };
}

/** A model request ended, and the turn's usage grew. */
export interface CodexConversationExecutionUsageChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.executionUsageChanged';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The turn's usage. */
    usage: CodexSurfaceExecutionUsage;
  };
}

/** The skills of a directory are loading, have loaded or failed to. */
export interface CodexConversationSkillsChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.skillsChanged';
  payload: {
    /** The directory. */
    cwd: string | null;
    /** Its enabled skills. */
    skills: CodexSurfaceSkill[];
    /** Whether they are loaded. */
    status: CodexSurfaceCatalogStatus;
  };
}

/** The access on offer in a directory was read. */
export interface CodexConversationPermissionsChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.permissionsChanged';
  payload: {
    /** The directory. */
    cwd: string | null;
    /** Its permission profiles. */
    permissionProfiles: CodexSurfacePermissionProfile[];
    /** The presets that those allow. */
    approvalPresets: CodexSurfaceApprovalPreset[];
  };
}

/** The running turn patched files. */
export interface CodexConversationDiffUpdatedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.diffUpdated';
  payload: {
    /** The changes of all its patches so far. */
    diff: CodexSurfaceTurnGitDiff | null;
    /** In a compact event, the runs of the earlier diff's lines that stay; `diff.diff` then holds only the others. */
    kept?: CodexSurfaceKeptRun[];
  };
}

/** A prompt joined or left the queue, or was edited. */
export interface CodexConversationQueueChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.queueChanged';
  payload: {
    /** The whole queue, next first. */
    queuedPrompts: CodexSurfaceQueuedPrompt[];
    /** In a compact event, the runs of the earlier prompts that stay; `queuedPrompts` then holds only the others. */
    kept?: CodexSurfaceKeptRun[];
  };
}

/** This subscriber fell too far behind and missed events; the snapshot replaces what it knows. */
export interface CodexConversationResynchronizedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.resynchronized';
  payload: {
    /** The `seq` of the first event missed. */
    missedFrom: number;
    /** The `seq` of the last event missed. */
    missedTo: number;
    /** The state after them. */
    snapshot: CodexSurfaceSnapshot & { activeConversationId: string };
  };
}

/** A turn began. It opens an empty assistant message with no `message.appended`. */
export interface CodexTurnStartedEvent extends CodexConversationEventEnvelope {
  type: 'turn.started';
  /** Its turn. */
  turnId: string;
  payload: {
    /** When. */
    startedAt: string;
  };
}

/** A turn ended. It is sent once, and only when the server confirms the outcome. */
export interface CodexTurnCompletedEvent extends CodexConversationEventEnvelope {
  type: 'turn.completed';
  /** Its turn. */
  turnId: string;
  payload: {
    /** How it ended. */
    status: CodexSurfaceTurnStatus;
    /** Why it failed. */
    error: CodexSurfaceTurnError | null;
    /** Always false. */
    willRetry: boolean;
    /** When it began. */
    startedAt: string | null;
    /** When it ended. */
    completedAt: string | null;
    /** How long it took. */
    durationMs: number | null;
    /** The tokens that it used. */
    executionUsage: CodexSurfaceExecutionUsage | null;
    /** The commands that outlive the turn. Their parts stay `running` until their own `tool.completed`. */
    runningItemIds?: string[];
    /** Why it was interrupted, if this surface saw why. */
    interruption?: CodexSurfaceInterruption;
  };
}

/** A turn met an error. `turn.completed` still follows. */
export interface CodexTurnErrorEvent extends CodexConversationEventEnvelope {
  type: 'turn.error';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The error. */
    error: CodexSurfaceTurnError;
    /** True when the server is trying again, so the turn may yet succeed. */
    willRetry: boolean;
  };
}

/** The server gave the turn to another model. */
export interface CodexTurnModelReroutedEvent extends CodexConversationEventEnvelope {
  type: 'turn.modelRerouted';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The model asked for. */
    fromModel: string;
    /** The model used. */
    toModel: string;
    /** Why. */
    reason: string;
  };
}

/** A message joined the transcript. A local prompt appears at once, with no turn yet. */
export interface CodexMessageAppendedEvent extends CodexConversationEventEnvelope {
  type: 'message.appended';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The message. */
    message: SurfaceMessage;
  };
}

/** Assistant text grew. */
export interface CodexMessageDeltaEvent extends CodexConversationEventEnvelope {
  type: 'message.delta';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message. */
    messageId: string;
    /** The item whose text part grew. */
    itemId: string;
    /** The new text. */
    delta: string;
    /** Whether it is commentary or the answer. */
    phase?: CodexSurfacePhase;
  };
}

/** A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived. */
export interface CodexMessageUpdatedEvent extends CodexConversationEventEnvelope {
  type: 'message.updated';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The whole message. */
    message: SurfaceMessage;
    /** In a compact event, the runs of the earlier parts that stay; `message.parts` then holds only the others. */
    kept?: CodexSurfaceKeptRun[];
  };
}

/** A tool call began, or waits for an answer or consent. */
export interface CodexToolStartedEvent extends CodexConversationEventEnvelope {
  type: 'tool.started';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message that holds it. */
    messageId: string;
    /** The call. */
    toolPart: SurfaceMessageToolPart;
  };
}

/** A tool call wrote output or made progress. */
export interface CodexToolUpdatedEvent extends CodexConversationEventEnvelope {
  type: 'tool.updated';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message that holds it. */
    messageId: string;
    /** What changed. */
    update: SurfaceMessageToolPartUpdate;
  };
}

/** A tool call ended, well or not. */
export interface CodexToolCompletedEvent extends CodexConversationEventEnvelope {
  type: 'tool.completed';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message that holds it. */
    messageId: string;
    /** The call. */
    toolPart: SurfaceMessageToolPart;
  };
}

/** A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none. */
export interface CodexFileActivityEvent extends CodexConversationEventEnvelope {
  type: 'file.activity';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message that holds the call. */
    messageId: string;
    /** The call. */
    itemId: string;
    /** The file's absolute path. */
    path: string;
    /** What is done to it. */
    action: CodexSurfaceFileAction;
    /** Where the call stands. */
    status: CodexSurfaceToolStatus;
  };
}

/** The plan document grew. */
export interface CodexPlanDeltaEvent extends CodexConversationEventEnvelope {
  type: 'plan.delta';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item that writes it. */
    itemId: string;
    /** The new text. */
    delta: string;
    /** All its text so far. */
    markdown: string;
    /** True in a compact event whose `markdown` is empty, and stands for the earlier text with `delta` joined to it. */
    appended?: boolean;
  };
}

/** The plan document is final. */
export interface CodexPlanCompletedEvent extends CodexConversationEventEnvelope {
  type: 'plan.completed';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item that wrote it. */
    itemId: string;
    /** Its text. */
    markdown: string;
  };
}

/** The agent's list of steps changed. */
export interface CodexPlanUpdatedEvent extends CodexConversationEventEnvelope {
  type: 'plan.updated';
  /** Its turn. */
  turnId: string;
  payload: {
    /** Why these steps. */
    explanation: string | null;
    /** The steps. */
    steps: CodexSurfacePlanStep[];
    /** The same as a Markdown task list. */
    markdown: string;
    /** The status of the part that shows the list. */
    status: CodexSurfaceToolStatus;
  };
}

/** The server began to compact the context. */
export interface CodexContextCompactionStartedEvent extends CodexConversationEventEnvelope {
  type: 'context.compactionStarted';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item. */
    itemId: string | null;
  };
}

/** The context is compacted. */
export interface CodexContextCompactionCompletedEvent extends CodexConversationEventEnvelope {
  type: 'context.compactionCompleted';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item. */
    itemId: string | null;
    /** The marker in the transcript. */
    message: SurfaceMessage;
  };
}

/** An operation on sub-agents began or ended. */
export interface CodexSubagentToolCallChangedEvent extends CodexConversationEventEnvelope {
  type: 'subagent.toolCallChanged';
  /** Its turn. */
  turnId: string;
  payload: {
    /** Which. */
    lifecycle: CodexSurfaceLifecycle;
    /** The operation. */
    toolCall: CodexSurfaceSubagentToolCall;
  };
}

/** A sub-agent started, was spoken to, was stopped or finished. */
export interface CodexSubagentActivityEvent extends CodexConversationEventEnvelope {
  type: 'subagent.activity';
  /** Its turn. */
  turnId: string;
  payload: {
    /** Which end of the server's item this is. */
    lifecycle: CodexSurfaceLifecycle;
    /** What happened. */
    activity: CodexSurfaceSubagentActivity;
  };
}

/** The agent waits for `resolveApproval`. */
export interface CodexApprovalRequestedEvent extends CodexConversationEventEnvelope {
  type: 'approval.requested';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** What it asks. */
    approval: CodexSurfaceApproval;
  };
}

/** An approval is no longer pending. It is sent once for each. */
export interface CodexApprovalResolvedEvent extends CodexConversationEventEnvelope {
  type: 'approval.resolved';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** What was asked. */
    approval: CodexSurfaceApproval;
    /** The answer; null when the server settled it. */
    decision: CodexSurfaceApprovalDecision | null;
    /** How long it holds; null when the server settled it. */
    scope: CodexSurfaceApprovalScope | null;
    /** Who or what settled it. */
    reason: CodexSurfaceResolution;
    /** What the host's answer did besides. */
    options?: CodexSurfaceApprovalOptions;
  };
}

/** A question or confirmation waits for `respondToClientRequest`. */
export interface CodexClientRequestRequestedEvent extends CodexConversationEventEnvelope {
  type: 'clientRequest.requested';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** What is asked. */
    request: CodexSurfaceClientRequest;
  };
}

/** A question or confirmation is no longer pending. It is sent once for each. */
export interface CodexClientRequestResolvedEvent extends CodexConversationEventEnvelope {
  type: 'clientRequest.resolved';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** What was asked. */
    request: CodexSurfaceClientRequest;
    /** The answer, when this host gave it. */
    response: CodexSurfaceClientRequestResponse | null;
    /** Who or what settled it. */
    reason: CodexSurfaceResolution;
  };
}

/** The server warned of something, or sent something that was skipped. Rate-limited and free of secrets. */
export interface CodexConversationDiagnosticEvent extends CodexConversationEventEnvelope {
  type: 'conversation.diagnostic';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** How much it matters. */
    level: CodexSurfaceDiagnosticLevel;
    /** What kind of thing it is, in snake case. */
    code: string;
    /** The details, for people. */
    message: string;
    /** The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`. */
    conversationId?: string;
  };
}

/** A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`. */
export interface CodexConversationPromptUnconfirmedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.promptUnconfirmed';
  payload: {
    /** Its message. */
    messageId: string;
    /** The prompt. */
    text: string;
    /** Its attachments and skills, with which to send it again. */
    options?: SendCodexMessageOptions;
    /** Why it is in doubt. */
    reason: string;
  };
}

/** One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it. */
export interface CodexHookStartedEvent extends CodexConversationEventEnvelope {
  type: 'hook.started';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The run. */
    run: CodexSurfaceHookRun;
  };
}

/** One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it. */
export interface CodexHookCompletedEvent extends CodexConversationEventEnvelope {
  type: 'hook.completed';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The run. */
    run: CodexSurfaceHookRun;
  };
}

/** The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it. */
export interface CodexAutoReviewStartedEvent extends CodexConversationEventEnvelope {
  type: 'autoReview.started';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The review. */
    review: CodexSurfaceAutoReview;
  };
}

/** The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it. */
export interface CodexAutoReviewCompletedEvent extends CodexConversationEventEnvelope {
  type: 'autoReview.completed';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** The review. */
    review: CodexSurfaceAutoReview;
  };
}

/** One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it. */
export interface CodexMcpServerStateChangedEvent extends CodexConversationEventEnvelope {
  type: 'mcpServer.stateChanged';
  payload: {
    /** The server. */
    name: string;
    /** Where it stands. */
    state: CodexSurfaceMcpServerState;
    /** Why it did not start. */
    error?: string;
  };
}

/** A sign-in to an MCP server ended. */
export interface CodexMcpServerLoginCompletedEvent extends CodexSurfaceEventEnvelope {
  type: 'mcpServer.loginCompleted';
  payload: {
    /** The server. */
    name: string;
    /** Whether the user is signed in. */
    success: boolean;
    /** Why not. */
    error?: string;
    /** The id that `startMcpLogin` gave. */
    loginId?: string;
  };
}

/** A sub-agent under this conversation, at any depth, has a new request or one fewer. */
export interface CodexConversationSubagentRequestsChangedEvent extends CodexConversationEventEnvelope {
  type: 'conversation.subagentRequestsChanged';
  payload: {
    /** The approvals that its sub-agents now wait for, oldest first. */
    approvals: CodexSurfaceApproval[];
    /** Their questions and confirmations. */
    clientRequests: CodexSurfaceClientRequest[];
  };
}

/** A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still brings the whole. */
export interface CodexReasoningDeltaEvent extends CodexConversationEventEnvelope {
  type: 'reasoning.delta';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message. */
    messageId: string;
    /** The item whose reasoning part grew. */
    itemId: string;
    /** That part's place among the item's summaries. */
    summaryIndex: number;
    /** The new text. */
    delta: string;
  };
}

/** The agent typed into a running command. The text joins the part's `command.terminalInput`. */
export interface CodexTerminalInputEvent extends CodexConversationEventEnvelope {
  type: 'terminal.input';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The message that holds the command. */
    messageId: string;
    /** The command. */
    itemId: string;
    /** What was typed, control characters included. */
    input: string;
  };
}

/** Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message. */
export interface CodexTurnHookPromptedEvent extends CodexConversationEventEnvelope {
  type: 'turn.hookPrompted';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item. */
    itemId: string;
    /** What each hook said. */
    fragments: CodexSurfaceHookPromptFragment[];
  };
}

/** The turn was given a tool's output that answers no call of the model's. It makes no message. */
export interface CodexTurnToolOutputReceivedEvent extends CodexConversationEventEnvelope {
  type: 'turn.toolOutputReceived';
  /** Its turn. */
  turnId: string;
  payload: {
    /** The server item. */
    itemId: string;
    /** The tool. */
    name: string;
    /** The group of tools that it belongs to. */
    namespace?: string;
    /** The output's text. */
    text: string;
    /** The output's entries as the server gave them, if it is not plain text. They may hold images and audio. */
    content?: unknown[];
  };
}

/** The agent began or ended a pause. It makes no message. */
export interface CodexTurnSleepChangedEvent extends CodexConversationEventEnvelope {
  type: 'turn.sleepChanged';
  /** Its turn. */
  turnId: string;
  payload: {
    /** Which. */
    lifecycle: CodexSurfaceLifecycle;
    /** The server item. */
    itemId: string;
    /** How long the agent meant to pause. */
    durationMs: number;
  };
}

/** The state of the sandbox on Windows. Snapshots do not hold it. */
export interface CodexWindowsSandboxStatusChangedEvent extends CodexSurfaceEventEnvelope {
  type: 'windowsSandbox.statusChanged';
  payload: {
    /** Whether it can be used. */
    status: CodexSurfaceWindowsSandboxStatus;
  };
}

/** A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed. */
export interface CodexTurnRetryScheduledEvent extends CodexConversationEventEnvelope {
  type: 'turn.retryScheduled';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** Which retry this is, from 1. */
    retry: number;
    /** The kind of failure. A lost server is `connection`. */
    kind: CodexSurfaceTurnErrorKind;
    /** The failure, for people. */
    message: string;
    /** How long the wait is. */
    delayMs: number;
    /** When the wait ends. */
    retryAt: string;
  };
}

/** The retry that was scheduled last will start no turn. */
export interface CodexTurnRetryCancelledEvent extends CodexConversationEventEnvelope {
  type: 'turn.retryCancelled';
  /** Its turn, when that is known. */
  turnId?: string;
  payload: {
    /** Why not, for people. */
    reason: string;
  };
}

/** A realtime session has begun. Experimental. */
export interface CodexRealtimeStartedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.started';
  payload: {
    /** The session's id. */
    realtimeSessionId: string | null;
    /** The version of the provider's protocol, such as `v2`. */
    version: string;
  };
}

/** An item of a realtime session. Experimental. */
export interface CodexRealtimeItemAddedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.itemAdded';
  payload: {
    /** The item as the server gave it. */
    item: unknown;
  };
}

/** An item of a realtime session. Experimental. */
export interface CodexRealtimeItemStartedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.itemStarted';
  payload: {
    /** The item as the server gave it. */
    item: unknown;
  };
}

/** An item of a realtime session. Experimental. */
export interface CodexRealtimeItemCompletedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.itemCompleted';
  payload: {
    /** The item as the server gave it. */
    item: unknown;
  };
}

/** More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental. */
export interface CodexRealtimeItemTranscriptDeltaEvent extends CodexConversationEventEnvelope {
  type: 'realtime.itemTranscriptDelta';
  payload: {
    /** The item. */
    itemId: string;
    /** The new text. */
    delta: string;
  };
}

/** More of what is being said. Experimental. */
export interface CodexRealtimeTranscriptDeltaEvent extends CodexConversationEventEnvelope {
  type: 'realtime.transcriptDelta';
  payload: {
    /** Who speaks: `user` or `assistant`. */
    role: string;
    /** The new text. */
    delta: string;
  };
}

/** All that was said in one go. Experimental. */
export interface CodexRealtimeTranscriptCompletedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.transcriptCompleted';
  payload: {
    /** Who spoke: `user` or `assistant`. */
    role: string;
    /** The whole text. */
    text: string;
  };
}

/** More of the model's speech. In a replay it has no samples. Experimental. */
export interface CodexRealtimeAudioDeltaEvent extends CodexConversationEventEnvelope {
  type: 'realtime.audioDelta';
  payload: {
    /** The audio. */
    audio: CodexSurfaceRealtimeAudio;
  };
}

/** The provider's answer to a WebRTC offer. Experimental. */
export interface CodexRealtimeSdpEvent extends CodexConversationEventEnvelope {
  type: 'realtime.sdp';
  payload: {
    /** The answer, for the connection's remote description. */
    sdp: string;
  };
}

/** A realtime session has met an error, or could not start. Experimental. */
export interface CodexRealtimeErrorEvent extends CodexConversationEventEnvelope {
  type: 'realtime.error';
  payload: {
    /** What went wrong. */
    message: string;
  };
}

/** A realtime session has ended. Experimental. */
export interface CodexRealtimeClosedEvent extends CodexConversationEventEnvelope {
  type: 'realtime.closed';
  payload: {
    /** Why: the server's word, such as `requested`, or `disconnected` if this surface no longer follows it. */
    reason: string | null;
  };
}

/** Any event, told apart by `type`. Later releases add types. */
export type CodexSurfaceEvent =
  | CodexSurfaceStatusChangedEvent
  | CodexSurfaceSettingsChangedEvent
  | CodexSurfaceDiagnosticEvent
  | CodexSurfaceResynchronizedEvent
  | CodexAuthenticationChangedEvent
  | CodexCatalogModelsChangedEvent
  | CodexCatalogSkillsChangedEvent
  | CodexCatalogPluginsChangedEvent
  | CodexCatalogPermissionsChangedEvent
  | CodexRateLimitsChangedEvent
  | CodexRemoteControlStatusChangedEvent
  | CodexConversationSelectedEvent
  | CodexConversationSummaryUpsertedEvent
  | CodexConversationSummaryRemovedEvent
  | CodexConversationHistoryReplacedEvent
  | CodexConversationHistoryPrependedEvent
  | CodexConversationHistoryStateChangedEvent
  | CodexConversationActivityChangedEvent
  | CodexConversationSettingsChangedEvent
  | CodexConversationGoalChangedEvent
  | CodexConversationContextUsageChangedEvent
  | CodexConversationExecutionUsageChangedEvent
  | CodexConversationSkillsChangedEvent
  | CodexConversationPermissionsChangedEvent
  | CodexConversationDiffUpdatedEvent
  | CodexConversationQueueChangedEvent
  | CodexConversationResynchronizedEvent
  | CodexTurnStartedEvent
  | CodexTurnCompletedEvent
  | CodexTurnErrorEvent
  | CodexTurnModelReroutedEvent
  | CodexMessageAppendedEvent
  | CodexMessageDeltaEvent
  | CodexMessageUpdatedEvent
  | CodexToolStartedEvent
  | CodexToolUpdatedEvent
  | CodexToolCompletedEvent
  | CodexFileActivityEvent
  | CodexPlanDeltaEvent
  | CodexPlanCompletedEvent
  | CodexPlanUpdatedEvent
  | CodexContextCompactionStartedEvent
  | CodexContextCompactionCompletedEvent
  | CodexSubagentToolCallChangedEvent
  | CodexSubagentActivityEvent
  | CodexApprovalRequestedEvent
  | CodexApprovalResolvedEvent
  | CodexClientRequestRequestedEvent
  | CodexClientRequestResolvedEvent
  | CodexConversationDiagnosticEvent
  | CodexConversationPromptUnconfirmedEvent
  | CodexHookStartedEvent
  | CodexHookCompletedEvent
  | CodexAutoReviewStartedEvent
  | CodexAutoReviewCompletedEvent
  | CodexMcpServerStateChangedEvent
  | CodexMcpServerLoginCompletedEvent
  | CodexConversationSubagentRequestsChangedEvent
  | CodexReasoningDeltaEvent
  | CodexTerminalInputEvent
  | CodexTurnHookPromptedEvent
  | CodexTurnToolOutputReceivedEvent
  | CodexTurnSleepChangedEvent
  | CodexWindowsSandboxStatusChangedEvent
  | CodexTurnRetryScheduledEvent
  | CodexTurnRetryCancelledEvent
  | CodexRealtimeStartedEvent
  | CodexRealtimeItemAddedEvent
  | CodexRealtimeItemStartedEvent
  | CodexRealtimeItemCompletedEvent
  | CodexRealtimeItemTranscriptDeltaEvent
  | CodexRealtimeTranscriptDeltaEvent
  | CodexRealtimeTranscriptCompletedEvent
  | CodexRealtimeAudioDeltaEvent
  | CodexRealtimeSdpEvent
  | CodexRealtimeErrorEvent
  | CodexRealtimeClosedEvent;

/** The events that have a `conversationId`. */
export type CodexConversationEvent =
  | CodexConversationSummaryUpsertedEvent
  | CodexConversationSummaryRemovedEvent
  | CodexConversationHistoryReplacedEvent
  | CodexConversationHistoryPrependedEvent
  | CodexConversationHistoryStateChangedEvent
  | CodexConversationActivityChangedEvent
  | CodexConversationSettingsChangedEvent
  | CodexConversationGoalChangedEvent
  | CodexConversationContextUsageChangedEvent
  | CodexConversationExecutionUsageChangedEvent
  | CodexConversationSkillsChangedEvent
  | CodexConversationPermissionsChangedEvent
  | CodexConversationDiffUpdatedEvent
  | CodexConversationQueueChangedEvent
  | CodexConversationResynchronizedEvent
  | CodexTurnStartedEvent
  | CodexTurnCompletedEvent
  | CodexTurnErrorEvent
  | CodexTurnModelReroutedEvent
  | CodexMessageAppendedEvent
  | CodexMessageDeltaEvent
  | CodexMessageUpdatedEvent
  | CodexToolStartedEvent
  | CodexToolUpdatedEvent
  | CodexToolCompletedEvent
  | CodexFileActivityEvent
  | CodexPlanDeltaEvent
  | CodexPlanCompletedEvent
  | CodexPlanUpdatedEvent
  | CodexContextCompactionStartedEvent
  | CodexContextCompactionCompletedEvent
  | CodexSubagentToolCallChangedEvent
  | CodexSubagentActivityEvent
  | CodexApprovalRequestedEvent
  | CodexApprovalResolvedEvent
  | CodexClientRequestRequestedEvent
  | CodexClientRequestResolvedEvent
  | CodexConversationDiagnosticEvent
  | CodexConversationPromptUnconfirmedEvent
  | CodexHookStartedEvent
  | CodexHookCompletedEvent
  | CodexAutoReviewStartedEvent
  | CodexAutoReviewCompletedEvent
  | CodexMcpServerStateChangedEvent
  | CodexConversationSubagentRequestsChangedEvent
  | CodexReasoningDeltaEvent
  | CodexTerminalInputEvent
  | CodexTurnHookPromptedEvent
  | CodexTurnToolOutputReceivedEvent
  | CodexTurnSleepChangedEvent
  | CodexTurnRetryScheduledEvent
  | CodexTurnRetryCancelledEvent
  | CodexRealtimeStartedEvent
  | CodexRealtimeItemAddedEvent
  | CodexRealtimeItemStartedEvent
  | CodexRealtimeItemCompletedEvent
  | CodexRealtimeItemTranscriptDeltaEvent
  | CodexRealtimeTranscriptDeltaEvent
  | CodexRealtimeTranscriptCompletedEvent
  | CodexRealtimeAudioDeltaEvent
  | CodexRealtimeSdpEvent
  | CodexRealtimeErrorEvent
  | CodexRealtimeClosedEvent;

/** The events about sub-agents. */
export type CodexSubagentEvent =
  | CodexSubagentToolCallChangedEvent
  | CodexSubagentActivityEvent;

/** The events of realtime voice. */
export type CodexRealtimeEvent =
  | CodexRealtimeStartedEvent
  | CodexRealtimeItemAddedEvent
  | CodexRealtimeItemStartedEvent
  | CodexRealtimeItemCompletedEvent
  | CodexRealtimeItemTranscriptDeltaEvent
  | CodexRealtimeTranscriptDeltaEvent
  | CodexRealtimeTranscriptCompletedEvent
  | CodexRealtimeAudioDeltaEvent
  | CodexRealtimeSdpEvent
  | CodexRealtimeErrorEvent
  | CodexRealtimeClosedEvent;
