internal import CodexSurfaceNative

/// A surface's own state, kept exact from one snapshot and all the events after it: its status, account and catalogs,
/// the list of conversations, and `conversationActivity`. It holds no transcript, and needs no surface or server.
public final class CodexSurfaceReplica: Sendable {
    private let reducer: NativeReplica
    private let neededTypes: Set<String>
    private let state: Locked<Snapshot>

    /// Starts from a surface's snapshot, without the fields of the selected conversation.
    public init(_ snapshot: Snapshot) throws {
        let reducer = try native { try NativeReplica.ofSurface(snapshotJson: Coding.text(snapshot)) }
        self.reducer = reducer
        neededTypes = try Coding.decode(reducer.neededTypes())
        state = Locked(try Coding.decode(reducer.snapshot()))
    }

    /// The state now. A ``CodexConversationReplica`` follows a conversation's fields; this does not.
    public func getSnapshot() -> Snapshot {
        state.with { $0 }
    }

    /// Applies one event, whole or compact, and tells what changed. An event that the state already holds changes
    /// nothing. After a missed event it throws `sequenceGap` and stays as it was: call ``replace(_:)``.
    @discardableResult
    public func apply(_ event: CodexSurfaceEvent) throws -> [Change] {
        try applyAll([event])
    }

    /// Applies all of the events or, if it throws, none.
    @discardableResult
    public func applyAll(_ events: [CodexSurfaceEvent]) throws -> [Change] {
        // Most events only move the position, and their content may be large.
        let trimmed = events.map { neededTypes.contains($0.type) ? $0 : $0.with(.unknown(type: "", payload: .null)) }
        let json = try Coding.text(trimmed)
        return try state.with { snapshot in
            let report: ChangeSet = try Coding.decode(native { try reducer.applyAll(eventsJson: json) })
            try snapshot.apply(report)
            return report.changes
        }
    }

    /// Starts again from a snapshot of this or another surface.
    public func replace(_ snapshot: Snapshot) throws {
        let json = try Coding.text(snapshot)
        try state.with { state in
            try native { try reducer.replace(snapshotJson: json) }
            state = try Coding.decode(reducer.snapshot())
        }
    }
}
