import Observation

/// A conversation's live state, for a view to bind to.
///
/// The fields of ``Snapshot`` read as properties, and each is live: `model.busy`, `model.approvals`,
/// `model.subagentRequests`, and the surface's own, such as `model.status` and `model.models`.
///
/// Changes arrive in batches, and the next is not asked for until the main actor has applied the last, so a burst
/// cannot flood it. The model follows its conversation until it is released.
@MainActor @Observable @dynamicMemberLookup
public final class ConversationModel {
    /// The handle to call actions on.
    public let conversation: CodexConversation
    /// The loaded transcript, oldest first. A delta changes one element's `message`, and not this list.
    public private(set) var messages: [MessageModel] = []

    /// Everything but the messages. Its readers observe one of the two counters instead.
    @ObservationIgnored private var fields = Snapshot()
    /// Counts the changes of `conversations`, which every other conversation causes too.
    private var listChanges = 0
    /// Counts the changes of the other fields, apart from `seq`, which each delta moves.
    private var fieldChanges = 0
    let feed: Listener

    /// Only a surface has this field.
    @available(*, unavailable, message: "read it from a SurfaceModel")
    public var conversationActivity: [String: ConversationActivity]? { nil }

    /// Loads the conversation if it is not loaded, and starts to follow it.
    public convenience init(_ conversation: CodexConversation) async throws {
        try await self.init(conversation, maxFrameRate: nil)
    }

    /// The same, and changes at most `maxFrameRate` times a second. A change after a quiet time shows at once.
    public init(_ conversation: CodexConversation, maxFrameRate: Int?) async throws {
        let pause = try Duration.frame(at: maxFrameRate)
        try await conversation.load()
        let snapshot: Snapshot?
        let feed = conversation.follow(["surfaceFields": true])
        do {
            snapshot = try await feed.cursor.next()?.snapshot
        } catch {
            feed.stop()
            throw error
        }
        guard let snapshot else { throw CodexError.closed }
        self.conversation = conversation
        self.feed = feed
        start(from: snapshot)
        feed.startModel(pause: pause) { [weak self] batch in
            if let snapshot = batch.snapshot { self?.start(from: snapshot) }
            if let changes = batch.changes { try self?.apply(changes) }
        }
    }

    /// Shows a saved or made-up snapshot with no server, as in a preview. Its handle's actions throw `closed`.
    public init(snapshot: Snapshot) throws {
        conversation = try CodexSurface.closed().handle(snapshot.activeConversationId ?? "preview")
        feed = conversation.follow()
        feed.stop()
        start(from: snapshot)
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
        if [\Snapshot.seq, \Snapshot.position, \Snapshot.messages].contains(field) {
            return getSnapshot()[keyPath: field]
        }
        _ = field == \Snapshot.conversations ? listChanges : fieldChanges
        return fields[keyPath: field]
    }

    /// The whole state as one value. A view that reads it is redrawn by every change.
    public func getSnapshot() -> Snapshot {
        _ = (listChanges, fieldChanges)
        var snapshot = fields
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
        listChanges += 1
        fieldChanges += 1
        fields = snapshot
        (fields.messages, fields.conversationActivity) = ([], nil)
    }

    private func apply(_ report: ChangeSet) throws {
        fields.seq = report.seq
        for change in report.changes {
            if let index = change.editedMessage {
                messages[index].message.apply(change)
            } else if case .messagesInserted(let change) = change {
                messages.insert(contentsOf: change.messages.map(MessageModel.init), at: change.index)
            } else if case .messagesRemoved(let change) = change {
                messages.removeSubrange(change.index..<change.index + change.count)
            } else {
                if case .conversationsSpliced = change { listChanges += 1 } else { fieldChanges += 1 }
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

    /// For a preview of one row.
    public init(_ message: Message) {
        id = message.id
        self.message = message
    }
}
