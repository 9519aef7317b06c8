import CodexSurfaceKit
import Foundation
import Testing

/// One row of the table of lifetime rules that every language runs.
struct LifetimeCase: Decodable, CustomTestStringConvertible {
    let name: String
    let server: String
    let given: JSONValue
    let expect: JSONValue

    var testDescription: String { name }
}

private struct Broke: LocalizedError {
    let errorDescription: String?
}

/// Plays a case's steps, and gives what it observed.
@MainActor private final class Trial {
    private let given: JSONValue
    private let lab: Lab?
    private var options: SurfaceOptions
    private var surfaces: [CodexSurface] = []
    private let (errors, steps) = (Log<any Error>(), Log<String>())
    /// Closed until the case opens it or is over.
    private let gate = DispatchSemaphore(value: 0)

    private var prompt: String { given["prompt"]?.stringValue ?? "" }
    private var blockSeconds: Double { (given["blockMs"]?.doubleValue ?? 0) / 1000 }
    private var broke: Broke { Broke(errorDescription: given["message"]?.stringValue) }
    private var fileExists: JSONValue { .bool(lab?.has(given["file"]?.stringValue ?? "") != false) }

    init(given: JSONValue, lab: Lab?) throws {
        (self.given, self.lab, options) = (given, lab, try lab?.options ?? fakeServer())
    }

    func play(_ name: String) async throws -> JSONValue {
        let cases: [String: @MainActor () async throws -> JSONValue] = [
            "close_fails_calls_in_flight": closeFailsCallsInFlight,
            "calls_after_close": callsAfterClose,
            "listening_after_close": listeningAfterClose,
            "close_waits_for_listeners": closeWaitsForListeners,
            "close_gives_up_on_a_stalled_listener": closeGivesUpOnAStalledListener,
            "close_inside_a_listener": closeInsideAListener,
            "close_waits_for_the_exit_hook": closeWaitsForTheExitHook,
            "close_cancels_a_tool": { try await self.cancelATool(byClosing: true) },
            "interrupt_cancels_a_tool": { try await self.cancelATool(byClosing: false) },
            "cancelling_a_run_cancels_its_handler": cancellingARunCancelsItsHandler,
            "a_late_answer_is_ignored": aLateAnswerIsIgnored,
            "a_throwing_handler_denies": aThrowingHandlerDenies,
            "a_throwing_tool_fails_its_call": aThrowingToolFailsItsCall,
            "a_throwing_listener_goes_on": aThrowingListenerGoesOn,
            "a_throwing_hook_goes_on": aThrowingHookGoesOn,
            "a_stalled_hook_misses_notices_but_not_the_exit": aStalledHookMissesNotices,
        ]
        guard let steps = cases[name] else { throw Broke(errorDescription: "Swift has no case \(name)") }
        let observed = try await steps()
        gate.signal()
        for surface in surfaces { try await surface.close() }
        return observed
    }

    private func open(
        tool: (@Sendable (ToolCall) async throws -> String)? = nil,
        onStderr: (@Sendable (String) throws -> Void)? = nil, onExit: (@Sendable (ServerExit) -> Void)? = nil
    ) async throws -> (CodexSurface, CodexConversation) {
        let name = given["tool"]?.stringValue ?? ""
        let tools = tool.map { [HostTool(name: name, description: name, inputSchema: ["type": "object"], execute: $0)] }
        let surface = try CodexSurface(
            options: options, tools: tools ?? [], onListenerError: { [errors] in errors.add($0) }, onStderr: onStderr,
            onExit: onExit)
        surfaces.append(surface)
        return (surface, try await surface.startConversation())
    }

    private func code<Value>(of body: @MainActor () async throws -> Value) async -> JSONValue {
        await failure(of: body).map { .string($0.code.rawValue) } ?? .null
    }

    private func count(_ step: String) -> JSONValue {
        .int(steps.all.filter { $0 == step }.count)
    }

    /// Closes first, so that no report is still on its way.
    private func reported() async throws -> JSONValue {
        for surface in surfaces { try await surface.close() }
        guard let message = broke.errorDescription else { return .int(errors.all.count) }
        return .int(errors.all.filter { $0.localizedDescription.contains(message) }.count)
    }

    private nonisolated func waitToBeCancelled() async throws {
        steps.add("began")
        defer { steps.add("left, cancelled: \(Task.isCancelled)") }
        try await Task.sleep(for: .seconds(3600))
    }

