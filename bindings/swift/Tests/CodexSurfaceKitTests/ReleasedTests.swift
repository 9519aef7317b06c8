import CodexSurfaceKit
import Foundation
import Testing

/// The last release's programs and stored JSON, on today's package.
@MainActor struct ReleasedTests {
    private func stored(_ name: String) throws -> JSONValue {
        try parse(fixture("../released/files/tests/fixtures/\(name)"))
    }

    private func whole<Value: Codable>(_ json: JSONValue?) throws -> Value {
        let value: Value = try #require(json).decode()
        #expect(try JSONValue(encoding: value) == json)
        return value
    }

    @Test func storedJSONOpensWholeAndReplays() throws {
        let events: [CodexSurfaceEvent] = try whole(stored("events"))
        #expect(events.count > 40)
        #expect(events.filter { "\($0.payload)".contains("unknown(") }.map(\.type) == [])
        let _: Snapshot = try whole(stored("snapshot"))

        let recording = try stored("recording")
        let replica = try CodexConversationReplica(whole(recording["snapshot"]))
        let recorded: [CodexSurfaceEvent] = try whole(recording["events"])
        for event in recorded { try replica.apply(event) }
        #expect(try JSONValue(encoding: replica.getSnapshot()) == recording["final"])
    }

    @Test func theChatRuns() async throws {
        try await withLab { lab in
            let input = "scenario:text\nscenario:approval\ny\nscenario:question\nOchre\n"
            let (status, text) = try lab.play("RELEASED_CHAT", input: input)
            #expect(status == 0 && text.contains("Hello, wörld 🌍\n"), "\(text)")
            #expect(lab.has("approved.txt"))
            #expect("\(try await lab.send("GET", "requests"))".contains("Ochre"))
        }
    }

    @Test func theTourRuns() async throws {
        try await withLab { lab in
            let (status, text) = try lab.play("RELEASED_TOUR")
            #expect(status == 0)
            #expect(text.hasSuffix("loaded 5 turns\npaged to 7 turns\nthe replica has 14 messages\n"), "\(text)")
        }
    }
}
