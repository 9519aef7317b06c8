// A chat in the terminal, with your own Codex, in the current directory. End the input to leave.

import CodexSurfaceKit
import Foundation

func show(_ text: String) {
    FileHandle.standardOutput.write(Data(text.utf8))
}

func ask(_ question: String) -> String? {
    show(question)
    return readLine()?.trimmingCharacters(in: .whitespacesAndNewlines)
}

func agrees(to question: String) -> Bool {
    ["y", "yes"].contains(ask("\n\(question) [y/N] ")?.lowercased())
}

func answer(_ request: ClientRequest) -> ClientRequestAnswer {
    switch request {
    case .askUser(let request):
        var answers: [String: String] = [:]
        for question in request.payload.request.questions {
            let labels = question.options?.map(\.label).joined(separator: ", ")
            answers[question.id] = ask("\n\(question.question) \(labels.map { "(\($0)) " } ?? "")")
        }
        return .answering(answers)
    case .confirmTool(let request):
        return ClientRequestAnswer(decision: agrees(to: request.payload.confirmation.summary) ? .allow : .deny)
    default:
        return ClientRequestAnswer(cancelled: true)
    }
}

/// Requests are answered through the surface, since a sub-agent's belong to another conversation.
func take(_ event: CodexSurfaceEvent, on surface: CodexSurface) async throws {
    switch event.payload {
    case .messageDelta(let delta):
        show(delta.delta)
    case .toolStarted(let started):
        show("\n[\(started.toolPart.title)]\n")
    case .approvalRequested(let requested):
        let approval = requested.approval
        let isAllowed = agrees(to: "Allow \(approval.command ?? approval.title)?")
        try await surface.resolveApproval(approval.id, decision: isAllowed ? .approve : .deny)
    case .clientRequestRequested(let requested):
        let request = requested.request
        try await surface.respondToClientRequest(ClientRequestResponse(id: request.id, payload: answer(request)))
    case .turnCompleted(let turn):
        show(turn.error.map { "\nerror: \($0.message)\n" } ?? "\n")
    default:
        break
    }
}

do {
    let surface = try CodexSurface(options: SurfaceOptions(cwd: FileManager.default.currentDirectoryPath))
    let conversation = try await surface.startConversation()
    while let prompt = ask("> ") {
        guard !prompt.isEmpty else { continue }
        do {
            for try await event in conversation.stream(prompt) { try await take(event, on: surface) }
        } catch {
            show("\nerror: \(error)\n")
        }
    }
    try await surface.close()
} catch {
    FileHandle.standardError.write(Data("error: \(error)\n".utf8))
    exit(1)
}
