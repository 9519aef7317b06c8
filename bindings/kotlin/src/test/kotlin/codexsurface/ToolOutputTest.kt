package codexsurface

import codexsurface.internal.ffi.NativeReplica
import com.sun.management.ThreadMXBean
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.jsonObject
import java.lang.management.ManagementFactory
import java.time.Instant
import kotlin.random.Random
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertNotEquals
import kotlin.test.assertSame
import kotlin.test.assertTrue

/** A tool's output stays in the strings that it came in, from the port to a replica. */
class ToolOutputTest {
    /** Makes a conversation's events in order. */
    private class Events(val start: Snapshot) {
        private val id = checkNotNull(start.activeConversationId)
        private val at = Instant.EPOCH
        private val origin = Origin.NOTIFICATION
        private var seq = start.seq

        fun part(item: String, status: ToolStatus, body: String?) = ToolPart(item, "ls", status = status, body = body)

        fun started(item: String, input: String? = null): ToolStartedEvent {
            val part = part(item, ToolStatus.RUNNING, null).copy(input = input?.let(::JsonPrimitive))
            return ToolStartedEvent(++seq, at, origin, id, "t", seq - 1, ToolStarted("m", part))
        }

        fun message(status: MessageStatus, parts: List<Part>): MessageUpdatedEvent {
            val message = Message("m", null, Role.ASSISTANT, status, parts, turnId = "t")
            return MessageUpdatedEvent(++seq, at, origin, id, "t", seq - 1, MessageUpdated(message))
        }

        fun updated(update: ToolPartUpdate) =
            ToolUpdatedEvent(++seq, at, origin, id, "t", seq - 1, ToolUpdated("m", update))

        fun output(item: String, text: String) = updated(ToolPartUpdate(item, bodyDelta = text))

        fun completed(item: String, body: String?): ToolCompletedEvent {
            val payload = ToolCompleted("m", part(item, ToolStatus.COMPLETED, body))
            return ToolCompletedEvent(++seq, at, origin, id, "t", seq - 1, payload)
        }

        fun delta(text: String) =
            MessageDeltaEvent(++seq, at, origin, id, "t", seq - 1, MessageDelta("m", "text", text))
    }

    private fun Snapshot.body(item: String) =
        messages.flatMap { it.parts }.filterIsInstance<ToolPart>().find { it.id == item }?.body

    private fun allocatedBy(work: () -> Unit): Long {
        val threads = ManagementFactory.getThreadMXBean() as ThreadMXBean
        val before = threads.currentThreadAllocatedBytes
        work()
        return threads.currentThreadAllocatedBytes - before
    }

    @Test
    fun `a replica ends where the plain reducer does, for any tool events in any batches`() = onFake { _, chat ->
        val texts = listOf("", "a", "é".repeat(300), "line\n".repeat(100), "a" + "🌍".repeat(20_000))
        repeat(40) { seed ->
            val (random, events) = Random(seed) to Events(chat.getSnapshot())
            val plain = NativeReplica(CodexJson.encodeToString(events.start))
            val replica = ConversationReplica(events.start)
            var fromChanges = events.start
            var last = emptyList<CodexEvent>()
            repeat(12) {
                val item = listOf("a", "a", "b").random(random)
                val batch = List<CodexEvent>(random.nextInt(1, 4)) {
                    val text = texts.random(random)
                    val parts = replica.getSnapshot().messages.flatMap { it.parts }.filter { random.nextInt(4) > 0 }
                    val fallback = events.part(item, ToolStatus.RUNNING, null)
                    when (random.nextInt(12)) {
                        0 -> events.started(item, input = text.ifEmpty { null })
                        1 -> events.completed(item, replica.getSnapshot().body(item))
                        2 -> events.completed(item, text)
                        3 -> events.updated(ToolPartUpdate(item, title = "$seed", bodyDelta = text))
                        4 -> events.delta(text)
                        5 -> events.updated(ToolPartUpdate(item, bodyDelta = text, fallbackToolPart = fallback))
                        6 -> events.message(MessageStatus.entries.random(random), parts)
                        7 -> events.message(MessageStatus.STREAMING, parts + TextPart(text))
                        else -> events.output(item, text)
                    }
                }
                val given = last.takeLast(random.nextInt(2)) + batch
                last = batch
                plain.applyAll(CodexJson.encodeToString(given))
                fromChanges = replica.applyAll(given).fold(fromChanges, Snapshot::after)
                val expected = CodexJson.decodeFromString<Snapshot>(plain.snapshot())
                assertEquals(expected, replica.getSnapshot(), "seed $seed")
                assertEquals(expected.messages, fromChanges.messages, "seed $seed")
            }
            plain.close()
            replica.close()
        }
    }

