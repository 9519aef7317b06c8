package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.descriptors.PrimitiveKind
import kotlinx.serialization.descriptors.PrimitiveSerialDescriptor
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder

/**
 * Immutable text that is extended in time proportional to the addition. Successive values are prefixes of one shared
 * buffer, and each makes a string only when it is read.
 */
@Serializable(GrowingText.Serializer::class)
internal class GrowingText private constructor(
    @Volatile private var buffer: StringBuilder?,
    private val length: Int,
    @Volatile private var joined: String?,
) {
    constructor(text: String) : this(null, text.length, text)

    operator fun plus(more: String): GrowingText {
        // Only the longest prefix may extend the buffer; any other branches off with a copy.
        val shared = buffer?.let { synchronized(it) { if (it.length == length) it.append(more) else null } }
        return GrowingText(shared ?: StringBuilder(toString()).append(more), length + more.length, null)
    }

    /** Whether this is [start] and then [end]. If it grew from [start], only [end] is read. */
    fun isJoinOf(start: GrowingText, end: String): Boolean {
        val shared = buffer?.takeIf { it === start.buffer }
        return when {
            length != start.length + end.length -> false
            shared != null -> synchronized(shared) { shared.startsWith(end, start.length) }
            else -> toString().let { it.endsWith(end) && it.startsWith(start.toString()) }
        }
    }

    override fun toString(): String {
        // The buffer is read first, because it goes only after the string has been set.
        val pieces = buffer
        return joined ?: synchronized(checkNotNull(pieces)) { pieces.substring(0, length) }.also { joined = it }
    }

    /** Equal texts end up with one string between them, so a replica does not hold a tool's output a second time. */
    override fun equals(other: Any?): Boolean {
        if (this === other) return true
        if (other !is GrowingText || length != other.length || toString() != other.toString()) return false
        if (other.buffer == null) become(other.toString()) else other.become(toString())
        return true
    }

    private fun become(text: String) {
        joined = text
        buffer = null
    }

    override fun hashCode(): Int = toString().hashCode()

    object Serializer : KSerializer<GrowingText> {
        override val descriptor: SerialDescriptor = PrimitiveSerialDescriptor("codexsurface.Text", PrimitiveKind.STRING)

        override fun serialize(encoder: Encoder, value: GrowingText) = encoder.encodeString(value.toString())

        override fun deserialize(decoder: Decoder): GrowingText = GrowingText(decoder.decodeString())
    }
}
