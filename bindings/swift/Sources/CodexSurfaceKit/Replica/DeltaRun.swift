import Foundation

/// Deltas that only grow one text part. The replica applies them itself, and gives them to the reducer later as one.
struct DeltaRun {
    /// How much text may wait for the reducer.
    private static let maxBytes = 64 << 10

    let place: PartPlace
    /// The delta after which the reducer named the place.
    private let start: CodexSurfaceEvent
    private let head: MessageDelta
    private var text = ""
    private var seq: Int
    private var time: Date

    init?(after event: CodexSurfaceEvent, at place: PartPlace) {
        guard case .messageDelta(let head) = event.payload else { return nil }
        (self.place, start, self.head, seq, time) = (place, event, head, event.seq, event.occurredAt)
    }

    /// Takes in the event if it is the next delta of the same text, and gives what it adds.
    mutating func join(_ event: CodexSurfaceEvent) -> String? {
        guard case .messageDelta(let delta) = event.payload, event.prevSeq == seq, event.seq > seq,
            text.utf8.count < Self.maxBytes, delta.itemId == head.itemId, delta.messageId == head.messageId,
            delta.phase == head.phase, event.turnId == start.turnId, event.conversationId == start.conversationId
        else { return nil }
        text += delta.delta
        (seq, time) = (event.seq, event.occurredAt)
        return delta.delta
    }

    /// One delta in place of all that were taken in, if any were.
    var joined: CodexSurfaceEvent? {
        guard seq > start.seq else { return nil }
        let delta = MessageDelta(messageId: head.messageId, itemId: head.itemId, delta: text, phase: head.phase)
        return CodexSurfaceEvent(
            seq: seq, occurredAt: time, origin: start.origin, conversationId: start.conversationId,
            turnId: start.turnId, prevSeq: start.seq, payload: .messageDelta(delta))
    }
}
