package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.descriptors.buildClassSerialDescriptor
import kotlinx.serialization.descriptors.element
import kotlinx.serialization.encoding.CompositeDecoder
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder
import kotlinx.serialization.encoding.decodeStructure
import kotlinx.serialization.json.JsonElement
import java.time.Instant

/**
 * The fields of an event in a batch, of which its row may have all but the type and payload. The port writes the type
 * first, so this reads the payload directly, where [EventSerializer] has to build a tree.
 */
@Serializable(ListedEvent.Serializer::class)
internal class ListedEvent {
    var seq = 0L
    lateinit var occurredAt: Instant
    lateinit var origin: Origin
    lateinit var type: String
    lateinit var conversationId: String
    var turnId: String? = null
    var prevSeq: Long? = null
    lateinit var payload: Any

    object Serializer : KSerializer<ListedEvent> {
        override val descriptor: SerialDescriptor = buildClassSerialDescriptor("codexsurface.ListedEvent") {
            listOf("seq", "occurredAt", "origin", "type", "conversationId", "turnId", "prevSeq", "payload")
                .forEach { element<JsonElement>(it, isOptional = true) }
        }

        override fun serialize(encoder: Encoder, value: ListedEvent) = error("only the port writes batches")

        override fun deserialize(decoder: Decoder): ListedEvent = decoder.decodeStructure(descriptor) {
            val event = ListedEvent()
            while (true) {
                val at = decodeElementIndex(descriptor)
                if (at == CompositeDecoder.DECODE_DONE) break
                when (descriptor.getElementName(at)) {
                    "seq" -> event.seq = decodeLongElement(descriptor, at)
                    "occurredAt" -> event.occurredAt = decodeSerializableElement(descriptor, at, InstantSerializer)
                    "origin" -> event.origin = decodeSerializableElement(descriptor, at, Origin.serializer())
                    "type" -> event.type = decodeStringElement(descriptor, at)
                    "conversationId" -> event.conversationId = decodeStringElement(descriptor, at)
                    "turnId" -> event.turnId = decodeStringElement(descriptor, at)
                    "prevSeq" -> event.prevSeq = decodeLongElement(descriptor, at)
                    else -> event.payload = decodeSerializableElement(descriptor, at, payloadSerializer(event.type))
                }
            }
            event
        }
    }
}
