internal import CodexSurfaceNative

/// A conversation's state, kept exact from one snapshot and the events after it. It needs no surface or server, so
/// it suits a process that gets its events over XPC or a socket, or from a recording.
public final class CodexConversationReplica: Sendable {
    /// The conversation that it follows.
    public let conversationId: String

    private struct State {
        var copy: ReplicaState
        var shortener = Shortener()
        /// While there is one, the reducer lacks the deltas that it has taken in.
        var run: DeltaRun?
    }

    private let reducer: NativeReplica
    private let state: Locked<State>

    /// Starts from a conversation's snapshot.
    public init(_ snapshot: Snapshot) throws {
        let reducer = try native { try NativeReplica(snapshotJson: Coding.text(snapshot)) }
        reducer.dropOutput()
        self.reducer = reducer
        conversationId = reducer.conversationId()
        // The reducer drops repeated messages, and its changes name places in what is left.
        state = Locked(State(copy: ReplicaState(try Coding.decode(reducer.snapshot()))))
    }

    /// The state now. While you keep it, the next event copies the list of messages.
    public func getSnapshot() -> Snapshot {
        state.with { $0.copy.snapshot }
    }

    /// Applies one event, whole or compact, and tells what changed. An event that the state already holds changes
    /// nothing. After a missed event it throws `sequenceGap` and stays as it was: call ``replace(_:)``.
    @discardableResult
    public func apply(_ event: CodexSurfaceEvent) throws -> [Change] {
        try state.with { state in
            guard let text = state.run?.join(event), let place = state.run?.place else {
                return try reduce([event], in: &state)
            }
            return [state.copy.append(text, at: place, seq: event.seq)]
        }
    }

    /// Applies all of the events or, if it throws, none.
    @discardableResult
    public func applyAll(_ events: [CodexSurfaceEvent]) throws -> [Change] {
        try state.with { try reduce(events, in: &$0) }
    }

    /// Starts again from a fresh snapshot of the same conversation.
    public func replace(_ snapshot: Snapshot) throws {
        let json = try Coding.text(snapshot)
        try state.with { state in
            try native { try reducer.replace(snapshotJson: json) }
            state = State(copy: ReplicaState(try Coding.decode(reducer.snapshot())))
        }
    }

    private func reduce(_ events: [CodexSurfaceEvent], in state: inout State) throws -> [Change] {
        if let joined = state.run?.joined { _ = try native { try reducer.applyAll(eventsJson: Coding.text([joined])) } }
        state.run = nil
        var shortener = state.shortener
        var short = shortener.shorten(events, after: state.copy.snapshot.seq)
        // Only the first event meets the state as it is now.
        if let first = short.first { short[0] = state.copy.snapshot.leavingOutKnownValues(of: first) }
        let json = try Coding.text(short)
        let report: ChangeSet = try Coding.decode(native { try reducer.applyAll(eventsJson: json) })
        let changes = try state.copy.apply(report, endingWith: events.last)
        state.shortener = shortener
        if let place = report.appends, let last = events.last { state.run = DeltaRun(after: last, at: place) }
        return changes
    }
}
