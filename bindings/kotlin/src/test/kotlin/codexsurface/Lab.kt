package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.channels.ReceiveChannel
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import kotlinx.serialization.Serializable
import java.net.HttpURLConnection
import java.net.Proxy
import java.net.URI
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.TimeUnit
import kotlin.jvm.optionals.getOrNull
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertNotEquals
import kotlin.time.Duration.Companion.minutes

val kit: String get() = checkNotNull(System.getenv("CODEX_SURFACE_KIT")) { "run `cargo xtask test kotlin`" }

/** The kit's lab: the real codex with a scripted model, in a home and a workspace of its own. */
class Lab : AutoCloseable {
    @Serializable
    class Place(val codex: String, val workspace: String, val env: Map<String, String>, val url: String)

    private val process = ProcessBuilder(kit, "lab").redirectError(ProcessBuilder.Redirect.INHERIT).start()
    val place = CodexJson.decodeFromString<Place>(process.inputReader(Charsets.UTF_8).readLine())
    val options = SurfaceOptions(
        cwd = place.workspace,
        transport = StdioTransport(command = place.codex, env = place.env, cwd = place.workspace),
    )

    fun release(key: String) = request("POST", "/release/$key")

    fun kill() = request("POST", "/kill")

    /** Everything that codex has sent to the model. */
    fun modelRequests() = request("GET", "/requests")

    fun pids(): List<Long> = CodexJson.decodeFromString(request("GET", "/pids"))

    fun awaitNoServer() = pids().forEach { ProcessHandle.of(it).getOrNull()?.onExit()?.get(1, TimeUnit.MINUTES) }

    override fun close() {
        process.outputStream.close()
        process.waitFor()
    }

    private fun request(method: String, path: String): String {
        val connection = URI(place.url + path).toURL().openConnection(Proxy.NO_PROXY) as HttpURLConnection
        connection.requestMethod = method
        return connection.inputStream.use { it.readBytes().decodeToString() }
    }
}

/** Runs a test with a deadline against hangs, and cancels what it leaves running. */
fun test(body: suspend CoroutineScope.() -> Unit): Unit = runBlocking {
    withTimeout(5.minutes) {
        body()
        coroutineContext.cancelChildren()
    }
}

/** Runs a test on a new conversation of the real codex, and checks that closing leaves no server. */
fun onCodex(host: CodexHost.() -> Unit = {}, body: suspend CoroutineScope.(Lab, CodexSurface, Conversation) -> Unit) =
    test {
        Lab().use { lab ->
            CodexSurface(lab.options, host).use { surface ->
                val conversation = surface.startConversation()
                assertNotEquals(emptyList(), lab.pids())
                body(lab, surface, conversation)
            }
            assertEquals(emptyList(), lab.pids())
        }
    }

fun fakeOptions() = SurfaceOptions(transport = StdioTransport(command = kit), autoSelectFirstConversation = false)

/** Runs a test on a new conversation of the fake server. */
fun onFake(
    options: SurfaceOptions = fakeOptions(),
    host: CodexHost.() -> Unit = {},
    body: suspend CoroutineScope.(CodexSurface, Conversation) -> Unit,
) = test { CodexSurface(options, host).use { body(it, it.startConversation()) } }

fun <T> mailbox() = Channel<T>(Channel.UNLIMITED)

fun <E : CodexEvent> EventSource<E>.record() = mailbox<E>().also { events -> onEvent { events.send(it) } }

/** Collects what a listener gets. */
class Log<T>(subscribe: (suspend (T) -> Unit) -> Subscription) {
    private val values = ConcurrentLinkedQueue<T>()
    private val subscription = subscribe { values += it }

    suspend fun all(): List<T> = subscription.caughtUp().let { values.toList() }
}

/** Skips to the next item of this type. */
suspend inline fun <reified T> ReceiveChannel<*>.next(): T {
    while (true) return receive() as? T ?: continue
}

inline fun assertCode(code: ErrorCode, body: () -> Unit): CodexException =
    assertFailsWith<CodexException>(block = body).also { assertEquals(code, it.code, it.message) }

/** A conversation's own fields; a replica leaves the rest as they were at its start. */
fun Snapshot.conversationFields() = listOf(
    messages, turns, turnIds, activeTurnId, queuedPrompts, historyState, busy, threadStatus, error, approvals,
    clientRequests, executionPlan, contextUsage, turnGitDiff, access,
)
