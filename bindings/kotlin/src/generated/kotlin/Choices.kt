// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable

/** What an active conversation waits for. A flag not listed here is left out. */
@Serializable
public enum class ActiveFlag(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** An approval. */
    @SerialName("waitingOnApproval")
    WAITING_ON_APPROVAL("waitingOnApproval"),

    /** An answer. */
    @SerialName("waitingOnUserInput")
    WAITING_ON_USER_INPUT("waitingOnUserInput"),
}

/** What a conversation that is not idle is doing. */
@Serializable
public enum class ActivityStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A turn is starting or running. */
    @SerialName("busy")
    BUSY("busy"),

    /** It is free, and has an error. */
    @SerialName("failed")
    FAILED("failed"),

    /** It or a sub-agent waits for an approval. */
    @SerialName("waitingForApproval")
    WAITING_FOR_APPROVAL("waitingForApproval"),

    /** It or a sub-agent waits for the answer to a client request. */
    @SerialName("waitingForAnswer")
    WAITING_FOR_ANSWER("waitingForAnswer"),
}

/** The host's answer to an approval. */
@Serializable
public enum class ApprovalDecision(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Let it happen. */
    @SerialName("approve")
    APPROVE("approve"),

    /** Refuse; the turn goes on without it. */
    @SerialName("deny")
    DENY("deny"),
}

/** What an approval is for. */
@Serializable
public enum class ApprovalKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Running a command. */
    @SerialName("command")
    COMMAND("command"),

    /** Changing files. */
    @SerialName("file-change")
    FILE_CHANGE("file-change"),

    /** Wider access for the rest of the turn or session. */
    @SerialName("permissions")
    PERMISSIONS("permissions"),
}

/** Whether the agent may ask for more access, in place of a preset. */
@Serializable
public enum class ApprovalMode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It may ask. */
    @SerialName("ask")
    ASK("ask"),

    /** It never asks; what the sandbox forbids fails. */
    @SerialName("never")
    NEVER("never"),
}

/** How much the agent may do, and who decides on the rest. */
@Serializable
public enum class ApprovalPreset(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It may write in its directory, and asks the host for more. */
    @SerialName("ask-for-approval")
    ASK_FOR_APPROVAL("ask-for-approval"),

    /** It may write in its directory, and an automatic reviewer decides on more. */
    @SerialName("approve-for-me")
    APPROVE_FOR_ME("approve-for-me"),

    /** It may do anything, unasked. */
    @SerialName("full-access")
    FULL_ACCESS("full-access"),
}

/** How long an approval holds. */
@Serializable
public enum class ApprovalScope(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** This time only. */
    @SerialName("once")
    ONCE("once"),

    /** For like requests while the conversation stays loaded on the server. */
    @SerialName("session")
    SESSION("session"),
}

/** What an attachment is. */
@Serializable
public enum class AttachmentKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A file that the agent is pointed to. */
    @SerialName("file")
    FILE("file"),

    /** An image that the model sees. */
    @SerialName("image")
    IMAGE("image"),
}

/** The automatic reviewer's verdict. Only `approved` lets the request through. */
@Serializable
public enum class AutoReviewStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** There is none yet. */
    @SerialName("inProgress")
    IN_PROGRESS("inProgress"),

    /** It may happen. */
    @SerialName("approved")
    APPROVED("approved"),

    /** It may not. */
    @SerialName("denied")
    DENIED("denied"),

    /** The reviewer ran out of time. */
    @SerialName("timedOut")
    TIMED_OUT("timedOut"),

    /** The review was given up. */
    @SerialName("aborted")
    ABORTED("aborted"),

    /** A status from a newer server. */
    @SerialName("unknown")
    UNKNOWN("unknown"),
}

/** Whether something has been read from the server. */
@Serializable
public enum class CatalogStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It has not been asked for. */
    @SerialName("notLoaded")
    NOT_LOADED("notLoaded"),

    /** It is being read. */
    @SerialName("loading")
    LOADING("loading"),

    /** It has been read. */
    @SerialName("loaded")
    LOADED("loaded"),

    /** Reading it failed. */
    @SerialName("error")
    ERROR("error"),
}

/** What `configureConversation` runs before. */
@Serializable
public enum class ConfigureOperation(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Creating or forking. */
    @SerialName("start")
    START("start"),

    /** Loading. */
    @SerialName("resume")
    RESUME("resume"),
}

