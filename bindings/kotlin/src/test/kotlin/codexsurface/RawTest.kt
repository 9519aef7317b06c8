package codexsurface

import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.jsonPrimitive
import kotlinx.serialization.json.put
import kotlinx.serialization.json.putJsonObject
import java.util.concurrent.atomic.AtomicInteger
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertIs

class RawTest {
    private val demo = listOf(McpServer("demo", McpStdio(kit, args = listOf("mcp"))))

    private fun JsonElement.text(key: String) = jsonObject.getValue(key).jsonPrimitive.content

    private fun RunResult.toolOutput() =
        messages.flatMap { it.parts }.filterIsInstance<ToolPart>().single().body.orEmpty()

    @Test
    fun `a listener hears its methods and its conversation`() = onCodex { _, surface, conversation ->
        val all = Log<ServerNotification> { surface.onNotification(listener = it) }
        val own = Log<ServerNotification> { conversation.onNotification(listOf("item/agentMessage/delta"), it) }
        val other = surface.startConversation()
        other.run("hello")
        conversation.run("scenario:stream:3", TurnOptions(extraParams = buildJsonObject { put("turnTrigger", "test") }))

        assertEquals(listOf("0 ", "1 ", "2 "), own.all().map { it.params.text("delta") })
        val ended = all.all().filter { it.method == "turn/completed" }
        assertEquals(listOf(other.id, conversation.id), ended.map { it.params.text("threadId") })
    }

    @Test
    fun `a handler answers a request, and its exception refuses one`() {
        val errors = mailbox<Throwable>()
        val calls = AtomicInteger()
        val host: CodexHost.() -> Unit = {
            onListenerError { errors.trySend(it) }
            serverRequest("mcpServer/elicitation/request") { params ->
                check(calls.incrementAndGet() == 1) { "no way" }
                buildJsonObject {
                    put("action", "accept")
                    putJsonObject("content") { put("text", params.text("message")) }
                }
            }
        }
        onCodex(host) { _, surface, _ ->
            val conversation = surface.startConversation(CreateOptions(mcpServers = demo))
            assertContains(conversation.run("scenario:mcp:ask").toolOutput(), "Say more.")
            assertContains(conversation.run("scenario:mcp:ask").toolOutput(), "decline")
            assertEquals("no way", errors.receive().message)
        }
    }

    @Test
    fun `the handlers of run fill in a form and stop a turn`() = test {
        Lab().use { lab ->
            CodexSurface(lab.options.copy(mcpServers = demo, mcpElicitation = true)).use { surface ->
                val conversation = surface.startConversation()
                val filled = conversation.run("scenario:mcp:ask", onClientRequest = { request ->
                    val content = buildJsonObject { put("text", assertIs<ElicitationRequest>(request).payload.message) }
                    ClientRequestAnswer(action = ElicitationAction.ACCEPT, content = content)
                })
                assertContains(filled.toolOutput(), "Say more.")
                assertEquals(listOf(McpServerState.READY), conversation.listMcpServers().map { it.state })

                val stop = ApprovalAnswer(ApprovalDecision.DENY, options = ApprovalOptions(stopTurn = true))
                val stopped = conversation.run("scenario:approval", onApproval = { stop })
                assertEquals(TurnStatus.INTERRUPTED, stopped.status)

                surface.writeConfig("model_verbosity", JsonPrimitive("high"))
                assertEquals(JsonPrimitive("high"), surface.readConfig().config["model_verbosity"])
            }
        }
    }
}
