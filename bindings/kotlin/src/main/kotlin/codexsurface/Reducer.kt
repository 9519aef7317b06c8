package codexsurface

import codexsurface.internal.ffi.NativeReplica
import kotlinx.serialization.Serializable

/** Text that waits is handed over when it reaches this many characters. */
private const val MOST_WAITING = 1 shl 16

/**
 * A replica's end of the core's reducer. Once the reducer has shown that further deltas of a text or of a tool's output
 * would only be joined to one part, this reports them itself, and later hands over their text alone.
 */
internal class Reducer(snapshot: Snapshot) : AutoCloseable {
    @Serializable
    class Applied(
        val seq: Long,
        val streamId: String? = null,
        val changes: List<Change> = emptyList(),
        val appends: PartPlace? = null,
        val fromEvent: FromEvent? = null,
    )

    /** The text that grows, with an event that added to it and the `seq` of the last. */
    private class OpenText(val event: ConversationEvent, val place: PartPlace, val streamId: String?) {
        var seq = event.seq
    }

    private val core = native { NativeReplica(CodexJson.encodeToString(snapshot)) }.apply {
        dropOutput()
        referToEvents()
    }
    private var open: OpenText? = null
    private val waiting = StringBuilder()

    val conversationId: String = core.conversationId()

    /** [before] is the state to which the changes so far have led. */
    fun apply(events: List<CodexEvent>, before: Snapshot): Applied {
        open?.let { text ->
            val appended = addedText(events, text.event, text.seq)?.let { join(text, it, events.last().seq) }
            if (appended != null) return Applied(text.seq, text.streamId, listOf(appended))
            if (text.seq != text.event.seq || waiting.isNotEmpty()) handOver(text)
        }
        open = null
        return startOutput(events, before) ?: reduce(events, before).also { applied ->
            val last = events.lastOrNull()
            if (last is MessageDeltaEvent) open = applied.appends?.let { OpenText(last, it, applied.streamId) }
        }
    }

    /** The state that it starts from, without a snapshot's repeated messages. Its changes name places in this. */
    fun read(): Snapshot = CodexJson.decodeFromString(core.snapshot())

    fun replace(snapshot: Snapshot) {
        native { core.replace(CodexJson.encodeToString(snapshot)) }
        open = null
        waiting.clear()
    }

    override fun close() = core.close()

    /** If [events] only add to one tool's output, the first crosses without its text, to learn where that goes. */
    private fun startOutput(events: List<CodexEvent>, before: Snapshot): Applied? {
        val first = events.firstOrNull() as? ToolUpdatedEvent ?: return null
        val added = addedText(events, first, first.prevSeq ?: return null) ?: return null
        val applied = reduce(listOf(first.withOutput("")), before)
        // With no change the event was a repeat or named no part, and the reducer now ignores it.
        val change = applied.changes.lastOrNull() ?: return null
        val text = OpenText(first, checkNotNull(change.place()), applied.streamId).also { open = it }
        join(text, added, events.last().seq)
        return Applied(text.seq, text.streamId, applied.changes.dropLast(1) + change.extend(added))
    }

    private fun join(text: OpenText, added: String, seq: Long): TextAppended {
        waiting.append(added)
        text.seq = seq
        if (waiting.length >= MOST_WAITING) handOver(text)
        return TextAppended(text.place.index.toLong(), text.place.partIndex.toLong(), added)
    }

    private fun handOver(text: OpenText) {
        core.appendText(text.place, waiting, text.seq)
        waiting.clear()
        if (waiting.capacity() > 4 * MOST_WAITING) waiting.trimToSize()
    }

    private fun reduce(events: List<CodexEvent>, before: Snapshot): Applied {
        val applied = CodexJson.decodeFromString<Applied>(core.applyJson(CodexJson.encodeToString(events)))
        val change = applied.fromEvent?.change(events.single(), before) ?: return applied
        return Applied(applied.seq, applied.streamId, listOf(change))
    }
}

/** What [events] add, if they follow the event [after] without a gap and only add to the text that [like] adds to. */
private fun addedText(events: List<CodexEvent>, like: ConversationEvent, after: Long): String? {
    var seq = after
    for (event in events) {
        val follows = event is ConversationEvent && event.prevSeq == seq && event.seq > seq
        if (!follows || !event.addsLike(like) || !isUnicode(deltaOf(event))) return null
        seq = event.seq
    }
    if (seq == after) return null
    return events.singleOrNull()?.let(::deltaOf) ?: events.joinToString("", transform = ::deltaOf)
}

private fun ConversationEvent.addsLike(other: ConversationEvent): Boolean = when {
    conversationId != other.conversationId || turnId != other.turnId -> false

    this is MessageDeltaEvent && other is MessageDeltaEvent ->
        payload.messageId == other.payload.messageId &&
            payload.itemId == other.payload.itemId &&
            payload.phase == other.payload.phase

    this is ToolUpdatedEvent && other is ToolUpdatedEvent ->
        payload.messageId == other.payload.messageId &&
            payload.update == ToolPartUpdate(other.payload.update.itemId, bodyDelta = payload.update.bodyDelta ?: "")

    else -> false
}

private fun deltaOf(event: CodexEvent): String = when (event) {
    is ToolUpdatedEvent -> event.payload.update.bodyDelta.orEmpty()
    else -> (event as MessageDeltaEvent).payload.delta
}

/** Half of a surrogate pair cannot cross, and has to fail the call that brought it rather than a later one. */
private fun isUnicode(text: String): Boolean =
    text.none(Char::isSurrogate) || text.codePoints().noneMatch { Character.getType(it) == Character.SURROGATE.toInt() }
