import Foundation

/// What a type is made of, one level deep.
enum Layout {
    struct Field {
        let key: String
        let type: any Decodable.Type
        let isOptional: Bool
    }

    case fixed([String: JSONValue])
    case same(any Decodable.Type)
    case nullable(any Decodable.Type)
    case list(any Decodable.Type)
    case dictionary(any Decodable.Type)
    case record([Field])
}

/// Learns a type's layout from what its `init(from:)` asks for, and answers each question with a placeholder. Swift
/// has no other way to list the fields of a type of which there is no value yet.
final class Probe: Decoder {
    /// A class may hold itself with nothing optional in between, and then has no value.
    private static let maxDepth = 32

    let codingPath: [any CodingKey] = []
    let userInfo: [CodingUserInfoKey: Any] = [:]
    private let path: String
    private let depth: Int
    private var fields: [Layout.Field] = []
    private var wrapped: (any Decodable.Type)?
    private var isNullable = false

    private init(path: String, depth: Int) {
        self.path = path
        self.depth = depth
    }

    static func layout(of type: any Decodable.Type, at path: String) throws -> Layout {
        try examine(type, at: path, depth: 0).layout
    }

    private static func examine(_ type: any Decodable.Type, at path: String, depth: Int) throws -> Sample {
        if let known = try known(type) { return known }
        let probe = Probe(path: path, depth: depth)
        let advice = "An enum must be Codable and CaseIterable. For another type, write the schema out"
        guard depth < maxDepth else { throw probe.refusal("it holds itself") }
        let value: any Decodable
        do {
            value = try type.init(from: probe)
        } catch let refusal as CodexError {
            throw refusal
        } catch {
            throw probe.refusal("\(type) does not decode from placeholders. \(advice)")
        }
        guard Mirror(reflecting: value).displayStyle != .enum else { throw probe.refusal(advice) }
        guard let wrapped = probe.wrapped else { return (.record(probe.fields), value) }
        return (probe.isNullable ? .nullable(wrapped) : .same(wrapped), value)
    }

    private static func known(_ type: any Decodable.Type) throws -> Sample? {
        func text(_ format: String) -> Layout { .fixed(["type": "string", "format": .string(format)]) }
        switch type {
        case is String.Type: return (.fixed(["type": "string"]), "")
        case is Bool.Type: return (.fixed(["type": "boolean"]), false)
        case let whole as any BinaryInteger.Type: return (.fixed(["type": "integer"]), whole.init())
        case let fraction as any BinaryFloatingPoint.Type: return (.fixed(["type": "number"]), fraction.init(0 as Int))
        case is Decimal.Type: return (.fixed(["type": "number"]), Decimal())
        case is Date.Type: return (text("date-time"), Date())
        case is UUID.Type: return (text("uuid"), UUID())
        case is URL.Type: return (text("uri"), URL(fileURLWithPath: "/"))
        case is Data.Type: return (.fixed(["type": "string", "contentEncoding": "base64"]), Data())
        case is JSONValue.Type: return (.fixed([:]), JSONValue.null)
        case let container as any Container.Type: return container.sample
        case let choice as any (CaseIterable & Encodable).Type: return try cases(of: choice)
        default: return nil
        }
    }

    private static func cases<Choice: CaseIterable & Encodable>(of type: Choice.Type) throws -> Sample? {
        let values = try type.allCases.map { try JSONValue(encoding: $0) }
        guard let first = type.allCases.first else { return nil }
        if values.allSatisfy({ $0.stringValue != nil }) {
            return (.fixed(["type": "string", "enum": .array(values)]), first)
        }
        guard values.allSatisfy({ $0.doubleValue != nil }) else {
            throw CodexError(.invalidArgument, "\(type) has no JSON Schema: its cases need String or Int raw values")
        }
        return (.fixed(["enum": .array(values)]), first)
    }

    private func refusal(_ cause: String) -> CodexError {
        CodexError(.invalidArgument, "\(path) has no JSON Schema: \(cause)")
    }

    private func placeholder<Value: Decodable>(_ type: Value.Type, at path: String) throws -> Value {
        guard let value = try Self.examine(type, at: path, depth: depth + 1).value as? Value else {
            throw refusal("\(type) has no placeholder")
        }
        return value
    }

    private func note(_ key: some CodingKey, _ type: any Decodable.Type, isOptional: Bool) {
        guard !fields.contains(where: { $0.key == key.stringValue }) else { return }
        fields.append(Layout.Field(key: key.stringValue, type: type, isOptional: isOptional))
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(Keyed(probe: self))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        throw refusal("it decodes itself from a list of its own making")
    }

    func singleValueContainer() -> any SingleValueDecodingContainer {
        Single(probe: self)
    }

    private struct Single: SingleValueDecodingContainer {
        let probe: Probe
        let codingPath: [any CodingKey] = []

        func decodeNil() -> Bool {
            probe.isNullable = true
            return false
        }

        func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
            probe.wrapped = type
            return try probe.placeholder(type, at: probe.path)
        }
    }

    private final class Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
        let probe: Probe
        let codingPath: [any CodingKey] = []
        let allKeys: [Key] = []
        /// `decodeIfPresent` of a number, a Boolean or a string asks whether there is one before it decodes it.
        private var asked: Set<String> = []

        init(probe: Probe) {
            self.probe = probe
        }

        func contains(_ key: Key) -> Bool {
            asked.insert(key.stringValue)
            return true
        }

        func decodeNil(forKey key: Key) -> Bool {
            !contains(key)
        }

        func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
            probe.note(key, type, isOptional: asked.contains(key.stringValue))
            return try probe.placeholder(type, at: "\(probe.path).\(key.stringValue)")
        }

        /// It makes no value, so a type may hold itself here.
        func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) -> Value? {
            probe.note(key, type, isOptional: true)
            return nil
        }

        func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
            -> KeyedDecodingContainer<Nested>
        {
            throw nesting(key)
        }

        func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
            throw nesting(key)
        }

        func superDecoder() throws -> any Decoder {
            throw probe.refusal("it decodes its superclass from a nested container")
        }

        func superDecoder(forKey key: Key) throws -> any Decoder {
            throw nesting(key)
        }

        private func nesting(_ key: Key) -> CodexError {
            probe.refusal("it decodes `\(key.stringValue)` from a nested container")
        }
    }
}

private typealias Sample = (layout: Layout, value: Any)

/// A type whose placeholder is empty, and so needs none of the type that it holds.
private protocol Container {
    static var sample: Sample? { get }
}

extension Optional: Container where Wrapped: Decodable {
    fileprivate static var sample: Sample? { (.nullable(Wrapped.self), Self.none as Any) }
}

extension Array: Container where Element: Decodable {
    fileprivate static var sample: Sample? { (.list(Element.self), Self()) }
}

extension Set: Container where Element: Decodable {
    fileprivate static var sample: Sample? { (.list(Element.self), Self()) }
}

extension Dictionary: Container where Value: Decodable {
    /// With other keys, a dictionary may be coded as a list.
    fileprivate static var sample: Sample? { Key.self == String.self ? (.dictionary(Value.self), Self()) : nil }
}
