package codexsurface

import codexsurface.internal.ffi.NativeReplica
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.put

/**
 * A surface's own state, kept from a snapshot and all its later events, whole or compact. It holds no transcript, needs
 * no surface or server, and any thread may use it.
 */
public class SurfaceReplica(snapshot: Snapshot) : AutoCloseable {
    private val core = native { NativeReplica.ofSurface(CodexJson.encodeToString(snapshot)) }
    private val neededTypes = CodexJson.decodeFromString<Set<String>>(core.neededTypes())
    private var closed = false

    @Volatile
    private var latest = CodexJson.decodeFromString<Snapshot>(core.snapshot())
    private val current = MutableStateFlow(SurfaceState(latest))

    /** The current state. Rows that an event leaves untouched keep their identity. */
    public val state: StateFlow<SurfaceState> = current.asStateFlow()

    /** The same with its position, to save or to subscribe from. It follows no conversation's fields. */
    public fun getSnapshot(): Snapshot = latest

    /**
     * Applies the next event and returns what changed. An event that the snapshot includes changes nothing; one that
     * follows a missed event fails with [ErrorCode.SEQUENCE_GAP].
     */
    public fun apply(event: CodexEvent): List<Change> = applyAll(listOf(event))

    /** Applies all of [events] or none, and returns what changed. */
    @Synchronized
    public fun applyAll(events: List<CodexEvent>): List<Change> {
        checkOpen()
        val report = core.applyJson(CodexJson.encodeToString(events.map(::trimmed)))
        val applied = CodexJson.decodeFromString<Reducer.Applied>(report)
        show(applied.changes.fold(latest, Snapshot::after).copy(seq = applied.seq, streamId = applied.streamId))
        return applied.changes
    }

    /** Starts again from a snapshot of this or another surface. */
    @Synchronized
    public fun replace(snapshot: Snapshot) {
        checkOpen()
        native { core.replace(CodexJson.encodeToString(snapshot)) }
        show(CodexJson.decodeFromString(core.snapshot()))
    }

    /** Frees the reducer's memory without waiting for garbage collection. The last state stays readable. */
    @Synchronized
    override fun close() {
        closed = true
        core.close()
    }

    private fun show(snapshot: Snapshot) {
        latest = snapshot
        current.value = SurfaceState(snapshot)
    }

    /** Most events only move the position, and their content may be large. */
    private fun trimmed(event: CodexEvent): JsonElement {
        if (event.type in neededTypes) return CodexJson.encodeToJsonElement(event)
        return buildJsonObject {
            put("seq", event.seq)
            put("occurredAt", CodexJson.encodeToJsonElement(InstantSerializer, event.occurredAt))
            put("origin", event.origin.value)
            put("type", "")
        }
    }

    private fun checkOpen() {
        if (closed) throw CodexException(ErrorCode.CLOSED, "the replica is closed")
    }
}
