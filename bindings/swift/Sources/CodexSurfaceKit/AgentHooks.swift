/// Closures that watch the agent's work in every conversation, and may block it or add to it.
///
/// One that returns nil lets the agent go on. One that throws or times out blocks. Its task is cancelled when its turn
/// is interrupted.
public struct AgentHooks: Sendable {
    /// One hook.
    public typealias Hook<Asked> = @Sendable (Asked) async throws -> HookAnswer?

    /// By the core's name for each.
    let byName: [String: Hook<JSONValue>]

    /// - Parameters:
    ///   - beforeTool: Sees each command, patch and tool call before it runs. Blocking shows the model the reason.
    ///   - afterTool: Sees each call's result before the model does. Blocking shows the model the reason in its place.
    ///   - beforePrompt: Sees each prompt before the model does. Blocking fails the turn.
    ///   - beforeStop: Runs when the agent wants to end its turn. Blocking sends it back to work.
    public init(
        beforeTool: Hook<HookedTool>? = nil,
        afterTool: Hook<HookedTool>? = nil,
        beforePrompt: Hook<HookedPrompt>? = nil,
        beforeStop: Hook<HookedStop>? = nil
    ) {
        var byName: [String: Hook<JSONValue>] = [:]
        if let beforeTool { byName["beforeTool"] = { try await beforeTool($0.decode()) } }
        if let afterTool { byName["afterTool"] = { try await afterTool($0.decode()) } }
        if let beforePrompt { byName["beforePrompt"] = { try await beforePrompt($0.decode()) } }
        if let beforeStop { byName["beforeStop"] = { try await beforeStop($0.decode()) } }
        self.byName = byName
    }
}