/** The time by which conversations are sorted. */
@Serializable
public enum class ConversationSortKey(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** When each was made. */
    @SerialName("createdAt")
    CREATED_AT("createdAt"),

    /** When each last changed. */
    @SerialName("updatedAt")
    UPDATED_AT("updatedAt"),
}

/** How a conversation was started. */
@Serializable
public enum class ConversationSource(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** In Codex's terminal interface. */
    @SerialName("cli")
    CLI("cli"),

    /** In an IDE or an app. Codex records this library's conversations so. */
    @SerialName("vscode")
    VSCODE("vscode"),

    /** By `codex exec`. */
    @SerialName("exec")
    EXEC("exec"),

    /** Through Codex's MCP server, or an app-server that was told to record this source. */
    @SerialName("appServer")
    APP_SERVER("appServer"),

    /** By another agent. */
    @SerialName("subAgent")
    SUB_AGENT("subAgent"),
}

/** Who holds Amazon Bedrock credentials. */
@Serializable
public enum class CredentialSource(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Codex. */
    @SerialName("codexManaged")
    CODEX_MANAGED("codexManaged"),

    /** The AWS tools. */
    @SerialName("awsManaged")
    AWS_MANAGED("awsManaged"),
}

/** How much a diagnostic matters. */
@Serializable
public enum class DiagnosticLevel(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Nothing was lost. */
    @SerialName("info")
    INFO("info"),

    /** Something was skipped or needs attention. */
    @SerialName("warning")
    WARNING("warning"),

    /** Something failed with no caller to tell. */
    @SerialName("error")
    ERROR("error"),
}

/** The user's answer to an MCP server. The turn goes on after each. */
@Serializable
public enum class ElicitationAction(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The form is filled in, or the user will open the link. */
    @SerialName("accept")
    ACCEPT("accept"),

    /** The user said no. */
    @SerialName("decline")
    DECLINE("decline"),

    /** The user left without choosing. */
    @SerialName("cancel")
    CANCEL("cancel"),
}

/** What an MCP server puts to the user. */
@Serializable
public enum class ElicitationMode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Fields to fill in. */
    @SerialName("form")
    FORM("form"),

    /** A page to visit. */
    @SerialName("url")
    URL("url"),
}

