/// Spares a replica from encoding a whole message, queue or plan for each event. An event's short form is used when
/// the replica has applied the very event that the form refers to.
struct Shortener {
    private enum Subject: Hashable {
        case message(String)
        case queue
        case plan
    }

    /// The `seq` of the last event that gave each value.
    private var given: [Subject: Int] = [:]

    /// The events to give a reducer that is at `seq`. Keep this shortener only if the reducer takes them.
    mutating func shorten(_ events: [CodexSurfaceEvent], after seq: Int) -> [CodexSurfaceEvent] {
        var seq = seq
        return events.map { event in
            guard event.seq > seq, event.conversationId != nil else {
                // The reducer skips it in either form, and it must leave no trace here.
                return event.with(event.shortForm?.payload ?? event.payload)
            }
            seq = event.seq
            guard let subject = note(event), let last = given.updateValue(event.seq, forKey: subject),
                let short = event.shortForm, short.since == last
            else { return event }
            return event.with(short.payload, shortForm: short)
        }
    }

    /// The value that an event gives. One that may rearrange such values makes the earlier ones unknown.
    private mutating func note(_ event: CodexSurfaceEvent) -> Subject? {
        switch event.payload {
        case .messageUpdated(let updated): return .message(updated.message.id)
        case .conversationQueueChanged: return .queue
        case .planDelta: return .plan
        case .turnCompleted: given = given.filter { $0.key == .queue }
        case .conversationResynchronized, .conversationHistoryReplaced, .conversationSummaryRemoved: given = [:]
        default: break
        }
        return nil
    }
}
