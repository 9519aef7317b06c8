import Foundation

extension CodexError: LocalizedError, CustomStringConvertible {
    public var errorDescription: String? { message }
    public var description: String { "\(message) (\(code))" }

    init(_ code: ErrorCode, _ message: String, turnId: String? = nil) {
        self.init(code: code, message: message, turnError: nil, rpcCode: nil, turnId: turnId)
    }

    static let closed = CodexError(.closed, "The surface is closed")
    static let cancelled = CodexError(.cancelled, "The task was cancelled")
}

extension ErrorCode {
    /// Lets a `catch` name a code, as in `catch ErrorCode.connectionLost`.
    public static func ~= (code: Self, error: any Error) -> Bool {
        (error as? CodexError)?.code == code
    }
}

extension Message {
    /// Its text parts, joined by blank lines.
    public var text: String {
        let texts = parts.compactMap { part -> String? in
            if case .text(let part) = part, !part.text.isEmpty { part.text } else { nil }
        }
        return texts.joined(separator: "\n\n")
    }
}

/// The `subagent.*` events, for an app that routes them to a view of their own.
public enum SubagentEvent: Hashable, Sendable {
    /// `subagent.toolCallChanged`
    case toolCallChanged(SubagentToolCallChanged)
    /// `subagent.activity`
    case activity(SubagentActivityChanged)
}

extension CodexSurfaceEvent {
    /// Its payload, if it is about a sub-agent.
    public var subagent: SubagentEvent? {
        switch payload {
        case .subagentToolCallChanged(let changed): .toolCallChanged(changed)
        case .subagentActivity(let changed): .activity(changed)
        default: nil
        }
    }
}

extension Snapshot {
    /// Where to subscribe from to get what follows this snapshot; nil for a recording that has no stream id.
    public var position: Position? {
        streamId.map { Position(streamId: $0, seq: seq) }
    }
}

extension ClientRequest: Identifiable {
    /// The id to answer with.
    public var id: String {
        switch self {
        case .askUser(let request): request.id
        case .confirmTool(let request): request.id
        case .elicitation(let request): request.id
        case .unknown(let request): request["id"]?.stringValue ?? ""
        case .reserved: ""
        }
    }
}

extension ClientRequestAnswer {
    /// One answer to each question, by question id.
    public static func answering(_ answers: [String: String]) -> Self {
        Self(answers: answers.mapValues { QuestionAnswer(answers: [$0]) })
    }
}

extension RunResult {
    /// Reads `output` as one of your own types. It throws `interrupted` if the turn was stopped before it gave any, and
    /// `invalidOutput` if it is missing or does not fit.
    public func decodeOutput<Output: Decodable>(_ type: Output.Type = Output.self) throws -> Output {
        guard let output else {
            let code: ErrorCode = status == .interrupted ? .interrupted : .invalidOutput
            throw failure(code, "The turn was \(status) and has no output")
        }
        do {
            return try output.decode()
        } catch {
            throw failure(.invalidOutput, "The output is not a \(type): \(error)")
        }
    }

    /// The error of a turn that ended without the answer that was asked for.
    func failure(_ code: ErrorCode, _ message: String) -> CodexError {
        CodexError(
            code: code, message: message, turnId: turnId, usage: usage, totalUsage: totalUsage, messages: messages,
            text: text)
    }
}
