package codexsurface

import kotlinx.coroutines.flow.filterIsInstance
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.jsonPrimitive
import kotlinx.serialization.json.long
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertNotNull
import kotlin.test.assertNull
import kotlin.test.assertSame
import kotlin.test.assertTrue

/** Plays, on the fake server, a turn of each kind whose events carry a value that grows. */
suspend fun playEveryShape(surface: CodexSurface, conversation: Conversation) {
    for (prompt in listOf("long:20:0", "screenshots:3:0", "patches:5:0", "plan:1000")) conversation.run(prompt)
    conversation.sendMessage("wait")
    repeat(5) { conversation.sendMessage("queued $it") }
    conversation.deleteQueuedPrompt(conversation.getSnapshot().queuedPrompts[2].id)
    surface.request("kit/go", JsonObject(emptyMap()))
    conversation.run("last")
}

fun Conversation.compactLog() = Log<Notification> { subscribe(compact = true, listener = it) }

fun List<Notification>.events(): List<CodexEvent> = filterIsInstance<EventNotification>().map { it.event }

class LongTurnTest {
    private fun payloadOf(event: CodexEvent) =
        CodexJson.encodeToJsonElement(event).jsonObject.getValue("payload").jsonObject

    @Test
    fun `a listener, the state and replicas agree on 300 steps of the real codex`() = test {
        Lab().use { lab ->
            CodexSurface(lab.options.copy(approvalPreset = ApprovalPreset.FULL_ACCESS)).use { surface ->
                val conversation = surface.startConversation()
                val (whole, compact) = List(2) { ConversationReplica(conversation.getSnapshot()) }
                val feeds = listOf(
                    conversation.onEvent { whole.apply(it) },
                    conversation.subscribe(compact = true) { if (it is EventNotification) compact.apply(it.event) },
                )
                val log = Log<CodexEvent>(surface::onEvent)
                val state = conversation.state(this)

                val result = conversation.run("scenario:long:300")
                assertEquals("Finished 300 steps.", result.text)
                feeds.forEach { it.caughtUp() }
                val snapshot = conversation.getSnapshot()
                for (view in listOf(state.caughtUp(), whole.getSnapshot(), compact.getSnapshot())) {
                    assertEquals(snapshot.messages, view.messages)
                    assertEquals(snapshot.turnGitDiff, view.turnGitDiff)
                }
                val parts = result.messages.flatMap { it.parts }
                assertEquals(300, parts.count { it is ReasoningPart })
                assertEquals(300, parts.count { it is TextPart && it.phase == Phase.COMMENTARY })
                val events = log.all()
                val tools = events.filterIsInstance<ToolCompletedEvent>().map { it.payload.toolPart }
                assertTrue(tools.size >= 200)
                assertEquals(parts.filterIsInstance<ToolPart>().toSet(), tools.toSet())
                assertEquals(emptyList(), events.map { it.type }.filter { it.endsWith("resynchronized") })
            }
        }
    }

    @Test
    fun `a listener gets whole values in the released JSON, and a compact one each piece once`() =
        onFake { surface, conversation ->
            val replica = ConversationReplica(conversation.getSnapshot())
            val (wholeLog, compactLog) = Log<ConversationEvent>(conversation::onEvent) to conversation.compactLog()
            playEveryShape(surface, conversation)
            val compact = compactLog.all().events()
            val whole = wholeLog.all().take(compact.size)
            assertEquals(compact.map { it.seq to it.type }, whole.map { it.seq to it.type })

            var plan = ""
            for ((event, short) in whole.zip(compact)) {
                replica.apply(short)
                val state = replica.getSnapshot()
                val released = when (event) {
                    is MessageUpdatedEvent -> CodexJson.encodeToJsonElement(
                        mapOf("message" to state.messages.single { it.id == event.payload.message.id }),
                    )

                    is ConversationQueueChangedEvent ->
                        CodexJson.encodeToJsonElement(mapOf("queuedPrompts" to state.queuedPrompts))

                    is ConversationDiffUpdatedEvent -> CodexJson.encodeToJsonElement(mapOf("diff" to state.turnGitDiff))

                    is PlanDeltaEvent -> with(event.payload) {
                        plan += delta
                        CodexJson.encodeToJsonElement(mapOf("itemId" to itemId, "delta" to delta, "markdown" to plan))
                    }

                    is ToolCompletedEvent -> with(event.payload) {
                        val tools = state.messages.single { it.id == messageId }.parts.filterIsInstance<ToolPart>()
                        CodexJson.encodeToJsonElement(copy(toolPart = tools.single { it.id == toolPart.id }))
                    }

                    else -> continue
                }
                assertEquals(released, payloadOf(event))
            }
            assertEquals(
                setOf("message.updated", "conversation.diffUpdated", "plan.delta", "conversation.queueChanged"),
                compact.filter { event -> payloadOf(event).keys.any { it == "kept" || it == "appended" } }
                    .map { it.type }.toSet(),
            )
            val written = surface.request("kit/written", JsonObject(emptyMap())).jsonObject.getValue("bytes")
            assertTrue(CodexJson.encodeToString(compact).length < written.jsonPrimitive.long * 1.5)
        }

