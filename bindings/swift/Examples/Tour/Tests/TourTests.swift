import CodexSurfaceKit
import CodexSurfaceTesting
import Testing

@Test func aScriptedTurnRunsOffline() async throws {
    try await withLab(model: [.shell("echo $((6 * 7))"), .say("It is 42.")]) { lab in
        let surface = try CodexSurface(options: lab.options)
        #expect(try await surface.startConversation().run("Multiply").text == "It is 42.")
        #expect(try lab.requests().count == 2)
        try await surface.close()
    }
}
