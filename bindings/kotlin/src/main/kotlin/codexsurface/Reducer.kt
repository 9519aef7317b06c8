package codexsurface

import codexsurface.internal.ffi.NativeReplica
import kotlinx.serialization.Serializable

/** Deltas that wait are handed over when they reach this many characters. */
private const val MOST_WAITING = 1 shl 16

/**
 * A replica's end of the core's reducer. Once the reducer has said that further deltas of a text would only be joined
 * to one part, this reports them itself, and hands them over as one.
 */
internal class Reducer(snapshot: Snapshot) : AutoCloseable {
    @Serializable
    class Applied(
        val seq: Long,
        val streamId: String? = null,
        val changes: List<Change> = emptyList(),
        val appends: Place? = null,
    )

    @Serializable
    class Place(val index: Long, val partIndex: Long)

    /** The text that grows, with the last delta that the core has seen. */
    private class OpenText(var handed: MessageDeltaEvent, val place: Place, val streamId: String?) {
        val waiting = StringBuilder()
        var seq = handed.seq

        fun isContinuedBy(event: MessageDeltaEvent, after: Long): Boolean = event.prevSeq == after &&
            event.seq > after &&
            event.conversationId == handed.conversationId &&
            event.turnId == handed.turnId &&
            event.payload.messageId == handed.payload.messageId &&
            event.payload.itemId == handed.payload.itemId &&
            event.payload.phase == handed.payload.phase &&
            isUnicode(event.payload.delta)
    }

    private val core = native { NativeReplica(CodexJson.encodeToString(snapshot)) }
    private var open: OpenText? = null

    val conversationId: String = core.conversationId()

    fun apply(events: List<CodexEvent>): Applied {
        open?.let { join(it, events) }?.let { return it }
        open?.let(::handOver)
        open = null
        val applied = CodexJson.decodeFromString<Applied>(reduce(events))
        open = applied.appends?.let { OpenText(events.last() as MessageDeltaEvent, it, applied.streamId) }
        return applied
    }

    /** The state as the core has it, which drops a snapshot's repeated messages. Its changes name places in this. */
    fun read(): Snapshot = CodexJson.decodeFromString(core.snapshot())

    fun replace(snapshot: Snapshot) {
        native { core.replace(CodexJson.encodeToString(snapshot)) }
        open = null
    }

    override fun close() = core.close()

    /** What [events] do if all of them continue the text, or else null. */
    private fun join(text: OpenText, events: List<CodexEvent>): Applied? {
        var seq = text.seq
        for (event in events) {
            if (event !is MessageDeltaEvent || !text.isContinuedBy(event, seq)) return null
            seq = event.seq
        }
        if (seq == text.seq) return null
        if (text.waiting.length >= MOST_WAITING) handOver(text)
        val added = events.singleOrNull()?.let(::deltaOf) ?: events.joinToString("", transform = ::deltaOf)
        text.waiting.append(added)
        text.seq = seq
        return Applied(seq, text.streamId, listOf(TextAppended(text.place.index, text.place.partIndex, added)))
    }

    private fun handOver(text: OpenText) {
        val last = text.handed
        if (text.seq == last.seq) return
        val payload = last.payload.copy(delta = text.waiting.toString())
        val merged = last.copy(seq = text.seq, prevSeq = last.seq, payload = payload)
        reduce(listOf(merged))
        text.handed = merged
        text.waiting.clear()
    }

    private fun reduce(events: List<CodexEvent>): String = native { core.applyAll(CodexJson.encodeToString(events)) }
}

private fun deltaOf(event: CodexEvent): String = (event as MessageDeltaEvent).payload.delta

/** Half of a surrogate pair cannot cross, and has to fail the call that brought it rather than a later one. */
private fun isUnicode(text: String): Boolean =
    text.none(Char::isSurrogate) || text.codePoints().noneMatch { Character.getType(it) == Character.SURROGATE.toInt() }
