// Applies the reducer's changes. Every edit is made in place: while nobody else holds the snapshot, a delta copies
// neither the list of messages nor the text that it joins.

/// The reducer's report on some events.
struct ChangeSet: Decodable {
    let seq: Int
    let streamId: String?
    let changes: [Change]
    /// The part that further deltas like the last event would only grow.
    let appends: PartPlace?
}

struct PartPlace: Decodable {
    let index: Int
    let partIndex: Int
}

extension Snapshot {
    mutating func apply(_ report: ChangeSet) throws {
        for change in report.changes { try apply(change) }
        advance(to: report)
    }

    mutating func advance(to report: ChangeSet) {
        seq = report.seq
        if let id = report.streamId { streamId = id }
    }

    mutating func apply(_ change: Change) throws {
        switch change {
        case .fieldSet(let change):
            try set(change)
        case .messagesInserted(let change):
            messages.insert(contentsOf: change.messages, at: change.index)
        case .messagesRemoved(let change):
            messages.removeSubrange(change.index..<change.index + change.count)
        case .turnsSpliced(let change):
            let range = change.index..<change.index + change.removed
            turns.replaceSubrange(range, with: change.turns)
            turnIds.replaceSubrange(range, with: change.turns.map(\.id))
        case .conversationsSpliced(let change):
            conversations.replaceSubrange(change.index..<change.index + change.removed, with: change.conversations)
        case .messageReplaced, .partSet, .textAppended, .unknown, .reserved:
            if let index = change.editedMessage { messages[index].apply(change) }
        }
    }
}

extension FieldSet {
    /// The new value of a field that is a map, of which this may set or remove one entry.
    func applied<Entry: Decodable>(to map: [String: Entry]?) throws -> [String: Entry]? {
        guard let key else { return try value.decode() }
        var map = map ?? [:]
        map[key] = try value.decode(Entry?.self)
        return map.isEmpty ? nil : map
    }
}

extension Change {
    /// The place of the one message that this edits, if it does.
    var editedMessage: Int? {
        switch self {
        case .textAppended(let change): change.index
        case .partSet(let change): change.index
        case .messageReplaced(let change): change.index
        default: nil
        }
    }
}

extension Message {
    mutating func apply(_ change: Change) {
        switch change {
        case .textAppended(let change): parts[change.partIndex].append(change.text)
        case .partSet(let change) where change.partIndex == parts.count: parts.append(change.part)
        case .partSet(let change) where change.keepsBody == true: parts[change.partIndex].setAllButBody(change.part)
        case .partSet(let change): parts[change.partIndex] = change.part
        case .messageReplaced(let change): replace(with: change.message, kept: change.kept)
        default: break
        }
    }

    private mutating func replace(with message: Message, kept: [KeptRun]?) {
        var message = message
        if let kept {
            parts.restore(message.parts, kept: kept)
            message.parts = parts
        }
        self = message
    }
}

extension Part {
    fileprivate mutating func setAllButBody(_ part: Part) {
        guard case .tool(var new) = part, case .tool(let old) = self else {
            self = part
            return
        }
        new.body = old.body
        self = .tool(new)
    }

    mutating func append(_ text: String) {
        if var part = takeText() {
            part.text += text
            self = .text(part)
        } else if var part = takeTool() {
            if part.body?.append(text) == nil { part.body = text }
            self = .tool(part)
        }
    }

    // A pattern's binding shares its text with the enum. Once these return, the caller is its only owner.

    private mutating func takeText() -> TextPart? {
        guard case .text(let part) = self else { return nil }
        self = .reserved
        return part
    }

    private mutating func takeTool() -> ToolPart? {
        guard case .tool(let part) = self else { return nil }
        self = .reserved
        return part
    }
}
