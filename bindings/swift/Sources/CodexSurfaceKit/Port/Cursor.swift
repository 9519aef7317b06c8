internal import CodexSurfaceNative
import Foundation

/// One reader's place in the core's journal. It asks for a batch only when its reader does, so a slow reader
/// holds back nobody else and the core bounds what waits for it.
final class Cursor: Sendable {
    enum Step {
        case batch(Data)
        case end
        case failure(any Error)
    }

    private struct State {
        var reader: (@Sendable (Step) -> Void)?
        var backlog: [Data] = []
        /// What follows the backlog, once that is known.
        var last: Step?
        var isPulling = false
        var isDraining = false
        /// Those who wait for the reader to leave; nil once it has.
        var watchers: [AsyncStream<Never>.Continuation]? = []
    }

    let id: UInt64
    let port: Port
    private let state = Locked(State())
    private let values = HeldValues()
    private let lastTool = LastTool()

    init(id: UInt64, port: Port) {
        self.id = id
        self.port = port
    }

    /// Why it has ended, if it has failed.
    var failure: (any Error)? {
        if case .failure(let error) = state.with({ $0.last }) { error } else { nil }
    }

    /// Gives `reader` the next step, on any thread, the pump's included. There is one reader at a time.
    func next(_ reader: @escaping @Sendable (Step) -> Void) {
        advance { $0.reader = reader }
    }

    /// The next batch, decoded off the caller's actor, or nil at the end. Cancelling the task cancels the cursor.
    func next() async throws -> Batch? {
        let step = await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in next { continuation.resume(returning: $0) } }
        } onCancel: {
            cancel()
        }
        return try decode(step)
    }

    /// The batch, or nil at the end.
    func decode(_ step: Step) throws -> Batch? {
        switch step {
        case .batch(let json): try Batch(json, values: values, lastTool: lastTool)
        case .end: nil
        case .failure(let error): throw error
        }
    }

    /// Returns once the reader has come back for more after every event published so far, or has cancelled.
    func caughtUp() async throws {
        let answer = try? await port.call(id: port.newId(), "caught_up", on: nil, ["cursor": id])
        let (departure, watcher) = AsyncStream.makeStream(of: Never.self)
        let mustWait = state.with { state in
            // At the end the core hands over the rest unasked, so its answer says nothing about the reader.
            let isEnding = answer == nil || state.isDraining || state.last != nil
            return isEnding && !Task.isCancelled && state.watchers?.append(watcher) != nil
        }
        if mustWait { for await _ in departure {} }
        if Task.isCancelled { throw CodexError.cancelled }
    }

    /// Drops what is unread. For a stream, this interrupts the turn.
    func cancel() {
        var watchers: [AsyncStream<Never>.Continuation]?
        advance { state in
            state.backlog = []
            state.last = .failure(CodexError.cancelled)
            swap(&watchers, &state.watchers)
        }
        port.release(self)
        for watcher in watchers ?? [] { watcher.finish() }
    }

    /// Cancels it, and tells the core that its listener has returned for the last time, which `close` waits for.
    func finish() {
        cancel()
        _ = try? port.callSyncText("end_listener", ["cursor": id])
    }

    /// Takes the rest from the core without waiting for the reader, so that the pump can end.
    func drain() {
        advance { $0.isDraining = true }
    }

    func receive(_ step: Step) {
        advance { state in
            state.isPulling = false
            guard state.last == nil else { return }
            if case .batch(let json) = step { state.backlog.append(json) } else { state.last = step }
        }
    }

    /// Makes a change, then serves the reader if it can and pulls if it must.
    private func advance(_ change: (inout State) -> Void) {
        var delivery: (reader: @Sendable (Step) -> Void, step: Step)?
        let mustPull = state.with { state in
            change(&state)
            if let reader = state.reader,
                let step = state.backlog.isEmpty ? state.last : .batch(state.backlog.removeFirst())
            {
                delivery = (reader, step)
                state.reader = nil
            }
            guard state.last == nil, !state.isPulling, state.reader != nil || state.isDraining else { return false }
            state.isPulling = true
            return true
        }
        if mustPull { port.core.pull(id: id) }
        if let delivery { delivery.reader(delivery.step) }
    }
}
