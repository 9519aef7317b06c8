// PackageTest builds this in a project outside the checkout, against the jar alone.
package consumer

import codexsurface.ApprovalDecision
import codexsurface.ApprovalRequestedEvent
import codexsurface.CodexSurface
import codexsurface.ConversationReplica
import codexsurface.MessageDeltaEvent
import codexsurface.SurfaceOptions
import codexsurface.text
import kotlinx.coroutines.flow.filterIsInstance
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.toList
import java.io.File

private val options = SurfaceOptions(cwd = System.getProperty("user.dir"), autoSelectFirstConversation = false)

suspend fun main(arguments: Array<String>) {
    if ("abandon" in arguments) return abandon()
    val id = CodexSurface(options).use { surface ->
        val conversation = surface.startConversation()
        val deltas = conversation.stream("scenario:text").filterIsInstance<MessageDeltaEvent>().toList()
        check(deltas.joinToString("") { it.payload.delta } == "Let me look.Hello, wörld 🌍")
        conversation.stream("scenario:approval").filterIsInstance<ApprovalRequestedEvent>().collect {
            conversation.resolveApproval(it.payload.approval.id, ApprovalDecision.APPROVE)
        }
        println("approved: ${File("approved.txt").exists()}")
        repeat(5) { conversation.run("turn $it") }
        conversation.id
    }
    CodexSurface(options).use { surface ->
        val conversation = surface.conversation(id)
        conversation.load()
        ConversationReplica(conversation.getSnapshot()).use { replica ->
            conversation.onEvent { replica.apply(it) }
            println("loaded: ${replica.getSnapshot().turns.size}")
            println("more: ${conversation.loadOlderHistory().hasOlder}")
            val paged = replica.state.first { it.historyState.fullyLoaded && !it.historyState.loadingOlder }
            println("paged: ${paged.turns.size} from ${paged.messages.first().text}")
            println("exact: ${paged.messages == conversation.getSnapshot().messages}")
        }
    }
}

/** Returns from `main` in the middle of a turn, with the surface open. */
private suspend fun abandon() {
    val conversation = CodexSurface(options).startConversation()
    conversation.sendMessage("scenario:hold:never")
    println("busy: ${conversation.getSnapshot().busy}")
}
