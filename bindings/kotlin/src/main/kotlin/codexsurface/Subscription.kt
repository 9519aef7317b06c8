package codexsurface

import kotlinx.coroutines.launch
import java.util.concurrent.CompletableFuture

/** A listener's registration. It lasts until it or its surface is closed, whether or not it is kept. */
public fun interface Subscription : AutoCloseable {
    /** Unsubscribes. It can be repeated, and a call of the listener that has begun runs to its end. */
    override fun close()

    /**
     * Waits until the listener has returned from every event published before this call. It returns at once when the
     * listener itself calls it, and as soon as the subscription is closed.
     */
    public suspend fun caughtUp() {}

    /** Starts [caughtUp] for Java. */
    public fun caughtUpAsync(): CompletableFuture<Void?> = voidFuture { caughtUp() }
}

/** Calls [listener] on the surface's threads with each value that [read] finds in what [feed] gives. */
internal class Listener<Raw : Any, T>(
    workers: Workers,
    private val feed: Feed<Raw>,
    read: (Raw) -> List<T>,
    listener: suspend (T) -> Unit,
) : Subscription {
    @Volatile
    private var subscribed = true
    private val caller = Caller(workers, feed::cursorId)

    init {
        val reader = workers.scope.launch(caller.context) {
            feed.drain { raw -> for (value in read(raw)) if (subscribed) workers.guard { listener(value) } }
        }
        reader.invokeOnCompletion { feed.finish() }
    }

    override fun close() {
        subscribed = false
        feed.cancel()
    }

    override suspend fun caughtUp() {
        if (Caller.current !== caller) feed.caughtUp()
    }
}
