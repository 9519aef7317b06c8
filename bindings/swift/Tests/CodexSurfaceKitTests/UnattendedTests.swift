import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct UnattendedTests {
    @Test func anErrorTellsTheUsageAndTheMessagesAndARetryGoesOn() async throws {
        try await withConversation { _, _, conversation in
            let spent = await failure {
                try await conversation.run("scenario:spend:1", options: TurnOptions(maxTokens: 1))
            }
            #expect(spent?.code == .budgetExceeded)
            #expect(spent?.totalUsage?.totalTokens == 120)
            #expect(spent?.messages?.first?.text == "scenario:spend:1")

            let options = TurnOptions(retry: RetryOptions(delayMs: 1))
            let result = try await conversation.run("scenario:recover:503", options: options)
            #expect(result.totalUsage?.totalTokens == 240)

            let audio = RealtimeAudioInput(data: Data([0, 1]), sampleRate: 24_000, numChannels: 1)
            let unheard = await failure { try await conversation.appendRealtimeAudio(audio) }
            #expect(unheard?.code == .invalidState)
        }
    }
}
