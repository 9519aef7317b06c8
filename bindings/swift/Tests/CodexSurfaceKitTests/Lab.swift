import CodexSurfaceKit
import Foundation
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

func variable(_ name: String) throws -> String {
    try #require(ProcessInfo.processInfo.environment[name], "\(name) is unset; run `cargo xtask test swift`")
}

/// The kit's lab: the real codex with a scripted model, in a home and a workspace of its own.
struct Lab: Decodable {
    let codex: String
    let workspace: String
    let env: [String: String]
    let url: URL

    var options: SurfaceOptions {
        let transport = StdioTransport(command: codex, cwd: workspace, env: env.mapValues { Secret($0) })
        return SurfaceOptions(cwd: workspace, transport: .stdio(transport), reconnectDelayMs: 10)
    }

    @discardableResult
    func send(_ method: String, _ path: String) async throws -> JSONValue {
        var request = URLRequest(url: url.appendingPathComponent(path))
        request.httpMethod = method
        return try JSONDecoder().decode(JSONValue.self, from: await URLSession.shared.data(for: request).0)
    }

    func has(_ file: String) -> Bool {
        FileManager.default.fileExists(atPath: "\(workspace)/\(file)")
    }

    /// Runs an example on this lab, and gives what it printed.
    func play(_ program: String, input: String = "", codex: String? = nil, log: String = "") throws -> (
        status: Int32, text: String
    ) {
        let (process, stdin, output) = (Process(), Pipe(), Pipe())
        process.executableURL = URL(fileURLWithPath: try variable(program))
        process.currentDirectoryURL = URL(fileURLWithPath: workspace)
        process.environment = env.merging([
            "CODEX_BIN": codex ?? self.codex, "PATH": "/usr/bin:/bin", "CODEX_SURFACE_LOG": log,
        ]) { $1 }
        (process.standardInput, process.standardOutput, process.standardError) = (stdin, output, output)
        try stdin.fileHandleForWriting.write(contentsOf: Data(input.utf8))
        try stdin.fileHandleForWriting.close()
        try process.run()
        let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        process.waitUntilExit()
        return (process.terminationStatus, text)
    }
}

/// Fails the test if `body` leaves a codex running.
@MainActor func withLab(_ body: @MainActor (Lab) async throws -> Void) async throws {
    let (process, stdin, stdout) = (Process(), Pipe(), Pipe())
    process.executableURL = URL(fileURLWithPath: try variable("CODEX_SURFACE_KIT"))
    process.arguments = ["lab"]
    (process.standardInput, process.standardOutput) = (stdin, stdout)
    // The lab ends with its input, so no other child may hold that open.
    _ = fcntl(stdin.fileHandleForWriting.fileDescriptor, F_SETFD, FD_CLOEXEC)
    try process.run()
    defer {
        try? stdin.fileHandleForWriting.close()
        process.waitUntilExit()
    }
    var line = Data()
    while line.last != UInt8(ascii: "\n") {
        line += try #require(try stdout.fileHandleForReading.read(upToCount: 1), "the lab did not start")
    }
    let lab = try JSONDecoder().decode(Lab.self, from: line)
    try await body(lab)
    try await until { try await lab.send("GET", "pids") == [] }
}

@MainActor func withConversation(
    _ body: @MainActor (Lab, CodexSurface, CodexConversation) async throws -> Void
) async throws {
    try await withLab { lab in
        let surface = try CodexSurface(options: lab.options, onListenerError: { Issue.record($0) })
        try await body(lab, surface, surface.startConversation())
        try await surface.close()
    }
}

/// Options for the kit's fake server, which floods and fails on request.
func fakeServer() throws -> SurfaceOptions {
    SurfaceOptions(transport: .stdio(StdioTransport(command: try variable("CODEX_SURFACE_KIT"))))
}
