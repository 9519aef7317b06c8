package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.SerializationException
import kotlinx.serialization.builtins.nullable
import kotlinx.serialization.descriptors.PrimitiveKind
import kotlinx.serialization.descriptors.PrimitiveSerialDescriptor
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonDecoder
import kotlinx.serialization.modules.SerializersModule
import java.time.Instant
import java.time.format.DateTimeFormatterBuilder
import java.util.Base64
import kotlin.time.toJavaInstant

/** Reads and writes events, snapshots and options in the JSON that every language shares. It skips unknown keys. */
public val CodexJson: Json = Json {
    ignoreUnknownKeys = true
    // The serializer of a sealed interface knows only its direct members.
    serializersModule = SerializersModule {
        polymorphic(ClientRequest::class, ElicitationRequest::class, ElicitationRequestSerializer)
    }
}

/** The new value of a field that an update may also clear. */
@Serializable(ClearableSerializer::class)
public data class Clearable<out T : Any>(
    /** Null clears the field. */
    public val value: T?,
)

internal class ClearableSerializer<T : Any>(value: KSerializer<T>) : KSerializer<Clearable<T>> {
    private val nullable = value.nullable

    // A nullable descriptor makes the format hand over a JSON null instead of treating the field as absent.
    override val descriptor: SerialDescriptor = nullable.descriptor

    override fun serialize(encoder: Encoder, value: Clearable<T>) = nullable.serialize(encoder, value.value)

    override fun deserialize(decoder: Decoder): Clearable<T> = Clearable(nullable.deserialize(decoder))
}

internal object InstantSerializer : KSerializer<Instant> {
    private val milliseconds = DateTimeFormatterBuilder().appendInstant(3).toFormatter()

    /** The events of a turn repeat their times, and formatting one leaves ten times its text as garbage. */
    private val written = arrayOfNulls<Pair<Instant, String>>(17)

    override val descriptor: SerialDescriptor = PrimitiveSerialDescriptor("codexsurface.Instant", PrimitiveKind.STRING)

    override fun serialize(encoder: Encoder, value: Instant) {
        val slot = value.hashCode().mod(written.size)
        val known = written[slot]?.takeIf { it.first == value } ?: (value to milliseconds.format(value))
        written[slot] = known
        encoder.encodeString(known.second)
    }

    // Every event has a time, and Kotlin's parser takes a fraction of the work and garbage that Java's does.
    override fun deserialize(decoder: Decoder): Instant {
        val text = decoder.decodeString()
        return kotlin.time.Instant.parseOrNull(text)?.toJavaInstant()
            ?: throw SerializationException("$text is no time")
    }
}

/** Reads an enum without the JSON path that [usual] builds for each value, in case it has to report an error. */
internal abstract class FrequentChoice<T : Enum<T>>(private val usual: KSerializer<T>, private val entries: List<T>) :
    KSerializer<T> by usual {
    override fun deserialize(decoder: Decoder): T {
        // A host's own format may spell enums in another way.
        if (decoder !is JsonDecoder || decoder.json !== CodexJson) return usual.deserialize(decoder)
        val text = decoder.decodeString()
        return entries.getOrNull(descriptor.getElementIndex(text))
            ?: throw SerializationException("$text is no ${descriptor.serialName}")
    }
}

internal object Base64Serializer : KSerializer<ByteArray> {
    override val descriptor: SerialDescriptor = PrimitiveSerialDescriptor("codexsurface.Base64", PrimitiveKind.STRING)

    override fun serialize(encoder: Encoder, value: ByteArray) =
        encoder.encodeString(Base64.getEncoder().encodeToString(value))

    override fun deserialize(decoder: Decoder): ByteArray = Base64.getDecoder().decode(decoder.decodeString())
}

/** Serializes a subtype as its [wide] type does, tag included. */
internal inline fun <Wide, reified Narrow : Wide> narrow(wide: KSerializer<Wide>): KSerializer<Narrow> =
    object : KSerializer<Narrow> {
        override val descriptor: SerialDescriptor get() = wide.descriptor

        override fun serialize(encoder: Encoder, value: Narrow) = encoder.encodeSerializableValue(wide, value)

        override fun deserialize(decoder: Decoder): Narrow = decoder.decodeSerializableValue(wide) as? Narrow
            ?: throw SerializationException("expected a ${Narrow::class.simpleName}")
    }

/** Serializes a class as the [fields] that it holds. */
internal fun <Holder, Fields> holding(
    fields: KSerializer<Fields>,
    wrap: (Fields) -> Holder,
    unwrap: (Holder) -> Fields,
): KSerializer<Holder> = object : KSerializer<Holder> {
    override val descriptor: SerialDescriptor get() = fields.descriptor

    override fun serialize(encoder: Encoder, value: Holder) = fields.serialize(encoder, unwrap(value))

    override fun deserialize(decoder: Decoder): Holder = wrap(fields.deserialize(decoder))
}

/** What `toString` shows in place of a secret. */
internal fun redact(secret: Any?): Any? = when (secret) {
    null -> null
    is Map<*, *> -> secret.mapValues { redact(it.value) }
    else -> "<secret>"
}
