import CodexSurfaceKit
import Foundation
import Testing

private struct Review: Codable, Equatable, DescribedFields {
    enum Level: String, Codable, CaseIterable { case low, high }

    static let fieldDescriptions = ["score": "How sure you are"]

    var score: Int?
    var level: Level
    var due: Date?
    var replies: [Review]
}

private struct Counts: Decodable {
    let byName: [String: Int]
}

private struct Unlisted: Decodable {
    enum Kind: Int, Decodable { case first }

    let kinds: [Kind]
}

@MainActor @Suite struct TypedTests {
    @Test func oneTypeGivesTheSchemaTheCheckAndTheValue() async throws {
        let rate = try HostTool(name: "rate", description: "Rates", input: Review.self) { review, _ in
            "got \(review.level)"
        }
        try await withLab { lab in
            let surface = try CodexSurface(options: lab.options, tools: [rate], onListenerError: { Issue.record($0) })
            let conversation = try await surface.startConversation()
            let reply = #"{"score":null,"level":"low","due":null,"replies":[]}"#
            let answer = #"{"score":1,"level":"high","due":"1970-01-01T00:01:00.000Z","replies":[\#(reply)]}"#
            let review = try await conversation.run("scenario:json:\(answer)", returning: Review.self)
            let due = Date(timeIntervalSince1970: 60)
            #expect(review == Review(score: 1, level: .high, due: due, replies: [Review(level: .low, replies: [])]))

            let schema = try await lab.send("GET", "requests")[0]?["text"]?["format"]?["schema"]
            #expect(schema?["required"] == ["score", "level", "due", "replies"])
            let score: JSONValue = [
                "description": "How sure you are", "anyOf": [["type": "integer"], ["type": "null"]],
            ]
            #expect(schema?["properties"]?["score"] == score)
            #expect(schema?["properties"]?["level"]?["enum"] == ["low", "high"])

            let unfit = await failure {
                try await conversation.run("scenario:json", returning: Review.self)
            }
            #expect(unfit?.code == .invalidOutput && unfit?.text == #"{"answer":42}"#)

            #expect(try await conversation.run("scenario:tool:rate:\(reply)").text == "got low")
            #expect(
                try await conversation.run("scenario:tool:rate:{}").text == "invalid arguments: level: It is missing")
            try await surface.close()
        }
    }

    @Test func aTypeWithNoStrictFormIsRefusedWithItsPath() async throws {
        let conversation = try CodexSurface(options: fakeServer()).conversation("any")
        let open = await failure { try await conversation.run("hi", returning: Counts.self) }
        #expect(open?.message.hasPrefix("Counts.byName is a dictionary") == true)
        let unlisted = await failure {
            try await conversation.run("hi", returning: Unlisted.self)
        }
        #expect(unlisted?.message.hasPrefix("Unlisted.kinds[] has no JSON Schema") == true)
    }
}
