import Foundation

/// Decides an approval for `run`. If it throws, the approval is denied. Its task is cancelled when the request
/// is withdrawn or the turn ends.
public typealias ApprovalHandler = @Sendable (Approval) async throws -> ApprovalAnswer

/// Answers a question, confirmation or elicitation for `run`. If it throws, the request is refused. Its task is
/// cancelled when the request is withdrawn or the turn ends.
public typealias ClientRequestHandler = @Sendable (ClientRequest) async throws -> ClientRequestAnswer

/// What an ``ApprovalHandler`` returns.
public struct ApprovalAnswer: Encodable, Equatable, Sendable {
    private let decision: ApprovalDecision
    private let scope: ApprovalScope?
    private var options: ApprovalOptions?

    /// Lets it happen, this time only.
    public static let approve = Self(decision: .approve, scope: nil)
    /// Lets it happen, and like requests while the conversation stays loaded on the server.
    public static let approveForSession = Self(decision: .approve, scope: .session)
    /// Refuses; the turn goes on without it.
    public static let deny = Self(decision: .deny, scope: nil)

    /// The same answer, which also stops the turn, saves a rule or grants only some permissions.
    public func with(_ options: ApprovalOptions) -> Self {
        Self(decision: decision, scope: scope, options: options)
    }
}

/// The handle of one conversation. It holds no state, and keeps its surface open.
public final class CodexConversation: CodexEventSource, Hashable, Identifiable, @unchecked Sendable {
    /// The conversation's id, which stays the same across launches.
    public let id: String

    init(_ lease: Lease, id: String) {
        self.id = id
        super.init(lease, scope: id)
    }

    /// Sends a prompt and waits for the end of its turn. Cancelling the task interrupts the turn.
    ///
    /// The requests of the turn and its sub-agents go to the handlers. With no handler they are refused, unless
    /// `options.requests` is `.host`. A failed turn throws `turnFailed`.
    @discardableResult
    public func run(
        _ prompt: String,
        options: TurnOptions? = nil,
        onApproval: ApprovalHandler? = nil,
        onClientRequest: ClientRequestHandler? = nil
    ) async throws -> RunResult {
        try await run(prompt, options, nil, Host.RunHandlers(onApproval: onApproval, onClientRequest: onClientRequest))
    }

    /// Runs a prompt whose answer is an `Output`, which gives the schema too.
    ///
    /// A type that the model's strict output cannot express throws `invalidArgument`, and nothing is sent. An answer
    /// that does not fit throws `invalidOutput`, and a turn that is stopped before it answers throws `interrupted`.
    public func run<Output: Decodable>(
        _ prompt: String,
        returning type: Output.Type,
        options: TurnOptions? = nil,
        onApproval: ApprovalHandler? = nil,
        onClientRequest: ClientRequestHandler? = nil
    ) async throws -> sending Output {
        let handlers = Host.RunHandlers(onApproval: onApproval, onClientRequest: onClientRequest)
        return try await run(prompt, options, DeclaredSchema.of(type), handlers).typedOutput(type)
    }

    private func run(_ prompt: String, _ options: TurnOptions?, _ type: JSONValue?, _ handlers: Host.RunHandlers)
        async throws -> RunResult
    {
        let call = port.newId()
        port.host.beginRun(call, handlers)
        defer { port.host.endRun(call) }
        return try Coding.decode(await port.call(id: call, "run", on: id, handlers.arguments(prompt, options, type)))
    }

    /// Runs a prompt whose answer must fit the JSON Schema `schema`, and decodes that answer. One that does not
    /// decode throws `invalidOutput`, and a turn that is stopped before it answers throws `interrupted`.
    public func run<Output: Decodable>(
        _ prompt: String,
        returning type: Output.Type,
        schema: JSONValue,
        options: TurnOptions? = nil,
        onApproval: ApprovalHandler? = nil,
        onClientRequest: ClientRequestHandler? = nil
    ) async throws -> sending Output {
        var options = options ?? TurnOptions()
        options.outputSchema = schema
        return try await run(prompt, options: options, onApproval: onApproval, onClientRequest: onClientRequest)
            .decodeOutput()
    }

    /// Sends a prompt now, and gives its turn's events through `turn.completed`. The app answers the requests that no
    /// handler takes. Leaving the loop early or cancelling the task interrupts the turn.
    public func stream(
        _ prompt: String,
        options: TurnOptions? = nil,
        onApproval: ApprovalHandler? = nil,
        onClientRequest: ClientRequestHandler? = nil
    ) -> TurnStream {
        stream(prompt, options, nil, Host.RunHandlers(onApproval: onApproval, onClientRequest: onClientRequest))
    }

    /// Streams a turn whose answer is an `Output`. It throws `invalidArgument` for a type that has no schema.
    public func stream<Output: Decodable>(
        _ prompt: String,
        returning type: Output.Type,
        options: TurnOptions? = nil,
        onApproval: ApprovalHandler? = nil,
        onClientRequest: ClientRequestHandler? = nil
    ) throws -> TypedTurnStream<Output> {
        let handlers = Host.RunHandlers(onApproval: onApproval, onClientRequest: onClientRequest)
        return TypedTurnStream(events: stream(prompt, options, try DeclaredSchema.of(type), handlers))
    }

    private func stream(_ prompt: String, _ options: TurnOptions?, _ type: JSONValue?, _ handlers: Host.RunHandlers)
        -> TurnStream
    {
        let run = port.newId()
        port.host.beginRun(run, handlers)
        let arguments = handlers.arguments(prompt, options, type)
        let cursor = Task.isCancelled ? port.cancelledCursor() : port.open("stream", on: id, arguments, id: run)
        let outcome = TurnOutcome(of: cursor, port)
        Task.detached { [host = port.host, ended = outcome.ended] in
            _ = await ended.result
            host.endRun(run)
        }
        return TurnStream(reading: cursor, lease, outcome: outcome)
    }

    /// Answers a pending approval of this conversation or its sub-agents. The scope defaults to once.
    public func resolveApproval(_ approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = nil)
        async throws
    {
        try await resolveApproval(approvalId, decision: decision, scope: scope, options: nil)
    }

    /// Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
    public func interrupt() async throws {
        try await interrupt(options: nil)
    }

    /// Deletes a turn and all later ones. Files on disk stay as they are.
    public func deleteTurn(_ turnId: String) async throws {
        try await deleteTurn(turnId, options: nil)
    }

    /// Deletes a turn and all later ones, and sends its prompt again.
    public func retryTurn(_ turnId: String) async throws {
        try await retryTurn(turnId, options: nil)
    }

    /// Handles are equal when they name one conversation of one surface.
    public static func == (left: CodexConversation, right: CodexConversation) -> Bool {
        left.id == right.id && left.lease === right.lease
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(id)
    }
}
