package codexsurface.testing

import codexsurface.CodexJson
import codexsurface.NativeLibrary
import codexsurface.SurfaceOptions
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonNull
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonObjectBuilder
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.contentOrNull
import kotlinx.serialization.json.decodeFromJsonElement
import kotlinx.serialization.json.jsonArray
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.jsonPrimitive
import kotlinx.serialization.json.put
import java.io.IOException
import java.nio.file.Files
import java.nio.file.Path
import java.nio.file.StandardCopyOption
import java.util.concurrent.atomic.AtomicReference
import kotlin.concurrent.thread

/**
 * The real `codex` on a model that is scripted, recorded or replayed, with a home and a workspace of its own. Start one
 * with [start], and close it after the surface, most simply with `use`.
 */
public class Lab private constructor(
    model: JsonElement,
    record: Path?,
    recording: Path?,
    private val function: ((ModelRequest) -> Step)?,
) : AutoCloseable {
    // docs/bindings.md describes the lines that go to this process and come from it.
    private val process = try {
        ProcessBuilder(executable.toString()).redirectError(ProcessBuilder.Redirect.INHERIT).start()
    } catch (cause: IOException) {
        throw LabError("the lab could not start: $cause", cause)
    }
    private val messages = process.inputStream.bufferedReader().lineSequence().map(::parse).iterator()
    private val thrown = AtomicReference<Throwable>()
    private var failure: String? = "the lab ended unexpectedly"

    @Volatile
    private var logAtClose: ByteArray? = null

    private val place = run {
        send {
            put("model", model)
            put("record", record?.toString())
            put("recording", recording?.toString())
        }
        val first = if (messages.hasNext()) messages.next() else null
        first?.takeIf { "log" in it } ?: throw LabError(first?.text("error") ?: "$failure")
    }
    private val log = Path.of(place.text("log"))
    private val reader = thread(isDaemon = true, name = "codex-lab") {
        for (message in messages) {
            if ("ended" in message) failure = message.text("error") else thread(isDaemon = true) { answer(message) }
        }
    }

    /** The options of a surface that uses this lab. Add your own with `copy`. */
    public val options: SurfaceOptions = CodexJson.decodeFromJsonElement(place.getValue("options"))

    /** The working directory of conversations, which is empty at first. */
    public val workspace: Path = Path.of(place.text("workspace"))

    /** The bodies that the model has been sent, oldest first. It also works after [close]. */
    public fun requests(): List<JsonObject> {
        val lines = (logAtClose ?: Files.readAllBytes(log)).decodeToString().split('\n')
        // What follows the last line break is still being written.
        return lines.dropLast(1).map(::parse)
    }

    /**
     * Writes the recording and removes the directories. Calling it again does nothing.
     *
     * @throws LabError if the script ran out or threw, or the app departed from the recording.
     */
    override fun close(): Unit = synchronized(this) {
        if (logAtClose != null) return
        logAtClose = runCatching { Files.readAllBytes(log) }.getOrDefault(ByteArray(0))
        send { put("close", true) }
        reader.join()
        process.waitFor()
        failure?.let { throw LabError(it, thrown.get()) }
    }

    private fun answer(question: JsonObject) {
        val asked = question.getValue("request").jsonObject
        val results = asked.getValue("toolResults").jsonArray.map { it.jsonPrimitive.content }
        val request = ModelRequest(asked.text("prompt").orEmpty(), results, asked.getValue("body").jsonObject)
        val step = runCatching { checkNotNull(function)(request).json }.onFailure { thrown.compareAndSet(null, it) }
        send {
            put("id", question.getValue("id"))
            step.fold({ put("step", it) }, { put("error", it.toString()) })
        }
    }

    private fun send(fields: JsonObjectBuilder.() -> Unit) {
        val line = "${buildJsonObject(fields)}\n".toByteArray()
        // A lab that has died says so by the end of its output.
        runCatching { synchronized(process.outputStream) { process.outputStream.apply { write(line) }.flush() } }
    }

    /** The ways to start a lab. Each throws a [LabError] if an argument is wrong or the lab could not start. */
    public companion object {
        /**
         * With no argument, the model answers `OK.` to every request.
         *
         * @param model has a step for each request.
         * @param record is written when the lab closes. With no script, the model is the one that your Codex uses.
         * @param recording is replayed.
         */
        @JvmStatic
        @JvmOverloads
        public fun start(model: List<Step>? = null, record: Path? = null, recording: Path? = null): Lab =
            Lab(model?.let { steps -> JsonArray(steps.map { it.json }) } ?: JsonNull, record, recording, null)

        /** Scripts the model with a function, which may block. Each call has a thread of its own. */
        @JvmStatic
        @JvmOverloads
        public fun start(record: Path? = null, model: (ModelRequest) -> Step): Lab =
            Lab(JsonPrimitive(true), record, null, model)

        private fun parse(line: String): JsonObject = Json.parseToJsonElement(line).jsonObject

        private fun JsonObject.text(key: String): String? = get(key)?.jsonPrimitive?.contentOrNull

        /** A program cannot run from inside a jar, so each JVM has a copy until it exits. */
        private val executable: Path by lazy {
            val suffix = if (NativeLibrary.platform.startsWith("win32")) ".exe" else ""
            val resource = "/${NativeLibrary.platform}/codex-surface-lab$suffix"
            val source = Lab::class.java.getResourceAsStream(resource) ?: throw IOException("the jar has no $resource")
            val copy = Files.createTempFile("codex-surface-lab", suffix)
            copy.toFile().deleteOnExit()
            source.use { Files.copy(it, copy, StandardCopyOption.REPLACE_EXISTING) }
            copy.also { it.toFile().setExecutable(true) }
        }
    }
}
