/// Carries the app's own events, each named by its Swift type. Any thread may use it.
public final class TypedEventBus: Sendable {
    private final class Entry: Sendable {
        let isOnce: Bool
        let hasRun = Locked(false)
        let call: @Sendable (any Sendable) throws -> Void

        init(isOnce: Bool, call: @escaping @Sendable (any Sendable) throws -> Void) {
            self.isOnce = isOnce
            self.call = call
        }
    }

    private let entries = Locked<[ObjectIdentifier: [Entry]]>([:])

    /// Starts with no listeners.
    public init() {}

    /// Calls `listener` with each event of this type.
    @discardableResult
    public func on<Event: Sendable>(
        _ type: Event.Type, _ listener: @escaping @Sendable (Event) throws -> Void
    ) -> CodexSubscription {
        add(listener, isOnce: false)
    }

    /// Calls `listener` with the next event of this type. It is removed before it runs.
    @discardableResult
    public func once<Event: Sendable>(
        _ type: Event.Type, _ listener: @escaping @Sendable (Event) throws -> Void
    ) -> CodexSubscription {
        add(listener, isOnce: true)
    }

    /// Calls the listeners present now, on this thread and in the order they subscribed. If one throws, the rest
    /// still run and the first error is thrown at the end.
    public func emit<Event: Sendable>(_ event: Event) throws {
        let key = ObjectIdentifier(Event.self)
        var failure: (any Error)?
        for entry in entries.with({ $0[key] ?? [] }) {
            if entry.isOnce {
                if entry.hasRun.replace(with: true) { continue }
                remove(entry, from: key)
            }
            do { try entry.call(event) } catch { failure = failure ?? error }
        }
        if let failure { throw failure }
    }

    /// Removes the listeners of one type, or all.
    public func clear(_ type: (any Sendable.Type)? = nil) {
        guard let type else {
            entries.replace(with: [:])
            return
        }
        _ = entries.with { $0.removeValue(forKey: ObjectIdentifier(type)) }
    }

    /// How many listeners this type has.
    public func listenerCount(_ type: any Sendable.Type) -> Int {
        entries.with { $0[ObjectIdentifier(type)]?.count ?? 0 }
    }

    private func add<Event>(_ listener: @escaping @Sendable (Event) throws -> Void, isOnce: Bool) -> CodexSubscription {
        let key = ObjectIdentifier(Event.self)
        let entry = Entry(isOnce: isOnce) { if let event = $0 as? Event { try listener(event) } }
        entries.with { $0[key, default: []].append(entry) }
        return CodexSubscription(stop: { [weak self, weak entry] in
            if let entry { self?.remove(entry, from: key) }
        })
    }

    private func remove(_ entry: Entry, from key: ObjectIdentifier) {
        entries.with { $0[key]?.removeAll { $0 === entry } }
    }
}
