/// Ends a listener. Discarding it does not: a listener lives until it is unsubscribed or its source closes.
public final class CodexSubscription: Sendable {
    private let stop: Locked<(@Sendable () -> Void)?>

    init(_ stop: @escaping @Sendable () -> Void) {
        self.stop = Locked(stop)
    }

    /// Stops further calls and releases the listener. It is safe to repeat, and to call from the listener itself.
    /// It does not wait for a call that is under way on another thread.
    public func unsubscribe() {
        stop.replace(with: nil)?()
    }
}