    @Test
    fun `output that is not Unicode, or follows a gap, fails its own call`() = onFake { _, chat ->
        val events = Events(chat.getSnapshot())
        ConversationReplica(events.start).use { replica ->
            replica.apply(events.started("a"))
            for (text in listOf("one", "two")) {
                val good = events.output("a", text)
                assertCode(ErrorCode.INVALID_ARGUMENT) { replica.apply(good.withOutput("🌍".take(1))) }
                assertCode(ErrorCode.SEQUENCE_GAP) { replica.apply(good.copy(seq = good.seq + 1, prevSeq = good.seq)) }
                replica.apply(good)
            }
            replica.apply(events.updated(ToolPartUpdate("a", bodyAppend = "three")))
            assertEquals("onetwo\nthree", replica.getSnapshot().body("a"))
        }
    }

    @Test
    fun `events and changes cross whole at any length around the buffer's`() = onFake { _, chat ->
        val events = Events(chat.getSnapshot())
        ConversationReplica(events.start).use { replica ->
            for ((letter, count) in listOf("x" to 65_536, "é" to 32_768, "🌍" to 16_384)) {
                for (text in (count - 400..count).map(letter::repeat)) {
                    replica.apply(events.message(MessageStatus.STREAMING, emptyList()))
                    val started = events.started("a", input = text)
                    val part = started.payload.toolPart
                    assertEquals(listOf(PartSet(0, 0, part)), replica.apply(started))
                    val renamed = events.updated(ToolPartUpdate("a", title = "new"))
                    assertEquals(listOf(PartSet(0, 0, part.copy(title = "new"))), replica.apply(renamed))
                }
            }
        }
    }

    @Test
    fun `a replica keeps the very parts that its events gave`() = onFake { _, chat ->
        val events = Events(chat.getSnapshot())
        ConversationReplica(events.start).use { replica ->
            replica.apply(events.message(MessageStatus.STREAMING, emptyList()))
            val (started, text) = events.started("a") to TextPart("done")
            replica.apply(started)
            replica.apply(events.message(MessageStatus.STREAMING, listOf(started.payload.toolPart, text)))
            val (first, second) = replica.getSnapshot().messages.single().parts
            assertSame(started.payload.toolPart, first)
            assertSame(text, second)
        }
    }

    @Test
    fun `a host's own events give what their JSON does, with a finer time or wrapped as unknown`() = onFake { _, chat ->
        val events = Events(chat.getSnapshot())
        val first = events.message(MessageStatus.STREAMING, emptyList())
        val timed = events.message(MessageStatus.STREAMING, listOf(TextPart("a"))).run {
            copy(payload = MessageUpdated(payload.message.copy(createdAt = Instant.ofEpochSecond(1, 123_456_789))))
        }
        val tool = listOf(events.started("a"), events.output("a", "b"), events.completed("a", "c"))
        val given = listOf(first, timed) + tool + events.delta("d")
        val wrapped = given.map {
            val json = CodexJson.encodeToJsonElement(CodexEvent.serializer(), it).jsonObject
            UnknownEvent(it.seq, it.occurredAt, it.origin, it.type, json)
        }
        val expected = ConversationReplica(events.start).use { it.also { it.applyAll(wrapped) }.getSnapshot() }
        assertEquals(Instant.ofEpochMilli(1123), expected.messages.single().createdAt)
        for (each in listOf(given, wrapped)) {
            ConversationReplica(events.start).use { replica ->
                each.forEach(replica::apply)
                assertEquals(expected, replica.getSnapshot())
            }
        }
    }

    @Test
    fun `a replica makes no copy of output`() = onFake { _, chat ->
        val (events, piece) = Events(chat.getSnapshot()) to "x".repeat(10_000)
        val whole = (1..100).fold(GrowingText("")) { text, _ -> text + piece }
        val (first, second) = listOf("a", "b").map { item ->
            listOf(events.started(item)) + List(100) { events.output(item, piece) } +
                events.completed(item, null).withBody(whole)
        }
        ConversationReplica(events.start).use { replica ->
            first.forEach(replica::apply)
            val allocated = allocatedBy { second.forEach(replica::apply) }
            assertTrue(allocated < 500_000, "$allocated bytes for a million of output")
            assertEquals(piece.repeat(100), replica.getSnapshot().body("b"))
            assertSame("$whole", replica.getSnapshot().body("b"))
        }
    }

    @Test
    fun `a text of many pieces reads the same at each length, and is joined once`() {
        val pieces = List(20_000) { "$it,".repeat(it % 3) }
        val texts = pieces.runningFold(GrowingText(""), GrowingText::plus)
        for (count in listOf(20_000, 7, 12_345, 0)) {
            assertEquals(pieces.take(count).joinToString(""), "${texts[count]}")
            assertSame(texts[count].toString(), texts[count].toString())
        }
        val long = "a".repeat(1000)
        assertEquals(GrowingText(long) + "bc", GrowingText(long) + "b" + "c")
        assertNotEquals(GrowingText(long) + "b" + "c", GrowingText(long) + "x" + "c")
        assertNotEquals(GrowingText(long + "a") + "c", GrowingText(long + "b") + "c")
    }
}
