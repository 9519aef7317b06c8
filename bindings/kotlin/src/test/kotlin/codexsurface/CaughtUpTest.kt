package codexsurface

import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.async
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertIs
import kotlin.test.assertTrue

class CaughtUpTest {
    @Test
    fun `after it, every kind of listener and the state have seen the turn end`() = onFake { surface, conversation ->
        val state = conversation.state(this)
        val changes = Log<Snapshot>(conversation::onStateChange)
        repeat(50) { round ->
            val events = Log<CodexEvent>(surface::onEvent)
            val notifications = conversation.compactLog()
            assertIs<SnapshotNotification>(notifications.all().first())
            conversation.run("burst:20")
            for (log in listOf(events.all(), notifications.all().events())) {
                assertTrue(log.any { it is TurnCompletedEvent })
            }
            for (view in listOf(state.caughtUp(), changes.all().last())) {
                assertEquals(round + 1, view.turns.count { it.status == TurnStatus.COMPLETED })
            }
        }
    }

    @Test
    fun `it waits for a slow listener, also while the surface closes`() = onFake { surface, conversation ->
        val gate = CompletableDeferred<Unit>()
        var ended = false
        val slow = conversation.onEvent {
            gate.await()
            if (it is TurnCompletedEvent) ended = true
        }
        conversation.run("hello")
        val waiting = async(start = CoroutineStart.UNDISPATCHED) { slow.caughtUp().let { ended } }
        conversation.run("again")
        assertFalse(waiting.isCompleted)

        val events = surface.record()
        launch { surface.shutdown() }
        while (events.next<SurfaceStatusChangedEvent>().payload.status != SurfaceStatus.IDLE) continue
        assertFalse(waiting.isCompleted)
        gate.complete(Unit)
        assertTrue(waiting.await())
        slow.caughtUp()
    }

    @Test
    fun `it returns inside the listener and after unsubscribing`() = onFake { _, conversation ->
        val subscription = CompletableDeferred<Subscription>()
        val (returned, gate) = List(2) { CompletableDeferred<Unit>() }
        subscription.complete(
            conversation.onEvent {
                val own = subscription.await()
                own.caughtUp()
                withContext(Dispatchers.IO) { own.caughtUp() }
                runBlocking { own.caughtUp() }
                returned.complete(Unit)
                gate.await()
            },
        )
        conversation.run("hello")
        returned.await()
        val waiting = async(start = CoroutineStart.UNDISPATCHED) { subscription.await().caughtUp() }
        subscription.await().close()
        waiting.await()
        subscription.await().caughtUp()
        gate.complete(Unit)
    }

    @Test
    fun `a state that has stopped returns its last value, and another flow is refused`() =
        onFake { surface, conversation ->
            val stopped = conversation.state(CoroutineScope(Job().apply { cancel() }))
            val running = conversation.state(this)
            conversation.run("hello")
            assertEquals(emptyList(), stopped.caughtUp().messages)
            surface.shutdown()
            assertEquals("OK.", running.caughtUp().messages.last().text)
            assertCode(ErrorCode.INVALID_ARGUMENT) { MutableStateFlow(running.value).caughtUp() }
        }
}
