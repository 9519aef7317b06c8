package codexsurface

import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CoroutineExceptionHandler
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.cancel
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.isActive
import java.lang.System.Logger.Level
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit

internal val logger: System.Logger = System.getLogger("codexsurface")

/** The threads that run one surface's host code. The pool grows on demand, so code that blocks delays no other. */
internal class Workers(private val onError: ((Throwable) -> Unit)?) {
    private inner class Worker(task: Runnable) : Thread(task, "codex-surface-worker") {
        val owner = this@Workers
    }

    private val pool = Executors.newCachedThreadPool { Worker(it).apply { isDaemon = true } }
    private val uncaught = CoroutineExceptionHandler { _, error -> report(error) }

    val scope = CoroutineScope(pool.asCoroutineDispatcher() + uncaught + SupervisorJob())

    fun isCurrent(): Boolean = (Thread.currentThread() as? Worker)?.owner === this

    /** Runs a listener and reports whatever it throws, unless its own coroutine was cancelled. */
    suspend inline fun guard(listener: () -> Unit) {
        try {
            listener()
        } catch (error: Throwable) {
            currentCoroutineContext().ensureActive()
            report(error)
        }
    }

    /** Runs a tool or handler, and reports what it throws before passing that on. Being cancelled is no error. */
    suspend inline fun <T> reporting(responder: () -> T): T = try {
        responder()
    } catch (error: Throwable) {
        val stopped = error is CancellationException || error is InterruptedException
        if (!stopped || currentCoroutineContext().isActive) report(error)
        throw error
    }

    fun report(error: Throwable) {
        val unhandled = if (onError == null) error else runCatching { onError(error) }.exceptionOrNull()
        if (unhandled != null) logger.log(Level.WARNING, "A listener, tool or handler failed", unhandled)
    }

    /** Cancels what still runs, and ends the threads. */
    fun close() {
        scope.cancel()
        pool.shutdownNow()
        pool.awaitTermination(1, TimeUnit.SECONDS)
    }
}
