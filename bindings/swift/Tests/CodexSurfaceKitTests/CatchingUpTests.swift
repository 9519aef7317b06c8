import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct CatchingUpTests {
    @Test func everyKindOfReaderHasTheTurnsEndOnceCaughtUp() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let model = try await ConversationModel(conversation)
        for round in 1...20 {
            let ends = Log<String>()
            let subscriptions = [
                conversation.onEvent { if $0.type == "turn.completed" { ends.add("plain") } },
                surface.onEvent { event in
                    await Task.yield()
                    if event.type == "turn.completed" { ends.add("async") }
                },
                conversation.onStateChange {
                    if $0.turns.count == round, $0.turns.last?.status == .completed { ends.add("state") }
                },
            ]
            try await conversation.run("burst:300")
            try await model.caughtUp()
            #expect(try model.getSnapshot().messages == conversation.getSnapshot().messages)
            for subscription in subscriptions {
                try await subscription.caughtUp()
                subscription.unsubscribe()
            }
            #expect(Set(ends.all) == ["plain", "async", "state"])
        }
        try await surface.close()
        try await model.caughtUp()
    }

    @Test func aListenerDoesNotWaitForItself() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let (own, ends) = (Log<CodexSubscription>(), Log<Int>())
        own.add(
            surface.onEvent { event in
                guard event.type == "turn.completed" else { return }
                try await own.all[0].caughtUp()
                ends.add(event.seq)
            })
        try await surface.startConversation().run("hi")
        try await until { ends.all.count == 1 }
        try await surface.close()
    }

    @Test func aBlockedListenerIsAwaitedUntilItGoesOnOrLeavesOrTheTaskIsCancelled() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let (conversation, gate, types) = (try await surface.startConversation(), DispatchGroup(), Log<String>())
        gate.enter()
        let staying = conversation.onEvent { event in
            gate.wait()
            types.add(event.type)
        }
        let leaving = conversation.onEvent { _ in gate.wait() }
        try await conversation.run("burst:5000")

        let (cancelled, released) = (Task { try await staying.caughtUp() }, Task { try await leaving.caughtUp() })
        try await conversation.run("hi")
        cancelled.cancel()
        #expect(await failure { try await cancelled.value }?.code == .cancelled)
        leaving.unsubscribe()
        try await released.value
        try await leaving.caughtUp()

        try await surface.close()
        let last = Task {
            try await staying.caughtUp()
            return types.all.filter { $0 == "turn.completed" }.count
        }
        await Task.yield()
        gate.leave()
        #expect(try await last.value == 2)
    }
}
