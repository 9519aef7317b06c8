internal import CodexSurfaceNative

/// A conversation's state, kept exact from one snapshot and the events after it. It needs no surface or server, so
/// it suits a process that gets its events over XPC or a socket, or from a recording.
public final class CodexConversationReplica: Sendable {
    /// The conversation that it follows.
    public let conversationId: String

    private let reducer: NativeReplica
    private let state: Locked<Snapshot>

    /// Starts from a conversation's snapshot.
    public init(_ snapshot: Snapshot) throws {
        let reducer = try native { try NativeReplica(snapshotJson: Coding.text(snapshot)) }
        self.reducer = reducer
        conversationId = reducer.conversationId()
        // The reducer drops repeated messages, and its changes name places in what is left.
        state = Locked(try Coding.decode(reducer.snapshot()))
    }

    /// The state now. While you keep it, the next event copies the list of messages.
    public func getSnapshot() -> Snapshot {
        state.with { $0 }
    }

    /// Applies one event and tells what changed. An event that the state already holds changes nothing. After a
    /// missed event it throws `sequenceGap` and stays as it was: call ``replace(_:)``.
    @discardableResult
    public func apply(_ event: CodexSurfaceEvent) throws -> [Change] {
        try applyAll([event])
    }

    /// Applies all of the events or, if it throws, none.
    @discardableResult
    public func applyAll(_ events: [CodexSurfaceEvent]) throws -> [Change] {
        let json = try Coding.text(events)
        return try state.with { state in
            let report: ChangeSet = try Coding.decode(native { try reducer.applyAll(eventsJson: json) })
            try state.apply(report)
            return report.changes
        }
    }

    /// Starts again from a fresh snapshot of the same conversation.
    public func replace(_ snapshot: Snapshot) throws {
        let json = try Coding.text(snapshot)
        try state.with { state in
            try native { try reducer.replace(snapshotJson: json) }
            state = try Coding.decode(reducer.snapshot())
        }
    }
}
