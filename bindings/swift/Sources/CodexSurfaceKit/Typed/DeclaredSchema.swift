import Foundation

/// A type that tells the model what its fields mean, in a tool's arguments or in an answer.
public protocol DescribedFields {
    /// What the model reads about each field, by its coding key.
    static var fieldDescriptions: [String: String] { get }
}

/// Writes the JSON Schema of a `Decodable` type as it was declared. The core makes the strict form.
struct DeclaredSchema {
    private var open: [ObjectIdentifier] = []
    /// The types that hold themselves. Each has a definition, which is named by its place here.
    private var recursive: [any Decodable.Type] = []

    static func of(_ type: any Decodable.Type) throws -> JSONValue {
        var writer = Self()
        let name = "\(type)"
        var schema = try writer.schema(of: type, at: name)
        var definitions: [String: JSONValue] = [:]
        while case let index = definitions.count, index < writer.recursive.count {
            definitions["type\(index)"] = .object(try writer.schema(of: writer.recursive[index], at: name))
        }
        schema["title"] = .string(name)
        schema["$defs"] = definitions.isEmpty ? nil : .object(definitions)
        return .object(schema)
    }

    private mutating func schema(of type: any Decodable.Type, at path: String) throws -> [String: JSONValue] {
        if open.contains(ObjectIdentifier(type)) {
            if !recursive.contains(where: { $0 == type }) { recursive.append(type) }
            return ["$ref": "#/$defs/type\(recursive.prefix { $0 != type }.count)"]
        }
        open.append(ObjectIdentifier(type))
        defer { open.removeLast() }
        switch try Probe.layout(of: type, at: path) {
        case .fixed(let schema):
            return schema
        case .same(let inner):
            return try schema(of: inner, at: path)
        case .nullable(let inner):
            return ["anyOf": [.object(try schema(of: inner, at: path)), ["type": "null"]]]
        case .list(let item):
            return ["type": "array", "items": .object(try schema(of: item, at: path + "[]"))]
        case .dictionary(let value):
            return ["type": "object", "additionalProperties": .object(try schema(of: value, at: path + "[]"))]
        case .record(let fields):
            let descriptions = (type as? any DescribedFields.Type)?.fieldDescriptions ?? [:]
            var properties: [String: JSONValue] = [:]
            for field in fields {
                var property = try schema(of: field.type, at: "\(path).\(field.key)")
                property["description"] = descriptions[field.key].map(JSONValue.string)
                properties[field.key] = .object(property)
            }
            return [
                "type": "object", "properties": .object(properties),
                "required": .array(fields.filter { !$0.isOptional }.map { .string($0.key) }),
                "propertyOrder": .array(fields.map { .string($0.key) }),
            ]
        }
    }
}

extension JSONValue {
    /// Reads what a model wrote to a derived schema. A failure says in words where the value does not fit.
    func decodeDeclared<Value: Decodable>(_ type: Value.Type) -> Result<Value, Mismatch> {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { decoder in
            let text = try String(from: decoder)
            if let date = try? Date(text, strategy: .iso8601) { return date }
            if let date = try? Date.ISO8601FormatStyle(includingFractionalSeconds: true).parse(text) { return date }
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "Expected an ISO 8601 date and time"))
        }
        return Result { try decoder.decode(type, from: JSONEncoder().encode(self)) }.mapError(Mismatch.init)
    }
}

struct Mismatch: Error {
    let cause: String

    init(_ error: any Error) {
        func at(_ path: [any CodingKey], _ text: String) -> String {
            let keys = path.map { $0.intValue.map(String.init) ?? $0.stringValue }
            return keys.isEmpty ? text : "\(keys.joined(separator: ".")): \(text)"
        }
        switch error as? DecodingError {
        case .keyNotFound(let key, let context):
            cause = at(context.codingPath + [key], "It is missing")
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
            cause = at(context.codingPath, context.debugDescription)
        default:
            cause = "\(error)"
        }
    }
}

extension RunResult {
    /// The answer of a turn that was sent the derived schema of `type`.
    func typedOutput<Output: Decodable>(_ type: Output.Type) throws -> Output {
        try (output ?? .null).decodeDeclared(type)
            .mapError { failure(.invalidOutput, "The answer is not a \(type): \($0.cause)") }.get()
    }
}
