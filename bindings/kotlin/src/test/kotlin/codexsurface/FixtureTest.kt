package codexsurface

import kotlinx.serialization.Serializable
import kotlinx.serialization.SerializationException
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.jsonArray
import kotlinx.serialization.json.jsonObject
import java.io.File
import java.time.Instant
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertFalse
import kotlin.test.assertIs
import kotlin.test.assertTrue

class FixtureTest {
    @Serializable
    class Recording(val snapshot: Snapshot, val events: List<CodexEvent>, val final: JsonObject)

    private fun fixture(name: String) = File("../../tests/fixtures/$name.json").readText()

    private fun parse(text: String): JsonElement = CodexJson.parseToJsonElement(text)

    private inline fun <reified T> roundTrip(json: JsonElement): T =
        CodexJson.decodeFromString<T>(json.toString()).also { assertEquals(json, parse(CodexJson.encodeToString(it))) }

    @Test
    fun `every event and a snapshot decode and encode to equal JSON`() {
        val events = parse(fixture("events")).jsonArray.map { roundTrip<CodexEvent>(it) }
        assertEquals(emptyList(), events.filterIsInstance<UnknownEvent>())
        assertEquals(setOf("subagent"), events.filterIsInstance<SubagentEvent>().map { it.type.take(8) }.toSet())
        assertEquals(Instant.parse("2026-01-31T09:30:00Z"), events.first().occurredAt)
        roundTrip<Snapshot>(parse(fixture("snapshot")))

        val delta = events.filterIsInstance<MessageDeltaEvent>().first()
        assertEquals(delta, CodexJson.decodeFromString<CodexEvent>(CodexJson.encodeToString(delta)))
    }

    @Test
    fun `the last release's JSON opens whole and replays`() {
        fun stored(name: String) = parse(Release.read("tests/fixtures/$name.json"))
        val recording = roundTrip<Recording>(stored("recording"))
        val events = roundTrip<List<CodexEvent>>(stored("events")) + recording.events
        assertEquals(emptyList(), events.filterIsInstance<UnknownEvent>())
        roundTrip<Snapshot>(stored("snapshot"))
        ConversationReplica(recording.snapshot).use { replica ->
            replica.applyAll(recording.events)
            assertEquals(roundTrip<Snapshot>(recording.final), replica.getSnapshot())
        }
    }

    @Test
    fun `a later release's event is kept and its new keys are skipped`() {
        val envelope = """"seq":7,"occurredAt":"2026-01-31T09:30:00.000Z","origin":"action","extra":1"""
        val unknown = roundTrip<CodexEvent>(parse("""{$envelope,"type":"a.b","payload":{"c":null}}"""))
        assertEquals(parse("""{"c":null}"""), assertIs<UnknownEvent>(unknown).payload)

        val known = """{$envelope,"type":"surface.statusChanged","payload":{"status":"ready","extra":1}}"""
        val event = assertIs<SurfaceStatusChangedEvent>(CodexJson.decodeFromString<CodexEvent>(known))
        assertEquals(StatusChanged(SurfaceStatus.READY), event.payload)
    }

    @Test
    fun `an elicitation keeps its own type and JSON, and a when over the released kinds takes it`() {
        val link = Elicitation("mail", ElicitationMode.URL, "Confirm it there", url = "https://mail.example/")
        val request: ClientRequest = ElicitationRequest("1", "c", itemId = "i", payload = link)
        val json = parse(CodexJson.encodeToString(request))
        assertEquals(parse("\"elicitation\""), json.jsonObject["kind"])
        assertEquals(request, roundTrip<ClientRequest>(json))
        assertEquals(request, CodexJson.decodeFromJsonElement(ClientRequest.serializer(), json))

        val shown = when (request) {
            is AskUserRequest -> null
            is ConfirmToolRequest -> request.payload.confirmation
        }
        assertEquals(ToolConfirmation("https://mail.example/", "mail", "mail", "Confirm it there", ""), shown)
        val confirmation = ConfirmToolRequest("1", "c", null, "i", ConfirmToolPayload(link.confirmation))
        assertEquals(confirmation, confirmation.copy())
        assertFalse(confirmation == request || request == confirmation)
    }

