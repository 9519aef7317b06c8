package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.async
import kotlinx.coroutines.cancel
import kotlinx.serialization.EncodeDefault
import kotlinx.serialization.Serializable
import kotlin.coroutines.CoroutineContext

/** What a handler of [Conversation.run] says to an approval. */
@Serializable
public data class ApprovalAnswer(
    /** Whether it may happen. */
    public val decision: ApprovalDecision,
    /** How long an approval holds. By default once. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val scope: ApprovalScope? = null,
    /** Whether it also stops the turn, saves a rule or grants only some permissions. */
    @EncodeDefault(EncodeDefault.Mode.NEVER) public val options: ApprovalOptions? = null,
) {
    /** The shorter forms, for Java and for programs that were written against an earlier release. */
    @JvmOverloads
    public constructor(decision: ApprovalDecision, scope: ApprovalScope? = null) : this(decision, scope, null)

    /** The form of an earlier release, for programs that were written against it. */
    public fun copy(decision: ApprovalDecision = this.decision, scope: ApprovalScope? = this.scope): ApprovalAnswer =
        ApprovalAnswer(decision, scope, options)
}

/** The handlers of one `run`. They run in its caller's context, until it ends or a request is withdrawn. */
internal class RunHandlers(
    caller: CoroutineContext,
    private val workers: Workers,
    private val onApproval: (suspend (Approval) -> ApprovalAnswer)?,
    private val onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)?,
) : AutoCloseable {
    private val scope = CoroutineScope(caller + SupervisorJob(caller[Job]))

    /** The kinds of request that have a handler, as the port names them. */
    val kinds: List<String> = listOfNotNull(onApproval?.let { "approval" }, onClientRequest?.let { "clientRequest" })

    suspend fun approve(approval: Approval): ApprovalAnswer = handle { checkNotNull(onApproval)(approval) }

    suspend fun answer(request: ClientRequest): ClientRequestAnswer = handle { checkNotNull(onClientRequest)(request) }

    override fun close() = scope.cancel()

    private suspend fun <T> handle(handler: suspend () -> T): T {
        val answer = scope.async { workers.reporting { handler() } }
        try {
            return answer.await()
        } finally {
            // The handler is a child of the caller, so cancelling this wait does not reach it.
            answer.cancel()
        }
    }
}
