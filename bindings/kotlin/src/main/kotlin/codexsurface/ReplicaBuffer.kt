package codexsurface

import codexsurface.internal.ffi.NativeReplica
import java.nio.ByteBuffer
import java.nio.CharBuffer

private const val BUFFER_BYTES = 1 shl 16

/**
 * The memory in which one thread passes texts to the core's replicas and reads their results. UniFFI's own strings
 * leave several times their size as garbage, and the JVM grows by what it allocates.
 */
internal class ReplicaBuffer private constructor() {
    private val shared = ByteBuffer.allocateDirect(BUFFER_BYTES)
    private val result = ByteArray(BUFFER_BYTES)
    private val encoder = Charsets.UTF_8.newEncoder()

    /** What [NativeReplica.applyAll] gives for [eventsJson]. That takes a text that is too long, or not Unicode. */
    fun applyAll(core: NativeReplica, eventsJson: String): String = native {
        if (eventsJson.length > BUFFER_BYTES || !fill(CharBuffer.wrap(eventsJson)).isUnderflow) {
            return core.applyAll(eventsJson)
        }
        val given = shared.position().toUInt()
        val length = core.applyInPlace(shared.clear(), given).toLong()
        if (length > BUFFER_BYTES) return core.takeLongResult()
        shared.get(0, result, 0, length.toInt())
        String(result, 0, length.toInt())
    }

    /** Joins [text], which has to be Unicode, to the part at [place] in place of the events up to [seq]. */
    fun append(core: NativeReplica, place: PartPlace, text: CharSequence, seq: Long) {
        val rest = CharBuffer.wrap(text)
        do {
            val outcome = fill(rest)
            native { core.append(place.index.toUInt(), place.partIndex.toUInt(), shared.flip(), seq.toULong()) }
        } while (outcome.isOverflow)
    }

    private fun fill(text: CharBuffer) = encoder.reset().encode(text, shared.clear(), true)

    companion object {
        private val ofThreads = ThreadLocal.withInitial(::ReplicaBuffer)

        fun ofThread(): ReplicaBuffer = ofThreads.get()
    }
}
