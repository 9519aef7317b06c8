package codexsurface

import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.add
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.put
import kotlinx.serialization.json.putJsonArray
import kotlinx.serialization.serializer
import java.lang.System.Logger.Level
import java.util.function.Function

/**
 * The code that a host lends to a [CodexSurface]. All of it runs on the surface's threads, and may block. A tool's
 * coroutine is cancelled when its turn ends or is interrupted.
 */
public class CodexHost internal constructor() {
    internal val tools = mutableListOf<Tool>()
    internal val configurers = mutableListOf<suspend (ConfigureContext) -> ConversationConfig?>()
    internal val serverRequests = mutableListOf<Pair<String, suspend (JsonElement) -> JsonElement>>()
    internal val hooks = mutableListOf<Pair<String, suspend (JsonElement) -> HookAnswer?>>()
    internal var onListenerError: ((Throwable) -> Unit)? = null
    internal var onUnknownNotification: ((UnknownNotification) -> Unit)? = null
    internal var onStderr: ((String) -> Unit)? = null
    internal var onExit: ((ServerExit) -> Unit)? = null

    /** Offers the model a tool that returns text. If it throws, the model is told the message. */
    public fun tool(
        name: String,
        description: String,
        inputSchema: JsonElement,
        execute: suspend (ToolCall) -> String,
    ) {
        tool(ToolDefinition(name, description, inputSchema)) { ToolResult(listOf(ToolText(execute(it)))) }
    }

    /** [tool] for Java. It may block, and its thread is interrupted when its turn ends. */
    public fun blockingTool(
        name: String,
        description: String,
        inputSchema: JsonElement,
        execute: Function<ToolCall, String>,
    ): Unit = tool(name, description, inputSchema, execute.interruptible())

    /** Offers the model a tool that returns any serializable value, which the model gets as JSON text. */
    public inline fun <reified T> jsonTool(
        name: String,
        description: String,
        inputSchema: JsonElement,
        crossinline execute: suspend (ToolCall) -> T,
    ) {
        val serializer = serializer<T>()
        tool(name, description, inputSchema) { CodexJson.encodeToString(serializer, execute(it)) }
    }

    /** Offers the model a tool whose result may hold images or report a failure. */
    public fun tool(definition: ToolDefinition, execute: suspend (ToolCall) -> ToolResult) {
        tool(Tool(definition, execute))
    }

    /** Offers the model a tool in every conversation, such as one that [Tool.typed] made. */
    public fun tool(tool: Tool) {
        tools += tool
    }

    /**
     * Sees each command, patch and tool call before it runs, and may block it. Here and in the other three hooks, null
     * lets the agent go on, and an exception or a time-out blocks.
     */
    public fun beforeTool(hook: suspend (HookedTool) -> HookAnswer?): Unit = addHook("beforeTool", hook)

    /** [beforeTool] for Java. It may block, and its thread is interrupted when its answer is no longer wanted. */
    public fun blockingBeforeTool(hook: Function<HookedTool, HookAnswer?>): Unit = beforeTool(hook.interruptible())

    /** Sees each call's result before the model does. Blocking shows the model the reason in its place. */
    public fun afterTool(hook: suspend (HookedTool) -> HookAnswer?): Unit = addHook("afterTool", hook)

    /** [afterTool] for Java. It may block, and its thread is interrupted when its answer is no longer wanted. */
    public fun blockingAfterTool(hook: Function<HookedTool, HookAnswer?>): Unit = afterTool(hook.interruptible())

    /** Sees each prompt before the model does, and may add context. Blocking fails the turn. */
    public fun beforePrompt(hook: suspend (HookedPrompt) -> HookAnswer?): Unit = addHook("beforePrompt", hook)

    /** [beforePrompt] for Java. It may block, and its thread is interrupted when its answer is no longer wanted. */
    public fun blockingBeforePrompt(hook: Function<HookedPrompt, HookAnswer?>): Unit =
        beforePrompt(hook.interruptible())

    /** Runs when the agent wants to end its turn. Blocking sends it back to work, with the reason as its prompt. */
    public fun beforeStop(hook: suspend (HookedStop) -> HookAnswer?): Unit = addHook("beforeStop", hook)

    /** [beforeStop] for Java. It may block, and its thread is interrupted when its answer is no longer wanted. */
    public fun blockingBeforeStop(hook: Function<HookedStop, HookAnswer?>): Unit = beforeStop(hook.interruptible())

    private inline fun <reified Asked> addHook(name: String, noinline hook: suspend (Asked) -> HookAnswer?) {
        val asked = serializer<Asked>()
        val run: suspend (JsonElement) -> HookAnswer? = { hook(CodexJson.decodeFromJsonElement(asked, it)) }
        hooks += name to run
    }

    /** Adds to a conversation before it is created, forked or loaded. Several run in the order they were added. */
    public fun configureConversation(configure: suspend (ConfigureContext) -> ConversationConfig?) {
        configurers += configure
    }

    /** [configureConversation] for Java. It may block. */
    public fun blockingConfigureConversation(configure: Function<ConfigureContext, ConversationConfig?>): Unit =
        configureConversation(configure.interruptible())

    /**
     * Answers the server's requests of a [method] that the surface does not serve. The [handler] takes the parameters
     * and gives the result, both untouched; if it throws, the request is refused. It is cancelled when the request is
     * withdrawn, its turn ends or the link is lost.
     */
    public fun serverRequest(method: String, handler: suspend (JsonElement) -> JsonElement) {
        serverRequests += method to handler
    }

    /** [serverRequest] for Java. It may block, and its thread is interrupted when its answer is no longer wanted. */
    public fun blockingServerRequest(method: String, handler: Function<JsonElement, JsonElement>): Unit =
        serverRequest(method, handler.interruptible())

    /** Receives whatever a listener, a tool or a handler of `run` throws. By default it is logged as a warning. */
    public fun onListenerError(listener: (Throwable) -> Unit) {
        onListenerError = listener
    }

    /** Receives the server's notifications that this release does not know. */
    public fun onUnknownNotification(listener: (UnknownNotification) -> Unit) {
        onUnknownNotification = listener
    }

    /** Receives what the child process writes to stderr. A listener that falls far behind misses some. */
    public fun onStderr(listener: (String) -> Unit) {
        onStderr = listener
    }

    /** Is told when the child process ends. */
    public fun onExit(listener: (ServerExit) -> Unit) {
        onExit = listener
    }

    internal fun describe(): JsonObject = buildJsonObject {
        tools.describe().forEach { (key, value) -> put(key, value) }
        put("hooks", CodexJson.encodeToJsonElement(hooks.map { it.first }))
        put("configurers", configurers.size)
        put("serverRequests", CodexJson.encodeToJsonElement(serverRequests.map { it.first }))
        putJsonArray("notices") {
            if (onUnknownNotification != null) add("unknownNotification")
            if (onStderr != null) add("stderr")
            if (onExit != null) add("exit")
        }
        if (logger.isLoggable(Level.DEBUG)) put("logLevel", if (logger.isLoggable(Level.TRACE)) "debug" else "info")
    }
}
