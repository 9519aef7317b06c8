package codexsurface

import codexsurface.internal.ffi.nativeCallStatic
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.runBlocking
import kotlinx.serialization.json.encodeToJsonElement
import java.util.concurrent.CompletableFuture
import java.util.function.Consumer

/**
 * Drives one `codex app-server`. Creating it checks [options] and starts no server; the first action that needs one
 * connects. Any thread may use it. Close it when done, most simply with `use`.
 *
 * @param host adds tools, hooks and error listeners.
 */
public class CodexSurface(options: SurfaceOptions = SurfaceOptions(), host: CodexHost.() -> Unit = {}) :
    SurfaceActions(),
    AutoCloseable {
    override val link: Link = Link(options, CodexHost().apply(host))
    override val target: String? get() = null

    /** The handle of a conversation. It loads nothing until an action needs to. */
    public fun conversation(id: String): Conversation =
        Conversation(link, CodexJson.decodeFromString(link.callSync("check_id", id)))

    /**
     * The surface's own state, kept current until [scope] is cancelled or the surface closes. Rows that a step leaves
     * untouched keep their identity. With [maxFrameRate], it changes at most that many times a second.
     *
     * @see caughtUp
     */
    public fun surfaceState(scope: CoroutineScope, maxFrameRate: Int? = null): StateFlow<SurfaceState> =
        follow(scope, maxFrameRate) { SurfaceState(it) }

    /** Starts a conversation with [tools] that only it and its forks have. One replaces a tool of its name. */
    public suspend fun startConversation(options: CreateOptions? = null, tools: List<Tool>): Conversation {
        val toolset = "toolset" to link.callbacks.addToolset(tools)
        val id = call("start_conversation", "options" to CodexJson.encodeToJsonElement(options), toolset)
        return Conversation(link, CodexJson.decodeFromString(id))
    }

    /** Starts that [startConversation] for Java. */
    public fun startConversationAsync(options: CreateOptions?, tools: List<Tool>): CompletableFuture<Conversation> =
        future { startConversation(options, tools) }

    /** Drops a conversation's loaded state from memory. It stays on the server and in the list. */
    public fun forgetConversation(id: String) {
        link.callSync("forget_conversation", id)
    }

    /**
     * Stops the server, fails the calls in flight, lets listeners finish for up to 5 seconds and ends the surface's
     * threads. It can be repeated, and goes on if its caller is cancelled.
     */
    public suspend fun shutdown(): Unit = link.close()

    /** Blocks until [shutdown] is done. */
    override fun close(): Unit = runBlocking { shutdown() }

    /** What needs no surface. */
    public companion object {
        /** The constructor for Java. */
        @JvmStatic
        @JvmOverloads
        public fun create(options: SurfaceOptions, host: Consumer<CodexHost>? = null): CodexSurface =
            CodexSurface(options) { host?.accept(this) }

        /** The version of this library. */
        public val version: String get() = callStatic("version", "{}")

        /** The `codex` that [transport] would run. It may wait for a login shell to print its `PATH`. */
        public fun findCodex(transport: StdioTransport = StdioTransport()): String =
            callStatic("find_codex", CodexJson.encodeToString(mapOf("transport" to transport)))

        private fun callStatic(name: String, arguments: String): String =
            CodexJson.decodeFromString(native { nativeCallStatic(name, arguments) })
    }
}
