package codexsurface

import kotlinx.collections.immutable.mutate
import kotlinx.collections.immutable.toPersistentList

/** The snapshot after the reducer's [changes]. It shares all that they leave untouched, and this one stays as it is. */
internal fun Snapshot.advance(changes: List<Change>, seq: Long, streamId: String? = this.streamId): Snapshot =
    changes.fold(this) { snapshot, change -> snapshot.after(change) }.copy(seq = seq, streamId = streamId)

private fun Snapshot.after(change: Change): Snapshot = when (change) {
    is TextAppended -> editMessage(change.index) { message ->
        message.withPart(change.partIndex, message.parts[change.partIndex.toInt()].extend(change.text))
    }

    is PartSet -> editMessage(change.index) { it.withPart(change.partIndex, change.part) }

    is MessageReplaced -> editMessage(change.index) { change.message }

    is MessagesInserted -> copy(messages = messages.splice(change.index, 0, change.messages))

    is MessagesRemoved -> copy(messages = messages.splice(change.index, change.count, emptyList()))

    is TurnsSpliced -> copy(
        turns = turns.splice(change.index, change.removed, change.turns),
        turnIds = turnIds.splice(change.index, change.removed, change.turns.map { it.id }),
    )

    is ConversationsSpliced ->
        copy(conversations = conversations.splice(change.index, change.removed, change.conversations))

    is FieldSet -> withField(change.field, change.value)
}

private inline fun Snapshot.editMessage(index: Long, edit: (Message) -> Message): Snapshot =
    copy(messages = messages.put(index.toInt(), edit(messages[index.toInt()])))

private fun Message.withPart(index: Long, part: Part): Message = copy(parts = parts.put(index.toInt(), part))

private fun Part.extend(text: String): Part = when (this) {
    is TextPart -> copy(growingText = growingText + text)
    is ToolPart -> copy(growingBody = growingBody?.plus(text) ?: GrowingText(text))
    else -> error("text was appended to a ${this::class.simpleName}")
}

// A decoded list becomes persistent at its first edit; from then on an edit copies only a path in its tree.
private fun <T> List<T>.put(index: Int, item: T): List<T> =
    toPersistentList().let { if (index == size) it.add(item) else it.set(index, item) }

private fun <T> List<T>.splice(index: Long, removed: Long, added: List<T>): List<T> {
    val (start, end) = index.toInt() to (index + removed).toInt()
    if (end - start == 1 && added.size == 1) return put(start, added.single())
    return toPersistentList().mutate { list ->
        for (last in end - 1 downTo start) list.removeAt(last)
        list.addAll(start, added)
    }
}
