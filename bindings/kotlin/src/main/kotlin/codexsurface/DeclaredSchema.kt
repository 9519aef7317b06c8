@file:OptIn(ExperimentalSerializationApi::class)

package codexsurface

import kotlinx.serialization.ExperimentalSerializationApi
import kotlinx.serialization.SerialInfo
import kotlinx.serialization.descriptors.PolymorphicKind
import kotlinx.serialization.descriptors.PrimitiveKind
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.descriptors.SerialKind
import kotlinx.serialization.descriptors.StructureKind
import kotlinx.serialization.descriptors.elementDescriptors
import kotlinx.serialization.descriptors.elementNames
import kotlinx.serialization.descriptors.nonNullOriginal
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonClassDiscriminator
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive

/** Tells the model what a class or property of a tool's arguments, or of an answer, means. */
@SerialInfo
@Target(AnnotationTarget.CLASS, AnnotationTarget.PROPERTY)
public annotation class Description(
    /** What the model reads. */
    val text: String,
)

/** The JSON Schema of a serializable type as it was declared. The core gives it the strict form where that is due. */
internal fun declaredSchema(type: SerialDescriptor): JsonObject = SchemaWriter().document(type)

private class SchemaWriter {
    private val open = mutableListOf<SerialDescriptor>()

    /** The classes that hold themselves. Each has a definition, which is named by its place here. */
    private val recursive = mutableListOf<SerialDescriptor>()

    fun document(root: SerialDescriptor): JsonObject {
        val schema = schemaOf(root)
        val definitions = mutableMapOf<String, JsonElement>()
        while (definitions.size < recursive.size) {
            definitions["type${definitions.size}"] = schemaOf(recursive[definitions.size])
        }
        return if (definitions.isEmpty()) schema else JsonObject(schema + ("\$defs" to JsonObject(definitions)))
    }

    private fun schemaOf(type: SerialDescriptor): JsonObject {
        if (type.isNullable) return anyOf(listOf(schemaOf(type.nonNullOriginal), typed("null")))
        if (type in open) {
            if (type !in recursive) recursive += type
            return JsonObject(mapOf("\$ref" to JsonPrimitive("#/\$defs/type${recursive.indexOf(type)}")))
        }
        open += type
        return described(contentOf(type), type.annotations).also { open.removeAt(open.lastIndex) }
    }

    private fun contentOf(type: SerialDescriptor): JsonObject = when {
        type.isInline -> schemaOf(type.getElementDescriptor(0))
        type.kind == PrimitiveKind.BOOLEAN -> typed("boolean")
        type.kind == PrimitiveKind.FLOAT || type.kind == PrimitiveKind.DOUBLE -> typed("number")
        type.serialName in ANY_JSON -> JsonObject(emptyMap())
        type.kind == PrimitiveKind.STRING || type.kind == PrimitiveKind.CHAR -> typed("string")
        type.kind is PrimitiveKind -> typed("integer")
        type.kind == SerialKind.ENUM -> typed("string", "enum" to texts(type.elementNames))
        type.kind == StructureKind.LIST -> typed("array", "items" to schemaOf(type.getElementDescriptor(0)))
        type.kind == StructureKind.MAP -> mapOfValues(type.getElementDescriptor(1))
        type.kind is StructureKind -> record(type, emptyMap())
        type.kind == PolymorphicKind.SEALED -> subclasses(type)
        else -> JsonObject(emptyMap())
    }

    private fun mapOfValues(values: SerialDescriptor) = typed("object", "additionalProperties" to schemaOf(values))

    private fun subclasses(type: SerialDescriptor): JsonObject {
        val key = type.annotations.filterIsInstance<JsonClassDiscriminator>().firstOrNull()?.discriminator ?: "type"
        val members = type.getElementDescriptor(1).elementDescriptors.map { member ->
            val tag = typed("string", "enum" to texts(listOf(member.serialName)))
            described(record(member, mapOf(key to tag)), member.annotations)
        }
        return anyOf(members)
    }

    private fun record(type: SerialDescriptor, tag: Map<String, JsonObject>): JsonObject {
        val indices = 0..<type.elementsCount
        val fields = indices.associate {
            val schema = schemaOf(type.getElementDescriptor(it))
            type.getElementName(it) to described(schema, type.getElementAnnotations(it))
        }
        val required = tag.keys + indices.filterNot(type::isElementOptional).map(type::getElementName)
        return typed("object", "properties" to JsonObject(tag + fields), "required" to texts(required))
    }
}

private val ANY_JSON = setOf("kotlinx.serialization.json.JsonElement", "kotlinx.serialization.json.JsonPrimitive")

private fun described(schema: JsonObject, annotations: List<Annotation>): JsonObject {
    val description = annotations.filterIsInstance<Description>().firstOrNull() ?: return schema
    return JsonObject(schema + ("description" to JsonPrimitive(description.text)))
}

private fun texts(values: Iterable<String>) = JsonArray(values.map(::JsonPrimitive))

private fun anyOf(choices: List<JsonObject>) = JsonObject(mapOf("anyOf" to JsonArray(choices)))

private fun typed(type: String, vararg rest: Pair<String, JsonElement>) =
    JsonObject(mapOf("type" to JsonPrimitive(type), *rest))
