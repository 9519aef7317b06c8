/// Ends a listener. Discarding it does not: a listener lives until it is unsubscribed or its source closes.
public final class CodexSubscription: Sendable {
    private let stop: Locked<(@Sendable () -> Void)?>
    private let wait: @Sendable () async throws -> Void

    init(stop: @escaping @Sendable () -> Void, wait: @escaping @Sendable () async throws -> Void = {}) {
        self.stop = Locked(stop)
        self.wait = wait
    }

    /// Stops further calls and releases the listener. It is safe to repeat, and to call from the listener itself.
    /// It does not wait for a call that is under way on another thread.
    public func unsubscribe() {
        stop.replace(with: nil)?()
    }

    /// Waits until the listener has dealt with every event published before this call, or is unsubscribed. After
    /// `close()` it waits for the last events. It throws only `cancelled`.
    ///
    /// An `async` listener cannot wait for itself, so there, and in a task started there, this returns at once.
    public func caughtUp() async throws {
        try await wait()
    }
}