/** The kinds of failure, named for what the host does next. */
@Serializable
public enum class ErrorCode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Correct the argument or option that the message names. Nothing changed. */
    @SerialName("invalid_argument")
    INVALID_ARGUMENT("invalid_argument"),

    /** The conversation, turn, request or queued prompt is unknown or already settled. Refresh your view. */
    @SerialName("not_found")
    NOT_FOUND("not_found"),

    /** A turn is running. Wait for it or interrupt it, then call again. */
    @SerialName("busy")
    BUSY("busy"),

    /** The action does not apply now, such as a steer with no turn. Read the snapshot. */
    @SerialName("invalid_state")
    INVALID_STATE("invalid_state"),

    /** The conversation's queue is full. Wait, or delete a queued prompt. */
    @SerialName("queue_full")
    QUEUE_FULL("queue_full"),

    /** Time ran out, and the server may still act. Read the conversation before you try again. */
    @SerialName("timeout")
    TIMEOUT("timeout"),

    /** The host cancelled the call. */
    @SerialName("cancelled")
    CANCELLED("cancelled"),

    /** The server did not take the request. Sending it again later is safe. */
    @SerialName("overloaded")
    OVERLOADED("overloaded"),

    /** The server is gone or out of reach, and may or may not have acted. Read the conversation before you retry. */
    @SerialName("connection_lost")
    CONNECTION_LOST("connection_lost"),

    /** Install Codex, or say where it is. */
    @SerialName("codex_not_found")
    CODEX_NOT_FOUND("codex_not_found"),

    /** Sign in, or give the right bearer token. */
    @SerialName("authentication_required")
    AUTHENTICATION_REQUIRED("authentication_required"),

    /** The surface is closed. Create another. */
    @SerialName("closed")
    CLOSED("closed"),

    /** The server refused the request. Show the message. */
    @SerialName("rejected")
    REJECTED("rejected"),

    /** The server's answer could not be read. Check that its version is supported. */
    @SerialName("protocol_error")
    PROTOCOL_ERROR("protocol_error"),

    /** The server's answer is past a size limit. Ask for less, or raise the limit. */
    @SerialName("too_large")
    TOO_LARGE("too_large"),

    /** The turn failed; the error carries the turn's own. The conversation takes another prompt. */
    @SerialName("turn_failed")
    TURN_FAILED("turn_failed"),

    /** The prompt started no turn: it was a command, or it left the queue by another way. */
    @SerialName("no_turn")
    NO_TURN("no_turn"),

    /** The answer is missing, or is not the JSON that was asked for. Ask again. */
    @SerialName("invalid_output")
    INVALID_OUTPUT("invalid_output"),

    /** The replica missed an event and is unchanged. Replace it with a fresh snapshot. */
    @SerialName("sequence_gap")
    SEQUENCE_GAP("sequence_gap"),

    /** The host's own callback failed. Mend it. */
    @SerialName("callback_failed")
    CALLBACK_FAILED("callback_failed"),

    /** A fault in this library. Please report it. */
    @SerialName("internal")
    INTERNAL("internal"),

    /** Another process has the conversation open. Close it there, or only read its history. */
    @SerialName("conversation_locked")
    CONVERSATION_LOCKED("conversation_locked"),

    /** The codex that was found is too old. Update it. */
    @SerialName("unsupported_version")
    UNSUPPORTED_VERSION("unsupported_version"),

    /** The turn was interrupted before it gave the answer that was asked for. */
    @SerialName("interrupted")
    INTERRUPTED("interrupted"),

    /** The side that serves a remote surface does not allow this. Nothing changed. */
    @SerialName("forbidden")
    FORBIDDEN("forbidden"),

    /** The turn used more tokens than `maxTokens`, and was stopped. The conversation takes another prompt. */
    @SerialName("budget_exceeded")
    BUDGET_EXCEEDED("budget_exceeded"),

    /**
     * No checkpoint could be taken, so the turn was not started, or the store or a file could not be read or written.
     */
    @SerialName("checkpoint_failed")
    CHECKPOINT_FAILED("checkpoint_failed"),

    /** Restoring files would lose somebody's work. Ask `restoreFiles` which, and whether to force it. */
    @SerialName("file_conflict")
    FILE_CONFLICT("file_conflict"),
}

/** What may be done with files. */
@Serializable
public enum class FileAccess(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Read them. */
    @SerialName("read")
    READ("read"),

    /** Read and change them. */
    @SerialName("write")
    WRITE("write"),

    /** Nothing. */
    @SerialName("deny")
    DENY("deny"),
}

/** What a tool call does to a file. */
@Serializable
public enum class FileAction(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It reads it. */
    @SerialName("read")
    READ("read"),

    /** It changes it. */
    @SerialName("edit")
    EDIT("edit"),

    /** It makes it. */
    @SerialName("create")
    CREATE("create"),
}

/** What a patch does to a file. A kind not listed here reads as `update`. */
@Serializable
public enum class FileChangeKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It writes the whole file. */
    @SerialName("add")
    ADD("add"),

    /** It edits or moves the file. */
    @SerialName("update")
    UPDATE("update"),

    /** It removes the file. */
    @SerialName("delete")
    DELETE("delete"),
}

/** The tools that `generateText` can offer. */
@Serializable
public enum class GenerateTextTools(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Commands that only read. */
    @SerialName("read-only")
    READ_ONLY("read-only"),
}

/** Where a goal stands. A status not listed here reads as `blocked`. */
@Serializable
public enum class GoalStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The agent is working on it. */
    @SerialName("active")
    ACTIVE("active"),

    /** It was put aside. */
    @SerialName("paused")
    PAUSED("paused"),

    /** The account's limit stopped it. */
    @SerialName("usageLimited")
    USAGE_LIMITED("usageLimited"),

    /** Its token budget is spent. */
    @SerialName("budgetLimited")
    BUDGET_LIMITED("budgetLimited"),

    /** It is achieved. */
    @SerialName("complete")
    COMPLETE("complete"),

    /** The agent cannot go on. */
    @SerialName("blocked")
    BLOCKED("blocked"),
}

/** How much of a stored turn is loaded. */
@Serializable
public enum class HistoryItemsView(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** All of it. */
    @SerialName("full")
    FULL("full"),

    /** Its prompt and its last answer. `loadTurnHistory` loads the rest. */
    @SerialName("summary")
    SUMMARY("summary"),
}

