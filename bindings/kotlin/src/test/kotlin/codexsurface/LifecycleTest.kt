package codexsurface

import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.toList
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.last
import kotlinx.coroutines.flow.receiveAsFlow
import kotlinx.coroutines.yield
import java.io.File
import java.lang.ref.WeakReference
import java.util.concurrent.CountDownLatch
import java.util.logging.Level
import java.util.logging.LogRecord
import java.util.logging.Logger
import java.util.logging.StreamHandler
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertIs
import kotlin.test.assertTrue

class LifecycleTest {
    private fun threads() = Thread.getAllStackTraces().keys.filter { it.name.startsWith("codex-surface") }

    private fun assertEnd(threads: List<Thread>) = threads.forEach {
        it.join(60_000)
        assertEquals(Thread.State.TERMINATED, it.state, it.name)
    }

    private fun listenWeakly(surface: CodexSurface, count: IntArray = IntArray(1)): WeakReference<Any> {
        surface.onEvent { count[0]++ }
        return WeakReference(count)
    }

    @Test
    fun `closing ends calls, flows, listeners, threads and the server`() = onCodex { lab, surface, conversation ->
        val listener = listenWeakly(surface)
        val events = surface.record()
        val last = async(start = CoroutineStart.UNDISPATCHED) { surface.events().last() }
        val run = async { assertCode(ErrorCode.CLOSED) { conversation.run("scenario:hold:close") } }
        events.next<MessageDeltaEvent>()
        val threads = threads()
        assertTrue(threads.size >= 2 && lab.pids().isNotEmpty())

        // This blocks the only thread of the flow's collector, which must not hold up closing.
        surface.close()
        assertEquals(emptyList(), lab.pids())
        assertEnd(threads + threads())
        run.await()
        events.close()
        for (event in listOf(events.toList().last(), last.await())) {
            assertEquals(SurfaceStatus.IDLE, assertIs<SurfaceStatusChangedEvent>(event).payload.status)
        }
        while (listener.get() != null) yield().also { System.gc() }

        surface.close()
        assertCode(ErrorCode.CLOSED) { surface.connect() }
        assertEquals(conversation.getSnapshot(), conversation.state(this).caughtUp())
        assertEquals(SurfaceStatus.IDLE, surface.getSnapshot().status)
    }

    @Test
    fun `closing interrupts a listener that never returns`() = onFake { surface, conversation ->
        val stuck = CompletableDeferred<Thread>()
        conversation.onEvent {
            stuck.complete(Thread.currentThread())
            CountDownLatch(1).await()
        }
        conversation.run("hello")
        val thread = stuck.await()
        surface.close()
        assertEnd(listOf(thread))
    }

    @Test
    fun `the core's log reaches the logger, below the level that is printed by default`() {
        val lines = mailbox<LogRecord>()
        val handler = object : StreamHandler() {
            override fun publish(record: LogRecord) {
                lines.trySend(record)
            }
        }
        val logger = Logger.getLogger("codexsurface")
        logger.level = Level.FINE
        logger.addHandler(handler)
        try {
            onFake { _, conversation ->
                conversation.run("hello")
                assertEquals(Level.FINE, lines.receiveAsFlow().first { "turn started" in it.message }.level)
            }
        } finally {
            logger.removeHandler(handler)
            logger.level = null
        }
    }

    @Test
    fun `the next turn works after the server is killed, and the views are exact`() = onCodex { lab, _, conversation ->
        val replica = ConversationReplica(conversation.getSnapshot())
        conversation.onEvent { replica.apply(it) }
        val state = conversation.state(this)
        val events = conversation.record()
        val run = async { assertCode(ErrorCode.CONNECTION_LOST) { conversation.run("scenario:hold:killed") } }
        events.next<MessageDeltaEvent>()
        lab.kill()
        run.await()

        assertEquals("Hello, wörld 🌍", conversation.run("scenario:text").text)
        replica.state.assertReaches(conversation)
        state.assertReaches(conversation)
    }

    @Test
    fun `the host hears of stderr and of the exit`() {
        val stderr = mailbox<String>()
        val exits = mailbox<ServerExit>()
        val host: CodexHost.() -> Unit = {
            onStderr { stderr.trySend(it) }
            onExit { exits.trySend(it) }
        }
        onFake(host = host) { _, conversation ->
            val lost = assertCode(ErrorCode.CONNECTION_LOST) { conversation.run("crash") }
            assertContains(lost.message, "fake codex crashed")
            assertContains(stderr.receive(), "fake codex crashed")
            assertEquals(3, exits.receive().code)
        }
    }

    @Test
    fun `a bad option and a missing codex are named`() = test {
        val bad = assertCode(ErrorCode.INVALID_ARGUMENT) { CodexSurface(SurfaceOptions(codexHome = "relative")) }
        assertContains(bad.message, "codexHome")

        val missing = StdioTransport(command = File("target/no codex here").absolutePath)
        CodexSurface(SurfaceOptions(transport = missing)).use { surface ->
            assertContains(assertCode(ErrorCode.CODEX_NOT_FOUND) { surface.connect() }.message, "install", true)
        }
        assertEquals(kit, CodexSurface.findCodex(StdioTransport(command = kit)))
    }
}
