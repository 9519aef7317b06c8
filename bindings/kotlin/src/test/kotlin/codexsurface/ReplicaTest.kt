package codexsurface

import kotlinx.serialization.json.encodeToJsonElement
import java.time.Instant
import kotlin.random.Random
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertIs
import kotlin.test.assertTrue

class ReplicaTest {
    /** A replica with a running turn, and the means to make that turn's next events. */
    private class Script(val replica: ConversationReplica) {
        private val id = replica.conversationId
        private val seq get() = replica.getSnapshot().seq
        private val at = Instant.EPOCH
        private val origin = Origin.NOTIFICATION
        private val message = Message("m", null, Role.ASSISTANT, MessageStatus.STREAMING, emptyList(), turnId = "turn")

        fun delta(text: String, after: Long = seq, item: String = "item", phase: Phase? = null) =
            MessageDeltaEvent(after + 1, at, origin, id, "turn", after, MessageDelta("m", item, text, phase))

        fun update(vararg parts: Part, after: Long = seq): MessageUpdatedEvent {
            val payload = MessageUpdated(message.copy(parts = parts.toList()))
            return MessageUpdatedEvent(after + 1, at, origin, id, "turn", after, payload)
        }

        fun plan(delta: String, markdown: String) =
            PlanDeltaEvent(seq + 1, at, origin, id, "turn", seq, PlanDelta("plan", delta, markdown))

        val parts: List<Part> get() = replica.getSnapshot().messages.last().parts
    }

    private fun scripted(body: Script.() -> Unit) = onFake { _, conversation ->
        ConversationReplica(conversation.getSnapshot()).use { Script(it).body() }
    }

    @Test
    fun `whole, compact and decoded events give the same states, in any batches`() = onFake { surface, conversation ->
        val start = conversation.getSnapshot()
        val (wholeLog, compactLog) = Log<ConversationEvent>(conversation::onEvent) to conversation.compactLog()
        playEveryShape(surface, conversation)
        val (whole, compact) = wholeLog.all() to compactLog.all().events()
        val decoded = whole.map { CodexJson.decodeFromString<CodexEvent>(CodexJson.encodeToString<CodexEvent>(it)) }
        val end = conversation.getSnapshot()

        for ((events, size) in listOf(whole, compact, decoded).flatMap { listOf(it to 1, it to 7, it to it.size) }) {
            ConversationReplica(start).use { replica ->
                val changes = events.chunked(size).flatMap { batch ->
                    replica.applyAll(batch).also { assertEquals(emptyList(), replica.applyAll(batch)) }
                }
                assertEquals(end.messages, replica.getSnapshot().messages)
                assertEquals(end.messages, changes.fold(start, Snapshot::after).messages)
                assertTrue(changes.filterIsInstance<MessageReplaced>().all { it.kept == null })
                assertTrue(changes.filterIsInstance<PartSet>().all { it.keepsBody == null })
                assertEquals(
                    whole.filterIsInstance<ConversationQueueChangedEvent>()
                        .map { FieldSet("queuedPrompts", CodexJson.encodeToJsonElement(it.payload.queuedPrompts)) },
                    changes.filter { it is FieldSet && it.field == "queuedPrompts" },
                )
            }
        }
    }

    @Test
    fun `what crosses to the reducer grows with the events and not with their values`() =
        onFake { surface, conversation ->
            val replica = ConversationReplica(conversation.getSnapshot())
            val log = Log<ConversationEvent>(conversation::onEvent)
            playEveryShape(surface, conversation)
            val shortener = Shortener()
            val crossed = log.all().mapNotNull { event ->
                val short = shortener.shorten(event, replica.getSnapshot())
                shortener.applied(listOf(event), replica.apply(event), replica.getSnapshot())
                short.takeIf { shortener.concerns(event) }
            }
            assertTrue(crossed.filterIsInstance<MessageUpdatedEvent>().maxOf { it.payload.message.parts.size } <= 2)
            assertEquals(1, crossed.count { it is PlanDeltaEvent && it.payload.markdown.isNotEmpty() })
            assertEquals(
                5,
                crossed.filterIsInstance<ConversationQueueChangedEvent>()
                    .flatMap { it.payload.queuedPrompts }.count { it.text.startsWith("queued") },
            )
        }

