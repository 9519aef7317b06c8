import CodexSurfaceKit
import Foundation
import Testing

/// Counts how often a value has moved in memory, which it does only when it is copied or outgrows its storage.
private func moves(_ addresses: [Int]) -> Int {
    zip(addresses, addresses.dropFirst()).filter { $0 != $1 }.count
}

private func address(_ parts: [Part]) -> Int {
    parts.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) }
}

/// Plays a prompt of the fake server, or for `queue` edits a queue in every way and then lets it run.
@MainActor private func play(_ prompt: String, in conversation: CodexConversation, on surface: CodexSurface)
    async throws
{
    if prompt == "queue" {
        try await conversation.sendMessage("wait")
        for number in 1...6 { try await conversation.sendMessage("Prompt \(number)") }
        let queue = try conversation.getSnapshot().queuedPrompts
        try await conversation.deleteQueuedPrompt(queue[2].id)
        try await conversation.updateQueuedPrompt(queue[4].id, prompt: "Edited")
        try await surface.request("kit/go", params: [:])
    }
    try await conversation.run(prompt)
}

@MainActor struct LongTurnTests {
    @Test func aListenerAViewAndReplicasAgreeAfterThreeHundredRealSteps() async throws {
        try await withLab { lab in
            var options = lab.options
            (options.permissionMode, options.approvalMode) = (.fullAccess, .never)
            let surface = try CodexSurface(options: options, onListenerError: { Issue.record($0) })
            let conversation = try await surface.startConversation()
            let (model, types, last) = (try await ConversationModel(conversation), Log<String>(), Log<Message>())
            let replicas = [false, true].map { Follower(conversation, compact: $0) }
            let listener = conversation.onEvent { event in
                types.add(event.type)
                if case .messageUpdated(let updated) = event.payload { last.replace(with: updated.message) }
            }
            #expect(try await conversation.run("scenario:long:300").text == "Finished 300 steps.")
            let end = try conversation.getSnapshot()
            try await listener.caughtUp()
            try await model.caughtUp()

            #expect(model.getSnapshot().messages == end.messages)
            for replica in replicas { #expect(try await replica.snapshot().messages == end.messages) }
            #expect(!types.all.contains { $0.hasSuffix("resynchronized") })
            let parts = try #require(end.messages.last).parts
            let kinds = try parts.map { try JSONValue(encoding: $0)["type"]?.stringValue }
            #expect(kinds.filter { $0 == "reasoning" }.count == 300)
            #expect(kinds.filter { $0 == "text" }.count == 301)
            #expect(kinds.count >= 901 && lab.has("steps/298.txt"))
            // Tools may end after the last `message.updated`, so only the early parts are final in it.
            #expect(last.all.first?.parts.prefix(800) == parts.prefix(800))
            try await surface.close()
        }
    }

    @Test(arguments: ["long:12:0", "screenshots:3", "plan:3000", "patches:5", "queue"])
    func wholeEventsAreAsReleasedAndCompactOnesGiveTheSameState(prompt: String) async throws {
        let surface = try CodexSurface(options: fakeServer(), onListenerError: { Issue.record($0) })
        let conversation = try await surface.startConversation()
        let (whole, compact) = (Follower(conversation, compact: false), Follower(conversation, compact: true))
        let model = try await ConversationModel(conversation)
        for _ in 1...2 { try await play(prompt, in: conversation, on: surface) }
        try await model.caughtUp()
        let end = try conversation.getSnapshot()
        #expect(model.getSnapshot().messages == end.messages && model.queuedPrompts.isEmpty)
        for follower in [whole, compact] { #expect(try await follower.snapshot().messages == end.messages) }

        // The reducer makes each compact event whole in its own way, which the listener's event must equal.
        let start = whole.start
        let (reducer, relayed) = (try CodexConversationReplica(start), try CodexConversationReplica(start))
        for (event, short) in zip(whole.events, compact.events) {
            #expect((event.seq, event.type) == (short.seq, short.type))
            let json = try JSONValue(encoding: event)
            #expect(json["payload"]?["kept"] == nil && json["payload"]?["appended"] == nil)
            #expect(try JSONValue(encoding: json.decode(CodexSurfaceEvent.self)) == json)
            try reducer.apply(short)
            try relayed.apply(json.decode())
            let state = reducer.getSnapshot()
            #expect(relayed.getSnapshot() == state, "\(event.type)")
            switch event.payload {
            case .messageUpdated(let updated): #expect(state.messages.contains(updated.message))
            case .conversationQueueChanged(let changed): #expect(changed.queuedPrompts == state.queuedPrompts)
            case .toolCompleted(let completed):
                #expect(end.messages.flatMap(\.parts).contains(.tool(completed.toolPart)))
            default: break
            }
        }
        let sizes = try [compact, whole].map { try JSONEncoder().encode($0.events).count }
        #expect(sizes[0] < sizes[1])
        try await surface.close()
    }

    @Test(arguments: ["long:12:0", "plan:3000", "queue"], [1, 7, 1000])
    func aReplicasChangesAreWholeAndLeadToItsState(prompt: String, batch: Int) async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let follower = Follower(conversation, compact: true)
        try await play(prompt, in: conversation, on: surface)
        _ = try await follower.snapshot()
        let replica = try CodexConversationReplica(follower.start)
        var (messages, queue, events) = ([Message](), [QueuedPrompt](), follower.events[...])
        while !events.isEmpty {
            for change in try replica.applyAll(Array(events.prefix(batch))) {
                let json = try JSONValue(encoding: change)
                #expect(json["kept"] == nil && json["keepsBody"] == nil)
                if json["field"] == "queuedPrompts" { queue = try #require(json["value"]).decode() }
                try messages.follow(change)
            }
            events = events.dropFirst(batch)
            #expect(messages == replica.getSnapshot().messages)
            #expect(queue == replica.getSnapshot().queuedPrompts)
        }
        try await surface.close()
    }

    @Test(arguments: ["long:12:0", "plan:3000", "queue"])
    func aListenerOrReplicaThatJoinsMidTurnMissesNothing(prompt: String) async throws {
        let surface = try CodexSurface(options: fakeServer(), onListenerError: { Issue.record($0) })
        let conversation = try await surface.startConversation()
        let first = Follower(conversation, compact: false)
        try await play(prompt, in: conversation, on: surface)
        let end = try await first.snapshot()
        let (events, half) = (first.events, first.events.count / 2)
        let replica = try CodexConversationReplica(first.start)
        try replica.applyAll(Array(events[..<half]))
        let middle = replica.getSnapshot()

        let late = Log<CodexSurfaceEvent>()
        try await conversation.subscribe(since: middle.position) {
            if case .event(let next) = $0 { late.add(next.event) }
        }.caughtUp()
        #expect(late.all.prefix(events.count - half) == events[half...])

        // These events refer to earlier ones that this replica never applied.
        let joined = try CodexConversationReplica(middle)
        for event in events { try joined.apply(event) }
        #expect(joined.getSnapshot() == end)
        try await surface.close()
    }

    @Test func aGrowingValueIsNotCopiedUnlessTheListenerKeepsIt() async throws {
        let surface = try CodexSurface(options: fakeServer(), onListenerError: { Issue.record($0) })
        let conversation = try await surface.startConversation()
        let replica = try CodexConversationReplica(conversation.getSnapshot())
        let (parts, replicaParts, plans, texts) = (Log<Int>(), Log<Int>(), Log<Int>(), Log<String>())
        let subscription = conversation.onEvent { event in
            try replica.apply(event)
            if case .messageUpdated(let updated) = event.payload {
                parts.add(address(updated.message.parts))
                replicaParts.add(address(replica.getSnapshot().messages.last?.parts ?? []))
            } else if case .planDelta(let plan) = event.payload {
                var markdown = plan.markdown
                plans.add(markdown.withUTF8 { Int(bitPattern: $0.baseAddress) })
                texts.add(plan.delta)
            }
        }
        let keeper = Log(conversation)
        try await conversation.run("long:100:0")
        try await conversation.run("plan:5000")
        try await subscription.caughtUp()
        #expect(parts.all.count >= 100 && moves(parts.all) < 20 && moves(replicaParts.all) < 20)
        #expect(plans.all.count == 1000 && moves(plans.all) < 20)

        try await until { keeper.all.filter { $0.type == "turn.completed" }.count == 2 }
        let kept = keeper.all.compactMap { if case .planDelta(let plan) = $0.payload { plan.markdown } else { nil } }
        #expect(kept == (1...1000).map { texts.all.prefix($0).joined() })
        try await surface.close()
    }
}
