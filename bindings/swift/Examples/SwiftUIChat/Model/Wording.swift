import CodexSurfaceKit
import Foundation

/// The words for the library's values.
enum Wording {
    static func problem(_ error: any Error) -> String {
        switch error {
        // This one's message may quote the server's stderr.
        case ErrorCode.connectionLost: "The connection to Codex was lost."
        default: error.localizedDescription
        }
    }

    static func badge(_ activity: ConversationActivity?) -> String? {
        switch activity?.status {
        case .busy?: "Working"
        case .failed?: "Failed"
        case .waitingForApproval?: "Needs approval"
        case .waitingForAnswer?: "Needs an answer"
        default: nil
        }
    }

    /// Nil for a turn that is running well, or that ran to its end.
    static func mark(of turn: Turn) -> String? {
        switch (turn.status, turn.interruption) {
        case (.failed, _): "Failed: \(turn.error?.message ?? "Codex gave no reason")"
        case (.interrupted, .stopped?): "Stopped"
        case (.interrupted, .connectionLost?): "Cut short, because Codex stopped running"
        case (.interrupted, _): "Interrupted"
        default: turn.willRetry ? "Trying again: \(turn.error?.message ?? "")" : nil
        }
    }

    /// All that approving would allow, apart from a patch's diff.
    static func details(of approval: Approval) -> [String] {
        let permissions = (approval.requestedPermissions ?? []).map { permission in
            switch permission {
            case .filesystem(let files): "Access (\(files.access)): \(files.path)"
            case .network(let network): "Network: \(network.host ?? "any host")"
            default: "Access of a kind that this app does not know"
            }
        }
        let typing = approval.typesIntoTerminal == true ? "Types into a command that is running:" : nil
        let facts = [typing, approval.bareCommand ?? approval.command, approval.cwd.map { "In: \($0)" }]
        return facts.compactMap { $0 } + (approval.paths ?? []).map { "File: \($0)" } + permissions
    }

    /// The Markdown of a plan that Codex proposes; nil for any other part.
    static func plan(in part: ToolPart) -> String? {
        part.kind == "generic" && part.title == "plan" ? part.body ?? "" : nil
    }

    /// One line for a part that this app does not draw, so that a prompt with only an image is not an empty row.
    static func aside(_ part: Part) -> String? {
        switch part {
        case .attachment(let part): "Attached: \(part.attachment.name)"
        case .media(let part): part.media.alt ?? "An image"
        case .status(let part): part.text
        default: nil
        }
    }

    /// Each question of a tool part with its answer; nil for any other part. A secret answer is never shown.
    static func answers(in part: ToolPart) -> [String]? {
        guard part.title == "ask_user_question", let questions = try? part.input?.decode([AskUserQuestion].self)
        else { return nil }
        return questions.map { question in
            let given = (try? part.output?["answers"]?[question.id]?.decode(QuestionAnswer.self))?.answers ?? []
            let answer = question.isSecret ? "(hidden)" : given.joined(separator: ", ")
            return given.isEmpty ? question.question : "\(question.question) \(answer)"
        }
    }

    /// A link in the model's text could otherwise launch a program or open a local file.
    static func isSafeToOpen(_ link: URL) -> Bool {
        ["http", "https"].contains(link.scheme?.lowercased())
    }
}
