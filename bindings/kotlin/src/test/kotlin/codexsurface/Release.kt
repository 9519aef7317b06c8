package codexsurface

import java.io.File

/** The copy of the last release. */
object Release {
    private val home = File("../../tests/released/files")

    fun read(path: String): String = home.resolve(path).readText().replace("\r\n", "\n")

    /** Its example, its consumer and its manual's samples, by file name, in packages that keep them from today's. */
    fun programs(sample: Regex, imports: List<String>): Map<String, String> {
        val samples = sample.findAll(read("README.md") + read("docs/kotlin.md")).mapIndexed { index, found ->
            val code = found.groupValues.last()
            val missing = if (code.startsWith("import ")) "" else imports.joinToString("") { "import $it.*\n" }
            "Sample$index" to missing + code
        }
        val consumer = read("bindings/kotlin/src/consumer/kotlin/Consumer.kt").replace("package consumer\n", "")
        val chat = read("bindings/kotlin/example/src/Chat.kt")
        val programs = samples.toMap() + ("Consumer" to consumer) + ("Chat" to chat)
        return programs.mapValues { (name, code) -> "package released.${name.lowercase()}\n$code" }
    }
}
