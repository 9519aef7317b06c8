package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.encodeToJsonElement
import java.util.function.Consumer
import kotlin.time.Duration.Companion.seconds

/** A key of a cursor's request, with its value. */
internal typealias Field = Pair<String, JsonElement>

/** Makes closing wait for the cursor's reader. */
private val LISTENER: Field = "listener" to JsonPrimitive(true)
private val TEXTS_APART: Field = "textsApart" to JsonPrimitive(true)
private val SURFACE_FIELDS: Field = "surfaceFields" to JsonPrimitive(true)

/** The form of batch that [Batch] reads. */
private val BATCH_FORM = mapOf("keepsLastTool" to JsonPrimitive(true), "bareEvents" to JsonPrimitive(true))

/**
 * The state and events of a surface or of one conversation.
 *
 * A listener is registered when its method returns. It gets one value at a time, in order, on the surface's threads,
 * and may suspend, block, call actions or throw without harm to any other. A flow starts when it is collected, and
 * completes when the surface closes. After that, listeners and flows get nothing.
 */
public sealed class EventSource<out E : CodexEvent> {
    internal abstract val link: Link

    /** The conversation's id, or null for a surface. */
    internal abstract val target: String?

    /** The state now. It copies the loaded transcript, so follow changes with [state] instead of polling this. */
    public fun getSnapshot(): Snapshot = CodexJson.decodeFromString(link.callSync("snapshot", target))

    /** Calls [listener] with every later event. */
    public fun onEvent(listener: suspend (E) -> Unit): Subscription =
        Listener(link.workers, open("events", LISTENER), eventReader(), listener)

    /** Every event from the start of collection. */
    public fun events(): Flow<E> = eventFlow("events")

    /**
     * Calls [listener] with one snapshot and then every later event, with no gap or overlap. If the events after
     * [since] are still kept, it replays them and sends no snapshot.
     */
    public fun subscribe(since: Position? = null, listener: suspend (Notification) -> Unit): Subscription =
        subscribe(since, false, listener)

    /**
     * Subscribes as above. With [compact], an event refers to what earlier ones carried, so that a bridge or a log gets
     * each piece once. A [ConversationReplica] applies such events.
     */
    public fun subscribe(
        since: Position? = null,
        compact: Boolean,
        listener: suspend (Notification) -> Unit,
    ): Subscription = Listener(link.workers, openSubscription(since, compact, LISTENER), notificationReader(), listener)

    /** What [subscribe] delivers, as a flow. */
    public fun notifications(since: Position? = null): Flow<Notification> = notifications(since, false)

    /** What [subscribe] delivers with [compact], as a flow. */
    public fun notifications(since: Position? = null, compact: Boolean): Flow<Notification> = flow {
        val read = notificationReader()
        openSubscription(since, compact).drain { batch -> read(batch).forEach { emit(it) } }
    }

    /**
     * Calls [listener] with each later notification of the server, untouched and in wire order. A conversation's gets
     * only those that name it. Without [methods] it hears all, deltas included.
     */
    public fun onNotification(
        methods: List<String>? = null,
        listener: suspend (ServerNotification) -> Unit,
    ): Subscription {
        val options = "options" to CodexJson.encodeToJsonElement(NotificationOptions(methods))
        return Listener(link.workers, open("notifications", options, LISTENER), Batch::notifications, listener)
    }

    /** Calls [listener] with the state after each change. A burst of events may give one call. */
    public fun onStateChange(listener: suspend (Snapshot) -> Unit): Subscription =
        listenToState(openState(LISTENER), listener)

    /**
     * The state, kept current until [scope] is cancelled or the surface closes. A step costs the same however long the
     * conversation or the message is, and the messages and parts that it leaves untouched keep their identity.
     *
     * Of a conversation, every field is live. Of a surface, the selected conversation's fields stay empty, so prefer
     * [CodexSurface.surfaceState], which has none.
     *
     * @see caughtUp
     */
    public fun state(scope: CoroutineScope): StateFlow<Snapshot> = follow(scope, null) { it }

    /** The same, changing at most [maxFrameRate] times a second. A change after a quiet time shows at once. */
    public fun state(scope: CoroutineScope, maxFrameRate: Int): StateFlow<Snapshot> = follow(scope, maxFrameRate) { it }