    private func wasCancelled() async throws -> JSONValue {
        try await until { steps.all.contains { $0.hasPrefix("left") } }
        return .bool(steps.all.contains("left, cancelled: true"))
    }

    private func closeFailsCallsInFlight() async throws -> JSONValue {
        let (surface, conversation) = try await open()
        let (log, running) = (Log(conversation), Task { try await conversation.run(prompt) })
        try await log.first("turn.started")
        let closes = [await code { try await surface.close() }, await code { try await surface.close() }]
        return ["runError": await code { try await running.value }, "closeErrors": .array(closes)]
    }

    private func callsAfterClose() async throws -> JSONValue {
        let (surface, conversation) = try await open()
        try await conversation.run(prompt)
        try await surface.close()
        return [
            "connectError": await code { try await surface.connect() },
            "runError": await code { try await conversation.run(prompt) },
            "streamError": await code { for try await _ in conversation.stream(prompt) {} },
            "snapshotMessages": .int(try conversation.getSnapshot().messages.count),
        ]
    }

    private func listeningAfterClose() async throws -> JSONValue {
        let (surface, _) = try await open()
        try await surface.close()
        let subscription = surface.onEvent { [steps] _ in steps.add("call") }
        let error = await code { try await subscription.caughtUp() }
        subscription.unsubscribe()
        for await _ in surface.events() { steps.add("event") }
        return ["error": error, "listenerCalls": count("call"), "events": count("event")]
    }

    private func closeWaitsForListeners() async throws -> JSONValue {
        let (surface, conversation) = try await open()
        conversation.onEvent { [steps, blockSeconds] event in
            if event.type == "turn.completed" { Thread.sleep(forTimeInterval: blockSeconds) }
            steps.add(event.type)
        }
        try await conversation.run(prompt)
        try await surface.close()
        return ["deltas": count("message.delta"), "finished": .bool(count("turn.completed") == 1)]
    }

    private func closeGivesUpOnAStalledListener() async throws -> JSONValue {
        let (surface, conversation) = try await open()
        conversation.onEvent { [steps, gate] _ in
            if steps.all.isEmpty { gate.wait() }
            steps.add("finished")
        }
        let text = try await conversation.run(prompt).text
        let error = await code { try await surface.close() }
        return ["text": .string(text), "closeError": error, "finished": .bool(!steps.all.isEmpty)]
    }

    private func closeInsideAListener() async throws -> JSONValue {
        let (surface, conversation) = try await open()
        let outcomes = Log<(error: JSONValue, time: Duration)>()
        conversation.onEvent { @MainActor [self] event in
            guard event.type == "turn.completed" else { return }
            let start = ContinuousClock.now
            outcomes.add((await code { try await surface.close() }, ContinuousClock.now - start))
        }
        // The listener may close the surface before this call has been answered.
        #expect([.null, "closed"].contains(await code { try await conversation.sendMessage(prompt) }))
        try await until { !outcomes.all.isEmpty }
        return [
            "closeError": outcomes.all[0].error, "connectError": await code { try await surface.connect() },
            "wasPrompt": .bool(outcomes.all[0].time < .milliseconds(given["promptMs"]?.intValue ?? 0)),
        ]
    }

    private func closeWaitsForTheExitHook() async throws -> JSONValue {
        let (surface, _) = try await open(onExit: { [steps, blockSeconds] _ in
            Thread.sleep(forTimeInterval: blockSeconds)
            steps.add("exit")
        })
        try await surface.close()
        return ["exits": count("exit")]
    }

    private func cancelATool(byClosing: Bool) async throws -> JSONValue {
        let (surface, conversation) = try await open(tool: { [self] _ in
            try await waitToBeCancelled()
            return "late"
        })
        let running = Task { try await conversation.run(prompt) }
        try await until { steps.all == ["began"] }
        try await byClosing ? surface.close() : conversation.interrupt()
        let (key, value): (String, JSONValue) =
            byClosing
            ? ("runError", await code { try await running.value }) : ("status", "\(try await running.value.status)")
        return .object([key: value, "cancelled": try await wasCancelled(), "reported": try await reported()])
    }

