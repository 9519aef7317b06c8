import CodexSurfaceKit
import CodexSurfaceTesting
import Foundation
import Testing

private func answer(_ lab: Lab, _ prompt: String) async throws -> String {
    let surface = try CodexSurface(options: lab.options)
    let text: String
    do { text = try await surface.startConversation().run(prompt).text } catch { text = "\(error)" }
    try await surface.close()
    return text
}

@Test func aFunctionIsRecordedAndReplayedAndNothingIsLeft() async throws {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("a récording \(UUID()).json")
    defer { try? FileManager.default.removeItem(at: file) }
    let script = Script { request in
        request.toolResults.isEmpty
            ? .together([.think("Planning"), .shell("echo \(request.prompt) > a.txt")]) : .say(json: ["done": true])
    }
    for lab in [{ try await Lab.start(model: script, record: file) }, { try await Lab.start(recording: file) }] {
        let lab = try await lab()
        #expect(try await answer(lab, "wörd") == #"{"done":true}"#)
        #expect(try String(contentsOf: lab.workspace.appendingPathComponent("a.txt"), encoding: .utf8) == "wörd\n")
        try await lab.close()
        #expect(try lab.requests().map { $0["stream"] } == [true, true])
        #expect(!FileManager.default.fileExists(atPath: lab.workspace.deletingLastPathComponent().path))
    }
}

@MainActor @Test func whatGoesWrongFailsTheTestThoughTheAppHidesIt() async throws {
    struct Oops: Error {}
    let cases: [(Script, String)] = [
        ([.tool("lookup")], "the script ran out"), (Script { _ in throw Oops() }, "Oops"), ([.fail(200)], "step 1"),
    ]
    for (script, fault) in cases {
        do {
            let text = try await withLab(model: script) { try await answer($0, "Go") }
            Issue.record("the lab closed quietly after \(text)")
        } catch let error as LabError {
            #expect(error.description.contains(fault))
        }
    }
    await #expect(throws: Oops.self) { try await withLab { _ in throw Oops() } }
}
