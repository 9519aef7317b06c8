import CodexSurfaceKit
import Foundation
import Testing

extension Message {
    fileprivate var tools: [ToolPart] { parts.compactMap { if case .tool(let tool) = $0 { tool } else { nil } } }
}

@MainActor struct DetailsTests {
    @Test func aModelAndAReplicaFollowStreamedReasoningHooksAndTyping() async throws {
        try await withLab { lab in
            var options = lab.options
            options.streamReasoning = true
            let surface = try CodexSurface(options: options, onListenerError: { Issue.record($0) })
            let hooks: JSONValue = ["Stop": [["hooks": [["type": "command", "command": "true"]]]]]
            let create = CreateOptions(config: ["bypass_hook_trust": true, "hooks": hooks], ephemeral: true)
            let conversation = try await surface.startConversation(options: create)
            let model = try await ConversationModel(conversation)
            let log = Log<CodexSurfaceEvent>()
            let listening = conversation.onEvent { log.add($0) }
            let replica = try CodexConversationReplica(conversation.getSnapshot())

            let steps = try await conversation.run("scenario:long:2").messages[1].tools
            let typed = try await conversation.run("scenario:stdin").messages[1].tools
            #expect(steps.compactMap(\.command?.exitCode) == [0])
            // Codex starts the two calls of one reply in either order.
            let diffs = steps.flatMap { $0.fileChanges ?? [] }.compactMap(\.diff)
            #expect(diffs.map { $0.hasSuffix("+step 1\n") } == [true])
            #expect(typed.map(\.command?.terminalInput) == [["you\n"]])

            let end = try conversation.getSnapshot()
            try await listening.caughtUp()
            try await model.caughtUp()
            var (thoughts, hookRuns) = ("", [HookStatus]())
            for event in log.all {
                try replica.apply(event)
                if case .reasoningDelta(let grown) = event.payload { thoughts += grown.delta }
                if case .hookCompleted(let ended) = event.payload { hookRuns.append(ended.run.status) }
            }
            #expect(thoughts == "**Taking step 0****Taking step 1**" && hookRuns == [.completed, .completed])
            #expect(replica.getSnapshot().messages == end.messages && model.getSnapshot().messages == end.messages)
            #expect(try await surface.listConversationPage().conversations.isEmpty)
            try await surface.close()
        }
    }

    @Test func aBackgroundCommandIsEndedAndTheListIsPaged() async throws {
        try await withConversation { _, surface, first in
            try await first.run(#"scenario:tool:exec_command:{"cmd":"sleep 301","tty":true,"yield_time_ms":250}"#)
            let running = try await first.listBackgroundCommands()
            #expect(running.map(\.command) == ["sleep 301"])
            try await first.endBackgroundCommands(itemIds: running.map(\.id))
            #expect(try await first.listBackgroundCommands().isEmpty)

            let second = try await surface.startConversation()
            try await second.run("hello")
            var options = ListConversationsOptions(limit: 1, sortBy: .createdAt, oldestFirst: true)
            let page = try await surface.listConversationPage(options: options)
            options.cursor = page.nextCursor
            let all = try await page.conversations + surface.listConversationPage(options: options).conversations
            #expect(all.map(\.id) == [first.id, second.id] && all[0].modelProvider == "scripted")
        }
    }
}
