package codexsurface

import java.io.File
import java.util.Base64
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertNotEquals
import kotlin.test.assertTrue

class InputTest {
    @Test
    fun `an image is sent from bytes, and a turn has access of its own`() = onCodex { lab, _, conversation ->
        val pixel = File(lab.place.workspace, "pixel.png").readBytes()
        val made = File(lab.place.workspace, "made.txt")
        val access = AccessOptions(permissionMode = PermissionMode.READ_ONLY)
        val options = TurnOptions(access = access, inputs = listOf(ImageInput(data = pixel)))
        val looked = conversation.run("scenario:write", options)
        val shown = looked.messages[0].parts.filterIsInstance<AttachmentPart>().single().attachment
        assertEquals("data:image/png;base64," + Base64.getEncoder().encodeToString(pixel), shown.url)
        assertFalse(made.exists())

        val tool = conversation.run("scenario:write").messages[1].parts.filterIsInstance<ToolPart>().single()
        assertEquals("echo x > made.txt", tool.command?.bareCommand)
        assertTrue(made.exists())
    }

    @Test
    fun `inputs with the same bytes are equal`() {
        assertEquals(1, setOf(ImageInput(byteArrayOf(1, 2)), ImageInput(byteArrayOf(1, 2))).size)
        assertNotEquals(ImageInput(byteArrayOf(1, 2)), ImageInput(byteArrayOf(1, 3)))
    }
}