    @Test
    fun `deltas that the replica joins itself reach the reducer before the next other event`() = scripted {
        replica.apply(delta("a"))
        val long = "🌍".repeat(40_000)
        for (text in listOf("b", "", long, "c")) {
            assertEquals(listOf(TextAppended(0, 0, text)), replica.apply(delta(text)))
        }
        val next = delta("d")
        assertEquals(listOf(TextAppended(0, 0, "de")), replica.applyAll(listOf(next, delta("e", after = next.seq))))
        assertEquals(emptyList(), replica.apply(next))
        replica.apply(delta("f"))
        replica.apply(delta("g"))

        // The reducer reports this part whole, with the text that it has.
        replica.apply(delta("h", phase = Phase.FINAL_ANSWER))
        replica.apply(delta("other", item = "next"))
        assertEquals(listOf(TextPart("ab${long}cdefgh", "item", Phase.FINAL_ANSWER), TextPart("other", "next")), parts)
    }

    @Test
    fun `a bad delta among good ones fails its own call and changes nothing`() = scripted {
        val bad = listOf(
            ErrorCode.INVALID_ARGUMENT to { delta("🌍".take(1)) },
            ErrorCode.INVALID_ARGUMENT to { delta("x").copy(conversationId = "another") },
            ErrorCode.SEQUENCE_GAP to { delta("x", after = replica.getSnapshot().seq + 1) },
        )
        for ((code, event) in bad) {
            repeat(2) { replica.apply(delta("a")) }
            assertCode(code) { replica.apply(event()) }
        }
        replica.apply(delta("b", phase = Phase.COMMENTARY))
        assertEquals(listOf(TextPart("aaaaaab", "item", Phase.COMMENTARY)), parts)
    }

    @Test
    fun `a batch that fails late applies nothing`() = scripted {
        repeat(2) { replica.apply(delta("a")) }
        val before = replica.getSnapshot()
        val first = update(TextPart("lost", "item"))
        assertCode(ErrorCode.SEQUENCE_GAP) { replica.applyAll(listOf(first, update(after = first.seq + 1))) }
        assertEquals(before, replica.getSnapshot())
        replica.apply(delta("b", phase = Phase.COMMENTARY))
        assertEquals(listOf(TextPart("aab", "item", Phase.COMMENTARY)), parts)
    }

    @Test
    fun `a whole event wins over what the replica has, though it repeats the last one's values`() = scripted {
        val part = TextPart("a", "item")
        repeat(2) { replica.apply(update(part)) }
        replica.apply(delta("b"))
        replica.apply(update(part))
        assertEquals(listOf(part), parts)

        replica.apply(plan("one", "one"))
        replica.apply(plan(" two", "ONE two"))
        assertEquals("ONE two", assertIs<ToolPart>(parts.last()).body)
        replica.apply(update(assertIs<ToolPart>(parts.last()).copy(body = "edited")))
        replica.apply(plan(" three", "ONE two three"))
        assertEquals("ONE two three", assertIs<ToolPart>(parts.last()).body)
    }

    @Test
    fun `any list is restored from the runs that are found in it`() {
        val random = Random(12)
        val matcher = ListMatcher<String>()
        var earlier = emptyList<String>()
        repeat(500) { round ->
            val gone = earlier.filter { random.nextInt(400) == 0 }.toSet()
            val edited = (earlier - gone).map { if (random.nextInt(400) == 0) "$it+" else it }
            val added = List(random.nextInt(20)) { "$round.$it" }
            val (kept, others) = matcher.match(edited + added, earlier, gone::contains)
            assertEquals(edited - earlier.toSet() + added, others)
            val before = earlier.toList()
            val restored = restore(earlier, kept, others)
            assertEquals(edited + added, restored)
            assertEquals(before, earlier)
            earlier = restored
        }
        assertTrue(earlier.size > 1024)
        val inserted = restore(listOf("a", "b"), listOf(KeptRun(1, 0, 1), KeptRun(3, 1, 1)), listOf("x", "y", "z"))
        assertEquals(listOf("x", "a", "y", "b", "z"), inserted)
    }
}
