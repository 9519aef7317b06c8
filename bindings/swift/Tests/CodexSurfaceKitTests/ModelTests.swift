import CodexSurfaceKit
import Foundation
import Observation
import Testing

@MainActor struct ModelTests {
    @Test func itShowsTextRequestsAndBusyState() async throws {
        try await withConversation { lab, _, conversation in
            let model = try await ConversationModel(conversation)
            try await conversation.sendMessage("scenario:approval")
            try await until { !model.approvals.isEmpty }
            #expect(model.busy)
            try await conversation.resolveApproval(model.approvals[0].id, decision: .approve)
            try await until { !model.busy }
            #expect(model.approvals.isEmpty && lab.has("approved.txt"))

            try await conversation.sendMessage("scenario:question")
            try await until { !model.clientRequests.isEmpty }
            let id = model.clientRequests[0].id
            try await conversation.respondToClientRequest(.init(id: id, payload: .answering(["colour": "Red"])))
            try await until { !model.busy }
            #expect(model.answeredClientRequestIds == [id])

            try await conversation.run("scenario:text")
            try await until { try model.getSnapshot().sameState(as: conversation.getSnapshot()) }
            #expect(model.messages.last?.message.text == "Let me look.\n\nHello, wörld 🌍")

            try await conversation.deleteTurn(model.turnIds[1])
            try await until { try model.getSnapshot().sameState(as: conversation.getSnapshot()) }
            #expect(model.turns.count == 1)
        }
    }

    @Test func pagingKeepsTheRowsThatWereThere() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let model = try await ConversationModel(surface.conversation("history-40"))
        let rows = model.messages
        #expect(rows.count == 10 && model.historyState.hasOlder)
        while try await model.conversation.loadOlderHistory().hasOlder {}
        try await until { model.historyState.fullyLoaded && model.messages.count == 80 }
        #expect(model.messages.suffix(10).elementsEqual(rows, by: ===))
        #expect(try model.messages.map(\.id) == model.conversation.getSnapshot().messages.map(\.id))
        try await surface.close()
    }

    @Test func aDeltaNotifiesOnlyItsOwnRowAndCopiesNothing() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let model = try await ConversationModel(surface.startConversation())
        try await model.conversation.sendMessage("paced:1000000:200")
        try await until { model.messages.last?.message.text.utf8.count ?? 0 > 2000 }
        let (prompt, answer) = (model.messages[0], model.messages[1])
        let notified = Log<String>()
        withObservationTracking {
            _ = (model.messages, model.busy, model.approvals, prompt.message)
        } onChange: {
            notified.add("another")
        }
        var places = [textAddress(answer.message)]
        for round in 1...20 {
            withObservationTracking {
                _ = answer.message
            } onChange: {
                notified.add("answer")
            }
            try await until { notified.all.count >= round }
            places.append(textAddress(answer.message))
        }
        #expect(Set(notified.all) == ["answer"])
        #expect(zip(places, places.dropFirst()).filter { $0 != $1 }.count < 10)
        try await surface.close()
    }

    @Test func aBurstThatTheMainActorMissesIsAppliedInAFewSteps() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let model = try await ConversationModel(surface.startConversation())
        try await model.conversation.sendMessage("grow:5:20000:wait")
        try await until { model.messages.last?.message.text == "word " }
        let (row, updates) = (model.messages[1], Log<Int>())
        Self.count(row, in: updates)
        Self.block(until: "turn.completed", on: surface)
        try await until { !model.busy }
        #expect(row.message.text.utf8.count == 100_005)
        #expect((1..<200).contains(updates.all.count))
        try await surface.close()
    }

    /// Counts each change of the row. Tracking is renewed as it fires, so none is missed.
    private static func count(_ row: MessageModel, in updates: Log<Int>) {
        withObservationTracking {
            _ = row.message
        } onChange: {
            updates.add(1)
            MainActor.assumeIsolated { count(row, in: updates) }
        }
    }

    /// Starts the burst, and keeps the main actor from running until it is over.
    private static func block(until type: String, on surface: CodexSurface) {
        let over = DispatchSemaphore(value: 0)
        surface.onEvent { if $0.type == type { over.signal() } }
        Task.detached { try await surface.request("kit/go", params: [:]) }
        #expect(over.wait(timeout: .now() + 60) == .success)
    }
}
