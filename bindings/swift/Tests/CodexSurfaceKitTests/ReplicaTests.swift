import CodexSurfaceKit
import Foundation
import Testing

private struct Recording: Decodable {
    let snapshot: Snapshot
    let events: [CodexSurfaceEvent]
    let final: Snapshot
}

/// Where a message's last text is kept, which changes only when it is copied or outgrows its storage.
func textAddress(_ message: Message?) -> Int? {
    guard case .text(let part)? = message?.parts.last else { return nil }
    var text = part.text
    return text.withUTF8 { Int(bitPattern: $0.baseAddress) }
}

@MainActor struct ReplicaTests {
    @Test func theSharedRecordingReplaysToItsFinalSnapshot() throws {
        let recording: Recording = try parse(fixture("recording"))
        let (single, batched) = (
            try CodexConversationReplica(recording.snapshot), try CodexConversationReplica(recording.snapshot)
        )
        for event in recording.events {
            try single.apply(event)
            #expect(try single.apply(event).isEmpty)
        }
        #expect(try !batched.applyAll(recording.events).isEmpty)
        #expect(single.getSnapshot() == recording.final)
        #expect(batched.getSnapshot() == recording.final)
        #expect(single.conversationId == recording.final.activeConversationId)
    }

    @Test func aMissedEventIsReportedAndReplaceMendsIt() async throws {
        let recording: Recording = try parse(fixture("recording"))
        let replica = try CodexConversationReplica(recording.snapshot)
        var events = recording.events
        events.remove(at: try #require(events.firstIndex { $0.delta != nil }))
        #expect(await failure { try replica.applyAll(events) }?.code == .sequenceGap)
        #expect(replica.getSnapshot() == recording.snapshot)
        try replica.replace(recording.final)
        #expect(try replica.applyAll(events).isEmpty)
        #expect(replica.getSnapshot() == recording.final)
    }

    @Test func aRepeatedMessageInTheSnapshotIsKeptOnce() throws {
        let recording: Recording = try parse(fixture("recording"))
        let message = try JSONValue(encoding: recording.final.messages[0])
        guard case .object(var fields) = try JSONValue(encoding: recording.final) else { return #expect(Bool(false)) }
        fields["messages"] = [message, message]
        let replica = try CodexConversationReplica(JSONValue.object(fields).decode())
        #expect(replica.getSnapshot().messages == [recording.final.messages[0]])
    }

    @Test func aRunOfDeltasKeepsEveryRuleOfSingleEvents() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let follower = Follower(conversation, compact: false)
        // More text than a replica keeps from its reducer.
        try await conversation.run("burst:15000")
        let end = try await follower.snapshot()
        #expect(try end.messages == conversation.getSnapshot().messages)

        let (events, replica) = (follower.events, try CodexConversationReplica(follower.start))
        let next = try #require(events.firstIndex { $0.delta != nil }) + 5
        for event in events[..<next] { try replica.apply(event) }
        let before = replica.getSnapshot()
        #expect(before.seq == events[next - 1].seq)
        #expect(await failure { try replica.apply(events[next + 1]) }?.code == .sequenceGap)
        #expect(try replica.apply(events[next - 1]).isEmpty && replica.getSnapshot() == before)
        let appended = try JSONValue(encoding: replica.apply(events[next]))
        #expect(appended == [["type": "textAppended", "index": 1, "partIndex": 0, "text": "word "]])

        var foreign = try #require(try JSONValue(encoding: events[next + 1]).objectValue)
        foreign["conversationId"] = "another"
        #expect(await failure { try replica.apply(JSONValue.object(foreign).decode()) } != nil)
        for event in events[next...].prefix(5) { try replica.apply(event) }
        try replica.replace(before)
        try replica.applyAll(events)
        #expect(replica.getSnapshot() == end)
        try await surface.close()
    }

    @Test func aCompactEventWhoseRunsDoNotFitIsRefusedAndReplaceMendsIt() async throws {
        let recording: Recording = try parse(fixture("recording"))
        let replica = try CodexConversationReplica(recording.final)
        for run: JSONValue in [
            ["index": 0, "source": 0, "count": 1000], ["index": .int(.max), "source": 0, "count": .int(.max)],
            ["index": -1, "source": -1, "count": 1],
        ] {
            let event: JSONValue = [
                "seq": .int(recording.final.seq + 1), "prevSeq": .int(recording.final.seq), "origin": "notification",
                "occurredAt": "2026-01-31T09:30:00.000Z", "type": "message.updated", "turnId": "t",
                "conversationId": .string(replica.conversationId),
                "payload": ["message": try JSONValue(encoding: recording.final.messages[0]), "kept": [run]],
            ]
            #expect(await failure { try replica.apply(event.decode()) } != nil)
            #expect(replica.getSnapshot() == recording.final)
            try replica.replace(recording.final)
        }
    }

    @Test func aDeltaCopiesNeitherItsTextNorTheList() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let replica = try CodexConversationReplica(conversation.getSnapshot())
        let events = conversation.events()
        try await conversation.sendMessage("grow:100000:200")
        var places: [[Int?]] = []
        for await event in events {
            try replica.apply(event)
            if event.type == "turn.completed" { break }
            guard event.delta != nil else { continue }
            let messages = replica.getSnapshot().messages
            places.append([
                messages.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) }, textAddress(messages.last),
            ])
        }
        #expect(places.count == 201)
        #expect(zip(places, places.dropFirst()).filter { $0 != $1 }.count <= 2)
        #expect(replica.getSnapshot().messages.last?.text.utf8.count == 101_000)
        try await surface.close()
    }
}
