internal import CodexSurfaceNative
import Foundation

/// The way into the core: it makes calls and opens cursors, and its one thread, the pump, routes what comes back.
/// The pump never runs host code.
final class Port: Sendable {
    private typealias Reply = @Sendable (Result<Data, any Error>) -> Void

    private enum Stage {
        case open
        /// The core is ending the server, and waiting for listeners and hooks.
        case closing
        /// The server is gone, and the cursors are taking their last events.
        case draining
        case ended
    }

    private struct State {
        var stage = Stage.open
        var lastId: UInt64 = 0
        var replies: [UInt64: Reply] = [:]
        var cursors: [UInt64: Cursor] = [:]
        var closers: [CheckedContinuation<Void, Never>] = []
        var closeFailure: (any Error)?
    }

    let core: NativePort
    let host: Host
    private let state = Locked(State())

    init(options: SurfaceOptions, host: Host) throws {
        core = try native { try NativePort(optionsJson: Coding.text(options), hostJson: host.declaration()) }
        self.host = host
        // Linux drops a name that is set before `start` has returned or before the thread's body has begun. Whichever
        // side comes second is past both.
        let name = "codex-pump"
        let pump = Thread {
            Thread.current.name = name
            self.pump()
        }
        pump.qualityOfService = .userInitiated
        pump.start()
        pump.name = name
    }

    func newId() -> UInt64 {
        state.with { state in
            state.lastId += 1
            return state.lastId
        }
    }

    /// Cancelling the task ends the wait at once. A task that is already cancelled starts nothing.
    func call(id: UInt64, _ name: String, on conversation: String?, _ arguments: Arguments) async throws -> Data {
        let json = try Coding.object(Configuring.mark(arguments, for: host))
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                if Task.isCancelled { return continuation.resume(throwing: CodexError.cancelled) }
                start(id, name, conversation, json) { continuation.resume(with: $0) }
                // The handler may have run just before the core knew of the call.
                if Task.isCancelled { core.cancel(id: id) }
            }
        } onCancel: {
            core.cancel(id: id)
        }
    }

    /// Makes a call about a cursor now, for whoever awaits it later.
    func ask(_ name: String, about cursor: Cursor) -> Task<Data, any Error> {
        if let failure = cursor.failure { return Task { throw failure } }
        let (replies, reply) = AsyncThrowingStream.makeStream(of: Data.self)
        start(newId(), name, nil, #"{"cursor":\#(cursor.id)}"#) { reply.yield(with: $0) }
        return Task.detached {
            for try await json in replies { return json }
            throw CodexError.closed
        }
    }

    func callSync<Value: Decodable>(_ name: String, on conversation: String?) throws -> Value {
        try Coding.decode(callSyncText(name, on: conversation))
    }

    func callSyncText(_ name: String, on conversation: String? = nil, _ arguments: Arguments = [:]) throws -> String {
        try native { try core.callSync(name: name, conversation: conversation, argsJson: Coding.object(arguments)) }
    }

    func answer(_ id: UInt64, with json: String) {
        core.answer(id: id, json: json)
    }

    /// Every later event is the cursor's. If it cannot be opened, its first step is the failure.
    func open(_ kind: String, on conversation: String?, _ arguments: Arguments = [:], id: UInt64? = nil) -> Cursor {
        let cursor = Cursor(id: id ?? newId(), port: self)
        do {
            let fields = arguments.merging(["kind": kind, "conversationId": conversation, "keepsLastTool": true]) { $1 }
            let request = try Coding.object(Configuring.mark(fields, for: host))
            try state.with { state in
                guard state.stage == .open else { throw CodexError.closed }
                try native { try core.openCursor(id: cursor.id, requestJson: request) }
                state.cursors[cursor.id] = cursor
            }
        } catch {
            cursor.receive(.failure(error))
        }
        return cursor
    }

    /// A cursor that the core never hears of.
    func cancelledCursor() -> Cursor {
        let cursor = Cursor(id: newId(), port: self)
        cursor.cancel()
        return cursor
    }

    func release(_ cursor: Cursor) {
        if remove(cursor.id) != nil { core.cancel(id: cursor.id) }
        stopIfDrained()
    }

    /// Returns once the server and the pump are gone, even in a cancelled task. Inside a listener or hook it returns
    /// sooner, since the pump ends only after that has returned.
    func close() async throws {
        if let caller = Caller.current, caller.port === self { return try await close(from: caller) }
        beginClosing()
        await withCheckedContinuation { closer in
            state.with { $0.stage == .ended ? closer.resume() : $0.closers.append(closer) }
        }
        if let failure = state.with({ $0.closeFailure }) { throw failure }
    }

    private func close(from caller: Caller) async throws {
        let json = try Coding.object(["caller": caller.id])
        let outcome = await withCheckedContinuation { closer in
            start(newId(), "close", nil, json) { closer.resume(returning: $0) }
            beginClosing()
        }
        if case .failure(let error) = outcome, (error as? CodexError)?.code != .closed { throw error }
    }

    func beginClosing() {
        let isFirst = state.with { state in
            defer { if state.stage == .open { state.stage = .closing } }
            return state.stage == .open
        }
        guard isFirst else { return }
        start(newId(), "close", nil, "{}") { [self] outcome in
            let cursors = state.with { state in
                if case .failure(let error) = outcome { state.closeFailure = error }
                if state.stage == .closing { state.stage = .draining }
                return state.cursors.values
            }
            for cursor in cursors { cursor.drain() }
            stopIfDrained()
        }
    }

    private func start(_ id: UInt64, _ name: String, _ conversation: String?, _ json: String, reply: @escaping Reply) {
        let isRunning = state.with { state in
            if state.stage != .ended { state.replies[id] = reply }
            return state.stage != .ended
        }
        guard isRunning else { return reply(.failure(CodexError.closed)) }
        core.call(id: id, name: name, conversation: conversation, argsJson: json)
    }

    private func remove(_ id: UInt64) -> Cursor? {
        state.with { $0.cursors.removeValue(forKey: id) }
    }

    private func stopIfDrained() {
        if state.with({ $0.stage == .draining && $0.cursors.isEmpty }) { core.stop() }
    }

    private func pump() {
        while case let deliveries = core.nextDeliveries(), !deliveries.isEmpty {
            for delivery in deliveries { route(delivery) }
        }
        var left = State()
        state.with { state in
            swap(&left, &state)
            state = State(stage: .ended, lastId: left.lastId, closeFailure: left.closeFailure)
        }
        for reply in left.replies.values { reply(.failure(CodexError.closed)) }
        for cursor in left.cursors.values { cursor.receive(.end) }
        host.end()
        for closer in left.closers { closer.resume() }
    }

    private func route(_ delivery: NativeDelivery) {
        let (id, json) = (delivery.id, delivery.json)
        switch delivery.kind {
        case .batch:
            state.with { $0.cursors[id] }?.receive(.batch(json))
        case .result:
            state.with { $0.replies.removeValue(forKey: id) }?(.success(json))
        case .error:
            let error = Coding.failure(json)
            state.with { $0.replies.removeValue(forKey: id) }?(.failure(error))
            remove(id)?.receive(.failure(error))
            stopIfDrained()
        case .end:
            remove(id)?.receive(.end)
            stopIfDrained()
        case .callback:
            host.serve(id, json, from: self)
        }
    }
}

/// What surfaces, handles, sequences and models hold. When the last of them goes, the surface closes; the pump and
/// the listeners hold only the port.
final class Lease: Sendable {
    let port: Port

    init(_ port: Port) {
        self.port = port
    }

    deinit {
        port.beginClosing()
    }
}
