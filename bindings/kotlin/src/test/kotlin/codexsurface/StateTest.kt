package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.async
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.launch
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertSame
import kotlin.test.assertTrue

/** Waits until it has caught up with [conversation], which must then have the same fields. */
suspend fun StateFlow<Snapshot>.assertReaches(conversation: Conversation) {
    first { it.conversationFields() == conversation.getSnapshot().conversationFields() }
}

class StateTest {
    @Test
    fun `the state shows text as it streams and leaves other messages alone`() = onCodex { lab, _, conversation ->
        val state = conversation.state(this)
        conversation.run("scenario:text")
        state.assertReaches(conversation)
        val before = state.value

        conversation.sendMessage("scenario:hold:state")
        val midway = state.first { it.messages.last().text == "Working" }
        assertTrue(midway.busy)
        assertEquals(MessageStatus.STREAMING, midway.messages.last().status)
        lab.release("state")
        val after = state.first { !it.busy }

        assertEquals("Working finished.", after.messages.last().text)
        assertEquals("Working", midway.messages.last().text)
        before.messages.zip(after.messages) { old, new -> assertSame(old, new) }
    }

    @Test
    fun `the state and a replica follow tools, approvals and a rollback`() = onCodex { _, surface, conversation ->
        val replica = ConversationReplica(conversation.getSnapshot())
        conversation.onEvent { replica.apply(CodexJson.decodeFromString(CodexJson.encodeToString(it))) }
        val views = listOf(conversation.state(this), replica.state)
        val list = surface.state(this)

        val turns = listOf("reasoning", "shell", "patch", "update-plan").map { scenario ->
            conversation.run("scenario:$scenario").also { views.forEach { it.assertReaches(conversation) } }
        }
        val run = async { conversation.run("scenario:approval", TurnOptions(requests = RequestPolicy.HOST)) }
        val approval = views.first().first { it.approvals.isNotEmpty() }.approvals.single()
        conversation.resolveApproval(approval.id, ApprovalDecision.DENY)
        run.await()

        conversation.deleteTurn(turns[1].turnId)
        views.forEach { it.assertReaches(conversation) }
        assertEquals(listOf(turns[0].turnId), views.first().value.turnIds)
        conversation.rename("Followed")
        list.first { it.conversations.single().title == "Followed" }
    }

    @Test
    fun `the state follows paging and stops with its scope`() = onFake { surface, _ ->
        val conversation = surface.conversation("history-60")
        val job = Job()
        val state = conversation.state(CoroutineScope(job))
        conversation.load()
        assertTrue(state.first { it.turns.isNotEmpty() }.historyState.hasOlder)
        while (conversation.loadOlderHistory().hasOlder) continue
        state.assertReaches(conversation)
        assertEquals(120, state.value.messages.size)
        assertFalse(state.value.historyState.hasOlder)

        job.cancelAndJoin()
        conversation.run("unseen")
        assertEquals(120, state.value.messages.size)
    }

    @Test
    fun `a batch that cannot be read is reported, and the state starts again from a snapshot`() =
        onFake { _, conversation ->
            val errors = mailbox<Throwable>()
            var reads = 0
            val feed = StateFeed({ errors.trySend(it) }) {
                val cursor = conversation.open("changes")
                object : Feed<Batch> by cursor {
                    override suspend fun next() = cursor.next().also { check(++reads != 2) { "unreadable" } }
                }
            }
            var state = feed.next()
            launch { feed.drain { state = it } }
            for (prompt in listOf("one", "two")) {
                conversation.run(prompt)
                feed.caughtUp()
                assertEquals(conversation.getSnapshot().messages, state?.messages)
            }
            assertEquals("unreadable", errors.receive().message)
        }

    @Test
    fun `a text knows the text that it grew from`() {
        val start = GrowingText("a") + "b"
        for (joined in listOf(start + "cd", GrowingText("abcd"))) {
            assertTrue(joined.isJoinOf(start, "cd"))
            assertFalse(joined.isJoinOf(start, "cx"))
            assertFalse(joined.isJoinOf(start, "c"))
            assertFalse(joined.isJoinOf(GrowingText("a") + "x", "cd"))
        }
    }

    @Test
    fun `texts that grow from the same text stay apart`() {
        val start = GrowingText("a") + "b"
        val (one, other) = start + "c" to start + "d"
        assertEquals(listOf("abce", "abdf", "abc", "ab"), listOf(one + "e", other + "f", one, start).map { "$it" })
        assertEquals(TextPart("abc"), TextPart(one))
        assertEquals(TextPart("abc").hashCode(), TextPart(one).hashCode())
    }
}
