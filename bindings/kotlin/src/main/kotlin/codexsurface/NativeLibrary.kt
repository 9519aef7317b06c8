package codexsurface

import codexsurface.internal.ffi.uniffiEnsureInitialized
import com.sun.jna.Native
import com.sun.jna.Platform
import java.io.File
import java.io.IOException

/** Loads the jar's own library. Left alone, JNA would prefer one of the same name on any library path. */
internal object NativeLibrary {
    /** Where UniFFI's bindings look for the library's path. */
    private const val OVERRIDE = "uniffi.component.codex_surface_ffi.libraryOverride"

    /** The folder of the jar that has this machine's files. */
    val platform: String by lazy { Platform.RESOURCE_PREFIX + if (isMusl()) "-musl" else "" }

    private val loaded = lazy {
        try {
            System.getProperty(OVERRIDE)?.let(::bind) ?: bindOwn(platform)
        } catch (cause: LinkageError) {
            throw failure(platform, cause)
        } catch (cause: IOException) {
            throw failure(platform, cause)
        }
    }

    fun load(): Unit = loaded.value

    private fun bindOwn(platform: String) {
        val resource = "/$platform/${System.mapLibraryName("codex_surface_ffi")}"
        val url = javaClass.getResource(resource) ?: throw IOException("the jar has no $resource")
        val file = Native.extractFromResourcePath(resource, javaClass.classLoader)
        System.setProperty(OVERRIDE, file.path)
        try {
            bind(file.path)
        } finally {
            System.clearProperty(OVERRIDE)
            // Windows cannot delete a loaded library. JNA deletes one with this mark when it next starts.
            if (url.protocol != "file" && !file.delete()) File("${file.path}.x").createNewFile()
        }
    }

    private fun bind(library: String) {
        // A failure inside the bindings' initializers would hide its cause from every later call.
        com.sun.jna.NativeLibrary.getInstance(library)
        uniffiEnsureInitialized()
    }

    /** Only Alpine names musl's file for the loader. Elsewhere it is `libc.so`, which glibc's never is. */
    private fun isMusl(): Boolean {
        val maps = runCatching { File("/proc/self/maps").readText() }.getOrDefault("")
        return "/ld-musl-" in maps || "/libc.so\n" in maps
    }

    private fun failure(platform: String, cause: Throwable): Throwable = UnsatisfiedLinkError(
        "codex-surface cannot load its native library for $platform. Use the jar for this platform, which " +
            "`cargo xtask package kotlin` builds, or give a library's path in the system property $OVERRIDE. ($cause)",
    ).initCause(cause)
}
