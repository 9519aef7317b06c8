// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import java.time.Instant
import kotlinx.serialization.EncodeDefault
import kotlinx.serialization.KSerializer
import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject

/** Changes to an agent's access. What is left out stays as it would be without this. */
@Serializable
public data class AccessOptions(
    /** Whether the agent may ask for more. It then asks the host, not the automatic reviewer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalMode: ApprovalMode? = null,
    /** The sandbox. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val permissionMode: PermissionMode? = null,
    /** The id of a permission profile. It is the whole sandbox, so only `approvalMode` can go beside it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val profile: String? = null,
    /** The absolute paths of all the directories where a `workspace-write` agent may write besides its own. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val writableRoots: List<String>? = null,
    /** Whether commands may use the network. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val network: Boolean? = null,
) {
    /** Makes a [AccessOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var approvalMode: ApprovalMode? = null
        private var permissionMode: PermissionMode? = null
        private var profile: String? = null
        private var writableRoots: List<String>? = null
        private var network: Boolean? = null

        /** Whether the agent may ask for more. It then asks the host, not the automatic reviewer. */
        public fun approvalMode(value: ApprovalMode?): Builder = also { it.approvalMode = value }

        /** The sandbox. */
        public fun permissionMode(value: PermissionMode?): Builder = also { it.permissionMode = value }

        /** The id of a permission profile. It is the whole sandbox, so only `approvalMode` can go beside it. */
        public fun profile(value: String?): Builder = also { it.profile = value }

        /** The absolute paths of all the directories where a `workspace-write` agent may write besides its own. */
        public fun writableRoots(value: List<String>?): Builder = also { it.writableRoots = value }

        /** Whether commands may use the network. */
        public fun network(value: Boolean?): Builder = also { it.network = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): AccessOptions = AccessOptions(approvalMode, permissionMode, profile, writableRoots, network)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** What a ChatGPT account has used. Counts are decimal text, since they may be too large for a host's numbers. */
@Serializable
public data class AccountUsage(
    /** Totals and records. */
    public val summary: AccountUsageSummary,
    /** The tokens of each day. */
    @EncodeDefault public val dailyUsageBuckets: List<DailyUsage>? = null,
)

/** An account's totals and records. */
@Serializable
public data class AccountUsageSummary(
    /** All tokens ever used. */
    @EncodeDefault public val lifetimeTokens: String? = null,
    /** The most tokens in one day. */
    @EncodeDefault public val peakDailyTokens: String? = null,
    /** The longest turn, in seconds. */
    @EncodeDefault public val longestRunningTurnSec: String? = null,
    /** For how many days in a row it has been used. */
    @EncodeDefault public val currentStreakDays: String? = null,
    /** The most days in a row. */
    @EncodeDefault public val longestStreakDays: String? = null,
)

/** A conversation in which the server is working or waiting. */
@Serializable
@SerialName("active")
public data class ActiveThread(
    /** What it waits for. */
    public val activeFlags: List<ActiveFlag>,
) : ThreadStatus

/** The conversation became busy or free. Free does not mean that its turn succeeded. */
@Serializable
public data class ActivityChanged(
    /** The server's view of it. */
    @EncodeDefault public val threadStatus: ThreadStatus? = null,
    /** Whether a prompt would be queued. */
    public val busy: Boolean,
    /** Its latest failure. */
    @EncodeDefault public val error: String? = null,
)

/** An Amazon Bedrock account. */
@Serializable
@SerialName("amazonBedrock")
public data class AmazonBedrockAccount(
    /** Who holds its credentials. */
    public val credentialSource: CredentialSource,
) : Account

/** Something that the agent may not do until the host agrees. */
@Serializable
public data class Approval(
    /** Opaque and never reused. */
    public val id: String,
    /** What is asked for. */
    public val kind: ApprovalKind,
    /** The conversation that asks. */
    public val conversationId: String,
    /** The turn that asks. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val turnId: String? = null,
    /** The tool part that it concerns, if there is one. */
    public val itemId: String,
    /** One line that names it. */
    public val title: String,
    /** The agent's reason. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val description: String? = null,
    /** The command as the server would run it, inside its shell wrapper. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val command: String? = null,
    /** Where it would run. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** The access that it would gain. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val requestedPermissions: List<RequestedPermission>? = null,
    /** The scopes on offer; any, when absent. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val allowedScopes: List<ApprovalScope>? = null,
    /** Whether denying is on offer; it is, when absent. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val canDeny: Boolean? = null,
    /** The command without that wrapper, as the agent wrote it. It may chain several, so compare it whole. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val bareCommand: String? = null,
    /** The files that a change would write, delete or move, a move's target included. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val paths: List<String>? = null,
    /** That change as a unified diff. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val diff: String? = null,
    /**
     * True when it is for typing into a command that already runs. `itemId` is that command, and `command` shows the
     * text.
     */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val typesIntoTerminal: Boolean? = null,
    /** The lasting rules that `saveRule` can add to the user's own, at most one for each decision. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val rules: List<ApprovalRule>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        id: String,
        kind: ApprovalKind,
        conversationId: String,
        turnId: String? = null,
        itemId: String,
        title: String,
        description: String? = null,
        command: String? = null,
        cwd: String? = null,
        requestedPermissions: List<RequestedPermission>? = null,
        allowedScopes: List<ApprovalScope>? = null,
        canDeny: Boolean? = null,
    ) : this(id, kind, conversationId, turnId, itemId, title, description, command, cwd, requestedPermissions, allowedScopes, canDeny, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        id: String = this.id,
        kind: ApprovalKind = this.kind,
        conversationId: String = this.conversationId,
        turnId: String? = this.turnId,
        itemId: String = this.itemId,
        title: String = this.title,
        description: String? = this.description,
        command: String? = this.command,
        cwd: String? = this.cwd,
        requestedPermissions: List<RequestedPermission>? = this.requestedPermissions,
        allowedScopes: List<ApprovalScope>? = this.allowedScopes,
        canDeny: Boolean? = this.canDeny,
    ): Approval = Approval(id, kind, conversationId, turnId, itemId, title, description, command, cwd, requestedPermissions, allowedScopes, canDeny, bareCommand, paths, diff, typesIntoTerminal, rules)
}

/** What an answer to an approval does besides deciding. */
@Serializable
public data class ApprovalOptions(
    /** With `deny`: also stop the turn that asks, as `interrupt` does. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val stopTurn: Boolean? = null,
    /** Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val saveRule: Boolean? = null,
    /** With `approve`, for an approval of kind `permissions`: grant only these of its `requestedPermissions`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val permissions: List<RequestedPermission>? = null,
) {
    /** Makes a [ApprovalOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var stopTurn: Boolean? = null
        private var saveRule: Boolean? = null
        private var permissions: List<RequestedPermission>? = null

        /** With `deny`: also stop the turn that asks, as `interrupt` does. */
        public fun stopTurn(value: Boolean?): Builder = also { it.stopTurn = value }

        /** Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file. */
        public fun saveRule(value: Boolean?): Builder = also { it.saveRule = value }

        /** With `approve`, for an approval of kind `permissions`: grant only these of its `requestedPermissions`. */
        public fun permissions(value: List<RequestedPermission>?): Builder = also { it.permissions = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ApprovalOptions = ApprovalOptions(stopTurn, saveRule, permissions)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The agent waits for `resolveApproval`. */
@Serializable
public data class ApprovalRequested(
    /** What it asks. */
    public val approval: Approval,
)

/** An approval is no longer pending. It is sent once for each. */
@Serializable
public data class ApprovalResolved(
    /** What was asked. */
    public val approval: Approval,
    /** The answer; null when the server settled it. */
    @EncodeDefault public val decision: ApprovalDecision? = null,
    /** How long it holds; null when the server settled it. */
    @EncodeDefault public val scope: ApprovalScope? = null,
    /** Who or what settled it. */
    public val reason: Resolution,
    /** What the host's answer did besides. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val options: ApprovalOptions? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        approval: Approval,
        decision: ApprovalDecision? = null,
        scope: ApprovalScope? = null,
        reason: Resolution,
    ) : this(approval, decision, scope, reason, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        approval: Approval = this.approval,
        decision: ApprovalDecision? = this.decision,
        scope: ApprovalScope? = this.scope,
        reason: Resolution = this.reason,
    ): ApprovalResolved = ApprovalResolved(approval, decision, scope, reason, options)
}

/** A rule by which Codex would decide like requests from now on, in every conversation and client. */
@Serializable
public data class ApprovalRule(
    /** What it decides. */
    public val decision: ApprovalDecision,
    /** It covers every command that begins with these words. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val commandPrefix: List<String>? = null,
    /** It covers connections to this host. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val host: String? = null,
)

/** Questions and how they were asked. */
@Serializable
public data class AskUser(
    /** The server item that asks. */
    public val itemId: String,
    /** How they arrived. */
    public val delivery: QuestionDelivery,
    /** Whether the agent cannot go on without an answer. */
    public val blocking: Boolean,
    /** The questions, in order. */
    public val questions: List<AskUserQuestion>,
    /** How long the server suggests waiting. The surface does not act on it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val autoResolutionMs: Long? = null,
)

/** An answer on offer. */
@Serializable
public data class AskUserOption(
    /** The text to show and to answer with. */
    public val label: String,
    /** What choosing it means. */
    @EncodeDefault public val description: String = "",
)

/** The content of an `ask_user` request. */
@Serializable
public data class AskUserPayload(
    /** The questions and how they were asked. */
    public val request: AskUser,
)

/** One question. */
@Serializable
public data class AskUserQuestion(
    /** The key of its answer. */
    public val id: String,
    /** A short label. */
    public val header: String,
    /** The question. */
    public val question: String,
    /** Whether an answer outside the options is welcome. */
    public val isOther: Boolean,
    /** Whether to hide the answer as it is typed. */
    public val isSecret: Boolean,
    /** Answers to choose from. */
    @EncodeDefault public val options: List<AskUserOption>? = null,
)

/** Questions for the user. */
@Serializable
@SerialName("ask_user")
public data class AskUserRequest(
    /** Opaque and never reused. */
    override val id: String,
    /** The conversation that asks. */
    override val conversationId: String,
    /** The turn that asks. */
    public val turnId: String,
    /** The server item that asks. */
    override val itemId: String,
    /** The questions. */
    public val payload: AskUserPayload,
) : ClientRequest

/** A file to send with a prompt. */
@Serializable
public data class Attachment(
    /** Whether the model should see it as an image. */
    @SerialName("type") public val kind: AttachmentKind,
    /** Its absolute path on the server's machine. */
    public val path: String,
    /** The name to show. By default the file's. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val name: String? = null,
    /** Its media type. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mimeType: String? = null,
    /** How closely the model looks at an image. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val detail: ImageDetail? = null,
    /** The URL that the transcript shows an image by. By default a file URL. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val previewUrl: String? = null,
) {
    /** Makes a [Attachment] from Java, which has no named arguments. */
    public class Builder internal constructor(private val kind: AttachmentKind, private val path: String) {
        private var name: String? = null
        private var mimeType: String? = null
        private var detail: ImageDetail? = null
        private var previewUrl: String? = null

        /** The name to show. By default the file's. */
        public fun name(value: String?): Builder = also { it.name = value }

        /** Its media type. */
        public fun mimeType(value: String?): Builder = also { it.mimeType = value }

        /** How closely the model looks at an image. */
        public fun detail(value: ImageDetail?): Builder = also { it.detail = value }

        /** The URL that the transcript shows an image by. By default a file URL. */
        public fun previewUrl(value: String?): Builder = also { it.previewUrl = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): Attachment = Attachment(kind, path, name, mimeType, detail, previewUrl)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(kind: AttachmentKind, path: String): Builder = Builder(kind, path)
    }
}

/** A file that the user attached. */
@Serializable
@SerialName("attachment")
public data class AttachmentPart(
    /** The file. */
    public val attachment: MessageAttachment,
) : Part

/** Audio, for a model that hears: WAV, MP3, M4A, WebM or Ogg. Give one of `data`, `url`, `path` and `fileId`. */
@Serializable
@SerialName("audio")
public data class AudioInput(
    /** The bytes of its file. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val data: @Serializable(Base64Serializer::class) ByteArray? = null,
    /** A `data:` or `file:` URL. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val url: String? = null,
    /** Its absolute path on the server's machine. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val path: String? = null,
    /** The id of a file that was uploaded to the model's provider. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val fileId: String? = null,
) : PromptInput {
    override fun equals(other: Any?): Boolean =
        other is AudioInput &&
            listOf(this.data?.asList(), this.url, this.path, this.fileId) ==
            listOf(other.data?.asList(), other.url, other.path, other.fileId)

    override fun hashCode(): Int = listOf(this.data?.asList(), this.url, this.path, this.fileId).hashCode()

    /** Makes a [AudioInput] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var data: ByteArray? = null
        private var url: String? = null
        private var path: String? = null
        private var fileId: String? = null

        /** The bytes of its file. */
        public fun data(value: ByteArray?): Builder = also { it.data = value }

        /** A `data:` or `file:` URL. */
        public fun url(value: String?): Builder = also { it.url = value }

        /** Its absolute path on the server's machine. */
        public fun path(value: String?): Builder = also { it.path = value }

        /** Its absolute path on the server's machine. */
        public fun path(value: java.nio.file.Path): Builder = also { it.path = value.toString() }

        /** The id of a file that was uploaded to the model's provider. */
        public fun fileId(value: String?): Builder = also { it.fileId = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): AudioInput = AudioInput(data, url, path, fileId)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Who is signed in. Signed out reads as `loaded`, with no account and `requiresOpenaiAuth` true. */
@Serializable
public data class Authentication(
    /** Whether the account has been read. */
    public val status: CatalogStatus,
    /** The account, if any. */
    @EncodeDefault public val account: Account? = null,
    /** Whether the model provider needs an account. */
    @EncodeDefault public val requiresOpenaiAuth: Boolean? = null,
    /** Why the account could not be read. */
    @EncodeDefault public val error: String? = null,
    /** The sign-in under way. */
    public val login: LoginState,
)

/** The account is being read or was read, or a sign-in moved a step. */
@Serializable
public data class AuthenticationChanged(
    /** The new state. */
    public val authentication: Authentication,
)

/** The automatic reviewer's look at one request. */
@Serializable
public data class AutoReview(
    /** The same at its start and its end. */
    public val id: String,
    /** The tool part that it concerns, if there is one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemId: String? = null,
    /** The verdict. */
    public val status: AutoReviewStatus,
    /** The reviewer's reason. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val rationale: String? = null,
    /** `low`, `medium`, `high` or `critical`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val riskLevel: String? = null,
    /** What the agent asked for, as the server describes it: a `type` such as `command`, and that type's fields. */
    public val action: JsonElement,
)

/** The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it. */
@Serializable
public data class AutoReviewChanged(
    /** The review. */
    public val review: AutoReview,
)

/** A command that the server still runs for a conversation. */
@Serializable
public data class BackgroundCommand(
    /** The id of its tool part. */
    public val itemId: String,
    /** The command as the agent wrote it. */
    public val command: String,
    /** Where it runs. */
    public val cwd: String,
)

/** The changes since a branch. */
@Serializable
@SerialName("baseBranch")
public data class BaseBranchReview(
    /** The branch to compare with. */
    public val branch: String,
) : ReviewTarget

/** What a patch does to one file. */
@Serializable
public data class ChangedFile(
    /** Whether the file comes, changes or goes. */
    public val kind: FileChangeKind,
    /** Its path, which is absolute once the model has finished writing the patch. */
    public val path: String,
    /** Its new path, if it moves. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val movedTo: String? = null,
    /** Lines added. */
    public val addedLines: Long,
    /** Lines removed. */
    public val removedLines: Long,
    /** A unified diff with its file header. It is left out of a patch of more than 1 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val diff: String? = null,
    /** With `contentByReference`, a diff past 64 KiB, in its place. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val diffContent: ContentReference? = null,
)

/** A ChatGPT account. */
@Serializable
@SerialName("chatgpt")
public data class ChatgptAccount(
    /** Its address. */
    @EncodeDefault public val email: String? = null,
    /** Its plan, such as `plus`. */
    public val planType: String,
) : Account

/** A sign-in that the user finishes in a browser. */
@Serializable
public data class ChatgptLogin(
    /** The id to cancel it with. */
    public val loginId: String,
    /** The page to open. */
    public val authUrl: String,
)

/** Where checkpoints are kept, and how much of them. */
@Serializable
public data class CheckpointStoreOptions(
    /** The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val directory: String? = null,
    /** The size past which the oldest checkpoints are dropped. Default 2 GiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxBytes: Long? = null,
) {
    /** Makes a [CheckpointStoreOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var directory: String? = null
        private var maxBytes: Long? = null

        /** The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home. */
        public fun directory(value: String?): Builder = also { it.directory = value }

        /** The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home. */
        public fun directory(value: java.nio.file.Path): Builder = also { it.directory = value.toString() }

        /** The size past which the oldest checkpoints are dropped. Default 2 GiB. */
        public fun maxBytes(value: Long): Builder = also { it.maxBytes = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): CheckpointStoreOptions = CheckpointStoreOptions(directory, maxBytes)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** How the host introduces itself. */
@Serializable
public data class ClientInfo(
    /** A name for programs. */
    public val name: String,
    /** The host's version. */
    public val version: String,
    /** A name for people. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val title: String? = null,
) {
    /** Makes a [ClientInfo] from Java, which has no named arguments. */
    public class Builder internal constructor(private val name: String, private val version: String) {
        private var title: String? = null

        /** A name for people. */
        public fun title(value: String?): Builder = also { it.title = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ClientInfo = ClientInfo(name, version, title)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(name: String, version: String): Builder = Builder(name, version)
    }
}

/** The content of a reply. */
@Serializable
public data class ClientRequestAnswer(
    /** For questions: the answer to each, by question id. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val answers: Map<String, QuestionAnswer>? = null,
    /** True dismisses the request. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cancelled: Boolean? = null,
    /** For a confirmation: the user's choice. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val decision: ToolDecision? = null,
    /** For an elicitation: the user's choice. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val action: ElicitationAction? = null,
    /** For a form that is accepted: the value of each field. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val content: JsonObject? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        answers: Map<String, QuestionAnswer>? = null,
        cancelled: Boolean? = null,
        decision: ToolDecision? = null,
    ) : this(answers, cancelled, decision, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        answers: Map<String, QuestionAnswer>? = this.answers,
        cancelled: Boolean? = this.cancelled,
        decision: ToolDecision? = this.decision,
    ): ClientRequestAnswer = ClientRequestAnswer(answers, cancelled, decision, action, content)

    /** Makes a [ClientRequestAnswer] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var answers: Map<String, QuestionAnswer>? = null
        private var cancelled: Boolean? = null
        private var decision: ToolDecision? = null
        private var action: ElicitationAction? = null
        private var content: JsonObject? = null

        /** For questions: the answer to each, by question id. */
        public fun answers(value: Map<String, QuestionAnswer>?): Builder = also { it.answers = value }

        /** True dismisses the request. */
        public fun cancelled(value: Boolean?): Builder = also { it.cancelled = value }

        /** For a confirmation: the user's choice. */
        public fun decision(value: ToolDecision?): Builder = also { it.decision = value }

        /** For an elicitation: the user's choice. */
        public fun action(value: ElicitationAction?): Builder = also { it.action = value }

        /** For a form that is accepted: the value of each field. */
        public fun content(value: JsonObject?): Builder = also { it.content = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ClientRequestAnswer = ClientRequestAnswer(answers, cancelled, decision, action, content)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A question or confirmation waits for `respondToClientRequest`. */
@Serializable
public data class ClientRequestRequested(
    /** What is asked. */
    public val request: ClientRequest,
)

/** A question or confirmation is no longer pending. It is sent once for each. */
@Serializable
public data class ClientRequestResolved(
    /** What was asked. */
    public val request: ClientRequest,
    /** The answer, when this host gave it. */
    @EncodeDefault public val response: ClientRequestResponse? = null,
    /** Who or what settled it. */
    public val reason: Resolution,
)

/** The host's reply to a client request. */
@Serializable
public data class ClientRequestResponse(
    /** The request's id. */
    public val id: String,
    /** The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val payload: ClientRequestAnswer? = null,
) {
    /** Makes a [ClientRequestResponse] from Java, which has no named arguments. */
    public class Builder internal constructor(private val id: String) {
        private var payload: ClientRequestAnswer? = null

        /** The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined. */
        public fun payload(value: ClientRequestAnswer?): Builder = also { it.payload = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ClientRequestResponse = ClientRequestResponse(id, payload)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(id: String): Builder = Builder(id)
    }
}

/** The facts of a command. Its output is the part's `body`. */
@Serializable
public data class CommandDetails(
    /** The command as the server runs it, inside its shell wrapper. */
    public val command: String,
    /** The command without that wrapper, as the agent wrote it. */
    public val bareCommand: String,
    /** Where it runs. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** How it ended; -1 if it was killed. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val exitCode: Long? = null,
    /** How long it ran. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val durationMs: Long? = null,
    /** Each text that the agent typed into it, in order. The server does not store these. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val terminalInput: List<String>? = null,
)

/** The changes of one commit. */
@Serializable
@SerialName("commit")
public data class CommitReview(
    /** The commit. */
    public val sha: String,
    /** Its subject, for display. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val title: String? = null,
) : ReviewTarget {
    /** Makes a [CommitReview] from Java, which has no named arguments. */
    public class Builder internal constructor(private val sha: String) {
        private var title: String? = null

        /** Its subject, for display. */
        public fun title(value: String?): Builder = also { it.title = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): CommitReview = CommitReview(sha, title)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(sha: String): Builder = Builder(sha)
    }
}

/** The context is compacted. */
@Serializable
public data class CompactionCompleted(
    /** The server item. */
    @EncodeDefault public val itemId: String? = null,
    /** The marker in the transcript. */
    public val message: Message,
)

/** The server began to compact the context. */
@Serializable
public data class CompactionStarted(
    /** The server item. */
    @EncodeDefault public val itemId: String? = null,
)

/** A source of settings. */
@Serializable
public data class ConfigOrigin(
    /** Its kind, such as `user`, `project`, `system` or `sessionFlags`. */
    public val layer: String,
    /** Its file, or a project's `.codex` folder. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val path: String? = null,
)

/** A change to the user's config file. */
@Serializable
public data class ConfigWritten(
    /** The file. */
    public val path: String,
    /** A source that outranks the file for this key, so that the change has no effect here. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val overriddenBy: ConfigOrigin? = null,
)

/** The conversation that `configureConversation` is asked about. */
@Serializable
public data class ConfigureContext(
    /** What is about to happen. */
    public val operation: ConfigureOperation,
    /** The conversation, when it exists already. */
    @EncodeDefault public val conversationId: String? = null,
    /** Its working directory. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** What it is being created with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val createOptions: CreateOptions? = null,
    /** What it was created or loaded with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
)

/** The content of a `confirm_tool` request. */
@Serializable
public open class ConfirmToolPayload(
    /** The call. */
    public val confirmation: ToolConfirmation,
) {
    public operator fun component1(): ToolConfirmation = confirmation

    public fun copy(
        confirmation: ToolConfirmation = this.confirmation,
    ): ConfirmToolPayload = ConfirmToolPayload(confirmation)

    override fun equals(other: Any?): Boolean =
        other is ConfirmToolPayload &&
            confirmation == other.confirmation &&
            javaClass == other.javaClass

    override fun hashCode(): Int = listOf(confirmation).hashCode()

    override fun toString(): String =
        listOf(
            "confirmation=${confirmation}",
        ).joinToString(prefix = "ConfirmToolPayload(", postfix = ")")
}

/** An MCP tool call that waits for the user's consent. */
@Serializable
@SerialName("confirm_tool")
public open class ConfirmToolRequest(
    /** Opaque and never reused. */
    final override val id: String,
    /** The conversation that asks. */
    final override val conversationId: String,
    /** The turn that asks. */
    @EncodeDefault public val turnId: String? = null,
    /** The tool part that it concerns. */
    final override val itemId: String,
    /** The call. */
    public open val payload: ConfirmToolPayload,
) : ClientRequest {
    public operator fun component1(): String = id

    public operator fun component2(): String = conversationId

    public operator fun component3(): String? = turnId

    public operator fun component4(): String = itemId

    public operator fun component5(): ConfirmToolPayload = payload

    public fun copy(
        id: String = this.id,
        conversationId: String = this.conversationId,
        turnId: String? = this.turnId,
        itemId: String = this.itemId,
        payload: ConfirmToolPayload = this.payload,
    ): ConfirmToolRequest = ConfirmToolRequest(id, conversationId, turnId, itemId, payload)

    override fun equals(other: Any?): Boolean =
        other is ConfirmToolRequest &&
            id == other.id &&
            conversationId == other.conversationId &&
            turnId == other.turnId &&
            itemId == other.itemId &&
            payload == other.payload &&
            javaClass == other.javaClass

    override fun hashCode(): Int = listOf(id, conversationId, turnId, itemId, payload).hashCode()

    override fun toString(): String =
        listOf(
            "id=${id}",
            "conversationId=${conversationId}",
            "turnId=${turnId}",
            "itemId=${itemId}",
            "payload=${payload}",
        ).joinToString(prefix = "ConfirmToolRequest(", postfix = ")")
}

/** A piece of the UTF-8 of an image's data URL, a diff or a tool's output. */
@Serializable
public data class ContentChunk(
    /** Up to 64 KiB, in base64. A chunk may end inside a character. */
    public val data: String,
    /** The length of the whole content. */
    public val totalBytes: Long,
    /** Where the next chunk begins; null after the last. */
    @EncodeDefault public val nextOffset: Long? = null,
)

/** Names a text that `readContent` and `resolveContent` give. */
@Serializable
public data class ContentReference(
    /** The SHA-256 of the text's UTF-8, as 64 lower-case hexadecimal digits. */
    public val contentId: String,
    /** The length of that UTF-8. */
    public val byteLength: Long,
)

/** A conversation's token totals and how full its context is. */
@Serializable
public data class ContextUsage(
    /** All tokens so far. */
    public val totalTokens: Long,
    /** Input tokens, cached ones included. */
    public val inputTokens: Long,
    /** Input tokens read from the cache. */
    public val cachedInputTokens: Long,
    /** Output tokens, reasoning included. */
    public val outputTokens: Long,
    /** Output tokens spent on reasoning. */
    public val reasoningOutputTokens: Long,
    /** Tokens of the latest model request. */
    public val lastTotalTokens: Long,
    /** The size of the model's context. */
    @EncodeDefault public val modelContextWindow: Long? = null,
    /** The latest request as a share of the context, from 0 to 100. */
    @EncodeDefault public val usedPercent: Double? = null,
)

/** A model request ended, and the totals grew. */
@Serializable
public data class ContextUsageChanged(
    /** The conversation's totals. */
    @EncodeDefault public val contextUsage: ContextUsage? = null,
)

/** The access that is in force, as the server confirmed it. */
@Serializable
public data class ConversationAccess(
    /** Whether the agent may ask for more. */
    public val approvalMode: ApprovalMode,
    /** The sandbox. */
    public val permissionMode: PermissionMode,
    /** The permission profile that defines the sandbox, if one does. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val profile: String? = null,
    /** Where it may write besides its directory. */
    public val writableRoots: List<String>,
    /** Whether its commands may use the network. */
    public val network: Boolean,
)

/** Whether a conversation works, has failed or waits for the host. */
@Serializable
public data class ConversationActivity(
    /** The one thing to show. Waiting outranks working, and working outranks an error. */
    public val status: ActivityStatus,
    /** The conversation's `busy`. */
    public val busy: Boolean,
    /** Its `activeTurnId`. */
    @EncodeDefault public val activeTurnId: String? = null,
    /** Its `error`. */
    @EncodeDefault public val error: String? = null,
    /** What it and its sub-agents have asked the host. */
    public val requests: List<PendingRequest>,
)

/** What `configureConversation` adds to a conversation. */
@Serializable
public data class ConversationConfig(
    /** Replaces the server's system prompt; the last extension wins. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val baseInstructions: String? = null,
    /** Adds to the system prompt; those of several extensions are joined. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val developerInstructions: String? = null,
    /** Codex settings, by dotted key; those of several extensions are merged. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val config: JsonObject? = null,
) {
    /** Makes a [ConversationConfig] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var baseInstructions: String? = null
        private var developerInstructions: String? = null
        private var config: JsonObject? = null

        /** Replaces the server's system prompt; the last extension wins. */
        public fun baseInstructions(value: String?): Builder = also { it.baseInstructions = value }

        /** Adds to the system prompt; those of several extensions are joined. */
        public fun developerInstructions(value: String?): Builder = also { it.developerInstructions = value }

        /** Codex settings, by dotted key; those of several extensions are merged. */
        public fun config(value: JsonObject?): Builder = also { it.config = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ConversationConfig = ConversationConfig(baseInstructions, developerInstructions, config)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The model settings of new conversations. */
@Serializable
public data class ConversationDefaults(
    /** A model's id or name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** One of that model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of that model's tiers. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningSummary: ReasoningSummary? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        model: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
    ) : this(model, reasoningEffort, serviceTier, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        model: String? = this.model,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
    ): ConversationDefaults = ConversationDefaults(model, reasoningEffort, serviceTier, reasoningSummary)

    /** Makes a [ConversationDefaults] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var model: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var reasoningSummary: ReasoningSummary? = null

        /** A model's id or name. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** One of that model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of that model's tiers. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
        public fun reasoningSummary(value: ReasoningSummary?): Builder = also { it.reasoningSummary = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ConversationDefaults = ConversationDefaults(model, reasoningEffort, serviceTier, reasoningSummary)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** One page of a list of conversations. */
@Serializable
public data class ConversationPage(
    /** The page's conversations. */
    public val conversations: List<ConversationSummary>,
    /** The `cursor` of the next page; absent after the last. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val nextCursor: String? = null,
)

/** Settings to change; the rest stay. */
@Serializable
public data class ConversationSettings(
    /** A model's id. An effort or tier that it lacks goes back to its default. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val modelId: String? = null,
    /** One of the model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of the model's tiers, or `default`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** The access. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalPreset: ApprovalPreset? = null,
    /** Whether to plan instead of acting. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val planMode: Boolean? = null,
    /** Changes to a conversation's access, made after those of `approvalPreset`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: AccessOptions? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        modelId: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
        approvalPreset: ApprovalPreset? = null,
        planMode: Boolean? = null,
    ) : this(modelId, reasoningEffort, serviceTier, approvalPreset, planMode, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        modelId: String? = this.modelId,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
        approvalPreset: ApprovalPreset? = this.approvalPreset,
        planMode: Boolean? = this.planMode,
    ): ConversationSettings = ConversationSettings(modelId, reasoningEffort, serviceTier, approvalPreset, planMode, access)

    /** Makes a [ConversationSettings] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var modelId: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var approvalPreset: ApprovalPreset? = null
        private var planMode: Boolean? = null
        private var access: AccessOptions? = null

        /** A model's id. An effort or tier that it lacks goes back to its default. */
        public fun modelId(value: String?): Builder = also { it.modelId = value }

        /** One of the model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of the model's tiers, or `default`. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** The access. */
        public fun approvalPreset(value: ApprovalPreset?): Builder = also { it.approvalPreset = value }

        /** Whether to plan instead of acting. */
        public fun planMode(value: Boolean?): Builder = also { it.planMode = value }

        /** Changes to a conversation's access, made after those of `approvalPreset`. */
        public fun access(value: AccessOptions?): Builder = also { it.access = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ConversationSettings = ConversationSettings(modelId, reasoningEffort, serviceTier, approvalPreset, planMode, access)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A conversation as a list shows it. */
@Serializable
public data class ConversationSummary(
    /** Its id. */
    public val id: String,
    /** Its name, else the first line of its preview, else `Untitled conversation`; at most 200 characters. */
    public val title: String,
    /** The first 1,000 characters of its first prompt. */
    public val preview: String,
    /** Its working directory. */
    public val cwd: String,
    /** Whether it is working. */
    public val status: SummaryStatus,
    /** How many of its turns are loaded. */
    public val turnCount: Long,
    /** When it was made. */
    public val createdAt: @Serializable(InstantSerializer::class) Instant,
    /** When it was last used. */
    public val updatedAt: @Serializable(InstantSerializer::class) Instant,
    /** The id shared by a tree of agents. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val sessionId: String? = null,
    /** For a sub-agent, the conversation that started it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val parentConversationId: String? = null,
    /** A sub-agent's name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val agentNickname: String? = null,
    /** A sub-agent's role. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val agentRole: String? = null,
    /** The provider of the model that it began with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val modelProvider: String? = null,
    /** Where its directory stood in git when it began. The server knows this once it has stored a turn. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val git: GitInfo? = null,
    /** True when nothing of it is stored. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val ephemeral: Boolean? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        id: String,
        title: String,
        preview: String,
        cwd: String,
        status: SummaryStatus,
        turnCount: Long,
        createdAt: Instant,
        updatedAt: Instant,
        sessionId: String? = null,
        parentConversationId: String? = null,
        agentNickname: String? = null,
        agentRole: String? = null,
    ) : this(id, title, preview, cwd, status, turnCount, createdAt, updatedAt, sessionId, parentConversationId, agentNickname, agentRole, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        id: String = this.id,
        title: String = this.title,
        preview: String = this.preview,
        cwd: String = this.cwd,
        status: SummaryStatus = this.status,
        turnCount: Long = this.turnCount,
        createdAt: Instant = this.createdAt,
        updatedAt: Instant = this.updatedAt,
        sessionId: String? = this.sessionId,
        parentConversationId: String? = this.parentConversationId,
        agentNickname: String? = this.agentNickname,
        agentRole: String? = this.agentRole,
    ): ConversationSummary = ConversationSummary(id, title, preview, cwd, status, turnCount, createdAt, updatedAt, sessionId, parentConversationId, agentNickname, agentRole, modelProvider, git, ephemeral)
}

/** Summaries that take the place of others. */
@Serializable
@SerialName("conversationsSpliced")
public data class ConversationsSpliced(
    /** Where the run begins. */
    public val index: Long,
    /** How many go. */
    public val removed: Long,
    /** Those that come. */
    public val conversations: List<ConversationSummary>,
) : Change

/** How to create or fork a conversation. What is unset follows the selected conversation, or a fork's source. */
@Serializable
public data class CreateOptions(
    /** A model's id or name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** One of that model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of that model's tiers, or `default`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** Its access. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalPreset: ApprovalPreset? = null,
    /** In place of a preset. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalMode: ApprovalMode? = null,
    /** In place of a preset. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val permissionMode: PermissionMode? = null,
    /** Its working directory. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** Replaces the server's system prompt. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val baseInstructions: String? = null,
    /** Adds to the system prompt. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val developerInstructions: String? = null,
    /** Codex settings for this conversation, by dotted key. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val config: JsonObject? = null,
    /** A label that the server stores with it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val threadSource: String? = null,
    /** Replaces the surface's MCP servers. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mcpServers: List<McpServer>? = null,
    /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
    /** Record the directory as trusted in the user's config, so that its own config loads. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val trustProject: Boolean? = null,
    /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val useConfiguredAccess: Boolean? = null,
    /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningSummary: ReasoningSummary? = null,
    /** More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extraParams: JsonObject? = null,
    /** Changes to the access that it would otherwise get. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: AccessOptions? = null,
    /** Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val ephemeral: Boolean? = null,
    /** How much of each stored turn is loaded. By default as a fork's source or the surface says. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val historyItemsView: HistoryItemsView? = null,
    /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val checkpoints: Boolean? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        model: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
        approvalPreset: ApprovalPreset? = null,
        approvalMode: ApprovalMode? = null,
        permissionMode: PermissionMode? = null,
        cwd: String? = null,
        baseInstructions: String? = null,
        developerInstructions: String? = null,
        config: JsonObject? = null,
        threadSource: String? = null,
        mcpServers: List<McpServer>? = null,
        extensionContext: JsonElement? = null,
    ) : this(model, reasoningEffort, serviceTier, approvalPreset, approvalMode, permissionMode, cwd, baseInstructions, developerInstructions, config, threadSource, mcpServers, extensionContext, null, null, null, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        model: String? = this.model,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
        approvalPreset: ApprovalPreset? = this.approvalPreset,
        approvalMode: ApprovalMode? = this.approvalMode,
        permissionMode: PermissionMode? = this.permissionMode,
        cwd: String? = this.cwd,
        baseInstructions: String? = this.baseInstructions,
        developerInstructions: String? = this.developerInstructions,
        config: JsonObject? = this.config,
        threadSource: String? = this.threadSource,
        mcpServers: List<McpServer>? = this.mcpServers,
        extensionContext: JsonElement? = this.extensionContext,
    ): CreateOptions = CreateOptions(model, reasoningEffort, serviceTier, approvalPreset, approvalMode, permissionMode, cwd, baseInstructions, developerInstructions, config, threadSource, mcpServers, extensionContext, trustProject, useConfiguredAccess, reasoningSummary, extraParams, access, ephemeral, historyItemsView, checkpoints)

    /** Makes a [CreateOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var model: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var approvalPreset: ApprovalPreset? = null
        private var approvalMode: ApprovalMode? = null
        private var permissionMode: PermissionMode? = null
        private var cwd: String? = null
        private var baseInstructions: String? = null
        private var developerInstructions: String? = null
        private var config: JsonObject? = null
        private var threadSource: String? = null
        private var mcpServers: List<McpServer>? = null
        private var extensionContext: JsonElement? = null
        private var trustProject: Boolean? = null
        private var useConfiguredAccess: Boolean? = null
        private var reasoningSummary: ReasoningSummary? = null
        private var extraParams: JsonObject? = null
        private var access: AccessOptions? = null
        private var ephemeral: Boolean? = null
        private var historyItemsView: HistoryItemsView? = null
        private var checkpoints: Boolean? = null

        /** A model's id or name. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** One of that model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of that model's tiers, or `default`. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** Its access. */
        public fun approvalPreset(value: ApprovalPreset?): Builder = also { it.approvalPreset = value }

        /** In place of a preset. */
        public fun approvalMode(value: ApprovalMode?): Builder = also { it.approvalMode = value }

        /** In place of a preset. */
        public fun permissionMode(value: PermissionMode?): Builder = also { it.permissionMode = value }

        /** Its working directory. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** Its working directory. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** Replaces the server's system prompt. */
        public fun baseInstructions(value: String?): Builder = also { it.baseInstructions = value }

        /** Adds to the system prompt. */
        public fun developerInstructions(value: String?): Builder = also { it.developerInstructions = value }

        /** Codex settings for this conversation, by dotted key. */
        public fun config(value: JsonObject?): Builder = also { it.config = value }

        /** A label that the server stores with it. */
        public fun threadSource(value: String?): Builder = also { it.threadSource = value }

        /** Replaces the surface's MCP servers. */
        public fun mcpServers(value: List<McpServer>?): Builder = also { it.mcpServers = value }

        /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
        public fun extensionContext(value: JsonElement?): Builder = also { it.extensionContext = value }

        /** Record the directory as trusted in the user's config, so that its own config loads. */
        public fun trustProject(value: Boolean?): Builder = also { it.trustProject = value }

        /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
        public fun useConfiguredAccess(value: Boolean?): Builder = also { it.useConfiguredAccess = value }

        /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
        public fun reasoningSummary(value: ReasoningSummary?): Builder = also { it.reasoningSummary = value }

        /** More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option. */
        public fun extraParams(value: JsonObject?): Builder = also { it.extraParams = value }

        /** Changes to the access that it would otherwise get. */
        public fun access(value: AccessOptions?): Builder = also { it.access = value }

        /** Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted. */
        public fun ephemeral(value: Boolean?): Builder = also { it.ephemeral = value }

        /** How much of each stored turn is loaded. By default as a fork's source or the surface says. */
        public fun historyItemsView(value: HistoryItemsView?): Builder = also { it.historyItemsView = value }

        /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
        public fun checkpoints(value: Boolean?): Builder = also { it.checkpoints = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): CreateOptions = CreateOptions(model, reasoningEffort, serviceTier, approvalPreset, approvalMode, permissionMode, cwd, baseInstructions, developerInstructions, config, threadSource, mcpServers, extensionContext, trustProject, useConfiguredAccess, reasoningSummary, extraParams, access, ephemeral, historyItemsView, checkpoints)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A credit balance. */
@Serializable
public data class Credits(
    /** Whether any are left. */
    public val hasCredits: Boolean,
    /** Whether they never run out. */
    public val unlimited: Boolean,
    /** The amount, as a decimal. */
    @EncodeDefault public val balance: String? = null,
)

/** A review in the host's own words. */
@Serializable
@SerialName("custom")
public data class CustomReview(
    /** What to look at. */
    public val instructions: String,
) : ReviewTarget

/** The tokens of one day. */
@Serializable
public data class DailyUsage(
    /** The day, such as `2026-01-31`. */
    public val startDate: String,
    /** Its tokens. */
    public val tokens: String,
)

/** A sign-in that the user finishes on any device. */
@Serializable
public data class DeviceCodeLogin(
    /** The id to cancel it with. */
    public val loginId: String,
    /** The page to open. */
    public val verificationUrl: String,
    /** The code to type there. */
    public val userCode: String,
)

/** The server warned of something, or sent something that was skipped. Rate-limited and free of secrets. */
@Serializable
public data class Diagnostic(
    /** How much it matters. */
    public val level: DiagnosticLevel,
    /** What kind of thing it is, in snake case. */
    public val code: String,
    /** The details, for people. */
    public val message: String,
    /** The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val conversationId: String? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        level: DiagnosticLevel,
        code: String,
        message: String,
    ) : this(level, code, message, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        level: DiagnosticLevel = this.level,
        code: String = this.code,
        message: String = this.message,
    ): Diagnostic = Diagnostic(level, code, message, conversationId)
}

/** The running turn patched files. */
@Serializable
public data class DiffUpdated(
    /** The changes of all its patches so far. */
    @EncodeDefault public val diff: TurnGitDiff? = null,
    /** In a compact event, the runs of the earlier diff's lines that stay; `diff.diff` then holds only the others. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        diff: TurnGitDiff? = null,
    ) : this(diff, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        diff: TurnGitDiff? = this.diff,
    ): DiffUpdated = DiffUpdated(diff, kept)
}

/** The settings that hold in a directory. They may include tokens. */
@Serializable
public data class EffectiveConfig(
    /** Every layer merged, with the keys of `config.toml`. A setting that no layer gives is null or absent. */
    public val config: JsonObject,
    /** Where each value comes from, by dotted key. */
    public val origins: Map<String, ConfigOrigin>,
)

/**
 * What an MCP server asks. Its words are that server's, so show them as text and name the server. Its [confirmation]
 * repeats the server's name, the message and the link, and names no tool.
 */
@Serializable(ElicitationSerializer::class)
public class Elicitation internal constructor(
    internal val fields: ElicitationFields,
) : ConfirmToolPayload(ToolConfirmation(fields.url.orEmpty(), fields.serverName, fields.serverName, fields.message, "")) {
    public constructor(serverName: String, mode: ElicitationMode, message: String, requestedSchema: JsonElement? = null, url: String? = null, meta: JsonElement? = null) : this(ElicitationFields(serverName, mode, message, requestedSchema, url, meta))

    /** The MCP server's name. */
    public val serverName: String get() = fields.serverName

    /** Whether it is a form or a link. */
    public val mode: ElicitationMode get() = fields.mode

    /** What to tell the user. */
    public val message: String get() = fields.message

    /** For a form: a JSON Schema of the answer's `content`. */
    public val requestedSchema: JsonElement? get() = fields.requestedSchema

    /** For a link: the http or https page to open, once the user agrees. */
    public val url: String? get() = fields.url

    /** The request's `_meta`. */
    public val meta: JsonElement? get() = fields.meta

    override fun equals(other: Any?): Boolean = other is Elicitation && fields == other.fields

    override fun hashCode(): Int = fields.hashCode()

    override fun toString(): String = fields.toString().replaceFirst("Fields(", "(")
}

internal object ElicitationSerializer : KSerializer<Elicitation> by holding(ElicitationFields.serializer(), { Elicitation(it) }, Elicitation::fields)

@Serializable
internal data class ElicitationFields(
    /** The MCP server's name. */
    internal val serverName: String,
    /** Whether it is a form or a link. */
    internal val mode: ElicitationMode,
    /** What to tell the user. */
    internal val message: String,
    /** For a form: a JSON Schema of the answer's `content`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) internal val requestedSchema: JsonElement? = null,
    /** For a link: the http or https page to open, once the user agrees. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) internal val url: String? = null,
    /** The request's `_meta`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) internal val meta: JsonElement? = null,
)

/**
 * An MCP server's form or link for the user. It comes only with `mcpElicitation`. In a `when`, put its branch before
 * that of [ConfirmToolRequest], which would take it too.
 */
@Serializable(ElicitationRequestSerializer::class)
public class ElicitationRequest internal constructor(
    internal val fields: ElicitationRequestFields,
) : ConfirmToolRequest(fields.id, fields.conversationId, fields.turnId, fields.itemId, fields.payload) {
    public constructor(id: String, conversationId: String, turnId: String? = null, itemId: String, payload: Elicitation) : this(ElicitationRequestFields(id, conversationId, turnId, itemId, payload))

    /** What is asked. */
    override val payload: Elicitation get() = fields.payload

    override fun equals(other: Any?): Boolean = other is ElicitationRequest && fields == other.fields

    override fun hashCode(): Int = fields.hashCode()

    override fun toString(): String = fields.toString().replaceFirst("Fields(", "(")
}

internal object ElicitationRequestSerializer : KSerializer<ElicitationRequest> by holding(ElicitationRequestFields.serializer(), { ElicitationRequest(it) }, ElicitationRequest::fields)

@Serializable
@SerialName("elicitation")
internal data class ElicitationRequestFields(
    /** Opaque and never reused. */
    internal val id: String,
    /** The conversation that asks. */
    internal val conversationId: String,
    /** The turn that asks. */
    @EncodeDefault internal val turnId: String? = null,
    /** The tool part of that server's running call. With no such call, or several, it is the request's own id. */
    internal val itemId: String,
    /** What is asked. */
    internal val payload: Elicitation,
)

/** Why a call failed. */
@Serializable
internal data class Failure(
    /** What kind of failure it is; stable across releases. */
    public val code: ErrorCode,
    /** The cause, for people. */
    public val message: String,
    /** The turn's own error, when the code is `turn_failed`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val turnError: TurnError? = null,
    /** The JSON-RPC code, when the server refused the request. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val rpcCode: Long? = null,
    /** The turn that it concerns, when `run` had started one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val turnId: String? = null,
    /** For a failure of `run` or `stream`, the tokens that its last turn has used. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val usage: ExecutionUsage? = null,
    /** For a failure of `run` or `stream`, all tokens so far, with those of sub-agents and of earlier tries. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val totalUsage: TokenUsage? = null,
    /** For a failure of `run` or `stream`, its messages so far, its prompt first. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val messages: List<Message>? = null,
    /** What the model answered, when that is not the answer that was asked for. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val text: String? = null,
)

/** A subscription's next event. */
@Serializable
@SerialName("event")
public data class EventNotification(
    /** The conversation subscribed to; absent for a surface. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val conversationId: String? = null,
    /** The event. */
    public val event: CodexEvent,
) : Notification

/** The search for `codex`. */
@Serializable
public data class ExecutableDiscovery(
    /** The binary of an installed Codex package. The Node and Python packages fill it in. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val packageBinary: String? = null,
    /** How long a login shell has to print its `PATH`. Default 5,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val shellTimeoutMs: Long? = null,
) {
    /** Makes a [ExecutableDiscovery] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var packageBinary: String? = null
        private var shellTimeoutMs: Long? = null

        /** The binary of an installed Codex package. The Node and Python packages fill it in. */
        public fun packageBinary(value: String?): Builder = also { it.packageBinary = value }

        /** The binary of an installed Codex package. The Node and Python packages fill it in. */
        public fun packageBinary(value: java.nio.file.Path): Builder = also { it.packageBinary = value.toString() }

        /** How long a login shell has to print its `PATH`. Default 5,000. */
        public fun shellTimeoutMs(value: Long): Builder = also { it.shellTimeoutMs = value }

        /** How long a login shell has to print its `PATH`. Default 5,000. */
        public fun shellTimeout(value: java.time.Duration): Builder = also { it.shellTimeoutMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): ExecutableDiscovery = ExecutableDiscovery(packageBinary, shellTimeoutMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The agent's current list of steps. */
@Serializable
public data class ExecutionPlan(
    /** The turn that wrote it. */
    public val turnId: String,
    /** Why these steps. */
    @EncodeDefault public val explanation: String? = null,
    /** The steps, in order. */
    public val steps: List<PlanStep>,
    /** The same as a Markdown task list. */
    public val markdown: String,
    /** When it last changed. */
    public val updatedAt: @Serializable(InstantSerializer::class) Instant,
)

/** The tokens of one turn. */
@Serializable
public data class ExecutionUsage(
    /** Whether this surface saw the turn begin. */
    public val observedStart: Boolean,
    /** The latest model request. */
    public val last: TokenUsage,
    /** The whole conversation. */
    public val total: TokenUsage,
    /** This turn alone; null when its starting totals are not known. */
    @EncodeDefault public val execution: TokenUsage? = null,
    /** The model that used them; the server does not report it. */
    @EncodeDefault public val model: String? = null,
)

/** A model request ended, and the turn's usage grew. */
@Serializable
public data class ExecutionUsageChanged(
    /** The turn's usage. */
    public val usage: ExecutionUsage,
)

/** A new value for a top-level field other than `messages`, `turns`, `turnIds` and `conversations`. */
@Serializable
@SerialName("fieldSet")
public data class FieldSet(
    /** The field's JSON key. */
    public val field: String,
    /** Its value. */
    public val value: JsonElement,
    /** Only a Rust replica sets this, for a compact event: the runs of the earlier list that `value` leaves out. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
    /** For `conversationActivity`, the one entry that has this value. Null removes it, and the field with its last. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val key: String? = null,
) : Change {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        field: String,
        value: JsonElement,
    ) : this(field, value, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        field: String = this.field,
        value: JsonElement = this.value,
    ): FieldSet = FieldSet(field, value, kept, key)
}

/** A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none. */
@Serializable
public data class FileActivity(
    /** The message that holds the call. */
    public val messageId: String,
    /** The call. */
    public val itemId: String,
    /** The file's absolute path. */
    public val path: String,
    /** What is done to it. */
    public val action: FileAction,
    /** Where the call stands. */
    public val status: @Serializable(FrequentToolStatus::class) ToolStatus,
)

/** Access to files. */
@Serializable
@SerialName("filesystem")
public data class FilesystemPermission(
    /** What may be done. */
    public val access: FileAccess,
    /** A path, a glob or the name of a special place. */
    public val path: String,
) : RequestedPermission

/** Options of `generateText`. */
@Serializable
public data class GenerateTextOptions(
    /** A model's id or name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** One of that model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of that model's tiers, or `default`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** The working directory. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** Replaces the server's system prompt. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val baseInstructions: String? = null,
    /** Adds to the system prompt. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val developerInstructions: String? = null,
    /** A JSON Schema that the answer must fit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val outputSchema: JsonElement? = null,
    /** Images; other files are refused. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val attachments: List<Attachment>? = null,
    /** Lets the model read files. Either way it has the MCP servers and web search of the user's configuration. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val tools: GenerateTextTools? = null,
    /** Interrupt and fail with `timeout` after this long. Default 120,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val timeoutMs: Long? = null,
    /** Images and audio that are not attached files. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputs: List<PromptInput>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        model: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
        cwd: String? = null,
        baseInstructions: String? = null,
        developerInstructions: String? = null,
        outputSchema: JsonElement? = null,
        attachments: List<Attachment>? = null,
        tools: GenerateTextTools? = null,
        timeoutMs: Long? = null,
    ) : this(model, reasoningEffort, serviceTier, cwd, baseInstructions, developerInstructions, outputSchema, attachments, tools, timeoutMs, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        model: String? = this.model,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
        cwd: String? = this.cwd,
        baseInstructions: String? = this.baseInstructions,
        developerInstructions: String? = this.developerInstructions,
        outputSchema: JsonElement? = this.outputSchema,
        attachments: List<Attachment>? = this.attachments,
        tools: GenerateTextTools? = this.tools,
        timeoutMs: Long? = this.timeoutMs,
    ): GenerateTextOptions = GenerateTextOptions(model, reasoningEffort, serviceTier, cwd, baseInstructions, developerInstructions, outputSchema, attachments, tools, timeoutMs, inputs)

    /** Makes a [GenerateTextOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var model: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var cwd: String? = null
        private var baseInstructions: String? = null
        private var developerInstructions: String? = null
        private var outputSchema: JsonElement? = null
        private var attachments: List<Attachment>? = null
        private var tools: GenerateTextTools? = null
        private var timeoutMs: Long? = null
        private var inputs: List<PromptInput>? = null

        /** A model's id or name. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** One of that model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of that model's tiers, or `default`. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** The working directory. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The working directory. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** Replaces the server's system prompt. */
        public fun baseInstructions(value: String?): Builder = also { it.baseInstructions = value }

        /** Adds to the system prompt. */
        public fun developerInstructions(value: String?): Builder = also { it.developerInstructions = value }

        /** A JSON Schema that the answer must fit. */
        public fun outputSchema(value: JsonElement?): Builder = also { it.outputSchema = value }

        /** Images; other files are refused. */
        public fun attachments(value: List<Attachment>?): Builder = also { it.attachments = value }

        /** Lets the model read files. Either way it has the MCP servers and web search of the user's configuration. */
        public fun tools(value: GenerateTextTools?): Builder = also { it.tools = value }

        /** Interrupt and fail with `timeout` after this long. Default 120,000. */
        public fun timeoutMs(value: Long): Builder = also { it.timeoutMs = value }

        /** Interrupt and fail with `timeout` after this long. Default 120,000. */
        public fun timeout(value: java.time.Duration): Builder = also { it.timeoutMs = value.wholeMillis() }

        /** Images and audio that are not attached files. */
        public fun inputs(value: List<PromptInput>?): Builder = also { it.inputs = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): GenerateTextOptions = GenerateTextOptions(model, reasoningEffort, serviceTier, cwd, baseInstructions, developerInstructions, outputSchema, attachments, tools, timeoutMs, inputs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The answer to a prompt outside any conversation. */
@Serializable
public data class GeneratedText(
    /** The model's last message. */
    public val text: String,
)

/** A place in a git repository. */
@Serializable
public data class GitInfo(
    /** The branch. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val branch: String? = null,
    /** The commit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val sha: String? = null,
    /** The URL of the remote `origin`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val originUrl: String? = null,
)

/** An objective that the agent keeps starting turns for. */
@Serializable
public data class Goal(
    /** The conversation. */
    public val threadId: String,
    /** What to achieve. */
    public val objective: String,
    /** Where it stands. */
    public val status: GoalStatus,
    /** The most tokens to spend on it. */
    @EncodeDefault public val tokenBudget: Long? = null,
    /** Tokens spent. */
    public val tokensUsed: Long,
    /** Time spent. */
    public val timeUsedSeconds: Long,
    /** When it was set, in Unix seconds. */
    public val createdAt: Long,
    /** When it last changed, in Unix seconds. */
    public val updatedAt: Long,
)

/** The goal was set, moved on or was cleared. */
@Serializable
public data class GoalChanged(
    /** The goal, if any. */
    @EncodeDefault public val goal: Goal? = null,
)

/** A conversation's whole transcript. */
@Serializable
public data class History(
    /** The conversation. */
    public val conversationId: String,
    /** Its messages, oldest first. */
    public val messages: List<Message>,
    /** The server's view of it. */
    @EncodeDefault public val threadStatus: ThreadStatus? = null,
)

/** One older page. */
@Serializable
public data class HistoryPage(
    /** The conversation. */
    public val conversationId: String,
    /** The messages that the page added, oldest first. */
    public val messages: List<Message>,
    /** Whether there are more. */
    public val hasOlder: Boolean,
)

/** Older messages go in front of the transcript. It holds only new ones, never the whole. */
@Serializable
public data class HistoryPrepended(
    /** Up to 25 messages, oldest first. */
    public val messages: List<Message>,
    /** Their turns, and the paging state. Always sent; a recording may lack it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val state: PrependedState? = null,
)

/** The whole transcript was replaced. */
@Serializable
public data class HistoryReplaced(
    /** Why. */
    public val reason: HistoryReason,
    /** The new transcript. */
    public val messages: List<Message>,
    /** The server's view of the conversation. */
    @EncodeDefault public val threadStatus: ThreadStatus? = null,
    /** The fields that change with a transcript. Always sent; a recording may lack it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val state: ReplacedState? = null,
    /** In a compact event, the runs of the earlier messages that stay; `messages` then holds only the others. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        reason: HistoryReason,
        messages: List<Message>,
        threadStatus: ThreadStatus? = null,
        state: ReplacedState? = null,
    ) : this(reason, messages, threadStatus, state, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        reason: HistoryReason = this.reason,
        messages: List<Message> = this.messages,
        threadStatus: ThreadStatus? = this.threadStatus,
        state: ReplacedState? = this.state,
    ): HistoryReplaced = HistoryReplaced(reason, messages, threadStatus, state, kept)
}

/** How much of a history is loaded. */
@Serializable
public data class HistoryState(
    /** Whether older pages load unasked. */
    public val loadingStrategy: LoadingStrategy,
    /** Whether the server has older turns. */
    public val hasOlder: Boolean,
    /** Whether an older page is being read. */
    public val loadingOlder: Boolean,
    /** Whether every turn is loaded. */
    public val fullyLoaded: Boolean,
    /** `summary` while pages load as summaries. Absent means `full`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemsView: HistoryItemsView? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        loadingStrategy: LoadingStrategy,
        hasOlder: Boolean,
        loadingOlder: Boolean,
        fullyLoaded: Boolean,
    ) : this(loadingStrategy, hasOlder, loadingOlder, fullyLoaded, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        loadingStrategy: LoadingStrategy = this.loadingStrategy,
        hasOlder: Boolean = this.hasOlder,
        loadingOlder: Boolean = this.loadingOlder,
        fullyLoaded: Boolean = this.fullyLoaded,
    ): HistoryState = HistoryState(loadingStrategy, hasOlder, loadingOlder, fullyLoaded, itemsView)
}

/** Loading or paging began, ended or failed, whether or not it found messages. */
@Serializable
public data class HistoryStateChanged(
    /** Whether the first page is being read. */
    public val historyLoading: Boolean,
    /** How much of the history is loaded. */
    public val historyState: HistoryState,
    /** The conversation's error; a failed page sets it. */
    @EncodeDefault public val error: String? = null,
)

/** What a hook decides. With neither field, the agent goes on as it would have. */
@Serializable
public data class HookAnswer(
    /** Why the call, the result, the prompt or the stop is refused. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val block: String? = null,
    /** More for the model to know, as a developer message. Before a stop it is not used. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val context: String? = null,
) {
    /** Makes a [HookAnswer] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var block: String? = null
        private var context: String? = null

        /** Why the call, the result, the prompt or the stop is refused. */
        public fun block(value: String?): Builder = also { it.block = value }

        /** More for the model to know, as a developer message. Before a stop it is not used. */
        public fun context(value: String?): Builder = also { it.context = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): HookAnswer = HookAnswer(block, context)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Something that a hook said. */
@Serializable
public data class HookEntry(
    /** `warning`, `stop`, `feedback` or `error`. */
    public val kind: String,
    /** The words. */
    public val text: String,
)

/** What one hook said to the model. */
@Serializable
public data class HookPromptFragment(
    /** The run of the hook. */
    public val hookRunId: String,
    /** The text. */
    public val text: String,
)

/** Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message. */
@Serializable
public data class HookPrompted(
    /** The server item. */
    public val itemId: String,
    /** What each hook said. */
    public val fragments: List<HookPromptFragment>,
)

/** One run of a Codex hook. */
@Serializable
public data class HookRun(
    /** The same at its start and its end. */
    public val id: String,
    /** What it runs on, such as `preToolUse`, `userPromptSubmit` or `stop`. */
    public val eventName: String,
    /** Where it stands. */
    public val status: HookStatus,
    /** The file that defines it. */
    public val sourcePath: String,
    /** The label that its definition gives for while it runs. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val statusMessage: String? = null,
    /** How long it took. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val durationMs: Long? = null,
    /** What it told the user. The context that it gave the model is left out. */
    public val entries: List<HookEntry>,
)

/** One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it. */
@Serializable
public data class HookRunChanged(
    /** The run. */
    public val run: HookRun,
)

/** A prompt that the model has not seen yet. */
@Serializable
public data class HookedPrompt(
    /** The conversation that gets it, which may be a sub-agent's. */
    public val conversationId: String,
    /** For a sub-agent, the conversation that the host started. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val rootConversationId: String? = null,
    /** The turn that it starts or steers. */
    public val turnId: String,
    /** Its text. */
    public val prompt: String,
    /** What the host's conversation was created or loaded with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
)

/** A turn that the agent wants to end. */
@Serializable
public data class HookedStop(
    /** Its conversation. */
    public val conversationId: String,
    /** The turn. */
    public val turnId: String,
    /** The agent's last message, which may be empty. */
    public val text: String,
    /** Whether a hook has sent the agent back to work in this turn already. */
    public val wasSentBack: Boolean,
    /** What the conversation was created or loaded with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
)

/** A command, patch or tool call, before it runs or with its result. */
@Serializable
public data class HookedTool(
    /** The conversation that makes the call, which may be a sub-agent's. */
    public val conversationId: String,
    /** For a sub-agent, the conversation that the host started. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val rootConversationId: String? = null,
    /** The turn that makes the call. */
    public val turnId: String,
    /** The call's id, which is the same before and after. */
    public val callId: String,
    /** What kind of call it is. */
    public val kind: HookedToolKind,
    /** The tool, as Codex names it to hooks: `Bash`, `apply_patch`, a host tool's name, and so on. */
    public val name: String,
    /** The command line, or the text of the patch. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val command: String? = null,
    /** What the model passed. */
    public val input: JsonElement,
    /** After the call, what the model is about to be shown. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val output: JsonElement? = null,
    /** What the host's conversation was created or loaded with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
)

/** An image that the model sees: PNG, JPEG, GIF or WebP. Give one of `data`, `url` and `fileId`. */
@Serializable
@SerialName("image")
public data class ImageInput(
    /** The bytes of its file. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val data: @Serializable(Base64Serializer::class) ByteArray? = null,
    /** A `data:` or `file:` URL. Codex fetches nothing from the web. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val url: String? = null,
    /** The id of a file that was uploaded to the model's provider. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val fileId: String? = null,
    /** How closely the model looks at it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val detail: ImageDetail? = null,
) : PromptInput {
    override fun equals(other: Any?): Boolean =
        other is ImageInput &&
            listOf(this.data?.asList(), this.url, this.fileId, this.detail) ==
            listOf(other.data?.asList(), other.url, other.fileId, other.detail)

    override fun hashCode(): Int = listOf(this.data?.asList(), this.url, this.fileId, this.detail).hashCode()

    /** Makes a [ImageInput] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var data: ByteArray? = null
        private var url: String? = null
        private var fileId: String? = null
        private var detail: ImageDetail? = null

        /** The bytes of its file. */
        public fun data(value: ByteArray?): Builder = also { it.data = value }

        /** A `data:` or `file:` URL. Codex fetches nothing from the web. */
        public fun url(value: String?): Builder = also { it.url = value }

        /** The id of a file that was uploaded to the model's provider. */
        public fun fileId(value: String?): Builder = also { it.fileId = value }

        /** How closely the model looks at it. */
        public fun detail(value: ImageDetail?): Builder = also { it.detail = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ImageInput = ImageInput(data, url, fileId, detail)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A user's own spending limit. */
@Serializable
public data class IndividualLimit(
    /** The amount allowed, as a decimal. */
    public val limit: String,
    /** The amount used, as a decimal. */
    public val used: String,
    /** The share left, from 0 to 100. */
    public val remainingPercent: Double,
    /** When it resets, in Unix seconds. */
    public val resetsAt: Long,
)

/** Options of `interrupt`. */
@Serializable
public data class InterruptOptions(
    /** Leave the turn's commands and sub-agents running. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val keepCommands: Boolean? = null,
) {
    /** Makes a [InterruptOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var keepCommands: Boolean? = null

        /** Leave the turn's commands and sub-agents running. */
        public fun keepCommands(value: Boolean?): Builder = also { it.keepCommands = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): InterruptOptions = InterruptOptions(keepCommands)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Items that a list takes over from its earlier value. The items given with it fill the other places, in order. */
@Serializable
public data class KeptRun(
    /** The place of the first in the new list. */
    public val index: Long,
    /** Its place in the earlier list. */
    public val source: Long,
    /** How many there are. */
    public val count: Long,
)

/** Which conversations to list. */
@Serializable
public data class ListConversationsOptions(
    /** List the archived ones instead. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val archived: Boolean? = null,
    /** Only those in one of these directories. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: List<String>? = null,
    /** The most to return. By default all, or for one page 25; a page holds at most 100. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val limit: Long? = null,
    /** Only those whose title holds this text. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val searchTerm: String? = null,
    /** Only those that began with one of these model providers. By default all. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val modelProviders: List<String>? = null,
    /** Only those that were started in one of these ways. By default those that a person works in. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val sources: List<ConversationSource>? = null,
    /** Only the sub-agents that this conversation started. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val parentConversationId: String? = null,
    /** The time to sort by. Default `updatedAt`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val sortBy: ConversationSortKey? = null,
    /** Put the oldest first. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val oldestFirst: Boolean? = null,
    /** Go on from a page's `nextCursor`. Give the other options as for that page. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cursor: String? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        archived: Boolean? = null,
        cwd: List<String>? = null,
        limit: Long? = null,
        searchTerm: String? = null,
    ) : this(archived, cwd, limit, searchTerm, null, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        archived: Boolean? = this.archived,
        cwd: List<String>? = this.cwd,
        limit: Long? = this.limit,
        searchTerm: String? = this.searchTerm,
    ): ListConversationsOptions = ListConversationsOptions(archived, cwd, limit, searchTerm, modelProviders, sources, parentConversationId, sortBy, oldestFirst, cursor)

    /** Makes a [ListConversationsOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var archived: Boolean? = null
        private var cwd: List<String>? = null
        private var limit: Long? = null
        private var searchTerm: String? = null
        private var modelProviders: List<String>? = null
        private var sources: List<ConversationSource>? = null
        private var parentConversationId: String? = null
        private var sortBy: ConversationSortKey? = null
        private var oldestFirst: Boolean? = null
        private var cursor: String? = null

        /** List the archived ones instead. */
        public fun archived(value: Boolean?): Builder = also { it.archived = value }

        /** Only those in one of these directories. */
        public fun cwd(value: List<String>?): Builder = also { it.cwd = value }

        /** The most to return. By default all, or for one page 25; a page holds at most 100. */
        public fun limit(value: Long): Builder = also { it.limit = value }

        /** Only those whose title holds this text. */
        public fun searchTerm(value: String?): Builder = also { it.searchTerm = value }

        /** Only those that began with one of these model providers. By default all. */
        public fun modelProviders(value: List<String>?): Builder = also { it.modelProviders = value }

        /** Only those that were started in one of these ways. By default those that a person works in. */
        public fun sources(value: List<ConversationSource>?): Builder = also { it.sources = value }

        /** Only the sub-agents that this conversation started. */
        public fun parentConversationId(value: String?): Builder = also { it.parentConversationId = value }

        /** The time to sort by. Default `updatedAt`. */
        public fun sortBy(value: ConversationSortKey?): Builder = also { it.sortBy = value }

        /** Put the oldest first. */
        public fun oldestFirst(value: Boolean?): Builder = also { it.oldestFirst = value }

        /** Go on from a page's `nextCursor`. Give the other options as for that page. */
        public fun cursor(value: String?): Builder = also { it.cursor = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ListConversationsOptions = ListConversationsOptions(archived, cwd, limit, searchTerm, modelProviders, sources, parentConversationId, sortBy, oldestFirst, cursor)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `listModels`. */
@Serializable
public data class ListModelsOptions(
    /** Also list hidden models. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val includeHidden: Boolean? = null,
    /** Ask the server even if the catalog is loaded. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val forceReload: Boolean? = null,
) {
    /** Makes a [ListModelsOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var includeHidden: Boolean? = null
        private var forceReload: Boolean? = null

        /** Also list hidden models. */
        public fun includeHidden(value: Boolean?): Builder = also { it.includeHidden = value }

        /** Ask the server even if the catalog is loaded. Default true. */
        public fun forceReload(value: Boolean?): Builder = also { it.forceReload = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ListModelsOptions = ListModelsOptions(includeHidden, forceReload)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `listSkills`. */
@Serializable
public data class ListSkillsOptions(
    /** The directory whose skills to list. By default the surface's. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** Make the server scan its disk again. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val forceReload: Boolean? = null,
) {
    /** Makes a [ListSkillsOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var cwd: String? = null
        private var forceReload: Boolean? = null

        /** The directory whose skills to list. By default the surface's. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The directory whose skills to list. By default the surface's. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** Make the server scan its disk again. */
        public fun forceReload(value: Boolean?): Builder = also { it.forceReload = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ListSkillsOptions = ListSkillsOptions(cwd, forceReload)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `startLiveChat`. Experimental. */
@Serializable
public data class LiveChatOptions(
    /** The WebRTC offer. It needs an audio track and a data channel named `oai-events`. */
    public val sdp: String,
    /** The realtime model, in place of the configured one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** The version of the provider's protocol. Default `v3`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val version: RealtimeVersion? = null,
    /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val voice: String? = null,
    /** Replaces the realtime model's instructions. Null gives it none. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val prompt: String? = null,
    /** Whether the model is told of the conversation and its directory. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val includeStartupContext: Boolean? = null,
    /** Whether the agent is given what was said last when the session ends. Default false. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val flushTranscriptTailOnSessionEnd: Boolean? = null,
) {
    /** Makes a [LiveChatOptions] from Java, which has no named arguments. */
    public class Builder internal constructor(private val sdp: String) {
        private var model: String? = null
        private var version: RealtimeVersion? = null
        private var voice: String? = null
        private var prompt: String? = null
        private var includeStartupContext: Boolean? = null
        private var flushTranscriptTailOnSessionEnd: Boolean? = null

        /** The realtime model, in place of the configured one. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** The version of the provider's protocol. Default `v3`. */
        public fun version(value: RealtimeVersion?): Builder = also { it.version = value }

        /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
        public fun voice(value: String?): Builder = also { it.voice = value }

        /** Replaces the realtime model's instructions. Null gives it none. */
        public fun prompt(value: String?): Builder = also { it.prompt = value }

        /** Whether the model is told of the conversation and its directory. Default true. */
        public fun includeStartupContext(value: Boolean?): Builder = also { it.includeStartupContext = value }

        /** Whether the agent is given what was said last when the session ends. Default false. */
        public fun flushTranscriptTailOnSessionEnd(value: Boolean?): Builder = also { it.flushTranscriptTailOnSessionEnd = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): LiveChatOptions = LiveChatOptions(sdp, model, version, voice, prompt, includeStartupContext, flushTranscriptTailOnSessionEnd)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(sdp: String): Builder = Builder(sdp)
    }
}

/** How to load a conversation. */
@Serializable
public data class LoadOptions(
    /** A new working directory. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** When older history loads. By default as the surface says. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val loadingStrategy: LoadingStrategy? = null,
    /** Replaces the surface's MCP servers. A server that already runs the conversation keeps those that it has. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mcpServers: List<McpServer>? = null,
    /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
    /** Record the directory as trusted in the user's config, so that its own config loads. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val trustProject: Boolean? = null,
    /** More parameters for this call's `thread/resume`, untouched. None may bear on access or have an option. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extraParams: JsonObject? = null,
    /** How much of each stored turn is loaded. By default as the surface says. `full` also fills the turns held. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val historyItemsView: HistoryItemsView? = null,
    /** Keep only references to the large content of the turns that load from now on. By default as the surface says. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val contentByReference: Boolean? = null,
    /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val checkpoints: Boolean? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        cwd: String? = null,
        loadingStrategy: LoadingStrategy? = null,
        mcpServers: List<McpServer>? = null,
        extensionContext: JsonElement? = null,
    ) : this(cwd, loadingStrategy, mcpServers, extensionContext, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        cwd: String? = this.cwd,
        loadingStrategy: LoadingStrategy? = this.loadingStrategy,
        mcpServers: List<McpServer>? = this.mcpServers,
        extensionContext: JsonElement? = this.extensionContext,
    ): LoadOptions = LoadOptions(cwd, loadingStrategy, mcpServers, extensionContext, trustProject, extraParams, historyItemsView, contentByReference, checkpoints)

    /** Makes a [LoadOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var cwd: String? = null
        private var loadingStrategy: LoadingStrategy? = null
        private var mcpServers: List<McpServer>? = null
        private var extensionContext: JsonElement? = null
        private var trustProject: Boolean? = null
        private var extraParams: JsonObject? = null
        private var historyItemsView: HistoryItemsView? = null
        private var contentByReference: Boolean? = null
        private var checkpoints: Boolean? = null

        /** A new working directory. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** A new working directory. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** When older history loads. By default as the surface says. */
        public fun loadingStrategy(value: LoadingStrategy?): Builder = also { it.loadingStrategy = value }

        /** Replaces the surface's MCP servers. A server that already runs the conversation keeps those that it has. */
        public fun mcpServers(value: List<McpServer>?): Builder = also { it.mcpServers = value }

        /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
        public fun extensionContext(value: JsonElement?): Builder = also { it.extensionContext = value }

        /** Record the directory as trusted in the user's config, so that its own config loads. */
        public fun trustProject(value: Boolean?): Builder = also { it.trustProject = value }

        /** More parameters for this call's `thread/resume`, untouched. None may bear on access or have an option. */
        public fun extraParams(value: JsonObject?): Builder = also { it.extraParams = value }

        /** How much of each stored turn is loaded. By default as the surface says. `full` also fills the turns held. */
        public fun historyItemsView(value: HistoryItemsView?): Builder = also { it.historyItemsView = value }

        /** Keep only references to the large content of the turns that load from now on. By default as the surface says. */
        public fun contentByReference(value: Boolean?): Builder = also { it.contentByReference = value }

        /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
        public fun checkpoints(value: Boolean?): Builder = also { it.checkpoints = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): LoadOptions = LoadOptions(cwd, loadingStrategy, mcpServers, extensionContext, trustProject, extraParams, historyItemsView, contentByReference, checkpoints)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The progress of a sign-in. */
@Serializable
public data class LoginState(
    /** Where it stands. */
    public val status: LoginStatus,
    /** The id to cancel it with. */
    @EncodeDefault public val loginId: String? = null,
    /** The page that the user must open. */
    @EncodeDefault public val authUrl: String? = null,
    /** Why it failed. */
    @EncodeDefault public val error: String? = null,
)

/** An MCP server at an address. */
@Serializable
@SerialName("http")
public data class McpHttp(
    /** An http or https URL. */
    public val url: String,
) : McpTransport

/** A sign-in to an MCP server that the user finishes in a browser. */
@Serializable
public data class McpLogin(
    /** The page to open. */
    public val authorizationUrl: String,
    /** The id that `mcpServer.loginCompleted` repeats. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val loginId: String? = null,
)

/** A sign-in to an MCP server ended. */
@Serializable
public data class McpLoginCompleted(
    /** The server. */
    public val name: String,
    /** Whether the user is signed in. */
    public val success: Boolean,
    /** Why not. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val error: String? = null,
    /** The id that `startMcpLogin` gave. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val loginId: String? = null,
)

/** Options of `startMcpLogin`. */
@Serializable
public data class McpLoginOptions(
    /** The OAuth scopes to ask for. By default the server's. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val scopes: List<String>? = null,
    /** How long the user has to finish. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val timeoutMs: Long? = null,
) {
    /** Makes a [McpLoginOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var scopes: List<String>? = null
        private var timeoutMs: Long? = null

        /** The OAuth scopes to ask for. By default the server's. */
        public fun scopes(value: List<String>?): Builder = also { it.scopes = value }

        /** How long the user has to finish. */
        public fun timeoutMs(value: Long): Builder = also { it.timeoutMs = value }

        /** How long the user has to finish. */
        public fun timeout(value: java.time.Duration): Builder = also { it.timeoutMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): McpLoginOptions = McpLoginOptions(scopes, timeoutMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** An MCP server for the agent to use. */
@Serializable
public data class McpServer(
    /** Unique; letters, digits, `_` and `-`, starting with a letter or digit. */
    public val name: String,
    /** How to reach it. */
    public val transport: McpTransport,
    /** When its tools need the user's consent. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val toolApprovalMode: McpApprovalMode? = null,
    /** Whether the conversation fails to start without it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val required: Boolean? = null,
    /** The only tools to offer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val enabledTools: List<String>? = null,
    /** How long it has to start. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val startupTimeoutMs: Long? = null,
    /** How long a call may take. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val toolTimeoutMs: Long? = null,
) {
    /** Makes a [McpServer] from Java, which has no named arguments. */
    public class Builder internal constructor(private val name: String, private val transport: McpTransport) {
        private var toolApprovalMode: McpApprovalMode? = null
        private var required: Boolean? = null
        private var enabledTools: List<String>? = null
        private var startupTimeoutMs: Long? = null
        private var toolTimeoutMs: Long? = null

        /** When its tools need the user's consent. */
        public fun toolApprovalMode(value: McpApprovalMode?): Builder = also { it.toolApprovalMode = value }

        /** Whether the conversation fails to start without it. */
        public fun required(value: Boolean?): Builder = also { it.required = value }

        /** The only tools to offer. */
        public fun enabledTools(value: List<String>?): Builder = also { it.enabledTools = value }

        /** How long it has to start. */
        public fun startupTimeoutMs(value: Long): Builder = also { it.startupTimeoutMs = value }

        /** How long it has to start. */
        public fun startupTimeout(value: java.time.Duration): Builder = also { it.startupTimeoutMs = value.wholeMillis() }

        /** How long a call may take. */
        public fun toolTimeoutMs(value: Long): Builder = also { it.toolTimeoutMs = value }

        /** How long a call may take. */
        public fun toolTimeout(value: java.time.Duration): Builder = also { it.toolTimeoutMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): McpServer = McpServer(name, transport, toolApprovalMode, required, enabledTools, startupTimeoutMs, toolTimeoutMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(name: String, transport: McpTransport): Builder = Builder(name, transport)
    }
}

/** An MCP server that Codex knows. */
@Serializable
public data class McpServerInfo(
    /** Its name. */
    public val name: String,
    /** Where it stands in the conversation. Absent in the surface's list, since each conversation starts its own. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val state: McpServerState? = null,
    /** How the user is signed in to it. */
    public val auth: McpAuth,
    /** Its tools, by name. */
    public val tools: List<McpToolInfo>,
    /** Why its tools could not be listed. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val error: String? = null,
)

/** One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it. */
@Serializable
public data class McpServerStateChanged(
    /** The server. */
    public val name: String,
    /** Where it stands. */
    public val state: McpServerState,
    /** Why it did not start. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val error: String? = null,
)

/** An MCP server that Codex starts. */
@Serializable
@SerialName("stdio")
public data class McpStdio(
    /** The program. */
    public val command: String,
    /** Its arguments. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val args: List<String>? = null,
    /** Its working directory, an absolute path. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** Variables to set. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val env: Map<String, String>? = null,
    /** Variables to pass on from the server's environment. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val envVars: List<String>? = null,
) : McpTransport {
    override fun toString(): String =
        listOf(
            "command=${command}",
            "args=${args}",
            "cwd=${cwd}",
            "env=${redact(env)}",
            "envVars=${envVars}",
        ).joinToString(prefix = "McpStdio(", postfix = ")")

    /** Makes a [McpStdio] from Java, which has no named arguments. */
    public class Builder internal constructor(private val command: String) {
        private var args: List<String>? = null
        private var cwd: String? = null
        private var env: Map<String, String>? = null
        private var envVars: List<String>? = null

        /** Its arguments. */
        public fun args(value: List<String>?): Builder = also { it.args = value }

        /** Its working directory, an absolute path. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** Its working directory, an absolute path. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** Variables to set. */
        public fun env(value: Map<String, String>?): Builder = also { it.env = value }

        /** Variables to pass on from the server's environment. */
        public fun envVars(value: List<String>?): Builder = also { it.envVars = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): McpStdio = McpStdio(command, args, cwd, env, envVars)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(command: String): Builder = Builder(command)
    }
}

/** A tool of an MCP server. */
@Serializable
public data class McpToolInfo(
    /** Its name. */
    public val name: String,
    /** A name for people. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val title: String? = null,
    /** What it does. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val description: String? = null,
    /** A JSON Schema of its arguments. */
    public val inputSchema: JsonElement,
    /** MCP's hints about it, such as `readOnlyHint`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val annotations: JsonElement? = null,
)

/** An image. */
@Serializable
public data class Media(
    /** A data or file URL or, with `contentByReference`, a reference for `resolveContent`. */
    public val url: String,
    /** Text in its place. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val alt: String? = null,
    /** A caption. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val title: String? = null,
    /** Its media type. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mimeType: String? = null,
    /** The prompt that generated it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val prompt: String? = null,
    /** Its width in pixels. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val width: Long? = null,
    /** Its height in pixels. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val height: Long? = null,
)

/** An image that the agent made or looked at. */
@Serializable
@SerialName("media")
public data class MediaPart(
    /** The image. */
    public val media: Media,
    /** The server item that it comes from. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemId: String? = null,
    /** `commentary` for an image that is not the answer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val phase: @Serializable(FrequentPhase::class) Phase? = null,
) : Part

/** Points the agent to an app. A plugin, a skill or a file is mentioned in `content`. */
@Serializable
@SerialName("mention")
public data class MentionInput(
    /** The name to show. */
    public val name: String,
    /** Its address, such as `app://ID`. */
    public val path: String,
) : PromptInput

/** One row of a transcript. An assistant message holds all output between two breaks, in arrival order. */
@Serializable
public data class Message(
    /** Unique within its conversation, and the same after a reload. */
    public val id: String,
    /** Set for a steer or a compaction marker. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kind: MessageKind? = null,
    /** Who wrote it. */
    public val role: @Serializable(FrequentRole::class) Role,
    /** Whether it may still grow. */
    public val status: @Serializable(FrequentMessageStatus::class) MessageStatus,
    /** Its content. */
    public val parts: List<Part>,
    /** When it was made. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val createdAt: @Serializable(InstantSerializer::class) Instant? = null,
    /** Its turn. A prompt has none until the server accepts it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val turnId: String? = null,
    /** `conversationId`, `turnId` and facts particular to the message. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val metadata: JsonObject? = null,
)

/** A message joined the transcript. A local prompt appears at once, with no turn yet. */
@Serializable
public data class MessageAppended(
    /** The message. */
    public val message: Message,
)

/** An attached file as a transcript shows it. */
@Serializable
public data class MessageAttachment(
    /** Whether it is an image. */
    public val kind: AttachmentKind,
    /** The name to show. */
    public val name: String,
    /** Where it is on the server's machine. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val path: String? = null,
    /** Where to load an image from or, with `contentByReference`, a reference for `resolveContent`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val url: String? = null,
    /** Its media type. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mimeType: String? = null,
    /** An image's width in pixels. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val width: Long? = null,
    /** An image's height in pixels. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val height: Long? = null,
    /** How closely the model was asked to look at an image. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val detail: ImageDetail? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        kind: AttachmentKind,
        name: String,
        path: String? = null,
        url: String? = null,
        mimeType: String? = null,
        width: Long? = null,
        height: Long? = null,
    ) : this(kind, name, path, url, mimeType, width, height, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        kind: AttachmentKind = this.kind,
        name: String = this.name,
        path: String? = this.path,
        url: String? = this.url,
        mimeType: String? = this.mimeType,
        width: Long? = this.width,
        height: Long? = this.height,
    ): MessageAttachment = MessageAttachment(kind, name, path, url, mimeType, width, height, detail)
}

/** Assistant text grew. */
@Serializable
public data class MessageDelta(
    /** The message. */
    public val messageId: String,
    /** The item whose text part grew. */
    public val itemId: String,
    /** The new text. */
    public val delta: String,
    /** Whether it is commentary or the answer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val phase: @Serializable(FrequentPhase::class) Phase? = null,
)

/** A new value for a message; its id is the same. */
@Serializable
@SerialName("messageReplaced")
public data class MessageReplaced(
    /** Its place. */
    public val index: Long,
    /** Its value. */
    public val message: Message,
    /** Only a Rust replica sets this, for a compact event: the runs of the earlier parts that `message` leaves out. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
) : Change {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        index: Long,
        message: Message,
    ) : this(index, message, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        index: Long = this.index,
        message: Message = this.message,
    ): MessageReplaced = MessageReplaced(index, message, kept)
}

/** A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived. */
@Serializable
public data class MessageUpdated(
    /** The whole message. */
    public val message: Message,
    /** In a compact event, the runs of the earlier parts that stay; `message.parts` then holds only the others. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        message: Message,
    ) : this(message, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        message: Message = this.message,
    ): MessageUpdated = MessageUpdated(message, kept)
}

/** New messages. */
@Serializable
@SerialName("messagesInserted")
public data class MessagesInserted(
    /** Where the first one goes. */
    public val index: Long,
    /** The messages. */
    public val messages: List<Message>,
) : Change

/** Messages that are gone. */
@Serializable
@SerialName("messagesRemoved")
public data class MessagesRemoved(
    /** The place of the first. */
    public val index: Long,
    /** How many. */
    public val count: Long,
) : Change

/** What a safety review found. */
@Serializable
public data class MisalignmentErrorDetails(
    /** The kind of finding. */
    @EncodeDefault public val errorType: String? = null,
    /** The finding in full. */
    @EncodeDefault public val detailedExplanation: String? = null,
    /** The correction that the review proposes. */
    @EncodeDefault public val steer: MisalignmentSteer? = null,
    /** What was reviewed. */
    @EncodeDefault public val reviewTarget: String? = null,
)

/** A correction proposed by a safety review. */
@Serializable
public data class MisalignmentSteer(
    /** Its text. */
    public val message: String,
)

/** A model that conversations can use. */
@Serializable
public data class Model(
    /** Its id in the catalog. */
    public val id: String,
    /** Its name at the provider. */
    public val model: String,
    /** The name to show. */
    public val displayName: String,
    /** What it is good for. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val description: String? = null,
    /** Whether pickers should leave it out. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val hidden: Boolean? = null,
    /** Whether it is the server's default. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val isDefault: Boolean? = null,
    /** The efforts that it takes. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val supportedReasoningEfforts: List<ReasoningEffortOption>? = null,
    /** The effort used when none is given. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val defaultReasoningEffort: String? = null,
    /** The service tiers that it takes. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTiers: List<ServiceTier>? = null,
    /** The tier used when none is given. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val defaultServiceTier: String? = null,
    /** The server's `inputModalities`, `serviceTiers`, `supportsPersonality`, `upgrade` and `upgradeInfo`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val providerMetadata: JsonObject? = null,
)

/** The server gave the turn to another model. */
@Serializable
public data class ModelRerouted(
    /** The model asked for. */
    public val fromModel: String,
    /** The model used. */
    public val toModel: String,
    /** Why. */
    public val reason: String,
)

/** The model catalog is loading, has loaded or failed to. */
@Serializable
public data class ModelsChanged(
    /** The models that are not hidden. */
    public val models: List<Model>,
    /** Whether they are loaded. */
    public val status: CatalogStatus,
)

/** Access to the network. */
@Serializable
@SerialName("network")
public data class NetworkPermission(
    /** Whether it would be on. */
    public val enabled: Boolean,
    /** The host to reach. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val host: String? = null,
    /** The protocol to use. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val protocol: String? = null,
) : RequestedPermission

/** Options of `onNotification`. */
@Serializable
public data class NotificationOptions(
    /** The only methods to hear. By default all, deltas included. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val methods: List<String>? = null,
) {
    /** Makes a [NotificationOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var methods: List<String>? = null

        /** The only methods to hear. By default all, deltas included. */
        public fun methods(value: List<String>?): Builder = also { it.methods = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): NotificationOptions = NotificationOptions(methods)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A new or changed part. */
@Serializable
@SerialName("partSet")
public data class PartSet(
    /** Its message's place. */
    public val index: Long,
    /** Its place in that message; one past the end adds it. */
    public val partIndex: Long,
    /** Its value. */
    public val part: Part,
    /** Only a Rust replica sets this, for a compact event: true when `part` leaves out the body, which stays. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val keepsBody: Boolean? = null,
) : Change {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        index: Long,
        partIndex: Long,
        part: Part,
    ) : this(index, partIndex, part, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        index: Long = this.index,
        partIndex: Long = this.partIndex,
        part: Part = this.part,
    ): PartSet = PartSet(index, partIndex, part, keepsBody)
}

/** An approval or client request, without its content. */
@Serializable
public data class PendingRequest(
    /** The id to answer with. */
    public val id: String,
    /** The conversation that asks. */
    public val conversationId: String,
    /** What it is. */
    public val kind: PendingRequestKind,
)

/** A named level of access. */
@Serializable
public data class PermissionProfile(
    /** Its id, such as `:workspace`. */
    public val id: String,
    /** What it allows. */
    @EncodeDefault public val description: String? = null,
    /** Whether this installation may use it. */
    public val allowed: Boolean,
)

/** The access on offer in a directory was read. */
@Serializable
public data class PermissionsChanged(
    /** The directory. */
    @EncodeDefault public val cwd: String? = null,
    /** Its permission profiles. */
    public val permissionProfiles: List<PermissionProfile>,
    /** The presets that those allow. */
    public val approvalPresets: List<ApprovalPreset>,
)

/** The plan document is final. */
@Serializable
public data class PlanCompleted(
    /** The server item that wrote it. */
    public val itemId: String,
    /** Its text. */
    public val markdown: String,
)

/** The plan document grew. */
@Serializable
public class PlanDelta internal constructor(
    /** The server item that writes it. */
    public val itemId: String,
    /** The new text. */
    public val delta: String,
    @SerialName("markdown") internal val growingMarkdown: GrowingText,
    /** True in a compact event whose `markdown` is empty, and stands for the earlier text with `delta` joined to it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val appended: Boolean? = null,
) {
    public constructor(
        itemId: String,
        delta: String,
        markdown: String,
        appended: Boolean? = null,
    ) : this(itemId, delta, markdown.let(::GrowingText), appended)

    /** All its text so far. It is joined when first read. */
    public val markdown: String get() = growingMarkdown.toString()

    internal fun with(growingMarkdown: GrowingText): PlanDelta =
        PlanDelta(itemId, delta, growingMarkdown, appended)

    public operator fun component1(): String = itemId

    public operator fun component2(): String = delta

    public operator fun component3(): String = markdown

    public operator fun component4(): Boolean? = appended

    public fun copy(
        itemId: String = this.itemId,
        delta: String = this.delta,
        markdown: String = this.markdown,
        appended: Boolean? = this.appended,
    ): PlanDelta = PlanDelta(itemId, delta, markdown, appended)

    override fun equals(other: Any?): Boolean =
        other is PlanDelta &&
            itemId == other.itemId &&
            delta == other.delta &&
            growingMarkdown == other.growingMarkdown &&
            appended == other.appended

    override fun hashCode(): Int = listOf(itemId, delta, growingMarkdown, appended).hashCode()

    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        itemId: String,
        delta: String,
        markdown: String,
    ) : this(itemId, delta, markdown, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        itemId: String = this.itemId,
        delta: String = this.delta,
        markdown: String = this.markdown,
    ): PlanDelta = PlanDelta(itemId, delta, markdown, appended)

    override fun toString(): String =
        listOf(
            "itemId=${itemId}",
            "delta=${delta}",
            "markdown=${markdown}",
            "appended=${appended}",
        ).joinToString(prefix = "PlanDelta(", postfix = ")")
}

/** One step of a plan. */
@Serializable
public data class PlanStep(
    /** What is to be done. */
    public val step: String,
    /** How far it is. */
    public val status: PlanStepStatus,
)

/** The agent's list of steps changed. */
@Serializable
public data class PlanUpdated(
    /** Why these steps. */
    @EncodeDefault public val explanation: String? = null,
    /** The steps. */
    public val steps: List<PlanStep>,
    /** The same as a Markdown task list. */
    public val markdown: String,
    /** The status of the part that shows the list. */
    public val status: @Serializable(FrequentToolStatus::class) ToolStatus,
)

/** An installed plugin. */
@Serializable
public data class Plugin(
    /** Its id. */
    public val id: String,
    /** Its name. */
    public val name: String,
    /** The name to show. */
    public val displayName: String,
    /** Whether it is on. */
    public val enabled: Boolean,
    /** What it does, in a line. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val shortDescription: String? = null,
    /** What it does. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val longDescription: String? = null,
    /** Its colour. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val brandColor: String? = null,
    /** An https or data URL of its icon. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val iconUrl: String? = null,
    /** The same for dark backgrounds. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val iconUrlDark: String? = null,
)

/** The plugin catalog is loading, has loaded or failed to. */
@Serializable
public data class PluginsChanged(
    /** The installed plugins. */
    public val plugins: List<Plugin>,
    /** Whether they are loaded. */
    public val status: CatalogStatus,
)

/** A place in a surface's events. Every snapshot carries one. */
@Serializable
public data class Position(
    /** The surface instance. */
    public val streamId: String,
    /** The last event seen. */
    public val seq: Long,
)

/** The snapshot fields that older messages change. */
@Serializable
public data class PrependedState(
    /** Whether the first page is being read. */
    public val historyLoading: Boolean,
    /** How much of the history is loaded. */
    public val historyState: HistoryState,
    /** The ids of `turns`. */
    public val turnIds: List<String>,
    /** The turns of this batch alone, oldest first. */
    public val turns: List<Turn>,
)

/** What the user typed in a conversation's last 100 turns. */
@Serializable
public data class PromptHistory(
    /** The conversation. */
    public val conversationId: String,
    /** The prompts, oldest first. */
    public val prompts: List<String>,
)

/** Something that the user picked while typing. */
@Serializable
@SerialName("mention")
public data class PromptMention(
    /** What it names. */
    public val kind: MentionKind,
    /** The path of a skill or a file, the id of a plugin, or an id of the host's own. */
    public val id: String,
    /** What the user sees, exactly as it is to be shown. */
    public val label: String,
    /** The name that the model reads. For a skill it is the skill's name. */
    public val value: String,
    /** The host's group for it. It is not sent to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val groupId: String? = null,
) : PromptPart {
    /** Makes a [PromptMention] from Java, which has no named arguments. */
    public class Builder internal constructor(private val kind: MentionKind, private val id: String, private val label: String, private val value: String) {
        private var groupId: String? = null

        /** The host's group for it. It is not sent to the server. */
        public fun groupId(value: String?): Builder = also { it.groupId = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): PromptMention = PromptMention(kind, id, label, value, groupId)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(kind: MentionKind, id: String, label: String, value: String): Builder = Builder(kind, id, label, value)
    }
}

/** Plain text between mentions. */
@Serializable
@SerialName("text")
public data class PromptText(
    /** The text. */
    public val text: String,
) : PromptPart

/** A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`. */
@Serializable
public data class PromptUnconfirmed(
    /** Its message. */
    public val messageId: String,
    /** The prompt. */
    public val text: String,
    /** Its attachments and skills, with which to send it again. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val options: SendOptions? = null,
    /** Why it is in doubt. */
    public val reason: String,
)

/** The answer to one question. */
@Serializable
public data class QuestionAnswer(
    /** The chosen labels, or free text. */
    public val answers: List<String>,
)

/** A question that the agent asked without waiting for the answer. */
@Serializable
@SerialName("question")
public data class QuestionPart(
    /** The request, always of kind `ask_user`. */
    public val request: ClientRequest,
    /** True when it was read from history and can no longer be answered. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val historical: Boolean? = null,
) : Part

/** A prompt joined or left the queue, or was edited. */
@Serializable
public data class QueueChanged(
    /** The whole queue, next first. */
    public val queuedPrompts: List<QueuedPrompt>,
    /** In a compact event, the runs of the earlier prompts that stay; `queuedPrompts` then holds only the others. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kept: List<KeptRun>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        queuedPrompts: List<QueuedPrompt>,
    ) : this(queuedPrompts, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        queuedPrompts: List<QueuedPrompt> = this.queuedPrompts,
    ): QueueChanged = QueueChanged(queuedPrompts, kept)
}

/** A prompt that waits its turn. */
@Serializable
public data class QueuedPrompt(
    /** Its id in the queue. */
    public val id: String,
    /** The prompt. */
    public val text: String,
    /** What it will be sent with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val options: SendOptions? = null,
)

/** One limit. */
@Serializable
public data class RateLimitSnapshot(
    /** Its id. */
    @EncodeDefault public val limitId: String? = null,
    /** Its name. */
    @EncodeDefault public val limitName: String? = null,
    /** The account's plan. */
    @EncodeDefault public val planType: String? = null,
    /** Which limit was reached, if one was. */
    @EncodeDefault public val rateLimitReachedType: String? = null,
    /** The shorter window. */
    @EncodeDefault public val primary: RateLimitWindow? = null,
    /** The longer window. */
    @EncodeDefault public val secondary: RateLimitWindow? = null,
    /** The credit balance. */
    @EncodeDefault public val credits: Credits? = null,
    /** The user's own spending limit. */
    @EncodeDefault public val individualLimit: IndividualLimit? = null,
)

/** Usage over a period. */
@Serializable
public data class RateLimitWindow(
    /** The share used, from 0 to 100. */
    public val usedPercent: Double,
    /** The period's length. */
    @EncodeDefault public val windowDurationMins: Long? = null,
    /** When it ends, in Unix seconds. */
    @EncodeDefault public val resetsAt: Long? = null,
)

/** The account's usage limits. */
@Serializable
public data class RateLimits(
    /** The main limit. */
    public val rateLimits: RateLimitSnapshot,
    /** Every limit, by id. */
    @EncodeDefault public val rateLimitsByLimitId: Map<String, RateLimitSnapshot>? = null,
    /** Credits that reset a limit. */
    @EncodeDefault public val rateLimitResetCredits: ResetCredits? = null,
)

/** The usage limits were read, or the server updated them. */
@Serializable
public data class RateLimitsChanged(
    /** The limits; null when they cannot be read. */
    @EncodeDefault public val rateLimits: RateLimits? = null,
)

/** Options of `readConfig`. */
@Serializable
public data class ReadConfigOptions(
    /** The directory, whose own settings count if it is trusted. By default the surface's. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
) {
    /** Makes a [ReadConfigOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var cwd: String? = null

        /** The directory, whose own settings count if it is trusted. By default the surface's. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The directory, whose own settings count if it is trusted. By default the surface's. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** The value so far. The builder can go on being used. */
        public fun build(): ReadConfigOptions = ReadConfigOptions(cwd)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `readRateLimits`. */
@Serializable
public data class ReadRateLimitsOptions(
    /** Count reset credits without listing them. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val excludeResetCreditDetails: Boolean? = null,
) {
    /** Makes a [ReadRateLimitsOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var excludeResetCreditDetails: Boolean? = null

        /** Count reset credits without listing them. */
        public fun excludeResetCreditDetails(value: Boolean?): Builder = also { it.excludeResetCreditDetails = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ReadRateLimitsOptions = ReadRateLimitsOptions(excludeResetCreditDetails)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A piece of the model's speech. */
@Serializable
public data class RealtimeAudio(
    /** The samples, as 16-bit little-endian PCM. At most 256 KiB. */
    public val data: @Serializable(Base64Serializer::class) ByteArray,
    /** Samples in a second. */
    public val sampleRate: Long,
    /** How many channels are interleaved. */
    public val numChannels: Long,
    /** How many samples each channel has. */
    @EncodeDefault public val samplesPerChannel: Long? = null,
    /** The provider's item that it belongs to. */
    @EncodeDefault public val itemId: String? = null,
) {
    override fun equals(other: Any?): Boolean =
        other is RealtimeAudio &&
            listOf(this.data.asList(), this.sampleRate, this.numChannels, this.samplesPerChannel, this.itemId) ==
            listOf(other.data.asList(), other.sampleRate, other.numChannels, other.samplesPerChannel, other.itemId)

    override fun hashCode(): Int = listOf(this.data.asList(), this.sampleRate, this.numChannels, this.samplesPerChannel, this.itemId).hashCode()
}

/** More of the model's speech. In a replay it has no samples. Experimental. */
@Serializable
public data class RealtimeAudioDelta(
    /** The audio. */
    public val audio: RealtimeAudio,
)

/** A piece of the user's speech. The provider expects one channel at 24,000 Hz, and nothing is resampled. */
@Serializable
public data class RealtimeAudioInput(
    /** The samples, as 16-bit little-endian PCM. At most 1 MiB. */
    public val data: @Serializable(Base64Serializer::class) ByteArray,
    /** Samples in a second. */
    public val sampleRate: Long,
    /** How many channels are interleaved. */
    public val numChannels: Long,
    /** How many samples each channel has. By default as many as the data holds. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val samplesPerChannel: Long? = null,
    /** The provider's item that it belongs to. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemId: String? = null,
) {
    override fun equals(other: Any?): Boolean =
        other is RealtimeAudioInput &&
            listOf(this.data.asList(), this.sampleRate, this.numChannels, this.samplesPerChannel, this.itemId) ==
            listOf(other.data.asList(), other.sampleRate, other.numChannels, other.samplesPerChannel, other.itemId)

    override fun hashCode(): Int = listOf(this.data.asList(), this.sampleRate, this.numChannels, this.samplesPerChannel, this.itemId).hashCode()

    /** Makes a [RealtimeAudioInput] from Java, which has no named arguments. */
    public class Builder internal constructor(private val data: ByteArray, private val sampleRate: Long, private val numChannels: Long) {
        private var samplesPerChannel: Long? = null
        private var itemId: String? = null

        /** How many samples each channel has. By default as many as the data holds. */
        public fun samplesPerChannel(value: Long): Builder = also { it.samplesPerChannel = value }

        /** The provider's item that it belongs to. */
        public fun itemId(value: String?): Builder = also { it.itemId = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RealtimeAudioInput = RealtimeAudioInput(data, sampleRate, numChannels, samplesPerChannel, itemId)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(data: ByteArray, sampleRate: Long, numChannels: Long): Builder = Builder(data, sampleRate, numChannels)
    }
}

/** A realtime session has ended. Experimental. */
@Serializable
public data class RealtimeClosed(
    /** Why: the server's word, such as `requested`, or `disconnected` if this surface no longer follows it. */
    @EncodeDefault public val reason: String? = null,
)

/** A realtime session has met an error, or could not start. Experimental. */
@Serializable
public data class RealtimeErrored(
    /** What went wrong. */
    public val message: String,
)

/** An item of a realtime session. Experimental. */
@Serializable
public data class RealtimeItemChanged(
    /** The item as the server gave it. */
    public val item: JsonElement,
)

/** More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental. */
@Serializable
public data class RealtimeItemTranscriptDelta(
    /** The item. */
    public val itemId: String,
    /** The new text. */
    public val delta: String,
)

/** Options of `startRealtime`. Experimental. */
@Serializable
public data class RealtimeOptions(
    /** Whether the model answers in speech or in text. */
    public val outputModality: RealtimeModality,
    /** How the audio travels. By default through the server's own WebSocket. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val transport: RealtimeTransport? = null,
    /** The realtime model, in place of the configured one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** The version of the provider's protocol, in place of the configured one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val version: RealtimeVersion? = null,
    /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val voice: String? = null,
    /** Replaces the realtime model's instructions. Null gives it none. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val prompt: String? = null,
    /** Whether the model is told of the conversation and its directory. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val includeStartupContext: Boolean? = null,
    /** Whether the agent is given what was said last when the session ends. Default false. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val flushTranscriptTailOnSessionEnd: Boolean? = null,
) {
    /** Makes a [RealtimeOptions] from Java, which has no named arguments. */
    public class Builder internal constructor(private val outputModality: RealtimeModality) {
        private var transport: RealtimeTransport? = null
        private var model: String? = null
        private var version: RealtimeVersion? = null
        private var voice: String? = null
        private var prompt: String? = null
        private var includeStartupContext: Boolean? = null
        private var flushTranscriptTailOnSessionEnd: Boolean? = null

        /** How the audio travels. By default through the server's own WebSocket. */
        public fun transport(value: RealtimeTransport?): Builder = also { it.transport = value }

        /** The realtime model, in place of the configured one. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** The version of the provider's protocol, in place of the configured one. */
        public fun version(value: RealtimeVersion?): Builder = also { it.version = value }

        /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
        public fun voice(value: String?): Builder = also { it.voice = value }

        /** Replaces the realtime model's instructions. Null gives it none. */
        public fun prompt(value: String?): Builder = also { it.prompt = value }

        /** Whether the model is told of the conversation and its directory. Default true. */
        public fun includeStartupContext(value: Boolean?): Builder = also { it.includeStartupContext = value }

        /** Whether the agent is given what was said last when the session ends. Default false. */
        public fun flushTranscriptTailOnSessionEnd(value: Boolean?): Builder = also { it.flushTranscriptTailOnSessionEnd = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RealtimeOptions = RealtimeOptions(outputModality, transport, model, version, voice, prompt, includeStartupContext, flushTranscriptTailOnSessionEnd)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(outputModality: RealtimeModality): Builder = Builder(outputModality)
    }
}

/** The provider's answer to a WebRTC offer. Experimental. */
@Serializable
public data class RealtimeSdp(
    /** The answer, for the connection's remote description. */
    public val sdp: String,
)

/** A realtime session that the server has agreed to start. */
@Serializable
public data class RealtimeSession(
    /** Its conversation. */
    public val conversationId: String,
    /** The provider's answer to a WebRTC offer. */
    @EncodeDefault public val remoteSdp: String? = null,
)

/** A realtime session has begun. Experimental. */
@Serializable
public data class RealtimeStarted(
    /** The session's id. */
    @EncodeDefault public val realtimeSessionId: String? = null,
    /** The version of the provider's protocol, such as `v2`. */
    public val version: String,
)

/** All that was said in one go. Experimental. */
@Serializable
public data class RealtimeTranscriptCompleted(
    /** Who spoke: `user` or `assistant`. */
    public val role: String,
    /** The whole text. */
    public val text: String,
)

/** More of what is being said. Experimental. */
@Serializable
public data class RealtimeTranscriptDelta(
    /** Who speaks: `user` or `assistant`. */
    public val role: String,
    /** The new text. */
    public val delta: String,
)

/** A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still brings the whole. */
@Serializable
public data class ReasoningDelta(
    /** The message. */
    public val messageId: String,
    /** The item whose reasoning part grew. */
    public val itemId: String,
    /** That part's place among the item's summaries. */
    public val summaryIndex: Long,
    /** The new text. */
    public val delta: String,
)

/** A reasoning effort on offer. */
@Serializable
public data class ReasoningEffortOption(
    /** The value to pass, such as `medium`. */
    public val reasoningEffort: String,
    /** What it means. */
    @EncodeDefault public val description: String = "",
)

/** A summary of the model's reasoning. */
@Serializable
@SerialName("reasoning")
public data class ReasoningPart(
    /** The summary; empty while the model is still thinking. */
    public val summary: String,
    /** The server item that it comes from. */
    public val itemId: String,
    /** Its place among that item's summaries. */
    public val summaryIndex: Long,
) : Part

/** A paired device. */
@Serializable
public data class RemoteControlClient(
    /** Its id. */
    public val clientId: String,
    /** Its name. */
    @EncodeDefault public val displayName: String? = null,
    /** Its kind. */
    @EncodeDefault public val deviceType: String? = null,
    /** Its operating system. */
    @EncodeDefault public val platform: String? = null,
    /** That system's version. */
    @EncodeDefault public val osVersion: String? = null,
    /** Its model. */
    @EncodeDefault public val deviceModel: String? = null,
    /** Its app's version. */
    @EncodeDefault public val appVersion: String? = null,
    /** When it was last seen, in Unix seconds. */
    @EncodeDefault public val lastSeenAt: Long? = null,
)

/** Names a paired device. */
@Serializable
public data class RemoteControlClientRef(
    /** The id that it paired with. */
    public val environmentId: String,
    /** Its id. */
    public val clientId: String,
)

/** One page of paired devices. */
@Serializable
public data class RemoteControlClients(
    /** The devices. */
    public val data: List<RemoteControlClient>,
    /** The cursor of the next page. */
    @EncodeDefault public val nextCursor: String? = null,
)

/** Which paired devices to list. */
@Serializable
public data class RemoteControlClientsQuery(
    /** The id that they paired with. */
    public val environmentId: String,
    /** The `nextCursor` of the page before. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cursor: String? = null,
    /** The most to return. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val limit: Long? = null,
    /** Their order. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val order: SortOrder? = null,
) {
    /** Makes a [RemoteControlClientsQuery] from Java, which has no named arguments. */
    public class Builder internal constructor(private val environmentId: String) {
        private var cursor: String? = null
        private var limit: Long? = null
        private var order: SortOrder? = null

        /** The `nextCursor` of the page before. */
        public fun cursor(value: String?): Builder = also { it.cursor = value }

        /** The most to return. */
        public fun limit(value: Long): Builder = also { it.limit = value }

        /** Their order. */
        public fun order(value: SortOrder?): Builder = also { it.order = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RemoteControlClientsQuery = RemoteControlClientsQuery(environmentId, cursor, limit, order)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(environmentId: String): Builder = Builder(environmentId)
    }
}

/** Options of `enableRemoteControl` and `disableRemoteControl`. */
@Serializable
public data class RemoteControlOptions(
    /** Change the running server only, not its saved setting. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val ephemeral: Boolean? = null,
) {
    /** Makes a [RemoteControlOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var ephemeral: Boolean? = null

        /** Change the running server only, not its saved setting. */
        public fun ephemeral(value: Boolean?): Builder = also { it.ephemeral = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RemoteControlOptions = RemoteControlOptions(ephemeral)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** An invitation for another device. */
@Serializable
public data class RemoteControlPairing(
    /** The code to show as a QR code. */
    public val pairingCode: String,
    /** The code to type, if one was asked for. */
    @EncodeDefault public val manualPairingCode: String? = null,
    /** The id that the device pairs with. */
    public val environmentId: String,
    /** When it lapses, in Unix seconds. */
    public val expiresAt: Long,
) {
    override fun toString(): String =
        listOf(
            "pairingCode=${redact(pairingCode)}",
            "manualPairingCode=${redact(manualPairingCode)}",
            "environmentId=${environmentId}",
            "expiresAt=${expiresAt}",
        ).joinToString(prefix = "RemoteControlPairing(", postfix = ")")
}

/** An invitation, by either of its codes. */
@Serializable
public data class RemoteControlPairingCodes(
    /** The code shown as a QR code. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val pairingCode: String? = null,
    /** The code to type. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val manualPairingCode: String? = null,
) {
    override fun toString(): String =
        listOf(
            "pairingCode=${redact(pairingCode)}",
            "manualPairingCode=${redact(manualPairingCode)}",
        ).joinToString(prefix = "RemoteControlPairingCodes(", postfix = ")")

    /** Makes a [RemoteControlPairingCodes] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var pairingCode: String? = null
        private var manualPairingCode: String? = null

        /** The code shown as a QR code. */
        public fun pairingCode(value: String?): Builder = also { it.pairingCode = value }

        /** The code to type. */
        public fun manualPairingCode(value: String?): Builder = also { it.manualPairingCode = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RemoteControlPairingCodes = RemoteControlPairingCodes(pairingCode, manualPairingCode)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `startRemoteControlPairing`. */
@Serializable
public data class RemoteControlPairingOptions(
    /** Also make a code that can be typed. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val manualCode: Boolean? = null,
) {
    /** Makes a [RemoteControlPairingOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var manualCode: Boolean? = null

        /** Also make a code that can be typed. */
        public fun manualCode(value: Boolean?): Builder = also { it.manualCode = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RemoteControlPairingOptions = RemoteControlPairingOptions(manualCode)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Whether an invitation was taken. */
@Serializable
public data class RemoteControlPairingStatus(
    /** True once a device has used it. */
    public val claimed: Boolean,
)

/** The server's link to the remote-control service. */
@Serializable
public data class RemoteControlStatus(
    /** Where it stands. */
    public val status: RemoteControlConnection,
    /** The name that other devices see. */
    public val serverName: String,
    /** This installation's id. */
    public val installationId: String,
    /** The id that clients pair with, once there is one. */
    @EncodeDefault public val environmentId: String? = null,
)

/** The remote-control link changed. Snapshots do not hold it. */
@Serializable
public data class RemoteControlStatusChanged(
    /** The new status. */
    public val status: RemoteControlStatus,
)

/** The snapshot fields that a new transcript sets. */
@Serializable
public data class ReplacedState(
    /** The turn that is running. */
    @EncodeDefault public val activeTurnId: String? = null,
    /** The client requests that are settled. */
    public val answeredClientRequestIds: List<String>,
    /** Whether a prompt would be queued. */
    public val busy: Boolean,
    /** Token totals. */
    @EncodeDefault public val contextUsage: ContextUsage? = null,
    /** The latest failure. */
    @EncodeDefault public val error: String? = null,
    /** The latest list of steps. */
    @EncodeDefault public val executionPlan: ExecutionPlan? = null,
    /** Whether the first page is being read. */
    public val historyLoading: Boolean,
    /** How much of the history is loaded. */
    public val historyState: HistoryState,
    /** What the latest turn's patches changed in files. */
    @EncodeDefault public val turnGitDiff: TurnGitDiff? = null,
    /** The ids of `turns`. */
    public val turnIds: List<String>,
    /** The loaded turns, oldest first. */
    public val turns: List<Turn>,
)

/** A credit that resets a limit. */
@Serializable
public data class ResetCredit(
    /** Its id. */
    public val id: String,
    /** What it resets. */
    public val resetType: String,
    /** Whether it can be used. */
    public val status: String,
    /** When it was given, in Unix seconds. */
    public val grantedAt: Long,
    /** When it lapses, in Unix seconds. */
    @EncodeDefault public val expiresAt: Long? = null,
    /** Its name. */
    @EncodeDefault public val title: String? = null,
    /** More about it. */
    @EncodeDefault public val description: String? = null,
)

/** One attempt to spend a credit that resets the account's usage limits. */
@Serializable
public data class ResetCreditRequest(
    /** Names the attempt, for example by a UUID. Repeating it with the same key spends no second credit. */
    public val idempotencyKey: String,
    /** The credit. By default the server picks one. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val creditId: String? = null,
) {
    /** Makes a [ResetCreditRequest] from Java, which has no named arguments. */
    public class Builder internal constructor(private val idempotencyKey: String) {
        private var creditId: String? = null

        /** The credit. By default the server picks one. */
        public fun creditId(value: String?): Builder = also { it.creditId = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ResetCreditRequest = ResetCreditRequest(idempotencyKey, creditId)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(idempotencyKey: String): Builder = Builder(idempotencyKey)
    }
}

/** What came of spending a reset credit. */
@Serializable
public data class ResetCreditResult(
    /** Whether the limits were reset. */
    public val outcome: ResetCreditOutcome,
)

/** The credits that reset a limit. */
@Serializable
public data class ResetCredits(
    /** How many can be used, as a decimal. */
    public val availableCount: String,
    /** Each one, unless details were excluded. */
    @EncodeDefault public val credits: List<ResetCredit>? = null,
)

/** Options of `restoreFiles` and `undoRestore`. */
@Serializable
public data class RestoreOptions(
    /** Give the result that the call would give, and change no file. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val dryRun: Boolean? = null,
    /** Go on despite conflicts. `undoRestore` brings back what that overwrites. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val force: Boolean? = null,
) {
    /** Makes a [RestoreOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var dryRun: Boolean? = null
        private var force: Boolean? = null

        /** Give the result that the call would give, and change no file. */
        public fun dryRun(value: Boolean?): Builder = also { it.dryRun = value }

        /** Go on despite conflicts. `undoRestore` brings back what that overwrites. */
        public fun force(value: Boolean?): Builder = also { it.force = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RestoreOptions = RestoreOptions(dryRun, force)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** What a restore did. Paths are sorted, start from the conversation's directory and have `/` between their parts. */
@Serializable
public data class RestoreResult(
    /** What was put back or removed. It is empty if there are conflicts and no `force`. */
    public val restored: List<String>,
    /** What somebody else may have changed, and what cannot be put back. */
    public val conflicts: List<String>,
)

/** This subscriber fell too far behind and missed events; the snapshot replaces what it knows. */
@Serializable
public data class Resynchronized(
    /** The `seq` of the first event missed. */
    public val missedFrom: Long,
    /** The `seq` of the last event missed. */
    public val missedTo: Long,
    /** The state after them. */
    public val snapshot: Snapshot,
)

/** The retry that was scheduled last will start no turn. */
@Serializable
public data class RetryCancelled(
    /** Why not, for people. */
    public val reason: String,
)

/** When to go on after a usage limit, an overload or a lost server. Every option has a default. */
@Serializable
public data class RetryOptions(
    /** How many times to go on. Default 8. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxRetries: Long? = null,
    /** The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxWaitMs: Long? = null,
    /** The first wait, doubled for each next one up to a minute. Default 2,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val delayMs: Long? = null,
) {
    /** Makes a [RetryOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var maxRetries: Long? = null
        private var maxWaitMs: Long? = null
        private var delayMs: Long? = null

        /** How many times to go on. Default 8. */
        public fun maxRetries(value: Long): Builder = also { it.maxRetries = value }

        /** The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000. */
        public fun maxWaitMs(value: Long): Builder = also { it.maxWaitMs = value }

        /** The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000. */
        public fun maxWait(value: java.time.Duration): Builder = also { it.maxWaitMs = value.wholeMillis() }

        /** The first wait, doubled for each next one up to a minute. Default 2,000. */
        public fun delayMs(value: Long): Builder = also { it.delayMs = value }

        /** The first wait, doubled for each next one up to a minute. Default 2,000. */
        public fun delay(value: java.time.Duration): Builder = also { it.delayMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): RetryOptions = RetryOptions(maxRetries, maxWaitMs, delayMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed. */
@Serializable
public data class RetryScheduled(
    /** Which retry this is, from 1. */
    public val retry: Long,
    /** The kind of failure. A lost server is `connection`. */
    public val kind: TurnErrorKind,
    /** The failure, for people. */
    public val message: String,
    /** How long the wait is. */
    public val delayMs: Long,
    /** When the wait ends. */
    public val retryAt: @Serializable(InstantSerializer::class) Instant,
)

/** Options of `startReview`. */
@Serializable
public data class ReviewOptions(
    /** What to review. By default the uncommitted changes. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val target: ReviewTarget? = null,
) {
    /** Makes a [ReviewOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var target: ReviewTarget? = null

        /** What to review. By default the uncommitted changes. */
        public fun target(value: ReviewTarget?): Builder = also { it.target = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ReviewOptions = ReviewOptions(target)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `deleteTurn` and `retryTurn`. */
@Serializable
public data class RewindOptions(
    /** First undo what the deleted turns did to files. A conflict fails with `file_conflict` and changes nothing. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val restoreFiles: Boolean? = null,
) {
    /** Makes a [RewindOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var restoreFiles: Boolean? = null

        /** First undo what the deleted turns did to files. A conflict fails with `file_conflict` and changes nothing. */
        public fun restoreFiles(value: Boolean?): Builder = also { it.restoreFiles = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): RewindOptions = RewindOptions(restoreFiles)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A finished turn. */
@Serializable
public data class RunResult(
    /** The turn. */
    public val turnId: String,
    /** `completed` or `interrupted`; a failed turn is an error. */
    public val status: TurnStatus,
    /** The final answer. */
    public val text: String,
    /** The answer parsed as JSON, when an output schema was given. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val output: JsonElement? = null,
    /** The turn's messages, its prompt first. */
    public val messages: List<Message>,
    /** The tokens that it used. */
    @EncodeDefault public val usage: ExecutionUsage? = null,
    /** All tokens, with those of sub-agents and of earlier tries. Always sent; a recording may lack it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val totalUsage: TokenUsage? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        turnId: String,
        status: TurnStatus,
        text: String,
        output: JsonElement? = null,
        messages: List<Message>,
        usage: ExecutionUsage? = null,
    ) : this(turnId, status, text, output, messages, usage, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        turnId: String = this.turnId,
        status: TurnStatus = this.status,
        text: String = this.text,
        output: JsonElement? = this.output,
        messages: List<Message> = this.messages,
        usage: ExecutionUsage? = this.usage,
    ): RunResult = RunResult(turnId, status, text, output, messages, usage, totalUsage)
}

/** The findings of a safety review, as a person has read them. */
@Serializable
public data class SafetyReview(
    /** The turn that the review stopped. */
    public val turnId: String,
    /** The `misalignment` of that turn's error. */
    public val findings: MisalignmentErrorDetails,
)

/** Another conversation is selected. Handles do not receive this event. */
@Serializable
public data class Selected(
    /** The conversation; null when the selected one is gone. */
    @EncodeDefault public val conversationId: String? = null,
)

/** What to send with a prompt. Model settings given here hold for later turns too. */
@Serializable
public data class SendOptions(
    /** Files and images. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val attachments: List<Attachment>? = null,
    /** Skills to use. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val skills: List<SkillRef>? = null,
    /** A model's id or name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** One of that model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of that model's tiers, or `default`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** Whether to plan instead of acting. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val planMode: Boolean? = null,
    /** A JSON Schema that the answer must fit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val outputSchema: JsonElement? = null,
    /** How the user entered the prompt; not sent to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputMethod: InputMethod? = null,
    /** Send the prompt as it is, even if it reads as a slash command. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val literal: Boolean? = null,
    /** How much of its reasoning the model is asked to sum up. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningSummary: ReasoningSummary? = null,
    /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extraParams: JsonObject? = null,
    /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: AccessOptions? = null,
    /** Images and audio that are not attached files, and mentions of apps. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputs: List<PromptInput>? = null,
    /** The prompt as text and mentions. The prompt itself is then their visible text. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val content: List<PromptPart>? = null,
    /** For `editTurn` alone: first undo what the deleted turns did to files, as the other rewinding actions can. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val restoreFiles: Boolean? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        attachments: List<Attachment>? = null,
        skills: List<SkillRef>? = null,
        model: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
        planMode: Boolean? = null,
        outputSchema: JsonElement? = null,
        inputMethod: InputMethod? = null,
    ) : this(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, null, null, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        attachments: List<Attachment>? = this.attachments,
        skills: List<SkillRef>? = this.skills,
        model: String? = this.model,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
        planMode: Boolean? = this.planMode,
        outputSchema: JsonElement? = this.outputSchema,
        inputMethod: InputMethod? = this.inputMethod,
    ): SendOptions = SendOptions(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, literal, reasoningSummary, extraParams, access, inputs, content, restoreFiles)

    /** Makes a [SendOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var attachments: List<Attachment>? = null
        private var skills: List<SkillRef>? = null
        private var model: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var planMode: Boolean? = null
        private var outputSchema: JsonElement? = null
        private var inputMethod: InputMethod? = null
        private var literal: Boolean? = null
        private var reasoningSummary: ReasoningSummary? = null
        private var extraParams: JsonObject? = null
        private var access: AccessOptions? = null
        private var inputs: List<PromptInput>? = null
        private var content: List<PromptPart>? = null
        private var restoreFiles: Boolean? = null

        /** Files and images. */
        public fun attachments(value: List<Attachment>?): Builder = also { it.attachments = value }

        /** Skills to use. */
        public fun skills(value: List<SkillRef>?): Builder = also { it.skills = value }

        /** A model's id or name. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** One of that model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of that model's tiers, or `default`. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** Whether to plan instead of acting. */
        public fun planMode(value: Boolean?): Builder = also { it.planMode = value }

        /** A JSON Schema that the answer must fit. */
        public fun outputSchema(value: JsonElement?): Builder = also { it.outputSchema = value }

        /** How the user entered the prompt; not sent to the server. */
        public fun inputMethod(value: InputMethod?): Builder = also { it.inputMethod = value }

        /** Send the prompt as it is, even if it reads as a slash command. */
        public fun literal(value: Boolean?): Builder = also { it.literal = value }

        /** How much of its reasoning the model is asked to sum up. */
        public fun reasoningSummary(value: ReasoningSummary?): Builder = also { it.reasoningSummary = value }

        /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
        public fun extraParams(value: JsonObject?): Builder = also { it.extraParams = value }

        /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
        public fun access(value: AccessOptions?): Builder = also { it.access = value }

        /** Images and audio that are not attached files, and mentions of apps. */
        public fun inputs(value: List<PromptInput>?): Builder = also { it.inputs = value }

        /** The prompt as text and mentions. The prompt itself is then their visible text. */
        public fun content(value: List<PromptPart>?): Builder = also { it.content = value }

        /** For `editTurn` alone: first undo what the deleted turns did to files, as the other rewinding actions can. */
        public fun restoreFiles(value: Boolean?): Builder = also { it.restoreFiles = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): SendOptions = SendOptions(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, literal, reasoningSummary, extraParams, access, inputs, content, restoreFiles)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** How the child process ended. */
@Serializable
public data class ServerExit(
    /** Its exit code, unless a signal ended it. */
    @EncodeDefault public val code: Long? = null,
    /** The name of that signal, such as `SIGKILL`. */
    @EncodeDefault public val signal: String? = null,
    /** The end of what it wrote to stderr. */
    public val stderr: String,
)

/** A notification of the server's, untouched. */
@Serializable
public data class ServerNotification(
    /** Its method. `surface/notificationsMissed`, with a `count`, stands in for those that a slow listener missed. */
    public val method: String,
    /** Its parameters. */
    public val params: JsonElement,
)

/** A service tier on offer. */
@Serializable
public data class ServiceTier(
    /** The value to pass. */
    public val id: String,
    /** The name to show. */
    @EncodeDefault public val name: String = "",
    /** What it means. */
    @EncodeDefault public val description: String = "",
)

/** A conversation's settings changed or, for the surface, those of the next conversation. */
@Serializable
public data class SettingsChanged(
    /** The preset whose way of asking it has, if any. Raw modes may give it another sandbox. */
    @EncodeDefault public val approvalPreset: ApprovalPreset? = null,
    /** The model. */
    @EncodeDefault public val selectedModelId: String? = null,
    /** The reasoning effort. */
    @EncodeDefault public val selectedReasoningEffort: String? = null,
    /** The service tier. */
    @EncodeDefault public val selectedServiceTier: String? = null,
    /** Whether it plans instead of acting. */
    public val planMode: Boolean,
    /** The access that is in force, once the conversation is loaded. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: ConversationAccess? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        approvalPreset: ApprovalPreset? = null,
        selectedModelId: String? = null,
        selectedReasoningEffort: String? = null,
        selectedServiceTier: String? = null,
        planMode: Boolean,
    ) : this(approvalPreset, selectedModelId, selectedReasoningEffort, selectedServiceTier, planMode, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        approvalPreset: ApprovalPreset? = this.approvalPreset,
        selectedModelId: String? = this.selectedModelId,
        selectedReasoningEffort: String? = this.selectedReasoningEffort,
        selectedServiceTier: String? = this.selectedServiceTier,
        planMode: Boolean = this.planMode,
    ): SettingsChanged = SettingsChanged(approvalPreset, selectedModelId, selectedReasoningEffort, selectedServiceTier, planMode, access)
}

/** An enabled skill. */
@Serializable
public data class Skill(
    /** Its name. */
    public val name: String,
    /** Its file. */
    public val path: String,
    /** Always true: disabled skills are not listed. */
    public val enabled: Boolean,
    /** What it does. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val description: String? = null,
    /** The same in a line. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val shortDescription: String? = null,
    /** The name to show. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val displayName: String? = null,
    /** Its colour. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val brandColor: String? = null,
    /** A prompt to suggest with it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val defaultPrompt: String? = null,
    /** Where it is installed, such as `user` or `repo`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val scope: String? = null,
    /** A data URL of its small icon, with `catalogIcons`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val iconSmall: String? = null,
    /** A data URL of its large icon, with `catalogIcons`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val iconLarge: String? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        name: String,
        path: String,
        enabled: Boolean,
        description: String? = null,
        shortDescription: String? = null,
        displayName: String? = null,
        brandColor: String? = null,
        defaultPrompt: String? = null,
        scope: String? = null,
    ) : this(name, path, enabled, description, shortDescription, displayName, brandColor, defaultPrompt, scope, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        name: String = this.name,
        path: String = this.path,
        enabled: Boolean = this.enabled,
        description: String? = this.description,
        shortDescription: String? = this.shortDescription,
        displayName: String? = this.displayName,
        brandColor: String? = this.brandColor,
        defaultPrompt: String? = this.defaultPrompt,
        scope: String? = this.scope,
    ): Skill = Skill(name, path, enabled, description, shortDescription, displayName, brandColor, defaultPrompt, scope, iconSmall, iconLarge)
}

/** Names an enabled skill. */
@Serializable
public data class SkillRef(
    /** Its name. */
    public val name: String,
    /** Its file. */
    public val path: String,
)

/** The skills of a directory are loading, have loaded or failed to. */
@Serializable
public data class SkillsChanged(
    /** The directory. */
    @EncodeDefault public val cwd: String? = null,
    /** Its enabled skills. */
    public val skills: List<Skill>,
    /** Whether they are loaded. */
    public val status: CatalogStatus,
)

/** The agent began or ended a pause. It makes no message. */
@Serializable
public data class SleepChanged(
    /** Which. */
    public val lifecycle: Lifecycle,
    /** The server item. */
    public val itemId: String,
    /** How long the agent meant to pause. */
    public val durationMs: Long,
)

/** The surface's fields and one conversation's. From a surface, that is the selected conversation. */
@Serializable
public data class Snapshot(
    /** The last event that it includes. */
    @EncodeDefault public val seq: Long = 0,
    /** The surface instance that numbered `seq`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val streamId: String? = null,
    /** Whether the surface is connected. */
    public val status: SurfaceStatus,
    /** Who is signed in. */
    public val authentication: Authentication,
    /** The known conversations, latest first. */
    public val conversations: List<ConversationSummary>,
    /** The conversation that the fields below describe. */
    @EncodeDefault public val activeConversationId: String? = null,
    /** The models on offer. */
    public val models: List<Model>,
    /** Whether `models` is loaded. */
    public val modelCatalogStatus: CatalogStatus,
    /** The installed plugins. */
    public val plugins: List<Plugin>,
    /** Whether `plugins` is loaded. */
    public val pluginCatalogStatus: CatalogStatus,
    /** The account's usage limits. */
    @EncodeDefault public val rateLimits: RateLimits? = null,
    /** The loaded transcript, oldest first. */
    public val messages: List<Message>,
    /** The loaded turns, oldest first. */
    public val turns: List<Turn>,
    /** The ids of `turns`, in the same order. */
    public val turnIds: List<String>,
    /** The turn that is running. */
    @EncodeDefault public val activeTurnId: String? = null,
    /** Prompts that wait for the conversation to be free. */
    public val queuedPrompts: List<QueuedPrompt>,
    /** Whether the first page of history is being read. */
    public val historyLoading: Boolean,
    /** How much of the history is loaded. */
    public val historyState: HistoryState,
    /** Whether a turn is starting or running, or a request is pending. A prompt sent now is queued. */
    public val busy: Boolean,
    /** The server's own view of the conversation. */
    @EncodeDefault public val threadStatus: ThreadStatus? = null,
    /** The latest failure, until the next turn. */
    @EncodeDefault public val error: String? = null,
    /** Approvals that wait for the host. */
    public val approvals: List<Approval>,
    /** Questions and confirmations that wait for the host. */
    public val clientRequests: List<ClientRequest>,
    /** The client requests that are settled. */
    public val answeredClientRequestIds: List<String>,
    /** The preset whose way of asking the conversation has, if any. Raw modes may give it another sandbox. */
    @EncodeDefault public val approvalPreset: ApprovalPreset? = null,
    /** Its model. */
    @EncodeDefault public val selectedModelId: String? = null,
    /** Its reasoning effort. */
    @EncodeDefault public val selectedReasoningEffort: String? = null,
    /** Its service tier. */
    @EncodeDefault public val selectedServiceTier: String? = null,
    /** Whether it plans instead of acting. */
    public val planMode: Boolean,
    /** The skills of its directory. */
    public val skills: List<Skill>,
    /** Whether `skills` is loaded. */
    public val skillCatalogStatus: CatalogStatus,
    /** The permission profiles of its directory. */
    public val permissionProfiles: List<PermissionProfile>,
    /** The presets that it may use. */
    public val approvalPresets: List<ApprovalPreset>,
    /** The agent's latest list of steps. */
    @EncodeDefault public val executionPlan: ExecutionPlan? = null,
    /** Token totals. */
    @EncodeDefault public val contextUsage: ContextUsage? = null,
    /** The standing objective. */
    @EncodeDefault public val goal: Goal? = null,
    /** What the latest turn's patches changed in files. */
    @EncodeDefault public val turnGitDiff: TurnGitDiff? = null,
    /** The access that is in force, once the conversation is loaded. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: ConversationAccess? = null,
    /** What its sub-agents wait for, while there is any. Its own handle can answer them. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val subagentRequests: SubagentRequests? = null,
    /** Each conversation that is not idle, by id, while there is any. Only a surface's snapshot has this field. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val conversationActivity: Map<String, ConversationActivity>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        seq: Long = 0,
        streamId: String? = null,
        status: SurfaceStatus,
        authentication: Authentication,
        conversations: List<ConversationSummary>,
        activeConversationId: String? = null,
        models: List<Model>,
        modelCatalogStatus: CatalogStatus,
        plugins: List<Plugin>,
        pluginCatalogStatus: CatalogStatus,
        rateLimits: RateLimits? = null,
        messages: List<Message>,
        turns: List<Turn>,
        turnIds: List<String>,
        activeTurnId: String? = null,
        queuedPrompts: List<QueuedPrompt>,
        historyLoading: Boolean,
        historyState: HistoryState,
        busy: Boolean,
        threadStatus: ThreadStatus? = null,
        error: String? = null,
        approvals: List<Approval>,
        clientRequests: List<ClientRequest>,
        answeredClientRequestIds: List<String>,
        approvalPreset: ApprovalPreset? = null,
        selectedModelId: String? = null,
        selectedReasoningEffort: String? = null,
        selectedServiceTier: String? = null,
        planMode: Boolean,
        skills: List<Skill>,
        skillCatalogStatus: CatalogStatus,
        permissionProfiles: List<PermissionProfile>,
        approvalPresets: List<ApprovalPreset>,
        executionPlan: ExecutionPlan? = null,
        contextUsage: ContextUsage? = null,
        goal: Goal? = null,
        turnGitDiff: TurnGitDiff? = null,
    ) : this(seq, streamId, status, authentication, conversations, activeConversationId, models, modelCatalogStatus, plugins, pluginCatalogStatus, rateLimits, messages, turns, turnIds, activeTurnId, queuedPrompts, historyLoading, historyState, busy, threadStatus, error, approvals, clientRequests, answeredClientRequestIds, approvalPreset, selectedModelId, selectedReasoningEffort, selectedServiceTier, planMode, skills, skillCatalogStatus, permissionProfiles, approvalPresets, executionPlan, contextUsage, goal, turnGitDiff, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        seq: Long = this.seq,
        streamId: String? = this.streamId,
        status: SurfaceStatus = this.status,
        authentication: Authentication = this.authentication,
        conversations: List<ConversationSummary> = this.conversations,
        activeConversationId: String? = this.activeConversationId,
        models: List<Model> = this.models,
        modelCatalogStatus: CatalogStatus = this.modelCatalogStatus,
        plugins: List<Plugin> = this.plugins,
        pluginCatalogStatus: CatalogStatus = this.pluginCatalogStatus,
        rateLimits: RateLimits? = this.rateLimits,
        messages: List<Message> = this.messages,
        turns: List<Turn> = this.turns,
        turnIds: List<String> = this.turnIds,
        activeTurnId: String? = this.activeTurnId,
        queuedPrompts: List<QueuedPrompt> = this.queuedPrompts,
        historyLoading: Boolean = this.historyLoading,
        historyState: HistoryState = this.historyState,
        busy: Boolean = this.busy,
        threadStatus: ThreadStatus? = this.threadStatus,
        error: String? = this.error,
        approvals: List<Approval> = this.approvals,
        clientRequests: List<ClientRequest> = this.clientRequests,
        answeredClientRequestIds: List<String> = this.answeredClientRequestIds,
        approvalPreset: ApprovalPreset? = this.approvalPreset,
        selectedModelId: String? = this.selectedModelId,
        selectedReasoningEffort: String? = this.selectedReasoningEffort,
        selectedServiceTier: String? = this.selectedServiceTier,
        planMode: Boolean = this.planMode,
        skills: List<Skill> = this.skills,
        skillCatalogStatus: CatalogStatus = this.skillCatalogStatus,
        permissionProfiles: List<PermissionProfile> = this.permissionProfiles,
        approvalPresets: List<ApprovalPreset> = this.approvalPresets,
        executionPlan: ExecutionPlan? = this.executionPlan,
        contextUsage: ContextUsage? = this.contextUsage,
        goal: Goal? = this.goal,
        turnGitDiff: TurnGitDiff? = this.turnGitDiff,
    ): Snapshot = Snapshot(seq, streamId, status, authentication, conversations, activeConversationId, models, modelCatalogStatus, plugins, pluginCatalogStatus, rateLimits, messages, turns, turnIds, activeTurnId, queuedPrompts, historyLoading, historyState, busy, threadStatus, error, approvals, clientRequests, answeredClientRequestIds, approvalPreset, selectedModelId, selectedReasoningEffort, selectedServiceTier, planMode, skills, skillCatalogStatus, permissionProfiles, approvalPresets, executionPlan, contextUsage, goal, turnGitDiff, access, subagentRequests, conversationActivity)
}

/** The state that a subscription starts from. */
@Serializable
@SerialName("snapshot")
public data class SnapshotNotification(
    /** The conversation subscribed to; absent for a surface. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) override val conversationId: String? = null,
    /** The state. */
    public val snapshot: Snapshot,
) : Notification

/** Connecting began, succeeded or failed, the link dropped, or the surface closed. */
@Serializable
public data class StatusChanged(
    /** The new status. */
    public val status: SurfaceStatus,
    /** The cause, when the status is `error`. */
    @EncodeDefault public val error: String? = null,
)

/** A note of the host's own. The surface never makes one. */
@Serializable
@SerialName("status")
public data class StatusPart(
    /** The note. */
    public val text: String,
) : Part

/** A server that the surface starts and stops. */
@Serializable
@SerialName("stdio")
public data class StdioTransport(
    /** The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val command: String? = null,
    /** Settings in the form `key=value`, each passed with `-c`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val configOverrides: List<String>? = null,
    /** The child's `CODEX_HOME`, an absolute path. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val codexHome: String? = null,
    /** The child's working directory. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** Variables laid over the host's environment. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val env: Map<String, String>? = null,
    /** Where to look for `codex`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val executableDiscovery: ExecutableDiscovery? = null,
    /** How long the child has to exit by itself on close. Default 12,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val shutdownTimeoutMs: Long? = null,
    /** How much of the end of stderr is kept for errors. Default 64 KiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxDiagnosticBufferChars: Long? = null,
    /** The longest line read from the server; a longer one is skipped. Default 256 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxOutputLineChars: Long? = null,
) : TransportOptions {
    override fun toString(): String =
        listOf(
            "command=${command}",
            "configOverrides=${configOverrides}",
            "codexHome=${codexHome}",
            "cwd=${cwd}",
            "env=${redact(env)}",
            "executableDiscovery=${executableDiscovery}",
            "shutdownTimeoutMs=${shutdownTimeoutMs}",
            "maxDiagnosticBufferChars=${maxDiagnosticBufferChars}",
            "maxOutputLineChars=${maxOutputLineChars}",
        ).joinToString(prefix = "StdioTransport(", postfix = ")")

    /** Makes a [StdioTransport] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var command: String? = null
        private var configOverrides: List<String>? = null
        private var codexHome: String? = null
        private var cwd: String? = null
        private var env: Map<String, String>? = null
        private var executableDiscovery: ExecutableDiscovery? = null
        private var shutdownTimeoutMs: Long? = null
        private var maxDiagnosticBufferChars: Long? = null
        private var maxOutputLineChars: Long? = null

        /** The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found. */
        public fun command(value: String?): Builder = also { it.command = value }

        /** The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found. */
        public fun command(value: java.nio.file.Path): Builder = also { it.command = value.toString() }

        /** Settings in the form `key=value`, each passed with `-c`. */
        public fun configOverrides(value: List<String>?): Builder = also { it.configOverrides = value }

        /** The child's `CODEX_HOME`, an absolute path. */
        public fun codexHome(value: String?): Builder = also { it.codexHome = value }

        /** The child's `CODEX_HOME`, an absolute path. */
        public fun codexHome(value: java.nio.file.Path): Builder = also { it.codexHome = value.toString() }

        /** The child's working directory. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The child's working directory. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** Variables laid over the host's environment. */
        public fun env(value: Map<String, String>?): Builder = also { it.env = value }

        /** Where to look for `codex`. */
        public fun executableDiscovery(value: ExecutableDiscovery?): Builder = also { it.executableDiscovery = value }

        /** How long the child has to exit by itself on close. Default 12,000. */
        public fun shutdownTimeoutMs(value: Long): Builder = also { it.shutdownTimeoutMs = value }

        /** How long the child has to exit by itself on close. Default 12,000. */
        public fun shutdownTimeout(value: java.time.Duration): Builder = also { it.shutdownTimeoutMs = value.wholeMillis() }

        /** How much of the end of stderr is kept for errors. Default 64 KiB. */
        public fun maxDiagnosticBufferChars(value: Long): Builder = also { it.maxDiagnosticBufferChars = value }

        /** The longest line read from the server; a longer one is skipped. Default 256 MiB. */
        public fun maxOutputLineChars(value: Long): Builder = also { it.maxOutputLineChars = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): StdioTransport = StdioTransport(command, configOverrides, codexHome, cwd, env, executableDiscovery, shutdownTimeoutMs, maxDiagnosticBufferChars, maxOutputLineChars)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Something that happened to a sub-agent. */
@Serializable
public data class SubagentActivity(
    /** The server item's id. */
    public val id: String,
    /** What happened. */
    public val kind: SubagentActivityKind,
    /** The sub-agent's conversation. */
    public val agentConversationId: String,
    /** Its place in the tree of agents, such as `/root/helper`. */
    public val agentPath: String,
)

/** A sub-agent started, was spoken to, was stopped or finished. */
@Serializable
public data class SubagentActivityChanged(
    /** Which end of the server's item this is. */
    public val lifecycle: Lifecycle,
    /** What happened. */
    public val activity: SubagentActivity,
)

/** The pending requests of all the sub-agents under a conversation, oldest first. Each names the one that asks. */
@Serializable
public data class SubagentRequests(
    /** Their approvals. */
    public val approvals: List<Approval>,
    /** Their questions and confirmations. */
    public val clientRequests: List<ClientRequest>,
)

/** A sub-agent under this conversation, at any depth, has a new request or one fewer. */
@Serializable
public data class SubagentRequestsChanged(
    /** The approvals that its sub-agents now wait for, oldest first. */
    public val approvals: List<Approval>,
    /** Their questions and confirmations. */
    public val clientRequests: List<ClientRequest>,
)

/** The last known state of a sub-agent. */
@Serializable
public data class SubagentState(
    /** Where it stands. */
    public val status: SubagentStatus,
    /** Its answer or error. */
    @EncodeDefault public val message: String? = null,
)

/** An operation on sub-agents. */
@Serializable
public data class SubagentToolCall(
    /** The server item's id. */
    public val id: String,
    /** The operation. */
    public val tool: SubagentTool,
    /** Where it stands. */
    public val status: SubagentToolCallStatus,
    /** The conversation that calls. */
    public val senderConversationId: String,
    /** The sub-agents that it concerns. */
    public val receiverConversationIds: List<String>,
    /** The text sent to them. */
    @EncodeDefault public val prompt: String? = null,
    /** The model of a new sub-agent. */
    @EncodeDefault public val model: String? = null,
    /** The reasoning effort of a new sub-agent. */
    @EncodeDefault public val reasoningEffort: String? = null,
    /** The last known state of each, by conversation id. */
    public val agentStates: Map<String, SubagentState>,
)

/** An operation on sub-agents began or ended. */
@Serializable
public data class SubagentToolCallChanged(
    /** Which. */
    public val lifecycle: Lifecycle,
    /** The operation. */
    public val toolCall: SubagentToolCall,
)

/** Where a subscription starts, and the form of its events. */
@Serializable
public data class SubscribeOptions(
    /** Replay from here instead of sending a snapshot, if those events are still kept. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val since: Position? = null,
    /** Let events refer to what the receiver already has, so that each piece is sent once. A replica applies them. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val compact: Boolean? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        since: Position? = null,
    ) : this(since, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        since: Position? = this.since,
    ): SubscribeOptions = SubscribeOptions(since, compact)

    /** Makes a [SubscribeOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var since: Position? = null
        private var compact: Boolean? = null

        /** Replay from here instead of sending a snapshot, if those events are still kept. */
        public fun since(value: Position?): Builder = also { it.since = value }

        /** Let events refer to what the receiver already has, so that each piece is sent once. A replica applies them. */
        public fun compact(value: Boolean?): Builder = also { it.compact = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): SubscribeOptions = SubscribeOptions(since, compact)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A conversation left the list, and its loaded state is gone. */
@Serializable
public data class SummaryRemoved(
    /** Why. */
    public val reason: RemovalReason,
)

/** A conversation joined the list, or its summary changed. */
@Serializable
public data class SummaryUpserted(
    /** The new summary. */
    public val summary: ConversationSummary,
    /** Why it is sent. */
    public val reason: SummaryReason,
)

/** How a surface runs. Every option has a default. */
@Serializable
public data class SurfaceOptions(
    /** The directory of new conversations and of the skill and permission catalogs. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
    /** The server's `CODEX_HOME`, an absolute path. By default it is inherited. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val codexHome: String? = null,
    /** How the host introduces itself to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val clientInfo: ClientInfo? = null,
    /** The access of new conversations, and the most that a stored one gets. By default at most `ask-for-approval`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalPreset: ApprovalPreset? = null,
    /** In place of a preset. Default `never` once `permissionMode` is given. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val approvalMode: ApprovalMode? = null,
    /** In place of a preset. Default `read-only` once `approvalMode` is given. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val permissionMode: PermissionMode? = null,
    /** The model settings of new conversations. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val conversationDefaults: ConversationDefaults? = null,
    /** The most conversations in a snapshot's list. Default 1,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val conversationLimit: Long? = null,
    /** Whether a call of `connect` selects and loads the latest conversation, which resumes its goal. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val autoSelectFirstConversation: Boolean? = null,
    /** When older history loads. Default `lazy`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val loadingStrategy: LoadingStrategy? = null,
    /** Load and fork with the provider now configured, not the one that the conversation began with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val useConfiguredModelProvider: Boolean? = null,
    /** MCP servers for every conversation. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mcpServers: List<McpServer>? = null,
    /** The way to the server. By default a child process. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val transport: TransportOptions? = null,
    /** How long the server has to answer a request. Default 15,000, and 120,000 to delete turns. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val requestTimeoutMs: Long? = null,
    /** Whether to reconnect unasked after losing the server. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reconnect: Boolean? = null,
    /** The wait before the first attempt, doubled for each next one up to 10 s. Default 250. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reconnectDelayMs: Long? = null,
    /** How many attempts may fail, or end within 30 s, before the surface gives up. Default 8. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reconnectAttempts: Long? = null,
    /** How many bytes of recent events are kept for `since`. Default 8 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val replayBytes: Long? = null,
    /** How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxLagBytes: Long? = null,
    /** Record each directory that the host names as trusted in the user's config, so that its own config loads. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val trustProject: Boolean? = null,
    /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val useConfiguredAccess: Boolean? = null,
    /**
     * Publish `reasoning.delta` as the model sums up its reasoning. By default a summary comes only when it is whole.
     */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val streamReasoning: Boolean? = null,
    /** Put the forms and links of MCP servers to the host, as client requests. By default they are refused. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val mcpElicitation: Boolean? = null,
    /** Laid over the capabilities that `initialize` declares, in the server's own words. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val capabilities: JsonObject? = null,
    /** How much of each stored turn is loaded. Default `full`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val historyItemsView: HistoryItemsView? = null,
    /** Keep only references to the images, large diffs and large tool outputs of stored turns. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val contentByReference: Boolean? = null,
    /**
     * Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed.
     */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val releaseIdleAfterMs: Long? = null,
    /** Read the icon files of skills and plugins, and give them as data URLs. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val catalogIcons: Boolean? = null,
    /** Turn each Markdown image that the agent takes from the conversation's directory into a data URL. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val markdownImages: Boolean? = null,
    /** Record each conversation's directory before and after every turn, for `restoreFiles`. It needs git. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val checkpoints: Boolean? = null,
    /** Where checkpoints are kept, and how much of them. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val checkpointStore: CheckpointStoreOptions? = null,
    /** How long one of the host's hooks may take before it counts as having blocked. Default 60,000. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val hookTimeoutMs: Long? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        cwd: String? = null,
        codexHome: String? = null,
        clientInfo: ClientInfo? = null,
        approvalPreset: ApprovalPreset? = null,
        approvalMode: ApprovalMode? = null,
        permissionMode: PermissionMode? = null,
        conversationDefaults: ConversationDefaults? = null,
        conversationLimit: Long? = null,
        autoSelectFirstConversation: Boolean? = null,
        loadingStrategy: LoadingStrategy? = null,
        useConfiguredModelProvider: Boolean? = null,
        mcpServers: List<McpServer>? = null,
        transport: TransportOptions? = null,
        requestTimeoutMs: Long? = null,
        reconnect: Boolean? = null,
        reconnectDelayMs: Long? = null,
        reconnectAttempts: Long? = null,
        replayBytes: Long? = null,
        maxLagBytes: Long? = null,
    ) : this(cwd, codexHome, clientInfo, approvalPreset, approvalMode, permissionMode, conversationDefaults, conversationLimit, autoSelectFirstConversation, loadingStrategy, useConfiguredModelProvider, mcpServers, transport, requestTimeoutMs, reconnect, reconnectDelayMs, reconnectAttempts, replayBytes, maxLagBytes, null, null, null, null, null, null, null, null, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        cwd: String? = this.cwd,
        codexHome: String? = this.codexHome,
        clientInfo: ClientInfo? = this.clientInfo,
        approvalPreset: ApprovalPreset? = this.approvalPreset,
        approvalMode: ApprovalMode? = this.approvalMode,
        permissionMode: PermissionMode? = this.permissionMode,
        conversationDefaults: ConversationDefaults? = this.conversationDefaults,
        conversationLimit: Long? = this.conversationLimit,
        autoSelectFirstConversation: Boolean? = this.autoSelectFirstConversation,
        loadingStrategy: LoadingStrategy? = this.loadingStrategy,
        useConfiguredModelProvider: Boolean? = this.useConfiguredModelProvider,
        mcpServers: List<McpServer>? = this.mcpServers,
        transport: TransportOptions? = this.transport,
        requestTimeoutMs: Long? = this.requestTimeoutMs,
        reconnect: Boolean? = this.reconnect,
        reconnectDelayMs: Long? = this.reconnectDelayMs,
        reconnectAttempts: Long? = this.reconnectAttempts,
        replayBytes: Long? = this.replayBytes,
        maxLagBytes: Long? = this.maxLagBytes,
    ): SurfaceOptions = SurfaceOptions(cwd, codexHome, clientInfo, approvalPreset, approvalMode, permissionMode, conversationDefaults, conversationLimit, autoSelectFirstConversation, loadingStrategy, useConfiguredModelProvider, mcpServers, transport, requestTimeoutMs, reconnect, reconnectDelayMs, reconnectAttempts, replayBytes, maxLagBytes, trustProject, useConfiguredAccess, streamReasoning, mcpElicitation, capabilities, historyItemsView, contentByReference, releaseIdleAfterMs, catalogIcons, markdownImages, checkpoints, checkpointStore, hookTimeoutMs)

    /** Makes a [SurfaceOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var cwd: String? = null
        private var codexHome: String? = null
        private var clientInfo: ClientInfo? = null
        private var approvalPreset: ApprovalPreset? = null
        private var approvalMode: ApprovalMode? = null
        private var permissionMode: PermissionMode? = null
        private var conversationDefaults: ConversationDefaults? = null
        private var conversationLimit: Long? = null
        private var autoSelectFirstConversation: Boolean? = null
        private var loadingStrategy: LoadingStrategy? = null
        private var useConfiguredModelProvider: Boolean? = null
        private var mcpServers: List<McpServer>? = null
        private var transport: TransportOptions? = null
        private var requestTimeoutMs: Long? = null
        private var reconnect: Boolean? = null
        private var reconnectDelayMs: Long? = null
        private var reconnectAttempts: Long? = null
        private var replayBytes: Long? = null
        private var maxLagBytes: Long? = null
        private var trustProject: Boolean? = null
        private var useConfiguredAccess: Boolean? = null
        private var streamReasoning: Boolean? = null
        private var mcpElicitation: Boolean? = null
        private var capabilities: JsonObject? = null
        private var historyItemsView: HistoryItemsView? = null
        private var contentByReference: Boolean? = null
        private var releaseIdleAfterMs: Long? = null
        private var catalogIcons: Boolean? = null
        private var markdownImages: Boolean? = null
        private var checkpoints: Boolean? = null
        private var checkpointStore: CheckpointStoreOptions? = null
        private var hookTimeoutMs: Long? = null

        /** The directory of new conversations and of the skill and permission catalogs. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The directory of new conversations and of the skill and permission catalogs. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** The server's `CODEX_HOME`, an absolute path. By default it is inherited. */
        public fun codexHome(value: String?): Builder = also { it.codexHome = value }

        /** The server's `CODEX_HOME`, an absolute path. By default it is inherited. */
        public fun codexHome(value: java.nio.file.Path): Builder = also { it.codexHome = value.toString() }

        /** How the host introduces itself to the server. */
        public fun clientInfo(value: ClientInfo?): Builder = also { it.clientInfo = value }

        /** The access of new conversations, and the most that a stored one gets. By default at most `ask-for-approval`. */
        public fun approvalPreset(value: ApprovalPreset?): Builder = also { it.approvalPreset = value }

        /** In place of a preset. Default `never` once `permissionMode` is given. */
        public fun approvalMode(value: ApprovalMode?): Builder = also { it.approvalMode = value }

        /** In place of a preset. Default `read-only` once `approvalMode` is given. */
        public fun permissionMode(value: PermissionMode?): Builder = also { it.permissionMode = value }

        /** The model settings of new conversations. */
        public fun conversationDefaults(value: ConversationDefaults?): Builder = also { it.conversationDefaults = value }

        /** The most conversations in a snapshot's list. Default 1,000. */
        public fun conversationLimit(value: Long): Builder = also { it.conversationLimit = value }

        /** Whether a call of `connect` selects and loads the latest conversation, which resumes its goal. Default true. */
        public fun autoSelectFirstConversation(value: Boolean?): Builder = also { it.autoSelectFirstConversation = value }

        /** When older history loads. Default `lazy`. */
        public fun loadingStrategy(value: LoadingStrategy?): Builder = also { it.loadingStrategy = value }

        /** Load and fork with the provider now configured, not the one that the conversation began with. */
        public fun useConfiguredModelProvider(value: Boolean?): Builder = also { it.useConfiguredModelProvider = value }

        /** MCP servers for every conversation. */
        public fun mcpServers(value: List<McpServer>?): Builder = also { it.mcpServers = value }

        /** The way to the server. By default a child process. */
        public fun transport(value: TransportOptions?): Builder = also { it.transport = value }

        /** How long the server has to answer a request. Default 15,000, and 120,000 to delete turns. */
        public fun requestTimeoutMs(value: Long): Builder = also { it.requestTimeoutMs = value }

        /** How long the server has to answer a request. Default 15,000, and 120,000 to delete turns. */
        public fun requestTimeout(value: java.time.Duration): Builder = also { it.requestTimeoutMs = value.wholeMillis() }

        /** Whether to reconnect unasked after losing the server. Default true. */
        public fun reconnect(value: Boolean?): Builder = also { it.reconnect = value }

        /** The wait before the first attempt, doubled for each next one up to 10 s. Default 250. */
        public fun reconnectDelayMs(value: Long): Builder = also { it.reconnectDelayMs = value }

        /** The wait before the first attempt, doubled for each next one up to 10 s. Default 250. */
        public fun reconnectDelay(value: java.time.Duration): Builder = also { it.reconnectDelayMs = value.wholeMillis() }

        /** How many attempts may fail, or end within 30 s, before the surface gives up. Default 8. */
        public fun reconnectAttempts(value: Long): Builder = also { it.reconnectAttempts = value }

        /** How many bytes of recent events are kept for `since`. Default 8 MiB. */
        public fun replayBytes(value: Long): Builder = also { it.replayBytes = value }

        /** How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB. */
        public fun maxLagBytes(value: Long): Builder = also { it.maxLagBytes = value }

        /** Record each directory that the host names as trusted in the user's config, so that its own config loads. */
        public fun trustProject(value: Boolean?): Builder = also { it.trustProject = value }

        /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
        public fun useConfiguredAccess(value: Boolean?): Builder = also { it.useConfiguredAccess = value }

        /**
         * Publish `reasoning.delta` as the model sums up its reasoning. By default a summary comes only when it is whole.
         */
        public fun streamReasoning(value: Boolean?): Builder = also { it.streamReasoning = value }

        /** Put the forms and links of MCP servers to the host, as client requests. By default they are refused. */
        public fun mcpElicitation(value: Boolean?): Builder = also { it.mcpElicitation = value }

        /** Laid over the capabilities that `initialize` declares, in the server's own words. */
        public fun capabilities(value: JsonObject?): Builder = also { it.capabilities = value }

        /** How much of each stored turn is loaded. Default `full`. */
        public fun historyItemsView(value: HistoryItemsView?): Builder = also { it.historyItemsView = value }

        /** Keep only references to the images, large diffs and large tool outputs of stored turns. */
        public fun contentByReference(value: Boolean?): Builder = also { it.contentByReference = value }

        /**
         * Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed.
         */
        public fun releaseIdleAfterMs(value: Long): Builder = also { it.releaseIdleAfterMs = value }

        /**
         * Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed.
         */
        public fun releaseIdleAfter(value: java.time.Duration): Builder = also { it.releaseIdleAfterMs = value.wholeMillis() }

        /** Read the icon files of skills and plugins, and give them as data URLs. */
        public fun catalogIcons(value: Boolean?): Builder = also { it.catalogIcons = value }

        /** Turn each Markdown image that the agent takes from the conversation's directory into a data URL. */
        public fun markdownImages(value: Boolean?): Builder = also { it.markdownImages = value }

        /** Record each conversation's directory before and after every turn, for `restoreFiles`. It needs git. */
        public fun checkpoints(value: Boolean?): Builder = also { it.checkpoints = value }

        /** Where checkpoints are kept, and how much of them. */
        public fun checkpointStore(value: CheckpointStoreOptions?): Builder = also { it.checkpointStore = value }

        /** How long one of the host's hooks may take before it counts as having blocked. Default 60,000. */
        public fun hookTimeoutMs(value: Long): Builder = also { it.hookTimeoutMs = value }

        /** How long one of the host's hooks may take before it counts as having blocked. Default 60,000. */
        public fun hookTimeout(value: java.time.Duration): Builder = also { it.hookTimeoutMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): SurfaceOptions = SurfaceOptions(cwd, codexHome, clientInfo, approvalPreset, approvalMode, permissionMode, conversationDefaults, conversationLimit, autoSelectFirstConversation, loadingStrategy, useConfiguredModelProvider, mcpServers, transport, requestTimeoutMs, reconnect, reconnectDelayMs, reconnectAttempts, replayBytes, maxLagBytes, trustProject, useConfiguredAccess, streamReasoning, mcpElicitation, capabilities, historyItemsView, contentByReference, releaseIdleAfterMs, catalogIcons, markdownImages, checkpoints, checkpointStore, hookTimeoutMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** The agent typed into a running command. The text joins the part's `command.terminalInput`. */
@Serializable
public data class TerminalInput(
    /** The message that holds the command. */
    public val messageId: String,
    /** The command. */
    public val itemId: String,
    /** What was typed, control characters included. */
    public val input: String,
)

/** Text to join to a text part's `text` or a tool part's `body`. */
@Serializable
@SerialName("textAppended")
public data class TextAppended(
    /** Its message's place. */
    public val index: Long,
    /** The part's place in that message. */
    public val partIndex: Long,
    /** The new text. */
    public val text: String,
) : Change

/** Text, in Markdown. */
@Serializable
@SerialName("text")
public class TextPart internal constructor(
    @SerialName("text") internal val growingText: GrowingText,
    /** The server item that it comes from. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemId: String? = null,
    /** Whether it is commentary or the answer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val phase: @Serializable(FrequentPhase::class) Phase? = null,
) : Part {
    public constructor(
        text: String,
        itemId: String? = null,
        phase: Phase? = null,
    ) : this(text.let(::GrowingText), itemId, phase)

    /** The text so far. It is joined when first read. */
    public val text: String get() = growingText.toString()

    internal fun with(growingText: GrowingText): TextPart =
        TextPart(growingText, itemId, phase)

    public operator fun component1(): String = text

    public operator fun component2(): String? = itemId

    public operator fun component3(): Phase? = phase

    public fun copy(
        text: String = this.text,
        itemId: String? = this.itemId,
        phase: Phase? = this.phase,
    ): TextPart = TextPart(text, itemId, phase)

    override fun equals(other: Any?): Boolean =
        other is TextPart &&
            growingText == other.growingText &&
            itemId == other.itemId &&
            phase == other.phase

    override fun hashCode(): Int = listOf(growingText, itemId, phase).hashCode()

    override fun toString(): String =
        listOf(
            "text=${text}",
            "itemId=${itemId}",
            "phase=${phase}",
        ).joinToString(prefix = "TextPart(", postfix = ")")
}

/** Token counts. */
@Serializable
public data class TokenUsage(
    /** Input and output together. */
    public val totalTokens: Long,
    /** Input tokens, cached ones included. */
    public val inputTokens: Long,
    /** Input tokens read from the cache. */
    public val cachedInputTokens: Long,
    /** Input tokens written to the cache. */
    @EncodeDefault public val cacheWriteInputTokens: Long? = null,
    /** Output tokens, reasoning included. */
    public val outputTokens: Long,
    /** Output tokens spent on reasoning. */
    public val reasoningOutputTokens: Long,
)

/** The model's call of a host tool. */
@Serializable
public data class ToolCall(
    /** The id of its tool part. */
    public val callId: String,
    /** The conversation that calls. */
    public val conversationId: String,
    /** The turn that calls. */
    public val turnId: String,
    /** The tool. */
    public val name: String,
    /** What the model passed. It may not fit the schema. */
    public val arguments: JsonElement,
    /** What the conversation was created or loaded with. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extensionContext: JsonElement? = null,
)

/** A tool call ended, well or not. */
@Serializable
public data class ToolCompleted(
    /** The message that holds it. */
    public val messageId: String,
    /** The call. */
    public val toolPart: @Serializable(TaggedToolPart::class) ToolPart,
)

/** An MCP tool call as the user should see it. */
@Serializable
public data class ToolConfirmation(
    /** Its arguments, as text. */
    public val argumentsPreview: String,
    /** The MCP server's name. */
    public val integrationId: String,
    /** The name to show for that server. */
    public val integrationName: String,
    /** The question to put. */
    public val summary: String,
    /** The tool. */
    public val toolName: String,
    /** True when `allow_conversation` is on offer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val allowConversation: Boolean? = null,
    /** True when `always_allow` is on offer. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val allowAlways: Boolean? = null,
)

/** A host tool as the model sees it. */
@Serializable
public data class ToolDefinition(
    /** Unique among the surface's tools. */
    public val name: String,
    /** When and how to use it. */
    public val description: String,
    /** A JSON Schema of its arguments. */
    public val inputSchema: JsonElement,
    /** Keep it out of the prompt until the model searches for it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val deferLoading: Boolean? = null,
    /** How long a call may take. After that it is cancelled, and the model is told so. By default no limit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val timeoutMs: Long? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        name: String,
        description: String,
        inputSchema: JsonElement,
        deferLoading: Boolean? = null,
    ) : this(name, description, inputSchema, deferLoading, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        name: String = this.name,
        description: String = this.description,
        inputSchema: JsonElement = this.inputSchema,
        deferLoading: Boolean? = this.deferLoading,
    ): ToolDefinition = ToolDefinition(name, description, inputSchema, deferLoading, timeoutMs)

    /** Makes a [ToolDefinition] from Java, which has no named arguments. */
    public class Builder internal constructor(private val name: String, private val description: String, private val inputSchema: JsonElement) {
        private var deferLoading: Boolean? = null
        private var timeoutMs: Long? = null

        /** Keep it out of the prompt until the model searches for it. */
        public fun deferLoading(value: Boolean?): Builder = also { it.deferLoading = value }

        /** How long a call may take. After that it is cancelled, and the model is told so. By default no limit. */
        public fun timeoutMs(value: Long): Builder = also { it.timeoutMs = value }

        /** How long a call may take. After that it is cancelled, and the model is told so. By default no limit. */
        public fun timeout(value: java.time.Duration): Builder = also { it.timeoutMs = value.wholeMillis() }

        /** The value so far. The builder can go on being used. */
        public fun build(): ToolDefinition = ToolDefinition(name, description, inputSchema, deferLoading, timeoutMs)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(name: String, description: String, inputSchema: JsonElement): Builder = Builder(name, description, inputSchema)
    }
}

/** An image in a tool's result. */
@Serializable
@SerialName("image")
public data class ToolImage(
    /** A data URL. */
    public val imageUrl: String,
) : ToolContent

/** The turn was given a tool's output that answers no call of the model's. It makes no message. */
@Serializable
public data class ToolOutputReceived(
    /** The server item. */
    public val itemId: String,
    /** The tool. */
    public val name: String,
    /** The group of tools that it belongs to. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val namespace: String? = null,
    /** The output's text. */
    public val text: String,
    /** The output's entries as the server gave them, if it is not plain text. They may hold images and audio. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val content: List<JsonElement>? = null,
)

/** A command, patch, tool call, search or plan. */
@Serializable
@SerialName("tool")
public class ToolPart internal constructor(
    /** The server item's id. */
    public val id: String,
    /** One line that names it. */
    public val title: String,
    /** `command`, `fileChange`, `mcp`, `dynamic`, `webSearch` or `generic`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kind: String? = null,
    /** Where it stands. */
    public val status: @Serializable(FrequentToolStatus::class) ToolStatus,
    /** JSON text with `source`, `action`, `phase` and `params`, from which to word a label. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val statusText: String? = null,
    @SerialName("body") @EncodeDefault(EncodeDefault.Mode.NEVER) internal val growingBody: GrowingText? = null,
    /** Its arguments. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val input: JsonElement? = null,
    /** Its result. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val output: JsonElement? = null,
    /** Facts particular to the kind. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val metadata: JsonObject? = null,
    /** For the kind `command`: what runs, where, and how it ended. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val command: CommandDetails? = null,
    /** For the kind `fileChange`: each file, with its diff. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val fileChanges: List<ChangedFile>? = null,
    /** With `contentByReference`, the whole of a body past 64 KiB. `body` then holds its first 4 KiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val bodyContent: ContentReference? = null,
    /** With `contentByReference`, the JSON text of an `input` past 64 KiB, in its place. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputContent: ContentReference? = null,
    /** With `contentByReference`, the JSON text of an `output` past 64 KiB, in its place. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val outputContent: ContentReference? = null,
) : Part {
    public constructor(
        id: String,
        title: String,
        kind: String? = null,
        status: ToolStatus,
        statusText: String? = null,
        body: String? = null,
        input: JsonElement? = null,
        output: JsonElement? = null,
        metadata: JsonObject? = null,
        command: CommandDetails? = null,
        fileChanges: List<ChangedFile>? = null,
        bodyContent: ContentReference? = null,
        inputContent: ContentReference? = null,
        outputContent: ContentReference? = null,
    ) : this(id, title, kind, status, statusText, body?.let(::GrowingText), input, output, metadata, command, fileChanges, bodyContent, inputContent, outputContent)

    /**
     * Its output as text. Past 1 MiB the middle is cut and `metadata.truncated` is true. It is joined when first read.
     */
    public val body: String? get() = growingBody?.toString()

    internal fun with(growingBody: GrowingText?): ToolPart =
        ToolPart(id, title, kind, status, statusText, growingBody, input, output, metadata, command, fileChanges, bodyContent, inputContent, outputContent)

    public operator fun component1(): String = id

    public operator fun component2(): String = title

    public operator fun component3(): String? = kind

    public operator fun component4(): ToolStatus = status

    public operator fun component5(): String? = statusText

    public operator fun component6(): String? = body

    public operator fun component7(): JsonElement? = input

    public operator fun component8(): JsonElement? = output

    public operator fun component9(): JsonObject? = metadata

    public operator fun component10(): CommandDetails? = command

    public operator fun component11(): List<ChangedFile>? = fileChanges

    public operator fun component12(): ContentReference? = bodyContent

    public operator fun component13(): ContentReference? = inputContent

    public operator fun component14(): ContentReference? = outputContent

    public fun copy(
        id: String = this.id,
        title: String = this.title,
        kind: String? = this.kind,
        status: ToolStatus = this.status,
        statusText: String? = this.statusText,
        body: String? = this.body,
        input: JsonElement? = this.input,
        output: JsonElement? = this.output,
        metadata: JsonObject? = this.metadata,
        command: CommandDetails? = this.command,
        fileChanges: List<ChangedFile>? = this.fileChanges,
        bodyContent: ContentReference? = this.bodyContent,
        inputContent: ContentReference? = this.inputContent,
        outputContent: ContentReference? = this.outputContent,
    ): ToolPart = ToolPart(id, title, kind, status, statusText, body, input, output, metadata, command, fileChanges, bodyContent, inputContent, outputContent)

    override fun equals(other: Any?): Boolean =
        other is ToolPart &&
            id == other.id &&
            title == other.title &&
            kind == other.kind &&
            status == other.status &&
            statusText == other.statusText &&
            growingBody == other.growingBody &&
            input == other.input &&
            output == other.output &&
            metadata == other.metadata &&
            command == other.command &&
            fileChanges == other.fileChanges &&
            bodyContent == other.bodyContent &&
            inputContent == other.inputContent &&
            outputContent == other.outputContent

    override fun hashCode(): Int = listOf(id, title, kind, status, statusText, growingBody, input, output, metadata, command, fileChanges, bodyContent, inputContent, outputContent).hashCode()

    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        id: String,
        title: String,
        kind: String? = null,
        status: ToolStatus,
        statusText: String? = null,
        body: String? = null,
        input: JsonElement? = null,
        output: JsonElement? = null,
        metadata: JsonObject? = null,
    ) : this(id, title, kind, status, statusText, body, input, output, metadata, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        id: String = this.id,
        title: String = this.title,
        kind: String? = this.kind,
        status: ToolStatus = this.status,
        statusText: String? = this.statusText,
        body: String? = this.body,
        input: JsonElement? = this.input,
        output: JsonElement? = this.output,
        metadata: JsonObject? = this.metadata,
    ): ToolPart = ToolPart(id, title, kind, status, statusText, body, input, output, metadata, command, fileChanges, bodyContent, inputContent, outputContent)

    override fun toString(): String =
        listOf(
            "id=${id}",
            "title=${title}",
            "kind=${kind}",
            "status=${status}",
            "statusText=${statusText}",
            "body=${body}",
            "input=${input}",
            "output=${output}",
            "metadata=${metadata}",
            "command=${command}",
            "fileChanges=${fileChanges}",
            "bodyContent=${bodyContent}",
            "inputContent=${inputContent}",
            "outputContent=${outputContent}",
        ).joinToString(prefix = "ToolPart(", postfix = ")")
}

/** A change to a tool part. Fields that are given replace the part's. */
@Serializable
public data class ToolPartUpdate(
    /** The part's id. */
    public val itemId: String,
    /** A new title. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val title: String? = null,
    /** A new status. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val status: @Serializable(FrequentToolStatus::class) ToolStatus? = null,
    /** A new status text; null clears it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val statusText: Clearable<String>? = null,
    /** A new body. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val body: String? = null,
    /** Text to join to the body. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val bodyDelta: String? = null,
    /** A line to add to the body. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val bodyAppend: String? = null,
    /** New arguments. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val input: JsonElement? = null,
    /** A new result. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val output: JsonElement? = null,
    /** Keys to merge into the metadata. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val metadata: JsonObject? = null,
    /** The part to start from when the message lacks it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val fallbackToolPart: @Serializable(TaggedToolPart::class) ToolPart? = null,
    /** The files of a patch, as far as the model has written it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val fileChanges: List<ChangedFile>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        itemId: String,
        title: String? = null,
        status: ToolStatus? = null,
        statusText: Clearable<String>? = null,
        body: String? = null,
        bodyDelta: String? = null,
        bodyAppend: String? = null,
        input: JsonElement? = null,
        output: JsonElement? = null,
        metadata: JsonObject? = null,
        fallbackToolPart: ToolPart? = null,
    ) : this(itemId, title, status, statusText, body, bodyDelta, bodyAppend, input, output, metadata, fallbackToolPart, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        itemId: String = this.itemId,
        title: String? = this.title,
        status: ToolStatus? = this.status,
        statusText: Clearable<String>? = this.statusText,
        body: String? = this.body,
        bodyDelta: String? = this.bodyDelta,
        bodyAppend: String? = this.bodyAppend,
        input: JsonElement? = this.input,
        output: JsonElement? = this.output,
        metadata: JsonObject? = this.metadata,
        fallbackToolPart: ToolPart? = this.fallbackToolPart,
    ): ToolPartUpdate = ToolPartUpdate(itemId, title, status, statusText, body, bodyDelta, bodyAppend, input, output, metadata, fallbackToolPart, fileChanges)
}

/** What a host tool returns. */
@Serializable
public data class ToolResult(
    /** What the model is shown. */
    public val content: List<ToolContent>,
    /** False tells the model that the call failed. Default true. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val success: Boolean? = null,
) {
    /** Makes a [ToolResult] from Java, which has no named arguments. */
    public class Builder internal constructor(private val content: List<ToolContent>) {
        private var success: Boolean? = null

        /** False tells the model that the call failed. Default true. */
        public fun success(value: Boolean?): Builder = also { it.success = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): ToolResult = ToolResult(content, success)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(content: List<ToolContent>): Builder = Builder(content)
    }
}

/** A tool call began, or waits for an answer or consent. */
@Serializable
public data class ToolStarted(
    /** The message that holds it. */
    public val messageId: String,
    /** The call. */
    public val toolPart: @Serializable(TaggedToolPart::class) ToolPart,
)

/** Text in a tool's result. */
@Serializable
@SerialName("text")
public data class ToolText(
    /** The text. */
    public val text: String,
) : ToolContent

/** A tool call wrote output or made progress. */
@Serializable
public data class ToolUpdated(
    /** The message that holds it. */
    public val messageId: String,
    /** What changed. */
    public val update: ToolPartUpdate,
)

/** One prompt and all the work that it caused. */
@Serializable
public data class Turn(
    /** Unique within its conversation; a fork keeps its source's ids. */
    public val id: String,
    /** Where it stands. */
    public val status: TurnStatus,
    /** Why it failed, or the error that it is retrying after. */
    @EncodeDefault public val error: TurnError? = null,
    /** Whether the server is trying again after `error`. */
    public val willRetry: Boolean,
    /** When it began. */
    @EncodeDefault public val startedAt: @Serializable(InstantSerializer::class) Instant? = null,
    /** When it ended. */
    @EncodeDefault public val completedAt: @Serializable(InstantSerializer::class) Instant? = null,
    /** How long it took. */
    @EncodeDefault public val durationMs: Long? = null,
    /** The tokens it used, if it was seen live. */
    @EncodeDefault public val executionUsage: ExecutionUsage? = null,
    /** Why it was interrupted, if this surface saw why. The server does not store that. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val interruption: Interruption? = null,
    /** `summary` while only its prompt and its last answer are loaded. Absent means `full`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val itemsView: HistoryItemsView? = null,
    /** Whether the rest of a summary is being read. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val detailsLoading: Boolean? = null,
    /** Why the rest of a summary could not be read. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val detailsError: Clearable<String>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        id: String,
        status: TurnStatus,
        error: TurnError? = null,
        willRetry: Boolean,
        startedAt: Instant? = null,
        completedAt: Instant? = null,
        durationMs: Long? = null,
        executionUsage: ExecutionUsage? = null,
    ) : this(id, status, error, willRetry, startedAt, completedAt, durationMs, executionUsage, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        id: String = this.id,
        status: TurnStatus = this.status,
        error: TurnError? = this.error,
        willRetry: Boolean = this.willRetry,
        startedAt: Instant? = this.startedAt,
        completedAt: Instant? = this.completedAt,
        durationMs: Long? = this.durationMs,
        executionUsage: ExecutionUsage? = this.executionUsage,
    ): Turn = Turn(id, status, error, willRetry, startedAt, completedAt, durationMs, executionUsage, interruption, itemsView, detailsLoading, detailsError)
}

/** A turn ended. It is sent once, and only when the server confirms the outcome. */
@Serializable
public data class TurnCompleted(
    /** How it ended. */
    public val status: TurnStatus,
    /** Why it failed. */
    @EncodeDefault public val error: TurnError? = null,
    /** Always false. */
    public val willRetry: Boolean,
    /** When it began. */
    @EncodeDefault public val startedAt: @Serializable(InstantSerializer::class) Instant? = null,
    /** When it ended. */
    @EncodeDefault public val completedAt: @Serializable(InstantSerializer::class) Instant? = null,
    /** How long it took. */
    @EncodeDefault public val durationMs: Long? = null,
    /** The tokens that it used. */
    @EncodeDefault public val executionUsage: ExecutionUsage? = null,
    /** The commands that outlive the turn. Their parts stay `running` until their own `tool.completed`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val runningItemIds: List<String>? = null,
    /** Why it was interrupted, if this surface saw why. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val interruption: Interruption? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        status: TurnStatus,
        error: TurnError? = null,
        willRetry: Boolean,
        startedAt: Instant? = null,
        completedAt: Instant? = null,
        durationMs: Long? = null,
        executionUsage: ExecutionUsage? = null,
    ) : this(status, error, willRetry, startedAt, completedAt, durationMs, executionUsage, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        status: TurnStatus = this.status,
        error: TurnError? = this.error,
        willRetry: Boolean = this.willRetry,
        startedAt: Instant? = this.startedAt,
        completedAt: Instant? = this.completedAt,
        durationMs: Long? = this.durationMs,
        executionUsage: ExecutionUsage? = this.executionUsage,
    ): TurnCompleted = TurnCompleted(status, error, willRetry, startedAt, completedAt, durationMs, executionUsage, runningItemIds, interruption)
}

/** Everything that changed in the conversation's directory during one turn, by patches and by commands. */
@Serializable
public data class TurnDiff(
    /** What was made, changed or removed, as in a restore's result. */
    public val paths: List<String>,
    /** A unified diff in git's format. It names a binary file without showing it. */
    public val diff: String,
)

/** A turn's error as the server gave it. */
@Serializable
public data class TurnError(
    /** What went wrong. */
    public val message: String,
    /** More about it. */
    @EncodeDefault public val additionalDetails: String? = null,
    /** The server's classification: a string or an object with one key. */
    @EncodeDefault public val codexErrorInfo: JsonElement? = null,
    /** The findings, when a safety review stopped the turn. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val misalignment: MisalignmentErrorDetails? = null,
    /** What kind of failure it is. Always sent; a recording may lack it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val kind: TurnErrorKind? = null,
    /** When the limit that was reached ends, if that is known. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val resetsAt: @Serializable(InstantSerializer::class) Instant? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        message: String,
        additionalDetails: String? = null,
        codexErrorInfo: JsonElement? = null,
        misalignment: MisalignmentErrorDetails? = null,
    ) : this(message, additionalDetails, codexErrorInfo, misalignment, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        message: String = this.message,
        additionalDetails: String? = this.additionalDetails,
        codexErrorInfo: JsonElement? = this.codexErrorInfo,
        misalignment: MisalignmentErrorDetails? = this.misalignment,
    ): TurnError = TurnError(message, additionalDetails, codexErrorInfo, misalignment, kind, resetsAt)
}

/** A turn met an error. `turn.completed` still follows. */
@Serializable
public data class TurnErrored(
    /** The error. */
    public val error: TurnError,
    /** True when the server is trying again, so the turn may yet succeed. */
    public val willRetry: Boolean,
)

/** What a turn's patches have changed in files. `readTurnDiff` has the changes of its commands too. */
@Serializable
public data class TurnGitDiff(
    /** The turn. */
    public val turnId: String,
    /** Lines added. */
    public val addedLines: Long,
    /** Lines removed. */
    public val removedLines: Long,
    /** The unified diff. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val diff: String? = null,
    /** When it last changed. */
    public val updatedAt: @Serializable(InstantSerializer::class) Instant,
)

/** Options of `run` and `stream`: those of `sendMessage`, and how to wait. */
@Serializable
public data class TurnOptions(
    /** Files and images. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val attachments: List<Attachment>? = null,
    /** Skills to use. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val skills: List<SkillRef>? = null,
    /** A model's id or name. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val model: String? = null,
    /** One of that model's efforts. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningEffort: String? = null,
    /** One of that model's tiers, or `default`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val serviceTier: String? = null,
    /** Whether to plan instead of acting. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val planMode: Boolean? = null,
    /** A JSON Schema that the answer must fit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val outputSchema: JsonElement? = null,
    /** How the user entered the prompt; not sent to the server. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputMethod: InputMethod? = null,
    /** Interrupt the turn and fail with `timeout` after this long. By default there is no limit. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val timeoutMs: Long? = null,
    /** Who answers the requests that no handler takes. Default `deny` for `run` and `host` for `stream`. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val requests: RequestPolicy? = null,
    /** Send the prompt as it is, even if it reads as a slash command. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val literal: Boolean? = null,
    /** How much of its reasoning the model is asked to sum up. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val reasoningSummary: ReasoningSummary? = null,
    /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val extraParams: JsonObject? = null,
    /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val access: AccessOptions? = null,
    /** Images and audio that are not attached files, and mentions of apps. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val inputs: List<PromptInput>? = null,
    /** Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with its sub-agents. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxTokens: Long? = null,
    /** Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val retry: RetryOptions? = null,
    /** The prompt as text and mentions. The prompt itself is then their visible text. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val content: List<PromptPart>? = null,
) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        attachments: List<Attachment>? = null,
        skills: List<SkillRef>? = null,
        model: String? = null,
        reasoningEffort: String? = null,
        serviceTier: String? = null,
        planMode: Boolean? = null,
        outputSchema: JsonElement? = null,
        inputMethod: InputMethod? = null,
        timeoutMs: Long? = null,
        requests: RequestPolicy? = null,
    ) : this(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, timeoutMs, requests, null, null, null, null, null, null, null, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(
        attachments: List<Attachment>? = this.attachments,
        skills: List<SkillRef>? = this.skills,
        model: String? = this.model,
        reasoningEffort: String? = this.reasoningEffort,
        serviceTier: String? = this.serviceTier,
        planMode: Boolean? = this.planMode,
        outputSchema: JsonElement? = this.outputSchema,
        inputMethod: InputMethod? = this.inputMethod,
        timeoutMs: Long? = this.timeoutMs,
        requests: RequestPolicy? = this.requests,
    ): TurnOptions = TurnOptions(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, timeoutMs, requests, literal, reasoningSummary, extraParams, access, inputs, maxTokens, retry, content)

    /** Makes a [TurnOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var attachments: List<Attachment>? = null
        private var skills: List<SkillRef>? = null
        private var model: String? = null
        private var reasoningEffort: String? = null
        private var serviceTier: String? = null
        private var planMode: Boolean? = null
        private var outputSchema: JsonElement? = null
        private var inputMethod: InputMethod? = null
        private var timeoutMs: Long? = null
        private var requests: RequestPolicy? = null
        private var literal: Boolean? = null
        private var reasoningSummary: ReasoningSummary? = null
        private var extraParams: JsonObject? = null
        private var access: AccessOptions? = null
        private var inputs: List<PromptInput>? = null
        private var maxTokens: Long? = null
        private var retry: RetryOptions? = null
        private var content: List<PromptPart>? = null

        /** Files and images. */
        public fun attachments(value: List<Attachment>?): Builder = also { it.attachments = value }

        /** Skills to use. */
        public fun skills(value: List<SkillRef>?): Builder = also { it.skills = value }

        /** A model's id or name. */
        public fun model(value: String?): Builder = also { it.model = value }

        /** One of that model's efforts. */
        public fun reasoningEffort(value: String?): Builder = also { it.reasoningEffort = value }

        /** One of that model's tiers, or `default`. */
        public fun serviceTier(value: String?): Builder = also { it.serviceTier = value }

        /** Whether to plan instead of acting. */
        public fun planMode(value: Boolean?): Builder = also { it.planMode = value }

        /** A JSON Schema that the answer must fit. */
        public fun outputSchema(value: JsonElement?): Builder = also { it.outputSchema = value }

        /** How the user entered the prompt; not sent to the server. */
        public fun inputMethod(value: InputMethod?): Builder = also { it.inputMethod = value }

        /** Interrupt the turn and fail with `timeout` after this long. By default there is no limit. */
        public fun timeoutMs(value: Long): Builder = also { it.timeoutMs = value }

        /** Interrupt the turn and fail with `timeout` after this long. By default there is no limit. */
        public fun timeout(value: java.time.Duration): Builder = also { it.timeoutMs = value.wholeMillis() }

        /** Who answers the requests that no handler takes. Default `deny` for `run` and `host` for `stream`. */
        public fun requests(value: RequestPolicy?): Builder = also { it.requests = value }

        /** Send the prompt as it is, even if it reads as a slash command. */
        public fun literal(value: Boolean?): Builder = also { it.literal = value }

        /** How much of its reasoning the model is asked to sum up. */
        public fun reasoningSummary(value: ReasoningSummary?): Builder = also { it.reasoningSummary = value }

        /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
        public fun extraParams(value: JsonObject?): Builder = also { it.extraParams = value }

        /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
        public fun access(value: AccessOptions?): Builder = also { it.access = value }

        /** Images and audio that are not attached files, and mentions of apps. */
        public fun inputs(value: List<PromptInput>?): Builder = also { it.inputs = value }

        /** Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with its sub-agents. */
        public fun maxTokens(value: Long): Builder = also { it.maxTokens = value }

        /** Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated. */
        public fun retry(value: RetryOptions?): Builder = also { it.retry = value }

        /** The prompt as text and mentions. The prompt itself is then their visible text. */
        public fun content(value: List<PromptPart>?): Builder = also { it.content = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): TurnOptions = TurnOptions(attachments, skills, model, reasoningEffort, serviceTier, planMode, outputSchema, inputMethod, timeoutMs, requests, literal, reasoningSummary, extraParams, access, inputs, maxTokens, retry, content)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A turn began. It opens an empty assistant message with no `message.appended`. */
@Serializable
public data class TurnStarted(
    /** When. */
    public val startedAt: @Serializable(InstantSerializer::class) Instant,
)

/** Turns that take the place of others. */
@Serializable
@SerialName("turnsSpliced")
public data class TurnsSpliced(
    /** Where the run begins. */
    public val index: Long,
    /** How many go. */
    public val removed: Long,
    /** Those that come. */
    public val turns: List<Turn>,
) : Change

/** A running server's unix socket. The surface never starts or stops that server. */
@Serializable
@SerialName("unixSocket")
public data class UnixSocketTransport(
    /** The socket. By default `app-server-control/app-server-control.sock` in the Codex home. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val socketPath: String? = null,
    /** The Codex home that holds the default socket. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val codexHome: String? = null,
    /** The largest message read from the server. Default 64 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxFrameBytes: Long? = null,
) : TransportOptions {
    /** Makes a [UnixSocketTransport] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var socketPath: String? = null
        private var codexHome: String? = null
        private var maxFrameBytes: Long? = null

        /** The socket. By default `app-server-control/app-server-control.sock` in the Codex home. */
        public fun socketPath(value: String?): Builder = also { it.socketPath = value }

        /** The socket. By default `app-server-control/app-server-control.sock` in the Codex home. */
        public fun socketPath(value: java.nio.file.Path): Builder = also { it.socketPath = value.toString() }

        /** The Codex home that holds the default socket. */
        public fun codexHome(value: String?): Builder = also { it.codexHome = value }

        /** The Codex home that holds the default socket. */
        public fun codexHome(value: java.nio.file.Path): Builder = also { it.codexHome = value.toString() }

        /** The largest message read from the server. Default 64 MiB. */
        public fun maxFrameBytes(value: Long): Builder = also { it.maxFrameBytes = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): UnixSocketTransport = UnixSocketTransport(socketPath, codexHome, maxFrameBytes)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** A notification that this release does not know. */
@Serializable
public data class UnknownNotification(
    /** Its method. */
    public val method: String,
    /** Its parameters. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val params: JsonElement? = null,
)

/** Audio that travels between the host's own WebRTC connection and the provider. */
@Serializable
@SerialName("webrtc")
public data class WebRtcTransport(
    /** The offer. It needs an audio track and a data channel named `oai-events`. */
    public val sdp: String,
) : RealtimeTransport

/** A running server's address. The surface never starts or stops that server. */
@Serializable
@SerialName("webSocket")
public data class WebSocketTransport(
    /** A `ws://` or `wss://` URL. */
    public val url: String,
    /** Sent in the `Authorization` header. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val bearerToken: String? = null,
    /** Allows the token to travel unencrypted beyond loopback. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val allowInsecureToken: Boolean? = null,
    /** A PEM file with a certificate authority to trust besides the system's. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val caCertificate: String? = null,
    /** The largest message read from the server. Default 64 MiB. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val maxFrameBytes: Long? = null,
) : TransportOptions {
    override fun toString(): String =
        listOf(
            "url=${url}",
            "bearerToken=${redact(bearerToken)}",
            "allowInsecureToken=${allowInsecureToken}",
            "caCertificate=${caCertificate}",
            "maxFrameBytes=${maxFrameBytes}",
        ).joinToString(prefix = "WebSocketTransport(", postfix = ")")

    /** Makes a [WebSocketTransport] from Java, which has no named arguments. */
    public class Builder internal constructor(private val url: String) {
        private var bearerToken: String? = null
        private var allowInsecureToken: Boolean? = null
        private var caCertificate: String? = null
        private var maxFrameBytes: Long? = null

        /** Sent in the `Authorization` header. */
        public fun bearerToken(value: String?): Builder = also { it.bearerToken = value }

        /** Allows the token to travel unencrypted beyond loopback. */
        public fun allowInsecureToken(value: Boolean?): Builder = also { it.allowInsecureToken = value }

        /** A PEM file with a certificate authority to trust besides the system's. */
        public fun caCertificate(value: String?): Builder = also { it.caCertificate = value }

        /** A PEM file with a certificate authority to trust besides the system's. */
        public fun caCertificate(value: java.nio.file.Path): Builder = also { it.caCertificate = value.toString() }

        /** The largest message read from the server. Default 64 MiB. */
        public fun maxFrameBytes(value: Long): Builder = also { it.maxFrameBytes = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): WebSocketTransport = WebSocketTransport(url, bearerToken, allowInsecureToken, caCertificate, maxFrameBytes)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(url: String): Builder = Builder(url)
    }
}

/** The state of the sandbox on Windows. Snapshots do not hold it. */
@Serializable
public data class WindowsSandbox(
    /** Whether it can be used. */
    public val status: WindowsSandboxStatus,
)

/** How the sandbox on Windows is set up. */
@Serializable
public data class WindowsSandboxOptions(
    /** The directory that the agent will work in. By default that of a new conversation. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val cwd: String? = null,
) {
    /** Makes a [WindowsSandboxOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var cwd: String? = null

        /** The directory that the agent will work in. By default that of a new conversation. */
        public fun cwd(value: String?): Builder = also { it.cwd = value }

        /** The directory that the agent will work in. By default that of a new conversation. */
        public fun cwd(value: java.nio.file.Path): Builder = also { it.cwd = value.toString() }

        /** The value so far. The builder can go on being used. */
        public fun build(): WindowsSandboxOptions = WindowsSandboxOptions(cwd)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}

/** Options of `writeConfig`. */
@Serializable
public data class WriteConfigOptions(
    /** Add a table's keys to the table that is there, instead of replacing it. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val merge: Boolean? = null,
) {
    /** Makes a [WriteConfigOptions] from Java, which has no named arguments. */
    public class Builder internal constructor() {
        private var merge: Boolean? = null

        /** Add a table's keys to the table that is there, instead of replacing it. */
        public fun merge(value: Boolean?): Builder = also { it.merge = value }

        /** The value so far. The builder can go on being used. */
        public fun build(): WriteConfigOptions = WriteConfigOptions(merge)
    }

    public companion object {
        /** Starts a builder, with every optional field unset. */
        @JvmStatic
        public fun builder(): Builder = Builder()
    }
}
