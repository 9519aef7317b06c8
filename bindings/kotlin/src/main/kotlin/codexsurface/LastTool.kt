package codexsurface

/**
 * The last tool output and finished tool part that one cursor gave. A tool's `tool.updated` events and its
 * `tool.completed` have the same output, and the next `message.updated` has the same part. The port sends each once.
 */
internal class LastTool {
    private var output = GrowingText("")
    private var part: ToolPart? = null

    /** Gives a `tool.updated` or `tool.completed` its [text], which continues the last output or replaces it. */
    fun add(event: CodexEvent, text: String, continues: Boolean): CodexEvent {
        output = if (continues) output + text else GrowingText(text)
        return if (event is ToolUpdatedEvent) event.withOutput(text) else use(event, 0)
    }

    /** Makes the last output the body of a `tool.completed`, or of the part at [index] of a `message.updated`. */
    fun use(event: CodexEvent, index: Int): CodexEvent {
        if (event is ToolCompletedEvent) return note(event.withBody(output))
        val given = (event as MessageUpdatedEvent).payload.message.parts[index] as ToolPart
        return event.withPart(index, given.with(output))
    }

    /** Makes the event's part the last part. */
    fun note(event: ToolCompletedEvent): CodexEvent = event.also { part = it.payload.toolPart }

    /** Puts the last part at [index] of the message. */
    fun share(event: MessageUpdatedEvent, index: Int): CodexEvent =
        event.withPart(index, checkNotNull(part)).also { part = null }

    private fun MessageUpdatedEvent.withPart(index: Int, part: Part): CodexEvent =
        copy(payload = payload.copy(message = payload.message.copy(parts = payload.message.parts.put(index, part))))
}

internal fun ToolUpdatedEvent.withOutput(text: String): ToolUpdatedEvent =
    copy(payload = payload.copy(update = payload.update.copy(bodyDelta = text)))

internal fun ToolCompletedEvent.withBody(body: GrowingText?): ToolCompletedEvent =
    copy(payload = payload.copy(toolPart = payload.toolPart.with(body)))
