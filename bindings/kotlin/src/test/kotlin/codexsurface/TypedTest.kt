package codexsurface

import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

class TypedTest {
    @Serializable
    data class Review(@Description("How sure you are") val score: Int = 5, val findings: List<Finding>)

    @Serializable
    sealed interface Finding

    @Serializable
    @SerialName("bug")
    data class Bug(val line: Int) : Finding

    @Serializable
    @SerialName("nested")
    data class Nested(val review: Review) : Finding

    @Serializable
    class Counts(val byName: Map<String, Int>)

    private val rate = Tool.typed("rate", "Rates") { review: Review, _ -> "got ${review.score}" }

    @Test
    fun `one class gives the schema, the check and the type`() = onCodex({ tool(rate) }) { lab, _, conversation ->
        val inner = """{"score":null,"findings":[{"type":"bug","line":3}]}"""
        val answer = """{"score":1,"findings":[{"type":"nested","review":$inner}]}"""
        val result = conversation.runTyped<Review>("scenario:json:$answer")
        assertEquals(Review(1, listOf(Nested(Review(5, listOf(Bug(3)))))), result.output)
        assertContains(lab.modelRequests(), """"required":["score","findings"]""")
        assertContains(lab.modelRequests(), "How sure you are")

        val unfit = assertCode(ErrorCode.INVALID_OUTPUT) { conversation.runTyped<Review>("scenario:json") }
        assertEquals("""{"answer":42}""", unfit.text)
        val refused = assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.runTyped<Counts>("hi") }
        assertContains(refused.message, "output.byName is a dictionary or map")

        assertEquals("got 5", conversation.run("scenario:tool:rate:$inner").text)
        val told = conversation.run("scenario:tool:rate:{}").text
        assertContains(told, "invalid arguments: Field 'findings' is required")
    }
}
