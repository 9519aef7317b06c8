package codexsurface

import codexsurface.internal.ffi.NativeDeliveryKind
import codexsurface.internal.ffi.NativeKeptResult
import codexsurface.internal.ffi.NativePort
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.withContext
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicBoolean
import java.util.concurrent.atomic.AtomicLong
import kotlin.concurrent.thread
import kotlin.coroutines.ContinuationInterceptor

/**
 * A surface's end of the native port. One thread, the pump, waits for deliveries and routes them to calls, cursors and
 * callbacks. It decodes no result and runs none of the host's code, so nothing that the host does can stall it.
 */
internal class Link(options: SurfaceOptions, host: CodexHost) {
    private val port = native { NativePort(CodexJson.encodeToString(options), host.describe().toString()) }
    private val deliveries = Deliveries(port)
    val workers = Workers(host.onListenerError)
    val callbacks = Callbacks(host, workers, { callSync("next_notice", null) }) { id, answer ->
        native { port.answer(id, answer.toString()) }
    }

    private val ids = AtomicLong()
    private val closeId = nextId()
    private val calls = ConcurrentHashMap<ULong, CompletableDeferred<Delivery?>>()
    private val cursors = ConcurrentHashMap<ULong, Cursor>()

    private val closeAsked = AtomicBoolean()

    /** Set under the lock of `this` once the port has closed. From then on no call or cursor is added. */
    @Volatile
    private var isClosed = false

    @Volatile
    private var closeReply: Delivery? = null
    private val ended = CompletableDeferred<Unit>()
    private val released = CompletableDeferred<Unit>()

    init {
        thread(name = "codex-surface-pump", isDaemon = true, block = ::pump)
    }

    fun nextId(): ULong = ids.incrementAndGet().toULong()

    suspend fun call(name: String, conversation: String?, arguments: JsonObject, id: ULong = nextId()): String {
        currentCoroutineContext().ensureActive()
        val reply = CompletableDeferred<Delivery?>()
        val json = callbacks.withCallback(arguments).toString()
        if (!register(calls, id, reply) { port.call(id, name, conversation, json) }) throw closed()
        try {
            return (offPump { reply.await() } ?: throw closed()).text()
        } catch (cancelled: CancellationException) {
            port.cancel(id)
            throw cancelled
        }
    }

    fun callSync(name: String, conversation: String?): String = native { port.callSync(name, conversation, "{}") }

    /** Where the call `stream_ended` will put the result of that cursor's stream. */
    fun keptResult(cursor: ULong): NativeKeptResult = port.keptResult(cursor)

    /** After the end a cursor gives nothing, and one that [isAction] fails as any action does. */
    fun open(request: JsonObject, isAction: Boolean, isListener: Boolean, id: ULong = nextId()): Cursor {
        val cursor = Cursor(id, isListener)
        val json = callbacks.withCallback(request).toString()
        if (register(cursors, id, cursor) { port.openCursor(id, json) }) return cursor
        if (isAction) throw closed()
        return cursor.apply { cancel() }
    }

    suspend fun close() {
        if (!closeAsked.getAndSet(true)) port.call(closeId, "close", null, "{}")
        val caller = Caller.current?.takeIf { it.workers === workers }
        // That call waits for every listener and hook, so one of those makes a call that leaves it out.
        if (caller != null) return callUnlessClosed("close", "caller", caller.cursorId())
        // Releasing waits for the workers, so a worker cannot wait for it.
        val done = if (workers.isCurrent()) ended else released
        offPump { done.await() }
        closeReply?.text()
    }

    /** Makes a call about a cursor, for which it is no failure that the surface has closed. */
    private suspend fun callUnlessClosed(name: String, key: String, cursor: ULong) {
        try {
            call(name, null, buildJsonObject { put(key, cursor.toLong()) })
        } catch (error: CodexException) {
            if (error.code != ErrorCode.CLOSED) throw error
        }
    }