/** Why a transcript was replaced. */
@Serializable
public enum class HistoryReason(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A handle loaded it. */
    @SerialName("load")
    LOAD("load"),

    /** It was selected, or the surface reconnected. */
    @SerialName("resume")
    RESUME("resume"),

    /** It is a new fork. */
    @SerialName("fork")
    FORK("fork"),

    /** Turns were deleted. */
    @SerialName("rollback")
    ROLLBACK("rollback"),

    /** It was read in full, changed by another client or forgotten. */
    @SerialName("resync")
    RESYNC("resync"),

    /** A turn that was a summary began or ended loading in full. */
    @SerialName("details")
    DETAILS("details"),

    /** It was idle for `releaseIdleAfterMs`, and is empty until its next action. */
    @SerialName("released")
    RELEASED("released"),
}

/** Where a hook's run stands. */
@Serializable
public enum class HookStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It runs. */
    @SerialName("running")
    RUNNING("running"),

    /** It ended with no objection. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It failed or ran out of time. */
    @SerialName("failed")
    FAILED("failed"),

    /** It objected to what it ran on. */
    @SerialName("blocked")
    BLOCKED("blocked"),

    /** It asked Codex not to go on. */
    @SerialName("stopped")
    STOPPED("stopped"),

    /** A status from a newer server. */
    @SerialName("unknown")
    UNKNOWN("unknown"),
}

/** The kinds of call that a hook sees. */
@Serializable
public enum class HookedToolKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A shell command. */
    @SerialName("command")
    COMMAND("command"),

    /** A patch to files. */
    @SerialName("patch")
    PATCH("patch"),

    /** Any other tool: the host's, an MCP server's or Codex's own. */
    @SerialName("tool")
    TOOL("tool"),
}

/** How closely the model looks at an image. */
@Serializable
public enum class ImageDetail(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** As the model sees fit. */
    @SerialName("auto")
    AUTO("auto"),

    /** At low resolution. */
    @SerialName("low")
    LOW("low"),

    /** At high resolution. */
    @SerialName("high")
    HIGH("high"),

    /** At its own resolution. */
    @SerialName("original")
    ORIGINAL("original"),
}

/** How a prompt was entered. */
@Serializable
public enum class InputMethod(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** By keyboard. */
    @SerialName("typed")
    TYPED("typed"),

    /** By voice. */
    @SerialName("dictated")
    DICTATED("dictated"),
}

/** Why a turn was interrupted. A reason not listed here reads as `other`. */
@Serializable
public enum class Interruption(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** This surface stopped it: by `interrupt`, a time-out or a caller that left. */
    @SerialName("stopped")
    STOPPED("stopped"),

    /** The server exited, or the connection dropped, while it ran. */
    @SerialName("connectionLost")
    CONNECTION_LOST("connectionLost"),

    /** A reason that this release does not know. */
    @SerialName("other")
    OTHER("other"),
}

/** Which end of a server item an event reports. */
@Serializable
public enum class Lifecycle(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Its start. */
    @SerialName("started")
    STARTED("started"),

    /** Its end. */
    @SerialName("completed")
    COMPLETED("completed"),
}

/** When older history loads. */
@Serializable
public enum class LoadingStrategy(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** In the background, right after the first page. */
    @SerialName("eager")
    EAGER("eager"),

    /** When the host calls `loadOlderHistory`. */
    @SerialName("lazy")
    LAZY("lazy"),
}

/** Where a sign-in stands. */
@Serializable
public enum class LoginStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** None is under way. */
    @SerialName("idle")
    IDLE("idle"),

    /** The server is preparing it. */
    @SerialName("starting")
    STARTING("starting"),

    /** It waits for the user. */
    @SerialName("pending")
    PENDING("pending"),

    /** It succeeded. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It was cancelled. */
    @SerialName("cancelled")
    CANCELLED("cancelled"),

    /** It failed. */
    @SerialName("error")
    ERROR("error"),
}

/** When an MCP server's tools need the user's consent. */
@Serializable
public enum class McpApprovalMode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** As each tool's annotations suggest. */
    @SerialName("auto")
    AUTO("auto"),

    /** Always. */
    @SerialName("prompt")
    PROMPT("prompt"),

    /** Unless the tool only reads. */
    @SerialName("writes")
    WRITES("writes"),

    /** Never. */
    @SerialName("approve")
    APPROVE("approve"),
}

