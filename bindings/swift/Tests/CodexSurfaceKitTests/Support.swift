import CodexSurfaceKit
import Foundation
import Testing

struct Mishap: Error, Equatable {}

/// Collects values from any thread.
final class Log<Value: Sendable>: @unchecked Sendable {
    private let lock = NSLock()
    private var values: [Value] = []

    var all: [Value] { lock.withLock { values } }

    func add(_ value: Value) {
        lock.withLock { values.append(value) }
    }

    func replace(with value: Value) {
        lock.withLock { values = [value] }
    }
}

extension Log where Value == CodexSurfaceEvent {
    convenience init(_ source: CodexEventSource) {
        self.init()
        source.onEvent { [self] in add($0) }
    }

    /// The first event of this type, once it has come.
    @MainActor @discardableResult
    func first(_ type: String, at place: SourceLocation = #_sourceLocation) async throws -> CodexSurfaceEvent {
        try await until(at: place) { all.contains { $0.type == type } }
        return all.filter { $0.type == type }[0]
    }

    @MainActor func outcome(at place: SourceLocation = #_sourceLocation) async throws -> TurnStatus? {
        if case .turnCompleted(let turn) = try await first("turn.completed", at: place).payload {
            turn.status
        } else {
            nil
        }
    }
}

extension CodexSurfaceEvent {
    var delta: MessageDelta? {
        if case .messageDelta(let delta) = payload { delta } else { nil }
    }
}

extension Snapshot {
    /// Equal in the conversation's fields. A follower keeps the surface's own as they first were.
    func sameState(as other: Snapshot) throws -> Bool {
        let ignored = "seq status authentication conversations models modelCatalogStatus plugins pluginCatalogStatus"
        let keys = Set(ignored.components(separatedBy: " ") + ["rateLimits"])
        let fields = try [self, other].map {
            try JSONValue(encoding: $0).objectValue?.filter { !keys.contains($0.key) }
        }
        return fields[0] == fields[1]
    }
}

/// Waits for a state that announces itself by no event, such as a thread's end. The deadline only stops a hang.
@MainActor func until(
    at place: SourceLocation = #_sourceLocation, _ condition: @MainActor () async throws -> Bool
) async throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while try await !condition() {
        try #require(ContinuousClock.now < deadline, "the condition never held", sourceLocation: place)
        try await Task.sleep(for: .milliseconds(5))
    }
}

/// The error that `body` throws, if it is ours.
@MainActor func failure<Value>(of body: @MainActor () async throws -> Value) async -> CodexError? {
    do {
        _ = try await body()
        return nil
    } catch {
        return error as? CodexError
    }
}

func fixture(_ name: String) throws -> Data {
    try Data(contentsOf: URL(fileURLWithPath: "\(try variable("FIXTURES"))/\(name).json"))
}

/// Decodes with a plain decoder.
func parse<Value: Decodable>(_ json: Data) throws -> Value {
    try JSONDecoder().decode(Value.self, from: json)
}
