package codexsurface

import kotlinx.coroutines.Job
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.flow.Flow
import kotlinx.serialization.DeserializationStrategy
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.put
import kotlinx.serialization.serializer
import java.util.concurrent.CompletableFuture
import java.util.function.Consumer
import java.util.function.Function

/** The handle of one conversation. It holds no state, and two handles of the same conversation are equal. */
public class Conversation internal constructor(
    override val link: Link,
    /** The conversation's id. */
    public val id: String,
) : ConversationActions() {
    override val target: String get() = id

    /**
     * Sends [prompt] when collected, and emits that turn's events through `turn.completed`, with the requests of its
     * sub-agents. The collector answers requests. Ending the collection early interrupts the turn, or takes the prompt
     * off the queue.
     */
    public fun stream(prompt: String, options: TurnOptions? = null): Flow<ConversationEvent> =
        eventFlow("stream", "prompt" to JsonPrimitive(prompt), "options" to CodexJson.encodeToJsonElement(options))

    /**
     * Sends [prompt] now, and returns once the server has started its turn or throws why it did not. The stream has
     * the turn's events and its result. The handlers work as those of [run] do, and the host answers other requests.
     */
    public suspend fun startStream(
        prompt: String,
        options: TurnOptions? = null,
        onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): TurnStream<RunResult> {
        val handlers = streamHandlers(onApproval, onClientRequest)
        return startTurn(turnArguments(prompt, options, null, handlers), handlers) { it }
    }

    /** As [startStream], for an answer that is a serializable [T]. It fails as [runTyped] does. */
    public suspend inline fun <reified T> startTypedStream(
        prompt: String,
        options: TurnOptions? = null,
        noinline onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        noinline onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): TurnStream<TypedResult<T>> = startTypedStream(prompt, serializer<T>(), options, onApproval, onClientRequest)

    /** The same, with the answer read by [output]. */
    public suspend fun <T> startTypedStream(
        prompt: String,
        output: DeserializationStrategy<T>,
        options: TurnOptions? = null,
        onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): TurnStream<TypedResult<T>> {
        val handlers = streamHandlers(onApproval, onClientRequest)
        return startTurn(turnArguments(prompt, options, output.descriptor, handlers), handlers) { it.typed(output) }
    }

    /** A stream outlives the call that starts it, so its handlers are no children of that. */
    private suspend fun streamHandlers(
        onApproval: (suspend (Approval) -> ApprovalAnswer)?,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)?,
    ): RunHandlers {
        currentCoroutineContext().ensureActive()
        return RunHandlers(currentCoroutineContext().minusKey(Job), link.workers, onApproval, onClientRequest)
    }

    /** Starts [startStream] for Java. Its handlers work as those of [runAsync] do. */
    @JvmOverloads
    public fun startStreamAsync(
        prompt: String,
        options: TurnOptions? = null,
        onApproval: Function<Approval, ApprovalAnswer>? = null,
        onClientRequest: Function<ClientRequest, ClientRequestAnswer>? = null,
    ): CompletableFuture<TurnStream<RunResult>> =
        future { startStream(prompt, options, onApproval?.interruptible(), onClientRequest?.interruptible()) }

    /** Loads it with the code of its own [tools]. The model keeps seeing the definitions that it was started with. */
    public suspend fun load(options: LoadOptions? = null, tools: List<Tool>) {
        call("load", "options" to CodexJson.encodeToJsonElement(options), "toolset" to link.callbacks.addToolset(tools))
    }

    /** Starts that [load] for Java. */
    public fun loadAsync(options: LoadOptions?, tools: List<Tool>): CompletableFuture<Void?> =
        voidFuture { load(options, tools) }

    /**
     * Sends [prompt] and returns the finished turn. Cancelling interrupts it, and a failed turn throws.
     *
     * The handlers answer the requests of the turn and its sub-agents, in the caller's coroutine context. A request
     * whose handler throws is refused, and so is one that has none unless [options] leaves it to the host.
     */
    public suspend fun run(
        prompt: String,
        options: TurnOptions? = null,
        onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): RunResult = runTurn(prompt, options, null, onApproval, onClientRequest)

    /**
     * As [run], for an answer that is a serializable [T].
     *
     * A type that the model's strict output cannot express fails with [ErrorCode.INVALID_ARGUMENT], and nothing is
     * sent. An answer that does not fit fails with [ErrorCode.INVALID_OUTPUT], and a turn that is stopped before it
     * answers with [ErrorCode.INTERRUPTED].
     */
    public suspend inline fun <reified T> runTyped(
        prompt: String,
        options: TurnOptions? = null,
        noinline onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        noinline onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): TypedResult<T> = runTyped(prompt, serializer<T>(), options, onApproval, onClientRequest)

    /** The same, with the answer read by [output]. */
    public suspend fun <T> runTyped(
        prompt: String,
        output: DeserializationStrategy<T>,
        options: TurnOptions? = null,
        onApproval: (suspend (Approval) -> ApprovalAnswer)? = null,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)? = null,
    ): TypedResult<T> = runTurn(prompt, options, output.descriptor, onApproval, onClientRequest).typed(output)

    private suspend fun runTurn(
        prompt: String,
        options: TurnOptions?,
        output: SerialDescriptor?,
        onApproval: (suspend (Approval) -> ApprovalAnswer)?,
        onClientRequest: (suspend (ClientRequest) -> ClientRequestAnswer)?,
    ): RunResult = RunHandlers(currentCoroutineContext(), link.workers, onApproval, onClientRequest).use { handlers ->
        val arguments = turnArguments(prompt, options, output, handlers)
        val callId = link.nextId()
        link.callbacks.runs[callId] = handlers
        try {
            CodexJson.decodeFromString<RunResult>(link.call("run", id, arguments, callId))
        } finally {
            link.callbacks.runs.remove(callId)
        }
    }

    /** Starts [run] for Java. A handler may block, and its thread is interrupted if its answer is no longer wanted. */
    @JvmOverloads
    public fun runAsync(
        prompt: String,
        options: TurnOptions? = null,
        onApproval: Function<Approval, ApprovalAnswer>? = null,
        onClientRequest: Function<ClientRequest, ClientRequestAnswer>? = null,
    ): CompletableFuture<RunResult> =
        future { run(prompt, options, onApproval?.interruptible(), onClientRequest?.interruptible()) }

    /** Collects [stream] for Java. Cancelling the future, or a [listener] that throws, interrupts the turn. */
    @JvmOverloads
    public fun streamAsync(
        prompt: String,
        options: TurnOptions? = null,
        listener: Consumer<in ConversationEvent>,
    ): CompletableFuture<Void?> = voidFuture { stream(prompt, options).collect(listener::accept) }

    override fun equals(other: Any?): Boolean = other is Conversation && link === other.link && id == other.id

    override fun hashCode(): Int = id.hashCode()

    override fun toString(): String = "Conversation($id)"
}

internal fun turnArguments(prompt: String, options: TurnOptions?, output: SerialDescriptor?, handlers: RunHandlers) =
    buildJsonObject {
        put("prompt", prompt)
        put("options", CodexJson.encodeToJsonElement(options))
        put("handlers", CodexJson.encodeToJsonElement(handlers.kinds))
        if (output != null) put("outputType", declaredSchema(output))
    }

/** The message's text parts, joined by blank lines. */
public val Message.text: String
    get() = parts.mapNotNull { (it as? TextPart)?.text?.ifEmpty { null } }.joinToString("\n\n")
