package codexsurface

/** Values that one reader takes in turn. Asking for the next says that it has dealt with the last. */
internal interface Feed<out T : Any> {
    /** The port's id of the cursor that it reads. */
    val cursorId: ULong

    /** The next value, or null at the end. */
    suspend fun next(): T?

    /** Waits until the reader has dealt with every event published so far, or the feed is cancelled. */
    suspend fun caughtUp()

    /** Asks for no more values. The reader may still be at work. */
    fun cancel()

    /** Cancels the feed, and says that its reader is done. */
    fun finish()
}

internal suspend inline fun <T : Any> Feed<T>.drain(consume: (T) -> Unit) {
    try {
        while (true) consume(next() ?: return)
    } finally {
        finish()
    }
}
