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
