internal import CodexSurfaceNative
import Foundation

/// An action's arguments, by key. Those that are nil are left out.
typealias Arguments = [String: (any Encodable & Sendable)?]

/// JSON to and from the core. Whatever fails here is a ``CodexError``.
enum Coding {
    private static let decoder = JSONDecoder()
    private static let encoder = {
        let encoder = JSONEncoder()
        // A schema's keys reach the model, whose prompt cache needs the same order each time.
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        // Only a tool's own value has a bare `Date`, and the model could not read the default, seconds since 2001.
        encoder.dateEncodingStrategy = .iso8601
        return encoder
    }()

    private struct Object: Encodable {
        let members: Arguments

        func encode(to encoder: any Encoder) throws {
            var fields = FieldWriter(encoder)
            for case (let key, let value?) in members { try fields.set(key, value) }
        }
    }

    static func text(_ value: some Encodable) throws -> String {
        do {
            return String(decoding: try encoder.encode(value), as: UTF8.self)
        } catch {
            throw CodexError(.invalidArgument, "A value has no JSON form: \(error)")
        }
    }

    static func object(_ members: Arguments) throws -> String {
        try text(Object(members: members))
    }

    static func decode<Value: Decodable>(_ json: Data) throws -> Value {
        do {
            return try decoder.decode(Value.self, from: json)
        } catch {
            throw CodexError(.internal, "The core's JSON is not a \(Value.self): \(error)")
        }
    }

    static func decode<Value: Decodable>(_ json: String) throws -> Value {
        try decode(Data(json.utf8))
    }

    /// The error that the core sent.
    static func failure(_ json: Data) -> any Error {
        do { return try decode(json) as CodexError } catch { return error }
    }
}

/// Calls the native library, and turns its failures into ours.
func native<Value>(_ body: () throws -> Value) throws -> Value {
    do {
        return try body()
    } catch NativeFailure.Failed(let json) {
        throw Coding.failure(Data(json.utf8))
    } catch {
        throw error as? CodexError ?? CodexError(.internal, "\(error)")
    }
}
