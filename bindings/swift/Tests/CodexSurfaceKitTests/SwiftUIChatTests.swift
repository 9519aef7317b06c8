import CodexSurfaceKit
import Foundation
import Testing

@testable import SwiftUIChat

/// The logic of the SwiftUI example. Its views need a Mac.
@MainActor struct SwiftUIChatTests {
    private func withApp(_ body: @MainActor (Lab, AppModel, ChatModel) async throws -> Void) async throws {
        try await withLab { lab in
            var options = lab.options
            (options.cwd, options.reconnect) = (nil, false)
            let app = try AppModel(options: options, readingTime: .zero)
            await app.connect()
            await app.startConversation(in: URL(fileURLWithPath: lab.workspace))
            try await body(lab, app, try #require(app.chat))
            try await app.state.surface.close()
        }
    }

    private func send(_ prompt: String, in chat: ChatModel) async {
        chat.draft = prompt
        await chat.send()
    }

    private func marks(in chat: ChatModel) -> [String] {
        chat.state.messages.compactMap { chat.mark(after: $0) }
    }

    private func tools(in chat: ChatModel) -> [ToolPart] {
        chat.state.messages.flatMap(\.message.parts).compactMap { if case .tool(let tool) = $0 { tool } else { nil } }
    }

    @Test func aRestartedAppOpensItsConversationOnceCodexStarts() async throws {
        try await withApp { lab, first, chat in
            let pixel = try Data(contentsOf: URL(fileURLWithPath: "\(lab.workspace)/pixel.png"))
            try await chat.state.conversation.run("", options: TurnOptions(inputs: [.image(ImageInput(data: pixel))]))
            try await first.state.surface.close()

            let missing = "\(lab.workspace)/codex"
            let transport = StdioTransport(command: missing, cwd: lab.workspace, env: lab.env.mapValues { Secret($0) })
            let app = try AppModel(options: SurfaceOptions(transport: .stdio(transport), reconnect: false))
            await app.open(first.selection)
            #expect(app.chat == nil && app.problem != nil)

            try FileManager.default.createSymbolicLink(atPath: missing, withDestinationPath: lab.codex)
            await app.connect()
            let prompt = try #require(app.chat?.state.messages.first).message
            #expect(prompt.parts.compactMap(Wording.aside).map { $0.prefix(9) } == ["Attached:"] && app.problem == nil)
            try await app.state.surface.close()
        }
    }

    @Test func aStopAFailureAndACrashLeaveLastingMarksAndNoStderr() async throws {
        try await withApp { lab, app, chat in
            await send("scenario:hold:never", in: chat)
            try await until { chat.state.messages.last?.message.text == "Working" }
            await send("later", in: chat)
            try await until { !chat.state.queuedPrompts.isEmpty }
            await chat.unqueue(chat.state.queuedPrompts[0])
            await chat.stop()
            try await until { marks(in: chat) == ["Stopped"] && !chat.state.busy }

            await send("scenario:http:400", in: chat)
            try await until { Wording.badge(app.rows[0].activity) == "Failed" && marks(in: chat).count == 2 }
            #expect(chat.problems.isEmpty)
            await chat.change(ConversationSettings(modelId: "no such model"))
            #expect(chat.problems.count == 1 && chat.problems[0].contains("no such model"))

            await send("scenario:hold:never", in: chat)
            try await until { chat.state.busy && chat.state.messages.last?.message.text == "Working" }
            try await lab.send("POST", "kill")
            try await until { chat.state.error != nil && app.linkError != nil }
            #expect(chat.problems.isEmpty)
            await app.connect()
            await send("scenario:text", in: chat)
            try await until { chat.state.turns.last?.status == .completed }
            #expect(marks(in: chat).map { $0.prefix(7) } == ["Stopped", "Failed:", "Cut sho"] && chat.problems.isEmpty)
        }
    }

    @Test func aDoubleClickApprovesOneCommandInTheChosenFolder() async throws {
        try await withApp { lab, app, chat in
            await send("scenario:approval:2", in: chat)
            try await until { chat.approval != nil && Wording.badge(app.rows.first?.activity) == "Needs approval" }
            let first = try #require(chat.approval)
            #expect(Wording.details(of: first) == ["touch approved.txt", "In: \(lab.workspace)"])
            await chat.show(first.id)
            await chat.decide(first, .approve)
            await chat.decide(first, .approve)
            #expect(chat.problems.isEmpty)

            try await until { chat.approval != nil && chat.approval?.id != first.id }
            let second = try #require(chat.approval)
            await chat.decide(second, .approve)
            #expect(try chat.state.conversation.getSnapshot().approvals == [second])
            await chat.show(second.id)
            await chat.decide(second, .deny)
            try await until { !chat.state.busy }
            #expect(lab.has("approved.txt"))
        }
    }

    @Test func anAnswerCanBeReadBackAndPlanModeCanBeLeft() async throws {
        try await withApp { _, app, chat in
            await send("scenario:question", in: chat)
            try await until { !chat.requests.isEmpty }
            guard case .askUser(let request) = chat.requests[0] else { throw Mishap() }
            #expect(!chat.canAnswer(request))
            chat[request: request.id, question: "colour"] = "Red"
            chat.draft = "half a thought"
            await app.open(nil)
            await app.open(chat.state.conversation.id)
            #expect(app.chat === chat)
            await chat.answer(request)
            try await until { !chat.state.busy }
            #expect(tools(in: chat).compactMap(Wording.answers) == [["Which colour? Red"]])

            await send("/plan", in: chat)
            try await until { chat.state.planMode }
            try await chat.state.conversation.run("scenario:proposed-plan")
            try await chat.state.caughtUp()
            #expect(tools(in: chat).compactMap(Wording.plan).map(\.isEmpty) == [false])
            await chat.change(ConversationSettings(planMode: false))
            try await until { !chat.state.planMode }
        }
    }

    @Test func aPromptComesBackOnlyIfCodexCannotHaveIt() async throws {
        try await withApp { lab, app, chat in
            // The lab's server is paused, so that it dies with the prompt unread.
            for pid in try await lab.send("GET", "pids").decode([Int32].self) { kill(pid, SIGSTOP) }
            let sending = Task { await send("in doubt", in: chat) }
            try await until { !chat.state.messages.isEmpty }
            try await lab.send("POST", "kill")
            await sending.value
            #expect(chat.draft.isEmpty && chat.problems == ["The connection to Codex was lost."])
            #expect(marks(in: chat).map { $0.prefix(18) } == ["Codex may not have"])

            try await app.state.surface.close()
            await send("never sent", in: chat)
            #expect(chat.draft == "never sent")
        }
    }

    @Test func secretsStayHiddenPathsShowAndOnlyWebLinksOpen() throws {
        let question = AskUserQuestion(id: "token", header: "Token", question: "Token?", isSecret: true)
        let part = ToolPart(
            id: "t", title: "ask_user_question", status: .completed, input: try JSONValue(encoding: [question]),
            output: ["answers": ["token": ["answers": ["hunter2"]]]])
        #expect(Wording.answers(in: part) == ["Token? (hidden)"])

        let approval = Approval(
            id: "a", kind: .fileChange, conversationId: "c", itemId: "i", title: "Apply",
            requestedPermissions: [.filesystem(FilesystemPermission(access: .write, path: "/etc"))], paths: ["/p/a.txt"]
        )
        #expect(Wording.details(of: approval) == ["File: /p/a.txt", "Access (write): /etc"])
        let typing = Approval(
            id: "b", kind: .command, conversationId: "c", itemId: "i", title: "Type", command: "yes",
            typesIntoTerminal: true)
        #expect(Wording.details(of: typing) == ["Types into a command that is running:", "yes"])

        let links = ["HTTPS://example.com", "file:///bin/sh", "javascript:alert(1)"].compactMap { URL(string: $0) }
        #expect(links.map(Wording.isSafeToOpen) == [true, false, false])
    }
}
