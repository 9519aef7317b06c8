package codexsurface

import kotlinx.serialization.DeserializationStrategy
import kotlinx.serialization.SerializationStrategy
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.serializer
import java.util.function.Function

/** A function that the model may call. If it throws, the model is told the message. */
public class Tool private constructor(
    internal val definition: ToolDefinition,
    internal val isTyped: Boolean,
    internal val execute: suspend (ToolCall) -> ToolResult,
) {
    /** A tool whose schema is written out. It gets the model's arguments unchecked. */
    public constructor(definition: ToolDefinition, execute: suspend (ToolCall) -> ToolResult) :
        this(definition, false, execute)

    /** The other ways to make a tool. */
    public companion object {
        /** The constructor for Java. [execute] may block, and its thread is interrupted when the call is cancelled. */
        @JvmStatic
        public fun blocking(definition: ToolDefinition, execute: Function<ToolCall, ToolResult>): Tool =
            Tool(definition, execute.interruptible())

        /**
         * A tool whose arguments are a serializable [A], which gives their schema too. Arguments that do not fit go
         * back to the model with the cause, and [execute] is not called. It returns text, a [ToolResult], or any
         * serializable value, which the model gets as JSON text.
         */
        public inline fun <reified A, reified R> typed(
            name: String,
            description: String,
            deferLoading: Boolean? = null,
            timeoutMs: Long? = null,
            noinline execute: suspend (A, ToolCall) -> R,
        ): Tool = typed(name, description, serializer<A>(), serializer<R>(), deferLoading, timeoutMs, execute)

        /** The same, with the serializers given. */
        public fun <A, R> typed(
            name: String,
            description: String,
            input: DeserializationStrategy<A>,
            output: SerializationStrategy<R>,
            deferLoading: Boolean? = null,
            timeoutMs: Long? = null,
            execute: suspend (A, ToolCall) -> R,
        ): Tool {
            val schema = declaredSchema(input.descriptor)
            return Tool(ToolDefinition(name, description, schema, deferLoading, timeoutMs), true) { call ->
                val arguments = try {
                    CodexJson.decodeFromString(input, call.arguments.toString())
                } catch (error: IllegalArgumentException) {
                    // The later lines are advice for a programmer, and the input again.
                    val cause = error.message?.lineSequence()?.first()
                    return@Tool ToolResult(listOf(ToolText("invalid arguments: $cause")), success = false)
                }
                when (val value = execute(arguments, call)) {
                    is ToolResult -> value
                    is String -> ToolResult(listOf(ToolText(value)))
                    else -> ToolResult(listOf(ToolText(CodexJson.encodeToString(output, value))))
                }
            }
        }
    }
}

internal fun List<Tool>.describe(): JsonObject = buildJsonObject {
    put("tools", CodexJson.encodeToJsonElement(map { it.definition }))
    put("typedTools", CodexJson.encodeToJsonElement(filter { it.isTyped }.map { it.definition.name }))
}