    @Test
    fun `an update tells a cleared field from an absent one`() {
        assertEquals(null, roundTrip<ToolPartUpdate>(parse("""{"itemId":"a"}""")).statusText)
        val cleared = roundTrip<ToolPartUpdate>(parse("""{"itemId":"a","statusText":null}"""))
        assertEquals(Clearable(null), cleared.statusText)
    }

    @Test
    fun `an unknown status is refused, and a host's own format reads enums by its own rules`() {
        val json = """{"id": "m", "role": "user", "status": "COMPLETE", "parts": []}"""
        val refusal = assertFailsWith<SerializationException> { CodexJson.decodeFromString<Message>(json) }
        assertContains("${refusal.message}", "COMPLETE")
        val lenient = Json(CodexJson) { decodeEnumsCaseInsensitive = true }
        assertEquals(MessageStatus.COMPLETE, lenient.decodeFromString<Message>(json).status)
    }

    @Test
    fun `each of many times is written as itself, again and again`() {
        for (millis in (0L..99) + (99L downTo 0)) {
            val written = CodexJson.encodeToString(InstantSerializer, Instant.ofEpochMilli(millis))
            assertEquals("\"1970-01-01T00:00:00.${"$millis".padStart(3, '0')}Z\"", written)
        }
    }

    @Test
    fun `secrets stay out of toString`() {
        val shown = listOf(
            SurfaceOptions(transport = WebSocketTransport("ws://127.0.0.1:1", bearerToken = "hunter2")),
            StdioTransport(env = mapOf("API_KEY" to "hunter2")),
            RemoteControlPairing("hunter2", "hunter2", "environment", 0),
        ).toString()
        assertFalse("hunter2" in shown, shown)
        assertContains(shown, "API_KEY=<secret>")
    }

    @Test
    fun `a recording replays to its final snapshot, event by event or at once`() {
        val recording = CodexJson.decodeFromString<Recording>(fixture("recording"))
        for (batches in listOf(recording.events.chunked(1), listOf(recording.events))) {
            ConversationReplica(recording.snapshot).use { replica ->
                assertTrue(batches.flatMap(replica::applyAll).any { it is TextAppended || it is PartSet })
                assertEquals(recording.final, parse(CodexJson.encodeToString(replica.getSnapshot())).jsonObject)
            }
        }
    }

    @Test
    fun `a repeated message in the snapshot is kept once`() {
        val whole = CodexJson.decodeFromString<Snapshot>(
            CodexJson.decodeFromString<Recording>(fixture("recording")).final.toString(),
        )
        ConversationReplica(whole.copy(messages = whole.messages + whole.messages)).use {
            assertEquals(whole, it.getSnapshot())
        }
    }

    @Test
    fun `a replica ignores a repeat, refuses a gap and starts again from a snapshot`() {
        val recording = CodexJson.decodeFromString<Recording>(fixture("recording"))
        val events = recording.events.filterIsInstance<ConversationEvent>()
        val replica = ConversationReplica(recording.snapshot)
        assertEquals(events.first().conversationId, replica.conversationId)
        replica.apply(events[0])
        val before = replica.getSnapshot()

        assertEquals(emptyList(), replica.apply(events[0]))
        assertCode(ErrorCode.SEQUENCE_GAP) { replica.applyAll(listOf(events[1], events[3])) }
        assertCode(ErrorCode.INVALID_ARGUMENT) { replica.replace(before.copy(activeConversationId = "another")) }
        assertEquals(before, replica.getSnapshot())

        replica.replace(recording.snapshot)
        assertCode(ErrorCode.SEQUENCE_GAP) { replica.apply(events[1]) }
        replica.close()
        assertCode(ErrorCode.CLOSED) { replica.apply(events[0]) }
        assertEquals(recording.snapshot, replica.getSnapshot())
    }
}
