package codexsurface

/**
 * The last tool output that one cursor gave. The same output is in a tool's `tool.updated` events, its `tool.completed`
 * and the next `message.updated`, and the port sends it only the first time.
 */
internal class LastBody {
    private val pieces = ArrayList<String>()

    /** Does the port's [step] with an event. [index] names the part of a `message.updated`. */
    fun follow(event: CodexEvent, step: String, index: Int): CodexEvent {
        if (step == "use") return withBody(event, index)
        if (step == "keep") pieces.clear()
        val piece = (event as? ToolUpdatedEvent)?.payload?.update?.bodyDelta
        pieces += checkNotNull(piece ?: (event as ToolCompletedEvent).payload.toolPart.body)
        return event
    }

    private fun withBody(event: CodexEvent, index: Int): CodexEvent {
        val body = pieces.singleOrNull() ?: pieces.joinTo(StringBuilder(pieces.sumOf { it.length }), "").toString()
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
