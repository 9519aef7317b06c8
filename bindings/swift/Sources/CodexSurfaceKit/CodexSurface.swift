internal import CodexSurfaceNative
import Foundation

/// Takes the parameters of a request of the server's and gives its result, both untouched. If it throws, the request is
/// refused. Its task is cancelled when the request is withdrawn, its turn ends or the link is lost.
public typealias ServerRequestHandler = @Sendable (JSONValue) async throws -> JSONValue

/// One connection to a Codex server, with its account, catalogs and conversations.
///
/// It closes when ``close()`` is called, or when it and every handle, sequence and model made from it are released.
public final class CodexSurface: CodexEventSource, @unchecked Sendable {
    /// Checks the options and starts nothing; the first action that needs the server connects.
    ///
    /// - Parameters:
    ///   - options: How the surface runs.
    ///   - tools: The app's own tools, offered to the agent in every new conversation.
    ///   - agentHooks: Watches the agent's work, and may block it or add to it.
    ///   - serverRequests: Answers the server's requests that the surface does not serve, by method.
    ///   - configureConversation: Adds instructions or settings before a conversation is created, forked or loaded.
    ///   - onListenerError: Gets what a listener, hook, tool or handler throws. By default it goes to stderr.
    ///   - onUnknownNotification: Gets the server's notifications that this release does not know.
    ///   - onStderr: Gets what the child process writes to stderr.
    ///   - onExit: Told when the child process ends.
    /// - Throws: A ``CodexError`` that names the bad option.
    public init(
        options: SurfaceOptions = SurfaceOptions(),
        tools: [HostTool] = [],
        hooks agentHooks: AgentHooks = AgentHooks(),
        serverRequests: [String: ServerRequestHandler] = [:],
        configureConversation: (@Sendable (ConfigureContext) async throws -> ConversationConfig?)? = nil,
        onListenerError: (@isolated(any) @Sendable (any Error) -> Void)? = nil,
        onUnknownNotification: (@isolated(any) @Sendable (UnknownNotification) throws -> Void)? = nil,
        onStderr: (@isolated(any) @Sendable (String) throws -> Void)? = nil,
        onExit: (@isolated(any) @Sendable (ServerExit) throws -> Void)? = nil
    ) throws {
        var hooks = Host.Hooks(tools: tools, serverRequests: serverRequests, configure: configureConversation)
        hooks.agent = agentHooks
        if let onListenerError { hooks.onListenerError = AppClosure(onListenerError) }
        if let onUnknownNotification { hooks.notices.onUnknownNotification = AppClosure(onUnknownNotification) }
        if let onStderr { hooks.notices.onStderr = AppClosure(onStderr) }
        if let onExit { hooks.notices.onExit = AppClosure(onExit) }
        let port = try Port(options: options, host: Host(hooks))
        super.init(Lease(port), scope: nil)
    }

    /// The path of the `codex` that a surface would run, or a `codexNotFound` error that says how to install it.
    public static func findCodex(transport: StdioTransport? = nil) async throws -> String {
        // The search may wait on a login shell.
        try await perform(on: Worker()) {
            let arguments = try Coding.object(["transport": transport])
            return try Coding.decode(native { try nativeCallStatic(name: "find_codex", argsJson: arguments) })
        }
    }

    /// The handle of a conversation. Nothing is loaded until an action needs it.
    public func conversation(_ id: String) throws -> CodexConversation {
        handle(try port.callSync("check_id", on: id))
    }

    /// Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once.
    public func resolveApproval(_ approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = nil)
        async throws
    {
        try await resolveApproval(approvalId, decision: decision, scope: scope, options: nil)
    }

    /// Drops a conversation's loaded state, to save memory. It stays in the list and can be loaded again.
    public func forgetConversation(_ id: String) throws {
        _ = try port.callSync("forget_conversation", on: id) as JSONValue
    }

    /// Ends the server and the surface's threads; it is safe to repeat. It waits up to 5 seconds for listeners and hooks
    /// to deal with the last events, and sequences can still be read to their end. Later actions throw `closed`.
    public func close() async throws {
        try await port.close()
    }
}
