// One case of `cargo xtask bench`: `burst N THREAD K`, `grow BYTES N CONSUMER` or `shape SHAPE SIZE MODE`, on the kit's
// fake server.
package bench

import codexsurface.CodexSurface
import codexsurface.Conversation
import codexsurface.ConversationEvent
import codexsurface.ConversationReplica
import codexsurface.MessageDeltaEvent
import codexsurface.StdioTransport
import codexsurface.SurfaceOptions
import codexsurface.TurnCompletedEvent
import codexsurface.text
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.runBlocking
import kotlinx.serialization.json.JsonObject

/** With fewer, the JIT compiler still takes up to half of a round's CPU. */
private const val WARM_UPS = 10
private const val DELTA_LENGTH = 5

fun main(arguments: Array<String>) {
    val (case, first, second, third) = arguments
    val transport = StdioTransport(command = System.getenv("CODEX_SURFACE_KIT"))
    val options = SurfaceOptions(transport = transport, autoSelectFirstConversation = false)
    if (case == "shape") return println(measureShape(options, first, second.toInt(), third))
    val rounds = List(WARM_UPS + 1) {
        CodexSurface(options).use { surface ->
            runBlocking {
                when (case) {
                    "burst" -> burst(surface, first.toInt(), second, third.toInt())
                    "grow" -> grow(surface, first.toInt(), second.toInt(), third)
                    else -> error("there is no case $case")
                }
            }
        }
    }
    println("""{"cpuUs":${rounds.last()}}""")
}

private suspend fun burst(surface: CodexSurface, deltas: Int, thread: String, count: Int): Long = coroutineScope {
    val conversations = List(count) { index ->
        if (thread == "new") {
            surface.startConversation()
        } else {
            surface.conversation("$thread-$index").also { it.readHistory() }
        }
    }
    val readers = conversations.map { Reader(it) }
    cpuMicros {
        conversations.map { async { it.sendMessage("burst:${deltas / count}:$count") } }.awaitAll()
        readers.forEach { check(it.length.await() == deltas / count * DELTA_LENGTH) { "a delta is missing" } }
    }
}

private suspend fun grow(surface: CodexSurface, bytes: Int, deltas: Int, consumer: String): Long = coroutineScope {
    require(consumer in setOf("listener", "replica", "view")) { "there is no consumer $consumer" }
    val conversation = surface.startConversation()
    val replica = if (consumer == "replica") ConversationReplica(conversation.getSnapshot()) else null
    val view = if (consumer == "view") conversation.state(this) else null
    val reader = if (view == null) Reader(conversation) { replica?.apply(it) } else null
    conversation.sendMessage("grow:$bytes:$deltas:wait")
    reader?.started?.await()
    view?.first { it.messages.lastOrNull()?.text?.length == bytes }
    val micros = cpuMicros {
        surface.request("kit/go", JsonObject(emptyMap()))
        reader?.length?.await()
        view?.first { !it.busy }
    }
    val length = (view ?: replica?.state)?.value?.messages?.last()?.text?.length ?: reader?.length?.await()
    check(length == bytes + deltas * DELTA_LENGTH) { "a delta is missing" }
    coroutineContext.cancelChildren()
    micros
}

/** Reads the text of each delta of a conversation's next turn. */
private class Reader(conversation: Conversation, each: (ConversationEvent) -> Unit = {}) {
    val started = CompletableDeferred<Unit>()
    val length = CompletableDeferred<Int>()

    init {
        var read = 0
        conversation.onEvent { event ->
            each(event)
            if (event is MessageDeltaEvent) {
                if (read == 0) started.complete(Unit)
                read += event.payload.delta.length
            }
            if (event is TurnCompletedEvent) length.complete(read)
        }
    }
}
