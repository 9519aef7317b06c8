package codexsurface

import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.launch
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.decodeFromJsonElement
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.put
import java.lang.System.Logger.Level
import java.util.concurrent.ConcurrentHashMap

/** Runs the host's code for the core: callbacks, which are answered, and notices, which keep their order. */
internal class Callbacks(
    private val host: CodexHost,
    private val workers: Workers,
    private val answer: (ULong, JsonObject) -> Unit,
) {
    /** The handlers of each `run` in progress, by the id of its call. */
    val runs = ConcurrentHashMap<ULong, RunHandlers>()

    // A server may write to stderr without end, so a listener that stalls loses the oldest notices, not the heap.
    private val notices = Channel<ByteArray>(4096, BufferOverflow.DROP_OLDEST)

    init {
        workers.listeners.launch { for (notice in notices) workers.guard { notify(parse(notice)) } }
    }

    fun receive(id: ULong, json: ByteArray) {
        if (id == 0UL) notices.trySend(json) else workers.responders.launch { respond(id, parse(json)) }
    }

    fun close() {
        notices.close()
    }

    private suspend fun respond(id: ULong, callback: JsonObject) {
        try {
            answer(id, JsonObject(mapOf("value" to evaluate(callback))))
        } catch (error: Throwable) {
            // The round trip through UTF-8 replaces broken surrogates, with which this answer would fail too.
            val message = (error.message ?: error.toString()).encodeToByteArray().decodeToString()
            answer(id, buildJsonObject { put("error", message) })
        }
    }

    private suspend fun evaluate(callback: JsonObject): JsonElement = when (val name = callback.read<String>("name")) {
        "tool" -> {
            val call = callback.read<ToolCall>("call")
            val (_, execute) = host.tools.first { (definition) -> definition.name == call.name }
            CodexJson.encodeToJsonElement(execute(call))
        }

        "configure" -> {
            val configure = host.configurers[callback.read<Int>("index")]
            CodexJson.encodeToJsonElement(configure(callback.read("context")))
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

private fun level(name: String): Level = when (name) {
    "error" -> Level.ERROR
    "warn" -> Level.WARNING
    "info" -> Level.INFO
    else -> Level.DEBUG
}

private fun parse(json: ByteArray): JsonObject = CodexJson.decodeFromString(json.decodeToString())

private inline fun <reified T> JsonObject.read(key: String): T = CodexJson.decodeFromJsonElement(getValue(key))
