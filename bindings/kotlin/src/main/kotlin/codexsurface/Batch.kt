@file:UseSerializers(InstantSerializer::class)

package codexsurface

import kotlinx.serialization.Serializable
import kotlinx.serialization.Transient
import kotlinx.serialization.UseSerializers
import java.time.Instant

private const val ROW = 4

/** The head that stands for the first of `turns`. The others count down from it. */
private const val FIRST_TURN = -2

/** One delivery of a cursor. Deltas travel as columns, which cost far less to read than a JSON object for each. */
@Serializable
internal class Batch(
    val snapshot: Snapshot? = null,
    private val changes: List<Change> = emptyList(),
    val seq: Long? = null,
    val notifications: List<ServerNotification> = emptyList(),
    private val rows: LongArray = LongArray(0),
    private val events: List<ListedEvent> = emptyList(),
    private val tools: List<ToolStep> = emptyList(),
    private val held: IntArray = IntArray(0),
    private val release: List<String> = emptyList(),
    private val heads: List<Head> = emptyList(),
    private val turns: List<List<String>> = emptyList(),
    private val times: List<Instant> = emptyList(),
    private val texts: List<String> = emptyList(),
) {
    /** The texts of [tools], which follow the JSON in a delivery. */
    @Transient
    private var output = emptyList<String>()

    @Serializable
    class Head(
        val conversationId: String,
        val turnId: String,
        val messageId: String,
        val itemId: String,
        val phase: Phase? = null,
    )

    /** The changes, with the texts that crossed apart from them. */
    fun changes(): List<Change> = changes.toMutableList().also {
        for ((step, text) in tools.zip(output)) it[step.place] = it[step.place].extend(text)
    }

    /** The events, made whole from the cursor's [values] and its [lastTool]. */
    fun events(values: HeldValues, lastTool: LastTool): List<CodexEvent> {
        val events = listedEvents()
        val output = output.iterator()
        for ((place, step, number) in tools) {
            val event = events[place]
            events[place] = when (step) {
                "use" -> lastTool.use(event, number)
                "note" -> lastTool.note(event as ToolCompletedEvent)
                "share" -> lastTool.share(event as MessageUpdatedEvent, number)
                else -> lastTool.add(event, output.next(), continues = step == "append")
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

    private fun listedEvents(): MutableList<CodexEvent> {
        val made = ArrayList<CodexEvent>(events.size)
        for (row in rows.indices step ROW) {
            if (rows[row] >= 0) continue
            val event = events[made.size]
            if (rows[row] <= FIRST_TURN) event.complete(row)
            made += event.toEvent()
        }
        return made
    }

    private fun ListedEvent.complete(row: Int) {
        val (conversation, turn) = turns[(FIRST_TURN - rows[row]).toInt()]
        seq = rows[row + 2]
        occurredAt = times[rows[row + 1].toInt()]
        origin = Origin.NOTIFICATION
        conversationId = conversation
        turnId = turn
        prevSeq = rows[row + 3]
    }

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
        /** Reads the first [size] of [bytes], and keeps none of them. */
        fun read(bytes: ByteArray, size: Int): Batch {
            var end = 0
            while (end < size && bytes[end] != '\n'.code.toByte()) end++
            val batch = CodexJson.decodeFromString<Batch>(String(bytes, 0, end))
            var start = end + 1
            batch.output = batch.tools.mapNotNull { (_, step, length) ->
                if (step != "keep" && step != "append") return@mapNotNull null
                String(bytes, start, length).also { start += length }
            }
            return batch
        }
    }
}
