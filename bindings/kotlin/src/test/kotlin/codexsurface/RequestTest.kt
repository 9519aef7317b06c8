package codexsurface

import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.flow.filterIsInstance
import kotlinx.coroutines.yield
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.decodeFromJsonElement
import java.io.File
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertIs
import kotlin.test.assertSame
import kotlin.test.assertTrue

class RequestTest {
    private val errors = mailbox<Throwable>()

    private fun colour(name: String) = ClientRequestAnswer(mapOf("colour" to QuestionAnswer(listOf(name))))

    private fun RunResult.tool() = messages.flatMap { it.parts }.filterIsInstance<ToolPart>().single()

    @Test
    fun `run approves only what a handler approves`() =
        onCodex({ onListenerError { errors.trySend(it) } }) { lab, _, conversation ->
            val made = File(lab.place.workspace, "approved.txt")
            conversation.run("scenario:approval")
            conversation.run("scenario:approval", onApproval = { error("no way") })
            assertEquals("no way", errors.receive().message)
            assertFalse(made.exists())

            val caller = Thread.currentThread()
            conversation.run("scenario:approval", onApproval = { approval ->
                assertSame(caller, Thread.currentThread())
                assertEquals("touch approved.txt", approval.bareCommand)
                ApprovalAnswer(ApprovalDecision.APPROVE)
            })
            assertTrue(made.exists())
        }

    @Test
    fun `a question is answered by a handler or from a stream, once`() = onCodex { lab, _, conversation ->
        conversation.run("scenario:question", onClientRequest = { request ->
            assertEquals("Which colour?", assertIs<AskUserRequest>(request).payload.request.questions.single().question)
            colour("Teal")
        })
        conversation.stream("scenario:question").filterIsInstance<ClientRequestRequestedEvent>().collect {
            val response = ClientRequestResponse(it.payload.request.id, colour("Ochre"))
            conversation.respondToClientRequest(response)
            assertCode(ErrorCode.NOT_FOUND) { conversation.respondToClientRequest(response) }
        }
        assertContains(lab.modelRequests(), "Teal")
        assertContains(lab.modelRequests(), "Ochre")
    }

    @Serializable
    class Lookup(val key: String)

    @Serializable
    class Found(val key: String, val values: List<Int>)

    @Test
    fun `a tool's own class reaches the model as JSON text`() {
        val tools: CodexHost.() -> Unit = { jsonTool("find", "Finds", jsonSchema<Unit>()) { Found("a", listOf(1, 2)) } }
        onCodex(tools) { _, _, conversation ->
            assertContains(conversation.run("scenario:tool:find").text, """{"key":"a","values":[1,2]}""")
        }
    }

    @Test
    fun `host tools may block, suspend, call actions and throw`() {
        val handle = CompletableDeferred<Conversation>()
        val broken = IllegalStateException("out of order")
        val tools: CodexHost.() -> Unit = {
            tool("lookup", "Finds a value", jsonSchema<Lookup>()) { call ->
                "${CodexJson.decodeFromJsonElement<Lookup>(call.arguments).key} is forty-two"
            }
            tool(ToolDefinition("retitle", "Renames", jsonSchema<Unit>())) {
                yield()
                handle.await().rename("Named by a tool")
                ToolResult(listOf(ToolText("renamed, with regret")), success = false)
            }
            tool("broken", "Fails", jsonSchema<Unit>()) { throw broken }
            onListenerError { errors.trySend(it) }
        }
        onCodex(tools) { lab, surface, conversation ->
            handle.complete(conversation)
            assertEquals(ToolStatus.COMPLETED, conversation.run("scenario:dynamic-tool").tool().status)
            assertEquals(ToolStatus.FAILED, conversation.run("scenario:tool:retitle").tool().status)
            assertEquals(ToolStatus.FAILED, conversation.run("scenario:tool:broken").tool().status)
            assertSame(broken, errors.receive())
            assertEquals("Named by a tool", surface.readConversationSummary(conversation.id).title)
            val sent = lab.modelRequests()
            listOf("answer is forty-two", "renamed, with regret", "out of order").forEach { assertContains(sent, it) }
        }
    }

    @Test
    fun `configure hooks run in order, and a failure fails the action`() {
        val hooks: CodexHost.() -> Unit = {
            configureConversation { ConversationConfig(developerInstructions = "First for ${it.operation.value}.") }
            configureConversation { null }
            configureConversation { context ->
                check(context.extensionContext != JsonPrimitive("refuse")) { "not this one" }
                ConversationConfig(developerInstructions = "Last.")
            }
        }
        onCodex(hooks) { lab, surface, conversation ->
            conversation.run("hello")
            assertContains(lab.modelRequests(), """First for start.\n\nLast.""")
            val refused = assertCode(ErrorCode.CALLBACK_FAILED) {
                surface.startConversation(CreateOptions(extensionContext = JsonPrimitive("refuse")))
            }
            assertContains(refused.message, "not this one")
        }
    }

    @Test
    fun `a configure hook that waits for its own conversation is refused`() = test {
        lateinit var own: Conversation
        var refusals = 0
        val hooks: CodexHost.() -> Unit = {
            configureConversation {
                assertCode(ErrorCode.INVALID_STATE) { own.startStream("never") }
                refusals++
                null
            }
            blockingConfigureConversation {
                assertCode(ErrorCode.INVALID_STATE) {
                    runCatching { own.readHistoryAsync().join() }.onFailure { throw it.cause ?: it }
                }
                refusals++
                null
            }
        }
        CodexSurface(fakeOptions(), hooks).use { surface ->
            own = surface.conversation("history-1")
            assertEquals("OK." to 2, own.run("hello").text to refusals)
        }
    }
}
