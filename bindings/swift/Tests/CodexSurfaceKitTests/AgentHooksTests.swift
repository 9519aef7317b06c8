import CodexSurfaceKit
import Testing

private struct NoDatabase: Error {}

@MainActor @Suite struct AgentHooksTests {
    @Test func hooksSeeTheAgentWorkAddToItAndBlockIt() async throws {
        let hooks = AgentHooks(
            beforeTool: { call in
                if call.command == "echo throws" { throw NoDatabase() }
                return call.command == "echo refused" ? HookAnswer(block: "Not that.") : nil
            },
            afterTool: { HookAnswer(block: "It said \($0.output?.stringValue ?? "nothing")") },
            beforePrompt: { _ in HookAnswer(context: "The user is Ann.") },
            beforeStop: { $0.text == "OK." && !$0.wasSentBack ? HookAnswer(block: "Run the tests.") : nil })
        try await withLab { lab in
            let surface = try CodexSurface(options: lab.options, hooks: hooks, onListenerError: { _ in })
            let conversation = try await surface.startConversation()
            #expect(try await conversation.run("scenario:exec:echo hi").text.contains("It said hi"))
            #expect(try await conversation.run("scenario:exec:echo refused").text.contains("Not that"))
            #expect(try await conversation.run("scenario:exec:echo throws").text.contains("hook failed: NoDatabase"))
            try await conversation.run("hi")
            let requests = "\(try await lab.send("GET", "requests"))"
            #expect(requests.contains("The user is Ann.") && requests.contains("Run the tests."))
            try await surface.close()
        }
    }
}
