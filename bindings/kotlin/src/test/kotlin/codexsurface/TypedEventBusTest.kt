package codexsurface

import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith

class TypedEventBusTest {
    private val bus = TypedEventBus<Any>()
    private val seen = mutableListOf<String>()

    @Test
    fun `listeners get their type, in order, until they are removed`() {
        val third: (String) -> Unit = { seen += "third $it" }
        val first = bus.on<String> { seen += "first $it" }
        bus.on<Int> { seen += "number ${it + 1}" }
        bus.once(third)
        bus.on<CharSequence> { seen += "wide $it" }
        assertEquals(2, bus.listenerCount(String::class))

        bus.off(String::class, third)
        listOf("a", 1).forEach(bus::emit)
        repeat(2) { first.close() }
        bus.clear(Int::class)
        listOf("b", 2).forEach(bus::emit)
        bus.clear()
        bus.emit("c")
        assertEquals(listOf("first a", "wide a", "number 2", "wide b"), seen)
    }

    @Test
    fun `changes made while emitting count from the next emit`() {
        bus.once<String> {
            seen += "once $it"
            bus.emit("nested")
            bus.clear()
            bus.on<String> { later -> seen += "added $later" }
        }
        bus.on<String> { seen += "removed $it" }
        listOf("a", "b").forEach(bus::emit)
        assertEquals(listOf("once a", "removed nested", "removed a", "added b"), seen)
    }

    @Test
    fun `every listener runs and the first error is rethrown`() {
        bus.on<String> { error("first") }
        bus.on<String> { error("second") }
        bus.on<String> { seen += it }
        assertEquals("first", assertFailsWith<IllegalStateException> { bus.emit("a") }.message)
        assertEquals(listOf("a"), seen)
    }
}
