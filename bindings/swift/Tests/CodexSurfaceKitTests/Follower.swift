import CodexSurfaceKit
import Testing

/// A subscription that records its events and applies each to a replica as it comes.
@MainActor final class Follower {
    private let (starts, log, replicas) = (Log<Snapshot>(), Log<CodexSurfaceEvent>(), Log<CodexConversationReplica>())
    private let subscription: CodexSubscription

    var start: Snapshot { starts.all[0] }
    var events: [CodexSurfaceEvent] { log.all }

    init(_ conversation: CodexConversation, compact: Bool) {
        subscription = conversation.subscribe(compact: compact) { [starts, log, replicas] notification in
            if case .snapshot(let first) = notification {
                starts.add(first.snapshot)
                replicas.add(try CodexConversationReplica(first.snapshot))
            } else if case .event(let next) = notification {
                #expect(next.event.type != "conversation.resynchronized")
                log.add(next.event)
                try replicas.all[0].apply(next.event)
            }
        }
    }

    /// Catches up, ends the subscription and gives the replica's state.
    func snapshot() async throws -> Snapshot {
        try await subscription.caughtUp()
        subscription.unsubscribe()
        return replicas.all[0].getSnapshot()
    }
}

extension [Message] {
    /// Applies a change as an app would that knows nothing of changes that refer to earlier values.
    mutating func follow(_ change: Change) throws {
        switch change {
        case .messagesInserted(let change): insert(contentsOf: change.messages, at: change.index)
        case .messagesRemoved(let change): removeSubrange(change.index..<change.index + change.count)
        case .messageReplaced(let change): self[change.index] = change.message
        case .partSet(let change):
            try editParts(at: change.index) { parts in
                if change.partIndex == parts.count { parts.append(.null) }
                parts[change.partIndex] = try JSONValue(encoding: change.part)
            }
        case .textAppended(let change):
            try editParts(at: change.index) { parts in
                var part = try #require(parts[change.partIndex].objectValue)
                let key = part["type"] == "text" ? "text" : "body"
                part[key] = .string((part[key]?.stringValue ?? "") + change.text)
                parts[change.partIndex] = .object(part)
            }
        default: break
        }
    }

    private mutating func editParts(at index: Int, _ edit: (inout [JSONValue]) throws -> Void) throws {
        var message = try #require(try JSONValue(encoding: self[index]).objectValue)
        var parts = try #require(message["parts"]?.arrayValue)
        try edit(&parts)
        message["parts"] = .array(parts)
        self[index] = try JSONValue.object(message).decode()
    }
}
