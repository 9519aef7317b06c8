#if os(macOS) || os(Linux)
    import CodexSurfaceKit
    import Foundation

    /// The lab's executable, and the lines of JSON that go to it and come from it; docs/bindings.md describes them.
    final class LabProgram: @unchecked Sendable {
        struct Place: Decodable {
            struct Options: Decodable {
                struct Transport: Decodable { let env: [String: String] }
                let cwd: String
                let codexHome: String
                let transport: Transport
            }
            let options: Options
            let workspace: String
            let log: String
        }

        private struct Message: Decodable {
            let id: Int?
            let request: ModelRequest?
            let ended: Bool?
            let error: String?
        }

        /// Guards the variables below, and each write.
        let lock = NSLock()
        private let function: (@Sendable (ModelRequest) async throws -> Step)?
        private let process = Process()
        /// Both ends stay open here, because a write to a pipe with no reader would kill the test process.
        private let input = Pipe()
        private let reading = DispatchGroup()
        private var answers: [Task<Void, Never>] = []
        private var failure: LabError? = LabError(description: "the lab ended unexpectedly")
        private var isEnding = false

        init(function: (@Sendable (ModelRequest) async throws -> Step)?) {
            self.function = function
        }

        func start(_ options: JSONValue) async throws -> Place {
            let (output, line) = (Pipe(), try Self.line(options))
            // The lab cleans up when its input ends, so no other child may hold that open.
            for pipe in [input, output] {
                _ = fcntl(pipe.fileHandleForWriting.fileDescriptor, F_SETFD, FD_CLOEXEC)
            }
            process.executableURL = try Self.executable()
            (process.standardInput, process.standardOutput) = (input.fileHandleForReading, output)
            do { try process.run() } catch { throw LabError(description: "the lab could not start: \(error)") }
            reading.enter()
            return try await withCheckedThrowingContinuation { started in
                Thread.detachNewThread {
                    self.write(line)
                    self.read(output.fileHandleForReading, started)
                    self.reading.leave()
                }
            }
        }

        /// Gives whether this was the first request.
        @discardableResult
        func requestEnd(isAbandoned: Bool) -> Bool {
            lock.withLock {
                guard !isEnding else { return false }
                isEnding = true
                for answer in answers { answer.cancel() }
                try? input.fileHandleForWriting.write(
                    contentsOf: Self.line(["close": true, "abandon": .bool(isAbandoned)]))
                return true
            }
        }

        /// Waits for the lab to clean up. Only the first call gives what went wrong.
        func end(isAbandoned: Bool) async -> LabError? {
            let isFirst = requestEnd(isAbandoned: isAbandoned)
            await withCheckedContinuation { ended in reading.notify(queue: .global()) { ended.resume() } }
            return isFirst ? lock.withLock { failure } : nil
        }

        private func read(_ output: FileHandle, _ started: CheckedContinuation<Place, any Error>) {
            var (pending, waiting) = (Data(), Optional(started))
            while case let data = output.availableData, !data.isEmpty {
                pending += data
                guard data.contains(UInt8(ascii: "\n")) else { continue }
                let lines = pending.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
                pending = Data(lines.last ?? Data())
                for line in lines.dropLast() {
                    if waiting != nil, let place = try? JSONDecoder().decode(Place.self, from: line) {
                        waiting?.resume(returning: place)
                        waiting = nil
                    } else if let message = try? JSONDecoder().decode(Message.self, from: line) {
                        take(message)
                    }
                }
            }
            waiting?.resume(throwing: lock.withLock { failure } ?? LabError(description: "the lab did not start"))
        }

        private func take(_ message: Message) {
            if message.ended == true { return lock.withLock { failure = message.error.map(LabError.init) } }
            guard let id = message.id, let request = message.request, let function else { return }
            let answer = Task {
                do {
                    self.write(try Self.line(["id": .int(id), "step": await function(request).json]))
                } catch {
                    self.write(try? Self.line(["id": .int(id), "error": .string("\(error)")]))
                }
            }
            lock.withLock { if isEnding { answer.cancel() } else { answers.append(answer) } }
        }

        private func write(_ line: Data?) {
            lock.withLock {
                if let line, !isEnding { try? input.fileHandleForWriting.write(contentsOf: line) }
            }
        }

        private static func line(_ message: JSONValue) throws -> Data {
            let encoder = JSONEncoder()
            // A recording of a script is then the same each time.
            encoder.outputFormatting = .sortedKeys
            return try encoder.encode(message) + [UInt8(ascii: "\n")]
        }

        /// The executable is with the native library: where the override says, in the package, or in the XCFramework
        /// that SwiftPM downloaded. Tests run where they were built, so the package's folder is still there.
        private static func executable() throws -> URL {
            let (files, framework) = (FileManager.default, "CodexSurfaceLibrary.xcframework")
            var package = URL(fileURLWithPath: #filePath)
            repeat {
                package.deleteLastPathComponent()
            } while package.pathComponents.count > 1 && !files.fileExists(atPath: package.path + "/Package.swift")
            let artifacts = "\(package.path)/../../artifacts/\(package.lastPathComponent)/CodexSurfaceLibrary"
            var folders = ["\(package.path)/lib", "\(package.path)/\(framework)", "\(artifacts)/\(framework)"]
            if let own = ProcessInfo.processInfo.environment["CODEX_SURFACE_SWIFT_LIBRARY"], !own.isEmpty {
                folders = [own, URL(fileURLWithPath: own).deletingLastPathComponent().path]
            }
            guard let path = folders.map({ "\($0)/codex-surface-lab" }).first(where: files.fileExists) else {
                throw LabError(
                    description: "there is no codex-surface-lab in \(folders). It comes with the native library, "
                        + "which CODEX_SURFACE_SWIFT_LIBRARY can name")
            }
            // Some archives and caches drop a file's mode.
            if !files.isExecutableFile(atPath: path) { chmod(path, 0o755) }
            return URL(fileURLWithPath: path)
        }
    }
#endif
