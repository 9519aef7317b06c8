package codexsurface

import codexsurface.internal.ffi.nativeCallStatic
import kotlinx.serialization.DeserializationStrategy
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.serializer

/** A finished turn whose answer is a [T]. */
public class TypedResult<out T> internal constructor(
    /** The answer. */
    public val output: T,
    /** The turn, as [Conversation.run] gives it. */
    public val turn: RunResult,
) {
    override fun toString(): String = "TypedResult($output)"
}

internal fun <T> RunResult.typed(output: DeserializationStrategy<T>) = TypedResult(outputAs(output), this)

/**
 * The answer as a [T]. It fails with [ErrorCode.INTERRUPTED] if the turn was interrupted before it gave one, and with
 * [ErrorCode.INVALID_OUTPUT] if there is none for another reason or it does not fit.
 */
public inline fun <reified T> RunResult.outputAs(): T = outputAs(serializer<T>())

/** The answer, read by [deserializer]. */
public fun <T> RunResult.outputAs(deserializer: DeserializationStrategy<T>): T {
    fun fail(code: ErrorCode, message: String, cause: Throwable? = null): Nothing =
        throw CodexException(code, message, null, null, cause, turnId, usage, totalUsage, messages, text)

    val json = output ?: when (status) {
        TurnStatus.INTERRUPTED -> fail(ErrorCode.INTERRUPTED, "the turn was interrupted before it gave its answer")
        else -> fail(ErrorCode.INVALID_OUTPUT, "the turn has no output; give an outputSchema")
    }
    try {
        return CodexJson.decodeFromJsonElement(deserializer, json)
    } catch (error: IllegalArgumentException) {
        val expected = deserializer.descriptor.serialName
        fail(ErrorCode.INVALID_OUTPUT, "the answer is no $expected: ${error.message}", error)
    }
}

/**
 * The JSON Schema of a serializable class, for `outputSchema` or a tool's `inputSchema`. It has the strict form that
 * structured output needs: every property is required and no other is allowed. A type with no such form, such as one
 * that holds a map, fails with [ErrorCode.INVALID_ARGUMENT].
 */
public inline fun <reified T> jsonSchema(): JsonObject = jsonSchema(serializer<T>().descriptor)

/** The JSON Schema of the type that [descriptor] describes. */
public fun jsonSchema(descriptor: SerialDescriptor): JsonObject {
    val arguments = JsonObject(mapOf("schema" to declaredSchema(descriptor)))
    return CodexJson.decodeFromString(native { nativeCallStatic("strict_schema", arguments.toString()) })
}
