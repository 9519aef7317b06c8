import Foundation

/// Feeds a cursor's batches to a closure of the app's. It keeps itself alive until it is stopped or the cursor ends.
final class Listener: Sendable {
    private struct State {
        var cursor: Cursor
        var isStopped = false
        /// False from a reopening until its first batch has been read, so that a lasting fault is not retried.
        var mayReopen = true
    }

    /// The listener whose `async` closure this task is running, or was started by.
    @TaskLocal private static var current: Listener?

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
            return startTask { batch in try await perform(on: actor) { try consume(batch) } }
        }
        read(on: DispatchQueue(label: "codex-surface.listener"), consume)
        return subscription(cancelling: nil)
    }

    /// Runs `consume` in a task of its own, which unsubscribing cancels.
    func start(awaiting consume: @escaping @Sendable (CodexSurfaceEvent) async throws -> Void) -> CodexSubscription {
        startTask { [self] batch in
            await Self.$current.withValue(self) {
                for event in batch.events where !Task.isCancelled {
                    do { try await consume(event) } catch { if !Task.isCancelled { report(error) } }
                }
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
        guard Self.current !== self else { return }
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

    private func startTask(_ consume: @escaping @Sendable (Batch) async throws -> Void) -> CodexSubscription {
        let task = Task.detached { [self] in
            while true {
                do {
                    guard let batch = try await cursor.next() else { return stop() }
                    try await consume(batch)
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
                    guard let batch = try cursor.decode(step) else { return stop() }
                    try consume(batch)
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
        defer { failed.cancel() }
        if isFault { report(error) }
        guard isFault, state.with({ $0.mayReopen }), let fresh = reopen?() else { return false }
        let isStopped = state.with { state in
            (state.cursor, state.mayReopen) = (fresh, false)
            return state.isStopped
        }
        if isStopped { fresh.cancel() }
        return !isStopped
    }

    /// Whether a cursor failed only because its reader left or the surface had closed.
    static func isOrdinaryEnd(_ error: any Error) -> Bool {
        [.cancelled, .closed].contains((error as? CodexError)?.code)
    }
}
