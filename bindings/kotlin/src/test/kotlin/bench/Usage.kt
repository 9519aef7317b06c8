package bench

import com.sun.jna.Function
import com.sun.jna.Platform
import java.io.File

internal inline fun cpuMicros(work: () -> Unit): Long {
    val before = usedMicros()
    work()
    return usedMicros() - before
}

/** The CPU that this process has used. The JVM's own clock counts it in steps of 10 ms. */
internal fun usedMicros(): Long {
    val fields = LongArray(18)
    Function.getFunction(Platform.C_LIBRARY_NAME, "getrusage").invokeInt(arrayOf(0, fields))
    return (fields[0] + fields[2]) * 1_000_000 + fields[1].toInt() + fields[3].toInt()
}

/** A figure of this process's memory, such as `VmRSS`. */
internal fun memoryKib(name: String): Long =
    File("/proc/self/status").readLines().first { it.startsWith("$name:") }.filter(Char::isDigit).toLong()

/** Sets `VmHWM` back to the memory that is in use now. */
internal fun resetPeakMemory() = File("/proc/self/clear_refs").writeText("5")
