// PackageTest builds this against the jar. It uses only what version 0.1.0 had, and by position.
package consumer

import codexsurface.CodexException
import codexsurface.Conversation
import codexsurface.ErrorCode
import codexsurface.Notification
import codexsurface.PlanDelta
import codexsurface.Position
import codexsurface.SubscribeOptions
import codexsurface.Subscription
import codexsurface.TurnOptions
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.flow.MutableStateFlow

fun main() {
    val plan = PlanDelta("item", "b", "ab")
    val (_, _, markdown) = plan.copy(markdown = plan.markdown + "c")
    val options = TurnOptions(null, null, "model", null, null, null, null, null, 7, null).copy(model = null)
    val (since) = SubscribeOptions(Position("stream", checkNotNull(options.component9())))
    val error = CodexException(ErrorCode.CLOSED, "closed", null, null, IllegalStateException())
    Subscription { println("$markdown ${options.model} ${plan.component3()} ${since?.seq} ${error.message}") }.close()
}

suspend fun follow(conversation: Conversation, scope: CoroutineScope, listener: suspend (Notification) -> Unit) {
    conversation.subscribe(null, listener)
    conversation.subscribe {}
    var state = conversation.state(scope)
    state = MutableStateFlow(state.value)
    val stop: suspend () -> Unit = conversation::interrupt
    if (state.value.busy) stop()
}
