package codexsurface

import kotlinx.serialization.Serializable
import kotlinx.serialization.json.decodeFromJsonElement
import java.time.temporal.ChronoUnit

/** What the core's reducer gives in place of an event's one change, when the replica has all the values of that. */
@Serializable
internal class FromEvent(
    private val index: Long,
    private val partIndex: Long = 0,
    private val keepsBody: Boolean? = null,
) {
    /** The change that [event] makes to [before]. */
    fun change(event: CodexEvent, before: Snapshot): Change = when (event) {
        is MessageUpdatedEvent -> MessageReplaced(index, event.payload.message.inMilliseconds(), event.payload.kept)

        is ToolStartedEvent -> partSet(event.payload.toolPart)

        is ToolCompletedEvent -> partSet(event.payload.toolPart)

        is ToolUpdatedEvent -> {
            val part = before.messages[index.toInt()].parts[partIndex.toInt()]
            partSet(part.extend(event.payload.update.bodyDelta.orEmpty()))
        }

        is UnknownEvent -> change(CodexJson.decodeFromJsonElement<CodexEvent>(event.json), before)

        else -> error("the reducer referred to a ${event.type} event")
    }

    private fun partSet(part: Part) = PartSet(index, partIndex, part, keepsBody)

    /** The core has read the time from JSON, where a host's own loses what is finer. */
    private fun Message.inMilliseconds(): Message {
        val time = createdAt?.truncatedTo(ChronoUnit.MILLIS)
        return if (time == createdAt) this else copy(createdAt = time)
    }
}
