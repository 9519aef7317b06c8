package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.descriptors.PrimitiveKind
import kotlinx.serialization.descriptors.PrimitiveSerialDescriptor
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder

/** A piece that is not joined yet costs about as much memory as this many characters do. */
private const val PIECE_COST = 64

/**
 * Immutable text that is extended in time proportional to the addition. It refers to the pieces that it was given, and
 * joins them when it is first read.
 */
@Serializable(GrowingText.Serializer::class)
internal class GrowingText private constructor(
    /** A [String] or a [Sum]. */
    @Volatile private var value: Any,
    private val length: Int,
) {
    /** [pieces] counts the sums that lead to this one, with itself. */
    private class Sum(val start: GrowingText, val end: String, val pieces: Int) {
        /** Equal texts share a sum, and so its result. */
        @Volatile
        var joined: String? = null

        fun join(): String {
            val texts = ArrayList<String>()
            var rest: Any = this
            while (rest is Sum) {
                texts += rest.end
                rest = rest.start.value
            }
            texts += rest as String
            // Java's join writes the result directly, where Kotlin's builds it and then copies it.
            return java.lang.String.join("", texts.asReversed()).also { joined = it }
        }
    }

    constructor(text: String) : this(text, text.length)

    private val pieces: Int get() = (value as? Sum)?.pieces ?: 0

    operator fun plus(more: String): GrowingText {
        if (more.isEmpty()) return this
        if (length == 0) return GrowingText(more)
        if (pieces > length / PIECE_COST) toString()
        return GrowingText(Sum(this, more, pieces + 1), length + more.length)
    }

    /** Whether this is [start] and then [end]. If it grew from [start], only [end] is read. */
    fun isJoinOf(start: GrowingText, end: String): Boolean {
        val sum = (value as? Sum)?.takeIf { it.start === start }
        return when {
            length != start.length + end.length -> false
            this === start -> true
            sum != null -> sum.end == end
            else -> toString().let { it.endsWith(end) && it.startsWith(start.toString()) }
        }
    }

    override fun toString(): String = when (val now = value) {
        is Sum -> (now.joined ?: now.join()).also { value = it }
        else -> now as String
    }

    /** Equal texts end up with the same strings, so a replica does not hold a tool's output a second time. */
    override fun equals(other: Any?): Boolean {
        if (other !is GrowingText || length != other.length) return false
        if (this === other) return true
        return (hasPiecesOf(other) || toString() == other.toString()).also { if (it) other.value = value }
    }

    private fun hasPiecesOf(other: GrowingText): Boolean {
        var (one, another) = value to other.value
        while (one is Sum && another is Sum && one !== another && one.end == another.end) {
            one = one.start.value
            another = another.start.value
        }
        return one == another
    }

    override fun hashCode(): Int = toString().hashCode()

    object Serializer : KSerializer<GrowingText> {
        override val descriptor: SerialDescriptor = PrimitiveSerialDescriptor("codexsurface.Text", PrimitiveKind.STRING)

        override fun serialize(encoder: Encoder, value: GrowingText) = encoder.encodeString(value.toString())

        override fun deserialize(decoder: Decoder): GrowingText = GrowingText(decoder.decodeString())
    }
}