/** How the user is signed in to an MCP server. */
@Serializable
public enum class McpAuth(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It has no sign-in. */
    @SerialName("unsupported")
    UNSUPPORTED("unsupported"),

    /** It has one, and the user has not used it. */
    @SerialName("notLoggedIn")
    NOT_LOGGED_IN("notLoggedIn"),

    /** By a token in its settings. */
    @SerialName("bearerToken")
    BEARER_TOKEN("bearerToken"),

    /** By OAuth. */
    @SerialName("oAuth")
    OAUTH("oAuth"),

    /** Codex cannot tell. */
    @SerialName("unknown")
    UNKNOWN("unknown"),
}

/** Where an MCP server stands in a conversation. */
@Serializable
public enum class McpServerState(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Nothing has needed it yet. */
    @SerialName("notStarted")
    NOT_STARTED("notStarted"),

    /** It is starting. A turn may begin without its tools. */
    @SerialName("starting")
    STARTING("starting"),

    /** Its tools can be called. */
    @SerialName("ready")
    READY("ready"),

    /** It waits for `startMcpLogin`. */
    @SerialName("loginRequired")
    LOGIN_REQUIRED("loginRequired"),

    /** It did not start. */
    @SerialName("failed")
    FAILED("failed"),

    /** Its start was given up. */
    @SerialName("cancelled")
    CANCELLED("cancelled"),

    /** It is turned off. */
    @SerialName("disabled")
    DISABLED("disabled"),

    /** A state from a newer server. */
    @SerialName("unknown")
    UNKNOWN("unknown"),
}

/** What a mention names. */
@Serializable
public enum class MentionKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** An enabled skill, which the agent is given. */
    @SerialName("skill")
    SKILL("skill"),

    /** An installed plugin. */
    @SerialName("plugin")
    PLUGIN("plugin"),

    /** A file, whose path the model reads. */
    @SerialName("file")
    FILE("file"),

    /** Something that only the host knows, such as a person or a ticket. */
    @SerialName("custom")
    CUSTOM("custom"),
}

/** The messages that break a turn's output in two. */
@Serializable
public enum class MessageKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Marks where the context was compacted. */
    @SerialName("compaction")
    COMPACTION("compaction"),

    /** A prompt sent into a running turn. */
    @SerialName("steer")
    STEER("steer"),
}

/** Whether a message may still grow. */
@Serializable
public enum class MessageStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It is finished. */
    @SerialName("complete")
    COMPLETE("complete"),

    /** It is being written. */
    @SerialName("streaming")
    STREAMING("streaming"),

    /** Its turn failed. */
    @SerialName("error")
    ERROR("error"),
}

/** What caused an event. */
@Serializable
public enum class Origin(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A call by the host. */
    @SerialName("action")
    ACTION("action"),

    /** The server. */
    @SerialName("notification")
    NOTIFICATION("notification"),

    /** The surface's own work: connecting, paging and cleaning up. */
    @SerialName("lifecycle")
    LIFECYCLE("lifecycle"),
}

/** The kinds of pending request. */
@Serializable
public enum class PendingRequestKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** An approval. */
    @SerialName("approval")
    APPROVAL("approval"),

    /** A client request that holds up the agent. */
    @SerialName("clientRequest")
    CLIENT_REQUEST("clientRequest"),

    /** A question in a message, which does not hold it up. */
    @SerialName("asyncQuestion")
    ASYNC_QUESTION("asyncQuestion"),
}

/** The sandbox, in place of a preset. */
@Serializable
public enum class PermissionMode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Reading only. */
    @SerialName("read-only")
    READ_ONLY("read-only"),

    /** Writing in the conversation's directory. */
    @SerialName("workspace-write")
    WORKSPACE_WRITE("workspace-write"),

    /** No sandbox. */
    @SerialName("full-access")
    FULL_ACCESS("full-access"),
}

/** The role of assistant text. A phase not listed here is left out. */
@Serializable
public enum class Phase(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** A remark made while working. */
    @SerialName("commentary")
    COMMENTARY("commentary"),

    /** A piece of the answer, with more work to come. */
    @SerialName("partial_answer")
    PARTIAL_ANSWER("partial_answer"),

    /** The answer. */
    @SerialName("final_answer")
    FINAL_ANSWER("final_answer"),
}

