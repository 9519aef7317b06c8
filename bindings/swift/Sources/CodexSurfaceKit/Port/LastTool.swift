import Foundation

/// The last tool output and finished tool part that one cursor was given. The core sends each once, and this puts them
/// into the other events that have them. Only the cursor's one reader uses it.
final class LastTool: @unchecked Sendable {
    /// What to do with the event at `place`. `number` is the length of a text in bytes, or the index of a part.
    struct Step: Decodable {
        enum Kind: String, Decodable {
            case keep, append, use, note, share
        }

        let place: Int
        let kind: Kind
        let number: Int

        init(from decoder: any Decoder) throws {
            var values = try decoder.unkeyedContainer()
            place = try values.decode(Int.self)
            kind = try values.decode(Kind.self)
            number = try values.decode(Int.self)
        }
    }

    private var pieces: [String] = []
    private var part: ToolPart?

    /// `output` has the text of each `keep` and `append`.
    func putBack(in events: inout [CodexSurfaceEvent], _ steps: [Step], output: Data) {
        var output = output
        for step in steps {
            switch step.kind {
            case .keep, .append:
                if step.kind == .keep { pieces.removeAll() }
                pieces.append(String(decoding: output.prefix(step.number), as: UTF8.self))
                output = output.dropFirst(step.number)
            case .use where pieces.count != 1: pieces = [pieces.joined()]
            default: break
            }
            events[step.place] = events[step.place].with(filled(events[step.place].payload, step))
        }
    }

    private func filled(_ payload: EventPayload, _ step: Step) -> EventPayload {
        switch payload {
        case .toolUpdated(let updated):
            var update = updated.update
            update.bodyDelta = pieces.last
            return .toolUpdated(ToolUpdated(messageId: updated.messageId, update: update))
        case .toolCompleted(let completed):
            var tool = completed.toolPart
            if step.kind != .note { tool.body = pieces.first }
            part = tool
            return .toolCompleted(ToolCompleted(messageId: completed.messageId, toolPart: tool))
        case .messageUpdated(let updated):
            var message = updated.message
            if step.kind == .share, let tool = part {
                (message.parts[step.number], part) = (.tool(tool), nil)
            } else if case .tool(var tool) = message.parts[step.number] {
                tool.body = pieces.first
                message.parts[step.number] = .tool(tool)
            }
            return .messageUpdated(MessageUpdated(message: message, kept: updated.kept))
        default:
            return payload
        }
    }
}
