import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct CancellationTests {
    @Test func cancellingRunInterruptsTheTurn() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let task = Task { try await conversation.run("scenario:hold:run") }
            try await log.first("message.delta")
            task.cancel()
            let error = await failure { try await task.value }
            #expect(error?.code == .cancelled && error?.totalUsage != nil)
            #expect(error?.messages?.first?.text == "scenario:hold:run")
            #expect(try await log.outcome() == .interrupted)
            #expect(try await conversation.run("again").text == "OK.")
        }
    }

    @Test func cancellingAStreamInterruptsTheTurn() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let task = Task { for try await _ in conversation.stream("scenario:hold:stream") {} }
            try await log.first("message.delta")
            task.cancel()
            let error = await failure { try await task.value }
            #expect(error?.code == .cancelled && error?.totalUsage != nil)
            #expect(error?.messages?.first?.text == "scenario:hold:stream")
            #expect(try await log.outcome() == .interrupted)
        }
    }

    @Test func leavingAStreamInterruptsTheTurnThoughTheStreamIsKept() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let stream = conversation.stream("scenario:hold:leave")
            for try await event in stream where event.delta != nil { break }
            #expect(try await log.outcome() == .interrupted)
            withExtendedLifetime(stream) {}
        }
    }

    @Test func aBlockingToolSeesThatItsTurnWasInterrupted() async throws {
        try await withLab { lab in
            let steps = Log<String>()
            let gate = DispatchSemaphore(value: 0)
            let tools = [
                HostTool(name: "blocks", description: "Sync", inputSchema: ["type": "object"]) { _ in
                    steps.add("began")
                    defer { steps.add("cancelled: \(Task.isCancelled)") }
                    gate.wait()
                    try Task.checkCancellation()
                    return "late"
                }
            ]
            let surface = try CodexSurface(options: lab.options, tools: tools, onListenerError: { Issue.record($0) })
            let conversation = try await surface.startConversation()
            let running = Task { try await conversation.run("scenario:tool:blocks") }
            try await until { steps.all == ["began"] }
            try await conversation.interrupt()
            #expect(try await running.value.status == .interrupted)
            #expect(try await conversation.run("again").text == "OK.")
            gate.signal()
            try await until { steps.all.count == 2 }
            #expect(steps.all[1] == "cancelled: true")
            try await surface.close()
        }
    }

    @Test func aHandlerIsCancelledWhenItsRequestIsAnsweredElsewhere() async throws {
        try await withConversation { lab, _, conversation in
            let asked = Log<String>()
            let handler: ApprovalHandler = { approval in
                asked.add(approval.id)
                defer { asked.add("left") }
                if asked.all.count == 1 { try await Task.sleep(for: .seconds(3600)) }
                while !asked.all.prefix(3).contains("left") { try await Task.sleep(for: .milliseconds(5)) }
                return .deny
            }
            // The second request keeps the turn open until the first handler has left.
            let running = Task { try await conversation.run("scenario:approval:2", onApproval: handler) }
            try await until { !asked.all.isEmpty }
            try await conversation.resolveApproval(asked.all[0], decision: .deny)
            try await until { asked.all.count == 4 }
            #expect(try await running.value.status == .completed)
        }
    }

    @Test(arguments: [false, true])
    func anInterruptEndsTheCommandUnlessItIsKept(keep: Bool) async throws {
        try await withConversation { lab, _, conversation in
            let command = "touch began; until [ -e go ]; do sleep 0.05; done; touch ended"
            let log = Log(conversation)
            let running = Task { try await conversation.run("scenario:exec:\(command)") }
            // A command outlives an interrupt only once the server has announced it.
            try await log.first("tool.started")
            try await until { lab.has("began") }
            let stop = conversation.interrupt
            try await keep ? conversation.interrupt(options: InterruptOptions(keepCommands: true)) : stop()
            #expect(try await running.value.status == .interrupted)
            if !keep { try await until { try await lab.send("GET", "pids").arrayValue?.count == 1 } }
            try Data().write(to: URL(fileURLWithPath: "\(lab.workspace)/go"))
            if keep { try await until { lab.has("ended") } }
            #expect(try await conversation.run("again").text == "OK.")
            #expect(lab.has("ended") == keep)
        }
    }

    @Test func aTypedRunThatIsInterruptedSaysSo() async throws {
        try await withConversation { _, _, conversation in
            let log = Log(conversation)
            let running = Task {
                try await conversation.run(
                    "scenario:hold:typed", returning: [String: Int].self, schema: ["type": "object"])
            }
            let turnId = try await log.first("message.delta").turnId
            try await conversation.interrupt()
            let error = await failure { try await running.value }
            #expect(error?.code == .interrupted)
            #expect(error?.turnId == turnId)
        }
    }

    @Test func aCancelledTaskStartsNothingAndStillCloses() async throws {
        try await withConversation { lab, surface, conversation in
            let task = Task {
                #expect(await failure { try await conversation.sendMessage("never") }?.code == .cancelled)
                #expect(await failure { for try await _ in conversation.stream("never") {} }?.code == .cancelled)
                for await event in conversation.events() { Issue.record("got \(event.type)") }
                #expect(try conversation.getSnapshot().messages.isEmpty)
                try await surface.close()
            }
            task.cancel()
            try await task.value
            #expect(try await lab.send("GET", "pids") == [])
        }
    }

    @Test func aConfigureHookThatWaitsForItsOwnConversationIsRefused() async throws {
        let (known, codes) = (Log<CodexConversation>(), Log<ErrorCode?>())
        let surface = try CodexSurface(
            options: fakeServer(),
            configureConversation: { _ in
                let own = known.all[0]
                let stream = own.stream("never")
                do { _ = try await own.readHistory() } catch { codes.add((error as? CodexError)?.code) }
                do { _ = try await stream.result() } catch { codes.add((error as? CodexError)?.code) }
                return nil
            })
        known.add(try surface.conversation("history-1"))
        #expect(try await known.all[0].run("hello").text == "OK.")
        #expect(codes.all == [.invalidState, .invalidState])
        try await surface.close()
    }

    @Test func aSilentServerHoldsUpNeitherCancellationNorATimeOut() async throws {
        let surface = try CodexSurface(options: fakeServer())
        let conversation = try await surface.startConversation()
        let timed = await failure { try await conversation.run("mute", options: TurnOptions(timeoutMs: 200)) }
        #expect(timed?.code == .timeout)
        let task = Task { try await surface.listModels() }
        await Task.yield()
        task.cancel()
        #expect(await failure { try await task.value }?.code == .cancelled)
        try await surface.close()
    }
}
