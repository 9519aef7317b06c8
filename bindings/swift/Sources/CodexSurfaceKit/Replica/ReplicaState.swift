/// A replica's snapshot. It applies the reducer's changes, which may refer to what it has, and gives them back whole.
struct ReplicaState {
    private enum Target: Hashable {
        case message(Int)
        case field(String)
    }

    /// A change in the result that still has to be made whole.
    private struct Gap {
        let slot: Int
        /// Set while the only edit of the message is to this part.
        var partIndex: Int?
    }

    private(set) var snapshot: Snapshot
    /// List fields as JSON, so that a change can hold the whole list without encoding it again.
    private var lists: [String: [JSONValue]] = [:]

    init(_ snapshot: Snapshot) {
        self.snapshot = snapshot
    }

    /// A change that refers to earlier values is made whole last, and stands for the later changes of its message or
    /// field too. The result of many events thus holds each value once.
    mutating func apply(_ report: ChangeSet, endingWith event: CodexSurfaceEvent?) throws -> [Change] {
        var (changes, gaps) = ([Change](), [Target: Gap]())
        for change in report.changes {
            var target = change.editedMessage.map(Target.message)
            var gap: Gap?
            switch change {
            case .messagesInserted, .messagesRemoved:
                fill(&gaps, in: &changes)
            case .messageReplaced(let change) where change.kept != nil:
                gap = Gap(slot: changes.count)
            case .partSet(let change) where change.keepsBody == true:
                gap = Gap(slot: changes.count, partIndex: change.partIndex)
            case .fieldSet(let change):
                target = .field(change.field)
                if change.kept != nil { gap = Gap(slot: changes.count) }
                try updateList(change)
            default:
                break
            }
            try snapshot.apply(change)
            if let target, gaps[target] != nil {
                gaps[target]?.partIndex = nil
            } else {
                if let target { gaps[target] = gap }
                changes.append(change)
            }
        }
        if let event, event.seq == report.seq, event.seq > snapshot.seq { shareParts(with: event) }
        fill(&gaps, in: &changes)
        snapshot.advance(to: report)
        return changes
    }

    mutating func append(_ text: String, at place: PartPlace, seq: Int) -> Change {
        snapshot.messages[place.index].parts[place.partIndex].append(text)
        snapshot.seq = seq
        return .textAppended(TextAppended(index: place.index, partIndex: place.partIndex, text: text))
    }

    /// Takes the parts that were new in the event just applied in place of its own equal ones. The listener's cursor
    /// holds those anyway, so a tool's output is then in memory once for both.
    private mutating func shareParts(with event: CodexSurfaceEvent) {
        guard case .messageUpdated(let whole) = event.payload,
            case .messageUpdated(let short)? = event.shortForm?.payload,
            let kept = short.kept, let index = snapshot.messages.lastIndex(where: { $0.id == whole.message.id }),
            snapshot.messages[index].parts.count == whole.message.parts.count
        else { return }
        let starts = [0] + kept.map { $0.index + $0.count }
        for (start, end) in zip(starts, kept.map(\.index) + [whole.message.parts.count]) {
            snapshot.messages[index].parts.replaceSubrange(start..<end, with: whole.message.parts[start..<end])
        }
    }

    private mutating func updateList(_ change: FieldSet) throws {
        guard let kept = change.kept, let given = change.value.arrayValue else {
            lists[change.field] = change.value.arrayValue
            return
        }
        if lists[change.field] == nil {
            var fields = snapshot
            fields.messages = []
            lists[change.field] = try JSONValue(encoding: fields)[change.field]?.arrayValue
        }
        lists[change.field]?.restore(given, kept: kept)
    }

    private func fill(_ gaps: inout [Target: Gap], in changes: inout [Change]) {
        for (target, gap) in gaps {
            switch (target, gap.partIndex) {
            case (.field(let field), _):
                changes[gap.slot] = .fieldSet(FieldSet(field: field, value: .array(lists[field] ?? []), kept: nil))
            case (.message(let index), let partIndex?):
                let part = snapshot.messages[index].parts[partIndex]
                changes[gap.slot] = .partSet(PartSet(index: index, partIndex: partIndex, part: part, keepsBody: nil))
            case (.message(let index), nil):
                let message = snapshot.messages[index]
                changes[gap.slot] = .messageReplaced(MessageReplaced(index: index, message: message, kept: nil))
            }
        }
        gaps = [:]
    }
}
