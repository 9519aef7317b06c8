package bench

import codexsurface.CodexJson
import codexsurface.CodexSurface
import codexsurface.Conversation
import codexsurface.ConversationEvent
import codexsurface.ConversationQueueChangedEvent
import codexsurface.ConversationReplica
import codexsurface.ConversationResynchronizedEvent
import codexsurface.MessageDeltaEvent
import codexsurface.MessageUpdatedEvent
import codexsurface.PlanDeltaEvent
import codexsurface.Snapshot
import codexsurface.SurfaceOptions
import codexsurface.TurnCompletedEvent
import codexsurface.TurnStatus
import codexsurface.caughtUp
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.jsonPrimitive
import kotlinx.serialization.json.long
import java.lang.ref.Reference
import kotlin.time.Duration.Companion.seconds
import kotlin.time.TimeSource

private val WARM_UP = 2.seconds

/** The JVM warms up at the smaller of a shape's two sizes, so that both are measured in the same state. */
private val SMALLER_SIZES = mapOf(
    "long" to 200,
    "screenshots" to 20,
    "plan" to 30_000,
    "runs" to 200,
    "prompt" to 100_000,
    "queue" to 10,
    "history" to 40,
)

@Serializable
private class Figures(val cpuUs: Long, val grownKib: Long, val serverBytes: Long)

/** The figures of one shape at one size, as a line of JSON. */
internal fun measureShape(options: SurfaceOptions, shape: String, size: Int, mode: String): String {
    fun round(size: Int) = CodexSurface(options).use { runBlocking { play(it, shape, size, mode) } }
    val warm = TimeSource.Monotonic.markNow() + WARM_UP
    while (warm.hasNotPassedNow()) round(SMALLER_SIZES.getValue(shape))
    return CodexJson.encodeToString(round(size))
}

private suspend fun CoroutineScope.play(surface: CodexSurface, shape: String, size: Int, mode: String): Figures {
    suspend fun written() =
        surface.request("kit/written", JsonObject(emptyMap())).jsonObject.getValue("bytes").jsonPrimitive.long

    surface.connect()
    val conversation = if (shape == "history") surface.conversation("worked-$size") else surface.startConversation()
    val consumer = Consumer(conversation, mode, this, storedTurns = if (shape == "history") size else 0)
    val words = "word ".repeat(if (shape == "prompt") size / 5 else 10_000)
    var history: Any? = null
    val bytesBefore = written()
    resetPeakMemory()
    val memoryBefore = memoryKib("VmRSS")
    val micros = cpuMicros {
        when (shape) {
            "runs" -> repeat(size) { consumer.play("hi", turn = it + 1) }

            "prompt" -> consumer.play(words)

            "queue" -> {
                conversation.sendMessage("wait")
                repeat(size - 1) { conversation.sendMessage(words) }
                surface.request("kit/go", JsonObject(emptyMap()))
                consumer.play(words, turn = size + 1)
            }

            "history" -> {
                history = conversation.readHistory()
                consumer.play("hi")
            }

            else -> consumer.play("$shape:$size")
        }
    }
    val figures = Figures(micros, memoryKib("VmHWM") - memoryBefore, written() - bytesBefore)
    Reference.reachabilityFence(history)
    consumer.verify()
    coroutineContext.cancelChildren()
    return figures
}

/** Follows a conversation in one of the ways that a host may. */
private class Consumer(
    private val conversation: Conversation,
    private val mode: String,
    scope: CoroutineScope,
    private val storedTurns: Int,
) {
    private val completed = MutableStateFlow(0)
    private val replica = if (mode == "replica") ConversationReplica(conversation.getSnapshot()) else null
    private val view: StateFlow<Snapshot>? = if (mode == "view") conversation.state(scope) else null
    private val listener = if (mode == "listener" || mode == "replica") conversation.onEvent(::hear) else null
    private val resynchronized = MutableStateFlow(false)

    /** A sum of what was read, so that the JIT compiler cannot leave the reading out. */
    private var read = 0L

    init {
        require(mode == "run" || view != null || listener != null) { "there is no mode $mode" }
        if (view != null) scope.launch { view.collect { read += it.messages.lastOrNull()?.parts?.size ?: 0 } }
    }

    /** Sends [prompt], and waits until this has seen the end of its turn, which is number [turn] of those played. */
    suspend fun play(prompt: String, turn: Int = 1) {
        if (mode == "run") return check(conversation.run(prompt).text == "OK.") { "the answer is wrong" }
        conversation.sendMessage(prompt)
        view?.first { it.turns.size == storedTurns + turn && it.turns.last().status != TurnStatus.IN_PROGRESS }
            ?: completed.combine(resynchronized) { ended, hasMissed -> ended == turn || hasMissed }.first { it }
    }

    suspend fun verify() {
        listener?.caughtUp()
        check(!resynchronized.value) { "the listener was resynchronized" }
        val state = view?.caughtUp() ?: replica?.use { it.getSnapshot() } ?: return
        check(state.messages == conversation.getSnapshot().messages) { "the $mode differs from a fresh snapshot" }
    }

    private fun hear(event: ConversationEvent) {
        replica?.apply(event)
        read += event.type.length
        when (event) {
            is MessageDeltaEvent -> read += event.payload.delta.length
            is PlanDeltaEvent -> read += event.payload.delta.length
            is MessageUpdatedEvent -> read += event.payload.message.parts.run { size + (lastOrNull()?.let { 1 } ?: 0) }
            is ConversationQueueChangedEvent -> read += event.payload.queuedPrompts.size
            is ConversationResynchronizedEvent -> resynchronized.value = true
            is TurnCompletedEvent -> completed.value++
            else -> Unit
        }
    }
}
