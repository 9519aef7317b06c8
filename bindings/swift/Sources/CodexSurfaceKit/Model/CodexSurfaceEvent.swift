import Foundation

/// Something that happened. Switch over its ``payload``.
public struct CodexSurfaceEvent: Hashable, Sendable {
    /// Counts a surface's events from 1, across reconnects. One conversation's events skip numbers.
    public let seq: Int
    /// When it was emitted.
    public let occurredAt: Date
    /// What caused it.
    public let origin: Origin
    /// The conversation that it belongs to.
    public let conversationId: String?
    /// The turn that it belongs to.
    public let turnId: String?
    /// The `seq` of that conversation's previous event, or 0.
    public let prevSeq: Int?
    /// Its type and content.
    public let payload: EventPayload
    /// How it crossed from the core, if that was shorter. It is no part of the event's value.
    var shortForm: ShortForm?

    /// Its name in JSON, such as `message.delta`.
    public var type: String { payload.type }

    /// For previews and tests.
    public init(
        seq: Int, occurredAt: Date = Date(), origin: Origin = .notification, conversationId: String? = nil,
        turnId: String? = nil, prevSeq: Int? = nil, payload: EventPayload
    ) {
        self.seq = seq
        self.occurredAt = occurredAt
        self.origin = origin
        self.conversationId = conversationId
        self.turnId = turnId
        self.prevSeq = prevSeq
        self.payload = payload
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(seq)
        hasher.combine(conversationId)
    }

    public static func == (left: Self, right: Self) -> Bool {
        left.seq == right.seq && left.occurredAt == right.occurredAt && left.origin == right.origin
            && left.conversationId == right.conversationId && left.turnId == right.turnId
            && left.prevSeq == right.prevSeq && left.payload == right.payload
    }

    func with(_ payload: EventPayload, shortForm: ShortForm? = nil) -> Self {
        var event = Self(
            seq: seq, occurredAt: occurredAt, origin: origin, conversationId: conversationId, turnId: turnId,
            prevSeq: prevSeq, payload: payload)
        event.shortForm = shortForm
        return event
    }
}

/// A payload that refers to the value given by an earlier event. It is a class to keep events small.
final class ShortForm: Sendable {
    /// The `seq` of that event.
    let since: Int
    let payload: EventPayload

    init(since: Int, payload: EventPayload) {
        self.since = since
        self.payload = payload
    }
}

extension CodexSurfaceEvent: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        seq = try fields.required("seq")
        occurredAt = try fields.required("occurredAt")
        origin = try fields.required("origin")
        conversationId = try fields.optional("conversationId")
        turnId = try fields.optional("turnId")
        prevSeq = try fields.optional("prevSeq")
        payload = try EventPayload(type: fields.required("type"), in: fields)
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("seq", seq)
        try fields.set("occurredAt", occurredAt)
        try fields.set("origin", origin)
        try fields.set("type", type)
        try fields.setIfPresent("conversationId", conversationId)
        try fields.setIfPresent("turnId", turnId)
        try fields.setIfPresent("prevSeq", prevSeq)
        try fields.set("payload", payload.content)
    }
}
