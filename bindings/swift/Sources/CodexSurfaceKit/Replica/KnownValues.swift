// A tool's output is in three events: as it streams, when the tool completes, and in the next `message.updated`.
// Comparing it with what a replica has costs far less than encoding it again.

extension Snapshot {
    /// How far from a message's end a tool that completes is looked for.
    private static let recentParts = 64

    /// The event, without the parts or the tool body that this state has already.
    func leavingOutKnownValues(of event: CodexSurfaceEvent) -> CodexSurfaceEvent {
        switch event.payload {
        // Runs from a relay may not fit, which only the reducer checks.
        case .messageUpdated(let updated) where updated.kept == nil || event.shortForm != nil:
            guard let known = messages.last(where: { $0.id == updated.message.id }) else { return event }
            return event.with(.messageUpdated(updated.leavingOut(known.parts)))
        case .toolCompleted(let completed):
            let parts = messages.last { $0.id == completed.messageId }?.parts.suffix(Self.recentParts) ?? []
            var tool = completed.toolPart
            for case .tool(let known) in parts where known.id == tool.id && known.body == tool.body { tool.body = nil }
            return event.with(.toolCompleted(ToolCompleted(messageId: completed.messageId, toolPart: tool)))
        default:
            return event
        }
    }
}

extension MessageUpdated {
    /// The same update, in which each given part that equals the earlier one in its place is kept too.
    fileprivate func leavingOut(_ earlier: [Part]) -> Self {
        var (runs, others) = ([KeptRun](), [Part]())
        var (given, index, source) = (message.parts[...], 0, 0)

        func keep(_ run: KeptRun) {
            if let last = runs.last, last.index + last.count == run.index, last.source + last.count == run.source {
                runs[runs.count - 1] = KeptRun(index: last.index, source: last.source, count: last.count + run.count)
            } else {
                runs.append(run)
            }
        }

        func compare(upTo end: Int, sourceEnd: Int) {
            while index < end, let part = given.popFirst() {
                if source < min(sourceEnd, earlier.count), earlier[source] == part {
                    keep(KeptRun(index: index, source: source, count: 1))
                } else {
                    others.append(part)
                }
                (index, source) = (index + 1, source + 1)
            }
        }

        for run in kept ?? [] {
            compare(upTo: run.index, sourceEnd: run.source)
            keep(run)
            (index, source) = (run.index + run.count, run.source + run.count)
        }
        compare(upTo: .max, sourceEnd: .max)
        var message = message
        message.parts = others
        return Self(message: message, kept: runs.isEmpty ? nil : runs)
    }
}
