package codexsurface

import kotlinx.validation.api.dump
import kotlinx.validation.api.filterOutNonPublic
import kotlinx.validation.api.loadApiFromJvmClasses
import java.io.File
import java.util.jar.JarFile
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse

class PublicApiTest {
    private fun <T> fromJars(read: (JarFile) -> List<T>): List<T> =
        listOf("codex-surface", "codex-surface-testing").flatMap { JarFile("target/$it.jar").use(read) }

    private fun assertListed(path: String, entries: String) {
        val listing = File(path)
        val text = "// Generated from the jar by `cargo xtask generate`. Do not edit.\n$entries"
        if (System.getProperty("api.write").toBoolean()) listing.writeText(text)
        val (listed, built) = listOf(listing.readText(), text).map { it.lines() }
        val same = listed.zip(built).takeWhile { (old, new) -> old == new }.size
        assertFalse(
            listed != built,
            "$listing is stale from line ${same + 1}; run `cargo xtask generate kotlin`\n" +
                "- ${listed.getOrNull(same)}\n+ ${built.getOrNull(same)}",
        )
    }

    @Test
    fun `the API that the JVM sees is the one listed, and shows nothing native`() {
        val api = fromJars { it.loadApiFromJvmClasses().filterOutNonPublic() }
        // The serialization plugin's own classes triple the length and say nothing new.
        val classes = api.dump(StringBuilder()).split("\n\n").filter { "$\$serializer " !in it.substringBefore('\n') }
        assertEquals(emptyList(), classes.flatMap { it.lines() }.filter { "/ffi/" in it || "com/sun/jna" in it })
        assertListed("public-api.txt", classes.joinToString("\n\n"))
    }

    @Test
    fun `the API that Kotlin sees is the one listed`() =
        assertListed("api.txt", fromJars(::declarationsOf).joinToString("") { "$it\n" })

    @Test
    fun `the project and its example have the core's version`() {
        assertEquals(CodexSurface.version, System.getProperty("package.version"))
        val wanted = Regex("<codex-surface.version>(.*?)<").find(File("example/pom.xml").readText())
        assertEquals(CodexSurface.version, wanted?.groupValues?.last())
    }
}
