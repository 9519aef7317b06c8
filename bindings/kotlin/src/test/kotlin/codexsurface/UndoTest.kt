package codexsurface

import java.io.File
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertTrue

class UndoTest {
    @Test
    fun `a restore stops at a conflict, and a forced one can be undone`() = test {
        Lab().use { lab ->
            val options = lab.options.copy(approvalPreset = ApprovalPreset.FULL_ACCESS, checkpoints = true)
            CodexSurface(options).use { surface ->
                val conversation = surface.startConversation()
                val turn = conversation.run("scenario:exec:echo new > made.txt; rm notes.txt").turnId
                val made = File(lab.place.workspace, "made.txt")
                val paths = listOf("made.txt", "notes.txt")
                assertTrue("\n+new\n" in conversation.readTurnDiff(turn).diff)
                assertEquals(paths, conversation.restoreFiles(turn, RestoreOptions(dryRun = true)).restored)

                made.writeText("mine")
                assertEquals(listOf("made.txt"), conversation.restoreFiles(turn).conflicts)
                val rewind = RewindOptions(restoreFiles = true)
                assertCode(ErrorCode.FILE_CONFLICT) { conversation.deleteTurn(turn, rewind) }
                assertEquals(paths, conversation.restoreFiles(turn, RestoreOptions(force = true)).restored)
                assertFalse(made.exists())
                conversation.undoRestore()
                assertEquals("mine", made.readText())
            }
        }
    }
}
