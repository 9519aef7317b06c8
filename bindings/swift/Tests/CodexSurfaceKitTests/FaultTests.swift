import Foundation
import Testing

@testable import CodexSurfaceKit

/// Faults that no server can cause on demand, made from inside the package.
@MainActor struct FaultTests {
    @Test func aModelStartsAgainAfterABatchThatItCannotRead() async throws {
        let errors = Log<any Error>()
        let surface = try CodexSurface(options: fakeServer(), onListenerError: { errors.add($0) })
        let model = try await ConversationModel(surface.startConversation())
        for round in 1...2 {
            try await model.conversation.run("hi")
            try await model.caughtUp()
            let (rows, cursor) = (model.messages, model.feed.cursor)
            // The core no longer feeds this cursor, so the model misses the turn as if it had been in the bad batch.
            surface.port.core.cancel(id: cursor.id)
            try await model.conversation.run("long:3:0")
            cursor.receive(.batch(Data(#"{"seq": "unreadable"}"#.utf8)))
            try await until { model.feed.cursor !== cursor }
            try await model.caughtUp()
            #expect(try model.getSnapshot().messages == model.conversation.getSnapshot().messages)
            #expect(model.messages.starts(with: rows, by: ===))
            #expect(errors.all.count == round && (errors.all.last as? CodexError)?.code == .internal)
        }
        try await surface.close()
    }

    @Test func aReplicaShortensOnlyWhatRefersToAnEventThatItApplied() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let follower = Follower(conversation, compact: false)
        try await conversation.run("plan:50")
        _ = try await follower.snapshot()
        let deltas = follower.events.filter { $0.type == "plan.delta" }
        var shortener = Shortener()
        let shortened = shortener.shorten([deltas[2], deltas[3], deltas[5], deltas[6]], after: 0)
        #expect(try shortened.map { try JSONValue(encoding: $0)["payload"]?["appended"] } == [nil, true, nil, true])
        try await surface.close()
    }
}
