import CodexSurfaceKit
import Foundation
import Observation

/// What the user can see and do in one conversation.
@MainActor @Observable
final class ChatModel {
    let state: ConversationModel
    var draft = ""
    private(set) var isSending = false

    /// What the user has chosen or typed so far, by request and then by question.
    private var answers: [String: [String: String]] = [:]
    private var actionProblem: String?
    /// The approvals and confirmations that have been on screen long enough to be answered.
    private var readIds: Set<String> = []
    private let readingTime: Duration
    private let linkErrors: @MainActor () -> Set<String>

    private var conversation: CodexConversation { state.conversation }

    init(_ state: ConversationModel, readingTime: Duration, linkErrors: @escaping @MainActor () -> Set<String>) {
        self.state = state
        self.readingTime = readingTime
        self.linkErrors = linkErrors
    }

    // MARK: What went wrong

    /// The last action's failure and the conversation's own, so that neither hides the other. The transcript marks a
    /// failed turn, and the window's banner tells of a lost server.
    var problems: [String] {
        let isToldElsewhere =
            state.status != .ready || linkErrors().contains(state.error ?? "")
            || state.error == state.turns.last?.error?.message
        let own = isToldElsewhere || state.error == actionProblem ? nil : state.error
        return [actionProblem, own].compactMap { $0 }
    }

    /// What to show under a row for good: that its prompt may be lost, or how its turn ended early.
    func mark(after row: MessageModel) -> String? {
        if row.message.isUnconfirmed { return "Codex may not have got this. Check before you send it again." }
        guard let turn = state.turns.last(where: { $0.id == row.message.turnId }), let mark = Wording.mark(of: turn)
        else { return nil }
        let next = state.messages.drop { $0 !== row }.dropFirst().first
        return next?.message.turnId == turn.id ? nil : mark
    }

    // MARK: Prompts

    var canSend: Bool { !isSending && !draft.allSatisfy(\.isWhitespace) }

    /// Sends or queues the draft. It comes back only if Codex cannot have it, so that no prompt is sent twice.
    func send() async {
        guard canSend else { return }
        let (prompt, earlier) = (draft, Set(state.messages.map(\.id)))
        (draft, isSending) = ("", true)
        defer { isSending = false }
        if await attempt({ try await conversation.sendMessage(prompt) }) { return }
        try? await state.caughtUp()
        let new = state.messages.filter { !earlier.contains($0.id) }.map(\.message)
        if !new.contains(where: { $0.role == .user && ($0.isUnconfirmed || $0.turnId != nil) }) {
            draft = draft.isEmpty ? prompt : "\(prompt)\n\(draft)"
        }
    }

    func stop() async {
        await attempt { try await conversation.interrupt() }
    }

    func unqueue(_ prompt: QueuedPrompt) async {
        await attempt { try await conversation.deleteQueuedPrompt(prompt.id) }
    }

    func loadOlder() async {
        await attempt { try await conversation.loadOlderHistory() }
    }

    func change(_ settings: ConversationSettings) async {
        await attempt { try await conversation.updateSettings(settings) }
    }

    // MARK: Approvals

    /// One at a time: the conversation's own first, and then its sub-agents'.
    var approval: Approval? { state.approvals.first ?? state.subagentRequests?.approvals.first }

    func canDecide(_ id: String) -> Bool { readIds.contains(id) }

    /// Call it as a request appears. Its buttons work only after a moment, so that the second half of a double click
    /// cannot answer it unread.
    func show(_ id: String) async {
        readIds.remove(id)
        if (try? await Task.sleep(for: readingTime)) != nil { readIds.insert(id) }
    }

    func decide(_ approval: Approval, _ decision: ApprovalDecision) async {
        await decide(approval.id) { try await conversation.resolveApproval(approval.id, decision: decision) }
    }

    func allow(_ request: ConfirmToolRequest) async {
        await decide(request.id) { try await respond(to: request.id, with: ClientRequestAnswer(decision: .allow)) }
    }

    private func decide(_ id: String, _ action: @MainActor () async throws -> Void) async {
        guard readIds.remove(id) != nil else { return }
        // Another request may move into the place of this one.
        let others = readIds
        readIds = []
        if await attempt(action) == false { readIds.insert(id) }
        for other in others { Task { await show(other) } }
    }

    /// The name of the sub-agent that asks, or nil if the conversation itself does.
    func asker(_ id: String) -> String? {
        id == conversation.id ? nil : state.conversations.first { $0.id == id }?.agentNickname ?? "A sub-agent"
    }

    // MARK: Questions

    var requests: [ClientRequest] { state.clientRequests + (state.subagentRequests?.clientRequests ?? []) }

    subscript(request request: String, question question: String) -> String {
        get { answers[request]?[question] ?? "" }
        set { answers[request, default: [:]][question] = newValue }
    }

    func canAnswer(_ request: AskUserRequest) -> Bool {
        request.payload.request.questions.allSatisfy { !self[request: request.id, question: $0.id].isEmpty }
    }

    func answer(_ request: AskUserRequest) async {
        guard canAnswer(request) else { return }
        await attempt { try await respond(to: request.id, with: .answering(answers[request.id] ?? [:])) }
    }

    func dismiss(_ request: ClientRequest) async {
        await attempt { try await respond(to: request.id, with: ClientRequestAnswer(cancelled: true)) }
    }

    private func respond(to id: String, with answer: ClientRequestAnswer) async throws {
        try await conversation.respondToClientRequest(ClientRequestResponse(id: id, payload: answer))
        answers[id] = nil
    }

    /// Tells whether the action worked.
    @discardableResult
    private func attempt(_ action: @MainActor () async throws -> Void) async -> Bool {
        actionProblem = nil
        do {
            try await action()
            return true
        } catch {
            actionProblem = Wording.problem(error)
            return false
        }
    }
}

extension Message {
    fileprivate var isUnconfirmed: Bool { metadata?["unconfirmed"] == true }
}
