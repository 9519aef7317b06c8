package codexsurface

import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.flow.count
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.update
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import org.junit.jupiter.api.DynamicTest
import org.junit.jupiter.api.TestFactory
import java.io.File
import java.util.concurrent.CountDownLatch
import java.util.concurrent.atomic.AtomicInteger
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.fail
import kotlin.time.measureTimedValue

private typealias Seen = Map<String, Any?>

/** Runs the table of lifetime cases that every language shares. */
class LifetimeTest {
    @Serializable
    class Case(val name: String, val server: String, val given: Given, val expect: JsonObject)

    @Serializable
    class Given(
        val prompt: String = "",
        val nextPrompt: String = "",
        val tool: String = "",
        val file: String = "",
        val message: String = "",
        val blockMs: Long = 0,
        val promptMs: Long = 0,
        val writtenBytes: Long = 0,
    )

    @TestFactory
    fun cases(): List<DynamicTest> =
        CodexJson.decodeFromString<List<Case>>(File("../../tests/fixtures/lifetime.json").readText()).map { case ->
            DynamicTest.dynamicTest(case.name) { test { assertEquals(case.expect, observe(case)) } }
        }

    private suspend fun CoroutineScope.observe(case: Case): JsonObject =
        (if (case.server == "lab") Lab() else null).use { lab ->
            val play = Play(case.given, lab?.options ?: fakeOptions(), this)
            val seen = play.use { it.named(case.name) }
            val reported = if ("reported" in case.expect) mapOf("reported" to play.reported.value) else emptyMap()
            JsonObject((seen + reported).mapValues { json(it.value) })
        }

    private fun json(value: Any?): JsonElement = when (value) {
        is List<*> -> JsonArray(value.map(::json))
        is Number -> JsonPrimitive(value)
        is Boolean -> JsonPrimitive(value)
        else -> JsonPrimitive(value as String?)
    }
}

