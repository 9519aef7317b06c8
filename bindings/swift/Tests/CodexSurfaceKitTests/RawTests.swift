import CodexSurfaceKit
import Foundation
import Testing

private let elicitation = "mcpServer/elicitation/request"

private func withDemo(_ options: SurfaceOptions) throws -> SurfaceOptions {
    var options = options
    let demo = McpStdio(command: try variable("CODEX_SURFACE_KIT"), args: ["mcp"])
    options.mcpServers = [McpServer(name: "demo", transport: .stdio(demo))]
    return options
}

extension RunResult {
    fileprivate var toolOutput: String {
        messages.flatMap(\.parts).compactMap { part in if case .tool(let tool) = part { tool.body } else { nil } }
            .joined()
    }
}

@MainActor struct RawTests {
    @Test func aListenerHearsItsMethodsAndItsConversation() async throws {
        try await withConversation { _, surface, conversation in
            let (all, own) = (Log<ServerNotification>(), Log<String?>())
            let subscriptions = [
                surface.onNotification { all.add($0) },
                conversation.onNotification(methods: ["item/agentMessage/delta"]) { @MainActor in
                    own.add($0.params["delta"]?.stringValue)
                },
            ]
            let other = try await surface.startConversation()
            try await other.run("hello")
            try await conversation.run("scenario:stream:3", options: TurnOptions(extraParams: ["turnTrigger": "test"]))
            for subscription in subscriptions { try await subscription.caughtUp() }

            #expect(own.all == ["0 ", "1 ", "2 "])
            let ended = all.all.filter { $0.method == "turn/completed" }.map { $0.params["threadId"]?.stringValue }
            #expect(ended == [other.id, conversation.id])
        }
    }

    @Test func aHandlerAnswersARequestAndItsErrorRefusesOne() async throws {
        try await withLab { lab in
            let (asked, errors) = (Log<String?>(), Log<Bool>())
            let answer: ServerRequestHandler = { params in
                asked.add(params["serverName"]?.stringValue)
                guard asked.all.count == 1 else { throw Mishap() }
                return ["action": "accept", "content": ["text": "möre"]]
            }
            let surface = try CodexSurface(
                options: withDemo(lab.options), serverRequests: [elicitation: answer],
                onListenerError: { errors.add($0 is Mishap) })
            let conversation = try await surface.startConversation()
            #expect(try await conversation.run("scenario:mcp:ask").toolOutput.contains("möre"))
            #expect(try await conversation.run("scenario:mcp:ask").toolOutput.contains("decline"))
            try await until { errors.all == [true] }
            #expect(asked.all == ["demo", "demo"])
            try await surface.close()
        }
    }

    @Test func theHandlersOfRunFillInAFormAndStopATurn() async throws {
        try await withLab { lab in
            var options = try withDemo(lab.options)
            options.mcpElicitation = true
            let surface = try CodexSurface(options: options, onListenerError: { Issue.record($0) })
            let conversation = try await surface.startConversation()
            let fill: ClientRequestHandler = { request in
                guard case .elicitation(let form) = request, form.id == request.id else { throw Mishap() }
                return ClientRequestAnswer(action: .accept, content: ["text": .string(form.payload.message)])
            }
            let filled = try await conversation.run("scenario:mcp:ask", onClientRequest: fill)
            #expect(filled.toolOutput.contains("Say more."))
            #expect(try await conversation.listMcpServers().map(\.state) == [.ready])

            let stop: ApprovalHandler = { _ in .deny.with(ApprovalOptions(stopTurn: true)) }
            #expect(try await conversation.run("scenario:approval", onApproval: stop).status == .interrupted)

            try await surface.writeConfig("model_verbosity", value: "high")
            #expect(try await surface.readConfig().config["model_verbosity"] == "high")
            try await surface.close()
        }
    }
}
