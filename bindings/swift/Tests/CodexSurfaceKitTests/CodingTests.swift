import CodexSurfaceKit
import Foundation
import Testing

struct CodingTests {
    @Test func everyExampleEventIsTypedAndEncodesToEqualJSON() throws {
        let events: [CodexSurfaceEvent] = try parse(fixture("events"))
        let expected: [JSONValue] = try parse(fixture("events"))
        #expect(events.count > 40)
        #expect(events.map { $0.subagent != nil } == events.map { $0.type.hasPrefix("subagent.") })
        for (event, json) in zip(events, expected) {
            #expect(!"\(event.payload)".contains("unknown("), "\(event.type)")
            #expect(try JSONValue(encoding: event) == json, "\(event.type)")
        }
    }

    @Test func aSnapshotEncodesToEqualJSON() throws {
        let snapshot: Snapshot = try parse(fixture("snapshot"))
        #expect(try JSONValue(encoding: snapshot) == parse(fixture("snapshot")))
    }

    @Test func whatALaterReleaseAddsSurvivesARoundTrip() throws {
        let event: JSONValue = [
            "seq": 1, "occurredAt": "2026-01-31T09:30:00.000Z", "origin": "oracle", "type": "later.added",
            "payload": ["list": [1, 2.5, true, .null, "\u{FEFF}text\0"]],
        ]
        let decoded: CodexSurfaceEvent = try event.decode()
        #expect(decoded.payload == .unknown(type: "later.added", payload: event["payload"] ?? .null))
        #expect(decoded.payload != .unknown(type: "later.added", payload: .null))
        #expect(decoded.origin.rawValue == "oracle")
        #expect(try JSONValue(encoding: decoded) == event)
        #expect(event["payload"]?["list"]?[4]?.stringValue?.unicodeScalars.count == 6)

        let message: JSONValue = ["id": "m", "role": "user", "status": "complete", "parts": [["type": "scent"]]]
        #expect(try message.decode(Message.self).parts == [.unknown(["type": "scent"])])
        #expect(try JSONValue(encoding: message.decode(Message.self)) == message)
    }

    @Test func everyMillisecondSurvivesARoundTrip() throws {
        for second in ["1970-01-01T00:00:00", "2026-12-31T23:59:59", "9998-12-31T23:59:59"] {
            let times = (1000..<2000).map { ["startedAt": "\(second).\(String($0).dropFirst())Z"] as JSONValue }
            let again = try JSONValue(encoding: JSONValue.array(times).decode([TurnStarted].self))
            #expect(zip(times, again.arrayValue ?? []).first { $0 != $1 }?.0 == nil)
        }
        let whole: TurnStarted = try (["startedAt": "1970-01-01T00:01:00Z"] as JSONValue).decode()
        #expect(whole.startedAt == Date(timeIntervalSince1970: 60))
        #expect(throws: DecodingError.self) { try (["startedAt": "noon"] as JSONValue).decode(TurnStarted.self) }
    }

    @Test func secretsStayOutOfPrintedOptions() throws {
        let options = SurfaceOptions(transport: .webSocket(.init(url: "ws://127.0.0.1:1", bearerToken: "hunter2")))
        var printed = "\(options) \(String(reflecting: options))"
        dump(options, to: &printed)
        #expect(printed.contains("ws://") && !printed.contains("hunter2"))
        #expect(try JSONValue(encoding: options)["transport"]?["bearerToken"] == "hunter2")
    }
}
