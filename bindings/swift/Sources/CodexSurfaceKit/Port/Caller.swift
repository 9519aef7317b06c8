/// The listener or hook that the current code runs in, or whose task started it. It must not be made to wait for itself.
struct Caller {
    @TaskLocal static var current: Caller?

    let port: Port
    /// The listener's cursor, or 0 for a hook.
    let id: UInt64
    /// Whether its closure is `async`. Any other reaches an `async` method only through a task of its own.
    var isAsync = false
}
