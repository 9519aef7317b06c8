package codexsurface

import codexsurface.internal.ffi.NativeKeptResult
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.flow.Flow
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put
import java.util.concurrent.CompletableFuture
import java.util.concurrent.atomic.AtomicBoolean
import java.util.function.Consumer

/** A turn that the server has started. Close it, most simply with `use`; that interrupts a turn which still runs. */
public class TurnStream<out R> internal constructor(
    /** The turn's id. */
    public val turnId: String,
    conversation: Conversation,
    private val feed: Feed<Batch>,
    private val ended: Deferred<*>,
    private val kept: NativeKeptResult,
    private val read: (RunResult) -> R,
) : AutoCloseable {
    private val isCollected = AtomicBoolean()

    /** The turn's events from its prompt on. They can be collected once, and ending that early interrupts the turn. */
    public val events: Flow<ConversationEvent> = conversation.eventsOf {
        if (isCollected.getAndSet(true)) throw CodexException(ErrorCode.INVALID_STATE, "it can be collected only once")
        feed
    }

    /**
     * Waits for the turn to end, and gives what [Conversation.run] would. It reads no event. Cancelling it interrupts
     * the turn, and after an early [close] it fails with [ErrorCode.CANCELLED].
     */
    public suspend fun result(): R = try {
        ended.await()
        read(CodexJson.decodeFromString(String(native(kept::json))))
    } catch (cancelled: CancellationException) {
        close()
        throw cancelled
    }

    /** Starts [result] for Java. */
    public fun resultAsync(): CompletableFuture<out R> = future { result() }

    /** Collects [events] for Java. */
    public fun eventsAsync(listener: Consumer<in ConversationEvent>): CompletableFuture<Void?> =
        voidFuture { events.collect(listener::accept) }

    override fun close(): Unit = feed.finish()
}

internal suspend fun <R> Conversation.startTurn(
    arguments: JsonObject,
    handlers: RunHandlers,
    read: (RunResult) -> R,
): TurnStream<R> {
    val cursorId = link.nextId()
    val cursor = buildJsonObject { put("cursor", cursorId.toLong()) }
    link.callbacks.runs[cursorId] = handlers
    fun release() = link.callbacks.runs.remove(cursorId)?.close()

    val feed = runCatching { openStream(cursorId, arguments) }.onFailure { release() }.getOrThrow()
    val kept = link.keptResult(cursorId)
    // The call has to be made while the cursor is open. Closing the surface must fail it, and not cancel it.
    val ended = CoroutineScope(Dispatchers.IO).async(start = CoroutineStart.UNDISPATCHED) {
        link.call("stream_ended", null, cursor)
    }
    ended.invokeOnCompletion { release() }
    val turnId = runCatching { link.call("stream_started", null, cursor) }.onFailure { feed.finish() }.getOrThrow()
    return TurnStream(CodexJson.decodeFromString(turnId), this, feed, ended, kept, read)
}
