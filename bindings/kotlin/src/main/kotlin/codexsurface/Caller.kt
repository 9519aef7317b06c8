package codexsurface

import kotlinx.coroutines.asContextElement
import kotlin.coroutines.CoroutineContext

/** A listener or hook that a surface calls. It cannot wait for itself, so closing and catching up ask who is calling. */
internal class Caller(val workers: Workers, val cursorId: () -> ULong) {
    /** Makes this the [current] one in a coroutine, on its threads and in the coroutines that it starts. */
    val context: CoroutineContext get() = local.asContextElement(this)

    companion object {
        private val local = ThreadLocal<Caller?>()

        val current: Caller? get() = local.get()
    }
}
