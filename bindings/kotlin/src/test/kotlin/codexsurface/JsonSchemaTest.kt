package codexsurface

import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

class JsonSchemaTest {
    @Serializable
    class Report(@SerialName("is_done") val done: Boolean, val scores: List<Double>, val order: SortOrder? = null)

    @Serializable
    class Tree(val children: List<Tree>?)

    @Test
    fun `a class becomes a strict schema`() {
        val expected = """{
            "type": "object",
            "properties": {
                "is_done": {"type": "boolean"},
                "scores": {"type": "array", "items": {"type": "number"}},
                "order": {"anyOf": [{"type": "string", "enum": ["asc", "desc"]}, {"type": "null"}]}
            },
            "required": ["is_done", "scores", "order"],
            "additionalProperties": false
        }"""
        assertEquals(CodexJson.parseToJsonElement(expected), jsonSchema<Report>())
    }

    @Test
    fun `a class that holds itself refers to its definition`() {
        val schema = jsonSchema<Tree>()
        assertContains(schema.getValue("properties").toString(), """{"${'$'}ref":"#/${'$'}defs/type0"}""")
        assertContains(schema.getValue("\$defs").toString(), """"required":["children"]""")
    }

    @Test
    fun `what a strict schema cannot say is refused`() {
        assertContains(assertCode(ErrorCode.INVALID_ARGUMENT) { jsonSchema<Map<String, Int>>() }.message, "map")
    }
}
