import CodexSurfaceKit
import Foundation
import Samples
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

private struct Forecast: Encodable {
    let content: [String]
    let degrees: Int
    let time: Date
}

private struct Marked: ToolOutput {
    let sky: String
}

@MainActor struct TurnTests {
    @Test func aTurnArrivesAsOrderedTypedEvents() async throws {
        try await withLab { lab in
            let surface = try CodexSurface(options: lab.options)
            let log = Log(surface)
            let result = try await surface.startConversation().run("scenario:text")
            try await surface.close()
            try await log.first("turn.completed")
            let events = log.all
            #expect(result.text == "Hello, wörld 🌍")
            #expect(events.map(\.seq) == Array(1...events.count))
            #expect(events.allSatisfy { abs($0.occurredAt.timeIntervalSinceNow) < 3600 })

            let types = events.map(\.type)
            let order = ["message.appended", "turn.started", "message.delta", "turn.completed"]
            #expect(types.filter(order.contains).reduce(into: []) { if !$0.contains($1) { $0.append($1) } } == order)
            let deltas = events.compactMap(\.delta)
            #expect(deltas.map(\.delta) == ["Let me ", "look.", "Hello", ", wörld 🌍"])
            #expect(deltas.map(\.phase) == [.commentary, .commentary, .finalAnswer, .finalAnswer])

            let prompts = events.compactMap { event -> Message? in
                switch event.payload {
                case .messageAppended(let appended) where appended.message.role == .user: appended.message
                case .messageUpdated(let updated) where updated.message.role == .user: updated.message
                default: nil
                }
            }
            #expect(Set(prompts.map(\.id)).count == 1)
            #expect(prompts.first?.turnId == nil && prompts.last?.turnId == result.turnId)
        }
    }

    @Test func aStreamLetsTheHostAnswerAndEndsWithItsTurn() async throws {
        try await withConversation { lab, _, conversation in
            let stream = conversation.stream("scenario:approval")
            var last: CodexSurfaceEvent?
            for try await event in stream {
                last = event
                guard case .approvalRequested(let requested) = event.payload else { continue }
                let approve = { @MainActor @Sendable in
                    try await conversation.resolveApproval(requested.approval.id, decision: .approve)
                }
                try await approve()
                #expect(await failure(of: approve)?.code == .notFound)
            }
            #expect(last?.type == "turn.completed")
            #expect(lab.has("approved.txt"))
            #expect(await failure { for try await _ in stream {} }?.code == .invalidState)
        }
    }

    @Test func runApprovesOnlyWhatAHandlerApproves() async throws {
        try await withLab { lab in
            let errors = Log<any Error>()
            let surface = try CodexSurface(options: lab.options, onListenerError: { errors.add($0) })
            let conversation = try await surface.startConversation()
            try await conversation.run("scenario:approval")
            try await conversation.run("scenario:approval", onApproval: { _ in .deny })
            try await conversation.run("scenario:approval", onApproval: { _ in throw Mishap() })
            #expect(!lab.has("approved.txt"))
            #expect(errors.all.map { $0 as? Mishap } == [Mishap()])
            try await conversation.run("scenario:approval", onApproval: { $0.kind == .command ? .approve : .deny })
            #expect(lab.has("approved.txt"))
            try await surface.close()
        }
    }

    @Test func theManualsSamplesApproveOnlyTheWholeCommand() async throws {
        #expect(!approvalSamples.isEmpty)
        for sample in approvalSamples {
            try await withConversation { lab, surface, conversation in
                let log = Log<CodexSurfaceEvent>()
                let subscription = conversation.onEvent { log.add($0) }
                try await sample(surface, conversation, "scenario:ask:npm test")
                try await sample(surface, conversation, "scenario:ask:npm test; rm notes.txt")
                try await subscription.caughtUp()
                let decisions = log.all.compactMap { event -> ApprovalDecision? in
                    if case .approvalResolved(let resolved) = event.payload { resolved.decision } else { nil }
                }
                #expect(decisions == [.approve, .deny])
                #expect(lab.has("notes.txt"))
            }
        }
    }

    @Test func aLiteralPromptIsNoCommand() async throws {
        try await withConversation { lab, _, conversation in
            #expect(try await conversation.run("/goal ran", options: TurnOptions(literal: true)).text == "OK.")
            for try await _ in conversation.stream("/goal streamed", options: TurnOptions(literal: true)) {}
            let sent = "\(try await lab.send("GET", "requests"))"
            #expect(sent.contains("/goal ran") && sent.contains("/goal streamed"))
            #expect(try conversation.getSnapshot().goal == nil)
        }
    }

    @Test func anImageNeedsNoWords() async throws {
        try await withConversation { lab, _, conversation in
            let image = Attachment(kind: .image, path: "\(lab.workspace)/pixel.png")
            let result = try await conversation.run("", options: TurnOptions(attachments: [image]))
            #expect(result.text == "OK.")
            #expect("\(try await lab.send("GET", "requests"))".contains("input_image"))
        }
    }

    @Test func runAnswersAQuestion() async throws {
        try await withConversation { lab, _, conversation in
            try await conversation.run(
                "scenario:question",
                onClientRequest: { request in
                    guard case .askUser(let asked) = request else { throw Mishap() }
                    return .answering([asked.payload.request.questions[0].id: "Vermilion"])
                })
            #expect("\(try await lab.send("GET", "requests"))".contains("Vermilion"))
        }
    }

