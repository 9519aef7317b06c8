import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct CancellationTests {
    @Test func cancellingRunInterruptsTheTurn() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let task = Task { try await conversation.run("scenario:hold:run") }
            try await log.first("message.delta")
            task.cancel()
            #expect(await failure { try await task.value }?.code == .cancelled)
            #expect(try await log.outcome() == .interrupted)
            #expect(try await conversation.run("again").text == "OK.")
        }
    }

    @Test func cancellingAStreamInterruptsTheTurn() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let task = Task { for try await _ in conversation.stream("scenario:hold:stream") {} }
            try await log.first("message.delta")
            task.cancel()
            #expect(await failure { try await task.value }?.code == .cancelled)
            #expect(try await log.outcome() == .interrupted)
        }
    }

    @Test func leavingAStreamInterruptsTheTurnThoughTheStreamIsKept() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let stream = conversation.stream("scenario:hold:leave")
            for try await event in stream where event.delta != nil { break }
            #expect(try await log.outcome() == .interrupted)
            withExtendedLifetime(stream) {}
        }
    }

    @Test func cancellingRunCancelsTheHandlerThatWaits() async throws {
        try await withConversation { lab, _, conversation in
            let steps = Log<String>()
            let handler: ApprovalHandler = { _ in
                steps.add("asked")
                defer { steps.add("left") }
                try await Task.sleep(for: .seconds(3600))
                return .approve
            }
            let task = Task { try await conversation.run("scenario:approval", onApproval: handler) }
            try await until { steps.all == ["asked"] }
            task.cancel()
            try await until { try steps.all == ["asked", "left"] && !conversation.getSnapshot().busy }
            #expect(!lab.has("approved.txt"))
        }
    }

    @Test func aCancelledTaskStartsNothingAndStillCloses() async throws {
        try await withConversation { lab, surface, conversation in
            let task = Task {
                #expect(await failure { try await conversation.sendMessage("never") }?.code == .cancelled)
                #expect(await failure { for try await _ in conversation.stream("never") {} }?.code == .cancelled)
                for await event in conversation.events() { Issue.record("got \(event.type)") }
                #expect(try conversation.getSnapshot().messages.isEmpty)
                try await surface.close()
            }
            task.cancel()
            try await task.value
            #expect(try await lab.send("GET", "pids") == [])
        }
    }

    @Test func aSilentServerHoldsUpNeitherCancellationNorATimeOut() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let timed = await failure { try await conversation.run("mute", options: TurnOptions(timeoutMs: 200)) }
        #expect(timed?.code == .timeout)
        let task = Task { try await surface.listModels() }
        await Task.yield()
        task.cancel()
        #expect(await failure { try await task.value }?.code == .cancelled)
        try await surface.close()
    }
}
