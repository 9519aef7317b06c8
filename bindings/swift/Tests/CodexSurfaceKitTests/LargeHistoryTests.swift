import CodexSurfaceKit
import Foundation
import Testing

extension Message {
    fileprivate var tools: [ToolPart] {
        parts.compactMap { part in if case .tool(let tool) = part { tool } else { nil } }
    }
}

@MainActor struct LargeHistoryTests {
    @Test func aMentionIsSpeltOutForTheModel() async throws {
        try await withConversation { _, _, conversation in
            let ada = PromptMention(kind: .custom, id: "7", label: "Ada", value: "ada")
            let options = TurnOptions(content: [.text(PromptText(text: "scenario:echo ")), .mention(ada)])
            let result = try await conversation.run("scenario:echo Ada", options: options)
            #expect(result.text == "scenario:echo @ada")
        }
    }

    @Test func aSummaryFillsInAndItsOutputIsReadByReference() async throws {
        var options = try fakeServer()
        (options.historyItemsView, options.contentByReference) = (.summary, true)
        let surface = try CodexSurface(options: options)
        let conversation = try surface.conversation("printed-2")
        try await conversation.loadTurnHistory("turn-1")
        let snapshot = try conversation.getSnapshot()
        #expect(snapshot.turns.map(\.itemsView) == [.summary, .full])

        let reference = try #require(snapshot.messages[3].tools.first?.bodyContent)
        let whole = try await conversation.resolveContent(reference.contentId)
        #expect(whole == String(repeating: "00000001", count: 125_000))
        let last = try await conversation.readContent(reference.contentId, offset: reference.byteLength - 2)
        #expect(Data(base64Encoded: last.data) == Data("01".utf8))
        #expect(last.nextOffset == nil)
        try await surface.close()
    }

    @Test func aHandleWorksAfterItsConversationWasReleased() async throws {
        var options = try fakeServer()
        options.releaseIdleAfter = .milliseconds(1)
        let surface = try CodexSurface(options: options)
        let events = Log<CodexSurfaceEvent>(surface)
        let conversation = try surface.conversation("history-2")
        try await conversation.load()
        try await until {
            events.all.contains { event in
                if case .conversationHistoryReplaced(let it) = event.payload { it.reason == .released } else { false }
            }
        }
        #expect(try conversation.getSnapshot().messages.isEmpty)
        #expect(try await conversation.readHistory().messages.count == 4)
        try await surface.close()
    }

    @Test func rawTurnsConvertToWhatLoadingShows() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let loaded = try await surface.conversation("worked-1").readHistory().messages
        let read = try await surface.request("thread/read", params: ["threadId": "worked-1", "includeTurns": true])
        try await surface.close()

        let thread = try #require(read["thread"])
        let turn = try #require(thread["turns"]?[0])
        let command = try #require(turn["items"]?[2])
        #expect(try codexThreadToSurfaceMessages(thread) == loaded)
        #expect(try codexTurnToSurfaceMessages(threadId: "worked-1", turn: turn) == loaded)
        let message = try codexItemToSurfaceMessage(threadId: "worked-1", turn: turn, item: command)
        #expect(message?.tools == [loaded[1].tools[0]])
        #expect(try codexItemToToolPart(command) == loaded[1].tools[0])
        #expect(try codexItemToMediaPart(command) == nil)
        #expect(throws: CodexError.self) { try codexItemToToolPart([:]) }
    }
}
