/// The listener or hook that the current code runs in, or whose task started it. It must not be made to wait for itself.
struct Caller {
    @TaskLocal static var current: Caller?

    let port: Port
    /// The listener's cursor, or 0 for a hook.
    let id: UInt64
    /// Whether its closure is `async`. Any other reaches an `async` method only through a task of its own.
    var isAsync = false
}

/// The call of the configure hook that the current code runs in. The core keeps it from waiting for its own conversation.
struct Configuring {
    @TaskLocal static var current: Configuring?

    let host: ObjectIdentifier
    let callbackId: UInt64

    /// A call's arguments, which name that hook if it is `host`'s.
    static func mark(_ arguments: Arguments, for host: Host) -> Arguments {
        guard let current, current.host == ObjectIdentifier(host) else { return arguments }
        return arguments.merging(["fromCallback": current.callbackId]) { $1 }
    }
}
