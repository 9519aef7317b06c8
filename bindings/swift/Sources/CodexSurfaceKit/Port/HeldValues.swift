/// The last parts, queue and plan that one cursor was given for each conversation. The core sends only what changed in
/// them, and this makes the events whole again.
///
/// A value is taken out before it is edited, so the edit is made in place unless the app still has the last event.
/// Only the cursor's one reader uses it.
final class HeldValues: @unchecked Sendable {
    /// Each value comes with the `seq` of the event that gave it.
    private var parts: [String: (seq: Int, value: [Part])] = [:]
    private var queues: [String: (seq: Int, value: [QueuedPrompt])] = [:]
    private var plans: [String: (seq: Int, value: String)] = [:]

    func restore(_ event: CodexSurfaceEvent) -> CodexSurfaceEvent {
        guard let id = event.conversationId else { return event }
        let whole: EventPayload
        var since: Int?
        switch event.payload {
        case .messageUpdated(let updated):
            var message = updated.message
            if let kept = updated.kept, var last = parts.removeValue(forKey: id) {
                last.value.restore(message.parts, kept: kept)
                (since, message.parts) = last
            }
            parts[id] = (event.seq, message.parts)
            whole = .messageUpdated(MessageUpdated(message: message, kept: nil))
        case .conversationQueueChanged(let changed):
            var queue = changed.queuedPrompts
            if let kept = changed.kept, var last = queues.removeValue(forKey: id) {
                last.value.restore(queue, kept: kept)
                (since, queue) = last
            }
            queues[id] = queue.isEmpty ? nil : (event.seq, queue)
            whole = .conversationQueueChanged(QueueChanged(queuedPrompts: queue, kept: nil))
        case .planDelta(let plan):
            var markdown = plan.markdown
            if plan.appended == true, var last = plans.removeValue(forKey: id) {
                last.value += plan.delta
                (since, markdown) = last
            }
            plans[id] = (event.seq, markdown)
            whole = .planDelta(PlanDelta(itemId: plan.itemId, delta: plan.delta, markdown: markdown, appended: nil))
        default:
            return event
        }
        return event.with(whole, shortForm: since.map { ShortForm(since: $0, payload: event.payload) })
    }

    func release(_ conversations: [String]) {
        for id in conversations {
            parts[id] = nil
            plans[id] = nil
        }
    }
}
