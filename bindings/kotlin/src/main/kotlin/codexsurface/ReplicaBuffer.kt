package codexsurface

import codexsurface.internal.ffi.NativeReplica
import java.nio.ByteBuffer
import java.nio.CharBuffer
import java.util.concurrent.ConcurrentLinkedQueue

private const val BUFFER_BYTES = 1 shl 16

/**
 * Memory in which texts go to the core's replicas and results come back. UniFFI's own strings leave several times their
 * size as garbage, and the JVM grows by what it allocates.
 */
private class ReplicaBuffer {
    val shared: ByteBuffer = ByteBuffer.allocateDirect(BUFFER_BYTES)
    private val copy = ByteArray(BUFFER_BYTES)
    private val encoder = Charsets.UTF_8.newEncoder()

    fun write(text: CharBuffer) = encoder.reset().encode(text, shared.clear(), true)

    fun read(length: Int): String {
        shared.get(0, copy, 0, length)
        return String(copy, 0, length)
    }
}

/** There are as many as there have been calls at once. A thread may be too short-lived to have its own. */
private val spareBuffers = ConcurrentLinkedQueue<ReplicaBuffer>()

private inline fun <T> withBuffer(call: ReplicaBuffer.() -> T): T {
    val buffer = spareBuffers.poll() ?: ReplicaBuffer()
    try {
        return native { buffer.call() }
    } finally {
        spareBuffers += buffer
    }
}

/** Gives what [NativeReplica.applyAll] does, and leaves to that a text that does not fit or is not Unicode. */
internal fun NativeReplica.applyJson(events: String): String = withBuffer {
    if (events.length > BUFFER_BYTES || !write(CharBuffer.wrap(events)).isUnderflow) return applyAll(events)
    val given = shared.position().toUInt()
    val length = applyInPlace(shared.clear(), given).toLong()
    if (length > BUFFER_BYTES) takeLongResult() else read(length.toInt())
}

/** Joins [text], which has to be Unicode, to the part at [place] in place of the events up to [seq]. */
internal fun NativeReplica.appendText(place: PartPlace, text: CharSequence, seq: Long): Unit = withBuffer {
    val rest = CharBuffer.wrap(text)
    do {
        val outcome = write(rest)
        append(place.index.toUInt(), place.partIndex.toUInt(), shared.flip(), seq.toULong())
    } while (outcome.isOverflow)
}
