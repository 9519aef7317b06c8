import Foundation

#if canImport(os)
    import os
#endif

/// Where the core's log goes: to the system's log on Apple's platforms, and elsewhere to stderr if it is asked for.
enum CoreLog {
    enum Level: String, Codable {
        case error, warn, info, debug
    }

    private static var chosenLevel: Level? {
        ProcessInfo.processInfo.environment["CODEX_SURFACE_LOG"].flatMap(Level.init(rawValue:))
    }

    #if canImport(os)
        static var level: Level? { chosenLevel ?? .info }

        static func write(_ message: String, at level: Level) {
            let types: [Level: OSLogType] = [.error: .error, .info: .info, .debug: .debug]
            Logger(subsystem: "codex-surface", category: "core")
                .log(level: types[level] ?? .default, "\(message, privacy: .public)")
        }
    #else
        static var level: Level? { chosenLevel }

        static func write(_ message: String, at level: Level) {
            try? FileHandle.standardError.write(contentsOf: Data("codex-surface \(level): \(message)\n".utf8))
        }
    #endif
}
