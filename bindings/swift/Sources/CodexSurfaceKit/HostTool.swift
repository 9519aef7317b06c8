/// What a tool returns to have it passed on as it is: a `String`, or a ``ToolResult`` for images and failures. Any other
/// `Encodable` value reaches the model as JSON text.
public protocol ToolOutput: Encodable, Sendable {}

extension String: ToolOutput {}
extension ToolResult: ToolOutput {}

/// A tool of the app's own. If it throws, the model is told that the call failed, and the surface's `onListenerError`
/// gets the error.
///
/// A call's task is cancelled when its turn ends or is interrupted, or the surface closes.
public struct HostTool: Sendable {
    let definition: ToolDefinition
    private(set) var isTyped = false
    let execute: @Sendable (ToolCall) async throws -> any ToolOutput

    /// A tool that awaits.
    ///
    /// - Parameters:
    ///   - name: Unique among the surface's tools.
    ///   - description: When and how to use it.
    ///   - inputSchema: A JSON Schema of its arguments.
    ///   - deferLoading: Keeps it out of the prompt until the model searches for it.
    ///   - timeout: How long a call may take. After that its task is cancelled, and the model is told so.
    ///   - execute: Serves one call. Several may run at once.
    public init(
        name: String, description: String, inputSchema: JSONValue, deferLoading: Bool? = nil, timeout: Duration? = nil,
        execute: @escaping @Sendable (ToolCall) async throws -> any Encodable & Sendable
    ) {
        definition = ToolDefinition(
            name: name, description: description, inputSchema: inputSchema, deferLoading: deferLoading,
            timeoutMs: timeout?.wholeMilliseconds)
        self.execute = { call in
            let value = try await execute(call)
            return try value as? any ToolOutput ?? Coding.text(value)
        }
    }

    /// A tool whose arguments are an `Input`, which gives their schema too. Arguments that do not fit go back to the
    /// model with the cause, and `execute` is not called. It throws `invalidArgument` for a type that has no schema.
    public init<Input: Decodable & Sendable>(
        name: String, description: String, input: Input.Type, deferLoading: Bool? = nil, timeout: Duration? = nil,
        execute: @escaping @Sendable (Input, ToolCall) async throws -> any Encodable & Sendable
    ) throws {
        let schema = try DeclaredSchema.of(input)
        self.init(
            name: name, description: description, inputSchema: schema, deferLoading: deferLoading, timeout: timeout
        ) { call in
            switch call.arguments.decodeDeclared(Input.self) {
            case .success(let arguments):
                return try await execute(arguments, call)
            case .failure(let mismatch):
                return ToolResult(
                    content: [.text(ToolText(text: "invalid arguments: \(mismatch.cause)"))], success: false)
            }
        }
        isTyped = true
    }

    /// A tool that does not await. It runs on its actor if it has one. Otherwise each call gets a thread of its own and
    /// may block; `Task.isCancelled` tells it when to give up.
    public init(
        name: String, description: String, inputSchema: JSONValue, deferLoading: Bool? = nil, timeout: Duration? = nil,
        execute: @escaping @isolated(any) @Sendable (ToolCall) throws -> any Encodable & Sendable
    ) {
        let execute = AppClosure(execute)
        self.init(
            name: name, description: description, inputSchema: inputSchema, deferLoading: deferLoading, timeout: timeout
        ) { call in
            try await perform(on: execute.actor ?? Worker()) {
                try Task.checkCancellation()
                return try execute.call(call)
            }
        }
    }
}

extension [HostTool] {
    var typedNames: [String] { filter(\.isTyped).map(\.definition.name) }
}

/// The tools of one conversation, under a number that the host chose.
struct Toolset: Encodable {
    let id: UInt64
    let tools: [ToolDefinition]
    let typedTools: [String]
}

extension CodexSurface {
    /// Starts a conversation with tools that only it and its forks have. One replaces a surface's tool of its name.
    public func startConversation(options: CreateOptions? = nil, tools: [HostTool]) async throws -> CodexConversation {
        let arguments: Arguments = ["options": options, "toolset": port.host.addToolset(tools, id: port.newId())]
        return try handle(Coding.decode(await call("start_conversation", arguments)))
    }
}

extension CodexConversation {
    /// Loads it with the code of its own tools. The model keeps seeing the definitions that it was started with.
    public func load(options: LoadOptions? = nil, tools: [HostTool]) async throws {
        _ = try await call("load", ["options": options, "toolset": port.host.addToolset(tools, id: port.newId())])
    }
}
