import Foundation

/// The app's own code that the core calls on: tools, the configure hook, the handlers of `run`, and notices.
final class Host: Sendable {
    struct Hooks {
        var tools: [HostTool] = []
        var configure: (@Sendable (ConfigureContext) async throws -> ConversationConfig?)?
        var onStderr: (@Sendable (String) -> Void)?
        var onExit: (@Sendable (ServerExit) -> Void)?
        var onUnknownNotification: (@Sendable (UnknownNotification) -> Void)?
    }

    struct RunHandlers {
        let onApproval: ApprovalHandler?
        let onClientRequest: ClientRequestHandler?
    }

    private struct Callback: Decodable {
        let name: String
        let callId: UInt64?
        let call: ToolCall?
        let context: ConfigureContext?
        let approval: Approval?
        let request: ClientRequest?
        let text: String?
        let exit: ServerExit?
        let notification: UnknownNotification?
    }

    private typealias Work = @Sendable () async throws -> (any Encodable & Sendable)?

    private struct State {
        var hooks: Hooks
        var onListenerError: (@Sendable (any Error) -> Void)?
        var runs: [UInt64: RunHandlers] = [:]
        /// By callback id, each with the `run` that it serves, if any.
        var tasks: [UInt64: (run: UInt64?, task: Task<Void, Never>)] = [:]
    }

    private let state: Locked<State>
    private let notices = DispatchQueue(label: "codex-surface.notices")

    init(_ hooks: Hooks, onListenerError: (@Sendable (any Error) -> Void)?) {
        state = Locked(State(hooks: hooks, onListenerError: onListenerError))
    }

    /// Tells the core which callbacks to make.
    func declaration() throws -> String {
        let hooks = state.with { $0.hooks }
        let notices = [
            "stderr": hooks.onStderr != nil, "exit": hooks.onExit != nil,
            "unknownNotification": hooks.onUnknownNotification != nil,
        ]
        return try Coding.object([
            "tools": hooks.tools.map(\.definition), "configurers": hooks.configure == nil ? 0 : 1,
            "notices": notices.filter(\.value).map(\.key),
        ])
    }

    /// Where a listener's errors go. A listener keeps its own copy, as its last events may come after the end.
    var reporter: @Sendable (any Error) -> Void {
        if let hook = state.with({ $0.onListenerError }) { return hook }
        return { error in
            try? FileHandle.standardError.write(contentsOf: Data("codex-surface: a listener threw: \(error)\n".utf8))
        }
    }

    func beginRun(_ id: UInt64, _ handlers: RunHandlers) {
        state.with { $0.runs[id] = handlers }
    }

    /// Cancels the handlers that still wait, as for a user who will now never be asked.
    func endRun(_ id: UInt64) {
        let (_, tasks) = state.with { ($0.runs.removeValue(forKey: id), $0.tasks.values.filter { $0.run == id }) }
        for (_, task) in tasks { task.cancel() }
    }

    /// Cancels what is running and lets go of the app's closures.
    func end() {
        let left = state.replace(with: State(hooks: Hooks()))
        for (_, task) in left.tasks.values { task.cancel() }
        // Releasing a closure may run the app's `deinit`s, which the pump must not.
        notices.async { withExtendedLifetime(left) {} }
    }

    /// Starts the app's code for one callback, and gives `answer` its outcome. A notice has id 0 and no answer.
    func serve(_ id: UInt64, _ json: Data, answer: @escaping @Sendable (String) -> Void) {
        let work: Work
        var run: UInt64?
        do {
            let callback: Callback = try Coding.decode(json)
            guard id != 0 else { return notify(callback) }
            (work, run) = (self.work(for: callback), callback.callId)
        } catch {
            work = { throw error }
        }
        state.with { locked in
            let task = Task {
                answer(await Self.outcome(of: work))
                _ = state.with { $0.tasks.removeValue(forKey: id) }
            }
            if let run, locked.runs[run] == nil { task.cancel() }
            locked.tasks[id] = (run, task)
        }
    }

    private func work(for callback: Callback) -> Work {
        let (hooks, run) = state.with { state in (state.hooks, callback.callId.flatMap { state.runs[$0] }) }
        if let call = callback.call, let tool = hooks.tools.first(where: { $0.definition.name == call.name }) {
            return { try await tool.execute(call) }
        } else if let context = callback.context, let configure = hooks.configure {
            return { try await configure(context) }
        } else if let approval = callback.approval, let handler = run?.onApproval {
            return reported { try await handler(approval) }
        } else if let request = callback.request, let handler = run?.onClientRequest {
            return reported { try await handler(request) }
        }
        return { throw CodexError(.callbackFailed, "Nothing handles this \(callback.name) any more") }
    }

    /// The core refuses the request of a handler that throws; this tells the app why.
    private func reported(_ work: @escaping Work) -> Work {
        { [reporter] in
            do {
                return try await work()
            } catch {
                if !Task.isCancelled { reporter(error) }
                throw error
            }
        }
    }

    private static func outcome(of work: Work) async -> String {
        do {
            return try Coding.object(["value": await work() ?? JSONValue.null])
        } catch {
            let message = (error as? any LocalizedError)?.errorDescription ?? "\(error)"
            return (try? Coding.object(["error": message])) ?? #"{"error":"failed"}"#
        }
    }

    private func notify(_ notice: Callback) {
        let hooks = state.with { $0.hooks }
        notices.async {
            if let text = notice.text { hooks.onStderr?(text) }
            if let exit = notice.exit { hooks.onExit?(exit) }
            if let notification = notice.notification { hooks.onUnknownNotification?(notification) }
        }
    }
}

/// Runs code that may block on a thread of its own, so that it cannot starve Swift's few cooperative ones.
func offloading<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        DispatchQueue(label: "codex-surface.work").async { continuation.resume(with: Result(catching: body)) }
    }
}
