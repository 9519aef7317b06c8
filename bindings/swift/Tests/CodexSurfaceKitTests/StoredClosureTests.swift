import CodexSurfaceKit
import SwiftFive
import Testing

/// An app may keep its closures in values of plain function types, which name no actor and return `any ToolOutput`.
@MainActor struct StoredClosureTests {
    @Test func theyAreAcceptedAndRunOffTheMainActor() async throws {
        try await withLab { lab in
            let calls = Log<String>()
            let note = { @Sendable (name: String) in calls.add("\(name) \(isOnMainQueue())") }
            let blocking: @Sendable (ToolCall) throws -> any ToolOutput = { _ in
                note("tool")
                throw Mishap()
            }
            let awaiting: @Sendable (ToolCall) async throws -> any ToolOutput = { _ in "awaited" }
            let onError: (@Sendable (any Error) -> Void)? = { _ in note("error") }
            let onStderr: (@Sendable (String) -> Void)? = nil
            let onEvent: @Sendable (CodexSurfaceEvent) throws -> Void = { _ in note("event") }
            let onState: @Sendable (Snapshot) -> Void = { _ in note("state") }
            let tools = [
                HostTool(name: "blocks", description: "Sync", inputSchema: ["type": "object"], execute: blocking),
                HostTool(name: "awaits", description: "Async", inputSchema: ["type": "object"], execute: awaiting),
            ]
            let surface = try CodexSurface(
                options: lab.options, tools: tools, onListenerError: onError, onStderr: onStderr, onExit: nil)
            let conversation = try await surface.startConversation()
            let subscriptions = [conversation.onEvent(onEvent), conversation.onStateChange(onState)]
            try await conversation.run("scenario:tool:blocks")
            #expect(try await conversation.run("scenario:tool:awaits").text == "awaited")
            for subscription in subscriptions { try await subscription.caughtUp() }
            #expect(Set(calls.all) == ["tool false", "error false", "event false", "state false"])
            try await surface.close()
        }
    }
}
