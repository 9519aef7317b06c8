package codexsurface

import kotlin.test.Test
import kotlin.test.assertEquals

class UnattendedTest {
    @Test
    fun `an error tells the usage and the messages, and a retry goes on`() = onCodex { _, _, conversation ->
        val spent = assertCode(ErrorCode.BUDGET_EXCEEDED) {
            conversation.run("scenario:spend:1", TurnOptions(maxTokens = 1))
        }
        assertEquals(120, spent.totalUsage?.totalTokens)
        assertEquals(spent.totalUsage, spent.usage?.execution)
        assertEquals(Role.USER, spent.messages?.first()?.role)

        val result = conversation.run("scenario:recover:503", TurnOptions(retry = RetryOptions(delayMs = 1)))
        assertEquals(240, result.totalUsage?.totalTokens)
    }

    @Test
    fun `audio reaches the core as bytes`() = onFake { _, conversation ->
        val audio = RealtimeAudioInput(byteArrayOf(0, 1), sampleRate = 24_000, numChannels = 1)
        assertCode(ErrorCode.INVALID_STATE) { conversation.appendRealtimeAudio(audio) }
        assertCode(ErrorCode.INVALID_ARGUMENT) { conversation.appendRealtimeAudio(audio.copy(data = byteArrayOf())) }
    }
}