    /** [onEvent] for Java. */
    public fun addEventListener(listener: Consumer<in E>): Subscription = onEvent { listener.accept(it) }

    /** Calls [listener] with each later value of [state], for Java. Of a conversation, every field is live. */
    public fun addStateListener(listener: Consumer<in Snapshot>): Subscription =
        listenToState(openState(LISTENER, SURFACE_FIELDS)) { listener.accept(it) }

    /** [onNotification] for Java. */
    @JvmOverloads
    public fun addNotificationListener(
        methods: List<String>? = null,
        listener: Consumer<in ServerNotification>,
    ): Subscription = onNotification(methods) { listener.accept(it) }

    /** [subscribe] for Java. */
    public fun addSubscriber(options: SubscribeOptions, listener: Consumer<in Notification>): Subscription =
        subscribe(options.since, options.compact == true) { listener.accept(it) }

    internal fun <T> follow(scope: CoroutineScope, maxFrameRate: Int?, show: (Snapshot) -> T): StateFlow<T> {
        if (maxFrameRate != null && maxFrameRate < 1) {
            throw CodexException(ErrorCode.INVALID_ARGUMENT, "maxFrameRate: expected at least 1, not $maxFrameRate")
        }
        val feed = openState(SURFACE_FIELDS)
        // The first value is the snapshot, which waits for nothing. A closed surface gives none.
        val first = runCatching { runBlocking { feed.next() } ?: getSnapshot() }.onFailure { feed.finish() }
        val state = MutableStateFlow(show(first.getOrThrow()))
        val updates = scope.launch(Dispatchers.Default) {
            feed.drain {
                state.value = show(it)
                // What comes meanwhile joins the next batch.
                if (maxFrameRate != null) delay(1.seconds / maxFrameRate)
            }
        }
        updates.invokeOnCompletion { feed.finish() }
        return FedState(state, feed)
    }

    internal suspend fun call(name: String, vararg arguments: Pair<String, JsonElement>): String =
        link.call(name, target, JsonObject(arguments.toMap()))

    internal fun eventFlow(kind: String, vararg fields: Field): Flow<E> = eventsOf { open(kind, *fields) }

    internal fun eventsOf(feed: () -> Feed<Batch>): Flow<E> = flow {
        val read = eventReader()
        feed().drain { batch -> read(batch).forEach { emit(it) } }
    }

    internal fun openStream(id: ULong, arguments: JsonObject): Feed<Batch> =
        open("stream", *arguments.toList().toTypedArray(), id = id)

    internal fun open(kind: String, vararg fields: Field, id: ULong = link.nextId()): Feed<Batch> {
        val scope = mapOf("kind" to JsonPrimitive(kind), "conversationId" to JsonPrimitive(target))
        val request = JsonObject(scope + BATCH_FORM + fields)
        return link.open(request, isAction = kind == "stream", isListener = LISTENER in fields, id)
    }

    private fun openSubscription(since: Position?, compact: Boolean, vararg fields: Field): Feed<Batch> {
        val options = CodexJson.encodeToJsonElement(SubscribeOptions(since, compact))
        return open("subscribe", "options" to options, *fields)
    }

    private fun openState(vararg fields: Field): Feed<Snapshot> =
        StateFeed(link.workers::report) { open("changes", TEXTS_APART, *fields) }

    private fun listenToState(feed: Feed<Snapshot>, listener: suspend (Snapshot) -> Unit): Subscription {
        var started = false
        val afterFirst = { state: Snapshot -> listOfNotNull(state.takeIf { started }).also { started = true } }
        return Listener(link.workers, feed, afterFirst, listener)
    }

    /** Reads the batches of one cursor, in order. A conversation's hold only events that belong to a conversation. */
    @Suppress("UNCHECKED_CAST")
    private fun eventReader(): (Batch) -> List<E> {
        val values = HeldValues()
        val lastTool = LastTool()
        return { batch -> batch.events(values, lastTool) as List<E> }
    }

    private fun notificationReader(): (Batch) -> List<Notification> {
        val read = eventReader()
        return { batch ->
            listOfNotNull(batch.snapshot?.let { SnapshotNotification(target, it) }) +
                read(batch).map { EventNotification(target, it) }
        }
    }
}
