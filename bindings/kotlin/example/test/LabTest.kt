import codexsurface.CodexException
import codexsurface.CodexSurface
import codexsurface.testing.Lab
import codexsurface.testing.LabError
import codexsurface.testing.Step
import kotlinx.coroutines.runBlocking
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertFalse
import org.junit.jupiter.api.Assertions.assertSame
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import org.junit.jupiter.api.io.TempDir
import java.nio.file.Path
import kotlin.io.path.exists
import kotlin.io.path.readText

/** Tests on the real codex with a scripted model. `mvn test` runs them offline. */
class LabTest {
    private fun Lab.answer(prompt: String): String = runBlocking {
        CodexSurface(options).use { it.startConversation().run(prompt).text }
    }

    @Test
    fun `a function is recorded and replayed, and nothing is left`(@TempDir folder: Path) {
        val file = folder.resolve("a recording.json")
        val recorder = Lab.start(record = file) { request ->
            val work = Step.together(Step.think("Planning"), Step.shell("echo ${request.prompt} > a.txt"))
            if (request.toolResults.isEmpty()) work else Step.say("Done.")
        }
        for (start in listOf({ recorder }, { Lab.start(recording = file) })) {
            val lab = start()
            lab.use {
                assertEquals("Done.", lab.answer("wörd"))
                assertEquals("wörd\n", lab.workspace.resolve("a.txt").readText())
            }
            assertEquals(listOf(true, true), lab.requests().map { "wörd" in it.toString() })
            assertFalse(lab.workspace.parent.exists())
        }
    }

    @Test
    fun `what goes wrong fails the test though the app hides it`() {
        fun failure(lab: Lab): LabError = assertThrows { lab.use { assertThrows<CodexException> { it.answer("Go") } } }
        assertTrue("the script ran out" in "${failure(Lab.start(listOf(Step.tool("lookup")))).message}")
        val oops = IllegalStateException("oops")
        assertSame(oops, failure(Lab.start { throw oops }).cause)
        assertTrue("step 1" in "${assertThrows<LabError> { Lab.start(listOf(Step.fail(200))) }.message}")
    }
}
