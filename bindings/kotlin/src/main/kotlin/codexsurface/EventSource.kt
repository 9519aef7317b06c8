package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.encodeToJsonElement
import java.util.concurrent.atomic.AtomicBoolean

/** A listener's registration. It lasts until it or its surface is closed, whether or not it is kept. */
public fun interface Subscription : AutoCloseable {
    /** Unsubscribes. It can be repeated, and a call of the listener that has begun runs to its end. */
    override fun close()
}

/**
 * The state and events of a surface or of one conversation.
 *
 * A listener is registered when its method returns. It gets one value at a time, in order, on the surface's threads,
 * and may suspend, block, call actions or throw without harm to any other. A flow starts when it is collected, and
 * completes when the surface closes.
 */
public sealed class EventSource<out E : CodexEvent> {
    internal abstract val link: Link

    /** The conversation's id, or null for a surface. */
    internal abstract val target: String?

    /** The state now. It copies the loaded transcript, so follow changes with [state] instead of polling this. */
    public fun getSnapshot(): Snapshot = CodexJson.decodeFromString(link.callSync("snapshot", target))

    /** Calls [listener] with every later event. */
    public fun onEvent(listener: suspend (E) -> Unit): Subscription = listen(open("events"), ::eventsOf, listener)

    /** Every event from the start of collection. */
    public fun events(): Flow<E> = eventFlow("events")

    /**
     * Calls [listener] with one snapshot and then every later event, with no gap or overlap. If the events after
     * [since] are still kept, it replays them and sends no snapshot.
     */
    public fun subscribe(since: Position? = null, listener: suspend (Notification) -> Unit): Subscription =
        listen(openSubscription(since), ::notificationsOf, listener)

    /** What [subscribe] delivers, as a flow. */
    public fun notifications(since: Position? = null): Flow<Notification> =
        flow { openSubscription(since).drain(::notificationsOf) { emit(it) } }

    /** Calls [listener] with the state after each change. A burst of events may give one call. */
    public fun onStateChange(listener: suspend (Snapshot) -> Unit): Subscription {
        val read = stateReader()
        return listen(open("changes"), { batch -> read(batch).filter { batch.snapshot == null } }, listener)
    }

    /**
     * The state, kept current until [scope] is cancelled or the surface closes. A delta costs the same however long the
     * conversation or the message is, and the messages that it leaves untouched keep their identity. A surface's state
     * follows its own fields only: status, account, catalogs and conversation list.
     */
    public fun state(scope: CoroutineScope): StateFlow<Snapshot> {
        val cursor = open("changes")
        val read = stateReader()
        // The first batch is the snapshot, which waits for nothing.
        val first = runCatching { runBlocking { checkNotNull(cursor.next()) } }.onFailure { cursor.close() }
        val state = MutableStateFlow(read(first.getOrThrow()).single())
        val updates = scope.launch(Dispatchers.Default) { cursor.drain(read) { state.value = it } }
        updates.invokeOnCompletion { cursor.close() }
        return state.asStateFlow()
    }

    internal suspend fun call(name: String, vararg arguments: Pair<String, JsonElement>): String =
        link.call(name, target, JsonObject(arguments.toMap()))

    internal fun eventFlow(kind: String, vararg fields: Pair<String, JsonElement>): Flow<E> =
        flow { open(kind, *fields).drain(::eventsOf) { emit(it) } }

    private fun open(kind: String, vararg fields: Pair<String, JsonElement>): Link.Cursor =
        link.open(JsonObject(mapOf("kind" to JsonPrimitive(kind), "conversationId" to JsonPrimitive(target), *fields)))

    private fun openSubscription(since: Position?): Link.Cursor =
        open("subscribe", "options" to CodexJson.encodeToJsonElement(SubscribeOptions(since)))

    // A conversation's cursors yield only events that belong to a conversation.
    @Suppress("UNCHECKED_CAST")
    private fun eventsOf(batch: Batch): List<E> = batch.events() as List<E>

    private fun notificationsOf(batch: Batch): List<Notification> =
        listOfNotNull(batch.snapshot?.let { SnapshotNotification(target, it) }) +
            batch.events().map { EventNotification(target, it) }

    private fun <T> listen(cursor: Link.Cursor, read: (Batch) -> List<T>, listener: suspend (T) -> Unit): Subscription {
        val workers = link.workers
        val subscribed = AtomicBoolean(true)
        workers.listeners.launch { cursor.drain(read) { if (subscribed.get()) workers.guard { listener(it) } } }
        return Subscription {
            subscribed.set(false)
            cursor.close()
        }
    }
}

private suspend inline fun <T> Link.Cursor.drain(read: (Batch) -> List<T>, consume: (T) -> Unit) {
    use { while (true) read(next() ?: return).forEach(consume) }
}

/** Turns each batch of a `changes` cursor into the state after it. */
private fun stateReader(): (Batch) -> List<Snapshot> {
    var state: Snapshot? = null
    return { batch ->
        val before = checkNotNull(batch.snapshot ?: state)
        listOf(before.advance(batch.changes, batch.seq ?: before.seq).also { state = it })
    }
}
