package codexsurface

import kotlinx.coroutines.asContextElement
import kotlinx.coroutines.launch

/** A listener's registration. It lasts until it or its surface is closed, whether or not it is kept. */
public fun interface Subscription : AutoCloseable {
    /** Unsubscribes. It can be repeated, and a call of the listener that has begun runs to its end. */
    override fun close()

    /**
     * Waits until the listener has returned from every event published before this call. It returns at once when the
     * listener itself calls it, and as soon as the subscription is closed.
     */
    public suspend fun caughtUp() {}
}

/** The listener that is being called, on its thread and in the coroutines that it starts. */
private val calling = ThreadLocal<Subscription?>()

/** Calls [listener] on the surface's threads with each value that [read] finds in what [feed] gives. */
internal class Listener<Raw : Any, T>(
    workers: Workers,
    private val feed: Feed<Raw>,
    read: (Raw) -> List<T>,
    listener: suspend (T) -> Unit,
) : Subscription {
    @Volatile
    private var subscribed = true

    init {
        val reader = workers.listeners.launch(calling.asContextElement(this)) {
            feed.drain { raw -> for (value in read(raw)) if (subscribed) workers.guard { listener(value) } }
        }
        reader.invokeOnCompletion { feed.close() }
    }

    override fun close() {
        subscribed = false
        feed.close()
    }

    override suspend fun caughtUp() {
        if (calling.get() !== this) feed.caughtUp()
    }
}
