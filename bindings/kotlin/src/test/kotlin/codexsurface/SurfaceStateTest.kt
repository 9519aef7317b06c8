package codexsurface

import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertSame
import kotlin.test.assertTrue
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.measureTime

class SurfaceStateTest {
    @Test
    fun `the state and a replica show each conversation's activity`() = onCodex { _, surface, failing ->
        val state = surface.surfaceState(this)
        val replica = SurfaceReplica(surface.getSnapshot())
        val feeding = surface.subscribe(replica.getSnapshot().run { Position(streamId!!, seq) }) {
            replica.apply(CodexJson.decodeFromString(CodexJson.encodeToString((it as EventNotification).event)))
        }
        assertCode(ErrorCode.TURN_FAILED) { failing.run("scenario:http:400") }
        val failed = state.caughtUp().conversationActivity.getValue(failing.id)
        assertEquals(ActivityStatus.FAILED, failed.status)

        val root = surface.startConversation(CreateOptions(model = "scripted-agents-v2"))
        val window = root.state(this)
        root.sendMessage("scenario:subagent-v2:approval")
        val approval = window.first { it.subagentRequests != null }.subagentRequests!!.approvals.single()
        feeding.caughtUp()
        for (shown in listOf(state.caughtUp(), replica.state.value)) {
            assertEquals(ActivityStatus.WAITING_FOR_APPROVAL, shown.conversationActivity[root.id]?.status)
        }
        root.resolveApproval(approval.id, ApprovalDecision.APPROVE)
        assertSame(failed, state.first { it.conversationActivity.size == 1 }.conversationActivity[failing.id])

        surface.shutdown()
        assertEquals(SurfaceState(surface.getSnapshot()), replica.state.value)
        assertEquals(emptyList(), replica.getSnapshot().messages)
    }

    @Test
    fun `a replica refuses a gap until it is replaced`() = onFake { surface, conversation ->
        SurfaceReplica(surface.getSnapshot()).use { replica ->
            val log = Log(surface::onEvent)
            conversation.run("hi")
            val events = log.all().filter { it !is MessageDeltaEvent }
            assertCode(ErrorCode.SEQUENCE_GAP) { replica.applyAll(events) }
            replica.replace(surface.getSnapshot())
            assertEquals(emptyList(), replica.applyAll(events))
        }
    }

    @Test
    fun `a conversation's state follows a crash and keeps its messages`() = test {
        Lab().use { lab ->
            CodexSurface(lab.options.copy(reconnect = false)).use { surface ->
                val conversation = surface.startConversation()
                val state = conversation.state(this)
                conversation.run("scenario:text")
                conversation.sendMessage("scenario:hold:never")
                val before = state.first { it.messages.lastOrNull()?.text == "Working" }
                lab.kill()
                state.first { it.status == SurfaceStatus.ERROR }
                conversation.load()
                val after = state.caughtUp()
                assertEquals(SurfaceStatus.READY, after.status)
                assertEquals(Interruption.CONNECTION_LOST, after.turns.last().interruption)
                assertEquals(before.messages.take(3).map { it.id }, after.messages.take(3).map { it.id })
                assertSame(before.messages[1].parts[0], after.messages[1].parts[0])
            }
        }
    }

    @Test
    fun `a frame rate joins the deltas between two values`() = onFake { _, conversation ->
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.state(this, maxFrameRate = 0) }
        val state = conversation.state(this, maxFrameRate = 10)
        conversation.sendMessage("paced:1000000:200")
        // Seven values take six changes and so five pauses, however slow the machine is.
        assertTrue(measureTime { state.take(7).toList() } >= 400.milliseconds)
    }
}