/** How far a step is. A status not listed here reads as `pending`. */
@Serializable
public enum class PlanStepStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Under way. */
    @SerialName("inProgress")
    IN_PROGRESS("inProgress"),

    /** Done. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** Not begun. */
    @SerialName("pending")
    PENDING("pending"),
}

/** How questions arrived. */
@Serializable
public enum class QuestionDelivery(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** As a tool call, which waits for the reply. */
    @SerialName("tool")
    TOOL("tool"),

    /** In a message; the answer is sent as a steer or a prompt. */
    @SerialName("async")
    ASYNC("async"),
}

/** How a realtime model answers. */
@Serializable
public enum class RealtimeModality(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** In text alone. */
    @SerialName("text")
    TEXT("text"),

    /** In speech, with a transcript. */
    @SerialName("audio")
    AUDIO("audio"),
}

/** Whose words a text in a realtime session is. */
@Serializable
public enum class RealtimeRole(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The user's. */
    @SerialName("user")
    USER("user"),

    /** The host's instructions. */
    @SerialName("developer")
    DEVELOPER("developer"),

    /** The model's own. */
    @SerialName("assistant")
    ASSISTANT("assistant"),
}

/** A version of the provider's realtime protocol. */
@Serializable
public enum class RealtimeVersion(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The first. */
    @SerialName("v1")
    V1("v1"),

    /** The second. */
    @SerialName("v2")
    V2("v2"),

    /** The third, which answers only in speech. */
    @SerialName("v3")
    V3("v3"),
}

/** How much of its reasoning a model sums up. */
@Serializable
public enum class ReasoningSummary(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** As the model sees fit. */
    @SerialName("auto")
    AUTO("auto"),

    /** Briefly. */
    @SerialName("concise")
    CONCISE("concise"),

    /** At length. */
    @SerialName("detailed")
    DETAILED("detailed"),

    /** Not at all. */
    @SerialName("none")
    NONE("none"),
}

/** Where the link stands. A status not listed here reads as `errored`. */
@Serializable
public enum class RemoteControlConnection(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It is off. */
    @SerialName("disabled")
    DISABLED("disabled"),

    /** It is being made. */
    @SerialName("connecting")
    CONNECTING("connecting"),

    /** Other devices can reach the server. */
    @SerialName("connected")
    CONNECTED("connected"),

    /** It failed. */
    @SerialName("errored")
    ERRORED("errored"),
}

/** Why a conversation left the list. */
@Serializable
public enum class RemovalReason(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It was archived. */
    @SerialName("archived")
    ARCHIVED("archived"),

    /** It was deleted. */
    @SerialName("deleted")
    DELETED("deleted"),

    /** The list is full, was refreshed or belongs to another account now. The server may still have it. */
    @SerialName("unlisted")
    UNLISTED("unlisted"),
}

/** Who answers the approvals, tool questions and confirmations of a turn and its sub-agents. */
@Serializable
public enum class RequestPolicy(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Each is denied or cancelled at once. */
    @SerialName("deny")
    DENY("deny"),

    /** Each waits for the host. */
    @SerialName("host")
    HOST("host"),
}

/** What came of spending a reset credit. */
@Serializable
public enum class ResetCreditOutcome(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The limits were reset. */
    @SerialName("reset")
    RESET("reset"),

    /** An earlier attempt with this key had worked. */
    @SerialName("alreadyRedeemed")
    ALREADY_REDEEMED("alreadyRedeemed"),

    /** No limit needed it, so nothing was spent. */
    @SerialName("nothingToReset")
    NOTHING_TO_RESET("nothingToReset"),

    /** The account has no credit. */
    @SerialName("noCredit")
    NO_CREDIT("noCredit"),
}

/** Why a request is no longer pending. */
@Serializable
public enum class Resolution(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** This host answered. */
    @SerialName("host")
    HOST("host"),

    /** The server withdrew it, or another client answered. */
    @SerialName("server")
    SERVER("server"),

    /** Its conversation was closed. */
    @SerialName("conversation_closed")
    CONVERSATION_CLOSED("conversation_closed"),

    /** Its conversation was archived, deleted or forgotten. */
    @SerialName("conversation_removed")
    CONVERSATION_REMOVED("conversation_removed"),

    /** The surface closed or lost the server. */
    @SerialName("surface_disconnected")
    SURFACE_DISCONNECTED("surface_disconnected"),
}

