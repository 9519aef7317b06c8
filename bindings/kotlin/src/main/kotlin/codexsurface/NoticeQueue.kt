package codexsurface

import kotlinx.coroutines.channels.Channel

/**
 * The notices that wait for the host, in order. A server may write to stderr without end, so a listener that stalls
 * loses the oldest past [mostBytes], and not the heap. The newest and the vital ones always stay.
 */
internal class NoticeQueue(private val mostBytes: Int = 4 shl 20) {
    private class Notice(val json: ByteArray, val vital: Boolean)

    private val waiting = ArrayDeque<Notice>()
    private var bytes = 0L
    private val filled = Channel<Unit>(Channel.CONFLATED)

    @Synchronized
    fun add(json: ByteArray, vital: Boolean) {
        bytes += json.size
        while (bytes > mostBytes) {
            val oldest = waiting.indexOfFirst { !it.vital }
            if (oldest < 0) break
            bytes -= waiting.removeAt(oldest).json.size
        }
        waiting += Notice(json, vital)
        filled.trySend(Unit)
    }

    /** Gives each notice to [consume], until the queue is closed and empty. */
    suspend fun drain(consume: suspend (ByteArray) -> Unit) {
        while (filled.receiveCatching().isSuccess) generateSequence(::take).forEach { consume(it) }
    }

    fun close() {
        filled.close()
    }

    @Synchronized
    private fun take(): ByteArray? = waiting.removeFirstOrNull()?.json?.also { bytes -= it.size }
}
