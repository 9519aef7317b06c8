import Foundation

/// Any key of a JSON object.
struct FieldKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}

/// Reads a record's fields. Times are ISO 8601 text, whatever the decoder's date strategy.
struct FieldReader {
    private let container: KeyedDecodingContainer<FieldKey>

    init(_ decoder: any Decoder) throws {
        container = try decoder.container(keyedBy: FieldKey.self)
    }

    func required<Value: Decodable>(_ key: String) throws -> Value {
        try container.decode(Value.self, forKey: FieldKey(stringValue: key))
    }

    // Foundation reads and writes a string or an integer several times faster when it need not look up the type.

    func required(_ key: String) throws -> String {
        try container.decode(String.self, forKey: FieldKey(stringValue: key))
    }

    func required(_ key: String) throws -> Int {
        try container.decode(Int.self, forKey: FieldKey(stringValue: key))
    }

    func required(_ key: String) throws -> Date {
        (try required(key) as Timestamp).date
    }

    /// Nil when the key is absent or null.
    func optional<Value: Decodable>(_ key: String) throws -> Value? {
        try container.decodeIfPresent(Value.self, forKey: FieldKey(stringValue: key))
    }

    func optional(_ key: String) throws -> String? {
        try container.decodeIfPresent(String.self, forKey: FieldKey(stringValue: key))
    }

    func optional(_ key: String) throws -> Int? {
        try container.decodeIfPresent(Int.self, forKey: FieldKey(stringValue: key))
    }

    func optional(_ key: String) throws -> Date? {
        (try optional(key) as Timestamp?)?.date
    }

    /// A long list of plain values; empty when the key is absent. Foundation's decoding of an array looks up the type of
    /// each element, which costs many times what `read` does.
    func column<Value>(_ key: String, _ read: (inout any UnkeyedDecodingContainer) throws -> Value) throws -> [Value] {
        guard container.contains(FieldKey(stringValue: key)) else { return [] }
        var list = try container.nestedUnkeyedContainer(forKey: FieldKey(stringValue: key))
        return try (0..<(list.count ?? 0)).map { _ in try read(&list) }
    }

    /// Nil only when the key is absent, for a field whose null is a value.
    func ifPresent<Value: Decodable>(_ key: String) throws -> Value? {
        container.contains(FieldKey(stringValue: key)) ? .some(try required(key) as Value) : .none
    }
}

/// Writes a record's fields, in the form that ``FieldReader`` reads.
struct FieldWriter {
    private var container: KeyedEncodingContainer<FieldKey>

    init(_ encoder: any Encoder) {
        container = encoder.container(keyedBy: FieldKey.self)
    }

    /// Writes nil as null.
    mutating func set(_ key: String, _ value: some Encodable) throws {
        try container.encode(value, forKey: FieldKey(stringValue: key))
    }

    mutating func set(_ key: String, _ value: String) throws {
        try container.encode(value, forKey: FieldKey(stringValue: key))
    }

    mutating func set(_ key: String, _ value: Int) throws {
        try container.encode(value, forKey: FieldKey(stringValue: key))
    }

    mutating func set(_ key: String, _ value: Date) throws {
        try set(key, Timestamp(value))
    }

    mutating func set(_ key: String, _ value: Date?) throws {
        try set(key, value.map(Timestamp.init))
    }

    mutating func setIfPresent(_ key: String, _ value: (some Encodable)?) throws {
        if let value { try set(key, value) }
    }

    mutating func setIfPresent(_ key: String, _ value: String?) throws {
        if let value { try set(key, value) }
    }

    mutating func setIfPresent(_ key: String, _ value: Date?) throws {
        if let value { try set(key, value) }
    }
}

/// A time as JSON has it: UTC, to the millisecond.
struct Timestamp: Codable {
    private static let style = Date.ISO8601FormatStyle(includingFractionalSeconds: true)

    let date: Date

    init(_ date: Date) {
        self.date = date
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let text = try container.decode(String.self)
        guard let date = (try? Self.style.parse(text)) ?? (try? Date.ISO8601FormatStyle().parse(text)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "\(text) is not an ISO 8601 time")
        }
        self.date = date
    }

    func encode(to encoder: any Encoder) throws {
        // A Double may sit just under its millisecond, and some Foundations cut where others round.
        try Self.style.format(date + 0.000_25).encode(to: encoder)
    }
}
