package codexsurface

import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.filterIsInstance
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.mapNotNull
import kotlinx.coroutines.future.await
import kotlinx.coroutines.launch
import kotlinx.coroutines.runInterruptible
import java.io.File
import java.util.concurrent.CountDownLatch
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertNull
import kotlin.test.assertTrue

class StopTest {
    private val errors = mailbox<Throwable>()
    private val started = mailbox<Unit>()
    private val stopped = mailbox<Unit>()

    private suspend fun <T> watched(work: suspend () -> T): T = try {
        started.send(Unit)
        work()
    } finally {
        stopped.trySend(Unit)
    }

    private val host: CodexHost.() -> Unit = {
        tool("suspends", "Never returns", jsonSchema<Unit>()) { watched { awaitCancellation() } }
        tool("blocks", "Never returns", jsonSchema<Unit>()) {
            watched { runInterruptible { CountDownLatch(1).await().toString() } }
        }
        onListenerError { errors.trySend(it) }
    }

    @Test
    fun `an interrupt or a cancelled run cancels the tool, which is no error`() = onCodex(host) { _, _, conversation ->
        for (tool in listOf("suspends", "blocks")) {
            val interrupted = async { conversation.run("scenario:tool:$tool") }
            started.receive()
            conversation.interrupt()
            stopped.receive()
            assertEquals(TurnStatus.INTERRUPTED, interrupted.await().status)

            val cancelled = launch { conversation.run("scenario:tool:$tool") }
            started.receive()
            cancelled.cancel()
            stopped.receive()
        }
        assertEquals("OK.", conversation.run("again").text)
        assertNull(errors.tryReceive().getOrNull())
    }

    @Test
    fun `a handler is cancelled when its request is answered elsewhere, while the run goes on`() =
        onCodex(host) { lab, _, conversation ->
            val asked = CompletableDeferred<Approval>()
            val run = async {
                conversation.run("scenario:approval:2", onApproval = { approval ->
                    if (asked.complete(approval)) watched { awaitCancellation() }
                    stopped.receive()
                    ApprovalAnswer(ApprovalDecision.APPROVE)
                })
            }
            started.receive()
            conversation.resolveApproval(asked.await().id, ApprovalDecision.DENY)
            assertEquals(TurnStatus.COMPLETED, run.await().status)
            assertTrue(File(lab.place.workspace, "approved.txt").exists())
            assertNull(errors.tryReceive().getOrNull())
        }

    @Test
    fun `tools that wait hold no thread`() = test {
        val workers = Workers(null)
        val waiting = CodexHost().apply(host)
        val callbacks = Callbacks(waiting, workers, { "null" }) { _, answer -> errors.trySend(Error("got $answer")) }
        val call = CodexJson.encodeToString(ToolCall("call", "c", "t", "suspends", jsonSchema<Unit>()))
        for (id in 1UL..200UL) {
            callbacks.receive(id, """{"name":"tool","call":$call}""".toByteArray())
            started.receive()
        }
        assertTrue(Thread.getAllStackTraces().keys.count { it.name == "codex-surface-worker" } < 100)
        for (id in 1..200) callbacks.receive(0UL, """{"name":"cancel","callbackId":$id}""".toByteArray())
        repeat(200) { stopped.receive() }
        workers.close()
        assertNull(errors.tryReceive().getOrNull())
    }

    @Test
    fun `an interrupt ends the turn's command, unless it is to be kept`() = test {
        Lab().use { lab ->
            CodexSurface(lab.options.copy(approvalPreset = ApprovalPreset.FULL_ACCESS)).use { surface ->
                val conversation = surface.startConversation()

                suspend fun interruptCommand(options: InterruptOptions?): ProcessHandle {
                    val earlier = conversation.getSnapshot().turnIds
                    val run = async { conversation.run("scenario:exec:while echo $$; do sleep 0.1; done") }
                    val output = conversation.events().filterIsInstance<ToolUpdatedEvent>()
                        .filter { it.turnId !in earlier }
                        .mapNotNull { it.payload.update.bodyDelta?.ifBlank { null } }
                    val pid = output.first().trim().lines().first().toLong()
                    val process = ProcessHandle.of(pid).get()
                    conversation.interrupt(options)
                    assertEquals(TurnStatus.INTERRUPTED, run.await().status)
                    return process
                }

                val kept = interruptCommand(InterruptOptions(keepCommands = true))
                interruptCommand(null).onExit().await()
                assertTrue(kept.isAlive)
                kept.destroy()
            }
        }
    }

    @Test
    fun `a typed run that was interrupted says so`() = onCodex { _, _, conversation ->
        val events = conversation.record()
        val options = TurnOptions(outputSchema = jsonSchema<TurnTest.Answer>())
        val run = async { conversation.run("scenario:hold:typed", options) }
        events.next<MessageDeltaEvent>()
        conversation.interrupt()
        val result = run.await()
        assertEquals(result.turnId, assertCode(ErrorCode.INTERRUPTED) { result.outputAs<TurnTest.Answer>() }.turnId)
    }
}