/** Who wrote a message. */
@Serializable
public enum class Role(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The person. */
    @SerialName("user")
    USER("user"),

    /** The agent. */
    @SerialName("assistant")
    ASSISTANT("assistant"),

    /** The host. The surface never makes such a message. */
    @SerialName("system")
    SYSTEM("system"),
}

/** The order of a list. */
@Serializable
public enum class SortOrder(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Oldest first. */
    @SerialName("asc")
    ASC("asc"),

    /** Newest first. */
    @SerialName("desc")
    DESC("desc"),
}

/** What happened to a sub-agent. A kind not listed here reads as `interacted`. */
@Serializable
public enum class SubagentActivityKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It was started. */
    @SerialName("started")
    STARTED("started"),

    /** It was stopped. */
    @SerialName("interrupted")
    INTERRUPTED("interrupted"),

    /** It finished. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It was sent something. */
    @SerialName("interacted")
    INTERACTED("interacted"),
}

/** Where a sub-agent stands. A status not listed here reads as `running`. */
@Serializable
public enum class SubagentStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It has not begun. */
    @SerialName("pendingInit")
    PENDING_INIT("pendingInit"),

    /** Its turn was stopped. */
    @SerialName("interrupted")
    INTERRUPTED("interrupted"),

    /** It has answered. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It failed. */
    @SerialName("errored")
    ERRORED("errored"),

    /** It is closed. */
    @SerialName("shutdown")
    SHUTDOWN("shutdown"),

    /** There is no such agent. */
    @SerialName("notFound")
    NOT_FOUND("notFound"),

    /** It is working. */
    @SerialName("running")
    RUNNING("running"),
}

/** The operations on sub-agents. */
@Serializable
public enum class SubagentTool(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** Start one. */
    @SerialName("spawnAgent")
    SPAWN_AGENT("spawnAgent"),

    /** Give one a prompt. */
    @SerialName("sendInput")
    SEND_INPUT("sendInput"),

    /** Reopen a closed one. */
    @SerialName("resumeAgent")
    RESUME_AGENT("resumeAgent"),

    /** Wait for some to finish. */
    @SerialName("wait")
    WAIT("wait"),

    /** Close one. */
    @SerialName("closeAgent")
    CLOSE_AGENT("closeAgent"),

    /** Leave one a message. */
    @SerialName("sendMessage")
    SEND_MESSAGE("sendMessage"),

    /** Give one a further task. */
    @SerialName("followupTask")
    FOLLOWUP_TASK("followupTask"),

    /** Stop one's turn. */
    @SerialName("interruptAgent")
    INTERRUPT_AGENT("interruptAgent"),

    /** List them. */
    @SerialName("listAgents")
    LIST_AGENTS("listAgents"),

    /** An operation that this release does not know. */
    @SerialName("other")
    OTHER("other"),
}

/** Where an operation stands. A status not listed here reads as `inProgress`. */
@Serializable
public enum class SubagentToolCallStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It succeeded. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It failed. */
    @SerialName("failed")
    FAILED("failed"),

    /** It was stopped. */
    @SerialName("interrupted")
    INTERRUPTED("interrupted"),

    /** It has not finished. */
    @SerialName("inProgress")
    IN_PROGRESS("inProgress"),
}

/** Why a summary is sent. */
@Serializable
public enum class SummaryReason(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** This surface created or forked the conversation. */
    @SerialName("created")
    CREATED("created"),

    /** The list was read. */
    @SerialName("listed")
    LISTED("listed"),

    /** The conversation was loaded. */
    @SerialName("resumed")
    RESUMED("resumed"),

    /** Another client or an agent started it. */
    @SerialName("started")
    STARTED("started"),

    /** It changed. */
    @SerialName("updated")
    UPDATED("updated"),
}

/** Whether a conversation is working. */
@Serializable
public enum class SummaryStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It is free. */
    @SerialName("idle")
    IDLE("idle"),

    /** A turn is running. */
    @SerialName("active")
    ACTIVE("active"),

    /** Its last turn failed. */
    @SerialName("error")
    ERROR("error"),
}

