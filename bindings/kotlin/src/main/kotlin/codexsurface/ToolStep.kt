package codexsurface

import kotlinx.serialization.KSerializer
import kotlinx.serialization.Serializable
import kotlinx.serialization.builtins.ListSerializer
import kotlinx.serialization.descriptors.SerialDescriptor
import kotlinx.serialization.encoding.Decoder
import kotlinx.serialization.encoding.Encoder
import kotlinx.serialization.encoding.decodeStructure
import kotlinx.serialization.json.JsonPrimitive

/** How to put back tool output that a batch left out of the event or change at [place]. It is an array in JSON. */
@Serializable(ToolStep.Serializer::class)
internal data class ToolStep(val place: Int, val name: String, val number: Int) {
    object Serializer : KSerializer<ToolStep> {
        override val descriptor: SerialDescriptor = ListSerializer(JsonPrimitive.serializer()).descriptor

        override fun serialize(encoder: Encoder, value: ToolStep) = error("only the port writes batches")

        override fun deserialize(decoder: Decoder): ToolStep = decoder.decodeStructure(descriptor) {
            ToolStep(
                decodeIntElement(descriptor, decodeElementIndex(descriptor)),
                decodeStringElement(descriptor, decodeElementIndex(descriptor)),
                decodeIntElement(descriptor, decodeElementIndex(descriptor)),
            )
        }
    }
}
