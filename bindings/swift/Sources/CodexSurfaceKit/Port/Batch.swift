import Foundation

/// What one pull of a cursor gives.
struct Batch: Decodable, Sendable {
    /// The state to start from, in a cursor's first batch.
    let snapshot: Snapshot?
    let changes: ChangeSet?
    let events: [CodexSurfaceEvent]

    /// What the deltas of one text part have in common.
    private struct Head: Decodable {
        let conversationId: String
        let turnId: String
        let messageId: String
        let itemId: String
        let phase: Phase?
    }

    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        snapshot = try fields.optional("snapshot")
        changes = try (fields.optional("seq") as Int?).map { seq in
            ChangeSet(seq: seq, streamId: nil, changes: try fields.optional("changes") ?? [])
        }
        events = try Self.unpack(fields)
    }

    /// Each row is `head, time, seq, prevSeq`. Head -1 stands for the next whole event, any other for a delta.
    private static func unpack(_ fields: FieldReader) throws -> [CodexSurfaceEvent] {
        guard let rows: [Int] = try fields.optional("rows") else { return [] }
        let heads: [Head] = try fields.optional("heads") ?? []
        let times: [Timestamp] = try fields.optional("times") ?? []
        var whole = (try fields.optional("events") as [CodexSurfaceEvent]? ?? []).makeIterator()
        var texts = (try fields.optional("texts") as [String]? ?? []).makeIterator()
        var events: [CodexSurfaceEvent] = []
        events.reserveCapacity(rows.count / 4)
        for row in stride(from: 0, to: rows.count, by: 4) {
            if rows[row] < 0, let event = whole.next() {
                events.append(event)
            } else if rows[row] >= 0, let text = texts.next() {
                let head = heads[rows[row]]
                let delta = MessageDelta(messageId: head.messageId, itemId: head.itemId, delta: text, phase: head.phase)
                events.append(
                    CodexSurfaceEvent(
                        seq: rows[row + 2], occurredAt: times[rows[row + 1]].date, origin: .notification,
                        conversationId: head.conversationId, turnId: head.turnId, prevSeq: rows[row + 3],
                        payload: .messageDelta(delta)))
            } else {
                throw CodexError(.internal, "A batch has more rows than events")
            }
        }
        return events
    }
}
