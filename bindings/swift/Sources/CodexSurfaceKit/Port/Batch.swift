import Foundation

/// What one pull of a cursor gives.
struct Batch: Sendable {
    /// The state to start from, in a cursor's first batch.
    let snapshot: Snapshot?
    let changes: ChangeSet?
    /// To be read once and to the end, before those of the next batch.
    let events: BatchEvents
    let notifications: [ServerNotification]

    private struct Content: Decodable {
        let snapshot: Snapshot?
        let changes: ChangeSet?
        var columns: EventColumns
        let tools: [LastTool.Step]
        let notifications: [ServerNotification]

        init(from decoder: any Decoder) throws {
            let fields = try FieldReader(decoder)
            snapshot = try fields.optional("snapshot")
            changes = try (fields.optional("seq") as Int?).map { seq in
                ChangeSet(seq: seq, streamId: nil, changes: try fields.optional("changes") ?? [], appends: nil)
            }
            columns = try EventColumns(fields)
            tools = try fields.optional("tools") ?? []
            notifications = try fields.optional("notifications") ?? []
        }
    }

    /// Tool output follows the JSON, after a line break.
    init(_ delivered: Data, values: HeldValues, lastTool: LastTool) throws {
        let length = delivered.withUnsafeBytes { $0.firstIndex(of: UInt8(ascii: "\n")) } ?? delivered.count
        var content: Content = try Coding.decode(delivered.prefix(length))
        lastTool.putBack(in: &content.columns.events, content.tools, output: delivered.dropFirst(length + 1))
        (snapshot, changes, notifications) = (content.snapshot, content.changes, content.notifications)
        events = BatchEvents(content.columns, values)
    }
}

/// Builds each event only when it is asked for. The one before it is gone by then unless the app kept it, so a held
/// value can be restored in place.
struct BatchEvents: Sequence, IteratorProtocol, Sendable {
    private let columns: EventColumns
    private let values: HeldValues
    /// How many entries of each column have been read.
    private var read = (rows: 0, events: 0, texts: 0, held: 0)

    fileprivate init(_ columns: EventColumns, _ values: HeldValues) {
        self.columns = columns
        self.values = values
    }

    mutating func next() -> CodexSurfaceEvent? {
        let row = read.rows
        guard row < columns.rows.count else {
            values.release(columns.release)
            return nil
        }
        read.rows += 4
        guard columns.rows[row] >= 0 else { return nextWhole() }
        let (head, text) = (columns.heads[columns.rows[row]], columns.texts[read.texts])
        read.texts += 1
        return CodexSurfaceEvent(
            seq: columns.rows[row + 2], occurredAt: columns.times[columns.rows[row + 1]].date, origin: .notification,
            conversationId: head.conversationId, turnId: head.turnId, prevSeq: columns.rows[row + 3],
            payload: .messageDelta(
                MessageDelta(messageId: head.messageId, itemId: head.itemId, delta: text, phase: head.phase)))
    }

    private mutating func nextWhole() -> CodexSurfaceEvent {
        let place = read.events
        read.events += 1
        guard read.held < columns.held.count, columns.held[read.held] == place else { return columns.events[place] }
        read.held += 1
        return values.restore(columns.events[place])
    }
}

/// A batch's events as the core writes them.
private struct EventColumns {
    /// What the deltas of one text part have in common.
    struct Head: Decodable {
        let conversationId: String
        let turnId: String
        let messageId: String
        let itemId: String
        let phase: Phase?
    }

    /// Each row is `head, time, seq, prevSeq`. Head -1 stands for the next of `events`, any other for a delta.
    let rows: [Int]
    var events: [CodexSurfaceEvent]
    let heads: [Head]
    let times: [Timestamp]
    let texts: [String]
    /// The places in `events` of those that refer to a held value, or give one.
    let held: [Int]
    /// The conversations whose held values are not needed after this batch.
    let release: [String]

    init(_ fields: FieldReader) throws {
        rows = try fields.column("rows") { try $0.decode(Int.self) }
        texts = try fields.column("texts") { try $0.decode(String.self) }
        events = try fields.optional("events") ?? []
        heads = try fields.optional("heads") ?? []
        times = try fields.optional("times") ?? []
        held = try fields.optional("held") ?? []
        release = try fields.optional("release") ?? []
        guard rows.count == 4 * (events.count + texts.count) else {
            throw CodexError(.internal, "A batch's rows do not match its events")
        }
    }
}
