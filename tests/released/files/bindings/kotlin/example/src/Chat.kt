import codexsurface.ApprovalDecision
import codexsurface.ApprovalRequestedEvent
import codexsurface.AskUserRequest
import codexsurface.ClientRequest
import codexsurface.ClientRequestAnswer
import codexsurface.ClientRequestRequestedEvent
import codexsurface.ClientRequestResponse
import codexsurface.CodexException
import codexsurface.CodexSurface
import codexsurface.ConfirmToolRequest
import codexsurface.ConversationEvent
import codexsurface.MessageDeltaEvent
import codexsurface.QuestionAnswer
import codexsurface.SurfaceOptions
import codexsurface.ToolDecision
import codexsurface.ToolStartedEvent
import codexsurface.TurnCompletedEvent

/** Chats with your own Codex in the current directory, until the input ends. */
suspend fun main() {
    val options = SurfaceOptions(cwd = System.getProperty("user.dir"), autoSelectFirstConversation = false)
    CodexSurface(options).use { surface ->
        val conversation = surface.startConversation()
        for (prompt in generateSequence { ask(">") }.filter { it.isNotBlank() }) {
            try {
                conversation.stream(prompt).collect { event -> show(surface, event) }
            } catch (error: CodexException) {
                println("[${error.code.value}] ${error.message}")
            }
        }
    }
}

private suspend fun show(surface: CodexSurface, event: ConversationEvent) {
    when (event) {
        is MessageDeltaEvent -> print(event.payload.delta)

        is ToolStartedEvent -> println("\n[${event.payload.toolPart.title}]")

        is TurnCompletedEvent -> println(event.payload.error?.let { "\n[failed] ${it.message}" }.orEmpty())

        // The surface's methods also reach the requests of sub-agents.
        is ApprovalRequestedEvent -> with(event.payload.approval) {
            val allowed = confirm(command ?: title)
            surface.resolveApproval(id, if (allowed) ApprovalDecision.APPROVE else ApprovalDecision.DENY)
        }

        is ClientRequestRequestedEvent -> with(event.payload) {
            surface.respondToClientRequest(ClientRequestResponse(request.id, answer(request)))
        }

        else -> Unit
    }
}

private fun answer(request: ClientRequest): ClientRequestAnswer = when (request) {
    is AskUserRequest -> ClientRequestAnswer(
        answers = request.payload.request.questions.associate { question ->
            val choices = question.options?.map { it.label } ?: ""
            question.id to QuestionAnswer(listOfNotNull(ask("${question.question} $choices")))
        },
    )

    is ConfirmToolRequest -> ClientRequestAnswer(
        decision = if (confirm(request.payload.confirmation.summary)) ToolDecision.ALLOW else ToolDecision.DENY,
    )
}

private fun confirm(what: String): Boolean = ask("Allow `$what`? [y/N]")?.trim().equals("y", ignoreCase = true)

private fun ask(label: String): String? {
    print("$label ")
    System.out.flush()
    return readlnOrNull()
}
