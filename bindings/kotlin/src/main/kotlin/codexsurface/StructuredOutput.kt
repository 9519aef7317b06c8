package codexsurface

import kotlinx.serialization.DeserializationStrategy
import kotlinx.serialization.descriptors.PrimitiveKind
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.descriptors.SerialKind
import kotlinx.serialization.descriptors.StructureKind
import kotlinx.serialization.descriptors.elementDescriptors
import kotlinx.serialization.descriptors.elementNames
import kotlinx.serialization.descriptors.nonNullOriginal
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.serializer

/**
 * The answer as a [T]. It fails with [ErrorCode.INTERRUPTED] if the turn was interrupted before it gave one, and with
 * [ErrorCode.INVALID_OUTPUT] if there is none for another reason or it does not fit.
 */
public inline fun <reified T> RunResult.outputAs(): T = outputAs(serializer<T>())

/** The answer, read by [deserializer]. */
public fun <T> RunResult.outputAs(deserializer: DeserializationStrategy<T>): T {
    fun fail(code: ErrorCode, message: String, cause: Throwable? = null): Nothing =
        throw CodexException(code, message, cause = cause, turnId = turnId)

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
 * structured output needs: every property is required and no other is allowed. Maps, polymorphic types and recursive
 * types fail with [ErrorCode.INVALID_ARGUMENT].
 */
public inline fun <reified T> jsonSchema(): JsonObject = jsonSchema(serializer<T>().descriptor)

/** The JSON Schema of the type that [descriptor] describes. */
public fun jsonSchema(descriptor: SerialDescriptor): JsonObject = schemaOf(descriptor, emptyList())

private fun schemaOf(type: SerialDescriptor, parents: List<SerialDescriptor>): JsonObject {
    fun inner(type: SerialDescriptor, parent: SerialDescriptor) = schemaOf(type, parents + parent)

    fun refuse(reason: String): Nothing =
        throw CodexException(ErrorCode.INVALID_ARGUMENT, "write the schema by hand: ${type.serialName} is $reason")

    if (type.isNullable) {
        return JsonObject(mapOf("anyOf" to JsonArray(listOf(schemaOf(type.nonNullOriginal, parents), typed("null")))))
    }
    if (type in parents) refuse("recursive")
    if (type.isInline) return inner(type.getElementDescriptor(0), type)
    val names = JsonArray(type.elementNames.map(::JsonPrimitive))
    return when (type.kind) {
        PrimitiveKind.BOOLEAN -> typed("boolean")

        PrimitiveKind.STRING, PrimitiveKind.CHAR -> typed("string")

        PrimitiveKind.FLOAT, PrimitiveKind.DOUBLE -> typed("number")

        is PrimitiveKind -> typed("integer")

        SerialKind.ENUM -> typed("string", "enum" to names)

        StructureKind.LIST -> typed("array", "items" to inner(type.getElementDescriptor(0), type))

        StructureKind.CLASS, StructureKind.OBJECT -> typed(
            "object",
            "properties" to JsonObject(type.elementNames.zip(type.elementDescriptors.map { inner(it, type) }).toMap()),
            "required" to names,
            "additionalProperties" to JsonPrimitive(false),
        )

        else -> refuse("a map or a polymorphic type")
    }
}

private fun typed(type: String, vararg rest: Pair<String, JsonElement>) =
    JsonObject(mapOf("type" to JsonPrimitive(type), *rest))
