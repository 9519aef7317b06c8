package codexsurface

import kotlinx.serialization.Serializable

/** Where a part is: its message's place, and its own in that message. */
@Serializable
internal data class PartPlace(val index: Int, val partIndex: Int)

/** The part that this sets or extends, if it concerns only one. */
internal fun Change.place(): PartPlace? = when (this) {
    is PartSet -> PartPlace(index.toInt(), partIndex.toInt())
    is TextAppended -> PartPlace(index.toInt(), partIndex.toInt())
    else -> null
}

/** The snapshot after one of the reducer's changes. It shares all that is untouched, and this one stays as it is. */
internal fun Snapshot.after(change: Change): Snapshot = when (change) {
    is TextAppended -> editMessage(change.index) {
        it.withPart(change.partIndex, it.parts[change.partIndex.toInt()].extend(change.text))
    }

    is PartSet -> editMessage(change.index) {
        val earlier = if (change.keepsBody == true) it.parts[change.partIndex.toInt()] else null
        it.withPart(change.partIndex, earlier?.let(change.part::withBodyOf) ?: change.part)
    }

    is MessageReplaced -> editMessage(change.index) {
        change.message.copy(parts = restore(it.parts, change.kept, change.message.parts))
    }

    is MessagesInserted -> copy(messages = messages.splice(change.index, 0, change.messages))

    is MessagesRemoved -> copy(messages = messages.splice(change.index, change.count, emptyList()))

    is TurnsSpliced -> copy(
        turns = turns.splice(change.index, change.removed, change.turns),
        turnIds = turnIds.splice(change.index, change.removed, change.turns.map { it.id }),
    )

    is ConversationsSpliced ->
        copy(conversations = conversations.splice(change.index, change.removed, change.conversations))

    is FieldSet -> withField(change.field, change.value, change.kept, change.key)
}

/** The change with whole values, which it takes from the snapshot that is its [result]. */
internal fun Change.resolve(result: Snapshot): Change = when (this) {
    is PartSet -> PartSet(index, partIndex, result.messages[index.toInt()].parts[partIndex.toInt()])
    is MessageReplaced -> MessageReplaced(index, result.messages[index.toInt()])
    is FieldSet -> if (kept == null) this else FieldSet(field, result.listField(field))
    else -> this
}

/** A change that has a [place], with [more] at the end of the text or body that it gives. */
internal fun Change.extend(more: String): Change = when (this) {
    is TextAppended -> copy(text = if (text.isEmpty()) more else text + more)
    is PartSet -> copy(part = part.extend(more))
    else -> error("text was appended to a ${this::class.simpleName}")
}

private inline fun Snapshot.editMessage(index: Long, edit: (Message) -> Message): Snapshot =
    copy(messages = messages.put(index.toInt(), edit(messages[index.toInt()])))

private fun Message.withPart(index: Long, part: Part): Message = copy(parts = parts.put(index.toInt(), part))

private fun Part.withBodyOf(earlier: Part): Part = (this as ToolPart).with((earlier as ToolPart).growingBody)

/** A text part or tool part with [text] at the end of its text or body. */
internal fun Part.extend(text: String): Part = when (this) {
    is TextPart -> with(growingText + text)
    is ToolPart -> with(growingBody?.plus(text) ?: GrowingText(text))
    else -> error("text was appended to a ${this::class.simpleName}")
}
