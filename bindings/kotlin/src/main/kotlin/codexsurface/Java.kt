package codexsurface

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.future.future
import kotlinx.coroutines.runInterruptible
import java.time.Duration
import java.util.concurrent.CompletableFuture
import java.util.function.Function

/**
 * Starts [action] on the caller's thread, so that calls reach the server in the order made. The scope is not the
 * surface's, since closing must fail a future with `CLOSED` and not cancel it.
 */
internal fun <T> future(action: suspend () -> T): CompletableFuture<T> =
    CoroutineScope(Dispatchers.IO).future(start = CoroutineStart.UNDISPATCHED) { action() }

internal fun voidFuture(action: suspend () -> Unit): CompletableFuture<Void?> = future { action().let { null } }

/** Java code cannot suspend, so cancelling it interrupts its thread. */
internal fun <T, R> Function<T, R>.interruptible(): suspend (T) -> R = { runInterruptible { apply(it) } }

/** Rounded up, so that a short time-out does not become none. */
internal fun Duration.wholeMillis(): Long = try {
    plusNanos(999_999).toMillis()
} catch (_: ArithmeticException) {
    if (isNegative) Long.MIN_VALUE else Long.MAX_VALUE
}
