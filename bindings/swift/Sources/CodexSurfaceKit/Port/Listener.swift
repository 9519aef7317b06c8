import Foundation

/// Feeds a cursor's batches to a closure of the app's. It keeps itself alive until it is stopped or the cursor ends.
final class Listener: Sendable {
    private struct State {
        var cursor: Cursor
        var isStopped = false
        /// False from a reopening until its first batch has been read, so that a lasting fault is not retried.
        var mayReopen = true
    }

    private let state: Locked<State>
    private let report: @Sendable (any Error) -> Void
    private let reopen: (@Sendable () -> Cursor)?

    var cursor: Cursor { state.with { $0.cursor } }

    /// After a failed read, it goes on with the cursor that `reopen` gives, or ends if there is none.
    init(_ cursor: Cursor, report: @escaping @Sendable (any Error) -> Void, reopen: (@Sendable () -> Cursor)? = nil) {
        state = Locked(State(cursor: cursor))
        self.report = report
        self.reopen = reopen
    }

    /// Runs `consume` on `actor`, with one hop for each batch. With no actor, it runs on a serial queue of its own,
    /// where it may block without harm to anything else.
    @discardableResult
    func start(on actor: (any Actor)?, _ consume: @escaping @Sendable (Batch) throws -> Void) -> CodexSubscription {
        if let actor {
            return startTask(isAsync: false) { batch in try await perform(on: actor) { try consume(batch) } }
        }
        read(on: DispatchQueue(label: "codex-surface.listener"), consume)
        return subscription(cancelling: nil)
    }

    /// Runs `consume` on the main actor, and waits for `pause` after each batch. What comes meanwhile joins the next.
    func startModel(pause: Duration?, _ consume: @escaping @MainActor @Sendable (Batch) throws -> Void) {
        _ = startTask(isAsync: false) { batch in
            try await consume(batch)
            if let pause { try await Task.sleep(for: pause) }
        }
    }

    /// Runs `consume` in a task of its own, which unsubscribing cancels.
    func start(awaiting consume: @escaping @Sendable (CodexSurfaceEvent) async throws -> Void) -> CodexSubscription {
        startTask(isAsync: true) { [report] batch in
            for event in batch.events where !Task.isCancelled {
                do { try await consume(event) } catch { if !Task.isCancelled { report(error) } }
            }
        }
    }

    /// Makes one call of the app's closure, unless it has unsubscribed.
    func deliver(_ call: () throws -> Void) {
        guard !state.with({ $0.isStopped }) else { return }
        do { try call() } catch { report(error) }
    }

    func stop() {
        state.with { $0.isStopped = true }
        cursor.cancel()
    }

    func caughtUp() async throws {
        if let caller = Caller.current, caller.isAsync, caller.port === cursor.port, caller.id == cursor.id { return }
        var awaited: Cursor
        repeat {
            awaited = cursor
            try await awaited.caughtUp()
        } while awaited !== cursor
    }

    private func subscription(cancelling task: Task<Void, Never>?) -> CodexSubscription {
        CodexSubscription(
            stop: { [weak self] in
                task?.cancel()
                self?.stop()
            }, wait: { [weak self] in try await self?.caughtUp() })
    }

    private func startTask(isAsync: Bool, _ consume: @escaping @Sendable (Batch) async throws -> Void)
        -> CodexSubscription
    {
        let task = Task.detached { [self] in
            while true {
                do {
                    guard let batch = try await cursor.next() else { return cursor.finish() }
                    let caller = Caller(port: cursor.port, id: cursor.id, isAsync: isAsync)
                    try await Caller.$current.withValue(caller) { try await consume(batch) }
                    state.with { $0.mayReopen = true }
                } catch {
                    guard recover(from: error) else { return }
                }
            }
        }
        return subscription(cancelling: task)
    }

    private func read(on queue: DispatchQueue, _ consume: @escaping @Sendable (Batch) throws -> Void) {
        let cursor = cursor
        cursor.next { [self] step in
            queue.async { [self] in
                do {
                    guard let batch = try cursor.decode(step) else { return cursor.finish() }
                    try Caller.$current.withValue(Caller(port: cursor.port, id: cursor.id)) { try consume(batch) }
                    state.with { $0.mayReopen = true }
                } catch {
                    guard recover(from: error) else { return }
                }
                read(on: queue, consume)
            }
        }
    }

    /// Reports a failed read, and tells whether there is a new cursor to go on with.
    private func recover(from error: any Error) -> Bool {
        let (failed, isFault) = (cursor, !Self.isOrdinaryEnd(error))
        defer { failed.finish() }
        if isFault { report(error) }
        guard isFault, state.with({ $0.mayReopen }), let fresh = reopen?() else { return false }
        let isStopped = state.with { state in
            (state.cursor, state.mayReopen) = (fresh, false)
            return state.isStopped
        }
        if isStopped { fresh.finish() }
        return !isStopped
    }

    /// Whether a cursor failed only because its reader left or the surface had closed.
    static func isOrdinaryEnd(_ error: any Error) -> Bool {
        [.cancelled, .closed].contains((error as? CodexError)?.code)
    }
}
