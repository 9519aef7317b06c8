import Foundation

/// What a surface and a conversation have in common: state, and the events that change it.
///
/// Each listener is called in order, one call at a time, off the main thread. One that blocks or throws harms no
/// other, and what it throws goes to the surface's `onListenerError`.
public class CodexEventSource: @unchecked Sendable {
    let lease: Lease
    /// Nil for a surface.
    private let scope: String?

    var port: Port { lease.port }

    init(_ lease: Lease, scope: String?) {
        self.lease = lease
        self.scope = scope
    }

    /// The state now. It copies the whole transcript, so to follow a conversation use ``ConversationModel``,
    /// ``onStateChange(_:)`` or ``subscribe(since:_:)``.
    public func getSnapshot() throws -> Snapshot {
        try port.callSync("snapshot", on: scope)
    }

    /// Calls `listener` with every later event, on a queue of its own.
    @discardableResult
    public func onEvent(_ listener: @escaping @Sendable (CodexSurfaceEvent) throws -> Void) -> CodexSubscription {
        let feed = listen("events")
        return feed.start { batch in
            for event in batch.events { feed.deliver { try listener(event) } }
        }
    }

    /// Awaits `listener` with every later event, in a task of its own. It may call actions or be `@MainActor`.
    @discardableResult
    public func onEvent(_ listener: @escaping @Sendable (CodexSurfaceEvent) async throws -> Void) -> CodexSubscription {
        listen("events").start(awaiting: listener)
    }

    /// Every event from this call on, until the surface closes or the task is cancelled.
    public func events() -> EventSequence {
        EventSequence(reading: open("events"), lease)
    }

    /// Calls `listener` with one snapshot and then every later event, with no gap or overlap. If the events after
    /// `since` are still kept, it gets those in place of the snapshot.
    @discardableResult
    public func subscribe(
        since: Position? = nil, _ listener: @escaping @Sendable (CodexNotification) throws -> Void
    ) -> CodexSubscription {
        let feed = listen("subscribe", ["options": SubscribeOptions(since: since)])
        return feed.start { [scope] batch in
            if let snapshot = batch.snapshot {
                feed.deliver { try listener(.snapshot(.init(conversationId: scope, snapshot: snapshot))) }
            }
            for event in batch.events {
                feed.deliver { try listener(.event(.init(conversationId: scope, event: event))) }
            }
        }
    }

    /// Calls `listener` with the whole state after it changes; a burst of changes may give one call. A surface
    /// follows its own fields only. Keeping the snapshot makes the next change copy the list of messages.
    @discardableResult
    public func onStateChange(_ listener: @escaping @Sendable (Snapshot) throws -> Void) -> CodexSubscription {
        let feed = listen("changes")
        let current = Locked<Snapshot?>(nil)
        return feed.start { batch in
            // Taken out of the lock, so that this is its only owner and the changes are made in place.
            var state = current.replace(with: nil) ?? batch.snapshot
            if let changes = batch.changes { try state?.apply(changes) }
            current.replace(with: state)
            if let state, batch.changes != nil { feed.deliver { try listener(state) } }
        }
    }

    func call(_ name: String, _ arguments: Arguments = [:]) async throws -> Data {
        try await port.call(id: port.newId(), name, on: scope, arguments)
    }

    func open(_ kind: String, _ arguments: Arguments = [:]) -> Cursor {
        port.open(kind, on: scope, arguments)
    }

    func handle(_ id: String) -> CodexConversation {
        CodexConversation(lease, id: id)
    }

    private func listen(_ kind: String, _ arguments: Arguments = [:]) -> Listener {
        Listener(open(kind, arguments), report: port.host.reporter)
    }
}
