package codexsurface

/** Values that one reader takes in turn. Asking for the next says that it has dealt with the last. */
internal interface Feed<out T : Any> : AutoCloseable {
    /** The next value, or null at the end. */
    suspend fun next(): T?

    /** Waits until the reader has dealt with every event published so far, or has closed the feed. */
    suspend fun caughtUp()
}

internal suspend inline fun <T : Any> Feed<T>.drain(consume: (T) -> Unit) {
    use { while (true) consume(next() ?: return) }
}
