package codexsurface

import kotlinx.serialization.json.jsonObject
import kotlin.test.Test
import kotlin.test.assertEquals

private const val WITH_HOOK =
    """{"bypass_hook_trust": true, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}"""

class DetailsTest {
    private fun RunResult.tools() = messages[1].parts.filterIsInstance<ToolPart>()

    @Test
    fun `the state and a replica follow streamed reasoning, hooks and typing`() = test {
        Lab().use { lab ->
            CodexSurface(lab.options.copy(streamReasoning = true)).use { surface ->
                val config = CodexJson.parseToJsonElement(WITH_HOOK).jsonObject
                val conversation = surface.startConversation(CreateOptions(config = config, ephemeral = true))
                val state = conversation.state(this)
                val log = Log(conversation::onEvent)
                val replica = ConversationReplica(conversation.getSnapshot())

                val steps = conversation.run("scenario:long:2").tools()
                assertEquals(listOf(0L), steps.mapNotNull { it.command?.exitCode })
                // Codex starts the two calls of one reply in either order.
                val file = steps.flatMap { it.fileChanges.orEmpty() }.single()
                assertEquals(true, file.diff?.endsWith("+step 1\n"))
                val typed = conversation.run("scenario:stdin").tools()
                assertEquals(listOf("you\n"), typed.single().command?.terminalInput)

                val events = log.all().onEach(replica::apply)
                val thoughts = events.filterIsInstance<ReasoningDeltaEvent>().joinToString("") { it.payload.delta }
                assertEquals("**Taking step 0****Taking step 1**", thoughts)
                val hookRuns = events.filterIsInstance<HookCompletedEvent>().map { it.payload.run.status }
                assertEquals(List(2) { HookStatus.COMPLETED }, hookRuns)
                assertEquals(conversation.getSnapshot().messages, replica.getSnapshot().messages)
                assertEquals(conversation.getSnapshot().messages, state.caughtUp().messages)
                assertEquals(emptyList(), surface.listConversationPage().conversations)
            }
        }
    }

    @Test
    fun `a background command is ended, and the list is paged`() = onCodex { _, surface, first ->
        first.run("""scenario:tool:exec_command:{"cmd":"sleep 301","tty":true,"yield_time_ms":250}""")
        val running = first.listBackgroundCommands().single()
        assertEquals("sleep 301", running.command)
        first.endBackgroundCommands(listOf(running.itemId))
        assertEquals(emptyList(), first.listBackgroundCommands())

        val second = surface.startConversation()
        second.run("hello")
        val options = ListConversationsOptions(limit = 1, sortBy = ConversationSortKey.CREATED_AT, oldestFirst = true)
        val page = surface.listConversationPage(options)
        val next = surface.listConversationPage(options.copy(cursor = page.nextCursor))
        val all = page.conversations + next.conversations
        assertEquals(listOf(first.id to "scripted", second.id to "scripted"), all.map { it.id to it.modelProvider })
    }
}
