import CodexSurfaceKit
import Foundation
import Testing

/// Stands for what a closure captures.
private final class Token: Sendable {
    private let released: Log<String>
    private let name: String

    init(_ name: String, _ released: Log<String>) {
        (self.name, self.released) = (name, released)
    }

    func touch() {}

    deinit {
        released.add(name)
    }
}

/// The ids of this process's threads, on Linux.
private func allThreads() -> Set<String> {
    Set((try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/task")) ?? [])
}

/// The ids of threads with the name of a surface's thread, on Linux. A Dispatch worker that one starts inherits it.
private func namedThreads() -> Set<String> {
    allThreads().filter { task in
        let name = try? FileHandle(forReadingAtPath: "/proc/self/task/\(task)/comm")?.readToEnd()
        return ["codex-pump\n", "codex-surface\n"].contains(String(decoding: name ?? Data(), as: UTF8.self))
    }
}

@MainActor struct LifetimeTests {
    private let names = ["async", "hook", "listener", "state", "tool"]
    private let threads = Log<String>()

    private func surface(on lab: Lab, _ released: Log<String>) async throws -> CodexSurface {
        let before = allThreads()
        let tool = HostTool(name: "t", description: "t", inputSchema: ["type": "object"]) {
            [token = Token("tool", released)] _ in "\(token)"
        }
        let surface = try CodexSurface(
            options: lab.options, tools: [tool],
            onListenerError: { [token = Token("hook", released)] _ in token.touch() })
        // Waiting for the names can itself start a Dispatch worker, so only the threads that exist by now count.
        let started = allThreads().subtracting(before)
        #if os(Linux)
            try await until { namedThreads().intersection(started).count == 2 }
        #endif
        namedThreads().intersection(started).forEach(threads.add)
        surface.onEvent { [token = Token("listener", released)] _ in token.touch() }
        surface.onEvent { [token = Token("async", released)] _ async in token.touch() }
        surface.onStateChange { [token = Token("state", released)] _ in token.touch() }
        return surface
    }

    @Test func closingReleasesListenersThreadsAndTheChild() async throws {
        try await withLab { lab in
            let released = Log<String>()
            let surface = try await surface(on: lab, released)
            let conversation = try await surface.startConversation()
            let (unread, log) = (surface.events(), Log(conversation))
            let running = Task { try await conversation.run("scenario:hold:close") }
            try await log.first("message.delta")
            #expect(released.all.isEmpty && namedThreads().isSuperset(of: threads.all))

            try await surface.close()
            #expect(try await lab.send("GET", "pids") == [])
            #expect(await failure { try await running.value }?.code == .closed)
            try await until { released.all.sorted() == names && namedThreads().isDisjoint(with: threads.all) }
            var last: SurfaceStatus?
            for await event in unread {
                if case .surfaceStatusChanged(let changed) = event.payload { last = changed.status }
            }
            #expect(last == .idle)

            try await surface.close()
            #expect(await failure { try await surface.connect() }?.code == .closed)
            #expect(await failure { for try await _ in conversation.stream("late") {} }?.code == .closed)
            #expect(await failure { try await ConversationModel(conversation) }?.code == .closed)
            for await event in surface.events() { Issue.record("got \(event.type)") }
        }
    }

    @Test func releasingTheLastHandleDoesTheSame() async throws {
        try await withLab { lab in
            let released = Log<String>()
            var model: ConversationModel? = try await ConversationModel(surface(on: lab, released).startConversation())
            #expect(try await model?.conversation.run("still open").text == "OK.")
            #expect(released.all.isEmpty)
            model = nil
            try await until { released.all.sorted() == names && namedThreads().isDisjoint(with: threads.all) }
        }
    }

    @Test func unsubscribingReleasesTheListener() async throws {
        let (surface, released) = (try CodexSurface(options: fakeServer()), Log<String>())
        let subscriptions = [
            surface.onEvent { [token = Token("sync", released)] _ in token.touch() },
            surface.onEvent { [token = Token("async", released)] _ async in token.touch() },
        ]
        for subscription in subscriptions + subscriptions { subscription.unsubscribe() }
        try await until { released.all.sorted() == ["async", "sync"] }
        try await surface.close()
    }

    @Test func aKilledServerFailsTheTurnAndTheNextOneWorks() async throws {
        try await withConversation { lab, _, conversation in
            let (model, log) = (try await ConversationModel(conversation), Log(conversation))
            let running = Task { try await conversation.run("scenario:hold:kill") }
            try await log.first("message.delta")
            try await lab.send("POST", "kill")
            #expect(await failure { try await running.value }?.code == .connectionLost)
            #expect(try await conversation.run("scenario:text").text == "Hello, wörld 🌍")
            try await until { try model.getSnapshot().sameState(as: conversation.getSnapshot()) }
        }
    }

    @Test func aCrashReachesTheHooks() async throws {
        let (stderr, exits) = (Log<String>(), Log<ServerExit>())
        let surface = try CodexSurface(options: fakeServer(), onStderr: { stderr.add($0) }, onExit: { exits.add($0) })
        #expect(await failure { try await surface.startConversation().run("crash") }?.code == .connectionLost)
        try await until { exits.all.first?.code == 3 && stderr.all.joined().contains("fake codex crashed") }
        try await surface.close()
    }
}
