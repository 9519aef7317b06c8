package codexsurface

/**
 * Turns a whole event into its compact form, so that a replica does not encode a message, queue or plan at each step.
 * It refers only to what it has found in the replica's own state, so the outcome is that of the whole event.
 */
internal class Shortener {
    /** The [markdown] of the last `plan.delta`, and the part that it made. */
    private class Plan(val turnId: String, val markdown: GrowingText, val index: Int, val place: Int, val part: Part)

    private var parts = ListMatcher<Part>()
    private val queue = ListMatcher<QueuedPrompt>()
    private var plan: Plan? = null

    /** Whether [shorten] has to see the state just before this event. */
    fun concerns(event: CodexEvent): Boolean = when (event) {
        is MessageUpdatedEvent -> event.payload.kept == null
        is ConversationQueueChangedEvent -> event.payload.kept == null
        is PlanDeltaEvent -> event.payload.appended != true
        else -> false
    }

    fun shorten(event: CodexEvent, state: Snapshot): CodexEvent = when (event) {
        is MessageUpdatedEvent -> {
            val message = event.payload.message
            val own = state.messages.findLast { it.id == message.id }?.parts.orEmpty()
            val (kept, others) = parts.match(message.parts, own)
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

        else -> event
    }

    /** Takes note that [events], as the host gave them, caused [changes] and led to [state]. */
    fun applied(events: List<CodexEvent>, changes: List<Change>, state: Snapshot) {
        if (events.any { it is TurnCompletedEvent }) {
            parts = ListMatcher()
            plan = null
        }
        val event = (events.singleOrNull() as? PlanDeltaEvent)?.takeIf(::concerns) ?: return
        val (index, place) = when (val change = changes.lastOrNull()) {
            is PartSet -> change.index.toInt() to change.partIndex.toInt()
            is TextAppended -> change.index.toInt() to change.partIndex.toInt()
            else -> return
        }
        plan = Plan(event.turnId, event.payload.growingMarkdown, index, place, state.messages[index].parts[place])
    }

    private fun extendsPlan(event: PlanDeltaEvent, state: Snapshot): Boolean {
        val last = plan ?: return false
        return event.turnId == last.turnId &&
            state.messages.getOrNull(last.index)?.parts?.getOrNull(last.place) === last.part &&
            event.payload.growingMarkdown.isJoinOf(last.markdown, event.payload.delta)
    }
}