    /** False if the port has closed. */
    @Synchronized
    private fun <T : Any> register(table: MutableMap<ULong, T>, id: ULong, entry: T, start: () -> Unit): Boolean {
        if (isClosed) return false
        table[id] = entry
        runCatching { native(start) }.onFailure { table.remove(id) }.getOrThrow()
        return true
    }

    private fun pump() {
        try {
            while (true) route(deliveries.next() ?: return)
        } finally {
            synchronized(this) { isClosed = true }
            port.stop()
            calls.values.forEach { it.complete(null) }
            cursors.values.forEach { it.end() }
            ended.complete(Unit)
            workers.close()
            released.complete(Unit)
        }
    }

    private fun route(delivery: Delivery) {
        if (delivery.kind == NativeDeliveryKind.CALLBACK) {
            callbacks.receive(delivery.id, delivery.bytes)
        } else if (delivery.id == closeId) {
            // The pump takes what is left for every cursor, so that it can end however slowly they are read.
            synchronized(this) { isClosed = true }
            closeReply = delivery
            cursors.values.forEach { it.pull() }
            stopIfDrained()
        } else {
            cursors[delivery.id]?.receive(delivery) ?: calls.remove(delivery.id)?.complete(delivery)
        }
    }

    private fun stopIfDrained() {
        if (closeReply != null && cursors.isEmpty()) port.stop()
    }

    /** Reads batches from the journal. The next is asked for only when the reader is ready for it. */
    inner class Cursor(private val id: ULong, private val isListener: Boolean) : Feed<Batch> {
        private val inbox = Channel<Delivery>(Channel.UNLIMITED)
        private val pulling = AtomicBoolean()
        private val abandoned = CompletableDeferred<Unit>()

        override val cursorId: ULong get() = id

        override suspend fun next(): Batch? {
            pull()
            val delivery = offPump { inbox.receiveCatching().getOrNull() }
            if (delivery == null || delivery.kind == NativeDeliveryKind.END) return null
            return Batch.read(delivery.checked().bytes, delivery.size).also { deliveries.release(delivery) }
        }

        override suspend fun caughtUp() {
            callUnlessClosed("caught_up", "cursor", id)
            // At the end the port no longer sees how far the reader is, since the pump takes the batches for it.
            if (closeAsked.get() || !cursors.containsKey(id)) offPump { abandoned.await() }
        }

        fun pull() {
            if (!pulling.getAndSet(true)) port.pull(id)
        }

        fun receive(delivery: Delivery) {
            val last = delivery.kind != NativeDeliveryKind.BATCH
            pulling.set(last)
            inbox.trySend(delivery)
            if (last) {
                end()
            } else if (closeReply != null) {
                pull()
            }
        }

        override fun cancel() {
            end()
            abandoned.complete(Unit)
        }

        override fun finish() {
            cancel()
            if (isListener) native { port.callSync("end_listener", null, """{"cursor":$id}""") }
        }

        /** Takes no more deliveries. The reader still gets those in the inbox. */
        fun end() {
            if (cursors.remove(id) != null) port.cancel(id)
            inbox.close()
            stopIfDrained()
        }
    }
}

private fun closed() = CodexException(ErrorCode.CLOSED, "the surface is closed")

private fun Delivery.checked(): Delivery = if (kind == NativeDeliveryKind.ERROR) throw failure(String(bytes)) else this

private fun Delivery.text(): String = String(checked().bytes)

/**
 * Waits for something that the pump completes. A coroutine with no dispatcher (`suspend fun main`) or an unconfined one
 * continues on whichever thread wakes it, so its wait is moved to a thread that may block.
 */
private suspend inline fun <T> offPump(crossinline wait: suspend () -> T): T {
    val context = currentCoroutineContext()
    val dispatches = (context[ContinuationInterceptor] as? CoroutineDispatcher)?.isDispatchNeeded(context) == true
    return if (dispatches) wait() else withContext(Dispatchers.IO) { wait() }
}
