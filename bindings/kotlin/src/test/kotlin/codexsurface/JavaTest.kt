package codexsurface

import org.junit.jupiter.api.Timeout
import org.junit.jupiter.api.io.TempDir
import java.io.File
import java.net.URLClassLoader
import java.nio.file.Path
import java.time.Duration
import java.util.concurrent.TimeUnit
import javax.tools.ToolProvider
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

class JavaTest {
    @Test
    @Timeout(5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    fun `Java builds options, awaits futures and cancels them`(@TempDir classes: File) = Lab().use { lab ->
        val sample = File("../../docs/kotlin.md").readText().substringAfter("```java").substringBefore("```")
        val manual = classes.resolve("Assistant.java").apply { writeText("package consumer;$sample") }
        val sources = listOf(manual.path, "src/consumer/java/FutureJava.java")
        val options = listOf("-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), "-d", classes.path)
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, *(options + sources).toTypedArray()))

        URLClassLoader(arrayOf(classes.toURI().toURL()), javaClass.classLoader).use { loader ->
            val methods = loader.loadClass("consumer.FutureJava").methods.associateBy { it.name }
            val lines = methods.getValue("play")(null, lab.place.codex, lab.place.env, Path.of(lab.place.workspace))
            val expected = "blue|Hello, wörld 🌍|approved: true|cancelled: INTERRUPTED|invalid_argument|closed"
            assertEquals(expected.split("|"), lines)

            val heard = methods.getValue("listen")(null, lab.options.copy(reconnect = false), kit, Runnable(lab::kill))
            assertEquals(listOf("asked", "turn/completed"), heard)
            assertContains(lab.modelRequests(), "From Java.")
        }
    }

    @Test
    fun `a builder gives what the constructor does, and rounds a duration up`() {
        val built = Attachment.builder(AttachmentKind.IMAGE, "/a.png").name("é").build()
        assertEquals(Attachment(AttachmentKind.IMAGE, "/a.png", name = "é"), built)
        val timeouts = listOf(Duration.ofNanos(1), Duration.ofSeconds(2), Duration.ofSeconds(Long.MAX_VALUE))
        val millis = timeouts.map { TurnOptions.builder().timeout(it).build().timeoutMs }
        assertEquals(listOf(1, 2000, Long.MAX_VALUE), millis)
    }
}
