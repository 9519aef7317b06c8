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
    /** The turn that it concerns, when `run` had started one. */
    public val turnId: String? = null,
    /** For a failure of `run` or `stream`, the tokens that its last turn has used. */
    public val usage: ExecutionUsage? = null,
    /** For a failure of `run` or `stream`, all tokens so far, with those of sub-agents and of earlier tries. */
    public val totalUsage: TokenUsage? = null,
    /** For a failure of `run` or `stream`, its messages so far, its prompt first. */
    public val messages: List<Message>? = null,
    /** What the model answered, when that is not the answer that was asked for. */
    public val text: String? = null,
) : RuntimeException(message, cause) {
    /** The form of an earlier release, for programs that were written against it. */
    public constructor(
        code: ErrorCode,
        message: String,
        turnError: TurnError? = null,
        rpcCode: Long? = null,
        cause: Throwable? = null,
    ) : this(code, message, turnError, rpcCode, cause, null)

    override fun toString(): String = "CodexException(${code.value}): $message"
}

internal fun failure(json: String): CodexException = with(CodexJson.decodeFromString<Failure>(json)) {
    CodexException(code, message, turnError, rpcCode, null, turnId, usage, totalUsage, messages, text)
}

/** Calls into the native library, and keeps its exceptions from the host. */
internal inline fun <T> native(call: () -> T): T = try {
    NativeLibrary.load()
    call()
} catch (error: NativeFailure.Failed) {
    throw failure(error.json)
} catch (_: CharacterCodingException) {
    throw CodexException(ErrorCode.INVALID_ARGUMENT, "a text holds half of a surrogate pair, which is not Unicode")
}
