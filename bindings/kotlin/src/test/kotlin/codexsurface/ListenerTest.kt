package codexsurface

import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.toList
import kotlinx.coroutines.flow.filterIsInstance
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.withContext
import java.util.concurrent.CountDownLatch
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertIs
import kotlin.test.assertNotEquals
import kotlin.test.assertTrue

class ListenerTest {
    private val errors = mailbox<Throwable>()

    @Test
    fun `a listener that throws is reported and goes on`() =
        onFake(host = { onListenerError { errors.trySend(it) } }) { _, conversation ->
            conversation.onEvent { event ->
                if (event is MessageDeltaEvent) error(event.payload.delta)
                if (event is TurnCompletedEvent) throw CancellationException("its own")
            }
            val other = conversation.record()
            assertEquals("OK.", conversation.run("hello").text)
            other.next<TurnCompletedEvent>()
            assertEquals(listOf("O", "K.", "its own"), List(3) { errors.receive().message })
        }

    @Test
    fun `listeners that block delay no other and miss nothing`() = onFake { _, conversation ->
        val gate = CountDownLatch(1)
        val counts = mailbox<Int>()
        repeat(8) {
            var deltas = 0
            conversation.onEvent { event ->
                gate.await()
                if (event is MessageDeltaEvent) deltas++
                if (event is TurnCompletedEvent) counts.send(deltas)
            }
        }
        assertEquals(3000, conversation.stream("burst:3000").toList().count { it is MessageDeltaEvent })
        gate.countDown()
        assertEquals(List(8) { 3000 }, List(8) { counts.receive() })
    }

    @Test
    fun `a listener may unsubscribe and then call an action`() = onFake { surface, conversation ->
        val subscription = CompletableDeferred<Subscription>()
        val seen = mailbox<String>()
        subscription.complete(
            conversation.onEvent { event ->
                if (event !is MessageDeltaEvent) return@onEvent
                subscription.await().close()
                seen.send(surface.readConversationSummary(event.conversationId).id)
            },
        )
        conversation.run("burst:100")
        assertEquals(conversation.id, seen.receive())
        surface.shutdown()
        seen.close()
        assertEquals(emptyList(), seen.toList())
    }

    @Test
    fun `a flow of a conversation leaves out the others`() = onFake { surface, conversation ->
        val deltas = async(start = CoroutineStart.UNDISPATCHED) {
            conversation.events().filterIsInstance<MessageDeltaEvent>().take(2).toList()
        }
        surface.startConversation().run("burst:5")
        conversation.run("hello")
        assertEquals(listOf("O", "K."), deltas.await().map { it.payload.delta })
    }

    @Test
    fun `an unconfined caller never runs on the pump`() = onFake { _, conversation ->
        withContext(Dispatchers.Unconfined) {
            conversation.stream("hello").collect { assertTrue("pump" !in Thread.currentThread().name) }
            conversation.run("hello")
            assertTrue("pump" !in Thread.currentThread().name)
        }
    }

    @Test
    fun `since replays what was missed, or gives a snapshot`() = onFake { _, conversation ->
        val start = assertIs<SnapshotNotification>(conversation.notifications().first()).snapshot
        val live = conversation.record()
        conversation.run("hello")

        val replayed = mailbox<Notification>()
        conversation.subscribe(Position(checkNotNull(start.streamId), start.seq)) { replayed.send(it) }
        do {
            val event = live.receive()
            assertEquals(EventNotification(conversation.id, event), replayed.receive())
        } while (event !is TurnCompletedEvent)

        val fresh = assertIs<SnapshotNotification>(conversation.notifications(Position("other", start.seq)).first())
        assertNotEquals(start.seq, fresh.snapshot.seq)
        assertEquals(listOf("hello", "OK."), fresh.snapshot.messages.map { it.text })
    }

    @Test
    fun `a stalled subscriber is resynchronized and ends exact`() =
        onFake(fakeOptions().copy(replayBytes = 4096, maxLagBytes = 16384)) { surface, conversation ->
            val gate = CompletableDeferred<Unit>()
            val first = conversation.getSnapshot()
            val replica = ConversationReplica(first)
            val events = mailbox<ConversationEvent>()
            val states = mailbox<Snapshot>()
            conversation.onEvent {
                gate.await()
                replica.apply(it)
                events.send(it)
            }
            conversation.onStateChange {
                gate.await()
                states.send(it)
            }
            conversation.run("burst:5000")
            gate.complete(Unit)
            events.next<ConversationResynchronizedEvent>()
            surface.shutdown()
            states.close()
            assertEquals("word ".repeat(5000), replica.getSnapshot().messages.last().text)
            val seen = states.toList()
            assertNotEquals(first.seq, seen.first().seq)
            assertEquals(replica.getSnapshot().messages, seen.last().messages)
        }
}
