package codexsurface

import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow

/**
 * One conversation's state, kept from a snapshot and later events by the reducer that a surface runs. It takes whole
 * and compact events, needs no surface or server, and any thread may use it. Its snapshots share objects with the
 * events, so a list or map that an event was built from must not change afterwards.
 */
public class ConversationReplica(snapshot: Snapshot) : AutoCloseable {
    private val reducer = Reducer(snapshot)
    private var shortener = Shortener()
    private val current = MutableStateFlow(reducer.read())
    private var closed = false

    /** Whether the reducer has applied events that the state does not show, because their call failed. */
    private var ahead = false

    /** The conversation that it follows. */
    public val conversationId: String = reducer.conversationId

    /** The current snapshot. Messages and parts that an event leaves untouched keep their identity. */
    public val state: StateFlow<Snapshot> = current.asStateFlow()

    /** The current snapshot. */
    public fun getSnapshot(): Snapshot = current.value

    /**
     * Applies the next event and returns what changed, with whole values. An event that the snapshot includes changes
     * nothing; one that follows a missed event fails with [ErrorCode.SEQUENCE_GAP].
     */
    public fun apply(event: CodexEvent): List<Change> = applyAll(listOf(event))

    /** Applies all of [events] or none, and returns what changed. It costs less than applying each. */
    @Synchronized
    public fun applyAll(events: List<CodexEvent>): List<Change> {
        checkOpen()
        var state = current.value
        if (ahead) reducer.replace(state)
        ahead = false
        val changes = ArrayList<Change>(1)
        var start = 0
        while (start < events.size) {
            // An event is shortened against the state just before it, so it goes to the reducer alone.
            val alone = shortener.concerns(events[start])
            var end = start + 1
            while (!alone && end < events.size && goesWith(events[end], events[start])) end++
            state = advance(state, events.subList(start, end), alone, changes)
            start = end
        }
        ahead = false
        current.value = state
        return changes
    }

    /** Starts again from another snapshot of the same conversation. */
    @Synchronized
    public fun replace(snapshot: Snapshot) {
        checkOpen()
        reducer.replace(snapshot)
        shortener = Shortener()
        ahead = true
        val state = reducer.read()
        ahead = false
        current.value = state
    }

    /** Frees the reducer's memory without waiting for garbage collection. The last snapshot stays readable. */
    @Synchronized
    override fun close() {
        closed = true
        shortener = Shortener()
        reducer.close()
    }

    /** A tool's output is kept apart from other events, so that it need not cross as JSON. */
    private fun goesWith(event: CodexEvent, first: CodexEvent): Boolean =
        !shortener.concerns(event) && (event is ToolUpdatedEvent) == (first is ToolUpdatedEvent)

    private fun advance(
        from: Snapshot,
        events: List<CodexEvent>,
        shorten: Boolean,
        all: MutableList<Change>,
    ): Snapshot {
        val wasAhead = ahead
        ahead = true
        val applied = try {
            reducer.apply(if (shorten) events.map { shortener.shorten(it, from) } else events, from)
        } catch (refusal: CodexException) {
            // The reducer applies nothing of what it refuses.
            ahead = wasAhead
            throw refusal
        }
        var state = from
        for (change in applied.changes) {
            state = state.after(change)
            all += change.resolve(state)
        }
        shortener.applied(events, applied.changes, state)
        return state.copy(seq = applied.seq, streamId = applied.streamId)
    }

    private fun checkOpen() {
        if (closed) throw CodexException(ErrorCode.CLOSED, "the replica is closed")
    }
}
