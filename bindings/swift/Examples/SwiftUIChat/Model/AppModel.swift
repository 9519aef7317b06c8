import CodexSurfaceKit
import Foundation
import Observation

/// The window's state: the connection, the list, and the conversation that is open.
@MainActor @Observable
final class AppModel {
    let state: SurfaceModel
    private(set) var chat: ChatModel?
    private(set) var selection: String?
    /// Why the last thing that the user did outside a conversation failed.
    private(set) var problem: String?
    /// Why the server was last lost or did not start. It may quote the server's stderr.
    private(set) var linkError: String?
    /// All of those so far. A conversation keeps the one that it was lost with, whatever later attempts fail with.
    private var linkErrors: Set<String> = []

    /// Conversations that were open keep their drafts and their half-written answers.
    @ObservationIgnored private var chats: [String: ChatModel] = [:]
    private let readingTime: Duration

    private var surface: CodexSurface { state.surface }

    init(options: SurfaceOptions = SurfaceOptions(), readingTime: Duration = .seconds(1)) throws {
        var options = options
        options.autoSelectFirstConversation = false
        state = try SurfaceModel(CodexSurface(options: options), maxFrameRate: 30)
        self.readingTime = readingTime
        surface.onEvent { @MainActor [weak self] event in
            if case .surfaceStatusChanged(let changed) = event.payload, let error = changed.error {
                self?.linkError = error
                self?.linkErrors.insert(error)
            }
        }
    }

    /// A sub-agent's requests show in its root, so it needs no row.
    var rows: [SummaryModel] {
        state.conversations.filter { $0.summary.parentConversationId == nil }
    }

    var needsSignIn: Bool {
        state.authentication.requiresOpenaiAuth == true && state.authentication.account == nil
    }

    func connect() async {
        // The banner tells of a server that does not start.
        guard (try? await surface.connect()) != nil else { return }
        // The chosen conversation could not be opened while there was no server.
        if chat == nil { await open(selection) }
    }

    /// The page on which to finish signing in.
    func startSignIn() async -> URL? {
        await attempt { try await surface.startChatGptLogin().authURL } ?? nil
    }

    /// The agent can write in `folder`, which the user chose, and has to ask for anything more.
    func startConversation(in folder: URL) async {
        let options = CreateOptions(approvalPreset: .askForApproval, cwd: folder)
        if let conversation = await attempt({ try await surface.startConversation(options: options) }) {
            await open(conversation.id)
        }
    }

    func open(_ id: String?) async {
        (selection, chat, problem) = (id, id.flatMap { chats[$0] }, nil)
        guard let id, chat == nil else { return }
        let model = await attempt { try await ConversationModel(surface.conversation(id), maxFrameRate: 30) }
        if let model, chats[id] == nil {
            chats[id] = ChatModel(model, readingTime: readingTime) { [weak self] in self?.linkErrors ?? [] }
        }
        // The user may have gone on to another conversation meanwhile.
        if selection == id { chat = chats[id] }
    }

    private func attempt<Value: Sendable>(_ action: @MainActor () async throws -> Value) async -> Value? {
        problem = nil
        do {
            return try await action()
        } catch {
            problem = Wording.problem(error)
            return nil
        }
    }
}