/** The steps of each case, which return what they saw. */
private class Play(private val given: LifetimeTest.Given, private val options: SurfaceOptions, scope: CoroutineScope) :
    CoroutineScope by scope,
    AutoCloseable {
    val reported = MutableStateFlow(0)
    private lateinit var surface: CodexSurface
    private val started = CompletableDeferred<Unit>()
    private val cancelled = CompletableDeferred<Boolean>()
    private val calls = AtomicInteger()

    suspend fun named(name: String): Seen = when (name) {
        "close_fails_calls_in_flight" -> closeInFlight()
        "calls_after_close" -> callAfterClose()
        "listening_after_close" -> listenAfterClose()
        "close_waits_for_listeners" -> closeWithSlowListener()
        "close_gives_up_on_a_stalled_listener" -> closeWithStalledListener()
        "close_inside_a_listener" -> closeInListener()
        "close_waits_for_the_exit_hook" -> closeWithSlowExitHook()
        "close_cancels_a_tool" -> closeDuringTool()
        "interrupt_cancels_a_tool" -> interruptTool()
        "cancelling_a_run_cancels_its_handler" -> cancelDuringHandler()
        "a_late_answer_is_ignored" -> answerLate()
        "a_throwing_handler_denies" -> throwInHandler()
        "a_throwing_tool_fails_its_call" -> throwInTool()
        "a_throwing_listener_goes_on" -> throwInListener()
        "a_throwing_hook_goes_on" -> throwInHook()
        "a_stalled_hook_misses_notices_but_not_the_exit" -> stallInHook()
        else -> fail("Kotlin has no steps for the case $name")
    }

    override fun close() {
        if (::surface.isInitialized) surface.close()
    }

    private suspend fun start(reconnect: Boolean? = null, host: CodexHost.() -> Unit = {}): Conversation {
        surface = CodexSurface(options.copy(reconnect = reconnect)) {
            onListenerError { error -> if (given.message in error.toString()) reported.update { it + 1 } }
            host()
        }
        return surface.startConversation()
    }

    private suspend fun codeOf(call: suspend () -> Unit): String? = try {
        call().let { null }
    } catch (error: CodexException) {
        error.code.value
    }

    private suspend fun waitToBeCancelled(): Nothing = try {
        calls.incrementAndGet()
        started.complete(Unit)
        awaitCancellation()
    } finally {
        cancelled.complete(true)
    }

    private suspend fun startWithTool(execute: suspend () -> String) =
        start { tool(given.tool, "A tool", jsonSchema<RequestTest.Lookup>()) { execute() } }

    private fun fileExists() = "fileExists" to File(options.cwd, given.file).exists()

    private suspend fun closeInFlight(): Seen {
        val conversation = start()
        val events = conversation.record()
        val run = async { codeOf { conversation.run(given.prompt) } }
        events.next<TurnStartedEvent>()
        return mapOf("closeErrors" to List(2) { codeOf(surface::shutdown) }, "runError" to run.await())
    }

    private suspend fun callAfterClose(): Seen {
        val conversation = start()
        conversation.run(given.prompt)
        surface.shutdown()
        return mapOf(
            "connectError" to codeOf { surface.connect() },
            "runError" to codeOf { conversation.run(given.prompt) },
            "streamError" to codeOf { conversation.stream(given.prompt).collect() },
            "snapshotMessages" to conversation.getSnapshot().messages.size,
        )
    }

    private suspend fun listenAfterClose(): Seen {
        start()
        surface.shutdown()
        var events: Int? = null
        val error = codeOf {
            surface.onEvent { calls.incrementAndGet() }.use { it.caughtUp() }
            events = surface.events().count()
        }
        return mapOf("error" to error, "listenerCalls" to calls.get(), "events" to events)
    }

    private suspend fun closeWithSlowListener(): Seen {
        val conversation = start()
        val finished = CompletableDeferred<Unit>()
        conversation.onEvent { event ->
            if (event is MessageDeltaEvent) calls.incrementAndGet()
            if (event is TurnCompletedEvent) finished.complete(Thread.sleep(given.blockMs))
        }
        conversation.run(given.prompt)
        surface.shutdown()
        return mapOf("deltas" to calls.get(), "finished" to finished.isCompleted)
    }

    private suspend fun closeWithStalledListener(): Seen {
        val conversation = start()
        val finished = CompletableDeferred<Unit>()
        conversation.onEvent { finished.complete(CountDownLatch(1).await()) }
        val text = conversation.run(given.prompt).text
        return mapOf("text" to text, "closeError" to codeOf(surface::shutdown), "finished" to finished.isCompleted)
    }

    private suspend fun closeInListener(): Seen {
        val conversation = start()
        val seen = CompletableDeferred<Seen>()
        conversation.onEvent { event ->
            if (event !is TurnCompletedEvent) return@onEvent
            val (error, time) = measureTimedValue { codeOf { surface.close() } }
            seen.complete(mapOf("closeError" to error, "wasPrompt" to (time.inWholeMilliseconds < given.promptMs)))
        }
        // The listener may close the surface before this call has been answered.
        assertContains(listOf(null, "closed"), codeOf { conversation.sendMessage(given.prompt) })
        return seen.await() + ("connectError" to codeOf { surface.connect() })
    }

    private suspend fun closeWithSlowExitHook(): Seen {
        start {
            onExit {
                Thread.sleep(given.blockMs)
                calls.incrementAndGet()
            }
        }
        surface.shutdown()
        return mapOf("exits" to calls.get())
    }

    private suspend fun closeDuringTool(): Seen {
        val conversation = startWithTool { waitToBeCancelled() }
        val run = async { codeOf { conversation.run(given.prompt) } }
        started.await()
        surface.shutdown()
        return mapOf("runError" to run.await(), "cancelled" to cancelled.await())
    }

    private suspend fun interruptTool(): Seen {
        val conversation = startWithTool { waitToBeCancelled() }
        val run = async { conversation.run(given.prompt) }
        started.await()
        conversation.interrupt()
        return mapOf("status" to run.await().status.value, "cancelled" to cancelled.await())
    }

    private suspend fun cancelDuringHandler(): Seen {
        val conversation = start()
        val events = conversation.record()
        val run = launch { conversation.run(given.prompt, onApproval = { waitToBeCancelled() }) }
        started.await()
        run.cancel()
        return mapOf(
            "cancelled" to cancelled.await(),
            "status" to events.next<TurnCompletedEvent>().payload.status.value,
            "handlerCalls" to calls.get(),
            fileExists(),
        )
    }

    private suspend fun answerLate(): Seen {
        val conversation = start()
        val events = conversation.record()
        val run = async {
            conversation.run(given.prompt, onApproval = {
                started.complete(Unit)
                withContext(NonCancellable) { events.next<TurnCompletedEvent>() }
                ApprovalAnswer(ApprovalDecision.APPROVE)
            })
        }
        started.await()
        conversation.interrupt()
        // The handler is a child of `run`, so it has returned by the time that this has.
        val status = run.await().status.value
        return mapOf("status" to status, "nextText" to conversation.run(given.nextPrompt).text, fileExists())
    }

    private suspend fun throwInHandler(): Seen {
        val result = start().run(given.prompt, onApproval = { error(given.message) })
        reported.first { it > 0 }
        return mapOf("status" to result.status.value, fileExists())
    }

    private suspend fun throwInTool(): Seen {
        val result = startWithTool { error(given.message) }.run(given.prompt)
        reported.first { it > 0 }
        val tool = result.messages.flatMap { it.parts }.filterIsInstance<ToolPart>().single()
        return mapOf("status" to result.status.value, "toolStatus" to tool.status.value)
    }

    private suspend fun throwInListener(): Seen {
        val conversation = start()
        conversation.onEvent { event ->
            if (event !is MessageDeltaEvent) return@onEvent
            calls.incrementAndGet()
            error(given.message)
        }
        val result = conversation.run(given.prompt)
        surface.shutdown()
        reported.first { it >= calls.get() }
        return mapOf("status" to result.status.value, "deltas" to calls.get())
    }

    private suspend fun throwInHook(): Seen {
        val exit = CompletableDeferred<ServerExit>()
        val conversation = start(reconnect = false) {
            onStderr { error(given.message) }
            onExit { exit.complete(it) }
        }
        assertCode(ErrorCode.CONNECTION_LOST) { conversation.run(given.prompt) }
        reported.first { it > 0 }
        return mapOf("exitCode" to exit.await().code)
    }

    private suspend fun stallInHook(): Seen {
        val exit = CompletableDeferred<ServerExit>()
        val serverEnded = CountDownLatch(1)
        val heard = AtomicInteger()
        val conversation = start(reconnect = false) {
            onStderr { text ->
                serverEnded.await()
                heard.addAndGet(text.length)
                if (exit.isCompleted) calls.incrementAndGet()
            }
            onExit { exit.complete(it) }
        }
        assertCode(ErrorCode.CONNECTION_LOST) { conversation.run(given.prompt) }
        serverEnded.countDown()
        val code = exit.await().code
        surface.shutdown()
        return mapOf(
            "exitCode" to code,
            "heardSome" to (heard.get() > 0),
            "heardAll" to (heard.get() >= given.writtenBytes),
            "stderrCallsAfterExit" to calls.get(),
        )
    }
}
