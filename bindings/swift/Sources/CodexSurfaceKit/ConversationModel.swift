import Observation

/// A conversation's live state, for a view to bind to.
///
/// The fields of ``Snapshot`` read as properties: `model.busy`, `model.approvals`, `model.clientRequests`,
/// `model.historyState`. The surface's own, such as `status` and `models`, keep their first values.
///
/// Changes arrive in batches, and the next is not asked for until the main actor has applied the last, so a burst
/// cannot flood it. The model follows its conversation until it is released.
@MainActor @Observable @dynamicMemberLookup
public final class ConversationModel {
    /// The handle to call actions on.
    public let conversation: CodexConversation
    /// The loaded transcript, oldest first. A delta changes one element's `message`, and not this list.
    public private(set) var messages: [MessageModel] = []

    /// Everything but the messages. Its `seq` is stale, since each delta would otherwise redraw all its readers.
    private var fields: Snapshot
    @ObservationIgnored private var seq = 0
    let feed: Listener

    /// Loads the conversation if it is not loaded, and starts to follow it.
    public init(_ conversation: CodexConversation) async throws {
        try await conversation.load()
        let feed = conversation.follow()
        do {
            guard let snapshot = try await feed.cursor.next()?.snapshot else { throw CodexError.closed }
            fields = snapshot
        } catch {
            feed.stop()
            throw error
        }
        self.conversation = conversation
        self.feed = feed
        start(from: fields)
        feed.start(on: MainActor.shared) { [weak self] batch in
            try MainActor.assumeIsolated {
                if let snapshot = batch.snapshot { self?.start(from: snapshot) }
                if let changes = batch.changes { try self?.apply(changes) }
            }
        }
    }

    deinit {
        feed.stop()
    }

    /// Waits until the model shows every event published before this call. It throws only `cancelled`.
    public func caughtUp() async throws {
        try await feed.caughtUp()
    }

    /// A field of the snapshot.
    public subscript<Value>(dynamicMember field: KeyPath<Snapshot, Value>) -> Value {
        let needsWhole = [\Snapshot.seq, \Snapshot.position, \Snapshot.messages].contains(field)
        return (needsWhole ? getSnapshot() : fields)[keyPath: field]
    }

    /// The whole state as one value. A view that reads it is redrawn by every change.
    public func getSnapshot() -> Snapshot {
        var snapshot = fields
        snapshot.seq = seq
        snapshot.messages = messages.map(\.message)
        return snapshot
    }

    /// Rows that are still there keep their identity.
    private func start(from snapshot: Snapshot) {
        let rows = Dictionary(messages.map { ($0.id, $0) }) { first, _ in first }
        messages = snapshot.messages.map { message in
            rows[message.id]?.message = message
            return rows[message.id] ?? MessageModel(message)
        }
        (fields, seq) = (snapshot, snapshot.seq)
        fields.messages = []
    }

    private func apply(_ report: ChangeSet) throws {
        seq = report.seq
        for change in report.changes {
            if let index = change.editedMessage {
                messages[index].message.apply(change)
            } else if case .messagesInserted(let change) = change {
                messages.insert(contentsOf: change.messages.map(MessageModel.init), at: change.index)
            } else if case .messagesRemoved(let change) = change {
                messages.removeSubrange(change.index..<change.index + change.count)
            } else {
                try fields.apply(change)
            }
        }
    }
}

/// One row of a ``ConversationModel``. Only the views that read this row are redrawn when it changes.
@MainActor @Observable
public final class MessageModel: Identifiable {
    /// The message's id.
    public nonisolated let id: String
    /// The message now.
    public fileprivate(set) var message: Message

    fileprivate init(_ message: Message) {
        id = message.id
        self.message = message
    }
}
