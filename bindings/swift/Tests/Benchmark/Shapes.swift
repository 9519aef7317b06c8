// The cases whose cost must follow their size: a long turn, screenshots, a plan, many runs, a prompt, a queue, a history.

import CodexSurfaceKit
import Observation

/// What the consumers read, kept so that the reading is not optimized away. Only one consumer runs in a process.
nonisolated(unsafe) var amountRead = 0

/// Plays turns on one conversation, and waits until its consumer has seen them end.
@MainActor final class Player {
    let conversation: CodexConversation
    private let hasConsumer: Bool
    /// How many ended turns the consumer has seen.
    private let (counts, tell) = AsyncStream.makeStream(of: Int.self, bufferingPolicy: .bufferingNewest(1))
    private var expected = 0
    private var model: ConversationModel?
    private var replica: CodexConversationReplica?
    private var subscription: CodexSubscription?

    init(_ conversation: CodexConversation, mode: String) async throws {
        self.conversation = conversation
        hasConsumer = mode != "run"
        switch mode {
        case "run":
            break
        case "listener", "replica":
            // Nothing happens in the conversation between the snapshot and the listener's start.
            if mode == "replica" { replica = try CodexConversationReplica(conversation.getSnapshot()) }
            nonisolated(unsafe) var ended = 0
            subscription = conversation.onEvent { [replica, tell] event in
                try replica?.apply(event)
                guard Self.read(event) else { return }
                ended += 1
                tell.yield(ended)
            }
        case "view":
            model = try await ConversationModel(conversation)
            observe()
        default:
            fail("there is no mode \(mode)")
        }
    }

    func send(_ prompt: String) async throws {
        expected += 1
        try await conversation.sendMessage(prompt)
    }

    func play(_ prompt: String) async throws {
        if hasConsumer {
            try await send(prompt)
            _ = await counts.first { @Sendable [expected] in $0 >= expected }
        } else if case let text = try await conversation.run(prompt).text, text != "OK." {
            fail("the answer is \(text)")
        }
    }

    /// A view also shows the turns that were stored.
    func expect(storedTurns: Int) {
        if model != nil { expected += storedTurns }
    }

    func check() async throws {
        let messages = try conversation.getSnapshot().messages
        try await subscription?.caughtUp()
        try await model?.caughtUp()
        if let copy = replica?.getSnapshot() ?? model?.getSnapshot(), copy.messages != messages {
            fail("the consumer's messages differ from a fresh snapshot's")
        }
    }

    /// Tells whether the event ends a turn.
    private nonisolated static func read(_ event: CodexSurfaceEvent) -> Bool {
        amountRead += event.type.utf8.count
        switch event.payload {
        case .messageDelta(let delta): amountRead += delta.delta.utf8.count
        case .planDelta(let plan): amountRead += plan.delta.utf8.count
        case .conversationQueueChanged(let changed): amountRead += changed.queuedPrompts.count
        case .messageUpdated(let updated):
            amountRead += updated.message.parts.count
            if case .text(let last)? = updated.message.parts.last { amountRead += last.text.utf8.count }
        case .conversationResynchronized: fail("the listener was resynchronized")
        case .turnCompleted: return true
        default: break
        }
        return false
    }

    private func observe() {
        guard let model else { return }
        withObservationTracking {
            amountRead += model.messages.last?.message.parts.count ?? 0
            if model.turns.last?.status != .inProgress { tell.yield(model.turns.count) }
        } onChange: {
            Task { @MainActor in self.observe() }
        }
    }
}

@MainActor func shape(on surface: CodexSurface, name: String, size: Int, mode: String) async throws -> [String: Int] {
    func written() async throws -> Int {
        try await surface.request("kit/written", params: [:])["bytes"]?.intValue ?? 0
    }

    try await surface.connect()
    let conversation =
        try await name == "history" ? surface.conversation("worked-\(size)") : surface.startConversation()
    let player = try await Player(conversation, mode: mode)
    let prompt = String(repeating: "word ", count: name == "prompt" ? size / 5 : 10_000)
    var history: Any?
    let before = (bytes: try await written(), kib: try memoryKib("VmRSS"), cpu: cpuMicroseconds())
    switch name {
    case "long", "screenshots", "plan":
        try await player.play("\(name):\(size)")
    case "runs":
        for _ in 0..<size { try await player.play("hi") }
    case "prompt":
        try await player.play(prompt)
    case "queue":
        try await player.send("wait")
        for _ in 1..<size { try await player.send(prompt) }
        try await surface.request("kit/go", params: [:])
        try await player.play(prompt)
    case "history":
        history = try await conversation.readHistory()
        player.expect(storedTurns: size)
        try await player.play("hi")
    default:
        fail("there is no shape \(name)")
    }
    let (cpu, kib) = (cpuMicroseconds() - before.cpu, try memoryKib("VmHWM") - before.kib)
    withExtendedLifetime(history) {}
    let figures = ["cpuUs": cpu, "grownKib": kib, "serverBytes": try await written() - before.bytes]
    try await player.check()
    return figures
}
