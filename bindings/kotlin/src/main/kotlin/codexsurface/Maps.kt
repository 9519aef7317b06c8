package codexsurface

import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonNull
import kotlinx.serialization.json.decodeFromJsonElement

/** This map with the entry [key] set to [value], or removed by null. With no key, [value] is the whole map. */
internal inline fun <reified T> Map<String, T>?.withEntry(key: String?, value: JsonElement): Map<String, T>? = when {
    key == null -> CodexJson.decodeFromJsonElement<Map<String, T>?>(value)
    value is JsonNull -> (orEmpty() - key).ifEmpty { null }
    else -> orEmpty() + (key to CodexJson.decodeFromJsonElement<T>(value))
}
