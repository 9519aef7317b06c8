import Foundation

/// What a surface and a conversation have in common: state, and the events that change it.
///
/// Each listener is called in order, one call at a time: on its actor if it has one, as a `@MainActor` closure does, and
/// otherwise off the main thread. One that blocks or throws harms no other, and what it throws goes to the surface's
/// `onListenerError`.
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
    /// ``onStateChange(_:)`` or ``subscribe(since:compact:_:)``.
    public func getSnapshot() throws -> Snapshot {
        try port.callSync("snapshot", on: scope)
    }

    /// Calls `listener` with every later event, on its actor or else on a queue of its own.
    @discardableResult
    public func onEvent(
        _ listener: @escaping @isolated(any) @Sendable (CodexSurfaceEvent) throws -> Void
    ) -> CodexSubscription {
        let (feed, listener) = (listen("events"), AppClosure(listener))
        return feed.start(on: listener.actor) { batch in
            for event in batch.events { feed.deliver { try listener.call(event) } }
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
    ///
    /// With `compact`, events refer to what came before them, so a relay or a log gets each piece once. A
    /// ``CodexConversationReplica`` applies them.
    @discardableResult
    public func subscribe(
        since: Position? = nil, compact: Bool = false,
        _ listener: @escaping @isolated(any) @Sendable (CodexNotification) throws -> Void
    ) -> CodexSubscription {
        let feed = listen("subscribe", ["options": SubscribeOptions(since: since, compact: compact)])
        let listener = AppClosure(listener)
        return feed.start(on: listener.actor) { [scope] batch in
            if let snapshot = batch.snapshot {
                feed.deliver { try listener.call(.snapshot(.init(conversationId: scope, snapshot: snapshot))) }
            }
            for event in batch.events {
                feed.deliver { try listener.call(.event(.init(conversationId: scope, event: event))) }
            }
        }
    }

    /// Calls `listener` with the whole state after it changes; a burst of changes may give one call. A surface
    /// follows its own fields only. Keeping the snapshot makes the next change copy the lists that it edits.
    @discardableResult
    public func onStateChange(
        _ listener: @escaping @isolated(any) @Sendable (Snapshot) throws -> Void
    ) -> CodexSubscription {
        let (feed, listener) = (follow(["listener": true]), AppClosure(listener))
        let current = Locked<Snapshot?>(nil)
        return feed.start(on: listener.actor) { batch in
            let (state, isFirst) = try current.with { state in
                let isFirst = state == nil
                if let snapshot = batch.snapshot { state = snapshot }
                if let changes = batch.changes { try state?.apply(changes) }
                return (state, isFirst)
            }
            if let state, !isFirst { feed.deliver { try listener.call(state) } }
        }
    }

    /// Calls `listener` with each later notification of the server, untouched and in wire order. A conversation's gets
    /// only those that name it. Without `methods` it hears all, deltas included.
    @discardableResult
    public func onNotification(
        methods: [String]? = nil, _ listener: @escaping @isolated(any) @Sendable (ServerNotification) throws -> Void
    ) -> CodexSubscription {
        let feed = listen("notifications", ["options": NotificationOptions(methods: methods)])
        let listener = AppClosure(listener)
        return feed.start(on: listener.actor) { batch in
            for notification in batch.notifications { feed.deliver { try listener.call(notification) } }
        }
    }

    /// Gives a snapshot and then its changes. After a failed read it starts again with a fresh snapshot.
    func follow(_ arguments: Arguments = [:]) -> Listener {
        let open = { @Sendable [port, scope] in port.open("changes", on: scope, arguments) }
        return Listener(open(), report: port.host.reporter, reopen: open)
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
        Listener(open(kind, arguments.merging(["listener": true]) { $1 }), report: port.host.reporter)
    }
}
