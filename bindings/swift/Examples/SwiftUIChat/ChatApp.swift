// A chat window in one file. Make a macOS app in Xcode, add the package, turn App Sandbox off, and paste this in.

import CodexSurfaceKit
import SwiftUI

@main
struct ChatApp: App {
    @State private var model: ConversationModel?
    @State private var failure: String?

    var body: some Scene {
        Window("Codex", id: "chat") {
            if let model {
                ChatView(model: model)
            } else if let failure {
                ContentUnavailableView("Codex did not start", systemImage: "xmark.octagon", description: Text(failure))
            } else {
                ProgressView().task { await start() }
            }
        }
    }

    private func start() async {
        do {
            let folder = URL.documentsDirectory.path(percentEncoded: false)
            model = try await ConversationModel(CodexSurface(options: SurfaceOptions(cwd: folder)).startConversation())
        } catch {
            failure = error.localizedDescription
        }
    }
}

struct ChatView: View {
    let model: ConversationModel
    @State private var prompt = ""
    @State private var failure: String?

    var body: some View {
        VStack(alignment: .leading) {
            ScrollView {
                LazyVStack(alignment: .leading, spacing: 12) {
                    if model.historyState.hasOlder {
                        Button("Load older") { act { try await $0.loadOlderHistory() } }
                            .disabled(model.historyState.loadingOlder)
                    }
                    ForEach(model.messages) { MessageRow(row: $0) }
                }
            }
            .defaultScrollAnchor(.bottom)
            ForEach(model.approvals) { approval in
                HStack {
                    Text(approval.bareCommand ?? approval.diff ?? approval.command ?? approval.title).monospaced()
                    Button("Deny") { act { try await $0.resolveApproval(approval.id, decision: .deny) } }
                    Button("Approve") { act { try await $0.resolveApproval(approval.id, decision: .approve) } }
                }
            }
            ForEach(model.clientRequests) { request in
                RequestView(request: request) { answer in
                    act { try await $0.respondToClientRequest(ClientRequestResponse(id: request.id, payload: answer)) }
                }
            }
            if let message = failure ?? model.error { Text(message).foregroundStyle(.red) }
            HStack {
                TextField("Message", text: $prompt).onSubmit {
                    act { [prompt] in try await $0.sendMessage(prompt) }
                    prompt = ""
                }
                if model.busy { Button("Stop") { act { try await $0.interrupt() } } }
            }
        }
        .padding()
    }

    private func act(_ action: @escaping @MainActor (CodexConversation) async throws -> Void) {
        failure = nil
        Task {
            do { try await action(model.conversation) } catch { failure = error.localizedDescription }
        }
    }
}

/// The only view that reads `row.message`, and so the only one that a delta redraws.
struct MessageRow: View {
    let row: MessageModel

    var body: some View {
        VStack(alignment: .leading, spacing: 4) {
            ForEach(Array(row.message.parts.enumerated()), id: \.offset) { _, part in
                switch part {
                case .text(let part): Text(part.text).bold(row.message.role == .user).textSelection(.enabled)
                case .reasoning(let part): Text(part.summary).foregroundStyle(.secondary)
                case .tool(let part): Label(part.title, systemImage: part.status == .failed ? "xmark" : "hammer")
                default: EmptyView()
                }
            }
        }
    }
}

struct RequestView: View {
    let request: ClientRequest
    let reply: @MainActor (ClientRequestAnswer) -> Void
    @State private var answers: [String: String] = [:]

    var body: some View {
        switch request {
        case .askUser(let request):
            ForEach(request.payload.request.questions) { question in
                Text(question.question)
                TextField(
                    question.options?.map(\.label).joined(separator: ", ") ?? question.header,
                    text: Binding(get: { answers[question.id] ?? "" }, set: { answers[question.id] = $0 }))
            }
            Button("Answer") { reply(.answering(answers)) }
        case .confirmTool(let request):
            HStack {
                Text(request.payload.confirmation.summary)
                Button("Deny") { reply(ClientRequestAnswer(decision: .deny)) }
                Button("Allow") { reply(ClientRequestAnswer(decision: .allow)) }
            }
        default:
            Button("Dismiss") { reply(ClientRequestAnswer(cancelled: true)) }
        }
    }
}
