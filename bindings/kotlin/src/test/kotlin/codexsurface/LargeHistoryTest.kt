package codexsurface

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.jsonArray
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.put
import java.util.Base64
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertNull

class LargeHistoryTest {
    @Test
    fun `a mention is spelt out for the model`() = onCodex { _, _, conversation ->
        val content = listOf(PromptText("scenario:echo "), PromptMention(MentionKind.CUSTOM, "7", "Ada", "ada"))
        assertEquals("scenario:echo @ada", conversation.run("scenario:echo Ada", TurnOptions(content = content)).text)
    }

    @Test
    fun `a summary fills in, and its output is read by reference`() = onFake { surface, _ ->
        val conversation = surface.conversation("printed-2")
        conversation.load(LoadOptions(historyItemsView = HistoryItemsView.SUMMARY, contentByReference = true))
        conversation.loadTurnHistory("turn-1")
        val snapshot = conversation.getSnapshot()
        assertEquals(listOf(HistoryItemsView.SUMMARY, HistoryItemsView.FULL), snapshot.turns.map { it.itemsView })

        val reference = snapshot.messages[3].parts.filterIsInstance<ToolPart>().single().bodyContent!!
        assertEquals("00000001".repeat(125_000), conversation.resolveContent(reference.contentId))
        val last = conversation.readContent(reference.contentId, reference.byteLength - 2)
        assertEquals("01" to null, String(Base64.getDecoder().decode(last.data)) to last.nextOffset)
    }

    @Test
    fun `a handle works after its conversation was released`() =
        onFake(SurfaceOptions(transport = fakeOptions().transport, releaseIdleAfterMs = 1)) { surface, _ ->
            val events = surface.record()
            val conversation = surface.conversation("history-2")
            conversation.load()
            do {
                val event = events.next<ConversationHistoryReplacedEvent>()
            } while (event.payload.reason != HistoryReason.RELEASED)
            assertEquals(emptyList(), conversation.getSnapshot().messages)
            assertEquals(4, conversation.readHistory().messages.size)
        }

    @Test
    fun `raw turns convert to what loading shows`() = onFake { surface, _ ->
        val loaded = surface.conversation("worked-1").readHistory().messages
        val params = buildJsonObject {
            put("threadId", "worked-1")
            put("includeTurns", true)
        }
        val thread = surface.request("thread/read", params).jsonObject.getValue("thread")
        val turn = thread.jsonObject.getValue("turns").jsonArray[0]
        val command = turn.jsonObject.getValue("items").jsonArray[2]

        assertEquals(loaded, codexThreadToSurfaceMessages(thread))
        assertEquals(loaded, codexTurnToSurfaceMessages("worked-1", turn))
        assertEquals(listOf(loaded[1].parts[1]), codexItemToSurfaceMessage("worked-1", turn, command)?.parts)
        assertEquals<Any?>(loaded[1].parts[1], codexItemToToolPart(command))
        assertNull(codexItemToMediaPart(command))
        assertCode(ErrorCode.INVALID_ARGUMENT) { codexItemToToolPart(JsonObject(emptyMap())) }
    }
}
