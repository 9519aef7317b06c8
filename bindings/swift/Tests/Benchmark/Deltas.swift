// The cases that stream five-byte text deltas.

import CodexSurfaceKit
import Observation

/// The length of each delta of a burst.
let deltaBytes = 5

/// What one consumer has read. Only that consumer touches it until `progress` tells of it.
final class Tally: @unchecked Sendable {
    private let (progress, tell) = AsyncStream.makeStream(of: Int.self)
    private let mark: Int
    private var bytes = 0

    /// Progress is told when `mark` bytes have come, and at the end of the turn.
    init(mark: Int = -1) {
        self.mark = mark
    }

    func add(_ count: Int) {
        bytes += count
        if count > 0, bytes == mark { tell.yield(bytes) }
    }

    func reach(_ count: Int) {
        add(count - bytes)
    }

    func end() {
        tell.yield(bytes)
    }

    func read(_ event: CodexSurfaceEvent) {
        switch event.payload {
        case .messageDelta(let delta): add(delta.delta.utf8.count)
        case .turnCompleted: end()
        default: break
        }
    }

    func wait(for expected: Int) async {
        let bytes = await progress.first { _ in true } ?? 0
        if bytes != expected { fail("\(bytes) bytes arrived, not \(expected)") }
    }
}

func burst(on surface: CodexSurface, deltas: Int, thread: String, count: Int) async throws -> Int {
    var streams: [(conversation: CodexConversation, tally: Tally)] = []
    for index in 0..<count {
        let id = count == 1 ? thread : "\(thread)-\(index)"
        let conversation = try await thread == "new" ? surface.startConversation() : surface.conversation(id)
        if thread != "new" { try await conversation.readHistory() }
        let tally = Tally()
        conversation.onEvent { tally.read($0) }
        streams.append((conversation, tally))
    }
    let start = cpuMicroseconds()
    for stream in streams { try await stream.conversation.sendMessage("burst:\(deltas / count):\(count)") }
    for stream in streams { await stream.tally.wait(for: deltas / count * deltaBytes) }
    return cpuMicroseconds() - start
}

/// Reads the answer after each change, as a view would.
@MainActor func observe(_ model: ConversationModel, _ tally: Tally) {
    withObservationTracking {
        guard let message = model.messages.last?.message, case .text(let part)? = message.parts.last else { return }
        if message.role == .assistant { tally.reach(part.text.utf8.count) }
        if message.role == .assistant, !model.busy { tally.end() }
    } onChange: {
        Task { @MainActor in observe(model, tally) }
    }
}

@MainActor func grow(on surface: CodexSurface, bytes: Int, deltas: Int, consumer: String) async throws -> Int {
    let (conversation, tally) = (try await surface.startConversation(), Tally(mark: bytes))
    switch consumer {
    case "listener":
        conversation.onEvent { tally.read($0) }
    case "replica":
        let replica = try CodexConversationReplica(conversation.getSnapshot())
        conversation.onEvent { event in
            try replica.apply(event)
            tally.read(event)
        }
    case "view":
        observe(try await ConversationModel(conversation), tally)
    default:
        fail("there is no consumer \(consumer)")
    }
    try await conversation.sendMessage("grow:\(bytes):\(deltas):wait")
    await tally.wait(for: bytes)
    let start = cpuMicroseconds()
    try await surface.request("kit/go", params: [:])
    await tally.wait(for: bytes + deltas * deltaBytes)
    return cpuMicroseconds() - start
}
