import Foundation

/// Feeds a cursor's batches to a closure of the app's. It keeps itself alive until it is stopped or the cursor ends.
final class Listener: Sendable {
    private let cursor: Cursor
    private let report: @Sendable (any Error) -> Void
    private let isStopped = Locked(false)

    init(_ cursor: Cursor, report: @escaping @Sendable (any Error) -> Void) {
        self.cursor = cursor
        self.report = report
    }

    /// Runs `consume` on a serial queue of its own, where it may block without harm to anything else.
    func start(_ consume: @escaping @Sendable (Batch) throws -> Void) -> CodexSubscription {
        read(on: DispatchQueue(label: "codex-surface.listener"), consume)
        return CodexSubscription { [weak self] in
            self?.isStopped.replace(with: true)
            self?.cursor.cancel()
        }
    }

    /// Runs `consume` in a task of its own, which unsubscribing cancels.
    func start(awaiting consume: @escaping @Sendable (CodexSurfaceEvent) async throws -> Void) -> CodexSubscription {
        let task = Task.detached { [self] in
            do {
                while let batch = try await cursor.next() {
                    for event in batch.events where !Task.isCancelled {
                        do { try await consume(event) } catch { if !Task.isCancelled { report(error) } }
                    }
                }
            } catch {
                fail(error)
            }
        }
        return CodexSubscription { task.cancel() }
    }

    /// Makes one call of the app's closure, unless it has unsubscribed.
    func deliver(_ call: () throws -> Void) {
        guard !isStopped.with({ $0 }) else { return }
        do { try call() } catch { report(error) }
    }

    private func read(on queue: DispatchQueue, _ consume: @escaping @Sendable (Batch) throws -> Void) {
        cursor.next { [self] step in
            queue.async { [self] in
                do {
                    guard let batch = try step.decode() else { return }
                    try consume(batch)
                    read(on: queue, consume)
                } catch {
                    fail(error)
                }
            }
        }
    }

    private func fail(_ error: any Error) {
        cursor.cancel()
        if !Self.isOrdinaryEnd(error) { report(error) }
    }

    /// Whether a cursor failed only because its reader left or the surface had closed.
    static func isOrdinaryEnd(_ error: any Error) -> Bool {
        [.cancelled, .closed].contains((error as? CodexError)?.code)
    }
}
