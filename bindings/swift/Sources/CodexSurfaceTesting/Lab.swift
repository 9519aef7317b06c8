// Only these systems let a test start a process.
#if os(macOS) || os(Linux)
    import CodexSurfaceKit
    import Foundation

    /// Starts a lab, runs `body` and closes the lab. The arguments are those of ``Lab/start(model:record:recording:)``.
    ///
    /// If `body` throws, that error is the one thrown, and no recording is written.
    public func withLab<Value: Sendable>(
        model: Script? = nil, record: URL? = nil, recording: URL? = nil,
        isolation: isolated (any Actor)? = #isolation, _ body: (Lab) async throws -> Value
    ) async throws -> Value {
        let lab = try await Lab.start(model: model, record: record, recording: recording)
        do {
            let value = try await body(lab)
            try await lab.close()
            return value
        } catch {
            _ = await lab.program.end(isAbandoned: true)
            throw error
        }
    }

    /// The real `codex` on a model that is scripted, recorded or replayed, with a home and a workspace of its own.
    public final class Lab: Sendable {
        /// The options of a surface that uses this lab. Copy them to add your own.
        public let options: SurfaceOptions
        /// The working directory of conversations, which is empty at first.
        public let workspace: URL
        let program: LabProgram
        private let log: FileHandle

        private init(_ program: LabProgram, _ place: LabProgram.Place) throws {
            let (given, env) = (place.options, place.options.transport.env.mapValues { Secret($0) })
            let transport = StdioTransport(cwd: given.cwd, env: env)
            options = SurfaceOptions(cwd: given.cwd, codexHome: given.codexHome, transport: .stdio(transport))
            workspace = URL(fileURLWithPath: place.workspace, isDirectory: true)
            // An open file can still be read once its directory is gone.
            log = try FileHandle(forReadingFrom: URL(fileURLWithPath: place.log))
            self.program = program
        }

        deinit {
            program.requestEnd(isAbandoned: true)
        }

        /// Starts a lab. With no argument, its model answers `OK.` to every request.
        ///
        /// - Parameters:
        ///   - model: Scripts the model.
        ///   - record: Writes the run to this file when the lab closes. With no script, the model is your Codex's.
        ///   - recording: Replays this file.
        /// - Throws: A ``LabError`` if an argument is wrong or the lab could not start.
        public static func start(model: Script? = nil, record: URL? = nil, recording: URL? = nil) async throws -> Lab {
            let path = { (url: URL?) in url.map { JSONValue.string($0.path) } ?? .null }
            let options: JSONValue = [
                "model": model?.json ?? .null, "record": path(record), "recording": path(recording),
            ]
            let program = LabProgram(function: model?.function)
            return try Lab(program, await program.start(options))
        }

        /// The bodies that the model has been sent, oldest first. It also works after ``close()``.
        public func requests() throws -> [JSONValue] {
            let data = try program.lock.withLock {
                try log.seek(toOffset: 0)
                return try log.readToEnd() ?? Data()
            }
            // What follows the last line break is still being written.
            let lines = data.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).dropLast()
            return try lines.map { try JSONDecoder().decode(JSONValue.self, from: $0) }
        }

        /// Writes the recording and removes the directories. Close the surface first. Calling it again does nothing.
        ///
        /// - Throws: A ``LabError`` if the script ran out or threw, or the app departed from the recording.
        public func close() async throws {
            if let failure = await program.end(isAbandoned: false) { throw failure }
        }
    }
#endif
