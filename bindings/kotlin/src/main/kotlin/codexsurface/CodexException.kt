package codexsurface

import codexsurface.internal.ffi.NativeFailure
import java.nio.charset.CharacterCodingException

/** Why a call failed. The message names the cause. */
public class CodexException(
    /** What kind of failure it is; stable across releases. */
    public val code: ErrorCode,
    override val message: String,
    /** The turn's own error, when the code is [ErrorCode.TURN_FAILED]. */
    public val turnError: TurnError? = null,
    /** The JSON-RPC code, when the server refused the request. */
    public val rpcCode: Long? = null,
    cause: Throwable? = null,
) : RuntimeException(message, cause) {
    override fun toString(): String = "CodexException(${code.value}): $message"
}

internal fun failure(json: String): CodexException =
    with(CodexJson.decodeFromString<Failure>(json)) { CodexException(code, message, turnError, rpcCode) }

/** Calls into the native library, and keeps its exceptions from the host. */
internal inline fun <T> native(call: () -> T): T = try {
    call()
} catch (error: NativeFailure.Failed) {
    throw failure(error.json)
} catch (_: CharacterCodingException) {
    throw CodexException(ErrorCode.INVALID_ARGUMENT, "a text holds half of a surrogate pair, which is not Unicode")
}
