import CodexSurfaceKit
import Foundation
import Observation
import Testing

@MainActor struct SurfaceModelTests {
    @Test func rowsShowEachConversationsActivityAsAReplicaDoes() async throws {
        try await withConversation { _, surface, failing in
            // The plugins may still be loading, so the listener comes before the snapshot.
            let events = Log(surface)
            let (model, replica) = (try SurfaceModel(surface), try CodexSurfaceReplica(surface.getSnapshot()))
            let notified = Log<String>()
            #expect(model.status == .ready && !model.models.isEmpty && model.activeConversationId == failing.id)
            _ = await failure { try await failing.run("scenario:http:400") }
            try await model.caughtUp()
            let failed = model.conversations[0]
            #expect(failed.activity?.status == .failed)
            withObservationTracking {
                _ = (failed.summary, failed.activity, model.status, model.models)
            } onChange: {
                notified.add("untouched")
            }

            let root = try await surface.startConversation(options: CreateOptions(model: "scripted-agents-v2"))
            let window = try await ConversationModel(root)
            try await root.sendMessage("scenario:subagent-v2:approval")
            try await until { window.subagentRequests != nil }
            try await model.caughtUp()
            let row = try #require(model.conversations.first { $0.id == root.id })
            #expect(row.activity?.status == .waitingForApproval)
            try await root.resolveApproval(try #require(window.subagentRequests).approvals[0].id, decision: .approve)
            try await until { row.activity == nil }
            #expect(model.conversations.contains { $0 === failed } && notified.all.isEmpty)

            let end = try surface.getSnapshot()
            try await until { events.all.last?.seq ?? 0 >= end.seq }
            let all = events.all.filter { $0.seq <= end.seq }
            let gap = await failure { try replica.applyAll(all.filter { $0.delta == nil }) }
            #expect(gap?.code == .sequenceGap)
            try replica.applyAll(all)
            let copy = replica.getSnapshot()
            #expect(copy.conversations == end.conversations && copy.conversationActivity == end.conversationActivity)
            #expect(copy.messages.isEmpty && copy.conversationActivity?[failing.id] != nil)
        }
    }

    @Test func bothModelsFollowACrashAndKeepTheirRows() async throws {
        try await withLab { lab in
            var options = lab.options
            options.reconnect = false
            let surface = try CodexSurface(options: options)
            let (list, conversation) = (try SurfaceModel(surface), try await surface.startConversation())
            let model = try await ConversationModel(conversation)
            try await conversation.run("scenario:text")
            try await conversation.sendMessage("scenario:hold:never")
            try await until { model.messages.last?.message.text == "Working" && !list.conversations.isEmpty }
            let (rows, summary) = (model.messages, list.conversations[0])

            try await lab.send("POST", "kill")
            try await until { model.status == .error && list.status == .error }
            try await surface.connect()
            try await conversation.load()
            try await model.caughtUp()
            #expect(model.status == .ready && model.turns.last?.interruption == .connectionLost)
            #expect(model.messages.count >= 3 && rows.starts(with: model.messages, by: ===))
            #expect(list.conversations[0] === summary)
            try await surface.close()
        }
    }

    @Test func anotherConversationChangesOnlyTheListOfAConversationsModel() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let model = try await ConversationModel(surface.startConversation())
        try await model.conversation.run("hi")
        try await model.caughtUp()
        let notified = Log<String>()
        withObservationTracking {
            _ = (model.busy, model.messages)
        } onChange: {
            notified.add("own")
        }
        let other = try await surface.startConversation()
        try await other.run("hi")
        try await model.caughtUp()
        #expect(model.conversations.contains { $0.id == other.id } && notified.all.isEmpty)
        #expect(model.activeConversationId == model.conversation.id)
        try await surface.close()
    }

    @Test func aFrameRateJoinsTheDeltasBetweenTwoRedraws() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        #expect(await failure { try await ConversationModel(conversation, maxFrameRate: 0) }?.code == .invalidArgument)
        let (model, start) = (try await ConversationModel(conversation, maxFrameRate: 10), ContinuousClock.now)
        try await conversation.sendMessage("paced:1000000:200")
        var lengths = Set<Int>()
        try await until {
            lengths.insert(model.messages.last?.message.text.utf8.count ?? 0)
            return lengths.count == 7
        }
        // Seven values take six changes and so five pauses, however slow the machine is.
        #expect(ContinuousClock.now - start >= .milliseconds(500))
        try await surface.close()
    }

    @Test func modelsShowASnapshotWithNoServer() async throws {
        let message = Message(id: "m", role: .user, status: .complete, parts: [.text(TextPart(text: "Hi"))])
        let summary = ConversationSummary(
            id: "c", title: "Hi", preview: "Hi", cwd: "/a b/é", status: .idle, turnCount: 1, createdAt: .distantPast,
            updatedAt: .distantPast)
        let snapshot = Snapshot(
            conversations: [summary], activeConversationId: "c", messages: [message], busy: true,
            conversationActivity: ["c": ConversationActivity(status: .busy, busy: true)])
        let (model, list) = (try ConversationModel(snapshot: snapshot), try SurfaceModel(snapshot: snapshot))
        try await model.caughtUp()
        try await list.caughtUp()
        #expect(model.busy && model.messages.map(\.message) == [message])
        #expect(list.conversations.map(\.activity?.status) == [.busy] && summary.cwdURL.lastPathComponent == "é")
        #expect(await failure { try await model.conversation.sendMessage("hi") }?.code == .closed)
        #expect(await failure { try await list.surface.connect() }?.code == .closed)

        let saved: Snapshot = try parse(fixture("snapshot"))
        #expect(try ConversationModel(snapshot: saved).getSnapshot() == saved)
        #expect(try CodexSurfaceReplica(Snapshot()).getSnapshot() == Snapshot())
    }
}
