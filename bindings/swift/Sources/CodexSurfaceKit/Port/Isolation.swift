import Foundation

/// A synchronous closure of the app's, and the actor that it belongs to, such as the main actor.
struct AppClosure<Input, Output>: Sendable {
    /// Nil for a closure that may run anywhere.
    let actor: (any Actor)?
    /// Must be called on `actor`.
    let call: @Sendable (Input) throws -> Output

    init(_ closure: @escaping @isolated(any) @Sendable (Input) throws -> Output) {
        actor = closure.isolation
        // Swift only calls such a closure with `await`, which costs a hop for each event. The cast changes no bits.
        call = unsafeBitCast(closure, to: (@Sendable (Input) throws -> Output).self)
    }
}

/// Runs `body` on an actor, as part of the current task.
func perform<Value: Sendable>(on actor: isolated any Actor, _ body: @Sendable () throws -> Value) rethrows -> Value {
    try body()
}

/// An actor with a queue of its own, where code may block without starving Swift's few cooperative threads. That code
/// is still part of its task, and so sees the task's cancellation.
actor Worker {
    private final class Executor: SerialExecutor {
        private let queue = DispatchQueue(label: "codex-surface.work")

        func enqueue(_ job: consuming ExecutorJob) {
            let job = UnownedJob(job)
            queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
        }

        func asUnownedSerialExecutor() -> UnownedSerialExecutor {
            UnownedSerialExecutor(ordinary: self)
        }
    }

    private let executor = Executor()

    nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }
}
