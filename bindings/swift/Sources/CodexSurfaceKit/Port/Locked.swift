import Foundation

/// A value behind a lock. The standard `Mutex` needs macOS 15.
final class Locked<Value>: @unchecked Sendable {
    private let lock = NSLock()
    private var value: Value

    init(_ value: Value) {
        self.value = value
    }

    /// `body` must not run host code, nor release the last reference to any: its `deinit` may call back in.
    func with<Outcome>(_ body: (inout Value) throws -> Outcome) rethrows -> Outcome {
        lock.lock()
        defer { lock.unlock() }
        return try body(&value)
    }

    /// Swaps the value and returns the old one.
    @discardableResult
    func replace(with new: Value) -> Value {
        with { value in
            defer { value = new }
            return value
        }
    }
}
