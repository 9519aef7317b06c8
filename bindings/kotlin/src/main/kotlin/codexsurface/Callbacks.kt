package codexsurface

import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Job
import kotlinx.coroutines.asContextElement
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.decodeFromJsonElement
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.put
import java.lang.System.Logger.Level
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicLong

/** Runs the host's code for the core: callbacks, which are answered, and notices, which keep their order. */
internal class Callbacks(
    private val host: CodexHost,
    private val workers: Workers,
    private val nextNotice: () -> String,
    private val answer: (ULong, JsonObject) -> Unit,
) {
    @Serializable
    private class Signal(val name: String, val callbackId: ULong? = null, val toolset: Long? = null)

    /** The handlers of each `run` or stream in progress, by the id of its call or cursor. */
    val runs = ConcurrentHashMap<ULong, RunHandlers>()

    /** The tools of single conversations, until the core releases them. */
    private val toolsets = ConcurrentHashMap<Long, List<Tool>>()
    private val lastToolset = AtomicLong()

    /** The callbacks that have not been answered, by their ids. */
    private val unanswered = ConcurrentHashMap<ULong, Job>()

    /** The id of the configure hook that the running code is inside. */
    private val configuring = ThreadLocal<ULong?>()

    /** Names that hook in a call's arguments, so that the core can keep it from waiting for itself. */
    fun withCallback(arguments: JsonObject): JsonObject =
        configuring.get()?.let { JsonObject(arguments + ("fromCallback" to JsonPrimitive(it.toLong()))) } ?: arguments

    /** Keeps a conversation's own tools, and describes them for the core. */
    fun addToolset(tools: List<Tool>): JsonObject {
        val id = lastToolset.incrementAndGet()
        toolsets[id] = tools.toList()
        return JsonObject(tools.describe() + ("id" to JsonPrimitive(id)))
    }

    fun receive(id: ULong, json: ByteArray) {
        if (id == 0UL) return receiveSignal(CodexJson.decodeFromString(json.decodeToString()))
        val job = workers.scope.launch(start = CoroutineStart.LAZY) { respond(id, parse(json)) }
        unanswered[id] = job
        job.invokeOnCompletion { unanswered.remove(id) }
        job.start()
    }

    /** The port cancels a callback, releases a toolset, or says that notices wait. */
    private fun receiveSignal(signal: Signal) {
        if (signal.name == "cancel") {
            val job = signal.callbackId?.let(unanswered::get) ?: return
            // Cancelling runs the host's `invokeOnCancellation` handlers, so the pump leaves it to a worker.
            workers.scope.launch { job.cancel() }
        } else if (signal.toolset != null) {
            toolsets.remove(signal.toolset)
        } else {
            workers.scope.launch(Caller(workers) { 0UL }.context) {
                val notices = generateSequence { CodexJson.decodeFromString<JsonObject?>(nextNotice()) }
                for (notice in notices) workers.guard { notify(notice) }
            }
        }
    }

    private suspend fun respond(id: ULong, callback: JsonObject) {
        try {
            answer(id, JsonObject(mapOf("value" to evaluate(id, callback))))
        } catch (error: Throwable) {
            currentCoroutineContext().ensureActive()
            // The round trip through UTF-8 replaces broken surrogates, with which this answer would fail too.
            val message = (error.message ?: error.toString()).encodeToByteArray().decodeToString()
            answer(id, buildJsonObject { put("error", message) })
        }
    }

    private suspend fun evaluate(id: ULong, callback: JsonObject) = when (val name = callback.read<String>("name")) {
        "tool" -> {
            val call = callback.read<ToolCall>("call")
            val tools = if ("toolset" in callback) toolsets.getValue(callback.read("toolset")) else host.tools
            val tool = tools.first { it.definition.name == call.name }
            CodexJson.encodeToJsonElement(workers.reporting { tool.execute(call) })
        }

        "configure" -> withContext(configuring.asContextElement(id)) {
            val configure = host.configurers[callback.read<Int>("index")]
            CodexJson.encodeToJsonElement(configure(callback.read("context")))
        }

        "hook" -> {
            val (_, hook) = host.hooks.first { (point) -> point == callback.read<String>("hook") }
            CodexJson.encodeToJsonElement(workers.reporting { hook(callback.getValue("asked")) })
        }

        "serverRequest" -> {
            val (_, handler) = host.serverRequests.first { (method) -> method == callback.read<String>("method") }
            workers.reporting { handler(callback.getValue("params")) }
        }

        "approval" -> CodexJson.encodeToJsonElement(handlers(callback).approve(callback.read("approval")))

        "clientRequest" -> CodexJson.encodeToJsonElement(handlers(callback).answer(callback.read("request")))

        else -> error("there is no callback named $name")
    }

    private fun handlers(callback: JsonObject): RunHandlers =
        runs[callback.read<ULong>("callId")] ?: throw CancellationException("the run has ended")

    private fun notify(notice: JsonObject) {
        when (notice.read<String>("name")) {
            "stderr" -> host.onStderr?.invoke(notice.read("text"))
            "exit" -> host.onExit?.invoke(notice.read("exit"))
            "unknownNotification" -> host.onUnknownNotification?.invoke(notice.read("notification"))
            "log" -> logger.log(level(notice.read("level")), notice.read<String>("message"))
        }
    }
}

/** The JVM prints `INFO` by default, so the core's routine lines are each a level lower here. */
private fun level(name: String): Level = when (name) {
    "error" -> Level.ERROR
    "warn" -> Level.WARNING
    "info" -> Level.DEBUG
    else -> Level.TRACE
}

private fun parse(json: ByteArray): JsonObject = CodexJson.decodeFromString(json.decodeToString())

private inline fun <reified T> JsonObject.read(key: String): T = CodexJson.decodeFromJsonElement(getValue(key))
