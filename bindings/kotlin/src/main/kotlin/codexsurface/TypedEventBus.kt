package codexsurface

import java.util.concurrent.CopyOnWriteArrayList
import kotlin.reflect.KClass

/**
 * A synchronous bus for an application's own events, which are the subtypes of [E]. A listener of a type also gets its
 * subtypes. Any thread may use it.
 */
public class TypedEventBus<E : Any> {
    private class Entry<T : Any>(val type: KClass<T>, val listener: (T) -> Unit, val once: Boolean) {
        fun call(event: Any) = listener(type.javaObjectType.cast(event))
    }

    private val entries = CopyOnWriteArrayList<Entry<*>>()

    /** Calls [listener] with every later event of type [T]. */
    public inline fun <reified T : E> on(noinline listener: (T) -> Unit): Subscription = on(T::class, listener)

    /** Calls [listener] with every later event of [type]. */
    public fun <T : E> on(type: KClass<T>, listener: (T) -> Unit): Subscription = add(Entry(type, listener, false))

    /** Calls [listener] with the next event of type [T]. It is removed before it runs. */
    public inline fun <reified T : E> once(noinline listener: (T) -> Unit): Subscription = once(T::class, listener)

    /** Calls [listener] with the next event of [type]. It is removed before it runs. */
    public fun <T : E> once(type: KClass<T>, listener: (T) -> Unit): Subscription = add(Entry(type, listener, true))

    /** Removes [listener], whether [on] or [once] added it. */
    public fun <T : E> off(type: KClass<T>, listener: (T) -> Unit) {
        entries.removeIf { it.type == type && it.listener == listener }
    }

    /**
     * Calls the listeners that are present now, in the order they were added. If any throws, the rest still run and
     * the first error is rethrown.
     */
    public fun emit(event: E) {
        val errors = entries.filter { it.type.isInstance(event) && (!it.once || entries.remove(it)) }
            .mapNotNull { runCatching { it.call(event) }.exceptionOrNull() }
        throw errors.reduceOrNull { first, later -> first.apply { addSuppressed(later) } } ?: return
    }

    /** Removes the listeners that were added for [type], or all of them. */
    public fun clear(type: KClass<out E>? = null) {
        entries.removeIf { type == null || it.type == type }
    }

    /** How many listeners were added for [type]. */
    public fun listenerCount(type: KClass<out E>): Int = entries.count { it.type == type }

    private fun add(entry: Entry<*>): Subscription {
        entries += entry
        return Subscription { entries -= entry }
    }
}
