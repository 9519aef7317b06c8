package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.descriptors.buildClassSerialDescriptor
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonNull
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.decodeFromJsonElement
import java.time.Instant

/**
 * Something that happened. Each type has a class with a typed `payload`, such as [MessageDeltaEvent].
 * Later releases add classes, so end a `when` with `else`.
 */
@Serializable(EventSerializer::class)
public sealed interface CodexEvent {
    /** Counts a surface's events from 1, across reconnects. One conversation's events skip numbers. */
    public val seq: Long

    /** When it was emitted. */
    public val occurredAt: Instant

    /** What caused it. */
    public val origin: Origin

    /** The type as JSON spells it, such as `message.delta`. */
    public val type: String
}

/** An event that belongs to one conversation. */
@Serializable(ConversationEventSerializer::class)
public sealed interface ConversationEvent : CodexEvent {
    /** The conversation. */
    public val conversationId: String

    /** The turn, if it belongs to one. */
    public val turnId: String? get() = null

    /** The `seq` of that conversation's previous event, or 0. Only a recording may lack it. */
    public val prevSeq: Long?
}

/** An event about a conversation's sub-agents. */
public sealed interface SubagentEvent : ConversationEvent {
    override val turnId: String
}

/** An event from a later release, read from JSON. It encodes to the JSON that it came from. */
@Serializable(UnknownEventSerializer::class)
public data class UnknownEvent(
    override val seq: Long,
    override val occurredAt: Instant,
    override val origin: Origin,
    override val type: String,
    /** The whole event. */
    public val json: JsonObject,
) : CodexEvent {
    /** Its content. */
    public val payload: JsonElement get() = json["payload"] ?: JsonNull
}

internal object ConversationEventSerializer : KSerializer<ConversationEvent> by narrow(EventSerializer)

internal object UnknownEventSerializer : KSerializer<UnknownEvent> by narrow(EventSerializer)

internal object EventSerializer : KSerializer<CodexEvent> {
    @Serializable
    private class Envelope(
        val seq: Long,
        @Serializable(InstantSerializer::class) val occurredAt: Instant,
        val origin: Origin,
        val type: String,
    )

    override val descriptor: SerialDescriptor = buildClassSerialDescriptor("codexsurface.CodexEvent")

    @Suppress("UNCHECKED_CAST")
    override fun serialize(encoder: Encoder, value: CodexEvent) {
        if (value is UnknownEvent) {
            encoder.encodeSerializableValue(JsonObject.serializer(), value.json)
        } else {
            encoder.encodeSerializableValue(eventSerializer(value.type) as KSerializer<CodexEvent>, value)
        }
    }

    override fun deserialize(decoder: Decoder): CodexEvent {
        val json = decoder.decodeSerializableValue(JsonObject.serializer())
        val known = (json["type"] as? JsonPrimitive)?.let { eventSerializer(it.content) }
        if (known != null) return CodexJson.decodeFromJsonElement(known, json)
        return with(CodexJson.decodeFromJsonElement<Envelope>(json)) {
            UnknownEvent(seq, occurredAt, origin, type, json)
        }
    }
}