    @Test
    fun `unchanged parts keep their identity in events, the state and a replica`() = onFake { _, conversation ->
        val replica = ConversationReplica(conversation.getSnapshot())
        val fromReplica = Log<List<Message>> { add ->
            conversation.onEvent {
                replica.apply(it)
                add(replica.getSnapshot().messages)
            }
        }
        val fromState = Log<List<Message>> { add -> conversation.onStateChange { add(it.messages) } }
        val fromEvents = Log<List<Message>> { add ->
            conversation.onEvent { if (it is MessageUpdatedEvent) add(listOf(it.payload.message)) }
        }
        val logs = listOf(fromReplica, fromState, fromEvents)
        conversation.run("long:20:10")
        // However the state's batches fall, it has then been seen twice with that message.
        fromState.all()
        conversation.run("hello")

        for (log in logs) {
            val lists = log.all().mapNotNull { messages -> messages.find { it.role == Role.ASSISTANT }?.parts }
            val same = lists.zipWithNext { old, new -> old.zip(new).filter { it.first == it.second } }.flatten()
            assertTrue(same.isNotEmpty())
            for ((old, new) in same) assertSame(old, new)
        }
    }

    @Test
    fun `a finished tool part is one object in its own event and in the next message`() = onFake { _, conversation ->
        for (prompt in listOf("long:4:0", "long:4:20", "screenshots:4", "patches:1")) {
            val events = conversation.stream(prompt).toList()
            val finished = events.filterIsInstance<ToolCompletedEvent>().map { it.payload.toolPart }
            val parts = events.filterIsInstance<MessageUpdatedEvent>().last().payload.message.parts
            assertTrue(finished.isNotEmpty() && finished.all { tool -> parts.any { it === tool } }, prompt)
        }
    }

    @Test
    fun `a listener that joins in the middle of a turn gets whole values`() = onFake { _, conversation ->
        val streamId = assertNotNull(conversation.getSnapshot().streamId)
        val early = Log<ConversationEvent>(conversation::onEvent)
        val steps = conversation.record()
        conversation.sendMessage("long:100000:50")
        repeat(5) { steps.next<ToolCompletedEvent>() }
        val late = conversation.events().filterIsInstance<MessageUpdatedEvent>().take(5).toList()
        conversation.interrupt()
        steps.next<TurnCompletedEvent>()
        assertTrue(late.first().payload.message.parts.size > 5)
        assertEquals(late, early.all().filter { event -> late.any { it.seq == event.seq } })

        conversation.run("plan:1000")
        val (before, after) = early.all().filterIsInstance<PlanDeltaEvent>().drop(100)
        val replayed = conversation.notifications(Position(streamId, before.seq)).first()
        assertEquals(EventNotification(conversation.id, after), replayed)
        assertEquals(before.payload.markdown + after.payload.delta, after.payload.markdown)
        assertNull(after.payload.appended)
    }

    @Test
    fun `a surface's listener keeps its conversations apart`() = onFake { surface, first ->
        val conversations = listOf(first, surface.startConversation())
        val all = Log<CodexEvent>(surface::onEvent)
        val each = conversations.map { Log<ConversationEvent>(it::onEvent) }
        for (prompt in listOf("long:20", "plan:1000")) conversations.forEach { it.sendMessage(prompt) }
        conversations.forEach { it.run("last") }
        for ((conversation, log) in conversations.zip(each)) {
            val own = log.all()
            val mixed = all.all().filterIsInstance<ConversationEvent>().filter { it.conversationId == conversation.id }
            assertEquals(own, mixed.take(own.size))
        }
    }
}
