package codexsurface

import codexsurface.internal.ffi.NativeDeliveryKind
import codexsurface.internal.ffi.NativePort
import java.nio.ByteBuffer
import java.util.concurrent.atomic.AtomicReference

private const val READ_BYTES = 1 shl 16

/** Nearly all batches are smaller than this, and a larger array is not worth keeping. */
private const val MOST_SPARE_BYTES = 2 shl 20

/** One message from the port. Its JSON is the first [size] of [bytes]. */
internal class Delivery(val id: ULong, val kind: NativeDeliveryKind, val bytes: ByteArray, val size: Int)

/**
 * Reads a port's deliveries. Batches use one array again and again: the JVM lets garbage fill a share of the machine's
 * memory, so a process grows by what it allocates and not by what it keeps.
 */
internal class Deliveries(private val port: NativePort) {
    private val unread = ByteBuffer.allocateDirect(READ_BYTES).limit(0)
    private val head = ByteBuffer.allocate(3 * Long.SIZE_BYTES)
    private val spare = AtomicReference<ByteArray?>()

    /** Blocks for the next delivery. Null once the port is stopped. */
    fun next(): Delivery? {
        if (!fill(head.clear().array(), head.capacity())) return null
        val id = head.getLong().toULong()
        val kind = NativeDeliveryKind.entries[head.getLong().toInt()]
        val size = Math.toIntExact(head.getLong())
        val isBatch = kind == NativeDeliveryKind.BATCH
        val bytes = (if (isBatch) spare.getAndSet(null) else null)?.takeIf { it.size >= size } ?: ByteArray(size)
        return Delivery(id, kind, bytes, size).takeIf { fill(bytes, size) }
    }

    /** Takes back the array of a batch that has been read. */
    fun release(batch: Delivery) {
        if (batch.bytes.size <= MOST_SPARE_BYTES) spare.set(batch.bytes)
    }

    private fun fill(bytes: ByteArray, size: Int): Boolean {
        var filled = 0
        while (filled < size) {
            if (!unread.hasRemaining()) unread.limit(port.readDeliveries(unread.clear()).toInt())
            val count = minOf(size - filled, unread.remaining())
            if (count == 0) return false
            unread.get(bytes, filled, count)
            filled += count
        }
        return true
    }
}
