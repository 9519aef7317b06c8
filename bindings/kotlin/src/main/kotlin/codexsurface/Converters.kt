@file:JvmName("CodexConverters")

package codexsurface

import codexsurface.internal.ffi.nativeCallStatic
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObjectBuilder
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put

// The server's threads, turns and items as messages and parts, for a host that has them from a raw request.

/** The messages of a thread that holds its `turns`, as loading it would show them. */
public fun codexThreadToSurfaceMessages(thread: JsonElement): List<Message> =
    convert("thread_to_messages") { put("thread", thread) }

/** The messages of one turn of a thread. */
public fun codexTurnToSurfaceMessages(threadId: String, turn: JsonElement): List<Message> =
    convert("turn_to_messages") {
        put("threadId", threadId)
        put("turn", turn)
    }

/** One item as a message of its own, or null if it shows nothing. Of [turn] it needs `id`, `status` and `startedAt`. */
public fun codexItemToSurfaceMessage(threadId: String, turn: JsonElement, item: JsonElement): Message? =
    convert("item_to_message") {
        put("threadId", threadId)
        put("turn", turn)
        put("item", item)
    }

/** The tool part of an item, or null if it is no tool call. [cwd] is noted in the metadata of a patch. */
@JvmOverloads
public fun codexItemToToolPart(
    item: JsonElement,
    cwd: String? = null,
    includeCommandOutput: Boolean = true,
): ToolPart? = convert<Part?>("item_to_tool_part") {
    put("item", item)
    put("cwd", cwd)
    put("includeCommandOutput", includeCommandOutput)
} as ToolPart?

/** The image of a completed `imageGeneration` item, or null for any other item. */
public fun codexItemToMediaPart(item: JsonElement): MediaPart? =
    convert<Part?>("item_to_media_part") { put("item", item) } as MediaPart?

private inline fun <reified T> convert(name: String, noinline arguments: JsonObjectBuilder.() -> Unit): T =
    CodexJson.decodeFromString(native { nativeCallStatic(name, buildJsonObject(arguments).toString()) })
