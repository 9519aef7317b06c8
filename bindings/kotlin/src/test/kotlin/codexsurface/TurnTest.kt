package codexsurface

import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.launch
import kotlinx.serialization.Serializable
import java.io.File
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertIs
import kotlin.test.assertNotEquals
import kotlin.test.assertNotNull
import kotlin.test.assertNull
import kotlin.test.assertTrue

class TurnTest {
    @Test
    fun `a turn arrives as ordered, typed events`() = onCodex { _, surface, conversation ->
        val recorded = surface.record()
        val result = conversation.run("scenario:text")
        val events = buildList { while (lastOrNull() !is TurnCompletedEvent) add(recorded.receive()) }

        assertEquals(events.indices.map { events.first().seq + it }, events.map { it.seq })
        val types = events.map { it.type }.filter { it.startsWith("turn.") || it.startsWith("message.") }
        assertEquals("message.appended", types.first())
        assertEquals(
            listOf("turn.started") + List(4) { "message.delta" } + "turn.completed",
            types - setOf("message.appended", "message.updated"),
        )
        val prompt = events.filterIsInstance<MessageAppendedEvent>().first().payload.message
        val accepted = events.filterIsInstance<MessageUpdatedEvent>().first { it.payload.message.id == prompt.id }
        assertNull(prompt.turnId)
        assertEquals(result.turnId, accepted.payload.message.turnId)
        val answer = events.filterIsInstance<MessageDeltaEvent>().filter { it.payload.phase == Phase.FINAL_ANSWER }
        assertEquals("Hello, wörld 🌍", answer.joinToString("") { it.payload.delta })
        assertEquals("Hello, wörld 🌍", result.text)
        assertEquals(setOf(result.turnId), answer.map { it.turnId }.toSet())
        val own = events.filterIsInstance<ConversationEvent>()
        assertEquals(own.dropLast(1).map { it.seq }, own.drop(1).map { it.prevSeq })
    }

    @Test
    fun `a stream holds one turn and a handle names one conversation`() = onCodex { _, surface, conversation ->
        val events = conversation.stream("scenario:stream:50").toList()
        val text = events.filterIsInstance<MessageDeltaEvent>().joinToString("") { it.payload.delta }
        assertEquals((0..49).joinToString("") { "$it " }, text)
        assertEquals(TurnStatus.COMPLETED, assertIs<TurnCompletedEvent>(events.last()).payload.status)
        assertEquals(conversation, surface.conversation(" ${conversation.id} "))

        val fork = conversation.fork()
        assertNotEquals(conversation, fork)
        assertEquals(listOf("scenario:stream:50"), fork.readPromptHistory().prompts)
        surface.forgetConversation(fork.id)
        assertEquals(emptyList(), fork.getSnapshot().messages)
    }

    @Test
    fun `cancelling, leaving early and timing out each interrupt the turn`() = onCodex { _, _, conversation ->
        val events = conversation.record()
        suspend fun assertInterrupted() =
            assertEquals(TurnStatus.INTERRUPTED, events.next<TurnCompletedEvent>().payload.status)

        val run = launch { conversation.run("scenario:hold:run") }
        events.next<MessageDeltaEvent>()
        run.cancelAndJoin()
        assertInterrupted()

        conversation.stream("scenario:hold:stream").first { it is MessageDeltaEvent }
        assertInterrupted()

        assertCode(ErrorCode.TIMEOUT) { conversation.run("scenario:hold:slow", TurnOptions(timeoutMs = 200)) }
        assertEquals("OK.", conversation.run("again").text)
    }

    @Test
    fun `cancelling returns though the server is silent`() {
        val transport = StdioTransport(command = kit, shutdownTimeoutMs = 100)
        onFake(fakeOptions().copy(transport = transport)) { _, conversation ->
            val events = conversation.record()
            val run = launch { conversation.run("mute") }
            events.next<TurnStartedEvent>()
            run.cancelAndJoin()
            assertTrue(conversation.getSnapshot().busy)
        }
    }

    @Serializable
    data class Answer(val answer: Int)

    @Test
    fun `structured output is read into a class`() = onCodex { lab, _, conversation ->
        val options = TurnOptions(outputSchema = jsonSchema<Answer>())
        assertEquals(Answer(42), conversation.run("scenario:json", options).outputAs<Answer>())
        assertContains(lab.modelRequests(), """"answer":{"type":"integer"}""")

        val other = conversation.run("""scenario:json:{"reply":1}""", options)
        assertContains(assertCode(ErrorCode.INVALID_OUTPUT) { other.outputAs<Answer>() }.message, "'answer'")
        assertCode(ErrorCode.INVALID_OUTPUT) { conversation.run("no schema").outputAs<Answer>() }
    }

    @Test
    fun `a literal prompt is no command, and an image needs no words`() = onCodex { lab, _, conversation ->
        assertEquals("OK.", conversation.run("/goal x", TurnOptions(literal = true)).text)
        conversation.stream("/goal y", TurnOptions(literal = true)).collect()
        assertNull(conversation.getSnapshot().goal)
        listOf("/goal x", "/goal y").forEach { assertContains(lab.modelRequests(), it) }

        val image = Attachment(AttachmentKind.IMAGE, File(lab.place.workspace, "pixel.png").path)
        assertEquals(TurnStatus.COMPLETED, conversation.run("", TurnOptions(listOf(image))).status)
        assertContains(lab.modelRequests(), "data:image/png;base64,")
    }

    @Test
    fun `failures carry their code`() = onCodex { _, surface, conversation ->
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.sendMessage("  ") }
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.stream("").collect() }
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.run("half of ${"🌍".take(1)}") }
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.run("hi", TurnOptions(timeoutMs = -1)) }
        assertCode(ErrorCode.INVALID_ARGUMENT) { surface.conversation(" ") }
        assertCode(ErrorCode.NOT_FOUND) { conversation.resolveApproval("none", ApprovalDecision.DENY) }
        assertEquals(emptyList(), conversation.getSnapshot().messages)

        assertNotNull(assertCode(ErrorCode.REJECTED) { surface.request("no/such/method") }.rpcCode)
        val failed = assertCode(ErrorCode.TURN_FAILED) { conversation.run("scenario:failed") }
        assertContains(assertNotNull(failed.turnError).message, "Scripted failure")
        assertEquals(conversation.getSnapshot().turnIds.single(), failed.turnId)
    }

    @Test
    fun `many calls at once all settle`() = onFake { surface, conversation ->
        val summaries = List(500) { async { surface.readConversationSummary(conversation.id) } }.awaitAll()
        assertEquals(List(500) { conversation.id }, summaries.map { it.id })
    }
}
