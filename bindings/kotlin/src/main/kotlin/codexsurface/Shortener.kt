package codexsurface

/**
 * Turns a whole event into its compact form, so that a replica does not encode a message, queue, plan or output again.
 * It refers only to what it has found in the replica's own state, so the outcome is that of the whole event.
 */
internal class Shortener {
    /** The [markdown] of the last `plan.delta`, and the part that it made. */
    private class Plan(val turnId: String, val markdown: GrowingText, val place: PartPlace, val part: Part)

    private var parts = ListMatcher<Part>()
    private val queue = ListMatcher<QueuedPrompt>()
    private var plan: Plan? = null

    /** Whether [shorten] has to see the state just before this event. */
    fun concerns(event: CodexEvent): Boolean = when (event) {
        is MessageUpdatedEvent -> event.payload.kept == null
        is ConversationQueueChangedEvent -> event.payload.kept == null
        is PlanDeltaEvent -> event.payload.appended != true
        is ToolCompletedEvent -> event.payload.toolPart.growingBody != null
        else -> false
    }

    fun shorten(event: CodexEvent, state: Snapshot): CodexEvent = when (event) {
        is MessageUpdatedEvent -> {
            val message = event.payload.message
            val (kept, others) = parts.match(message.parts, state.partsOf(message.id))
            event.copy(payload = event.payload.copy(message = message.copy(parts = others), kept = kept))
        }

        is ConversationQueueChangedEvent -> {
            val given = event.payload.queuedPrompts
            val staying = given.mapTo(HashSet()) { it.id }
            val (kept, others) = queue.match(given, state.queuedPrompts) { it.id !in staying }
            event.copy(payload = event.payload.copy(queuedPrompts = others, kept = kept))
        }

        is PlanDeltaEvent if extendsPlan(event, state) ->
            event.copy(payload = event.payload.copy(markdown = "", appended = true))

        is ToolCompletedEvent if repeatsBody(event.payload, state) -> event.withBody(null)

        else -> event
    }

    /** Takes note that [events], as the host gave them, caused [changes] and led to [state]. */
    fun applied(events: List<CodexEvent>, changes: List<Change>, state: Snapshot) {
        if (events.any { it is TurnCompletedEvent }) {
            parts = ListMatcher()
            plan = null
        }
        val event = (events.singleOrNull() as? PlanDeltaEvent)?.takeIf(::concerns) ?: return
        val place = changes.lastOrNull()?.place() ?: return
        plan = Plan(event.turnId, event.payload.growingMarkdown, place, checkNotNull(state.partAt(place)))
    }

    private fun repeatsBody(completed: ToolCompleted, state: Snapshot): Boolean {
        val own = state.partsOf(completed.messageId).findLast { it is ToolPart && it.id == completed.toolPart.id }
        return own is ToolPart && completed.toolPart.growingBody == own.growingBody
    }

    private fun extendsPlan(event: PlanDeltaEvent, state: Snapshot): Boolean {
        val last = plan ?: return false
        return event.turnId == last.turnId &&
            state.partAt(last.place) === last.part &&
            event.payload.growingMarkdown.isJoinOf(last.markdown, event.payload.delta)
    }
}

private fun Snapshot.partAt(place: PartPlace): Part? =
    messages.getOrNull(place.index)?.parts?.getOrNull(place.partIndex)

private fun Snapshot.partsOf(messageId: String): List<Part> = messages.findLast { it.id == messageId }?.parts.orEmpty()