/** Whether a surface is connected. */
@Serializable
public enum class SurfaceStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It has not connected, or is closed. */
    @SerialName("idle")
    IDLE("idle"),

    /** It is starting or reaching the server. */
    @SerialName("connecting")
    CONNECTING("connecting"),

    /** It is connected. */
    @SerialName("ready")
    READY("ready"),

    /** It could not connect, or lost the server. */
    @SerialName("error")
    ERROR("error"),
}

/** The user's answer to a confirmation. */
@Serializable
public enum class ToolDecision(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** This call may run. */
    @SerialName("allow")
    ALLOW("allow"),

    /** The tool may run for the rest of the conversation. */
    @SerialName("allow_conversation")
    ALLOW_CONVERSATION("allow_conversation"),

    /** The tool may always run. */
    @SerialName("always_allow")
    ALWAYS_ALLOW("always_allow"),

    /** It may not run. */
    @SerialName("deny")
    DENY("deny"),
}

/** Where a tool call stands. */
@Serializable
public enum class ToolStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It has not finished. */
    @SerialName("running")
    RUNNING("running"),

    /** It succeeded. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It failed, or was declined or cancelled. */
    @SerialName("failed")
    FAILED("failed"),
}

/** Why a turn failed. A kind not listed here reads as `other`. */
@Serializable
public enum class TurnErrorKind(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The account's usage limit or budget is spent. Wait for its reset. */
    @SerialName("usageLimit")
    USAGE_LIMIT("usageLimit"),

    /** The provider takes no more requests for now. Try again shortly. */
    @SerialName("rateLimit")
    RATE_LIMIT("rateLimit"),

    /** The provider is overloaded or at fault. Try again later. */
    @SerialName("overloaded")
    OVERLOADED("overloaded"),

    /** The conversation no longer fits the model's context. Compact it, or start another. */
    @SerialName("contextWindow")
    CONTEXT_WINDOW("contextWindow"),

    /** The provider does not accept the credentials. Sign in. */
    @SerialName("authentication")
    AUTHENTICATION("authentication"),

    /** The provider could not be reached, or its answer broke off. */
    @SerialName("connection")
    CONNECTION("connection"),

    /** The provider refused the request as it stands. */
    @SerialName("badRequest")
    BAD_REQUEST("badRequest"),

    /** A hook, a policy or a safety review stopped it. */
    @SerialName("blocked")
    BLOCKED("blocked"),

    /** Any other failure. */
    @SerialName("other")
    OTHER("other"),
}

/** Where a turn stands. A turn that ends with a status not listed here reads as `failed`. */
@Serializable
public enum class TurnStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It is running. */
    @SerialName("inProgress")
    IN_PROGRESS("inProgress"),

    /** It ran to its end. */
    @SerialName("completed")
    COMPLETED("completed"),

    /** It was stopped. */
    @SerialName("interrupted")
    INTERRUPTED("interrupted"),

    /** It ended in an error. */
    @SerialName("failed")
    FAILED("failed"),
}

/** A kind of sandbox on Windows. */
@Serializable
public enum class WindowsSandboxMode(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** The stronger one. Windows asks for an administrator's consent to set it up. */
    @SerialName("elevated")
    ELEVATED("elevated"),

    /** The weaker one, which needs no administrator. */
    @SerialName("unelevated")
    UNELEVATED("unelevated"),
}

/** Whether the sandbox on Windows can be used. Until it can, the agent needs approval to write anything. */
@Serializable
public enum class WindowsSandboxStatus(
    /** The value as JSON spells it. */
    public val value: String,
) {
    /** It is set up. */
    @SerialName("ready")
    READY("ready"),

    /** It was never set up. */
    @SerialName("notConfigured")
    NOT_CONFIGURED("notConfigured"),

    /** It has to be set up again. */
    @SerialName("updateRequired")
    UPDATE_REQUIRED("updateRequired"),

    /** The server does not run on Windows. */
    @SerialName("notNeeded")
    NOT_NEEDED("notNeeded"),
}

internal object FrequentMessageStatus : FrequentChoice<MessageStatus>(MessageStatus.serializer(), MessageStatus.entries)

internal object FrequentPhase : FrequentChoice<Phase>(Phase.serializer(), Phase.entries)

internal object FrequentRole : FrequentChoice<Role>(Role.serializer(), Role.entries)

internal object FrequentToolStatus : FrequentChoice<ToolStatus>(ToolStatus.serializer(), ToolStatus.entries)
