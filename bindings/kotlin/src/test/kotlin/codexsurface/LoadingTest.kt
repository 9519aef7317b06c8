package codexsurface

import com.sun.jna.Platform
import org.junit.jupiter.api.io.TempDir
import java.io.File
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

/** Each case needs a JVM that has not loaded the library. */
class LoadingTest {
    @TempDir
    lateinit var folder: File

    private val home = File(System.getProperty("java.home"))

    object Program {
        @JvmStatic
        fun main(arguments: Array<String>) = repeat(2) {
            println(runCatching { CodexSurface.version }.getOrElse { "$it".lines().first() })
        }
    }

    @Test
    fun `the jar's library wins over one on the library path, and leaves no file`() {
        val other = home.walk().first { it.name == System.mapLibraryName("java") }
        other.copyTo(folder.resolve(System.mapLibraryName("codex_surface_ffi")))
        val unpacked = folder.resolve("unpacked")
        assertEquals(CodexSurface.version, launch("-Djna.library.path=$folder", "-Djna.tmpdir=$unpacked"))
        if (!Platform.isWindows()) assertEquals(emptyList(), unpacked.list()?.toList())
    }

    @Test
    fun `a jar for another platform says so`() {
        val error = launch("-Djna.prefix=plan9-mips")
        assertContains(error, "UnsatisfiedLinkError: codex-surface cannot load its native library for plan9-mips")
        assertContains(error, "cargo xtask package kotlin")
    }

    @Test
    fun `a library that cannot be loaded is named`() {
        val wrong = folder.resolve("wrong").apply { writeText("for another platform") }
        val error = launch("-Duniffi.component.codex_surface_ffi.libraryOverride=$wrong")
        assertContains(error, "cannot load its native library for ${Platform.RESOURCE_PREFIX}")
        assertContains(error, wrong.path)
    }

    /** What the program prints, which must be the same for its second call. */
    private fun launch(vararg properties: String): String {
        val jar = File("target/codex-surface.jar")
        val classpath = jar.path + File.pathSeparator + System.getProperty("java.class.path")
        val java = listOf(home.resolve("bin/java").path, "-XX:TieredStopAtLevel=1", "-cp", classpath)
        val process = ProcessBuilder(java + properties + Program::class.java.name)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start()
        return process.inputReader().readLines().distinct().single()
    }
}
