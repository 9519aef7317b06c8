/// A key, token or pairing code. `print` and `dump` hide it; its JSON is the plain string.
public struct Secret: Hashable, Sendable {
    private let value: String

    /// Wraps a string. A literal needs no wrapping.
    public init(_ value: String) {
        self.value = value
    }

    /// The secret itself.
    public func expose() -> String {
        value
    }
}

extension Secret: Codable, CustomReflectable, CustomStringConvertible, ExpressibleByStringLiteral {
    public var description: String { "<secret>" }
    public var customMirror: Mirror { Mirror(self, children: [:]) }

    public init(stringLiteral value: String) {
        self.init(value)
    }

    public init(from decoder: any Decoder) throws {
        self.init(try String(from: decoder))
    }

    public func encode(to encoder: any Encoder) throws {
        try value.encode(to: encoder)
    }
}
