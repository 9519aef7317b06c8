import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct IdiomTests {
    @Test func optionsTakeURLsAndDurations() throws {
        let folder = URL(fileURLWithPath: "/a b/é", isDirectory: true)
        let options = SurfaceOptions(cwd: folder, codexHome: "/home", requestTimeout: .seconds(1.5))
        #expect(options == SurfaceOptions(cwd: "/a b/é", codexHome: "/home", requestTimeoutMs: 1500))
        #expect(options.requestTimeout == .milliseconds(1500))
        #expect(ListConversationsOptions(cwd: [folder]).cwd == ["/a b/é"])

        let address = try #require(URL(string: "ws://127.0.0.1:4500/codex"))
        #expect(WebSocketTransport(url: address).url == "ws://127.0.0.1:4500/codex")
        #expect(CreateOptions(cwd: address).cwd == "ws://127.0.0.1:4500/codex")

        var turn = TurnOptions(timeout: .microseconds(1))
        #expect(turn.timeoutMs == 1)
        turn.timeout = .seconds(Int64.max)
        #expect(turn.timeoutMs == .max)
    }

    @Test func valuesAreHashableAndChoicesFitAPicker() throws {
        let events: [CodexSurfaceEvent] = try parse(fixture("events"))
        #expect(Set(events + events).count == events.count)
        #expect(Set((events + events).map(\.payload)) == Set(events.map(\.payload)))
        #expect(ApprovalDecision.allCases.map(\.id) == [.approve, .deny])
    }

    @Test func aCatchNamesACode() async throws {
        let surface = try CodexSurface(options: fakeServer())
        try await surface.close()
        do {
            try await surface.connect()
            Issue.record("a closed surface connected")
        } catch ErrorCode.timeout {
            Issue.record("another code matched")
        } catch ErrorCode.closed {
            #expect(!(ErrorCode.closed ~= Mishap()))
        }
    }
}
