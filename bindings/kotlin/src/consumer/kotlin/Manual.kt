// PackageTest builds this with the samples of docs/kotlin.md, which it puts in the package `manual`.
package consumer

import codexsurface.CodexSurface
import codexsurface.Conversation
import codexsurface.SurfaceOptions
import codexsurface.text
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.joinAll
import manual.ChatModel
import manual.approveOnlyTests
import java.io.File

suspend fun main(arguments: Array<String>) {
    CodexSurface(SurfaceOptions(cwd = System.getProperty("user.dir"))).use { surface ->
        val conversation = surface.startConversation()
        if ("chat" in arguments) approveTwice(conversation) else askToTest(conversation)
    }
}

private suspend fun askToTest(conversation: Conversation) {
    File("package.json").writeText("""{"scripts": {"test": "touch tested"}}""")
    File(".npmrc").writeText("update-notifier=false\n")
    File("x").writeText("")
    for (command in listOf("npm test; rm x", "npm test")) {
        conversation.run("scenario:ask:$command", onApproval = ::approveOnlyTests)
        println("$command: tested ${File("tested").exists()}, x kept ${File("x").exists()}")
    }
}

private suspend fun approveTwice(conversation: Conversation) = coroutineScope {
    val model = ChatModel(conversation, this)
    model.send("scenario:approval")
    val approval = model.state.first { it.approvals.isNotEmpty() }.approvals.single()
    List(2) { model.approve(approval) }.joinAll()
    println("problem: ${model.problem.value?.code?.value}")
    model.state.first { !it.busy }
    println("approved: ${File("approved.txt").exists()}")

    model.send("scenario:text")
    val answered = model.state.first { it.turns.size == 2 && !it.busy }
    println("answer: ${answered.messages.last().text.lines().last()}")
    coroutineContext.cancelChildren()
}
