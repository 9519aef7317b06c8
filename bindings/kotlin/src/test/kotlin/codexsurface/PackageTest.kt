package codexsurface

import org.junit.jupiter.api.AfterAll
import org.junit.jupiter.api.BeforeAll
import org.junit.jupiter.api.TestInstance
import java.io.File
import java.util.concurrent.TimeUnit
import java.util.jar.JarFile
import kotlin.io.path.createTempDirectory
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertTrue

/** Builds the example, a consumer and the manual's samples in a new Maven project that has only the jar. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PackageTest {
    private val project = createTempDirectory("codex surface consumer").toFile()
    private val samples = (File("../../docs").walk() + File("../../README.md"))
        .filter { it.isFile && it.extension == "md" }
        .flatMap { page -> SAMPLE.findAll(page.readText()).map { page.name to it.groupValues.last() } }
        .mapIndexed { index, (page, code) -> Sample(index, page, code) }
        .toList()
    private val released = Release.programs(SAMPLE, SAMPLE_IMPORTS)

    private class Sample(index: Int, page: String, val code: String) {
        val name = "Sample$index"
        val standsAlone = code.startsWith("import ")

        /** The pieces of the Kotlin page share a package, from which `Manual.kt` calls them. */
        val home = if (page == "kotlin.md" && !standsAlone) "manual" else "sample$index"
    }

    @BeforeAll
    fun build() {
        listOf("example/pom.xml" to "pom.xml", "example/src" to "src", "src/consumer/kotlin" to "src/consumer")
            .forEach { (from, to) -> File(from).copyRecursively(project.resolve(to)) }
        File("example/test").copyRecursively(project.resolve("test"))
        for (sample in samples) {
            val folder = if ("import org.junit" in sample.code) "test" else "src"
            val imports = if (sample.standsAlone) "" else SAMPLE_IMPORTS.joinToString("") { "import $it.*\n" }
            project.resolve("$folder/${sample.name}.kt").writeText("package ${sample.home}\n$imports${sample.code}")
        }
        project.resolve("src/released").mkdirs()
        released.forEach { (name, code) -> project.resolve("src/released/$name.kt").writeText(code) }
        val jar = File("target/codex-surface.jar").absolutePath
        val install = listOf("$PLUGINS:maven-install-plugin:3.1.4:install-file", "-Dfile=$jar", "-Dversion=$VERSION")
        val classpath = listOf("$PLUGINS:maven-dependency-plugin:3.8.1:build-classpath", "-Dmdep.outputFile=jars.txt")
        val kit = install.map { it.replace("codex-surface.jar", "codex-surface-testing.jar") } + "-Dclassifier=testing"
        execute(maven(kit).directory(project))
        val tests = listOf("test", "-DargLine=${JVM_FLAGS.joinToString(" ")}")
        execute(maven(install + tests + classpath + "-DincludeScope=runtime").directory(project))
    }

    @AfterAll
    fun clean() {
        project.deleteRecursively()
        File(System.getProperty("localRepository"), "codexsurface/codex-surface/$VERSION").deleteRecursively()
    }

    @Test
    fun `a consumer streams, approves, pages and keeps a replica`() = Lab().use { lab ->
        assertEquals(
            listOf("approved: true", "loaded: 5", "more: false", "paged: 7 from scenario:text", "exact: true"),
            lab.launch(java("consumer.ConsumerKt")).trim().lines(),
        )
        assertEquals(emptyList(), lab.pids())
    }

    @Test
    fun `a JVM that never closes its surface exits and leaves no server`() = Lab().use { lab ->
        assertEquals("busy: true", lab.launch(java("consumer.ConsumerKt", "abandon")).trim())
        lab.awaitNoServer()
    }

    @Test
    fun `the example's and the manual's tests ran on the test kit, of which the main jar has nothing`() {
        val reports = project.resolve("target/surefire-reports").walk().filter { it.extension == "txt" }
        val counts = reports.map { it.readText().substringAfter("Tests run: ").substringBefore(", Time") }
        assertEquals(setOf(1, 2).map { "$it, Failures: 0, Errors: 0, Skipped: 0" }, counts.sorted().toList())
        val names = JarFile("target/codex-surface.jar").use { jar -> jar.entries().toList().map { it.name } }
        assertEquals(emptyList(), names.filter { "/testing/" in it || "codex-surface-lab" in it })
    }

    @Test
    fun `the example chats`() = Lab().use { lab ->
        val example = maven(listOf("--file", project.resolve("pom.xml").path, "exec:java"))
        val output = lab.launch(example, "scenario:text\r\n\r\nscenario:approval\r\ny\r\nscenario:question\r\nTeal\r\n")
        assertContains(output, "Hello, wörld 🌍")
        assertTrue(File(lab.place.workspace, "approved.txt").exists(), output)
        assertContains(lab.modelRequests(), "Teal")
    }

    @Test
    fun `the manual's programs print the answer`() = Lab().use { lab ->
        val programs = samples.filter { "fun main(" in it.code }
        assertTrue(programs.isNotEmpty())
        programs.forEach { assertContains(lab.launch(java("${it.home}.${it.name}Kt")), "OK.") }
    }

    @Test
    fun `the manual's handler approves the tests and nothing chained to them`() = Lab().use { lab ->
        assertEquals(
            listOf("npm test; rm x: tested false, x kept true", "npm test: tested true, x kept true"),
            lab.launch(java("consumer.ManualKt", "approve")).trim().lines(),
        )
    }

    @Test
    fun `the manual's chat model goes on after a second Approve`() = Lab().use { lab ->
        assertEquals(
            listOf("problem: not_found", "approved: true", "answer: Hello, wörld 🌍"),
            lab.launch(java("consumer.ManualKt", "chat")).trim().lines(),
        )
    }

    @Test
    fun `Kotlin and Java that were written against the first release compile and work`() {
        val javac = File(System.getProperty("java.home"), "bin/javac").path
        val source = File("src/consumer/java/ReleasedJava.java").absolutePath
        execute(ProcessBuilder(javac, "-cp", classpath(), "-d", project.resolve("target/classes").path, source))
        assertEquals("ab 7 {} closed", execute(java("consumer.ReleasedJava")).trim())
        assertEquals("abc null ab 7 closed", execute(java("consumer.ReleasedKt")).trim())
    }

    @Test
    fun `the last release's consumer, example and manual run`() = Lab().use { lab ->
        fun play(name: String, input: String = "") = lab.launch(java("released.${name.lowercase()}.${name}Kt"), input)
        assertContains(play("Consumer").lines(), "exact: true")
        val chat = play("Chat", "scenario:text\nscenario:approval\ny\nscenario:question\nOchre\n")
        assertTrue("Hello, wörld 🌍" in chat && "touch approved.txt" in chat && "Ochre" in lab.modelRequests(), chat)
        val programs = released.filter { (name, code) -> name.startsWith("Sample") && "fun main(" in code }.keys
        assertTrue(programs.isNotEmpty())
        programs.forEach { assertContains(play(it), "OK.") }
    }

    private fun maven(arguments: List<String>): ProcessBuilder {
        val mvn = File(System.getProperty("maven.home"), if (File.separator == "/") "bin/mvn" else "bin/mvn.cmd")
        return ProcessBuilder(listOf(mvn.path, "-B", "-q", "-Dcodex-surface.version=$VERSION") + arguments)
            .apply { environment()["MAVEN_OPTS"] = JVM_FLAGS.joinToString(" ") }
    }

    private fun java(vararg arguments: String): ProcessBuilder {
        val java = File(System.getProperty("java.home"), "bin/java").path
        return ProcessBuilder(listOf(java) + JVM_FLAGS + "-cp" + classpath() + arguments)
    }

    private fun classpath(): String =
        project.resolve("target/classes").path + File.pathSeparator + project.resolve("jars.txt").readText()

    private fun Lab.launch(program: ProcessBuilder, input: String = ""): String {
        program.environment() += place.env + ("CODEX_BIN" to place.codex)
        return execute(program.directory(File(place.workspace)), input)
    }

    /** The output of a program, which must exit by itself and succeed. */
    private fun execute(program: ProcessBuilder, input: String = ""): String {
        val (output, errors) = listOf("output.txt", "errors.txt").map(project::resolve)
        val process = program.redirectOutput(output).redirectError(errors).start()
        process.outputStream.use { it.write(input.toByteArray()) }
        val exited = process.waitFor(10, TimeUnit.MINUTES)
        process.destroyForcibly()
        assertTrue(exited && process.exitValue() == 0, "${program.command()}\n${output.readText()}${errors.readText()}")
        return output.readText()
    }

    private companion object {
        /** Keeps this debug build from replacing a jar that the developer has installed. */
        const val VERSION = "0-test"
        const val PLUGINS = "org.apache.maven.plugins"
        val JVM_FLAGS = listOf("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8")
        val SAMPLE = Regex("```kotlin\\R(.*?)```", RegexOption.DOT_MATCHES_ALL)
        val SAMPLE_IMPORTS = listOf(
            "codexsurface",
            "kotlinx.coroutines",
            "kotlinx.coroutines.flow",
            "kotlinx.serialization",
            "kotlinx.serialization.json",
        )
    }
}
