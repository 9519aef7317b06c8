package codexsurface

import kotlinx.collections.immutable.toPersistentList

/**
 * The last parts, queue and plan that one cursor gave for each conversation. The port sends only how the next differs,
 * and this makes the event whole again. The lists are immutable, so a listener cannot harm a later event.
 */
internal class HeldValues {
    private val parts = HashMap<String, List<Part>>()
    private val queues = HashMap<String, List<QueuedPrompt>>()
    private val plans = HashMap<String, GrowingText>()

    fun whole(event: CodexEvent): CodexEvent = when (event) {
        is MessageUpdatedEvent -> {
            val (message, kept) = event.payload
            val whole = parts.next(event.conversationId, kept, message.parts)
            event.copy(payload = event.payload.copy(message = message.copy(parts = whole), kept = null))
        }

        is ConversationQueueChangedEvent -> {
            val (given, kept) = event.payload
            val whole = queues.next(event.conversationId, kept, given)
            event.copy(payload = event.payload.copy(queuedPrompts = whole, kept = null))
        }

        is PlanDeltaEvent -> {
            val (id, plan) = event.conversationId to event.payload
            val whole = if (plan.appended == true) plans.getValue(id) + plan.delta else plan.growingMarkdown
            plans[id] = whole
            event.copy(payload = PlanDelta(plan.itemId, plan.delta, whole))
        }

        else -> error("the port held a ${event.type} event")
    }

    /** Drops what only a conversation's running turn refers to. */
    fun release(conversationId: String) {
        parts -= conversationId
        plans -= conversationId
    }

    private fun <T> MutableMap<String, List<T>>.next(id: String, kept: List<KeptRun>?, given: List<T>): List<T> {
        val whole = restore(this[id].orEmpty(), kept, given).toPersistentList()
        if (whole.isEmpty()) remove(id) else put(id, whole)
        return whole
    }
}
