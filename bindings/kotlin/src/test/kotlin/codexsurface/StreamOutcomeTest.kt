package codexsurface

import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.last
import kotlinx.serialization.Serializable
import java.io.File
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertTrue

class StreamOutcomeTest {
    @Serializable
    data class Answer(val answer: Int)

    @Serializable
    class Empty

    @Test
    fun `a stream starts, is answered and ends with no event read`() = onCodex { lab, _, conversation ->
        conversation.startStream("scenario:approval", onApproval = { ApprovalAnswer(ApprovalDecision.APPROVE) }).use {
            assertEquals(it.turnId, it.result().turnId)
            assertTrue(File(lab.place.workspace, "approved.txt").exists())
            assertEquals(it.turnId, it.events.last().turnId)
        }
        assertEquals(Answer(42), conversation.startTypedStream<Answer>("scenario:json").use { it.result().output })

        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.startStream(" ") }
        val left = conversation.startStream("scenario:hold:never").apply { close() }
        val cancelled = assertCode(ErrorCode.CANCELLED) { left.result() }
        assertEquals(left.turnId, cancelled.messages?.first()?.turnId)
        assertEquals(0L, cancelled.totalUsage?.totalTokens)
    }

    @Test
    fun `a conversation has its own tools, with a time limit`() = onCodex { _, surface, _ ->
        fun who(user: String) = Tool.typed("who", "Names the user") { _: Empty, _ -> user }
        val slow = Tool.typed<Empty, String>("slow", "Waits", timeoutMs = 1000) { _, _ -> awaitCancellation() }
        val ann = surface.startConversation(tools = listOf(who("Ann"), slow))
        val bob = surface.startConversation(tools = listOf(who("Bob")))
        assertEquals(listOf("Ann", "Bob"), listOf(ann, bob).map { it.run("scenario:tool:who").text })
        assertContains(ann.run("scenario:tool:slow").text, "within 1000 ms")
        ann.load(tools = listOf(who("Ann again")))
        assertEquals("Ann again", ann.run("scenario:tool:who").text)
    }
}
