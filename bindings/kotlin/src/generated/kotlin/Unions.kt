// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonClassDiscriminator

/** The kinds of account. See [ChatgptAccount], [AmazonBedrockAccount]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface Account {
    /** An OpenAI API key. */
    @Serializable
    @SerialName("apiKey")
    public data object ApiKey : Account

    /** Google Cloud. */
    @Serializable
    @SerialName("gcp")
    public data object Gcp : Account

    /** A kind that this release does not know. */
    @Serializable
    @SerialName("other")
    public data object Other : Account
}

/**
 * One step from a snapshot to the next. Apply them in order; `seq` and `streamId` travel beside them. See [FieldSet],
 * [MessagesInserted], [MessageReplaced], [MessagesRemoved], [PartSet], [TextAppended], [TurnsSpliced],
 * [ConversationsSpliced].
 */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface Change

/**
 * A request that `respondToClientRequest` answers. See [AskUserRequest], [ConfirmToolRequest], [ElicitationRequest].
 */
@Serializable
@JsonClassDiscriminator("kind")
public sealed interface ClientRequest {
    /** Opaque and never reused. */
    public val id: String

    /** The conversation that asks. */
    public val conversationId: String

    /** The server item that asks. */
    public val itemId: String
}

/** How Codex reaches an MCP server. See [McpStdio], [McpHttp]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface McpTransport

/**
 * What `subscribe` delivers: at most one snapshot, first, and then events. See [SnapshotNotification],
 * [EventNotification].
 */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface Notification {
    /** The conversation subscribed to; absent for a surface. */
    public val conversationId: String?
}

/**
 * A piece of a message. See [TextPart], [ReasoningPart], [StatusPart], [QuestionPart], [AttachmentPart], [MediaPart],
 * [ToolPart].
 */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface Part

internal object TaggedToolPart : KSerializer<ToolPart> by narrow(Part.serializer())

/** One more piece of a prompt. See [ImageInput], [AudioInput], [MentionInput]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface PromptInput

/** One piece of a prompt's `content`. See [PromptText], [PromptMention]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface PromptPart

/** How a realtime session's audio travels. See [WebRtcTransport]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface RealtimeTransport {
    /** Through this surface, and the server's WebSocket to the provider. It needs an API key. */
    @Serializable
    @SerialName("websocket")
    public data object Websocket : RealtimeTransport
}

/** Access that an approval would grant. See [FilesystemPermission], [NetworkPermission]. */
@Serializable
@JsonClassDiscriminator("kind")
public sealed interface RequestedPermission

/** What a review looks at. See [BaseBranchReview], [CommitReview], [CustomReview]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface ReviewTarget {
    /** Staged, unstaged and untracked files. */
    @Serializable
    @SerialName("uncommittedChanges")
    public data object UncommittedChanges : ReviewTarget
}

/** The server's own view of a conversation. See [ActiveThread]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface ThreadStatus {
    /** It is on disk only. */
    @Serializable
    @SerialName("notLoaded")
    public data object NotLoaded : ThreadStatus

    /** It is loaded and free. */
    @Serializable
    @SerialName("idle")
    public data object Idle : ThreadStatus

    /** Its last turn failed. It takes another prompt. */
    @Serializable
    @SerialName("systemError")
    public data object SystemError : ThreadStatus
}

/** A piece of a tool's result. See [ToolText], [ToolImage]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface ToolContent

/** The way to the server. See [StdioTransport], [UnixSocketTransport], [WebSocketTransport]. */
@Serializable
@JsonClassDiscriminator("type")
public sealed interface TransportOptions
