import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct ListenerTests {
    @Test func listenersThatThrowBlockActOrLeaveHarmNoOther() async throws {
        try await withLab { lab in
            let errors = Log<any Error>()
            let surface = try CodexSurface(options: lab.options, onListenerError: { errors.add($0) })
            let conversation = try await surface.startConversation()
            conversation.onEvent { if $0.delta != nil { throw Mishap() } }
            conversation.onEvent { @MainActor event in
                guard event.type == "turn.completed" else { return }
                MainActor.assertIsolated()
                try await conversation.rename("Renamed")
                throw Mishap()
            }
            // More than Swift has cooperative threads.
            let (gate, count) = (DispatchGroup(), ProcessInfo.processInfo.activeProcessorCount + 2)
            let unblocked = Log<Int>()
            gate.enter()
            for _ in 0..<count {
                conversation.onEvent { event in
                    gate.wait()
                    if event.type == "turn.completed" { unblocked.add(event.seq) }
                }
            }
            let (own, heard) = (Log<CodexSubscription>(), Log<Int>())
            own.add(
                conversation.onEvent { event in
                    guard event.delta != nil else { return }
                    heard.add(event.seq)
                    own.all[0].unsubscribe()
                })

            let log = Log(conversation)
            try await conversation.run("scenario:text")
            #expect(try await log.outcome() == .completed)
            try await until { errors.all.count == 5 }
            #expect(try conversation.getSnapshot().conversations.first?.title == "Renamed")
            #expect(unblocked.all.isEmpty)
            gate.leave()
            try await surface.close()
            #expect(unblocked.all.count == count)
            #expect(heard.all.count == 1)
            #expect(errors.all.allSatisfy { $0 is Mishap })
        }
    }

    @Test func subscribeGivesASnapshotOrReplaysFromAPosition() async throws {
        try await withConversation { _, surface, conversation in
            let (fresh, replayed) = (Log<CodexNotification>(), Log<CodexNotification>())
            let start = try conversation.getSnapshot()
            conversation.subscribe { fresh.add($0) }
            try await conversation.run("scenario:text")
            conversation.subscribe(since: start.position) { replayed.add($0) }
            let end = try conversation.getSnapshot()

            for log in [fresh, replayed] {
                try await until {
                    var replica = try CodexConversationReplica(start)
                    for notification in log.all {
                        if case .snapshot(let first) = notification { replica = try .init(first.snapshot) }
                        if case .event(let next) = notification { try replica.apply(next.event) }
                    }
                    return replica.getSnapshot().messages == end.messages
                }
            }
            #expect(try JSONValue(encoding: fresh.all[0])["type"] == "snapshot")
            #expect(try JSONValue(encoding: replayed.all[0])["type"] == "event")
            #expect(try JSONValue(encoding: replayed.all[0])["conversationId"] == .string(conversation.id))
        }
    }

    @Test func stateListenersEndWithTheSourcesOwnSnapshot() async throws {
        try await withConversation { _, surface, conversation in
            let (ofSurface, ofConversation) = (Log<Snapshot>(), Log<Snapshot>())
            surface.onStateChange { ofSurface.add($0) }
            conversation.onStateChange { ofConversation.add($0) }
            try await conversation.run("scenario:shell")
            try await conversation.run("scenario:text")
            try await until { try ofConversation.all.last?.sameState(as: conversation.getSnapshot()) == true }
            let second = try await surface.startConversation()
            try await until { try ofSurface.all.last?.conversations == surface.getSnapshot().conversations }
            #expect(ofSurface.all.last?.conversations.map(\.id).sorted() == [second.id, conversation.id].sorted())
        }
    }

    @Test func aBurstArrivesWholeAndAStalledReaderIsResynchronized() async throws {
        var options = try fakeServer()
        let surface = try CodexSurface(options: options)
        var (count, previous) = (0, Int?.none)
        for try await event in try await surface.startConversation().stream("burst:20000") where event.delta != nil {
            if count == 0 || event.prevSeq == previous { count += 1 }
            previous = event.seq
        }
        #expect(count == 20000)
        try await surface.close()

        (options.replayBytes, options.maxLagBytes) = (4096, 65536)
        let small = try CodexSurface(options: options)
        let conversation = try await small.startConversation()
        let (events, replica) = (conversation.events(), try CodexConversationReplica(conversation.getSnapshot()))
        let messages = try await conversation.run("burst:20000").messages
        try await small.close()
        var types: Set<String> = []
        for await event in events {
            types.insert(event.type)
            try replica.apply(event)
        }
        #expect(types.contains("conversation.resynchronized"))
        #expect(replica.getSnapshot().messages == messages)
    }
}
