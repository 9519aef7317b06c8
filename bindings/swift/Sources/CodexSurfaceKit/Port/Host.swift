import Foundation

/// The app's own code that the core calls on: tools, the configure hook, handlers and notices.
final class Host: Sendable {
    struct Hooks {
        var tools: [HostTool] = []
        var serverRequests: [String: ServerRequestHandler] = [:]
        var configure: (@Sendable (ConfigureContext) async throws -> ConversationConfig?)?
        var onListenerError: AppClosure<any Error, Void>?
        var notices = Notices()
        var agent = AgentHooks()
    }

    struct RunHandlers {
        let onApproval: ApprovalHandler?
        let onClientRequest: ClientRequestHandler?

        /// The arguments of a `run` or `stream` that has these handlers.
        func arguments(_ prompt: String, _ options: TurnOptions?, _ outputType: JSONValue?) -> Arguments {
            let kinds = (onApproval == nil ? [] : ["approval"]) + (onClientRequest == nil ? [] : ["clientRequest"])
            return ["prompt": prompt, "options": options, "outputType": outputType, "handlers": kinds]
        }
    }

    private struct Callback: Decodable {
        let name: String
        let callId: UInt64?
        let callbackId: UInt64?
        let call: ToolCall?
        let toolset: UInt64?
        let context: ConfigureContext?
        let approval: Approval?
        let request: ClientRequest?
        let hook: String?
        let asked: JSONValue?
        let method: String?
        let params: JSONValue?
    }

    private typealias Work = @Sendable () async throws -> (any Encodable & Sendable)?

    private struct State {
        var hooks: Hooks
        var runs: [UInt64: RunHandlers] = [:]
        /// The tools of single conversations, until the core releases them.
        var toolsets: [UInt64: [HostTool]] = [:]
        /// By callback id, each with the `run` that it serves, if any.
        var tasks: [UInt64: (run: UInt64?, task: Task<Void, Never>)] = [:]
    }

    private let state: Locked<State>

    init(_ hooks: Hooks) {
        state = Locked(State(hooks: hooks))
    }

    /// Tells the core which callbacks to make.
    func declaration() throws -> String {
        let hooks = state.with { $0.hooks }
        return try Coding.object([
            "tools": hooks.tools.map(\.definition), "typedTools": hooks.tools.typedNames,
            "configurers": hooks.configure == nil ? 0 : 1,
            "serverRequests": hooks.serverRequests.keys.sorted(), "notices": hooks.notices.wanted,
            "hooks": hooks.agent.byName.keys.sorted(),
            "logLevel": CoreLog.level,
            // A Swift dictionary has lost the order in which a schema's properties were written.
            "unorderedKeys": true,
        ])
    }

    /// Where a listener's errors go. A listener keeps its own copy, as its last events may come after the end.
    var reporter: @Sendable (any Error) -> Void {
        guard let hook = state.with({ $0.hooks.onListenerError }) else {
            return { error in
                let line = "codex-surface: a listener, tool or handler threw: \(error)\n"
                try? FileHandle.standardError.write(contentsOf: Data(line.utf8))
            }
        }
        guard let actor = hook.actor else { return { try? hook.call($0) } }
        return { error in Task { try? await perform(on: actor) { try hook.call(error) } } }
    }

    func addToolset(_ tools: [HostTool], id: UInt64) -> Toolset {
        state.with { $0.toolsets[id] = tools }
        return Toolset(id: id, tools: tools.map(\.definition), typedTools: tools.typedNames)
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
        DispatchQueue.global().async { withExtendedLifetime(left) {} }
    }

    /// Starts the app's code for one callback, and answers with its outcome. What has id 0 takes no answer.
    func serve(_ id: UInt64, _ json: Data, from port: Port) {
        let work: Work
        var run: UInt64?
        do {
            let callback: Callback = try Coding.decode(json)
            guard id != 0 else { return take(callback, from: port) }
            (work, run) = (self.work(for: callback, id: id), callback.callId)
        } catch {
            work = { throw error }
        }
        state.with { locked in
            let task = Task {
                port.answer(id, with: await Self.outcome(of: work))
                _ = state.with { $0.tasks.removeValue(forKey: id) }
            }
            if let run, locked.runs[run] == nil { task.cancel() }
            locked.tasks[id] = (run, task)
        }
    }

    private func work(for callback: Callback, id: UInt64) -> Work {
        let (hooks, run) = state.with { state in (state.hooks, callback.callId.flatMap { state.runs[$0] }) }
        let tools = callback.toolset.map { id in state.with { $0.toolsets[id] ?? [] } } ?? hooks.tools
        if let call = callback.call, let tool = tools.first(where: { $0.definition.name == call.name }) {
            return reported { try await tool.execute(call) }
        } else if let context = callback.context, let configure = hooks.configure {
            let mark = Configuring(host: ObjectIdentifier(self), callbackId: id)
            return { try await Configuring.$current.withValue(mark) { try await configure(context) } }
        } else if let asked = callback.asked, let hook = callback.hook.flatMap({ hooks.agent.byName[$0] }) {
            return reported { try await hook(asked) }
        } else if let approval = callback.approval, let handler = run?.onApproval {
            return reported { try await handler(approval) }
        } else if let request = callback.request, let handler = run?.onClientRequest {
            return reported { try await handler(request) }
        } else if let handler = callback.method.flatMap({ hooks.serverRequests[$0] }) {
            return reported { [params = callback.params] in try await handler(params ?? .null) }
        }
        return { throw CodexError(.callbackFailed, "Nothing handles this \(callback.name) any more") }
    }

    /// The core tells only the model or the server that a tool or handler threw; this tells the app.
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
            try Task.checkCancellation()
            return try Coding.object(["value": await work() ?? JSONValue.null])
        } catch {
            let message = (error as? any LocalizedError)?.errorDescription ?? "\(error)"
            return (try? Coding.object(["error": message])) ?? #"{"error":"failed"}"#
        }
    }

    private func take(_ signal: Callback, from port: Port) {
        if let id = signal.callbackId {
            // At once, so that the task is cancelled before the app can hear that its turn has ended.
            state.with { $0.tasks[id] }?.task.cancel()
        } else if let id = signal.toolset {
            DispatchQueue.global().async { [state] in _ = state.with { $0.toolsets.removeValue(forKey: id) } }
        } else if signal.name == "notices" {
            Task.detached { [notices = state.with { $0.hooks.notices }, reporter] in
                await Caller.$current.withValue(Caller(port: port, id: 0)) {
                    await notices.deliver(from: port, report: reporter)
                }
            }
        }
    }
}
