package codexsurface

import codexsurface.internal.ffi.NativeReplica
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.serialization.Serializable

/**
 * One conversation's state, kept from a snapshot and later events by the reducer that a surface runs. It needs no
 * surface or server, and any thread may use it.
 */
public class ConversationReplica(snapshot: Snapshot) : AutoCloseable {
    @Serializable
    private class Applied(val seq: Long, val streamId: String? = null, val changes: List<Change> = emptyList())

    private val reducer = native { NativeReplica(CodexJson.encodeToString(snapshot)) }
    private val current = MutableStateFlow(read())
    private var closed = false

    /** The conversation that it follows. */
    public val conversationId: String = reducer.conversationId()

    /** The current snapshot. Messages that an event leaves untouched keep their identity. */
    public val state: StateFlow<Snapshot> = current.asStateFlow()

    /** The current snapshot. */
    public fun getSnapshot(): Snapshot = current.value

    /**
     * Applies the next event and returns what changed. An event that the snapshot includes changes nothing; one that
     * follows a missed event fails with [ErrorCode.SEQUENCE_GAP].
     */
    public fun apply(event: CodexEvent): List<Change> = applyAll(listOf(event))

    /** Applies all of [events] or none, and returns what changed. It costs less than applying each. */
    @Synchronized
    public fun applyAll(events: List<CodexEvent>): List<Change> {
        val applied = CodexJson.decodeFromString<Applied>(reduce { applyAll(CodexJson.encodeToString(events)) })
        current.value = current.value.advance(applied.changes, applied.seq, applied.streamId)
        return applied.changes
    }

    /** Starts again from another snapshot of the same conversation. */
    @Synchronized
    public fun replace(snapshot: Snapshot) {
        reduce { replace(CodexJson.encodeToString(snapshot)) }
        current.value = read()
    }

    /** Frees the reducer's memory without waiting for garbage collection. The last snapshot stays readable. */
    @Synchronized
    override fun close() {
        closed = true
        reducer.close()
    }

    /** The reducer drops repeated messages, and its changes name places in what is left. */
    private fun read(): Snapshot = CodexJson.decodeFromString(reducer.snapshot())

    private inline fun <T> reduce(call: NativeReplica.() -> T): T {
        if (closed) throw CodexException(ErrorCode.CLOSED, "the replica is closed")
        return native { reducer.call() }
    }
}
