@file:UseSerializers(InstantSerializer::class)

package codexsurface

import kotlinx.serialization.Serializable
import kotlinx.serialization.Transient
import kotlinx.serialization.UseSerializers
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.int
import java.nio.ByteBuffer
import java.time.Instant

private const val ROW = 4

/** One delivery of a cursor. Deltas travel as columns, which cost far less to read than a JSON object for each. */
@Serializable
internal class Batch(
    val snapshot: Snapshot? = null,
    val changes: List<Change> = emptyList(),
    val seq: Long? = null,
    val notifications: List<ServerNotification> = emptyList(),
    private val rows: LongArray = LongArray(0),
    private val events: List<CodexEvent> = emptyList(),
    private val tools: List<List<JsonPrimitive>> = emptyList(),
    private val held: IntArray = IntArray(0),
    private val release: List<String> = emptyList(),
    private val heads: List<Head> = emptyList(),
    private val times: List<Instant> = emptyList(),
    private val texts: List<String> = emptyList(),
) {
    /** The texts of [tools], which follow the JSON in a delivery. */
    @Transient
    private var output = ByteBuffer.allocate(0)

    @Serializable
    class Head(
        val conversationId: String,
        val turnId: String,
        val messageId: String,
        val itemId: String,
        val phase: Phase? = null,
    )

    /** The events, made whole from the cursor's [values] and its [lastTool]. */
    fun events(values: HeldValues, lastTool: LastTool): List<CodexEvent> {
        val events = events.toMutableList()
        for ((place, step, number) in tools) {
            val event = events[place.int]
            events[place.int] = when (step.content) {
                "use" -> lastTool.use(event, number.int)
                "note" -> lastTool.note(event as ToolCompletedEvent)
                "share" -> lastTool.share(event as MessageUpdatedEvent, number.int)
                else -> lastTool.add(event, takeOutput(number.int), continues = step.content == "append")
            }
        }
        for (place in held) events[place] = values.whole(events[place])
        release.forEach(values::release)
        // Each row is a head, a time, `seq` and `prevSeq`; a negative head stands for the next entry of `events`.
        var wholes = 0
        return List(rows.size / ROW) { index ->
            val row = index * ROW
            if (rows[row] < 0) events[wholes++] else delta(row, texts[index - wholes])
        }
    }

    private fun takeOutput(bytes: Int): String =
        String(output.array(), output.position(), bytes).also { output.position(output.position() + bytes) }

    private fun delta(row: Int, text: String): MessageDeltaEvent {
        val head = heads[rows[row].toInt()]
        return MessageDeltaEvent(
            seq = rows[row + 2],
            occurredAt = times[rows[row + 1].toInt()],
            origin = Origin.NOTIFICATION,
            conversationId = head.conversationId,
            turnId = head.turnId,
            prevSeq = rows[row + 3],
            payload = MessageDelta(head.messageId, head.itemId, text, head.phase),
        )
    }

    companion object {
        fun read(delivered: ByteArray): Batch {
            val end = delivered.indexOf('\n'.code.toByte()).takeIf { it >= 0 } ?: delivered.size
            val batch = CodexJson.decodeFromString<Batch>(String(delivered, 0, end))
            batch.output = ByteBuffer.wrap(delivered).position(minOf(end + 1, delivered.size))
            return batch
        }
    }
}
