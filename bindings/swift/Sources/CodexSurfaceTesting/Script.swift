import CodexSurfaceKit

/// What the model does in answer to one request.
public struct Step: Hashable, Sendable {
    let json: JSONValue

    /// Answers, which ends the turn.
    public static func say(_ text: String) -> Step { Step(json: ["say": .string(text)]) }

    /// Answers with JSON, which ends the turn.
    public static func say(json: JSONValue) -> Step { Step(json: ["say": json]) }

    /// Sums up its reasoning. It goes ``together(_:)`` with another step.
    public static func think(_ summary: String) -> Step { Step(json: ["think": .string(summary)]) }

    /// Runs a command. With `escalate` it asks to leave the sandbox, which needs approval.
    public static func shell(_ command: String, escalate: Bool = false) -> Step {
        Step(json: ["shell": .string(command), "escalate": .bool(escalate)])
    }

    /// Applies a patch in Codex's format, such as `*** Add File: a.txt\n+one`.
    public static func patch(_ patch: String) -> Step { Step(json: ["patch": .string(patch)]) }

    /// Calls a tool, written `name` or `namespace.name`.
    public static func tool(_ name: String, arguments: JSONValue = [:]) -> Step {
        Step(json: ["tool": .string(name), "arguments": arguments])
    }

    /// Fails with an HTTP status such as 429.
    public static func fail(_ status: Int) -> Step { Step(json: ["fail": .int(status)]) }

    /// Fails with an error code of the API, such as `context_length_exceeded`.
    public static func fail(_ code: String) -> Step { Step(json: ["fail": .string(code)]) }

    /// Does several things in one response.
    public static func together(_ steps: [Step]) -> Step { Step(json: .array(steps.map(\.json))) }
}

/// One request to the model, as a script that is a function gets it.
public struct ModelRequest: Decodable, Sendable {
    /// The text of the last prompt.
    public let prompt: String
    /// What each command, patch and tool has given back since that prompt, oldest first.
    public let toolResults: [String]
    /// The whole request, as the Responses API takes it.
    public let body: JSONValue
}

/// What a lab's model does: a step for each request, written as an array, or a function that gives it.
public struct Script: ExpressibleByArrayLiteral, Sendable {
    let json: JSONValue
    let function: (@Sendable (ModelRequest) async throws -> Step)?

    /// Each step answers one request.
    public init(_ steps: [Step]) {
        (json, function) = (.array(steps.map(\.json)), nil)
    }

    /// Each step answers one request.
    public init(arrayLiteral steps: Step...) {
        self.init(steps)
    }

    /// Each call has a task of its own, which is cancelled when the lab closes.
    public init(_ function: @escaping @Sendable (ModelRequest) async throws -> Step) {
        (json, self.function) = (.bool(true), function)
    }
}

/// Why a lab did not start, or what went wrong while it ran.
public struct LabError: Error, CustomStringConvertible {
    /// The cause, for people.
    public let description: String
}
