internal import CodexSurfaceNative
import Foundation

/// The two calls that tell how a stream's turn starts and ends.
struct TurnOutcome: Sendable {
    let cursor: Cursor
    let started: Task<Data, any Error>
    let ended: Task<Data, any Error>
    private let kept: NativeKeptResult

    init(of cursor: Cursor, _ port: Port) {
        self.cursor = cursor
        kept = port.core.keptResult(cursor: cursor.id)
        started = port.ask("stream_started", about: cursor)
        ended = port.ask("stream_ended", about: cursor)
    }

    /// The result repeats the whole turn, so it crosses only now.
    func result() async throws -> RunResult {
        _ = try await ended.value
        return try Coding.decode(native { try kept.json() })
    }

    /// Cancelling ends the cursor on this side, so what the turn has done is added to that error from its outcome.
    func reported(_ error: CodexError) async -> CodexError {
        do {
            return try await result().failure(error.code, error.message)
        } catch let told {
            guard let told = told as? CodexError else { return error }
            return CodexError(
                code: error.code, message: error.message, turnId: told.turnId, usage: told.usage,
                totalUsage: told.totalUsage, messages: told.messages)
        }
    }
}

extension TurnStream {
    /// Waits until the server has started the turn, and gives its id or throws why it did not start. It reads no
    /// event. Cancelling the task interrupts the turn.
    @discardableResult
    public func started() async throws -> String {
        try Coding.decode(await wait { try await $0.started.value })
    }

    /// Waits for the turn to end, and gives what `run` would. It reads no event. Cancelling the task interrupts the
    /// turn, and a stream that was left early throws `cancelled`.
    public func result() async throws -> RunResult {
        try await wait { try await $0.result() }
    }

    private func wait<Value>(for value: (TurnOutcome) async throws -> Value) async throws -> Value {
        guard let outcome else { throw CodexError(.internal, "These events are not a turn's") }
        // Releasing the stream would interrupt its turn.
        defer { withExtendedLifetime(self) {} }
        return try await withTaskCancellationHandler {
            try await value(outcome)
        } onCancel: {
            outcome.cursor.cancel()
        }
    }
}

/// The events of one turn whose answer is an `Output`. It can be iterated once.
public struct TypedTurnStream<Output: Decodable>: AsyncSequence, Sendable {
    public typealias Element = CodexSurfaceEvent

    let events: TurnStream

    public func makeAsyncIterator() -> TurnStream.AsyncIterator {
        events.makeAsyncIterator()
    }

    /// As ``TurnStream/started()``.
    @discardableResult
    public func started() async throws -> String {
        try await events.started()
    }

    /// As ``TurnStream/result()``.
    public func result() async throws -> RunResult {
        try await events.result()
    }

    /// Waits for the turn to end, and gives its answer as `run(_:returning:)` would.
    public func output() async throws -> sending Output {
        try await events.result().typedOutput(Output.self)
    }
}
