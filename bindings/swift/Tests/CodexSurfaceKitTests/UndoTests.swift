import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct UndoTests {
    @Test func aRestoreStopsAtAConflictAndAForcedOneCanBeUndone() async throws {
        try await withConversation { lab, surface, _ in
            let conversation = try await surface.startConversation(options: CreateOptions(checkpoints: true))
            let turn = try await conversation.run("scenario:exec:echo new > made.txt; rm notes.txt").turnId
            let (made, paths) = (URL(fileURLWithPath: "\(lab.workspace)/made.txt"), ["made.txt", "notes.txt"])
            #expect(try await conversation.readTurnDiff(turn).diff.contains("+new"))
            #expect(try await conversation.restoreFiles(turn, options: RestoreOptions(dryRun: true)).restored == paths)

            try Data("mine".utf8).write(to: made)
            #expect(try await conversation.restoreFiles(turn).conflicts == ["made.txt"])
            let rewind = RewindOptions(restoreFiles: true)
            #expect(await failure { try await conversation.deleteTurn(turn, options: rewind) }?.code == .fileConflict)
            #expect(try await conversation.restoreFiles(turn, options: RestoreOptions(force: true)).restored == paths)
            #expect(!lab.has("made.txt") && lab.has("notes.txt"))
            #expect(try await conversation.undoRestore().restored == paths)
            #expect(try Data(contentsOf: made) == Data("mine".utf8))
        }
    }
}
