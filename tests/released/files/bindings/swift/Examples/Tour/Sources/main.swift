// Streams a turn, approves a command, pages history and keeps a replica. The prompts name the scenarios of the test
// kit's scripted model.

import CodexSurfaceKit
import Foundation

let surface = try CodexSurface(options: SurfaceOptions(cwd: FileManager.default.currentDirectoryPath))
let conversation = try await surface.startConversation()

let (notifications, relay) = AsyncStream.makeStream(of: CodexNotification.self)
conversation.subscribe { relay.yield($0) }

var answer = ""
for try await event in conversation.stream("scenario:text") {
    if case .messageDelta(let delta) = event.payload, delta.phase == .finalAnswer { answer += delta.delta }
}
print("streamed: \(answer)")

try await conversation.run(
    "scenario:approval",
    onApproval: { approval in
        print("approving a \(approval.kind)")
        return .approve
    })

// A conversation loads with its last five turns, so make more than that and load it afresh.
for number in 3...7 { try await conversation.run("Turn \(number)") }
try surface.forgetConversation(conversation.id)
try await conversation.load()
print("loaded \(try conversation.getSnapshot().turns.count) turns")
while try await conversation.loadOlderHistory().hasOlder {}
let state = try conversation.getSnapshot()
print("paged to \(state.turns.count) turns")

var replica: CodexConversationReplica?
for await notification in notifications {
    switch notification {
    case .snapshot(let first): replica = try CodexConversationReplica(first.snapshot)
    case .event(let next): try replica?.apply(next.event)
    default: break
    }
    if replica?.getSnapshot().messages == state.messages { break }
}
print("the replica has \(replica?.getSnapshot().messages.count ?? 0) messages")
try await surface.close()
