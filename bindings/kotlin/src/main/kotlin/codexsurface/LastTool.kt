package codexsurface

/**
 * The last tool output and finished tool part that one cursor gave. A tool's `tool.updated` events and its
 * `tool.completed` have the same output, and the next `message.updated` has the same part. The port sends each once.
 */
internal class LastTool {
    private val pieces = ArrayList<String>()
    private var part: ToolPart? = null

    /** Gives a `tool.updated` or `tool.completed` its [text], which continues the last output or replaces it. */
    fun add(event: CodexEvent, text: String, continues: Boolean): CodexEvent {
        if (!continues) pieces.clear()
        pieces += text
        if (event !is ToolUpdatedEvent) return use(event, 0)
        return event.copy(payload = event.payload.copy(update = event.payload.update.copy(bodyDelta = text)))
    }

    /** Makes the last output the body of a `tool.completed`, or of the part at [index] of a `message.updated`. */
    fun use(event: CodexEvent, index: Int): CodexEvent {
        // Java's join writes the result directly, where Kotlin's builds it and then copies it.
        val body = pieces.singleOrNull() ?: java.lang.String.join("", pieces)
        pieces.clear()
        pieces += body
        if (event is ToolCompletedEvent) {
            return note(event.copy(payload = event.payload.copy(toolPart = event.payload.toolPart.copy(body = body))))
        }
        val given = (event as MessageUpdatedEvent).payload.message.parts[index] as ToolPart
        return event.withPart(index, given.copy(body = body))
    }

    /** Makes the event's part the last part. */
    fun note(event: ToolCompletedEvent): CodexEvent = event.also { part = it.payload.toolPart }

    /** Puts the last part at [index] of the message. */
    fun share(event: MessageUpdatedEvent, index: Int): CodexEvent =
        event.withPart(index, checkNotNull(part)).also { part = null }

    private fun MessageUpdatedEvent.withPart(index: Int, part: Part): CodexEvent =
        copy(payload = payload.copy(message = payload.message.copy(parts = payload.message.parts.put(index, part))))
}
