import Foundation

/// The app's hooks for what the core tells it unasked. The notices themselves wait in the core.
struct Notices: Sendable {
    private struct Notice: Decodable {
        let text: String?
        let exit: ServerExit?
        let notification: UnknownNotification?
        let level: CoreLog.Level?
        let message: String?
    }

    var onStderr: AppClosure<String, Void>?
    var onExit: AppClosure<ServerExit, Void>?
    var onUnknownNotification: AppClosure<UnknownNotification, Void>?

    /// The kinds to ask the core for.
    var wanted: [String] {
        ["stderr": onStderr != nil, "exit": onExit != nil, "unknownNotification": onUnknownNotification != nil]
            .filter(\.value).map(\.key)
    }

    /// Takes notices until none is left. Asking for the next one tells the core that the last has been dealt with.
    func deliver(from port: Port, report: @Sendable (any Error) -> Void) async {
        let worker = Worker()

        func call<Value: Sendable>(_ hook: AppClosure<Value, Void>?, with value: Value?) async throws {
            guard let hook, let value else { return }
            try await perform(on: hook.actor ?? worker) { try hook.call(value) }
        }

        while let json = try? port.callSyncText("next_notice"), json != "null" {
            do {
                let notice: Notice = try Coding.decode(json)
                try await call(onStderr, with: notice.text)
                try await call(onExit, with: notice.exit)
                try await call(onUnknownNotification, with: notice.notification)
                if let level = notice.level, let message = notice.message { CoreLog.write(message, at: level) }
            } catch {
                report(error)
            }
        }
    }
}
