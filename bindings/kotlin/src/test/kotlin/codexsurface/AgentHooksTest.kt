package codexsurface

import kotlinx.serialization.json.JsonPrimitive
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

class AgentHooksTest {
    private val seen = mailbox<Any?>()

    private val hooks: CodexHost.() -> Unit = {
        onListenerError { seen.trySend(it.message) }
        beforePrompt { HookAnswer(context = "The user is Ann.") }
        blockingBeforeTool { call ->
            check(call.command != "echo throws") { "no database" }
            if (call.command == "echo refused") HookAnswer(block = "Not that.") else null
        }
        afterTool { call -> null.also { seen.send(call.output) } }
        beforeStop { stop -> null.also { seen.send(stop.wasSentBack) } }
    }

    @Test
    fun `hooks see the agent work, add to it and block it`() = onCodex(hooks) { lab, _, conversation ->
        conversation.run("scenario:exec:echo hi")
        assertEquals(listOf(JsonPrimitive("hi\n"), false), listOf(seen.receive(), seen.receive()))
        assertContains(lab.modelRequests(), "The user is Ann.")
        assertContains(conversation.run("scenario:exec:echo throws").text, "beforeTool hook failed: no database")
        assertEquals("no database", seen.receive())
        assertContains(conversation.run("scenario:exec:echo refused").text, "Not that")
    }
}
