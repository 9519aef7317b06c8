import CodexSurfaceKit
import Testing

private struct Counted: Decodable {
    let answer: Int
}

private struct NoArguments: Decodable {}

private func who(_ user: String) throws -> HostTool {
    try HostTool(name: "who", description: "Names the user", input: NoArguments.self) { _, _ in user }
}

@MainActor @Suite struct StreamOutcomeTests {
    @Test func aStreamStartsIsAnsweredAndEndsWithNoEventRead() async throws {
        try await withConversation { lab, _, conversation in
            let stream = conversation.stream("scenario:approval", onApproval: { _ in .approve })
            let turn = try await stream.started()
            #expect(try await stream.result().turnId == turn)
            #expect(lab.has("approved.txt"))
            var last: CodexSurfaceEvent?
            for try await event in stream { last = event }
            #expect(last?.turnId == turn)
            #expect(try await conversation.stream("scenario:json", returning: Counted.self).output().answer == 42)

            let refused = await failure { try await conversation.stream(" ").started() }
            #expect(refused?.code == .invalidArgument)
            let left = conversation.stream("scenario:hold:never")
            try await left.started()
            for try await _ in left { break }
            let cancelled = await failure { try await left.result() }
            #expect(cancelled?.code == .cancelled)
        }
    }

    @Test func aConversationHasItsOwnToolsWithATimeLimit() async throws {
        let slow = try HostTool(name: "slow", description: "Waits", input: NoArguments.self, timeout: .seconds(1)) {
            _, _ in
            try await Task.sleep(for: .seconds(600))
            return "late"
        }
        try await withConversation { _, surface, _ in
            let ann = try await surface.startConversation(tools: [who("Ann"), slow])
            let bob = try await surface.startConversation(tools: [who("Bob")])
            #expect(try await ann.run("scenario:tool:who").text == "Ann")
            #expect(try await bob.run("scenario:tool:who").text == "Bob")
            #expect(try await ann.run("scenario:tool:slow").text.contains("within 1000 ms"))
            try await ann.load(tools: [who("Ann again")])
            #expect(try await ann.run("scenario:tool:who").text == "Ann again")
        }
    }
}
