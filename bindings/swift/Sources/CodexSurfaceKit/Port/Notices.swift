/// Calls the app's hooks in order and off the pump. What waits for a slow hook is bounded in bytes.
final class Notices: Sendable {
    private struct Notice {
        let bytes: Int
        let actor: (any Actor)?
        let call: @Sendable () -> Void
    }

    private static let maxBytes = 16 << 20
    /// What a notice costs beyond its text.
    private static let overhead = 128

    private let queue: AsyncStream<Notice>.Continuation
    private let waitingBytes = Locked(0)

    init() {
        let (notices, queue) = AsyncStream.makeStream(of: Notice.self)
        self.queue = queue
        Task.detached { [waitingBytes] in
            let worker = Worker()
            for await notice in notices {
                await perform(on: notice.actor ?? worker, notice.call)
                waitingBytes.with { $0 -= notice.bytes }
            }
        }
    }

    deinit {
        queue.finish()
    }

    /// Drops the notice if too much is waiting, unless it is vital.
    func post<Value: Sendable>(_ value: Value?, to hook: AppClosure<Value, Void>?, bytes: Int, isVital: Bool = false) {
        guard let value, let hook else { return }
        let bytes = bytes + Self.overhead
        let fits = waitingBytes.with { waiting in
            guard isVital || waiting <= Self.maxBytes else { return false }
            waiting += bytes
            return true
        }
        if fits { queue.yield(Notice(bytes: bytes, actor: hook.actor) { try? hook.call(value) }) }
    }
}
