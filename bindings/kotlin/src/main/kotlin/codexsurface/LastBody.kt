package codexsurface

/**
 * The last tool output that one cursor gave. The same output is in a tool's `tool.updated` events, its `tool.completed`
 * and the next `message.updated`, and the port sends it only the first time.
 */
internal class LastBody {
    private val pieces = ArrayList<String>()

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
            return event.copy(payload = event.payload.copy(toolPart = event.payload.toolPart.copy(body = body)))
        }
        val message = (event as MessageUpdatedEvent).payload.message
        val parts = message.parts.put(index, (message.parts[index] as ToolPart).copy(body = body))
        return event.copy(payload = event.payload.copy(message = message.copy(parts = parts)))
    }
}
