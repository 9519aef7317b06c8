package codexsurface

import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.ExperimentalForInheritanceCoroutinesApi
import kotlinx.coroutines.flow.StateFlow

/**
 * The state at the start, and after each batch of a `changes` cursor. Later changes build on a batch that could not be
 * read, so it then reports the failure and starts again from a new snapshot.
 */
internal class StateFeed(private val report: (Throwable) -> Unit, private val open: () -> Feed<Batch>) :
    Feed<Snapshot> {
    @Volatile
    private var batches = open()
    private var state: Snapshot? = null
    private var cancelled = false

    override val cursorId: ULong get() = batches.cursorId

    override suspend fun next(): Snapshot? = try {
        read()
    } catch (error: Throwable) {
        if (error is CancellationException || state == null) throw error
        report(error)
        if (reopen()) read() else null
    }

    override suspend fun caughtUp() {
        do {
            val awaited = batches
            awaited.caughtUp()
        } while (awaited !== batches)
    }

    @Synchronized
    override fun cancel() {
        cancelled = true
        batches.cancel()
    }

    override fun finish() = batches.finish()

    private suspend fun read(): Snapshot? {
        val batch = batches.next() ?: return null
        val before = checkNotNull(batch.snapshot ?: state)
        state = batch.changes().fold(before, Snapshot::after).copy(seq = batch.seq ?: before.seq)
        return state
    }

    /** False if this feed has been cancelled. */
    @Synchronized
    private fun reopen(): Boolean {
        if (cancelled) return false
        val failed = batches
        state = null
        batches = open()
        failed.finish()
        return true
    }
}

@OptIn(ExperimentalForInheritanceCoroutinesApi::class)
internal class FedState<T>(state: StateFlow<T>, val feed: Feed<Snapshot>) : StateFlow<T> by state

/**
 * Waits until a flow from [EventSource.state] shows every event published before this call, and returns its value. It
 * also returns once the flow has stopped. Any other flow fails with [ErrorCode.INVALID_ARGUMENT].
 */
public suspend fun StateFlow<Snapshot>.caughtUp(): Snapshot = awaitFeed()

/** The same for a flow from [CodexSurface.surfaceState]. */
@JvmName("surfaceCaughtUp")
public suspend fun StateFlow<SurfaceState>.caughtUp(): SurfaceState = awaitFeed()

private suspend fun <T> StateFlow<T>.awaitFeed(): T {
    if (this !is FedState<T>) {
        throw CodexException(ErrorCode.INVALID_ARGUMENT, "only a flow from `state(scope)` knows when it has caught up")
    }
    feed.caughtUp()
    return value
}
