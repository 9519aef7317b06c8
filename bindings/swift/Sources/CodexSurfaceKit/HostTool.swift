/// What a tool can return: a `String`, or a ``ToolResult`` for images and failures.
public protocol ToolOutput: Encodable, Sendable {}

extension String: ToolOutput {}
extension ToolResult: ToolOutput {}

/// A tool of the app's own. If it throws, the model is told that the call failed, and why.
public struct HostTool: Sendable {
    let definition: ToolDefinition
    let execute: @Sendable (ToolCall) async throws -> any ToolOutput

    /// A tool that awaits. Its task is cancelled when the surface closes.
    ///
    /// - Parameters:
    ///   - name: Unique among the surface's tools.
    ///   - description: When and how to use it.
    ///   - inputSchema: A JSON Schema of its arguments.
    ///   - deferLoading: Keeps it out of the prompt until the model searches for it.
    ///   - execute: Serves one call. Several may run at once.
    public init(
        name: String, description: String, inputSchema: JSONValue, deferLoading: Bool? = nil,
        execute: @escaping @Sendable (ToolCall) async throws -> any ToolOutput
    ) {
        definition = ToolDefinition(
            name: name, description: description, inputSchema: inputSchema, deferLoading: deferLoading)
        self.execute = execute
    }

    /// A tool that may block. Each call gets a thread of its own.
    public init(
        name: String, description: String, inputSchema: JSONValue, deferLoading: Bool? = nil,
        execute: @escaping @Sendable (ToolCall) throws -> any ToolOutput
    ) {
        self.init(name: name, description: description, inputSchema: inputSchema, deferLoading: deferLoading) { call in
            try await offloading { try execute(call) }
        }
    }
}