    @Test func runDecodesStructuredOutput() async throws {
        struct Answer: Decodable { let answer: Int }
        try await withConversation { lab, _, conversation in
            let schema: JSONValue = ["type": "object", "properties": ["answer": ["type": "integer"]]]
            let output = try await conversation.run("scenario:json", returning: Answer.self, schema: schema)
            #expect(output.answer == 42)
            #expect(try await lab.send("GET", "requests")[0]?["text"]?["format"]?["schema"] == schema)
            let misfit = await failure {
                try await conversation.run("scenario:json", returning: [Int].self, schema: schema)
            }
            #expect(misfit?.code == .invalidOutput)
        }
    }

    @Test func aSchemasPropertiesTakeTheOrderOfItsRequiredList() async throws {
        try await withConversation { lab, _, conversation in
            let schema: JSONValue = [
                "type": "object", "properties": ["answer": ["type": "integer"], "reasons": ["type": "string"]],
                "required": ["reasons", "answer"],
            ]
            try await conversation.run("scenario:json", options: TurnOptions(outputSchema: schema))
            let (json, _) = try await URLSession.shared.data(from: lab.url.appendingPathComponent("requests"))
            #expect(String(decoding: json, as: UTF8.self).contains(#"{"reasons":{"type":"string"},"answer":"#))
        }
    }

    @Test func hostToolsAndTheConfigureHookReachTheModel() async throws {
        try await withLab { lab in
            let schema: JSONValue = ["type": "object"]
            let errors = Log<any Error>()
            let tools = [
                HostTool(name: "blocks", description: "Sync", inputSchema: schema) { call in
                    "\(call.arguments["key"]?.stringValue ?? "") for \(call.extensionContext?.intValue ?? 0)"
                },
                HostTool(name: "awaits", description: "Async", inputSchema: schema) { _ in
                    await Task.yield()
                    return ToolResult(content: [.text(ToolText(text: "awaited"))])
                },
                HostTool(name: "fails", description: "Throws", inputSchema: schema) { _ in throw Mishap() },
                HostTool(name: "plain", description: "A struct", inputSchema: schema) { _ in
                    Forecast(content: [], degrees: 21, time: Date(timeIntervalSince1970: 60))
                },
                HostTool(name: "marked", description: "A ToolOutput", inputSchema: schema) { _ in Marked(sky: "clear")
                },
                HostTool(name: "unfit", description: "No JSON", inputSchema: schema) { _ in [Double.nan] },
            ]
            let surface = try CodexSurface(
                options: lab.options, tools: tools,
                configureConversation: { ConversationConfig(developerInstructions: "Hook saw \($0.operation).") },
                onListenerError: { errors.add($0) })
            let conversation = try await surface.startConversation(options: CreateOptions(extensionContext: 7))
            #expect(try await conversation.run(#"scenario:tool:blocks:{"key":"tea"}"#).text.contains("tea for 7"))
            #expect(try await conversation.run("scenario:tool:awaits").text.contains("awaited"))
            #expect(try await conversation.run("scenario:tool:fails").text.contains("Mishap"))
            #expect(errors.all.map { $0 as? Mishap } == [Mishap()])
            let forecast = #"{"content":[],"degrees":21,"time":"1970-01-01T00:01:00Z"}"#
            #expect(try await conversation.run("scenario:tool:plain").text.contains(forecast))
            #expect(try await conversation.run("scenario:tool:marked").text.contains(#"{"sky":"clear"}"#))
            #expect(try await conversation.run("scenario:tool:unfit").text.contains("no JSON form"))
            #expect(errors.all.dropFirst().map { ($0 as? CodexError)?.code } == [.invalidArgument])
            #expect("\(try await lab.send("GET", "requests"))".contains("Hook saw start."))
            try await surface.close()
        }
    }

    @Test func failuresAreCodedAndLocalized() async throws {
        try await withConversation { _, surface, conversation in
            let blank = try #require(await failure { try await conversation.sendMessage(" ") })
            #expect(blank.code == .invalidArgument)
            #expect((blank as any Error).localizedDescription == blank.message)
            let failed = await failure { try await conversation.run("scenario:failed") }
            #expect(failed?.code == .turnFailed && failed?.turnError != nil)
            #expect(await failure { for try await _ in conversation.stream(" ") {} }?.code == .invalidArgument)
            #expect(await failure { try surface.conversation(" ") }?.code == .invalidArgument)
            #expect(await failure { try await surface.request("x", params: .double(.nan)) }?.code == .invalidArgument)
            #expect(
                await failure { try await surface.listConversations(options: .init(limit: -1)) }?.code
                    == .invalidArgument)
            #expect(try surface.conversation(" \(conversation.id) ") == conversation)
        }
        #expect(await failure { try CodexSurface(options: .init(codexHome: "relative")) }?.code == .invalidArgument)
    }

    @Test func aMissingCodexSaysHowToInstallIt() async throws {
        let missing = StdioTransport(command: "/nowhere/codex")
        let error = await failure { try await CodexSurface(options: .init(transport: .stdio(missing))).connect() }
        #expect(error?.code == .codexNotFound)
        #expect(error?.message.contains("@openai/codex") == true)
        #expect(await failure { try await CodexSurface.findCodex(transport: missing) }?.code == .codexNotFound)
        #expect(try await CodexSurface.findCodex() == variable("CODEX_BIN"))
    }
}