    private func cancellingARunCancelsItsHandler() async throws -> JSONValue {
        let (_, conversation) = try await open()
        let handler: ApprovalHandler = { [self] _ in
            try await waitToBeCancelled()
            return .approve
        }
        let (log, running) = (Log(conversation), Task { try await conversation.run(prompt, onApproval: handler) })
        try await until { !steps.all.isEmpty }
        running.cancel()
        return [
            "cancelled": try await wasCancelled(), "status": try JSONValue(encoding: await log.outcome()),
            "reported": try await reported(), "handlerCalls": count("began"), "fileExists": fileExists,
        ]
    }

    private func aLateAnswerIsIgnored() async throws -> JSONValue {
        let (_, conversation) = try await open()
        let log = Log(conversation)
        let handler: ApprovalHandler = { [steps] _ in
            steps.add("began")
            defer { steps.add("returned") }
            // An unstructured task is not cancelled with its parent.
            _ = try await Task { try await log.outcome() }.value
            return .approve
        }
        let running = Task { try await conversation.run(prompt, onApproval: handler) }
        try await until { !steps.all.isEmpty }
        try await conversation.interrupt()
        try await until { steps.all.contains("returned") }
        return [
            "status": "\(try await running.value.status)",
            "nextText": .string(try await conversation.run(given["nextPrompt"]?.stringValue ?? "").text),
            "reported": try await reported(), "fileExists": fileExists,
        ]
    }

    private func aThrowingHandlerDenies() async throws -> JSONValue {
        let result = try await open().1.run(prompt, onApproval: { [broke] _ in throw broke })
        return ["status": "\(result.status)", "reported": try await reported(), "fileExists": fileExists]
    }

    private func aThrowingToolFailsItsCall() async throws -> JSONValue {
        let result = try await open(tool: { [broke] _ in throw broke }).1.run(prompt)
        var status = JSONValue.null
        for case .tool(let part) in result.messages.flatMap(\.parts) { status = "\(part.status)" }
        return ["status": "\(result.status)", "toolStatus": status, "reported": try await reported()]
    }

    private func aThrowingListenerGoesOn() async throws -> JSONValue {
        let (_, conversation) = try await open()
        conversation.onEvent { [steps, broke] event in
            guard event.delta != nil else { return }
            steps.add("delta")
            throw broke
        }
        let result = try await conversation.run(prompt)
        return ["status": "\(result.status)", "reported": try await reported(), "deltas": count("delta")]
    }

    /// Runs the prompt, which ends the server, and gives the exit code that the hook heard.
    private func crash(onStderr: @escaping @Sendable (String) throws -> Void) async throws -> JSONValue {
        options.reconnect = false
        let exits = Log<ServerExit>()
        let (_, conversation) = try await open(
            onStderr: onStderr,
            onExit: { [steps] exit in
                steps.add("exit")
                exits.add(exit)
            })
        #expect(await code { try await conversation.run(prompt) } == "connection_lost")
        gate.signal()
        try await until { !exits.all.isEmpty }
        return try JSONValue(encoding: exits.all[0].code)
    }

    private func aThrowingHookGoesOn() async throws -> JSONValue {
        ["exitCode": try await crash { [broke] _ in throw broke }, "reported": try await reported()]
    }

    private func aStalledHookMissesNotices() async throws -> JSONValue {
        let sizes = Log<Int>()
        let exitCode = try await crash { [steps, gate] text in
            if steps.all.isEmpty { gate.wait() }
            steps.add("stderr")
            sizes.add(text.utf8.count)
        }
        for surface in surfaces { try await surface.close() }
        let heard = sizes.all.reduce(0, +)
        return [
            "exitCode": exitCode, "heardSome": .bool(heard > 0),
            "heardAll": .bool(heard >= given["writtenBytes"]?.intValue ?? 0),
            "stderrCallsAfterExit": .int(steps.all.drop { $0 != "exit" }.count - 1),
        ]
    }
}

@MainActor struct ConformanceTests {
    @Test(arguments: try parse(fixture("lifetime")) as [LifetimeCase])
    func theSharedLifetimeRulesHold(rule: LifetimeCase) async throws {
        func check(in lab: Lab?) async throws {
            let observed = try await Trial(given: rule.given, lab: lab).play(rule.name)
            #expect(observed == rule.expect)
        }
        try await rule.server == "lab" ? withLab { try await check(in: $0) } : check(in: nil)
    }
}
