import CodexSurfaceKit
import SwiftFive
import Testing

@MainActor struct MainActorTests {
    @Test(arguments: [5, 6])
    func aListenerRunsOnTheMainActorOnlyIfItSaysSo(languageMode: Int) async throws {
        let surface = try CodexSurface(options: fakeServer())
        let (conversation, calls) = (try await surface.startConversation(), Log<String>())
        let note = { @Sendable (name: String, isMain: Bool) in calls.add("\(name) \(isMain)") }
        let subscriptions =
            languageMode == 5
            ? listenInSwiftFive(to: conversation, note: note)
            : [
                conversation.onEvent { @MainActor _ in note("onEvent", isOnMainQueue()) },
                conversation.subscribe { @MainActor _ in note("subscribe", isOnMainQueue()) },
                conversation.onStateChange { @MainActor _ in note("onStateChange", isOnMainQueue()) },
                conversation.onEvent { _ in note("plain", isOnMainQueue()) },
            ]
        try await conversation.run("burst:100")
        for subscription in subscriptions { try await subscription.caughtUp() }
        #expect(Set(calls.all) == ["onEvent true", "subscribe true", "onStateChange true", "plain false"])
        try await surface.close()
    }

    @Test func soDoToolsAndHooks() async throws {
        try await withLab { lab in
            let calls = Log<String>()
            let tool = HostTool(name: "main", description: "Throws", inputSchema: ["type": "object"]) { @MainActor _ in
                calls.add("tool \(isOnMainQueue())")
                throw Mishap()
            }
            let surface = try CodexSurface(
                options: lab.options, tools: [tool],
                onListenerError: { @MainActor _ in calls.add("error \(isOnMainQueue())") },
                onExit: { @MainActor _ in calls.add("exit \(isOnMainQueue())") })
            try await surface.startConversation().run("scenario:tool:main")
            try await lab.send("POST", "kill")
            try await until { calls.all.count >= 3 }
            #expect(calls.all == ["tool true", "error true", "exit true"])
            try await surface.close()
        }
    }
}
